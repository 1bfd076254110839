//! The stack of open transactions and running actions. The innermost scope records the edits of the document.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use relais_interaction::InteractorId;

use super::entry::{Entries, UndoEntry};
use super::gestures::Session;
use super::node_journal::NodeJournal;
use crate::{Occurrence, Result, Stage};

/// Edits that are not yet a step.
#[derive(Default)]
pub(super) struct PendingStep {
    pub label: String,
    pub entries: Entries,
    /// The selection from before the first edit.
    pub selection: Option<Rc<[Occurrence]>>,
}

impl PendingStep {
    pub fn append(&mut self, later: Self) {
        if self.label.is_empty() {
            self.label = later.label;
        }
        self.entries.append(later.entries);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ScopeOwner {
    Interactor(InteractorId),
    Transaction(u64),
}

#[derive(Clone, Copy, Default)]
pub(super) struct EditMode {
    /// No scope records the edits.
    is_unrecorded: bool,
    /// The edits do not make the stage unclean.
    is_exempt: bool,
}

impl EditMode {
    pub const UNRECORDED: Self = Self { is_unrecorded: true, is_exempt: false };
    pub const EXEMPT: Self = Self { is_unrecorded: true, is_exempt: true };
}

#[derive(Default)]
pub(super) struct UndoScopes {
    state: RefCell<ScopeState>,
    /// What the innermost scope is recording of data nodes. The scene holds its counterpart.
    open_nodes: RefCell<Option<NodeJournal>>,
    mode: Cell<EditMode>,
    last_id: Cell<u64>,
    /// The interactor whose actions are running, until they use the document or the history. Most that drive an
    /// app's own data never do, and so need no scope.
    pub deferred_interactor: Cell<Option<InteractorId>>,
}

#[derive(Default)]
pub(super) struct ScopeState {
    /// From the outermost to the innermost.
    pub open: Vec<(ScopeOwner, PendingStep)>,
    pub sessions: Vec<Session>,
}

impl ScopeState {
    pub fn find_scope(&self, owner: ScopeOwner) -> Option<usize> {
        self.open.iter().rposition(|(scope_owner, _)| *scope_owner == owner)
    }

    /// Takes the entries of the scopes from `index` inwards.
    pub fn take_entries_from(&mut self, index: usize) -> Entries {
        let mut entries = Entries::default();
        for (_, pending) in self.open.iter_mut().skip(index) {
            entries.append(std::mem::take(&mut pending.entries));
        }
        entries
    }

    /// Adds `pending` to the scope below `index`, or returns it if there is none.
    pub fn append_below(&mut self, index: usize, pending: PendingStep) -> Option<PendingStep> {
        let Some((_, outer)) = self.open[..index].last_mut() else { return Some(pending) };
        if !pending.entries.is_empty() {
            outer.append(pending);
        }
        None
    }
}

impl UndoScopes {
    /// A number for a transaction or a command that no other has.
    pub fn allocate_id(&self) -> u64 {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }
}

impl Stage {
    /// Runs `edit` so that no gesture or transaction records it, and so that it does not make the stage unclean. It is
    /// meant for highlights and other feedback.
    pub fn without_undo<T>(&self, edit: impl FnOnce() -> T) -> Result<T> {
        // A repaint counts as an edit of whoever requested it.
        self.update_saved_content();
        self.with_edit_mode(EditMode::EXEMPT, || {
            let result = edit();
            self.update_saved_content();
            result
        })
    }

    /// Runs `edit` so that no gesture or transaction records it, for changes that mirror other data, such as the rows
    /// of a model. Unlike [`Self::without_undo`], it modifies the document.
    pub fn without_recording<T>(&self, edit: impl FnOnce() -> T) -> Result<T> {
        self.with_edit_mode(EditMode { is_unrecorded: true, is_exempt: self.is_exempt() }, edit)
    }

    /// Whether an edit made now would become part of a step.
    pub fn is_recording(&self) -> bool {
        self.with_node_journal(|_| ()).is_some()
    }

    /// Whether the caller is inside [`Self::without_undo`].
    pub(crate) fn is_exempt(&self) -> bool {
        self.0.history.scopes.mode.get().is_exempt
    }

    /// Whether an open transaction, a gesture or a grab holds edits that are not yet a step.
    pub fn has_uncommitted_edits(&self) -> bool {
        let has_edits = self.rearrange_scopes(|state| {
            state.open.iter().any(|(_, pending)| !pending.entries.is_empty())
                || state.sessions.iter().any(Session::has_edits)
        });
        has_edits.unwrap_or(false)
    }

    /// Names the step that the current gesture or transaction will become. By default a gesture has the name of its
    /// interactor.
    pub fn set_step_label(&self, label: &str) {
        self.with_scopes(|state| {
            if let Some((_, pending)) = state.open.last_mut() {
                pending.label = label.into();
            }
        });
    }

    pub(super) fn with_edit_mode<T>(&self, mode: EditMode, edit: impl FnOnce() -> T) -> Result<T> {
        struct RestoreMode<'a>(&'a Stage, EditMode);
        impl Drop for RestoreMode<'_> {
            fn drop(&mut self) {
                self.0.check(self.0.set_edit_mode(self.1));
            }
        }
        let _restore = RestoreMode(self, self.set_edit_mode(mode)?);
        Ok(edit())
    }

    fn set_edit_mode(&self, mode: EditMode) -> Result<EditMode> {
        self.with_scene(|scene| {
            scene.pause_journal(mode.is_unrecorded);
            scene.set_exempt_from_baseline(mode.is_exempt);
            Ok(self.0.history.scopes.mode.replace(mode))
        })
    }

    /// Calls `record` with the node journal of the innermost scope, if edits are being recorded.
    pub(super) fn with_node_journal<T>(&self, record: impl FnOnce(&mut NodeJournal) -> T) -> Option<T> {
        self.open_deferred_scope();
        let scopes = &self.0.history.scopes;
        scopes.open_nodes.borrow_mut().as_mut().filter(|_| !scopes.mode.get().is_unrecorded).map(record)
    }

    pub(super) fn is_in_transaction(&self) -> bool {
        self.with_scopes(|state| state.open.iter().any(|(owner, _)| matches!(owner, ScopeOwner::Transaction(_))))
    }

    /// Whether a transaction, a gesture or a grab is in progress.
    pub(super) fn is_step_pending(&self) -> bool {
        self.with_scopes(|state| !state.open.is_empty() || !state.sessions.is_empty())
    }

    pub(super) fn open_transaction_scope(&self, pending: PendingStep) -> Result<ScopeOwner> {
        let owner = ScopeOwner::Transaction(self.0.history.scopes.allocate_id());
        self.rearrange_scopes(|state| state.open.push((owner, pending))).map(|()| owner)
    }

    pub(super) fn take_scope(&self, owner: ScopeOwner) -> Result<Option<PendingStep>> {
        self.rearrange_scopes(|state| Some(state.open.remove(state.find_scope(owner)?).1))
    }

    /// Empties all open scopes, which go on recording.
    pub(super) fn take_open_entries(&self) -> Result<Entries> {
        self.rearrange_scopes(|state| state.take_entries_from(0))
    }

    /// Runs `change` with all recorded edits stored in their scopes, and then lets the innermost scope record.
    pub(super) fn rearrange_scopes<T>(&self, change: impl FnOnce(&mut ScopeState) -> T) -> Result<T> {
        let open_nodes = &self.0.history.scopes.open_nodes;
        self.with_scene(|scene| {
            self.with_scopes(|state| {
                if let Some((_, pending)) = state.open.last_mut()
                    && let Some(journal) = scene.close_journal()
                {
                    pending.entries.push(UndoEntry::Document(Box::new(journal), open_nodes.take().unwrap_or_default()));
                }
                let result = change(state);
                if let Some((_, pending)) = state.open.last_mut() {
                    // Resuming the journal keeps one old value for each property, however long the drag.
                    let (journal, nodes) = pending.entries.pop_document().unzip();
                    open_nodes.replace(Some(nodes.unwrap_or_default()));
                    match journal {
                        Some(journal) => scene.resume_journal(journal)?,
                        None => scene.open_journal(),
                    }
                }
                Ok(result)
            })
        })
    }

    pub(super) fn with_scopes<T>(&self, access: impl FnOnce(&mut ScopeState) -> T) -> T {
        self.open_deferred_scope();
        access(&mut self.0.history.scopes.state.borrow_mut())
    }
}
