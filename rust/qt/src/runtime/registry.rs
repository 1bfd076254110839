//! Rust objects that C++ objects own by key. A key from another thread or a destroyed object gives an error.

use std::any::Any;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU16, AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::Result;
use crate::runtime::guard::call_and_log;

static NEXT_THREAD: AtomicU16 = AtomicU16::new(0);

thread_local! {
    static THREAD: u16 = NEXT_THREAD.fetch_add(1, Ordering::Relaxed);
    static OBJECTS: RefCell<FxHashMap<u64, Box<dyn Any>>> = RefCell::default();
}

/// Returns a nonzero key that is unique in the process. Its low 16 bits identify the thread, for error messages.
pub fn new_key() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed) << u16::BITS | u64::from(THREAD.with(|thread| *thread))
}

/// Fails if `key` was created on another thread.
pub fn check_key_thread(key: u64, type_name: &str) -> Result {
    if key == 0 || THREAD.with(|thread| *thread) == key as u16 {
        return Ok(());
    }
    Err(format!("the {type_name} belongs to another thread; use it and destroy it on the thread that made it").into())
}

/// This thread's objects of type `T`, with the type name that error messages use.
pub struct Registry<T>(&'static str, PhantomData<fn() -> T>);

impl<T: 'static> Registry<T> {
    pub const fn new(type_name: &'static str) -> Self {
        Self(type_name, PhantomData)
    }

    pub fn open(&self, object: T) -> u64 {
        self.open_as(new_key(), object)
    }

    /// Like [`Self::open`], for an object that needs its [key](new_key) during construction.
    pub fn open_as(&self, key: u64, object: T) -> u64 {
        OBJECTS.try_with(|objects| objects.borrow_mut().insert(key, Box::new(object))).map_or(0, |_| key)
    }

    /// Removes and returns the object. An object of another thread is freed only when that thread exits.
    pub fn close(&self, key: u64) -> Option<T> {
        call_and_log(|| check_key_thread(key, self.0));
        Some(*OBJECTS.try_with(|objects| objects.borrow_mut().remove(&key)).ok()??.downcast().ok()?)
    }
}

impl<T: Clone + 'static> Registry<T> {
    pub fn get(&self, key: u64) -> Result<T> {
        match OBJECTS.try_with(|objects| objects.borrow().get(&key)?.downcast_ref().cloned()) {
            Ok(Some(object)) => Ok(object),
            _ => check_key_thread(key, self.0).and(Err(format!(
                "the {} is invalid because its construction failed",
                self.0
            )
            .into())),
        }
    }

    #[cfg(feature = "legacy")]
    pub fn all(&self) -> Vec<T> {
        let copy = |object: &Box<dyn Any>| object.downcast_ref().cloned();
        OBJECTS.try_with(|objects| objects.borrow().values().filter_map(copy).collect()).unwrap_or_default()
    }

    /// Runs the body of a C++ call, and logs a failure.
    pub fn on<R: Default>(&self, key: u64, call: impl FnOnce(T) -> Result<R>) -> R {
        call_and_log(|| call(self.get(key)?))
    }
}
