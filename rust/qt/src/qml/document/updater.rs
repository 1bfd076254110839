//! `Updater`.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::QVariant;
use relais::{Stage, Updater, versions};

use crate::Result;
use crate::bridge::qml_versions::ffi::{QmlUpdater, UpdaterPhase};
use crate::bridge::support::ffi::QmlObject;
use crate::bridge::versions_api::ffi::wrap_script_value;
use crate::qml::QObjectPointer;
use crate::qml::document::versioned_target::VersionedTarget;
use crate::runtime::guard::call_and_log;

impl_transitive_cast!(QmlUpdater, QmlObject, QObject);

#[derive(Default)]
pub struct UpdaterFields(Rc<State>);

#[derive(Default)]
struct State {
    qml: QObjectPointer<QmlUpdater>,
    target: RefCell<(QVariant, Option<VersionedTarget>)>,
    is_after: Cell<bool>,
    is_stopped: Cell<bool>,
    is_complete: Cell<bool>,
    updater: RefCell<Option<Updater>>,
    /// Incremented by each stop, so that the attach callbacks of earlier starts are ignored.
    generation: Cell<u64>,
}

impl State {
    fn stop(&self) {
        self.generation.set(self.generation.get() + 1);
        // The stage may already be destroyed.
        if let Some(updater) = self.updater.take() {
            _ = updater.remove();
        }
    }

    fn restart(self: &Rc<Self>, owner: &QObject) -> Result {
        self.stop();
        if self.is_complete.get() && !self.is_stopped.get() {
            let host = VersionedTarget::find_host(owner, self.target.borrow().1.clone())?;
            let this = Rc::downgrade(self);
            let target = host.clone();
            let generation = self.generation.get();
            host.on_attached(Rc::new(move |stage| {
                if let Some(this) = this.upgrade().filter(|this| this.generation.get() == generation) {
                    this.qml.guard(|| this.start(stage, &target));
                }
            }));
        }
        Ok(())
    }

    fn start(self: &Rc<Self>, stage: &Stage, host: &VersionedTarget) -> Result {
        let phase = if self.is_after.get() { versions::Phase::After } else { versions::Phase::Before };
        let this = Rc::downgrade(self);
        let update = move || {
            if let Some(this) = this.upgrade() {
                this.qml.with(QmlUpdater::update);
            }
            Ok(())
        };
        self.updater
            .replace(host.get_or_create_on(stage)?.map(|object| object.add_updater(phase, update)).transpose()?);
        Ok(())
    }
}

impl Drop for UpdaterFields {
    fn drop(&mut self) {
        self.0.qml.clear();
        call_and_log(|| Ok(self.0.stop()));
    }
}

impl cxx_qt::Initialize for QmlUpdater {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.qml.set(&self);
    }
}

impl QmlUpdater {
    /// `change` returns whether it has changed anything.
    fn edit(&self, change: impl FnOnce(&State) -> Result<bool>) {
        let this = self.rust().0.clone();
        this.qml.guard(|| if change(&this)? { this.restart(Upcast::<QObject>::upcast(self)) } else { Ok(()) });
        if this.is_complete.get() {
            this.qml.notify_changes();
        }
    }

    pub fn target(&self) -> QVariant {
        self.rust().0.target.borrow().0.clone()
    }

    pub fn set_target(&self, target: &QVariant) {
        let wrapped = wrap_script_value(Upcast::<QObject>::upcast(self), target);
        self.edit(|this| {
            VersionedTarget::from_variant(target).map(|target| this.target.replace((wrapped, target))).map(|_| true)
        });
    }

    pub fn phase(&self) -> UpdaterPhase {
        if self.rust().0.is_after.get() { UpdaterPhase::After } else { UpdaterPhase::Before }
    }

    pub fn set_phase(&self, phase: UpdaterPhase) {
        self.edit(|this| Ok(this.is_after.replace(phase == UpdaterPhase::After) != this.is_after.get()));
    }

    pub fn running(&self) -> bool {
        !self.rust().0.is_stopped.get()
    }

    pub fn set_running(&self, running: bool) {
        self.edit(|this| Ok(this.is_stopped.replace(!running) == running));
    }

    pub fn component_complete(self: Pin<&mut Self>) {
        self.edit(|this| Ok(!this.is_complete.replace(true)));
    }
}
