//! Touch events, which are offered whole, or else split into a press, move or release for each finger.

use crate::registry::Registry;
use crate::{
    Buttons, Detail, Event, GestureResult, InteractorId, Origin, Outcome, Pen, Point, PointerId, Taker, TouchPhase,
    ViewId,
};

/// In logical pixels.
const MAX_DOUBLE_TAP_DISTANCE: f64 = 16.0;
/// From press to press.
const MAX_DOUBLE_TAP_INTERVAL_MS: u64 = 400;

#[derive(Default)]
pub(crate) struct TouchState {
    /// The only finger that is forwarded to the fallback and the host.
    first_finger: Option<PointerId>,
    /// The position and timestamp of the last single-finger press, unless that completed a double tap.
    last_tap: Option<(Point, u64)>,
}

impl TouchState {
    pub fn is_first_finger(&self, pointer: PointerId) -> bool {
        self.first_finger == Some(pointer)
    }

    /// Records a finger press of `touch`, and returns whether it completes a double tap. Toolkits generate double
    /// clicks only for the touches that they convert into mouse events themselves.
    fn record_tap(&mut self, touch: &Event) -> bool {
        let is_single_finger = touch.touch_points().len() == 1;
        let is_double_tap = is_single_finger
            && self.last_tap.is_some_and(|(position, timestamp)| {
                position.distance(touch.position) <= MAX_DOUBLE_TAP_DISTANCE
                    && (1..=MAX_DOUBLE_TAP_INTERVAL_MS).contains(&touch.timestamp.wrapping_sub(timestamp))
            });
        self.last_tap = (is_single_finger && !is_double_tap).then_some((touch.position, touch.timestamp));
        is_double_tap
    }
}

pub(crate) fn is_touch_pointer(pointer: PointerId) -> bool {
    pointer.is_finger() || pointer == PointerId::TOUCH
}

impl Registry {
    /// If every finger of `event` is new, cancels any earlier touch, whose end was lost. Returns the buttons to release
    /// in the host.
    pub(super) fn begin_touch(&self, view: ViewId, event: &Event) -> Buttons {
        let points = event.touch_points();
        if points.is_empty() || points.iter().any(|point| point.phase != TouchPhase::Pressed) {
            return Buttons::empty();
        }
        let host_releases = self.cancel_pointers(view, is_touch_pointer);
        self.with_state(|state| {
            if let Some(record) = state.views.get_mut(view) {
                record.touch.first_finger = Some(PointerId::finger(points[0].id));
            }
        });
        host_releases
    }

    pub(super) fn split_touch(&self, view: ViewId, touch: &Event) -> Outcome {
        let record_tap =
            || self.with_state(|state| state.views.get_mut(view).is_some_and(|record| record.touch.record_tap(touch)));
        let mut outcome = Outcome::default();
        for point in touch.touch_points() {
            let mouse_event = match point.phase {
                TouchPhase::Pressed if record_tap() => Event::double_click(Buttons::LEFT, point.position),
                TouchPhase::Pressed => Event::press(Buttons::LEFT, point.position),
                TouchPhase::Moved => Event::drag(Buttons::LEFT, point.position),
                TouchPhase::Released => Event::release(Buttons::LEFT, point.position),
                TouchPhase::Stationary => continue,
            };
            let mut event = Event {
                modifiers: touch.modifiers,
                timestamp: touch.timestamp,
                pointer: PointerId::finger(point.id),
                detail: Detail::Pen(Pen { pressure: point.pressure, ..Pen::default() }),
                ..mouse_event
            };
            let finger_outcome = self.dispatch_event(view, &mut event, Origin::Split);
            if outcome.taker == Taker::Nobody {
                outcome.taker = finger_outcome.taker;
            }
            outcome.to_host |= finger_outcome.to_host;
            outcome.host_releases |= finger_outcome.host_releases;
        }
        outcome
    }

    /// Cancels the single-finger gestures of everyone but `taker`, which is taking the whole touch. Returns the buttons
    /// to release in the host.
    pub(super) fn cancel_other_finger_gestures(&self, view: ViewId, taker: InteractorId) -> Buttons {
        self.cancel_captures(view, |capture| capture.pointer.is_finger() && capture.owner != taker);
        if self.with_state(|state| state.views.get(view).is_none_or(|record| record.routing.is_shadow())) {
            return Buttons::empty();
        }
        self.synthesize_releases(view, PointerId::is_finger, Buttons::all())
    }

    /// Ends the single-finger captures of `taker`, whose fingers continue as part of the whole touch.
    pub(super) fn merge_finger_captures(&self, view: ViewId, taker: InteractorId) {
        while let Some(ended_gesture) = self.with_state(|state| {
            let capture = *state
                .views
                .get(view)?
                .captures
                .iter()
                .find(|capture| capture.pointer.is_finger() && capture.owner == taker)?;
            Some(state.end_capture(view, capture.pointer))
        }) {
            if let Some(gesture) = ended_gesture {
                self.finish_gesture(gesture, GestureResult::Commit);
            }
        }
    }
}
