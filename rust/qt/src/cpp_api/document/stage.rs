use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt::QObject;
use cxx_qt_lib::QString;

use crate::bridge::stage_api::ffi::MessageCallback;
use crate::runtime::guard::{self, call_and_log};
use crate::runtime::registry::check_key_thread;
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, QmlStage};

pub fn last_error() -> QString {
    QString::from(&guard::last_error())
}

pub fn stage_create() -> Id {
    call_and_log(|| Ok(Id { stage: QtStage::open().number, object: 0 }))
}

pub fn stage_destroy(id: Id) {
    // A static stage is destroyed after its thread's table, and finds nothing left to do.
    call_and_log(|| QtStage::find(id.stage).map_or_else(|_| check_key_thread(id.stage, "stage"), |qt| Ok(qt.close())))
}

pub fn stage_version(id: Id) -> u64 {
    call_on_stage(id, |qt| Ok(qt.stage.version()?))
}

pub fn stage_add_node(id: Id, name: &QString) -> Id {
    call_on_stage(id, |qt| Ok(id.sibling(qt.stage.add_node(&name.to_string())?.id())))
}

pub fn stage_undo(id: Id) -> bool {
    call_on_stage(id, |qt| Ok(qt.stage.undo()?))
}

pub fn stage_redo(id: Id) -> bool {
    call_on_stage(id, |qt| Ok(qt.stage.redo()?))
}

pub fn stage_frame(id: Id) {
    call_on_stage(id, |qt| Ok(qt.run_frame()))
}

pub fn stage_finish_frame(id: Id) {
    call_on_stage(id, |qt| Ok(qt.stage.finish_frame()))
}

pub fn stage_on_error(id: Id, handler: UniquePtr<MessageCallback>) {
    call_on_stage(id, |qt| Ok(drop(qt.error_handler.replace((!handler.is_null()).then(|| Rc::new(handler))))))
}

pub fn stage_qml_object(id: Id) -> *mut QObject {
    call_on_stage(id, |qt| Ok(QmlStage::get_or_create_object(qt)))
}
