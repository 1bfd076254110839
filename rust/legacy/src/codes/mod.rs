//! The numeric codes of the legacy system, which are those of Qt 3.

pub(crate) mod keys;
pub(crate) mod parse;

/// [`LegacyEvent::event_type`](crate::LegacyEvent::event_type) of a button press.
pub const PRESS: i32 = 2;
/// The type of a button release.
pub const RELEASE: i32 = 3;
/// The type of a double click.
pub const DOUBLE_CLICK: i32 = 4;
/// The type of a mouse move.
pub const MOVE: i32 = 5;
/// The type of a key press.
pub const KEY_PRESS: i32 = 6;
/// The type of a wheel event.
pub const WHEEL: i32 = 31;
/// The type of an event that application code creates.
pub const USER: i32 = 1000;

/// The bit of the left button.
pub const LEFT_BUTTON: i32 = 0x1;
/// The bit of the right button.
pub const RIGHT_BUTTON: i32 = 0x2;
/// The bit of the middle button.
pub const MIDDLE_BUTTON: i32 = 0x4;
/// The bit of the Shift key.
pub const SHIFT: i32 = 0x100;
/// The bit of the Control key.
pub const CTRL: i32 = 0x200;
/// The bit of the Alt key.
pub const ALT: i32 = 0x400;
/// The bit of the Meta key.
pub const META: i32 = 0x800;

/// The key of an event that has none.
pub const NO_KEY: i32 = 0xffff;

/// The event ID whose transition takes every event that the state has no other transition for.
pub const ANY_EVENT: i32 = 0;
/// The event ID with which a guard action answers no.
pub const EVENT_NO: i32 = 1003;
/// The event ID with which a guard action answers yes.
pub const EVENT_YES: i32 = 1004;

/// The no-op action.
pub const ACTION_NOTHING: i32 = 0;
/// The action that removes its machine from the list of selected interactors.
pub const ACTION_DESELECT: i32 = 1100;
/// The action that adds its machine to the list of selected interactors.
pub const ACTION_SELECT: i32 = 1101;
/// The action with which the machine `global` informs the listeners.
pub const ACTION_INFORM_LISTENERS: i32 = 1200;
/// The action with which the machine `global` asks the interactors.
pub const ACTION_ASK_INTERACTORS: i32 = 1201;

/// Whether the machine itself implements this action, before `executeAction` is called.
pub(crate) fn is_built_in_action(id: i32) -> bool {
    matches!(id, ACTION_NOTHING | ACTION_DESELECT | ACTION_SELECT)
}
