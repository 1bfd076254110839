//! Maps graphics to their QML objects. A graphic that QML did not declare gets a wrapper object on first access, and
//! keeps it until the graphic is freed.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use cxx::UniquePtr;
use cxx::memory::UniquePtrTarget;
use cxx_qt::QObject;
use cxx_qt::casting::Upcast;
use cxx_qt_lib::{QObjectMutPtr, QVariant};
use relais::scene::{Arrangement, GraphicId, Kind};
use relais::{Graphic, Stage};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_layout::ffi::{
    make_deck, make_glue, make_grid_box, make_hbox, make_overlay_box, make_spring, make_text_shape, make_vbox,
};
use crate::bridge::qml_shapes::ffi::*;
use crate::bridge::support::ffi::keep_from_garbage_collection;
use crate::qml::document::stage::handle_stage_event;
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::layout::is_spring;
use crate::runtime::guard::call_or_default;
use crate::runtime::qml_hooks::register_handler;

#[derive(Default)]
struct Registry {
    /// Different stages use the same ids.
    objects: FxHashMap<GraphicId, Vec<Weak<QmlGraphicState>>>,
    wrappers: Vec<(Graphic, Box<dyn Any>)>,
    wrappers_after_sweep: usize,
}

thread_local! {
    static REGISTRY: RefCell<Registry> = RefCell::default();
    static IS_WRAPPING: Cell<bool> = const { Cell::new(false) };
}

pub fn register(graphic: &Graphic, graphic_state: &Rc<QmlGraphicState>) {
    REGISTRY.with_borrow_mut(|registry| {
        registry.objects.entry(graphic.id()).or_default().push(Rc::downgrade(graphic_state))
    });
}

pub fn unregister(graphic: &Graphic, graphic_state: &Rc<QmlGraphicState>) {
    let _ = REGISTRY.try_with(|registry| {
        let objects = &mut registry.borrow_mut().objects;
        let Some(states) = objects.get_mut(&graphic.id()) else { return };
        states.retain(|states| states.as_ptr() != Rc::as_ptr(graphic_state));
        if states.is_empty() {
            objects.remove(&graphic.id());
        }
    });
}

/// The state of a graphic's object, if it has one.
pub fn find_graphic_state(graphic: &Graphic) -> Option<Rc<QmlGraphicState>> {
    REGISTRY.with_borrow(|registry| {
        let mut states = registry.objects.get(&graphic.id()).into_iter().flatten().filter_map(Weak::upgrade);
        states.find(|graphic_state| graphic_state.graphic().is_ok_and(|candidate| candidate == *graphic))
    })
}

/// The states of all objects whose graphics belong to `stage`.
pub fn list_graphic_states(stage: &Stage) -> Vec<Rc<QmlGraphicState>> {
    REGISTRY.with_borrow(|registry| {
        let states = registry.objects.values().flatten().filter_map(Weak::upgrade);
        states
            .filter(|graphic_state| graphic_state.graphic().is_ok_and(|graphic| graphic.id_on(stage).is_ok()))
            .collect()
    })
}

/// The object of a graphic, or null if it has none yet.
pub fn find_object(graphic: &Graphic) -> *mut QmlGraphic {
    find_graphic_state(graphic).map(|graphic_state| graphic_state.object.pointer()).unwrap_or_default()
}

/// Returns the object of `graphic`, and creates a wrapper if it has none. Null if `graphic` has been freed.
pub fn get_or_create_object(graphic: &Graphic) -> *mut QmlGraphic {
    let existing = call_or_default(|| {
        if REGISTRY.with_borrow(|registry| registry.wrappers.len() > 2 * registry.wrappers_after_sweep + 64) {
            delete_wrappers(|graphic| !graphic.is_valid());
        }
        Ok(find_object(graphic))
    });
    // A new wrapper reads its properties, which must not recursively wrap all graphics that they refer to.
    if !existing.is_null() || IS_WRAPPING.replace(true) {
        return existing;
    }
    let wrapper = call_or_default(|| make_wrapper(graphic));
    IS_WRAPPING.set(false);
    wrapper
}

/// As [`get_or_create_object`], for lists and maps.
pub fn graphic_to_variant(graphic: &Graphic) -> QVariant {
    // SAFETY: the pointer is null or to a live object, which scripts hold weakly.
    QVariant::from(&unsafe { QObjectMutPtr::from_raw(as_object(get_or_create_object(graphic))) })
}

/// # Safety
/// `object` is null or alive.
pub unsafe fn as_object<T: Upcast<QObject>>(object: *mut T) -> *mut QObject {
    // SAFETY: the caller guarantees that `object` is null or alive.
    unsafe { object.as_ref() }.map(|object| std::ptr::from_ref(object.upcast()).cast_mut()).unwrap_or_default()
}

fn make_wrapper(graphic: &Graphic) -> Result<*mut QmlGraphic> {
    fn wrap<T>(object: UniquePtr<T>, graphic: &Graphic) -> Result<*mut QmlGraphic>
    where
        T: UniquePtrTarget + Upcast<QmlGraphic> + 'static,
    {
        let base: &QmlGraphic = (*object).upcast();
        keep_from_garbage_collection(Upcast::<QObject>::upcast(base));
        let graphic_state = base.get_state();
        graphic_state.wrap_existing(graphic)?;
        REGISTRY.with_borrow_mut(|registry| registry.wrappers.push((graphic.clone(), Box::new(object))));
        Ok(graphic_state.object.pointer())
    }

    register_handler(handle_stage_event);
    match graphic.kind()? {
        Kind::Rect => wrap(make_rect_shape(), graphic),
        Kind::Ellipse => wrap(make_ellipse_shape(), graphic),
        Kind::Line => wrap(make_line_shape(), graphic),
        Kind::Polyline => wrap(make_polyline_shape(), graphic),
        Kind::Polygon => wrap(make_polygon_shape(), graphic),
        Kind::Path => wrap(make_path_shape(), graphic),
        Kind::Marker => wrap(make_marker_shape(), graphic),
        Kind::Image => wrap(make_image_shape(), graphic),
        Kind::Arrow => wrap(make_arrow_shape(), graphic),
        Kind::Group => match graphic.layout()? {
            None => wrap(make_group(), graphic),
            Some(layout) => match layout.arrangement {
                Arrangement::HBox => wrap(make_hbox(), graphic),
                Arrangement::VBox => wrap(make_vbox(), graphic),
                Arrangement::Overlay => wrap(make_overlay_box(), graphic),
                Arrangement::Deck { .. } => wrap(make_deck(), graphic),
                Arrangement::Grid { .. } => wrap(make_grid_box(), graphic),
                Arrangement::Glue if is_spring(&layout) => wrap(make_spring(), graphic),
                Arrangement::Glue => wrap(make_glue(), graphic),
            },
        },
        Kind::Instance => wrap(make_instance(), graphic),
        Kind::Text => wrap(make_text_shape(), graphic),
        Kind::Picture => wrap(make_box_shape(), graphic),
    }
}

/// Deletes the wrappers of a stage that is closing.
pub fn delete_stage_wrappers(stage: &Stage) {
    delete_wrappers(|graphic| graphic.id_on(stage).is_ok());
}

fn delete_wrappers(should_delete: impl Fn(&Graphic) -> bool) {
    // Deleting an object runs scripts, so the registry is not borrowed then.
    let _deleted: std::result::Result<Vec<_>, _> = REGISTRY.try_with(|registry| {
        let registry = &mut *registry.borrow_mut();
        let deleted = registry.wrappers.extract_if(.., |(graphic, _)| should_delete(graphic)).collect();
        registry.wrappers_after_sweep = registry.wrappers.len();
        deleted
    });
}
