#![no_main]

use relais::files::Document;
use relais_fuzz::{check_result, load_save_and_draw};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((document, _)) = check_result(Document::parse_svg("file", bytes)) {
        load_save_and_draw(&document);
    }
});
