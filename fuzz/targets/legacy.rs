#![no_main]

use relais::legacy::{Behavior, Hints, Port, convert, verify};
use relais::{Config, Pattern};
use relais_fuzz::check_result;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(behavior) = &check_result(Behavior::from_bytes("file", bytes)) else { return };
    let hints = &Hints::default();
    for machine in behavior.machine_names() {
        let Some(conversion) = check_result(convert(behavior, machine, &hints.header)) else { continue };
        let pattern = &Pattern::parse("pattern", conversion.pattern).unwrap();
        let config = &Config::parse("config", conversion.config).unwrap();
        let is_noted = conversion.notes.iter().any(|note| note.text.ends_with("as a difference"));
        let differences = verify(Port { behavior, machine, pattern, config, hints }).unwrap().differences;
        assert!(differences.is_empty() || is_noted, "{differences:?}");
    }
});
