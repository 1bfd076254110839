//! The checks that the targets apply to every reader, in addition to the absence of panics and hangs.

use std::fmt::Display;

use relais::Stage;
use relais::files::Document;
use relais_base::location::MAX_MESSAGE_LENGTH;

/// A message may exceed the length limit only by its location.
pub fn assert_message_length(message: impl Display) {
    assert!(message.to_string().len() < MAX_MESSAGE_LENGTH + 50, "{message}");
}

/// Returns the parsed value, or asserts that the error message is within the length limit.
pub fn check_result<T>(result: Result<T, impl Display>) -> Option<T> {
    // Warnings would flood the terminal.
    relais::interaction::set_report_sink(|_| {});
    result.map_err(assert_message_length).ok()
}

/// A file that is accepted must load, and its saved form must be accepted again.
pub fn load_save_and_draw(document: &Document) {
    let stage = Stage::new();
    stage.on_error(|_| {});
    document.load_into(&stage).unwrap();
    Document::parse("saved", &Document::of(&stage).unwrap().to_json().unwrap()).unwrap();
    check_result(stage.export().unwrap().with_area((0.0, 0.0), (48.0, 48.0)).to_image());
}
