//! `GlobalInteraction` and `LegacyMachine`.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QList, QString, QStringList, QVariant};
use relais::Interactor;
use relais::legacy::{ACTION_PARAM, Action, GlobalInteraction, LegacyMachine, StateEvent};

use crate::Result;
use crate::bridge::legacy_api::ffi::{legacy_override, legacy_script_event};
use crate::bridge::legacy_qml::ffi::{QmlGlobalInteraction, QmlLegacyMachine};
use crate::bridge::qml_interactor::ffi::QmlInteractor;
use crate::bridge::support::ffi::{QmlObject, call_script, is_truthy, parent_of, resolve_path};
use crate::qml::input::interactor::DeclaredInteractor;
use crate::qml::legacy::migration::find_window;
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::call_and_log;
use crate::runtime::legacy::{disconnect_machine, get_parameters, load_definitions, policy_from_qt, policy_to_qt};

impl_transitive_cast!(QmlGlobalInteraction, QmlObject, QObject);
impl_transitive_cast!(QmlLegacyMachine, QmlObject, QObject);

#[derive(Default)]
pub struct GlobalInteractionFields(pub Rc<GlobalInteractionState>);

#[derive(Default)]
pub struct GlobalInteractionState {
    pub object: QObjectPointer<QmlGlobalInteraction>,
    pub global: GlobalInteraction,
    files: RefCell<QStringList>,
    loaded: RefCell<Vec<QString>>,
    error: RefCell<String>,
    /// The machines in declaration order, in which they must register. QML completes them in an unspecified order.
    declared: RefCell<Vec<Weak<DeclaredMachine>>>,
    is_complete: Cell<bool>,
}

impl GlobalInteractionState {
    fn load_and_start(self: &Rc<Self>) {
        let files = self.files.borrow().clone();
        self.error.take();
        for url in files.iter().filter(|url| !self.loaded.borrow().contains(url)) {
            let path = self.object.with_object(|owner| resolve_path(owner, url));
            match load_definitions(&self.global, &path.unwrap_or_default()) {
                Ok(()) => self.loaded.borrow_mut().push(url.clone()),
                Err(error) => {
                    self.error.replace(error.to_string());
                    self.object.warn(&error.to_string());
                }
            }
        }
        let tools: Vec<_> = self.declared.borrow().iter().filter_map(Weak::upgrade).collect();
        tools.iter().filter(|tool| tool.machine().is_none()).for_each(DeclaredMachine::restart);
        self.object.notify_changes();
    }

    fn add_machine(self: &Rc<Self>, tool: &Rc<DeclaredMachine>) {
        if tool.global_state.replace(Rc::downgrade(self)).strong_count() == 0 {
            let mut declared = self.declared.borrow_mut();
            declared.retain(|tool| tool.strong_count() > 0);
            declared.push(Rc::downgrade(tool));
        }
    }
}

impl Drop for GlobalInteractionFields {
    fn drop(&mut self) {
        self.0.object.clear();
    }
}

impl cxx_qt::Initialize for QmlGlobalInteraction {
    fn initialize(self: Pin<&mut Self>) {
        let global_state = &self.rust().0;
        global_state.object.set(&self);
        let weak = Rc::downgrade(global_state);
        let notify_changes = move || {
            if let Some(global_state) = weak.upgrade() {
                global_state.object.notify_changes();
            }
        };
        global_state.global.on_focus_changed(notify_changes).keep();
    }
}

impl QmlGlobalInteraction {
    fn call<T: Default>(&self, call: impl FnOnce(&Rc<GlobalInteractionState>) -> Result<T>) -> T {
        let global_state = self.rust().0.clone();
        global_state.object.guard(|| call(&global_state))
    }

    pub fn files(&self) -> QStringList {
        self.rust().0.files.borrow().clone()
    }

    pub fn set_files(&self, files: &QStringList) {
        self.rust().0.files.replace(files.clone());
        self.call(|global_state| Ok(global_state.is_complete.get().then(|| global_state.load_and_start())));
    }

    pub fn notification_policy(&self) -> i32 {
        policy_to_qt(self.rust().0.global.policy())
    }

    pub fn set_notification_policy(&self, policy: i32) {
        self.call(|global_state| {
            global_state.global.set_policy(policy_from_qt(policy)?);
            Ok(global_state.object.notify_changes())
        });
    }

    pub fn focused_view(&self) -> *mut QObject {
        self.call(|global_state| Ok(find_window(global_state.global.focus())))
    }

    pub fn error_string(&self) -> QString {
        QString::from(&*self.rust().0.error.borrow())
    }

    pub fn handle_event(&self, id: i32) -> bool {
        self.call(|global_state| Ok(!global_state.global.handle_event(&StateEvent::new(id))?.takers.is_empty()))
    }

    pub unsafe fn child_declared(self: Pin<&mut Self>, child: *mut QObject) {
        // SAFETY: QML passes a live object.
        if let Some(machine) = unsafe { cast::<QmlLegacyMachine>(child) } {
            self.rust().0.add_machine(&machine.rust().0);
        }
    }

    pub fn component_complete(self: Pin<&mut Self>) {
        self.rust().0.is_complete.set(true);
        self.call(|global_state| Ok(global_state.load_and_start()));
    }
}

#[derive(Default)]
pub struct LegacyMachineFields(Rc<DeclaredMachine>);

/// A legacy machine that is declared in QML. It restarts whenever `name`, `toolName` or `listener` changes.
#[derive(Default)]
struct DeclaredMachine {
    object: QObjectPointer<QmlLegacyMachine>,
    global_state: RefCell<Weak<GlobalInteractionState>>,
    name: RefCell<QString>,
    tool_name: RefCell<QString>,
    is_listener: Cell<bool>,
    adapted: RefCell<Weak<DeclaredInteractor>>,
    running: RefCell<Option<(LegacyMachine, GlobalInteraction)>>,
    /// The event of the running action, whose input `handleEvent` forwards.
    event: Cell<StateEvent>,
}

impl DeclaredMachine {
    fn machine(&self) -> Option<LegacyMachine> {
        self.running.borrow().as_ref().map(|running| running.0.clone())
    }

    fn stop(&self) {
        if let Some((machine, global)) = self.running.take() {
            disconnect_machine(&machine, &global);
        }
    }

    fn restart(self: &Rc<Self>) {
        self.object.guard(|| {
            self.stop();
            let global_state =
                self.global_state.borrow().upgrade().filter(|global_state| global_state.is_complete.get());
            global_state.map_or(Ok(()), |global_state| self.start(&global_state.global))
        });
        self.object.notify_changes();
    }

    fn start(self: &Rc<Self>, global: &GlobalInteraction) -> Result {
        let name = self.name.borrow().to_string();
        let tool_name = self.tool_name.borrow().to_string();
        let is_adapter_only = name.is_empty() && !tool_name.is_empty();
        let machine =
            if is_adapter_only { LegacyMachine::without_definition("") } else { global.create_machine(&name)? };
        machine.set_tool_name(if tool_name.is_empty() { &name } else { &tool_name });
        let weak = Rc::downgrade(self);
        machine.on_execute_action(move |_, action, event| {
            weak.upgrade().map_or(Ok(true), |tool| tool.execute_action(action, event))
        });
        let weak = Rc::downgrade(self);
        machine.on_can_handle_event(move |machine, event| {
            weak.upgrade().map_or(Ok(0.0), |tool| tool.get_relevance(machine, event))
        });
        let weak = Rc::downgrade(self);
        let notify_changes = move || {
            if let Some(tool) = weak.upgrade() {
                tool.object.notify_changes();
            }
        };
        machine.on_changed(notify_changes).keep();
        if self.is_listener.get() {
            global.add_listener(&machine)
        } else {
            global.add_interactor(&machine)
        }
        self.running.replace(Some((machine, global.clone())));
        let adapted = self.adapted.borrow().upgrade();
        if let Some(adapted) = adapted {
            adapted.restart();
        }
        Ok(())
    }

    /// Binds the actions that have a legacy ID in the config. The others still emit the Interactor's `action` signal.
    fn adapt(&self, interactor: &Interactor) -> Result {
        let Some((machine, global)) = self.running.borrow().clone() else { return Ok(()) };
        let adapter = machine.create_adapter(interactor, &global.event_table())?;
        for name in interactor.config()?.params().filter_map(|(name, _)| name.strip_prefix(ACTION_PARAM)) {
            interactor.try_on_action(name, adapter.clone())?;
        }
        Ok(())
    }

    /// `None` if the QML file declares no function of this name.
    fn call_override(&self, name: &str, arguments: Vec<QVariant>) -> Result<Option<QVariant>> {
        let result = self.object.with_object(|owner| {
            let function = legacy_override(owner, &QString::from(name));
            function.is_valid().then(|| call_script(owner, &function, &QList::from(&arguments)))
        });
        Ok(result.flatten().transpose()?)
    }

    fn execute_action(&self, action: &Action, event: &StateEvent) -> Result<bool> {
        let outer_event = self.event.replace(*event);
        let arguments = vec![QVariant::from(&action.id), legacy_script_event(&event.into(), &get_parameters(action))];
        let result = self.call_override("executeAction", arguments);
        self.event.set(outer_event);
        // A function that returns `undefined` counts as successful.
        Ok(result?.filter(QVariant::is_valid).is_none_or(|result| is_truthy(&result)))
    }

    fn get_relevance(&self, machine: &LegacyMachine, event: &StateEvent) -> Result<f32> {
        match self.call_override("canHandleEvent", vec![legacy_script_event(&event.into(), &Default::default())])? {
            Some(result) => Ok(result
                .value::<f64>()
                .ok_or_else(|| format!("canHandleEvent() must return a number, got {result:?}"))?
                as f32),
            None => Ok(machine.default_relevance(event.id)),
        }
    }
}

impl Drop for LegacyMachineFields {
    fn drop(&mut self) {
        self.0.object.clear();
        call_and_log(|| Ok(self.0.stop()));
    }
}

impl cxx_qt::Initialize for QmlLegacyMachine {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
    }
}

impl QmlLegacyMachine {
    fn tool(&self) -> Rc<DeclaredMachine> {
        self.rust().0.clone()
    }

    fn call_on_machine<T: Default>(&self, call: impl FnOnce(LegacyMachine) -> Result<T>) -> T {
        let tool = self.tool();
        tool.object.guard(|| tool.machine().map_or(Ok(T::default()), call))
    }

    pub fn name(&self) -> QString {
        self.rust().0.name.borrow().clone()
    }

    pub fn set_name(&self, name: &QString) {
        if self.rust().0.name.replace(name.clone()) != *name {
            self.tool().restart();
        }
    }

    pub fn tool_name(&self) -> QString {
        Some(self.rust().0.tool_name.borrow().clone()).filter(|name| !name.is_empty()).unwrap_or_else(|| self.name())
    }

    pub fn set_tool_name(&self, name: &QString) {
        if self.rust().0.tool_name.replace(name.clone()) != *name {
            self.tool().restart();
        }
    }

    pub fn listener(&self) -> bool {
        self.rust().0.is_listener.get()
    }

    pub fn set_listener(&self, listener: bool) {
        if self.rust().0.is_listener.replace(listener) != listener {
            self.tool().restart();
        }
    }

    pub fn adapted(&self) -> *mut QObject {
        self.rust().0.adapted.borrow().upgrade().map(|adapted| adapted.object.as_object()).unwrap_or_default()
    }

    pub unsafe fn set_adapted(&self, interactor: *mut QObject) {
        let tool = self.tool();
        // SAFETY: QML passes null or a live object.
        let new = unsafe { cast::<QmlInteractor>(interactor) }.map(QmlInteractor::get_declaration);
        if new.is_none() && !interactor.is_null() {
            return tool.object.warn("LegacyMachine: `adapted` must be an Interactor or null, got another type");
        }
        if let Some(old) = tool.adapted.replace(new.as_ref().map(Rc::downgrade).unwrap_or_default()).upgrade() {
            old.on_start.take();
            tool.object.guard(|| Ok(old.restart()));
        }
        if let Some(new) = new {
            let weak = Rc::downgrade(&tool);
            new.on_start
                .replace(Some(Rc::new(move |running| weak.upgrade().map_or(Ok(()), |tool| tool.adapt(running)))));
        }
        tool.restart();
    }

    pub fn state_id(&self) -> i32 {
        self.call_on_machine(|machine| Ok(machine.state().map(|state| state.id))).unwrap_or(-1)
    }

    pub fn state_name(&self) -> QString {
        self.call_on_machine(|machine| Ok(machine.state().map(|state| QString::from(&state.name)).unwrap_or_default()))
    }

    pub fn selected(&self) -> bool {
        self.call_on_machine(|machine| Ok(machine.is_selected()))
    }

    pub fn set_selected(&self, selected: bool) {
        self.call_on_machine(|machine| Ok(machine.set_selected(selected)));
    }

    pub fn handle_event(&self, id: i32) -> bool {
        let event = self.rust().0.event.get().with_id(id);
        self.call_on_machine(|machine| machine.handle_event(&event))
    }

    pub fn reset(&self) {
        self.call_on_machine(|machine| Ok(machine.reset()));
    }

    pub fn component_complete(self: Pin<&mut Self>) {
        let tool = self.tool();
        if tool.global_state.borrow().strong_count() > 0 {
            return;
        }
        // SAFETY: a parent is null or alive.
        match unsafe { cast::<QmlGlobalInteraction>(parent_of(Upcast::<QObject>::upcast(&*self))) } {
            Some(parent) => {
                parent.rust().0.add_machine(&tool);
                tool.restart();
            }
            None => tool.object.warn("a LegacyMachine must be declared inside a GlobalInteraction"),
        }
    }
}
