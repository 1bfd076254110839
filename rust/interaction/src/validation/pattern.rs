use std::collections::{BTreeSet, HashMap};

use super::{guess_intended_key, sort_by_location};
use crate::validation::spelling::find_closest;
use crate::{
    Binding, Config, EventClass, Key, Name, OVER_NODE, Pattern, Report, StateMode, Transition, Trigger, signal,
};

/// The number of earlier transitions of the same variant that each one is compared with. It keeps the cost linear.
const MAX_COMPARED_TRANSITIONS: usize = 64;
/// The number of unbound variants that get a suggestion, limited for the same reason.
const MAX_SUGGESTIONS: usize = 1000;

/// The warnings from loading a pattern, and those about states and transitions that cannot work as written. With a
/// config it also finds the variants that are left unbound, and does not count their transitions as exits.
pub fn check_pattern(pattern: &Pattern, config: Option<&Config>) -> Vec<Report> {
    let mut bound: HashMap<&Name, Vec<&Binding>> = HashMap::new();
    for binding in config.into_iter().flat_map(Config::effective_bindings) {
        let same_name = bound.entry(&binding.variant).or_default();
        let kind = |binding: &Binding| (binding.signature.class, binding.signature.buttons.is_empty());
        if !same_name.iter().any(|other| kind(other) == kind(binding)) {
            same_name.push(binding);
        }
    }
    let mut checker = Checker { pattern, config, bound, reports: pattern.warnings().to_vec() };
    checker.check_unreachable_states();
    checker.check_stuck_drags();
    checker.check_endless_grabs();
    checker.check_shadowed_transitions();
    checker.check_built_in_spelling();
    checker.check_unbound_variants();
    sort_by_location(checker.reports)
}

struct Checker<'a> {
    pattern: &'a Pattern,
    config: Option<&'a Config>,
    bound: HashMap<&'a Name, Vec<&'a Binding>>,
    reports: Vec<Report>,
}

/// Marks the states that are reachable from `seeds`.
fn mark_reachable<I: Iterator<Item = usize>>(
    state_count: usize,
    mut seeds: Vec<usize>,
    get_targets: impl Fn(usize) -> I,
) -> Vec<bool> {
    let mut is_reachable = vec![false; state_count];
    while let Some(state) = seeds.pop() {
        if !std::mem::replace(&mut is_reachable[state], true) {
            seeds.extend(get_targets(state));
        }
    }
    is_reachable
}

fn get_variant(transition: &Transition) -> Option<&Name> {
    if let Trigger::Variant(name) = &transition.trigger { Some(name) } else { None }
}

impl<'a> Checker<'a> {
    fn transitions(&self) -> impl Iterator<Item = &'a Transition> + use<'a> {
        self.pattern.states().iter().flat_map(|state| &state.transitions)
    }

    fn bindings(&self, transition: &'a Transition) -> impl Iterator<Item = &'a Binding> {
        let named = get_variant(transition).and_then(|name| self.bound.get(name)).into_iter().flatten().copied();
        named.filter(|binding| transition.accepts(binding.signature.class))
    }

    /// Whether some event of this class can take the transition, as far as is known.
    fn can_match(&self, transition: &'a Transition, class: EventClass) -> bool {
        let by_name = self.config.is_some() && get_variant(transition).is_some();
        transition.accepts(class)
            && (!by_name || self.bindings(transition).any(|binding| binding.signature.class == class))
    }

    /// Whether the user or the app can cause the transition. Only the dispatcher causes a cancel.
    fn is_usable(&self, transition: &'a Transition) -> bool {
        let Some(name) = get_variant(transition) else { return transition.class.is_some() };
        let is_key = transition.accepts(EventClass::KEY) || transition.accepts(EventClass::KEY_RELEASE);
        let standard_key = is_key && name.strip_prefix("Std").and_then(Key::qt_code).is_some();
        if transition.accepts(EventClass::INTERNAL) && name.as_str() != signal::CANCEL {
            return true;
        }
        let unknown = self.config.is_none() && transition.class.is_some_and(|class| class != EventClass::INTERNAL);
        unknown || standard_key || self.bindings(transition).next().is_some()
    }

    fn check_unreachable_states(&mut self) {
        let states = self.pattern.states();
        let get_targets = |state: usize| {
            states[state]
                .transitions
                .iter()
                .filter(|transition| transition.class.is_some())
                .map(|transition| transition.target)
        };
        let reachable = mark_reachable(states.len(), vec![self.pattern.start()], get_targets);
        for (state, _) in states.iter().zip(reachable).filter(|(_, reachable)| !reachable) {
            let message = format!("the state \"{}\" is unreachable from the start state", state.name);
            self.reports.push(Report::warning("unreachable-state", &state.location, message));
        }
    }

    /// A drag state is one that a press leads to, possibly through moves.
    fn check_stuck_drags(&mut self) {
        let states = self.pattern.states();
        let start = self.pattern.start();
        let exits =
            |state: usize| states[state].transitions.iter().filter(move |transition| transition.target != state);
        let is_press = |transition| {
            self.can_match(transition, EventClass::PRESS) || self.can_match(transition, EventClass::DOUBLE_CLICK)
        };
        let is_drag = |transition: &'a Transition| {
            let held = |binding: &Binding| {
                binding.signature.class == EventClass::MOVE && !binding.signature.buttons.is_empty()
            };
            self.bindings(transition).any(held) || (transition.class == Some(EventClass::MOVE) && self.config.is_none())
        };
        let pressed = (0..states.len())
            .flat_map(exits)
            .filter(|transition| is_press(transition))
            .map(|transition| transition.target);
        let get_drag_targets = |state| {
            exits(state)
                .filter(|transition| is_drag(transition))
                .map(|transition| transition.target)
                .filter(|&target| target != start)
        };
        let dragging =
            mark_reachable(states.len(), pressed.filter(|&target| target != start).collect(), get_drag_targets);
        let mut reports = Vec::new();
        for (index, state) in states.iter().enumerate().filter(|&(index, _)| dragging[index]) {
            let is_hover = |transition| {
                self.bindings(transition)
                    .any(|binding| binding.signature.class == EventClass::MOVE && binding.signature.buttons.is_empty())
            };
            let has_release =
                state.transitions.iter().any(|transition| self.can_match(transition, EventClass::RELEASE));
            // A state that follows the pointer between clicks is left by the next one.
            let has_later_exit = exits(index).any(|transition| is_press(transition) || is_hover(transition));
            // Without a config, a move that leaves the state may as well be a hover.
            let tracks_drag = state
                .transitions
                .iter()
                .any(|transition| is_drag(transition) && (self.config.is_some() || transition.target == index));
            let reason = if !exits(index).any(|transition| self.is_usable(transition)) {
                "no transition leaves it"
            } else if tracks_drag && !has_release && !has_later_exit {
                "no release leaves it"
            } else {
                continue;
            };
            let message = format!("the drag state \"{}\" has no exit: {reason}", state.name);
            reports.push(Report::warning("stuck-drag", &state.location, message));
        }
        self.reports.append(&mut reports);
    }

    fn check_endless_grabs(&mut self) {
        let states = self.pattern.states();
        let mut sources = vec![Vec::new(); states.len()];
        for (index, state) in states.iter().enumerate() {
            for transition in state.transitions.iter().filter(|transition| self.is_usable(transition)) {
                sources[transition.target].push(index);
            }
        }
        let non_grab_states = (0..states.len()).filter(|&state| states[state].mode != StateMode::GrabInput).collect();
        let has_exit = mark_reachable(states.len(), non_grab_states, |state| sources[state].iter().copied());
        for (state, _) in states.iter().zip(has_exit).filter(|(_, has_exit)| !has_exit) {
            let message =
                format!("the GRAB_INPUT state \"{}\" has no exit, so it keeps all input permanently", state.name);
            self.reports.push(Report::warning("endless-grab", &state.location, message));
        }
    }

    fn check_shadowed_transitions(&mut self) {
        for state in self.pattern.states() {
            let mut earlier: HashMap<Option<&Name>, Vec<(&Transition, BTreeSet<_>)>> = HashMap::new();
            for transition in &state.transitions {
                let guards: BTreeSet<_> = transition
                    .conditions
                    .iter()
                    .map(|condition| (condition.name.as_str(), condition.inverted))
                    .collect();
                let predecessors = earlier.entry(get_variant(transition)).or_default();
                let covers = |(predecessor, predecessor_guards): &&(&Transition, BTreeSet<_>)| {
                    (predecessor.trigger == transition.trigger || predecessor.trigger == Trigger::Any)
                        && transition.class.is_some_and(|class| predecessor.accepts(class))
                        && predecessor_guards.is_subset(&guards)
                };
                if let Some((predecessor, _)) = predecessors.iter().take(MAX_COMPARED_TRANSITIONS).find(covers) {
                    let message = format!(
                        "the transition is shadowed by the one at {}, which always comes first",
                        predecessor.location
                    );
                    self.reports.push(Report::warning("shadowed-transition", &transition.location, message));
                } else if let Some((name, _)) =
                    guards.iter().find(|&&(name, inverted)| inverted && guards.contains(&(name, false)))
                {
                    let message = format!("the transition has no effect: \"{name}\" must be both true and false");
                    self.reports.push(Report::warning("no-effect", &transition.location, message));
                }
                predecessors.push((transition, guards));
            }
        }
    }

    fn check_built_in_spelling(&mut self) {
        for transition in self.transitions() {
            let conditions = transition
                .conditions
                .iter()
                .map(|condition| (&condition.name, &condition.location, find_closest(&condition.name, [OVER_NODE])));
            let signal_name = get_variant(transition).filter(|_| transition.class == Some(EventClass::INTERNAL));
            let signal_name = signal_name.map(|name| {
                (name, &transition.location, find_closest(name, [signal::CANCEL, signal::ENTER, signal::LEAVE]))
            });
            for (name, location, intended) in conditions.chain(signal_name) {
                if let Some(intended) = intended {
                    let message = format!("\"{name}\" is not built in; did you mean \"{intended}\"?");
                    self.reports.push(Report::warning("misspelling", location, message));
                }
            }
        }
    }

    fn check_unbound_variants(&mut self) {
        let Some(config) = self.config else { return };
        let listed: HashMap<&Name, &Binding> =
            config.bindings().iter().map(|binding| (&binding.variant, binding)).collect();
        let used: BTreeSet<&str> = self.transitions().filter_map(get_variant).map(Name::as_str).collect();
        let unused_variants: Vec<&str> =
            config.effective_bindings().map(|binding| &*binding.variant).filter(|name| !used.contains(name)).collect();
        let mut reported = BTreeSet::new();
        for transition in self.transitions() {
            let (Some(name), Some(class)) = (get_variant(transition), transition.class) else { continue };
            // On InteractionEvent an unbound name may be a signal, so only a probable misspelling gets a warning.
            let unbound =
                if class == EventClass::ANY { !self.bound.contains_key(name) } else { !self.is_usable(transition) };
            if class == EventClass::INTERNAL || !unbound || !reported.insert((name.as_str(), class)) {
                continue;
            }
            let key = name.strip_prefix("Std").filter(|_| class == EventClass::KEY).and_then(guess_intended_key);
            let find_similar = || {
                find_closest(name, &unused_variants)
                    .map(|&similar| similar.to_owned())
                    .or(key.map(|key| format!("Std{key}")))
            };
            let detail = match (self.bound.get(name), listed.get(name)) {
                (Some(bindings), _) => format!(" to a {class}, only to {}", bindings[0].signature),
                (None, Some(binding)) if class != EventClass::ANY => {
                    format!(": its entry at {} is replaced or has no effect", binding.location)
                }
                _ => match (reported.len() <= MAX_SUGGESTIONS).then(find_similar).flatten() {
                    Some(intended) => format!("; did you mean \"{intended}\"?"),
                    None if class == EventClass::ANY => continue,
                    None => String::new(),
                },
            };
            let message = format!("the configs leave the variant \"{name}\" unbound{detail}");
            self.reports.push(Report::warning("unbound-variant", &transition.location, message));
        }
    }
}
