//! Passes the data storage's events to the history and to the mirroring of nodes.

use relais_interaction::{GestureInfo, GestureResult, InteractorId, NodeEdit, NodeId, StorageListener, ViewId};

use crate::{Stage, WeakStage};

impl StorageListener for WeakStage {
    fn gesture_began(&self, gesture: GestureInfo) {
        self.with(|stage| stage.begin_gesture(gesture.interactor));
    }

    fn gesture_ended(&self, gesture: GestureInfo, result: GestureResult) {
        self.run_and_report(|stage| stage.end_gesture(gesture.interactor, result));
        // The tool may have a preview to remove from its overlay, even if the gesture edited nothing.
        self.with(Stage::request_frame);
    }

    fn actions_will_run(&self, interactor: InteractorId, grabs: bool) {
        self.run_and_report(|stage| stage.begin_actions(interactor, grabs));
    }

    fn actions_finished(&self, interactor: InteractorId, cancels: bool) {
        self.run_and_report(|stage| stage.end_actions(interactor, cancels));
    }

    fn tool_enabled_changed(&self, _: InteractorId) {
        // A tool's handles are shown only while it is enabled.
        self.with(Stage::request_frame);
    }

    fn grab_lost(&self, interactor: InteractorId, cancels: bool) {
        self.run_and_report(|stage| stage.lose_grab(interactor, cancels));
        self.with(Stage::request_frame);
    }

    fn node_edited(&self, node: NodeId, edit: NodeEdit) {
        self.run_and_report(|stage| stage.handle_node_edit(node, edit));
    }

    fn defer_node_removal(&self, node: NodeId) -> bool {
        self.upgrade().is_ok_and(|stage| stage.check(stage.record_node_removal(node)) == Some(true))
    }

    fn node_removed(&self, node: NodeId) {
        self.run_and_report(|stage| stage.remove_graphic_of_node(node));
    }

    fn node_changed(&self, node: NodeId, _: Option<ViewId>) {
        self.run_and_report(|stage| stage.sync_graphic(node));
    }
}
