#![no_main]

use relais::recording::Recording;
use relais::tools::{NavigateTool, SelectTool};
use relais::{Shape, Stage};
use relais_fuzz::check_result;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(recording) = check_result(Recording::parse("file", bytes)) else { return };
    let mut written = Vec::new();
    recording.write(&mut written).unwrap();
    assert_eq!(Recording::parse("again", &written).unwrap().entries, recording.entries);

    let stage = Stage::new();
    stage.on_error(|_| {});
    stage.add(Shape::rect(0.0, 0.0, 200.0, 200.0)).unwrap();
    let view = stage.add_view().unwrap();
    view.add_tool(&SelectTool::default()).unwrap();
    view.add_tool(&NavigateTool::default()).unwrap();
    for entry in &recording.entries {
        entry.input.send(view.dispatcher());
    }
});
