//! Accumulation of fractional wheel deltas into whole notches.

use kurbo::Vec2;

use crate::{Modifiers, Wheel};

#[derive(Default)]
pub(super) struct NotchCounter {
    /// The angle delta that has not completed a notch yet.
    remainder: Vec2,
    modifiers: Modifiers,
}

impl NotchCounter {
    pub fn reset(&mut self) {
        self.remainder = Vec2::ZERO;
    }

    /// Returns the notches on each axis that `angle_delta` completes. A change of `modifiers` resets the remainder.
    pub fn add_delta(&mut self, angle_delta: Vec2, modifiers: Modifiers) -> (i32, i32) {
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.reset();
        }
        let add_on_axis = |remainder: &mut f64, delta: f64| {
            // A change of direction discards the remainder, which would otherwise delay the first notch.
            let sum = if *remainder * delta < 0.0 || !remainder.is_finite() { delta } else { *remainder + delta };
            *remainder = sum % Wheel::NOTCH;
            (sum / Wheel::NOTCH) as i32
        };
        (add_on_axis(&mut self.remainder.x, angle_delta.x), add_on_axis(&mut self.remainder.y, angle_delta.y))
    }
}
