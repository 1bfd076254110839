//! Hides the shapes of rows that are filtered out, invalid or not in the model.
//!
//! A hidden shape stays in the group if an arrow, a label or an undo step may refer to it. Otherwise it is detached:
//! retained outside the group, so that it keeps its identity but is not part of the document.

use std::cell::Cell as StdCell;

use relais_scene::{GraphicId, Scene};
use relais_stage::Result;

use super::binding::{Binding, Recording};
use super::cells::Cells;
use super::row_list::RowId;
use super::row_table::{Hidden, RowStatus, RowTable};
use super::{Cell, Role};

#[derive(Default)]
pub(super) struct VisibilityState {
    has_newly_hidden_shapes: StdCell<bool>,
    /// The number of steps that have been committed on the stage.
    step_count: StdCell<u64>,
}

impl VisibilityState {
    pub fn step_count(&self) -> u64 {
        self.step_count.get()
    }

    pub fn increment_step_count(&self) {
        self.step_count.update(|count| count + 1);
    }
}

impl Binding {
    /// Hides or shows the shapes of `ids` according to the state of their rows.
    pub fn update_visibilities(&self, ids: &[RowId]) -> Result {
        if ids.is_empty() {
            return Ok(());
        }
        let has_uncommitted_edits = self.group.stage()?.has_uncommitted_edits();
        self.edit_scene(Recording::Disabled, |scene, table| {
            // Detaching waits until all followers have been looked up, since each edit invalidates that lookup.
            let mut unreferenced = Vec::new();
            for &id in ids {
                self.update_visibility(scene, table, id)?;
            }
            for &id in ids.iter().filter(|_| !has_uncommitted_edits) {
                unreferenced.extend(self.find_detachable_shape(scene, table, id)?.map(|graphic| (id, graphic)));
            }
            for (id, graphic) in unreferenced {
                scene.retain(graphic)?;
                scene.remove(graphic)?;
                table.update_row(id, |row| row.is_detached = true);
            }
            Ok(())
        })
    }

    /// As [`Self::update_visibilities`], but never detaches the shape.
    pub fn update_visibility(&self, scene: &mut Scene, table: &mut RowTable, id: RowId) -> relais_scene::Result<()> {
        let Some((row, graphic)) = table.get_row(id).zip(table.get_graphic(id)) else { return Ok(()) };
        if row.status == RowStatus::Deleted && !self.children.represents_row(scene, graphic, row) {
            // A rollback may return the shape, and must find it as it was.
            return Ok(());
        }
        let is_displayed =
            matches!(row.status, RowStatus::Present | RowStatus::Inserting) && table.displayed().contains(id);
        let must_hide = !is_displayed || row.is_invalid || row.is_marked_removed;
        let must_hide = must_hide && (row.hidden.is_some() || !row.is_uncommitted);
        if must_hide && row.hidden.is_none() {
            self.visibility.has_newly_hidden_shapes.set(true);
        }
        if row.is_detached && is_displayed {
            if scene.parent(graphic)?.is_none() {
                scene.add_child(self.group.id(), graphic)?;
            }
            scene.release(graphic);
            table.update_row(id, |row| {
                row.is_detached = false;
                row.attached_at_step = Some(self.visibility.step_count());
            });
        }
        set_hidden(scene, table, id, must_hide)
    }

    /// The shape of a row that is not displayed, if it is in the group and nothing can refer to it.
    fn find_detachable_shape(
        &self,
        scene: &mut Scene,
        table: &RowTable,
        id: RowId,
    ) -> relais_scene::Result<Option<GraphicId>> {
        let Some((row, graphic)) = table.get_row(id).zip(table.get_graphic(id)) else { return Ok(None) };
        let may_detach = match row.status {
            // Any step since then may restore an arrow to it, or stack another shape above it.
            RowStatus::Present => {
                row.attached_at_step == Some(self.visibility.step_count()) && !table.displayed().contains(id)
            }
            RowStatus::Absent => true,
            RowStatus::Deleted | RowStatus::Inserting => false,
        };
        let is_detachable = may_detach
            && !row.is_in_step
            && scene.parent(graphic).ok().flatten() == Some(self.group.id())
            && scene.followers(graphic)?.is_empty();
        Ok(is_detachable.then_some(graphic))
    }

    /// Deselects hidden shapes, so that deleting the selection cannot remove a row that is filtered out.
    pub fn deselect_hidden_shapes(&self) -> Result {
        if self.visibility.has_newly_hidden_shapes.take() {
            let stage = self.group.stage()?;
            let mut selection = stage.selection().to_vec();
            let table = self.table.borrow();
            selection.retain(|item| table.find_row(item.graphic).and_then(|id| table.get_row(id)?.hidden).is_none());
            drop(table);
            stage.set_selection(selection);
        }
        Ok(())
    }
}

/// Moves the `visible` role between the shape's flag and [`Hidden`].
pub(super) fn set_hidden(
    scene: &mut Scene,
    table: &mut RowTable,
    id: RowId,
    is_hidden: bool,
) -> relais_scene::Result<()> {
    let Some((mut row, graphic)) = table.get_row(id).zip(table.get_graphic(id)) else { return Ok(()) };
    if (!is_hidden && row.hidden.is_none()) || !scene.contains(graphic) {
        return Ok(());
    }
    let was_synced = scene.version(graphic)?.0 == row.synced_version;
    let flag = scene.is_visible(graphic)?;
    let is_visible = flag || row.hidden.is_some_and(|hidden| hidden.is_visible);
    row.hidden = is_hidden.then_some(Hidden { is_visible });
    scene.set_visible(graphic, is_visible && !is_hidden)?;
    if was_synced {
        row.synced_version = scene.version(graphic)?.0;
    }
    table.update_row(id, |old| *old = row);
    Ok(())
}

/// The cells that describe the shape of a row, with the `visible` role of a hidden one.
pub(super) fn describe_shape(scene: &mut Scene, table: &RowTable, id: RowId) -> relais_scene::Result<Option<Cells>> {
    let Some((row, graphic)) = table.get_row(id).zip(table.get_graphic(id)) else { return Ok(None) };
    let mut cells = Cells::from_graphic(scene, graphic)?;
    if let (Some(cells), Some(Hidden { is_visible: true })) = (&mut cells, row.hidden) {
        cells.set(Role::Visible, Cell::Flag(true));
    }
    Ok(cells)
}
