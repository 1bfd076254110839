//! The bridge of `relais/editing.h`.

use crate::cpp_api::document::editing::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        type QObject = cxx_qt::QObject;
    }

    /// The compiler checks these against the C++ enum.
    #[namespace = "relais"]
    #[repr(i32)]
    enum Tool {
        Select,
        Navigate,
        Erase,
        Rect,
        Ellipse,
        Line,
        Polyline,
        Polygon,
        Freehand,
        Connect,
        PointSet,
    }

    #[namespace = "relais"]
    unsafe extern "C++" {
        include!("relais/tool.h");
        type Tool;
    }

    #[repr(i32)]
    enum EditCause {
        Edit,
        Undo,
        Redo,
    }

    enum TransactionEnding {
        Commit,
        Amend,
        RollBack,
    }

    enum Topic {
        Selection,
        Hover,
        History,
    }

    unsafe extern "C++" {
        include!("editing_callbacks.h");
        type EditingCallback;
        #[cxx_name = "isExpired"]
        fn is_expired(self: &EditingCallback) -> bool;
        fn call(self: &EditingCallback) -> Result<()>;

        type CreationCallback;
        fn call(self: &CreationCallback, graphic: u64) -> Result<()>;

        type EditCallback;
        #[cxx_name = "isExpired"]
        fn is_expired(self: &EditCallback) -> bool;
        fn call(
            self: &EditCallback,
            text: &QString,
            cause: EditCause,
            added: &[u64],
            removed: &[u64],
            changed: &[u64],
        ) -> Result<()>;

        #[cxx_name = "objectIn"]
        fn object_in(value: &QVariant) -> *mut QObject;
    }

    extern "Rust" {
        fn view_add_stock_tool(view: Id, tool: Tool) -> Id;
        fn tool_set_option(tool: Id, name: &QString, value: &QVariant) -> bool;
        fn tool_set_graphic_option(tool: Id, name: &QString, graphic: Id) -> bool;
        fn tool_on_created(tool: Id, listener: UniquePtr<CreationCallback>) -> bool;
        fn graphic_is_locked(graphic: Id) -> bool;
        fn graphic_set_locked(graphic: Id, locked: bool) -> bool;

        fn selection_graphics(stage: Id) -> Vec<u64>;
        fn selection_contains(stage: Id, graphic: Id) -> bool;
        fn selection_set(stage: Id, graphics: &[Id]) -> bool;
        fn selection_include(stage: Id, graphic: Id, selected: bool) -> bool;
        fn selection_select_all(stage: Id, view: Id, whole_groups: bool) -> bool;
        fn selection_delete(stage: Id) -> bool;
        fn selection_hovered(stage: Id) -> Id;
        fn editing_listen(stage: Id, topic: Topic, listener: UniquePtr<EditingCallback>) -> bool;
        fn editing_listen_to_edits(stage: Id, listener: UniquePtr<EditCallback>) -> bool;

        fn history_has_step(stage: Id, to_undo: bool) -> bool;
        fn history_text(stage: Id, to_undo: bool) -> QString;
        fn history_is_clean(stage: Id) -> bool;
        fn history_set_clean(stage: Id) -> bool;
        fn history_clear(stage: Id) -> bool;
        fn history_limit(stage: Id) -> i32;
        fn history_set_limit(stage: Id, limit: i32) -> bool;
        fn history_push(
            stage: Id,
            text: &QString,
            redo: UniquePtr<EditingCallback>,
            undo: UniquePtr<EditingCallback>,
        ) -> bool;
        fn history_without_undo(stage: Id, edit: &EditingCallback) -> bool;
        fn history_close_step(stage: Id) -> bool;

        fn transaction_begin(stage: Id, text: &QString) -> Id;
        fn transaction_end(transaction: Id, ending: TransactionEnding) -> bool;
    }
}
