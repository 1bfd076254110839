//! From the shapes to the model.
//!
//! A write compares each edited shape with its row and stores the roles that differ. The model's notifications during
//! a write are collected, and the rows are read back afterwards, so the model may round or reject a value.

use std::cell::{Cell as StdCell, RefCell};
use std::rc::Rc;

use relais_interaction::CallbackResult;
use relais_scene::GraphicId;
use relais_stage::{Graphic, Result};
use rustc_hash::FxHashSet;

use super::binding::{Binding, Recording, RowErrors};
use super::children::StructureChanges;
use super::read::ReadOptions;
use super::roles::RoleSet;
use super::row_list::RowId;
use super::row_table::{OriginalCell, Row, RowStatus};
use super::visibility::{describe_shape, set_hidden};
use super::{Cell, Role};

pub(super) struct WriteBack {
    /// The scene's clock at the last search for edited shapes.
    scene_version: StdCell<u64>,
    is_running: StdCell<bool>,
    /// Whether the running write has the cause [`WriteCause::Uncommitted`].
    is_uncommitted: StdCell<bool>,
    /// The rows to read when the current write ends.
    deferred_rows: RefCell<Vec<RowId>>,
    /// The rows that were written during a gesture or a transaction, and are fully read back when it ends.
    uncommitted_rows: RefCell<Vec<RowId>>,
}

/// What prompts a write, which decides how the rows are read back.
#[derive(Clone, Copy)]
pub(super) enum WriteCause<'a> {
    /// Edits outside any step, an undo or a redo.
    Unrecorded,
    /// A frame in mid-gesture. Only positions are read back: the step's journal may lack the other properties.
    Uncommitted,
    /// A step with these graphics is being committed, and the model's corrections to them become part of it.
    Commit(&'a FxHashSet<GraphicId>),
}

impl WriteBack {
    pub fn new(group: &Graphic) -> Result<Self> {
        Ok(Self {
            scene_version: StdCell::new(group.with_scene(|scene, _| Ok(scene.now().0))?),
            is_running: StdCell::new(false),
            is_uncommitted: StdCell::new(false),
            deferred_rows: RefCell::default(),
            uncommitted_rows: RefCell::default(),
        })
    }

    pub fn is_running(&self) -> bool {
        self.is_running.get()
    }

    /// Returns whether a write is running, in which case `ids` are read when it ends.
    pub fn defer_read(&self, ids: &[RowId]) -> bool {
        if self.is_running() {
            self.deferred_rows.borrow_mut().extend(ids);
        }
        self.is_running()
    }
}

/// Ends a write even if the model panics.
struct RunningWrite<'a>(&'a WriteBack);

impl Drop for RunningWrite<'_> {
    fn drop(&mut self) {
        self.0.is_running.set(false);
    }
}

impl Binding {
    /// Whether a write may start. It may not from a callback of the model, whose change is not yet reported.
    pub fn can_write(&self) -> bool {
        let is_loading = self.group.stage().is_ok_and(|stage| self.children.is_loading(&stage));
        self.is_active() && !self.write_back.is_running() && !is_loading && {
            let row_count = self.model().row_count();
            row_count == self.table.borrow().model_order.len()
        }
    }

    /// Writes the edits that no step has written. Rows are removed and appended in mid-gesture only if `is_explicit`.
    pub fn flush(&self, is_explicit: bool) -> Result {
        if !self.can_write() {
            return Ok(());
        }
        let is_uncommitted = self.group.stage()?.has_uncommitted_edits();
        let changes = if is_uncommitted && !is_explicit { StructureChanges::default() } else { self.scan_children()? };
        let mut errors = RowErrors::default();
        let mut is_removal_rejected = false;
        // A commit would have taken these rows.
        let is_rolled_back = !is_uncommitted && !self.write_back.uncommitted_rows.borrow().is_empty();
        if is_rolled_back {
            self.revert_visibility_edits()?;
        }
        self.run_write(if is_uncommitted { WriteCause::Uncommitted } else { WriteCause::Unrecorded }, || {
            if let Err(error) = self.remove_rows(&changes.deleted) {
                is_removal_rejected = true;
                errors.add(error);
            }
            self.insert_changed_rows(&changes, &mut errors);
            self.write_edited_rows(&mut errors)
        })?;
        if is_uncommitted {
            // The commit retries a rejected removal, and is then rejected too.
            if is_removal_rejected {
                self.children.request_scan();
            }
        } else {
            if is_removal_rejected {
                self.recreate_shapes(&changes.deleted)?;
            }
            // A rollback has restored the stacking order.
            let is_reordered = self.display.take_reordered_by_write() && !is_rolled_back;
            if self.display.take_needs_restack() || is_reordered {
                self.restack_shapes(Recording::Disabled)?;
            }
            self.deselect_hidden_shapes()?;
        }
        self.report_error(errors.into_result());
        Ok(())
    }

    /// Writes the values of edited shapes, unless they belong to a gesture or a transaction that a frame handles.
    pub fn flush_values(&self) -> Result {
        if !self.can_write() || self.group.stage()?.has_uncommitted_edits() {
            return Ok(());
        }
        let mut errors = RowErrors::default();
        self.run_write(WriteCause::Unrecorded, || self.write_edited_rows(&mut errors))?;
        self.report_error(errors.into_result());
        if self.display.take_reordered_by_write() { self.restack_shapes(Recording::Disabled) } else { Ok(()) }
    }

    /// Completes a rollback for hidden shapes, whose `visible` role is not in the journal.
    fn revert_visibility_edits(&self) -> Result {
        self.edit_scene(Recording::Disabled, |scene, table| {
            for &id in self.write_back.uncommitted_rows.borrow().iter() {
                if let Some(is_visible) = table.get_row(id).and_then(|row| row.visible_before_edit)
                    && let Some(graphic) = table.get_graphic(id).filter(|graphic| scene.contains(*graphic))
                {
                    scene.set_visible(graphic, is_visible)?;
                    table.update_row(id, |row| row.hidden = None);
                }
            }
            Ok(())
        })
    }

    /// Has `ids` read back when the running write ends.
    pub fn mark_written(&self, ids: &[RowId]) {
        self.write_back.defer_read(ids);
        if self.write_back.is_uncommitted.get() {
            for &id in ids {
                self.update_row(id, |row| {
                    if !std::mem::replace(&mut row.is_uncommitted, true) {
                        self.write_back.uncommitted_rows.borrow_mut().push(id);
                    }
                });
            }
        }
    }

    /// Calls `write`, and then reads what the model has made of it.
    pub fn run_write(&self, cause: WriteCause<'_>, write: impl FnOnce() -> Result) -> Result {
        let state = &self.write_back;
        state.is_running.set(true);
        let running = RunningWrite(state);
        state.is_uncommitted.set(matches!(cause, WriteCause::Uncommitted));
        if !state.is_uncommitted.get() {
            for id in state.uncommitted_rows.take() {
                self.update_row(id, |row| row.is_uncommitted = false);
                state.defer_read(&[id]);
            }
        }
        let result = write().and_then(|()| self.read_deferred_display());
        drop(running);
        result?;

        let mut ids = state.deferred_rows.take();
        ids.sort_unstable();
        ids.dedup();
        let normalizing = ReadOptions { normalizes: true, ..ReadOptions::ALL_ROLES };
        match cause {
            WriteCause::Unrecorded => {
                self.read_rows(&ids, normalizing)?;
                for id in ids {
                    self.update_row(id, |row| {
                        row.visible_before_edit = None;
                        row.requires_group &= row.status == RowStatus::Deleted;
                    });
                }
                Ok(())
            }
            WriteCause::Uncommitted => {
                let is_edited = |id: &RowId| self.table.borrow().get_row(*id).is_some_and(|row| row.is_uncommitted);
                let (edited, others): (Vec<_>, Vec<_>) = ids.into_iter().partition(is_edited);
                self.read_rows(&edited, ReadOptions { roles: RoleSet::POSITION, ..ReadOptions::ALL_ROLES })?;
                self.read_rows(&others, ReadOptions::ALL_ROLES)
            }
            WriteCause::Commit(graphics) => {
                let is_in_step = |id: &RowId| {
                    self.table.borrow().get_graphic(*id).is_some_and(|graphic| graphics.contains(&graphic))
                };
                let (edited, others): (Vec<_>, Vec<_>) = ids.into_iter().partition(is_in_step);
                self.read_rows(&edited, ReadOptions { recording: Recording::Enabled, ..normalizing })?;
                self.read_rows(&others, ReadOptions::ALL_ROLES)
            }
        }
    }

    /// Restores and appends the rows of `changes`.
    pub fn insert_changed_rows(&self, changes: &StructureChanges, errors: &mut RowErrors) {
        if let Err(error) = self.restore_rows(&changes.undeleted) {
            errors.add(error);
            self.report_error(self.update_visibilities(&changes.undeleted));
        }
        // A shape may have been edited in the step that deleted it.
        self.write_rows(&changes.undeleted, errors);
        for graphic in &changes.added {
            if let Err(error) = self.append_row(*graphic) {
                errors.add(error);
            }
        }
    }

    /// Writes the shapes that have changed since they last equalled their rows.
    pub fn write_edited_rows(&self, errors: &mut RowErrors) -> Result {
        let ids = self.query_scene(|scene, table| {
            let mut since = scene.now();
            since.0 = self.write_back.scene_version.replace(since.0);
            let mut ids = Vec::new();
            for graphic in scene.changes_since(since).changed {
                if let Some(id) = table.find_row(graphic)
                    && table.get_row(id).map(|row| row.synced_version) != Some(scene.version(graphic)?.0)
                {
                    ids.push(id);
                }
            }
            Ok(ids)
        })?;
        self.write_rows(&ids, errors);
        Ok(())
    }

    pub fn write_rows(&self, ids: &[RowId], errors: &mut RowErrors) {
        if ids.is_empty() {
            return;
        }
        let roles = self.get_model_roles();
        for &id in ids {
            if let Some(index) = self.get_index(id) {
                errors.add_row_result(index, self.write_row(id, index, roles));
            }
        }
        self.mark_written(ids);
    }

    fn write_row(&self, id: RowId, index: usize, roles: RoleSet) -> CallbackResult {
        let Some((row, graphic)) = self.get_present_row(id) else { return Ok(()) };
        let shape = self.edit_scene(Recording::Disabled, |scene, table| {
            table.update_row(id, Row::record_visible_before_edit);
            set_hidden(scene, table, id, row.hidden.is_some())?;
            let Some(shape) = describe_shape(scene, table, id)? else { return Ok(None) };
            let version = scene.version(graphic)?.0;
            table.update_row(id, |row| {
                row.synced_version = version;
                row.was_hidden_by_edit |= shape.get_flag(Role::Visible) == Some(false);
            });
            Ok(Some(shape))
        })?;
        let Some(shape) = shape.filter(|_| !row.is_invalid && !row.is_marked_removed) else { return Ok(()) };
        let stored = self.read_stored_cells(index, roles, row.stored_roles);
        let reads_missing_as_zero = self.model().reads_missing_as_zero();
        let defaults = self.defaults();
        let is_text = shape.is_text_shape();
        let mut has_written = false;
        let mut result = Ok(());
        for (role, value) in shape.iter().filter(|(role, _)| roles.contains(*role)) {
            let old_value = stored.get(role).cloned().or_else(|| defaults.get_cell(role, is_text));
            if old_value.as_ref().is_some_and(|old_value| old_value.results_in(role, value)) {
                continue;
            }
            // Each write may sort the model, or remove the row.
            let Some(index) = self.get_index(id) else { break };
            if let Some(value) = old_value.filter(|_| !row.written_roles.contains(role)) {
                let was_empty = stored.get(role).is_none();
                // Such a model cannot empty a number or a flag again.
                if !(was_empty && reads_missing_as_zero && matches!(value, Cell::Number(_) | Cell::Flag(_))) {
                    let saved = self.model().save_cell(index, role);
                    self.table.borrow_mut().add_original_cell(id, OriginalCell { role, value, was_empty, saved });
                }
            }
            has_written = true;
            let is_default = defaults.results_in(role, is_text, value);
            match self.write_cell(id, index, role, value, is_default) {
                Ok(()) => self.update_row(id, |row| {
                    row.written_roles.insert(role);
                    if reads_missing_as_zero {
                        row.stored_roles.insert(role);
                    }
                }),
                Err(cause) => {
                    // If the cell is empty, reading it back restores the default.
                    self.update_row(id, |row| row.stored_roles.insert(role));
                    result = result.and(Err(format!("cannot write \"{}\": {cause}", role.name()).into()));
                }
            }
        }
        if has_written { result.and(self.model().submit()) } else { result }
    }

    /// Writes `value`, in the application's original representation if the cell had that value before.
    fn write_cell(&self, id: RowId, index: usize, role: Role, value: &Cell, is_default: bool) -> CallbackResult {
        let is_match = |original: &&Rc<OriginalCell>| {
            original.role == role && (original.value.results_in(role, value) || (original.was_empty && is_default))
        };
        let original = self.table.borrow().get_original_cells(id).iter().rfind(is_match).cloned();
        match original.as_deref() {
            Some(OriginalCell { saved: Some(saved), .. }) => self.model().restore_cell(index, role, saved),
            Some(OriginalCell { value, was_empty: false, .. }) => self.model().set_cell(index, role, value),
            _ => self.model().set_cell(index, role, value),
        }
    }
}
