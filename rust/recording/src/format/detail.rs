//! The JSON of the fields that only some event classes have.

use std::rc::Rc;

use relais_interaction::{Detail, Gesture, GestureKind, Key, Pen, Pinch, TouchPhase, TouchPoint, Wheel};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::line::{LineError, is_default};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum LineDetail {
    Pen {
        pressure: f64,
        tilt: (f64, f64),
        rotation: f64,
        eraser: bool,
    },
    Wheel {
        angle_delta: (f64, f64),
        #[serde(default, skip_serializing_if = "is_default")]
        pixel_delta: (f64, f64),
        #[serde(default, skip_serializing_if = "is_default")]
        notches: (i32, i32),
    },
    Key {
        name: String,
        #[serde(default, skip_serializing_if = "is_default")]
        code: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        auto_repeat: bool,
    },
    Signal(String),
    Touch(Vec<LineTouchPoint>),
    Gesture {
        kind: String,
        scale: f64,
        rotation: f64,
        translation: (f64, f64),
    },
    Attributes(Vec<(String, String)>),
    /// The detail with this field name contains `null`, which is how JSON writers store a non-finite number.
    #[serde(skip)]
    NonFinite(String),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LineTouchPoint {
    id: u32,
    #[serde(with = "LineTouchPhase")]
    phase: TouchPhase,
    position: (f64, f64),
    previous: (f64, f64),
    pressure: f64,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "TouchPhase", rename_all = "camelCase")]
enum LineTouchPhase {
    Pressed,
    Moved,
    Stationary,
    Released,
}

/// `#[serde(flatten)]` alone would silently ignore an unknown field and an invalid detail.
pub(super) fn deserialize_detail<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<LineDetail>, D::Error> {
    const FIELD_NAMES: [&str; 7] = ["pen", "wheel", "key", "signal", "touch", "gesture", "attributes"];
    const NUMERIC_FIELD_NAMES: [&str; 4] = ["pen", "wheel", "touch", "gesture"];
    let fields = Map::deserialize(deserializer)?;
    if let Some(unknown) = fields.keys().find(|name| !FIELD_NAMES.contains(&name.as_str())) {
        return Err(D::Error::custom(format!("unknown field \"{unknown}\"")));
    }
    if fields.len() > 1 {
        return Err(D::Error::custom(format!("an event has only one of {}", FIELD_NAMES.join(", "))));
    }
    match fields.iter().next() {
        None => Ok(None),
        Some((name, value)) if NUMERIC_FIELD_NAMES.contains(&name.as_str()) && contains_null(value) => {
            Ok(Some(LineDetail::NonFinite(name.clone())))
        }
        Some(_) => LineDetail::deserialize(Value::Object(fields)).map(Some).map_err(D::Error::custom),
    }
}

fn contains_null(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Array(elements) => elements.iter().any(contains_null),
        Value::Object(fields) => fields.values().any(contains_null),
        Value::Bool(_) | Value::Number(_) | Value::String(_) => false,
    }
}

impl LineDetail {
    pub(super) fn from_detail(detail: &Detail) -> Option<Self> {
        Some(match detail {
            Detail::None => return None,
            &Detail::Pen(Pen { pressure, tilt, rotation, eraser }) => {
                Self::Pen { pressure, tilt: tilt.into(), rotation, eraser }
            }
            &Detail::Wheel(Wheel { angle_delta, pixel_delta, notches }) => {
                Self::Wheel { angle_delta: angle_delta.into(), pixel_delta: pixel_delta.into(), notches }
            }
            Detail::Key(Key { name, code, auto_repeat }) => {
                Self::Key { name: name.to_string(), code: *code, auto_repeat: *auto_repeat }
            }
            Detail::Signal(signal) => Self::Signal(signal.to_string()),
            Detail::Touch(points) => {
                let convert_point = |&TouchPoint { id, phase, position, previous, pressure }| LineTouchPoint {
                    id,
                    phase,
                    position: position.into(),
                    previous: previous.into(),
                    pressure,
                };
                Self::Touch(points.iter().map(convert_point).collect())
            }
            &Detail::Gesture(Gesture { kind, pinch: Pinch { scale, rotation, translation } }) => {
                let (name, _) = GestureKind::NAMES.into_iter().find(|&(_, named_kind)| named_kind == kind)?;
                Self::Gesture { kind: name.into(), scale, rotation, translation: translation.into() }
            }
            Detail::Attributes(attributes) => {
                Self::Attributes(attributes.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect())
            }
        })
    }

    pub(super) fn into_detail(self) -> Result<Detail, LineError> {
        Ok(match self {
            Self::Pen { pressure, tilt, rotation, eraser } => {
                Detail::Pen(Pen { pressure, tilt: tilt.into(), rotation, eraser })
            }
            Self::Wheel { angle_delta, pixel_delta, notches } => {
                Detail::Wheel(Wheel { angle_delta: angle_delta.into(), pixel_delta: pixel_delta.into(), notches })
            }
            Self::Key { name, code, auto_repeat } => Detail::Key(Key { code, auto_repeat, ..Key::named(&name) }),
            Self::Signal(signal) => Detail::Signal(signal.into()),
            Self::Touch(points) => {
                let convert_point = |LineTouchPoint { id, phase, position, previous, pressure }| TouchPoint {
                    id,
                    phase,
                    position: position.into(),
                    previous: previous.into(),
                    pressure,
                };
                Detail::Touch(Rc::new(points.into_iter().map(convert_point).collect()))
            }
            Self::Gesture { kind, scale, rotation, translation } => {
                let Some((_, kind)) = GestureKind::NAMES.into_iter().find(|&(name, _)| name == kind) else {
                    return Err(LineError::Malformed(format!("unknown gesture \"{kind}\"")));
                };
                Detail::Gesture(Gesture { kind, pinch: Pinch { scale, rotation, translation: translation.into() } })
            }
            Self::Attributes(attributes) => {
                Detail::Attributes(attributes.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
            }
            Self::NonFinite(field) => {
                return Err(LineError::Unplayable(format!("the numbers of \"{field}\" must be finite, got null")));
            }
        })
    }
}
