//! Reading and replaying files in the format of Relais.

use std::cell::RefCell;
use std::rc::Rc;

use relais_interaction::*;
use relais_recording::{MAX_VIEWS, RecordedInput, Recording, UnknownView};

use crate::{MITK, collect_events, collect_warnings, create_event_of_each_kind};

const HEADER: &str = "{\"format\":\"relais-recording\",\"version\":1}\n";

fn parse(bytes: impl AsRef<[u8]>) -> Recording {
    Recording::parse("run.jsonl", bytes.as_ref()).unwrap()
}

#[test]
fn a_file_of_release_0_1_is_read_completely_and_written_unchanged() {
    let expected_events = create_event_of_each_kind();
    let text = include_str!("../fixtures/version_1.jsonl");
    let recording = parse(text);
    assert_eq!((collect_events(&recording), recording.views()), (expected_events, vec!["first", "größe"]));
    assert_eq!(recording.entries[10].input, RecordedInput::Interrupt);
    assert_eq!(recording.entries[11].input, RecordedInput::TouchCancel);
    let mut written = Vec::new();
    recording.write(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), text);
}

#[test]
fn the_invalid_events_that_release_0_1_wrote_are_skipped_with_warnings() {
    let recording = parse(include_str!("../fixtures/version_1_invalid_events.jsonl"));
    assert_eq!(collect_events(&recording), [Event::hover((1.0, 1.0)), Event::hover((2.0, 2.0))]);
    let expected = [
        "run.jsonl:3:1: this line and 1 more are skipped: the numbers of \"wheel\" must be finite, got null",
        "run.jsonl:5:1: this line is skipped: MousePressEvent needs \"button\"",
        "run.jsonl:6:1: this line is skipped: InteractionKeyEvent needs \"key\"",
    ];
    assert_eq!(collect_warnings(&recording), expected);
}

#[test]
fn events_of_an_unregistered_class_are_skipped_with_one_warning() {
    let text = format!("{HEADER}{}", "{\"interrupt\":true}\r\n{\"class\":\"Click\"}\r\n".repeat(3));
    let recording = parse(&text);
    assert_eq!(recording.entries.len(), 3);
    let expected = "run.jsonl:3:1: this line and 2 more are skipped: unknown event class \"Click\"";
    assert_eq!(collect_warnings(&recording), [expected]);

    EventClass::register("Click", EventClass::ANY, &[]).unwrap();
    assert_eq!(parse(&text).entries.len(), 6);
}

#[test]
fn entries_keep_the_order_of_the_file_whatever_their_times() {
    let times = [u64::MAX, 0, 7, 7];
    let lines: String = times.map(|time| format!("{{\"time\":{time},\"interrupt\":true}}\n")).concat();
    assert_eq!(Vec::from_iter(parse(format!("{HEADER}{lines}")).entries.iter().map(|entry| entry.time)), times);
}

#[test]
fn a_file_truncated_anywhere_keeps_its_complete_lines() {
    create_event_of_each_kind();
    let bytes = include_bytes!("../fixtures/version_1.jsonl");
    let entries = parse(bytes).entries;
    for end in HEADER.len()..bytes.len() {
        let line_count = bytes[HEADER.len()..=end].iter().filter(|&&byte| byte == b'\n').count();
        let is_inside_line = bytes[end] != b'\n' && bytes[end - 1] != b'\n';
        for padding in [&[][..], &[0; 8]] {
            let recording = parse([&bytes[..end], padding].concat());
            assert_eq!(recording.entries, entries[..line_count], "truncated at {end}");
            assert_eq!(recording.warnings.len(), usize::from(is_inside_line), "truncated at {end}");
        }
    }
}

#[test]
fn a_malformed_file_is_rejected_with_its_line_and_cause() {
    let get_error = |text: &str| Recording::parse("run.jsonl", text.as_bytes()).unwrap_err().to_string();
    let get_line_error =
        |line: &str| get_error(&format!("{HEADER}{{\"interrupt\":true}}\r\n{line}\n{{\"interrupt\":true}}\n"));
    assert_eq!(get_line_error(r#"{"class":"MouseMoveEvent"}"#), "run.jsonl:3:1: MouseMoveEvent needs \"position\"");
    assert!(get_line_error(r#"{"time":"soon"}"#).starts_with("run.jsonl:3:14: invalid type"));
    assert!(get_error(&HEADER.replace('1', "2")).contains("version 2 of the format"));
    let header_cases = [
        ("{}", "missing field `format`"),
        ("", "the file is empty"),
        (&HEADER.replace('1', "\"1\""), "invalid type: string \"1\""),
        (&HEADER.replace("recording", "traffic"), "the format is \"relais-traffic\""),
    ];
    for (text, expected_cause) in header_cases {
        assert!(get_error(text).contains(&format!("not a recording: {expected_cause}")), "{}", get_error(text));
    }
    assert!(get_error(&MITK.replace("\"40,100\"", "\"40,5,100\"")).starts_with("run.jsonl:7:3: PositionOnScreen is"));
    let cases = [
        (r#"{"class":"InteractionKeyEvent","key":{"name":null}}"#, "invalid type: null, expected a string"),
        (r#"{"class":"MouseMoveEvent","position":[1,2],"modifers":[]}"#, "field \"modifers\""),
        (r#"{"class":"MouseMoveEvent","position":[1,2],"pen":{}}"#, "missing field `pressure`"),
        (r#"{"class":"MouseMoveEvent","position":[1,2],"interrupt":true}"#, "got \"MouseMoveEvent\""),
    ];
    for (line, expected_cause) in cases {
        assert!(get_line_error(line).ends_with(expected_cause), "{line}");
    }
    for tail in [&b"\n"[..], b"\n{\"view\":\"\xc3"] {
        let latin1 = [HEADER.as_bytes(), b"{\"view\":\"gr\xf6\xdfe\",\"interrupt\":true}", tail].concat();
        let error = Recording::parse("run.jsonl", &latin1).unwrap_err();
        assert!(error.to_string().contains(":2:12: the text is not valid"), "{error}");
    }
    let views: String = (0..=MAX_VIEWS).map(|view| format!("{{\"view\":\"{view}\",\"interrupt\":true}}\n")).collect();
    assert!(get_error(&format!("{HEADER}{views}")).contains("more views than the limit"));
}

#[test]
fn a_replay_plays_everything_or_nothing() {
    let recording = parse(MITK);
    let axial = Dispatcher::detached();
    let sagittal = Dispatcher::detached();
    let observed_views = Rc::new(RefCell::new(Vec::new()));
    let sink = observed_views.clone();
    let _subscription = Scope::All.observe(move |observed| sink.borrow_mut().push(observed.view)).unwrap();
    assert_eq!(recording.replay(&[("axial", &axial)]), Err(UnknownView("sagittal".into())));
    recording.replay(&[("axial", &axial), ("sagittal", &sagittal)]).unwrap();
    assert_eq!(*observed_views.borrow(), [axial.id(), axial.id(), sagittal.id()]);
}
