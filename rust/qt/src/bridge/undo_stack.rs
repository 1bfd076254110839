//! Behind `History::setUndoStack`.

use crate::cpp_api::document::undo_stack::*;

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
        include!("undo_link.h");
        type UndoLink;
        #[cxx_name = "getKey"]
        fn get_key(self: &UndoLink) -> usize;
        #[cxx_name = "isOnThisThread"]
        fn is_on_this_thread(self: &UndoLink) -> bool;
        fn push(self: &UndoLink, step: Box<UndoStep>, text: &QString);
        fn undo(self: &UndoLink) -> Result<()>;
        fn redo(self: &UndoLink) -> Result<()>;
        #[cxx_name = "setClean"]
        fn set_clean(self: &UndoLink);
        #[cxx_name = "resetClean"]
        fn reset_clean(self: &UndoLink);
        fn clear(self: &UndoLink);
        #[cxx_name = "canRedo"]
        fn can_redo(self: &UndoLink) -> bool;
        fn count(self: &UndoLink) -> i32;
        fn index(self: &UndoLink) -> i32;
        #[cxx_name = "cleanIndex"]
        fn clean_index(self: &UndoLink) -> i32;
        #[cxx_name = "getText"]
        fn get_text(self: &UndoLink, index: i32) -> QString;
        fn describe(self: &UndoLink, index: i32, entry: &mut StackEntry);
        #[cxx_name = "scheduleTasks"]
        fn schedule_tasks(self: &UndoLink);
    }

    extern "Rust" {
        fn history_set_stack(stage: Id, link: UniquePtr<UndoLink>) -> bool;
        fn handle_stack_index_changed(key: usize);
        fn handle_stack_clean_changed(key: usize);
        fn handle_stack_destroyed(key: usize);
        fn run_stack_tasks(key: usize);

        type UndoStep;
        fn is_step_obsolete(step: &UndoStep) -> bool;
        fn apply_step(step: &UndoStep, is_undo: bool);

        type StackEntry;
        fn add_entry_step(entry: &mut StackEntry, step: &UndoStep);
        fn add_entry_app_command(entry: &mut StackEntry);
    }
}
