//! Saving, loading and importing.

mod images;
mod invalid_input;
mod random_history;
mod reuse;
mod round_trip;
mod saving;
mod svg;
mod version_1;

use std::cell::RefCell;
use std::rc::Rc;

use relais_files::Document;
use relais_raster::Image;
use relais_stage::Stage;

const VERSION_1: &str = include_str!("../fixtures/version-1.json");
const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];

fn to_json(stage: &Stage) -> String {
    String::from_utf8(Document::of(stage).unwrap().to_json().unwrap()).unwrap()
}

fn load_json(json: &str) -> Stage {
    let stage = Stage::new();
    Document::parse("a.json", json.as_bytes()).unwrap().load_into(&stage).unwrap();
    stage
}

fn render(stage: &Stage) -> Image {
    let view = stage.add_view().unwrap();
    view.set_viewport((200.0, 200.0), 1.0).unwrap();
    stage.finish_frame();
    let image = view.image().unwrap();
    view.close();
    image
}

fn get_rgb(image: &Image, x: u32, y: u32) -> [u8; 3] {
    let color = image.color(x, y).unwrap();
    [color.r, color.g, color.b]
}

/// Installs an error handler that appends to the returned list.
fn collect_errors(stage: &Stage) -> Rc<RefCell<Vec<String>>> {
    let errors = Rc::new(RefCell::new(Vec::new()));
    let handler_errors = errors.clone();
    stage.on_error(move |message| handler_errors.borrow_mut().push(message.to_owned()));
    errors
}

/// What a save writes for the content of [`VERSION_1`].
fn upgrade_version_1() -> String {
    VERSION_1.replace("\"version\":1", "\"version\":2")
}
