use std::collections::HashMap;

use super::{guess_intended_key, sort_by_location};
use crate::{Binding, Config, EventClass, Key, Report};

/// The warnings from loading a config, and those about entries that are replaced or can never match. Check each file
/// separately, since a stack replaces entries by design.
pub fn check_config(config: &Config) -> Vec<Report> {
    let mut reports = config.warnings().to_vec();
    let mut last_bindings: HashMap<_, &Binding> = HashMap::new();
    for binding in config.bindings() {
        if let Some((code, reason)) = find_mismatch_reason(binding) {
            let message = format!("\"{}\" has no effect: {reason}", binding.variant);
            reports.push(Report::warning(code, &binding.location, message));
        } else if let Some(earlier) = last_bindings.insert(&binding.signature, binding) {
            let message = format!(
                "\"{}\" is shadowed by \"{}\" at {}, which also binds {}",
                earlier.variant, binding.variant, binding.location, binding.signature
            );
            reports.push(Report::warning("shadowed-binding", &earlier.location, message));
        }
    }
    sort_by_location(reports)
}

fn find_mismatch_reason(binding: &Binding) -> Option<(&'static str, String)> {
    let signature = &binding.signature;
    let reason = match signature.class {
        EventClass::INTERNAL => "the variant of an internal event is always its signal",
        EventClass::ANY | EventClass::POSITION => {
            "no event has this base class itself; name a class such as MousePressEvent"
        }
        EventClass::PRESS | EventClass::DOUBLE_CLICK | EventClass::RELEASE
            if signature.button.bits().count_ones() != 1 =>
        {
            "EventButton must name one button"
        }
        EventClass::RELEASE if signature.buttons.contains(signature.button) => {
            "ButtonState is what is held after the release, so it cannot hold the released button"
        }
        EventClass::KEY | EventClass::KEY_RELEASE => match &signature.key {
            None => "it names no Key",
            Some(key) if Key::qt_code(key).is_some() => return None,
            Some(key) => {
                let hint = guess_intended_key(key)
                    .map(|intended| format!("; did you mean \"{intended}\"?"))
                    .unwrap_or_default();
                return Some(("misspelling", format!("no key is named \"{key}\"{hint}")));
            }
        },
        _ => return None,
    };
    Some(("no-effect", reason.into()))
}
