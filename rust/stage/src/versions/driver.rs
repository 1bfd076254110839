//! Makes the calls that the version graph yields. Nothing is borrowed while one runs, or while a callback is dropped.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use relais_base::catch_panic;
use relais_interaction::CallbackResult;
use relais_versions::{Call, ObjectId, Refresh, Step, Tag, UpdaterId};
use rustc_hash::FxHashMap;

use super::DERIVED;
use crate::{Result, Stage};

pub(super) struct Callback<F: ?Sized = dyn Fn() -> CallbackResult> {
    /// A callback that runs a frame, as a modal dialog does, is not entered a second time.
    is_running: Cell<bool>,
    function: F,
}

impl Callback {
    pub fn new(function: impl Fn() -> CallbackResult + 'static) -> Rc<Self> {
        Rc::new(Callback { is_running: Cell::new(false), function })
    }
}

#[derive(Default)]
pub(crate) struct Callbacks {
    pub(super) recomputes: FxHashMap<ObjectId, Rc<Callback>>,
    pub(super) updaters: FxHashMap<ObjectId, FxHashMap<UpdaterId, Rc<Callback>>>,
    /// Notifications that wait for the end of the frame.
    pub(super) changed: Vec<(ObjectId, Weak<Callback>)>,
}

impl Stage {
    /// Runs the updaters and the pending recomputes, and returns whether another frame is needed.
    pub(crate) fn run_updates(&self) -> Result<bool> {
        self.run_calls(|_| true)
    }

    /// Runs all recomputes that are pending and no updater, so that an export does not step an animation.
    pub(crate) fn recompute(&self) -> Result {
        self.run_calls(|call| call.step == Step::Recompute).map(drop)
    }

    fn run_calls(&self, should_run: fn(&Call) -> bool) -> Result<bool> {
        let (frame, removed) = self.with_scene(|scene| Ok((scene.begin_frame(), scene.take_removed_objects())))?;
        self.drop_callbacks(removed);
        let mut has_updater_written = false;
        while let Some((call, before)) =
            self.with_scene(|scene| Ok(scene.next_call(&frame).zip(Some(scene.now().0))))?
        {
            if should_run(&call) {
                self.run_call(call)?;
            }
            has_updater_written |= call.step != Step::Recompute && self.version()? != before;
        }
        Ok(has_updater_written || !self.with_graph(|graph| Ok(graph.is_clean()))?)
    }

    pub(super) fn refresh_object(&self, object: ObjectId) -> Result {
        let is_dirty = self.with_scene(|scene| {
            let graph = scene.current_versions();
            Ok(graph.tag(object).map(|_| graph.is_dirty(object))?)
        })?;
        if is_dirty {
            let mut refresh = Refresh::new(object);
            while let Some(call) = self.with_scene(|scene| Ok(refresh.next(scene.current_versions())))? {
                self.run_call(call)?;
            }
        }
        Ok(())
    }

    fn run_call(&self, Call { object, tag, step }: Call) -> Result {
        let callbacks = self.0.callbacks.borrow();
        let (description, callback) = match step {
            Step::Recompute => ("the recompute", callbacks.recomputes.get(&object).cloned()),
            Step::Before(id) | Step::After(id) => {
                ("an updater", callbacks.updaters.get(&object).and_then(|all| all.get(&id)).cloned())
            }
        };
        drop(callbacks);
        let Some(callback) = callback else { return Ok(()) };
        let has_run = self.without_recording(|| self.run_object_callback(description, object, callback))?;
        if has_run && step == Step::Recompute && tag != DERIVED {
            // The callback may have removed its own object.
            self.with_scene(|scene| Ok(scene.current_versions().touch(object).ok()))?;
        }
        Ok(())
    }

    /// Returns whether the callback was entered.
    fn run_object_callback(&self, description: &str, object: ObjectId, callback: Rc<Callback>) -> bool {
        if callback.is_running.replace(true) {
            return false;
        }
        let outcome = catch_panic(|| (callback.function)());
        callback.is_running.set(false);
        if let Err(error) = outcome {
            let name = self.versioned(object).name().ok().filter(|name| !name.is_empty());
            self.report(&format_args!(
                "{description} of {} failed: {error}",
                name.unwrap_or_else(|| object.to_string())
            ));
        }
        true
    }

    pub(crate) fn notify_changed_objects(&self) {
        let changed = std::mem::take(&mut self.0.callbacks.borrow_mut().changed);
        for (object, callback) in changed {
            if let Some(callback) = callback.upgrade() {
                self.run_object_callback("a change handler", object, callback);
            }
        }
    }

    pub(super) fn drop_callbacks(&self, removed: Vec<(ObjectId, Tag)>) {
        for (object, _) in removed {
            let mut callbacks = self.0.callbacks.borrow_mut();
            let dropped = (callbacks.recomputes.remove(&object), callbacks.updaters.remove(&object));
            drop(callbacks);
            drop(dropped);
        }
    }
}
