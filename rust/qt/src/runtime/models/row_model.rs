//! C++'s `RowSource` as a [`RowModel`].

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt_lib::{QList, QVariant};
use relais::interaction::CallbackResult;
use relais::models::{Cell, RemovedRow, Role, RowModel, SavedCell};
use relais::{Point, WeakStage};

use crate::bridge::data_api::ffi::{CellKind, RowCell, RowSource};
use crate::convert::scene_values::{color_from_argb, color_to_argb};

#[derive(Clone)]
pub struct QtRowModel {
    source: Rc<UniquePtr<RowSource>>,
    stage: WeakStage,
}

impl QtRowModel {
    pub fn new(source: UniquePtr<RowSource>, stage: WeakStage) -> Self {
        Self { source: Rc::new(source), stage }
    }

    pub fn source(&self) -> &RowSource {
        &self.source
    }

    /// Reports an exception from a method that has no error result.
    fn report_exception<T>(&self, result: Result<T, cxx::Exception>) -> Option<T> {
        if let (Err(error), Ok(stage)) = (&result, self.stage.upgrade()) {
            stage.report(error);
        }
        result.ok()
    }
}

impl RowModel for QtRowModel {
    fn row_count(&self) -> usize {
        self.report_exception(self.source.row_count()).unwrap_or(0).max(0) as usize
    }

    fn has_role(&self, role: Role) -> bool {
        self.source.has_role(role as i32)
    }

    fn get_cell(&self, row: usize, role: Role) -> Option<Cell> {
        let kind = match role {
            Role::Shape | Role::Text => CellKind::Text,
            Role::Fill | Role::Stroke => CellKind::Color,
            Role::Visible | Role::Locked => CellKind::Flag,
            Role::Points => CellKind::Points,
            Role::X | Role::Y | Role::Width | Role::Height | Role::Rotation => CellKind::Number,
            Role::StrokeWidth | Role::Opacity | Role::Layer => CellKind::Number,
        };
        let cell = self.report_exception(self.source.get_cell(row as i32, role as i32, kind))?;
        Some(match cell.kind {
            CellKind::Number => Cell::Number(cell.number),
            CellKind::Flag => Cell::Flag(cell.number != 0.0),
            CellKind::Text if role == Role::Shape && cell.text.is_empty() => return None,
            CellKind::Text => Cell::Text(cell.text),
            CellKind::Color => Cell::Color(color_from_argb(cell.argb)),
            CellKind::Points => {
                Cell::Points(cell.coordinates.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)).collect())
            }
            _ => return None,
        })
    }

    fn reads_missing_as_zero(&self) -> bool {
        self.source.reads_missing_as_zero()
    }

    fn set_cell(&self, row: usize, role: Role, value: &Cell) -> CallbackResult {
        Ok(self.source.set_cell(row as i32, role as i32, &to_row_cell(Some(value)))?)
    }

    fn save_cell(&self, row: usize, role: Role) -> Option<SavedCell> {
        Some(Box::new(self.report_exception(self.source.save_cell(row as i32, role as i32))?))
    }

    fn restore_cell(&self, row: usize, role: Role, saved: &SavedCell) -> CallbackResult {
        Ok(self.source.restore_cell(row as i32, role as i32, as_variant(&**saved)?)?)
    }

    fn submit(&self) -> CallbackResult {
        Ok(self.source.submit()?)
    }

    fn remove_rows(&self, rows: Range<usize>) -> CallbackResult<Vec<RemovedRow>> {
        let removed = self.source.remove_rows(rows.start as i32, rows.len() as i32)?;
        Ok(removed.iter().map(|row| Box::new(row.clone()) as RemovedRow).collect())
    }

    fn supports_ranges(&self) -> bool {
        self.source.supports_ranges()
    }

    fn restore_rows(&self, first: usize, removed: &[&RemovedRow]) -> CallbackResult {
        let mut rows = QList::<QVariant>::default();
        for row in removed {
            rows.append_clone(as_variant(&***row)?);
        }
        Ok(self.source.restore_rows(first as i32, &rows)?)
    }

    fn is_marked_removed(&self, row: usize) -> bool {
        self.report_exception(self.source.is_marked_removed(row as i32)).unwrap_or(false)
    }

    fn unmark_removed(&self, row: usize, removed: &RemovedRow) -> CallbackResult {
        Ok(self.source.unmark_removed(row as i32, as_variant(&**removed)?)?)
    }

    fn append_row(&self, values: &[(Role, Cell)]) -> CallbackResult {
        let find_value = |role| values.iter().find(|(candidate, _)| *candidate == role).map(|(_, value)| value);
        Ok(self.source.append_row(&Role::ALL.map(|role| to_row_cell(find_value(role))))?)
    }

    fn get_key(&self, row: usize) -> Option<String> {
        self.report_exception(self.source.get_key(row as i32)).filter(|key| !key.is_empty()).map(String::from)
    }

    fn hash_other_data(&self, row: usize) -> Option<u64> {
        self.report_exception(self.source.hash_other_data(row as i32)).filter(|hash| *hash != 0)
    }

    fn displayed_rows(&self) -> Option<Vec<usize>> {
        let mut rows = Vec::new();
        self.report_exception(self.source.get_displayed_rows(&mut rows))?.then_some(rows)
    }

    fn validate_roles(&self) -> CallbackResult {
        Ok(self.source.validate_roles()?)
    }
}

fn as_variant(data: &dyn Any) -> CallbackResult<&QVariant> {
    Ok(data.downcast_ref().ok_or("the data belongs to another model")?)
}

fn to_row_cell(cell: Option<&Cell>) -> RowCell {
    let from_kind = |kind| RowCell { kind, number: 0.0, argb: 0, text: String::new(), coordinates: Vec::new() };
    match cell {
        None => from_kind(CellKind::Empty),
        Some(Cell::Number(number)) => RowCell { number: *number, ..from_kind(CellKind::Number) },
        Some(Cell::Flag(flag)) => RowCell { number: u8::from(*flag).into(), ..from_kind(CellKind::Flag) },
        Some(Cell::Text(text)) => RowCell { text: text.clone(), ..from_kind(CellKind::Text) },
        Some(Cell::Color(color)) => RowCell { argb: color_to_argb(*color), ..from_kind(CellKind::Color) },
        Some(Cell::Points(points)) => RowCell {
            coordinates: points.iter().flat_map(|point| [point.x, point.y]).collect(),
            ..from_kind(CellKind::Points)
        },
    }
}
