//! `Versioned` and `Value`. Each creates its object in the version graph when it is attached to a stage.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QList, QString, QVariant};
use relais::{Stage, Versioned};

use crate::Result;
use crate::bridge::qml_versions::ffi::{QmlValue, QmlVersioned};
use crate::bridge::support::ffi::{QmlObject, call_script};
use crate::bridge::versions_api::ffi::{script_elements, unwrap_script_value, wrap_script_value};
use crate::qml::QObjectPointer;
use crate::qml::document::versioned_target::{AttachCallback, VersionedTarget};
use crate::runtime::guard::{call_and_log, call_or_default};

impl_transitive_cast!(QmlVersioned, QmlObject, QObject);

#[derive(Default)]
pub struct VersionedFields(Rc<VersionedState>);

#[derive(Default)]
pub struct VersionedState {
    qml: QObjectPointer<QmlVersioned>,
    handle: RefCell<Option<Versioned>>,
    attach_callbacks: RefCell<Vec<AttachCallback>>,
    is_complete: Cell<bool>,
    is_value: Cell<bool>,
    name: RefCell<QString>,
    target: RefCell<(QVariant, Option<VersionedTarget>)>,
    /// The property's value, and its targets until they have been added to the version graph.
    dependencies: RefCell<(QVariant, Option<Vec<VersionedTarget>>)>,
    declared_inputs: RefCell<Vec<Versioned>>,
    value: RefCell<QVariant>,
    formula: RefCell<QVariant>,
}

impl VersionedState {
    fn handle(&self) -> Option<Versioned> {
        self.handle.borrow().clone()
    }

    pub fn on_attached(&self, callback: AttachCallback) {
        match self.handle() {
            Some(handle) => {
                if let Ok(stage) = handle.stage() {
                    callback(&stage);
                }
            }
            None => self.attach_callbacks.borrow_mut().push(callback),
        }
    }

    /// The object in the version graph, which is created on `stage` if there is none yet.
    pub fn get_or_create_on(self: &Rc<Self>, stage: &Stage) -> Result<Versioned> {
        if let Some(handle) = self.handle() {
            return Ok(handle);
        }
        let name = self.name.borrow().to_string();
        let recompute = self.callback(Self::recompute);
        let handle = if self.is_value.get() {
            stage.add_derived(&name, &[], recompute)?
        } else {
            let handle = stage.add_versioned(&name)?;
            handle.on_recompute(recompute).map(|()| handle)?
        };
        self.handle.replace(Some(handle.clone()));
        handle.on_changed(self.callback(Self::notify))?;
        Ok(handle)
    }

    fn callback(self: &Rc<Self>, call: fn(&Self)) -> impl Fn() -> Result + use<> {
        let this = Rc::downgrade(self);
        move || Ok(this.upgrade().as_deref().map_or((), call))
    }

    fn attach_to_stage(self: &Rc<Self>, stage: &Stage, host: &VersionedTarget) -> Result {
        let handle = self.get_or_create_on(stage)?;
        if let Some(parent) =
            (!matches!(host, VersionedTarget::Stage(_))).then(|| host.get_or_create_on(stage)).transpose()?.flatten()
        {
            parent.add_internal(&handle)?;
        }
        self.declare_dependencies()?;
        for callback in self.attach_callbacks.take() {
            callback(stage);
        }
        Ok(self.notify())
    }

    /// Adds the pending dependencies to the version graph. A rejected one is skipped with a warning.
    fn declare_dependencies(&self) -> Result {
        let Some(handle) = self.handle() else { return Ok(()) };
        let Some(targets) = self.dependencies.borrow_mut().1.take() else { return Ok(()) };
        let stage = handle.stage()?;
        let inputs: Vec<_> =
            targets.iter().filter_map(|target| self.qml.guard(|| target.get_or_create_on(&stage))).collect();
        let previous_inputs = self.declared_inputs.replace(inputs.clone());
        if previous_inputs != inputs {
            // The removal fails for a destroyed input and for the parent, which remains a dependency.
            for input in &previous_inputs {
                _ = handle.remove_dependency(input);
            }
            for input in &inputs {
                self.qml.guard(|| Ok(handle.add_dependency(input)?));
            }
        }
        Ok(())
    }

    fn recompute(&self) {
        let formula = self.formula.borrow().clone();
        if !formula.is_null() {
            let call = |owner: &QObject| call_script(owner, &formula, &QList::default());
            self.value.replace(QVariant::default());
            let value = self.qml.guard(|| {
                Ok(self.qml.with_object(call).transpose().map_err(|error| format!("the formula failed: {error}"))?)
            });
            self.value.replace(self.wrap_value(&value.unwrap_or_default()));
        }
        self.qml.with(QmlVersioned::recompute);
    }

    fn wrap_value(&self, value: &QVariant) -> QVariant {
        self.qml.with_object(|owner| wrap_script_value(owner, value)).unwrap_or_default()
    }

    fn notify(&self) {
        self.qml.notify_changes();
    }

    /// Runs `write`. Without a stage there are no frames, so the change signals are emitted immediately.
    fn write(&self, write: impl FnOnce(Option<Versioned>) -> Result) {
        self.qml.guard(|| write(self.handle()));
        if self.is_complete.get() && self.handle().is_none() {
            self.notify();
        }
    }
}

impl Drop for VersionedFields {
    fn drop(&mut self) {
        self.0.qml.clear();
        // The object may already have been removed with its stage or its parent.
        call_and_log(|| Ok(drop(self.0.handle.take().map(|handle| handle.remove()))));
    }
}

impl cxx_qt::Initialize for QmlVersioned {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.qml.set(&self);
    }
}

impl QmlVersioned {
    pub fn object(&self) -> Rc<VersionedState> {
        self.rust().0.clone()
    }

    pub fn name(&self) -> QString {
        self.rust().0.name.borrow().clone()
    }

    pub fn set_name(&self, name: &QString) {
        let this = self.object();
        this.name.replace(name.clone());
        this.qml.guard(|| Ok(this.handle().map_or(Ok(()), |handle| handle.set_name(&name.to_string()))?));
        if this.is_complete.get() {
            this.notify();
        }
    }

    pub fn target(&self) -> QVariant {
        self.rust().0.target.borrow().0.clone()
    }

    pub fn set_target(&self, target: &QVariant) {
        let this = self.object();
        this.write(|handle| {
            if handle.is_some() && this.is_complete.get() {
                return Err("`target` cannot change after the object is attached to a stage".into());
            }
            this.target.replace((this.wrap_value(target), VersionedTarget::from_variant(target)?));
            if this.is_complete.get() { self.attach_to_host() } else { Ok(()) }
        });
    }

    pub fn dependencies(&self) -> QVariant {
        self.rust().0.dependencies.borrow().0.clone()
    }

    pub fn set_dependencies(&self, list: &QVariant) {
        let this = self.object();
        this.write(|_| {
            let targets =
                script_elements(list).iter().map(VersionedTarget::from_variant).collect::<Result<Vec<_>>>()?;
            this.dependencies.replace((this.wrap_value(list), Some(targets.into_iter().flatten().collect())));
            if this.is_complete.get() { this.declare_dependencies() } else { Ok(()) }
        });
    }

    pub fn version(&self) -> f64 {
        call_or_default(|| Ok(self.object().handle().map_or(Ok(0), |handle| handle.version())? as f64))
    }

    pub fn touch(&self) {
        self.object().write(|handle| Ok(handle.as_ref().map_or(Ok(()), Versioned::touch)?));
    }

    pub fn refresh(&self) {
        let this = self.object();
        this.qml.guard(|| Ok(this.handle().as_ref().map_or(Ok(()), Versioned::refresh)?));
    }

    fn attach_to_host(&self) -> Result {
        let target = self.rust().0.target.borrow().1.clone();
        let this = Rc::downgrade(&self.object());
        let host = VersionedTarget::find_host(Upcast::<QObject>::upcast(self), target)?;
        let target = host.clone();
        host.on_attached(Rc::new(move |stage| {
            if let Some(this) = this.upgrade() {
                this.qml.guard(|| this.attach_to_stage(stage, &target));
            }
        }));
        Ok(())
    }

    pub fn component_complete(self: Pin<&mut Self>) {
        let this = self.object();
        this.is_complete.set(true);
        this.write(|_| self.attach_to_host());
    }
}

#[derive(Default)]
pub struct ValueFields;

impl cxx_qt::Initialize for QmlValue {
    fn initialize(self: Pin<&mut Self>) {
        self.object().is_value.set(true);
    }
}

impl QmlValue {
    fn object(&self) -> Rc<VersionedState> {
        Upcast::<QmlVersioned>::upcast(self).object()
    }

    pub fn value(&self) -> QVariant {
        let this = self.object();
        // Until its dependencies are declared, a formula would read values that are not there yet.
        if !this.formula.borrow().is_null() && this.dependencies.borrow().1.is_none() {
            call_or_default(|| Ok(this.handle().as_ref().map_or(Ok(()), Versioned::refresh)?));
        }
        this.value.borrow().clone()
    }

    pub fn set_value(&self, value: &QVariant) {
        let this = self.object();
        this.write(|handle| {
            if !this.formula.borrow().is_null() {
                return Err(relais::versions::Error::DerivedValue.into());
            }
            let has_changed =
                unwrap_script_value(&this.value.replace(this.wrap_value(value))) != unwrap_script_value(value);
            Ok(handle.filter(|_| has_changed).as_ref().map_or(Ok(()), Versioned::touch)?)
        });
    }

    pub fn formula(&self) -> QVariant {
        self.object().formula.borrow().clone()
    }

    pub fn set_formula(&self, formula: &QVariant) {
        self.object().formula.replace(formula.clone());
        Upcast::<QmlVersioned>::upcast(self).touch();
    }
}
