//! Patterns, configs and event classes that are declared in QML.
//!
//! The components in `qml/` describe themselves as JSON with the structure of these types.

use cxx_qt_lib::{QString, QStringList};
use relais::interaction::{ConfigBuilder, PatternBuilder, Report, StateMode};
use relais::{Buttons, Config, Modifiers, Pattern};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::runtime::input::event_data::register_class;

/// Names and values, in declaration order.
type Pairs = Vec<(String, String)>;

#[derive(Deserialize)]
struct StateDefinition {
    name: String,
    start: bool,
    mode: String,
    transitions: Vec<TransitionDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TransitionDefinition {
    event_class: String,
    variant: String,
    target: String,
    /// A leading "!" inverts a condition.
    conditions: Vec<String>,
    actions: Vec<ActionDefinition>,
}

#[derive(Deserialize)]
struct ActionDefinition {
    name: String,
    params: Pairs,
}

#[derive(Deserialize)]
struct ConfigDefinition {
    variants: Vec<VariantDefinition>,
    params: Pairs,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct VariantDefinition {
    name: String,
    event_class: String,
    button: u32,
    buttons: u32,
    modifiers: u32,
    key: String,
    attributes: Pairs,
}

#[derive(Deserialize)]
struct ClassDefinition {
    name: String,
    base: String,
    attributes: Vec<String>,
}

impl StateDefinition {
    fn add_to(&self, builder: PatternBuilder) -> Result<PatternBuilder> {
        let Self { name, start, mode, transitions } = self;
        let mode = StateMode::named(mode).ok_or_else(|| {
            let names = StateMode::NAMES.map(|(name, _)| name).join(", ");
            format!("PatternState \"{name}\": `mode` must be one of {names}, got \"{mode}\"")
        })?;
        let builder = if *start { builder.start_state(name) } else { builder.state(name) };
        Ok(transitions.iter().fold(builder.mode(mode), |builder, transition| transition.add_to(builder)))
    }
}

impl TransitionDefinition {
    fn add_to(&self, mut builder: PatternBuilder) -> PatternBuilder {
        let Self { event_class, variant, target, conditions, actions } = self;
        builder = builder.on(event_class, variant, target);
        for condition in conditions {
            builder = match condition.strip_prefix('!') {
                Some(name) => builder.unless(name),
                None => builder.when(condition),
            };
        }
        for ActionDefinition { name, params } in actions {
            builder = params.iter().fold(builder.action(name), |builder, (name, value)| builder.param(name, value));
        }
        builder
    }
}

impl VariantDefinition {
    fn add_to(&self, mut builder: ConfigBuilder) -> ConfigBuilder {
        let Self { name, event_class, button, buttons, modifiers, key, attributes } = self;
        builder = builder.bind(name, event_class);
        if *button != 0 {
            builder = builder.button(Buttons::from_qt(*button));
        }
        if *buttons != 0 {
            builder = builder.held(Buttons::from_qt(*buttons));
        }
        if *modifiers != 0 {
            builder = builder.modifiers(Modifiers::from_qt(*modifiers));
        }
        if !key.is_empty() {
            builder = builder.key(key);
        }
        attributes.iter().fold(builder, |builder, (name, value)| builder.attribute(name, value))
    }
}

fn parse_definitions<T: DeserializeOwned>(type_name: &str, definitions: &QStringList) -> Result<Vec<T>> {
    let parse = |json: &QString| {
        serde_json::from_str(&json.to_string())
            .map_err(|error| format!("{type_name} has an invalid child or property: {error} in {json}").into())
    };
    definitions.iter().map(parse).collect()
}

/// Joins the states of all `definitions`. Returns `None` if there are no states.
pub fn build_pattern(definitions: &QStringList) -> Result<Option<Pattern>> {
    let patterns: Vec<Vec<StateDefinition>> = parse_definitions("EventPattern", definitions)?;
    if patterns.iter().all(Vec::is_empty) {
        return Ok(None);
    }
    let builder = Pattern::builder("EventPattern");
    Ok(Some(patterns.iter().flatten().try_fold(builder, |builder, state| state.add_to(builder))?.build()?))
}

pub fn build_config(definitions: &QStringList) -> Result<Config> {
    let mut builder = Config::builder("EventConfig");
    for ConfigDefinition { variants, params } in parse_definitions("EventConfig", definitions)? {
        builder = variants.iter().fold(builder, |builder, variant| variant.add_to(builder));
        builder = params.iter().fold(builder, |builder, (name, value)| builder.param(name, value));
    }
    Ok(builder.build()?)
}

pub fn register_classes(definitions: &QStringList) -> Result {
    for ClassDefinition { name, base, attributes } in parse_definitions("EventClass", definitions)? {
        register_class(&name.into(), &base.into(), &attributes)?;
    }
    Ok(())
}

/// The warnings of a pattern or config check, one string each.
pub fn format_reports(reports: &[Report]) -> QStringList {
    reports.iter().map(|report| QString::from(&report.to_string())).collect()
}
