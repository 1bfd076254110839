//! Sample files and assertions for `relais legacy` and `relais replay`.

use std::fs;

use tempfile::TempDir;

use crate::get_project_path;

/// A directory with the fixtures of the legacy crate, and a recording of a click and a double click with Shift.
pub fn create_directory() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let fixtures = get_project_path("rust/legacy/tests/fixtures");
    for name in ["Workbench.xml", "Pins.xml", "PinsConfig.xml"] {
        fs::copy(fixtures.join(name), directory.path().join(name)).unwrap();
    }
    fs::copy(get_project_path("rust/recording/tests/fixtures/mitk.xml"), directory.path().join("mitk.xml")).unwrap();
    let format_line = |class: &str, rest: &str| {
        format!(r#"{{"time":7,"view":"axial","class":"Mouse{class}Event","position":[1,2],{rest}}}"#)
    };
    let left = r#""button":"LeftMouseButton""#;
    let held = r#""buttons":["LeftMouseButton"]"#;
    let header = r#"{"format":"relais-recording","version":1}"#.to_owned();
    let drag =
        [format_line("Press", &format!("{left},{held}")), format_line("Move", held), format_line("Release", left)];
    let double_click = format_line("DoubleClick", &format!(r#"{left},{held},"modifiers":["shift"]"#));
    fs::write(directory.path().join("drag.jsonl"), format!("{header}\n{}\n", drag.join("\n"))).unwrap();
    fs::write(directory.path().join("double.jsonl"), format!("{header}\n{}\n{double_click}\n", drag.join("\n")))
        .unwrap();
    directory
}

/// The exit status, and standard output followed by standard error.
pub fn run_command(directory: &TempDir, arguments: &str) -> (i32, String) {
    let (status, output, errors) = crate::run_relais(directory, &Vec::from_iter(arguments.split(' ')));
    (status, output + &errors)
}

#[track_caller]
pub fn assert_output(directory: &TempDir, arguments: &str, expected_status: i32, expected_text: &str) {
    let (status, text) = run_command(directory, arguments);
    assert!(status == expected_status && text.contains(expected_text), "status {status}:\n{text}");
}
