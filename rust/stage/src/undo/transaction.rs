//! Steps that the app makes: transactions and commands.

use super::commit::CommitMode;
use super::entry::{Command, UndoEntry};
use super::scopes::{PendingStep, ScopeOwner};
use crate::{Error, HistoryAccess, Result, Stage, WeakStage};

/// Collects edits into one undo step. Dropping it without [`Transaction::commit`] rolls them back.
#[must_use = "dropping a transaction rolls it back"]
pub struct Transaction {
    stage: WeakStage,
    scope: ScopeOwner,
}

impl Transaction {
    /// Makes its edits one step, or part of the enclosing gesture or transaction. If they change nothing, there is no
    /// step.
    pub fn commit(self) -> Result {
        self.stage.upgrade()?.commit_scope(self.scope, CommitMode::NewStep)
    }

    /// As [`Self::commit`], but merges the edits into the latest step if that has the same label. An undo, a save and
    /// [`Stage::close_step`] each end the merging.
    pub fn amend(self) -> Result {
        self.stage.upgrade()?.commit_scope(self.scope, CommitMode::Amend)
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        self.stage.run_and_report(|stage| stage.roll_back_scope(self.scope));
    }
}

impl Stage {
    /// Starts to collect edits into one step. Transactions nest.
    pub fn begin_transaction(&self, label: &str) -> Result<Transaction> {
        self.notify_history_access(HistoryAccess::Record);
        self.prepare_baseline();
        let pending = PendingStep { label: label.into(), selection: Some(self.selection()), ..PendingStep::default() };
        Ok(Transaction { stage: self.downgrade(), scope: self.open_transaction_scope(pending)? })
    }

    /// Makes what `edit` does one step. If it fails or panics, its edits are rolled back.
    pub fn transact<T, E: From<Error>>(&self, label: &str, edit: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.run_transaction(label, edit, Transaction::commit)
    }

    /// As [`Self::transact`], but ends with [`Transaction::amend`], so that all moves of a slider are one step.
    pub fn amend<T, E: From<Error>>(&self, label: &str, edit: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        self.run_transaction(label, edit, Transaction::amend)
    }

    fn run_transaction<T, E: From<Error>>(
        &self,
        label: &str,
        edit: impl FnOnce() -> Result<T, E>,
        finish: fn(Transaction) -> Result,
    ) -> Result<T, E> {
        let transaction = self.begin_transaction(label)?;
        let value = edit()?;
        finish(transaction)?;
        Ok(value)
    }

    /// Runs `command`, and makes it a step or a part of the current gesture or transaction. If it fails, nothing is
    /// recorded.
    pub fn push_command(&self, label: &str, mut command: impl Command + 'static) -> Result {
        if self.0.history.is_replaying.get() {
            return Err(Error::InCommand);
        }
        let transaction = self.begin_transaction(label)?;
        self.run_command(|| command.redo())?;
        let id = self.0.history.scopes.allocate_id();
        self.toggle_command(id);
        let mut pending = PendingStep::default();
        pending.entries.push(UndoEntry::Command(Box::new(command), id));
        self.rearrange_scopes(|state| state.append_below(state.open.len(), pending))?;
        transaction.commit()
    }

    fn commit_scope(&self, scope: ScopeOwner, mode: CommitMode) -> Result {
        self.notify_history_access(HistoryAccess::Record);
        let outermost = self.rearrange_scopes(|state| {
            let index = state.find_scope(scope)?;
            let (_, pending) = state.open.remove(index);
            state.append_below(index, pending)
        })?;
        outermost.map_or(Ok(()), |pending| self.commit_step(pending, mode))
    }

    fn roll_back_scope(&self, scope: ScopeOwner) -> Result {
        let Some(index) = self.with_scopes(|state| state.find_scope(scope)) else { return Ok(()) };
        let entries = self.rearrange_scopes(|state| {
            // The scopes that are still open inside it may build on its edits.
            let entries = state.take_entries_from(index);
            state.open.remove(index);
            entries
        })?;
        self.roll_back_entries(entries)
    }
}
