use relais_legacy::{Behavior, LegacyMachine, ParameterKind, StateEvent, codes};

use crate::{Log, create_machine, load_workbench};

fn get_state_id(machine: &LegacyMachine) -> i32 {
    machine.state().unwrap().id
}

fn send_event(machine: &LegacyMachine, id: i32) -> bool {
    machine.handle_event(&StateEvent::new(id)).unwrap()
}

#[test]
fn an_action_leaves_a_guard_state_before_it_returns() {
    let pins = create_machine("pins");
    let log = Log::default();
    let sink = log.clone();
    pins.on_execute_action(move |machine, action, event| {
        sink.push(format!("{} in {}", action.id, get_state_id(machine)));
        if action.id == 30 {
            machine.handle_event(&event.with_id(codes::EVENT_YES))?;
            sink.push(format!("answered, in {}", get_state_id(machine)));
        }
        Ok(true)
    });
    assert!(send_event(&pins, 1));
    assert_eq!(log.take(), ["30 in 2", "60 in 3", "1101 in 3", "answered, in 3"]);
    assert!(pins.is_selected());
}

#[test]
fn later_actions_run_after_a_false_result_but_not_after_an_error() {
    let odd = create_machine("odd -- one");
    let log = Log::default();
    let sink = log.clone();
    odd.on_execute_action(move |_, action, _| {
        sink.push(action.id);
        Ok(action.id != 1)
    });
    assert!(!send_event(&odd, 1));
    assert_eq!((log.take(), get_state_id(&odd)), (vec!["1".into(), "3".into()], 2));

    odd.reset();
    odd.on_execute_action(|_, action, _| Err(format!("{} failed", action.id).into()));
    assert_eq!(odd.handle_event(&StateEvent::new(1)).unwrap_err().to_string(), "1 failed");
    assert_eq!(get_state_id(&odd), 2);
}

#[test]
fn the_wildcard_takes_what_no_other_transition_does() {
    let spy = create_machine("spy");
    let log = Log::default();
    log.record_actions(&spy);
    assert!(send_event(&spy, 9) && send_event(&spy, 12345));
    assert_eq!(log.take(), ["spy 7"]);
}

#[test]
fn infinitely_nested_actions_are_stopped() {
    let spy = create_machine("spy");
    spy.on_execute_action(|machine, _, event| machine.handle_event(event));
    assert!(
        spy.handle_event(&StateEvent::new(5)).unwrap_err().to_string().contains("nested deeper than the limit of 32")
    );
    assert!(send_event(&spy, 9));
}

#[test]
fn parameters_keep_their_types() {
    let pins = load_workbench().machine("pins").unwrap();
    let nudge = pins.actions().find(|action| action.id == 92).unwrap();
    let get_parameter = |name| nudge.parameter(name).unwrap();
    assert_eq!(
        (get_parameter("STEP").to_int(), get_parameter("SCALE").to_float(), get_parameter("SNAP").to_bool()),
        (Some(-2), Some(0.5), true)
    );
    assert_eq!(
        (get_parameter("LABEL").kind, get_parameter("LABEL").text.as_str()),
        (ParameterKind::String, "<up> & \"away\"")
    );
}

#[test]
fn irregularities_load_as_in_mitk_and_are_reported() {
    let odd = create_machine("odd -- one");
    assert!(!send_event(&odd, 9), "a transition to a missing state declines");
    assert!(send_event(&odd, 2), "a nested transition belongs to the state");
    let behavior = load_workbench();
    let lines: Vec<_> = behavior.warnings().iter().map(|warning| warning.detail.location.line).collect();
    assert_eq!(lines, [10, 91, 92]);
}

#[test]
fn an_invalid_machine_reports_its_error_and_does_not_affect_the_others() {
    let xml = b"<stateMachine NAME='bad'>\n<state ID='one' START_STATE='TRUE'/></stateMachine>\n\
        <stateMachine NAME='startless'><state ID='1'/></stateMachine>\
        <stateMachine NAME='good'><state ID='1' START_STATE='TRUE'/></stateMachine>";
    let behavior = Behavior::from_bytes("tools.xml", xml).unwrap();
    let get_error = |name| behavior.machine(name).unwrap_err().to_string();
    assert_eq!(get_error("bad"), "tools.xml:2:1: ID=\"one\" is not a 32-bit integer");
    assert_eq!(get_error("startless"), "tools.xml:3:1: \"startless\" has no state with START_STATE=\"TRUE\"");
    assert_eq!(get_error("Goood"), "tools.xml: there is no machine \"Goood\"; the nearest name is \"good\"");
    assert_eq!(behavior.machine("good").unwrap().states.len(), 1);
}

#[test]
fn other_kinds_of_file_are_rejected() {
    let get_error = |name| Behavior::from_file(crate::get_fixture_path(name)).unwrap_err().cause;
    assert_eq!(get_error("Pins.xml"), "this is a pattern of the new kind, not a legacy machine");
    assert!(get_error("PinsConfig.xml").contains("<config> contains no <event>"));
}

#[test]
fn a_button_state_that_is_not_a_number_counts_as_none() {
    let xml = b"<events><event ID='7' TYPE='Type_Wheel' BUTTON='BS_NoButton' BUTTONSTATE='BS_ControlButton' KEY='Key_none'/></events>";
    let behavior = Behavior::from_bytes("events.xml", xml).unwrap();
    assert_eq!(behavior.event_table().descriptions()[0].signature.unwrap().button_state, 0);
    assert!(behavior.warnings()[0].detail.cause.contains("counts as 0"));
}
