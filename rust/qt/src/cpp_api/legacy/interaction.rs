//! `relais::GlobalInteraction` and `relais::LegacyMachine`.

use std::cell::RefCell;
use std::collections::HashMap;

use cxx::UniquePtr;
use cxx_qt_lib::{QString, QStringList};
use relais_base::Subscription;

use relais::legacy::{GlobalInteraction, LegacyMachine, StateEvent};

use crate::Id;
use crate::bridge::legacy_api::ffi::{
    LegacyActionCallback, LegacyRelevanceCallback, call_legacy_action, call_legacy_relevance,
};
use crate::bridge::recording::ffi::Notification;
use crate::cpp_api::graphics::node::with_interactor;
use crate::cpp_api::views::view::find_view_id;
use crate::cxx_bridge::ffi::LegacyEventData;
use crate::runtime::guard::call_and_log;
use crate::runtime::input::translator::get_view_handle;
use crate::runtime::legacy::{
    disconnect_machine, get_parameters, load_definitions, policy_from_qt, policy_to_qt, to_string_list,
};
use crate::runtime::registry::Registry;

/// A machine, and the GlobalInteraction whose event table it uses.
type MachineEntry = (LegacyMachine, GlobalInteraction);

pub const GLOBALS: Registry<GlobalInteraction> = Registry::new("GlobalInteraction");
const MACHINES: Registry<MachineEntry> = Registry::new("legacy machine");

thread_local! {
    /// The focus callback of each C++ `GlobalInteraction`, by its key.
    static FOCUS_SUBSCRIPTIONS: RefCell<HashMap<u64, Subscription>> = RefCell::default();
}

pub fn global_open() -> u64 {
    GLOBALS.open(GlobalInteraction::new())
}

pub fn global_close(key: u64) {
    call_and_log(|| {
        // Views may still reference the GlobalInteraction, so its machines are removed explicitly.
        if let Some(global) = GLOBALS.close(key) {
            drop(FOCUS_SUBSCRIPTIONS.try_with(|subscriptions| subscriptions.borrow_mut().remove(&key)));
            global.listeners().iter().for_each(|machine| _ = global.remove_listener(machine));
            global.interactors().iter().for_each(|machine| _ = global.remove_interactor(machine));
        }
        Ok(())
    });
}

pub fn global_load(key: u64, path: &QString) -> bool {
    GLOBALS.on(key, |global| load_definitions(&global, path).map(|()| true))
}

pub fn global_load_string(key: u64, xml: &QString) -> bool {
    // The byte order mark overrides the XML encoding declaration, which no longer applies to a QString.
    let text = format!("\u{feff}{}", xml.to_string().trim_start_matches('\u{feff}'));
    GLOBALS.on(key, |global| Ok(global.load_bytes("string", text.as_bytes()).map(|()| true)?))
}

pub fn global_warnings(key: u64) -> QStringList {
    GLOBALS.on(key, |global| Ok(to_string_list(&global.warnings())))
}

pub fn global_set_listener(key: u64, machine: u64, is_member: bool) -> bool {
    GLOBALS.on(key, |global| {
        let (machine, _) = MACHINES.get(machine)?;
        Ok(is_member.then(|| global.add_listener(&machine)).is_some() || global.remove_listener(&machine))
    })
}

pub fn global_set_interactor(key: u64, machine: u64, is_member: bool) -> bool {
    GLOBALS.on(key, |global| {
        let (machine, _) = MACHINES.get(machine)?;
        Ok(is_member.then(|| global.add_interactor(&machine)).is_some() || global.remove_interactor(&machine))
    })
}

pub fn global_policy(key: u64) -> i32 {
    GLOBALS.on(key, |global| Ok(policy_to_qt(global.policy())))
}

pub fn global_set_policy(key: u64, policy: i32) -> bool {
    GLOBALS.on(key, |global| {
        global.set_policy(policy_from_qt(policy)?);
        Ok(true)
    })
}

pub fn global_focus(key: u64) -> Id {
    GLOBALS.on(key, |global| Ok(global.focus().map(get_view_handle).unwrap_or_default()))
}

pub fn global_set_focus(key: u64, view: Id) -> bool {
    let view = find_view_id(view);
    GLOBALS.on(key, |global| Ok(view.map(|view| global.set_focus(view)).is_some()))
}

pub fn global_on_focus_changed(key: u64, changed: UniquePtr<Notification>) -> bool {
    GLOBALS.on(key, |global| {
        let subscription = global
            .on_focus_changed(move || call_and_log(|| Ok(changed.as_ref().map_or(Ok(()), Notification::call)?)));
        drop(FOCUS_SUBSCRIPTIONS.try_with(|subscriptions| subscriptions.borrow_mut().insert(key, subscription))?);
        Ok(true)
    })
}

pub fn global_event_id(key: u64, event: &LegacyEventData) -> i32 {
    GLOBALS.on(key, |global| Ok(global.event_id(&StateEvent::from(event).event))).unwrap_or(-1)
}

pub fn global_map_event(key: u64, event: &LegacyEventData) -> bool {
    GLOBALS.on(key, |global| Ok(!global.map_event(&StateEvent::from(event).event)?.takers.is_empty()))
}

pub fn global_handle_event(key: u64, event: &LegacyEventData) -> bool {
    GLOBALS.on(key, |global| Ok(!global.handle_event(&event.into())?.takers.is_empty()))
}

fn call_on_machine<T: Default>(key: u64, call: impl FnOnce(LegacyMachine) -> T) -> T {
    MACHINES.on(key, |(machine, _)| Ok(call(machine)))
}

pub fn machine_open(global: u64, name: &QString) -> u64 {
    GLOBALS.on(global, |global| Ok(MACHINES.open((global.create_machine(&name.to_string())?, global))))
}

pub fn machine_open_without_definition(tool_name: &QString) -> u64 {
    call_and_log(|| {
        Ok(MACHINES.open((LegacyMachine::without_definition(&tool_name.to_string()), GlobalInteraction::new())))
    })
}

pub fn machine_bind(key: u64, execute: UniquePtr<LegacyActionCallback>, relevance: UniquePtr<LegacyRelevanceCallback>) {
    call_on_machine(key, |machine| {
        machine.on_execute_action(move |_, action, event| {
            Ok(call_legacy_action(&execute, action.id, &event.into(), &get_parameters(action))?)
        });
        machine.on_can_handle_event(move |_, event| Ok(call_legacy_relevance(&relevance, &event.into())?));
    });
}

pub fn machine_close(key: u64) {
    call_and_log(|| {
        if let Some((machine, owner)) = MACHINES.close(key) {
            GLOBALS.all().iter().chain([&owner]).for_each(|global| disconnect_machine(&machine, global));
        }
        Ok(())
    });
}

pub fn machine_is_valid(key: u64) -> bool {
    MACHINES.get(key).is_ok()
}

pub fn machine_tool_name(key: u64) -> QString {
    call_on_machine(key, |machine| QString::from(&*machine.tool_name()))
}

pub fn machine_set_tool_name(key: u64, name: &QString) -> bool {
    call_on_machine(key, |machine| Some(machine.set_tool_name(&name.to_string()))).is_some()
}

pub fn machine_state_id(key: u64) -> i32 {
    call_on_machine(key, |machine| machine.state().map(|state| state.id)).unwrap_or(-1)
}

pub fn machine_state_name(key: u64) -> QString {
    call_on_machine(key, |machine| machine.state().map(|state| QString::from(&state.name)).unwrap_or_default())
}

pub fn machine_reset(key: u64) -> bool {
    call_on_machine(key, |machine| Some(machine.reset())).is_some()
}

pub fn machine_is_selected(key: u64) -> bool {
    call_on_machine(key, |machine| machine.is_selected())
}

pub fn machine_set_selected(key: u64, selected: bool) -> bool {
    call_on_machine(key, |machine| Some(machine.set_selected(selected))).is_some()
}

pub fn machine_handle_event(key: u64, event: &LegacyEventData) -> bool {
    MACHINES.on(key, |(machine, _)| machine.handle_event(&event.into()))
}

pub fn machine_relevance(key: u64, event_id: i32) -> f32 {
    call_on_machine(key, |machine| machine.default_relevance(event_id))
}

pub fn machine_adapt(key: u64, interactor: Id) -> bool {
    MACHINES.on(key, |(machine, global)| {
        Ok(with_interactor(interactor, |interactor| global.adapt(&machine, &interactor).map(|()| true)))
    })
}
