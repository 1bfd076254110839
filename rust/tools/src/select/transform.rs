//! Applies a world transform to the selection, always relative to its state at the start of the drag.

use std::sync::Arc;

use relais_scene::kurbo::{Affine, Point, Rect, Size};
use relais_scene::{Arrow, End, Geometry, GraphicId, Kind, PointId, Result, Scene};
use relais_stage::Occurrence;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::view_context::{ViewContext, get_linear_part, is_invertible};

/// The purpose of a transform, which decides whether it changes a shape's geometry or the shape's transform.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TransformKind {
    Move,
    Rotate,
    Resize,
}

enum InitialState {
    Node {
        position: Point,
        transform: Affine,
        geometry: Option<Geometry>,
    },
    /// `through_source` maps the instance's coordinates to the world via its source, if the source is transformed too.
    Instance {
        position: Point,
        transform: Affine,
        through_source: Option<Affine>,
    },
    Arrow(Arrow),
    /// A shape whose vertices are all in `TransformSnapshot::shared_points`.
    BoundPoints,
}

struct TransformSnapshot {
    item: Occurrence,
    to_world: Affine,
    initial_state: InitialState,
    shared_points: Vec<(PointId, Point)>,
}

pub(super) struct SelectionTransform {
    snapshots: Vec<TransformSnapshot>,
    kind: TransformKind,
}

/// The editable selected occurrences, except those whose ancestor or attachment target is also selected.
pub(super) fn get_top_level_items(context: &mut ViewContext<'_>, selection: &[Occurrence]) -> Vec<Occurrence> {
    let editable: Vec<_> = selection.iter().filter(|item| context.can_edit(item)).collect();
    let graphics: FxHashSet<_> = editable.iter().map(|item| item.graphic).collect();
    let is_top_level = |item: &&Occurrence| {
        let owner = context.get_attachment_target(item.graphic);
        let groups = item.path.iter().filter_map(|edge| context.scene.edge_parent(*edge).ok());
        !groups.chain(owner).any(|other| graphics.contains(&other))
    };
    editable.into_iter().filter(is_top_level).cloned().collect()
}

/// The transform from an instance's coordinates to the world via the first of its sources that is in `changed`.
fn find_source_transform(
    scene: &mut Scene,
    mut graphic: GraphicId,
    changed: &FxHashMap<GraphicId, Affine>,
) -> Result<Option<Affine>> {
    let mut intermediate = Affine::IDENTITY;
    while scene.kind(graphic)? == Kind::Instance {
        let Some(source) = scene.source(graphic)? else { break };
        if let Some(to_world) = changed.get(&source) {
            return Ok(Some(*to_world * intermediate.inverse()).filter(|combined| is_invertible(*combined)));
        }
        intermediate = intermediate * Affine::translate(scene.position(source)?.to_vec2()) * scene.transform(source)?;
        graphic = source;
    }
    Ok(None)
}

impl SelectionTransform {
    pub fn new(context: &mut ViewContext<'_>, selection: &[Occurrence], kind: TransformKind) -> Result<Self> {
        let mut items = Vec::new();
        let mut changed = FxHashMap::default();
        let mut snapshots = Vec::new();
        for item in get_top_level_items(context, selection) {
            let to_world = context.get_parent_transform(&item.path)?;
            if is_invertible(to_world) && !changed.contains_key(&item.graphic) {
                changed.insert(item.graphic, to_world);
                items.push((item, to_world));
            }
        }
        for (item, to_world) in items {
            let scene = &mut *context.scene;
            let id = item.graphic;
            let position = scene.natural_position(id)?;
            let transform = scene.transform(id)?;
            let mut shared_points = scene.bound_points(id)?.to_vec();
            let initial_state = match scene.natural_geometry(id).ok() {
                Some(Geometry::Arrow(arrow)) => {
                    let points =
                        [arrow.from, arrow.to].map(|end| if let End::Point(id) = end { Some(id) } else { None });
                    shared_points.extend(points.into_iter().flatten());
                    InitialState::Arrow(*arrow)
                }
                _ if !shared_points.is_empty() => InitialState::BoundPoints,
                _ if scene.kind(id)? == Kind::Instance => InitialState::Instance {
                    position,
                    transform,
                    through_source: find_source_transform(scene, id, &changed)?,
                },
                geometry => InitialState::Node {
                    position,
                    transform,
                    geometry: geometry.filter(|_| kind == TransformKind::Resize),
                },
            };
            let shared_points =
                shared_points.into_iter().map(|id| Ok((id, scene.point(id)?))).collect::<Result<_>>()?;
            snapshots.push(TransformSnapshot { item, to_world, initial_state, shared_points });
        }
        Ok(Self { snapshots, kind })
    }

    pub fn apply(&self, scene: &mut Scene, world: Affine) -> Result<()> {
        for snapshot in &self.snapshots {
            if snapshot.item.exists(scene) {
                snapshot.apply(scene, world, self.kind)?;
            }
        }
        Ok(())
    }
}

impl TransformSnapshot {
    fn apply(&self, scene: &mut Scene, world: Affine, kind: TransformKind) -> Result<()> {
        let to_local = |to_world: Affine| match kind {
            TransformKind::Move => {
                Affine::translate((get_linear_part(to_world).inverse() * world.translation().to_point()).to_vec2())
            }
            _ => to_world.inverse() * world * to_world,
        };
        let id = self.item.graphic;
        let local_transform = to_local(self.to_world);
        self.shared_points.iter().try_for_each(|(point, start)| scene.set_point(*point, local_transform * *start))?;
        match &self.initial_state {
            InitialState::BoundPoints => Ok(()),
            InitialState::Arrow(start) => {
                let Geometry::Arrow(mut arrow) = scene.geometry(id)? else { return Ok(()) };
                for (end, start) in [(&mut arrow.from, start.from), (&mut arrow.to, start.to)] {
                    if let End::At(point) = start {
                        *end = End::At(local_transform * point);
                    }
                }
                scene.set_geometry(id, Geometry::Arrow(arrow))
            }
            InitialState::Instance { position, transform, through_source } => {
                let source_compensation =
                    through_source.map_or(Affine::IDENTITY, |to_world| to_local(to_world).inverse());
                let combined =
                    local_transform * Affine::translate(position.to_vec2()) * *transform * source_compensation;
                if kind == TransformKind::Move {
                    return scene.set_position(id, (combined.translation() - transform.translation()).to_point());
                }
                scene.set_transform(id, get_linear_part(combined))?;
                scene.set_position(id, combined.translation().to_point())
            }
            InitialState::Node { position, .. } if kind == TransformKind::Move || scene.kind(id)? == Kind::Marker => {
                scene.set_position(id, local_transform * *position)
            }
            InitialState::Node { position, transform, geometry } => {
                // Resizing the geometry, where possible, preserves the stroke width.
                let geometry_transform = get_linear_part(*transform).inverse()
                    * get_linear_part(local_transform)
                    * get_linear_part(*transform);
                let resized = geometry
                    .as_ref()
                    .filter(|_| geometry_transform.is_finite())
                    .and_then(|geometry| resize_geometry(geometry, geometry_transform));
                let Some((geometry, corner)) = resized else {
                    scene.set_transform(id, get_linear_part(local_transform) * *transform)?;
                    if let Some(geometry) = geometry {
                        scene.set_geometry(id, geometry.clone())?;
                    }
                    return scene.set_position(id, local_transform * *position);
                };
                let origin = local_transform * (*position + transform.translation()) - transform.translation();
                scene.set_transform(id, *transform)?;
                scene.set_position(id, origin + (get_linear_part(*transform) * corner).to_vec2())?;
                scene.set_geometry(id, geometry)
            }
        }
    }
}

/// The geometry after a linear transform of its coordinates, and its new origin. `None` if it cannot represent the
/// result.
fn resize_geometry(geometry: &Geometry, local_transform: Affine) -> Option<(Geometry, Point)> {
    let [x, shear_y, shear_x, y, ..] = local_transform.as_coeffs();
    let is_axis_aligned = shear_x.abs() + shear_y.abs() <= 1e-9 * (x.abs() + y.abs());
    let mut geometry = geometry.clone();
    let mut corner = Point::ZERO;
    let map = |points: &mut [Point]| points.iter_mut().for_each(|point| *point = local_transform * *point);
    match &mut geometry {
        Geometry::Line(points) => map(points),
        Geometry::Polyline(points) | Geometry::Polygon(points) => map(points),
        Geometry::Path(path) => Arc::make_mut(path).apply_affine(local_transform),
        Geometry::Rect(size) | Geometry::RoundedRect(size, _) | Geometry::Ellipse(size) if is_axis_aligned => {
            let rect = Rect::new(0.0, 0.0, size.width * x, size.height * y).abs();
            (*size, corner) = (rect.size(), rect.origin());
        }
        Geometry::Image(_, size) if is_axis_aligned && x > 0.0 && y > 0.0 => {
            *size = Size::new(size.width * x, size.height * y)
        }
        // These take a transform instead. The list is exhaustive, so that a new kind is a compile error here.
        Geometry::Rect(_)
        | Geometry::RoundedRect(..)
        | Geometry::Ellipse(_)
        | Geometry::Image(..)
        | Geometry::Marker(..)
        | Geometry::Arrow(_)
        | Geometry::Text(_)
        | Geometry::Picture(..) => return None,
    }
    Some((geometry, corner))
}
