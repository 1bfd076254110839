//! The decisions of a conversion, which the XML and the notes share.

use std::collections::{BTreeMap, BTreeSet};

use relais_interaction::{Event, EventClass};

use crate::naming::MachineNames;
use crate::{Behavior, HeaderNames, MachineDefinition, State, Transition, codes};

pub(super) struct Plan<'a> {
    machine: &'a MachineDefinition,
    names: MachineNames,
    /// The input that maps to each event ID. An ID without input becomes a signal.
    inputs: BTreeMap<i32, Vec<Event>>,
    /// The event classes of the converted transitions for each event ID.
    classes: BTreeMap<i32, BTreeSet<EventClass>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(behavior: &Behavior, machine: &'a MachineDefinition, header: &HeaderNames) -> Self {
        let names = MachineNames::new(behavior, machine, header);
        let inputs: BTreeMap<_, _> =
            names.events().keys().map(|&id| (id, behavior.event_table().find_inputs(id))).collect();
        let mut classes = BTreeMap::from([(codes::ANY_EVENT, BTreeSet::from([EventClass::ANY]))]);
        for (&id, events) in &inputs {
            let signal_class = events.is_empty().then_some(EventClass::INTERNAL);
            classes.insert(id, events.iter().map(|event| event.class).chain(signal_class).collect());
        }
        Self { machine, names, inputs, classes }
    }

    pub(super) fn machine(&self) -> &MachineDefinition {
        self.machine
    }

    pub(super) fn names(&self) -> &MachineNames {
        &self.names
    }

    /// Each input of the machine, with its variant name.
    pub(super) fn iter_bindings(&self) -> impl Iterator<Item = (&str, &Event)> {
        self.inputs.iter().flat_map(|(id, events)| events.iter().map(|event| (self.names.events()[id].as_str(), event)))
    }

    pub(super) fn is_signal(&self, id: i32) -> bool {
        self.inputs.get(&id).is_some_and(Vec::is_empty)
    }

    pub(super) fn get_classes(&self, transition: &Transition) -> &BTreeSet<EventClass> {
        &self.classes[&transition.event]
    }

    pub(super) fn has_transition(&self, state: &State, class: EventClass) -> bool {
        self.find_transitions(state, class).next().is_some()
    }

    fn find_transitions<'s>(&self, state: &'s State, class: EventClass) -> impl Iterator<Item = &'s Transition> {
        let transitions = state.transitions().iter().filter(|transition| transition.target.is_some());
        transitions.filter(move |transition| self.get_classes(transition).contains(&class))
    }

    /// The release that a cancel is equivalent to in `state`, if all its releases have the same effect. A legacy tool
    /// receives a release when a gesture is cancelled, and its code relies on that to clean up.
    pub(super) fn find_cancel_transition<'s>(&self, state: &'s State) -> Option<&'s Transition> {
        let mut releases = self.find_transitions(state, EventClass::RELEASE);
        let first = releases.next()?;
        releases.all(|other| other.target == first.target && other.actions == first.actions).then_some(first)
    }

    /// Whether `state` matches several signals and no input.
    pub(super) fn is_guard_state(&self, state: &State) -> bool {
        state.transitions().len() > 1 && state.transitions().iter().all(|transition| self.is_signal(transition.event))
    }
}
