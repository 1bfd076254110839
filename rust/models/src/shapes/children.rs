//! Detects shapes that have entered or left the group.

use std::cell::{Cell, RefCell};

use relais_scene::{GraphicId, Scene};
use relais_stage::{Graphic, Result, Stage};
use rustc_hash::FxHashMap;

use super::Role;
use super::binding::{Binding, Recording};
use super::cells::Cells;
use super::row_list::RowId;
use super::row_table::{Row, RowStatus, RowTable};

/// Why a child of the group gets no row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exclusion {
    /// It is a label, was loaded, was in the group first, or the model rejected it.
    Unrelated,
    /// The application removed its row. It is removed again if an undo restores it.
    Orphaned,
}

pub(super) struct Children {
    group: GraphicId,
    /// The group's version when its children were last compared with the rows.
    scanned_version: Cell<Option<u64>>,
    load_count: Cell<u64>,
    exclusions: RefCell<FxHashMap<GraphicId, Exclusion>>,
}

/// The rows that must be removed from the model or added to it, so that it matches the shapes.
#[derive(Default)]
pub(super) struct StructureChanges {
    pub deleted: Vec<RowId>,
    pub undeleted: Vec<RowId>,
    pub added: Vec<GraphicId>,
}

impl Children {
    pub fn new(group: &Graphic) -> Result<Self> {
        let exclusions = group.children()?.iter().map(|child| (child.id(), Exclusion::Unrelated)).collect();
        Ok(Self {
            group: group.id(),
            scanned_version: Cell::new(Some(group.version()?)),
            load_count: Cell::new(group.stage()?.load_count()),
            exclusions: RefCell::new(exclusions),
        })
    }

    /// Runs an edit that needs no scan of the children afterwards.
    pub fn exclude_edit<T>(&self, scene: &mut Scene, edit: impl FnOnce(&mut Scene) -> T) -> T {
        let get_version = |scene: &mut Scene| scene.version(self.group).ok().map(|version| version.0);
        let was_scanned = self.scanned_version.get() == get_version(scene);
        let result = edit(scene);
        if was_scanned {
            self.scanned_version.set(get_version(scene));
        }
        result
    }

    pub fn request_scan(&self) {
        self.scanned_version.set(None);
    }

    pub fn exclude_graphic(&self, graphic: GraphicId) {
        self.exclusions.borrow_mut().insert(graphic, Exclusion::Unrelated);
    }

    pub fn include_graphic(&self, graphic: GraphicId) {
        self.exclusions.borrow_mut().remove(&graphic);
    }

    pub fn finish_load(&self, stage: &Stage) {
        self.load_count.set(stage.load_count());
    }

    /// Call when no step could restore an orphaned shape. One that the application adds again is then an ordinary shape.
    pub fn clear_orphans(&self) {
        self.exclusions.borrow_mut().retain(|_, exclusion| *exclusion != Exclusion::Orphaned);
    }

    pub fn is_orphaned(&self, graphic: GraphicId) -> bool {
        self.exclusions.borrow().get(&graphic) == Some(&Exclusion::Orphaned)
    }

    /// Whether a load has begun, and [`Binding::handle_load`] has not yet run.
    pub fn is_loading(&self, stage: &Stage) -> bool {
        self.load_count.get() != stage.load_count()
    }

    /// Whether `graphic`, the shape of `row`, is where it must be for the row to exist.
    pub fn represents_row(&self, scene: &Scene, graphic: GraphicId, row: Row) -> bool {
        let parent = scene.parent(graphic).ok().flatten();
        row.is_detached || if row.requires_group { parent == Some(self.group) } else { parent.is_some() }
    }

    /// Separates a row from its shape, and removes the shape unless an undo has returned it to another group.
    pub fn discard_shape(&self, scene: &mut Scene, table: &mut RowTable, id: RowId) -> relais_scene::Result<()> {
        let Some((row, graphic)) = table.get_row(id).zip(table.set_graphic(id, None)) else { return Ok(()) };
        if row.is_detached {
            scene.release(graphic);
            table.update_row(id, |row| row.is_detached = false);
        }
        if row.requires_group && !self.represents_row(scene, graphic, row) {
            Ok(())
        } else {
            self.remove_shape(scene, graphic)
        }
    }

    /// Removes a shape that no longer has a row.
    fn remove_shape(&self, scene: &mut Scene, graphic: GraphicId) -> relais_scene::Result<()> {
        if scene.contains(graphic) {
            scene.remove(graphic)?;
        }
        if scene.contains(graphic) {
            self.exclusions.borrow_mut().insert(graphic, Exclusion::Orphaned);
        }
        Ok(())
    }

    /// Compares `graphics` with the rows. Removes orphaned shapes that are in a group again.
    fn find_changes(
        &self,
        scene: &mut Scene,
        table: &mut RowTable,
        graphics: impl IntoIterator<Item = GraphicId>,
    ) -> relais_scene::Result<StructureChanges> {
        let mut changes = StructureChanges::default();
        for graphic in graphics {
            let parent = scene.parent(graphic).ok().flatten();
            if let Some(id) = table.find_row(graphic) {
                if parent.is_some() {
                    table.update_row(id, |row| row.is_reparented = parent != Some(self.group));
                }
                let has_shape = table.get_row(id).is_some_and(|row| self.represents_row(scene, graphic, row));
                if !has_shape && table.has_status(id, RowStatus::Present) {
                    changes.deleted.push(id);
                } else if has_shape && table.has_status(id, RowStatus::Deleted) {
                    changes.undeleted.push(id);
                }
            } else if self.is_orphaned(graphic) {
                self.remove_shape(scene, graphic)?;
            } else if parent == Some(self.group) && !self.exclusions.borrow().contains_key(&graphic) {
                if scene.attachment(graphic)?.is_none()
                    && Cells::from_graphic(scene, graphic)?.is_some_and(|cells| cells.get(Role::Shape).is_some())
                {
                    changes.added.push(graphic);
                } else {
                    self.exclude_graphic(graphic);
                }
            }
        }
        Ok(changes)
    }
}

impl Binding {
    /// The changes among `graphics`, which one step has edited.
    pub fn find_structure_changes(&self, graphics: &[GraphicId]) -> Result<StructureChanges> {
        self.edit_scene(Recording::Disabled, |scene, table| {
            self.children.find_changes(scene, table, graphics.iter().copied())
        })
    }

    /// The changes among all children and rows, if the group was edited since the last scan.
    pub fn scan_children(&self) -> Result<StructureChanges> {
        let children = &self.children;
        let version = Some(self.group.version()?);
        if children.scanned_version.replace(version) == version {
            return Ok(StructureChanges::default());
        }
        let mut unrestorable = Vec::new();
        let mut shapeless = Vec::new();
        let is_unchanged = |row: Row| row.status == RowStatus::Present && !row.is_reparented;
        let changes = self.edit_scene(Recording::Disabled, |scene, table| {
            children.exclusions.borrow_mut().retain(|graphic, _| scene.contains(*graphic));
            let mut graphics = Vec::new();
            let mut unchanged = slotmap::SecondaryMap::new();
            for child in scene.children(children.group)? {
                match table.find_row(child) {
                    Some(id) if table.get_row(id).is_some_and(is_unchanged) => _ = unchanged.insert(id, ()),
                    Some(_) => {}
                    None => graphics.push(child),
                }
            }
            for id in table.collect_ids().into_iter().filter(|id| !unchanged.contains_key(*id)) {
                let Some((row, graphic)) = table.get_row(id).zip(table.get_graphic(id)) else { continue };
                match (scene.contains(graphic), row.status) {
                    (false, RowStatus::Deleted) if !table.model_order.contains(id) => unrestorable.push(id),
                    // It may have been freed with its other group, which is no request to remove the row.
                    (false, RowStatus::Present) if row.is_reparented => shapeless.push(id),
                    _ => graphics.push(graphic),
                }
            }
            children.find_changes(scene, table, graphics)
        })?;
        self.destroy_rows(&unrestorable)?;
        self.recreate_shapes(&shapeless)?;
        Ok(changes)
    }

    /// Gives new shapes to rows that stay in the model although their shapes were removed.
    pub fn recreate_shapes(&self, ids: &[RowId]) -> Result {
        if ids.is_empty() {
            return Ok(());
        }
        self.edit_scene(Recording::Disabled, |scene, table| {
            ids.iter().try_for_each(|id| self.children.discard_shape(scene, table, *id))
        })?;
        self.create_shapes(ids)?;
        self.handle_reorder(None)
    }
}
