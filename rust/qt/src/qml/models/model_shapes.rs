//! `ModelShapes`: a group with one plain shape for each row of a model.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::{QColor, QSizeF, QString, QVariant};
use relais::models::ShapeDefaults;
use relais::{Graphic, Paint, Size, Subscription};

use crate::Result;
use crate::bridge::qml_data::ffi::QmlModelShapes;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::support::ffi::{QmlObject, script_members};
use crate::convert::{FromQt, ToQt};
use crate::qml::QObjectPointer;
use crate::qml::graphics::shapes::get_graphic_state;
use crate::qml::graphics::wrappers::get_or_create_object;
use crate::runtime::guard::call_and_log;
use crate::runtime::models::rows::{
    Binding, RoleMapping, find_binding, rows_count, rows_flush, rows_release, rows_reload,
};

impl_transitive_cast!(QmlModelShapes, QmlGraphic, QmlObject, QObject);

#[derive(Default)]
pub struct ModelShapesFields(Rc<State>);

#[derive(Default)]
struct State {
    object: QObjectPointer<QmlModelShapes>,
    model: RefCell<QVariant>,
    roles: RefCell<QVariant>,
    key_role: RefCell<QVariant>,
    defaults: RefCell<ShapeDefaults>,
    binding: Cell<u64>,
    /// Notifies `count`, which a filter changes without changing the group.
    count_subscription: RefCell<Option<Subscription>>,
    is_complete: Cell<bool>,
}

/// The properties that a binding applies separately.
#[derive(Clone, Copy)]
enum Setting {
    Model,
    Roles,
    Defaults,
}

impl State {
    /// Applies `setting` to the binding. Creates the binding if `group` has none, as after a move to a real stage.
    fn apply_setting(self: &Rc<Self>, group: &Graphic, setting: Setting) -> Result {
        let model = self.model.borrow().clone();
        let roles = self.roles.borrow().clone();
        let key_role = self.key_role.borrow().clone();
        let defaults = self.defaults.borrow().clone();
        let binding = find_binding(self.binding.get()).filter(|binding| binding.shapes.group() == group);
        let result = self.object.with_object(|owner| {
            let roles = RoleMapping::new(&script_members(owner, &roles), &key_role)?;
            let owner = std::ptr::from_ref(owner).cast_mut();
            match (binding, setting) {
                // SAFETY: the owner is alive.
                (Some(binding), Setting::Model) => unsafe { binding.set_model(&model, &roles, owner) },
                (Some(binding), Setting::Roles) => binding.set_roles(&roles),
                (Some(binding), Setting::Defaults) => Ok(binding.shapes.set_defaults(defaults)?),
                (None, _) => {
                    rows_release(self.binding.take());
                    // SAFETY: the owner is alive.
                    let key = unsafe { Binding::open(group, &model, &roles, defaults, owner) }?;
                    rows_release(self.binding.replace(key));
                    self.subscribe_to_count(group)
                }
            }
        });
        // The old shapes would no longer match the properties.
        result.unwrap_or(Ok(())).inspect_err(|_| rows_release(self.binding.take()))
    }

    fn subscribe_to_count(self: &Rc<Self>, group: &Graphic) -> Result {
        let weak = Rc::downgrade(self);
        let notified_count = Cell::new(None);
        let subscription = group.stage()?.watch(move || {
            let Some(state) = weak.upgrade() else { return };
            let count = Some(rows_count(state.binding.get()));
            if notified_count.replace(count) != count {
                state.object.with(|object| get_graphic_state(&*object).notify());
            }
        });
        self.count_subscription.replace(Some(subscription));
        Ok(())
    }
}

impl Drop for ModelShapesFields {
    fn drop(&mut self) {
        self.0.object.clear();
        rows_release(self.0.binding.take());
    }
}

impl cxx_qt::Initialize for QmlModelShapes {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
        get_graphic_state(&*self).initialize_graphic(|scene| Ok(scene.create_group()));
    }
}

impl QmlModelShapes {
    fn state(&self) -> &State {
        &self.rust().0
    }

    /// Changes a property and applies it, now and again if the group then moves to a real stage.
    fn change_setting(&self, setting: Setting, change: impl FnOnce(&State)) {
        change(self.state());
        if self.state().is_complete.get() {
            let state = Rc::downgrade(&self.rust().0);
            let graphic_state = get_graphic_state(self);
            graphic_state
                .write(move |group| state.upgrade().map_or(Ok(()), |state| state.apply_setting(group, setting)));
            graphic_state.notify();
        }
    }

    fn change_defaults(&self, change: impl FnOnce(&mut ShapeDefaults)) {
        let mut defaults = self.state().defaults.borrow().clone();
        change(&mut defaults);
        if defaults != *self.state().defaults.borrow() {
            self.change_setting(Setting::Defaults, |state| _ = state.defaults.replace(defaults));
        }
    }

    pub fn component_complete(mut self: Pin<&mut Self>) {
        let state = self.rust().0.clone();
        Upcast::<QmlGraphic>::upcast_pin(self.as_mut()).component_complete();
        state.object.with(|object| object.change_setting(Setting::Model, |state| state.is_complete.set(true)));
    }

    pub fn model(&self) -> QVariant {
        self.state().model.borrow().clone()
    }

    pub fn set_model(&self, value: QVariant) {
        self.change_setting(Setting::Model, |state| _ = state.model.replace(value));
    }

    pub fn roles(&self) -> QVariant {
        self.state().roles.borrow().clone()
    }

    pub fn set_roles(&self, value: QVariant) {
        self.change_setting(Setting::Roles, |state| _ = state.roles.replace(value));
    }

    pub fn key_role(&self) -> QVariant {
        self.state().key_role.borrow().clone()
    }

    pub fn set_key_role(&self, value: QVariant) {
        self.change_setting(Setting::Roles, |state| _ = state.key_role.replace(value));
    }

    pub fn shape(&self) -> QString {
        QString::from(&self.state().defaults.borrow().shape)
    }

    pub fn set_shape(&self, value: QString) {
        self.change_defaults(|defaults| defaults.shape = value.to_string());
    }

    pub fn shape_size(&self) -> QSizeF {
        self.state().defaults.borrow().size.to_qt()
    }

    pub fn set_shape_size(&self, value: QSizeF) {
        self.change_defaults(|defaults| defaults.size = Size::from_qt(&value));
    }

    pub fn fill(&self) -> QColor {
        self.state().defaults.borrow().style.fill.to_qt()
    }

    pub fn set_fill(&self, value: QColor) {
        self.change_defaults(|defaults| defaults.style.fill = Paint::from_qt(&value));
    }

    pub fn stroke(&self) -> QColor {
        self.state().defaults.borrow().style.stroke.to_qt()
    }

    pub fn set_stroke(&self, value: QColor) {
        self.change_defaults(|defaults| defaults.style.stroke = Paint::from_qt(&value));
    }

    pub fn stroke_width(&self) -> f64 {
        self.state().defaults.borrow().style.pen.width
    }

    pub fn set_stroke_width(&self, value: f64) {
        self.change_defaults(|defaults| defaults.style.pen.width = value);
    }

    pub fn count(&self) -> i32 {
        rows_count(self.state().binding.get())
    }

    pub fn graphic_at(&self, row: i32) -> *mut QmlGraphic {
        let graphic = || find_binding(self.state().binding.get())?.shapes.graphic_at(row.try_into().ok()?);
        call_and_log(|| Ok(graphic().as_ref().map(get_or_create_object).unwrap_or_default()))
    }

    pub unsafe fn row_of(&self, graphic: *mut QmlGraphic) -> i32 {
        // SAFETY: QML passes null or a live object.
        let graphic = unsafe { graphic.as_ref() }.and_then(|graphic| graphic.get_state().graphic().ok());
        call_and_log(|| {
            Ok(graphic.and_then(|graphic| find_binding(self.state().binding.get())?.shapes.row_of(&graphic)))
        })
        .map_or(-1, |row| row as i32)
    }

    pub fn reload(&self) {
        rows_reload(self.state().binding.get());
    }

    pub fn flush(&self) {
        rows_flush(self.state().binding.get());
    }
}
