//! Turns the edits of an outermost scope into a step.

use std::cell::RefCell;
use std::rc::Rc;

use relais_base::{CallbackResult, Subscribers, Subscription, catch_panic};

use super::entry::{Entries, ReplayListener};
use super::scopes::PendingStep;
use super::step::{Step, WeakStep};
use crate::{EditCause, Error, FinishedEdit, HistoryAccess, Notice, Result, Stage};

type CommitHook = dyn Fn(&FinishedEdit) -> CallbackResult<Option<Box<dyn ReplayListener>>>;

#[derive(Default)]
pub(super) struct CommitState {
    hooks: Subscribers<CommitHook>,
    /// The step that [`Stage::amend`] may merge into.
    open_step: RefCell<WeakStep>,
    /// Every step that a stack may still hold.
    steps: RefCell<Vec<WeakStep>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum CommitMode {
    NewStep,
    Amend,
}

impl Stage {
    /// Calls `hook` before edits become a step or are merged into one. What it edits joins the step.
    ///
    /// An error from `hook` rejects the step: its edits are rolled back, and the commit returns the error. A listener
    /// that it returns is called around each undo and redo of the step.
    pub fn on_commit(
        &self,
        hook: impl Fn(&FinishedEdit) -> CallbackResult<Option<Box<dyn ReplayListener>>> + 'static,
    ) -> Subscription {
        self.0.history.commit.hooks.subscribe(Rc::new(hook))
    }

    /// Makes the next [`Self::amend`] start a new step, as the release of a slider should.
    pub fn close_step(&self) {
        self.0.history.commit.open_step.take();
    }

    pub(super) fn commit_step(&self, mut pending: PendingStep, mode: CommitMode) -> Result {
        self.absorb_conflicting_sessions(&mut pending);
        let (pending, listeners) = self.run_commit_hooks(pending)?;
        if !self.has_net_effect(&pending.entries)? {
            drop(pending);
            return self.free_unreferenced();
        }
        self.confirm_baseline();
        let edit = self.describe_for_subscribers(&pending.label, &pending.entries, EditCause::Edit);
        let open_step = self.0.history.commit.open_step.borrow().upgrade().filter(|step| {
            mode == CommitMode::Amend && step.label() == pending.label && self.get_undo_stack().is_latest(step)
        });
        match open_step {
            None => self.push_step(Step::new(self, pending, listeners)),
            Some(step) => {
                if !step.merge(self, pending.entries, listeners)? {
                    step.discard();
                    self.change_history_when_idle(|stack| stack.remove_obsolete_steps());
                }
            }
        }
        self.check(self.free_unreferenced());
        self.emit_finished_edit(edit);
        Ok(())
    }

    fn push_step(&self, step: Step) {
        let state = &self.0.history.commit;
        let weak_step = step.downgrade();
        {
            let mut steps = state.steps.borrow_mut();
            if steps.len() == steps.capacity() {
                steps.retain(|step| step.upgrade().is_some());
                let len = steps.len();
                steps.reserve(len);
            }
            steps.push(weak_step.clone());
        }
        self.change_history_when_idle(move |stack| {
            if !step.is_obsolete() {
                stack.push(step);
            }
        });
        state.open_step.replace(weak_step);
    }

    fn run_commit_hooks(&self, mut pending: PendingStep) -> Result<(PendingStep, Vec<Box<dyn ReplayListener>>)> {
        let mut listeners = Vec::new();
        for hook in self.0.history.commit.hooks.iter() {
            if pending.entries.is_empty() {
                break;
            }
            let edit = self.describe_entries(&pending.label, &pending.entries, EditCause::Edit);
            let scope = self.open_transaction_scope(pending)?;
            let outcome = catch_panic(|| hook(&edit));
            pending = self.take_scope(scope)?.unwrap_or_default();
            match outcome {
                Ok(listener) => listeners.extend(listener),
                Err(cause) => {
                    self.check(self.roll_back_entries(pending.entries));
                    if let Some(selection) = pending.selection {
                        self.set_selection(selection.iter().cloned());
                    }
                    return Err(Error::StepRejected { label: edit.label, cause: cause.to_string() });
                }
            }
        }
        Ok((pending, listeners))
    }

    /// Reverts entries that will not become a step.
    pub(super) fn roll_back_entries(&self, entries: Entries) -> Result {
        self.notify_history_access(HistoryAccess::Revert);
        if entries.is_empty() {
            return Ok(());
        }
        let (inverse, result) = self.revert_entries(entries, EditCause::Undo);
        drop(inverse);
        result.and(self.free_unreferenced())
    }

    /// Makes every step obsolete, on whichever stack it is.
    pub(super) fn discard_steps(&self) {
        self.close_step();
        self.0.history.commit.steps.take().iter().filter_map(WeakStep::upgrade).for_each(|step| step.discard());
    }

    pub(super) fn describe_for_subscribers(&self, label: &str, entries: &Entries, cause: EditCause) -> FinishedEdit {
        let no_entries = Entries::default();
        self.describe_entries(label, if self.has_subscribers() { entries } else { &no_entries }, cause)
    }

    /// Listeners may edit, save and load, so they wait until an external stack has finished its undo or redo.
    pub(super) fn emit_finished_edit(&self, edit: FinishedEdit) {
        self.request_frame();
        let stage = self.downgrade();
        self.get_undo_stack()
            .run_when_idle(Box::new(move || stage.with(|stage| stage.emit_notice(&Notice::Edit(&edit)))));
    }
}
