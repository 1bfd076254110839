//! `SharedPoint` and `SharedStyle`, and the properties that name a graphic or a shared point.
//!
//! Neither belongs to a stage. Each has one handle for every stage whose graphics use it.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::QPointF;
use relais::scene::End;
use relais::{Graphic, Paint, Point, SharedPoint, SharedStyle, Stage, Style, Subscription, WeakStage};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_shapes::ffi::{QmlSharedPoint, QmlSharedStyle};
use crate::bridge::support::ffi::QmlObject;
use crate::convert::{FromQt, ToQt};
use crate::qml::graphics::graphic::{QmlGraphicState, is_staging_stage};
use crate::qml::graphics::lifetimes::retain;
use crate::qml::graphics::wrappers::{as_object, get_or_create_object};
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::{call_and_log, call_or_default};

impl_transitive_cast!(QmlSharedPoint, QmlObject, QObject);
impl_transitive_cast!(QmlSharedStyle, QmlObject, QObject);

/// The type and the id of a per-stage handle. Different stages use the same ids.
type HandleKey = (TypeId, u64);

thread_local! {
    static OBJECTS: RefCell<FxHashMap<HandleKey, Vec<(WeakStage, *mut QObject)>>> = RefCell::default();
}

/// The QML object that declares a shared point or style, or null.
pub fn find_shared_object<T: PerStageHandle>(handle: &T) -> *mut QObject {
    let Ok(stage) = handle.stage() else { return std::ptr::null_mut() };
    OBJECTS.with_borrow(|objects| {
        let mut candidates = objects.get(&handle.get_key()).into_iter().flatten();
        candidates.find(|(owner, _)| *owner == stage.downgrade()).map(|(_, object)| *object).unwrap_or_default()
    })
}

/// The handle of a shared point or style on one stage.
pub trait PerStageHandle: Clone + 'static {
    type Value;
    type Object: Upcast<QObject> + Upcast<QmlObject> + 'static;
    fn get_default_value() -> Self::Value;
    fn get_key(&self) -> HandleKey;
    fn add(stage: &Stage, value: Self::Value) -> relais::Result<Self>;
    fn get(&self) -> relais::Result<Self::Value>;
    fn set(&self, value: Self::Value) -> relais::Result;
    fn stage(&self) -> relais::Result<Stage>;
    fn version(&self) -> relais::Result<u64>;
    fn release(&self) -> relais::Result;
}

macro_rules! impl_per_stage_handle {
    ($handle:ty, $object:ty, $value:ty, $first:expr, $add:ident, $get:ident, $set:ident) => {
        impl PerStageHandle for $handle {
            type Value = $value;
            type Object = $object;
            fn get_default_value() -> $value {
                $first
            }
            fn get_key(&self) -> HandleKey {
                (TypeId::of::<Self>(), self.id().to_bits())
            }
            fn add(stage: &Stage, value: $value) -> relais::Result<Self> {
                stage.$add(value)
            }
            fn get(&self) -> relais::Result<$value> {
                self.$get()
            }
            fn set(&self, value: $value) -> relais::Result {
                self.$set(value)
            }
            fn stage(&self) -> relais::Result<Stage> {
                <$handle>::stage(self)
            }
            fn version(&self) -> relais::Result<u64> {
                <$handle>::version(self)
            }
            fn release(&self) -> relais::Result {
                <$handle>::release(self)
            }
        }

        impl cxx_qt::Initialize for $object {
            fn initialize(self: Pin<&mut Self>) {
                let this = self.shared();
                this.object.set(&self);
                this.object
                    .guard(|| this.get_or_create_on(&crate::qml::graphics::graphic::get_staging_stage()?).map(drop));
            }
        }

        impl $object {
            pub fn shared(&self) -> Rc<Shared<$handle>> {
                self.rust().0.clone()
            }

            pub fn version(&self) -> f64 {
                let handles = self.shared().get_handles();
                handles.iter().skip(1).next_back().and_then(|handle| PerStageHandle::version(handle).ok()).unwrap_or(0)
                    as f64
            }
        }
    };
}

impl_per_stage_handle!(SharedPoint, QmlSharedPoint, Point, Point::ZERO, add_point, position, set_position);
impl_per_stage_handle!(
    SharedStyle,
    QmlSharedStyle,
    Style,
    Style::stroked(Paint::rgb(0, 0, 0), 1.0),
    add_style,
    style,
    set_style
);

pub struct Shared<T: PerStageHandle> {
    pub object: QObjectPointer<T::Object>,
    /// The first is on the staging stage. The last has the current value, since tools and undo may change it.
    handles: RefCell<Vec<(T, Option<Subscription>)>>,
    /// The stage on which this object was last assigned to a graphic, and its load count at that time.
    last_stage: RefCell<WeakStage>,
    load_count: Cell<u64>,
}

pub struct SharedFields<T: PerStageHandle>(Rc<Shared<T>>);
pub type SharedPointFields = SharedFields<SharedPoint>;
pub type SharedStyleFields = SharedFields<SharedStyle>;

impl<T: PerStageHandle> Default for SharedFields<T> {
    fn default() -> Self {
        Self(Rc::new(Shared {
            object: QObjectPointer::default(),
            handles: RefCell::default(),
            last_stage: RefCell::default(),
            load_count: Cell::new(0),
        }))
    }
}

impl<T: PerStageHandle> Drop for SharedFields<T> {
    fn drop(&mut self) {
        let object = self.0.object.as_object();
        self.0.object.clear();
        let _ = OBJECTS.try_with(|objects| {
            let mut objects = objects.borrow_mut();
            for (handle, _) in self.0.handles.borrow().iter() {
                let Some(candidates) = objects.get_mut(&handle.get_key()) else { continue };
                candidates.retain(|(_, candidate)| *candidate != object);
                if candidates.is_empty() {
                    objects.remove(&handle.get_key());
                }
            }
        });
        // A stage may already be destroyed.
        call_and_log(|| {
            for (handle, _) in self.0.handles.take() {
                _ = handle.release();
            }
            Ok(())
        });
    }
}

impl<T: PerStageHandle> Shared<T> {
    fn get_handles(&self) -> Vec<T> {
        self.handles.borrow().iter().map(|(handle, _)| handle.clone()).filter(|handle| handle.stage().is_ok()).collect()
    }

    pub fn get_stages(&self) -> Vec<Stage> {
        self.get_handles().iter().filter_map(|handle| handle.stage().ok()).collect()
    }

    /// Warns once after a load, since the loaded graphics use the shared points and styles of their file.
    fn warn_if_unloaded(&self) {
        let Ok(stage) = self.last_stage.borrow().upgrade() else { return };
        if self.load_count.replace(stage.load_count()) != stage.load_count() {
            self.object.warn("a load replaced the graphics that used this object; assign it to them again");
        }
    }

    pub fn value(&self) -> T::Value {
        call_or_default(|| Ok(self.get_handles().last().map(T::get).transpose()?)).unwrap_or_else(T::get_default_value)
    }

    pub fn edit(&self, edit: impl Fn(&mut T::Value) -> Result) {
        self.warn_if_unloaded();
        self.object.guard(|| {
            let handles = self.get_handles();
            for handle in &handles {
                let mut value = self.value();
                edit(&mut value)?;
                handle.set(value)?;
            }
            // The staging stage has no frames, so the change signals are emitted immediately.
            if handles.len() == 1 {
                self.notify();
            }
            Ok(())
        });
    }

    /// Returns the handle on `stage`, and creates it if there is none.
    pub fn get_or_create_on(self: &Rc<Self>, stage: &Stage) -> Result<T> {
        self.last_stage.replace(stage.downgrade());
        self.load_count.set(stage.load_count());
        if let Some(handle) =
            self.get_handles().into_iter().find(|handle| handle.stage().is_ok_and(|owner| owner == *stage))
        {
            return Ok(handle);
        }
        let handle = T::add(stage, self.value())?;
        let weak = Rc::downgrade(self);
        let notify = move || {
            if let Some(shared) = weak.upgrade() {
                shared.notify();
            }
        };
        let watch = (!is_staging_stage(stage)).then(|| stage.watch(notify));
        self.handles.borrow_mut().push((handle.clone(), watch));
        let entry = (stage.downgrade(), self.object.as_object());
        OBJECTS.with_borrow_mut(|objects| objects.entry(handle.get_key()).or_default().push(entry));
        Ok(handle)
    }

    fn notify(&self) {
        self.object.notify_changes();
    }
}

impl QmlSharedPoint {
    pub fn x(&self) -> f64 {
        self.shared().value().x
    }

    pub fn set_x(&self, x: f64) {
        self.shared().edit(|point| Ok(point.x = x));
    }

    pub fn y(&self) -> f64 {
        self.shared().value().y
    }

    pub fn set_y(&self, y: f64) {
        self.shared().edit(|point| Ok(point.y = y));
    }

    pub fn position(&self) -> QPointF {
        self.shared().value().to_qt()
    }

    pub fn set_position(&self, position: &QPointF) {
        self.shared().edit(|point| Ok(*point = Point::from_qt(position)));
    }
}

/// The value of a `from`, `to` or `follows` property.
#[derive(Clone, Default)]
pub enum Target {
    #[default]
    Nothing,
    Graphic(Weak<QmlGraphicState>),
    Point(Weak<Shared<SharedPoint>>),
}

impl Target {
    /// # Safety
    /// `object` is null or alive.
    pub unsafe fn new(object: *mut QObject) -> Result<Self> {
        // SAFETY: the caller guarantees that `object` is null or alive.
        match unsafe { (cast::<QmlGraphic>(object), cast::<QmlSharedPoint>(object)) } {
            (Some(graphic), _) => Ok(Self::Graphic(Rc::downgrade(&graphic.get_state()))),
            (_, Some(point)) => Ok(Self::Point(Rc::downgrade(&point.shared()))),
            _ if object.is_null() => Ok(Self::Nothing),
            _ => Err("`from`, `to` and `follows` must be a Graphic, a SharedPoint or null, got another type of object"
                .into()),
        }
    }

    /// Makes `property` of `dependent` keep the target's object alive, if no stage does.
    pub fn retain_for(&self, dependent: &QmlGraphicState, property: &'static str) {
        let reference = match self {
            Self::Nothing => None,
            Self::Graphic(graphic) => {
                graphic.upgrade().and_then(|graphic| graphic.retain_if_detached(&dependent.object))
            }
            Self::Point(point) => point.upgrade().and_then(|point| retain(&point.object, &dependent.object)),
        };
        dependent.set_reference(property, reference);
    }

    /// Resolves the target on the stage of `dependent`. `None` while `dependent` is on the staging stage.
    pub fn resolve_end(&self, dependent: &Graphic) -> Result<Option<End>> {
        let stage = dependent.stage()?;
        match self {
            Self::Graphic(graphic) if !is_staging_stage(&stage) => {
                graphic.upgrade().map(|graphic| Ok(End::from(&graphic.get_or_create_on(&stage)?)))
            }
            Self::Point(point) if !is_staging_stage(&stage) => {
                point.upgrade().map(|point| Ok(End::from(&point.get_or_create_on(&stage)?)))
            }
            _ => None,
        }
        .transpose()
    }

    /// Returns the property's value. On a real stage it is read from the scene, since tools and undo edit it.
    pub fn object(
        &self,
        dependent: &QmlGraphicState,
        end: impl FnOnce(&Graphic) -> relais::Result<Option<End>>,
    ) -> *mut QObject {
        let actual = dependent.read(|graphic| Ok(Some((graphic.stage()?, end(graphic)?))));
        match (self, actual.filter(|(stage, _)| !is_staging_stage(stage))) {
            // SAFETY: a graphic's object is null or alive.
            (_, Some((stage, Some(End::Graphic(id))))) => unsafe {
                as_object(get_or_create_object(&stage.graphic(id)))
            },
            (Self::Graphic(graphic), None) => {
                graphic.upgrade().map(|graphic| graphic.object.as_object()).unwrap_or_default()
            }
            (_, Some((stage, Some(End::Point(id))))) => find_shared_object(&stage.shared_point(id)),
            (Self::Point(point), None) => point.upgrade().map(|point| point.object.as_object()).unwrap_or_default(),
            _ => std::ptr::null_mut(),
        }
    }
}
