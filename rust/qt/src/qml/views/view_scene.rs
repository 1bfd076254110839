//! The camera, pick and traversal methods of `RenderWindow`, and `Stage.changedSince`.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use cxx_qt::QObject;

use cxx_qt_lib::{QPointF, QRectF, QVariant};
use relais::scene::{EdgeId, Hit, Order, PickMode};
use relais::{Affine, Point, Rect, Stage, View};

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_render_window::ffi::QmlRenderWindow;
use crate::bridge::support::ffi::call_script;
use crate::convert::FromQt;
use crate::convert::scene_values::{PICK_MODES, rect_from_qt, rect_to_qt};
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::lifetimes::{ScriptReference, retain};
use crate::qml::graphics::values::{List, list, object, points_from};
use crate::qml::graphics::wrappers::graphic_to_variant;
use crate::runtime::camera::{set_rotation, to_rounded_degrees};
use crate::{QmlStage, Result};

/// The maximum length of the list that `allocations()` returns.
const MAX_ALLOCATIONS: usize = 10_000;

/// The value of the `root` property. It takes effect once the window has a stage.
#[derive(Default)]
pub struct Root {
    graphic: RefCell<Weak<QmlGraphicState>>,
    reference: RefCell<Option<ScriptReference>>,
}

impl Root {
    pub fn show_in(&self, view: &View) -> Result {
        let stage = view.stage()?;
        let root = self.graphic.borrow().upgrade();
        Ok(view.set_root(&root.map_or(Ok(stage.root()), |root| root.get_or_create_on(&stage))?)?)
    }
}

pub fn rects_to_qt(rects: &[Rect]) -> List {
    list(rects.iter().map(|rect| QVariant::from(&rect_to_qt(*rect))))
}

/// The graphics from below the root down to the end of a path.
fn path_to_qt(stage: &Stage, path: &[EdgeId]) -> Result<QVariant> {
    let graphics: Vec<_> =
        stage.with_scene(|scene| Ok(path.iter().flat_map(|edge| scene.edge_child(*edge)).collect()))?;
    Ok(QVariant::from(&list(graphics.into_iter().map(|id| graphic_to_variant(&stage.graphic(id))))))
}

fn hit_to_qt(stage: &Stage, hit: &Hit) -> Result<QVariant> {
    let graphic = graphic_to_variant(&stage.graphic(hit.graphic));
    let path = path_to_qt(stage, &hit.path)?;
    Ok(object([("graphic", graphic), ("path", path), ("distance", QVariant::from(&hit.distance))]))
}

fn to_allocation_members(transform: Affine, bounds: Option<Rect>) -> [(&'static str, QVariant); 2] {
    let transform = list(transform.as_coeffs().iter().map(QVariant::from));
    [("transform", QVariant::from(&transform)), ("bounds", QVariant::from(&bounds.map(rect_to_qt).unwrap_or_default()))]
}

impl QmlRenderWindow {
    fn call_with_stage<T: Default>(&self, call: impl FnOnce(&View, &Stage) -> Result<T>) -> T {
        self.call(|window| {
            let view = window.view()?;
            call(&view, &view.stage()?)
        })
    }

    fn pick_hit(&self, pick: impl FnOnce(&View) -> relais::Result<Option<Hit>>) -> QVariant {
        self.call_with_stage(|view, stage| pick(view)?.map_or(Ok(QVariant::default()), |hit| hit_to_qt(stage, &hit)))
    }

    fn pick_hits(&self, pick: impl FnOnce(&View) -> Result<Vec<Hit>>) -> List {
        self.call_with_stage(|view, stage| {
            Ok(list(pick(view)?.iter().map(|hit| hit_to_qt(stage, hit)).collect::<Result<Vec<_>>>()?))
        })
    }

    pub fn root(&self) -> *mut QmlGraphic {
        self.call(|window| {
            Ok(window.root.graphic.borrow().upgrade().map(|root| root.object.pointer()).unwrap_or_default())
        })
    }

    pub unsafe fn set_root(&self, root: *mut QmlGraphic) {
        // SAFETY: QML passes null or a live object.
        let root = unsafe { root.as_ref() }.map(|root| Rc::downgrade(&root.get_state())).unwrap_or_default();
        let has_stage = !self.stage().is_null();
        self.call(|window| {
            let reference = root.upgrade().and_then(|root| retain(&root.object, &window.object));
            let old = window.root.graphic.replace(root);
            if has_stage {
                window.root.show_in(&window.view()?).inspect_err(|_| _ = window.root.graphic.replace(old))?;
            }
            window.root.reference.replace(reference);
            Ok(())
        });
    }

    pub fn camera_rotation(&self) -> f64 {
        self.on_view(|view| Ok(to_rounded_degrees(view.camera().rotation)))
    }

    pub fn set_camera_rotation(&self, rotation: f64) {
        self.on_view(|view| set_rotation(view, rotation));
    }

    pub fn pan_by(&self, offset: &QPointF) {
        self.on_view(|view| view.pan_by(Point::from_qt(offset).to_vec2()));
    }

    pub fn zoom_by(&self, factor: f64, pivot: &QPointF) {
        self.on_view(|view| view.zoom_by(factor, Point::from_qt(pivot)));
    }

    pub fn center_on(&self, world: &QPointF) {
        self.on_view(|view| view.center_on(Point::from_qt(world)));
    }

    pub fn fit_without_margin(&self) {
        self.fit(0.0);
    }

    pub fn fit_rect_without_margin(&self, world: &QRectF) {
        self.fit_rect(world, 0.0);
    }

    pub fn fit(&self, margin: f64) {
        self.on_view(|view| view.fit(margin));
    }

    pub fn fit_rect(&self, world: &QRectF, margin: f64) {
        self.on_view(|view| view.fit_rect(rect_from_qt(world), margin));
    }

    pub fn pick_without_tolerance(&self, position: &QPointF) -> QVariant {
        self.pick(position, 0.0)
    }

    pub fn pick(&self, position: &QPointF, tolerance: f64) -> QVariant {
        self.pick_hit(|view| view.pick_topmost(Point::from_qt(position), tolerance))
    }

    pub fn pick_nearest(&self, position: &QPointF, tolerance: f64) -> QVariant {
        self.pick_hit(|view| view.pick_nearest(Point::from_qt(position), tolerance))
    }

    pub fn pick_all_without_tolerance(&self, position: &QPointF) -> List {
        self.pick_all(position, 0.0)
    }

    pub fn pick_intersecting_rect(&self, rect: &QRectF) -> List {
        self.pick_rect(rect, PICK_MODES.get_number(PickMode::IntersectsShape))
    }

    pub fn pick_intersecting_polygon(&self, points: &List) -> List {
        self.pick_polygon(points, PICK_MODES.get_number(PickMode::IntersectsShape))
    }

    pub fn pick_all(&self, position: &QPointF, tolerance: f64) -> List {
        self.pick_hits(|view| Ok(view.pick_all(Point::from_qt(position), tolerance)?))
    }

    pub fn pick_rect(&self, rect: &QRectF, mode: i32) -> List {
        self.pick_hits(|view| Ok(view.pick_rect(rect_from_qt(rect), PICK_MODES.get_value(mode)?)?))
    }

    pub fn pick_polygon(&self, points: &List, mode: i32) -> List {
        self.pick_hits(|view| Ok(view.pick_polygon(&points_from(points)?, PICK_MODES.get_value(mode)?)?))
    }

    pub unsafe fn allocations(&self, graphic: *mut QmlGraphic) -> List {
        // SAFETY: QML passes null or a live object.
        let graphic = unsafe { graphic.as_ref() }.map(QmlGraphic::get_state);
        self.call_with_stage(|view, stage| {
            let allocations =
                view.allocations(&graphic.ok_or("allocations(): `graphic` must be a Graphic, got null")?.graphic()?)?;
            let allocations = allocations.take(MAX_ALLOCATIONS).map(|allocation| {
                Ok(object(
                    to_allocation_members(allocation.transform, allocation.bounds)
                        .into_iter()
                        .chain([("path", path_to_qt(stage, &allocation.path)?)]),
                ))
            });
            Ok(list(allocations.collect::<Result<Vec<_>>>()?))
        })
    }

    pub fn traverse_depth_first(&self, visitor: &QVariant) -> bool {
        self.traverse(visitor, Order::DepthFirst)
    }

    pub fn traverse_breadth_first(&self, visitor: &QVariant) -> bool {
        self.traverse(visitor, Order::BreadthFirst)
    }

    fn traverse(&self, visitor: &QVariant, order: Order) -> bool {
        self.call(|window| {
            let view = window.view()?;
            let stage = view.stage()?;
            let mut traversal = view.traverse(order)?;
            while let Some(visit) = traversal.next() {
                let members = [
                    ("graphic", graphic_to_variant(&stage.graphic(visit.graphic))),
                    ("depth", QVariant::from(&(visit.depth as f64))),
                    ("path", path_to_qt(&stage, &traversal.path())?),
                ];
                let arguments =
                    list([object(members.into_iter().chain(to_allocation_members(visit.transform, visit.allocation)))]);
                let call = |owner: &QObject| call_script(owner, visitor, &arguments);
                // The visitor may destroy the window.
                let Some(result) = window.object.with_object(call) else { return Ok(false) };
                if result? == QVariant::from(&false) {
                    traversal.skip_children();
                }
            }
            Ok(traversal.is_complete())
        })
    }
}

impl QmlStage {
    pub(crate) fn changed_since(&self, version: f64) -> List {
        self.call(|stage| {
            let changed = stage.changes_since(version as u64)?.changed;
            Ok(list(changed.into_iter().map(|id| graphic_to_variant(&stage.graphic(id)))))
        })
    }
}
