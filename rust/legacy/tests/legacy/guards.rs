//! Guard states: which action answers them, and ports that replace them with conditions.

use relais_legacy::*;

use crate::{convert_machine, verify_port};

const CLICK_CONFIG: &str = "<config><event_variant name='Click' class='MousePressEvent'>\
    <attribute name='EventButton' value='LeftMouseButton'/></event_variant></config>";

/// A machine whose clicks run `entry_actions` and enter a guard state. The answer with ID n runs action n.
pub fn create_guarded_machine(entry_actions: &[&[i32]], answer_ids: &[i32]) -> Behavior {
    let format_transition = |event: i32, target: i32, actions: &[i32]| {
        let actions: String = actions.iter().map(|id| format!("<action ID='{id}'/>")).collect();
        format!("<transition EVENT_ID='{event}' NEXT_STATE_ID='{target}'>{actions}</transition>")
    };
    let entries: String =
        (1..).zip(entry_actions).map(|(event, actions)| format_transition(event, 2, actions)).collect();
    let answers: String = answer_ids.iter().map(|&id| format_transition(id, 1, &[id])).collect();
    let states = format!("<state ID='1' START_STATE='TRUE'>{entries}</state><state ID='2'>{answers}</state>");
    Behavior::from_bytes("m.xml", format!("<stateMachine NAME='m'>{states}</stateMachine>").as_bytes()).unwrap()
}

/// A pattern with one click transition for each condition (empty for none) and action ID, and its config.
pub fn create_branching_port(branches: &[(&str, i32)]) -> (String, &'static str) {
    let transitions = branches.iter().map(|&(condition, action)| {
        let condition = if condition.is_empty() { String::new() } else { format!("<condition name='{condition}'/>") };
        format!(
            "<transition event_class='MousePressEvent' event_variant='Click' target='idle'>\
             {condition}<action name='action{action}'/></transition>"
        )
    });
    let transitions = String::from_iter(transitions);
    (format!("<statemachine><state name='idle' startstate='true'>{transitions}</state></statemachine>"), CLICK_CONFIG)
}

/// Hints for conditions of the guard action 330, each with the answer for which it is true.
pub fn create_condition_hints(conditions: &[(&str, i32)]) -> Hints {
    let create_hint = |&(name, if_true): &(&str, i32)| (name.into(), Guard { action: 330, if_true, if_false: 2014 });
    Hints { conditions: conditions.iter().map(create_hint).collect(), ..Hints::default() }
}

/// The description of the input on which a port of a guard with four answers differs.
fn find_differing_input(branches: &[(&str, i32)], hints: &Hints) -> Option<String> {
    let behavior = create_guarded_machine(&[&[330]], &[2014, 2016, 2017, 2018]);
    let (pattern, config) = create_branching_port(branches);
    Some(verify_port(&behavior, "m", &pattern, config, hints).differences.pop()?.input.pop()?.description)
}

#[test]
fn conditions_that_share_a_guard_are_true_for_their_own_answers_only() {
    let hints = create_condition_hints(&[("a", 2016), ("b", 2017), ("c", 2018)]);
    assert_eq!(find_differing_input(&[("a", 2016), ("b", 2017), ("c", 2018), ("", 2014)], &hints), None);
    assert_eq!(find_differing_input(&[("c", 2018), ("a", 2016), ("b", 2017), ("", 2014)], &hints), None);
    let swapped = find_differing_input(&[("a", 2016), ("b", 2018), ("c", 2017), ("", 2014)], &hints);
    assert_eq!(swapped.unwrap(), "left press, action 330 says event 2017");
}

#[test]
fn an_answer_that_no_condition_names_is_tried_unless_it_is_ignored() {
    let branches = [("a", 2016), ("b", 2017), ("", 2014)];
    let hints = create_condition_hints(&branches[..2]);
    assert_eq!(find_differing_input(&branches, &hints).unwrap(), "left press, action 330 says event 2018");
    assert_eq!(find_differing_input(&branches, &Hints { ignored_answers: vec![2018], ..hints }), None);
}

#[test]
fn a_condition_may_be_true_for_several_answers() {
    let behavior = create_guarded_machine(&[&[330]], &[2014, 2016, 2017]);
    let (pattern, config) = create_branching_port(&[("a", 2016), ("aOrB", 2017), ("", 2014)]);
    let hints = create_condition_hints(&[("a", 2016), ("aOrB", 2017), ("aOrB", 2016)]);
    assert_eq!(verify_port(&behavior, "m", &pattern, config, &hints).differences, []);
    let (reordered, _) = create_branching_port(&[("aOrB", 2017), ("a", 2016), ("", 2014)]);
    assert_eq!(verify_port(&behavior, "m", &reordered, config, &hints).differences[0].legacy.actions, ["action 2016"]);
}

#[test]
fn a_conversion_names_the_action_that_answers_a_guard_state() {
    let header = HeaderNames::from_bytes(b"enum { AcCHECKSELECTED = 34 };");
    let cases: [(&[&[i32]], &str); 5] = [
        (&[&[7, 1101]], "action7"),
        (&[&[34, 8]], "AcCHECKSELECTED"),
        (&[&[7, 8]], "action8"),
        (&[&[7, 8], &[7, 9]], "action7"),
        (&[&[1100], &[1101]], "no action of the tool"),
    ];
    for (entry_actions, expected) in cases {
        let notes = convert(&create_guarded_machine(entry_actions, &[1003, 1004]), "m", &header).unwrap().notes;
        assert_eq!(notes[0].text, format!("guard state State2 waits for EIDNO or EIDYES after {expected}"));
    }
}

#[test]
fn hints_for_the_conditions_of_another_port_have_no_effect() {
    let behavior = create_guarded_machine(&[&[330]], &[2014, 2016]);
    let Conversion { pattern, config, .. } = convert_machine(&behavior, "m");
    assert_eq!(verify_port(&behavior, "m", &pattern, &config, &create_condition_hints(&[("a", 2016)])).differences, []);
}
