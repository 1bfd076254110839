//! The list of steps: the stage's internal one, or one that the app provides.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use super::Step;
use crate::Result;

const DEFAULT_LIMIT: usize = 1000;

/// What an Edit menu and a title bar show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryState {
    /// The label of the step that an undo would revert, if there is one.
    pub undo: Option<String>,
    /// The label of the step that a redo would apply, if there is one.
    pub redo: Option<String>,
    /// From a stage: [`Stage::is_clean`](crate::Stage::is_clean). From an [`UndoStack`]: whether it is at its clean index.
    pub is_clean: bool,
}

/// Keeps a stage's steps instead of its internal history, so that they can be mixed with an app's other commands.
pub trait UndoStack {
    /// Adds a step whose edits have just been made.
    fn push(&self, step: Step);
    /// Reverts the latest entry.
    fn undo(&self) -> Result;
    /// Applies the latest undone entry again.
    fn redo(&self) -> Result;
    /// The current labels. After a change that the stage did not request, call
    /// [`Stage::request_frame`](crate::Stage::request_frame).
    fn state(&self) -> HistoryState;
    /// Marks the current index as clean. [`Stage::mark_clean`](crate::Stage::mark_clean) calls it.
    fn mark_clean(&self);
    /// Removes every entry. Only [`Stage::clear_history`](crate::Stage::clear_history) calls it.
    fn clear(&self);

    /// The stage has been saved or loaded. A stack that also holds changes to other documents should stay modified.
    fn mark_saved(&self) {
        self.mark_clean();
    }

    /// Some steps have become [obsolete](Step::is_obsolete), and may be removed.
    fn remove_obsolete_steps(&self) {}

    /// Whether `step` is the last entry and is in effect, so that further edits may be merged into it.
    fn is_latest(&self, step: &Step) -> bool {
        let state = self.state();
        !state.is_clean && state.redo.is_none() && state.undo.as_deref() == Some(step.label())
    }

    /// Runs `task`, which changes the stack or calls the app's listeners. A stack that cannot be changed during its
    /// own undo or redo queues the task until that has ended.
    fn run_when_idle(&self, task: Box<dyn FnOnce()>) {
        task();
    }
}

pub(super) struct InternalUndoStack {
    steps: RefCell<VecDeque<Step>>,
    /// The number of steps that are in effect.
    index: Cell<usize>,
    limit: Cell<usize>,
}

impl Default for InternalUndoStack {
    fn default() -> Self {
        Self { steps: RefCell::default(), index: Cell::new(0), limit: Cell::new(DEFAULT_LIMIT) }
    }
}

impl InternalUndoStack {
    pub fn get_limit(&self) -> usize {
        self.limit.get()
    }

    pub fn set_limit(&self, limit: usize) {
        self.limit.set(limit);
        self.enforce_limit();
    }

    fn get_step(&self, index: usize) -> Option<Step> {
        self.steps.borrow().get(index).cloned()
    }

    fn get_undo_step(&self) -> Option<Step> {
        self.get_step(self.index.get().checked_sub(1)?)
    }

    fn truncate(&self, len: usize) {
        // A command's destructor may use the stack, so it runs after the borrow has ended.
        let removed = self.steps.borrow_mut().split_off(len);
        drop(removed);
    }

    fn enforce_limit(&self) {
        while self.limit.get() > 0 && self.steps.borrow().len() > self.limit.get() {
            if self.index.get() == 0 {
                return self.truncate(self.limit.get());
            }
            self.index.update(|index| index - 1);
            let removed = self.steps.borrow_mut().pop_front();
            drop(removed);
        }
    }
}

impl UndoStack for InternalUndoStack {
    fn push(&self, step: Step) {
        self.truncate(self.index.get());
        self.steps.borrow_mut().push_back(step);
        self.index.set(self.steps.borrow().len());
        self.enforce_limit();
    }

    fn undo(&self) -> Result {
        let Some(step) = self.get_undo_step() else { return Ok(()) };
        self.index.update(|index| index - 1);
        step.undo()
    }

    fn redo(&self) -> Result {
        let Some(step) = self.get_step(self.index.get()) else { return Ok(()) };
        self.index.update(|index| index + 1);
        step.redo()
    }

    fn state(&self) -> HistoryState {
        let get_label = |step: Step| step.label().to_owned();
        HistoryState {
            undo: self.get_undo_step().map(get_label),
            redo: self.get_step(self.index.get()).map(get_label),
            is_clean: false,
        }
    }

    /// The stage compares content, so this stack needs no clean index.
    fn mark_clean(&self) {}

    fn clear(&self) {
        self.index.set(0);
        self.truncate(0);
    }

    fn remove_obsolete_steps(&self) {
        let mut steps = self.steps.borrow_mut();
        self.index.update(|index| steps.iter().take(index).filter(|step| !step.is_obsolete()).count());
        steps.retain(|step| !step.is_obsolete());
    }
}
