use relais_interaction::{Config, Pattern};
use relais_legacy::*;

use crate::{convert_machine, get_fixture_path, load_workbench, verify_port};

/// The IDs of the shortest input on which a changed conversion of "pins" differs.
fn find_shortest_difference(pattern_edit: (&str, &str), config_edit: (&str, &str)) -> Vec<Option<i32>> {
    let Conversion { pattern, config, .. } = convert_machine(&load_workbench(), "pins");
    assert!(pattern.contains(pattern_edit.0) && config.contains(config_edit.0));
    let pattern = pattern.replacen(pattern_edit.0, pattern_edit.1, 1);
    let config = config.replacen(config_edit.0, config_edit.1, 1);
    let difference = verify_port(&load_workbench(), "pins", &pattern, &config, &Hints::default()).differences.remove(0);
    difference.input.iter().map(|step| step.id).collect()
}

fn verify_manual_port(from: &str, to: &str, hints: &Hints) -> Verification {
    let read_fixture = |name| std::fs::read_to_string(get_fixture_path(name)).unwrap();
    assert!(read_fixture("Pins.xml").contains(from));
    verify_port(
        &load_workbench(),
        "pins",
        &read_fixture("Pins.xml").replacen(from, to, 1),
        &read_fixture("PinsConfig.xml"),
        hints,
    )
}

const UNCHANGED: (&str, &str) = ("", "");

#[test]
fn verify_finds_the_shortest_input_for_each_kind_of_mistake() {
    let wrap_ids = |ids: &[i32]| ids.iter().copied().map(Some).collect::<Vec<_>>();
    let wrong_target = ("\"LeftUp\" target=\"Picked\"", "\"LeftUp\" target=\"Idle\"");
    assert_eq!(find_shortest_difference(wrong_target, UNCHANGED), wrap_ids(&[1, 1004, 505, 1]));
    assert_eq!(find_shortest_difference(("<action name=\"AcMOVEPIN\"/>", ""), UNCHANGED), wrap_ids(&[1, 1004, 530]));
    assert_eq!(find_shortest_difference(("<action name=\"AcMODESELECT\"/>", ""), UNCHANGED), wrap_ids(&[1, 1004]));
    assert_eq!(find_shortest_difference(("\"AcMOVEPIN\"", "\"AcADDPIN\""), UNCHANGED), wrap_ids(&[1, 1004, 530]));
    assert_eq!(find_shortest_difference(("value=\"-2\"", "value=\"2\""), UNCHANGED), wrap_ids(&[1, 1004, 505, 50]));
    assert_eq!(find_shortest_difference(UNCHANGED, ("\"Delete\"/>", "\"Backspace\"/>")), wrap_ids(&[1, 1004, 505, 12]));
    let extra = "<config><event_variant class='InteractionKeyEvent' name='Delete'><attribute name='Key' value='X'/></event_variant>";
    assert_eq!(find_shortest_difference(UNCHANGED, ("<config>", extra)), [Some(1), Some(1004), Some(505), None]);
}

#[test]
fn verify_pairs_a_manual_port_without_a_table_of_names() {
    let verification = verify_manual_port("", "", &Hints::default());
    assert_eq!(verification.differences, []);
    assert!(
        verification.assumptions.contains(&"the condition overPin stands for the guard action AcCHECKPIN (30)".into())
    );
    assert!(verification.assumptions.contains(&"the action drop stands for DropPin (42)".into()));

    let inverted =
        verify_manual_port("\"overPin\"", "\"overPin\" inverted=\"true\"", &Hints::default()).differences.remove(0);
    assert_eq!(inverted.input[0].description, "left press, AcCHECKPIN (30) says yes");
    assert_eq!(verify_manual_port("\"move\"", "\"pick\"", &Hints::default()).differences.remove(0).input.len(), 2);
    assert!(verify_manual_port("<condition name=\"overPin\"/>", "", &Hints::default()).differences.len() == 1);
}

#[test]
fn hints_state_what_cannot_be_inferred() {
    let opposite = Guard { action: 30, if_true: codes::EVENT_NO, if_false: codes::EVENT_YES };
    let hints = Hints { conditions: vec![("isFree".into(), opposite)], ..Hints::default() };
    assert_eq!(verify_manual_port("\"overPin\"", "\"isFree\" inverted=\"true\"", &hints).differences, []);

    let changes = [
        ("<action name=\"pick\"/>", "<action name=\"pick\"/><action name=\"flash\"/>"),
        ("event_variant=\"Clear\"", "event_variant=\"Wipe\""),
    ];
    let hints = [
        Hints { ignored_actions: vec!["flash".into()], ..Hints::default() },
        Hints { signals: vec![("Wipe".into(), 1100)], ..Hints::default() },
    ];
    for ((from, to), hints) in changes.into_iter().zip(hints) {
        assert!(verify_manual_port(from, to, &Hints::default()).differences.len() == 1);
        assert_eq!(verify_manual_port(from, to, &hints).differences, []);
    }
}

#[test]
fn verify_all_lists_each_difference_once_and_continues_past_wrong_actions() {
    let behavior = &load_workbench();
    let Conversion { pattern, config, .. } = convert_machine(behavior, "pins");
    let pattern = pattern.replace("<action name=\"AcPICKPIN\"/>", "").replace("<action name=\"AcMOVEPIN\"/>", "");
    let pattern = &Pattern::parse("pattern", pattern).unwrap();
    let config = &Config::parse("config", config.replace("value=\"Delete\"", "value=\"Backspace\"")).unwrap();
    let port = Port { behavior, machine: "pins", pattern, config, hints: &Hints::default() };
    let differences = verify_all(port).unwrap().differences;
    let get_ids = |difference: &Difference| Vec::from_iter(difference.input.iter().map(|step| step.id.unwrap_or(-1)));
    let expected: [&[i32]; 4] = [&[1, 1004], &[1, 1004, 530], &[1, 1004, 505, 12], &[1, 1004, 505, -1]];
    assert_eq!(Vec::from_iter(differences.iter().map(get_ids)), expected);
    assert_eq!(verify(port).unwrap().differences, differences[..1]);
}
