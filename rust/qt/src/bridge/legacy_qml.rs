//! The QML types `Migration`, `GlobalInteraction` and `LegacyMachine`.

use crate::qml::legacy::interaction::{GlobalInteractionFields, LegacyMachineFields};
use crate::qml::legacy::migration::MigrationFields;

// cxx-qt takes no enum inside a class where the bridge as a whole has a namespace.
#[cxx_qt::bridge]
pub mod ffi {
    unsafe extern "C++" {
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        type QObject = cxx_qt::QObject;
    }

    #[namespace = "relaisqt"]
    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;
    }

    #[qenum(QmlMigration)]
    enum MigrationStage {
        LegacyOnly,
        Shadow,
        Hybrid,
        NewOnly,
    }

    #[qenum(QmlGlobalInteraction)]
    enum NotificationPolicy {
        InformMultiple,
        InformOne,
    }

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "GlobalInteraction"]
        #[base = QmlObject]
        #[qproperty(QStringList, files, READ = files, WRITE = set_files, NOTIFY)]
        #[qproperty(i32, notification_policy, READ = notification_policy, WRITE = set_notification_policy, NOTIFY)]
        #[qproperty(*mut QObject, focused_view, READ = focused_view, NOTIFY)]
        #[qproperty(QString, error_string, READ = error_string, NOTIFY)]
        type QmlGlobalInteraction = super::GlobalInteractionFields;

        fn files(self: &QmlGlobalInteraction) -> QStringList;
        fn set_files(self: &QmlGlobalInteraction, value: &QStringList);
        fn notification_policy(self: &QmlGlobalInteraction) -> i32;
        fn set_notification_policy(self: &QmlGlobalInteraction, value: i32);
        fn focused_view(self: &QmlGlobalInteraction) -> *mut QObject;
        fn error_string(self: &QmlGlobalInteraction) -> QString;
        #[qinvokable]
        fn handle_event(self: &QmlGlobalInteraction, id: i32) -> bool;
        #[cxx_override]
        unsafe fn child_declared(self: Pin<&mut QmlGlobalInteraction>, child: *mut QObject);
        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlGlobalInteraction>);

        #[qobject]
        #[qml_element = "LegacyMachine"]
        #[base = QmlObject]
        #[qproperty(QString, name, READ = name, WRITE = set_name, NOTIFY)]
        #[qproperty(QString, tool_name, READ = tool_name, WRITE = set_tool_name, NOTIFY)]
        #[qproperty(bool, listener, READ = listener, WRITE = set_listener, NOTIFY)]
        #[qproperty(*mut QObject, adapted, READ = adapted, WRITE = set_adapted, NOTIFY)]
        #[qproperty(i32, state_id, READ = state_id, NOTIFY)]
        #[qproperty(QString, state_name, READ = state_name, NOTIFY)]
        #[qproperty(bool, selected, READ = selected, WRITE = set_selected, NOTIFY)]
        type QmlLegacyMachine = super::LegacyMachineFields;

        fn name(self: &QmlLegacyMachine) -> QString;
        fn set_name(self: &QmlLegacyMachine, value: &QString);
        fn tool_name(self: &QmlLegacyMachine) -> QString;
        fn set_tool_name(self: &QmlLegacyMachine, value: &QString);
        fn listener(self: &QmlLegacyMachine) -> bool;
        fn set_listener(self: &QmlLegacyMachine, value: bool);
        fn adapted(self: &QmlLegacyMachine) -> *mut QObject;
        unsafe fn set_adapted(self: &QmlLegacyMachine, value: *mut QObject);
        fn state_id(self: &QmlLegacyMachine) -> i32;
        fn state_name(self: &QmlLegacyMachine) -> QString;
        fn selected(self: &QmlLegacyMachine) -> bool;
        fn set_selected(self: &QmlLegacyMachine, value: bool);
        #[qinvokable]
        fn handle_event(self: &QmlLegacyMachine, id: i32) -> bool;
        #[qinvokable]
        fn reset(self: &QmlLegacyMachine);
        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlLegacyMachine>);

        #[qobject]
        #[qml_element = "Migration"]
        #[base = QmlObject]
        #[qproperty(*mut QObject, view, READ = view, WRITE = set_view, NOTIFY)]
        #[qproperty(QString, view_name, READ = view_name, WRITE = set_view_name, NOTIFY)]
        #[qproperty(i32, stage, READ = stage, WRITE = set_stage, NOTIFY)]
        #[qproperty(QStringList, rolled_back_tools, READ = rolled_back_tools, WRITE = set_rolled_back_tools, NOTIFY)]
        #[qproperty(*mut QmlGlobalInteraction, global_interaction, READ = global_interaction, WRITE = set_global_interaction, NOTIFY)]
        type QmlMigration = super::MigrationFields;

        fn view(self: &QmlMigration) -> *mut QObject;
        unsafe fn set_view(self: &QmlMigration, value: *mut QObject);
        fn view_name(self: &QmlMigration) -> QString;
        fn set_view_name(self: &QmlMigration, value: &QString);
        fn stage(self: &QmlMigration) -> i32;
        fn set_stage(self: &QmlMigration, value: i32);
        fn rolled_back_tools(self: &QmlMigration) -> QStringList;
        fn set_rolled_back_tools(self: &QmlMigration, value: &QStringList);
        fn global_interaction(self: &QmlMigration) -> *mut QmlGlobalInteraction;
        unsafe fn set_global_interaction(self: &QmlMigration, value: *mut QmlGlobalInteraction);
        #[qinvokable]
        fn is_replaced(self: &QmlMigration, tool: &QString) -> bool;
        #[qinvokable]
        fn credit(self: &QmlMigration, tool: &QString);
        #[qinvokable]
        fn clear_traffic(self: &QmlMigration);
        #[qinvokable]
        fn traffic_report(self: &QmlMigration) -> QString;
        #[qinvokable]
        fn save_traffic_report(self: &QmlMigration, file: &QString) -> bool;
        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlMigration>);
    }

    impl cxx_qt::Initialize for QmlGlobalInteraction {}
    impl cxx_qt::Initialize for QmlLegacyMachine {}
    impl cxx_qt::Initialize for QmlMigration {}
}
