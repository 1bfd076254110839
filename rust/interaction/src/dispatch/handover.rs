//! Forwarding of input to the fallback and the host. Whichever of them receives a press also receives its release.

use std::rc::Rc;

use kurbo::Point;
use smallvec::SmallVec;

use super::search::RouteResult;
use crate::registry::Registry;
use crate::registry::records::ViewRecord;
use crate::{
    Buttons, Event, EventClass, Fallback, Handover, Interactor, Modifiers, Outcome, PointerId, Routing, Taker, ViewId,
};

const FALLBACK_DESCRIPTION: &str = "the legacy handler";

type Releases = SmallVec<Event, 2>;

/// The presses of one view that were forwarded and not yet released, by pointer.
#[derive(Default)]
pub(crate) struct ForwardedPresses(SmallVec<PointerPresses, 2>);

#[derive(Clone, Copy, Default)]
struct PointerPresses {
    pointer: PointerId,
    fallback_buttons: Buttons,
    host_buttons: Buttons,
    /// The fallback accepted one of the presses, so interactors are skipped.
    is_accepted_by_fallback: bool,
    /// Released synthetically, so a real release that still arrives must not be forwarded as well.
    released_buttons: Buttons,
    modifiers: Modifiers,
    timestamp: u64,
}

/// Which receivers had the press of a button that is being released.
#[derive(Clone, Copy, Default)]
struct PendingRelease {
    for_fallback: bool,
    for_host: bool,
}

/// The decision about one event, made before the fallback is called.
struct HandoverPlan {
    is_shadow: bool,
    /// No interactor keeps the event from the fallback and the host.
    is_forwarded: bool,
    pending_release: PendingRelease,
    fallback: Option<Rc<dyn Fallback>>,
    reason: Handover,
}

impl PointerPresses {
    fn has_pending_releases(&self) -> bool {
        !(self.fallback_buttons | self.host_buttons).is_empty()
    }

    fn release_in_fallback(&mut self, button: Buttons) {
        self.fallback_buttons -= button;
        self.is_accepted_by_fallback &= !self.fallback_buttons.is_empty();
    }

    fn release_button(&mut self, button: Buttons) -> PendingRelease {
        let pending_release = PendingRelease {
            for_fallback: self.fallback_buttons.intersects(button),
            for_host: self.host_buttons.intersects(button),
        };
        self.release_in_fallback(button);
        self.host_buttons -= button;
        pending_release
    }
}

impl ForwardedPresses {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_pending_releases(&self) -> bool {
        self.0.iter().any(PointerPresses::has_pending_releases)
    }

    /// Whether the fallback owns the gesture of any pointer.
    pub fn fallback_owns_any_gesture(&self) -> bool {
        self.0.iter().any(|presses| presses.is_accepted_by_fallback)
    }

    /// Whether the fallback owns the gesture to which `event` belongs.
    #[inline]
    pub fn fallback_owns_gesture(&self, event: &Event) -> bool {
        let includes_event = |pointer: PointerId| {
            pointer == event.pointer
                || !event.has_position()
                || (pointer.is_finger() && event.class == EventClass::TOUCH)
        };
        self.0.iter().any(|presses| presses.is_accepted_by_fallback && includes_event(presses.pointer))
    }

    fn get_or_insert(&mut self, pointer: PointerId) -> &mut PointerPresses {
        let index = self.0.iter().position(|presses| presses.pointer == pointer).unwrap_or_else(|| {
            // Finger ids are not reused, so the entries of lifted fingers would accumulate.
            self.0.retain(|presses| presses.has_pending_releases() || !presses.pointer.is_finger());
            self.0.push(PointerPresses { pointer, ..PointerPresses::default() });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    /// Marks `buttons` of the selected pointers as released in the host. Returns those that were pressed there.
    fn take_host_releases(&mut self, is_selected: impl Fn(PointerId) -> bool, buttons: Buttons) -> Buttons {
        let mut host_releases = Buttons::empty();
        for presses in self.0.iter_mut().filter(|presses| is_selected(presses.pointer)) {
            let pressed_buttons = presses.host_buttons & buttons;
            presses.host_buttons -= pressed_buttons;
            presses.released_buttons |= pressed_buttons;
            host_releases |= pressed_buttons;
        }
        host_releases
    }

    /// Marks `buttons` of the selected pointers as released in the fallback. Returns a release event at `position`
    /// for each that was pressed there.
    fn take_fallback_releases(
        &mut self,
        is_selected: impl Fn(PointerId) -> bool,
        buttons: Buttons,
        position: Point,
    ) -> Releases {
        let mut releases = Releases::new();
        for presses in self.0.iter_mut().filter(|presses| is_selected(presses.pointer)) {
            for button in presses.fallback_buttons & buttons {
                presses.release_in_fallback(button);
                presses.released_buttons |= button;
                let PointerPresses { pointer, fallback_buttons, modifiers, timestamp, .. } = *presses;
                releases.push(Event {
                    buttons: fallback_buttons,
                    pointer,
                    modifiers,
                    timestamp,
                    ..Event::release(button, position)
                });
            }
        }
        releases
    }
}

/// Decides who receives `event` after the interactors, and records its press or release.
fn plan_handover(view: &mut ViewRecord, event: &Event, result: RouteResult) -> HandoverPlan {
    let is_shadow = view.routing.is_shadow();
    let mut is_forwarded = (is_shadow || (result.taker.is_none() && !result.is_exclusive))
        && (!event.pointer.is_finger() || view.touch.is_first_finger(event.pointer));
    let is_fallback_class = event.is_pointer_event()
        || matches!(event.class, EventClass::WHEEL | EventClass::KEY | EventClass::KEY_RELEASE);
    let fallback =
        view.fallback.clone().filter(|_| is_fallback_class && view.routing.mode() != Routing::InteractorsOnly);
    let fallback_owns_gesture = view.forwarded_presses.fallback_owns_gesture(event);
    let mut pending_release = PendingRelease::default();
    if event.is_pointer_event() && (!view.forwarded_presses.is_empty() || (is_forwarded && event.is_press())) {
        let presses = view.forwarded_presses.get_or_insert(event.pointer);
        presses.modifiers = event.modifiers;
        presses.timestamp = event.timestamp;
        if event.class == EventClass::RELEASE {
            pending_release = presses.release_button(event.button);
            is_forwarded &= pending_release.for_fallback
                || pending_release.for_host
                || !presses.released_buttons.intersects(event.button);
            presses.released_buttons -= event.button;
        } else if event.is_press() {
            presses.released_buttons -= event.button;
            // Recorded before the call, so that a dialog which the fallback opens finds a press to release.
            if is_forwarded && fallback.is_some() {
                presses.fallback_buttons |= event.button;
            }
        }
        view.forwarded_presses
            .0
            .retain(|presses| presses.has_pending_releases() || !presses.released_buttons.is_empty());
    }
    let reason = match (is_forwarded, fallback_owns_gesture) {
        (false, _) => Handover::PendingRelease,
        (true, true) => Handover::OwnedGesture,
        (true, false) => Handover::Unclaimed,
    };
    HandoverPlan { is_shadow, is_forwarded, pending_release, fallback, reason }
}

impl Registry {
    /// Sends the fallback a synthetic release for each of `buttons` that the selected pointers have pressed in it.
    /// Returns the buttons to release in the host.
    pub(super) fn synthesize_releases(
        &self,
        view: ViewId,
        is_selected: impl Fn(PointerId) -> bool,
        buttons: Buttons,
    ) -> Buttons {
        let mut host_releases = Buttons::empty();
        let delivery = self.with_state(|state| {
            let record = state.views.get_mut(view)?;
            host_releases = record.forwarded_presses.take_host_releases(&is_selected, buttons);
            let releases =
                record.forwarded_presses.take_fallback_releases(&is_selected, buttons, record.pointer_position);
            Some((releases, record.fallback.clone()?))
        });
        if let Some((releases, fallback)) = delivery {
            self.send_releases(view, releases, &*fallback);
        }
        host_releases
    }

    /// Replaces `fallback` before sending the old one its synthetic releases, so a re-entrant press cannot reach it.
    pub fn set_fallback(&self, view: ViewId, mut fallback: Option<Rc<dyn Fallback>>) {
        let releases = self.with_state(|state| {
            let record = state.views.get_mut(view)?;
            std::mem::swap(&mut record.fallback, &mut fallback);
            Some(record.forwarded_presses.take_fallback_releases(|_| true, Buttons::all(), record.pointer_position))
        });
        if let Some(releases) = releases
            && let Some(old_fallback) = fallback
        {
            self.send_releases(view, releases, &*old_fallback);
        }
    }

    fn send_releases(&self, view: ViewId, releases: Releases, fallback: &dyn Fallback) {
        for mut release in releases {
            self.fill_positions(view, &mut release);
            self.try_call_hook(view, FALLBACK_DESCRIPTION, || fallback.handle(&release, Handover::SyntheticRelease));
        }
    }

    /// Decides who else receives real input after the interactors, and calls the fallback.
    #[inline]
    pub(super) fn hand_over_event(&self, view: ViewId, event: &Event, result: RouteResult) -> Outcome {
        let plan = self.with_state(|state| {
            let record = state.views.get_mut(view)?;
            let ends_with_interactor =
                result.taker.is_some() && !record.routing.is_shadow() && record.forwarded_presses.is_empty();
            (!ends_with_interactor).then(|| plan_handover(record, event, result))
        });
        match plan {
            Some(plan) => self.forward_event(view, event, result, plan),
            None => result.to_outcome(),
        }
    }

    fn forward_event(&self, view: ViewId, event: &Event, result: RouteResult, plan: HandoverPlan) -> Outcome {
        let HandoverPlan { is_shadow, is_forwarded, pending_release, fallback, reason } = plan;
        let mut is_accepted = false;
        if let Some(fallback) = fallback.filter(|_| is_forwarded || pending_release.for_fallback) {
            is_accepted =
                self.try_call_hook(view, FALLBACK_DESCRIPTION, || fallback.handle(event, reason)).unwrap_or(true);
            if is_shadow {
                let shadow_taker = result.taker.map(|id| Interactor::new_non_owning(self, id));
                self.call_hook(view, FALLBACK_DESCRIPTION, || {
                    fallback.shadowed(event, shadow_taker.as_ref(), is_accepted)
                });
            }
        }
        if is_forwarded && event.is_press() {
            self.with_state(|state| {
                let Some(record) = state.views.get_mut(view) else { return };
                let presses = record.forwarded_presses.get_or_insert(event.pointer);
                presses.is_accepted_by_fallback |= is_accepted && presses.fallback_buttons.intersects(event.button);
                if !is_accepted {
                    presses.host_buttons |= event.button;
                }
            });
        }
        let taker = match result.taker {
            Some(id) if !is_shadow => Taker::Interactor(id),
            _ if is_accepted => Taker::Fallback,
            _ => Taker::Nobody,
        };
        Outcome {
            taker,
            to_host: pending_release.for_host || (is_forwarded && !is_accepted),
            host_releases: Buttons::empty(),
        }
    }
}
