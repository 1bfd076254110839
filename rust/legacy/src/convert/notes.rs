//! Reports what a conversion could not carry over, and what to do next.

use std::collections::{BTreeSet, HashSet};
use std::fmt;

use relais_base::location::truncate_message;
use relais_interaction::EventClass;

use super::{Plan, find_guard_actions};
use crate::{Behavior, codes};

/// One remark on a conversion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The category.
    pub kind: NoteKind,
    /// The remark.
    pub text: String,
}

/// The kinds of [`Note`], the most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteKind {
    /// Content of the legacy file that the pattern does not have.
    NotCarriedOver,
    /// An event that no input produces, so that code must send it.
    Signal,
    /// A guard state, which conditions could replace.
    Guard,
    /// A difference between the dispatcher and `GlobalInteraction` that affects every such pattern.
    Differs,
}

impl Note {
    fn new(kind: NoteKind, text: impl Into<String>) -> Self {
        Self { kind, text: truncate_message(text.into()) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.kind {
            NoteKind::NotCarriedOver => "not carried over",
            NoteKind::Signal => "signal",
            NoteKind::Guard => "candidate for a condition",
            NoteKind::Differs => "differs",
        };
        write!(f, "{label}: {}", self.text)
    }
}

pub(super) fn collect_notes(behavior: &Behavior, plan: &Plan<'_>) -> Vec<Note> {
    let warnings = behavior.find_warnings(&plan.machine().name);
    let mut notes: Vec<_> =
        warnings.map(|warning| Note::new(NoteKind::NotCarriedOver, warning.detail.to_string())).collect();
    add_state_notes(plan, &mut notes);
    add_signal_notes(behavior, plan, &mut notes);
    add_routing_notes(plan, &mut notes);
    notes.sort_by_key(|note| note.kind);
    notes
}

fn add_state_notes(plan: &Plan<'_>, notes: &mut Vec<Note>) {
    let names = plan.names();
    let guard_actions = find_guard_actions(plan.machine(), names, &HashSet::new());
    for ((state, name), guard_actions) in plan.machine().states.iter().zip(names.states()).zip(guard_actions) {
        if plan.is_guard_state(state) {
            let signals = state.transitions().iter().map(|transition| names.events()[&transition.event].as_str());
            let signals = Vec::from_iter(signals).join(" or ");
            let actions = Vec::from_iter(guard_actions.iter().map(|id| names.actions()[id].as_str())).join(" or ");
            let actions = if actions.is_empty() { "no action of the tool" } else { &actions };
            notes.push(Note::new(NoteKind::Guard, format!("guard state {name} waits for {signals} after {actions}")));
        }
        if state.resolve_event(codes::ANY_EVENT).is_some() {
            for transition in state.transitions().iter().filter(|transition| transition.target.is_none()) {
                let text = format!("state {name} declined event {}, which \"*\" now takes", transition.event);
                notes.push(Note::new(NoteKind::NotCarriedOver, text + "; verify reports this as a difference"));
            }
        }
        if plan.find_cancel_transition(state).is_none() && plan.has_transition(state, EventClass::RELEASE) {
            let text = format!("state {name} distinguishes releases, so a cancelled gesture runs none of them");
            notes.push(Note::new(NoteKind::NotCarriedOver, text + "; add a transition for Cancel"));
        }
    }
}

fn add_signal_notes(behavior: &Behavior, plan: &Plan<'_>, notes: &mut Vec<Note>) {
    let guard_states = plan.machine().states.iter().filter(|state| plan.is_guard_state(state));
    let answer_ids: BTreeSet<_> =
        guard_states.flat_map(|state| state.transitions()).map(|transition| transition.event).collect();
    for (&id, name) in plan.names().events().iter().filter(|&(&id, _)| plan.is_signal(id)) {
        let mut descriptions = behavior.event_table().find_descriptions(id).peekable();
        if descriptions.peek().is_none() && !answer_ids.contains(&id) {
            let table = if behavior.has_own_event_table() { "event table" } else { "standard event table" };
            let text = format!("event {id} is not in the {table}; code must send the signal {name}");
            notes.push(Note::new(NoteKind::Signal, text));
        } else if descriptions.any(|event| event.signature.is_none_or(|signature| signature.event_type != codes::USER))
        {
            let text = format!("no input can have the numbers of event {id}, or an earlier <event> has them too");
            notes.push(Note::new(NoteKind::NotCarriedOver, format!("{text}; it became the signal {name}")));
        } else if !answer_ids.contains(&id) {
            notes.push(Note::new(NoteKind::Signal, format!("code must send event {id} as the signal {name}")));
        }
    }
}

fn add_routing_notes(plan: &Plan<'_>, notes: &mut Vec<Note>) {
    let mut add_note = |text: &str| notes.push(Note::new(NoteKind::Differs, text));
    if plan.machine().states.iter().any(|state| plan.has_transition(state, EventClass::PRESS)) {
        add_note("an untaken double click is offered again as a press; the legacy tool missed that second click");
    }
    if plan.machine().transitions().any(|transition| transition.event == codes::ANY_EVENT) {
        add_note("event ID 0 became \"*\", which also takes events that the legacy event table does not describe");
    }
    if plan.names().actions().contains_key(&codes::ACTION_SELECT) {
        add_note(
            "AcMODESELECT gives a pattern no priority; a press captures its drag, and state_mode=\"PREFER_INPUT\" \
             gives priority outside drags",
        );
    }
}
