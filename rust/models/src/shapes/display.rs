//! Which rows are displayed, and how their shapes are stacked.

use std::cell::Cell;
use std::ops::Range;

use relais_scene::{EdgeId, GraphicId, Scene, Stacking};
use relais_stage::Result;
use rustc_hash::FxHashMap;

use super::binding::{Binding, Recording};
use super::read::ReadOptions;
use super::row_list::{RowId, RowList};
use crate::ordering::mark_longest_increasing;

/// With more displayed rows, the restack after a change of the filter waits for the frame.
const MAX_IMMEDIATE_RESTACK_ROWS: usize = 256;

#[derive(Default)]
pub(super) struct DisplayState {
    /// Counts the changes that the application has made to the order or the set of rows.
    order_version: Cell<u64>,
    /// Counts the restacks outside any step, after which the stacking order in a step's journal is out of date.
    restack_count: Cell<u64>,
    /// The application's changes need a restack, which waits for the frame so that a batch costs one pass.
    needs_restack: Cell<bool>,
    /// The binding's writes have reordered the rows.
    is_reordered_by_write: Cell<bool>,
    /// The displayed rows changed during a write, and are read again after it.
    is_stale: Cell<bool>,
}

impl DisplayState {
    pub fn order_version(&self) -> u64 {
        self.order_version.get()
    }

    pub fn increment_order_version(&self) {
        self.order_version.update(|version| version + 1);
    }

    pub fn restack_count(&self) -> u64 {
        self.restack_count.get()
    }

    fn increment_restack_count(&self) {
        self.restack_count.update(|count| count + 1);
    }

    pub fn take_reordered_by_write(&self) -> bool {
        self.is_reordered_by_write.take()
    }

    pub fn take_needs_restack(&self) -> bool {
        self.needs_restack.take()
    }
}

impl Binding {
    /// Whether a notification about the displayed rows must wait for the end of the current write.
    pub fn defer_display_change(&self) -> bool {
        self.display.is_stale.update(|is_stale| is_stale || self.write_back.is_running());
        self.display.is_stale.get()
    }

    pub fn read_deferred_display(&self) -> Result {
        if self.display.is_stale.take() && self.read_display_order()? {
            self.display.is_reordered_by_write.set(true);
        }
        Ok(())
    }

    /// Reads the displayed rows, and creates, shows and hides shapes to match. Returns whether to restack.
    pub fn read_display_order(&self) -> Result<bool> {
        let old_ids = self.table.borrow().displayed().to_vec();
        self.read_display_order_after(old_ids)
    }

    /// As [`Self::read_display_order`], given the rows that were displayed before.
    pub fn read_display_order_after(&self, old_ids: Vec<RowId>) -> Result<bool> {
        let indexes = self.model().displayed_rows();
        let mut table = self.table.borrow_mut();
        let all_ids = table.model_order.to_vec();
        let new_ids: Option<Vec<_>> =
            indexes.map(|indexes| indexes.iter().filter_map(|index| all_ids.get(*index).copied()).collect());
        let old_indexes: slotmap::SecondaryMap<RowId, usize> = old_ids.iter().copied().zip(0..).collect();
        table.display_order = new_ids.as_deref().map(RowList::from_ids);
        let new_ids = new_ids.unwrap_or(all_ids);
        // A new shape is on top, which is correct for the last rows.
        let is_reordered = !new_ids.is_sorted_by_key(|id| old_indexes.get(*id).copied().unwrap_or(usize::MAX));
        let removed: Vec<_> = old_ids.into_iter().filter(|id| !table.displayed().contains(*id)).collect();
        let is_added = |id: &RowId| !old_indexes.contains_key(*id) || table.get_graphic(*id).is_none();
        let added: Vec<_> = new_ids.into_iter().filter(is_added).collect();
        drop(table);
        self.update_visibilities(&removed)?;
        Ok(self.show_rows(&added)? || is_reordered)
    }

    /// Creates or shows the shapes of rows that have become displayed. Returns whether any was hidden before.
    pub fn show_rows(&self, ids: &[RowId]) -> Result<bool> {
        let table = self.table.borrow();
        let (existing, new): (Vec<_>, Vec<_>) = ids.iter().partition(|id| table.get_graphic(**id).is_some());
        let is_hidden = |id: &RowId| table.get_row(*id).is_some_and(|row| row.hidden.is_some());
        let hidden: Vec<_> = existing.into_iter().filter(is_hidden).collect();
        drop(table);
        self.update_visibilities(&hidden)?;
        // A view may provide values that the model does not have for a hidden row.
        self.read_rows(&hidden, ReadOptions::ALL_ROLES)?;
        self.create_shapes(&new)?;
        Ok(!hidden.is_empty())
    }

    /// Shows and stacks the shapes of a range of displayed rows that has just been inserted.
    pub fn show_inserted_rows(&self, first: usize, ids: &[RowId]) -> Result {
        let has_hidden = self.show_rows(ids)?;
        let rows = first..first + ids.len();
        let is_at_end = rows.end == self.table.borrow().displayed().len();
        if self.write_back.is_running() {
            self.display.is_reordered_by_write.update(|is_reordered| is_reordered || has_hidden || !is_at_end);
            return Ok(());
        }
        self.display.increment_order_version();
        if has_hidden && self.table.borrow().displayed().len() <= MAX_IMMEDIATE_RESTACK_ROWS {
            self.restack_shapes(Recording::Disabled)?;
        } else if has_hidden {
            self.display.needs_restack.set(true);
        } else if !is_at_end {
            self.stack_below_next_row(rows)?;
        }
        Ok(())
    }

    /// Restacks after the displayed rows were reordered: all of them, or only `moved`.
    pub fn handle_reorder(&self, moved: Option<Range<usize>>) -> Result {
        if self.write_back.is_running() {
            self.display.is_reordered_by_write.set(true);
            return Ok(());
        }
        self.display.increment_order_version();
        match moved {
            Some(rows) => {
                self.display.increment_restack_count();
                self.stack_below_next_row(rows)
            }
            None => self.restack_shapes(Recording::Disabled),
        }
    }

    fn stack_below_next_row(&self, rows: Range<usize>) -> Result {
        self.edit_scene(Recording::Disabled, |scene, table| {
            let find_edge = |scene: &Scene, index: usize| {
                let edge = scene.edge_to(table.get_graphic(table.displayed().get(index)?)?).ok()??;
                (scene.edge_parent(edge) == Ok(self.group.id())).then_some(edge)
            };
            let next = (rows.end..table.displayed().len()).find_map(|index| find_edge(scene, index));
            for index in rows {
                if let Some(edge) = find_edge(scene, index) {
                    scene.restack(edge, next.map_or(Stacking::Top, Stacking::Below))?;
                }
            }
            Ok(())
        })
    }

    /// Stacks later rows on top, moving as few shapes as possible.
    pub fn restack_shapes(&self, recording: Recording) -> Result {
        if recording == Recording::Disabled {
            self.display.increment_restack_count();
        }
        self.edit_scene(recording, |scene, table| {
            let group = self.group.id();
            let children: FxHashMap<GraphicId, (usize, EdgeId)> =
                scene.children(group)?.zip(scene.child_edges(group)?.enumerate()).collect();
            let find_child = |id| children.get(&table.get_graphic(id)?).copied();
            let (positions, edges): (Vec<_>, Vec<_>) =
                table.displayed().to_vec().into_iter().filter_map(find_child).unzip();
            let Some((_, topmost)) = positions.iter().zip(&edges).max_by_key(|(position, _)| **position) else {
                return Ok(());
            };
            let mut stacking = Stacking::Above(*topmost);
            for (edge, is_in_order) in edges.iter().zip(mark_longest_increasing(&positions)).rev() {
                if !is_in_order {
                    scene.restack(*edge, stacking)?;
                }
                stacking = Stacking::Below(*edge);
            }
            Ok(())
        })
    }
}
