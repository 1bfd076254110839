//! The QML types `Interactor` and `Observer`.

use crate::qml::input::interactor::InteractorFields;
use crate::qml::input::observer::ObserverFields;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qurl.h");
        type QUrl = cxx_qt_lib::QUrl;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        type QObject = cxx_qt::QObject;
    }

    unsafe extern "C++" {
        include!("declarations.h");
        #[cxx_name = "collectDefinitions"]
        fn collect_definitions(interactor: &QObject, property: &str) -> QStringList;
        #[cxx_name = "watchProperty"]
        fn watch_property(object: &QObject, property: &str, watcher: &QObject, method: &str);

        type ObjectPointer;
        #[cxx_name = "makeObjectPointer"]
        fn make_object_pointer(object: &QObject) -> UniquePtr<ObjectPointer>;
        fn get(self: &ObjectPointer) -> *mut QObject;
    }

    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;
    }

    unsafe extern "C++" {
        include!("relais/event.h");
        #[namespace = "relais"]
        #[cxx_name = "Event"]
        type CppEvent = crate::bridge::event_api::ffi::CppEvent;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Interactor"]
        #[base = QmlObject]
        #[qproperty(QUrl, pattern, READ = pattern, WRITE = set_pattern, NOTIFY)]
        #[qproperty(QStringList, configs, READ = configs, WRITE = set_configs, NOTIFY)]
        #[qproperty(QVariant, conditions, READ = conditions, WRITE = set_conditions, NOTIFY)]
        #[qproperty(QString, name, READ = name, WRITE = set_name, NOTIFY)]
        #[qproperty(bool, enabled, READ = enabled, WRITE = set_enabled, NOTIFY)]
        #[qproperty(i32, layer, READ = layer, WRITE = set_layer, NOTIFY)]
        #[qproperty(bool, multi_pointer, READ = multi_pointer, WRITE = set_multi_pointer, NOTIFY)]
        #[qproperty(QString, state, READ = state, NOTIFY)]
        #[qproperty(QString, error_string, READ = error_string, NOTIFY)]
        type QmlInteractor = super::InteractorFields;

        fn pattern(self: &QmlInteractor) -> QUrl;
        fn set_pattern(self: &QmlInteractor, value: &QUrl);
        fn configs(self: &QmlInteractor) -> QStringList;
        fn set_configs(self: &QmlInteractor, value: &QStringList);
        fn conditions(self: &QmlInteractor) -> QVariant;
        fn set_conditions(self: &QmlInteractor, value: &QVariant);
        fn state(self: &QmlInteractor) -> QString;
        fn error_string(self: &QmlInteractor) -> QString;

        fn name(self: &QmlInteractor) -> QString;
        fn set_name(self: &QmlInteractor, value: &QString);
        fn enabled(self: &QmlInteractor) -> bool;
        fn set_enabled(self: &QmlInteractor, value: bool);
        fn layer(self: &QmlInteractor) -> i32;
        fn set_layer(self: &QmlInteractor, value: i32);
        fn multi_pointer(self: &QmlInteractor) -> bool;
        fn set_multi_pointer(self: &QmlInteractor, value: bool);

        #[qinvokable]
        fn param(self: &QmlInteractor, name: &QString) -> QString;
        #[qinvokable]
        fn reset(self: &QmlInteractor);
        #[qinvokable]
        fn reload(self: &QmlInteractor);
        #[qinvokable]
        fn check(self: &QmlInteractor) -> QStringList;
        #[qinvokable]
        unsafe fn rebind(self: &QmlInteractor, owner: *mut QObject, configs: &QStringList, definitions: &QStringList);
        #[qinvokable]
        unsafe fn restore(self: &QmlInteractor, owner: *mut QObject);

        #[qsignal]
        fn action(self: Pin<&mut QmlInteractor>, name: &QString, event: &CppEvent);

        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlInteractor>);
    }

    impl cxx_qt::Initialize for QmlInteractor {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Observer"]
        #[base = QmlInteractor]
        #[qproperty(*mut QObject, target, READ = target, WRITE = set_target, NOTIFY)]
        type QmlObserver = super::ObserverFields;

        fn target(self: &QmlObserver) -> *mut QObject;
        unsafe fn set_target(self: &QmlObserver, value: *mut QObject);
        #[qinvokable]
        fn follow_target(self: &QmlObserver);

        #[qsignal]
        unsafe fn observed(self: Pin<&mut QmlObserver>, event: &CppEvent, takenBy: &QString, window: *mut QObject);
    }

    impl cxx_qt::Initialize for QmlObserver {}
}
