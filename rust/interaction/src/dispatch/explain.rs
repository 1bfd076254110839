//! Explanations of why each interactor did or did not take an event.

use std::fmt;

use rustc_hash::FxHashMap;

use super::offer::Router;
use crate::registry::DispatchState;
use crate::{
    Condition, Event, EventClass, InteractorId, Location, Name, Origin, Outcome, Pattern, StateMode, Taker, Transition,
    ViewId,
};

/// How one event was routed. It prints as a few lines for a log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The event, as rewritten.
    pub event: Event,
    /// The view that it was routed in.
    pub view: ViewId,
    /// Its source.
    pub origin: Origin,
    /// One for each form in which it was offered: a declined double click, move or release may be offered again.
    pub attempts: Vec<Attempt>,
    /// Its outcome.
    pub outcome: Outcome,
}

/// The offer of an event in one form.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The event in that form.
    pub event: Event,
    /// Every interactor of the view, by layer and then by registration.
    pub candidate_traces: Vec<CandidateTrace>,
}

/// One interactor's part in an [`Attempt`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CandidateTrace {
    /// The interactor.
    pub interactor: InteractorId,
    /// Its name.
    pub name: Name,
    /// Its node's name, if it has a node.
    pub node: Option<Name>,
    /// The state that it was in.
    pub state: Name,
    /// Why it did or did not take the event.
    pub result: RoutingResult,
}

/// Why an interactor did or did not take an event.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RoutingResult {
    /// It took the event.
    Took {
        /// The target state.
        target: Name,
        /// The transition's actions.
        actions: Vec<Name>,
        /// Where the transition is defined.
        location: Location,
    },
    /// Its node is hidden in this view, or it is disabled.
    Hidden,
    /// The view has disabled it, by name or by its routing.
    DisabledInView,
    /// The legacy handler accepted the press of this gesture.
    FallbackOwnsGesture,
    /// The interactor of this name has captured the pointer.
    CapturedBy(Name),
    /// The interactor of this name is in a `GRAB_INPUT` state.
    GrabbedBy(Name),
    /// It is in a gesture of another pointer or view.
    Busy,
    /// One of its callbacks is still running.
    MidTransition,
    /// Its config has no entry for the event.
    NoVariant,
    /// Its state has no transition for this variant.
    NoTransition(String),
    /// Each matching transition had a condition that did not hold.
    Rejected(Vec<RejectionReason>),
    /// It has a matching transition, but another interactor was offered the event earlier and took it.
    Outranked,
}

/// A condition that did not hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RejectionReason {
    /// The condition.
    pub condition: Condition,
    /// Its return value, or `None` if it failed or is unbound.
    pub result: Option<bool>,
}

/// Starts with the results that can be predicted without running a callback, which the real routing then corrects.
#[derive(Default)]
pub(super) struct Trace {
    attempts: Vec<Attempt>,
    candidate_indexes: FxHashMap<InteractorId, usize>,
}

impl Trace {
    pub fn into_attempts(self) -> Vec<Attempt> {
        self.attempts
    }

    fn find_result(&mut self, id: InteractorId) -> Option<&mut RoutingResult> {
        Some(&mut self.attempts.last_mut()?.candidate_traces[*self.candidate_indexes.get(&id)?].result)
    }

    #[cold]
    pub fn record_rejection(&mut self, id: InteractorId, reason: RejectionReason) {
        match self.find_result(id) {
            Some(RoutingResult::Rejected(reasons)) if reasons.contains(&reason) => {}
            Some(RoutingResult::Rejected(reasons)) => reasons.push(reason),
            Some(result) => *result = RoutingResult::Rejected(vec![reason]),
            None => {}
        }
    }

    #[cold]
    pub fn record_transition(&mut self, id: InteractorId, pattern: &Pattern, transition: &Transition) {
        if let Some(result) = self.find_result(id) {
            *result = RoutingResult::Took {
                target: pattern.states()[transition.target].name.clone(),
                actions: transition.actions.iter().map(|action| action.name.clone()).collect(),
                location: transition.location.clone(),
            };
        }
    }
}

impl Router<'_> {
    #[inline]
    pub(super) fn begin_attempt(&mut self, event: &Event, capture_owner: Option<InteractorId>) {
        if self.trace.is_some() {
            self.trace_attempt(event, capture_owner);
        }
    }

    #[cold]
    fn trace_attempt(&mut self, event: &Event, capture_owner: Option<InteractorId>) {
        let view = self.view;
        let candidates: Vec<_> = self.registry.with_state(|state| {
            state
                .list_ranked_interactors(view)
                .into_iter()
                .filter_map(|id| state.predict_candidate(id, view, event, capture_owner))
                .collect()
        });
        let mut candidate_traces = Vec::with_capacity(candidates.len());
        for (mut entry, pick_requirement) in candidates {
            if let Some((node, condition)) = pick_requirement
                && !self.is_over_node(node)
            {
                entry.result = RoutingResult::Rejected(vec![RejectionReason { condition, result: Some(false) }]);
            }
            candidate_traces.push(entry);
        }
        if let Some(trace) = &mut self.trace {
            trace.candidate_indexes =
                candidate_traces.iter().enumerate().map(|(index, entry)| (entry.interactor, index)).collect();
            trace.attempts.push(Attempt { event: event.clone(), candidate_traces });
        }
    }
}

/// The node that must be under the pointer for any transition to match, and the condition that requires it.
type PickRequirement = Option<(Option<crate::NodeId>, Condition)>;

impl DispatchState {
    fn predict_candidate(
        &self,
        id: InteractorId,
        view_id: ViewId,
        event: &Event,
        capture_owner: Option<InteractorId>,
    ) -> Option<(CandidateTrace, PickRequirement)> {
        let record = self.interactors.get(id)?;
        let view = self.views.get(view_id)?;
        let get_state = |id| self.get_pattern_state(id, view);
        let get_name = |id| self.interactors.get(id).and_then(|record| record.name().cloned()).unwrap_or_default();
        let grab_owner =
            view.grab_owner.filter(|&owner| get_state(owner).is_some_and(|state| state.mode == StateMode::GrabInput));
        let state = get_state(id)?;
        let variant = record.configs.effective().variant_of(event);
        let matching: Vec<&Transition> = state.matching(event.class, variant).collect();
        let result = match (capture_owner, grab_owner) {
            _ if view.routing.disables_interactor(record) => RoutingResult::DisabledInView,
            _ if !self.is_visible(record, view_id, view) => RoutingResult::Hidden,
            _ if !view.routing.is_shadow() && view.forwarded_presses.fallback_owns_gesture(event) => {
                RoutingResult::FallbackOwnsGesture
            }
            (Some(capture_owner), _) if capture_owner != id => RoutingResult::CapturedBy(get_name(capture_owner)),
            (None, Some(grab_owner)) if grab_owner != id => RoutingResult::GrabbedBy(get_name(grab_owner)),
            _ if record.jobs.is_in_transition() => RoutingResult::MidTransition,
            (None, _) if !self.is_available(id, view_id) => RoutingResult::Busy,
            _ if matching.is_empty() => variant.name().map_or(RoutingResult::NoVariant, RoutingResult::NoTransition),
            _ => RoutingResult::Outranked,
        };
        let pick_requirement = (result == RoutingResult::Outranked
            && matching.iter().all(|transition| transition.needs_node_under_pointer()))
        .then(|| (record.node(), matching[0].conditions[0].clone()));
        let node = record.node().and_then(|node| Some(self.nodes.get(node)?.name.clone()));
        Some((
            CandidateTrace { interactor: id, name: get_name(id), node, state: state.name.clone(), result },
            pick_requirement,
        ))
    }
}

impl Explanation {
    /// The result for `interactor` in the last form in which the event was offered.
    pub fn result(&self, interactor: InteractorId) -> Option<&RoutingResult> {
        self.attempts
            .last()?
            .candidate_traces
            .iter()
            .find(|entry| entry.interactor == interactor)
            .map(|entry| &entry.result)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.event)?;
        match self.outcome.taker {
            Taker::Nobody if self.event.class == EventClass::TOUCH && self.outcome.to_host => {
                write!(f, "not taken whole")?
            }
            Taker::Nobody => write!(f, "nobody took it")?,
            Taker::Fallback => write!(f, "taken by the legacy handler")?,
            Taker::Interactor(id) => {
                let mut candidates = self.attempts.iter().flat_map(|attempt| &attempt.candidate_traces);
                let name = candidates.find(|entry| entry.interactor == id).map_or("an interactor", |entry| &entry.name);
                write!(f, "taken by {name}")?;
            }
        }
        for (index, attempt) in self.attempts.iter().enumerate() {
            if index > 0 {
                write!(f, "\n  offered again as {}", attempt.event)?;
            } else if attempt.candidate_traces.is_empty() {
                write!(f, "\n  the view has no interactors")?;
            }
            for entry in &attempt.candidate_traces {
                write!(f, "\n  {entry}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for CandidateTrace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        if let Some(node) = self.node.as_ref().filter(|node| !node.is_empty() && **node != self.name) {
            write!(f, " on \"{node}\"")?;
        }
        write!(f, " in state {}: {}", self.state, self.result)
    }
}

impl fmt::Display for RoutingResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Took { target, actions, location } => {
                let actions: Vec<&str> = actions.iter().map(Name::as_str).collect();
                write!(f, "took it, to state {target} with actions [{}] ({location})", actions.join(", "))
            }
            Self::Hidden => write!(f, "hidden in this view"),
            Self::DisabledInView => write!(f, "disabled in this view"),
            Self::FallbackOwnsGesture => write!(f, "the legacy handler owns this gesture"),
            Self::CapturedBy(name) => write!(f, "the pointer is captured by {name}"),
            Self::GrabbedBy(name) => write!(f, "input is grabbed by {name}"),
            Self::Busy => write!(f, "busy with another pointer or view"),
            Self::MidTransition => write!(f, "one of its callbacks is still running"),
            Self::NoVariant => write!(f, "its config maps the event to no variant"),
            Self::NoTransition(variant) => write!(f, "no transition for the variant {variant} in this state"),
            Self::Rejected(reasons) => {
                f.write_str(&reasons.iter().map(RejectionReason::to_string).collect::<Vec<_>>().join("; "))
            }
            Self::Outranked => write!(f, "not offered the event, since an earlier interactor took it"),
        }
    }
}

impl fmt::Display for RejectionReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = match self.result {
            Some(true) => "is true, and must be false",
            Some(false) => "is false",
            None => "failed or is unbound",
        };
        write!(f, "the condition {} {result} ({})", self.condition.name, self.condition.location)
    }
}
