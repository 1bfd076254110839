//! Decides whether a save would write what was last saved or loaded. It compares content, not positions in the history.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::node_baseline::NodeBaseline;
use crate::{Result, Stage};

#[derive(Default)]
pub(super) struct CleanState {
    /// False until the first frame, step or save. What is built before then is part of the baseline.
    is_confirmed: Cell<bool>,
    /// `None` while edits are not tracked.
    pub nodes: RefCell<Option<NodeBaseline>>,
    /// The commands that have been done or undone since the baseline.
    toggled_commands: RefCell<FxHashSet<u64>>,
}

impl Stage {
    /// Whether a save would write what was last saved or loaded, and the same [commands](crate::Command) are in effect.
    ///
    /// What is built before the first frame, step or save counts as saved. Edits in [`Self::without_undo`] are ignored.
    pub fn is_clean(&self) -> bool {
        if !self.equals_baseline() {
            return false;
        }
        self.update_saved_content();
        self.equals_baseline()
    }

    /// Makes the current document count as saved.
    pub fn mark_clean(&self) {
        self.reset_baseline();
        self.change_history_when_idle(|stack| stack.mark_clean());
    }

    /// As [`Self::mark_clean`], after a save or a load. Other changes on an external undo stack stay unsaved.
    pub fn mark_saved(&self) {
        self.reset_baseline();
        self.change_history_when_idle(|stack| stack.mark_saved());
    }

    pub(super) fn equals_baseline(&self) -> bool {
        let state = &self.0.history.clean;
        if !state.is_confirmed.get() && !self.is_step_pending() {
            return true;
        }
        if !state.toggled_commands.borrow().is_empty() {
            return false;
        }
        let Ok(Some(correspondence)) = self.with_scene(|scene| Ok(scene.compare_with_baseline())) else { return false };
        let is_equal = self.nodes_equal_baseline(&correspondence);
        if is_equal && !correspondence.is_identity() {
            self.check(self.set_baseline());
        }
        is_equal
    }

    /// Call at the end of each frame.
    pub(crate) fn confirm_baseline_after_frame(&self) {
        self.prepare_baseline();
        self.confirm_baseline();
    }

    /// Call before recording starts. The recorded edits may become the first step, which then needs a baseline.
    pub(super) fn prepare_baseline(&self) {
        if !self.0.history.clean.is_confirmed.get() && !self.is_step_pending() {
            self.check(self.paint_dirty_graphics());
            self.check(self.set_baseline());
        }
    }

    pub(super) fn confirm_baseline(&self) {
        self.0.history.clean.is_confirmed.set(true);
    }

    /// Stops tracking until the next [`Self::mark_saved`].
    pub(super) fn suspend_baseline(&self) -> Result {
        drop(self.0.history.clean.nodes.take());
        self.with_scene(|scene| {
            scene.clear_baseline();
            Ok(())
        })
    }

    pub(super) fn toggle_command(&self, id: u64) {
        let mut toggled = self.0.history.clean.toggled_commands.borrow_mut();
        if !toggled.remove(&id) {
            toggled.insert(id);
        }
        drop(toggled);
        self.request_frame();
    }

    /// Applies the changes that otherwise wait for the next frame, but that a save would include.
    pub(super) fn update_saved_content(&self) {
        if self.0.history.clean.nodes.borrow().is_some() {
            self.check(self.paint_dirty_graphics());
        }
    }

    fn reset_baseline(&self) {
        self.check(self.paint_dirty_graphics());
        self.check(self.set_baseline());
        self.confirm_baseline();
    }

    fn set_baseline(&self) -> Result {
        self.with_scene(|scene| {
            scene.set_baseline();
            Ok(())
        })?;
        let state = &self.0.history.clean;
        state.toggled_commands.take();
        drop(state.nodes.replace(Some(NodeBaseline::default())));
        Ok(())
    }
}
