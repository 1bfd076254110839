//! Maps the names of a pattern to legacy IDs, and simulates the legacy machine under that mapping.
//!
//! A name is paired by the caller's hints, by the config's `legacy.*` parameters, or by its similarity to the name that
//! the converter would choose. A name that is still unknown is paired on first use with the ID at the same index, and
//! keeps that ID. A hand-written port therefore needs no table, yet cannot use one name for two actions.

mod actions;
mod answers;
mod guards;
mod port;
mod response;

use std::collections::HashMap;
use std::rc::Rc;

use relais_base::LoadError;
use relais_interaction::{EventClass, Trigger};

use self::actions::ActionPairing;
pub(crate) use self::actions::PatternAction;
pub(crate) use self::answers::{Answers, choose_answer};
use self::guards::GuardPairing;
pub use self::port::{Guard, Hints, Port};
pub use self::response::Response;
use self::response::describe_call;
use crate::convert::iter_declared_ids;
use crate::naming::{IdKind, MachineNames};
use crate::{Action, EVENT_PARAM, MAX_NESTING, MachineDefinition, codes};

/// The state of a simulated legacy machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct LegacyState {
    pub(crate) index: usize,
    pub(crate) is_selected: bool,
}

/// What a simulated legacy machine did with one input.
pub(crate) struct LegacyStep {
    pub(crate) state: LegacyState,
    pub(crate) taken: bool,
    /// Excludes ignored actions, and guard actions that conditions replace.
    pub(crate) actions: Vec<Action>,
}

impl LegacyStep {
    pub(crate) fn new(state: LegacyState) -> Self {
        Self { state, taken: false, actions: Vec::new() }
    }
}

pub(crate) struct Pairing {
    machine: Rc<MachineDefinition>,
    names: MachineNames,
    actions: ActionPairing,
    guards: GuardPairing,
    signal_names: HashMap<i32, String>,
    assumptions: Vec<String>,
}

impl Pairing {
    pub(crate) fn new(port: Port<'_>) -> Result<Self, LoadError> {
        let machine = port.behavior.machine(port.machine)?;
        let names = MachineNames::new(port.behavior, &machine, &port.hints.header);
        let actions = ActionPairing::new(port, &names);
        let guards = GuardPairing::new(port, &machine, &names, &actions);
        let signal_names = pair_signals(port, &machine, &names);
        Ok(Self { machine, names, actions, guards, signal_names, assumptions: Vec::new() })
    }

    pub(crate) fn machine(&self) -> &Rc<MachineDefinition> {
        &self.machine
    }

    pub(crate) fn names(&self) -> &MachineNames {
        &self.names
    }

    /// Describes the pairings that have been inferred.
    pub(crate) fn assumptions(&self) -> &[String] {
        &self.assumptions
    }

    /// The signal of the pattern for an event ID that only code sends.
    pub(crate) fn get_signal_name(&self, id: i32) -> &str {
        self.signal_names.get(&id).unwrap_or_else(|| &self.names.events()[&id])
    }

    /// Sends `event` to the legacy machine, and returns whether it has a transition for it. A guard action that a
    /// condition replaces sends its answer immediately.
    pub(crate) fn simulate_legacy(&self, step: &mut LegacyStep, event: i32, answers: &mut Answers) -> bool {
        self.simulate_transition(step, event, answers, &mut { MAX_NESTING })
    }

    fn simulate_transition(&self, step: &mut LegacyStep, event: i32, answers: &mut Answers, budget: &mut u32) -> bool {
        let Some((target, actions)) = self.machine.states[step.state.index].resolve_event(event) else { return false };
        step.state.index = target;
        step.taken = true;
        for action in actions {
            if matches!(action.id, codes::ACTION_SELECT | codes::ACTION_DESELECT) {
                step.state.is_selected = action.id == codes::ACTION_SELECT;
            }
            if self.guards.is_replaced(action.id) && *budget > 0 {
                *budget -= 1;
                let state = &self.machine.states[step.state.index];
                let answer = answers.ask(action.id, || self.guards.collect_options(action.id, state));
                self.simulate_transition(step, answer, answers, budget);
            } else if !self.actions.ignored_ids().contains(&action.id) {
                step.actions.push(action.clone());
            }
        }
        true
    }

    pub(crate) fn is_condition_paired(&self, name: &str) -> bool {
        self.guards.is_paired(name)
    }

    /// The value of a condition. The legacy machine must have been simulated for the same input.
    pub(crate) fn evaluate_condition(&mut self, name: &str, answers: &mut Answers) -> bool {
        if !self.guards.is_paired(name) {
            let guard_action = self.guards.infer_guard(name, answers);
            self.assumptions.push(match guard_action {
                Some(id) => format!("the condition {name} stands for the guard action {}", self.describe_action(id)),
                None => format!("the condition {name} stands for no guard action, and is always true"),
            });
        }
        self.guards.evaluate(name, answers)
    }

    /// Pairs the unknown names of `pattern_actions` with the actions of `step`, by index.
    pub(crate) fn infer_action_pairs(&mut self, step: &LegacyStep, pattern_actions: &[PatternAction]) {
        for (name, id) in self.actions.infer_pairs(&step.actions, pattern_actions) {
            self.assumptions.push(format!("the action {name} stands for {}", self.describe_action(id)));
        }
    }

    pub(crate) fn has_same_actions(&self, step: &LegacyStep, pattern_actions: &[PatternAction]) -> bool {
        self.actions.are_equivalent(&step.actions, pattern_actions)
    }

    fn describe_action(&self, id: i32) -> String {
        let name = self.names.actions().get(&id).filter(|name| **name != format!("action{id}"));
        name.map_or_else(|| format!("action {id}"), |name| format!("{name} ({id})"))
    }

    /// Returns `, ACTION says ANSWER` for each answer.
    pub(crate) fn describe_answers(&self, answers: &Answers) -> String {
        let descriptions = answers.given().iter().map(|answer| {
            let text = match answer.event {
                codes::EVENT_YES => "yes".into(),
                codes::EVENT_NO => "no".into(),
                id => format!("event {id}"),
            };
            format!(", {} says {text}", self.describe_action(answer.guard_action))
        });
        descriptions.collect()
    }

    pub(crate) fn describe_legacy_step(&self, step: &LegacyStep) -> Response {
        let actions = step.actions.iter().map(|action| {
            let parameters =
                action.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.text.as_str()));
            describe_call(self.describe_action(action.id), parameters)
        });
        let state = format!("{} ({})", self.names.states()[step.state.index], self.machine.states[step.state.index].id);
        Response { taken: step.taken, actions: actions.collect(), state }
    }
}

/// The signal names of the pattern by legacy event ID.
fn pair_signals(port: Port<'_>, machine: &MachineDefinition, names: &MachineNames) -> HashMap<i32, String> {
    let mut pattern_signals = HashMap::new();
    for transition in port.iter_pattern_transitions() {
        if let (Some(EventClass::INTERNAL), Trigger::Variant(name)) = (transition.class, &transition.trigger) {
            pattern_signals.insert(normalize_name(name), name.as_str());
        }
    }
    let labels = machine.transitions().map(|transition| (transition.event, &transition.name));
    let legacy_names = labels.chain(names.events().iter().map(|(&id, name)| (id, name)));
    let similar = legacy_names.filter_map(|(id, name)| Some((*pattern_signals.get(&normalize_name(name))?, id)));
    let hinted = port.hints.signals.iter().map(|(name, id)| (name.as_str(), *id));
    // Later pairs take precedence.
    let pairs = similar.chain(iter_declared_ids(port.config, EVENT_PARAM)).chain(hinted);
    pairs.map(|(name, id)| (id, name.to_owned())).collect()
}

/// Removes what a port typically changes in a name: case, separators, and the prefix of a constant.
fn normalize_name(name: &str) -> String {
    let name = IdKind::split_constant_name(name).map_or(name, |(_, rest)| rest);
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
