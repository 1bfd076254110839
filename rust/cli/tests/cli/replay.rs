//! `relais replay`.

use std::fs;

use crate::fixture::{assert_output, create_directory, run_command};

#[test]
fn replay_prints_a_line_for_each_event() {
    let (status, text) =
        run_command(&create_directory(), "replay drag.jsonl --pattern Pins.xml --config PinsConfig.xml --true overPin");
    let last = r#"{"time":7,"view":"axial","input":"MouseReleaseEvent LeftMouseButton at (1, 2)","handled":true,"actions":["drop"],"state":"picked"}"#;
    assert_eq!((status, text.lines().count(), text.lines().last()), (0, 3, Some(last)));
}

#[test]
fn replay_imports_mitks_recordings_into_a_new_file() {
    let directory = create_directory();
    assert_output(&directory, "replay mitk.xml --pixel-ratio 2 --write run.jsonl", 0, "TRACKEREVENT is skipped");
    assert_output(&directory, "replay run.jsonl", 0, "at (20, 100)");
    assert_output(&directory, "replay mitk.xml --write run.jsonl", 1, "run.jsonl: cannot write the file");
}

#[cfg(unix)]
#[test]
fn a_written_recording_is_private_and_a_failure_leaves_no_file() {
    use std::os::unix::fs::PermissionsExt;

    let directory = create_directory();
    assert_output(&directory, "replay drag.jsonl --write copy.jsonl", 0, "");
    assert_eq!(directory.path().join("copy.jsonl").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let file_count = fs::read_dir(&directory).unwrap().count();
    let original = fs::read(directory.path().join("double.jsonl")).unwrap();
    assert_output(&directory, "replay drag.jsonl --write double.jsonl", 1, "exists");
    assert_eq!(fs::read(directory.path().join("double.jsonl")).unwrap(), original);
    assert_eq!(fs::read_dir(&directory).unwrap().count(), file_count);
}

#[test]
fn replay_skips_unknown_event_classes_with_a_warning() {
    let directory = create_directory();
    let text = fs::read_to_string(directory.path().join("drag.jsonl")).unwrap();
    fs::write(directory.path().join("pedal.jsonl"), text.replacen('\n', "\n{\"class\":\"Pedal\"}\n", 1)).unwrap();
    let command = "replay pedal.jsonl --pattern Pins.xml --config PinsConfig.xml --true overPin";
    assert_output(&directory, command, 0, "pedal.jsonl:2:1: this line is skipped: unknown event class \"Pedal\"");
    assert_output(&directory, command, 0, "\"actions\":[\"drop\"]");
}
