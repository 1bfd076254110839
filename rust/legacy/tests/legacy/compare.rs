//! Comparing legacy machines with their ports on recordings.

use relais_interaction::{Buttons, Config, Event, Modifiers, Pattern, Point, signal};
use relais_legacy::*;
use relais_recording::{Entry, RecordedInput, Recording};

use crate::guards::{create_branching_port, create_condition_hints, create_guarded_machine};
use crate::{convert_machine, get_fixture_path, load_workbench};

pub fn create_recording(inputs: impl IntoIterator<Item = RecordedInput>) -> Recording {
    let entries = inputs.into_iter().map(|input| Entry { time: 0, view: "view".into(), input });
    Recording { entries: entries.collect(), warnings: Vec::new() }
}

fn create_drag(button: Buttons) -> Vec<RecordedInput> {
    let events =
        [Event::press(button, Point::ZERO), Event::drag(button, Point::ZERO), Event::release(button, Point::ZERO)];
    events.map(RecordedInput::Event).into()
}

/// Compares tools, each given as its machine name and the XML of its pattern and config.
pub fn compare_tools(
    behavior: &Behavior,
    tools: &[(&str, &str, &str)],
    hints: &Hints,
    recording: &Recording,
) -> Vec<Comparison> {
    let parse_files = |&(machine, pattern, config): &(_, &str, &str)| {
        (machine, Pattern::parse("pattern", pattern).unwrap(), Config::parse("config", config).unwrap())
    };
    let files: Vec<_> = tools.iter().map(parse_files).collect();
    let ports = files.iter().map(|(machine, pattern, config)| Port { behavior, machine, pattern, config, hints });
    compare(&Vec::from_iter(ports), recording).unwrap()
}

/// Compares a machine with its conversion, in whose pattern `edit.0` is replaced with `edit.1`.
fn compare_conversion(
    behavior: &Behavior,
    machine: &str,
    edit: (&str, &str),
    inputs: Vec<RecordedInput>,
) -> Comparison {
    let Conversion { pattern, config, .. } = convert_machine(behavior, machine);
    assert!(pattern.contains(edit.0));
    let tool = (machine, &*pattern.replace(edit.0, edit.1), &*config);
    compare_tools(behavior, &[tool], &Hints::default(), &create_recording(inputs)).remove(0)
}

fn list_divergences(comparison: &Comparison) -> Vec<Vec<usize>> {
    comparison.divergences.iter().map(|divergence| divergence.entry_indices.iter().copied().collect()).collect()
}

fn list_repairs(comparison: &Comparison) -> Vec<(RepairKind, Vec<usize>)> {
    comparison.repairs.iter().map(|repair| (repair.kind, repair.entry_indices.iter().copied().collect())).collect()
}

/// A drag with the right button that starts with a double click, and during which Shift is pressed.
fn create_repaired_drag() -> Vec<RecordedInput> {
    let events = [
        Event::double_click(Buttons::RIGHT, Point::ZERO),
        Event::drag(Buttons::RIGHT, Point::ZERO).with_modifiers(Modifiers::SHIFT),
        Event::release(Buttons::RIGHT, Point::ZERO).with_modifiers(Modifiers::SHIFT),
    ];
    events.map(RecordedInput::Event).into()
}

#[test]
fn repeated_offers_are_repairs_and_keep_the_sides_synchronized() {
    let inputs = [create_repaired_drag(), create_drag(Buttons::RIGHT)].concat();
    let comparison = compare_conversion(&load_workbench(), "pan", ("", ""), inputs);
    let expected = [
        (RepairKind::DoubleClickAsPress, vec![0]),
        (RepairKind::MoveOfferedAgain, vec![1]),
        (RepairKind::ReleaseOfferedAgain, vec![2]),
    ];
    assert_eq!(
        (list_repairs(&comparison), comparison.divergences, comparison.taken_count),
        (expected.into(), vec![], 6)
    );
}

#[test]
fn a_wrong_response_to_a_repaired_event_is_a_divergence() {
    let comparison =
        compare_conversion(&load_workbench(), "pan", ("\"action92\"", "\"action8\""), create_repaired_drag());
    assert_eq!(list_divergences(&comparison), [[1]]);
}

#[test]
fn a_lost_double_click_transition_is_not_a_repair() {
    let xml = b"<stateMachine NAME='m'><state ID='1' START_STATE='TRUE'>
        <transition EVENT_ID='1' NEXT_STATE_ID='1'><action ID='5'/></transition>
        <transition EVENT_ID='8' NEXT_STATE_ID='1'><action ID='6'/></transition></state></stateMachine>";
    let inputs = vec![RecordedInput::Event(Event::double_click(Buttons::LEFT, Point::ZERO))];
    let edit = ("\"LeftDoubleClick\"", "\"Unbound\"");
    let comparison = compare_conversion(&Behavior::from_bytes("m.xml", xml).unwrap(), "m", edit, inputs);
    assert_eq!((list_divergences(&comparison), comparison.repairs), (vec![vec![0]], vec![]));
}

#[test]
fn a_cancel_is_a_repair_if_the_port_does_not_treat_it_as_a_release() {
    let drag = create_drag(Buttons::RIGHT);
    let inputs = [&drag[..2], &[RecordedInput::Interrupt], &drag[..2], &drag].concat();
    let converted = compare_conversion(&load_workbench(), "pan", ("", ""), inputs.clone());
    assert_eq!((converted.divergences, converted.repairs), (vec![], vec![]));
    let without_cancel = compare_conversion(&load_workbench(), "pan", ("\"Cancel\"", "\"Unused\""), inputs);
    assert_eq!(
        (list_repairs(&without_cancel), without_cancel.divergences),
        (vec![(RepairKind::Cancel, vec![2, 5])], vec![])
    );
}

#[test]
fn the_wildcard_may_take_events_that_the_table_does_not_describe() {
    let inputs = [Event::internal(signal::ENTER), Event::key_press("F5"), Event::hover(Point::ZERO)];
    let comparison = compare_conversion(&load_workbench(), "spy", ("", ""), inputs.map(RecordedInput::Event).into());
    assert_eq!((list_repairs(&comparison), comparison.divergences), (vec![(RepairKind::Wildcard, vec![0, 1])], vec![]));
}

#[test]
fn the_comparison_continues_after_a_divergence_without_consequential_ones() {
    let inputs = [create_drag(Buttons::RIGHT), create_drag(Buttons::RIGHT)].concat();
    let compare_pan = |edit| list_divergences(&compare_conversion(&load_workbench(), "pan", edit, inputs.clone()));
    assert_eq!(compare_pan(("\"RightClick\"", "\"Unbound\"")), [[0, 3]]);
    assert_eq!(compare_pan(("<action name=", "<action name=\"extra\"/><action name=")), [[0, 3], [1, 4], [2, 5]]);
}

#[test]
fn conditions_are_paired_on_a_repaired_event() {
    let read_fixture = |name| std::fs::read_to_string(get_fixture_path(name)).unwrap();
    let mut inputs = create_drag(Buttons::LEFT);
    inputs[0] = RecordedInput::Event(Event::double_click(Buttons::LEFT, Point::ZERO));
    for condition in ["overPin", "overNode"] {
        let tool = ("pins", &*read_fixture("Pins.xml").replace("overPin", condition), &*read_fixture("PinsConfig.xml"));
        let recording = create_recording(inputs.clone());
        let comparison = compare_tools(&load_workbench(), &[tool], &Hints::default(), &recording).remove(0);
        assert_eq!(comparison.divergences, []);
        assert!(comparison.assumptions[0].ends_with("stands for the guard action AcCHECKPIN (30)"));
    }
}

#[test]
fn every_answer_of_a_guard_is_tried() {
    let behavior = create_guarded_machine(&[&[330]], &[2014, 2016, 2017, 2018]);
    let branches = [("a", 2016), ("b", 2017), ("c", 2018), ("", 2014)];
    let hints = create_condition_hints(&branches[..3]);
    let list_answers = |branches: &[_]| {
        let (pattern, config) = create_branching_port(branches);
        let recording = create_recording(create_drag(Buttons::LEFT));
        let divergences =
            compare_tools(&behavior, &[("m", &pattern, config)], &hints, &recording).remove(0).divergences;
        Vec::from_iter(divergences.into_iter().map(|divergence| divergence.answers))
    };
    assert!(list_answers(&branches).is_empty());
    assert_eq!(list_answers(&[("a", 2016), ("b", 2017), ("", 2014)]), [", action 330 says event 2018"]);
}

#[test]
fn several_tools_compete_for_the_input() {
    let behavior = load_workbench();
    let [pins, pan] = ["pins", "pan"].map(|name| convert_machine(&behavior, name));
    let tools = [("pins", &*pins.pattern, &*pins.config), ("pan", &*pan.pattern, &*pan.config)];
    let compare_inputs =
        |inputs: Vec<_>| compare_tools(&behavior, &tools, &Hints::default(), &create_recording(inputs));

    let sequential = compare_inputs([create_drag(Buttons::LEFT), create_drag(Buttons::RIGHT)].concat());
    assert!(sequential.iter().all(|comparison| comparison.divergences.is_empty() && comparison.taken_count == 3));

    // The port of "pins" has captured the pointer, so the second press does not reach the port of "pan".
    let second_press = Event::press(Buttons::RIGHT, Point::ZERO).with_buttons(Buttons::LEFT | Buttons::RIGHT);
    let overlapping =
        compare_inputs([Event::press(Buttons::LEFT, Point::ZERO), second_press].map(RecordedInput::Event).into());
    assert_eq!(Vec::from_iter(overlapping.iter().map(list_divergences)), [vec![], vec![vec![1]]]);
}
