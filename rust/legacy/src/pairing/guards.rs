//! Pairs the conditions of a pattern with the guard actions that they replace.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Answers;
use super::actions::ActionPairing;
use crate::convert::find_guard_actions;
use crate::naming::MachineNames;
use crate::{Guard, MachineDefinition, Port, State, codes};

pub(super) struct GuardPairing {
    /// The guard actions that conditions replace.
    guards: HashMap<i32, ReplacedGuard>,
    /// The meaning of each condition, or `None` if it replaces no guard action.
    conditions: HashMap<String, Option<ConditionMeaning>>,
    /// The event IDs of the machine that a guard action could send.
    possible_answers: HashSet<i32>,
}

struct ReplacedGuard {
    /// The answers that the hints state, or else yes and no.
    stated_answers: BTreeSet<i32>,
    /// The answer for which a condition without a hint is true.
    default_true_answer: i32,
}

struct ConditionMeaning {
    guard_action: i32,
    true_answers: Vec<i32>,
}

impl GuardPairing {
    pub(super) fn new(
        port: Port<'_>,
        machine: &MachineDefinition,
        names: &MachineNames,
        actions: &ActionPairing,
    ) -> Self {
        let is_possible =
            |id: &i32| port.behavior.event_table().is_signal(*id) && !port.hints.ignored_answers.contains(id);
        let possible_answers = names.events().keys().copied().filter(is_possible).collect();
        let mut pairing = Self { guards: HashMap::new(), conditions: HashMap::new(), possible_answers };
        let conditions = port.iter_pattern_transitions().flat_map(|transition| &transition.conditions);
        let condition_names: HashSet<_> = conditions.map(|condition| condition.name.as_str()).collect();
        // Several ports may share the hints.
        for (name, guard) in port.hints.conditions.iter().filter(|(name, _)| condition_names.contains(name.as_str())) {
            pairing.add_guard(*guard);
            let meaning = pairing.conditions.entry(name.clone()).or_default();
            meaning.take_if(|meaning| meaning.guard_action != guard.action);
            let meaning =
                meaning.get_or_insert(ConditionMeaning { guard_action: guard.action, true_answers: Vec::new() });
            meaning.true_answers.push(guard.if_true);
        }
        if pairing.conditions.len() < condition_names.len() {
            let guard_actions = find_guard_actions(machine, names, actions.ignored_ids());
            let yes_or_no_states = machine.states.iter().zip(guard_actions).filter(|(state, _)| is_yes_or_no(state));
            for action in yes_or_no_states.flat_map(|(_, guard_actions)| guard_actions) {
                if !actions.is_paired(action) && !pairing.is_replaced(action) {
                    pairing.add_guard(Guard::yes_or_no(action));
                }
            }
        }
        pairing
    }

    fn add_guard(&mut self, Guard { action, if_true, if_false }: Guard) {
        let empty_guard = ReplacedGuard { stated_answers: BTreeSet::new(), default_true_answer: if_true };
        self.guards.entry(action).or_insert(empty_guard).stated_answers.extend([if_true, if_false]);
    }

    pub(super) fn is_replaced(&self, action: i32) -> bool {
        self.guards.contains_key(&action)
    }

    /// The answers to try for the replaced guard `action` when it runs in `state`.
    ///
    /// They include every signal of a guard state, so that a branch that the port has lost is a difference. The stated
    /// answers are added if the transitions of the state do not enumerate the alternatives.
    pub(super) fn collect_options(&self, action: i32, state: &State) -> Vec<i32> {
        let stated_answers = &self.guards[&action].stated_answers;
        let events = state.transitions().iter().map(|transition| transition.event);
        let mut options: BTreeSet<_> = events.filter(|event| self.possible_answers.contains(event)).collect();
        if options.is_disjoint(stated_answers) {
            options.clear();
        }
        if options.len() < 2 || state.resolve_event(codes::ANY_EVENT).is_some() {
            options.extend(stated_answers);
        }
        Vec::from_iter(options)
    }

    pub(super) fn is_paired(&self, condition: &str) -> bool {
        self.conditions.contains_key(condition)
    }

    /// Pairs `condition` with the first guard action whose answer no condition has read, and returns that action.
    pub(super) fn infer_guard(&mut self, condition: &str, answers: &Answers) -> Option<i32> {
        let guard_action = answers.find_unconsumed_guard();
        let meaning = guard_action.map(|guard_action| ConditionMeaning {
            guard_action,
            true_answers: vec![self.guards[&guard_action].default_true_answer],
        });
        self.conditions.insert(condition.to_owned(), meaning);
        guard_action
    }

    /// The value of a paired condition. One that replaces no guard action is true.
    pub(super) fn evaluate(&self, condition: &str, answers: &mut Answers) -> bool {
        let Some(ConditionMeaning { guard_action, true_answers }) = &self.conditions[condition] else { return true };
        answers.mark_consumed(*guard_action);
        let get_options = || self.guards[guard_action].stated_answers.iter().copied().collect();
        true_answers.contains(&answers.ask(*guard_action, get_options))
    }
}

fn is_yes_or_no(state: &State) -> bool {
    let mut events = state.transitions().iter().map(|transition| transition.event).peekable();
    events.peek().is_some() && events.all(|event| matches!(event, codes::EVENT_YES | codes::EVENT_NO))
}
