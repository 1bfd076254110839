#![no_main]

use relais_fuzz::check_result;

#[allow(dead_code)]
#[path = "../../rust/cli/src/scenario.rs"]
mod scenario;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_result(scenario::Scenario::parse("file", bytes));
});
