//! The fixtures represent files that users have, so they must never be changed to suit the code.

use relais_files::Document;
use relais_interaction::Value;
use relais_scene::kurbo::Point;
use relais_scene::{Paint, Style};
use relais_stage::Stage;

use crate::{RED, VERSION_1, collect_errors, get_rgb, load_json, render, to_json, upgrade_version_1};

#[test]
fn the_pixels_are_unchanged() {
    let image = render(&load_json(VERSION_1));
    let expected = [
        ((30, 20), [255, 0, 0]),
        ((150, 20), [255, 0, 0]),
        ((70, 60), [255, 255, 255]),
        ((120, 100), [0, 255, 255]),
        ((140, 100), [255, 255, 255]),
        ((20, 140), [255, 0, 255]),
        ((60, 140), [0, 128, 0]),
        ((51, 131), [255, 255, 255]),
        ((150, 166), [0, 0, 255]),
    ];
    for ((x, y), color) in expected {
        assert_eq!(get_rgb(&image, x, y), color, "at {x}, {y}");
    }
}

#[test]
fn sharing_and_dependencies_are_restored() {
    let stage = load_json(VERSION_1);
    let check = |scene: &mut relais_scene::Scene| {
        let ids: Vec<_> = scene.children(scene.root())?.collect();
        let [door, dot, arrow, label, instance, line, ..] = ids[..] else { panic!("too few graphics") };
        assert_eq!(scene.source(instance)?, Some(dot));

        scene.translate(dot, (20.0, 0.0))?;
        assert_eq!(scene.points(arrow)?[1].round(), Point::new(118.0, 20.0));
        assert_eq!(scene.position(label)?.round(), Point::new(85.0, 14.0));

        scene.set_point(scene.bound_points(line)?[1], (0.0, 0.0))?;
        assert_eq!(scene.points(line)?[1], Point::ZERO);

        scene.set_shared_style(scene.used_style(door)?.unwrap(), Style::filled(Paint::rgb(1, 2, 3)))?;
        assert_eq!(scene.style(dot)?.fill.to_paint(), Paint::rgb(1, 2, 3));
        Ok(())
    };
    stage.with_scene(check).unwrap();
}

#[test]
fn nodes_keep_their_properties_and_types() {
    let stage = load_json(VERSION_1);
    let door = stage.storage().find_node("door").unwrap();
    let values = ["area", "count", "label", "limit", "open"].map(|name| door.property(name).unwrap().unwrap());
    assert_eq!(values, [Value::Float(2.0), Value::Int(2), "Tür <1>".into(), f64::INFINITY.into(), true.into()]);
    assert_eq!(stage.graphic_of(&door).unwrap().position().unwrap(), Point::new(10.0, 10.0));

    let landmarks = stage.storage().find_node("landmarks").unwrap();
    assert_eq!((landmarks.is_visible(), landmarks.layer()), (Ok(false), Ok(4)));
}

#[test]
fn a_save_changes_only_the_version() {
    assert_eq!(to_json(&load_json(VERSION_1)), upgrade_version_1());
}

#[test]
fn a_follower_cycle_through_containment_is_broken_with_a_warning() {
    let stage = Stage::new();
    let errors = collect_errors(&stage);
    let bytes = include_bytes!("../fixtures/version-1-follower-cycle.json");
    Document::parse("a.json", bytes).unwrap().load_into(&stage).unwrap();
    assert_eq!(errors.take(), ["a.json: graphics[2]: it was detached from graphics[1], whose position depends on it"]);
    let image = render(&stage);
    assert_eq!([get_rgb(&image, 50, 30), get_rgb(&image, 80, 10)], [RED, [0, 0, 255]]);
    let json = to_json(&stage);
    assert!(json.contains(r#""from":{"graphic":1}"#) && json.contains("callout"), "{json}");
    assert!(Document::parse("a.json", json.as_bytes()).unwrap().warnings().is_empty());
}

#[test]
fn a_file_from_qt_keeps_its_properties_without_qt_and_its_equal_images_are_merged() {
    let original = include_str!("../fixtures/version-1-qt.json");
    let stage = load_json(original);
    assert_eq!([1, 21].map(|x| get_rgb(&render(&stage), x, 1)), [[0, 0, 255]; 2]);
    let [before, after]: [serde_json::Value; 2] = [original, &to_json(&stage)].map(|json| json.parse().unwrap());
    assert_eq!(after["nodes"], before["nodes"]);
    assert_eq!(after["images"], serde_json::json!([before["images"][0], { "png": "" }]));
}

#[test]
fn the_manuals_sample_is_what_a_save_writes() {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/files.md")).unwrap();
    let sample = manual.split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(to_json(&load_json(sample)), sample);
}
