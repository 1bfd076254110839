//! Catches errors and panics before they reach C++.

use std::cell::RefCell;

use cxx_qt_lib::QString;
use relais_base::catch_panic;

use crate::Result;
use crate::bridge::support::ffi::log_warning;

thread_local! {
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

pub fn last_error() -> String {
    LAST_ERROR.try_with(|error| error.borrow().clone()).unwrap_or_default()
}

/// Runs `call`. If it fails or panics, passes the message to `report` and returns the default value.
#[inline]
pub fn guard<T: Default>(report: impl FnOnce(&str), call: impl FnOnce() -> Result<T>) -> T {
    catch_panic(call).unwrap_or_else(|error| {
        let message = error.to_string();
        let set_last_error = || LAST_ERROR.try_with(|last| last.replace(message.clone())).ok();
        set_last_error();
        let _ = catch_panic(|| Ok(report(&message)));
        // A failed call inside `report` may have overwritten the last error.
        set_last_error();
        T::default()
    })
}

/// Like [`guard`], but logs the error. For code that has no stage and no QML object to report to.
pub fn call_and_log<T: Default>(call: impl FnOnce() -> Result<T>) -> T {
    guard(log, call)
}

/// Like [`guard`], but discards the error. For queries such as `isValid()`, where the default value is the result.
pub fn call_or_default<T: Default>(call: impl FnOnce() -> Result<T>) -> T {
    catch_panic(call).unwrap_or_default()
}

pub fn log(message: &str) {
    log_warning(&QString::from(message));
}
