//! Lets the runtime and the C++ API notify the QML types without importing them.

use std::sync::OnceLock;

use relais::Stage;

/// An event of a stage that its QML objects must handle.
#[derive(Clone, Copy)]
pub enum StageEvent {
    /// An undo scope is about to begin or end, so deferred edits must be applied now.
    UndoScopeBoundary,
    UndoScopeEnded,
    Loaded,
    Closed,
}

static HANDLER: OnceLock<fn(&Stage, StageEvent)> = OnceLock::new();

/// Called before the first QML object of a stage or of a graphic is used. Later calls have no effect.
pub fn register_handler(handler: fn(&Stage, StageEvent)) {
    HANDLER.get_or_init(|| handler);
}

pub fn notify_qml(stage: &Stage, event: StageEvent) {
    if let Some(handler) = HANDLER.get() {
        handler(stage, event);
    }
}
