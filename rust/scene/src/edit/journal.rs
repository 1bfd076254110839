//! Journals, on which undo, redo and rollback are built.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::operation::{Edit, Field, Property};
use crate::storage::{Retained, SlotFlags};
use crate::{End, Error, Geometry, GraphicId, Kind, Result, Scene};

/// The references of dropped journals, which their scene has yet to release.
type DroppedReferences = Rc<RefCell<Vec<Retained>>>;

/// The inverses of a sequence of edits. It retains what it would restore, until it is dropped.
pub struct Journal {
    pub(super) edits: Vec<Edit>,
    /// The graphics that were created while it recorded.
    pub(super) created: Vec<GraphicId>,
    /// The fields in `edits`. It is built on demand, and dropped by [`Self::shrink`].
    written_fields: Option<FxHashSet<Field>>,
    /// Targets in `edits` that had been freed before the edit was recorded.
    stale_targets: Vec<GraphicId>,
    errors: Vec<Error>,
    retained: Vec<Retained>,
    dropped: DroppedReferences,
}

impl Journal {
    /// Whether nothing was recorded.
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    /// How many inverses it contains. Repeated writes to one property count once.
    pub fn len(&self) -> usize {
        self.edits.len()
    }

    /// Adds a later journal of the same scene, so that one revert undoes both.
    pub fn append(&mut self, mut later: Self) -> Result<()> {
        check_same_scene("append", "later", &self.dropped, &later)?;
        for edit in later.edits.drain(..) {
            if self.is_first_write(&edit) || can_change_targets(&edit) {
                self.edits.push(edit);
            }
        }
        self.created.append(&mut later.created);
        self.stale_targets.append(&mut later.stale_targets);
        self.retained.append(&mut later.retained);
        Ok(())
    }

    /// Whether `graphic` was created while the journal recorded.
    pub fn has_created(&self, graphic: GraphicId) -> bool {
        self.created.contains(&graphic)
    }

    /// Frees the memory that only further recording needs.
    pub fn shrink(&mut self) {
        self.written_fields = None;
        self.edits.shrink_to_fit();
    }

    /// For a journal that [`Scene::revert`] returned: why each edit that it could not restore was rejected.
    pub fn take_errors(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.errors)
    }

    fn is_first_write(&mut self, edit: &Edit) -> bool {
        let written_fields =
            self.written_fields.get_or_insert_with(|| self.edits.iter().filter_map(Edit::field).collect());
        edit.field().is_none_or(|field| written_fields.insert(field))
    }
}

fn check_same_scene(
    call: &'static str,
    parameter: &'static str,
    dropped: &DroppedReferences,
    journal: &Journal,
) -> Result<()> {
    if Rc::ptr_eq(dropped, &journal.dropped) {
        return Ok(());
    }
    Err(Error::invalid_argument(call, parameter, "from the same scene", format_args!("{journal:?} of another scene")))
}

/// Changes of targets are all kept, in order. Skipping one could close a cycle halfway through a revert.
fn can_change_targets(edit: &Edit) -> bool {
    matches!(edit, Edit::Property(_, Property::Binding(_) | Property::Geometry(Geometry::Arrow(_))))
}

fn get_targets(ends: impl IntoIterator<Item = End>) -> impl Iterator<Item = GraphicId> {
    ends.into_iter().filter_map(|end| if let End::Graphic(target) = end { Some(target) } else { None })
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.dropped.borrow_mut().append(&mut self.retained);
    }
}

impl std::fmt::Debug for Journal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Journal").field("len", &self.len()).finish()
    }
}

/// The graphics that a sequence of edits was made on, each in one list. Their followers are not listed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    /// Those that were added to a group.
    pub added: Vec<GraphicId>,
    /// Those that were removed from one.
    pub removed: Vec<GraphicId>,
    /// Those that were moved, restacked or otherwise changed.
    pub changed: Vec<GraphicId>,
}

#[derive(Default)]
pub(super) struct Journals {
    open: Vec<Journal>,
    is_paused: bool,
    dropped: DroppedReferences,
}

impl Journals {
    pub fn take_dropped(&mut self) -> Vec<Retained> {
        self.dropped.take()
    }

    fn create_journal(&self) -> Journal {
        Journal {
            edits: Vec::new(),
            created: Vec::new(),
            written_fields: None,
            stale_targets: Vec::new(),
            errors: Vec::new(),
            retained: Vec::new(),
            dropped: self.dropped.clone(),
        }
    }
}

impl Scene {
    /// Starts to record the inverse of every edit outside overlays. Journals nest, and only the innermost records.
    pub fn open_journal(&mut self) {
        let journal = self.journals.create_journal();
        self.journals.open.push(journal);
    }

    /// Opens a journal again, to record more.
    pub fn resume_journal(&mut self, journal: Journal) -> Result<()> {
        check_same_scene("resume_journal", "journal", &self.journals.dropped, &journal)?;
        self.journals.open.push(journal);
        Ok(())
    }

    /// Stops the innermost journal and returns it.
    pub fn close_journal(&mut self) -> Option<Journal> {
        self.journals.open.pop()
    }

    /// Stops or resumes recording, for edits that are not to be undone. Returns whether it was paused before.
    pub fn pause_journal(&mut self, paused: bool) -> bool {
        std::mem::replace(&mut self.journals.is_paused, paused)
    }

    /// Undoes a journal's edits, and returns the journal that would redo them. No open journal records this.
    ///
    /// Ids are restored. An edit that unrecorded edits have made impossible is skipped, and listed in
    /// [`Journal::take_errors`] of the result.
    pub fn revert(&mut self, mut journal: Journal) -> Result<Journal> {
        check_same_scene("revert", "journal", &self.journals.dropped, &journal)?;
        let mut inverse_journal = self.journals.create_journal();
        inverse_journal.created = std::mem::take(&mut journal.created);
        inverse_journal.created.sort_unstable();
        while let Some(edit) = journal.edits.pop() {
            let is_removal = matches!(edit, Edit::SetParent(_, None));
            let is_created =
                matches!(edit, Edit::Property(graphic, _) if inverse_journal.created.binary_search(&graphic).is_ok());
            match self.require_targets(&edit, &journal.stale_targets).and_then(|()| self.apply_edit(edit)) {
                Ok(inverse) => self.push_edit(&mut inverse_journal, inverse),
                // The revert would have taken these out of the scene anyway.
                Err(Error::NoSuchEdge(_)) if is_removal => {}
                Err(Error::NoSuchGraphic(_)) if is_created => {}
                Err(error) => inverse_journal.errors.push(error),
            }
        }
        drop(journal);
        self.free_dropped_journals();
        Ok(inverse_journal)
    }

    fn require_targets(&self, edit: &Edit, stale_targets: &[GraphicId]) -> Result<()> {
        let Edit::Property(_, property) = edit else { return Ok(()) };
        let mut targets = get_targets(property.ends()).filter(|target| !stale_targets.contains(target));
        targets.try_for_each(|target| self.storage.resolve(target).map(drop))
    }

    /// What some journals, the oldest first, have done to the scene as it is now.
    pub fn effects_of<'a>(&self, journals: impl IntoIterator<Item = &'a Journal>) -> Effects {
        let mut effects = Effects::default();
        let mut edges = FxHashSet::default();
        let mut listed = FxHashSet::default();
        let mut changed = Vec::new();
        for edit in journals.into_iter().flat_map(|journal| &journal.edits) {
            match edit {
                Edit::SetParent(edge, old_position) if self.storage.contains_edge(*edge) && edges.insert(*edge) => {
                    let child = self.storage.graphic_id(self.storage.child(edge.slot));
                    let parent = old_position.map(|(parent, _)| parent).or(self.edge_parent(*edge).ok());
                    match (parent, old_position.is_some(), self.edge_parent(*edge).is_ok()) {
                        (Some(parent), ..) if self.kind(parent) == Ok(Kind::Instance) => changed.push(parent),
                        (_, true, true) => changed.push(child),
                        (_, false, true) if listed.insert(child) => effects.added.push(child),
                        (_, true, false) if listed.insert(child) => effects.removed.push(child),
                        _ => _ = listed.insert(child),
                    }
                }
                Edit::Property(graphic, _) => changed.push(*graphic),
                Edit::EdgeTransform(edge, _) => changed.extend(self.edge_child(*edge)),
                _ => {}
            }
        }
        changed.retain(|graphic| self.contains(*graphic) && listed.insert(*graphic));
        Effects { changed, ..effects }
    }

    #[inline]
    pub(super) fn is_journal_open(&self) -> bool {
        !self.journals.open.is_empty() && !self.journals.is_paused
    }

    #[inline]
    pub(super) fn is_recording(&self, slot: u32) -> bool {
        self.is_journal_open() && !self.storage.has_flag(slot, SlotFlags::IN_OVERLAY)
    }

    /// Whether `graphic` is in an [overlay](Self::create_overlay), whose edits no journal records.
    pub fn is_in_overlay(&self, graphic: GraphicId) -> bool {
        self.contains(graphic) && self.storage.has_flag(graphic.slot, SlotFlags::IN_OVERLAY)
    }

    /// Adds an inverse to the open journal, unless that already has an older value of the same property.
    pub(super) fn record_inverse(&mut self, inverse: Edit) {
        let Some(mut journal) = self.journals.open.pop() else { return };
        let changes_targets = || match &inverse {
            Edit::Property(graphic, property) if can_change_targets(&inverse) => {
                get_targets(property.ends()).ne(get_targets(self.passes.attachments.ends(&self.storage, graphic.slot)))
            }
            _ => false,
        };
        if journal.is_first_write(&inverse) || changes_targets() {
            self.push_edit(&mut journal, inverse);
        }
        self.journals.open.push(journal);
    }

    #[inline]
    pub(super) fn record_creation(&mut self, slot: u32) {
        if self.is_journal_open()
            && let Some(journal) = self.journals.open.last_mut()
        {
            journal.created.push(self.storage.graphic_id(slot));
        }
    }

    /// Retains the graphics of `edit` that are outside the document, since only an expiring journal may be retaining
    /// them.
    fn retain_detached(&mut self, journal: &mut Journal, edit: &Edit) {
        let Edit::Property(graphic, property) = edit else { return };
        for graphic in get_targets(property.ends()).chain([*graphic]) {
            if self.contains(graphic) && !self.is_in_document(graphic) {
                self.storage.ref_counts.retain(Retained::Graphic(graphic));
                journal.retained.push(Retained::Graphic(graphic));
            }
        }
    }

    fn push_edit(&mut self, journal: &mut Journal, edit: Edit) {
        self.retain_detached(journal, &edit);
        edit.for_each_reference(|object| {
            self.storage.ref_counts.retain(object);
            journal.retained.push(object);
        });
        if let Edit::Property(_, property) = &edit {
            journal.stale_targets.extend(get_targets(property.ends()).filter(|target| !self.contains(*target)));
        }
        journal.edits.push(edit);
    }
}
