//! From the model to the shapes: creating, updating and destroying the shape of a row.

use relais_scene::Shape;
use relais_stage::Result;

use super::binding::{Binding, Recording, RowErrors};
use super::cells::Cells;
use super::defaults::replace_default_style;
use super::roles::RoleSet;
use super::row_list::RowId;
use super::row_table::{Hidden, Row};
use super::{Cell, Role, ShapeDefaults};

/// How [`Binding::read_rows`] updates shapes.
#[derive(Clone, Copy)]
pub(super) struct ReadOptions {
    pub roles: RoleSet,
    pub recording: Recording,
    /// Whether to apply [`Cells::normalize_transform`] to shapes whose row has a size.
    pub normalizes: bool,
}

impl ReadOptions {
    pub const ALL_ROLES: Self = Self { roles: RoleSet::ALL, recording: Recording::Disabled, normalizes: false };
}

impl Binding {
    /// Creates the shapes of `ids` on top of the group. An invalid row gets a hidden placeholder.
    pub fn create_shapes(&self, ids: &[RowId]) -> Result {
        let roles = self.get_model_roles();
        let defaults = self.defaults();
        let mut errors = RowErrors::default();
        for &id in ids {
            let Some(index) = self.get_index(id) else { continue };
            let mut cells = self.read_cells(index, roles);
            let has_no_size = [Role::Width, Role::Height].map(|role| cells.get(role).is_none() || cells.is_zero(role));
            if has_no_size == [true; 2] && self.model().reads_missing_as_zero() {
                cells.set(Role::Width, None);
                cells.set(Role::Height, None);
            }
            let is_marked_removed = self.model().is_marked_removed(index);
            self.edit_scene(Recording::Disabled, |scene, table| {
                let Some(old) = table.get_row(id) else { return Ok(()) };
                let mut row = Row {
                    status: old.status,
                    was_hidden_by_edit: old.was_hidden_by_edit,
                    stored_roles: cells.roles(),
                    is_marked_removed,
                    ..Row::default()
                };
                let graphic = match cells.add_shape(scene, self.group.id(), &defaults) {
                    Ok(graphic) => graphic,
                    Err(error) => {
                        errors.add_row_result(index, Err(error));
                        row.is_invalid = true;
                        row.stored_roles = RoleSet::ALL;
                        scene.add(self.group.id(), Shape::rect(0.0, 0.0, 0.0, 0.0))?
                    }
                };
                row.synced_version = scene.version(graphic)?.0;
                row.attached_at_step = Some(self.visibility.step_count());
                table.set_graphic(id, Some(graphic));
                table.update_row(id, |old| *old = row);
                self.update_visibility(scene, table, id)
            })?;
        }
        self.report_error(errors.into_result());
        Ok(())
    }

    /// Updates the shapes of `ids` from the model. Unwritten edits to other roles survive.
    pub fn read_rows(&self, ids: &[RowId], options: ReadOptions) -> Result {
        if self.write_back.defer_read(ids) {
            return Ok(());
        }
        let model_roles = self.get_model_roles();
        let mut errors = RowErrors::default();
        for &id in ids {
            self.read_row(id, model_roles, options, &mut errors)?;
        }
        self.report_error(errors.into_result());
        Ok(())
    }

    fn read_row(&self, id: RowId, model_roles: RoleSet, options: ReadOptions, errors: &mut RowErrors) -> Result {
        let Some(index) = self.get_index(id) else { return Ok(()) };
        if options.roles == RoleSet::ALL {
            let key = self.read_key(index);
            self.table.borrow_mut().set_key(id, key);
        }
        let Some((row, graphic)) = self.get_present_row(id) else { return Ok(()) };
        let is_marked_removed = self.model().is_marked_removed(index);
        let roles = if row.is_invalid || options.roles.contains(Role::Shape) { RoleSet::ALL } else { options.roles };
        let mut cells = self.read_stored_cells(index, roles.intersection(model_roles), row.stored_roles);
        let stored_roles = row.stored_roles.difference(roles).union(cells.roles());
        let defaults = self.defaults();
        let is_hidden = self.edit_scene(options.recording, |scene, table| {
            let Ok(old_version) = scene.version(graphic) else { return Ok(false) };
            let is_text = scene.kind(graphic)? == relais_scene::Kind::Text;
            for role in row.stored_roles.difference(stored_roles).iter() {
                cells.set(role, defaults.get_cell(role, is_text));
            }
            let mut hidden = row.hidden;
            if let (Some(hidden), Some(is_visible)) = (&mut hidden, cells.get_flag(Role::Visible)) {
                *hidden = Hidden { is_visible };
                cells.set(Role::Visible, None);
            }
            let mut result = cells.update_shape(scene, graphic, &defaults);
            if options.normalizes && stored_roles.contains_any(&[Role::Width, Role::Height]) {
                result = result.and_then(|()| Cells::normalize_transform(scene, graphic, &defaults));
            }
            let new_version = scene.version(graphic)?.0;
            table.update_row(id, |row| {
                row.hidden = hidden;
                row.is_invalid = result.is_err();
                row.is_marked_removed = is_marked_removed;
                if result.is_ok() {
                    row.stored_roles = stored_roles;
                }
                if old_version.0 == row.synced_version || roles == RoleSet::ALL {
                    row.synced_version = new_version;
                }
            });
            let is_hidden = hidden.is_some() || result.is_err() || is_marked_removed || !table.displayed().contains(id);
            errors.add_row_result(index, result);
            Ok(is_hidden)
        })?;
        if is_hidden { self.update_visibilities(&[id]) } else { Ok(()) }
    }

    /// Gives the shapes of `ids` the current defaults, wherever they still have those of `old`.
    pub fn apply_defaults(&self, ids: &[RowId], old: &ShapeDefaults) -> Result {
        let new = self.defaults();
        // A shape of another kind needs roles that the old one did not use.
        let roles = if old.shape == new.shape { RoleSet::EMPTY } else { self.get_model_roles() };
        let mut invalid = Vec::new();
        for &id in ids {
            let Some((row, graphic)) = self.get_present_row(id) else { continue };
            let Some(index) = self.get_index(id) else { continue };
            let row_cells = self.read_stored_cells(index, roles, row.stored_roles);
            let is_valid = !row.is_invalid
                && self.edit_scene(Recording::Disabled, |scene, table| {
                    let Some(current) =
                        Cells::from_graphic(scene, graphic)?.filter(|cells| cells.get(Role::Shape).is_some())
                    else {
                        return Ok(true);
                    };
                    let was_synced = scene.version(graphic)?.0 == row.synced_version;
                    let changes = collect_geometry_changes(&current, &row_cells, row.stored_roles, old, &new);
                    let result = changes.update_shape(scene, graphic, &new).and_then(|()| {
                        let style = replace_default_style(
                            scene.style(graphic)?.to_style(),
                            row.stored_roles,
                            old.get_style(current.is_text_shape()),
                            new.get_style(scene.kind(graphic)? == relais_scene::Kind::Text),
                        );
                        if style != scene.style(graphic)?.to_style() {
                            scene.set_style(graphic, style)?;
                        }
                        Ok(())
                    });
                    let version = scene.version(graphic)?.0;
                    if was_synced {
                        table.update_row(id, |row| row.synced_version = version);
                    }
                    Ok(result.is_ok())
                })?;
            if !is_valid {
                self.update_row(id, |row| row.stored_roles = RoleSet::ALL);
                invalid.push(id);
            }
        }
        // This applies every default again, and reports those that are invalid.
        self.read_rows(&invalid, ReadOptions::ALL_ROLES)
    }

    /// Forgets rows and removes their shapes.
    pub fn destroy_rows(&self, ids: &[RowId]) -> Result {
        self.identities.forget_rows(&self.table.borrow(), ids);
        self.row_edits.forget_rows(ids);
        self.edit_scene(Recording::Disabled, |scene, table| {
            for &id in ids {
                self.children.discard_shape(scene, table, id)?;
                table.remove_row(id);
            }
            Ok(())
        })
    }
}

/// The cells that change the kind and the size of the shape `current` from the defaults `old` to `new`.
fn collect_geometry_changes(
    current: &Cells,
    row_cells: &Cells,
    stored_roles: RoleSet,
    old: &ShapeDefaults,
    new: &ShapeDefaults,
) -> Cells {
    let mut changes = Cells::default();
    for (role, cell) in row_cells.iter().filter(|(role, _)| current.get(*role).is_none()) {
        changes.set(role, cell.clone());
    }
    for role in [Role::Shape, Role::Width, Role::Height] {
        let is_old_default = |value: &Cell| old.results_in(role, false, value);
        if !stored_roles.contains(role) && current.get(role).is_some_and(is_old_default) {
            changes.set(role, new.get_cell(role, false));
        }
    }
    changes
}
