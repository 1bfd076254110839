//! The box around the selection, and the handles on it and on vertices.

use relais_interaction::Cursor;
use relais_scene::kurbo::{Affine, Point, Rect, Vec2};
use relais_scene::{Kind, Result};
use relais_stage::Occurrence;

use crate::view_context::{ViewContext, is_invertible};

/// This and the following lengths are in logical pixels.
pub(super) const HANDLE_HIT_RADIUS: f64 = 6.0;
const ROTATION_HANDLE_OFFSET: f64 = 20.0;
/// Keeps the handles of a box clear of the vertices inside it.
const VERTEX_MARGIN: f64 = 12.0;
/// The minimum length of a side or segment that has a handle at its midpoint.
const MIN_LENGTH_FOR_MIDPOINT_HANDLE: f64 = 48.0;
const MAX_VERTEX_HANDLES: usize = 1000;

/// The rectangle around the selection. For a single graphic it rotates with that graphic.
#[derive(Clone)]
pub(super) struct SelectionFrame {
    pub rect: Rect,
    pub to_world: Affine,
    /// Set if the selection is one shape with vertices or ends.
    pub vertex_shape: Option<VertexShape>,
}

#[derive(Clone)]
pub(super) struct VertexShape {
    pub shape: Occurrence,
    pub kind: Kind,
    /// In the world.
    pub points: Vec<Point>,
}

impl VertexShape {
    pub fn has_two_ends(&self) -> bool {
        matches!(self.kind, Kind::Line | Kind::Arrow)
    }

    pub fn can_remove_vertex(&self) -> bool {
        self.points.len() > if self.kind == Kind::Polygon { 3 } else { 2 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum HandleRole {
    /// A point of the frame, from (0, 0) to (1, 1).
    Resize(Point),
    Rotate,
    Vertex(usize),
    /// Becomes the vertex with this index when it is dragged.
    NewVertex(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Handle {
    pub role: HandleRole,
    /// In the view.
    pub position: Point,
}

/// The kinds of handles that are enabled.
#[derive(Clone, Copy)]
pub(super) struct HandleOptions {
    pub resize: bool,
    pub rotate: bool,
    pub vertices: bool,
}

impl SelectionFrame {
    pub fn from_items(context: &mut ViewContext<'_>, items: &[Occurrence]) -> Result<Option<Self>> {
        if let [item] = items {
            let shape = context.resolve_instances(item)?;
            let kind = context.scene.kind(shape.graphic)?;
            let to_world = context.get_world_transform(&shape.path)?;
            let parent = context.get_parent_transform(&shape.path)?;
            let rect = context.scene.local_bounds(shape.graphic)?;
            let points = context.scene.points(shape.graphic).ok().filter(|_| !context.is_locked(&shape.path));
            let points = points.map(|points| points.into_iter().map(|point| parent * point).collect());
            let vertex_shape = points.map(|points| VertexShape { shape, kind, points });
            return Ok(is_invertible(to_world).then_some(Self { rect, to_world, vertex_shape }));
        }
        let mut combined_bounds: Option<Rect> = None;
        for item in items {
            let bounds =
                context.get_world_transform(&item.path)?.transform_rect_bbox(context.scene.local_bounds(item.graphic)?);
            combined_bounds = Some(combined_bounds.map_or(bounds, |combined_bounds| combined_bounds.union(bounds)));
        }
        Ok(combined_bounds.map(|rect| Self { rect, to_world: Affine::IDENTITY, vertex_shape: None }))
    }

    /// The point at `fraction`, from (0, 0) to (1, 1), in the frame's coordinates.
    pub fn get_local_point(&self, fraction: Point) -> Point {
        self.rect.origin() + Vec2::new(self.rect.width() * fraction.x, self.rect.height() * fraction.y)
    }

    pub fn world_bounds(&self) -> Rect {
        self.to_world.transform_rect_bbox(self.rect)
    }

    pub fn has_box(&self) -> bool {
        self.rect.size().max_side() > 0.0 && !self.vertex_shape.as_ref().is_some_and(VertexShape::has_two_ends)
    }

    pub fn contains(&self, world: Point) -> bool {
        self.has_box() && self.rect.contains(self.to_world.inverse() * world)
    }

    /// A point of the box as it is drawn in the view.
    pub fn get_view_point(&self, fraction: Point, to_view: Affine, handle_options: HandleOptions) -> Point {
        let margin = if handle_options.vertices && self.vertex_shape.is_some() { 2.0 * VERTEX_MARGIN } else { 0.0 };
        let [x_axis, y_axis] = self.get_view_axes(to_view);
        to_view * (self.to_world * self.get_local_point(fraction))
            + (x_axis * (fraction.x - 0.5) + y_axis * (fraction.y - 0.5)) * margin
    }

    /// The directions of its sides in the view.
    fn get_view_axes(&self, to_view: Affine) -> [Vec2; 2] {
        let [a, b, c, d, ..] = (to_view * self.to_world).as_coeffs();
        [Vec2::new(a, b).normalize(), Vec2::new(c, d).normalize()]
    }

    pub fn list_handles(&self, to_view: Affine, handle_options: HandleOptions) -> Vec<Handle> {
        let mut handles = Vec::new();
        if let Some(vertex_shape) = self
            .vertex_shape
            .as_ref()
            .filter(|vertex_shape| handle_options.vertices && vertex_shape.points.len() <= MAX_VERTEX_HANDLES)
        {
            let points: Vec<_> = vertex_shape.points.iter().map(|point| to_view * *point).collect();
            handles.extend(
                points
                    .iter()
                    .enumerate()
                    .map(|(index, &position)| Handle { role: HandleRole::Vertex(index), position }),
            );
            let segments = match vertex_shape.kind {
                Kind::Polygon => points.len(),
                Kind::Polyline => points.len().saturating_sub(1),
                _ => 0,
            };
            for (index, (from, to)) in points.iter().zip(points.iter().cycle().skip(1)).take(segments).enumerate() {
                let handle = Handle { role: HandleRole::NewVertex(index + 1), position: from.midpoint(*to) };
                handles.extend((from.distance(*to) >= MIN_LENGTH_FOR_MIDPOINT_HANDLE).then_some(handle));
            }
        }
        if !self.has_box() {
            return handles;
        }
        let get_point = |x: f64, y: f64| self.get_view_point(Point::new(x, y), to_view, handle_options);
        if handle_options.resize {
            let fits_midpoint_handle = |end: Point| {
                self.vertex_shape.is_none() && get_point(0.0, 0.0).distance(end) >= MIN_LENGTH_FOR_MIDPOINT_HANDLE
            };
            let mut fractions = vec![(1.0, 1.0), (0.0, 0.0), (1.0, 0.0), (0.0, 1.0)];
            fractions
                .extend([(0.5, 0.0), (0.5, 1.0)].into_iter().filter(|_| fits_midpoint_handle(get_point(1.0, 0.0))));
            fractions
                .extend([(0.0, 0.5), (1.0, 0.5)].into_iter().filter(|_| fits_midpoint_handle(get_point(0.0, 1.0))));
            handles.extend(
                fractions
                    .into_iter()
                    .map(|(x, y)| Handle { role: HandleRole::Resize((x, y).into()), position: get_point(x, y) }),
            );
        }
        if handle_options.rotate {
            handles.push(Handle {
                role: HandleRole::Rotate,
                position: get_point(0.5, 0.0) - self.get_view_axes(to_view)[1] * ROTATION_HANDLE_OFFSET,
            });
        }
        handles
    }

    /// The handle at `position`. No handle is hit near the center of a small shape, so that the shape can still be
    /// moved.
    pub fn pick_handle(
        &self,
        position: Point,
        hit_radius: f64,
        to_view: Affine,
        handle_options: HandleOptions,
    ) -> Option<Handle> {
        let center = to_view * (self.to_world * self.rect.center());
        let distance = |handle: &Handle| handle.position.distance(position);
        let is_hit = |handle: &Handle| {
            distance(handle) <= hit_radius
                && (matches!(handle.role, HandleRole::NewVertex(_)) || distance(handle) < center.distance(position))
        };
        self.list_handles(to_view, handle_options)
            .into_iter()
            .filter(is_hit)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn get_cursor(&self, role: HandleRole, to_view: Affine) -> Cursor {
        let HandleRole::Resize(fraction) = role else { return Cursor::PointingHand };
        let [x_axis, y_axis] = self.get_view_axes(to_view);
        let octant = (x_axis * (fraction.x - 0.5) + y_axis * (fraction.y - 0.5)).atan2() / std::f64::consts::FRAC_PI_4;
        [Cursor::SizeHorizontal, Cursor::SizeForwardDiagonal, Cursor::SizeVertical, Cursor::SizeBackwardDiagonal]
            [(octant.round() as i32).rem_euclid(4) as usize]
    }
}
