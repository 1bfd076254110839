//! The guard around an app's callbacks.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why a callback failed: a Rust error, a C++ exception or a JavaScript error.
pub type CallbackError = Box<dyn std::error::Error>;
/// The return type of a fallible callback.
pub type CallbackResult<T = ()> = Result<T, CallbackError>;

/// Runs `callback` and converts a panic into an error.
#[inline]
pub fn catch_panic<T>(callback: impl FnOnce() -> CallbackResult<T>) -> CallbackResult<T> {
    catch_unwind(AssertUnwindSafe(callback)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(format!("panicked: {}", message.unwrap_or("no message")).into())
    })
}
