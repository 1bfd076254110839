//! Converts the values of node properties to and from the file format.

use std::rc::Rc;
use std::sync::OnceLock;

use relais_interaction::{Opaque, Value};

use crate::format::{self, SpecialFloat};

/// serde_json parses 128 levels, of which the file's own structure needs a few.
const MAX_PROPERTY_DEPTH: usize = 100;

/// Converts [`Value::Other`] properties to and from JSON. The Qt bridge installs one for `QVariant`.
#[derive(Clone, Copy, Debug)]
pub struct ValueCodec {
    /// Returns the JSON text for a value, or `None` if it cannot be saved.
    pub encode: fn(&Opaque) -> Option<String>,
    /// Returns the value for a JSON text. After `None`, the property holds the JSON and is saved again unchanged.
    pub decode: fn(&str) -> Option<Opaque>,
}

static CODEC: OnceLock<ValueCodec> = OnceLock::new();

impl ValueCodec {
    /// Makes this the codec of the process, so that values with equal encodings compare equal. Returns false if one is
    /// already installed.
    pub fn install(self) -> bool {
        Opaque::install_comparator(|first, second| {
            encode_opaque(first).is_ok_and(|json| encode_opaque(second) == Ok(json))
        });
        CODEC.set(self).is_ok()
    }
}

/// The error completes a sentence whose subject is the property.
pub(crate) fn encode_value(value: Value) -> Result<format::Value, String> {
    let encode_special = |float| format::Value::SpecialFloat { float };
    Ok(match value {
        Value::Bool(flag) => format::Value::Bool(flag),
        Value::Int(number) => format::Value::Int(number),
        Value::Float(f64::INFINITY) => encode_special(SpecialFloat::Infinity),
        Value::Float(f64::NEG_INFINITY) => encode_special(SpecialFloat::MinusInfinity),
        Value::Float(number) if number.is_nan() => encode_special(SpecialFloat::Nan),
        Value::Float(number) if number == 0.0 && number.is_sign_negative() => encode_special(SpecialFloat::MinusZero),
        Value::Float(number) => format::Value::Float(number),
        Value::Text(text) => format::Value::Text(text),
        Value::Other(opaque) => format::Value::Other { json: encode_opaque(&opaque)? },
    })
}

fn encode_opaque(opaque: &Opaque) -> Result<serde_json::Value, String> {
    let check_depth = |json: &serde_json::Value| {
        if is_too_deep(json) { Err(format!("is nested deeper than {MAX_PROPERTY_DEPTH} levels")) } else { Ok(()) }
    };
    if let Some(json) = opaque.0.downcast_ref() {
        return check_depth(json).map(|()| json.clone());
    }
    let text = CODEC.get().and_then(|codec| (codec.encode)(opaque)).ok_or_else(|| {
        format!(
            "contains an unsupported type, a cycle, or more than {MAX_PROPERTY_DEPTH} levels; \
             convert it, or keep it in the node's user data"
        )
    })?;
    let json = serde_json::from_str(&text).map_err(|error| format!("has JSON that cannot be parsed: {error}"))?;
    check_depth(&json).map(|()| json)
}

fn is_too_deep(json: &serde_json::Value) -> bool {
    let mut level = vec![json];
    for _ in 0..MAX_PROPERTY_DEPTH {
        let elements = level.iter().filter_map(|json| json.as_array()).flatten();
        let members = level.iter().filter_map(|json| json.as_object()).flat_map(|object| object.values());
        level = elements.chain(members).collect();
    }
    !level.is_empty()
}

pub(crate) fn decode_value(value: &format::Value) -> Value {
    match value {
        format::Value::Bool(flag) => Value::Bool(*flag),
        format::Value::Int(number) => Value::Int(*number),
        format::Value::Float(number) => Value::Float(*number),
        format::Value::Text(text) => Value::Text(text.clone()),
        format::Value::SpecialFloat { float } => Value::Float(match float {
            SpecialFloat::Infinity => f64::INFINITY,
            SpecialFloat::MinusInfinity => f64::NEG_INFINITY,
            SpecialFloat::Nan => f64::NAN,
            SpecialFloat::MinusZero => -0.0,
        }),
        format::Value::Other { json } => {
            let decoded = CODEC.get().and_then(|codec| (codec.decode)(&json.to_string()));
            Value::Other(decoded.unwrap_or_else(|| Opaque(Rc::new(json.clone()))))
        }
    }
}
