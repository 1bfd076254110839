use relais_interaction::{Buttons, Event, Modifiers};
use relais_legacy::{GlobalInteraction, LegacyEvent, LegacyMachine, NotificationPolicy, StateEvent};

use crate::{Log, create_global};

/// A machine that has a transition for everything.
fn create_tool(global: &GlobalInteraction, log: &Log, name: &str, relevance: f32, takes: bool) -> LegacyMachine {
    let machine = global.create_machine("spy").unwrap();
    machine.set_tool_name(name);
    machine.on_can_handle_event(move |_, _| Ok(relevance));
    let log = log.clone();
    machine.on_execute_action(move |machine, _, _| {
        log.push(machine.tool_name());
        Ok(takes)
    });
    machine
}

fn collect_takers(global: &GlobalInteraction) -> Vec<String> {
    let delivery = global.handle_event(&StateEvent::new(1)).unwrap();
    delivery.takers.iter().map(|machine| machine.tool_name().to_string()).collect()
}

#[test]
fn the_first_description_with_the_same_numbers_gives_the_id() {
    let global = create_global();
    let find_id = |event: Event| global.event_id(&LegacyEvent::from_event(&event).unwrap());
    assert_eq!(find_id(Event::drag(Buttons::LEFT, (0.0, 0.0))), Some(530));
    assert_eq!(find_id(Event::press(Buttons::LEFT, (0.0, 0.0)).with_buttons(Buttons::LEFT | Buttons::RIGHT)), Some(1));
    assert_eq!(find_id(Event::scroll(-120.0, (0.0, 0.0))), Some(9));
    assert_eq!(find_id(Event::key_press("ArrowUp")), Some(50));
    assert_eq!(
        find_id(Event::key_press("ArrowUp").with_modifiers(Modifiers::SHIFT)),
        None,
        "only the standard table has it"
    );
    assert_eq!(find_id(Event::key_press("Tab")), None, "Key_tab is misspelled");
    assert_eq!(LegacyEvent::from_event(&Event::key_release("A")), None);
}

#[test]
fn interactors_are_called_by_relevance_until_one_takes_the_event() {
    let global = create_global();
    let log = Log::default();
    let tools = [("never", 0.0, true), ("first", 0.5, true), ("second", 0.5, true), ("declining", 0.9, false)];
    for (name, relevance, takes) in tools {
        global.add_interactor(&create_tool(&global, &log, name, relevance, takes));
    }
    assert_eq!(collect_takers(&global), ["first"]);
    assert_eq!(log.take(), ["declining", "first"]);

    global.interactors()[2].set_selected(true);
    global.interactors()[0].set_selected(true);
    assert_eq!(collect_takers(&global), ["second", "never"], "all selected ones are called, in order of selection");
}

#[test]
fn the_policy_decides_which_listeners_are_notified() {
    let global = create_global();
    let log = Log::default();
    let best = create_tool(&global, &log, "best", 0.8, false);
    global.add_listener(&create_tool(&global, &log, "plain", 0.5, true));
    global.add_listener(&best);
    assert_eq!(collect_takers(&global), ["plain"]);
    assert_eq!(log.take(), ["plain", "best"]);

    global.set_policy(NotificationPolicy::InformOne);
    assert!(!global.handle_event(&StateEvent::new(1)).unwrap().handled);
    global.remove_listener(&best);
    assert!(collect_takers(&global).is_empty());
    assert_eq!(log.take(), ["best"]);
}

#[test]
fn an_action_may_change_the_lists_load_files_and_post() {
    let global = create_global();
    let log = Log::default();
    let [mutator, removed, added] =
        ["mutator", "removed", "added"].map(|name| create_tool(&global, &log, name, 0.5, true));
    global.add_listener(&mutator);
    global.add_listener(&removed);
    let shared_global = global.clone();
    mutator.on_execute_action(move |machine, _, _| {
        machine.on_execute_action(|_, _, _| Ok(false));
        shared_global.remove_listener(machine);
        shared_global.remove_listener(&removed);
        shared_global.add_listener(&added);
        shared_global
            .load_bytes("late.xml", b"<stateMachine NAME='late'><state ID='1' START_STATE='TRUE'/></stateMachine>")
            .unwrap();
        Ok(shared_global.handle_event(&StateEvent::new(2))?.handled)
    });
    assert_eq!(collect_takers(&global), ["mutator"]);
    assert_eq!(log.take(), ["added"]);
}

#[test]
fn a_machine_called_global_selects_listeners_or_interactors() {
    let global = create_global();
    let log = Log::default();
    global.add_listener(&create_tool(&global, &log, "listener", 0.5, true));
    global.add_interactor(&create_tool(&global, &log, "interactor", 0.5, true));
    let xml = br#"<stateMachine NAME="global"><state ID="7" START_STATE="TRUE">
        <transition EVENT_ID="0" NEXT_STATE_ID="7"><action ID="1201"/></transition></state></stateMachine>"#;
    global.load_bytes("global.xml", xml).unwrap();
    assert_eq!((collect_takers(&global), global.global_state()), (vec!["interactor".into()], Some(7)));
}
