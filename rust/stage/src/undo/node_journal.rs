//! Records edits of data nodes, as the scene's journal does for graphics.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use relais_interaction::{Name, Node, NodeId, Value};
use relais_scene::Journal;
use rustc_hash::FxHashMap;

use crate::{Error, Result, Stage};

/// One stored value of a node.
///
/// A node is hidden and detached together with its graphic, which the scene's journal records. So the two flags here
/// say whether the node differs from its graphic, or for a node without one, from the default.
#[derive(Clone)]
pub(crate) enum NodeValue {
    Name(Name),
    OverridesVisibility(bool),
    OverridesAttachment(bool),
    /// Only for a node without a graphic.
    Layer(i32),
    Property(String, Option<Value>),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum NodeField {
    Name,
    Visibility,
    Layer,
    Property(String),
    /// Restored last, so that an interactor rejoins its views with the node's final values.
    Attachment,
}

impl NodeValue {
    fn get_field(&self) -> NodeField {
        match self {
            Self::Name(_) => NodeField::Name,
            Self::OverridesVisibility(_) => NodeField::Visibility,
            Self::OverridesAttachment(_) => NodeField::Attachment,
            Self::Layer(_) => NodeField::Layer,
            Self::Property(name, _) => NodeField::Property(name.clone()),
        }
    }
}

impl PartialEq for NodeValue {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(a), Self::Name(b)) => a == b,
            (Self::OverridesVisibility(a), Self::OverridesVisibility(b)) => a == b,
            (Self::OverridesAttachment(a), Self::OverridesAttachment(b)) => a == b,
            (Self::Layer(a), Self::Layer(b)) => a == b,
            (Self::Property(a, Some(first)), Self::Property(b, Some(second))) => a == b && is_same_value(first, second),
            (Self::Property(a, None), Self::Property(b, None)) => a == b,
            _ => false,
        }
    }
}

/// Compares as a file would: NaN equals itself, and 0 differs from -0.
pub(super) fn is_same_value(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()),
        _ => first == second,
    }
}

/// The oldest value of each edited field of each node.
#[derive(Default)]
pub(super) struct NodeJournal(FxHashMap<NodeId, NodeRecord>);

struct NodeRecord {
    node: Node,
    values: BTreeMap<NodeField, NodeValue>,
    /// Whether the node was outside the document at its first edit. It is then no error if it is freed.
    was_detached: bool,
    /// Set if the node was added, removed, attached or detached.
    hold: Option<Rc<NodeHold>>,
}

impl NodeJournal {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get_nodes(&self) -> impl Iterator<Item = &Node> {
        self.0.values().map(|record| &record.node)
    }

    pub fn shares_a_node_with(&self, other: &Self) -> bool {
        self.0.keys().any(|node| other.0.contains_key(node))
    }

    pub fn append(&mut self, later: Self) {
        for later in later.0.into_values() {
            let record = self.get_or_create_record(&later.node, later.was_detached);
            record.hold = record.hold.take().or(later.hold);
            for (field, value) in later.values {
                record.values.entry(field).or_insert(value);
            }
        }
    }

    fn get_or_create_record(&mut self, node: &Node, was_detached: bool) -> &mut NodeRecord {
        let create = || NodeRecord { node: node.clone(), values: BTreeMap::new(), was_detached, hold: None };
        self.0.entry(node.id()).or_insert_with(create)
    }
}

/// Nodes whose last hold has been dropped, each with that hold's `owns_node`.
type ReleasedNodes = Rc<RefCell<Vec<(NodeId, bool)>>>;

/// Keeps a removed node until no journal could restore it.
struct NodeHold {
    node: NodeId,
    /// Whether a journal has added or removed the node. Otherwise a detached node belongs to the app, and is kept.
    owns_node: Cell<bool>,
    released: ReleasedNodes,
}

impl Drop for NodeHold {
    fn drop(&mut self) {
        self.released.borrow_mut().push((self.node, self.owns_node.get()));
    }
}

#[derive(Default)]
pub(super) struct NodeHolds {
    holds: RefCell<FxHashMap<NodeId, Weak<NodeHold>>>,
    released: ReleasedNodes,
}

impl NodeHolds {
    fn hold(&self, node: NodeId) -> Rc<NodeHold> {
        let mut holds = self.holds.borrow_mut();
        holds.get(&node).and_then(Weak::upgrade).unwrap_or_else(|| {
            let hold = Rc::new(NodeHold { node, owns_node: Cell::new(false), released: self.released.clone() });
            holds.insert(node, Rc::downgrade(&hold));
            hold
        })
    }
}

impl Stage {
    /// Call after a stored value of `node` has been written. `previous` is the value from before.
    pub(crate) fn record_node_edit(&self, node: &Node, previous: NodeValue) -> Result {
        let current = self.read_node_value(node, &previous)?;
        if current == previous {
            return Ok(());
        }
        self.update_node_baseline(node, &previous, current)?;
        let was_detached = !matches!(previous, NodeValue::OverridesAttachment(false)) && !node.is_attached()?;
        // The destructor of a property may use the stage, so an unused value is dropped outside the journal.
        let mut previous = Some(previous);
        self.with_node_journal(|journal| {
            let NodeRecord { values, hold, .. } = journal.get_or_create_record(node, was_detached);
            if matches!(previous, Some(NodeValue::OverridesAttachment(_))) {
                *hold = Some(self.0.history.node_holds.hold(node.id()));
            }
            if let Some(previous) = previous.take_if(|previous| !values.contains_key(&previous.get_field())) {
                values.insert(previous.get_field(), previous);
            }
        });
        self.request_frame();
        Ok(())
    }

    /// If edits are being recorded, keeps `node` while it is detached and the step could restore it, and returns true.
    pub(crate) fn hold_node(&self, node: &Node) -> bool {
        let was_detached = node.is_attached() != Ok(true);
        let hold = |journal: &mut NodeJournal| {
            let hold = self.0.history.node_holds.hold(node.id());
            hold.owns_node.set(true);
            journal.get_or_create_record(node, was_detached).hold = Some(hold);
        };
        self.with_node_journal(hold).is_some()
    }

    pub(super) fn remove_released_nodes(&self) -> Result {
        let holds = &self.0.history.node_holds;
        for (id, owns_node) in holds.released.take() {
            if let Some(hold) = holds.holds.borrow().get(&id).and_then(Weak::upgrade) {
                hold.owns_node.update(|already_owns| already_owns || owns_node);
                continue;
            }
            holds.holds.borrow_mut().remove(&id);
            if owns_node
                && let Ok(node) = Node::from_id(id)
                && !node.is_attached()?
                && self.get_node_overrides(&node)?.attachment
            {
                self.free_node(&node)?;
            }
        }
        Ok(())
    }

    /// Whether reverting `journal` would change a node. `scene_journal` was recorded together with it.
    pub(super) fn has_node_changes(&self, journal: &NodeJournal, scene_journal: &Journal) -> bool {
        journal.0.values().any(|NodeRecord { node, values, hold, .. }| {
            let is_temporary = hold.as_ref().is_some_and(|hold| hold.owns_node.get())
                && values.get(&NodeField::Attachment) == Some(&NodeValue::OverridesAttachment(true))
                && node.is_attached() == Ok(false);
            let is_on_temporary_graphic = || {
                node.is_attached() == Ok(false)
                    && self.graphic_of(node).is_some_and(|graphic| scene_journal.has_created(graphic.id()))
            };
            let differs = |value| self.read_node_value(node, value).is_ok_and(|current| current != *value);
            !is_temporary && values.values().any(differs) && !is_on_temporary_graphic()
        })
    }

    /// The journal that restores the current values of the fields in `journal`.
    pub(super) fn read_inverse(&self, journal: &NodeJournal) -> NodeJournal {
        let invert = |record: &NodeRecord| {
            let read = |(field, value): (&NodeField, _)| {
                Some((field.clone(), self.read_node_value(&record.node, value).ok()?))
            };
            let values = record.values.iter().filter_map(read).collect();
            NodeRecord {
                node: record.node.clone(),
                values,
                was_detached: record.was_detached,
                hold: record.hold.clone(),
            }
        };
        NodeJournal(journal.0.iter().map(|(id, record)| (*id, invert(record))).collect())
    }

    pub(super) fn write_node_values(&self, journal: NodeJournal, errors: &mut Vec<Error>) {
        let mut records: Vec<_> = journal.0.into_values().collect();
        // Interactors rejoin their views in this order.
        records.sort_by_key(|record| record.node.creation_order().ok());
        for NodeRecord { node, values, was_detached, hold: _hold } in records {
            let is_removal = values.get(&NodeField::Attachment) == Some(&NodeValue::OverridesAttachment(true));
            let result = values.into_values().try_for_each(|value| self.write_node_value(&node, value));
            errors.extend(result.err().filter(|_| !was_detached && !is_removal));
        }
    }

    /// The current value of the field that `like` is a value of.
    fn read_node_value(&self, node: &Node, like: &NodeValue) -> Result<NodeValue> {
        Ok(match like {
            NodeValue::Name(_) => NodeValue::Name(node.name()?),
            NodeValue::OverridesVisibility(_) => {
                NodeValue::OverridesVisibility(self.get_node_overrides(node)?.visibility)
            }
            NodeValue::OverridesAttachment(_) => {
                NodeValue::OverridesAttachment(self.get_node_overrides(node)?.attachment)
            }
            NodeValue::Layer(_) => NodeValue::Layer(node.layer()?),
            NodeValue::Property(name, _) => NodeValue::Property(name.clone(), node.property(name)?),
        })
    }

    fn write_node_value(&self, node: &Node, value: NodeValue) -> Result {
        if self.read_node_value(node, &value)? == value {
            return Ok(());
        }
        Ok(match value {
            NodeValue::Name(name) => node.set_name(&name),
            NodeValue::OverridesVisibility(_) => node.set_visible(!node.is_visible()?),
            NodeValue::OverridesAttachment(_) => node.set_attached(!node.is_attached()?),
            NodeValue::Layer(layer) => node.set_layer(layer),
            NodeValue::Property(name, Some(value)) => node.set_property(&name, value),
            NodeValue::Property(name, None) => node.remove_property(&name).map(drop),
        }?)
    }
}
