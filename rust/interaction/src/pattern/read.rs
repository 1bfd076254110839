use std::path::Path;

use super::{PatternBuilder, StateMode, Table};
use crate::validation::spelling::{check_spelling, format_suggestion};
use crate::{LoadError, Report};
use relais_base::xml::{Document, Element};

pub(super) fn compile(document: &Document) -> Result<Table, LoadError> {
    if let Some(element) = document.elements().find(|&element| is_legacy(element)) {
        return Err(element.error("this is a legacy state machine; `relais legacy convert` makes a pattern of it"));
    }
    let root = document.root()?;
    if !root.has_name("statemachine") {
        return Err(root.error(format!("the root of a pattern is <statemachine>, not <{}>", root.name())));
    }
    let name = Path::new(document.file()).file_stem().unwrap_or_default().to_string_lossy();
    let mut builder = PatternBuilder::new_at_location(&name, root.location().clone());
    let mut warnings = Vec::new();
    check_spelling(root, &[], &["state"], &mut warnings);
    for state in root.children().filter(|child| child.has_name("state")) {
        builder = read_state(builder, state, &mut warnings)?;
    }
    builder.compile(warnings)
}

/// Ported patterns often keep the old attributes beside the new ones, so only a missing new attribute identifies a legacy file.
fn is_legacy(element: Element<'_>) -> bool {
    let has_only = |old, new| element.attribute(old).is_some() && element.attribute(new).is_none();
    (element.has_name("transition") && has_only("NEXT_STATE_ID", "target"))
        || (element.has_name("state") && has_only("START_STATE", "name"))
}

fn read_state(
    builder: PatternBuilder,
    state: Element<'_>,
    warnings: &mut Vec<Report>,
) -> Result<PatternBuilder, LoadError> {
    check_spelling(state, &["name", "startstate", "state_mode"], &["transition"], warnings);
    let builder = builder.with_location(state.location());
    let name = state.require_attribute("name")?;
    let mut builder =
        if read_flag(state, "startstate", warnings) { builder.start_state(name) } else { builder.state(name) };
    if let Some(mode) = state.attribute("state_mode").map(str::trim).filter(|mode| !mode.is_empty()) {
        if let Some(mode) = StateMode::named(mode) {
            builder = builder.mode(mode);
        } else {
            let hint = format_suggestion(mode, StateMode::NAMES.map(|(name, _)| name));
            let message = format!("the unknown state mode \"{mode}\" counts as REGULAR{hint}");
            warnings.push(Report::warning("unknown-value", state.location(), message));
        }
    }
    for transition in state.descendants().filter(|element| element.has_name("transition")) {
        builder = read_transition(builder, transition, warnings)?;
    }
    Ok(builder)
}

fn read_transition(
    builder: PatternBuilder,
    transition: Element<'_>,
    warnings: &mut Vec<Report>,
) -> Result<PatternBuilder, LoadError> {
    let attributes = ["event_class", "event_variant", "target"];
    check_spelling(transition, &attributes, &["condition", "action", "transition"], warnings);
    let get_or_empty = |name| transition.attribute(name).unwrap_or_default();
    let target = transition.require_attribute("target")?;
    let mut builder = builder.with_location(transition.location()).on(
        get_or_empty("event_class"),
        get_or_empty("event_variant"),
        target,
    );
    for child in transition.children() {
        builder = builder.with_location(child.location());
        if child.has_name("condition") {
            check_spelling(child, &["name", "inverted"], &[], warnings);
            let name = child.require_attribute("name")?;
            builder = if read_flag(child, "inverted", warnings) { builder.unless(name) } else { builder.when(name) };
        } else if child.has_name("action") {
            check_spelling(child, &["name"], &["param"], warnings);
            builder = builder.action(child.require_attribute("name")?);
            for param in child.children().filter(|param| param.has_name("param")) {
                check_spelling(param, &["name", "value"], &[], warnings);
                builder = builder.param(param.require_attribute("name")?, param.attribute("value").unwrap_or_default());
            }
        }
    }
    Ok(builder)
}

fn read_flag(element: Element<'_>, name: &str, warnings: &mut Vec<Report>) -> bool {
    let value = element.attribute(name).unwrap_or_default().trim();
    let is_set = value.eq_ignore_ascii_case("true");
    if !is_set && !value.is_empty() && !value.eq_ignore_ascii_case("false") {
        let message = format!("the value \"{value}\" of \"{name}\" counts as false; write true or false");
        warnings.push(Report::warning("unknown-value", element.location(), message));
    }
    is_set
}
