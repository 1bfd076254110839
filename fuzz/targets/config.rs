#![no_main]

use relais::Config;
use relais::interaction::check_config;
use relais_fuzz::{assert_message_length, check_result};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(config) = check_result(Config::parse("file", bytes)) else { return };
    check_config(&config).iter().for_each(assert_message_length);
    for binding in config.bindings() {
        config.variant_of(&binding.signature.to_event());
    }
});
