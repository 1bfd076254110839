//! One entry of the history.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use super::entry::{Entries, ReplayListener};
use super::scopes::{EditMode, PendingStep};
use crate::{EditCause, Error, HistoryAccess, Occurrence, Result, Stage, WeakStage};

/// A finished undo step, as an [`UndoStack`](crate::UndoStack) receives it. It keeps alive what it would restore.
///
/// Clones refer to the same step, and only they compare equal.
#[derive(Clone)]
pub struct Step(Rc<StepCore>);

#[derive(Clone, Default)]
pub(super) struct WeakStep(Weak<StepCore>);

struct StepCore {
    stage: WeakStage,
    label: String,
    entries: RefCell<Entries>,
    listeners: RefCell<Vec<Box<dyn ReplayListener>>>,
    is_undone: Cell<bool>,
    is_obsolete: Cell<bool>,
    /// What was selected when the step removed it, and is selected again when it is restored.
    deselected: RefCell<Vec<Occurrence>>,
}

impl Step {
    pub(super) fn new(stage: &Stage, mut pending: PendingStep, listeners: Vec<Box<dyn ReplayListener>>) -> Self {
        pending.entries.shrink();
        Self(Rc::new(StepCore {
            stage: stage.downgrade(),
            label: pending.label,
            entries: RefCell::new(pending.entries),
            listeners: RefCell::new(listeners),
            is_undone: Cell::new(false),
            is_obsolete: Cell::new(false),
            deselected: RefCell::new(stage.find_removed_occurrences(pending.selection.as_deref().unwrap_or_default())),
        }))
    }

    /// The text for a menu.
    pub fn label(&self) -> &str {
        &self.0.label
    }

    /// The stage that it belongs to.
    pub fn stage(&self) -> &WeakStage {
        &self.0.stage
    }

    /// Whether it has been reverted.
    pub fn is_undone(&self) -> bool {
        self.0.is_undone.get()
    }

    /// Whether it no longer does anything: its document was replaced, the history was cleared, or merged edits
    /// cancelled it out.
    pub fn is_obsolete(&self) -> bool {
        self.0.is_obsolete.get()
    }

    /// Makes it obsolete, and releases what it keeps alive. Its edits stay as they are.
    pub fn discard(&self) {
        self.0.is_obsolete.set(true);
        drop((self.0.entries.take(), self.0.listeners.take()));
    }

    /// Cancels any gesture and reverts the step, unless it has been reverted already.
    pub fn undo(&self) -> Result {
        self.apply(EditCause::Undo)
    }

    /// Cancels any gesture and applies the step again, if it has been reverted.
    pub fn redo(&self) -> Result {
        self.apply(EditCause::Redo)
    }

    fn apply(&self, cause: EditCause) -> Result {
        let stage = self.0.stage.upgrade()?;
        let is_undo = cause == EditCause::Undo;
        if self.is_undone() == is_undo || self.is_obsolete() {
            return Ok(());
        }
        if stage.0.history.is_replaying.get() {
            return Err(Error::InCommand);
        }
        stage.close_step();
        stage.cancel_gestures()?;
        stage.notify_history_access(HistoryAccess::Revert);
        // An external stack cannot be refused, and the edits of an open transaction build on this step.
        let open_entries = stage.take_open_entries()?;
        if !open_entries.is_empty() {
            stage.check(stage.roll_back_entries(open_entries));
            stage.report(&Error::TransactionInterrupted(self.label().into()));
        }

        let selection = stage.selection();
        self.0.is_undone.set(is_undo);
        stage.0.history.is_replaying.set(true);
        let result = stage.with_edit_mode(EditMode::UNRECORDED, || self.replay(&stage, cause));
        stage.0.history.is_replaying.set(false);
        if self.is_obsolete() {
            self.discard();
        }
        let restored = self.0.deselected.replace(stage.find_removed_occurrences(&selection));
        if !restored.is_empty() {
            stage.set_selection(restored);
        }
        let edit = stage.describe_for_subscribers(self.label(), &self.0.entries.borrow(), cause);
        stage.emit_finished_edit(edit);
        result?
    }

    fn replay(&self, stage: &Stage, cause: EditCause) -> Result {
        let mut listeners = self.0.listeners.take();
        for listener in listeners.iter_mut().rev() {
            stage.check(stage.run_command(|| {
                listener.before_replay();
                Ok(())
            }));
        }
        let (inverse, mut result) = stage.revert_entries(self.0.entries.take(), cause);
        self.0.entries.replace(inverse);
        for listener in listeners.iter_mut().rev().take_while(|_| !self.is_obsolete()) {
            result = result.and(stage.run_command(|| listener.after_replay()));
        }
        self.0.listeners.replace(listeners);
        result
    }

    /// Adds later edits to the step, and returns whether it still has an effect.
    pub(super) fn merge(
        &self,
        stage: &Stage,
        entries: Entries,
        listeners: Vec<Box<dyn ReplayListener>>,
    ) -> Result<bool> {
        self.0.listeners.borrow_mut().extend(listeners);
        let mut merged = self.0.entries.take();
        merged.append(entries);
        let has_effect = stage.has_net_effect(&merged);
        self.0.entries.replace(merged);
        has_effect
    }

    pub(super) fn downgrade(&self) -> WeakStep {
        WeakStep(Rc::downgrade(&self.0))
    }
}

impl WeakStep {
    pub fn upgrade(&self) -> Option<Step> {
        self.0.upgrade().map(Step)
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Step {}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Step").field(&self.label()).finish()
    }
}
