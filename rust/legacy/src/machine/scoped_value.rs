//! Sets a cell for the duration of a call.

use std::cell::Cell;

struct RestoreGuard<'a, T: Copy> {
    cell: &'a Cell<T>,
    previous_value: T,
}

impl<T: Copy> Drop for RestoreGuard<'_, T> {
    fn drop(&mut self) {
        self.cell.set(self.previous_value);
    }
}

/// Calls `run` with `value` in `cell`, and restores the previous value even if `run` panics.
pub(super) fn with_value<T: Copy, R>(cell: &Cell<T>, value: T, run: impl FnOnce() -> R) -> R {
    let _guard = RestoreGuard { cell, previous_value: cell.replace(value) };
    run()
}
