//! Chooses the names of the states, events and actions of a converted machine.

mod file_stems;
mod header;
mod id_kind;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use relais_interaction::signal;

pub use self::file_stems::create_file_stems;
pub use self::header::HeaderNames;
pub(crate) use self::id_kind::IdKind;
use crate::{Behavior, MachineDefinition, codes};

/// Longer names are truncated, so that the size of the output stays proportional to the size of the input.
pub(crate) const MAX_NAME_LENGTH: usize = 128;

/// The names of one machine. Within each kind they differ in more than case.
pub(crate) struct MachineNames {
    states: Vec<String>,
    events: BTreeMap<i32, String>,
    actions: BTreeMap<i32, String>,
}

impl MachineNames {
    pub(crate) fn new(behavior: &Behavior, machine: &MachineDefinition, header: &HeaderNames) -> Self {
        Self {
            states: create_state_names(machine),
            events: create_event_names(behavior, machine, header),
            actions: create_action_names(behavior, machine, header),
        }
    }

    /// The names by state index.
    pub(crate) fn states(&self) -> &[String] {
        &self.states
    }

    /// The names of the event IDs of the machine, except the wildcard.
    pub(crate) fn events(&self) -> &BTreeMap<i32, String> {
        &self.events
    }

    /// The names of the action IDs of the machine.
    pub(crate) fn actions(&self) -> &BTreeMap<i32, String> {
        &self.actions
    }
}

pub(crate) fn create_state_names(machine: &MachineDefinition) -> Vec<String> {
    let mut used_names = UsedNames::default();
    machine.states.iter().map(|state| used_names.reserve(Some(to_identifier(&state.name)), "State", state.id)).collect()
}

fn create_action_names(
    behavior: &Behavior,
    machine: &MachineDefinition,
    header: &HeaderNames,
) -> BTreeMap<i32, String> {
    let mut used_names = UsedNames::default();
    let ids: BTreeSet<_> = machine.actions().map(|action| action.id).collect();
    let names = ids.into_iter().map(|id| {
        let name = header.find_name(IdKind::Action, id).or(find_built_in_action_name(id));
        let name = name.or_else(|| behavior.find_comment_name(&machine.name, IdKind::Action, id));
        (id, used_names.reserve(name.map(to_identifier), "action", id))
    });
    names.collect()
}

fn create_event_names(behavior: &Behavior, machine: &MachineDefinition, header: &HeaderNames) -> BTreeMap<i32, String> {
    let reserved_names = [signal::CANCEL, signal::DEACTIVATE_ME, signal::ENTER, signal::LEAVE];
    let mut used_names = UsedNames(reserved_names.map(str::to_uppercase).into());
    let mut labels_by_id = BTreeMap::<_, BTreeSet<_>>::new();
    for transition in machine.transitions().filter(|transition| transition.event != codes::ANY_EVENT) {
        labels_by_id.entry(transition.event).or_default().insert(transition.name.as_str());
    }
    let names = labels_by_id.iter().map(|(&id, labels)| {
        // "name" is the default label of MITK's pattern editor.
        let label = labels.first().copied().filter(|&label| labels.len() == 1 && label != "name");
        let name = find_event_name(behavior, machine, header, id).or(label).map(to_identifier);
        // The prefix "Std" is reserved for the variants of unmapped keys.
        (id, used_names.reserve(name.filter(|name| !name.starts_with("Std")), "Event", id))
    });
    names.collect()
}

fn find_built_in_action_name(id: i32) -> Option<&'static str> {
    Some(match id {
        codes::ACTION_NOTHING => "AcDONOTHING",
        codes::ACTION_DESELECT => "AcMODEDESELECT",
        codes::ACTION_SELECT => "AcMODESELECT",
        _ => return None,
    })
}

/// Prefers the name in the event table for input, and the C++ constant for an event that code sends.
fn find_event_name<'a>(
    behavior: &'a Behavior,
    machine: &MachineDefinition,
    header: &'a HeaderNames,
    id: i32,
) -> Option<&'a str> {
    let table = behavior.event_table();
    let table_names = table.find_descriptions(id).map(|event| event.name.as_str()).filter(|name| !name.is_empty());
    let table_name = table_names.min_by_key(|name| !name.starts_with("EID"));
    let header_name = header.find_name(IdKind::Event, id);
    let comment_name = behavior.find_comment_name(&machine.name, IdKind::Event, id);
    if behavior.has_own_event_table() && !table.is_signal(id) {
        table_name.or(header_name).or(comment_name)
    } else {
        header_name.or(table_name).or(comment_name)
    }
}

fn truncate_name(name: &str) -> &str {
    &name[..name.floor_char_boundary(MAX_NAME_LENGTH)]
}

/// Splits text into identifiers and numbers.
pub(crate) fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// Joins the words of a name in PascalCase. A C++ constant is unchanged, so that a search finds both sides.
fn to_identifier(name: &str) -> String {
    let characters = split_words(truncate_name(name)).flat_map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)
    });
    characters.collect()
}

/// Names in upper case, which is how patterns compare state names.
#[derive(Default)]
struct UsedNames(HashSet<String>);

impl UsedNames {
    /// Returns `preferred_name`, or else `prefix` followed by `id`, with suffixes that make it unique.
    fn reserve(&mut self, preferred_name: Option<String>, prefix: &str, id: i32) -> String {
        let mut name = preferred_name.filter(|name| !name.is_empty()).unwrap_or_else(|| format!("{prefix}{id}"));
        while !self.0.insert(name.to_uppercase()) {
            name = format!("{name}_{id}");
        }
        name
    }
}
