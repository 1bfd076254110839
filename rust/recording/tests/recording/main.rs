//! Recordings through the public API.

mod mitk;
mod reader;
mod recorder;

use relais_interaction::*;
use relais_recording::{RecordedInput, Recording};

const MITK: &str = include_str!("../fixtures/mitk.xml");

fn create_event_of_each_kind() -> Vec<Event> {
    let pen = Pen { pressure: 0.7, tilt: (10.0, -5.0).into(), rotation: 3.0, eraser: true };
    let key = Key { code: 0x42f, auto_repeat: true, ..Key::named("\"") };
    vec![
        Event::press(Buttons::RIGHT, (100.0 / 1.4, 0.1 + 0.2))
            .with_buttons(Buttons::all())
            .with_modifiers(Modifiers::all()),
        Event::drag(Buttons::LEFT, (1.0, 2.0)).with_pointer(PointerId::PEN).with_detail(Detail::Pen(pen)),
        Event { world: Some(WorldPoint { x: 1.0, y: 2.0, z: 3.0 }), ..Event::release(Buttons::RIGHT, (5.0, 6.0)) },
        Event::scroll(-240.0, (7.0, 8.0)),
        Event::key_press("A").with_detail(Detail::Key(key)),
        Event::key_release("Space"),
        Event::internal(signal::LEAVE),
        Event::touch(vec![create_touch_point()]),
        Event::native_gesture(GestureKind::Zoom, Pinch { scale: 1.1, ..Pinch::default() }, (9.0, 9.0)),
        Event::custom(EventClass::register("Pedal", EventClass::ANY, &["side"]).unwrap(), &[("side", "left")]),
    ]
}

fn create_touch_point() -> TouchPoint {
    TouchPoint {
        id: 3,
        phase: TouchPhase::Moved,
        position: (1.0, 2.0).into(),
        previous: (0.5, 2.0).into(),
        pressure: 0.25,
    }
}

/// The events of `recording`, with their timestamps set to 0.
fn collect_events(recording: &Recording) -> Vec<Event> {
    let to_event = |input: &RecordedInput| match input {
        RecordedInput::Event(event) => Some(Event { timestamp: 0, ..event.clone() }),
        RecordedInput::Interrupt | RecordedInput::TouchCancel => None,
    };
    recording.entries.iter().filter_map(|entry| to_event(&entry.input)).collect()
}

fn collect_warnings(recording: &Recording) -> Vec<String> {
    recording.warnings.iter().map(ToString::to_string).collect()
}
