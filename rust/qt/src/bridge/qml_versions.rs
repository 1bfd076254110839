//! The QML types `Versioned`, `Value` and `Updater`.

use crate::qml::document::updater::UpdaterFields;
use crate::qml::document::versions::{ValueFields, VersionedFields};

// cxx-qt takes no enum inside a class where the bridge as a whole has a namespace.
#[cxx_qt::bridge]
pub mod ffi {
    unsafe extern "C++" {
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
    }

    #[namespace = "relaisqt"]
    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;
    }

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Versioned"]
        #[base = QmlObject]
        #[qproperty(QString, name, READ = name, WRITE = set_name, NOTIFY)]
        #[qproperty(QVariant, target, READ = target, WRITE = set_target, NOTIFY)]
        #[qproperty(QVariant, dependencies, READ = dependencies, WRITE = set_dependencies, NOTIFY)]
        #[qproperty(f64, version, READ = version, NOTIFY)]
        type QmlVersioned = super::VersionedFields;

        fn name(self: &QmlVersioned) -> QString;
        fn set_name(self: &QmlVersioned, value: &QString);
        fn target(self: &QmlVersioned) -> QVariant;
        fn set_target(self: &QmlVersioned, value: &QVariant);
        fn dependencies(self: &QmlVersioned) -> QVariant;
        fn set_dependencies(self: &QmlVersioned, value: &QVariant);
        fn version(self: &QmlVersioned) -> f64;

        #[qinvokable]
        fn touch(self: &QmlVersioned);
        #[qinvokable]
        fn refresh(self: &QmlVersioned);
        #[qsignal]
        fn recompute(self: Pin<&mut QmlVersioned>);

        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlVersioned>);
    }

    impl cxx_qt::Initialize for QmlVersioned {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "AbstractValue"]
        #[qml_uncreatable]
        #[base = QmlVersioned]
        #[qproperty(QVariant, value, READ = value, WRITE = set_value, NOTIFY)]
        type QmlValue = super::ValueFields;

        fn value(self: &QmlValue) -> QVariant;
        fn set_value(self: &QmlValue, value: &QVariant);
        fn formula(self: &QmlValue) -> QVariant;
        fn set_formula(self: &QmlValue, value: &QVariant);
    }

    impl cxx_qt::Initialize for QmlValue {}

    #[qenum(QmlUpdater)]
    enum UpdaterPhase {
        Before,
        After,
    }

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Updater"]
        #[base = QmlObject]
        #[qproperty(QVariant, target, READ = target, WRITE = set_target, NOTIFY)]
        #[qproperty(UpdaterPhase, phase, READ = phase, WRITE = set_phase, NOTIFY)]
        #[qproperty(bool, running, READ = running, WRITE = set_running, NOTIFY)]
        type QmlUpdater = super::UpdaterFields;

        fn target(self: &QmlUpdater) -> QVariant;
        fn set_target(self: &QmlUpdater, value: &QVariant);
        fn phase(self: &QmlUpdater) -> UpdaterPhase;
        fn set_phase(self: &QmlUpdater, value: UpdaterPhase);
        fn running(self: &QmlUpdater) -> bool;
        fn set_running(self: &QmlUpdater, value: bool);

        #[qsignal]
        fn update(self: Pin<&mut QmlUpdater>);

        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlUpdater>);
    }

    impl cxx_qt::Initialize for QmlUpdater {}
}
