//! The offer of one event to one interactor: matching, conditions, the state change, and actions.

use relais_base::catch_panic;
use smallvec::SmallVec;

use super::capture::Capture;
use super::explain::{RejectionReason, Trace};
use super::queue::RunningInteractor;
use super::search::SearchBuffers;
use crate::registry::callbacks::Callback;
use crate::registry::{DispatchState, Registry};
use crate::{
    Action, Buttons, CallbackError, Condition, Config, Context, Event, EventClass, InteractorId, Location, Modifiers,
    Name, NodeId, Pattern, Report, StateMode, Transition, ViewId, signal,
};

/// Routes one event in one view.
pub(super) struct Router<'a> {
    pub registry: &'a Registry,
    pub view: ViewId,
    /// The event as it arrived, before it was offered again in another form.
    pub original_event: &'a Event,
    /// Taken from the pool when a search or a pick first needs them.
    pub buffers: Option<Box<SearchBuffers>>,
    pub has_picked: bool,
    pub trace: Option<Box<Trace>>,
    /// The buttons to release in the host because an interactor took a whole touch.
    pub host_releases: Buttons,
}

/// The role in which an interactor is offered an event.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// One of several receivers. It must be available, and it captures a press that it takes.
    Candidate,
    /// The capture owner, or an interactor that is fed the event directly.
    Addressee,
    /// It is being cancelled on this node. Only a transition that names `Cancel` matches.
    Cancelled(Option<NodeId>),
}

/// One form of the event, with a cache of the matching transitions of the most recent bucket.
pub(super) struct Offer<'a> {
    pub event: &'a Event,
    role: Role,
    /// The pattern, config and state index for which `transition_indexes` is valid.
    bucket: Option<(Pattern, Config, usize)>,
    transition_indexes: SmallVec<u32, 16>,
}

impl<'a> Offer<'a> {
    #[inline]
    pub fn new(event: &'a Event, role: Role) -> Self {
        Self { event, role, bucket: None, transition_indexes: SmallVec::new() }
    }

    #[inline]
    fn match_transitions(&mut self, pattern: &Pattern, config: &Config, state_index: usize) {
        if self.bucket.as_ref().is_some_and(|cached| (&cached.0, &cached.1, cached.2) == (pattern, config, state_index))
        {
            return;
        }
        let class = self.event.class;
        let variant = config.variant_of(self.event);
        let transitions = || pattern.states()[state_index].transitions.iter().enumerate();
        self.transition_indexes.clear();
        for (index, _) in transitions().filter(|(_, transition)| transition.matches_exactly(class, variant)) {
            self.transition_indexes.push(index as u32);
        }
        if !matches!(self.role, Role::Cancelled(_)) {
            for (index, _) in transitions().filter(|(_, transition)| transition.matches_wildcard(class, variant)) {
                self.transition_indexes.push(index as u32);
            }
        }
        self.bucket = Some((pattern.clone(), config.clone(), state_index));
    }
}

/// The interactor that is offered an event, and the event in the offered form.
#[derive(Clone, Copy)]
struct Recipient<'a> {
    id: InteractorId,
    node: Option<NodeId>,
    event: &'a Event,
}

/// The results of the conditions already evaluated in one offer, with `None` for a failure.
type ConditionCache<'a> = SmallVec<(&'a Name, Option<bool>), 16>;

impl DispatchState {
    /// Whether the interactor is a candidate for routing: visible, in no transition, and in no other pointer's gesture.
    #[inline]
    pub(super) fn is_available(&self, id: InteractorId, view_id: ViewId) -> bool {
        let Some(record) = self.interactors.get(id) else { return false };
        !record.jobs.is_in_transition()
            && (record.gesture.is_none() || record.is_multi_pointer)
            && self.views.get(view_id).is_some_and(|view| self.is_visible(record, view_id, view))
    }
}

impl<'a> Router<'a> {
    #[inline]
    pub fn new(registry: &'a Registry, view: ViewId, original_event: &'a Event) -> Self {
        Self {
            registry,
            view,
            original_event,
            buffers: None,
            has_picked: false,
            trace: None,
            host_releases: Buttons::empty(),
        }
    }

    pub fn offer_cancel(registry: &Registry, view: ViewId, id: InteractorId, node: Option<NodeId>) -> bool {
        thread_local! {
            static CANCEL: Event = Event::internal(signal::CANCEL);
        }
        let mut event = CANCEL.try_with(Event::clone).unwrap_or_else(|_| Event::internal(signal::CANCEL));
        registry.fill_positions(view, &mut event);
        Router::new(registry, view, &event).offer_event(id, &mut Offer::new(&event, Role::Cancelled(node)))
    }

    /// Offers `event` to the capture owner, and then without the buttons and modifiers added since its press.
    #[inline]
    pub fn offer_to_capture_owner(&mut self, event: &Event, capture: Capture) -> bool {
        if self.offer_event(capture.owner, &mut Offer::new(event, Role::Addressee)) {
            return true;
        }
        let forms: &[(Buttons, Modifiers)] = match event.class {
            EventClass::MOVE if event.buttons.contains(capture.button) => &[(capture.buttons, capture.modifiers)],
            EventClass::RELEASE if event.button == capture.button => {
                &[(capture.buttons - capture.button, capture.modifiers), Default::default()]
            }
            _ => &[],
        };
        forms.iter().enumerate().any(|(index, &(buttons, modifiers))| {
            if (buttons, modifiers) == (event.buttons, event.modifiers)
                || forms[..index].contains(&(buttons, modifiers))
            {
                return false;
            }
            let retried_event = Event { buttons, modifiers, ..event.clone() };
            self.begin_attempt(&retried_event, Some(capture.owner));
            self.offer_event(capture.owner, &mut Offer::new(&retried_event, Role::Addressee))
        })
    }

    /// Returns whether the interactor took the event.
    #[inline]
    pub fn offer_event(&mut self, id: InteractorId, offer: &mut Offer<'_>) -> bool {
        let view = self.view;
        let started = self.registry.with_state(|state| {
            if offer.role == Role::Candidate && !state.is_available(id, view) {
                return None;
            }
            let record = state.interactors.get(id)?;
            let pattern = record.pattern.as_ref()?;
            let state_index = state.get_state_index(id, record, state.views.get(view));
            offer.match_transitions(pattern, record.configs.effective(), state_index);
            let first_transition =
                &pattern.states()[state_index].transitions[*offer.transition_indexes.first()? as usize];
            // Fetched here, which saves a second lookup in the commonest case: one condition that returns false.
            let first_condition = first_transition.conditions.first().filter(|condition| !condition.built_in);
            let first_callback = first_condition.and_then(|condition| record.conditions.get(&condition.name));
            let node = if let Role::Cancelled(node) = offer.role { node } else { record.node() };
            state.interactors[id].jobs.begin_transition();
            Some((node, first_callback))
        });
        let (Some((node, mut first_callback)), Some((pattern, _, state_index))) = (started, &offer.bucket) else {
            return false;
        };
        let recipient = Recipient { id, node, event: offer.event };
        let mut cache = ConditionCache::new();
        let mut is_taken = false;
        for &index in &offer.transition_indexes {
            let transition = &pattern.states()[*state_index].transitions[index as usize];
            if transition
                .conditions
                .iter()
                .all(|condition| self.check_condition(recipient, condition, first_callback.take(), &mut cache))
            {
                is_taken = self.run_transition(recipient, offer.role, (pattern, *state_index), transition);
                break;
            }
        }
        let has_jobs = self.registry.with_state(|state| {
            state.interactors.get_mut(id).is_some_and(|record| {
                record.jobs.end_transition();
                !record.jobs.is_empty()
            })
        });
        if has_jobs {
            self.registry.run_pending_jobs(id);
        }
        is_taken
    }

    /// `callback` is that of `condition`, if the caller has already looked it up.
    #[inline]
    fn check_condition<'p>(
        &mut self,
        recipient: Recipient<'_>,
        condition: &'p Condition,
        callback: Option<Callback<bool>>,
        cache: &mut ConditionCache<'p>,
    ) -> bool {
        let result = if condition.built_in {
            Some(self.is_over_node(recipient.node))
        } else if let Some(&(_, result)) = cache.iter().find(|(name, _)| **name == condition.name) {
            result
        } else {
            let result = self.evaluate_condition(recipient, condition, callback);
            cache.push((&condition.name, result));
            result
        };
        let is_satisfied = result == Some(!condition.inverted);
        if !is_satisfied && let Some(trace) = &mut self.trace {
            trace.record_rejection(recipient.id, RejectionReason { condition: condition.clone(), result });
        }
        is_satisfied
    }

    #[inline]
    fn evaluate_condition(
        &self,
        recipient: Recipient<'_>,
        condition: &Condition,
        callback: Option<Callback<bool>>,
    ) -> Option<bool> {
        let name = &condition.name;
        let find_callback =
            || self.registry.with_state(|state| state.interactors.get(recipient.id)?.conditions.get(name));
        let Some(callback) = callback.or_else(find_callback) else {
            self.report_unbound_condition(recipient.id, condition);
            return None;
        };
        let context = self.create_context(recipient, name, &[]);
        let mut result = None;
        if let Err(error) = catch_panic(|| callback(&context).map(|value| result = Some(value))) {
            self.report_failure("condition", name, &condition.location, error);
        }
        result
    }

    /// Returns false if a condition has changed the interactor so that `transition` no longer applies.
    fn run_transition(
        &mut self,
        recipient: Recipient<'_>,
        role: Role,
        source_state: (&Pattern, usize),
        transition: &Transition,
    ) -> bool {
        let Recipient { id, event, .. } = recipient;
        let Self { registry, view, .. } = *self;
        let (pattern, source_index) = source_state;
        let is_candidate = role == Role::Candidate;
        let takes_whole_touch = is_candidate && event.class == EventClass::TOUCH;
        if takes_whole_touch {
            self.host_releases |= registry.cancel_other_finger_gestures(view, id);
        }
        let begins_capture = is_candidate && (event.is_press() || (takes_whole_touch && !event.buttons.is_empty()));
        let entered = registry.with_state(|state| {
            let record = state.interactors.get(id)?;
            let view_record = state.views.get(view);
            let is_present =
                !is_candidate || view_record.is_some_and(|view_record| state.is_visible(record, view, view_record));
            if !is_present || (record.pattern.as_ref()?, state.get_state_index(id, record, view_record)) != source_state
            {
                return None;
            }
            let is_shadow = view_record.is_some_and(|view_record| view_record.routing.is_shadow());
            let notifies_state = !is_shadow && record.state_listeners.is_some() && transition.target != source_index;
            state.enter_state(id, view, transition.target);
            let new_gesture = if begins_capture { state.begin_capture(id, view, event, source_state) } else { None };
            // The gesture of a capture owner is removed from its record before its release or its cancel is offered.
            let is_in_gesture = !is_candidate || state.interactors[id].gesture.is_some();
            let outer_interactor = state.queue.replace_running_interactor(Some(RunningInteractor { id, view }));
            Some((is_shadow, notifies_state, new_gesture, is_in_gesture, outer_interactor))
        });
        let Some((is_shadow, notifies_state, new_gesture, is_in_gesture, outer_interactor)) = entered else {
            return false;
        };
        if let Some(trace) = &mut self.trace {
            trace.record_transition(id, pattern, transition);
        }
        if let Some((info, listener)) = new_gesture {
            registry.call_listener(view, || listener.gesture_began(info));
        }
        if takes_whole_touch {
            registry.merge_finger_captures(view, id);
        }
        if notifies_state {
            registry.notify_state_listeners(id, view);
        }
        if !is_shadow {
            let is_grab_state = |index: usize| pattern.states()[index].mode == StateMode::GrabInput;
            let is_in_grab = is_grab_state(source_index) || is_grab_state(transition.target);
            if is_in_grab || (is_in_gesture && !transition.actions.is_empty()) {
                self.run_actions_with_listener(recipient, transition, is_in_grab);
            } else {
                self.run_actions(recipient, transition);
            }
        }
        registry.with_state(|state| state.queue.replace_running_interactor(outer_interactor));
        true
    }

    /// Runs the actions between two notifications of the storage's listener.
    fn run_actions_with_listener(&self, recipient: Recipient<'_>, transition: &Transition, is_in_grab: bool) {
        let Recipient { id, event, .. } = recipient;
        let Self { registry, view, .. } = *self;
        let listener = registry.with_state(|state| {
            let grab_listener = state.interactors.get(id)?.grab_listener.as_ref().map(|(_, listener)| listener.clone());
            let listener = grab_listener.or_else(|| state.get_view_storage(view)?.listener.clone())?;
            let record = &mut state.interactors[id];
            if is_in_grab {
                record.grab_listener =
                    (record.is_grabbing() || record.gesture.is_some()).then(|| (view, listener.clone()));
            }
            Some(listener)
        });
        let Some(listener) = listener else { return self.run_actions(recipient, transition) };
        let is_escape = || event.key().is_some_and(|key| &*key.name == "Escape");
        let is_cancelled = is_in_grab && (event.signal() == Some(signal::CANCEL) || is_escape());
        registry.call_listener(view, || listener.actions_will_run(id, is_in_grab));
        self.run_actions(recipient, transition);
        registry.call_listener(view, || listener.actions_finished(id, is_cancelled));
    }

    #[inline]
    fn run_actions(&self, recipient: Recipient<'_>, transition: &Transition) {
        for action in &transition.actions {
            let name = &action.name;
            match self.registry.with_state(|state| Some(state.interactors.get(recipient.id)?.actions.get(name))) {
                None => return,
                Some(None) => self.report_unbound_action(recipient.id, action),
                Some(Some(callback)) => {
                    let context = self.create_context(recipient, name, &action.params);
                    if let Err(error) = catch_panic(|| callback(&context)) {
                        return self.report_failure("action", name, &action.location, error);
                    }
                }
            }
        }
    }

    #[inline]
    fn create_context<'c>(
        &'c self,
        recipient: Recipient<'c>,
        name: &'c Name,
        params: &'c [(Name, Name)],
    ) -> Context<'c> {
        let Recipient { id: interactor, node, event } = recipient;
        let Self { registry, view, original_event, .. } = *self;
        Context { registry, event, original_event, view, interactor, node, name, params }
    }

    #[cold]
    fn report_failure(&self, kind: &str, name: &Name, location: &Location, error: CallbackError) {
        let message = format!("the {kind} \"{name}\" failed: {error}");
        self.registry.send_report(self.view, &Report::error("callback-failed", Some(location), message));
    }

    #[cold]
    fn report_unbound_action(&self, id: InteractorId, Action { name, location, .. }: &Action) {
        if self
            .registry
            .with_state(|state| state.interactors.get_mut(id).is_some_and(|record| record.actions.mark_reported(name)))
        {
            let message = format!("nothing is bound to the action \"{name}\"");
            self.registry.send_report(self.view, &Report::warning("unbound-action", location, message));
        }
    }

    #[cold]
    fn report_unbound_condition(&self, id: InteractorId, Condition { name, location, .. }: &Condition) {
        if self.registry.with_state(|state| {
            state.interactors.get_mut(id).is_some_and(|record| record.conditions.mark_reported(name))
        }) {
            let message = format!("nothing is bound to the condition \"{name}\", so its transition is never taken");
            self.registry.send_report(self.view, &Report::error("unbound-condition", Some(location), message));
        }
    }
}
