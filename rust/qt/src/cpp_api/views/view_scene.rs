//! The functions behind the root, camera, pick and traversal methods of `relais::View`.

use cxx_qt_lib::{QPointF, QRectF};
use relais::scene::{Hit, Order, Traversal};
use relais::{Point, View};

use crate::bridge::graphic_api::ffi::{AllocationData, HitData, HitList, PickKind, PointData, RectData, VisitData};
use crate::convert::FromQt;
use crate::convert::scene_values::{PICK_MODES, points_from, rect_from_qt, rect_to_qt};
use crate::cpp_api::views::view::{call_on_view, with_view};
use crate::runtime::camera::{set_rotation, to_rounded_degrees};
use crate::runtime::guard::call_and_log;

use crate::Id;
use crate::runtime::handles::resolve_graphic;

fn edit_view(id: Id, call: impl FnOnce(&View) -> relais::Result) -> bool {
    call_on_view(id, |view| call(view).map(|()| true))
}

pub fn view_root(id: Id) -> Id {
    call_on_view(id, |view| Ok(id.sibling(view.root().id())))
}

pub fn view_set_root(id: Id, root: Id) -> bool {
    with_view(id, |qt, view| Ok(view.set_root(&resolve_graphic(qt, root)?).map(|()| true)?))
}

pub fn view_rotation(id: Id) -> f64 {
    call_on_view(id, |view| Ok(to_rounded_degrees(view.camera().rotation)))
}

pub fn view_set_rotation(id: Id, degrees: f64) -> bool {
    edit_view(id, |view| set_rotation(view, degrees))
}

pub fn view_center_on(id: Id, world: &QPointF) -> bool {
    edit_view(id, |view| view.center_on(Point::from_qt(world)))
}

pub fn view_pan_by(id: Id, offset: &QPointF) -> bool {
    edit_view(id, |view| view.pan_by(Point::from_qt(offset).to_vec2()))
}

pub fn view_zoom_by(id: Id, factor: f64, pivot: &QPointF) -> bool {
    edit_view(id, |view| view.zoom_by(factor, Point::from_qt(pivot)))
}

pub fn view_fit(id: Id, world: &QRectF, margin: f64) -> bool {
    edit_view(id, |view| view.fit_rect(rect_from_qt(world), margin))
}

fn to_hit_list(hits: &[Hit]) -> HitList {
    let mut edges = Vec::with_capacity(hits.len());
    let hits = hits.iter().map(|hit| {
        edges.extend(hit.path.iter().map(|edge| edge.to_bits()));
        HitData { graphic: hit.graphic.into(), depth: hit.path.len(), distance: hit.distance }
    });
    HitList { hits: hits.collect(), edges }
}

pub fn view_pick(id: Id, position: &QPointF, tolerance: f64, kind: PickKind) -> HitList {
    let position = Point::from_qt(position);
    call_on_view(id, |view| {
        Ok(match kind {
            PickKind::Topmost => to_hit_list(view.pick_topmost(position, tolerance)?.as_slice()),
            PickKind::Nearest => to_hit_list(view.pick_nearest(position, tolerance)?.as_slice()),
            _ => to_hit_list(&view.pick_all(position, tolerance)?),
        })
    })
}

pub fn view_pick_rect(id: Id, rect: &QRectF, mode: i32) -> HitList {
    with_view(id, |_, view| Ok(to_hit_list(&view.pick_rect(rect_from_qt(rect), PICK_MODES.get_value(mode)?)?)))
}

pub fn view_pick_polygon(id: Id, polygon: &[PointData], mode: i32) -> HitList {
    with_view(id, |_, view| Ok(to_hit_list(&view.pick_polygon(&points_from(polygon), PICK_MODES.get_value(mode)?)?)))
}

pub fn view_allocations(id: Id, graphic: Id, limit: usize) -> Vec<AllocationData> {
    with_view(id, |qt, view| {
        let allocations =
            view.allocations(&resolve_graphic(qt, graphic)?)?.take(limit).map(|allocation| AllocationData {
                path: allocation.path.into_iter().map(u64::from).collect(),
                transform: allocation.transform.into(),
                bounds: allocation.bounds.map(rect_to_qt).unwrap_or_default(),
            });
        Ok(allocations.collect())
    })
}

pub fn view_damage(id: Id) -> Vec<RectData> {
    call_on_view(id, |view| Ok(view.damage().into_iter().map(|rect| RectData { rect: rect_to_qt(rect) }).collect()))
}

/// `None` if the traversal failed to start.
pub struct TraversalState(Option<Traversal>);

// C++ may move a traversal to another thread.
const _: fn(TraversalState) -> Box<dyn Send> = |traversal_state| Box::new(traversal_state);

pub fn view_traverse(id: Id, breadth_first: bool) -> Box<TraversalState> {
    let order = if breadth_first { Order::BreadthFirst } else { Order::DepthFirst };
    Box::new(TraversalState(call_on_view(id, |view| view.traverse(order).map(Some))))
}

pub fn traversal_next(traversal_state: &mut TraversalState) -> VisitData {
    call_and_log(|| {
        Ok(traversal_state.0.as_mut().and_then(Iterator::next).map_or_else(VisitData::default, |visit| VisitData {
            graphic: visit.graphic.into(),
            depth: visit.depth,
            transform: visit.transform.into(),
            bounds: visit.allocation.map(rect_to_qt).unwrap_or_default(),
        }))
    })
}

pub fn traversal_skip_children(traversal_state: &mut TraversalState) {
    if let Some(traversal) = &mut traversal_state.0 {
        traversal.skip_children();
    }
}

pub fn traversal_is_complete(traversal_state: &TraversalState) -> bool {
    traversal_state.0.as_ref().is_some_and(Traversal::is_complete)
}

pub fn traversal_path(traversal_state: &TraversalState) -> Vec<u64> {
    call_and_log(|| Ok(traversal_state.0.iter().flat_map(Traversal::path).map(u64::from).collect()))
}
