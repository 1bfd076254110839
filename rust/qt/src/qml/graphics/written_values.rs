//! Property values that the scene stores in another form, such as the URL of an image or a rotation of 270 degrees.

use std::cell::RefCell;

use relais::Graphic;

const MAX_VALUE_COUNT: usize = 256;

/// The values of one property that an undo or a redo may restore. A getter looks up the one that matches the scene.
pub struct WrittenValues<T>(RefCell<Vec<T>>);

impl<T> Default for WrittenValues<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> WrittenValues<T> {
    /// Adds the value that was just written to `graphic`. An unrecorded write replaces the latest value.
    pub fn push(&self, graphic: &Graphic, value: T) {
        let is_recorded = graphic.stage().is_ok_and(|stage| stage.is_recording());
        let mut values = self.0.borrow_mut();
        if !is_recorded {
            values.pop();
        } else if values.len() == MAX_VALUE_COUNT {
            // Index 0 is the declared value.
            values.remove(1);
        }
        values.push(value);
    }

    pub fn find_latest(&self, predicate: impl Fn(&T) -> bool) -> Option<T> {
        self.0.borrow().iter().rev().find(|value| predicate(value)).cloned()
    }
}
