//! Validation of row indexes.

use std::fmt::Debug;
use std::ops::Range;

use relais_stage::{Error, Result};

/// The error for an argument that is not within `0..end`.
pub(crate) fn out_of_range(call: &'static str, parameter: &'static str, value: impl Debug, end: usize) -> Error {
    Error::OutOfRange { call, parameter, value: format!("{value:?}"), end }
}

/// Fails unless `rows` is within `0..row_count`.
pub(crate) fn require_rows(call: &'static str, rows: &Range<usize>, row_count: usize) -> Result {
    if rows.start <= rows.end && rows.end <= row_count {
        Ok(())
    } else {
        Err(out_of_range(call, "rows", rows, row_count))
    }
}
