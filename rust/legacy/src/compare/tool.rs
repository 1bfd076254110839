//! One tool in a comparison: its simulated legacy machine and its running port.

use std::cell::RefCell;
use std::rc::Rc;

use relais_interaction::{
    Config, DataStorage, Error, Event, EventClass, Interactor, Name, Node, NodeId, OVER_NODE, Pattern, Taker,
};

use super::ChoiceSource;
use super::findings::Finding;
use super::state_map::StateMap;
use crate::pairing::{Answers, LegacyState, LegacyStep, Pairing, PatternAction, choose_answer};
use crate::{EventTable, MAX_NESTING, Port, RepairKind, Response};

pub(super) struct Tool {
    node: Node,
    interactor: Interactor,
    pattern: Pattern,
    config: Config,
    /// Shared with the callbacks of `interactor`.
    data: Rc<RefCell<ToolData>>,
}

/// What happened to one tool during one entry of the recording.
#[derive(Default)]
pub(super) struct EntryResult {
    pub(super) is_taken_by_legacy: bool,
    pub(super) findings: Vec<Finding>,
}

struct ToolData {
    table: EventTable,
    pairing: Pairing,
    choices: ChoiceSource,
    max_option_count: usize,
    state_map: StateMap,
    entry_result: EntryResult,
    // The fields below describe the current phase.
    initial_pattern_state: Name,
    answers: Answers,
    legacy_step: LegacyStep,
    pattern_actions: Vec<PatternAction>,
}

impl Tool {
    pub(super) fn new(port: Port<'_>, storage: &DataStorage, mut choices: ChoiceSource) -> Result<Self, Error> {
        let pairing = Pairing::new(port)?;
        let node = storage.add_node(port.machine)?;
        let interactor = node.set_interactor(port.pattern, port.config)?;
        let start_state = LegacyState { index: pairing.machine().start, is_selected: false };
        let mut state_map = StateMap::default();
        state_map.insert(interactor.state()?, start_state);
        let data = Rc::new(RefCell::new(ToolData {
            table: port.behavior.event_table().clone(),
            pairing,
            initial_pattern_state: interactor.state()?,
            answers: choices.create_answers(),
            choices,
            max_option_count: 0,
            state_map,
            entry_result: EntryResult::default(),
            legacy_step: LegacyStep::new(start_state),
            pattern_actions: Vec::new(),
        }));
        let action_data = data.clone();
        interactor.on_any_action(move |context| {
            let action = PatternAction { name: context.name().into(), params: context.params().to_vec() };
            action_data.borrow_mut().pattern_actions.push(action);
            Ok(())
        })?;
        let condition_data = data.clone();
        interactor.on_any_condition(move |context| {
            Ok(condition_data.borrow_mut().evaluate_condition(context.name(), context.event()))
        })?;
        Ok(Self { node, interactor, pattern: port.pattern.clone(), config: port.config.clone(), data })
    }

    pub(super) fn is_taker(&self, taker: Taker) -> bool {
        taker == Taker::Interactor(self.interactor.id())
    }

    pub(super) fn is_selected(&self) -> bool {
        self.data.borrow().legacy_step.state.is_selected
    }

    pub(super) fn find_event_id(&self, event: &Event) -> Option<i32> {
        self.data.borrow().table.find_event_id(event)
    }

    pub(super) fn assumptions(&self) -> Vec<String> {
        self.data.borrow().pairing.assumptions().to_vec()
    }

    pub(super) fn max_option_count(&self) -> usize {
        self.data.borrow().max_option_count
    }

    pub(super) fn take_entry_result(&self) -> EntryResult {
        std::mem::take(&mut self.data.borrow_mut().entry_result)
    }

    /// Returns whether the legacy machine takes the event.
    pub(super) fn send_to_legacy(&self, id: i32) -> bool {
        let ToolData { pairing, legacy_step, answers, .. } = &mut *self.data.borrow_mut();
        pairing.simulate_legacy(legacy_step, id, answers)
    }

    /// Whether the legacy machine declines `event`, or takes it only to ask a guard whose answer has no effect.
    pub(super) fn legacy_ignores(&self, event: &Event) -> bool {
        let data = &mut *self.data.borrow_mut();
        let step = data.preview_legacy_step(event);
        let has_no_effect = step.actions.is_empty() && step.state == data.legacy_step.state;
        !step.taken || (has_no_effect && data.answers.max_option_count() > 0)
    }

    /// Returns the node of the tool if `overNode` holds for `event`.
    pub(super) fn pick_node(&self, event: &Event) -> Result<Option<NodeId>, Error> {
        let state_name = self.interactor.state()?;
        let state = self.pattern.states().iter().find(|state| state.name == state_name);
        let tests_over_node = |event: &Event| {
            state.iter().flat_map(|state| &state.transitions).any(|transition| {
                transition.matches(event.class, self.config.variant_of(event))
                    && transition.conditions.iter().any(|condition| condition.built_in)
            })
        };
        let press =
            (event.class == EventClass::DOUBLE_CLICK).then(|| Event { class: EventClass::PRESS, ..event.clone() });
        let tested_event = std::iter::once(event).chain(&press).find(|event| tests_over_node(event));
        let data = &mut *self.data.borrow_mut();
        // The dispatcher also picks to rank the tools, which must not pair the condition with an unrelated guard.
        let is_relevant = tested_event.is_some() || data.pairing.is_condition_paired(OVER_NODE);
        Ok((is_relevant && data.evaluate_condition(OVER_NODE, tested_event.unwrap_or(event))).then(|| self.node.id()))
    }

    /// Compares the pattern's response to a cancel with the legacy machine's response to its synthetic releases.
    pub(super) fn finish_cancel_phase(&self) -> Result<(), Error> {
        if !self.data.borrow().has_activity(&self.interactor.state()?) {
            return Ok(());
        }
        self.answer_guard_states()?;
        let state_name = self.interactor.state()?;
        let data = &mut *self.data.borrow_mut();
        let has_same_actions = data.pairing.has_same_actions(&data.legacy_step, &data.pattern_actions);
        if data.synchronize_state(&state_name) || !has_same_actions {
            data.entry_result.findings.push(Finding::Repair(RepairKind::Cancel));
        }
        data.start_phase(state_name);
        Ok(())
    }

    /// Compares the responses to an event. `is_taken` and `repair` describe how the pattern received it.
    pub(super) fn finish_event_phase(&self, is_taken: bool, repair: Option<RepairKind>) -> Result<(), Error> {
        let signals = self.answer_guard_states()?;
        let state_name = self.interactor.state()?;
        let data = &mut *self.data.borrow_mut();
        let both_took = is_taken && data.legacy_step.taken;
        data.pairing.infer_action_pairs(&data.legacy_step, &data.pattern_actions);
        // Only the actions are compared. Which side takes an event without running any affects no data.
        if !data.pairing.has_same_actions(&data.legacy_step, &data.pattern_actions) {
            data.entry_result.findings.push(Finding::Divergence {
                answers: data.pairing.describe_answers(&data.answers) + &signals,
                legacy: data.pairing.describe_legacy_step(&data.legacy_step),
                pattern: Response::from_pattern(is_taken, &data.pattern_actions, &state_name),
            });
            if !both_took {
                data.synchronize_state(&state_name);
            }
        } else if both_took {
            data.entry_result.findings.extend(repair.map(Finding::Repair));
            data.state_map.insert(state_name.clone(), data.legacy_step.state);
        }
        data.start_phase(state_name);
        Ok(())
    }

    /// Answers the guard states that both sides still have, as the application's actions would. Returns a description
    /// of the signals.
    fn answer_guard_states(&self) -> Result<String, Error> {
        let mut description = String::new();
        for _ in 0..MAX_NESTING {
            let Some(signal) = self.data.borrow_mut().answer_legacy_guard_state() else { break };
            self.interactor.feed(Event::internal(&signal))?;
            description += &format!(", then {signal}");
        }
        Ok(description)
    }
}

impl ToolData {
    /// Whether either side has done anything in the current phase.
    fn has_activity(&self, pattern_state: &Name) -> bool {
        self.legacy_step.taken || !self.pattern_actions.is_empty() || *pattern_state != self.initial_pattern_state
    }

    fn start_phase(&mut self, pattern_state: Name) {
        self.initial_pattern_state = pattern_state;
        self.entry_result.is_taken_by_legacy |= self.legacy_step.taken;
        self.max_option_count = self.max_option_count.max(self.answers.max_option_count());
        self.answers = self.choices.create_answers();
        self.legacy_step = LegacyStep::new(self.legacy_step.state);
        self.pattern_actions.clear();
    }

    /// Simulates `event` without changing the legacy state. The guards keep their answers for the rest of the phase.
    fn preview_legacy_step(&mut self, event: &Event) -> LegacyStep {
        let mut step = LegacyStep::new(self.legacy_step.state);
        if let Some(id) = self.table.find_event_id(event) {
            self.pairing.simulate_legacy(&mut step, id, &mut self.answers);
        }
        step
    }

    fn evaluate_condition(&mut self, name: &str, event: &Event) -> bool {
        self.preview_legacy_step(event);
        self.pairing.evaluate_condition(name, &mut self.answers)
    }

    /// If the legacy machine has entered a state that matches only signals, sends it one and returns its name.
    fn answer_legacy_guard_state(&mut self) -> Option<String> {
        let state = &self.pairing.machine().states[self.legacy_step.state.index];
        let options = state.transitions().iter().map(|transition| transition.event);
        if !self.legacy_step.taken || options.len() == 0 || !options.clone().all(|id| self.table.is_signal(id)) {
            return None;
        }
        self.max_option_count = self.max_option_count.max(options.len());
        let id = choose_answer(options.collect(), self.choices.next_choice());
        self.pairing.simulate_legacy(&mut self.legacy_step, id, &mut self.answers);
        Some(self.pairing.get_signal_name(id).to_owned())
    }

    /// Moves the legacy machine to a state that corresponds to `pattern_state`, if one is known. Returns whether the
    /// state has changed.
    fn synchronize_state(&mut self, pattern_state: &Name) -> bool {
        let current_state = self.legacy_step.state;
        let find_by_name = || {
            let index =
                self.pairing.names().states().iter().position(|name| name.eq_ignore_ascii_case(pattern_state))?;
            Some(LegacyState { index, ..current_state })
        };
        let known_state = self.state_map.find_legacy_state(pattern_state, current_state);
        self.legacy_step.state = known_state.or_else(find_by_name).unwrap_or(current_state);
        self.legacy_step.state.index != current_state.index
    }
}
