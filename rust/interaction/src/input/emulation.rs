//! Detection of the mouse events that a platform emulates for a stylus or a finger.

use kurbo::Point;

use super::Admission;
use crate::{Event, EventClass};

/// The maximum distance of an unmarked emulated press from its original, in logical pixels.
const MAX_EMULATION_DISTANCE: f64 = 4.0;
/// The maximum delay of an emulated event after the last stylus or touch event.
const MAX_EMULATION_DELAY_MS: u64 = 500;

#[derive(Default)]
pub(super) struct EmulationDetector {
    direct_input: Option<DirectInput>,
    /// Set from an emulated press to its release: whether the host receives these events.
    emulated_gesture_to_host: Option<bool>,
}

/// The most recent input from the stylus or a finger.
#[derive(Clone, Copy)]
struct DirectInput {
    timestamp: u64,
    to_host: bool,
    /// The last press, until its emulated press has arrived.
    unmatched_press: Option<DirectPress>,
    is_down: bool,
}

#[derive(Clone, Copy)]
struct DirectPress {
    position: Point,
    to_host: bool,
}

impl EmulationDetector {
    pub fn record_direct_input(&mut self, press_position: Option<Point>, timestamp: u64, is_down: bool, to_host: bool) {
        let new_press = press_position.map(|position| DirectPress { position, to_host });
        let unmatched_press = new_press.or(self.direct_input.and_then(|input| input.unmatched_press));
        self.direct_input = Some(DirectInput { timestamp, to_host, unmatched_press, is_down });
    }

    pub fn release_direct_input(&mut self) {
        if let Some(input) = &mut self.direct_input {
            input.is_down = false;
        }
    }

    pub fn clear_direct_input(&mut self) {
        self.direct_input = None;
    }

    /// Rejects `event` if it is emulated. The host then receives it if the host received the original.
    #[inline]
    pub fn filter_mouse_event(&mut self, event: &Event, is_synthesized: bool) -> Admission {
        let is_recent = |input: &&mut DirectInput| {
            input.is_down || event.timestamp.abs_diff(input.timestamp) <= MAX_EMULATION_DELAY_MS
        };
        let recent_input = self.direct_input.as_mut().filter(is_recent);
        let synthesized_to_host = recent_input.as_ref().filter(|_| is_synthesized).map(|input| input.to_host);
        let to_host = if event.is_press() {
            // Some platforms do not mark emulated events, so a press at the same position and time counts as one.
            let is_original = |press: &mut DirectPress| {
                is_synthesized || press.position.distance(event.position) <= MAX_EMULATION_DISTANCE
            };
            let original_press = recent_input.and_then(|input| input.unmatched_press.take_if(is_original));
            self.emulated_gesture_to_host = original_press.map(|press| press.to_host).or(synthesized_to_host);
            self.emulated_gesture_to_host
        } else if event.buttons.is_empty() {
            self.emulated_gesture_to_host.take().filter(|_| event.class == EventClass::RELEASE)
        } else {
            self.emulated_gesture_to_host
        };
        to_host.or(synthesized_to_host).map_or(Admission::Continue(()), Admission::Break)
    }
}
