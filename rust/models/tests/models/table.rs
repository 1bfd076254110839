//! A table that can be sorted, filtered and reset, and that counts its reads and writes.

use std::cell::{Cell as StdCell, OnceCell, RefCell};
use std::ops::Range;
use std::rc::{Rc, Weak};

use relais_interaction::CallbackResult;
use relais_models::{Cell, ModelShapes, RemovedRow, Role, RowModel, ShapeDefaults};
use relais_stage::{Graphic, Stage};

/// `name` is no role. The table rounds `x` to an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub name: &'static str,
    pub x: f64,
    pub y: f64,
    pub width: f64,
}

pub const fn record(name: &'static str, x: f64) -> Record {
    Record { name, x, y: 0.0, width: 5.0 }
}

#[derive(Default)]
pub struct Table {
    pub records: RefCell<Vec<Record>>,
    /// If set, the records with an `x` below it are displayed, sorted by `x`.
    pub x_limit: StdCell<Option<f64>>,
    is_descending: StdCell<bool>,
    pub uses_name_as_key: StdCell<bool>,
    pub is_read_only: StdCell<bool>,
    /// The name of a record that cannot be removed.
    pub protected_name: StdCell<&'static str>,
    pub read_count: StdCell<usize>,
    pub write_count: StdCell<usize>,
    pub removal_count: StdCell<usize>,
    pub errors: Rc<RefCell<Vec<String>>>,
    shapes: OnceCell<ModelShapes>,
}

impl Table {
    /// A table whose shapes are in the root of `stage`, and which collects the stage's errors.
    pub fn bind(stage: &Stage, records: &[Record]) -> Rc<Self> {
        let table = Rc::new(Self { records: records.to_vec().into(), ..Self::default() });
        let errors = table.errors.clone();
        stage.on_error(move |message| errors.borrow_mut().push(message.to_owned()));
        let shapes = ModelShapes::new(&stage.root(), TableModel(Rc::downgrade(&table)), ShapeDefaults::default());
        table.shapes.get_or_init(|| shapes.unwrap());
        table
    }

    pub fn shapes(&self) -> &ModelShapes {
        self.shapes.get().unwrap()
    }

    pub fn get_shape(&self, row: usize) -> Graphic {
        self.shapes().graphic_at(row).unwrap()
    }

    pub fn copy_records(&self) -> Vec<Record> {
        self.records.borrow().clone()
    }

    pub fn set_x_limit(&self, limit: f64) {
        self.x_limit.set(Some(limit));
        self.update_display();
    }

    pub fn reverse_sort_order(&self) {
        self.is_descending.update(|is_descending| !is_descending);
        self.update_display();
    }

    pub fn insert_records(&self, first: usize, records: &[Record]) {
        self.records.borrow_mut().splice(first..first, records.iter().copied());
        self.shapes().rows_inserted(first..first + records.len()).unwrap();
        self.update_display();
    }

    pub fn remove_records(&self, rows: Range<usize>) -> Vec<Record> {
        let removed = self.records.borrow_mut().drain(rows.clone()).collect();
        self.shapes().rows_removed(rows).unwrap();
        self.update_display();
        removed
    }

    pub fn edit_record(&self, row: usize, roles: &[Role], edit: impl FnOnce(&mut Record)) {
        edit(&mut self.records.borrow_mut()[row]);
        self.shapes().rows_changed(row..row + 1, roles).unwrap();
        self.update_display();
    }

    pub fn reset_records(&self, records: &[Record]) {
        self.shapes().prepare_reset().unwrap();
        self.records.replace(records.to_vec());
        self.shapes().reset().unwrap();
    }

    fn update_display(&self) {
        if self.x_limit.get().is_some() {
            self.shapes().displayed_rows_reset().unwrap();
        }
    }
}

struct TableModel(Weak<Table>);

impl TableModel {
    fn get_table(&self) -> Rc<Table> {
        self.0.upgrade().unwrap()
    }

    fn get_writable_table(&self) -> CallbackResult<Rc<Table>> {
        Ok(Some(self.get_table()).filter(|table| !table.is_read_only.get()).ok_or("the table is read-only")?)
    }

    fn get_record(&self, row: usize) -> Record {
        self.get_table().records.borrow()[row]
    }
}

fn set_field(record: &mut Record, role: Role, value: &Cell) {
    match (role, value) {
        (Role::X, Cell::Number(x)) => record.x = x.round(),
        (Role::Y, Cell::Number(y)) => record.y = *y,
        (Role::Width, Cell::Number(width)) => record.width = *width,
        _ => {}
    }
}

impl RowModel for TableModel {
    fn row_count(&self) -> usize {
        self.get_table().records.borrow().len()
    }

    fn has_role(&self, role: Role) -> bool {
        matches!(role, Role::X | Role::Y | Role::Width)
    }

    fn get_cell(&self, row: usize, role: Role) -> Option<Cell> {
        self.get_table().read_count.update(|count| count + 1);
        let record = self.get_record(row);
        Some(Cell::Number(match role {
            Role::X => record.x,
            Role::Y => record.y,
            _ => record.width,
        }))
    }

    fn set_cell(&self, row: usize, role: Role, value: &Cell) -> CallbackResult {
        let table = self.get_writable_table()?;
        table.write_count.update(|count| count + 1);
        table.edit_record(row, &[], |record| set_field(record, role, value));
        Ok(())
    }

    fn remove_rows(&self, rows: Range<usize>) -> CallbackResult<Vec<RemovedRow>> {
        let table = self.get_writable_table()?;
        if rows.clone().any(|row| self.get_record(row).name == table.protected_name.get()) {
            return Err("the record is protected".into());
        }
        table.removal_count.update(|count| count + 1);
        Ok(table.remove_records(rows).into_iter().map(|record| Box::new(record) as RemovedRow).collect())
    }

    fn restore_rows(&self, first: usize, removed: &[&RemovedRow]) -> CallbackResult {
        let records: Vec<Record> = removed.iter().map(|row| *row.downcast_ref().unwrap()).collect();
        self.get_writable_table()?.insert_records(first, &records);
        Ok(())
    }

    fn append_row(&self, values: &[(Role, Cell)]) -> CallbackResult {
        let mut appended = record("new", 0.0);
        for (role, value) in values {
            set_field(&mut appended, *role, value);
        }
        self.get_writable_table()?.insert_records(self.row_count(), &[appended]);
        Ok(())
    }

    fn get_key(&self, row: usize) -> Option<String> {
        self.get_table().uses_name_as_key.get().then(|| self.get_record(row).name.into())
    }

    fn displayed_rows(&self) -> Option<Vec<usize>> {
        let limit = self.get_table().x_limit.get()?;
        let mut rows: Vec<_> = (0..self.row_count()).filter(|row| self.get_record(*row).x < limit).collect();
        rows.sort_by(|first, second| self.get_record(*first).x.total_cmp(&self.get_record(*second).x));
        if self.get_table().is_descending.get() {
            rows.reverse();
        }
        Some(rows)
    }
}

/// The `x` of each visible shape from the bottom up, after a frame.
pub fn list_visible_x(stage: &Stage) -> Vec<f64> {
    stage.frame();
    let shapes = stage.root().children().unwrap();
    shapes.iter().filter(|shape| shape.is_visible().unwrap()).map(|shape| shape.position().unwrap().x).collect()
}
