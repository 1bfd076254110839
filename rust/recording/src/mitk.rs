//! Reads the XML of MITK's `EventRecorder`.

use std::collections::HashMap;

use relais_base::xml::{self, Document, Element};
use relais_base::{LoadError, Location};
use relais_interaction::{Buttons, Event, EventClass, Modifiers, Point, WorldPoint};

use crate::entry::validate_event;
use crate::limits::Quota;
use crate::{Entry, MAX_MITK_BYTES, RecordedInput, Recording};

/// The time between imported events, since MITK stores no times.
const EVENT_INTERVAL_MS: u64 = 16;

pub(crate) fn read_recording(file: &str, bytes: &[u8], pixel_ratio: f64) -> Result<Recording, LoadError> {
    let mut recording = Recording::default();
    let mut text = xml::decode(file, bytes, MAX_MITK_BYTES)?;
    if let Some(completed_text) = append_missing_end_tags(&text) {
        let cause = "the recording was never stopped, so it ends with its last complete event";
        recording.warnings.push(Location::file(file).error(cause));
        text = completed_text.into();
    }
    let document = Document::from_text(file, &text)?;
    let root = document.root()?;
    if !root.has_name("interactions") {
        return Err(root.error(format!("a recording of MITK starts with <interactions>, not <{}>", root.name())));
    }
    let mut view_heights = read_view_heights(root)?;
    let mut quota = Quota::default();
    for element in root.descendants().filter(|element| element.has_name("event_variant")) {
        let event_element = EventElement(element);
        let view = event_element.require_value("RendererName")?;
        let Some(mut event) = event_element.read_event()? else {
            recording.warnings.push(element.error(format!("{} is skipped", element.require_attribute("class")?)));
            continue;
        };
        if event.has_position() {
            let position_text = event_element.require_value("PositionOnScreen")?;
            let [x, y] = parse_numbers(element, "PositionOnScreen", position_text)?;
            // Early recorders wrote no sizes. MITK replays by world position, and so can an application.
            let height = *view_heights.entry(view).or_insert_with(|| {
                let cause = format!("no <renderer> gives the height of \"{view}\", so y counts from its bottom edge");
                recording.warnings.push(element.error(cause));
                0.0
            });
            event.position = Point::new(x / pixel_ratio, (height - y) / pixel_ratio);
            if let Some(text) = event_element.find_value("PositionInWorld") {
                let [x, y, z] = parse_numbers(element, "PositionInWorld", text)?;
                event.world = Some(WorldPoint { x, y, z });
            }
        }
        validate_event(&event).and_then(|()| quota.add_entry(view)).map_err(|cause| element.error(cause))?;
        let time = recording.entries.len() as u64 * EVENT_INTERVAL_MS;
        event.timestamp = time;
        recording.entries.push(Entry { time, view: view.to_owned(), input: RecordedInput::Event(event) });
    }
    Ok(recording)
}

/// MITK writes the end tags only when its recorder is stopped, and not when the application quits or crashes.
fn append_missing_end_tags(text: &str) -> Option<String> {
    const EVENT_END_TAG: &str = "</event_variant>";
    let (complete_part, remainder) = text.rsplit_once(EVENT_END_TAG)?;
    let is_unterminated = complete_part.contains("<events>") && !remainder.contains("</interactions");
    is_unterminated.then(|| [complete_part, EVENT_END_TAG, "</events></interactions>"].concat())
}

fn read_view_heights(root: Element<'_>) -> Result<HashMap<&str, f64>, LoadError> {
    let mut heights = HashMap::new();
    for renderer in root.descendants().filter(|element| element.has_name("renderer")) {
        if let Some(text) = renderer.attribute("RenderSizeY") {
            let [height] = parse_numbers(renderer, "RenderSizeY", text)?;
            heights.insert(renderer.require_attribute("RendererName")?, height);
        }
    }
    Ok(heights)
}

/// An `<event_variant>`, whose values are in its `<attribute>` children.
#[derive(Clone, Copy)]
struct EventElement<'a>(Element<'a>);

impl<'a> EventElement<'a> {
    fn find_value(self, name: &str) -> Option<&'a str> {
        let has_name = |child: &Element<'_>| {
            child.attribute("name").is_some_and(|child_name| child_name.eq_ignore_ascii_case(name))
        };
        self.0.children().find(has_name)?.attribute("value")
    }

    fn require_value(self, name: &str) -> Result<&'a str, LoadError> {
        self.find_value(name).ok_or_else(|| self.0.error(format!("the event has no {name}")))
    }

    /// Returns the event without its position, or `None` if MITK has not recorded its data.
    fn read_event(self) -> Result<Option<Event>, LoadError> {
        let create_error = |name: &str| self.0.error(format!("unknown button or modifier \"{name}\""));
        let held_buttons = Buttons::parse(self.find_value("ButtonState").unwrap_or_default()).map_err(create_error)?;
        let modifiers = Modifiers::parse(self.find_value("Modifiers").unwrap_or_default()).map_err(create_error)?;
        let event = match EventClass::named(self.0.require_attribute("class")?) {
            Some(class @ (EventClass::PRESS | EventClass::DOUBLE_CLICK | EventClass::RELEASE)) => {
                let button = Buttons::parse(self.require_value("EventButton")?).map_err(create_error)?;
                if button.is_empty() {
                    return Ok(None);
                }
                let buttons = if class == EventClass::RELEASE { held_buttons - button } else { held_buttons | button };
                Event { button, buttons, ..Event::new(class, Point::ZERO) }
            }
            Some(EventClass::MOVE) => Event::drag(held_buttons, Point::ZERO),
            Some(EventClass::WHEEL) => {
                let [delta] = parse_numbers(self.0, "WheelDelta", self.require_value("WheelDelta")?)?;
                Event::scroll(delta, Point::ZERO).with_buttons(held_buttons)
            }
            Some(class @ (EventClass::KEY | EventClass::KEY_RELEASE)) => match self.find_value("Key") {
                None | Some("") => return Ok(None),
                Some(key) => Event { class, ..Event::key_press(key) },
            },
            _ => return Ok(None),
        };
        Ok(Some(event.with_modifiers(modifiers)))
    }
}

fn parse_numbers<const N: usize>(element: Element<'_>, name: &str, text: &str) -> Result<[f64; N], LoadError> {
    let parse_number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<f64>> = text.split(',').map(parse_number).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| {
        let example = ["12.5"; N].join(",");
        element.error(format!("{name} is \"{text}\", but should look like \"{example}\""))
    })
}
