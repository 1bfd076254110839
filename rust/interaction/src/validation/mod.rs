//! Finds probable mistakes in patterns and configs that load successfully.

mod config;
mod pattern;
pub(crate) mod spelling;

pub use config::check_config;
pub use pattern::check_pattern;

use self::spelling::find_closest;
use crate::{Key, Report};

fn sort_by_location(mut reports: Vec<Report>) -> Vec<Report> {
    reports.sort_by_key(|report| {
        report.location.as_ref().map(|location| (location.file.clone(), location.line, location.column))
    });
    reports
}

/// The most likely intended key for a `name` that no keyboard produces.
fn guess_intended_key(name: &str) -> Option<String> {
    let lowercase = name.to_lowercase();
    let uppercase = name.to_uppercase();
    if Key::qt_code(&uppercase).is_some() {
        return Some(uppercase);
    }
    let aliases = [("home", "Pos1"), ("ctrl", "Control"), ("plus", "+"), ("minus", "-")];
    let is_abbreviation_of = |key_name: &&str| {
        let key_name = key_name.to_lowercase();
        (lowercase.len() >= 3 && key_name.starts_with(&lowercase)) || key_name.strip_prefix("arrow") == Some(&lowercase)
    };
    let intended = aliases.iter().find(|(alias, _)| *alias == lowercase).map(|&(_, key_name)| key_name);
    intended
        .or_else(|| Key::special_names().find(is_abbreviation_of))
        .or_else(|| find_closest(name, Key::special_names()))
        .map(String::from)
}
