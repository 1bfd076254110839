//! Pointer captures, and the gestures that consist of them.

use std::rc::Rc;

use smallvec::SmallVec;

use super::jobs::{CancelReason, Job};
use crate::registry::{DispatchState, Registry};
use crate::{
    Buttons, Event, GestureInfo, GestureResult, InteractorId, Modifiers, NodeId, Pattern, PointerId, StorageListener,
    ViewId,
};

#[derive(Clone, Copy)]
pub(crate) struct Capture {
    pub pointer: PointerId,
    pub owner: InteractorId,
    /// The button of the capturing press.
    pub button: Buttons,
    /// The buttons held after that press.
    pub buttons: Buttons,
    /// The modifiers of that press.
    pub modifiers: Modifiers,
}

/// The captures of one view, at most one for each pointer, oldest first.
#[derive(Default)]
pub(crate) struct Captures(SmallVec<Capture, 4>);

impl Captures {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Capture> {
        self.0.iter()
    }

    #[inline]
    pub fn find_for_pointer(&self, pointer: PointerId) -> Option<&Capture> {
        self.0.iter().find(|capture| capture.pointer == pointer)
    }

    /// The capture that routes `event`. Keys and signals follow the oldest capture if their pointer has none.
    #[inline]
    pub fn find_for_event(&self, event: &Event) -> Option<Capture> {
        self.find_for_pointer(event.pointer).or_else(|| self.0.first().filter(|_| !event.has_position())).copied()
    }
}

/// A gesture in progress. An interactor has at most one, however many pointers it has captured.
pub(crate) struct OpenGesture {
    pub info: GestureInfo,
    pub pattern: Pattern,
    /// The state of `pattern` before the press.
    pub initial_state_index: usize,
    listener: Option<Rc<dyn StorageListener>>,
    pointer_count: u32,
    /// One of its callbacks, which has since returned, ran a modal loop that consumed the release.
    ran_modal_dialog: bool,
}

impl DispatchState {
    /// Captures the pointer of `press` for the interactor, which was in `source_state`. If this begins a gesture that
    /// has a listener, returns both for the caller to notify.
    #[inline]
    pub(super) fn begin_capture(
        &mut self,
        id: InteractorId,
        view_id: ViewId,
        press: &Event,
        source_state: (&Pattern, usize),
    ) -> Option<(GestureInfo, Rc<dyn StorageListener>)> {
        let serial = self.next_serial();
        let record = self.interactors.get_mut(id)?;
        let view =
            self.views.get_mut(view_id).filter(|view| view.captures.find_for_pointer(press.pointer).is_none())?;
        let &Event { pointer, button, buttons, modifiers, .. } = press;
        view.captures.0.push(Capture { pointer, owner: id, button, buttons: buttons | button, modifiers });
        if let Some(gesture) = &mut record.gesture {
            gesture.pointer_count += 1;
            return None;
        }
        let storage = view.storage_id().filter(|_| !view.routing.is_shadow());
        let listener = storage.and_then(|storage| self.storages.get(storage)?.listener.clone());
        let info = GestureInfo { id: serial, view: view_id, interactor: id };
        let (pattern, initial_state_index) = source_state;
        record.gesture = Some(OpenGesture {
            info,
            pattern: pattern.clone(),
            initial_state_index,
            listener: listener.clone(),
            pointer_count: 1,
            ran_modal_dialog: false,
        });
        Some((info, listener?))
    }

    /// Ends the capture of `pointer`. Returns the gesture if that was its last pointer.
    #[inline]
    pub(super) fn end_capture(&mut self, view: ViewId, pointer: PointerId) -> Option<OpenGesture> {
        let captures = &mut self.views.get_mut(view)?.captures.0;
        let owner = captures.remove(captures.iter().position(|capture| capture.pointer == pointer)?).owner;
        self.interactors.get_mut(owner)?.gesture.take_if(|gesture| {
            gesture.pointer_count -= 1;
            gesture.pointer_count == 0
        })
    }

    /// Ends the interactor's captures, and queues the cancel of its gesture.
    pub(super) fn abort_gesture(&mut self, id: InteractorId, node: Option<NodeId>, reason: CancelReason) {
        let Some(record) = self.interactors.get_mut(id) else { return };
        let Some(gesture) = record.gesture.take() else { return };
        record.jobs.push(Job::CancelGesture { gesture, node, reason });
        for view in self.views.values_mut() {
            view.captures.0.retain(|capture| capture.owner != id);
        }
    }

    /// Makes the next interruption of the view's gestures count as [`CancelReason::ModalDialog`].
    pub fn mark_modal_dialog(&mut self, view: ViewId) {
        let Some(view) = self.views.get(view) else { return };
        for capture in view.captures.iter() {
            if let Some(gesture) = &mut self.interactors[capture.owner].gesture {
                gesture.ran_modal_dialog = true;
            }
        }
    }
}

impl Registry {
    #[inline]
    pub(super) fn finish_gesture(&self, gesture: OpenGesture, result: GestureResult) {
        self.with_state(|state| state.apply_pending_rebinding(gesture.info.interactor));
        if let Some(listener) = &gesture.listener {
            self.call_listener(gesture.info.view, || listener.gesture_ended(gesture.info, result));
        }
    }

    /// Cancels the gestures of the selected captures of `view`.
    pub fn cancel_captures(&self, view: ViewId, is_selected: impl Fn(&Capture) -> bool) {
        let abort_next_gesture = |state: &mut DispatchState| {
            let owner = state.views.get(view)?.captures.iter().find(|capture| is_selected(capture))?.owner;
            let record = &state.interactors[owner];
            let ran_modal_dialog = record.jobs.is_in_transition()
                || record.gesture.as_ref().is_some_and(|gesture| gesture.ran_modal_dialog);
            let reason = if ran_modal_dialog { CancelReason::ModalDialog } else { CancelReason::External };
            state.abort_gesture(owner, record.node(), reason);
            Some(owner)
        };
        // All gestures are aborted before any callback runs, since a callback might capture again.
        let owners: SmallVec<InteractorId, 4> = std::iter::from_fn(|| self.with_state(abort_next_gesture)).collect();
        for owner in owners {
            self.run_pending_jobs(owner);
        }
    }
}
