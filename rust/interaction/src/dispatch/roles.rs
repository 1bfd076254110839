//! How an interactor becomes the grab owner, and how it loses that role and the role of capture owner.
//!
//! A role is revoked immediately, so that the view is free. The resulting cancel is queued as a [`Job`].

use smallvec::SmallVec;

use super::jobs::{CancelReason, Job};
use crate::registry::{DispatchState, Registry};
use crate::{InteractorId, NodeId, StateMode, ViewId};

/// The views in which an interactor loses its roles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Revocation {
    AllViews,
    WhereHidden,
}

impl DispatchState {
    /// Moves an interactor to a state, and makes it the grab owner or not according to the mode of that state.
    #[inline]
    pub(super) fn enter_state(&mut self, id: InteractorId, view: ViewId, state_index: usize) {
        let Some(record) = self.interactors.get_mut(id) else { return };
        let Some(pattern) = &record.pattern else { return };
        let owns_grab = pattern.states()[state_index].mode != StateMode::Regular;
        if let Some(view) = self.views.get_mut(view).filter(|view| view.routing.is_shadow()) {
            view.routing.set_shadow_state(id, state_index);
            if owns_grab {
                view.grab_owner = Some(id);
                record.may_own_grab = true;
            } else if view.grab_owner == Some(id) {
                view.grab_owner = None;
            }
            return;
        }
        let affects_grab = owns_grab || record.may_own_grab;
        self.set_state_index(id, state_index);
        if affects_grab {
            self.set_grab_owner(id, view, owns_grab);
        }
    }

    /// The grab includes `event_view` even if the interactor is hidden there, which then leads to its cancel.
    pub(super) fn set_grab_owner(&mut self, id: InteractorId, event_view: ViewId, owns_grab: bool) {
        let Some(record) = self.interactors.get_mut(id) else { return };
        record.may_own_grab = false;
        for (view_id, view) in &mut self.views {
            if !view.routing.is_shadow() {
                if owns_grab && (view_id == event_view || view.shows_interactor(view_id, record, &self.nodes)) {
                    view.grab_owner = Some(id);
                } else if !owns_grab && view.grab_owner == Some(id) {
                    view.grab_owner = None;
                }
            }
            record.may_own_grab |= view.grab_owner == Some(id);
        }
    }

    /// Gives a view that has no grab owner the grab owner of another view, if that interactor is visible in it.
    fn inherit_grab_owner(&mut self, id: ViewId) {
        let Some(view) = self.views.get(id).filter(|view| view.grab_owner.is_none() && !view.routing.is_shadow())
        else {
            return;
        };
        let mut owners =
            self.views.values().filter(|other| !other.routing.is_shadow()).filter_map(|other| other.grab_owner);
        self.views[id].grab_owner = owners.find(|&owner| self.is_visible(&self.interactors[owner], id, view));
    }

    /// Revokes the interactor's captures and grabs. `node` is the node that it had when it gained them.
    pub fn revoke_roles(&mut self, id: InteractorId, node: Option<NodeId>, revocation: Revocation) {
        let Some(record) = self.interactors.get(id) else { return };
        if record.gesture.is_none() && !record.may_own_grab {
            return;
        }
        let views = self
            .views
            .iter()
            .filter(|&(view_id, view)| revocation == Revocation::AllViews || !self.is_visible(record, view_id, view));
        let views: SmallVec<ViewId, 8> = views.map(|(view_id, _)| view_id).collect();
        let loses_capture =
            views.iter().any(|&view| self.views[view].captures.iter().any(|capture| capture.owner == id));
        let mut lost_grab_view = None;
        for view_id in views {
            let view = &mut self.views[view_id];
            if view.grab_owner.take_if(|owner| *owner == id).is_some() {
                // A grab under shadow routing affects only its view.
                if view.routing.is_shadow() {
                    view.routing.reset_shadow_state(id);
                } else {
                    lost_grab_view = Some(view_id);
                }
            }
        }
        if loses_capture {
            // The state after the cancel determines whether there is still a grab to cancel.
            let is_running = self.queue.get_running_view(id).is_some();
            self.abort_gesture(id, node, if is_running { CancelReason::SelfRemoval } else { CancelReason::External });
        } else if let Some(view) = lost_grab_view
            && !self.views.values().any(|view| view.grab_owner == Some(id) && !view.routing.is_shadow())
        {
            self.interactors[id].jobs.push_before_restart(Job::CancelGrab { view, node });
        }
    }

    /// Revokes all roles of the interactor, and queues its return to the start state.
    pub fn schedule_restart(&mut self, id: InteractorId, node: Option<NodeId>) {
        self.revoke_roles(id, node, Revocation::AllViews);
        for view in self.views.values_mut() {
            view.routing.reset_shadow_state(id);
        }
        let record = &mut self.interactors[id];
        if !record.jobs.is_empty() || record.state_index != record.start_index() {
            record.jobs.push(Job::Restart);
        }
    }
}

impl Registry {
    /// Revokes the roles and cursors that the interactor has in views where it is now hidden.
    pub fn revalidate_interactor(&self, id: InteractorId) {
        let loses_cursor = self.with_state(|state| {
            let Some(record) = state.interactors.get(id) else { return false };
            state.revoke_roles(id, record.node(), Revocation::WhereHidden);
            state.owns_cursor_while_hidden(id)
        });
        self.run_pending_jobs(id);
        if loses_cursor {
            self.release_cursors(id);
        }
    }

    /// Revalidates the view's capture owners, grab owner and cursor owner, after a change that may have hidden them.
    pub fn revalidate_view(&self, id: ViewId) {
        let owners: Vec<InteractorId> = self.with_state(|state| {
            state.views.get(id).into_iter().flat_map(|view| view.input_owners().chain(view.cursor.owner())).collect()
        });
        for owner in owners {
            self.revalidate_interactor(owner);
        }
        self.with_state(|state| state.inherit_grab_owner(id));
    }

    /// Notifies the storage's listener if a grab that it was notified of has ended without a transition.
    pub fn notify_if_grab_lost(&self, id: InteractorId, is_cancelled: bool) {
        let grab_listener = self.with_state(|state| {
            state.interactors.get_mut(id).filter(|record| !record.is_grabbing())?.grab_listener.take()
        });
        if let Some((view, listener)) = grab_listener {
            self.call_listener(view, || listener.grab_lost(id, is_cancelled));
        }
    }

    /// Changes the state without a transition.
    pub fn force_state(&self, id: InteractorId, view: ViewId, state_index: usize) {
        let has_changed = self.with_state(|state| {
            let Some(old_index) = state.interactors.get(id).map(|record| record.state_index) else { return false };
            state.enter_state(id, view, state_index);
            state.interactors[id].state_index != old_index
        });
        if has_changed {
            self.notify_state_listeners(id, view);
        }
    }

    pub fn notify_state_listeners(&self, id: InteractorId, view: ViewId) {
        let listeners = self.with_state(|state| Some(state.interactors.get(id)?.state_listeners.as_ref()?.iter()));
        for listener in listeners.into_iter().flatten() {
            // An earlier listener may have changed the state or removed the interactor.
            let Some(name) = self.with_state(|state| Some(state.interactors.get(id)?.current_state()?.name.clone()))
            else {
                return;
            };
            self.try_call_hook(view, "the state listener", || listener(&name));
        }
    }
}
