//! The breadth-first search over pairs of states.

use std::collections::HashSet;

use relais_base::LoadError;
use relais_interaction::{Transition, Trigger};

use super::inputs::{Input, InputSet};
use crate::pairing::{Answers, LegacyState, LegacyStep, Pairing, PatternAction};
use crate::{Difference, Port, Response, Step, Verification};

/// The maximum number of combinations of guard answers for one input.
const MAX_ANSWER_COMBINATIONS: usize = 4096;
/// The maximum number of trials in total. The number of state pairs can be the product of the two state counts.
const MAX_TRIALS: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct StatePair {
    legacy_index: usize,
    pattern_index: usize,
}

struct SearchNode {
    states: StatePair,
    /// The index of the preceding node, and the input that leads from there to this one.
    predecessor: Option<(usize, Step)>,
}

pub(super) struct Search<'a> {
    port: Port<'a>,
    max_differences: usize,
    pairing: Pairing,
    /// The queue of the search. Processed nodes are kept for their paths.
    nodes: Vec<SearchNode>,
    reached_states: HashSet<StatePair>,
    trial_count: usize,
    differences: Vec<Difference>,
    /// The state pair, event ID and responses of each difference, so that equivalent inputs are listed once.
    difference_keys: HashSet<(StatePair, Option<i32>, Response, Response)>,
}

impl<'a> Search<'a> {
    pub(super) fn new(port: Port<'a>, max_differences: usize) -> Result<Self, LoadError> {
        let pairing = Pairing::new(port)?;
        let states = StatePair { legacy_index: pairing.machine().start, pattern_index: port.pattern.start() };
        Ok(Self {
            port,
            max_differences,
            pairing,
            nodes: vec![SearchNode { states, predecessor: None }],
            reached_states: HashSet::from([states]),
            trial_count: 0,
            differences: Vec::new(),
            difference_keys: HashSet::new(),
        })
    }

    pub(super) fn run(mut self) -> Result<Verification, LoadError> {
        let inputs = InputSet::new(self.port, &self.pairing);
        let mut node_index = 0;
        while node_index < self.nodes.len() && !self.is_finished() {
            self.expand_node(node_index, &inputs)?;
            node_index += 1;
        }
        let mut assumptions = Vec::from_iter(inputs.describe_omissions());
        assumptions.extend_from_slice(self.pairing.assumptions());
        Ok(Verification {
            differences: self.differences,
            state_pair_count: self.reached_states.len(),
            input_count: inputs.len(),
            assumptions,
        })
    }

    fn is_finished(&self) -> bool {
        self.differences.len() == self.max_differences
    }

    /// Tries each relevant input with each combination of guard answers.
    fn expand_node(&mut self, node_index: usize, inputs: &InputSet) -> Result<(), LoadError> {
        let states = self.nodes[node_index].states;
        let pattern_state = &self.port.pattern.states()[states.pattern_index];
        let is_wildcard = |transition: &&Transition| !matches!(transition.trigger, Trigger::Variant(_));
        let wildcard_transitions: Vec<_> = pattern_state.transitions.iter().filter(is_wildcard).collect();
        let legacy_state = &self.pairing.machine().states[states.legacy_index];
        for (input, mut candidates) in inputs.select_relevant(legacy_state, &pattern_state.transitions) {
            candidates.extend(&wildcard_transitions);
            let mut pending_choices = vec![Vec::new()];
            let trial_limit = self.trial_count + MAX_ANSWER_COMBINATIONS;
            while let Some(choices) = pending_choices.pop().filter(|_| !self.is_finished()) {
                self.trial_count += 1;
                if self.trial_count > trial_limit {
                    let cause = format!(
                        "the guards of one input have more than the limit of {MAX_ANSWER_COMBINATIONS} outcomes"
                    );
                    return Err(pattern_state.location.error(cause));
                }
                if self.trial_count > MAX_TRIALS {
                    let cause =
                        format!("the verification needs more than the limit of {MAX_TRIALS} trials of an input");
                    return Err(self.port.pattern.location().error(cause));
                }
                let mut answers = Answers::new(choices);
                self.run_trial(node_index, input, &candidates, &mut answers);
                pending_choices.extend(answers.iter_alternative_choices());
            }
        }
        Ok(())
    }

    /// Sends one input to both sides, records a difference, and enqueues the resulting state pair.
    fn run_trial(&mut self, node_index: usize, input: &Input, candidates: &[&'a Transition], answers: &mut Answers) {
        let states = self.nodes[node_index].states;
        let mut legacy_step = LegacyStep::new(LegacyState { index: states.legacy_index, is_selected: false });
        if let Some(id) = input.id {
            self.pairing.simulate_legacy(&mut legacy_step, id, answers);
        }
        let transition = self.select_transition(candidates, input, answers);
        let actions = transition.iter().flat_map(|transition| &transition.actions);
        let actions: Vec<_> =
            actions.map(|action| PatternAction { name: action.name.clone(), params: action.params.clone() }).collect();
        let targets = StatePair {
            legacy_index: legacy_step.state.index,
            pattern_index: transition.map_or(states.pattern_index, |transition| transition.target),
        };

        // A legacy machine takes an event to ask its guard. If the answer has no effect, the pattern may decline it.
        let only_asked_guard = legacy_step.taken && legacy_step.actions.is_empty() && answers.max_option_count() > 0;
        let states_correspond = legacy_step.taken == transition.is_some() || only_asked_guard;
        if states_correspond {
            self.pairing.infer_action_pairs(&legacy_step, &actions);
        }
        let create_step =
            || Step { id: input.id, description: input.describe() + &self.pairing.describe_answers(answers) };
        if !states_correspond || !self.pairing.has_same_actions(&legacy_step, &actions) {
            let legacy = self.pairing.describe_legacy_step(&legacy_step);
            let target_name = &self.port.pattern.states()[targets.pattern_index].name;
            let pattern = Response::from_pattern(transition.is_some(), &actions, target_name);
            if self.difference_keys.insert((states, input.id, legacy.clone(), pattern.clone())) {
                let mut path = self.collect_path(node_index);
                path.push(create_step());
                self.differences.push(Difference { input: path, legacy, pattern });
            }
        }
        if states_correspond && self.reached_states.insert(targets) {
            self.nodes.push(SearchNode { states: targets, predecessor: Some((node_index, create_step())) });
        }
    }

    /// The first of `candidates` that matches `input` and whose conditions hold.
    fn select_transition(
        &mut self,
        candidates: &[&'a Transition],
        input: &Input,
        answers: &mut Answers,
    ) -> Option<&'a Transition> {
        let variant = self.port.config.variant_of(&input.event);
        candidates
            .iter()
            .copied()
            .filter(|transition| transition.matches(input.event.class, variant))
            // "*" necessarily matches events that the event table does not describe. The legacy wildcard does not.
            .filter(|transition| input.id.is_some() || transition.trigger != Trigger::Any)
            .find(|transition| {
                let mut conditions = transition.conditions.iter();
                conditions
                    .all(|condition| self.pairing.evaluate_condition(&condition.name, answers) != condition.inverted)
            })
    }

    /// The input that leads from the start states to the node at `node_index`.
    fn collect_path(&self, mut node_index: usize) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some((predecessor_index, step)) = &self.nodes[node_index].predecessor {
            steps.push(step.clone());
            node_index = *predecessor_index;
        }
        steps.reverse();
        steps
    }
}
