//! Events in the encoding of the legacy system.

use std::fmt;

use relais_interaction::{Buttons, Event, EventClass, Modifiers, Point, ViewId, WorldPoint};
use serde::{Deserialize, Serialize};

use crate::codes::{self, keys};

/// An input event of the legacy system. [`codes`] defines the values.
///
/// ```
/// use relais_interaction::{Buttons, Event, Modifiers};
/// use relais_legacy::LegacyEvent;
///
/// let release = Event::release(Buttons::RIGHT, (4.0, 5.0)).with_modifiers(Modifiers::SHIFT);
/// let legacy = LegacyEvent::from_event(&release).unwrap();
/// assert_eq!((legacy.event_type, legacy.button, legacy.button_state, legacy.key), (3, 2, 0x102, 65535));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LegacyEvent {
    /// 2 press, 3 release, 4 double click, 5 move, 6 key, 31 wheel.
    pub event_type: i32,
    /// The event's button; 0 for a move or a key, and all held buttons for the wheel.
    pub button: i32,
    /// The modifiers, with the released button (release) or the held buttons (move, wheel).
    pub button_state: i32,
    /// Qt 3's code of the key, or 65535.
    pub key: i32,
    /// The display position in logical pixels. A key event has the last position of the pointer.
    pub position: Point,
    /// The world position.
    pub world_position: WorldPoint,
    /// The wheel rotation in eighths of a degree. Positive is up.
    pub wheel_delta: i32,
    /// The view that it came from, which MITK calls the sender.
    pub view: Option<ViewId>,
}

/// The four numbers by which an event table finds the ID of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Signature {
    /// See [`LegacyEvent::event_type`].
    #[serde(rename = "type")]
    pub event_type: i32,
    /// See [`LegacyEvent::button`].
    pub button: i32,
    /// See [`LegacyEvent::button_state`].
    pub button_state: i32,
    /// See [`LegacyEvent::key`].
    pub key: i32,
}

/// An event that application code creates, without user input.
impl Default for LegacyEvent {
    fn default() -> Self {
        Self {
            event_type: codes::USER,
            button: 0,
            button_state: 0,
            key: codes::NO_KEY,
            position: Point::ZERO,
            world_position: WorldPoint::default(),
            wheel_delta: 0,
            view: None,
        }
    }
}

impl LegacyEvent {
    /// Encodes a mouse, wheel or key-press event. The legacy system has no other kinds.
    pub fn from_event(event: &Event) -> Option<Self> {
        let button = i32::from(event.button.bits());
        let held_buttons = i32::from(event.buttons.bits());
        let (event_type, button, buttons) = match event.class {
            EventClass::PRESS => (codes::PRESS, button, 0),
            EventClass::DOUBLE_CLICK => (codes::DOUBLE_CLICK, button, 0),
            EventClass::RELEASE => (codes::RELEASE, button, button),
            EventClass::MOVE => (codes::MOVE, 0, held_buttons),
            EventClass::WHEEL => (codes::WHEEL, held_buttons, held_buttons),
            EventClass::KEY => (codes::KEY_PRESS, 0, 0),
            _ => return None,
        };
        let key = event.key().map_or(codes::NO_KEY, |key| match key.code {
            0 => keys::from_key_name(&key.name),
            code => keys::from_qt_key(code),
        });
        Some(Self {
            event_type,
            button,
            button_state: buttons | i32::from(event.modifiers.bits()) << 8,
            key,
            wheel_delta: event.wheel().map_or(0, |wheel| wheel.angle_delta.y.round() as i32),
            ..Self::from_position(event)
        })
    }

    /// An event of type [`codes::USER`] at the position of `event`.
    pub(crate) fn from_position(event: &Event) -> Self {
        Self { position: event.position, world_position: event.world_position(), ..Self::default() }
    }

    /// The numbers that an event table compares.
    pub fn signature(&self) -> Signature {
        Signature { event_type: self.event_type, button: self.button, button_state: self.button_state, key: self.key }
    }
}

impl Signature {
    fn modifiers(self) -> Modifiers {
        Modifiers::from_bits_truncate((self.button_state >> 8) as u8)
    }

    /// The simplest typed event with this signature, or `None` if no input has it.
    pub(crate) fn to_event(self) -> Option<Event> {
        let button = Buttons::from_bits_truncate(self.button as u8);
        let held_buttons = Buttons::from_bits_truncate(self.button_state as u8);
        let is_one_button = button.bits().count_ones() == 1;
        let event = match self.event_type {
            codes::PRESS if is_one_button => Event::press(button, Point::ZERO),
            codes::DOUBLE_CLICK if is_one_button => Event::double_click(button, Point::ZERO),
            codes::RELEASE if is_one_button => Event::release(button, Point::ZERO),
            codes::MOVE => Event::drag(held_buttons, Point::ZERO),
            codes::WHEEL => Event::scroll(0.0, Point::ZERO).with_buttons(held_buttons),
            codes::KEY_PRESS => Event::key_press(&keys::to_key_name(self.key)?),
            _ => return None,
        };
        let event = event.with_modifiers(self.modifiers());
        (LegacyEvent::from_event(&event)?.signature() == self).then_some(event)
    }
}

/// Formats a description such as `shift left press` or `ctrl key N`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for modifier in self.modifiers().names() {
            write!(f, "{modifier} ")?;
        }
        let buttons = Buttons::from_bits_truncate((self.button | self.button_state) as u8);
        for button in buttons.names() {
            write!(f, "{} ", button.trim_end_matches("MouseButton").to_ascii_lowercase())?;
        }
        match self.event_type {
            codes::PRESS => f.write_str("press"),
            codes::RELEASE => f.write_str("release"),
            codes::DOUBLE_CLICK => f.write_str("double click"),
            codes::MOVE if buttons.is_empty() => f.write_str("move"),
            codes::MOVE => f.write_str("drag"),
            codes::WHEEL => f.write_str("wheel"),
            codes::KEY_PRESS => match keys::find_constant_name(self.key) {
                Some(name) => write!(f, "key {name}"),
                None => write!(f, "key {:#x}", self.key),
            },
            other => write!(f, "type {other}"),
        }
    }
}

/// A legacy event with its ID, as machines receive it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StateEvent {
    /// The ID that transitions match.
    pub id: i32,
    /// The input that caused it.
    pub event: LegacyEvent,
}

impl StateEvent {
    /// An event without user input.
    pub fn new(id: i32) -> Self {
        Self { id, event: LegacyEvent::default() }
    }

    /// The same input under another ID, for the answer of a guard action.
    #[must_use]
    pub fn with_id(self, id: i32) -> Self {
        Self { id, ..self }
    }
}

/// The same press or release with each combination of other buttons held, which legacy events do not distinguish.
pub(crate) fn iter_chord_variants(event: &Event) -> impl Iterator<Item = Event> {
    let chords = (1..8).map(Buttons::from_bits_truncate);
    chords
        .filter(|other_buttons| !event.button.is_empty() && !other_buttons.intersects(event.button))
        .map(|other_buttons| event.clone().with_buttons(event.buttons | other_buttons))
}
