//! The JSON that `relais simulate` reads.

use std::path::{Path, PathBuf};

use relais_base::{file_io, location, xml};
use relais_interaction::{Buttons, Event, EventClass, LoadError, Modifiers};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Scenario {
    pub interactors: Vec<InteractorSpec>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InteractorSpec {
    pub name: String,
    #[serde(default)]
    pub layer: i32,
    pub visible: Option<bool>,
    pub pattern: PathBuf,
    #[serde(default)]
    pub configs: Vec<PathBuf>,
}

#[derive(Deserialize)]
#[serde(try_from = "StepFields")]
pub enum Step {
    Event { event: Event, true_conditions: Vec<String> },
    SetLayer(SetLayer),
    SetVisible(SetVisible),
    Remove(String),
    Add(InteractorSpec),
    Interrupt(bool),
}

#[derive(Deserialize)]
pub struct SetLayer {
    pub name: String,
    pub layer: i32,
}

#[derive(Deserialize)]
pub struct SetVisible {
    pub name: String,
    pub visible: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepFields {
    event: Option<EventSpec>,
    #[serde(default)]
    true_conditions: Vec<String>,
    set_layer: Option<SetLayer>,
    set_visible: Option<SetVisible>,
    remove: Option<String>,
    add: Option<InteractorSpec>,
    interrupt: Option<bool>,
    #[serde(rename = "note")]
    _note: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EventFields {
    class: String,
    button: Option<String>,
    buttons: Option<Vec<String>>,
    #[serde(default)]
    modifiers: Vec<String>,
    delta: Option<f64>,
    key: Option<String>,
    signal: Option<String>,
}

impl TryFrom<StepFields> for Step {
    type Error = String;

    fn try_from(fields: StepFields) -> Result<Self, String> {
        let true_conditions = fields.true_conditions;
        let alternatives = [
            fields.event.map(|EventSpec(event)| Self::Event { event, true_conditions }),
            fields.set_layer.map(Self::SetLayer),
            fields.set_visible.map(Self::SetVisible),
            fields.remove.map(Self::Remove),
            fields.add.map(Self::Add),
            fields.interrupt.map(Self::Interrupt),
        ];
        let mut steps = alternatives.into_iter().flatten();
        let only_step = steps.next().filter(|_| steps.next().is_none());
        only_step.ok_or("a step needs exactly one of event, set_layer, set_visible, remove, add and interrupt".into())
    }
}

/// Converted while it is read, so that an error is located at the line of the event.
#[derive(Deserialize)]
#[serde(try_from = "EventFields")]
struct EventSpec(Event);

impl TryFrom<EventFields> for EventSpec {
    type Error = String;

    fn try_from(fields: EventFields) -> Result<Self, String> {
        fields.into_event().map(Self)
    }
}

impl EventFields {
    fn into_event(self) -> Result<Event, String> {
        let class = EventClass::named(&self.class).ok_or_else(|| format!("unknown event class \"{}\"", self.class))?;
        let report_missing = |field: &str| format!("a {class} needs the field \"{field}\"");
        let parse_buttons = |list: &str| Buttons::parse(list).map_err(|name| format!("unknown button \"{name}\""));
        let require_button = || parse_buttons(self.button.as_ref().ok_or_else(|| report_missing("button"))?);
        let require_key = || self.key.as_ref().filter(|key| !key.is_empty()).ok_or_else(|| report_missing("key"));
        let origin = (0.0, 0.0);
        let mut event = match class {
            EventClass::PRESS => Event::press(require_button()?, origin),
            EventClass::DOUBLE_CLICK => Event::double_click(require_button()?, origin),
            EventClass::RELEASE => Event::release(require_button()?, origin),
            EventClass::MOVE => Event::hover(origin),
            EventClass::WHEEL => Event::scroll(self.delta.ok_or_else(|| report_missing("delta"))?, origin),
            EventClass::KEY => Event::key_press(require_key()?),
            EventClass::KEY_RELEASE => Event::key_release(require_key()?),
            EventClass::INTERNAL => Event::internal(self.signal.as_ref().ok_or_else(|| report_missing("signal"))?),
            _ => return Err(format!("a scenario cannot contain a {class}")),
        };
        if let Some(held_buttons) = &self.buttons {
            event.buttons = parse_buttons(&held_buttons.join(","))?;
        }
        event.modifiers =
            Modifiers::parse(&self.modifiers.join(",")).map_err(|name| format!("unknown modifier \"{name}\""))?;
        Ok(event)
    }
}

impl Scenario {
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        Self::parse(&path.to_string_lossy(), &xml::read_file(path)?)
    }

    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let text = file_io::decode_text(file, bytes)?;
        serde_json::from_str(&text).map_err(|error| location::locate_json_error(file, &text, &error))
    }
}
