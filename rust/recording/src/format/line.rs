//! The JSON of one entry.

use relais_interaction::{Buttons, Detail, Event, EventClass, Modifiers, PointerId, WorldPoint};
use serde::{Deserialize, Serialize};

use super::detail::{LineDetail, deserialize_detail};
use crate::entry::validate_event;
use crate::{Entry, RecordedInput};

/// Fields with a default value are omitted, so that common lines stay short enough to read and edit.
#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Line {
    #[serde(default)]
    time: u64,
    #[serde(default)]
    view: String,
    #[serde(default, skip_serializing_if = "is_default")]
    interrupt: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    touch_cancel: bool,
    #[serde(skip_serializing_if = "is_default")]
    class: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    position: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "is_default")]
    world: Option<[f64; 3]>,
    #[serde(default, skip_serializing_if = "is_default")]
    button: String,
    #[serde(default, skip_serializing_if = "is_default")]
    buttons: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    modifiers: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pointer: u32,
    #[serde(flatten, deserialize_with = "deserialize_detail")]
    detail: Option<LineDetail>,
}

/// Why a line yields no entry.
pub(super) enum LineError {
    /// No recorder writes such a line. The file is rejected.
    Malformed(String),
    /// The line is well-formed, but its event cannot be dispatched in this program. The line is skipped.
    Unplayable(String),
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Line {
    pub(super) fn from_entry(entry: &Entry) -> Self {
        let base = Self { time: entry.time, view: entry.view.clone(), ..Self::default() };
        let event = match &entry.input {
            RecordedInput::Event(event) => event,
            RecordedInput::Interrupt => return Self { interrupt: true, ..base },
            RecordedInput::TouchCancel => return Self { touch_cancel: true, ..base },
        };
        let Event { class, position, world, button, buttons, modifiers, pointer, timestamp: _, detail } = event;
        Self {
            class: Some(class.to_string()),
            position: event.has_position().then_some((position.x, position.y)),
            world: world.map(|WorldPoint { x, y, z }| [x, y, z]),
            button: button.names().collect::<Vec<_>>().join(","),
            buttons: buttons.names().map(String::from).collect(),
            modifiers: modifiers.names().map(String::from).collect(),
            pointer: pointer.0,
            detail: LineDetail::from_detail(detail),
            ..base
        }
    }

    pub(super) fn into_entry(self) -> Result<Entry, LineError> {
        use LineError::{Malformed, Unplayable};

        let Self { time, view, .. } = self;
        if self.interrupt || self.touch_cancel {
            if let Some(class) = self.class {
                return Err(Malformed(format!("\"interrupt\" and \"touchCancel\" take no \"class\", got \"{class}\"")));
            }
            let input = if self.interrupt { RecordedInput::Interrupt } else { RecordedInput::TouchCancel };
            return Ok(Entry { time, view, input });
        }
        let class = self.class.ok_or_else(|| Malformed("the line has no \"class\"".into()))?;
        let parse_buttons =
            |list: &str| Buttons::parse(list).map_err(|name| Malformed(format!("unknown button \"{name}\"")));
        let event = Event {
            class: EventClass::named(&class).ok_or_else(|| Unplayable(format!("unknown event class \"{class}\"")))?,
            position: self.position.unwrap_or_default().into(),
            world: self.world.map(|[x, y, z]| WorldPoint { x, y, z }),
            button: parse_buttons(&self.button)?,
            buttons: parse_buttons(&self.buttons.join(","))?,
            modifiers: Modifiers::parse(&self.modifiers.join(","))
                .map_err(|name| Malformed(format!("unknown modifier \"{name}\"")))?,
            pointer: PointerId(self.pointer),
            timestamp: time,
            detail: self.detail.map_or(Ok(Detail::None), LineDetail::into_detail)?,
        };
        if event.has_position() && self.position.is_none() {
            return Err(Malformed(format!("{class} needs \"position\"")));
        }
        validate_event(&event).map_err(Unplayable)?;
        Ok(Entry { time, view, input: RecordedInput::Event(event) })
    }
}
