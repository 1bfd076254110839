//! The drags of the select tool.

use relais_interaction::{CallbackResult, Modifiers};
use relais_scene::kurbo::{Affine, Line, Point, Rect, Vec2};
use relais_scene::{End, Geometry, Kind, PickMode};
use relais_stage::Occurrence;
use rustc_hash::FxHashSet;

use super::handles::{HandleRole, SelectionFrame, VertexShape};
use super::transform::{SelectionTransform, TransformKind};
use super::{GRID, SNAP_TO_SHAPES, Selector};
use crate::input::Input;
use crate::snap::{self, SnapTargets};
use crate::view_context::{PICK_TOLERANCE, with_view_context};

/// The distance, in logical pixels, within which a move snaps to another shape's edge or center.
const SNAP_DISTANCE: f64 = 6.0;

pub(super) enum Drag {
    /// A rubber band, with the initial selection, which it extends.
    Band(Vec<Occurrence>),
    Move {
        selection_transform: SelectionTransform,
        bounds: Rect,
        snap_targets: SnapTargets,
    },
    Resize {
        selection_transform: SelectionTransform,
        frame: SelectionFrame,
        fraction: Point,
    },
    Rotate {
        selection_transform: SelectionTransform,
        frame: SelectionFrame,
    },
    Vertex {
        vertex_shape: VertexShape,
        index: usize,
    },
}

/// What a drag shows besides the selection, in the world.
#[derive(Default)]
pub(super) struct DragFeedback {
    pub band: Option<[Point; 4]>,
    pub guides: Vec<Line>,
    /// Hides the handles during a move, where they would cover the shapes to align with.
    pub is_moving: bool,
}

impl Selector {
    fn begin_transform(
        &self,
        input: &Input<'_>,
        kind: TransformKind,
        label: &str,
    ) -> CallbackResult<SelectionTransform> {
        input.stage.set_step_label(label);
        let selection = input.stage.selection();
        Ok(with_view_context(input.view, |context| SelectionTransform::new(context, &selection, kind))?)
    }

    pub(super) fn create_move_drag(&self, input: &Input<'_>) -> CallbackResult<Option<Drag>> {
        let Some(frame) = self.get_frame()? else { return Ok(None) };
        let snaps_to_shapes = input.get_option(SNAP_TO_SHAPES, &self.options)?;
        let snap_targets =
            if snaps_to_shapes { SnapTargets::new(&self.collect_snap_bounds(input)?) } else { SnapTargets::default() };
        Ok(Some(Drag::Move {
            selection_transform: self.begin_transform(input, TransformKind::Move, "Move")?,
            bounds: frame.world_bounds(),
            snap_targets,
        }))
    }

    /// The bounds of the shapes in view that are not being moved.
    fn collect_snap_bounds(&self, input: &Input<'_>) -> CallbackResult<Vec<Rect>> {
        let selection = input.stage.selection();
        let depth = self.get_group_depth(&input.interactor())?;
        let mut visited_paths: FxHashSet<_> = selection.iter().map(|item| item.path.clone()).collect();
        let moving: FxHashSet<_> = selection.iter().map(|item| item.graphic).collect();
        Ok(with_view_context(input.view, |context| {
            let mut bounds_list = Vec::new();
            for hit in
                context.scene.pick_rect(&context.viewpoint, input.view.size().to_rect(), PickMode::IntersectsBounds)?
            {
                let is_stationary = context.scene.kind(hit.graphic)? != Kind::Arrow && !moving.contains(&hit.graphic);
                if let Some(item) =
                    is_stationary.then(|| context.resolve_hit(&hit, depth.get_depth_for_hit(&hit))).flatten()
                    && visited_paths.insert(item.path.clone())
                {
                    bounds_list.push(
                        context
                            .get_world_transform(&item.path)?
                            .transform_rect_bbox(context.scene.local_bounds(item.graphic)?),
                    );
                }
            }
            Ok(bounds_list)
        })?)
    }

    pub(super) fn create_handle_drag(&self, input: &Input<'_>, role: HandleRole) -> CallbackResult<Option<Drag>> {
        let Some(frame) = self.get_frame()? else { return Ok(None) };
        Ok(match role {
            HandleRole::Resize(fraction) => Some(Drag::Resize {
                selection_transform: self.begin_transform(input, TransformKind::Resize, "Resize")?,
                frame,
                fraction,
            }),
            HandleRole::Rotate => Some(Drag::Rotate {
                selection_transform: self.begin_transform(input, TransformKind::Rotate, "Rotate")?,
                frame,
            }),
            HandleRole::Vertex(index) => {
                input.stage.set_step_label("Move vertex");
                frame
                    .vertex_shape
                    .filter(|vertex_shape| index < vertex_shape.points.len())
                    .map(|vertex_shape| Drag::Vertex { vertex_shape, index })
            }
            HandleRole::NewVertex(index) => {
                let Some(mut vertex_shape) =
                    frame.vertex_shape.filter(|vertex_shape| index <= vertex_shape.points.len())
                else {
                    return Ok(None);
                };
                input.stage.set_step_label("Add vertex");
                vertex_shape.points.insert(
                    index,
                    vertex_shape.points[index - 1].midpoint(vertex_shape.points[index % vertex_shape.points.len()]),
                );
                edit_vertices(input, &vertex_shape, |points, to_parent| {
                    points.insert(index, to_parent * vertex_shape.points[index])
                })?;
                Some(Drag::Vertex { vertex_shape, index })
            }
        })
    }

    /// Applies `drag`, which began at `start` in the world, for the current pointer position.
    pub(super) fn apply_drag(&self, input: &Input<'_>, drag: &Drag, start: Point) -> CallbackResult<DragFeedback> {
        let is_snapping_disabled = input.is_held(Modifiers::CTRL);
        let grid = if is_snapping_disabled { 0.0 } else { input.get_option(GRID, &self.options)? };
        let offset = input.get_world_point() - start;
        let camera = input.view.camera();
        let mut feedback = DragFeedback::default();
        let (selection_transform, transform) = match drag {
            Drag::Band(initial_selection) => {
                return self.update_rubber_band(
                    input,
                    initial_selection,
                    Rect::from_points(camera.to_view(start), input.position),
                );
            }
            Drag::Vertex { vertex_shape, index } => {
                move_vertex(input, vertex_shape, *index, snap::to_grid(vertex_shape.points[*index] + offset, grid))?;
                return Ok(feedback);
            }
            Drag::Move { selection_transform, bounds, snap_targets } => {
                let mut translation =
                    if grid > 0.0 { snap::to_grid(bounds.origin() + offset, grid) - bounds.origin() } else { offset };
                let [x, y] = if is_snapping_disabled {
                    [None; 2]
                } else {
                    snap_targets.align(*bounds + offset, SNAP_DISTANCE / camera.zoom)
                };
                translation.x = x.map_or(translation.x, |(shift, _)| offset.x + shift);
                translation.y = y.map_or(translation.y, |(shift, _)| offset.y + shift);
                feedback.guides.extend(x.into_iter().chain(y).map(|(_, guide)| guide));
                feedback.is_moving = true;
                (selection_transform, Affine::translate(translation))
            }
            Drag::Resize { selection_transform, frame, fraction } => {
                let target = snap::to_grid(frame.to_world * frame.get_local_point(*fraction) + offset, grid);
                (selection_transform, compute_resize_transform(input, frame, *fraction, target))
            }
            Drag::Rotate { selection_transform, frame } => {
                let center = frame.to_world * frame.rect.center();
                let mut angle = (input.get_world_point() - center).atan2() - (start - center).atan2();
                if input.is_held(Modifiers::SHIFT) {
                    let [x, y, ..] = frame.to_world.as_coeffs();
                    angle = snap::to_angle_step(y.atan2(x) + angle) - y.atan2(x);
                }
                (selection_transform, Affine::rotate_about(angle, center))
            }
        };
        input.stage.with_scene(|scene| selection_transform.apply(scene, transform))?;
        Ok(feedback)
    }

    fn update_rubber_band(
        &self,
        input: &Input<'_>,
        initial_selection: &[Occurrence],
        band: Rect,
    ) -> CallbackResult<DragFeedback> {
        let depth = self.get_group_depth(&input.interactor())?.outermost();
        let touched_items: Vec<_> = with_view_context(input.view, |context| {
            let hits = context.scene.pick_rect(&context.viewpoint, band, PickMode::IntersectsShape)?;
            Ok(hits.iter().rev().filter_map(|hit| context.resolve_hit(hit, depth)).collect())
        })?;
        input.stage.set_selection(initial_selection.iter().cloned().chain(touched_items));
        let corners = [(band.x0, band.y0), (band.x1, band.y0), (band.x1, band.y1), (band.x0, band.y1)];
        Ok(DragFeedback {
            band: Some(corners.map(|corner| input.view.camera().to_world(corner.into()))),
            ..DragFeedback::default()
        })
    }
}

/// The world transform that moves the point of `frame` at `fraction` to `target`.
fn compute_resize_transform(input: &Input<'_>, frame: &SelectionFrame, fraction: Point, target: Point) -> Affine {
    let opposite = if input.is_held(Modifiers::ALT) { (0.5, 0.5) } else { (1.0 - fraction.x, 1.0 - fraction.y) };
    let anchor = frame.get_local_point(opposite.into());
    let old = frame.get_local_point(fraction) - anchor;
    let new = frame.to_world.inverse() * target - anchor;
    // A side of length 0 could never be enlarged again.
    let min_length = 1.0 / (input.view.camera().zoom * frame.to_world.determinant().abs().sqrt());
    let factor =
        |new: f64, old: f64| (old != 0.0).then(|| new.abs().max(min_length.min(old.abs())).copysign(new) / old);
    let x = factor(new.x, old.x);
    let y = factor(new.y, old.y);
    let mut scale = Vec2::new(x.unwrap_or(1.0), y.unwrap_or(1.0));
    if let Some(larger) =
        x.into_iter().chain(y).map(f64::abs).reduce(f64::max).filter(|_| input.is_held(Modifiers::SHIFT))
    {
        scale = Vec2::new(larger.copysign(scale.x), larger.copysign(scale.y));
    }
    let anchor_to_world = frame.to_world.pre_translate(anchor.to_vec2());
    anchor_to_world * Affine::scale_non_uniform(scale.x, scale.y) * anchor_to_world.inverse()
}

/// Calls `edit` with the shape's vertices in its parent's coordinates, and the transform from the world to those.
pub(super) fn edit_vertices(
    input: &Input<'_>,
    vertex_shape: &VertexShape,
    edit: impl FnOnce(&mut Vec<Point>, Affine),
) -> CallbackResult {
    Ok(with_view_context(input.view, |context| {
        if !vertex_shape.shape.exists(context.scene) {
            return Ok(());
        }
        let mut points = context.scene.points(vertex_shape.shape.graphic)?;
        edit(&mut points, context.get_parent_transform(&vertex_shape.shape.path)?.inverse());
        context.scene.set_points(vertex_shape.shape.graphic, &points)
    })?)
}

fn move_vertex(input: &Input<'_>, vertex_shape: &VertexShape, index: usize, mut world: Point) -> CallbackResult {
    if input.is_held(Modifiers::SHIFT) && vertex_shape.points.len() > 1 {
        world = snap::to_direction(vertex_shape.points[index.checked_sub(1).unwrap_or(1)], world);
    }
    if vertex_shape.kind != Kind::Arrow {
        return edit_vertices(input, vertex_shape, |points, to_parent| {
            if let Some(point) = points.get_mut(index) {
                *point = to_parent * world;
            }
        });
    }
    let target = with_view_context(input.view, |context| {
        let Occurrence { graphic: id, ref path } = vertex_shape.shape;
        if !vertex_shape.shape.exists(context.scene) {
            return Ok(None);
        }
        let Ok(Geometry::Arrow(mut arrow)) = context.scene.geometry(id) else { return Ok(None) };
        let (end, other) = if index == 0 { (&mut arrow.from, arrow.to) } else { (&mut arrow.to, arrow.from) };
        let target = context.find_arrow_target(
            input.position,
            input.scale_for_pointer(PICK_TOLERANCE),
            &path[..path.len() - 1],
        )?;
        let target = target.filter(|target| End::Graphic(target.graphic) != other);
        let free_end = End::At(context.get_parent_transform(path)?.inverse() * world);
        *end = target.as_ref().map_or(free_end, |target| End::Graphic(target.graphic));
        context.scene.set_geometry(id, Geometry::Arrow(arrow)).map(|()| target)
    })?;
    input.stage.set_hovered(target);
    Ok(())
}
