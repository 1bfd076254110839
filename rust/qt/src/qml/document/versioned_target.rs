//! Resolves the QML objects that have a version to their stage and to their object in the version graph.

use std::rc::{Rc, Weak};

use cxx_qt::QObject;
use cxx_qt_lib::QVariant;
use relais::{SharedPoint, SharedStyle, Stage, Versioned, WeakStage};

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_render_window::ffi::QmlRenderWindow;
use crate::bridge::qml_shapes::ffi::{QmlSharedPoint, QmlSharedStyle};
use crate::bridge::qml_versions::ffi::QmlVersioned;
use crate::bridge::support::ffi::parent_of;
use crate::bridge::versions_api::ffi::{script_object, unwrap_script_value};
use crate::qml::cast;
use crate::qml::document::versions::VersionedState;
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::shared::Shared;
use crate::{QmlStage, Result};

pub type AttachCallback = Rc<dyn Fn(&Stage)>;

#[derive(Clone)]
pub enum VersionedTarget {
    /// As a dependency or an updater's target, a stage means its root group.
    Stage(WeakStage),
    Graphic(Weak<QmlGraphicState>),
    Object(Weak<VersionedState>),
    /// These two belong to no stage, so they can be dependencies only.
    Point(Weak<Shared<SharedPoint>>),
    Style(Weak<Shared<SharedStyle>>),
    /// An object that is already on a stage, such as the camera of a RenderWindow.
    Attached(Versioned),
}

impl VersionedTarget {
    /// `None` for null and undefined.
    pub fn from_variant(value: &QVariant) -> Result<Option<Self>> {
        let object = script_object(&unwrap_script_value(value))?;
        // SAFETY: QML has just passed the value.
        (!object.is_null()).then(|| unsafe { Self::from_object(object) }).transpose()
    }

    /// Returns `target`, or else the parent of `owner`.
    pub fn find_host(owner: &QObject, target: Option<Self>) -> Result<Self> {
        let message = "`target` must be set, unless the object is declared inside a Stage, a Graphic or a Versioned";
        // SAFETY: a parent outlives its child.
        let host = target.or_else(|| unsafe { Self::from_object(parent_of(owner)) }.ok());
        Ok(host.filter(|host| !matches!(host, Self::Point(_) | Self::Style(_))).ok_or(message)?)
    }

    /// # Safety
    /// `object` is null or alive.
    unsafe fn from_object(object: *mut QObject) -> Result<Self> {
        // SAFETY: the caller guarantees that `object` is null or alive.
        unsafe {
            if let Some(stage) = cast::<QmlStage>(object) {
                Ok(Self::Stage(stage.stage().downgrade()))
            } else if let Some(graphic) = cast::<QmlGraphic>(object) {
                Ok(Self::Graphic(Rc::downgrade(&graphic.get_state())))
            } else if let Some(versioned) = cast::<QmlVersioned>(object) {
                Ok(Self::Object(Rc::downgrade(&versioned.object())))
            } else if let Some(point) = cast::<QmlSharedPoint>(object) {
                Ok(Self::Point(Rc::downgrade(&point.shared())))
            } else if let Some(style) = cast::<QmlSharedStyle>(object) {
                Ok(Self::Style(Rc::downgrade(&style.shared())))
            } else if let Some(window) = cast::<QmlRenderWindow>(object) {
                let camera = window.on_view(|view| view.versioned_camera().map(Some));
                Ok(Self::Attached(camera.ok_or("the RenderWindow has no stage")?))
            } else {
                Err("`target` and `dependencies` accept only objects that have a version".into())
            }
        }
    }

    /// Calls `callback` as soon as this target is attached to a stage.
    pub fn on_attached(&self, callback: AttachCallback) {
        match self {
            Self::Stage(stage) if let Ok(stage) = stage.upgrade() => callback(&stage),
            Self::Attached(object) if let Ok(stage) = object.stage() => callback(&stage),
            Self::Graphic(graphic) if let Some(graphic) = graphic.upgrade() => graphic.on_attached(callback),
            Self::Object(object) if let Some(object) = object.upgrade() => object.on_attached(callback),
            Self::Stage(_)
            | Self::Attached(_)
            | Self::Graphic(_)
            | Self::Object(_)
            | Self::Point(_)
            | Self::Style(_) => {}
        }
    }

    /// Returns the target's versioned object on `stage`, or `None` if the target has been destroyed.
    pub fn get_or_create_on(&self, stage: &Stage) -> Result<Option<Versioned>> {
        match self {
            Self::Stage(target_stage) => Ok(Some(target_stage.upgrade()?.root().versioned()?)),
            Self::Attached(object) => Ok(Some(object.clone())),
            Self::Graphic(graphic) => {
                graphic.upgrade().map(|graphic| Ok(graphic.get_or_create_on(stage)?.versioned()?)).transpose()
            }
            Self::Object(object) => object.upgrade().map(|object| object.get_or_create_on(stage)).transpose(),
            Self::Point(point) => {
                point.upgrade().map(|point| Ok(point.get_or_create_on(stage)?.versioned()?)).transpose()
            }
            Self::Style(style) => {
                style.upgrade().map(|style| Ok(style.get_or_create_on(stage)?.versioned()?)).transpose()
            }
        }
    }
}
