//! Notifies an app of changes to the selection, the hover and the history.

mod watch;

use std::cell::RefCell;
use std::rc::Rc;

use relais_base::{Subscribers, Subscription};
use relais_scene::GraphicId;

pub(crate) use self::watch::Watchers;
use crate::{HistoryState, Occurrence, Stage};

/// The cause of a [`FinishedEdit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditCause {
    /// A gesture, a transaction or a command has ended.
    Edit,
    /// A step was undone.
    Undo,
    /// A step was redone.
    Redo,
}

/// What one step has just done to the scene. Arrows and labels that merely followed are not listed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FinishedEdit {
    /// The step's label.
    pub label: String,
    /// Whether it was made, undone or redone.
    pub cause: EditCause,
    /// The graphics that have entered the scene.
    pub added: Vec<GraphicId>,
    /// The graphics that have left it.
    pub removed: Vec<GraphicId>,
    /// The others that were edited.
    pub changed: Vec<GraphicId>,
}

/// The argument of the listeners of [`Stage::on_notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice<'a> {
    /// [`Stage::selection`] has changed since the last frame.
    Selection,
    /// [`Stage::hovered`] has changed since the last frame.
    Hover,
    /// [`Stage::history`] has changed since the last frame.
    History,
    /// A step has been made, undone or redone. This does not wait for the frame.
    Edit(&'a FinishedEdit),
    /// A load has replaced the document. This does not wait for the frame.
    Load,
}

type Listener = dyn Fn(&Notice<'_>);

#[derive(Default)]
pub(crate) struct Notices {
    subscribers: Subscribers<Listener>,
    notified_selection: RefCell<Rc<[Occurrence]>>,
    notified_hover: RefCell<Option<Occurrence>>,
    notified_history: RefCell<HistoryState>,
}

impl Stage {
    /// Calls `listener` when the selection, the hover or the history has changed, and after each finished edit.
    pub fn on_notice(&self, listener: impl Fn(&Notice<'_>) + 'static) -> Subscription {
        if !self.has_subscribers() {
            self.take_state_changes();
        }
        self.0.notices.subscribers.subscribe(Rc::new(listener))
    }

    pub(crate) fn has_subscribers(&self) -> bool {
        !self.0.notices.subscribers.is_empty()
    }

    pub(crate) fn emit_notice(&self, notice: &Notice<'_>) {
        self.request_frame();
        self.notify_subscribers(notice);
    }

    fn notify_subscribers(&self, notice: &Notice<'_>) {
        self.0.notices.subscribers.iter().for_each(|listener| self.run_callback(&|| listener(notice)));
    }

    /// Call once in each frame.
    pub(crate) fn emit_state_notices(&self) {
        if self.has_subscribers() {
            for notice in self.take_state_changes().into_iter().flatten() {
                self.notify_subscribers(&notice);
            }
        }
    }

    fn take_state_changes(&self) -> [Option<Notice<'static>>; 3] {
        let notices = &self.0.notices;
        let selection = self.selection();
        let hover = self.hovered();
        let history = self.peek_history();
        let old_selection = notices.notified_selection.replace(selection.clone());
        [
            (!Rc::ptr_eq(&old_selection, &selection) && old_selection != selection).then_some(Notice::Selection),
            (notices.notified_hover.replace(hover.clone()) != hover).then_some(Notice::Hover),
            (notices.notified_history.replace(history.clone()) != history).then_some(Notice::History),
        ]
    }
}
