//! The functions behind the C++ classes of the legacy layer, and the event of `legacyEvent` in QML.

use crate::cpp_api::legacy::interaction::*;
use crate::cpp_api::legacy::migration::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
    }

    unsafe extern "C++" {
        include!("legacy_callback.h");
        type LegacyEventData = crate::cxx_bridge::ffi::LegacyEventData;
        type LegacyCallback;
        #[cxx_name = "callLegacyHandler"]
        fn call_legacy_handler(handler: &LegacyCallback, event: &LegacyEventData) -> Result<bool>;
        type LegacyActionCallback;
        #[cxx_name = "callLegacyAction"]
        fn call_legacy_action(
            execute: &LegacyActionCallback,
            id: i32,
            event: &LegacyEventData,
            parameters: &QMap_QString_QVariant,
        ) -> Result<bool>;
        type LegacyRelevanceCallback;
        #[cxx_name = "callLegacyRelevance"]
        fn call_legacy_relevance(relevance: &LegacyRelevanceCallback, event: &LegacyEventData) -> Result<f32>;
        #[cxx_name = "legacyOverride"]
        fn legacy_override(object: &QObject, name: &QString) -> QVariant;
        #[cxx_name = "legacyScriptEvent"]
        fn legacy_script_event(event: &LegacyEventData, parameters: &QMap_QString_QVariant) -> QVariant;
        type Notification = crate::bridge::recording::ffi::Notification;
    }

    extern "Rust" {
        fn view_set_legacy_handler(id: Id, handler: UniquePtr<LegacyCallback>) -> bool;
        fn migration_set_global(id: Id, global: u64) -> bool;
        fn migration_stage(id: Id) -> i32;
        fn migration_set_stage(id: Id, stage: i32) -> bool;
        fn migration_set_rolled_back(id: Id, tool: &QString, rolled_back: bool) -> bool;
        fn migration_rolled_back_tools(id: Id) -> QStringList;
        fn migration_is_replaced(id: Id, tool: &QString) -> bool;
        fn migration_credit(id: Id, tool: &QString) -> bool;
        fn migration_set_view_name(id: Id, name: &QString) -> bool;
        fn migration_clear_traffic(id: Id) -> bool;
        fn traffic_report() -> QString;
        fn traffic_save(path: &QString) -> bool;
        fn global_open() -> u64;
        fn global_close(key: u64);
        fn global_load(key: u64, path: &QString) -> bool;
        fn global_load_string(key: u64, xml: &QString) -> bool;
        fn global_warnings(key: u64) -> QStringList;
        fn global_set_listener(key: u64, machine: u64, is_member: bool) -> bool;
        fn global_set_interactor(key: u64, machine: u64, is_member: bool) -> bool;
        fn global_policy(key: u64) -> i32;
        fn global_set_policy(key: u64, policy: i32) -> bool;
        fn global_focus(key: u64) -> Id;
        fn global_set_focus(key: u64, view: Id) -> bool;
        fn global_on_focus_changed(key: u64, changed: UniquePtr<Notification>) -> bool;
        fn global_event_id(key: u64, event: &LegacyEventData) -> i32;
        fn global_map_event(key: u64, event: &LegacyEventData) -> bool;
        fn global_handle_event(key: u64, event: &LegacyEventData) -> bool;
        fn machine_open(global: u64, name: &QString) -> u64;
        fn machine_open_without_definition(tool_name: &QString) -> u64;
        fn machine_bind(
            key: u64,
            execute: UniquePtr<LegacyActionCallback>,
            relevance: UniquePtr<LegacyRelevanceCallback>,
        );
        fn machine_close(key: u64);
        fn machine_is_valid(key: u64) -> bool;
        fn machine_tool_name(key: u64) -> QString;
        fn machine_set_tool_name(key: u64, name: &QString) -> bool;
        fn machine_state_id(key: u64) -> i32;
        fn machine_state_name(key: u64) -> QString;
        fn machine_reset(key: u64) -> bool;
        fn machine_is_selected(key: u64) -> bool;
        fn machine_set_selected(key: u64, selected: bool) -> bool;
        fn machine_handle_event(key: u64, event: &LegacyEventData) -> bool;
        fn machine_relevance(key: u64, event_id: i32) -> f32;
        fn machine_adapt(key: u64, interactor: Id) -> bool;
    }

    unsafe extern "C++Qt" {
        include!("legacy_qml_event.h");
        #[qobject]
        type QmlLegacyEvent;
        #[cxx_name = "makeLegacyEvent"]
        fn make_legacy_event(event: &LegacyEventData) -> UniquePtr<QmlLegacyEvent>;
        #[cxx_name = "isAccepted"]
        fn is_accepted(self: &QmlLegacyEvent) -> bool;
    }
}
