//! Converts between a node's user properties and `QVariant`.

use std::rc::Rc;

use cxx_qt_lib::{QMetaTypeType, QString, QVariant};
use relais::Node;
use relais::interaction::{Error, Opaque, Value};

use crate::bridge::data_api::ffi::variant_from_json;

pub fn read_property(node: &Node, name: &QString) -> Result<QVariant, Error> {
    Ok(match node.property(&name.to_string())? {
        None => QVariant::default(),
        Some(Value::Bool(value)) => QVariant::from(&value),
        Some(Value::Int(value)) => {
            // cxx-qt-lib would make a `long` of an `i64`, whereas the JSON reader makes a `qlonglong`.
            let to_long_long = |_| variant_from_json(&QString::from(&value.to_string()));
            i32::try_from(value).map_or_else(to_long_long, |small| QVariant::from(&small))
        }
        Some(Value::Float(value)) => QVariant::from(&value),
        Some(Value::Text(value)) => QVariant::from(&QString::from(&value)),
        Some(Value::Other(value)) => value.0.downcast_ref::<QVariant>().cloned().unwrap_or_default(),
    })
}

/// A value becomes one of Rust's plain types, which both languages can read, if [`read_property`] restores it exactly.
pub fn write_property(node: &Node, name: &QString, value: &QVariant) -> Result<(), Error> {
    let value = match value.type_id() {
        _ if !value.is_valid() => return node.remove_property(&name.to_string()).map(drop),
        QMetaTypeType::Bool => Value::Bool(value.value_or_default()),
        QMetaTypeType::Int => Value::Int(value.value_or_default()),
        QMetaTypeType::LongLong if i32::try_from(value.value_or_default::<i64>()).is_err() => {
            Value::Int(value.value_or_default())
        }
        QMetaTypeType::Double => Value::Float(value.value_or_default()),
        // The conversions drop a leading byte order mark and replace an unpaired surrogate.
        QMetaTypeType::QString
            if let text = value.value_or_default::<QString>().to_string()
                && QString::from(&text) == value.value_or_default() =>
        {
            Value::Text(text)
        }
        _ => Value::Other(Opaque(Rc::new(value.clone()))),
    };
    node.set_property(&name.to_string(), value)
}
