//! Assignment of interactors to nodes and views, and the destruction of each kind of object.

use super::records::{InteractorRecord, LastOwner, Owner};
use super::{DispatchState, Registry};
use crate::dispatch::roles::Revocation;
use crate::{DataStorage, InteractorId, NodeId, Outcome, StorageId, ViewId};

impl DispatchState {
    /// Gives an interactor a new owner. Its gesture or grab is cancelled on the old node, and it restarts. The caller
    /// must then call [`Registry::finish_owner_change`] or run the jobs.
    pub fn set_owner(&mut self, id: InteractorId, owner: Owner) {
        let serial = self.next_serial();
        let Some(record) = self.interactors.get(id) else { return };
        let old_owner = record.owner;
        let old_node = record.node();
        match old_owner {
            Owner::Node(node) if let Some(node) = self.nodes.get_mut(node) => node.interactor = None,
            Owner::View(view) if let Some(view) = self.views.get_mut(view) => view.tools.retain(|&tool| tool != id),
            _ => {}
        }
        let last_owner = match owner {
            Owner::None => record.last_owner,
            Owner::Node(node) => {
                self.nodes[node].interactor = Some(id);
                LastOwner::Storage(self.nodes[node].storage)
            }
            Owner::View(view) => {
                self.views[view].tools.push(id);
                LastOwner::View(view)
            }
        };
        self.edit_and_reindex(id, |record| {
            record.owner = owner;
            record.last_owner = last_owner;
            record.serial = serial;
        });
        if old_owner != Owner::None {
            self.schedule_restart(id, old_node);
        }
    }
}

impl Registry {
    /// Runs the cancels of an owner change, and frees the interactor if it has neither an owner nor an owning handle.
    pub fn finish_owner_change(&self, id: InteractorId) {
        self.revalidate_interactor(id);
        let is_unreferenced =
            |record: &InteractorRecord| record.owner == Owner::None && record.guard.strong_count() == 0;
        if self.with_state(|state| state.interactors.get(id).is_some_and(is_unreferenced)) {
            self.destroy_interactor(id);
        }
    }

    /// `node` and `new_interactor` must exist.
    pub fn set_node_interactor(&self, node: NodeId, new_interactor: Option<InteractorId>) {
        let old_interactor = self.with_state(|state| {
            let old_interactor = state.nodes[node].interactor;
            if old_interactor != new_interactor {
                if let Some(id) = old_interactor {
                    state.set_owner(id, Owner::None);
                }
                if let Some(id) = new_interactor {
                    state.set_owner(id, Owner::Node(node));
                }
            }
            old_interactor
        });
        for id in old_interactor.into_iter().chain(new_interactor) {
            self.finish_owner_change(id);
        }
    }

    pub fn detach_interactor(&self, id: InteractorId) {
        self.with_state(|state| state.set_owner(id, Owner::None));
        self.finish_owner_change(id);
    }

    pub fn destroy_interactor(&self, id: InteractorId) {
        self.with_state(|state| state.set_owner(id, Owner::None));
        self.run_pending_jobs(id);
        // The cancel may have attached the interactor again, and one in mid-transition still has its jobs.
        let record = self.with_state(|state| {
            state.set_owner(id, Owner::None);
            state.revoke_roles(id, None, Revocation::AllViews);
            state.interactors.remove(id)
        });
        let Some(mut record) = record else { return };
        self.abort_jobs(std::mem::take(&mut record.jobs));
        if record.may_own_cursor {
            self.release_cursors(id);
        }
    }

    pub fn remove_node(&self, id: NodeId) {
        // Unlisting the node first makes a removal from inside the callbacks below a no-op.
        let unlisted = self.with_state(|state| {
            let node = state.nodes.get_mut(id)?;
            node.attached = false;
            state.storages.get_mut(node.storage)?.nodes.remove(&node.serial)?;
            Some((node.storage, node.interactor))
        });
        let Some((storage, interactor)) = unlisted else { return };
        if let Some(interactor) = interactor {
            self.destroy_interactor(interactor);
        }
        self.notify_storage_listener(storage, |listener| listener.node_removed(id));
        self.free_node(id);
    }

    fn free_node(&self, id: NodeId) {
        let removed = self.with_state(|state| {
            let interactor = state.nodes.get(id)?.interactor;
            if let Some(interactor) = interactor {
                state.set_owner(interactor, Owner::None);
            }
            Some((interactor, state.nodes.remove(id)))
        });
        if let Some((Some(interactor), _)) = removed {
            self.destroy_interactor(interactor);
        }
    }

    /// Frees the interactors of `last_owner`, which has been closed.
    fn destroy_orphans(&self, last_owner: LastOwner) {
        let orphans: Vec<InteractorId> = self.with_state(|state| {
            state.interactors.iter().filter(|(_, record)| record.last_owner == last_owner).map(|(id, _)| id).collect()
        });
        for id in orphans {
            self.destroy_interactor(id);
        }
    }

    pub fn close_storage(&self, id: StorageId) {
        let views: Vec<ViewId> = self.with_state(|state| {
            state.views.iter().filter(|(_, view)| view.storage_id() == Some(id)).map(|(view, _)| view).collect()
        });
        // Gestures are cancelled while the nodes that their actions read still exist.
        for view in views {
            self.set_view_storage(view, None);
        }
        let storage = self.with_state(|state| {
            let storage = state.storages.remove(id)?;
            for member in state.indexes[storage.index].members().collect::<Vec<_>>() {
                state.reindex_interactor(member);
            }
            state.indexes.remove(storage.index);
            Some(storage)
        });
        let Some(storage) = storage else { return };
        self.destroy_orphans(LastOwner::Storage(id));
        for &node in storage.nodes.values() {
            self.free_node(node);
        }
        storage.observers.clear();
    }

    pub fn set_view_storage(&self, id: ViewId, storage: Option<&DataStorage>) {
        let storage_id = storage.map(DataStorage::id);
        if self.with_state(|state| state.views.get(id).is_none_or(|view| view.storage_id() == storage_id)) {
            return;
        }
        // The view's tools were editing the old storage, so their gestures end too.
        self.cancel_captures(id, |_| true);
        let mut storage = storage.cloned();
        self.with_state(|state| state.views.get_mut(id).map(|view| std::mem::swap(&mut view.storage, &mut storage)));
        self.revalidate_view(id);
    }

    pub fn close_view(&self, id: ViewId) -> Outcome {
        let outcome = self.interrupt_view(id, |_| true);
        self.disable_interactors(id);
        self.set_cursor(id, None, None);
        self.set_fallback(id, None);
        let removed = self.with_state(|state| {
            let view = state.views.get(id)?;
            let input_owners: Vec<InteractorId> = view.input_owners().collect();
            let tools = view.tools.clone();
            for &interactor in &input_owners {
                state.revoke_roles(interactor, state.interactors[interactor].node(), Revocation::AllViews);
            }
            for tool in tools {
                state.set_owner(tool, Owner::None);
            }
            let view = state.views.remove(id)?;
            state.indexes.remove(view.tool_index);
            Some((view, input_owners))
        });
        if let Some((view, input_owners)) = removed {
            for interactor in input_owners {
                self.run_pending_jobs(interactor);
            }
            self.destroy_orphans(LastOwner::View(id));
            view.observers.clear();
        }
        outcome
    }
}
