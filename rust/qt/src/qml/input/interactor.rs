//! `Interactor`, which is also the base of the stock tools.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QList, QString, QStringList, QUrl, QVariant};
use relais::interaction::{Registration, Scope, check_pattern};
use relais::{Config, Context, Interactor, Node, Pattern, Stage, Tool, View, WeakStage};

use crate::Result;
use crate::bridge::event_api::ffi::{call_event_to_variant, copy_call_event};
use crate::bridge::qml_interactor::ffi::{QmlInteractor, collect_definitions};
use crate::bridge::support::ffi::{QmlObject, call_script, is_truthy, resolve_path, resolve_url, script_members};
use crate::convert::ToQt;
use crate::qml::QObjectPointer;
use crate::qml::document::stage::QmlStageState;
use crate::runtime::guard::{call_and_log, call_or_default};
use crate::runtime::input::call_data::CallData;
use crate::runtime::input::definitions::{build_config, build_pattern, format_reports, register_classes};
use crate::runtime::paths::{load_configs, load_pattern};

impl_transitive_cast!(QmlInteractor, QmlObject, QObject);

#[derive(Clone, PartialEq)]
pub enum InteractorOwner {
    Node(Node, WeakStage),
    View(View),
    Observing(Scope),
}

/// The properties that QML has set. `None` keeps the default of the stock tool.
#[derive(Clone, Default)]
struct Settings {
    name: Option<String>,
    enabled: Option<bool>,
    layer: Option<i32>,
    multi_pointer: Option<bool>,
}

/// An active QML `Rebinding`, identified by the address of its object.
struct Rebinding {
    owner: usize,
    config: Config,
    registration: Option<Registration>,
}

type StartHook = dyn Fn(&Interactor) -> Result;

#[derive(Default)]
pub struct InteractorFields(Rc<DeclaredInteractor>);

/// An interactor that is declared in QML. It restarts whenever its pattern, configs or owner change.
#[derive(Default)]
pub struct DeclaredInteractor {
    pub object: QObjectPointer<QmlInteractor>,
    /// For a stock tool, the source of the callbacks and the default pattern and config.
    pub builtin_tool: RefCell<Option<Rc<dyn Tool>>>,
    /// Binds further callbacks each time that the interactor starts.
    pub on_start: RefCell<Option<Rc<StartHook>>>,
    pattern: RefCell<QUrl>,
    configs: RefCell<QStringList>,
    conditions: RefCell<QVariant>,
    owner: RefCell<Option<InteractorOwner>>,
    running: RefCell<Option<Interactor>>,
    observer_registration: RefCell<Option<Registration>>,
    settings: RefCell<Settings>,
    rebindings: RefCell<Vec<Rebinding>>,
    error: RefCell<String>,
    is_complete: Cell<bool>,
}

impl DeclaredInteractor {
    pub fn set_owner(self: &Rc<Self>, owner: Option<InteractorOwner>) {
        if self.owner.replace(owner.clone()) != owner {
            self.restart();
        }
    }

    pub fn restart(self: &Rc<Self>) {
        if !self.is_complete.get() {
            return;
        }
        self.object.guard(|| {
            self.stop();
            let error = self.start().err().map(|error| error.to_string()).unwrap_or_default();
            if self.error.replace(error.clone()) != error && !error.is_empty() {
                self.object.warn(&error);
            }
            self.object.notify_changes();
            Ok(())
        });
    }

    fn stop(&self) {
        // Fails if the interactor was already removed with its node or view.
        if let Some(running) = self.running.take() {
            _ = running.remove();
        }
        self.observer_registration.take();
    }

    /// Returns the removed entries, since dropping them may cancel a gesture and run scripts.
    fn take_rebindings(&self, owner: usize) -> Vec<Rebinding> {
        self.rebindings.borrow_mut().extract_if(.., |rebinding| rebinding.owner == owner).collect()
    }

    pub fn is_enabled(&self) -> bool {
        self.settings.borrow().enabled.unwrap_or(true)
    }

    fn read_running<T>(
        &self,
        read: impl FnOnce(&Interactor) -> std::result::Result<T, relais::interaction::Error>,
    ) -> Option<T> {
        let running = self.running.borrow().clone();
        running.and_then(|running| read(&running).ok())
    }

    fn apply_settings(&self, interactor: &Interactor) -> Result {
        let Settings { name, enabled, layer, multi_pointer } = self.settings.borrow().clone();
        if let Some(name) = name {
            interactor.set_name(&name)?;
        }
        if let Some(layer) = layer {
            interactor.set_layer(layer)?;
        }
        if let Some(multi_pointer) = multi_pointer {
            interactor.set_multi_pointer(multi_pointer)?;
        }
        if let Some(enabled) = enabled {
            interactor.set_enabled(enabled)?;
        }
        Ok(())
    }

    fn update_settings(&self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings.borrow_mut());
        self.object.guard(|| {
            if let Some(running) = self.read_running(|running| running.state().map(|_| running.clone())) {
                self.apply_settings(&running)?;
            }
            self.object.notify_changes();
            Ok(())
        });
    }

    fn start(self: &Rc<Self>) -> Result {
        let (pattern, config) = self.load_pattern_and_config()?;
        let owner = self.owner.borrow().clone();
        let builtin_tool = self.builtin_tool.borrow().clone();
        let interactor = match (&owner, builtin_tool) {
            (None, _) => return Ok(()),
            (Some(InteractorOwner::View(view)), Some(builtin_tool)) => builtin_tool.build(view)?,
            (Some(_), Some(_)) => {
                return Err("a stock tool must be in the `tools` list of a RenderWindow".into());
            }
            (Some(_), None) => Interactor::new(),
        };
        if let Some(pattern) = pattern {
            interactor.set_pattern(&pattern)?;
        }
        interactor.add_config(&config)?;
        self.apply_settings(&interactor)?;
        for rebinding in self.rebindings.borrow_mut().iter_mut() {
            rebinding.registration = Some(interactor.rebind(&rebinding.config)?);
        }
        self.bind_callbacks(&interactor)?;
        let on_start = self.on_start.borrow().clone();
        if let Some(on_start) = on_start {
            on_start(&interactor)?;
        }
        self.running.replace(Some(interactor.clone()));
        match owner {
            Some(InteractorOwner::Node(node, _)) => node.assign_interactor(Some(&interactor))?,
            Some(InteractorOwner::View(view)) => view.dispatcher().add_tool(&interactor)?,
            Some(InteractorOwner::Observing(scope)) if interactor.pattern()?.is_some() => {
                self.observer_registration.replace(Some(scope.observe_with(&interactor)?));
            }
            Some(InteractorOwner::Observing(_)) | None => {}
        }
        Ok(())
    }

    fn load_pattern_and_config(&self) -> Result<(Option<Pattern>, Config)> {
        let pattern = self.pattern.borrow().clone();
        let configs = self.configs.borrow().clone();
        let resolve = |url| self.object.with_object(|owner| resolve_path(owner, url));
        let configs: Vec<_> = configs.iter().filter_map(resolve).collect();
        let pattern = self.object.with_object(|owner| resolve_url(owner, &pattern)).filter(|_| !pattern.is_empty());
        let collect =
            |property| self.object.with_object(|owner| collect_definitions(owner, property)).unwrap_or_default();
        register_classes(&collect("classDefinition"))?;
        let pattern = match (pattern, build_pattern(&collect("patternDefinition"))?) {
            (None, declared) => declared,
            (Some(path), None) => Some(load_pattern(&path)?),
            (Some(path), Some(_)) => {
                return Err(format!(
                    "Interactor: set `pattern` or declare an EventPattern, not both; `pattern` is \"{path}\""
                )
                .into());
            }
        };
        Ok((pattern, Config::stack([&load_configs(&configs)?, &build_config(&collect("configDefinition"))?])))
    }

    fn bind_callbacks(self: &Rc<Self>, interactor: &Interactor) -> Result {
        let weak = Rc::downgrade(self);
        interactor.on_any_action(move |context| {
            let event = CallData::with_borrowed(context, copy_call_event);
            let name = QString::from(context.name());
            let Some(this) = weak.upgrade() else { return Ok(()) };
            let emit = || this.object.with(|object| object.action(&name, &event));
            match this.get_stage() {
                Some(stage) => QmlStageState::run_action(&stage, emit),
                None => emit(),
            };
            Ok(())
        })?;
        let weak = Rc::downgrade(self);
        interactor.on_any_condition(move |context| Self::evaluate_condition(&weak, context))?;
        let weak = Rc::downgrade(self);
        let subscription = interactor.on_state_changed(move |_| {
            if let Some(this) = weak.upgrade() {
                this.object.notify_changes();
            }
            Ok(())
        })?;
        Ok(subscription.keep())
    }

    fn get_stage(&self) -> Option<Stage> {
        match self.owner.borrow().as_ref()? {
            InteractorOwner::Node(_, stage) => stage.upgrade().ok(),
            InteractorOwner::View(view) => view.stage().ok(),
            InteractorOwner::Observing(_) => None,
        }
    }

    fn evaluate_condition(this: &Weak<Self>, context: &Context<'_>) -> Result<bool> {
        let Some(this) = this.upgrade() else { return Ok(false) };
        let conditions = this.conditions.borrow().clone();
        let result = this.object.with_object(|owner| -> Result<bool> {
            let function = script_members(owner, &conditions).get(&QString::from(context.name()));
            let function =
                function.ok_or_else(|| format!("Interactor: `conditions` has no function \"{}\"", context.name()))?;
            let mut arguments = QList::default();
            arguments.append(CallData::with_borrowed(context, call_event_to_variant));
            Ok(is_truthy(&call_script(owner, &function, &arguments)?))
        });
        result.unwrap_or(Ok(false))
    }
}

impl Drop for InteractorFields {
    fn drop(&mut self) {
        self.0.object.clear();
        self.0.is_complete.set(false);
        call_and_log(|| Ok(self.0.stop()));
    }
}

impl cxx_qt::Initialize for QmlInteractor {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
    }
}

impl QmlInteractor {
    pub fn get_declaration(&self) -> Rc<DeclaredInteractor> {
        self.rust().0.clone()
    }

    pub fn pattern(&self) -> QUrl {
        self.rust().0.pattern.borrow().clone()
    }

    pub fn set_pattern(&self, url: &QUrl) {
        if self.rust().0.pattern.replace(url.clone()) != *url {
            self.get_declaration().restart();
        }
    }

    pub fn configs(&self) -> QStringList {
        self.rust().0.configs.borrow().clone()
    }

    pub fn set_configs(&self, urls: &QStringList) {
        if self.rust().0.configs.replace(urls.clone()) != *urls {
            self.get_declaration().restart();
        }
    }

    pub fn conditions(&self) -> QVariant {
        self.rust().0.conditions.borrow().clone()
    }

    pub fn set_conditions(&self, functions: &QVariant) {
        let declaration = self.get_declaration();
        declaration.conditions.replace(functions.clone());
        declaration.object.notify_changes();
    }

    pub fn state(&self) -> QString {
        let running = self.rust().0.running.borrow().clone();
        call_or_default(|| Ok(running.ok_or("not running")?.state()?.to_qt()))
    }

    pub fn name(&self) -> QString {
        let declaration = self.get_declaration();
        let explicit_name = declaration.settings.borrow().name.as_ref().map(QString::from);
        explicit_name.or_else(|| declaration.read_running(|running| Ok(running.name()?.to_qt()))).unwrap_or_default()
    }

    pub fn set_name(&self, name: &QString) {
        self.get_declaration().update_settings(|settings| settings.name = Some(name.to_string()));
    }

    pub fn enabled(&self) -> bool {
        self.rust().0.is_enabled()
    }

    pub fn set_enabled(&self, enabled: bool) {
        self.get_declaration().update_settings(|settings| settings.enabled = Some(enabled));
    }

    pub fn layer(&self) -> i32 {
        let declaration = &self.rust().0;
        declaration.settings.borrow().layer.or_else(|| declaration.read_running(Interactor::layer)).unwrap_or(0)
    }

    pub fn set_layer(&self, layer: i32) {
        self.get_declaration().update_settings(|settings| settings.layer = Some(layer));
    }

    pub fn multi_pointer(&self) -> bool {
        let declaration = &self.rust().0;
        declaration
            .settings
            .borrow()
            .multi_pointer
            .or_else(|| declaration.read_running(Interactor::is_multi_pointer))
            .unwrap_or(false)
    }

    pub fn set_multi_pointer(&self, multi_pointer: bool) {
        self.get_declaration().update_settings(|settings| settings.multi_pointer = Some(multi_pointer));
    }

    pub fn param(&self, name: &QString) -> QString {
        self.rust()
            .0
            .read_running(|running| running.property(&name.to_string()))
            .flatten()
            .map(|value| value.to_qt())
            .unwrap_or_default()
    }

    pub fn reset(&self) {
        let declaration = self.get_declaration();
        declaration.object.guard(|| Ok(declaration.read_running(Interactor::reset).unwrap_or_default()));
    }

    pub fn reload(&self) {
        self.get_declaration().restart();
    }

    pub fn check(&self) -> QStringList {
        let declaration = self.get_declaration();
        declaration.object.guard(|| {
            let running = declaration.read_running(|running| Ok((running.pattern()?, running.config()?)));
            let (pattern, config) = running.map_or_else(|| declaration.load_pattern_and_config(), Ok)?;
            let reports = pattern.map(|pattern| check_pattern(&pattern, Some(&config))).unwrap_or_default();
            Ok(format_reports(&reports))
        })
    }

    /// # Safety
    /// `owner` is null or alive.
    pub unsafe fn rebind(&self, owner: *mut QObject, configs: &QStringList, definitions: &QStringList) {
        let declaration = self.get_declaration();
        declaration.object.guard(|| {
            // SAFETY: the caller guarantees that the pointer is null or valid.
            let owner = unsafe { owner.as_ref() }.ok_or("rebind(): `owner` must be an object, got null")?;
            let paths: Vec<_> = configs.iter().map(|url| resolve_path(owner, url)).collect();
            let config = Config::stack([&load_configs(&paths)?, &build_config(definitions)?]);
            let owner = std::ptr::from_ref(owner).addr();
            let registration = declaration.read_running(|running| running.rebind(&config));
            let old = declaration.take_rebindings(owner);
            declaration.rebindings.borrow_mut().push(Rebinding { owner, config, registration });
            Ok(drop(old))
        });
    }

    /// # Safety
    /// `owner` is only compared.
    pub unsafe fn restore(&self, owner: *mut QObject) {
        let declaration = self.get_declaration();
        declaration.object.guard(|| Ok(drop(declaration.take_rebindings(owner.addr()))));
    }

    pub fn error_string(&self) -> QString {
        QString::from(self.rust().0.error.borrow().as_str())
    }

    pub fn component_complete(self: Pin<&mut Self>) {
        let declaration = self.get_declaration();
        declaration.is_complete.set(true);
        declaration.restart();
    }
}
