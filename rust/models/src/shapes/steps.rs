//! Takes part in undo steps: writes a step to the model as it is committed, undone and redone.
//!
//! A journal restores whole properties, such as a style, which may hold roles that the application has changed since.
//! So a step keeps a hash of each role as it left it. A role that a replay returns to that value was not changed by
//! the step, and keeps its current value.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use relais_interaction::CallbackResult;
use relais_scene::GraphicId;
use relais_stage::{FinishedEdit, ReplayListener, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ShapeDefaults;
use super::binding::{Binding, Recording, RowErrors};
use super::cells::{CellHashes, Cells};
use super::read::ReadOptions;
use super::row_list::RowId;
use super::row_table::{Row, RowStatus};
use super::visibility::{describe_shape, set_hidden};
use super::write_back::WriteCause;

/// A shape that a step has edited.
struct StepShape {
    graphic: GraphicId,
    /// The roles as the last commit, undo or redo left them.
    hashes: CellHashes,
    /// See `Row::visible_before_edit`.
    visible_before_edit: Option<bool>,
    /// Whether the step inserted its row by adding it to the group, to which an undo does not return it.
    has_inserted_row: bool,
}

/// The part of one step that concerns one binding.
struct RowStep {
    binding: Weak<Binding>,
    shapes: Vec<StepShape>,
    /// The defaults of the shapes in the step's journal.
    defaults: Rc<ShapeDefaults>,
    order_version: u64,
    /// See `DisplayState::restack_count`.
    restack_count: u64,
    /// Whether the step has restacked shapes because it reordered their rows.
    has_restacked: bool,
    is_undone: bool,
    /// The group's version before the current replay, which advances if the replay changes its children.
    group_version: Option<u64>,
}

#[derive(Default)]
pub(super) struct Replay {
    /// The shapes as they were before the current replay. Of several merged steps, the newest takes each entry.
    cells_before: RefCell<FxHashMap<GraphicId, Cells>>,
}

impl Binding {
    /// Writes a step that is about to be committed. An error rejects the step, and leaves the model unchanged.
    pub fn commit_step(self: &Rc<Self>, edit: &FinishedEdit) -> CallbackResult<Option<Box<dyn ReplayListener>>> {
        self.visibility.increment_step_count();
        if !self.can_write() {
            return Ok(None);
        }
        let mut graphics: Vec<_> = edit.added.iter().chain(&edit.removed).chain(&edit.changed).copied().collect();
        for id in self.find_rows(&graphics) {
            self.update_row(id, Row::record_visible_before_edit);
        }
        let changes = self.find_structure_changes(&graphics)?;
        let mut errors = RowErrors::default();
        let mut removal = Ok(());
        let step_graphics: FxHashSet<_> = graphics.iter().copied().collect();
        self.run_write(WriteCause::Commit(&step_graphics), || {
            removal = self.remove_rows(&changes.deleted);
            if removal.is_ok() {
                self.insert_changed_rows(&changes, &mut errors);
                self.write_edited_rows(&mut errors)?;
            }
            Ok(())
        })?;
        removal?;
        let has_restacked = self.display.take_reordered_by_write();
        if has_restacked {
            self.restack_shapes(Recording::Enabled)?;
        }
        self.deselect_hidden_shapes()?;
        self.report_error(errors.into_result());

        graphics
            .retain(|graphic| self.table.borrow().find_row(*graphic).is_some() || self.children.is_orphaned(*graphic));
        let shapes = self.query_scene(|scene, table| {
            let mut shapes = Vec::with_capacity(graphics.len());
            for graphic in graphics {
                let id = table.find_row(graphic).unwrap_or_default();
                let hashes = describe_shape(scene, table, id)?.unwrap_or_default().compute_hashes();
                let mut visible_before_edit = None;
                let mut has_inserted_row = false;
                table.update_row(id, |row| {
                    row.is_in_step = true;
                    has_inserted_row = row.status == RowStatus::Present && std::mem::take(&mut row.requires_group);
                    visible_before_edit = row.visible_before_edit.take();
                });
                shapes.push(StepShape { graphic, hashes, visible_before_edit, has_inserted_row });
            }
            Ok(shapes)
        })?;
        if shapes.is_empty() {
            return Ok(None);
        }
        Ok(Some(Box::new(RowStep {
            binding: Rc::downgrade(self),
            shapes,
            defaults: self.defaults(),
            order_version: self.display.order_version(),
            restack_count: self.display.restack_count(),
            has_restacked,
            is_undone: false,
            group_version: None,
        })))
    }

    fn find_rows(&self, graphics: &[GraphicId]) -> Vec<RowId> {
        let table = self.table.borrow();
        graphics.iter().filter_map(|graphic| table.find_row(*graphic)).collect()
    }
}

impl RowStep {
    fn collect_graphics(&self) -> Vec<GraphicId> {
        self.shapes.iter().map(|shape| shape.graphic).collect()
    }

    /// Makes the shapes equal their rows, and gives hidden ones their `visible` role, which the journal may swap.
    fn prepare_shapes(&self, binding: &Binding) -> Result {
        let mut errors = RowErrors::default();
        binding.run_write(WriteCause::Unrecorded, || binding.write_edited_rows(&mut errors))?;
        binding.report_error(errors.into_result());
        binding.read_rows(&binding.find_rows(&self.collect_graphics()), ReadOptions::ALL_ROLES)?;
        binding.edit_scene(Recording::Disabled, |scene, table| {
            for StepShape { graphic, .. } in &self.shapes {
                set_hidden(scene, table, table.find_row(*graphic).unwrap_or_default(), false)?;
                if let Some(cells) = Cells::from_graphic(scene, *graphic)? {
                    binding.replay.cells_before.borrow_mut().insert(*graphic, cells);
                }
            }
            Ok(())
        })
    }

    /// Reverts the roles that the replay has overwritten although the step did not change them.
    fn revert_unrelated_roles(&mut self, binding: &Binding, errors: &mut RowErrors) -> Result {
        let defaults = binding.defaults();
        binding.edit_scene(Recording::Disabled, |scene, table| {
            for shape in &mut self.shapes {
                let before = binding.replay.cells_before.borrow_mut().remove(&shape.graphic);
                let row = table.find_row(shape.graphic).and_then(|id| table.get_row(id));
                let is_missing = row.is_none_or(|row| row.status == RowStatus::Absent);
                if is_missing {
                    errors.add("a row that the step changed is no longer in the model");
                }
                if shape.visible_before_edit.take() == Some(true) && scene.contains(shape.graphic) {
                    scene.set_visible(shape.graphic, true)?;
                }
                let Some((mut before, after)) = before.zip(Cells::from_graphic(scene, shape.graphic)?) else {
                    continue;
                };
                let hashes = after.compute_hashes();
                for role in before.roles().iter() {
                    if !is_missing && hashes[role as usize] != shape.hashes[role as usize] {
                        before.set(role, None);
                    }
                }
                if let Err(error) = before.update_shape(scene, shape.graphic, &defaults) {
                    errors.add(error);
                }
            }
            Ok(())
        })
    }

    /// Restacks the shapes if the journal has stacked them for an order of rows that has changed since.
    fn correct_stacking(&mut self, binding: &Binding, has_changed_children: bool, has_shown_rows: bool) -> Result {
        let display = &binding.display;
        let has_reordered_rows = display.take_reordered_by_write() || self.has_restacked || has_shown_rows;
        let was_restacked = self.restack_count != display.restack_count();
        let needs_restack = if has_reordered_rows {
            was_restacked || self.order_version != display.order_version()
        } else {
            // A redo repeats a restack that the user asked for.
            was_restacked && has_changed_children && self.is_undone
        };
        if needs_restack {
            return binding.restack_shapes(Recording::Disabled);
        }
        if has_changed_children {
            self.restack_count = display.restack_count();
        }
        Ok(())
    }

    fn write_replayed_shapes(&mut self, binding: &Binding) -> CallbackResult {
        let has_changed_children = self.group_version.take() != Some(binding.group.version()?);
        let mut errors = RowErrors::default();
        self.revert_unrelated_roles(binding, &mut errors)?;
        let graphics = self.collect_graphics();
        let ids = binding.find_rows(&graphics);
        let is_displayed = |id: &RowId| binding.table.borrow().displayed().contains(*id);
        let undisplayed_ids: Vec<_> = ids.iter().copied().filter(|id| !is_displayed(id)).collect();
        for shape in self.shapes.iter().filter(|shape| shape.has_inserted_row) {
            let id = binding.table.borrow().find_row(shape.graphic);
            binding.update_row(id.unwrap_or_default(), |row| row.requires_group = true);
        }
        let changes = binding.find_structure_changes(&graphics)?;
        let old_defaults = std::mem::replace(&mut self.defaults, binding.defaults());
        let mut removal = Ok(());
        binding.run_write(WriteCause::Unrecorded, || {
            removal = binding.remove_rows(&changes.deleted);
            if let Err(error) = binding.restore_rows(&changes.undeleted) {
                errors.add(error);
            }
            if !Rc::ptr_eq(&old_defaults, &self.defaults) {
                binding.apply_defaults(&ids, &old_defaults)?;
            }
            binding.write_rows(&ids, &mut errors);
            Ok(())
        })?;
        if let Err(error) = removal {
            errors.add(error);
            binding.recreate_shapes(&changes.deleted)?;
        }
        binding.update_visibilities(&ids)?;
        self.correct_stacking(binding, has_changed_children, undisplayed_ids.iter().any(is_displayed))?;
        binding.deselect_hidden_shapes()?;
        binding.query_scene(|scene, table| {
            for shape in &mut self.shapes {
                let cells = describe_shape(scene, table, table.find_row(shape.graphic).unwrap_or_default())?;
                shape.hashes = cells.unwrap_or_default().compute_hashes();
            }
            Ok(())
        })?;
        errors.into_result()
    }
}

impl ReplayListener for RowStep {
    fn before_replay(&mut self) {
        if let Some(binding) = self.binding.upgrade().filter(|binding| binding.can_write()) {
            binding.report_error(self.prepare_shapes(&binding));
            self.group_version = binding.group.version().ok();
        }
    }

    fn after_replay(&mut self) -> CallbackResult {
        self.is_undone = !self.is_undone;
        match self.binding.upgrade().filter(|binding| binding.is_active()) {
            Some(binding) if binding.can_write() => self.write_replayed_shapes(&binding),
            Some(_) => Err("the step cannot be written to the model while the model is changing".into()),
            None => Err("the step changed rows of a ModelShapes that no longer exists".into()),
        }
    }
}
