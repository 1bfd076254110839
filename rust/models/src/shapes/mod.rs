//! Shapes from the rows of a model.
//!
//! Each row has an identity that is independent of its index (`row_table`, `identity`). The model's changes reach
//! the shapes immediately and are not recorded (`read`, `display`, `visibility`). The shapes' changes reach the model in each
//! frame (`write_back`, `children`, `row_edits`) and when a step is committed, undone or redone (`steps`). Only
//! `cells` knows how the values of a row map to a graphic.

mod binding;
mod cells;
mod children;
mod defaults;
mod display;
mod identity;
mod load;
mod read;
mod roles;
mod row_edits;
mod row_list;
mod row_model;
mod row_table;
mod steps;
mod visibility;
mod write_back;

use std::ops::Range;
use std::rc::Rc;

use relais_stage::{Graphic, Notice, Result, Subscription, Versioned};
use relais_versions::Phase;

use self::binding::Binding;
pub use self::defaults::ShapeDefaults;
use self::read::ReadOptions;
use self::roles::RoleSet;
pub use self::roles::{Cell, Role};
use self::row_list::RowList;
pub use self::row_model::{RemovedRow, RowModel, SavedCell};
use self::row_table::RowStatus;
use crate::error::{out_of_range, require_rows};

/// Keeps one plain shape in a group for each row of a [`RowModel`]. Dropping it removes the shapes.
///
/// [`Self::count`], [`Self::graphic_at`] and [`Self::row_of`] use the indexes of the
/// [displayed rows](RowModel::displayed_rows). The `rows_*` notifications use the model's indexes.
pub struct ModelShapes {
    binding: Rc<Binding>,
    /// Owns the updater that flushes before the views are drawn.
    updater_owner: Versioned,
    _frame_subscription: Subscription,
    _commit_subscription: Subscription,
    _notice_subscription: Subscription,
}

impl ModelShapes {
    /// Creates the shapes, and lets tools select the children of `group` individually.
    ///
    /// A row with an invalid value gets a hidden shape, and is reported to the stage's error handler.
    pub fn new(group: &Graphic, model: impl RowModel + 'static, defaults: ShapeDefaults) -> Result<Self> {
        let stage = group.stage()?;
        group.with_scene(|scene, group| scene.set_children_selectable(group, true))?;
        let binding = Rc::new(Binding::new(group, Rc::new(model), defaults)?);
        let weak = Rc::downgrade(&binding);
        let flush = move || {
            if let Some(binding) = weak.upgrade().filter(|binding| binding.is_active()) {
                binding.report_error(binding.destroy_expired_rows().and_then(|()| binding.flush(false)));
            }
        };
        // Other updaters and the frame's listeners may edit shapes after the updater has run.
        let _frame_subscription = stage.watch(flush.clone());
        let weak = Rc::downgrade(&binding);
        let _commit_subscription =
            stage.on_commit(move |edit| weak.upgrade().map_or(Ok(None), |binding| binding.commit_step(edit)));
        let weak = Rc::downgrade(&binding);
        let _notice_subscription = stage.on_notice(move |notice| {
            if let Some(binding) = weak.upgrade().filter(|binding| binding.is_active()) {
                match notice {
                    Notice::Load => binding.report_error(binding.handle_load()),
                    // A step can change a shape indirectly, as through a shared style.
                    Notice::Edit(_) => binding.report_error(binding.flush_values()),
                    _ => {}
                }
            }
        });
        let updater_owner = stage.add_versioned("ModelShapes")?;
        let shapes = Self { binding, updater_owner, _frame_subscription, _commit_subscription, _notice_subscription };
        shapes.updater_owner.add_updater(Phase::Before, move || {
            flush();
            Ok(())
        })?;
        shapes.reset()?;
        Ok(shapes)
    }

    /// The group that contains the shapes.
    pub fn group(&self) -> &Graphic {
        &self.binding.group
    }

    /// The number of displayed rows.
    pub fn count(&self) -> usize {
        self.binding.table.borrow().displayed().len()
    }

    /// The shape of a displayed row.
    pub fn graphic_at(&self, row: usize) -> Option<Graphic> {
        let binding = Some(&self.binding).filter(|binding| binding.is_active())?;
        let id = binding.table.borrow().displayed().get(row)?;
        Some(binding.group.stage().ok()?.graphic(binding.get_present_row(id)?.1))
    }

    /// The index of a shape's row, if that is displayed.
    pub fn row_of(&self, graphic: &Graphic) -> Option<usize> {
        let binding = &self.binding;
        let graphic = graphic.id_on(&binding.group.stage().ok()?).ok()?;
        let table = binding.table.borrow();
        table.displayed().index_of(table.find_row(graphic).filter(|id| table.has_status(*id, RowStatus::Present))?)
    }

    /// Writes the shapes' changes to the model now, without waiting for the frame.
    pub fn flush(&self) -> Result {
        self.update(|binding| binding.flush(true))
    }

    /// Replaces the defaults. Every shape keeps its identity, and the values that came from its row or an edit.
    pub fn set_defaults(&self, defaults: ShapeDefaults) -> Result {
        self.update(|binding| {
            binding.flush(false)?;
            let old = binding.replace_defaults(defaults);
            let ids = binding.table.borrow().model_order.to_vec();
            binding.apply_defaults(&ids, &old)
        })
    }

    /// Replaces the model. Its rows are matched to the old ones as in [`Self::reset`].
    pub fn set_model(&self, model: impl RowModel + 'static) -> Result {
        self.update(|binding| {
            binding.flush(false)?;
            if model.row_count() > 0 {
                binding.record_fingerprints();
            }
            binding.set_model(Rc::new(model));
            binding.handle_reset()
        })
    }

    /// Call this before a reset, so that rows without a [key](RowModel::get_key) can be recognized by their content.
    pub fn prepare_reset(&self) -> Result {
        self.update(|binding| {
            binding.record_fingerprints();
            Ok(())
        })
    }

    /// Reads all rows again. A row that was in the model before keeps its shape.
    pub fn reset(&self) -> Result {
        self.update(Binding::handle_reset)
    }

    /// Call this after inserting `rows`.
    pub fn rows_inserted(&self, rows: Range<usize>) -> Result {
        self.update(|binding| {
            require_rows("rows_inserted", &rows, self.get_model_row_count().saturating_add(rows.len()))?;
            binding.handle_rows_inserted(rows)
        })
    }

    /// Call this after removing `rows`.
    pub fn rows_removed(&self, rows: Range<usize>) -> Result {
        self.update(|binding| {
            require_rows("rows_removed", &rows, self.get_model_row_count())?;
            binding.handle_rows_removed(rows)
        })
    }

    /// Call this after moving `rows`, so that the first of them has the index `to`.
    pub fn rows_moved(&self, rows: Range<usize>, to: usize) -> Result {
        self.update(|binding| {
            let row_count = self.get_model_row_count();
            require_rows("rows_moved", &rows, row_count)?;
            if to > row_count - rows.len() {
                return Err(out_of_range("rows_moved", "to", to, row_count - rows.len() + 1));
            }
            let mut table = binding.table.borrow_mut();
            let ids = table.model_order.remove(rows);
            table.model_order.insert(to, &ids);
            let displays_all = table.display_order.is_none();
            drop(table);
            if displays_all { binding.handle_reorder(Some(to..to + ids.len())) } else { self.displayed_rows_reset() }
        })
    }

    /// Call this after sorting the model. `old_rows` has the previous index of each row. A row whose previous index
    /// is out of range is new, and one that is not listed was removed.
    pub fn rows_reordered(&self, old_rows: &[usize]) -> Result {
        self.update(|binding| binding.handle_layout_change(old_rows))
    }

    /// Call this after changing values in `rows`. With no `roles`, any value may have changed, including the key.
    pub fn rows_changed(&self, rows: Range<usize>, roles: &[Role]) -> Result {
        self.update(|binding| {
            require_rows("rows_changed", &rows, self.get_model_row_count())?;
            let roles = if roles.is_empty() { RoleSet::ALL } else { roles.iter().copied().collect() };
            let ids: Vec<_> = rows.filter_map(|index| binding.table.borrow().model_order.get(index)).collect();
            if !binding.write_back.is_running() {
                for id in &ids {
                    binding.update_row(*id, |row| row.written_roles = row.written_roles.difference(roles));
                }
                binding.revive_unmarked_rows(&ids)?;
            }
            binding.read_rows(&ids, ReadOptions { roles, ..ReadOptions::ALL_ROLES })
        })
    }

    /// Call this after the model has gained or lost roles, or maps them differently.
    pub fn roles_changed(&self) -> Result {
        self.binding.validate_roles();
        self.rows_changed(0..self.get_model_row_count(), &[])
    }

    /// Call this after the model's `rows` were inserted among the displayed rows, starting at index `first`.
    pub fn displayed_rows_inserted(&self, first: usize, rows: &[usize]) -> Result {
        self.update_display_order(|binding| {
            if first > self.count() {
                return Err(out_of_range("displayed_rows_inserted", "first", first, self.count() + 1));
            }
            let mut table = binding.table.borrow_mut();
            let find_id = |index: &usize| {
                let row_count = table.model_order.len();
                table
                    .model_order
                    .get(*index)
                    .ok_or_else(|| out_of_range("displayed_rows_inserted", "rows", index, row_count))
            };
            let ids = rows.iter().map(find_id).collect::<Result<Vec<_>>>()?;
            table.display_order.get_or_insert_with(RowList::default).insert(first, &ids);
            drop(table);
            binding.show_inserted_rows(first, &ids)
        })
    }

    /// Call this after the displayed rows at the indexes `rows` were filtered out or removed.
    pub fn displayed_rows_removed(&self, rows: Range<usize>) -> Result {
        self.update_display_order(|binding| {
            require_rows("displayed_rows_removed", &rows, self.count())?;
            let ids = binding.table.borrow_mut().display_order.as_mut().map(|order| order.remove(rows));
            binding.update_visibilities(&ids.unwrap_or_default())
        })
    }

    /// Call this after any other change to [`RowModel::displayed_rows`].
    pub fn displayed_rows_reset(&self) -> Result {
        self.update(|binding| {
            if binding.defer_display_change() {
                return Ok(());
            }
            // The new order may differ only for rows that an undo will restore.
            binding.display.increment_order_version();
            if binding.read_display_order()? {
                binding.handle_reorder(None)?;
            }
            Ok(())
        })
    }

    fn update_display_order(&self, update: impl FnOnce(&Binding) -> Result) -> Result {
        if self.binding.table.borrow().display_order.is_none() {
            return self.displayed_rows_reset();
        }
        self.update(|binding| if binding.defer_display_change() { Ok(()) } else { update(binding) })
    }

    fn get_model_row_count(&self) -> usize {
        self.binding.table.borrow().model_order.len()
    }

    /// Runs `update` unless the group has been freed, which is reported once.
    fn update(&self, update: impl FnOnce(&Binding) -> Result) -> Result {
        let binding = self.binding.clone();
        binding.group.stage()?;
        if !binding.is_active() {
            if binding.close() {
                binding.report_error(Err(
                    "the group of a ModelShapes was removed or replaced by a load, so its model is no longer shown",
                ));
            }
            return Ok(());
        }
        update(&binding)
    }
}

impl Drop for ModelShapes {
    fn drop(&mut self) {
        // This fails only if the stage was destroyed first.
        self.updater_owner.remove().ok();
        self.binding.close();
    }
}
