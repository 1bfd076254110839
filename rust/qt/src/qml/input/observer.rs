//! `Observer`: an interactor that receives every event of its target and takes none.

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use relais::interaction::{Registration, Scope};

use crate::bridge::event_api::ffi::copy_event;
use crate::bridge::qml_interactor::ffi::{
    ObjectPointer, QmlInteractor, QmlObserver, make_object_pointer, watch_property,
};
use crate::bridge::support::ffi::QmlObject;
use crate::qml::input::interactor::{DeclaredInteractor, InteractorOwner};
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::call_and_log;
use crate::runtime::input::event_data::{EventData, get_taker_name};
use crate::runtime::input::translator::Translator;
use crate::{QmlStage, Result};

impl_transitive_cast!(QmlObserver, QmlInteractor, QmlObject, QObject);

#[derive(Default)]
pub struct ObserverFields(Rc<ObserverState>);

#[derive(Default)]
struct ObserverState {
    object: QObjectPointer<QmlObserver>,
    target: RefCell<Option<UniquePtr<ObjectPointer>>>,
    registration: RefCell<Option<Registration>>,
}

impl ObserverState {
    fn target(&self) -> *mut QObject {
        self.target.borrow().as_ref().map(|target| target.get()).unwrap_or_default()
    }

    fn scope(&self) -> Result<Scope> {
        if self.target.borrow().is_none() {
            return Ok(Scope::All);
        }
        // SAFETY: the pointer is null once its object is gone.
        match unsafe { cast::<QmlStage>(self.target()) } {
            Some(stage) => Ok(stage.stage().storage().scope()),
            None => Ok(Translator::from_receiver(self.target())
                .map_err(|_| "Observer: `target` must be a RenderWindow, a Stage or null, got another type")?
                .view
                .dispatcher()
                .scope()),
        }
    }

    fn observe_target(self: &Rc<Self>, declaration: &Rc<DeclaredInteractor>) -> Result {
        self.registration.take();
        let scope = self.scope().inspect_err(|_| declaration.set_owner(None))?;
        let this = Rc::downgrade(self);
        let weak_declaration = Rc::downgrade(declaration);
        self.registration.replace(Some(scope.observe(move |observed| {
            if let Some(this) = this
                .upgrade()
                .filter(|_| weak_declaration.upgrade().is_some_and(|declaration| declaration.is_enabled()))
            {
                let receiver =
                    Translator::from_view(observed.view).map(|translator| translator.receiver()).unwrap_or_default();
                let event = copy_event(EventData::from_event(observed.event));
                let taker = get_taker_name(observed.taker);
                // SAFETY: the receiver of an open view is alive.
                this.object.with(|object| unsafe { object.observed(&event, &taker, receiver) });
            }
        })?));
        declaration.set_owner(Some(InteractorOwner::Observing(scope)));
        Ok(())
    }
}

impl Drop for ObserverFields {
    fn drop(&mut self) {
        self.0.object.clear();
        call_and_log(|| Ok(drop(self.0.registration.take())));
    }
}

impl cxx_qt::Initialize for QmlObserver {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
        self.follow_target();
    }
}

impl QmlObserver {
    pub fn target(&self) -> *mut QObject {
        self.rust().0.target()
    }

    /// # Safety
    /// `target` is null or alive.
    pub unsafe fn set_target(&self, target: *mut QObject) {
        // SAFETY: the caller guarantees that the pointer is null or valid.
        let target = unsafe { target.as_ref() };
        self.rust().0.target.replace(target.map(make_object_pointer));
        // A window creates a new view whenever its `stage` changes.
        if let Some(target) = target {
            watch_property(target, "stage", Upcast::<QObject>::upcast(self), "followTarget()");
        }
        self.follow_target();
    }

    pub fn follow_target(&self) {
        let state = self.rust().0.clone();
        let declaration = Upcast::<QmlInteractor>::upcast(self).get_declaration();
        state.object.guard(|| state.observe_target(&declaration));
    }
}
