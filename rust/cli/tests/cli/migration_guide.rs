//! The samples of migration-docs/ are those of the example, and its commands print what it says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::get_project_path;

fn list_files(directory: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { list_files(&path) } else { vec![path] }).collect()
}

/// The language and the text of each code block.
fn read_samples() -> Vec<(String, String)> {
    let guide: String =
        list_files(&get_project_path("migration-docs")).iter().map(|page| fs::read_to_string(page).unwrap()).collect();
    let blocks = guide.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    blocks.map(|(language, text)| (language.to_owned(), text.to_owned())).collect()
}

#[test]
fn each_code_sample_is_in_an_example() {
    let strip_whitespace = |text: &str| text.split_whitespace().collect::<String>();
    let files = [
        list_files(&get_project_path("examples/migration")),
        vec![get_project_path("tests/qml/tst_legacy_migration.qml")],
    ]
    .concat();
    let sources: String = files.iter().map(|file| strip_whitespace(&fs::read_to_string(file).unwrap())).collect();
    for (language, text) in
        read_samples().iter().filter(|(language, _)| !["sh", "console"].contains(&language.as_str()))
    {
        assert!(sources.contains(&strip_whitespace(text)), "no example has this {language}:\n{text}");
    }
}

#[test]
fn the_commands_print_what_the_guide_shows() {
    let example = get_project_path("examples/migration");
    let copy = tempfile::tempdir().unwrap();
    for file in list_files(&example) {
        let target = copy.path().join(file.strip_prefix(&example).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(file, target).unwrap();
    }
    for (_, text) in read_samples().iter().filter(|(language, _)| language == "console") {
        let (command, expected) = text.strip_prefix("$ relais ").unwrap().split_once('\n').unwrap();
        let (_, output, errors) = crate::run_relais(&copy, &Vec::from_iter(command.split(' ')));
        assert_eq!(output + &errors, expected, "{command}");
    }
    for name in ["pins.xml", "pinsConfig.xml"] {
        let read_file = |directory: &str| fs::read_to_string(copy.path().join(directory).join(name)).unwrap();
        assert_eq!(read_file("converted"), read_file("legacy/converted"), "the example's {name} is out of date");
    }
}
