use std::any::Any;
use std::rc::Rc;
use std::sync::OnceLock;

use crate::registry::Registry;
use crate::registry::ids::RecordId;
use crate::registry::records::{NodeRecord, ViewOverride};
use crate::{Config, DataStorage, Error, Interactor, Name, NodeEdit, NodeId, Pattern, StorageId, ViewId};

/// The value of a node's property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A boolean.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A floating-point number.
    Float(f64),
    /// A string.
    Text(String),
    /// Anything else, such as a `QVariant` of another type.
    Other(Opaque),
}

/// A shared value of any type. It equals its clones, and what the [installed comparator](Self::install_comparator) accepts.
#[derive(Clone, Debug)]
pub struct Opaque(pub Rc<dyn Any>);

static COMPARATOR: OnceLock<fn(&Opaque, &Opaque) -> bool> = OnceLock::new();

impl Opaque {
    /// Sets the function that compares distinct values, for the whole process. Returns false if there is one already.
    pub fn install_comparator(are_equal: fn(&Self, &Self) -> bool) -> bool {
        COMPARATOR.set(are_equal).is_ok()
    }
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || COMPARATOR.get().is_some_and(|are_equal| are_equal(self, other))
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(bool => Bool, i32 => Int, i64 => Int, f64 => Float, &str => Text, String => Text);

/// A piece of the app's data in a [`DataStorage`], which owns it: dropping the handle deletes nothing.
#[derive(Clone)]
pub struct Node {
    registry: Registry,
    id: NodeId,
}

impl Node {
    pub(crate) fn new(registry: &Registry, id: NodeId) -> Self {
        Self { registry: registry.clone(), id }
    }

    /// Finds a node of this thread.
    pub fn from_id(id: impl Into<NodeId>) -> Result<Self, Error> {
        let node = Self { registry: Registry::current(), id: id.into() };
        node.registry.check_id(node.id, "Node::from_id", "id")?;
        Ok(node)
    }

    /// The id, which stays readable after the node is removed.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// Whether it has not been removed, or an undo has restored it.
    pub fn is_valid(&self) -> bool {
        self.registry.with_state(|state| {
            state.nodes.get(self.id).is_some_and(|node| node.attached || !node.has_deferred_removal)
        })
    }

    /// Whether it is valid, or has been removed in an undo step that could restore it.
    pub fn exists(&self) -> bool {
        self.registry.with_state(|state| state.nodes.contains_key(self.id))
    }

    /// The id of the storage that owns it.
    pub fn storage_id(&self) -> Result<StorageId, Error> {
        self.with_record("Node::storage_id", |node| node.storage)
    }

    /// The storage that owns it.
    pub fn storage(&self) -> Result<DataStorage, Error> {
        let storage = self.with_record("Node::storage", |node| node.storage)?;
        DataStorage::from_id(storage).map_err(|_| storage.to_stale_error("Node::storage", "self"))
    }

    /// A number that is greater for nodes that were added later.
    pub fn creation_order(&self) -> Result<u64, Error> {
        self.with_record("Node::creation_order", |node| node.serial)
    }

    /// Makes it the newest node of its storage, as if it had just been added.
    pub fn renew_creation_order(&self) -> Result<(), Error> {
        let previous = self.creation_order()?;
        self.registry.with_state(|state| {
            let serial = state.next_serial();
            state.nodes[self.id].serial = serial;
            let nodes = &mut state.storages[state.nodes[self.id].storage].nodes;
            if nodes.remove(&previous).is_some() {
                nodes.insert(serial, self.id);
            }
        });
        Ok(())
    }

    /// The name, which need not be unique.
    pub fn name(&self) -> Result<Name, Error> {
        self.with_record("Node::name", |node| node.name.clone())
    }

    /// Sets the name.
    pub fn set_name(&self, name: &str) -> Result<(), Error> {
        self.edit("Node::set_name", |node| NodeEdit::Name(std::mem::replace(&mut node.name, name.into())))
    }

    /// The visibility in views that do not override it.
    pub fn is_visible(&self) -> Result<bool, Error> {
        self.with_record("Node::is_visible", |node| node.visible)
    }

    /// Shows or hides it. Hiding cancels its interactor's gesture or grab.
    pub fn set_visible(&self, visible: bool) -> Result<(), Error> {
        if self.with_record("Node::set_visible", |node| node.visible == visible)? {
            return Ok(());
        }
        self.edit_routing("Node::set_visible", |node| NodeEdit::Visible(std::mem::replace(&mut node.visible, visible)))
    }

    /// Whether it is attached and visible in this view.
    pub fn is_visible_in(&self, view: ViewId) -> Result<bool, Error> {
        self.with_record("Node::is_visible_in", |node| node.is_visible_in(view))
    }

    /// Shows or hides it in one view, or with `None` lets that view follow the general visibility again.
    pub fn set_visible_in(&self, view: ViewId, visible: Option<bool>) -> Result<(), Error> {
        self.edit_override("Node::set_visible_in", view, |entry| entry.visible = visible)
    }

    /// The layer in views that do not override it.
    pub fn layer(&self) -> Result<i32, Error> {
        self.with_record("Node::layer", |node| node.layer)
    }

    /// Sets the layer. Interactors on higher layers are offered events first.
    pub fn set_layer(&self, layer: i32) -> Result<(), Error> {
        if self.with_record("Node::set_layer", |node| node.layer == layer)? {
            return Ok(());
        }
        self.edit_routing("Node::set_layer", |node| NodeEdit::Layer(std::mem::replace(&mut node.layer, layer)))
    }

    /// The layer in this view.
    pub fn layer_in(&self, view: ViewId) -> Result<i32, Error> {
        self.with_record("Node::layer_in", |node| node.layer_in(view))
    }

    /// Sets the layer in one view, or with `None` lets that view follow the general layer again.
    pub fn set_layer_in(&self, view: ViewId, layer: Option<i32>) -> Result<(), Error> {
        self.edit_override("Node::set_layer_in", view, |entry| entry.layer = layer)
    }

    /// A property.
    pub fn property(&self, name: &str) -> Result<Option<Value>, Error> {
        self.with_record("Node::property", |node| node.properties.get(name).cloned())
    }

    /// The names of the properties, sorted.
    pub fn property_names(&self) -> Result<Vec<String>, Error> {
        self.with_record("Node::property_names", |node| node.properties.keys().cloned().collect())
    }

    /// Sets a property.
    pub fn set_property(&self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        let value = value.into();
        self.edit("Node::set_property", |node| {
            NodeEdit::Property(name.into(), node.properties.insert(name.into(), value))
        })
    }

    /// Removes a property and returns it.
    pub fn remove_property(&self, name: &str) -> Result<Option<Value>, Error> {
        let value = self.with_record("Node::remove_property", |node| node.properties.get(name).cloned())?;
        self.edit("Node::remove_property", |node| NodeEdit::Property(name.into(), node.properties.remove(name)))
            .map(|()| value)
    }

    /// The user data, if it is a `T`.
    pub fn user_data<T: Any>(&self) -> Result<Option<Rc<T>>, Error> {
        Ok(self.with_record("Node::user_data", |node| node.user_data.clone())?.and_then(|data| data.downcast().ok()))
    }

    /// Sets the user data, which is dropped with the node.
    pub fn set_user_data(&self, data: impl Any) -> Result<(), Error> {
        let mut data: Option<Rc<dyn Any>> = Some(Rc::new(data));
        self.with_record("Node::set_user_data", |node| std::mem::swap(&mut node.user_data, &mut data))
    }

    /// Its interactor.
    pub fn interactor(&self) -> Result<Option<Interactor>, Error> {
        Ok(self
            .with_record("Node::interactor", |node| node.interactor)?
            .map(|id| Interactor::new_non_owning(&self.registry, id)))
    }

    /// Creates an interactor on this node, which serves every view of the storage.
    pub fn set_interactor(&self, pattern: &Pattern, config: &Config) -> Result<Interactor, Error> {
        self.registry.check_id(self.id, "Node::set_interactor", "self")?;
        let interactor = Interactor::with(pattern, config);
        self.assign_interactor(Some(&interactor))?;
        Ok(Interactor::new_non_owning(&self.registry, interactor.id()))
    }

    /// Moves an existing interactor here, or with `None` removes the current one. An interactor that leaves a node is
    /// cancelled on it, and returns to its start state.
    pub fn assign_interactor(&self, interactor: Option<&Interactor>) -> Result<(), Error> {
        self.registry.check_id(self.id, "Node::assign_interactor", "self")?;
        if let Some(interactor) = interactor {
            self.registry.check_id(interactor.id(), "Node::assign_interactor", "interactor")?;
        }
        self.registry.set_node_interactor(self.id, interactor.map(Interactor::id));
        Ok(())
    }

    /// Whether it takes part in its storage.
    pub fn is_attached(&self) -> Result<bool, Error> {
        self.with_record("Node::is_attached", |node| node.attached)
    }

    /// Detaches the node from the storage's list and from every view, or reattaches it, as delete and undo do. It keeps
    /// its interactor, which is cancelled, returns to its start state, and comes back last in order of registration.
    pub fn set_attached(&self, attached: bool) -> Result<(), Error> {
        if self.with_record("Node::set_attached", |node| node.attached == attached)? {
            return Ok(());
        }
        self.registry.with_state(|state| {
            let serial = state.next_serial();
            if let Some(id) = state.nodes[self.id].interactor {
                state.interactors[id].serial = serial;
                if !attached {
                    state.schedule_restart(id, Some(self.id));
                }
            }
        });
        self.edit_routing("Node::set_attached", |node| {
            NodeEdit::Attached(std::mem::replace(&mut node.attached, attached))
        })
    }

    /// Removes it with its interactor, which is cancelled first. Inside an undo step it is detached instead, and
    /// [exists](Self::exists) for as long as that step could restore it.
    pub fn remove(&self) -> Result<(), Error> {
        let storage = self.with_record("Node::remove", |node| node.storage)?;
        let mut is_deferred = false;
        self.registry.notify_storage_listener(storage, |listener| is_deferred = listener.defer_node_removal(self.id));
        if !is_deferred {
            self.registry.remove_node(self.id);
        } else if self.exists() {
            self.with_record("Node::remove", |node| node.has_deferred_removal = true)?;
        }
        Ok(())
    }

    fn with_record<R>(&self, call: &'static str, access: impl FnOnce(&mut NodeRecord) -> R) -> Result<R, Error> {
        self.registry.with_record(self.id, call, access)
    }

    fn edit_override(
        &self,
        call: &'static str,
        view: ViewId,
        change: impl FnOnce(&mut ViewOverride),
    ) -> Result<(), Error> {
        self.registry.with_state(|state| {
            state.require_record(view, call, "view")?;
            state.require_record(self.id, call, "self")?;
            state.nodes[self.id].overrides.retain(|entry| state.views.contains_key(entry.view));
            Ok::<_, Error>(())
        })?;
        let has_changed = self.with_record(call, |node| {
            let old = node.find_override(view).copied().unwrap_or(ViewOverride { view, visible: None, layer: None });
            let mut new = old;
            change(&mut new);
            node.overrides.retain(|entry| entry.view != view);
            node.overrides.extend((new.visible.is_some() || new.layer.is_some()).then_some(new));
            new != old
        })?;
        if has_changed {
            self.reindex_interactor();
            self.notify_routing_changed(Some(view));
        }
        Ok(())
    }

    /// Runs `write`, which returns the previous value, and passes that to the storage's listener.
    fn edit(&self, call: &'static str, write: impl FnOnce(&mut NodeRecord) -> NodeEdit) -> Result<(), Error> {
        let (edit, storage) = self.with_record(call, |node| (write(node), node.storage))?;
        self.registry.notify_storage_listener(storage, |listener| listener.node_edited(self.id, edit));
        Ok(())
    }

    /// As [`Self::edit`], for a value that decides which events the node's interactor gets.
    fn edit_routing(&self, call: &'static str, write: impl FnOnce(&mut NodeRecord) -> NodeEdit) -> Result<(), Error> {
        let (edit, storage) = self.with_record(call, |node| (write(node), node.storage))?;
        self.reindex_interactor();
        self.registry.notify_storage_listener(storage, |listener| listener.node_edited(self.id, edit));
        self.notify_routing_changed(None);
        Ok(())
    }

    fn reindex_interactor(&self) {
        self.registry.with_state(|state| {
            if let Some(id) = state.nodes[self.id].interactor {
                state.reindex_interactor(id);
            }
        });
    }

    fn notify_routing_changed(&self, view: Option<ViewId>) {
        let node =
            self.registry.with_state(|state| state.nodes.get(self.id).map(|node| (node.storage, node.interactor)));
        let Some((storage, interactor)) = node else { return };
        if let Some(id) = interactor {
            self.registry.revalidate_interactor(id);
        }
        self.registry.notify_storage_listener(storage, |listener| listener.node_changed(self.id, view));
    }
}
