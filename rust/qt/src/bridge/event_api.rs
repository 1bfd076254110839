//! The functions behind `relais::Event`.

use crate::cpp_api::input::event::*;
use crate::runtime::input::call_data::CallData;
use crate::runtime::input::event_data::EventData;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qpoint.h");
        type QPoint = cxx_qt_lib::QPoint;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        type QObject = cxx_qt::QObject;
    }

    enum PointerEventKind {
        Press,
        DoubleClick,
        Move,
        Release,
    }

    /// The event properties that are rarely read.
    struct EventDetails {
        world_z: f64,
        timestamp: u64,
        pointer: u32,
        key_code: i32,
        is_auto_repeat: bool,
        is_key_release: bool,
        notches: QPoint,
        pressure: f64,
        tilt: QPointF,
        is_eraser: bool,
        scale: f64,
        rotation: f64,
        translation: QPointF,
    }

    struct FingerData {
        position: QPointF,
    }

    unsafe extern "C++" {
        include!("event_access.h");
        #[namespace = "relais"]
        #[cxx_name = "Event"]
        type CppEvent;
        #[cxx_name = "copyEvent"]
        fn copy_event(event: &EventData) -> UniquePtr<CppEvent>;
        #[cxx_name = "eventToVariant"]
        fn event_to_variant(event: &EventData) -> QVariant;

        #[cxx_name = "copyEvent"]
        fn copy_call_event(event: &EventData, call: &CallData) -> UniquePtr<CppEvent>;
        #[cxx_name = "eventToVariant"]
        fn call_event_to_variant(event: &EventData, call: &CallData) -> QVariant;
        #[cxx_name = "applyRewriteResult"]
        fn apply_rewrite_result(result: &QVariant, event: &mut EventData) -> Result<()>;
        #[cxx_name = "toWorldPoint"]
        fn to_world_point(result: &QVariant) -> Result<[f64; 3]>;
        #[cxx_name = "toObjectAddresses"]
        fn to_object_addresses(result: &QVariant) -> Vec<usize>;

        type ActionCallback;
        #[cxx_name = "callWithEvent"]
        fn call_action(callback: &ActionCallback, event: &EventData, call: &CallData) -> Result<()>;
        type ConditionCallback;
        #[cxx_name = "callWithEvent"]
        fn call_condition(callback: &ConditionCallback, event: &EventData, call: &CallData) -> Result<bool>;
    }

    impl UniquePtr<ActionCallback> {}
    impl UniquePtr<ConditionCallback> {}

    extern "Rust" {
        type EventData;
        fn event_blank() -> Box<EventData>;
        fn duplicate(self: &EventData) -> Box<EventData>;
        fn class_name(self: &EventData) -> QString;
        fn description(self: &EventData) -> QString;
        fn position(self: &EventData) -> QPointF;
        fn world_position(self: &EventData) -> QPointF;
        fn button(self: &EventData) -> u32;
        fn buttons(self: &EventData) -> u32;
        fn modifiers(self: &EventData) -> u32;
        fn key(self: &EventData) -> QString;
        fn angle_delta(self: &EventData) -> QPointF;
        fn pixel_delta(self: &EventData) -> QPointF;
        fn signal_name(self: &EventData) -> QString;
        fn gesture_name(self: &EventData) -> QString;
        fn attributes(self: &EventData) -> QMap_QString_QVariant;
        fn details(self: &EventData) -> EventDetails;
        fn fingers(self: &EventData) -> Vec<FingerData>;
        fn assign(self: &mut EventData, other: &EventData);
        fn set_position(self: &mut EventData, position: &QPointF);
        fn set_world_position(self: &mut EventData, x: f64, y: f64, z: f64);
        fn set_modifiers(self: &mut EventData, modifiers: u32);

        fn event_pointer(kind: PointerEventKind, position: &QPointF, button: u32, buttons: u32) -> Box<EventData>;
        fn event_wheel(position: &QPointF, angle_delta: f64) -> Box<EventData>;
        fn event_key(name: &QString, released: bool) -> Box<EventData>;
        fn event_internal(name: &QString) -> Box<EventData>;
        fn event_custom(class_name: &QString, attributes: &QMap_QString_QVariant) -> Box<EventData>;
        fn event_register_class(name: &QString, base: &QString, attributes: &QStringList) -> bool;

        type CallData;
        fn duplicate(self: &CallData) -> Box<CallData>;
        fn name(self: &CallData) -> QString;
        fn params(self: &CallData) -> QMap_QString_QVariant;
        fn held_modifiers(self: &CallData) -> u32;
        fn view(self: &CallData) -> Id;
        fn interactor(self: &CallData) -> Id;
        fn node(self: &CallData) -> Id;
        fn receiver(self: &CallData) -> *mut QObject;
        fn post(self: &CallData, event: &EventData);
        fn set_cursor(self: &CallData, shape: i32);
    }
}
