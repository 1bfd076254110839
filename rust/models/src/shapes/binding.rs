//! The state that connects one model to one group, and the helpers that all directions of synchronization use.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use relais_interaction::CallbackResult;
use relais_scene::{GraphicId, Scene};
use relais_stage::{Graphic, Result};

use super::cells::Cells;
use super::children::Children;
use super::display::DisplayState;
use super::identity::Identities;
use super::roles::RoleSet;
use super::row_edits::RowEdits;
use super::row_list::RowId;
use super::row_table::{Row, RowStatus, RowTable};
use super::steps::Replay;
use super::visibility::VisibilityState;
use super::write_back::WriteBack;
use super::{Role, RowModel, ShapeDefaults};

/// Whether an edit to the scene becomes part of the step that is being committed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recording {
    Enabled,
    Disabled,
}

/// No `RefCell` is borrowed while the model or the stage is called. The fields of each module's state are private to it.
pub(super) struct Binding {
    pub group: Graphic,
    model: RefCell<Rc<dyn RowModel>>,
    defaults: RefCell<Rc<ShapeDefaults>>,
    pub table: RefCell<RowTable>,
    pub children: Children,
    pub display: DisplayState,
    pub identities: Identities,
    pub replay: Replay,
    pub row_edits: RowEdits,
    pub visibility: VisibilityState,
    pub write_back: WriteBack,
    is_closed: Cell<bool>,
    reported_role_error: RefCell<Option<String>>,
}

/// Collects the errors of a batch into one message, since a million rows may have the same one.
#[derive(Default)]
pub(super) struct RowErrors {
    first_message: Option<String>,
    count: usize,
}

impl RowErrors {
    pub fn add(&mut self, error: impl Display) {
        self.first_message.get_or_insert_with(|| error.to_string());
        self.count += 1;
    }

    pub fn add_row_result(&mut self, index: usize, result: CallbackResult) {
        if let Err(error) = result {
            self.add(format_args!("row {index} of the model: {error}"));
        }
    }

    pub fn into_result(self) -> CallbackResult {
        match (self.first_message, self.count) {
            (None, _) => Ok(()),
            (Some(message), 1) => Err(message.into()),
            (Some(message), count) => Err(format!("{message} ({count} rows have errors)").into()),
        }
    }
}

impl Binding {
    pub fn new(group: &Graphic, model: Rc<dyn RowModel>, defaults: ShapeDefaults) -> Result<Self> {
        Ok(Self {
            group: group.clone(),
            model: RefCell::new(model),
            defaults: RefCell::new(Rc::new(defaults)),
            table: RefCell::default(),
            children: Children::new(group)?,
            display: DisplayState::default(),
            identities: Identities::default(),
            replay: Replay::default(),
            row_edits: RowEdits::default(),
            visibility: VisibilityState::default(),
            write_back: WriteBack::new(group)?,
            is_closed: Cell::new(false),
            reported_role_error: RefCell::default(),
        })
    }

    pub fn model(&self) -> Rc<dyn RowModel> {
        self.model.borrow().clone()
    }

    pub fn set_model(&self, model: Rc<dyn RowModel>) {
        self.model.replace(model);
    }

    pub fn defaults(&self) -> Rc<ShapeDefaults> {
        self.defaults.borrow().clone()
    }

    pub fn replace_defaults(&self, defaults: ShapeDefaults) -> Rc<ShapeDefaults> {
        self.defaults.replace(Rc::new(defaults))
    }

    /// Whether the `ModelShapes`, its stage and its group all still exist.
    pub fn is_active(&self) -> bool {
        !self.is_closed.get() && self.group.is_valid()
    }

    /// Removes all shapes and stops synchronizing. Returns whether it was open.
    pub fn close(&self) -> bool {
        let ids = self.table.borrow().collect_ids();
        // This fails only if the stage was destroyed first.
        self.destroy_rows(&ids).ok();
        self.table.take();
        !self.is_closed.replace(true)
    }

    pub fn report_error(&self, result: std::result::Result<(), impl Display>) {
        if let (Err(error), Ok(stage)) = (result, self.group.stage()) {
            stage.report(&error);
        }
    }

    /// Reports roles that the model lacks, once for each distinct message.
    pub fn validate_roles(&self) {
        if self.table.borrow().model_order.len() > 0 {
            let message = self.model().validate_roles().err().map(|error| error.to_string());
            if self.reported_role_error.replace(message.clone()) != message {
                self.report_error(message.map_or(Ok(()), Err));
            }
        }
    }

    /// Calls `access` with the scene and the table. It is for reading the scene; see [`Self::edit_scene`].
    pub fn query_scene<T>(
        &self,
        access: impl FnOnce(&mut Scene, &mut RowTable) -> relais_scene::Result<T>,
    ) -> Result<T> {
        self.group.with_scene(|scene, _| access(scene, &mut self.table.borrow_mut()))
    }

    /// Edits the scene on behalf of the model, so that the edit is not mistaken for one to write back.
    pub fn edit_scene<T>(
        &self,
        recording: Recording,
        edit: impl FnOnce(&mut Scene, &mut RowTable) -> relais_scene::Result<T>,
    ) -> Result<T> {
        let run = || self.query_scene(|scene, table| self.children.exclude_edit(scene, |scene| edit(scene, table)));
        match recording {
            Recording::Enabled => run(),
            Recording::Disabled => self.group.stage()?.without_recording(run)?,
        }
    }

    pub fn get_index(&self, id: RowId) -> Option<usize> {
        self.table.borrow().model_order.index_of(id)
    }

    /// The state and the shape of a row that is in the model and has a shape.
    pub fn get_present_row(&self, id: RowId) -> Option<(Row, GraphicId)> {
        let table = self.table.borrow();
        table.get_row(id).filter(|row| row.status == RowStatus::Present).zip(table.get_graphic(id))
    }

    pub fn update_row(&self, id: RowId, update: impl FnOnce(&mut Row)) {
        self.table.borrow_mut().update_row(id, update);
    }

    pub fn get_model_roles(&self) -> RoleSet {
        let model = self.model();
        Role::ALL.into_iter().filter(|role| model.has_role(*role)).collect()
    }

    pub fn read_cells(&self, index: usize, roles: RoleSet) -> Cells {
        let model = self.model();
        let mut cells = Cells::default();
        for role in roles.iter() {
            cells.set(role, model.get_cell(index, role));
        }
        cells
    }

    /// Reads the cells of a row that has a shape. In a model that reads missing values as zero, a zero is missing
    /// unless the role is among the row's `stored_roles`.
    pub fn read_stored_cells(&self, index: usize, roles: RoleSet, stored_roles: RoleSet) -> Cells {
        let mut cells = self.read_cells(index, roles);
        if self.model().reads_missing_as_zero() {
            for role in roles.difference(stored_roles).iter() {
                if cells.is_zero(role) {
                    cells.set(role, None);
                }
            }
        }
        cells
    }

    pub fn read_key(&self, index: usize) -> Option<Rc<str>> {
        self.model().get_key(index).map(Rc::from)
    }
}
