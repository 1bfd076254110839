use std::fmt;

use crate::validation::spelling::format_suggestion;
use crate::{Buttons, Detail, Event, EventClass, GestureKind, Key, Modifiers, Name};
use relais_base::xml::MAX_NAME;

/// The attributes by which a config distinguishes events. It prints as the keys and buttons that a user would press.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub(crate) class: EventClass,
    pub(crate) button: Buttons,
    pub(crate) buttons: Buttons,
    pub(crate) modifiers: Modifiers,
    /// The wheel's direction, the number of fingers plus one, or the kind of gesture plus one. 0 matches any.
    pub(crate) qualifier: u8,
    pub(crate) key: Option<Name>,
    /// The attributes of an app's class, in lower case.
    pub(crate) custom: Option<Name>,
}

const WHEEL_UP: u8 = 1;
const WHEEL_DOWN: u8 = 2;

impl std::hash::Hash for Signature {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let [low, high] = self.class.0.to_le_bytes();
        let bytes = [low, high, self.button.bits(), self.buttons.bits(), self.modifiers.bits(), self.qualifier, 0, 0];
        state.write_u64(u64::from_le_bytes(bytes));
        self.key.iter().chain(&self.custom).for_each(|name| name.hash(state));
    }
}

/// The signature of a press, move or release as one number.
#[inline]
pub(super) fn pack_pointer_key(
    class: EventClass,
    button: Buttons,
    buttons: Buttons,
    modifiers: Modifiers,
) -> Option<u64> {
    let (button, buttons) = match class {
        EventClass::MOVE => (Buttons::empty(), buttons),
        EventClass::PRESS | EventClass::DOUBLE_CLICK => (button, buttons | button),
        EventClass::RELEASE => (button, buttons),
        _ => return None,
    };
    Some(
        [button.bits(), buttons.bits(), modifiers.bits()]
            .into_iter()
            .fold(class.0.into(), |key, bits| key << 8 | u64::from(bits)),
    )
}

/// The built-in attributes that apply to a class.
pub(super) fn get_built_in_attributes(class: EventClass) -> &'static [&'static str] {
    match get_built_in_base(class) {
        EventClass::PRESS | EventClass::DOUBLE_CLICK | EventClass::RELEASE => {
            &["EventButton", "ButtonState", "Modifiers"]
        }
        EventClass::MOVE => &["ButtonState", "Modifiers"],
        EventClass::WHEEL => &["ButtonState", "Modifiers", "ScrollDirection"],
        EventClass::KEY | EventClass::KEY_RELEASE => &["Key", "Modifiers"],
        EventClass::TOUCH => &["TouchPoints", "Modifiers"],
        EventClass::GESTURE => &["Gesture", "Modifiers"],
        EventClass::INTERNAL => &["SignalName"],
        _ => &[],
    }
}

#[inline]
fn get_built_in_base(mut class: EventClass) -> EventClass {
    while class.is_custom() {
        class = class.base().unwrap_or(EventClass::ANY);
    }
    class
}

fn format_custom_attributes<'a>(class: EventClass, get_value: impl Fn(&str) -> Option<&'a str>) -> Name {
    let format_attribute =
        |name: &Name| Some(format!("{name}={:?}", get_value(name).filter(|value| !value.is_empty())?.to_lowercase()));
    class.all_attributes().iter().filter_map(format_attribute).collect::<Vec<_>>().join(" ").into()
}

impl Signature {
    fn new(class: EventClass) -> Self {
        Self {
            class,
            button: Buttons::empty(),
            buttons: Buttons::empty(),
            modifiers: Modifiers::empty(),
            qualifier: 0,
            key: None,
            custom: None,
        }
    }

    /// The signature of an event.
    #[inline]
    pub fn from_event(event: &Event) -> Self {
        let mut signature = Self { modifiers: event.modifiers, ..Self::new(event.class) };
        match get_built_in_base(event.class) {
            EventClass::MOVE => signature.buttons = event.buttons,
            EventClass::PRESS | EventClass::DOUBLE_CLICK => {
                signature.button = event.button;
                signature.buttons = event.buttons | event.button;
            }
            EventClass::RELEASE => {
                signature.button = event.button;
                signature.buttons = event.buttons;
            }
            EventClass::WHEEL => {
                let vertical = event.wheel().map_or(0.0, |wheel| wheel.vertical());
                signature.buttons = event.buttons;
                signature.qualifier = u8::from(vertical > 0.0) * WHEEL_UP + u8::from(vertical < 0.0) * WHEEL_DOWN;
            }
            EventClass::KEY | EventClass::KEY_RELEASE => signature.key = event.key().map(|key| key.name.clone()),
            EventClass::TOUCH => signature.qualifier = event.fingers_down().min(254) as u8 + 1,
            EventClass::GESTURE => signature.qualifier = event.gesture().map_or(0, |gesture| gesture.kind as u8 + 1),
            _ => signature.modifiers = Modifiers::empty(),
        }
        if event.class.is_custom() {
            signature.custom = Some(format_custom_attributes(event.class, |name| event.attribute(name)));
        }
        signature
    }

    /// The signature of a config entry, or the error in one of its values.
    pub(super) fn parse(class: EventClass, attributes: &[(String, String)]) -> Result<Self, String> {
        let get_value = |name: &str| attributes.iter().rfind(|(known, _)| known == name).map(|(_, value)| &**value);
        let mut signature = Self::new(class);
        for &name in get_built_in_attributes(class) {
            let Some(value) = get_value(name).filter(|value| !value.is_empty()) else { continue };
            let describe_unknown =
                |word: &str, known: &[&str]| format!("unknown {name} \"{word}\"{}", format_suggestion(word, known));
            let buttons =
                || Buttons::parse(value).map_err(|word| describe_unknown(word, &Buttons::NAMES.map(|known| known.0)));
            let parse_choice = |known: &[&str]| {
                let index = known.iter().position(|known| known.eq_ignore_ascii_case(value.trim()));
                index.map(|index| index as u8 + 1).ok_or_else(|| describe_unknown(value, known))
            };
            match name {
                "EventButton" => signature.button = buttons()?,
                "ButtonState" => signature.buttons = buttons()?,
                "Modifiers" => {
                    let known = Modifiers::NAMES.map(|known| known.0);
                    signature.modifiers = Modifiers::parse(value).map_err(|word| describe_unknown(word, &known))?;
                }
                "Key" if value.len() > MAX_NAME => return Err(describe_unknown(value, &[])),
                "Key" => signature.key = Some(Key::named(value).name),
                "ScrollDirection" => signature.qualifier = parse_choice(&["up", "down"])?,
                "Gesture" => signature.qualifier = parse_choice(&GestureKind::NAMES.map(|known| known.0))?,
                "TouchPoints" => {
                    let count = value.trim().parse::<u8>().ok().and_then(|count| count.checked_add(1));
                    signature.qualifier = count.ok_or_else(|| describe_unknown(value, &[]))?;
                }
                _ => {}
            }
        }
        if matches!(get_built_in_base(class), EventClass::PRESS | EventClass::DOUBLE_CLICK) {
            signature.buttons |= signature.button;
        }
        signature.custom = class.is_custom().then(|| format_custom_attributes(class, get_value));
        Ok(signature)
    }

    /// A mouse, wheel or key event with this signature, at the origin.
    pub fn to_event(&self) -> Event {
        let detail = match (&self.key, get_built_in_base(self.class)) {
            (Some(key), _) => Detail::Key(Key::named(key)),
            (_, EventClass::WHEEL) => {
                Event::scroll([0.0, 120.0, -120.0][usize::from(self.qualifier)], (0.0, 0.0)).detail
            }
            _ => Detail::None,
        };
        let Self { button, buttons, modifiers, .. } = *self;
        Event { button, buttons, modifiers, detail, ..Event::new(self.class, (0.0, 0.0)) }
    }

    /// The class of event.
    pub fn class(&self) -> EventClass {
        self.class
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buttons = (self.buttons - self.button).names().chain(self.button.names());
        let mut words: Vec<String> = self.modifiers.names().chain(buttons).map(String::from).collect();
        words.extend(self.key.iter().chain(&self.custom).filter(|name| !name.is_empty()).map(Name::to_string));
        if let Some(index) = self.qualifier.checked_sub(1) {
            words.push(match get_built_in_base(self.class) {
                EventClass::WHEEL => if self.qualifier == WHEEL_UP { "up" } else { "down" }.into(),
                EventClass::GESTURE => GestureKind::NAMES[usize::from(index)].0.into(),
                _ => format!("{index} down"),
            });
        }
        write!(f, "{}{}{}", self.class, if words.is_empty() { "" } else { " " }, words.join("+"))
    }
}

/// The name by which a pattern refers to an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant<'a> {
    /// No config entry matches.
    None,
    /// A config entry's name, or an internal event's signal.
    Named(&'a Name),
    /// A key that no config entry matches, known as `Std` followed by this name.
    StandardKey(&'a str),
}

impl<'a> Variant<'a> {
    #[inline]
    pub(super) fn unmapped(event: &'a Event) -> Self {
        match &event.detail {
            Detail::Signal(signal) => Self::Named(signal),
            Detail::Key(key) => Self::StandardKey(&key.name),
            _ => Self::None,
        }
    }

    /// The name as a pattern writes it.
    pub fn name(self) -> Option<String> {
        match self {
            Self::None => None,
            Self::Named(name) => Some(name.to_string()),
            Self::StandardKey(key) => Some(format!("Std{key}")),
        }
    }
}
