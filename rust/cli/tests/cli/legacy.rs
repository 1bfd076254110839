//! `relais legacy` and `relais replay --compare`.

use std::fs;

use crate::fixture::{assert_output, create_directory, run_command};

#[test]
fn walk_prints_a_line_for_each_step() {
    let directory = create_directory();
    let expected = r#"{"event":2,"handled":true,"state":2,"actions":[8]}
{"event":1,"handled":false,"state":2,"actions":[]}
"#;
    assert_eq!(run_command(&directory, "legacy walk Workbench.xml --machine pan --events 2,1"), (0, expected.into()));
    assert_output(&directory, "legacy walk Workbench.xml --machine pen --events 1", 1, "the nearest name is \"pan\"");
    assert_output(&directory, "legacy walk Workbench.xml --events 1", 1, "choose one of 4 machines");
    assert_output(&directory, "legacy walk Workbench.xml --events one", 2, "expected an integer ID");
}

#[test]
fn convert_overwrites_only_with_force_and_never_its_input() {
    let directory = create_directory();
    let edited = directory.path().join("out/spyConfig.xml");
    let other = directory.path().join("out/pins.xml");
    assert_output(
        &directory,
        "legacy convert Workbench.xml --out out --machine spy",
        0,
        "spy: out/spy.xml out/spyConfig.xml",
    );
    fs::write(&edited, "edited").unwrap();
    assert_output(&directory, "legacy convert Workbench.xml --out out", 1, "nothing was written");
    assert!(fs::read_to_string(&edited).unwrap() == "edited" && !other.exists());
    assert_output(&directory, "legacy convert Workbench.xml --out out --force", 0, "candidate for a condition");
    assert_output(&directory, "legacy verify Workbench.xml --dir out", 0, "spy: the same");

    fs::rename(directory.path().join("Workbench.xml"), directory.path().join("pan.xml")).unwrap();
    assert_output(&directory, "legacy convert pan.xml --machine pan --out . --force", 1, "is the legacy file itself");
}

#[test]
fn a_fragment_takes_its_events_from_a_table_or_from_the_standard_one() {
    let directory = create_directory();
    let fragment = "<stateMachine NAME='poke'><state ID='1' START_STATE='TRUE'>\
            <transition EVENT_ID='1' NEXT_STATE_ID='1'><action ID='5'/></transition></state></stateMachine>";
    fs::write(directory.path().join("fragment.xml"), fragment).unwrap();
    fs::write(directory.path().join("ids.h"), "enum { AcPOKE = 5 };").unwrap();
    let read_pattern =
        |output_directory: &str| fs::read_to_string(directory.path().join(output_directory).join("poke.xml")).unwrap();
    assert_output(&directory, "legacy convert fragment.xml --out a", 0, "as in MITK 2013");
    assert_output(
        &directory,
        "legacy convert fragment.xml --out b --event-table Workbench.xml --names ids.h",
        0,
        "poke:",
    );
    assert!(read_pattern("a").contains("\"LeftPress\"") && read_pattern("a").contains("\"action5\""));
    assert!(read_pattern("b").contains("\"LeftClick\"") && read_pattern("b").contains("\"AcPOKE\""));
}

#[test]
fn verify_prints_the_shortest_input_that_differs() {
    let directory = create_directory();
    let command = "legacy verify Workbench.xml --machine pins --pattern Pins.xml --config PinsConfig.xml";
    assert_output(&directory, command, 0, "pins: the same");
    let pattern = directory.path().join("Pins.xml");
    fs::write(&pattern, fs::read_to_string(&pattern).unwrap().replace("<action name=\"drop\"/>", "")).unwrap();
    let expected = "pins: differs on the events 1,505
  1. event 1: left press, AcCHECKPIN (30) says yes
  2. event 505: left release
  the legacy machine runs DropPin (42), to state Picked (4)
  the pattern takes it with no action, to state picked
";
    assert_output(&directory, command, 1, expected);
    assert_output(&directory, &format!("{command} --ignore-action 42"), 0, "pins: the same");
}

#[test]
fn verify_lists_all_differences_on_request() {
    let directory = create_directory();
    let pattern = directory.path().join("Pins.xml");
    let text = fs::read_to_string(&pattern).unwrap();
    fs::write(&pattern, text.replace("<action name=\"drop\"/>", "").replace("\"-2\"", "\"2\"")).unwrap();
    let command = "legacy verify Workbench.xml --machine pins --pattern Pins.xml --config PinsConfig.xml";
    for (option, expected_count) in [("", 1), (" --all", 2)] {
        let (status, text) = run_command(&directory, &format!("{command}{option}"));
        assert_eq!((status, text.matches("pins: differs on").count()), (1, expected_count), "{text}");
    }
    assert_output(&directory, &format!("{command} --condition overPin=30:1:1"), 2, "different TRUE and FALSE");
}

#[test]
fn compare_reports_a_repair_and_succeeds() {
    let directory = create_directory();
    let compare = "--compare --legacy Workbench.xml --machine pins";
    for port in ["", " --pattern Pins.xml --config PinsConfig.xml"] {
        let expected = "the same on all 3 events, of which it takes 3\n";
        assert_output(&directory, &format!("replay drag.jsonl {compare}{port}"), 0, expected);
        let expected = "apart from repairs\n  repair at event 4: an untaken double click is offered again as a press";
        assert_output(&directory, &format!("replay double.jsonl {compare}{port}"), 0, expected);
    }
    assert_output(&directory, "replay drag.jsonl --compare --legacy Workbench.xml --machine pan", 0, "shows nothing");
}

#[test]
fn compare_lists_the_differences_of_several_tools() {
    let directory = create_directory();
    let pattern = directory.path().join("Pins.xml");
    fs::write(&pattern, fs::read_to_string(&pattern).unwrap().replace("<action name=\"move\"/>", "")).unwrap();
    let command = "replay drag.jsonl --compare --legacy Workbench.xml --machine pan --listener spy";
    let (status, text) = run_command(&directory, &format!("{command} --port pins=Pins.xml,PinsConfig.xml"));
    let expected = "\
pan: takes none of the 3 events, so this recording shows nothing
pins: differs at 1 of 3 events
  difference at event 2:
    1. 7 ms, axial: MousePressEvent LeftMouseButton at (1, 2)
    2. 7 ms, axial: MouseMoveEvent LeftMouseButton at (1, 2)
    the legacy machine runs AcMOVEPIN (90), to state Moving (3)
    the pattern takes it with no action, to state moving
";
    assert!(status == 1 && text.starts_with(expected), "{text}");
    assert!(text.ends_with("spy: the same on all 3 events, of which it takes 3\n"), "{text}");
    assert_output(&directory, &format!("{command} --pattern Pins.xml"), 1, "use --port for each");
    assert_output(&directory, &format!("{command} --port pens=Pins.xml"), 1, "the nearest name is \"pins\"");
}

#[test]
fn report_sums_its_files() {
    let directory = create_directory();
    let report = r#"{"format":"relais-traffic","version":1,"views":[{"view":"axial","stage":"Hybrid","events":9,"reached":4,
            "legacy":[{"type":2,"button":2,"buttonState":0,"key":65535,"id":2,"taken":true,"tool":"pan","count":4}],"shadow":[]}]}"#;
    fs::write(directory.path().join("traffic.json"), report).unwrap();
    assert_output(
        &directory,
        "legacy report traffic.json traffic.json",
        0,
        "pan        8     8       axial  right press (8)",
    );
    assert_output(&directory, "legacy report Pins.xml", 1, "not a traffic report");
}

#[test]
fn a_header_over_the_limit_is_rejected_and_not_truncated() {
    let directory = create_directory();
    fs::write(directory.path().join("ids.h"), "enum { AcA = 1 };").unwrap();
    fs::File::options().write(true).open(directory.path().join("ids.h")).unwrap().set_len(17 << 20).unwrap();
    assert_output(
        &directory,
        "legacy convert Workbench.xml --out new --names ids.h",
        1,
        "larger than the limit of 16 MiB",
    );
}
