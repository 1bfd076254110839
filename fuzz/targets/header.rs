#![no_main]

use relais::legacy::HeaderNames;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    HeaderNames::from_bytes(bytes);
});
