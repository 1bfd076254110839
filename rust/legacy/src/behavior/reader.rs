//! Reads the `<event>` and `<stateMachine>` elements of a legacy file as MITK 2013 does.

use std::collections::HashMap;

use relais_base::LoadError;
use relais_base::xml::Element;

use super::{Action, EventDescription, MachineDefinition, Parameter, ParameterKind, State, Transition};
use crate::codes::keys::parse_key_constant;
use crate::codes::parse::{parse_button_constant, parse_integer, parse_type_constant};
use crate::{Signature, codes};

pub(super) fn is_event(element: Element<'_>) -> bool {
    element.has_name("event")
}

pub(super) fn is_pattern(machine: Element<'_>) -> bool {
    let mut states = machine.children().filter(|child| child.has_name("state")).peekable();
    states.peek().is_some()
        && states.all(|state| find_attribute(state, "ID").is_none() && state.attribute("name").is_some())
}

/// Attribute names of legacy files ignore case.
fn find_attribute<'a>(element: Element<'a>, name: &str) -> Option<&'a str> {
    element.attributes().find(|(attribute_name, _)| attribute_name.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

pub(super) fn require_attribute<'a>(element: Element<'a>, name: &str) -> Result<&'a str, LoadError> {
    find_attribute(element, name).map_or_else(|| element.require_attribute(name), Ok)
}

pub(super) fn read_integer(element: Element<'_>, name: &str) -> Result<i32, LoadError> {
    let text = require_attribute(element, name)?;
    parse_integer(text).ok_or_else(|| element.error(format!("{name}=\"{text}\" is not a 32-bit integer")))
}

pub(super) fn read_event(element: Element<'_>, warnings: &mut Vec<LoadError>) -> Result<EventDescription, LoadError> {
    let id = read_integer(element, "ID")?;
    // MITK reads this one attribute only as an integer, and treats any other text as 0.
    let state_text = find_attribute(element, "BUTTONSTATE").unwrap_or("0");
    let button_state = parse_integer(state_text).unwrap_or_else(|| {
        if parse_button_constant(state_text) != Some(0) {
            warnings.push(element.error(format!("BUTTONSTATE=\"{state_text}\" is not a number, and counts as 0")));
        }
        0
    });
    let mut read_code = |name, parse_constant: fn(&str) -> Option<i32>, default_code| {
        let Some(text) = find_attribute(element, name) else { return Some(default_code) };
        let value = parse_constant(text.trim()).or_else(|| parse_integer(text));
        if value.is_none() {
            warnings
                .push(element.error(format!("{name}=\"{text}\" is not a known constant, so no input has the ID {id}")));
        }
        value
    };
    let event_codes = (
        read_code("TYPE", parse_type_constant, codes::USER),
        read_code("BUTTON", parse_button_constant, 0),
        read_code("KEY", parse_key_constant, codes::NO_KEY),
    );
    let signature = match event_codes {
        (Some(codes::KEY_PRESS), _, Some(codes::NO_KEY)) => {
            warnings.push(element.error(format!("the key press names no KEY, so no input has the ID {id}")));
            None
        }
        (Some(event_type), Some(button), Some(key)) => Some(Signature { event_type, button, button_state, key }),
        _ => None,
    };
    Ok(EventDescription { id, name: find_attribute(element, "NAME").unwrap_or_default().to_owned(), signature })
}

pub(super) fn read_machine(
    machine: Element<'_>,
    name: &str,
    warnings: &mut Vec<LoadError>,
) -> Result<MachineDefinition, LoadError> {
    let mut elements = Vec::new();
    let mut state_indices = HashMap::new();
    let mut start = None;
    for element in machine.descendants().filter(|element| element.has_name("state")) {
        let id = read_integer(element, "ID")?;
        if *state_indices.entry(id).or_insert(elements.len()) != elements.len() {
            warnings.push(element.error(format!("a second state with the ID {id} is ignored")));
            continue;
        }
        if find_attribute(element, "START_STATE").is_some_and(|value| value.trim().eq_ignore_ascii_case("true")) {
            match start {
                None => start = Some(elements.len()),
                Some(_) => warnings.push(element.error("a second start state counts as an ordinary state")),
            }
        }
        elements.push((id, element));
    }
    let start = start.ok_or_else(|| machine.error(format!("\"{name}\" has no state with START_STATE=\"TRUE\"")))?;
    let mut states = Vec::new();
    for (id, element) in elements {
        let mut state = State::new(id, find_attribute(element, "NAME").unwrap_or_default());
        for element in collect_transitions(element) {
            let transition = read_transition(element, &state_indices, warnings)?;
            let event = transition.event;
            if !state.add_transition(transition) {
                warnings.push(element.error(format!(
                    "a second transition for event {event} only adds its actions to the first; \
                     its next state is ignored"
                )));
            }
        }
        states.push(state);
    }
    Ok(MachineDefinition { name: name.to_owned(), states, start })
}

/// The transitions of a state in document order, including nested ones.
fn collect_transitions(state: Element<'_>) -> Vec<Element<'_>> {
    let mut transitions = Vec::new();
    let mut pending = vec![state];
    while let Some(element) = pending.pop() {
        let first_child = pending.len();
        pending.extend(element.children().filter(|child| child.has_name("transition")));
        pending[first_child..].reverse();
        transitions.push(element);
    }
    transitions.split_off(1)
}

fn read_transition(
    element: Element<'_>,
    state_indices: &HashMap<i32, usize>,
    warnings: &mut Vec<LoadError>,
) -> Result<Transition, LoadError> {
    let event = read_integer(element, "EVENT_ID")?;
    let next_state_id = read_integer(element, "NEXT_STATE_ID")?;
    let target = state_indices.get(&next_state_id).copied();
    if target.is_none() {
        warnings.push(
            element.error(format!("there is no state {next_state_id}, so this transition declines event {event}")),
        );
    }
    let mut actions = Vec::new();
    for child in element.children().filter(|child| !child.has_name("transition")) {
        if child.has_name("action") {
            actions.push(read_action(child, warnings)?);
        } else {
            warnings.push(child.error(format!("<{}> is not valid in a transition and is ignored", child.name())));
        }
    }
    if actions.is_empty() && find_attribute(element, "SIDE_EFFECT_ID").is_some_and(|id| id.trim() != "0") {
        warnings.push(element.error("SIDE_EFFECT_ID is ignored, as in MITK 2013; write an <action> with that ID"));
    }
    Ok(Transition { name: find_attribute(element, "NAME").unwrap_or_default().to_owned(), event, target, actions })
}

fn read_action(element: Element<'_>, warnings: &mut Vec<LoadError>) -> Result<Action, LoadError> {
    let mut parameters = Vec::new();
    for child in element.children() {
        let kind = match child.name().to_ascii_lowercase().as_str() {
            "intparameter" => ParameterKind::Int,
            "boolparameter" => ParameterKind::Bool,
            "floatparameter" | "doubleparameter" => ParameterKind::Float,
            "stringparameter" => ParameterKind::String,
            _ => {
                warnings.push(child.error(format!("<{}> is not valid in an action and is ignored", child.name())));
                continue;
            }
        };
        let parameter = Parameter {
            name: require_attribute(child, "NAME")?.into(),
            kind,
            text: require_attribute(child, "VALUE")?.into(),
        };
        match kind {
            ParameterKind::Int => _ = read_integer(child, "VALUE")?,
            ParameterKind::Float if parameter.to_float().is_none() => {
                return Err(child.error(format!("VALUE=\"{}\" is not a number such as 1.5", parameter.text)));
            }
            ParameterKind::Float | ParameterKind::Bool | ParameterKind::String => {}
        }
        parameters.push(parameter);
    }
    Ok(Action { id: read_integer(element, "ID")?, parameters })
}
