#![no_main]

use relais::Pattern;
use relais::interaction::{GraphFormat, check_pattern};
use relais_fuzz::{assert_message_length, check_result};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(pattern) = check_result(Pattern::parse("file", bytes)) else { return };
    check_pattern(&pattern, None).iter().for_each(assert_message_length);
    let transition_count: usize = pattern.states().iter().map(|state| state.transitions.len()).sum();
    // No name may inject an additional statement.
    for (format, fixed_line_count) in [(GraphFormat::Mermaid, 2), (GraphFormat::Dot, 5)] {
        assert_eq!(
            pattern.graph(format, None).lines().count(),
            fixed_line_count + pattern.states().len() + transition_count
        );
    }
});
