//! The kinds of input with which a port is tried.

use std::collections::{BTreeMap, HashMap, HashSet};

use relais_interaction::{Event, EventClass, Modifiers, Point, Transition, Trigger, Variant, Wheel};

use crate::event::iter_chord_variants;
use crate::pairing::Pairing;
use crate::{LegacyEvent, Port, Signature, State};

pub(super) struct Input {
    /// The legacy ID, or `None` if the event table does not describe the event.
    pub(super) id: Option<i32>,
    pub(super) event: Event,
}

impl Input {
    pub(super) fn describe(&self) -> String {
        let event = &self.event;
        if let Some(signal) = event.signal() {
            return format!("signal {signal}");
        }
        let Some(legacy_event) = LegacyEvent::from_event(event) else {
            return relais_interaction::Signature::from_event(event).to_string();
        };
        let other_buttons: Vec<_> = (event.buttons - event.button).names().collect();
        let detail = match legacy_event.wheel_delta {
            1.. => " up".into(),
            ..0 => " down".into(),
            0 if event.button.is_empty() || other_buttons.is_empty() => String::new(),
            0 => format!(" with {} held", other_buttons.join(" and ")),
        };
        format!("{}{detail}", legacy_event.signature())
    }
}

/// One input of each kind, indexed so that the cost of a state pair is proportional to its transitions.
#[derive(Default)]
pub(super) struct InputSet {
    inputs: Vec<Input>,
    indices_by_id: HashMap<i32, Vec<usize>>,
    indices_by_variant: HashMap<String, Vec<usize>>,
    /// Groups the inputs that wildcards cannot distinguish: by class, by having an ID, and by having a variant.
    wildcard_groups: HashMap<(EventClass, bool, bool), Vec<usize>>,
    has_unbound_chords: bool,
}

impl InputSet {
    pub(super) fn new(port: Port<'_>, pairing: &Pairing) -> Self {
        let table = port.behavior.event_table();
        let event_names = pairing.names().events();
        let is_bound = |event: &Event| matches!(port.config.variant_of(event), Variant::Named(_));
        let mut set = Self::default();
        let mut seen_kinds = HashSet::new();
        for event in collect_candidate_events(port) {
            set.has_unbound_chords |= is_bound(&event) && iter_chord_variants(&event).any(|chord| !is_bound(&chord));
            let id = table.find_event_id(&event);
            // The machine cannot distinguish the IDs that it never names.
            let id_kind = id.map(|id| event_names.contains_key(&id).then_some(id));
            if seen_kinds.insert((id_kind, event.class, port.config.variant_of(&event).name())) {
                set.push(port, Input { id, event });
            }
        }
        for &id in event_names.keys().filter(|&&id| table.is_signal(id)) {
            set.push(port, Input { id: Some(id), event: Event::internal(pairing.get_signal_name(id)) });
        }
        set
    }

    fn push(&mut self, port: Port<'_>, input: Input) {
        let index = self.inputs.len();
        let variant = port.config.variant_of(&input.event).name();
        self.wildcard_groups.entry((input.event.class, input.id.is_some(), variant.is_some())).or_default().push(index);
        if let Some(id) = input.id {
            self.indices_by_id.entry(id).or_default().push(index);
        }
        if let Some(variant) = variant {
            self.indices_by_variant.entry(variant).or_default().push(index);
        }
        self.inputs.push(input);
    }

    pub(super) fn len(&self) -> usize {
        self.inputs.len()
    }

    /// Describes the input that the set leaves out, if there is any.
    pub(super) fn describe_omissions(&self) -> Option<String> {
        let text = "the config leaves presses and releases unbound while another button is held; they were not tried";
        self.has_unbound_chords.then(|| text.into())
    }

    /// The inputs that two states can distinguish, each with the `transitions` that name its variant.
    pub(super) fn select_relevant<'a>(
        &self,
        legacy_state: &State,
        transitions: &'a [Transition],
    ) -> Vec<(&Input, Vec<&'a Transition>)> {
        let legacy_indices =
            legacy_state.transitions().iter().filter_map(|transition| self.indices_by_id.get(&transition.event));
        let mut selected: BTreeMap<_, _> = legacy_indices.flatten().map(|&index| (index, Vec::new())).collect();
        for transition in transitions {
            let Trigger::Variant(name) = &transition.trigger else { continue };
            let spellings = [name.as_str()].into_iter().chain((name.as_str() == "Std ").then_some("StdSpace"));
            for &index in spellings.filter_map(|name| self.indices_by_variant.get(name)).flatten() {
                selected.entry(index).or_default().push(transition);
            }
        }
        for group in self.wildcard_groups.values() {
            if let Some(&index) = group.iter().find(|index| !selected.contains_key(index)) {
                selected.insert(index, Vec::new());
            }
        }
        selected.into_iter().map(|(index, transitions)| (&self.inputs[index], transitions)).collect()
    }
}

/// The events that the event table describes, that the config binds, or that the pattern names as a standard key.
fn collect_candidate_events(port: Port<'_>) -> Vec<Event> {
    let signatures = port.behavior.event_table().descriptions().iter().filter_map(|event| event.signature);
    let bound_events = port.config.effective_bindings().map(|binding| binding.signature.to_event());
    let mut events = Vec::new();
    for event in signatures.filter_map(Signature::to_event).chain(bound_events) {
        if event.class == EventClass::WHEEL {
            let create_turn = |delta| event.clone().with_detail(Event::scroll(delta, Point::ZERO).detail);
            events.extend([Wheel::NOTCH, -Wheel::NOTCH].map(create_turn));
        } else {
            events.push(event);
        }
    }
    for transition in port.iter_pattern_transitions() {
        if let Trigger::Variant(name) = &transition.trigger
            && let Some(key) = name.strip_prefix("Std")
        {
            events.extend((0..8).map(|bits| Event::key_press(key).with_modifiers(Modifiers::from_bits_truncate(bits))));
        }
    }
    events
}
