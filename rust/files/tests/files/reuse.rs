//! A load keeps the identity of named graphics.

use std::cell::RefCell;
use std::rc::Rc;

use relais_files::Document;
use relais_scene::kurbo::{Affine, Point};
use relais_scene::{Attachment, Layout, Paint, Shape};
use relais_stage::{Graphic, Stage};

use crate::to_json;

fn set_name(graphic: relais_stage::Result<Graphic>, name: &str) -> Graphic {
    let graphic = graphic.unwrap();
    graphic.node().unwrap().set_name(name).unwrap();
    graphic
}

fn load(stage: &Stage, json: &str) {
    Document::parse("a.json", json.as_bytes()).unwrap().load_into(stage).unwrap();
    assert_eq!(to_json(stage), json);
}

fn add_rect(stage: &Stage) -> relais_stage::Result<Graphic> {
    stage.add(Shape::rect(0.0, 0.0, 9.0, 9.0))
}

#[test]
fn a_named_graphic_keeps_its_id_and_takes_every_value_from_the_file() {
    let stage = Stage::new();
    let group = set_name(stage.root().add_group(), "group");
    let renamed = set_name(add_rect(&stage), "before");
    let rect = set_name(group.add(Shape::rect(5.0, 5.0, 9.0, 9.0)), "rect");
    let line = set_name(stage.add(Shape::line((9.0, 0.0), (0.0, 9.0))), "line");
    let arrow = set_name(stage.add(Shape::arrow(&rect, &line)), "arrow");
    let instance = set_name(stage.root().add_instance(&rect), "instance");
    let json = to_json(&stage);

    renamed.node().unwrap().set_name("after").unwrap();
    rect.set_parent(&stage.root()).unwrap();
    rect.set_transform(Affine::scale(2.0)).unwrap();
    rect.set_fill(Paint::rgb(255, 0, 0)).unwrap();
    rect.attach(Some(Attachment::new(&line))).unwrap();
    rect.node().unwrap().set_property("dose", 1.0).unwrap();
    line.bind_points(&[stage.add_point((1.0, 2.0)).unwrap(), stage.add_point((3.0, 4.0)).unwrap()]).unwrap();
    group.set_visible(false).unwrap();
    group.add_instance(&line).unwrap();
    load(&stage, &json);

    let children = stage.root().children().unwrap();
    assert_eq!([&children[0], &children[2], &children[3], &children[4]], [&group, &line, &arrow, &instance]);
    assert_eq!(group.children().unwrap(), instance.children().unwrap());
    assert_eq!(rect.position().unwrap(), Point::new(5.0, 5.0));
    assert!(!renamed.is_valid());
    rect.remove().unwrap();
    instance.remove().unwrap();
    assert!(!rect.is_valid(), "the load must release its hold");
}

#[test]
fn equal_names_are_matched_in_order_and_only_within_one_type() {
    let stage = Stage::new();
    let rects = [(); 2].map(|()| set_name(add_rect(&stage), "name"));
    let group = set_name(stage.root().add_group(), "name");
    let json = to_json(&stage);
    group.set_layout(Some(Layout::hbox())).unwrap();
    load(&stage, &json);
    assert_eq!(stage.root().children().unwrap()[..2], rects);
    assert!(!group.is_valid());
}

#[test]
fn a_view_keeps_a_named_root_and_reports_an_unnamed_one() {
    for (name, expected_error_count) in [("root", 0), ("", 1)] {
        let stage = Stage::new();
        let errors = Rc::new(RefCell::new(Vec::new()));
        let error_log = errors.clone();
        stage.on_error(move |message| error_log.borrow_mut().push(message.to_owned()));
        let view = stage.add_view().unwrap();
        view.set_root(&set_name(stage.root().add_group(), name)).unwrap();
        load(&stage, &to_json(&stage));
        assert_eq!(errors.borrow().len(), expected_error_count);
        assert_eq!(view.root().parent().unwrap().is_some(), expected_error_count == 0);
    }
}
