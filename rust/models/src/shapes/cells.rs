//! Conversion between the cells of a row and a shape.

use std::hash::{DefaultHasher, Hasher};

use relais_interaction::CallbackResult;
use relais_scene::kurbo::{Affine, Point, Size};
use relais_scene::{Geometry, GraphicId, Kind, MarkerShape, Paint, Scene, Shape, Style, Text};

use super::defaults::{default_text_style, paint_to_cell};
use super::roles::RoleSet;
use super::{Cell, Role, ShapeDefaults};

const KINDS: [(&str, Kind); 7] = [
    ("rect", Kind::Rect),
    ("ellipse", Kind::Ellipse),
    ("marker", Kind::Marker),
    ("line", Kind::Line),
    ("polyline", Kind::Polyline),
    ("polygon", Kind::Polygon),
    ("text", Kind::Text),
];

/// An optional value for each role.
#[derive(Clone, Default)]
pub(super) struct Cells([Option<Cell>; Role::ALL.len()]);

/// One hash for each role, which is smaller than [`Cells`] where values are only compared.
pub(super) type CellHashes = [u64; Role::ALL.len()];

impl Cells {
    pub fn get(&self, role: Role) -> Option<&Cell> {
        self.0[role as usize].as_ref()
    }

    pub fn set(&mut self, role: Role, cell: impl Into<Option<Cell>>) {
        self.0[role as usize] = cell.into();
    }

    pub fn iter(&self) -> impl Iterator<Item = (Role, &Cell)> {
        Role::ALL.into_iter().filter_map(|role| Some((role, self.get(role)?)))
    }

    /// The roles that have a value.
    pub fn roles(&self) -> RoleSet {
        self.iter().map(|(role, _)| role).collect()
    }

    pub fn compute_hashes(&self) -> CellHashes {
        let mut hashes = CellHashes::default();
        for (role, cell) in self.iter() {
            let mut hasher = DefaultHasher::new();
            cell.write_hash(&mut hasher);
            hashes[role as usize] = hasher.finish();
        }
        hashes
    }

    pub fn is_text_shape(&self) -> bool {
        self.get_text(Role::Shape) == Some("text")
    }

    pub fn is_zero(&self, role: Role) -> bool {
        matches!(self.get(role), Some(Cell::Number(0.0) | Cell::Flag(false)))
    }

    pub fn get_flag(&self, role: Role) -> Option<bool> {
        if let Some(Cell::Flag(flag)) = self.get(role) { Some(*flag) } else { None }
    }

    fn get_number(&self, role: Role) -> Option<f64> {
        if let Some(Cell::Number(number)) = self.get(role) { Some(*number) } else { None }
    }

    fn get_text(&self, role: Role) -> Option<&str> {
        if let Some(Cell::Text(text)) = self.get(role) { Some(text) } else { None }
    }

    fn get_points(&self) -> &[Point] {
        if let Some(Cell::Points(points)) = self.get(Role::Points) { points } else { &[] }
    }

    fn get_position(&self) -> Point {
        Point::new(self.get_number(Role::X).unwrap_or(0.0), self.get_number(Role::Y).unwrap_or(0.0))
    }

    fn get_rotation(&self) -> Affine {
        Affine::rotate(self.get_number(Role::Rotation).unwrap_or(0.0).to_radians())
    }

    fn validate(&self) -> CallbackResult {
        for (role, cell) in self.iter() {
            let (is_valid, expected) = match role {
                Role::Shape | Role::Text => (matches!(cell, Cell::Text(_)), "text"),
                Role::Fill | Role::Stroke => (matches!(cell, Cell::Color(_)), "a colour"),
                Role::Visible | Role::Locked => (matches!(cell, Cell::Flag(_)), "true or false"),
                Role::Points => (matches!(cell, Cell::Points(_)), "a list of points"),
                Role::Width | Role::Height | Role::StrokeWidth => (
                    matches!(cell, Cell::Number(number) if number.is_finite() && *number >= 0.0),
                    "a finite number that is not negative",
                ),
                Role::X | Role::Y | Role::Rotation | Role::Opacity | Role::Layer => {
                    (matches!(cell, Cell::Number(number) if number.is_finite()), "a finite number")
                }
            };
            if !is_valid {
                let value = match cell {
                    Cell::Text(text) => format!("{text:?}"),
                    Cell::Number(number) => number.to_string(),
                    other => format!("{other:?}"),
                };
                return Err(format!("\"{}\" must be {expected}, but is {value}", role.name()).into());
            }
        }
        Ok(())
    }

    /// The cells that describe `graphic`, or `None` if it has been freed or is no shape.
    pub fn from_graphic(scene: &mut Scene, graphic: GraphicId) -> relais_scene::Result<Option<Self>> {
        let Some(kind) = scene.kind(graphic).ok().filter(|kind| !kind.is_container()) else { return Ok(None) };
        let mut cells = Self::default();
        // A row's shape that has become a path or an image has no such name, and still has the other roles.
        let name = KINDS.iter().find(|(_, candidate)| *candidate == kind).map(|(name, _)| Cell::Text((*name).into()));
        cells.set(Role::Shape, name);
        let transform = scene.transform(graphic)?;
        let [a, b, c, d, ..] = transform.as_coeffs();
        // What a layout or an attachment derives is not part of the row.
        let geometry = scene.natural_geometry(graphic)?;
        let position = scene.natural_position(graphic)?;
        let is_attached = scene.attachment(graphic)?.is_some();
        if let Some(points) = geometry.points() {
            let points = points.iter().map(|point| transform * *point + position.to_vec2());
            cells.set(Role::Points, (!is_attached).then(|| Cell::Points(points.collect())));
        } else {
            cells.set(Role::X, (!is_attached).then_some(Cell::Number(position.x)));
            cells.set(Role::Y, (!is_attached).then_some(Cell::Number(position.y)));
            cells.set(Role::Rotation, Cell::Number((b.atan2(a).to_degrees() * 1e9).round() / 1e9));
        }
        match geometry {
            Geometry::Rect(size) | Geometry::RoundedRect(size, _) | Geometry::Ellipse(size) => {
                let (x_scale, y_scale) = if is_rotation(transform) { (1.0, 1.0) } else { (a.hypot(b), c.hypot(d)) };
                cells.set(Role::Width, Cell::Number(size.width * x_scale));
                cells.set(Role::Height, Cell::Number(size.height * y_scale));
            }
            Geometry::Marker(_, size) => cells.set(Role::Width, Cell::Number(size)),
            Geometry::Text(block) => cells.set(Role::Text, Cell::Text(block.text().content.clone())),
            _ => {}
        }
        let style = scene.style(graphic)?.to_style();
        cells.set(Role::Fill, paint_to_cell(&style.fill));
        cells.set(Role::Stroke, paint_to_cell(&style.stroke));
        cells.set(Role::StrokeWidth, Cell::Number(style.pen.width));
        cells.set(Role::Opacity, Cell::Number((f64::from(scene.opacity(graphic)?) * 1e6).round() / 1e6));
        cells.set(Role::Layer, Cell::Number(scene.layer(graphic)?.into()));
        cells.set(Role::Visible, Cell::Flag(scene.is_visible(graphic)?));
        cells.set(Role::Locked, Cell::Flag(scene.is_locked(graphic)?));
        Ok(Some(cells))
    }

    /// Adds the shape that the cells describe on top of `group`.
    pub fn add_shape(
        &self,
        scene: &mut Scene,
        group: GraphicId,
        defaults: &ShapeDefaults,
    ) -> CallbackResult<GraphicId> {
        self.validate()?;
        let geometry = self.build_geometry(defaults, None)?;
        let has_points = geometry.points().is_some();
        let position = if has_points { Point::ZERO } else { self.get_position() };
        let style = self.override_style(defaults.get_style(geometry.kind() == Kind::Text));
        let graphic = scene.add(group, Shape { position, geometry, style })?;
        if !has_points && self.get(Role::Rotation).is_some() {
            scene.set_transform(graphic, self.get_rotation())?;
        }
        self.set_properties(scene, graphic)?;
        Ok(graphic)
    }

    /// Sets the properties of `graphic` that differ from the cells, and no others.
    pub fn update_shape(&self, scene: &mut Scene, graphic: GraphicId, defaults: &ShapeDefaults) -> CallbackResult {
        self.validate()?;
        let Some(mut merged) = Self::from_graphic(scene, graphic)? else { return Ok(()) };
        let changes_kind = self.get(Role::Shape).zip(merged.get(Role::Shape)).is_some_and(|(new, old)| new != old);
        let old_rotation = merged.get_rotation();
        let mut changes = Self::default();
        for (role, cell) in self.iter() {
            let has_changed = match merged.get(role) {
                Some(current) => !cell.results_in(role, current),
                None => changes_kind,
            };
            if has_changed {
                changes.set(role, cell.clone());
                merged.set(role, cell.clone());
            }
        }
        let changed = changes.roles();
        let transform = scene.transform(graphic)?;
        let resizes = changed.contains_any(&[Role::Width, Role::Height]);
        if changes_kind || (resizes && scene.kind(graphic)? != Kind::Marker) {
            merged.replace_geometry(scene, graphic, defaults)?;
        } else {
            if resizes || changed.contains(Role::Text) {
                let geometry = merged.build_geometry(defaults, Some(&scene.geometry(graphic)?))?;
                scene.set_geometry(graphic, geometry)?;
            }
            if changed.contains(Role::Points) {
                scene.set_points(graphic, merged.get_points())?;
            }
            if changed.contains(Role::Rotation) {
                let scale = if is_rotation(transform) { Affine::IDENTITY } else { old_rotation.inverse() * transform };
                scene.set_transform(graphic, merged.get_rotation() * scale)?;
            }
            if changed.contains_any(&[Role::X, Role::Y]) {
                scene.set_position(graphic, merged.get_position())?;
            }
        }
        if changes_kind && merged.is_text_shape() && !scene.style(graphic)?.fill.is_some() {
            scene.set_style(graphic, self.override_style(default_text_style()))?;
        } else if changed.contains_any(&[Role::Fill, Role::Stroke, Role::StrokeWidth]) {
            scene.set_style(graphic, changes.override_style(scene.style(graphic)?.to_style()))?;
        }
        Ok(changes.set_properties(scene, graphic)?)
    }

    /// Moves the scale of a rectangle or an ellipse into its size and drops its shear, which no row can store.
    pub fn normalize_transform(scene: &mut Scene, graphic: GraphicId, defaults: &ShapeDefaults) -> CallbackResult {
        if matches!(scene.kind(graphic)?, Kind::Rect | Kind::Ellipse)
            && !is_rotation(scene.transform(graphic)?)
            && let Some(cells) = Self::from_graphic(scene, graphic)?
        {
            cells.replace_geometry(scene, graphic, defaults)?;
        }
        Ok(())
    }

    fn replace_geometry(&self, scene: &mut Scene, graphic: GraphicId, defaults: &ShapeDefaults) -> CallbackResult {
        let geometry = self.build_geometry(defaults, Some(&scene.geometry(graphic)?))?;
        if geometry.points().is_some() {
            scene.set_transform(graphic, Affine::IDENTITY)?;
            scene.set_position(graphic, Point::ZERO)?;
        } else {
            let transform = scene.transform(graphic)?;
            if !is_rotation(transform) || !is_rotation_equal(transform, self.get_rotation()) {
                scene.set_transform(graphic, self.get_rotation())?;
            }
            if scene.attachment(graphic)?.is_none() {
                scene.set_position(graphic, self.get_position())?;
            }
        }
        Ok(scene.set_geometry(graphic, geometry)?)
    }

    /// `old` provides what neither the cells nor `defaults` cover, such as a corner radius or a font.
    fn build_geometry(&self, defaults: &ShapeDefaults, old: Option<&Geometry>) -> CallbackResult<Geometry> {
        let name = self.get_text(Role::Shape).unwrap_or(&defaults.shape);
        let Some((_, kind)) = KINDS.iter().find(|(candidate, _)| *candidate == name) else {
            let names = KINDS.map(|(name, _)| name).join(", ");
            return Err(format!("\"shape\" must be one of {names}, but is {name:?}").into());
        };
        let width = self.get_number(Role::Width).unwrap_or(defaults.size.width);
        let size = Size::new(width, self.get_number(Role::Height).unwrap_or(defaults.size.height));
        let points = self.get_points();
        Ok(match (kind, old) {
            (Kind::Rect, Some(Geometry::RoundedRect(_, radius))) => Geometry::RoundedRect(size, *radius),
            (Kind::Rect, _) => Geometry::Rect(size),
            (Kind::Ellipse, _) => Geometry::Ellipse(size),
            (Kind::Marker, Some(Geometry::Marker(marker, _))) => Geometry::Marker(*marker, width),
            (Kind::Marker, _) => Geometry::Marker(MarkerShape::Circle, width),
            (Kind::Line, _) => Geometry::Line(
                points
                    .try_into()
                    .map_err(|_| format!("\"points\" of a line must be 2 points, but is {}", points.len()))?,
            ),
            (Kind::Polyline, _) => Geometry::Polyline(points.to_vec()),
            (Kind::Polygon, _) => Geometry::Polygon(points.to_vec()),
            _ => {
                let text = if let Some(Geometry::Text(block)) = old { block.text().clone() } else { Text::default() };
                Text { content: self.get_text(Role::Text).unwrap_or_default().into(), ..text }.into()
            }
        })
    }

    fn override_style(&self, mut style: Style) -> Style {
        for (role, paint) in [(Role::Fill, &mut style.fill), (Role::Stroke, &mut style.stroke)] {
            if let Some(Cell::Color(color)) = self.get(role) {
                *paint = Paint::from_color_or_none(*color);
            }
        }
        style.pen.width = self.get_number(Role::StrokeWidth).unwrap_or(style.pen.width);
        style
    }

    /// Sets the properties that are neither geometry nor style.
    fn set_properties(&self, scene: &mut Scene, graphic: GraphicId) -> relais_scene::Result<()> {
        if let Some(opacity) = self.get_number(Role::Opacity) {
            scene.set_opacity(graphic, opacity as f32)?;
        }
        if let Some(layer) = self.get_number(Role::Layer) {
            scene.set_layer(graphic, layer as i32)?;
        }
        if let Some(is_visible) = self.get_flag(Role::Visible) {
            scene.set_visible(graphic, is_visible)?;
        }
        if let Some(is_locked) = self.get_flag(Role::Locked) {
            scene.set_locked(graphic, is_locked)?;
        }
        Ok(())
    }
}

/// Whether `transform` has no scale, shear or reflection.
fn is_rotation(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    [a * a + b * b - 1.0, a - d, b + c].iter().all(|error| error.abs() < 1e-12)
}

fn is_rotation_equal(first: Affine, second: Affine) -> bool {
    first.as_coeffs().iter().zip(second.as_coeffs()).all(|(first, second)| (first - second).abs() < 1e-10)
}
