//! One run of a comparison.
//!
//! Each input has two phases, which are compared separately: the cancel that it may cause, and its routed events. The
//! rewriter of a view runs between the two, and the explanation of an event ends its phase.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use relais_base::CallbackResult;
use relais_interaction::{DataStorage, Dispatcher, Error, Event, EventClass, Explanation, Host, NodeId, Origin, Point};
use relais_recording::Recording;

use super::synthetic_releases::ReleaseSynthesizer;
use super::tool::Tool;
use super::{ChoiceSource, Findings};
use crate::{LegacyEvent, Port, RepairKind, codes};

/// Adds the results of one run to `findings`. Returns the largest number of answers that a guard could choose from.
pub(super) fn replay_recording(
    ports: &[Port<'_>],
    recording: &Recording,
    mut choices: ChoiceSource,
    findings: &mut [Findings],
) -> Result<usize, Error> {
    let storage = DataStorage::new();
    let tools = ports.iter().map(|&port| Tool::new(port, &storage, choices.fork())).collect::<Result<_, _>>()?;
    let replay = Rc::new(Replay { tools, current_event: RefCell::default() });
    let mut views = HashMap::new();
    let mut taken_counts = vec![0; ports.len()];
    for (entry_index, entry) in recording.entries.iter().enumerate() {
        let (view, synthesizer) = match views.entry(&entry.view) {
            Entry::Occupied(view) => view.into_mut(),
            Entry::Vacant(slot) => slot.insert((replay.create_view(&storage)?, ReleaseSynthesizer::new()?)),
        };
        for release in synthesizer.process_input(&entry.input) {
            replay.arbitrate_legacy_event(&release);
        }
        entry.input.send(view);
        replay.finish_cancel_phase()?;
        for ((tool, findings), taken_count) in replay.tools.iter().zip(&mut *findings).zip(&mut taken_counts) {
            let result = tool.take_entry_result();
            *taken_count += usize::from(result.is_taken_by_legacy);
            for finding in result.findings {
                findings.add_finding(entry_index, finding);
            }
        }
    }
    for ((tool, findings), taken_count) in replay.tools.iter().zip(findings).zip(taken_counts) {
        findings.finish_run(taken_count, &tool.assumptions());
    }
    Ok(replay.tools.iter().map(Tool::max_option_count).max().unwrap_or(0))
}

struct Replay {
    tools: Vec<Tool>,
    /// The event that is being routed.
    current_event: RefCell<Option<Event>>,
}

impl Replay {
    fn create_view(self: &Rc<Self>, storage: &DataStorage) -> Result<Dispatcher, Error> {
        let view = Dispatcher::new(storage)?;
        view.set_host(Some(self.clone()))?;
        let replay = self.clone();
        view.set_rewriter(move |event| {
            replay.current_event.replace(Some(event.clone()));
            Ok(replay.finish_cancel_phase()?)
        })?;
        let replay = self.clone();
        view.scope().on_explanation(move |explanation| Ok(replay.finish_event_phase(explanation)?))?.keep();
        Ok(view)
    }

    /// Applies the arbitration of `GlobalInteraction` with the default relevance: all selected machines receive the
    /// event, and if none takes it, the first machine with a transition does.
    fn arbitrate_legacy_event(&self, event: &Event) {
        let send_to = |tool: &Tool| tool.find_event_id(event).is_some_and(|id| tool.send_to_legacy(id));
        let mut is_taken = false;
        for tool in self.tools.iter().filter(|tool| tool.is_selected()) {
            is_taken |= send_to(tool);
        }
        if !is_taken {
            self.tools.iter().any(send_to);
        }
    }

    fn finish_cancel_phase(&self) -> Result<(), Error> {
        self.tools.iter().try_for_each(Tool::finish_cancel_phase)
    }

    /// Sends the event to the legacy side. If the dispatcher has repaired it, the legacy side receives the repaired
    /// event, so that a wrong response to that is still a divergence and the states stay synchronized.
    fn finish_event_phase(&self, explanation: &Explanation) -> Result<(), Error> {
        if explanation.origin == Origin::Interruption {
            return Ok(());
        }
        let event = &explanation.event;
        let taken_event = explanation.attempts.last().map_or(event, |attempt| &attempt.event);
        let taker = self.tools.iter().find(|tool| tool.is_taker(explanation.outcome.taker));
        let repair = taker.and_then(|taker| self.classify_repair(taker, event, taken_event));
        match taker.zip(repair) {
            None => self.arbitrate_legacy_event(event),
            Some((_, RepairKind::DoubleClickAsPress)) => self.arbitrate_legacy_event(taken_event),
            Some((taker, _)) => _ = taker.send_to_legacy(taker.find_event_id(taken_event).unwrap_or(codes::ANY_EVENT)),
        }
        self.tools.iter().try_for_each(|tool| {
            let is_taken = tool.is_taker(explanation.outcome.taker);
            tool.finish_event_phase(is_taken, repair.filter(|_| is_taken))
        })
    }

    /// Returns the repair by which `taker` received `event` as `taken_event`. An event that the legacy side responds to
    /// needs no repair, so a port that has lost the transition for it diverges.
    fn classify_repair(&self, taker: &Tool, event: &Event, taken_event: &Event) -> Option<RepairKind> {
        let get_signature = |event| LegacyEvent::from_event(event).map(|legacy_event| legacy_event.signature());
        if get_signature(event) == get_signature(taken_event) {
            return taker.find_event_id(event).is_none().then_some(RepairKind::Wildcard);
        }
        if event.class == EventClass::DOUBLE_CLICK {
            return self.tools.iter().all(|tool| tool.legacy_ignores(event)).then_some(RepairKind::DoubleClickAsPress);
        }
        let kind = if event.class == EventClass::MOVE {
            RepairKind::MoveOfferedAgain
        } else {
            RepairKind::ReleaseOfferedAgain
        };
        taker.legacy_ignores(event).then_some(kind)
    }
}

/// Evaluates the built-in condition `overNode` like any other condition.
impl Host for Replay {
    fn pick(&self, _: Point, nodes: &mut Vec<NodeId>) -> CallbackResult {
        let Some(event) = self.current_event.borrow().clone() else { return Ok(()) };
        for tool in &self.tools {
            nodes.extend(tool.pick_node(&event)?);
        }
        Ok(())
    }
}
