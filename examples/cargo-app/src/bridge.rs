//! The QML type through which the app's Rust code reaches the stage.

#![allow(unsafe_code, clippy::missing_safety_doc, reason = "a cxx-qt bridge is a boundary to C++")]

use cxx_qt::QObject;
use cxx_qt::casting::Upcast;
use relais_qt::QmlStage;

use crate::star_tool::StarTool;

#[cxx_qt::bridge]
mod ffi {
    extern "RustQt" {
        #[qobject]
        #[qml_element]
        type RustTools = super::RustToolsFields;

        #[qinvokable]
        unsafe fn install(self: &RustTools, stage: *mut QObject);
    }
}

#[derive(Default)]
pub struct RustToolsFields;

impl ffi::RustTools {
    /// Adds the star tool to each view of a QML `Stage`.
    unsafe fn install(&self, stage: *mut QObject) {
        // SAFETY: QML passes null or a live object, and the cast is checked.
        let Some(stage) = unsafe { <QmlStage as Upcast<QObject>>::from_base_ptr(stage).as_ref() }.map(QmlStage::stage)
        else {
            return eprintln!("install() needs a Stage");
        };
        for view in stage.views() {
            stage.check(view.add_tool(&StarTool { tips: 5 }));
        }
    }
}
