//! Lets a converted pattern call the legacy `executeAction` switch.
//!
//! The two sides of an adapted tool synchronize their state by the state names of the converter. A tool can therefore
//! change sides between two clicks of a polyline, and its code never runs in a state that it did not transition to.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use relais_base::CallbackResult;
use relais_interaction::{Buttons, Context, Error, Event, Interactor, Name, Routing, Variant, ViewId, signal};

use super::with_value;
use crate::codes::parse::parse_integer;
use crate::convert::{ACTION_PARAM, EVENT_PARAM, iter_declared_ids};
use crate::naming::create_state_names;
use crate::{
    Action, EventTable, LegacyEvent, LegacyMachine, Migration, Parameter, ParameterKind, Side, StateEvent, codes,
};

impl LegacyMachine {
    /// Makes this machine's `executeAction` run every action of `interactor` that has no callback of its own, so that
    /// actions can be ported one at a time. The IDs come from the `<param>` elements that the converter writes to the
    /// config, and from `table` for events that those do not name. The interactor takes the machine's tool name.
    pub fn adapt(&self, interactor: &Interactor, table: &EventTable) -> Result<(), Error> {
        interactor.on_any_action(self.create_adapter(interactor, table)?)
    }

    /// As [`adapt`](Self::adapt), but returns the callback, so that the caller can bind it to selected actions.
    pub fn create_adapter(
        &self,
        interactor: &Interactor,
        table: &EventTable,
    ) -> Result<impl Fn(&Context<'_>) -> CallbackResult + Clone + use<>, Error> {
        interactor.set_name(&self.tool_name())?;
        let adapter = Rc::new(Adapter {
            interactor: Interactor::from_id(interactor.id())?,
            table: table.clone(),
            state_names: self.definition().map(|definition| create_state_names(definition)).unwrap_or_default(),
            synchronized_state: RefCell::new(interactor.state()?),
            running_side: Cell::new(None),
            fed_event: Cell::new(None),
            gesture_button: Cell::new(Buttons::LEFT),
        });
        self.0.adapter.replace(Some(adapter.clone()));
        adapter.push_state(self);
        let machine = self.clone();
        Ok(move |context: &Context<'_>| adapter.execute_action(&machine, context))
    }
}

/// Connects a legacy machine to the interactor that it is adapted to.
pub(super) struct Adapter {
    interactor: Interactor,
    table: EventTable,
    state_names: Vec<String>,
    /// The state of the interactor at the last synchronization.
    synchronized_state: RefCell<Name>,
    /// The side whose action is running.
    running_side: Cell<Option<Side>>,
    /// The event that code is feeding to the interactor. Actions must receive it unchanged.
    fed_event: Cell<Option<StateEvent>>,
    /// The button of the release that replaces a cancel.
    gesture_button: Cell<Buttons>,
}

impl Adapter {
    pub(super) fn set_interactor_name(&self, name: &str) {
        // This fails only if the interactor has been removed.
        _ = self.interactor.set_name(name);
    }

    pub(super) fn reset_interactor(&self) {
        // This fails only if the interactor has been removed.
        _ = self.interactor.reset();
    }

    /// Calls `run`, during which the events that actions send go to `side`.
    pub(super) fn run_on_side<R>(&self, side: Side, run: impl FnOnce() -> R) -> R {
        with_value(&self.running_side, Some(side), run)
    }

    /// Whether the events that code sends go to the interactor instead of the legacy definition.
    pub(super) fn is_pattern_active(&self, machine: &LegacyMachine) -> bool {
        let is_active = match self.running_side.get() {
            Some(side) => side == Side::New,
            None if machine.definition().is_none() => true,
            None => {
                let migrations = Migration::all();
                migrations.is_empty() || migrations.iter().any(|migration| migration.is_replaced(&machine.tool_name()))
            }
        };
        is_active && self.interactor.is_valid()
    }

    /// Copies the state of the interactor to `machine`, if it has changed since the last synchronization.
    pub(super) fn pull_state(&self, machine: &LegacyMachine) {
        if let Ok(state) = self.interactor.state()
            && self.synchronized_state.replace(state.clone()) != state
            && let Some(index) = self.state_names.iter().position(|name| name.eq_ignore_ascii_case(&state))
        {
            machine.0.state_index.set(index);
        }
    }

    /// Copies the state of `machine` to the interactor.
    pub(super) fn push_state(&self, machine: &LegacyMachine) {
        if let Some(name) = self.state_names.get(machine.0.state_index.get())
            && self.interactor.state().is_ok_and(|state| !state.eq_ignore_ascii_case(name))
            && self.interactor.set_state(name).is_ok()
        {
            self.synchronized_state.replace(self.interactor.state().unwrap_or_default());
        }
    }

    pub(super) fn feed_interactor(&self, event: &StateEvent) -> bool {
        with_value(&self.fed_event, Some(*event), || self.interactor.feed(self.to_typed_event(event)).unwrap_or(false))
    }

    /// Guard actions do not run in the `Shadow` stage, so the interactor is fed the answers of the legacy side.
    pub(super) fn feed_shadows(&self, event: &StateEvent) {
        for view in Migration::all().iter().filter_map(|migration| migration.dispatcher().ok()) {
            if view.routing() == Ok(Routing::Shadow) {
                _ = view.feed(&self.interactor, self.to_typed_event(event));
            }
        }
    }

    fn to_typed_event(&self, event: &StateEvent) -> Event {
        let config = self.interactor.config().unwrap_or_default();
        let declaration = iter_declared_ids(&config, EVENT_PARAM).find(|&(_, id)| id == event.id);
        let name = declaration.map_or_else(|| format!("Event{}", event.id), |(name, _)| name.to_owned());
        let binding = config.effective_bindings().find(|binding| binding.variant.as_str() == name);
        let typed_event = binding.map_or_else(|| Event::internal(&name), |binding| binding.signature.to_event());
        Event { position: event.event.position, world: Some(event.event.world_position), ..typed_event }
    }

    fn execute_action(&self, machine: &LegacyMachine, context: &Context<'_>) -> CallbackResult {
        let param_name = format!("{ACTION_PARAM}{}", context.name());
        let Some(id) = self.interactor.property(&param_name)?.and_then(|id| parse_integer(&id)) else {
            let cause = format!("the config has no <param> \"{param_name}\" with its legacy ID");
            return Err(format!("the action has no callback, and {cause}").into());
        };
        let original_action = machine.definition().and_then(|definition| {
            definition.actions().find(|action| action.id == id && !action.parameters.is_empty())
        });
        let parameters = context.params().iter().map(|(name, text)| {
            let original_parameter = original_action.and_then(|action| action.parameter(name));
            let kind = original_parameter.map_or_else(|| infer_parameter_kind(text), |parameter| parameter.kind);
            Parameter { name: name.to_string(), kind, text: text.to_string() }
        });
        let action = Action { id, parameters: parameters.collect() };
        let event = self.fed_event.get().map_or_else(|| self.to_state_event(context, context.view_id()), Ok)?;
        machine.notify_changed();
        self.run_on_side(Side::New, || machine.execute_action(&action, &event)).map(drop)
    }

    fn to_state_event(&self, event: &Event, view: ViewId) -> Result<StateEvent, Error> {
        if let Some(button) = event.button.iter().chain(event.buttons).next() {
            self.gesture_button.set(button);
        }
        let release = Event { world: event.world, ..Event::release(self.gesture_button.get(), event.position) };
        let event = if event.signal() == Some(signal::CANCEL) { &release } else { event };
        let legacy_event = LegacyEvent::from_event(event).unwrap_or_else(|| LegacyEvent::from_position(event));
        let declared_id = if let Variant::Named(name) = self.interactor.config()?.variant_of(event) {
            self.interactor.property(&format!("{EVENT_PARAM}{name}"))?.and_then(|id| parse_integer(&id))
        } else {
            None
        };
        let id = declared_id.or_else(|| self.table.find_id(legacy_event.signature())).unwrap_or(codes::ANY_EVENT);
        Ok(StateEvent { id, event: LegacyEvent { view: Some(view), ..legacy_event } })
    }
}

/// The parameters of a pattern are untyped, so without the legacy XML the type is inferred from the text.
fn infer_parameter_kind(text: &str) -> ParameterKind {
    if text.parse::<i32>().is_ok_and(|number| number.to_string() == text) {
        ParameterKind::Int
    } else if text.contains('.') && text.parse::<f64>().is_ok() {
        ParameterKind::Float
    } else if ["true", "false"].iter().any(|literal| literal.eq_ignore_ascii_case(text)) {
        ParameterKind::Bool
    } else {
        ParameterKind::String
    }
}
