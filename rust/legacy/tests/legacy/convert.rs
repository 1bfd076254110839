use relais_interaction::{Config, Pattern};
use relais_legacy::*;

use crate::{convert_machine, load_workbench, verify_port};

fn collect_declared_ids(config: &str, prefix: &str) -> Vec<String> {
    let config = Config::parse("config", config).unwrap();
    config.params().filter_map(|(name, id)| Some(format!("{}={id}", name.strip_prefix(prefix)?))).collect()
}

#[test]
fn every_machine_loads_without_a_warning_and_verifies() {
    let behavior = load_workbench();
    for name in behavior.machine_names() {
        let Conversion { pattern, config, .. } = convert_machine(&behavior, name);
        assert_eq!(Pattern::parse("pattern", &pattern).unwrap().warnings(), [], "{name}");
        assert_eq!(Config::parse("config", &config).unwrap().warnings(), [], "{name}");
        let verification = verify_port(&behavior, name, &pattern, &config, &Hints::default());
        assert_eq!((verification.differences, verification.assumptions), (vec![], vec![]), "{name}");
    }
}

#[test]
fn names_come_from_the_header_the_comments_and_the_table() {
    let header = HeaderNames::from_bytes(b"enum { AcNUDGE = 92, AcPLACE = 10, EIDWIPE = 1100, EIDLEFT = 1 };");
    let config = convert(&load_workbench(), "pins", &header).unwrap().config;
    assert_eq!(
        collect_declared_ids(&config, ACTION_PARAM).join(" "),
        "AcCHECKPIN=30 AcMODEDESELECT=1100 AcMODESELECT=1101 AcMOVEPIN=90 AcNUDGE=92 AcPICKPIN=60 AcPLACE=10 \
         DropPin=42 action100=100"
    );
    assert_eq!(
        collect_declared_ids(&config, EVENT_PARAM).join(" "),
        "Delete=12 EIDNO=1003 EIDWIPE=1100 EIDYES=1004 LeftClick=1 LeftDrag=530 LeftUp=505 NudgeUp=50 ShiftLeftClick=3"
    );
}

#[test]
fn names_and_files_never_collide() {
    let conversion = convert_machine(&load_workbench(), "odd -- one");
    assert!(conversion.pattern.contains("<state name=\"Same_2\">"));
    assert!(collect_declared_ids(&conversion.config, EVENT_PARAM).contains(&"Cancel_7000=7000".into()));
    let machines = ["Zoom", "zoom", "ZoomConfig", "../up", ""].map(String::from);
    assert_eq!(create_file_stems(&machines), ["Zoom", "zoom_2", "ZoomConfig_3", "___up", "_5"]);
}

#[test]
fn notes_list_guards_and_all_that_was_not_carried_over() {
    let collect_notes =
        |name| convert_machine(&load_workbench(), name).notes.iter().map(Note::to_string).collect::<Vec<_>>();
    let pins = collect_notes("pins");
    assert!(pins.contains(
        &"candidate for a condition: guard state OverAPin waits for EIDNO or EIDYES after AcCHECKPIN".into()
    ));
    assert!(pins.contains(&"signal: event 1100 is not in the event table; code must send the signal Clear".into()));
    let omissions: Vec<_> =
        collect_notes("odd -- one").into_iter().filter(|note| note.starts_with("not carried over")).collect();
    let expected =
        ["a second transition for event 1", "no state 99", "distinguishes releases", "event 60", "event 532"];
    assert_eq!(omissions.len(), expected.len());
    assert!(omissions.iter().zip(expected).all(|(note, part)| note.contains(part)), "{omissions:#?}");
}

/// A ring of states with these names, each with a transition for a different event.
fn create_ring(names: &[String]) -> Behavior {
    let format_state = |(id, name)| {
        let event = 9000 + id;
        let next = (id + 1) % names.len();
        format!(
            "<state ID='{id}' NAME='{name}' START_STATE='{}'>
             <transition EVENT_ID='{event}' NEXT_STATE_ID='{next}'><action ID='{id}'/></transition></state>",
            id == 0
        )
    };
    let states: String = names.iter().enumerate().map(format_state).collect();
    Behavior::from_bytes("ring.xml", format!("<stateMachine NAME='ring'>{states}</stateMachine>").as_bytes()).unwrap()
}

fn count_verified_state_pairs(behavior: &Behavior) -> usize {
    let Conversion { pattern, config, .. } = convert_machine(behavior, "ring");
    let verification = verify_port(behavior, "ring", &pattern, &config, &Hints::default());
    assert_eq!(verification.differences, []);
    verification.state_pair_count
}

#[test]
fn similar_and_overlong_names_are_made_unique() {
    let create_long_name = |suffix| "ä".repeat(500) + suffix;
    assert_eq!(
        count_verified_state_pairs(&create_ring(&[
            "Größe".into(),
            "Grösse".into(),
            create_long_name("a"),
            create_long_name("b")
        ])),
        4
    );
    assert!(create_file_stems(&[create_long_name("a"), create_long_name("b")]).iter().all(|stem| stem.len() < 200));
}

/// Every input in every state would exceed the limit of trials.
#[test]
fn verify_tries_only_the_input_that_a_state_can_distinguish() {
    assert_eq!(count_verified_state_pairs(&create_ring(&vec![String::new(); 2500])), 2500);
}

#[test]
fn an_event_that_no_input_can_have_gives_a_warning() {
    let cases = [
        ("TYPE='Type_KeyPress' KEY=''", "KEY=\"\" is not a known constant"),
        ("TYPE='Type_KeyPress' KEY='Key_'", "KEY=\"Key_\" is not a known constant"),
        ("TYPE='Type_KeyPress' KEY='Key_none'", "the key press names no KEY"),
        ("TYPE='Type_KeyPress'", "the key press names no KEY"),
        ("TYPE='Type_MouseButonPress'", "TYPE=\"Type_MouseButonPress\" is not a known constant"),
        ("TYPE='Type_'", "TYPE=\"Type_\" is not a known constant"),
    ];
    for (attributes, cause) in cases {
        let behavior = Behavior::from_bytes("table.xml", format!("<event ID='7' {attributes}/>").as_bytes()).unwrap();
        assert!(behavior.warnings()[0].detail.cause.starts_with(cause), "{attributes}");
        assert_eq!(behavior.event_table().descriptions()[0].signature, None);
    }
}

#[test]
fn a_missing_target_beside_the_wildcard_is_noted_as_a_difference() {
    let xml = b"<stateMachine NAME='m'><state ID='1' START_STATE='TRUE'><transition EVENT_ID='0' NEXT_STATE_ID='1'/>
        <transition EVENT_ID='9' NEXT_STATE_ID='99'/></state></stateMachine>";
    let behavior = Behavior::from_bytes("m.xml", xml).unwrap();
    let Conversion { pattern, config, notes } = convert_machine(&behavior, "m");
    assert!(notes.iter().any(|note| note.text.starts_with("state State1 declined event 9, which \"*\" now takes")));
    let difference = verify_port(&behavior, "m", &pattern, &config, &Hints::default()).differences.remove(0);
    assert_eq!(difference.input[0].id, Some(9));
}

#[test]
fn the_xml_escapes_what_a_reader_would_change() {
    let xml = b"<stateMachine NAME='a --- b&#10;'><state ID='1' START_STATE='TRUE'><transition EVENT_ID='1' NEXT_STATE_ID='1'>
        <action ID='5'><stringParameter NAME='p' VALUE='&#9;&#10;&#13;&lt;&amp;&quot;'/></action></transition></state></stateMachine>";
    let conversion = convert_machine(&Behavior::from_bytes("m.xml", xml).unwrap(), "a --- b\n");
    assert!(conversion.pattern.contains("<!-- Converted from the legacy machine \"a - - - b \". -->"));
    let pattern = Pattern::parse("pattern", conversion.pattern).unwrap();
    assert_eq!(pattern.states()[0].transitions[0].actions[0].params[0].1.as_str(), "\t\n\r<&\"");
}
