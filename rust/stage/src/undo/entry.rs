//! The contents of a step: edits of the document and commands of the app, in the order in which they were made.

use relais_base::{CallbackResult, catch_panic};
use relais_scene::{Effects, Journal, Scene};
use rustc_hash::FxHashSet;

use super::node_journal::NodeJournal;
use super::scopes::EditMode;
use crate::{EditCause, Error, FinishedEdit, Result, Stage};

/// An edit to something other than the document, such as the app's own model.
///
/// What its methods do to the scene is not recorded, since they revert it themselves. The stage is not clean while
/// other commands are in effect than when it was saved.
pub trait Command {
    /// Makes the edit, the first time and after each undo.
    fn redo(&mut self) -> CallbackResult;

    /// Reverts the edit.
    fn undo(&mut self) -> CallbackResult;
}

/// Keeps other data consistent with a step through its undos and redos. See [`Stage::on_commit`].
pub trait ReplayListener {
    /// Called before the step is undone or redone.
    fn before_replay(&mut self);

    /// Called afterwards. An error becomes the result of the undo or redo.
    fn after_replay(&mut self) -> CallbackResult;
}

pub(super) enum UndoEntry {
    Document(Box<Journal>, NodeJournal),
    /// A command and its id.
    Command(Box<dyn Command>, u64),
}

/// Entries from the oldest to the newest. Adjacent edits of the document share one entry.
#[derive(Default)]
pub(super) struct Entries(Vec<UndoEntry>);

impl Entries {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, entry: UndoEntry) {
        match (self.0.last_mut(), entry) {
            (_, UndoEntry::Document(scene, nodes)) if scene.is_empty() && nodes.is_empty() => {}
            (Some(UndoEntry::Document(scene, nodes)), UndoEntry::Document(later_scene, later_nodes)) => {
                scene.append(*later_scene).expect("a stage has one scene");
                nodes.append(later_nodes);
            }
            (_, entry) => self.0.push(entry),
        }
    }

    pub fn append(&mut self, later: Self) {
        later.0.into_iter().for_each(|entry| self.push(entry));
    }

    /// Removes the last entry if it holds edits of the document.
    pub fn pop_document(&mut self) -> Option<(Journal, NodeJournal)> {
        match self.0.pop_if(|entry| matches!(entry, UndoEntry::Document(..)))? {
            UndoEntry::Document(scene, nodes) => Some((*scene, nodes)),
            UndoEntry::Command(..) => None,
        }
    }

    /// Frees the memory that only further recording needs.
    pub fn shrink(&mut self) {
        for entry in &mut self.0 {
            if let UndoEntry::Document(scene, _) = entry {
                scene.shrink();
            }
        }
    }

    fn get_documents(&self) -> impl Iterator<Item = (&Journal, &NodeJournal)> {
        self.0.iter().filter_map(|entry| match entry {
            UndoEntry::Document(scene, nodes) => Some((&**scene, nodes)),
            UndoEntry::Command(..) => None,
        })
    }
}

impl Stage {
    /// Whether reverting `entries` would change anything.
    pub(super) fn has_net_effect(&self, entries: &Entries) -> Result<bool> {
        match entries.0.as_slice() {
            [] => Ok(false),
            [UndoEntry::Document(journal, nodes)] => {
                Ok(self.has_node_changes(nodes, journal)
                    || self.with_scene(|scene| Ok(scene.has_net_effect(journal)))?)
            }
            _ => Ok(true),
        }
    }

    /// Whether the result of reverting `first` and `second` may depend on their order.
    pub(super) fn are_conflicting(&self, first: &Entries, second: &Entries) -> bool {
        let Ok(scene) = self.0.scene.try_borrow() else { return false };
        let is_created_in = |nodes: &NodeJournal, journal: &Journal| {
            nodes.get_nodes().filter_map(|node| self.graphic_of(node)).any(|graphic| journal.has_created(graphic.id()))
        };
        first.get_documents().any(|(journal, nodes)| {
            second.get_documents().any(|(other_journal, other_nodes)| {
                scene.are_conflicting(journal, other_journal)
                    || nodes.shares_a_node_with(other_nodes)
                    || is_created_in(other_nodes, journal)
            })
        })
    }

    /// Reverts `entries` from the last to the first. Returns the entries that lead back, and the first failure.
    ///
    /// If a callback loads another document, the remaining entries are dropped.
    pub(super) fn revert_entries(&self, entries: Entries, cause: EditCause) -> (Entries, Result) {
        let load_count = self.load_count();
        let mut inverse = Vec::new();
        let mut errors = Vec::new();
        let outcome = self.with_edit_mode(EditMode::UNRECORDED, || {
            for entry in entries.0.into_iter().rev().take_while(|_| self.load_count() == load_count) {
                match entry {
                    UndoEntry::Document(scene, nodes) => {
                        inverse.extend(self.revert_document(*scene, nodes, &mut errors))
                    }
                    UndoEntry::Command(mut command, id) => {
                        self.toggle_command(id);
                        let run = || if cause == EditCause::Redo { command.redo() } else { command.undo() };
                        errors.extend(self.run_command(run).err());
                        inverse.push(UndoEntry::Command(command, id));
                    }
                }
            }
        });
        let failure_count = errors.len();
        let result = match errors.into_iter().next() {
            Some(cause) => Err(Error::NotRestored { failure_count, cause: Box::new(cause) }),
            None => outcome,
        };
        (Entries(inverse), result)
    }

    /// The values of nodes are written last, since changes to graphics are mirrored to their nodes.
    fn revert_document(&self, journal: Journal, nodes: NodeJournal, errors: &mut Vec<Error>) -> Option<UndoEntry> {
        let inverse_nodes = self.read_inverse(&nodes);
        let inverse = self.with_scene(|scene| scene.revert(journal));
        let mut inverse = inverse.map_err(|error| errors.push(error)).ok()?;
        errors.extend(inverse.take_errors().into_iter().map(Error::from));
        self.write_node_values(nodes, errors);
        Some(UndoEntry::Document(Box::new(inverse), inverse_nodes))
    }

    /// Runs code that reverts its own edits.
    pub(super) fn run_command(&self, run: impl FnOnce() -> CallbackResult) -> Result {
        let was_replaying = self.0.history.is_replaying.replace(true);
        let result = self.without_recording(|| catch_panic(run));
        self.0.history.is_replaying.set(was_replaying);
        result?.map_err(|error| Error::Command(error.to_string()))
    }

    /// Lists what `entries` have done to the scene.
    pub(super) fn describe_entries(&self, label: &str, entries: &Entries, cause: EditCause) -> FinishedEdit {
        let get_effects = |scene: &mut Scene| Ok(scene.effects_of(entries.get_documents().map(|(journal, _)| journal)));
        let Effects { added, removed, mut changed } = self.with_scene(get_effects).unwrap_or_default();
        let nodes = entries.get_documents().flat_map(|(_, nodes)| nodes.get_nodes());
        let mut graphics = nodes.filter_map(|node| self.graphic_of(node)).map(|graphic| graphic.id()).peekable();
        if graphics.peek().is_some() {
            let mut listed: FxHashSet<_> = added.iter().chain(&removed).chain(&changed).copied().collect();
            changed.extend(graphics.filter(|graphic| listed.insert(*graphic)));
        }
        FinishedEdit { label: label.into(), cause, added, removed, changed }
    }
}
