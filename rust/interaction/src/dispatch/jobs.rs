//! Cancels, releases and restarts, which are deferred while their interactor is in mid-transition.

use super::capture::{Capture, OpenGesture};
use super::offer::Router;
use super::roles::Revocation;
use crate::registry::{DispatchState, Registry};
use crate::{Event, GestureResult, InteractorId, NodeId, ViewId};

pub(super) enum Job {
    CancelGesture {
        gesture: OpenGesture,
        node: Option<NodeId>,
        reason: CancelReason,
    },
    CancelGrab {
        view: ViewId,
        node: Option<NodeId>,
    },
    /// A release that arrived while the capture owner was running a modal loop.
    Release {
        view: ViewId,
        event: Box<Event>,
        capture: Capture,
        ended_gesture: Option<OpenGesture>,
    },
    Restart,
}

/// Why a gesture is cancelled, which determines whether its edits are rolled back.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CancelReason {
    External,
    /// An action of the capture owner hid or removed it. That is the edit which the user requested.
    SelfRemoval,
    /// The view was interrupted during an action of the capture owner, for example by a dialog that the action opened.
    ModalDialog,
}

/// The pending jobs of one interactor.
#[derive(Default)]
pub(crate) struct JobQueue {
    jobs: Vec<Job>,
    /// The number of offers and jobs in progress. While it is positive, routing skips the interactor and jobs wait.
    transition_depth: u32,
}

impl JobQueue {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.jobs.is_empty()
    }

    #[inline]
    pub(super) fn is_in_transition(&self) -> bool {
        self.transition_depth > 0
    }

    #[inline]
    pub(super) fn begin_transition(&mut self) {
        self.transition_depth += 1;
    }

    #[inline]
    pub(super) fn end_transition(&mut self) {
        self.transition_depth -= 1;
    }

    pub(super) fn push(&mut self, job: Job) {
        self.jobs.push(job);
    }

    pub(super) fn push_before_restart(&mut self, job: Job) {
        self.jobs.insert(self.find_restart().unwrap_or(self.jobs.len()), job);
    }

    fn find_restart(&self) -> Option<usize> {
        self.jobs.iter().position(|job| matches!(job, Job::Restart))
    }

    /// A job counts as a transition, so that the next job cannot start inside it.
    fn begin_next_job(&mut self) -> Option<Job> {
        if self.is_in_transition() || self.jobs.is_empty() {
            return None;
        }
        self.begin_transition();
        Some(self.jobs.remove(0))
    }
}

impl Registry {
    /// Runs the interactor's jobs, unless it is in mid-transition.
    pub fn run_pending_jobs(&self, id: InteractorId) {
        let mut next_job = self.with_state(|state| state.interactors.get_mut(id)?.jobs.begin_next_job());
        if next_job.is_none() {
            return;
        }
        self.defer_posted_events(|| {
            while let Some(job) = next_job {
                self.run_job(id, job);
                self.notify_if_grab_lost(id, true);
                next_job = self.with_state(|state| {
                    let jobs = &mut state.interactors.get_mut(id)?.jobs;
                    jobs.end_transition();
                    jobs.begin_next_job()
                });
            }
        });
    }

    /// Ends the gestures in the queue of a destroyed interactor, without offering it any event.
    pub fn abort_jobs(&self, queue: JobQueue) {
        for job in queue.jobs {
            match job {
                Job::CancelGesture { gesture, reason: CancelReason::External, .. } => {
                    self.finish_gesture(gesture, GestureResult::RollBack)
                }
                Job::CancelGesture { gesture, .. } | Job::Release { ended_gesture: Some(gesture), .. } => {
                    self.finish_gesture(gesture, GestureResult::Commit);
                }
                Job::Release { ended_gesture: None, .. } | Job::CancelGrab { .. } | Job::Restart => {}
            }
        }
    }

    fn run_job(&self, id: InteractorId, job: Job) {
        match job {
            Job::CancelGesture { gesture, node, reason } => self.cancel_gesture(id, gesture, node, reason),
            Job::CancelGrab { view, node } => {
                if !Router::offer_cancel(self, view, id, node) {
                    self.restart_interactor(id);
                }
                self.with_state(|state| state.set_grab_owner(id, view, false));
                self.release_cursors(id);
            }
            Job::Release { view, event, capture, ended_gesture } => {
                Router::new(self, view, &event).offer_to_capture_owner(&event, capture);
                if let Some(gesture) = ended_gesture {
                    self.finish_gesture(gesture, GestureResult::Commit);
                }
            }
            Job::Restart => self.restart_interactor(id),
        }
    }

    fn cancel_gesture(&self, id: InteractorId, gesture: OpenGesture, node: Option<NodeId>, reason: CancelReason) {
        let view = gesture.info.view;
        // `None` if the interactor was removed or has another pattern.
        let get_state_index = |state: &mut DispatchState| {
            let record =
                state.interactors.get(id).filter(|record| record.pattern.as_ref() == Some(&gesture.pattern))?;
            Some(state.get_state_index(id, record, state.views.get(view)))
        };
        let state_index = self.with_state(get_state_index);
        let is_taken = state_index.is_some() && Router::offer_cancel(self, view, id, node);
        if !is_taken && self.with_state(get_state_index).is_some() {
            self.force_state(id, view, gesture.initial_state_index);
        }
        let result = match reason {
            CancelReason::SelfRemoval => GestureResult::Commit,
            // The press completed the click, so no edit is partial, and the result of the dialog must be kept.
            CancelReason::ModalDialog if !is_taken && state_index == Some(gesture.initial_state_index) => {
                GestureResult::Commit
            }
            CancelReason::ModalDialog | CancelReason::External => GestureResult::RollBack,
        };
        self.finish_gesture(gesture, result);
        self.with_state(|state| {
            let will_restart = state.interactors.get(id).is_some_and(|record| record.jobs.find_restart().is_some());
            state.revoke_roles(id, node, if will_restart { Revocation::AllViews } else { Revocation::WhereHidden });
        });
        self.release_cursors(id);
    }

    fn restart_interactor(&self, id: InteractorId) {
        let has_changed = self.with_state(|state| {
            let Some(record) = state.interactors.get(id).filter(|record| record.pattern.is_some()) else {
                return false;
            };
            let start_index = record.start_index();
            let has_changed = record.state_index != start_index;
            state.edit_and_reindex(id, |record| record.state_index = start_index);
            state.set_grab_owner(id, ViewId::default(), false);
            has_changed
        });
        if has_changed {
            self.notify_state_listeners(id, ViewId::default());
        }
    }
}
