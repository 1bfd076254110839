use std::assert_matches;
use std::fs;

use relais_files::{Document, Error, Files};
use relais_scene::Shape;
use relais_stage::Stage;

use crate::{VERSION_1, load_json, to_json, upgrade_version_1};

/// Loads `text` over a stage, checks that the stage is untouched, and returns the message.
fn get_load_error(text: impl AsRef<[u8]>) -> String {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.json");
    fs::write(&path, text).unwrap();
    let stage = load_json(VERSION_1);
    let before = (to_json(&stage), stage.version().unwrap());
    let error = stage.load(&path).unwrap_err().to_string();
    assert_eq!((to_json(&stage), stage.version().unwrap()), before);
    error.strip_prefix(path.to_str().unwrap()).expect("the message names the file").into()
}

#[test]
fn a_truncated_file_is_reported_at_any_length() {
    for length in 1..VERSION_1.trim_end().len() {
        let error = Document::parse("a.json", &VERSION_1.as_bytes()[..length]).unwrap_err().to_string();
        assert!(error.ends_with("the file is cut short"), "at {length}: {error}");
    }
    assert_eq!(get_load_error(&VERSION_1[..30]), ":3:1: the file is cut short");
    assert_eq!(get_load_error(""), ":1:1: the file is empty");
}

#[test]
fn a_newer_version_is_reported_whatever_else_the_file_contains() {
    let expected = ": the file has format version 3, but this release of Relais reads only up to version 2";
    assert_eq!(get_load_error(VERSION_1.replace("\"version\":1", "\"version\":3")), expected);
    assert_eq!(get_load_error(r#"{"graphics": {"new": []}, "version": 3, "format": "relais-stage"}"#), expected);
}

#[test]
fn each_error_names_its_cause() {
    let cases = [
        ("relais-stage", "other", "not a Relais stage"),
        ("\"version\":1", "\"version\":\"1\"", "\"version\" must be a whole number"),
        ("\"opacity\":0.5", "\"opactiy\":0.5", "unknown field `opactiy`"),
        ("#ffff00", "#ffff0", "expected a colour"),
        (
            "[40.0,20.0]},",
            "[-40.0,20.0]},",
            "graphics[0]: create(): `width` must be finite and not negative, got -40.0",
        ),
        ("\"instance\":1", "\"instance\":4", "graphics[4]: its child graphics[4] must come before it"),
        ("\"to\":{\"graphic\":1}", "\"to\":{\"graphic\":99}", "graphics[2]: there is no graphics[99]"),
        ("\"to\":{\"graphic\":1}", "\"to\":{\"graphic\":3}", "cycle"),
        ("[0,1,2,3,4,5,6,", "[0,1,2,3,4,5,", "graphics[6] is in no group"),
        ("\"sharedPoints\":[0,1]", "\"sharedPoints\":[0,2]", "there is no points[2]"),
        ("{\"M\":[0.0,0.0]},", "", "a path must start with \"M\""),
        ("\"png\":\"iVBOR", "\"png\":\"aVBOR", "images[0]: the image is not a PNG"),
        ("NSUhEUg", "NSUhFUg", "images[0]: the PNG is damaged"),
        ("\"png\":", "\"data\":\"\",\"png\":", "images[0]: an image must not have both"),
        ("\"name\":\"landmarks\"", "\"graphic\":0", "nodes[1]: graphics[0] already has a node"),
        ("\"open\":true", "\"open\":[]", "a property must be a boolean, a number or a string"),
    ];
    for (valid, invalid, cause) in cases {
        let message = get_load_error(VERSION_1.replacen(valid, invalid, 1));
        assert!(message.contains(cause), "{invalid}: {message}");
    }
    assert!(
        get_load_error("<svg/>").contains("not a Relais stage: expected a JSON object, but the file starts with '<'")
    );
    assert!(get_load_error(format!("{{\"x\":{}", "[".repeat(1 << 20))).contains("unknown field"));
    assert!(get_load_error(encoding_rs::WINDOWS_1252.encode(VERSION_1).0).contains("not valid UTF-8"));
}

#[test]
fn byte_order_marks_and_line_ends_do_not_matter() {
    let with_bom = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    let utf16: Vec<u8> = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let convert = |bytes: &[u8]| Document::parse("a.json", bytes).unwrap().to_json().unwrap();
    assert_eq!(convert(with_bom.as_bytes()), upgrade_version_1().as_bytes());
    assert_eq!(convert(&utf16), upgrade_version_1().as_bytes());
}

#[test]
fn a_file_above_the_size_limit_is_rejected_before_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(relais_files::MAX_BYTES as u64 + 1).unwrap();
    assert!(Stage::new().load(file.path()).unwrap_err().to_string().ends_with("the limit of 1024 MiB"));
}

#[test]
fn a_failed_save_leaves_the_old_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.json");
    fs::write(&path, VERSION_1).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    for path in [&path, directory.path(), &directory.path().join("missing/a.json")] {
        assert_matches!(Stage::new().save(path), Err(Error::Write { .. }), "{path:?}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1);
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_follows_a_symbolic_link_and_keeps_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let directory = tempfile::tempdir().unwrap();
    let [path, link] = ["a.json", "link.json"].map(|name| directory.path().join(name));
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    std::os::unix::fs::symlink("a.json", &link).unwrap();

    let stage = Stage::new();
    stage.add(Shape::rect(0.0, 0.0, 1.0, 1.0)).unwrap();
    stage.save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&path).unwrap(), to_json(&stage));
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_property_of_an_unsupported_type_stops_the_save() {
    use relais_interaction::{Opaque, Value};

    let stage = Stage::new();
    stage.add_node("door").unwrap().set_property("owner", Value::Other(Opaque(std::rc::Rc::new(())))).unwrap();
    assert!(Document::of(&stage).unwrap_err().to_string().contains("the property \"owner\" of the node \"door\""));
}
