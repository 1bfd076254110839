//! The interfaces through which a view, a stage and a legacy interaction system connect to the dispatcher.
//!
//! Every method is called with nothing borrowed, may call any API, and has its error or panic reported.

use kurbo::Point;

use crate::{Buttons, CallbackResult, Event, Interactor, InteractorId, Name, NodeId, Value, ViewId, WorldPoint};

/// The picking, coordinates and cursor of one view.
pub trait Host {
    /// Appends the nodes under a display position, nearest first and then topmost first. It is called at most once
    /// for an event, and only when routing depends on the result.
    fn pick(&self, position: Point, nodes: &mut Vec<NodeId>) -> CallbackResult {
        let _ = (position, nodes);
        Ok(())
    }

    /// Maps a display position to the world.
    fn display_to_world(&self, position: Point) -> CallbackResult<WorldPoint> {
        Ok(position.into())
    }

    /// Shows `cursor`, or for `None` restores the view's previous cursor.
    fn set_cursor(&self, cursor: Option<Cursor>) {
        let _ = cursor;
    }
}

/// The shape of the pointer. The values are those of `Qt::CursorShape`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the shapes")]
pub enum Cursor {
    Arrow,
    UpArrow,
    Cross,
    Wait,
    IBeam,
    SizeVertical,
    SizeHorizontal,
    SizeBackwardDiagonal,
    SizeForwardDiagonal,
    SizeAll,
    Blank,
    SplitVertical,
    SplitHorizontal,
    PointingHand,
    Forbidden,
    WhatsThis,
    Busy,
    OpenHand,
    ClosedHand,
    DragCopy,
    DragMove,
    DragLink,
}

impl Cursor {
    /// Converts a `Qt::CursorShape`.
    pub fn from_qt(shape: i32) -> Option<Self> {
        use Cursor::*;
        #[rustfmt::skip]
        const ALL: [Cursor; 22] = [
            Arrow, UpArrow, Cross, Wait, IBeam, SizeVertical, SizeHorizontal, SizeBackwardDiagonal, SizeForwardDiagonal,
            SizeAll, Blank, SplitVertical, SplitHorizontal, PointingHand, Forbidden, WhatsThis, Busy, OpenHand,
            ClosedHand, DragCopy, DragMove, DragLink,
        ];
        ALL.get(usize::try_from(shape).ok()?).copied()
    }
}

/// One gesture, from the press that an interactor takes to the last release or a cancel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GestureInfo {
    /// Distinguishes overlapping gestures, such as those of two fingers or of a view inside a dialog.
    pub id: u64,
    /// The view in which it began.
    pub view: ViewId,
    /// The interactor that took the press.
    pub interactor: InteractorId,
}

/// What happens to the edits of a gesture that has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GestureResult {
    /// They are kept, as one undo step.
    Commit,
    /// They are undone.
    RollBack,
}

/// A change to a value that a file stores of a node, with the value from before it.
#[derive(Clone, Debug, PartialEq)]
pub enum NodeEdit {
    /// The node was added to the storage.
    Added,
    /// The name.
    Name(Name),
    /// The general visibility.
    Visible(bool),
    /// The general layer.
    Layer(i32),
    /// Whether the node was attached.
    Attached(bool),
    /// The name of a property, and its value if it existed.
    Property(String, Option<Value>),
}

/// Receives notifications about a data storage and its views.
pub trait StorageListener {
    /// A gesture begins. Its first action has not run yet.
    fn gesture_began(&self, gesture: GestureInfo) {
        let _ = gesture;
    }

    /// A gesture has ended and its last action has run. This comes exactly once for each `gesture_began`.
    fn gesture_ended(&self, gesture: GestureInfo, result: GestureResult) {
        let _ = (gesture, result);
    }

    /// An interactor is about to run actions that belong to a gesture, or with `is_in_grab` those of a transition into, within
    /// or out of a `GRAB_INPUT` state.
    fn actions_will_run(&self, interactor: InteractorId, is_in_grab: bool) {
        let _ = (interactor, is_in_grab);
    }

    /// Those actions have run. `is_cancelled` is true if they were a grab's response to Escape or `Cancel`.
    fn actions_finished(&self, interactor: InteractorId, is_cancelled: bool) {
        let _ = (interactor, is_cancelled);
    }

    /// A grab has ended with no transition: by a cancel, or else because the app set another state.
    fn grab_lost(&self, interactor: InteractorId, is_cancelled: bool) {
        let _ = (interactor, is_cancelled);
    }

    /// One of a view's tools has been enabled or disabled.
    fn tool_enabled_changed(&self, tool: InteractorId) {
        let _ = tool;
    }

    /// A stored value of `node` has been written. This comes before any callback that the write causes.
    fn node_edited(&self, node: NodeId, edit: NodeEdit) {
        let _ = (node, edit);
    }

    /// `node` is about to be removed. Returning true keeps it, for a listener that has made the removal undoable.
    fn defer_node_removal(&self, node: NodeId) -> bool {
        let _ = node;
        false
    }

    /// A node is being removed permanently. It can still be read. Closing the storage does not call this.
    fn node_removed(&self, node: NodeId) {
        let _ = node;
    }

    /// A node's visibility or layer changed, in one view or for `None` in general, or it left or rejoined the storage.
    fn node_changed(&self, node: NodeId, view: Option<ViewId>) {
        let _ = (node, view);
    }
}

/// Why a [`Fallback`] receives an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    /// No interactor took it.
    Unclaimed,
    /// The fallback accepted the press of this gesture.
    OwnedGesture,
    /// The fallback received the press, so it receives the release although an interactor has the gesture.
    PendingRelease,
    /// The real release was lost, or the gesture was interrupted.
    SyntheticRelease,
}

/// Takes the mouse, wheel and key input that no interactor does: an app's legacy interaction system.
pub trait Fallback {
    /// Returns whether the event was accepted. Accepting a press claims its gesture. An error counts as accepted.
    fn handle(&self, event: &Event, reason: Handover) -> CallbackResult<bool>;

    /// Under [`Routing::Shadow`], reports after each event which interactor would have taken it.
    fn shadowed(&self, event: &Event, shadow_taker: Option<&Interactor>, accepted: bool) {
        let _ = (event, shadow_taker, accepted);
    }
}

/// How a view shares its input between interactors and the [`Fallback`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Routing {
    /// No interactor is offered events.
    FallbackOnly,
    /// As `FallbackOnly`, while the interactors follow in separate states of this view, without running actions.
    Shadow,
    /// The interactors are offered each event first.
    #[default]
    Hybrid,
    /// The fallback is never called.
    InteractorsOnly,
}

/// The receiver that took an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Taker {
    /// The event was not taken.
    #[default]
    Nobody,
    /// This interactor, which may have been removed since.
    Interactor(InteractorId),
    /// The view's [`Fallback`].
    Fallback,
}

/// The result of dispatching an event, and what the toolkit must do next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The receiver that took the event.
    pub taker: Taker,
    /// Whether the host widget and its parents must receive it too.
    pub to_host: bool,
    /// The buttons for which the host widget must receive a synthetic release before this event.
    pub host_releases: Buttons,
}

impl Outcome {
    /// Whether an interactor or the fallback took the event.
    pub fn is_taken(&self) -> bool {
        self.taker != Taker::Nobody
    }
}
