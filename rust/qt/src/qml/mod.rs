//! The QML types.
//!
//! A handler may destroy any object, so each type keeps its state in an `Rc` that a call clones on entry, and accesses
//! its QObject only through a [`QObjectPointer`].

pub mod document;
pub mod graphics;
pub mod input;
#[cfg(feature = "legacy")]
pub mod legacy;
pub mod models;
pub mod views;

use std::cell::Cell;
use std::pin::Pin;

use cxx_qt::QObject;
use cxx_qt::casting::Upcast;
use cxx_qt_lib::QString;

use crate::Result;
use crate::bridge::support::ffi::{QmlObject, warn_at};
use crate::runtime::guard::{guard, log};

/// Points to a QObject from its construction until its destruction begins.
pub struct QObjectPointer<T>(Cell<*mut T>);

impl<T> Default for QObjectPointer<T> {
    fn default() -> Self {
        Self(Cell::new(std::ptr::null_mut()))
    }
}

impl<T: Upcast<QObject>> QObjectPointer<T> {
    /// The object must call [`Self::clear`] when it is dropped.
    pub fn set(&self, object: &T) {
        self.0.set(std::ptr::from_ref(object).cast_mut());
    }

    pub fn clear(&self) {
        self.0.set(std::ptr::null_mut());
    }

    pub fn pointer(&self) -> *mut T {
        self.0.get()
    }

    /// Calls `access` if the object is alive. Emitting a signal must be the last thing that `access` does with it.
    pub fn with<R>(&self, access: impl FnOnce(Pin<&mut T>) -> R) -> Option<R> {
        // SAFETY: the pointer is null once the object is destroyed, and QObjects never move.
        unsafe { self.pointer().as_mut().map(|object| access(Pin::new_unchecked(object))) }
    }

    /// As [`Self::with`], with the object upcast to `QObject`.
    pub fn with_object<R>(&self, access: impl FnOnce(&QObject) -> R) -> Option<R> {
        self.with(|object| access(T::upcast(&object)))
    }

    pub fn as_object(&self) -> *mut QObject {
        self.with_object(|object| std::ptr::from_ref(object).cast_mut()).unwrap_or_default()
    }

    /// Runs the body of a call from QML. A failure becomes a warning with the object's file and line.
    pub fn guard<R: Default>(&self, call: impl FnOnce() -> Result<R>) -> R {
        guard(|message| self.warn(message), call)
    }

    pub fn warn(&self, message: &str) {
        self.with_object(|object| warn_at(object, &QString::from(message))).unwrap_or_else(|| log(message));
    }
}

impl<T: Upcast<QObject> + Upcast<QmlObject>> QObjectPointer<T> {
    /// Emits the signals of the properties that have changed.
    pub fn notify_changes(&self) {
        self.with(|object| Upcast::<QmlObject>::upcast(&*object).notify_changes());
    }
}

/// Downcasts `object`. Returns `None` if it is null or of another type.
///
/// # Safety
/// `object` is null, or stays alive while the result is used.
pub unsafe fn cast<'a, T: Upcast<QObject>>(object: *mut QObject) -> Option<&'a T> {
    // SAFETY: the caller guarantees that `object` is null or alive, and the cast is checked.
    unsafe { T::from_base_ptr(object).as_ref() }
}
