//! The file methods of `relais::Stage`.

use cxx_qt_lib::{QByteArray, QString, QStringList};
use relais::files::Document;

use crate::Id;
use crate::runtime::documents::{import_svg, load, load_json, save};
use crate::runtime::stages::call_on_stage;

pub fn stage_save(id: Id, path: &QString) -> bool {
    call_on_stage(id, |qt| save(&qt.stage, path))
}

pub fn stage_load(id: Id, path: &QString) -> bool {
    call_on_stage(id, |qt| load(&qt.stage, path))
}

pub fn stage_to_json(id: Id) -> QByteArray {
    call_on_stage(id, |qt| Ok(QByteArray::from(&Document::of(&qt.stage)?.to_json()?[..])))
}

pub fn stage_load_json(id: Id, json: &QByteArray) -> bool {
    call_on_stage(id, |qt| load_json(&qt.stage, json.as_slice()))
}

pub fn stage_import_svg(id: Id, path: &QString, left_out: &mut QStringList) -> Id {
    call_on_stage(id, |qt| {
        let group;
        (group, *left_out) = import_svg(&qt.stage, path)?;
        Ok(id.sibling(group.id()))
    })
}
