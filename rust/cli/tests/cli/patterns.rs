//! `relais check`, `graph` and `simulate`, on the samples of the manual and on the conformance corpus.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{get_project_path, run_relais};

fn read_samples(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(get_project_path("docs").join(page)).unwrap();
    text.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).map(String::from).collect()
}

fn create_directory() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let texts = read_samples("xml.md", "xml").into_iter().chain(read_samples("command-line.md", "json"));
    for (name, text) in ["Drag.xml", "DragConfig.xml", "drag.json"].into_iter().zip(texts) {
        fs::write(directory.path().join(name), text).unwrap();
    }
    directory
}

fn replace_in_file(directory: &TempDir, name: &str, old_text: &str, new_text: &str) {
    let path = directory.path().join(name);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace(old_text, new_text)).unwrap();
}

fn parse_json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_manuals_scenario_gives_the_manuals_trace() {
    let (status, trace, explanation) = run_relais(create_directory(), &["simulate", "drag.json", "--explain"]);
    assert_eq!((status, &trace), (0, &read_samples("command-line.md", "json")[1]));
    assert!(
        explanation.contains("a in state idle: the condition locked is true, and must be false (Drag.xml:4:7)"),
        "{explanation}"
    );
}

#[test]
fn a_bad_scenario_names_the_location_and_the_cause() {
    let cases = [
        ("\"shift\"", "\"shfit\"", "drag.json:4:", "unknown modifier \"shfit\""),
        ("\"interrupt\": true", "\"remove\": \"b\"", "drag.json: step 3", "no interactor named \"b\""),
        ("Drag.xml", "Gone.xml", "Gone.xml: ", "cannot read the file"),
    ];
    for (old_text, new_text, location, cause) in cases {
        let directory = create_directory();
        replace_in_file(&directory, "drag.json", old_text, new_text);
        let (status, _, error) = run_relais(&directory, &["simulate", "drag.json"]);
        assert!(status == 1 && error.contains(location) && error.contains(cause), "{error}");
    }
}

#[test]
fn check_distinguishes_clean_files_warnings_and_errors() {
    let directory = create_directory();
    let check =
        |options: &[&str]| run_relais(&directory, &[&["check", "Drag.xml", "DragConfig.xml"], options].concat());
    assert_eq!(check(&["--deny-warnings"]), (0, "2 files: 0 errors, 0 warnings\n".into(), String::new()));

    replace_in_file(&directory, "DragConfig.xml", "\"Grab\"", "\"Garb\"");
    assert_eq!((check(&[]).0, check(&["--deny-warnings"]).0), (0, 1));
    let message = "the configs leave the variant \"Grab\" unbound; did you mean \"Garb\"?";
    let finding = json!({"severity": "warning", "code": "unbound-variant", "file": "Drag.xml", "line": 3, "column": 5, "message": message});
    assert_eq!(serde_json::from_str::<Value>(&check(&["--format", "json"]).1).unwrap(), json!([finding]));

    replace_in_file(&directory, "Drag.xml", "target=\"idle\"/>", "target=\"rest\"/>");
    let (status, _, error) = check(&[]);
    assert!(status == 1 && error.contains("Drag.xml:12:5: the target state \"rest\" does not exist"), "{error}");
    assert!(error.contains("target=\"rest\"/>"), "no excerpt in {error}");
    assert_eq!(run_relais(&directory, &["check"]).0, 2);
}

#[test]
fn graph_shows_bindings_when_given_a_config() {
    let (_, mermaid, _) = run_relais(create_directory(), &["graph", "Drag.xml"]);
    assert!(mermaid.contains("s1 --> s0 : Drop\n"), "{mermaid}");
    let (_, dot, _) = run_relais(create_directory(), &["graph", "Drag.xml", "DragConfig.xml", "--format", "dot"]);
    assert!(
        dot.contains(r#"s0 -> s1 [label="Grab\n(MousePressEvent shift+LeftMouseButton)\n[not locked]\n/ begin"];"#),
        "{dot}"
    );
}

fn list_corpus_files(corpus: &Path, subdirectories: [&str; 2], extension: &str) -> Vec<String> {
    let entries = subdirectories.into_iter().flat_map(|directory| fs::read_dir(corpus.join(directory)).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let files: Vec<String> = paths.filter(|path| path.ends_with(extension)).collect();
    assert!(!files.is_empty(), "the corpus has no {extension} file in {subdirectories:?}");
    files
}

#[test]
fn the_corpus_loads_and_gives_its_traces() {
    let Some(corpus) = std::env::var_os("RELAIS_CONFORMANCE_DIR").filter(|directory| !directory.is_empty()) else {
        return eprintln!("RELAIS_CONFORMANCE_DIR is not set, so MITK's dispatch traces were not compared");
    };
    let corpus = PathBuf::from(corpus).canonicalize().unwrap();
    for file in list_corpus_files(&corpus, ["patterns", "configs"], ".xml") {
        let (status, _, error) = run_relais(&corpus, &["check", &file]);
        assert_eq!(status, 0, "{error}");
    }
    for file in list_corpus_files(&corpus, ["scenarios", "corrections"], ".json") {
        let (status, trace, error) = run_relais(&corpus, &["simulate", &file, "--root", "."]);
        assert_eq!(status, 0, "{error}");
        let expected = parse_json_lines(&fs::read_to_string(Path::new(&file).with_extension("trace.jsonl")).unwrap());
        let actual = parse_json_lines(&trace);
        for (index, expected) in expected.iter().enumerate() {
            assert_eq!(actual.get(index), Some(expected), "event {} of {file}", index + 1);
        }
        assert_eq!(actual.len(), expected.len(), "{file}");
    }
}

#[test]
fn warnings_over_the_limit_are_counted_but_not_printed() {
    let directory = create_directory();
    let states: String = (0..1500).map(|number| format!("<state name='s{number}'/>")).collect();
    replace_in_file(&directory, "Drag.xml", "</statemachine>", &(states + "</statemachine>"));
    let (_, summary, findings) = run_relais(&directory, &["check", "Drag.xml"]);
    assert_eq!(summary, "1 file: 0 errors, 1500 warnings\n");
    assert_eq!(findings.matches("is unreachable").count(), 1000);
    assert!(findings.ends_with("Only the first 1000 warnings are shown.\n"));
}
