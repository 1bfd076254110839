//! One recorded input, and the conditions under which an event can be stored.

use std::fmt;
use std::rc::Rc;

use relais_interaction::{Detail, Dispatcher, Event, EventClass, Gesture, Outcome, Pen, Pinch, TouchPoint, Wheel};

/// One input of a [`Recording`](crate::Recording).
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The milliseconds since the start of the recording.
    pub time: u64,
    /// The name of the view.
    pub view: String,
    /// The input that the view received.
    pub input: RecordedInput,
}

/// The input of a view.
#[derive(Clone, Debug, PartialEq)]
pub enum RecordedInput {
    /// An event.
    Event(Event),
    /// The view lost its grab, or its window was deactivated.
    Interrupt,
    /// The system cancelled the touches.
    TouchCancel,
}

impl RecordedInput {
    /// Dispatches this input in `view`.
    pub fn send(&self, view: &Dispatcher) -> Outcome {
        match self {
            Self::Event(event) => view.dispatch(event.clone()),
            Self::Interrupt => view.interrupt(),
            Self::TouchCancel => view.cancel_touch(),
        }
    }

    /// Converts between the display coordinates of a recording (y down) and of a y-up view of `view_height` pixels.
    pub fn mirror_y(&mut self, view_height: f64) {
        let Self::Event(event) = self else { return };
        if event.has_position() {
            event.position.y = view_height - event.position.y;
        }
        match &mut event.detail {
            Detail::Touch(points) => {
                for point in Rc::make_mut(points) {
                    point.position.y = view_height - point.position.y;
                    point.previous.y = view_height - point.previous.y;
                }
            }
            Detail::Gesture(Gesture { pinch, .. }) => {
                pinch.translation.y = -pinch.translation.y;
                pinch.rotation = -pinch.rotation;
            }
            Detail::None
            | Detail::Pen(_)
            | Detail::Wheel(_)
            | Detail::Key(_)
            | Detail::Signal(_)
            | Detail::Attributes(_) => {}
        }
    }
}

impl fmt::Display for RecordedInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Event(event) => event.fmt(f),
            Self::Interrupt => f.write_str("interruption"),
            Self::TouchCancel => f.write_str("touch cancel"),
        }
    }
}

/// Checks that `event` has the fields that its class requires, and only finite numbers, as JSON has no others.
pub(crate) fn validate_event(event: &Event) -> Result<(), String> {
    let missing_field = match event.class {
        EventClass::PRESS | EventClass::DOUBLE_CLICK | EventClass::RELEASE if event.button.names().next().is_none() => {
            Some("button")
        }
        EventClass::KEY | EventClass::KEY_RELEASE if event.key().is_none_or(|key| key.name.is_empty()) => Some("key"),
        EventClass::WHEEL if event.wheel().is_none() => Some("wheel"),
        EventClass::INTERNAL if event.signal().is_none() => Some("signal"),
        _ => None,
    };
    if let Some(field) = missing_field {
        return Err(format!("{} needs \"{field}\"", event.class));
    }
    if event.has_position() {
        check_finite("position", &[event.position.x, event.position.y])?;
    }
    if let Some(world) = event.world {
        check_finite("world", &[world.x, world.y, world.z])?;
    }
    match &event.detail {
        Detail::None | Detail::Key(_) | Detail::Signal(_) | Detail::Attributes(_) => Ok(()),
        &Detail::Pen(Pen { pressure, tilt, rotation, eraser: _ }) => {
            check_finite("pen", &[pressure, tilt.x, tilt.y, rotation])
        }
        &Detail::Wheel(Wheel { angle_delta, pixel_delta, notches: _ }) => {
            check_finite("wheel", &[angle_delta.x, angle_delta.y, pixel_delta.x, pixel_delta.y])
        }
        Detail::Touch(points) => points.iter().try_for_each(|point| {
            let TouchPoint { id: _, phase: _, position, previous, pressure } = *point;
            check_finite("touch", &[position.x, position.y, previous.x, previous.y, pressure])
        }),
        &Detail::Gesture(Gesture { kind: _, pinch: Pinch { scale, rotation, translation } }) => {
            check_finite("gesture", &[scale, rotation, translation.x, translation.y])
        }
    }
}

fn check_finite(field: &str, numbers: &[f64]) -> Result<(), String> {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(format!("the numbers of \"{field}\" must be finite, got {number}")),
        None => Ok(()),
    }
}
