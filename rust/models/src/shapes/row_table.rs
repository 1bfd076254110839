//! The rows that a binding knows, their order and their shapes.

use std::rc::Rc;

use relais_scene::GraphicId;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::roles::RoleSet;
use super::row_list::{RowId, RowList};
use super::{Cell, Role, SavedCell};

/// Exceeding it loses only the native representation of an intermediate value.
const MAX_ORIGINAL_CELLS_PER_ROW: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum RowStatus {
    /// It is in the model.
    #[default]
    Present,
    /// Its shape was deleted, so it was removed from the model. An undo restores it.
    Deleted,
    /// The model is appending or restoring it.
    Inserting,
    /// The application removed it, and it may return with the same key.
    Absent,
}

/// The state of a shape that is hidden because its row is filtered out, invalid or not in the model.
#[derive(Clone, Copy)]
pub(super) struct Hidden {
    /// The value of the `visible` role, which the shape's flag cannot hold meanwhile.
    pub is_visible: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub status: RowStatus,
    /// The shape's version when it last equalled the row.
    pub synced_version: u64,
    /// The roles that had a value at the last read. One that loses its value reverts to the default.
    pub stored_roles: RoleSet,
    /// The roles whose value in the model was written from the shape, and so needs no [`OriginalCell`].
    pub written_roles: RoleSet,
    pub hidden: Option<Hidden>,
    /// The `visible` role before an uncommitted edit to the hidden shape, for which the journal may have `false`.
    pub visible_before_edit: Option<bool>,
    /// It was written during a gesture or a transaction that has not ended. Its shape is not hidden until then.
    pub is_uncommitted: bool,
    /// It has an invalid value. Its shape is never written back.
    pub is_invalid: bool,
    pub is_marked_removed: bool,
    /// Its shape was moved to another group.
    pub is_reparented: bool,
    /// The row exists only while its shape is in the group. Set while the edit that inserted it may be reverted.
    pub requires_group: bool,
    /// Its shape is hidden, and retained outside the group.
    pub is_detached: bool,
    /// The stage's step count when the binding put its shape into the group.
    pub attached_at_step: Option<u64>,
    /// An edit has made its shape invisible at some time.
    pub was_hidden_by_edit: bool,
    /// An undo step has edited its shape.
    pub is_in_step: bool,
}

impl Row {
    /// Call this for a shape that has been edited, before its `visible` role is updated.
    pub fn record_visible_before_edit(&mut self) {
        self.visible_before_edit = self.visible_before_edit.or(self.hidden.map(|hidden| hidden.is_visible));
    }
}

/// A value of the application's that a shape overwrote. It is written back when the shape has that value again.
pub(super) struct OriginalCell {
    pub role: Role,
    /// The value, or the default at that time if the cell was empty.
    pub value: Cell,
    pub was_empty: bool,
    pub saved: Option<SavedCell>,
}

struct Entry {
    row: Row,
    /// Created when the row is first displayed.
    graphic: Option<GraphicId>,
    key: Option<Rc<str>>,
}

#[derive(Default)]
pub(super) struct RowTable {
    entries: SlotMap<RowId, Entry>,
    ids_by_graphic: FxHashMap<GraphicId, RowId>,
    original_cells: FxHashMap<RowId, Vec<Rc<OriginalCell>>>,
    /// The model's rows in the model's order.
    pub model_order: RowList,
    /// The displayed rows in their order, if the model sorts or filters.
    pub display_order: Option<RowList>,
}

impl RowTable {
    /// Creates a row that is in neither order yet.
    pub fn create_row(&mut self, key: Option<Rc<str>>) -> RowId {
        self.entries.insert(Entry { row: Row::default(), graphic: None, key })
    }

    pub fn remove_row(&mut self, id: RowId) {
        self.original_cells.remove(&id);
        self.set_graphic(id, None);
        self.entries.remove(id);
    }

    pub fn collect_ids(&self) -> Vec<RowId> {
        self.entries.keys().collect()
    }

    pub fn get_row(&self, id: RowId) -> Option<Row> {
        Some(self.entries.get(id)?.row)
    }

    pub fn has_status(&self, id: RowId, status: RowStatus) -> bool {
        self.get_row(id).is_some_and(|row| row.status == status)
    }

    /// Does nothing if the row has been forgotten.
    pub fn update_row(&mut self, id: RowId, update: impl FnOnce(&mut Row)) {
        if let Some(entry) = self.entries.get_mut(id) {
            update(&mut entry.row);
        }
    }

    pub fn get_graphic(&self, id: RowId) -> Option<GraphicId> {
        self.entries.get(id)?.graphic
    }

    /// Returns the previous shape.
    pub fn set_graphic(&mut self, id: RowId, graphic: Option<GraphicId>) -> Option<GraphicId> {
        let previous = std::mem::replace(&mut self.entries.get_mut(id)?.graphic, graphic);
        if let Some(previous) = previous {
            self.ids_by_graphic.remove(&previous);
        }
        self.ids_by_graphic.extend(graphic.map(|graphic| (graphic, id)));
        previous
    }

    pub fn find_row(&self, graphic: GraphicId) -> Option<RowId> {
        self.ids_by_graphic.get(&graphic).copied()
    }

    pub fn get_key(&self, id: RowId) -> Option<Rc<str>> {
        self.entries.get(id)?.key.clone()
    }

    pub fn set_key(&mut self, id: RowId, key: Option<Rc<str>>) {
        if let Some(entry) = self.entries.get_mut(id) {
            entry.key = key;
        }
    }

    /// The displayed rows. Callers of the public API use these indexes.
    pub fn displayed(&self) -> &RowList {
        self.display_order.as_ref().unwrap_or(&self.model_order)
    }

    pub fn get_original_cells(&self, id: RowId) -> &[Rc<OriginalCell>] {
        self.original_cells.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn add_original_cell(&mut self, id: RowId, cell: OriginalCell) {
        let cells = self.original_cells.entry(id).or_default();
        cells.retain(|other| other.role != cell.role || other.value != cell.value);
        if cells.len() == MAX_ORIGINAL_CELLS_PER_ROW {
            cells.remove(MAX_ORIGINAL_CELLS_PER_ROW / 2);
        }
        cells.push(Rc::new(cell));
    }
}
