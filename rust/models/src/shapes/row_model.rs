//! The interface to an application's rows.

use std::any::Any;
use std::ops::Range;

use relais_interaction::CallbackResult;

use super::{Cell, Role};

/// Everything that a model needs to restore a removed row, including the data that no [`Role`] covers.
pub type RemovedRow = Box<dyn Any>;

/// The value of a cell in the model's native representation, such as a colour name or a null.
pub type SavedCell = Box<dyn Any>;

/// A table with one shape for each row. Its methods are called with nothing borrowed.
///
/// It must notify its [`ModelShapes`](super::ModelShapes) of every insertion and removal, including those that these
/// methods make. A read-only model implements the first three methods. An error's message is reported as the cause.
#[expect(unused_variables, reason = "the default methods document their parameters")]
pub trait RowModel {
    /// The number of rows, including those that are not [displayed](Self::displayed_rows).
    fn row_count(&self) -> usize;

    /// Whether any row can have `role`. Other roles are never read or written.
    fn has_role(&self, role: Role) -> bool;

    /// The value of `role` in `row`, or `None` if the row has none.
    fn get_cell(&self, row: usize, role: Role) -> Option<Cell>;

    /// Whether a missing number or flag reads as zero or false, as in QML's `ListModel`. Such a value then counts as
    /// missing in a row that is older than the role, and so does a size of zero by zero in a new row.
    fn reads_missing_as_zero(&self) -> bool {
        false
    }

    /// Stores a changed property of a shape. The cell is then read back, so the model may round `value`.
    fn set_cell(&self, row: usize, role: Role, value: &Cell) -> CallbackResult {
        Err("the model is read-only".into())
    }

    /// Copies a cell before it is overwritten. Needed only if a [`Cell`] cannot represent it exactly.
    fn save_cell(&self, row: usize, role: Role) -> Option<SavedCell> {
        None
    }

    /// Writes back a result of [`Self::save_cell`], because the shape has that value again.
    fn restore_cell(&self, row: usize, role: Role, saved: &SavedCell) -> CallbackResult {
        Err("the model does not implement restore_cell()".into())
    }

    /// Called after the writes to each row, and after each batch of removals or insertions.
    fn submit(&self) -> CallbackResult {
        Ok(())
    }

    /// Removes all of `rows` and returns one entry for each, or removes none. It must fail if
    /// [`Self::restore_rows`] could not restore them exactly.
    fn remove_rows(&self, rows: Range<usize>) -> CallbackResult<Vec<RemovedRow>> {
        Err("the model cannot remove rows".into())
    }

    /// Whether [`Self::remove_rows`] and [`Self::restore_rows`] accept more than one row.
    fn supports_ranges(&self) -> bool {
        true
    }

    /// Inserts all of `removed`, starting at index `first`, or inserts none.
    fn restore_rows(&self, first: usize, removed: &[&RemovedRow]) -> CallbackResult {
        Err("the model cannot restore rows".into())
    }

    /// For a model that removes rows only when it is saved: whether `row` is marked for removal. Its shape is hidden.
    fn is_marked_removed(&self, row: usize) -> bool {
        false
    }

    /// Restores a row that [`Self::remove_rows`] has only marked for removal.
    fn unmark_removed(&self, row: usize, removed: &RemovedRow) -> CallbackResult {
        Err("the model does not implement unmark_removed()".into())
    }

    /// Appends a row for a shape that was added to the group.
    fn append_row(&self, values: &[(Role, Cell)]) -> CallbackResult {
        Err("the model cannot append rows".into())
    }

    /// A unique value that identifies `row` across a reset, or a removal and an insertion.
    fn get_key(&self, row: usize) -> Option<String> {
        None
    }

    /// A hash of the data in `row` that no role covers, if there is any. It identifies a row that has no key.
    fn hash_other_data(&self, row: usize) -> Option<u64> {
        None
    }

    /// For a sorted or filtered view: the rows that it displays, in its order. `None` displays all rows in order.
    fn displayed_rows(&self) -> Option<Vec<usize>> {
        None
    }

    /// Fails if the application has named a role that the model lacks. Called once the model has rows.
    fn validate_roles(&self) -> CallbackResult {
        Ok(())
    }
}
