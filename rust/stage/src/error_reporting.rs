//! Reports errors that have no caller to return to.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use relais_base::{CallbackResult, catch_panic};

use crate::{Result, Stage, WeakStage};

type Handler = Rc<dyn Fn(&str)>;

#[derive(Default)]
pub(crate) struct ErrorHandler(RefCell<Option<Handler>>);

fn run_guarded(callback: impl FnOnce()) -> CallbackResult {
    catch_panic(|| {
        callback();
        Ok(())
    })
}

impl Stage {
    /// Sets the handler for failed callbacks and frames. Without one they are written to standard error.
    pub fn on_error(&self, handler: impl Fn(&str) + 'static) {
        self.0.error_handler.0.replace(Some(Rc::new(handler)));
    }

    /// Passes `error` to the error handler.
    pub fn report(&self, error: &dyn Display) {
        let handler = self.0.error_handler.0.borrow().clone();
        let message = error.to_string();
        if handler.is_none_or(|handler| run_guarded(|| handler(&message)).is_err()) {
            eprintln!("relais: {message}");
        }
    }

    /// Returns the value of `result`, or reports its error.
    pub fn check<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.report(&error)).ok()
    }

    /// Runs an app's callback and reports its panic.
    pub(crate) fn run_callback(&self, callback: &dyn Fn()) {
        self.check(run_guarded(callback));
    }
}

impl WeakStage {
    /// Runs `access` if the stage still exists, and reports its error.
    #[inline]
    pub(crate) fn run_and_report(&self, access: impl FnOnce(&Stage) -> Result) {
        if let Ok(stage) = self.upgrade() {
            stage.check(access(&stage));
        }
    }
}
