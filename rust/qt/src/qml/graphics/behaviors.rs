//! Edits that a QML `Behavior` animates.
//!
//! A Behavior intercepts a write and delivers it later, as a series of unrecorded writes. The history and files must
//! see the written value instead. So the target of each running animation is written to the scene whenever a step
//! begins or ends and during a save, and the animated value is restored before the next frame is drawn. An undo, a
//! redo, a rollback or a load first finishes the animations.

use std::cell::RefCell;
use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt::QObject;
use relais::Stage;
use rustc_hash::FxHashMap;

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_layout::ffi::QmlCell;
use crate::bridge::qml_shapes::ffi::{QmlSharedPoint, QmlSharedStyle};
use crate::bridge::support::ffi::BehaviorHandle;
use crate::bridge::support::ffi::parent_of;
use crate::qml::cast;
use crate::qml::document::stage::QmlStageState;
use crate::runtime::guard::call_and_log;

type Behavior = Rc<UniquePtr<BehaviorHandle>>;

/// The Behaviors on one stage that may be running, by the address of their watcher.
#[derive(Default)]
pub struct Behaviors(RefCell<FxHashMap<usize, Behavior>>);

impl Behaviors {
    fn get_running(&self) -> Vec<Behavior> {
        self.0.borrow().values().filter(|behavior| behavior.is_running()).cloned().collect()
    }

    pub fn apply_targets(&self) {
        for behavior in self.get_running() {
            behavior.apply_target();
        }
    }

    pub fn restore_animated_values(&self) {
        for behavior in self.get_running() {
            behavior.restore_animated_value();
        }
        self.0.borrow_mut().retain(|_, behavior| behavior.is_running());
    }

    pub fn finish_all(&self) {
        for behavior in self.get_running() {
            behavior.finish();
        }
    }

    /// Calls `read` while each animated property has its target value.
    pub fn with_targets<T>(&self, read: impl FnOnce() -> T) -> T {
        let mut applied = self.get_running();
        applied.retain(|behavior| behavior.apply_target());
        let result = read();
        for behavior in applied {
            behavior.restore_animated_value();
        }
        result
    }
}

/// Called when a Behavior on a property of `object` receives a write.
///
/// # Safety
/// `object` is alive.
pub unsafe fn register_behavior(object: *mut QObject, key: usize, behavior: UniquePtr<BehaviorHandle>) {
    call_and_log(|| {
        let behavior = Rc::new(behavior);
        // SAFETY: the caller guarantees that `object` is alive.
        for stage_state in unsafe { find_stages(object) }.iter().filter_map(QmlStageState::find) {
            // An action's recording opens at its first access to the scene, which must precede the new target.
            stage_state.qt.stage.version()?;
            stage_state.behaviors.0.borrow_mut().insert(key, behavior.clone());
        }
        Ok(())
    });
}

/// The stages that store the properties of `object`.
///
/// # Safety
/// `object` is alive.
unsafe fn find_stages(object: *mut QObject) -> Vec<Stage> {
    // SAFETY: the caller guarantees that `object` is alive, and a parent outlives its child.
    unsafe {
        if let Some(graphic) = cast::<QmlGraphic>(object) {
            graphic.get_state().read(|graphic| Ok(vec![graphic.stage()?]))
        } else if let Some(point) = cast::<QmlSharedPoint>(object) {
            point.shared().get_stages()
        } else if let Some(style) = cast::<QmlSharedStyle>(object) {
            style.shared().get_stages()
        } else if cast::<QmlCell>(object).is_some() {
            find_stages(parent_of(&*object))
        } else {
            Vec::new()
        }
    }
}
