//! Passes the input that no interactor takes to the legacy system, and counts it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use relais_base::CallbackResult;
use relais_interaction::{Dispatcher, Event, EventClass, Fallback, Handover, Interactor, Routing, ViewId};

use crate::traffic::TrafficCounters;
use crate::{GlobalInteraction, LegacyEvent, Side};

/// The receiver of legacy events.
#[derive(Clone)]
pub(super) enum Target {
    None,
    Handler(Rc<HandlerFn>),
    Global(GlobalInteraction),
}

type HandlerFn = dyn Fn(&LegacyEvent) -> CallbackResult<bool>;

/// The [`Fallback`] of one view.
pub(super) struct LegacyInput {
    view: ViewId,
    target: RefCell<Target>,
    hover_filter: RefCell<Rc<dyn Fn() -> bool>>,
    /// Whether each tool was replaced at the start of the gesture, so that a port that is added during a drag does not
    /// deprive the legacy tool of its release.
    replaced_cache: RefCell<HashMap<Rc<str>, bool>>,
    /// The tools that have taken the event that is being handled.
    current_takers: RefCell<Vec<Rc<str>>>,
    /// The tools that took the last handled event.
    last_takers: RefCell<Vec<Rc<str>>>,
    counters: RefCell<TrafficCounters>,
}

impl LegacyInput {
    pub(super) fn new(view: ViewId) -> Self {
        Self {
            view,
            target: RefCell::new(Target::None),
            hover_filter: RefCell::new(Rc::new(|| true)),
            replaced_cache: RefCell::default(),
            current_takers: RefCell::default(),
            last_takers: RefCell::default(),
            counters: RefCell::default(),
        }
    }

    pub(super) fn set_target(&self, target: Target) {
        self.target.replace(target);
    }

    pub(super) fn set_hover_filter(&self, filter: Rc<dyn Fn() -> bool>) {
        self.hover_filter.replace(filter);
    }

    pub(super) fn counters(&self) -> &RefCell<TrafficCounters> {
        &self.counters
    }

    pub(super) fn add_taker(&self, tool: &str) {
        let mut takers = self.current_takers.borrow_mut();
        if !takers.iter().any(|taker| **taker == *tool) {
            takers.push(tool.into());
        }
    }

    /// Receives every input event of the view before it is routed.
    pub(super) fn observe_event(&self, event: &Event) {
        if LegacyEvent::from_event(event).is_some() {
            self.counters.borrow_mut().count_input_event();
        }
        if event.is_press()
            && let Target::Global(global) = self.get_target()
        {
            global.set_focus(self.view);
        }
    }

    pub(super) fn is_replaced(&self, tool: &str) -> bool {
        Dispatcher::from_id(self.view).is_ok_and(|view| {
            matches!(view.routing(), Ok(Routing::Hybrid | Routing::InteractorsOnly))
                && !view.is_name_disabled(tool)
                && view.has_interactor_named(tool)
        })
    }

    fn was_replaced_at_gesture_start(&self, tool: Rc<str>) -> bool {
        *self.replaced_cache.borrow_mut().entry(tool).or_insert_with_key(|tool| self.is_replaced(tool))
    }

    /// Returns a clone, so that no borrow is held while the target runs.
    fn get_target(&self) -> Target {
        self.target.borrow().clone()
    }

    fn deliver_to_global(&self, global: &GlobalInteraction, event: &LegacyEvent) -> CallbackResult<bool> {
        let delivery =
            global.deliver_input(event, &|machine| !self.was_replaced_at_gesture_start(machine.tool_name()))?;
        self.current_takers.replace(delivery.takers.iter().map(|machine| machine.tool_name()).collect());
        Ok(!delivery.takers.is_empty())
    }
}

impl Fallback for LegacyInput {
    fn handle(&self, event: &Event, reason: Handover) -> CallbackResult<bool> {
        let hover_filter = self.hover_filter.borrow().clone();
        if event.class == EventClass::MOVE && event.buttons.is_empty() && !hover_filter() {
            return Ok(false);
        }
        let Some(event) = LegacyEvent::from_event(event) else { return Ok(false) };
        let event = LegacyEvent { view: Some(self.view), ..event };
        if reason == Handover::Unclaimed {
            self.replaced_cache.borrow_mut().clear();
        }
        // The handler may run a modal loop, which re-enters this function.
        let outer_takers = self.current_takers.take();
        let (id, result) = match self.get_target() {
            Target::None => return Ok(false),
            Target::Handler(handler) => (None, handler(&event)),
            Target::Global(global) => (global.event_id(&event), self.deliver_to_global(&global, &event)),
        };
        let takers = self.current_takers.replace(outer_takers);
        let is_taken = *result.as_ref().unwrap_or(&true);
        self.counters.borrow_mut().count_legacy_event(event.signature(), id, is_taken, &takers);
        self.last_takers.replace(takers);
        result
    }

    fn shadowed(&self, event: &Event, would_take: Option<&Interactor>, accepted: bool) {
        if would_take.is_some() == accepted {
            return;
        }
        let mut counters = self.counters.borrow_mut();
        if let Some(interactor) = would_take {
            let name = interactor.name().ok().map(|name| name.as_str().into());
            return counters.count_disagreement(event, Side::New, name, true);
        }
        let takers = self.last_takers.take();
        if takers.is_empty() {
            counters.count_disagreement(event, Side::Legacy, None, false);
        }
        for tool in takers {
            let is_ported = Dispatcher::from_id(self.view).is_ok_and(|view| view.has_interactor_named(&tool));
            counters.count_disagreement(event, Side::Legacy, Some(tool), is_ported);
        }
    }
}
