//! Undo and redo. Each gesture, grab or transaction becomes one step or is rolled back.
//!
//! `scopes` collects edits into a pending step, `transaction` and `gestures` open and close those scopes, `commit`
//! turns a pending step into a `Step` on the `stack`, and `clean` compares the document with the one last saved.

mod clean;
mod commit;
mod entry;
mod gestures;
mod node_baseline;
mod node_journal;
mod scopes;
mod stack;
mod step;
mod transaction;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use relais_base::{Subscribers, Subscription};

use self::clean::CleanState;
use self::commit::CommitState;
pub use self::entry::{Command, ReplayListener};
use self::node_journal::NodeHolds;
pub(crate) use self::node_journal::NodeValue;
use self::scopes::UndoScopes;
use self::stack::InternalUndoStack;
pub use self::stack::{HistoryState, UndoStack};
pub use self::step::Step;
pub use self::transaction::Transaction;
use crate::{Error, Notice, Result, Stage};

/// What the history is about to do, as passed to the listeners of [`Stage::on_history_access`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryAccess {
    /// A transaction or an action is about to start recording, or to stop and keep its edits.
    Record,
    /// An undo, a redo, a rollback or a load is about to change the document.
    Revert,
}

#[derive(Default)]
pub(crate) struct History {
    scopes: UndoScopes,
    commit: CommitState,
    clean: CleanState,
    node_holds: NodeHolds,
    internal_stack: Rc<InternalUndoStack>,
    external_stack: RefCell<Option<Rc<dyn UndoStack>>>,
    /// Whether a step or a command is running, which must not move the history that it is in.
    is_replaying: Cell<bool>,
    load_count: Cell<u64>,
    access_listeners: Subscribers<dyn Fn(HistoryAccess)>,
}

impl Stage {
    /// Reverts the latest step, and returns whether there was one. A gesture in progress is cancelled, and counts as
    /// that step if it has edited anything.
    ///
    /// If a part of the step cannot be restored, the other parts still are, and the error names the first such part.
    pub fn undo(&self) -> Result<bool> {
        self.require_idle()?;
        if self.cancel_gestures()? {
            return Ok(true);
        }
        let has_step = self.get_undo_stack().state().undo.is_some();
        self.change_history(|stack| stack.undo()).map(|()| has_step)
    }

    /// Applies the latest undone step again, and returns whether there was one. A gesture in progress is cancelled.
    pub fn redo(&self) -> Result<bool> {
        self.require_idle()?;
        self.cancel_gestures()?;
        let has_step = self.get_undo_stack().state().redo.is_some();
        self.change_history(|stack| stack.redo()).map(|()| has_step)
    }

    /// The labels of the next undo and redo, and whether the document is unmodified.
    pub fn history(&self) -> HistoryState {
        HistoryState { is_clean: self.is_clean(), ..self.get_undo_stack().state() }
    }

    /// [`Self::history`] without running painters, for use inside a frame.
    pub(crate) fn peek_history(&self) -> HistoryState {
        HistoryState { is_clean: self.equals_baseline(), ..self.get_undo_stack().state() }
    }

    /// Cancels every gesture and discards every step. A modified document stays modified.
    pub fn clear_history(&self) -> Result {
        self.cancel_gestures()?;
        self.discard_steps();
        self.change_history_when_idle(|stack| stack.clear());
        self.free_unreferenced()
    }

    /// Runs `load`, which replaces the whole document. It is not recorded, and its result is clean.
    ///
    /// Gestures are cancelled. Every step is discarded, as is what open transactions have recorded so far.
    pub fn replace_document<T>(&self, load: impl FnOnce() -> T) -> Result<T> {
        self.cancel_gestures()?;
        self.notify_history_access(HistoryAccess::Revert);
        self.0.history.load_count.update(|count| count + 1);
        drop(self.take_open_entries()?);
        self.discard_steps();
        self.free_unreferenced()?;
        self.suspend_baseline()?;
        let result = self.without_recording(load);
        self.change_history_when_idle(|stack| stack.remove_obsolete_steps());
        self.mark_saved();
        self.emit_notice(&Notice::Load);
        result
    }

    /// The number of loads so far. It increases before a load changes the scene.
    pub fn load_count(&self) -> u64 {
        self.0.history.load_count.get()
    }

    /// How many steps the stage's internal history keeps: 1,000 by default.
    pub fn undo_limit(&self) -> usize {
        self.0.history.internal_stack.get_limit()
    }

    /// Sets how many steps are kept, or with 0 keeps all. The oldest are discarded first.
    pub fn set_undo_limit(&self, limit: usize) {
        self.change_history(|_| self.0.history.internal_stack.set_limit(limit));
    }

    /// Pushes all future steps onto `stack`, or with `None` onto the internal history. The internal history is emptied.
    pub fn set_undo_stack(&self, stack: Option<Rc<dyn UndoStack>>) {
        drop(self.0.history.external_stack.replace(stack));
        self.change_history(|_| self.0.history.internal_stack.clear());
    }

    /// Calls `listener` before the history records or reverts edits, so that it can apply edits that it has deferred.
    pub fn on_history_access(&self, listener: impl Fn(HistoryAccess) + 'static) -> Subscription {
        self.0.history.access_listeners.subscribe(Rc::new(listener))
    }

    #[inline]
    fn notify_history_access(&self, access: HistoryAccess) {
        let listeners = &self.0.history.access_listeners;
        if !listeners.is_empty() {
            listeners.iter().for_each(|listener| self.run_callback(&|| listener(access)));
        }
    }

    fn get_undo_stack(&self) -> Rc<dyn UndoStack> {
        let history = &self.0.history;
        history.external_stack.borrow().clone().unwrap_or_else(|| history.internal_stack.clone())
    }

    fn change_history<T>(&self, change: impl FnOnce(&dyn UndoStack) -> T) -> T {
        self.close_step();
        self.request_frame();
        change(&*self.get_undo_stack())
    }

    /// Defers `change` while an external stack is running one of its commands.
    fn change_history_when_idle(&self, change: impl FnOnce(&dyn UndoStack) + 'static) {
        self.change_history(|_| ());
        let stack = self.get_undo_stack();
        let weak_stack = Rc::downgrade(&stack);
        stack.run_when_idle(Box::new(move || {
            if let Some(stack) = weak_stack.upgrade() {
                change(&*stack);
            }
        }));
    }

    fn require_idle(&self) -> Result {
        if self.0.history.is_replaying.get() {
            Err(Error::InCommand)
        } else if self.is_in_transaction() {
            Err(Error::InTransaction)
        } else {
            self.with_scene(|_| Ok(()))
        }
    }

    /// Frees the graphics and the data nodes that only discarded steps were keeping.
    pub(crate) fn free_unreferenced(&self) -> Result {
        self.with_scene(|scene| {
            scene.free_dropped_journals();
            Ok(())
        })?;
        self.remove_released_nodes()
    }
}
