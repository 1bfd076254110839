//! The parts of the undo history and of its listeners that C++ and QML share.

use relais::{Command, Stage, Subscription};

use crate::Result;

/// A listener that C++ has registered.
pub struct Listener {
    pub is_expired: Box<dyn Fn() -> bool>,
    pub _subscription: Subscription,
}

/// An application's command, as a pair of functions.
pub struct FunctionCommand<F> {
    pub redo: F,
    pub undo: F,
}

impl<F: Fn() -> Result> Command for FunctionCommand<F> {
    fn redo(&mut self) -> Result {
        (self.redo)()
    }

    fn undo(&mut self) -> Result {
        (self.undo)()
    }
}

pub fn set_undo_limit(stage: &Stage, limit: i32) -> Result {
    let limit = limit.try_into().map_err(|_| format!("`undoLimit` must not be negative, got {limit}"))?;
    Ok(stage.set_undo_limit(limit))
}
