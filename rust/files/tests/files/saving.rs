//! A save writes the current content, and only files that load.

use std::cell::Cell;
use std::rc::Rc;

use relais_files::Document;
use relais_interaction::{Opaque, Value};
use relais_scene::peniko::color::{DynamicColor, Flags, Missing, parse_color};
use relais_scene::peniko::{ColorStop, Gradient};
use relais_scene::*;
use relais_stage::{Graphic, Stage};

use crate::{RED, get_rgb, load_json, to_json};

fn add_custom_graphic(parent: &Graphic, get_paint: impl Fn() -> Paint + 'static) -> Graphic {
    let paint = move |picture: &mut Picture, size: kurbo::Size| {
        picture.draw(Primitive::Rect(size.to_rect()), &Style::filled(get_paint()));
        Ok(())
    };
    parent.add_custom((10.0, 10.0), paint).unwrap()
}

#[test]
fn a_custom_graphic_is_saved_and_exported_with_its_current_picture_without_a_frame() {
    let stage = Stage::new();
    let blue = Rc::new(Cell::new(0));
    let painter_blue = blue.clone();
    let graphic = add_custom_graphic(&stage.root(), move || Paint::rgb(255, 0, painter_blue.get()));
    assert!(to_json(&stage).contains("#ff0000"));

    blue.set(1);
    graphic.need_redraw().unwrap();
    assert!(stage.export().unwrap().to_svg().unwrap().contains("#ff0001"));

    blue.set(0);
    graphic.set_size((40.0, 10.0)).unwrap();
    let view = stage.add_view().unwrap();
    view.set_viewport((50.0, 50.0), 1.0).unwrap();
    assert_eq!(get_rgb(&view.export().unwrap().to_image().unwrap(), 35, 5), RED);
}

#[test]
fn a_painter_that_saves_and_requests_a_redraw_runs_once_per_save() {
    let stage = Stage::new();
    let paint_count = Rc::new(Cell::new(0));
    for _ in 0..3 {
        let graphic = add_custom_graphic(&stage.root(), || Paint::None);
        let painter_graphic = graphic.clone();
        let paint_count = paint_count.clone();
        let paint = move |_: &mut Picture, _| {
            paint_count.set(paint_count.get() + 1);
            painter_graphic.need_redraw()?;
            Document::of(&painter_graphic.stage()?)?;
            Ok(())
        };
        graphic.set_painter(paint).unwrap();
    }
    to_json(&stage);
    assert_eq!(paint_count.get(), 3);
}

#[test]
fn painting_keeps_the_natural_size_of_a_graphic_that_a_layout_stretches() {
    let stage = Stage::new();
    let column = stage.root().add_group().unwrap();
    column.add(Shape::rect(0.0, 0.0, 80.0, 10.0)).unwrap();
    let graphic = add_custom_graphic(&column, || Paint::rgb(255, 0, 0));
    let stretch = |scene: &mut Scene, id| {
        scene.set_layout(column.id(), Some(Layout::vbox()))?;
        let item = LayoutItem { width: Extent::flexible(0.0, 10.0, f64::INFINITY), ..LayoutItem::AUTO };
        scene.set_layout_item(scene.edge_to(id)?.unwrap(), item)
    };
    graphic.with_scene(stretch).unwrap();
    let json = to_json(&stage);
    assert!(json.contains(r#""picture":{"source":0,"size":[10.0,10.0]}"#), "{json}");
    assert!(json.contains(r#""rect":[0.0,0.0,80.0,10.0]"#), "{json}");
}

#[cfg(unix)]
#[test]
fn an_export_replaces_the_file_instead_of_overwriting_it() {
    let directory = tempfile::tempdir().unwrap();
    let stage = Stage::new();
    stage.add(Shape::rect(0.0, 0.0, 9.0, 9.0)).unwrap();
    for name in ["a.png", "a.svg"] {
        let path = directory.path().join(name);
        std::fs::write(&path, "old").unwrap();
        let reader = std::fs::File::open(&path).unwrap();
        stage.export().unwrap().save(&path).unwrap();
        assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
        assert_eq!(std::fs::read(&path).unwrap(), stage.export().unwrap().encode(name).unwrap());
    }
}

#[test]
fn a_coordinate_that_has_overflowed_stops_the_save() {
    let stage = Stage::new();
    let mut path = kurbo::BezPath::new();
    path.move_to((0.0, 0.0));
    path.curve_to((0.0, f64::MAX), (0.0, 0.0), (0.0, -f64::MAX));
    // The scene translates the finite points to the origin, which overflows.
    let curve = stage.add(Shape::path(path)).unwrap();
    let error = Document::of(&stage).unwrap().to_json().unwrap_err().to_string();
    assert!(error.starts_with("the stage cannot be saved: a coordinate has overflowed: {\"is\":{\"path\""), "{error}");

    curve.remove().unwrap();
    stage.add(Shape::rect(f64::MAX, f64::MIN_POSITIVE, 5e-324, 1e300)).unwrap();
    assert_eq!(to_json(&load_json(&to_json(&stage))), to_json(&stage));
}

#[test]
fn the_sign_of_a_zero_coordinate_is_not_saved() {
    let [positive, negative] = [0.0, -0.0].map(|zero| {
        let stage = Stage::new();
        stage.add(Shape::rect(zero, 1.0, zero, 1.0)).unwrap().set_opacity(zero as f32).unwrap();
        to_json(&stage)
    });
    assert_eq!(negative, positive);
}

#[test]
fn a_graphic_whose_primary_group_is_not_saved_is_saved_identically_after_a_load() {
    let stage = Stage::new();
    let share = |scene: &mut Scene| {
        let unsaved_group = scene.create_group();
        let graphic = scene.add(unsaved_group, Shape::rect(0.0, 0.0, 1.0, 1.0))?;
        scene.add_child(scene.root(), graphic)?;
        scene.add_child(scene.root(), graphic)
    };
    stage.with_scene(share).unwrap();
    assert_eq!(to_json(&load_json(&to_json(&stage))), to_json(&stage));
}

#[test]
fn a_load_resets_the_attachment_of_the_root() {
    let stage = Stage::new();
    let empty_json = to_json(&stage);
    stage.root().with_scene(|scene, root| scene.attach(root, Some(Attachment::new((5.0, 5.0))))).unwrap();
    Document::parse("a.json", empty_json.as_bytes()).unwrap().load_into(&stage).unwrap();
    assert_eq!(to_json(&stage), empty_json);
}

#[test]
fn a_gradient_keeps_its_missing_components() {
    let color = DynamicColor { flags: Flags::from_missing(Missing::single(1)), ..parse_color("#102030").unwrap() };
    let gradient = Gradient::new_sweep((1.0, 2.0), 0.5, 2.0).with_stops([ColorStop { offset: 0.25, color }]);
    let stage = Stage::new();
    stage.add(Shape::rect(0.0, 0.0, 9.0, 9.0).with_fill(gradient.clone())).unwrap();
    let loaded = load_json(&to_json(&stage));
    let fill = loaded.root().children().unwrap()[0].with_scene(|scene, id| Ok(scene.style(id)?.fill.to_paint()));
    assert_eq!(fill.unwrap(), gradient.into());
}

#[test]
fn unusual_text_and_numbers_round_trip() {
    let text = "\u{feff}\0\"\\\r\n\u{2028}\u{fffd}\u{10ffff}";
    let numbers = [-0.0, 5e-324, 1e19, f64::MAX, f64::NAN, f64::NEG_INFINITY];
    let mut values = vec![Value::from(text), Value::from(""), Value::Int(i64::MIN), Value::Int(i64::MAX)];
    values.extend(numbers.map(Value::Float));
    for value in values {
        let stage = Stage::new();
        stage.add(Shape::text(0.0, 0.0, text)).unwrap();
        stage.add_node(text).unwrap().set_property(text, value.clone()).unwrap();
        let loaded = load_json(&to_json(&stage));
        let loaded_value = loaded.storage().find_node(text).unwrap().property(text).unwrap().unwrap();
        assert_eq!(format!("{loaded_value:?}"), format!("{value:?}"));
        assert_eq!(to_json(&loaded), to_json(&stage));
    }
}

#[test]
fn a_property_round_trips_up_to_the_depth_limit_and_stops_the_save_beyond_it() {
    let create_stage = |depth| {
        let json = (1..depth).fold(serde_json::Value::Null, |inner, _| serde_json::json!([inner]));
        let stage = Stage::new();
        stage.add_node("door").unwrap().set_property("tree", Value::Other(Opaque(Rc::new(json)))).unwrap();
        stage
    };
    let json = to_json(&create_stage(100));
    assert_eq!(to_json(&load_json(&json)), json);
    assert_eq!(
        Document::of(&create_stage(101)).unwrap_err().to_string(),
        "the stage cannot be saved: the property \"tree\" of the node \"door\" is nested deeper than 100 levels"
    );
}
