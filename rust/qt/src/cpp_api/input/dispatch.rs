//! The functions behind event routing in `relais::View`, observers and `relais::GestureDriver`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt::QObject;
use cxx_qt_lib::{QString, QStringList};
use relais::interaction::{Cursor, Dispatcher, Observed, Outcome, Registration, Scope, Taker, ViewId, WorldPoint};
use relais::{Buttons, Interactor, Modifiers, Point};
use relais_testing::Driver;

use crate::bridge::dispatch_api::ffi::*;
use crate::convert::{FromQt, ToQt};
use crate::cpp_api::input::pattern::{ConfigData, PatternData};
use crate::runtime::guard::call_and_log;
use crate::runtime::handles::get_checked_object_id;
use crate::runtime::input::event_data::{EventData, get_taker_name};
use crate::runtime::input::translator::{Translator, get_view_handle, sync_explanation_log};
use crate::runtime::registry::Registry;
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

const REGISTRATIONS: Registry<Registration> = Registry::new("registration");

/// The registry key of a `relais::Registration`, or 0.
#[derive(Default)]
pub struct RegistrationData(u64);

impl RegistrationData {
    pub fn new(registration: Registration) -> Box<Self> {
        Box::new(Self(REGISTRATIONS.open(registration)))
    }

    pub fn is_active(&self) -> bool {
        self.0 != 0
    }
}

#[allow(clippy::boxed_local, reason = "C++ can hold it only in a box")]
pub fn registration_end(registration: Box<RegistrationData>, keep: bool) {
    call_and_log(|| {
        if let Some(registration) = REGISTRATIONS.close(registration.0)
            && keep
        {
            registration.keep();
        }
        Ok(())
    })
}

#[inline]
fn call_on_dispatcher<T: Default>(id: Id, call: impl FnOnce(&Dispatcher) -> Result<T>) -> T {
    call_on_stage(id, |_| call(&Dispatcher::from_id(id.object)?))
}

fn call_on_translator<T: Default>(id: Id, call: impl FnOnce(&Translator) -> Result<T>) -> T {
    call_on_stage(id, |_| call(&*Translator::from_view(id.object)?))
}

fn to_taker_data(taker: Taker) -> TakerData {
    let interactor = if let Taker::Interactor(id) = taker { id.into() } else { 0 };
    TakerData { interactor, is_legacy: taker == Taker::Fallback }
}

pub fn view_dispatch(id: Id, event: &EventData) -> TakerData {
    call_on_dispatcher(id, |view| {
        sync_explanation_log();
        let Outcome { taker, .. } = view.dispatch(event.deep_copy());
        Ok(to_taker_data(taker))
    })
}

pub fn view_post(id: Id, event: &EventData) -> bool {
    call_on_dispatcher(id, |view| {
        view.post(event.deep_copy());
        Ok(true)
    })
}

pub fn view_explain(id: Id, event: &EventData) -> QString {
    call_on_dispatcher(id, |view| {
        let lines: Vec<_> = view.explain(event.deep_copy())?.iter().map(ToString::to_string).collect();
        Ok(QString::from(&lines.join("\n")))
    })
}

pub fn view_interrupt(id: Id) -> bool {
    call_on_translator(id, |translator| {
        crate::cpp_api::views::view::send_host_releases(id, translator.interrupt());
        Ok(true)
    })
}

pub fn view_held_keys(id: Id) -> QStringList {
    call_on_translator(id, |translator| Ok(translator.get_held_keys()))
}

pub fn view_set_cursor(id: Id, shape: i32) -> bool {
    call_on_dispatcher(id, |view| {
        view.set_cursor(Cursor::from_qt(shape));
        Ok(true)
    })
}

pub fn view_add_built_tool(id: Id, pattern: &PatternData, config: &ConfigData) -> Id {
    call_on_dispatcher(id, |view| crate::cpp_api::views::view::add_tool(id, view, &pattern.get()?, &config.get()?))
}

pub fn view_set_y_up(id: Id, y_up: bool) -> bool {
    call_on_translator(id, |translator| {
        translator.y_up.set(y_up);
        Ok(true)
    })
}

pub fn view_set_rewriter(id: Id, rewriter: UniquePtr<RewriteCallback>) -> bool {
    call_on_dispatcher(id, |view| {
        if rewriter.is_null() {
            view.clear_rewriter()?;
        } else {
            view.set_rewriter(move |event| {
                Ok(call_rewriter(&rewriter, std::pin::Pin::new(EventData::from_event_mut(event)))?)
            })?;
        }
        Ok(true)
    })
}

pub fn view_set_picker(id: Id, picker: UniquePtr<PickCallback>) -> bool {
    call_on_translator(id, |translator| {
        let has_callback = !picker.is_null();
        let buffer = Cell::new(Vec::new());
        let pick = move |position: Point, nodes: &mut Vec<_>| {
            let mut node_ids = buffer.take();
            picker.call(&position.to_qt(), &mut node_ids)?;
            nodes.extend(node_ids.drain(..).map(relais::interaction::NodeId::from));
            buffer.set(node_ids);
            Ok(())
        };
        translator.view.set_picker(if has_callback { Some(Rc::new(pick)) } else { None });
        Ok(true)
    })
}

pub fn view_set_display_to_world(id: Id, mapping: UniquePtr<WorldCallback>) -> bool {
    call_on_translator(id, |translator| {
        let has_callback = !mapping.is_null();
        let map = move |position: Point| {
            let mut world = [position.x, position.y, 0.0];
            mapping.call(&position.to_qt(), &mut world)?;
            let [x, y, z] = world;
            Ok(WorldPoint { x, y, z })
        };
        translator.view.set_display_to_world(if has_callback { Some(Rc::new(map)) } else { None });
        Ok(true)
    })
}

/// `id` identifies a view, a stage (`object` is 0) or all views (`stage` is 0 and `object` is `u64::MAX`).
fn register_in_scope(id: Id, register: impl FnOnce(Scope) -> Result<Registration>) -> Box<RegistrationData> {
    let wrap = |scope| Ok(RegistrationData::new(register(scope)?));
    match (id.stage, id.object) {
        (0, u64::MAX) => call_and_log(|| wrap(Scope::All)),
        (_, 0) => call_on_stage(id, |qt| wrap(qt.stage.storage().scope())),
        (_, view) => call_on_stage(id, |_| wrap(Scope::View(view.into()))),
    }
}

pub fn observe(id: Id, observer: UniquePtr<ObserverCallback>) -> Box<RegistrationData> {
    let notify_observer = move |observed: &Observed<'_>| {
        let view = get_view_handle(observed.view);
        let TakerData { interactor, is_legacy } = to_taker_data(observed.taker);
        if let Some(observer) = observer.as_ref() {
            call_observer(observer, EventData::from_event(observed.event), view, interactor, is_legacy)?;
        }
        Ok(())
    };
    register_in_scope(id, |scope| Ok(scope.try_observe(notify_observer)?))
}

pub fn observe_with(id: Id, interactor: Id) -> Box<RegistrationData> {
    register_in_scope(id, |scope| {
        let stage = QtStage::find(if id.stage == 0 { interactor.stage } else { id.stage })?;
        Ok(scope.observe_with(&Interactor::from_id(get_checked_object_id(&stage, interactor, "interactor")?)?)?)
    })
}

pub fn observe_explanations(id: Id, observer: UniquePtr<MessageCallback>) -> Box<RegistrationData> {
    register_in_scope(id, |scope| {
        Ok(scope.on_explanation(move |explanation| {
            if let Some(observer) = observer.as_ref() {
                observer.call(&QString::from(&explanation.to_string()))?;
            }
            Ok(())
        })?)
    })
}

/// The state of a `relais::GestureDriver`. It is reset when the target's view changes.
#[derive(Default)]
pub struct DriverData(RefCell<Option<(ViewId, Rc<Driver>)>>);

pub fn driver_create() -> Box<DriverData> {
    Box::default()
}

impl DriverData {
    /// # Safety
    /// `target` is only compared.
    pub unsafe fn play(&self, target: *mut QObject, step: &DriverStep, key: &QString) -> bool {
        call_and_log(|| {
            let view = Translator::from_receiver(target)?.view.clone();
            let driver = match self.0.take() {
                Some((view_id, driver)) if view_id == view.id() => driver,
                _ => Rc::new(Driver::new(&view)),
            };
            self.0.replace(Some((view.id(), driver.clone())));
            sync_explanation_log();
            driver.use_button(Buttons::from_qt(step.button)).hold(Modifiers::from_qt(step.modifiers));
            driver.use_pen((step.pen_pressure > 0.0).then_some(step.pen_pressure));
            let from = Point::from_qt(&step.from);
            let to = Point::from_qt(&step.to);
            let key = key.to_string();
            Ok(match step.gesture {
                DriverGesture::Move => driver.move_to(from),
                DriverGesture::Press => driver.press(from),
                DriverGesture::Release => driver.release(),
                DriverGesture::Click => driver.click(from),
                DriverGesture::DoubleClick => driver.double_click(from),
                DriverGesture::Drag => driver.drag(from, to),
                DriverGesture::Wheel => driver.wheel(from, step.amount),
                DriverGesture::KeyDown => driver.key_down(&key),
                DriverGesture::KeyUp => driver.key_up(&key),
                DriverGesture::TypeKey => driver.type_key(&key),
                DriverGesture::Touch => driver.touch(step.amount as u32, from),
                DriverGesture::Lift => driver.lift(step.amount as u32),
                DriverGesture::Pinch => driver.pinch(from, step.amount),
                DriverGesture::Interrupt => {
                    driver.interrupt();
                    true
                }
                DriverGesture { repr } => {
                    return Err(format!("GestureDriver: `gesture` must be a DriverGesture, got {repr}").into());
                }
            })
        })
    }

    pub fn taken_by(&self) -> QString {
        self.0.borrow().as_ref().map(|(_, driver)| get_taker_name(driver.taker())).unwrap_or_default()
    }
}
