//! The bridge of `relais::Stage`.

use crate::cpp_api::document::stage::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
    }

    unsafe extern "C++" {
        #[namespace = ""]
        type QObject = cxx_qt::QObject;

        include!("callback.h");
        type MessageCallback;
        #[cxx_name = "isExpired"]
        fn is_expired(self: &MessageCallback) -> bool;
        fn call(self: &MessageCallback, message: &QString) -> Result<()>;
    }

    extern "Rust" {
        fn last_error() -> QString;
        fn stage_create() -> Id;
        fn stage_destroy(stage: Id);
        fn stage_version(stage: Id) -> u64;
        fn stage_add_node(stage: Id, name: &QString) -> Id;
        fn stage_undo(stage: Id) -> bool;
        fn stage_redo(stage: Id) -> bool;
        fn stage_frame(stage: Id);
        fn stage_finish_frame(stage: Id);
        fn stage_on_error(stage: Id, handler: UniquePtr<MessageCallback>);
        fn stage_qml_object(stage: Id) -> *mut QObject;
    }
}
