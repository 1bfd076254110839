//! The functions behind `relais::Pattern`, `relais::Config`, `relais::Node`, `relais::Interactor`, observers, `relais::Driver`, and
//! the parts of `relais::View` that route events.

use crate::cpp_api::graphics::node::*;
use crate::cpp_api::input::builders::*;
use crate::cpp_api::input::dispatch::*;
use crate::cpp_api::input::interactor::*;
use crate::cpp_api::input::pattern::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qbytearray.h");
        type QByteArray = cxx_qt_lib::QByteArray;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        type QObject = cxx_qt::QObject;
    }

    #[derive(Default)]
    struct TakerData {
        interactor: u64,
        is_legacy: bool,
    }

    enum GraphSyntax {
        Mermaid,
        Dot,
    }

    enum DriverGesture {
        Move,
        Press,
        Release,
        Click,
        DoubleClick,
        Drag,
        Wheel,
        KeyDown,
        KeyUp,
        TypeKey,
        Touch,
        Lift,
        Pinch,
        Interrupt,
    }

    struct DriverStep {
        gesture: DriverGesture,
        from: QPointF,
        to: QPointF,
        amount: f64,
        button: u32,
        modifiers: u32,
        pen_pressure: f64,
    }

    unsafe extern "C++" {
        include!("event_access.h");
        type EventData = crate::runtime::input::event_data::EventData;
        type ActionCallback = crate::bridge::event_api::ffi::ActionCallback;
        type ConditionCallback = crate::bridge::event_api::ffi::ConditionCallback;
        type MessageCallback = crate::bridge::stage_api::ffi::MessageCallback;

        type RewriteCallback;
        #[cxx_name = "callRewriter"]
        fn call_rewriter(callback: &RewriteCallback, event: Pin<&mut EventData>) -> Result<()>;
        type ObserverCallback;
        #[cxx_name = "callObserver"]
        fn call_observer(
            callback: &ObserverCallback,
            event: &EventData,
            view: Id,
            taker: u64,
            is_legacy: bool,
        ) -> Result<()>;
        type PickCallback;
        fn call(self: &PickCallback, position: &QPointF, nodes: &mut Vec<u64>) -> Result<()>;
        type WorldCallback;
        fn call(self: &WorldCallback, position: &QPointF, world: &mut [f64; 3]) -> Result<()>;
    }

    extern "Rust" {
        type PatternData;
        fn error(self: &PatternData) -> QString;
        fn pattern_none() -> Box<PatternData>;
        fn pattern_load(path: &QString) -> Box<PatternData>;
        fn pattern_parse(name: &QString, xml: &QByteArray) -> Box<PatternData>;
        fn pattern_check(pattern: &PatternData, config: &ConfigData) -> QStringList;
        fn pattern_graph(pattern: &PatternData, config: &ConfigData, format: GraphSyntax) -> QString;

        type ConfigData;
        fn error(self: &ConfigData) -> QString;
        fn config_load(paths: &QStringList) -> Box<ConfigData>;
        fn config_parse(name: &QString, xml: &QByteArray) -> Box<ConfigData>;
        fn config_stack(lower: &ConfigData, upper: &ConfigData) -> Box<ConfigData>;
        fn config_check(config: &ConfigData) -> QStringList;

        type PatternBuilderData;
        fn pattern_builder_create(name: &QString) -> Box<PatternBuilderData>;
        fn duplicate(self: &PatternBuilderData) -> Box<PatternBuilderData>;
        fn add_start_state(self: &mut PatternBuilderData, name: &QString);
        fn add_state(self: &mut PatternBuilderData, name: &QString);
        fn set_grab_input(self: &mut PatternBuilderData);
        fn set_prefer_input(self: &mut PatternBuilderData);
        fn add_transition(self: &mut PatternBuilderData, event_class: &QString, variant: &QString, target: &QString);
        fn add_condition(self: &mut PatternBuilderData, condition: &QString);
        fn add_inverted_condition(self: &mut PatternBuilderData, condition: &QString);
        fn add_action(self: &mut PatternBuilderData, name: &QString);
        fn add_param(self: &mut PatternBuilderData, name: &QString, value: &QString);
        fn build(self: &PatternBuilderData) -> Box<PatternData>;

        type ConfigBuilderData;
        fn config_builder_create(name: &QString) -> Box<ConfigBuilderData>;
        fn duplicate(self: &ConfigBuilderData) -> Box<ConfigBuilderData>;
        fn add_binding(self: &mut ConfigBuilderData, variant: &QString, event_class: &QString);
        fn set_button(self: &mut ConfigBuilderData, button: u32);
        fn set_held_buttons(self: &mut ConfigBuilderData, buttons: u32);
        fn set_modifiers(self: &mut ConfigBuilderData, modifiers: u32);
        fn set_attribute(self: &mut ConfigBuilderData, name: &QString, value: &QString);
        fn add_param(self: &mut ConfigBuilderData, name: &QString, value: &QString);
        fn build(self: &ConfigBuilderData) -> Box<ConfigData>;

    }

    extern "Rust" {
        fn stage_nodes(stage: Id) -> Vec<u64>;
        fn stage_find_node(stage: Id, name: &QString) -> Id;

        fn node_is_valid(node: Id) -> bool;
        fn node_name(node: Id) -> QString;
        fn node_set_name(node: Id, name: &QString) -> bool;
        fn node_layer(node: Id) -> i32;
        fn node_set_layer(node: Id, layer: i32) -> bool;
        fn node_layer_in(node: Id, view: Id) -> i32;
        fn node_set_layer_in(node: Id, view: Id, is_given: bool, layer: i32) -> bool;
        fn node_is_visible(node: Id) -> bool;
        fn node_set_visible(node: Id, visible: bool) -> bool;
        fn node_is_visible_in(node: Id, view: Id) -> bool;
        fn node_set_visible_in(node: Id, view: Id, is_given: bool, visible: bool) -> bool;
        fn node_is_attached(node: Id) -> bool;
        fn node_set_attached(node: Id, attached: bool) -> bool;
        fn node_property(node: Id, name: &QString) -> QVariant;
        fn node_set_property(node: Id, name: &QString, value: &QVariant) -> bool;
        fn node_property_names(node: Id) -> QStringList;
        fn node_user_data(node: Id) -> QVariant;
        fn node_set_user_data(node: Id, data: &QVariant) -> bool;
        fn node_set_interactor(node: Id, pattern: &QString, configs: &QStringList) -> Id;
        fn node_set_built_interactor(node: Id, pattern: &PatternData, config: &ConfigData) -> Id;
        fn node_assign_interactor(node: Id, interactor: Id) -> bool;
        fn node_interactor(node: Id) -> Id;
        fn node_remove(node: Id) -> bool;

        fn interactor_is_valid(interactor: Id) -> bool;
        fn interactor_name(interactor: Id) -> QString;
        fn interactor_set_name(interactor: Id, name: &QString) -> bool;
        fn interactor_node(interactor: Id) -> Id;
        fn interactor_state(interactor: Id) -> QString;
        fn interactor_set_state(interactor: Id, state: &QString) -> bool;
        fn interactor_reset(interactor: Id) -> bool;
        fn interactor_set_pattern(interactor: Id, pattern: &PatternData) -> bool;
        fn interactor_set_config(interactor: Id, config: &ConfigData) -> bool;
        fn interactor_add_config(interactor: Id, config: &ConfigData) -> bool;
        fn interactor_rebind(interactor: Id, config: &ConfigData) -> Box<RegistrationData>;
        fn interactor_property(interactor: Id, name: &QString) -> QString;
        fn interactor_set_property(interactor: Id, name: &QString, value: &QString) -> bool;
        fn interactor_is_enabled(interactor: Id) -> bool;
        fn interactor_set_enabled(interactor: Id, enabled: bool) -> bool;
        fn interactor_layer(interactor: Id) -> i32;
        fn interactor_set_layer(interactor: Id, layer: i32) -> bool;
        fn interactor_is_multi_pointer(interactor: Id) -> bool;
        fn interactor_set_multi_pointer(interactor: Id, multi_pointer: bool) -> bool;
        fn interactor_on_action(interactor: Id, name: &QString, action: UniquePtr<ActionCallback>) -> bool;
        fn interactor_on_any_action(interactor: Id, action: UniquePtr<ActionCallback>) -> bool;
        fn interactor_on_condition(interactor: Id, name: &QString, condition: UniquePtr<ConditionCallback>) -> bool;
        fn interactor_on_state_changed(interactor: Id, listener: UniquePtr<MessageCallback>) -> bool;
        fn interactor_feed(interactor: Id, event: &EventData) -> bool;
        fn interactor_remove(interactor: Id) -> bool;
    }

    extern "Rust" {
        fn view_dispatch(view: Id, event: &EventData) -> TakerData;
        fn view_post(view: Id, event: &EventData) -> bool;
        fn view_explain(view: Id, event: &EventData) -> QString;
        fn view_interrupt(view: Id) -> bool;
        fn view_held_keys(view: Id) -> QStringList;
        fn view_set_cursor(view: Id, shape: i32) -> bool;
        fn view_add_built_tool(view: Id, pattern: &PatternData, config: &ConfigData) -> Id;
        fn view_set_y_up(view: Id, y_up: bool) -> bool;
        fn view_set_rewriter(view: Id, rewriter: UniquePtr<RewriteCallback>) -> bool;
        fn view_set_picker(view: Id, picker: UniquePtr<PickCallback>) -> bool;
        fn view_set_display_to_world(view: Id, mapping: UniquePtr<WorldCallback>) -> bool;

        type RegistrationData;
        fn is_active(self: &RegistrationData) -> bool;
        fn registration_end(registration: Box<RegistrationData>, keep: bool);
        fn observe(scope: Id, observer: UniquePtr<ObserverCallback>) -> Box<RegistrationData>;
        fn observe_with(scope: Id, interactor: Id) -> Box<RegistrationData>;
        fn observe_explanations(scope: Id, observer: UniquePtr<MessageCallback>) -> Box<RegistrationData>;

        type DriverData;
        fn driver_create() -> Box<DriverData>;
        unsafe fn play(self: &DriverData, target: *mut QObject, step: &DriverStep, key: &QString) -> bool;
        fn taken_by(self: &DriverData) -> QString;
    }
}
