//! Removes, restores and appends rows because their shapes were deleted, undeleted or added.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use relais_interaction::CallbackResult;
use relais_scene::GraphicId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::binding::Binding;
use super::cells::Cells;
use super::row_list::RowId;
use super::row_table::RowStatus;
use super::{RemovedRow, Role};

/// What is needed to restore a row in its position.
struct Removal {
    data: RemovedRow,
    /// Rows are restored in the reverse order of their removal, so each finds its predecessor.
    sequence_number: u64,
    predecessor: Option<RowId>,
    /// Used if the application has since removed the predecessor.
    index: usize,
    order_version: u64,
}

#[derive(Default)]
pub(super) struct RowEdits {
    removals: RefCell<FxHashMap<RowId, Rc<Removal>>>,
    removal_count: Cell<u64>,
    /// The rows that the model has been asked to insert, and has not yet reported.
    expected_rows: RefCell<VecDeque<RowId>>,
}

impl RowEdits {
    pub fn take_expected_row(&self) -> Option<RowId> {
        self.expected_rows.borrow_mut().pop_front()
    }

    pub fn forget_rows(&self, ids: &[RowId]) {
        for id in ids {
            // The destructor of the model's data runs with nothing borrowed.
            let removal = self.removals.borrow_mut().remove(id);
            drop(removal);
        }
    }
}

impl Binding {
    /// Removes all of `ids` from the model, or none. Adjacent rows are removed by one call.
    pub fn remove_rows(&self, ids: &[RowId]) -> CallbackResult {
        let mut remaining = ids.to_vec();
        remaining.sort_by_cached_key(|id| self.get_index(*id));
        let model = self.model();
        let mut result = Ok(());
        while result.is_ok()
            && let Some(last) = remaining.pop()
        {
            let Some(mut first_index) = self.get_index(last) else { continue };
            let mut run = vec![last];
            while let Some(id) = remaining.pop_if(|id| {
                model.supports_ranges()
                    && first_index > 0
                    && self.table.borrow().model_order.get(first_index - 1) == Some(*id)
            }) {
                run.push(id);
                first_index -= 1;
            }
            run.reverse();
            result = self
                .remove_run(first_index, &run)
                .map_err(|cause| format!("cannot delete row {first_index} of the model: {cause}").into());
        }
        if !ids.is_empty() {
            self.mark_written(ids);
            result = result.and(model.submit());
        }
        if result.is_err() {
            self.report_error(self.restore_rows(ids));
        }
        result
    }

    fn remove_run(&self, first_index: usize, ids: &[RowId]) -> CallbackResult {
        let predecessor = first_index.checked_sub(1).and_then(|index| self.table.borrow().model_order.get(index));
        self.set_statuses(ids, RowStatus::Deleted);
        let removed = self.model().remove_rows(first_index..first_index + ids.len());
        let removed = removed.inspect_err(|_| self.set_statuses(ids, RowStatus::Present))?;
        for (offset, (id, data)) in ids.iter().zip(removed).enumerate().rev() {
            self.row_edits.removal_count.update(|count| count + 1);
            let removal = Removal {
                data,
                sequence_number: self.row_edits.removal_count.get(),
                predecessor: ids[..offset].last().copied().or(predecessor),
                index: first_index + offset,
                order_version: self.display.order_version(),
            };
            self.row_edits.removals.borrow_mut().insert(*id, Rc::new(removal));
        }
        Ok(())
    }

    /// Restores those of `ids` that were removed. A row that the model rejects stays restorable.
    pub fn restore_rows(&self, ids: &[RowId]) -> CallbackResult {
        let find_removal = |id: &RowId| Some((*id, self.row_edits.removals.borrow().get(id)?.clone()));
        let mut rows: Vec<_> = ids.iter().filter_map(find_removal).collect();
        rows.sort_by_key(|(_, removal)| std::cmp::Reverse(removal.sequence_number));
        let mut result = self.reject_reused_keys(&mut rows);
        let is_inserted = |id: RowId| !self.table.borrow().model_order.contains(id);
        let can_insert_ranges = self.model().supports_ranges();
        let runs: Vec<_> = rows
            .chunk_by(|(first, _), (second, removal)| {
                can_insert_ranges && removal.predecessor == Some(*first) && is_inserted(*first) && is_inserted(*second)
            })
            .collect();
        for run in runs {
            result = result.and(self.restore_run(run));
        }
        if rows.is_empty() { result } else { result.and(self.model().submit()) }
    }

    /// Drops the rows whose key the application has given to another row since their removal.
    fn reject_reused_keys(&self, rows: &mut Vec<(RowId, Rc<Removal>)>) -> CallbackResult {
        let table = self.table.borrow();
        let may_conflict = |(id, removal): &(RowId, Rc<Removal>)| {
            removal.order_version != self.display.order_version() && table.get_key(*id).is_some()
        };
        if !rows.iter().any(may_conflict) {
            return Ok(());
        }
        let present = table.model_order.to_vec().into_iter().filter(|id| table.has_status(*id, RowStatus::Present));
        let used_keys: FxHashSet<_> = present.filter_map(|id| table.get_key(id)).collect();
        let get_used_key = |id: RowId| table.get_key(id).filter(|key| used_keys.contains(key));
        let Some(key) = rows.iter().find_map(|(id, _)| get_used_key(*id)) else { return Ok(()) };
        rows.retain(|(id, _)| get_used_key(*id).is_none());
        Err(format!("cannot restore the row with the key {key:?}: another row has that key").into())
    }

    fn restore_run(&self, run: &[(RowId, Rc<Removal>)]) -> CallbackResult {
        let (first_id, first) = &run[0];
        let ids: Vec<_> = run.iter().map(|(id, _)| *id).collect();
        let model = self.model();
        let (index, result) = if let Some(index) = self.get_index(*first_id) {
            (index, model.unmark_removed(index, &first.data))
        } else {
            let row_count = self.table.borrow().model_order.len();
            let after = |predecessor| self.get_index(predecessor).map_or(first.index.min(row_count), |index| index + 1);
            let index = first.predecessor.map_or(0, after);
            let data: Vec<_> = run.iter().map(|(_, removal)| &removal.data).collect();
            (index, self.insert_rows(&ids, || model.restore_rows(index, &data)))
        };
        result.map_err(|cause| format!("cannot restore row {index} of the model: {cause}"))?;
        self.row_edits.forget_rows(&ids);
        self.set_statuses(&ids, RowStatus::Present);
        Ok(())
    }

    /// Appends a row for `graphic`. If the model rejects it, the shape stays without a row.
    pub fn append_row(&self, graphic: GraphicId) -> CallbackResult {
        let Some(cells) = self.query_scene(|scene, _| Cells::from_graphic(scene, graphic))? else { return Ok(()) };
        let model = self.model();
        let defaults = self.defaults();
        // An empty model may take its roles from its first row. It gets the geometry, and whatever is not a default.
        let is_first_row = model.row_count() == 0;
        let is_geometry =
            |role| matches!(role, Role::X | Role::Y | Role::Width | Role::Height | Role::Points | Role::Text);
        let values: Vec<_> = cells
            .iter()
            .filter(|(role, cell)| {
                let is_needed = || is_geometry(*role) || !defaults.results_in(*role, cells.is_text_shape(), cell);
                model.has_role(*role) || (is_first_row && is_needed())
            })
            .map(|(role, cell)| (role, cell.clone()))
            .collect();
        let id = self.table.borrow_mut().create_row(None);
        self.table.borrow_mut().set_graphic(id, Some(graphic));
        if let Err(cause) = self.insert_rows(&[id], || model.append_row(&values).and_then(|()| model.submit())) {
            self.table.borrow_mut().remove_row(id);
            self.children.exclude_graphic(graphic);
            return Err(format!("cannot append a row for the new shape: {cause}").into());
        }
        let version = self.query_scene(|scene, _| scene.version(graphic))?.0;
        self.update_row(id, |row| {
            row.status = RowStatus::Present;
            row.requires_group = true;
            row.synced_version = version;
        });
        self.mark_written(&[id]);
        Ok(())
    }

    /// Calls `insert`, and gives the identities `ids` to the rows that the model reports meanwhile.
    fn insert_rows(&self, ids: &[RowId], insert: impl FnOnce() -> CallbackResult) -> CallbackResult {
        self.set_statuses(ids, RowStatus::Inserting);
        self.row_edits.expected_rows.replace(ids.iter().copied().collect());
        let result = insert();
        self.row_edits.expected_rows.take();
        self.set_statuses(ids, RowStatus::Deleted);
        result?;
        if ids.iter().all(|id| self.table.borrow().model_order.contains(*id)) {
            Ok(())
        } else {
            Err("the model did not report the inserted row".into())
        }
    }

    /// Gives new shapes to deleted rows that the model had only marked for removal, and has unmarked.
    pub fn revive_unmarked_rows(&self, ids: &[RowId]) -> relais_stage::Result {
        let is_unmarked = |id: &RowId| {
            let is_deleted = self.table.borrow().has_status(*id, RowStatus::Deleted);
            is_deleted && self.get_index(*id).is_some_and(|index| !self.model().is_marked_removed(index))
        };
        let unmarked: Vec<_> = ids.iter().copied().filter(is_unmarked).collect();
        self.row_edits.forget_rows(&unmarked);
        self.set_statuses(&unmarked, RowStatus::Present);
        self.recreate_shapes(&unmarked)
    }

    fn set_statuses(&self, ids: &[RowId], status: RowStatus) {
        for id in ids {
            self.update_row(*id, |row| row.status = status);
        }
    }
}
