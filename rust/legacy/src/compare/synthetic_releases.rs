//! Computes the releases that a legacy handler receives instead of lost or cancelled ones.

use std::cell::RefCell;
use std::rc::Rc;

use relais_base::CallbackResult;
use relais_interaction::{Dispatcher, Error, Event, Fallback, Handover, Routing};
use relais_recording::RecordedInput;

/// A view without interactors that receives the same input as the compared view.
pub(super) struct ReleaseSynthesizer {
    view: Dispatcher,
    releases: Rc<ReleaseCollector>,
}

#[derive(Default)]
struct ReleaseCollector(RefCell<Vec<Event>>);

impl Fallback for ReleaseCollector {
    fn handle(&self, event: &Event, reason: Handover) -> CallbackResult<bool> {
        if reason == Handover::SyntheticRelease {
            self.0.borrow_mut().push(event.clone());
        }
        Ok(true)
    }
}

impl ReleaseSynthesizer {
    pub(super) fn new() -> Result<Self, Error> {
        let view = Dispatcher::detached();
        let releases = Rc::<ReleaseCollector>::default();
        view.set_routing(Routing::FallbackOnly)?;
        view.set_fallback(Some(releases.clone()))?;
        Ok(Self { view, releases })
    }

    /// Returns the synthetic releases that precede `input`.
    pub(super) fn process_input(&self, input: &RecordedInput) -> Vec<Event> {
        input.send(&self.view);
        self.releases.0.take()
    }
}
