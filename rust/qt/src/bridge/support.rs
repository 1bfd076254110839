//! Functions that C++ provides to Rust.

use crate::qml::graphics::behaviors::register_behavior;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qbytearray.h");
        type QByteArray = cxx_qt_lib::QByteArray;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qurl.h");
        type QUrl = cxx_qt_lib::QUrl;
    }

    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qlist.h");
        type QList_QVariant = cxx_qt_lib::QList<QVariant>;
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
    }

    unsafe extern "C++" {
        include!("platform.h");
        #[cxx_name = "readFile"]
        fn read_file(path: &QString, limit: usize) -> Result<QByteArray>;
        #[cxx_name = "logWarning"]
        fn log_warning(message: &QString);
        #[cxx_name = "livesOnThisThread"]
        fn lives_on_this_thread(object: &QObject) -> bool;
        #[cxx_name = "parentOf"]
        fn parent_of(object: &QObject) -> *mut QObject;
        #[cxx_name = "keepFromGarbageCollection"]
        fn keep_from_garbage_collection(object: &QObject);

        include!("paths.h");
        #[cxx_name = "localPath"]
        fn local_path(file: &QString) -> QString;
        #[cxx_name = "resolvePath"]
        fn resolve_path(owner: &QObject, file: &QString) -> QString;
        #[cxx_name = "resolvePath"]
        fn resolve_url(owner: &QObject, url: &QUrl) -> QString;

        include!("script.h");
        #[cxx_name = "scriptMembers"]
        fn script_members(owner: &QObject, object: &QVariant) -> QMap_QString_QVariant;
        #[cxx_name = "callScript"]
        fn call_script(owner: &QObject, function: &QVariant, arguments: &QList_QVariant) -> Result<QVariant>;
        #[cxx_name = "isTruthy"]
        fn is_truthy(value: &QVariant) -> bool;
        #[cxx_name = "warnAt"]
        fn warn_at(owner: &QObject, message: &QString);

        include!("frame_timer.h");
        type FrameTimer;
        #[cxx_name = "makeFrameTimer"]
        fn make_frame_timer(stage: u64) -> UniquePtr<FrameTimer>;
        fn post(self: &FrameTimer);
        fn start(self: &FrameTimer, milliseconds: i32);
        fn stop(self: &FrameTimer);
    }

    unsafe extern "C++" {
        include!("object_lifetime.h");
        type ScriptReference;
        #[cxx_name = "retainObject"]
        fn retain_object(object: &QObject, referrer: &QObject) -> UniquePtr<ScriptReference>;
        #[cxx_name = "isInSameTree"]
        fn is_in_same_tree(first: &QObject, second: &QObject) -> bool;
        #[cxx_name = "isComponentRoot"]
        fn is_component_root(object: &QObject) -> bool;
        #[cxx_name = "getDescendants"]
        fn get_descendants(object: &QObject) -> QList_QVariant;

        include!("behavior_watcher.h");
        type BehaviorHandle;
        #[cxx_name = "watchBehaviors"]
        fn watch_behaviors(owner: &QObject);
        #[cxx_name = "isRunning"]
        fn is_running(self: &BehaviorHandle) -> bool;
        #[cxx_name = "applyTarget"]
        fn apply_target(self: &BehaviorHandle) -> bool;
        #[cxx_name = "restoreAnimatedValue"]
        fn restore_animated_value(self: &BehaviorHandle);
        fn finish(self: &BehaviorHandle);
    }

    extern "Rust" {
        #[cxx_name = "registerBehavior"]
        unsafe fn register_behavior(object: *mut QObject, key: usize, behavior: UniquePtr<BehaviorHandle>);
    }

    unsafe extern "C++Qt" {
        include!("qml_object.h");
        #[qobject]
        type QmlObject;
        #[cxx_name = "notifyChanges"]
        fn notify_changes(self: &QmlObject);
        #[cxx_name = "isDeletionPending"]
        fn is_deletion_pending(self: &QmlObject) -> bool;
        #[cxx_name = "scheduleDeletion"]
        fn schedule_deletion(self: &QmlObject);
        #[cxx_name = "cancelDeletion"]
        fn cancel_deletion(self: &QmlObject);
    }
}
