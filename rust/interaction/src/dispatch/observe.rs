//! Observers, which receive events without taking them.
//!
//! Each view, each storage and the thread has its own list, so an event visits only the observers of its view.

use std::rc::Rc;

use relais_base::{Subscribers, Subscription};

use crate::registry::records::LastOwner;
use crate::registry::{DispatchState, Registry};
use crate::{
    CallbackResult, Dispatcher, Error, Event, Explanation, Interactor, InteractorId, PointerId, StorageId, Taker,
    ViewId,
};

/// The views whose events an observer receives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every view of this thread.
    All,
    /// One view.
    View(ViewId),
    /// The views that show this data storage at the time of the event.
    Storage(StorageId),
}

/// The source of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The event was passed to [`Dispatcher::dispatch`].
    Input,
    /// The event was posted.
    Posted,
    /// The event is one finger of a touch event that was not taken whole.
    Split,
    /// The event is the `Cancel` that represents the interruption of a gesture.
    Interruption,
}

/// An event after routing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Observed<'a> {
    /// The event, as rewritten.
    pub event: &'a Event,
    /// The view in which it was routed.
    pub view: ViewId,
    /// The receiver that took it.
    pub taker: Taker,
    /// Its source.
    pub origin: Origin,
}

/// Real input before rewriting and routing, which is sufficient to replay a run.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// A call of [`Dispatcher::dispatch`].
    Event(&'a Event),
    /// A call of [`Dispatcher::interrupt`].
    Interrupt,
    /// A call of [`Dispatcher::cancel_touch`].
    TouchCancel,
}

type InputCallback = dyn Fn(ViewId, Input<'_>) -> CallbackResult;
type RoutedCallback = dyn Fn(&Observed<'_>) -> CallbackResult;
type ExplanationCallback = dyn Fn(&Explanation) -> CallbackResult;

enum Observer {
    Input(Box<InputCallback>),
    Routed(Box<RoutedCallback>),
    Explanation(Box<ExplanationCallback>),
    Pattern(PatternObserver),
}

/// An interactor that is the only tool of a private view, to which the observed events are copied.
struct PatternObserver {
    mirror: Dispatcher,
    interactor: InteractorId,
}

impl Drop for PatternObserver {
    fn drop(&mut self) {
        let registry = self.mirror.registry();
        _ = self.mirror.remove_tool(&Interactor::new_non_owning(registry, self.interactor));
        // Closing the private view must not free an interactor whose creator still has its handle.
        registry.with_state(|state| {
            if let Some(record) = state.interactors.get_mut(self.interactor)
                && record.last_owner == LastOwner::View(self.mirror.id())
            {
                record.last_owner = LastOwner::None;
            }
        });
    }
}

/// The observers of one [`Scope`].
#[derive(Default)]
pub(crate) struct Observers(Subscribers<Observer>);

impl Observers {
    /// Drops the observers, so the registry must not be borrowed.
    pub fn clear(&self) {
        self.0.clear();
    }
}

impl Scope {
    /// Calls `observer` with every event after it has been routed.
    pub fn observe(self, observer: impl Fn(&Observed<'_>) + 'static) -> Result<Subscription, Error> {
        let callback = move |observed: &Observed<'_>| {
            observer(observed);
            Ok(())
        };
        self.subscribe("Scope::observe", Observer::Routed(Box::new(callback)))
    }

    /// As [`Scope::observe`], for an observer that can fail.
    pub fn try_observe(
        self,
        observer: impl Fn(&Observed<'_>) -> CallbackResult + 'static,
    ) -> Result<Subscription, Error> {
        self.subscribe("Scope::try_observe", Observer::Routed(Box::new(observer)))
    }

    /// Runs the pattern of `interactor` on every event after it has been routed. The interactor takes no events from
    /// others, and is removed from its node or view.
    pub fn observe_with(self, interactor: &Interactor) -> Result<Subscription, Error> {
        const CALL: &str = "Scope::observe_with";
        self.get_subscribers(CALL)?;
        let registry = Registry::current();
        registry.check_id(interactor.id(), CALL, "interactor")?;
        let mirror = Dispatcher::detached();
        registry.with_record(mirror.id(), CALL, |record| record.mirrored_view = Some(ViewId::default()))?;
        mirror.add_tool(interactor)?;
        self.subscribe(CALL, Observer::Pattern(PatternObserver { mirror, interactor: interactor.id() }))
    }

    /// Calls `observer` with real input before it is rewritten and routed.
    pub fn on_input(
        self,
        observer: impl Fn(ViewId, Input<'_>) -> CallbackResult + 'static,
    ) -> Result<Subscription, Error> {
        self.subscribe("Scope::on_input", Observer::Input(Box::new(observer)))
    }

    /// Calls `observer` with the explanation of every event. During the subscription, the cost of each event in this
    /// scope is linear in the number of interactors.
    pub fn on_explanation(
        self,
        observer: impl Fn(&Explanation) -> CallbackResult + 'static,
    ) -> Result<Subscription, Error> {
        self.subscribe("Scope::on_explanation", Observer::Explanation(Box::new(observer)))
    }

    fn subscribe(self, call: &'static str, observer: Observer) -> Result<Subscription, Error> {
        Ok(self.get_subscribers(call)?.subscribe(Rc::new(observer)))
    }

    fn get_subscribers(self, call: &'static str) -> Result<Subscribers<Observer>, Error> {
        let registry = Registry::current();
        match self {
            Self::All => Ok(registry.with_state(|state| state.observers.0.clone())),
            Self::View(view) => registry.with_record(view, call, |record| record.observers.0.clone()),
            Self::Storage(storage) => registry.with_record(storage, call, |record| record.observers.0.clone()),
        }
    }
}

impl DispatchState {
    /// The observers of `view` in order of subscription, or `None` if it has none.
    #[inline]
    fn iter_observers(&self, view: ViewId) -> Option<impl Iterator<Item = Rc<Observer>> + use<>> {
        let record = self.views.get(view).filter(|record| record.mirrored_view.is_none())?;
        let storage = record.storage_id().and_then(|storage| self.storages.get(storage));
        let lists = [Some(&self.observers), storage.map(|storage| &storage.observers), Some(&record.observers)]
            .map(|observers| observers.map(|observers| &observers.0).filter(|list| !list.is_empty()));
        lists.iter().any(Option::is_some).then(|| Subscribers::iter_merged(lists))
    }

    #[inline]
    pub(super) fn has_explanation_observer(&self, view: ViewId) -> bool {
        self.iter_observers(view)
            .is_some_and(|mut observers| observers.any(|observer| matches!(*observer, Observer::Explanation(_))))
    }
}

impl Registry {
    /// Skips the observers that are added or dropped meanwhile, and stops if one closes the view.
    #[inline]
    fn visit_observers(&self, view: ViewId, visit: impl Fn(&Observer) -> CallbackResult) {
        let Some(observers) = self.with_state(|state| state.iter_observers(view)) else { return };
        for observer in observers.take_while(|_| self.with_state(|state| state.views.contains_key(view))) {
            self.try_call_hook(view, "an observer", || visit(&observer));
        }
    }

    #[inline]
    pub(super) fn notify_input_observers(&self, view: ViewId, input: Input<'_>) {
        self.visit_observers(view, |observer| match observer {
            Observer::Input(callback) => callback(view, input),
            _ => Ok(()),
        });
    }

    pub(super) fn notify_observers_of_interruption(&self, view: ViewId, is_selected: fn(PointerId) -> bool) {
        let input = if is_selected(PointerId::MOUSE) { Input::Interrupt } else { Input::TouchCancel };
        self.visit_observers(view, |observer| match observer {
            Observer::Input(callback) => callback(view, input),
            Observer::Pattern(pattern) => {
                self.cancel_pointers(pattern.mirror.id(), is_selected);
                Ok(())
            }
            _ => Ok(()),
        });
    }

    #[inline]
    pub(super) fn notify_observers(&self, observed: &Observed<'_>, explanation: Option<&Explanation>) {
        self.visit_observers(observed.view, |observer| match observer {
            Observer::Routed(callback) => callback(observed),
            Observer::Explanation(callback) if let Some(explanation) = explanation => callback(explanation),
            Observer::Pattern(pattern) if matches!(observed.origin, Origin::Input | Origin::Posted) => {
                self.with_state(|state| state.views[pattern.mirror.id()].mirrored_view = Some(observed.view));
                pattern.mirror.dispatch(observed.event.clone());
                Ok(())
            }
            _ => Ok(()),
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::DataStorage;

    #[test]
    fn an_event_visits_only_the_observers_of_its_view() {
        let storages = [DataStorage::new(), DataStorage::new()];
        let [view, other_view] = storages.each_ref().map(|storage| Dispatcher::new(storage).unwrap());
        let count_observers =
            || view.registry().with_state(|state| state.iter_observers(view.id()).map(Iterator::count));
        let _other_subscriptions =
            [other_view.scope(), storages[1].scope()].map(|scope| scope.observe(|_| {}).unwrap());
        assert_eq!(count_observers(), None);
        let _subscriptions =
            [view.scope(), storages[0].scope(), Scope::All].map(|scope| scope.observe(|_| {}).unwrap());
        assert_eq!(count_observers(), Some(3));
    }
}
