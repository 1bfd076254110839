//! Saving, loading and importing, for C++ and QML.

use std::rc::Rc;

use cxx_qt_lib::{QString, QStringList, QVariant};
use relais::files::{Document, Files, MAX_BYTES, MAX_SVG_BYTES, ValueCodec};
use relais::interaction::Opaque;
use relais::{Graphic, Stage};

use crate::Result;
use crate::bridge::data_api::ffi::{variant_from_json, variant_to_json};
use crate::runtime::paths::{parse, writable};
use crate::runtime::qml_hooks::{StageEvent, notify_qml};

/// Encodes and decodes user properties of Qt's types in stage files.
pub const VARIANT_CODEC: ValueCodec = ValueCodec {
    encode: |value| Some(variant_to_json(value.0.downcast_ref()?).to_string()).filter(|json| !json.is_empty()),
    decode: |json| Some(variant_from_json(&json.into())).filter(QVariant::is_valid).map(|value| Opaque(Rc::new(value))),
};

pub fn save(stage: &Stage, path: &QString) -> Result<bool> {
    Ok(stage.save(writable(path)?).map(|()| true)?)
}

pub fn load(stage: &Stage, path: &QString) -> Result<bool> {
    load_document(stage, &parse(path, MAX_BYTES, Document::parse)?)
}

pub fn load_json(stage: &Stage, json: &[u8]) -> Result<bool> {
    load_document(stage, &Document::parse("JSON", json)?)
}

fn load_document(stage: &Stage, document: &Document) -> Result<bool> {
    document.load_into(stage)?;
    notify_qml(stage, StageEvent::Loaded);
    Ok(true)
}

pub fn import_svg(stage: &Stage, path: &QString) -> Result<(Graphic, QStringList)> {
    let (document, left_out) = parse(path, MAX_SVG_BYTES, Document::parse_svg)?;
    Ok((document.add_to(&stage.root())?, left_out.iter().map(|part| QString::from(&part.to_string())).collect()))
}
