//! The event arbitration of the legacy system.

mod delivery;
mod machine_list;

use std::cell::{Cell, Ref, RefCell};
use std::path::Path;
use std::rc::Rc;

use relais_base::xml::Document;
use relais_base::{CallbackResult, LoadError, Subscribers, Subscription};
use relais_interaction::{Dispatcher, Error, Interactor, ViewId};

use self::delivery::DeliveryPass;
use self::machine_list::MachineList;
use crate::{Behavior, EventTable, LegacyEvent, LegacyMachine, StateEvent};

/// The name of the machine that controls a [`GlobalInteraction`], if a file defines it.
const GLOBAL_MACHINE_NAME: &str = "global";

/// Which listeners are notified of an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NotificationPolicy {
    /// All of them.
    #[default]
    InformMultiple,
    /// The most relevant one, if its relevance is above 0.5.
    InformOne,
}

/// The result of an event in a [`GlobalInteraction`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Delivery {
    /// The event's ID, or `None` if the table does not describe it, in which case no machine was called.
    pub id: Option<i32>,
    /// MITK's own result, which is true for nearly every event, taken or not.
    pub handled: bool,
    /// The listeners and interactors that actually took it.
    pub takers: Vec<LegacyMachine>,
}

/// A complete replacement for the `GlobalInteraction` of MITK 2013, with its event mapper and machine factory.
/// Clones share it, and callbacks may call any of its methods.
///
/// ```
/// use relais_legacy::{GlobalInteraction, StateEvent};
///
/// let global = GlobalInteraction::new();
/// global.load_bytes("poke.xml", br#"
///     <stateMachine NAME="poke">
///       <state ID="1" START_STATE="TRUE">
///         <transition EVENT_ID="1" NEXT_STATE_ID="1"><action ID="10"/></transition>
///       </state>
///     </stateMachine>"#)?;
/// let poke = global.create_machine("poke")?;
/// poke.on_execute_action(|_, action, _| Ok(action.id == 10));
/// global.add_interactor(&poke);
/// assert_eq!(global.handle_event(&StateEvent::new(1)).unwrap().takers, [poke]);
/// # Ok::<(), relais_base::LoadError>(())
/// ```
#[derive(Clone, Default)]
pub struct GlobalInteraction(Rc<Registry>);

#[derive(Default)]
pub(crate) struct Registry {
    behavior: RefCell<Behavior>,
    /// The state index of the machine `global`, or `None` before its first transition.
    global_state_index: Cell<Option<usize>>,
    policy: Cell<NotificationPolicy>,
    listeners: MachineList,
    interactors: MachineList,
    selected: MachineList,
    focus: Cell<Option<ViewId>>,
    focus_subscribers: Subscribers<dyn Fn()>,
}

impl Registry {
    pub(crate) fn update_selection(&self, machine: &LegacyMachine) {
        if machine.is_selected() && self.interactors.contains(machine) {
            self.selected.insert(machine);
        } else {
            self.selected.remove(machine);
        }
    }
}

impl GlobalInteraction {
    /// Creates an instance with the standard event table and no machines.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the events and machines of a `StateMachine.xml` or a bare fragment.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<(), LoadError> {
        self.0.behavior.borrow_mut().add(&Document::load(path)?)
    }

    /// As [`load`](Self::load), from memory. `file` is the file name in errors.
    pub fn load_bytes(&self, file: &str, bytes: &[u8]) -> Result<(), LoadError> {
        self.0.behavior.borrow_mut().add(&Document::parse(file, bytes)?)
    }

    fn borrow_behavior(&self) -> Ref<'_, Behavior> {
        self.0.behavior.borrow()
    }

    /// The warnings of all loaded files, each as `file:line:column: cause`.
    pub fn warnings(&self) -> Vec<String> {
        self.borrow_behavior().warnings().iter().map(|warning| warning.detail.to_string()).collect()
    }

    /// The ID that the event table gives an event.
    pub fn event_id(&self, event: &LegacyEvent) -> Option<i32> {
        self.borrow_behavior().event_table().find_id(event.signature())
    }

    /// A new, unregistered machine of a loaded definition.
    pub fn create_machine(&self, name: &str) -> Result<LegacyMachine, LoadError> {
        self.borrow_behavior().machine(name).map(LegacyMachine::new)
    }

    /// A copy of the event table.
    pub fn event_table(&self) -> EventTable {
        self.borrow_behavior().event_table().clone()
    }

    /// Calls [`LegacyMachine::adapt`] with this event table.
    pub fn adapt(&self, machine: &LegacyMachine, interactor: &Interactor) -> Result<(), Error> {
        machine.adapt(interactor, &self.event_table())
    }

    /// Registers a machine that receives events before the interactors, and cannot consume them.
    pub fn add_listener(&self, machine: &LegacyMachine) {
        self.0.listeners.insert(machine);
    }

    /// Unregisters a listener. Returns `false` if it was not registered.
    pub fn remove_listener(&self, machine: &LegacyMachine) -> bool {
        self.0.listeners.remove(machine)
    }

    /// Registers a machine that competes for events by its relevance. It is removed from any other `GlobalInteraction`.
    pub fn add_interactor(&self, machine: &LegacyMachine) {
        if let Some(previous) = machine.replace_registry(&self.0)
            && !Rc::ptr_eq(&previous, &self.0)
        {
            Self(previous).remove_interactor(machine);
        }
        self.0.interactors.insert(machine);
        self.0.update_selection(machine);
    }

    /// Unregisters an interactor. Returns `false` if it was not registered.
    pub fn remove_interactor(&self, machine: &LegacyMachine) -> bool {
        self.0.selected.remove(machine);
        self.0.interactors.remove(machine)
    }

    /// The listeners, in order of registration.
    pub fn listeners(&self) -> Vec<LegacyMachine> {
        self.0.listeners.snapshot().to_vec()
    }

    /// The interactors, in order of registration.
    pub fn interactors(&self) -> Vec<LegacyMachine> {
        self.0.interactors.snapshot().to_vec()
    }

    /// The selected interactors, in order of selection.
    pub fn selected(&self) -> Vec<LegacyMachine> {
        self.0.selected.snapshot().to_vec()
    }

    /// Which listeners are notified of an event.
    pub fn policy(&self) -> NotificationPolicy {
        self.0.policy.get()
    }

    /// Sets which listeners are notified of an event.
    pub fn set_policy(&self, policy: NotificationPolicy) {
        self.0.policy.set(policy);
    }

    /// The view of the last press, whichever side took it. Initially it is the view that was connected first.
    pub fn focus(&self) -> Option<ViewId> {
        self.0.focus.get().filter(|&view| Dispatcher::from_id(view).is_ok_and(|view| view.is_valid()))
    }

    /// Moves the focus.
    pub fn set_focus(&self, view: ViewId) {
        if self.0.focus.replace(Some(view)) != Some(view) {
            for subscriber in self.0.focus_subscribers.iter() {
                subscriber();
            }
        }
    }

    /// Calls `callback` after the focus has moved to another view.
    pub fn on_focus_changed(&self, callback: impl Fn() + 'static) -> Subscription {
        self.0.focus_subscribers.subscribe(Rc::new(callback))
    }

    /// The ID of the state of the machine `global`, if a file has one.
    pub fn global_state(&self) -> Option<i32> {
        let global = self.borrow_behavior().machine(GLOBAL_MACHINE_NAME).ok()?;
        Some(global.states[self.0.global_state_index.get().unwrap_or(global.start)].id)
    }

    /// Finds the ID of an input event and delivers it, as MITK's `EventMapper::MapEvent` does.
    pub fn map_event(&self, event: &LegacyEvent) -> CallbackResult<Delivery> {
        self.deliver_input(event, &|_| true)
    }

    /// Delivers an event that code has given an ID. An adapted tool receives it on its active side.
    pub fn handle_event(&self, event: &StateEvent) -> CallbackResult<Delivery> {
        DeliveryPass::new(&self.0, event, &|_| true, LegacyMachine::handle_event).run()
    }

    /// Delivers input to the legacy side of the machines for which `is_enabled` is true.
    pub(crate) fn deliver_input(
        &self,
        event: &LegacyEvent,
        is_enabled: &dyn Fn(&LegacyMachine) -> bool,
    ) -> CallbackResult<Delivery> {
        let Some(id) = self.event_id(event) else { return Ok(Delivery::default()) };
        let event = &StateEvent { id, event: *event };
        DeliveryPass::new(&self.0, event, is_enabled, LegacyMachine::take_transition).run()
    }
}

impl PartialEq for GlobalInteraction {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
