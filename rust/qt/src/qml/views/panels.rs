//! What `AnchoredItem.qml` and `Inspector.qml` need from a view.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QRectF, QString};
use relais::models::{Inspection, Tracker};
use relais::{Rect, View};

use crate::bridge::qml_data::ffi::{QmlInspection, QmlTracker};
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_render_window::ffi::QmlRenderWindow;
use crate::bridge::support::ffi::QmlObject;
use crate::convert::scene_values::rect_to_qt;
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::call_and_log;

impl_transitive_cast!(QmlTracker, QmlObject, QObject);

/// # Safety
/// `window` is null or alive.
unsafe fn find_view(window: *mut QObject) -> Option<View> {
    // SAFETY: the caller guarantees that `window` is null or alive.
    unsafe { cast::<QmlRenderWindow>(window) }?.on_view(|view| Ok(Some(view.clone())))
}

#[derive(Default)]
pub struct TrackerFields(Rc<TrackerState>);

#[derive(Default)]
struct TrackerState {
    object: QObjectPointer<QmlTracker>,
    tracker: RefCell<Option<Tracker>>,
    /// Keeps its last value while the graphic is hidden, so that an item does not move as it fades out.
    bounds: Cell<Rect>,
    is_shown: Cell<bool>,
    target: RefCell<Weak<QmlGraphicState>>,
}

impl TrackerState {
    fn set_bounds(&self, bounds: Option<Rect>) {
        self.is_shown.set(bounds.is_some());
        if let Some(bounds) = bounds {
            self.bounds.set(bounds);
        }
        let target = self.target.borrow().upgrade();
        if let Some(target) = target {
            target.warn_if_unloaded();
        }
        self.object.notify_changes();
    }
}

impl Drop for TrackerFields {
    fn drop(&mut self) {
        self.0.object.clear();
    }
}

impl QmlTracker {
    pub fn bounds(&self) -> QRectF {
        rect_to_qt(self.rust().0.bounds.get())
    }

    pub fn shown(&self) -> bool {
        self.rust().0.is_shown.get()
    }

    pub unsafe fn track(&self, window: *mut QObject, graphic: *mut QObject) {
        let this = self.rust().0.clone();
        this.object.set(self);
        this.object.guard(|| {
            this.tracker.take();
            // SAFETY: QML passes null or live objects.
            let view = unsafe { find_view(window) };
            // SAFETY: as above.
            let graphic = unsafe { cast::<QmlGraphic>(graphic) };
            this.target.replace(graphic.map(|graphic| Rc::downgrade(&graphic.get_state())).unwrap_or_default());
            let graphic = graphic.and_then(|graphic| graphic.get_state().graphic().ok());
            // The window and the graphic reach their stage in any order, and this is called again when they do.
            let pair = view.zip(graphic).filter(|(view, graphic)| view.stage().ok() == graphic.stage().ok());
            if let Some((view, graphic)) = &pair {
                let weak = Rc::downgrade(&this);
                let on_change = move |bounds| {
                    if let Some(this) = weak.upgrade() {
                        this.set_bounds(bounds);
                    }
                };
                this.tracker.replace(Some(Tracker::new(view, graphic, on_change)?));
            }
            this.set_bounds(pair.and_then(|(view, graphic)| Tracker::bounds(&view, &graphic)));
            Ok(())
        });
    }
}

#[derive(Default)]
pub struct InspectionFields(RefCell<Option<Inspection>>);

impl QmlInspection {
    /// Records the window's view from now on, and returns JSON with the events whose serial is at least `first`.
    pub unsafe fn poll(&self, window: *mut QObject, first: f64) -> QString {
        call_and_log(|| {
            // SAFETY: QML passes null or a live object.
            let view = unsafe { find_view(window) };
            let existing = self.rust().0.take().filter(|old| Some(old.view().id()) == view.as_ref().map(View::id));
            let Some(view) = view else { return Ok(QString::default()) };
            let is_new = existing.is_none();
            let inspection = existing.map_or_else(|| Inspection::new(&view), Ok)?;
            let mut json = serde_json::to_value(inspection.snapshot(first as u64)?)?;
            self.rust().0.replace(Some(inspection));
            json["isNew"] = is_new.into();
            json["legacy"] = describe_legacy_traffic(&view);
            Ok(QString::from(&json.to_string()))
        })
    }

    pub fn stop(&self) {
        call_and_log(|| Ok(drop(self.rust().0.take())));
    }
}

#[cfg(feature = "legacy")]
fn describe_legacy_traffic(view: &View) -> serde_json::Value {
    let migration =
        relais::legacy::Migration::find(view.id()).filter(|_| crate::qml::legacy::migration::is_in_use(view.id()));
    let Some(mut traffic) = migration.map(|migration| migration.traffic()) else {
        return serde_json::Value::Null;
    };
    traffic.legacy.sort_by_key(|kind| std::cmp::Reverse(kind.count));
    let describe = |kind: &relais::legacy::LegacyTraffic| {
        let event = kind.signature.to_string();
        serde_json::json!({ "event": event, "taken": kind.taken, "tool": kind.tool, "count": kind.count })
    };
    let kinds: Vec<_> = traffic.legacy.iter().map(describe).collect();
    serde_json::json!({ "stage": traffic.stage, "events": traffic.events, "reached": traffic.reached, "kinds": kinds })
}

#[cfg(not(feature = "legacy"))]
fn describe_legacy_traffic(_: &View) -> serde_json::Value {
    serde_json::Value::Null
}
