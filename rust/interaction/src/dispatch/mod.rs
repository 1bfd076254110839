//! The path of an event: end the gestures whose release was lost, map the position, rewrite, route, hand over to the
//! fallback and the host, notify the observers, and then dispatch the posted events.

pub(crate) mod capture;
pub(crate) mod cursor;
pub(crate) mod explain;
pub(crate) mod handover;
pub(crate) mod jobs;
pub(crate) mod observe;
mod offer;
pub(crate) mod queue;
pub(crate) mod roles;
pub(crate) mod routing;
pub(crate) mod search;
pub(crate) mod touch;

use self::offer::{Offer, Role, Router};
use self::search::RouteResult;
use crate::registry::Registry;
use crate::registry::records::Rewriter;
use crate::{
    Buttons, Event, EventClass, Explanation, Input, InteractorId, Observed, Origin, Outcome, PointerId, Routing, Taker,
    ViewId, signal,
};

impl Registry {
    #[inline]
    pub fn dispatch_input(&self, view: ViewId, event: &mut Event) -> Outcome {
        let dispatch = || {
            self.notify_input_observers(view, Input::Event(event));
            self.dispatch_event(view, event, Origin::Input)
        };
        self.run_nested(view, true, dispatch).unwrap_or_default()
    }

    /// Offers an event to one interactor immediately, even in mid-transition.
    pub fn feed_event(&self, view: ViewId, id: InteractorId, mut event: Event) -> bool {
        let is_outermost = self.with_state(|state| state.queue.is_idle());
        let feed = || {
            self.fill_positions(view, &mut event);
            let is_taken = Router::new(self, view, &event).offer_event(id, &mut Offer::new(&event, Role::Addressee));
            self.revalidate_interactor(id);
            is_taken
        };
        self.run_nested(view, is_outermost, feed).unwrap_or(false)
    }

    /// Sets the event's world position, and its display position if its class has none.
    #[inline]
    pub fn fill_positions(&self, view: ViewId, event: &mut Event) {
        let host = self.with_state(|state| {
            let record = state.views.get(state.resolve_view(view))?;
            if !event.has_position() {
                event.position = record.pointer_position;
            }
            record.host.as_ref().filter(|_| event.world.is_none()).cloned()
        });
        if let Some(host) = host {
            event.world = self.try_call_hook(view, "mapping to the world", || host.display_to_world(event.position));
        }
    }

    fn dispatch_event(&self, view: ViewId, event: &mut Event, origin: Origin) -> Outcome {
        let entered = self.with_state(|state| {
            let record = state.views.get_mut(view)?;
            record.dispatch_depth += 1;
            let needs_repair = !record.forwarded_presses.is_empty()
                || record.routing.has_request()
                || event.class == EventClass::TOUCH
                || (event.is_pointer_event()
                    && has_no_prior_buttons(event)
                    && record.captures.find_for_event(event).is_some());
            Some((record.rewriter.clone(), needs_repair))
        });
        let Some((rewriter, needs_repair)) = entered else { return Outcome { to_host: true, ..Outcome::default() } };
        let mut host_releases =
            if needs_repair { self.repair_lost_releases(view, event, origin) } else { Buttons::empty() };
        let original_position = event.has_position().then_some(event.position);
        self.fill_positions(view, event);
        if let Some(rewriter) = rewriter {
            self.rewrite_event(view, event, &*rewriter);
        }
        let event = &*event;

        let (routes_to_interactors, needs_explanation) = self.with_state(|state| {
            let Some(record) = state.views.get_mut(view) else { return (false, false) };
            if let Some(position) = original_position {
                record.pointer_position = position;
                record.is_pointer_inside = true;
            } else if event.signal() == Some(signal::LEAVE) {
                record.is_pointer_inside = false;
            }
            let routes_to_interactors = match record.routing.mode() {
                Routing::FallbackOnly => false,
                Routing::Shadow => true,
                Routing::Hybrid | Routing::InteractorsOnly => !record.forwarded_presses.fallback_owns_gesture(event),
            };
            (routes_to_interactors, state.has_explanation_observer(view))
        });
        let mut router = Router::new(self, view, event);
        router.trace = needs_explanation.then(Box::default);
        let result = if routes_to_interactors {
            router.route_event()
        } else {
            router.begin_attempt(event, None);
            RouteResult::default()
        };
        host_releases |= router.host_releases;
        let trace = router.trace.take();
        drop(router);

        let mut outcome = match origin {
            Origin::Posted => result.to_outcome(),
            _ => self.hand_over_event(view, event, result),
        };
        let explanation = trace.map(|trace| Explanation {
            event: event.clone(),
            view,
            origin,
            attempts: trace.into_attempts(),
            outcome,
        });
        self.notify_observers(&Observed { event, view, taker: outcome.taker, origin }, explanation.as_ref());
        // Under shadow routing the fallback needs its finger, even if an interactor has captured the whole touch.
        if event.class == EventClass::TOUCH
            && !outcome.is_taken()
            && (outcome.to_host || !result.is_whole_touch_captured)
        {
            outcome = self.split_touch(view, event);
        }
        outcome.host_releases |= host_releases;

        self.leave_view(view);
        outcome
    }

    #[inline]
    fn leave_view(&self, view: ViewId) {
        let has_routing_request = self.with_state(|state| {
            state.views.get_mut(view).is_some_and(|record| {
                record.dispatch_depth -= 1;
                record.routing.has_request()
            })
        });
        if has_routing_request {
            self.apply_routing_request_if_idle(view, 0);
        }
    }

    fn rewrite_event(&self, view: ViewId, event: &mut Event, rewriter: &Rewriter) {
        let mut rewritten = event.clone();
        if self.try_call_hook(view, "rewriting an event", || rewriter(&mut rewritten)).is_some() {
            let is_world_position_stale = rewritten.position != event.position && rewritten.world == event.world;
            *event = rewritten;
            if is_world_position_stale {
                event.world = None;
                self.fill_positions(view, event);
            }
        }
    }

    /// Ends the gestures whose release `event` shows to be lost. Returns the buttons to release in the host.
    fn repair_lost_releases(&self, view: ViewId, event: &Event, origin: Origin) -> Buttons {
        let mut host_releases = Buttons::empty();
        if event.class == EventClass::TOUCH {
            host_releases = self.begin_touch(view, event);
        } else if event.is_pointer_event() {
            if has_no_prior_buttons(event) {
                self.cancel_captures(view, |capture| capture.pointer == event.pointer);
            }
            if origin != Origin::Posted {
                let held_buttons =
                    if event.is_press() { event.buttons - event.button } else { event.buttons | event.button };
                host_releases = self.synthesize_releases(view, |pointer| pointer == event.pointer, !held_buttons);
            }
        }
        self.apply_routing_request_if_idle(view, 1);
        host_releases
    }

    /// Cancels the captures and forwarded presses of the selected pointers. Returns the buttons to release in the host.
    fn cancel_pointers(&self, view: ViewId, is_selected: fn(PointerId) -> bool) -> Buttons {
        self.cancel_captures(view, |capture| is_selected(capture.pointer));
        self.synthesize_releases(view, is_selected, Buttons::all())
    }

    /// Cancels the gestures of the selected pointers, and notifies the observers.
    pub fn interrupt_view(&self, view: ViewId, is_selected: fn(PointerId) -> bool) -> Outcome {
        let mut outcome = Outcome::default();
        self.defer_posted_events(|| {
            self.notify_observers_of_interruption(view, is_selected);
            let interrupted_taker = self.with_state(|state| {
                let record = state.views.get(view)?;
                match record.captures.iter().find(|capture| is_selected(capture.pointer)) {
                    Some(capture) if !record.routing.is_shadow() => Some(Taker::Interactor(capture.owner)),
                    _ => record.forwarded_presses.has_pending_releases().then_some(Taker::Nobody),
                }
            });
            outcome.host_releases = self.cancel_pointers(view, is_selected);
            if let Some(taker) = interrupted_taker {
                outcome.taker = taker;
                let mut event = Event::internal(signal::CANCEL);
                self.fill_positions(view, &mut event);
                self.notify_observers(&Observed { event: &event, view, taker, origin: Origin::Interruption }, None);
            }
            self.apply_routing_request_if_idle(view, 0);
        });
        outcome
    }
}

/// Whether a pointer event shows that no button was held before it.
#[inline]
fn has_no_prior_buttons(event: &Event) -> bool {
    event.class != EventClass::RELEASE && (event.buttons - event.button).is_empty()
}
