//! The functions of `LayerModel` that take or return QML objects.

use cxx_qt::QObject;
use cxx_qt_lib::QVariant;

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::qml::cast;
use crate::qml::graphics::wrappers::graphic_to_variant;
use crate::runtime::guard::{call_and_log, call_or_default};
use crate::runtime::models::layer_rows::LayerRows;
use crate::{Id, QmlStage};

pub unsafe fn get_qml_stage_root(stage: *mut QObject) -> Id {
    call_and_log(|| {
        if stage.is_null() {
            return Ok(Id::default());
        }
        // SAFETY: QML passes a live object.
        let stage_state = unsafe { cast::<QmlStage>(stage) }
            .ok_or("LayerModel: `stage` must be a Stage, got another type of object")?
            .get_state();
        Ok(Id { stage: stage_state.qt.number, object: stage_state.qt.stage.root().id().into() })
    })
}

impl LayerRows {
    pub fn get_graphic_object(&self, row: usize) -> QVariant {
        call_or_default(|| Ok(graphic_to_variant(&self.get_layers()?.get(row)?.graphic)))
    }

    pub unsafe fn row_of(&self, graphic: *mut QObject) -> i32 {
        // SAFETY: QML passes null or a live object.
        let graphic = unsafe { cast::<QmlGraphic>(graphic) }.and_then(|graphic| graphic.get_state().graphic().ok());
        graphic.and_then(|graphic| self.get_layers().ok()?.row_of(&graphic)).map_or(-1, |row| row as i32)
    }
}
