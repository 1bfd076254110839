use std::rc::Rc;

use crate::registry::Registry;
use crate::registry::ids::RecordId;
use crate::registry::records::{NodeRecord, StorageRecord};
use crate::registry::reporting::ReportSink;
use crate::{Error, Node, NodeEdit, Report, Scope, StorageId, StorageListener};

/// The nodes that views show and interactors work on. It lives until it is closed, or its last handle and its last
/// view are dropped.
#[derive(Clone)]
pub struct DataStorage {
    id: StorageId,
    guard: Rc<StorageGuard>,
}

pub(crate) struct StorageGuard {
    registry: Registry,
    id: StorageId,
}

impl Drop for StorageGuard {
    fn drop(&mut self) {
        self.registry.close_storage(self.id);
    }
}

impl Default for DataStorage {
    fn default() -> Self {
        Self::new()
    }
}

impl DataStorage {
    /// An empty storage.
    pub fn new() -> Self {
        let registry = Registry::current();
        let guard = Rc::new_cyclic(|guard| {
            let id = registry.with_state(|state| {
                let index = state.indexes.insert(Default::default());
                state.storages.insert(StorageRecord {
                    index,
                    listener: None,
                    report_sink: None,
                    observers: Default::default(),
                    guard: guard.clone(),
                    nodes: Default::default(),
                })
            });
            StorageGuard { registry, id }
        });
        Self { id: guard.id, guard }
    }

    /// Finds a storage of this thread.
    pub fn from_id(id: impl Into<StorageId>) -> Result<Self, Error> {
        let id = id.into();
        let guard = Registry::current().with_state(|state| state.storages.get(id)?.guard.upgrade());
        guard.map(|guard| Self { id, guard }).ok_or_else(|| id.to_stale_error("DataStorage::from_id", "id"))
    }

    /// The id, which stays readable after the storage is closed.
    #[inline]
    pub fn id(&self) -> StorageId {
        self.id
    }

    /// Whether it has not been closed.
    pub fn is_valid(&self) -> bool {
        self.guard.registry.with_state(|state| state.storages.contains_key(self.id))
    }

    /// Adds a visible node on layer 0.
    pub fn add_node(&self, name: &str) -> Result<Node, Error> {
        let registry = &self.guard.registry;
        registry.check_id(self.id, "DataStorage::add_node", "self")?;
        let id = registry.with_state(|state| {
            let serial = state.next_serial();
            let id = state.nodes.insert(NodeRecord {
                storage: self.id,
                serial,
                attached: true,
                visible: true,
                layer: 0,
                overrides: Vec::new(),
                interactor: None,
                name: name.into(),
                properties: Default::default(),
                user_data: None,
                has_deferred_removal: false,
            });
            state.storages[self.id].nodes.insert(serial, id);
            id
        });
        registry.notify_storage_listener(self.id, |listener| listener.node_edited(id, NodeEdit::Added));
        Ok(Node::new(registry, id))
    }

    /// The attached nodes, oldest first.
    pub fn nodes(&self) -> Vec<Node> {
        self.select_nodes(usize::MAX, |node| node.attached)
    }

    /// As [`Self::nodes`], but includes the detached nodes.
    pub fn all_nodes(&self) -> Vec<Node> {
        self.select_nodes(usize::MAX, |_| true)
    }

    /// The oldest attached node with this name.
    pub fn find_node(&self, name: &str) -> Option<Node> {
        self.select_nodes(1, |node| node.attached && node.name.as_str() == name).pop()
    }

    fn select_nodes(&self, max_count: usize, predicate: impl Fn(&NodeRecord) -> bool) -> Vec<Node> {
        let registry = &self.guard.registry;
        registry.with_state(|state| {
            let ids = state.storages.get(self.id).into_iter().flat_map(|storage| storage.nodes.values());
            let selected_ids = ids.filter(|&&id| predicate(&state.nodes[id]));
            selected_ids.take(max_count).map(|&id| Node::new(registry, id)).collect()
        })
    }

    /// Sets the one listener, through which a stage follows gestures and nodes.
    pub fn set_listener(&self, mut listener: Option<Rc<dyn StorageListener>>) -> Result<(), Error> {
        self.guard.registry.with_record(self.id, "DataStorage::set_listener", |storage| {
            std::mem::swap(&mut storage.listener, &mut listener)
        })
    }

    /// Sends the reports from this storage's views to `sink` instead of the thread's sink.
    pub fn set_report_sink(&self, sink: impl Fn(&Report) + 'static) -> Result<(), Error> {
        let mut sink: Option<ReportSink> = Some(Rc::new(sink));
        self.guard.registry.with_record(self.id, "DataStorage::set_report_sink", |storage| {
            std::mem::swap(&mut storage.report_sink, &mut sink)
        })
    }

    /// The scope in which to observe this storage's views.
    pub fn scope(&self) -> Scope {
        Scope::Storage(self.id)
    }

    /// Cancels the gestures and grabs in progress, and frees every node, interactor, observer and callback. The views
    /// stay open, with no storage. It may be called from a callback, and repeatedly.
    pub fn close(&self) {
        self.guard.registry.close_storage(self.id);
    }
}
