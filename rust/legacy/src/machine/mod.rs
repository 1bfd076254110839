//! A running legacy state machine.

mod adapter;
mod scoped_value;

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use relais_base::{CallbackResult, Subscribers, Subscription};

use self::adapter::Adapter;
use self::scoped_value::with_value;
use crate::global::Registry;
use crate::{Action, MachineDefinition, Side, State, StateEvent, codes};

/// The maximum nesting depth of actions that send events to their own machine. Deeper nesting is an error.
pub const MAX_NESTING: u32 = 32;

type ActionFn = dyn Fn(&LegacyMachine, &Action, &StateEvent) -> CallbackResult<bool>;
type RelevanceFn = dyn Fn(&LegacyMachine, &StateEvent) -> CallbackResult<f32>;

/// One legacy tool: what MITK 2013 calls a `StateMachine` or an `Interactor`. Clones share the machine.
///
/// No borrow is held while a callback runs, so an action may feed the machine, replace a callback or unregister it.
#[derive(Clone)]
pub struct LegacyMachine(Rc<MachineData>);

struct MachineData {
    definition: Option<Rc<MachineDefinition>>,
    tool_name: RefCell<Rc<str>>,
    state_index: Cell<usize>,
    is_selected: Cell<bool>,
    nesting_depth: Cell<u32>,
    action_handler: RefCell<Option<Rc<ActionFn>>>,
    relevance_handler: RefCell<Option<Rc<RelevanceFn>>>,
    change_subscribers: Subscribers<dyn Fn()>,
    /// The `GlobalInteraction` in which the machine was last registered as an interactor.
    registry: RefCell<Weak<Registry>>,
    adapter: RefCell<Option<Rc<Adapter>>>,
}

impl LegacyMachine {
    /// A machine in the start state of `definition`, whose name is also its tool name.
    pub fn new(definition: Rc<MachineDefinition>) -> Self {
        Self::from_parts(definition.name.as_str().into(), Some(definition))
    }

    /// A machine without legacy XML. It takes no event itself, and only provides its actions to a pattern through
    /// [`adapt`](Self::adapt).
    pub fn without_definition(tool_name: &str) -> Self {
        Self::from_parts(tool_name.into(), None)
    }

    fn from_parts(tool_name: Rc<str>, definition: Option<Rc<MachineDefinition>>) -> Self {
        Self(Rc::new(MachineData {
            state_index: Cell::new(definition.as_ref().map_or(0, |definition| definition.start)),
            definition,
            tool_name: RefCell::new(tool_name),
            is_selected: Cell::new(false),
            nesting_depth: Cell::new(0),
            action_handler: RefCell::default(),
            relevance_handler: RefCell::default(),
            change_subscribers: Subscribers::default(),
            registry: RefCell::default(),
            adapter: RefCell::default(),
        }))
    }

    /// The states and transitions.
    pub fn definition(&self) -> Option<&Rc<MachineDefinition>> {
        self.0.definition.as_ref()
    }

    /// The name under which the tool is reported, replaced by an interactor of that name, and rolled back.
    pub fn tool_name(&self) -> Rc<str> {
        self.0.tool_name.borrow().clone()
    }

    /// Sets the tool name, for tools that share one definition.
    pub fn set_tool_name(&self, name: &str) {
        self.0.tool_name.replace(name.into());
        if let Some(adapter) = self.get_adapter() {
            adapter.set_interactor_name(name);
        }
    }

    /// The current state.
    pub fn state(&self) -> Option<&State> {
        if let Some(adapter) = self.get_adapter() {
            adapter.pull_state(self);
        }
        self.definition().map(|definition| &definition.states[self.0.state_index.get()])
    }

    /// Returns to the start state. No action runs.
    pub fn reset(&self) {
        self.0.state_index.set(self.definition().map_or(0, |definition| definition.start));
        if let Some(adapter) = self.get_adapter() {
            adapter.reset_interactor();
        }
        self.notify_changed();
    }

    /// Sets the `executeAction` of the tool. Its `false` makes the event count as unhandled, and its error ends the
    /// transition. Actions 0, 1100 (deselect) and 1101 (select) are built in, and their result is ignored.
    pub fn on_execute_action(&self, callback: impl Fn(&Self, &Action, &StateEvent) -> CallbackResult<bool> + 'static) {
        self.0.action_handler.replace(Some(Rc::new(callback)));
    }

    /// Sets the `canHandleEvent` of the tool, which returns its relevance from 0 to 1.
    pub fn on_can_handle_event(&self, callback: impl Fn(&Self, &StateEvent) -> CallbackResult<f32> + 'static) {
        self.0.relevance_handler.replace(Some(Rc::new(callback)));
    }

    /// Calls `callback` whenever the state or the selection may have changed.
    pub fn on_changed(&self, callback: impl Fn() + 'static) -> Subscription {
        self.0.change_subscribers.subscribe(Rc::new(callback))
    }

    fn notify_changed(&self) {
        for subscriber in self.0.change_subscribers.iter() {
            subscriber();
        }
    }

    /// The relevance for an event: the result of the callback, or else
    /// [`default_relevance`](Self::default_relevance).
    pub fn can_handle_event(&self, event: &StateEvent) -> CallbackResult<f32> {
        let callback = self.0.relevance_handler.borrow().clone();
        callback.map_or_else(|| Ok(self.default_relevance(event.id)), |callback| callback(self, event))
    }

    /// 0.5 if the current state has a transition for the event ID, or else 0.
    pub fn default_relevance(&self, event_id: i32) -> f32 {
        if self.state().and_then(|state| state.resolve_event(event_id)).is_some() { 0.5 } else { 0.0 }
    }

    /// Takes the transition for the event immediately, also from inside an action, which is how guard states are left.
    /// Returns `false` if there is none or an action returned `false`. An active adapted pattern receives the event.
    pub fn handle_event(&self, event: &StateEvent) -> CallbackResult<bool> {
        match self.get_adapter() {
            Some(adapter) if adapter.is_pattern_active(self) => {
                let taken = self.run_nested(event, || Ok(adapter.feed_interactor(event)));
                self.notify_changed();
                taken
            }
            Some(adapter) => {
                adapter.feed_shadows(event);
                self.take_transition(event)
            }
            None => self.take_transition(event),
        }
    }

    /// Takes the transition of the legacy definition.
    pub(crate) fn take_transition(&self, event: &StateEvent) -> CallbackResult<bool> {
        let Some((target, actions)) = self.state().and_then(|state| state.resolve_event(event.id)) else {
            return Ok(false);
        };
        self.run_nested(event, || {
            self.0.state_index.set(target);
            let run = || {
                self.notify_changed();
                actions.iter().try_fold(true, |handled, action| Ok(self.execute_action(action, event)? && handled))
            };
            let Some(adapter) = self.get_adapter() else { return run() };
            adapter.push_state(self);
            adapter.run_on_side(Side::Legacy, run)
        })
    }

    fn run_nested(&self, event: &StateEvent, run: impl FnOnce() -> CallbackResult<bool>) -> CallbackResult<bool> {
        let depth = self.0.nesting_depth.get();
        if depth == MAX_NESTING {
            let call = format!("handleEvent({}) of \"{}\"", event.id, self.tool_name());
            return Err(format!("{call}: actions are nested deeper than the limit of {MAX_NESTING}").into());
        }
        with_value(&self.0.nesting_depth, depth + 1, run)
    }

    fn execute_action(&self, action: &Action, event: &StateEvent) -> CallbackResult<bool> {
        if matches!(action.id, codes::ACTION_SELECT | codes::ACTION_DESELECT) {
            self.set_selected(action.id == codes::ACTION_SELECT);
        }
        let callback = self.0.action_handler.borrow().clone();
        let is_handled = callback.map_or(Ok(true), |callback| callback(self, action, event))?;
        Ok(is_handled || codes::is_built_in_action(action.id))
    }

    /// Whether the tool is selected, and therefore receives events before the other interactors are asked.
    pub fn is_selected(&self) -> bool {
        self.0.is_selected.get()
    }

    /// Selects or deselects the tool, as the actions 1101 and 1100 do.
    pub fn set_selected(&self, selected: bool) {
        if self.0.is_selected.replace(selected) != selected {
            let registry = self.0.registry.borrow().upgrade();
            if let Some(registry) = registry {
                registry.update_selection(self);
            }
            self.notify_changed();
        }
    }

    /// Sets the registry that is notified of selection changes, and returns the previous one.
    pub(crate) fn replace_registry(&self, registry: &Rc<Registry>) -> Option<Rc<Registry>> {
        self.0.registry.replace(Rc::downgrade(registry)).upgrade()
    }

    fn get_adapter(&self) -> Option<Rc<Adapter>> {
        self.0.adapter.borrow().clone()
    }
}

impl PartialEq for LegacyMachine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for LegacyMachine {}

impl fmt::Debug for LegacyMachine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LegacyMachine").field(&self.tool_name()).finish()
    }
}
