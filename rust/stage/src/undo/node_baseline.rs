//! Compares the data nodes with their state at the baseline, as the scene does for graphics.

use std::collections::BTreeMap;

use relais_interaction::{Name, Node, NodeId, Value};
use relais_scene::{Correspondence, GraphicId};
use rustc_hash::FxHashMap;

use super::node_journal::{NodeValue, is_same_value};
use crate::{Result, Stage};

#[derive(Default)]
pub(super) struct NodeBaseline {
    /// The state of each edited node from before its first edit.
    originals: FxHashMap<NodeId, NodeState>,
    /// Whether the last comparison found a difference, with no edit of a node since.
    is_known_to_differ: bool,
}

/// What a file stores of a node.
#[derive(Clone)]
struct NodeState {
    creation_order: u64,
    graphic: Option<GraphicId>,
    name: Name,
    overrides_visibility: bool,
    overrides_attachment: bool,
    layer: i32,
    properties: BTreeMap<String, Value>,
}

impl NodeState {
    /// A graphic gets its node on demand, so a node that adds nothing to its graphic is not stored.
    fn has_content(&self) -> bool {
        !self.overrides_attachment
            && (self.graphic.is_none()
                || !self.name.is_empty()
                || self.overrides_visibility
                || !self.properties.is_empty())
    }

    /// The root's node and those without a graphic outlive a load, so they come last whatever their age.
    fn get_sort_key(&self, root: GraphicId) -> impl Ord + use<> {
        (self.graphic.is_none(), self.graphic == Some(root), self.creation_order)
    }

    fn has_value(&self, value: &NodeValue) -> bool {
        let stored = match value {
            NodeValue::Name(_) => NodeValue::Name(self.name.clone()),
            NodeValue::OverridesVisibility(_) => NodeValue::OverridesVisibility(self.overrides_visibility),
            NodeValue::OverridesAttachment(_) => NodeValue::OverridesAttachment(self.overrides_attachment),
            NodeValue::Layer(_) => NodeValue::Layer(self.layer),
            NodeValue::Property(name, _) => NodeValue::Property(name.clone(), self.properties.get(name).cloned()),
        };
        stored == *value
    }

    fn set_value(&mut self, value: NodeValue) {
        match value {
            NodeValue::Name(name) => self.name = name,
            NodeValue::OverridesVisibility(overrides) => self.overrides_visibility = overrides,
            NodeValue::OverridesAttachment(overrides) => self.overrides_attachment = overrides,
            NodeValue::Layer(layer) => self.layer = layer,
            NodeValue::Property(name, Some(value)) => drop(self.properties.insert(name, value)),
            NodeValue::Property(name, None) => drop(self.properties.remove(&name)),
        }
    }
}

impl PartialEq for NodeState {
    fn eq(&self, other: &Self) -> bool {
        let Self { creation_order: _, graphic, name, overrides_visibility, overrides_attachment, layer, properties } =
            self;
        (*graphic, name, *layer) == (other.graphic, &other.name, other.layer)
            && (*overrides_visibility, *overrides_attachment)
                == (other.overrides_visibility, other.overrides_attachment)
            && properties.keys().eq(other.properties.keys())
            && properties.values().zip(other.properties.values()).all(|(first, second)| is_same_value(first, second))
    }
}

impl Stage {
    /// The data nodes that a file stores, in their order there.
    pub fn get_document_nodes(&self) -> Vec<Node> {
        self.read_document_nodes().into_iter().map(|(node, _)| node).collect()
    }

    pub(super) fn update_node_baseline(&self, node: &Node, previous: &NodeValue, current: NodeValue) -> Result {
        self.with_node_baseline(|baseline| {
            baseline.is_known_to_differ = false;
            let is_exempt = self.is_exempt();
            match baseline.originals.get_mut(&node.id()) {
                Some(original) if is_exempt && original.has_value(previous) => original.set_value(current),
                None if !is_exempt => {
                    let mut original = self.read_node_state(node)?;
                    original.set_value(previous.clone());
                    baseline.originals.insert(node.id(), original);
                }
                _ => {}
            }
            Ok(())
        })
        .unwrap_or(Ok(()))
    }

    /// Call before `node` is freed. `is_in_baseline` is false if the baseline cannot contain it.
    pub(crate) fn free_node_baseline(&self, node: &Node, is_in_baseline: bool) -> Result {
        self.with_node_baseline(|baseline| {
            baseline.is_known_to_differ = false;
            let original = baseline.originals.remove(&node.id()).map_or_else(|| self.read_node_state(node), Ok)?;
            if is_in_baseline && original.has_content() {
                baseline.originals.insert(node.id(), original);
            }
            Ok(())
        })
        .unwrap_or(Ok(()))
    }

    /// `correspondence` is the result of comparing the scene.
    pub(super) fn nodes_equal_baseline(&self, correspondence: &Correspondence) -> bool {
        self.with_node_baseline(|baseline| {
            if !correspondence.is_identity() {
                return self.compare_all_nodes(baseline, correspondence);
            }
            let is_equal = !baseline.is_known_to_differ
                && self
                    .compare_edited_nodes(baseline)
                    .unwrap_or_else(|| self.compare_all_nodes(baseline, correspondence));
            baseline.is_known_to_differ = !is_equal;
            if is_equal {
                baseline.originals.clear();
            }
            is_equal
        })
        .unwrap_or(true)
    }

    /// Returns `None` if as many nodes have left the document as have joined it, which only a full comparison decides.
    fn compare_edited_nodes(&self, baseline: &NodeBaseline) -> Option<bool> {
        let mut is_equal = true;
        let mut added_count = 0;
        let mut removed_count = 0;
        for (id, original) in &baseline.originals {
            let current = Node::from_id(*id).ok().and_then(|node| self.read_node_state(&node).ok());
            match (self.is_stored(original), current.filter(|current| self.is_stored(current))) {
                (true, Some(current)) => is_equal &= *original == current,
                (true, None) => removed_count += 1,
                (false, Some(_)) => added_count += 1,
                (false, None) => {}
            }
        }
        (added_count != removed_count || added_count == 0).then_some(is_equal && added_count == removed_count)
    }

    fn compare_all_nodes(&self, baseline: &NodeBaseline, correspondence: &Correspondence) -> bool {
        let detached = self.get_linked_nodes().into_iter().filter(|node| node.is_attached() == Ok(false));
        let unedited = self
            .storage()
            .nodes()
            .into_iter()
            .chain(detached)
            .filter(|node| !baseline.originals.contains_key(&node.id()));
        let states =
            unedited.filter_map(|node| self.read_node_state(&node).ok()).chain(baseline.originals.values().cloned());
        let map_graphic = |state: NodeState| match state.graphic {
            None => Some(state),
            Some(graphic) => {
                let graphic = correspondence.find_current(&*self.0.scene.try_borrow().ok()?, graphic)?;
                Some(NodeState { graphic: Some(graphic), ..state })
            }
        };
        let mut originals: Vec<_> = states.filter(NodeState::has_content).filter_map(map_graphic).collect();
        originals.sort_by_key(|state| state.get_sort_key(self.0.root));
        originals.into_iter().eq(self.read_document_nodes().into_iter().map(|(_, state)| state))
    }

    fn read_document_nodes(&self) -> Vec<(Node, NodeState)> {
        let read = |node: Node| {
            self.read_node_state(&node).ok().filter(|state| self.is_stored(state)).map(|state| (node, state))
        };
        let mut nodes: Vec<_> = self.storage().nodes().into_iter().filter_map(read).collect();
        nodes.sort_by_key(|(_, state)| state.get_sort_key(self.0.root));
        nodes
    }

    fn is_stored(&self, state: &NodeState) -> bool {
        let is_in_document = |graphic| self.0.scene.try_borrow().is_ok_and(|scene| scene.is_in_document(graphic));
        state.has_content() && state.graphic.is_none_or(is_in_document)
    }

    fn read_node_state(&self, node: &Node) -> Result<NodeState> {
        let graphic = self.graphic_of(node).map(|graphic| graphic.id());
        let overrides = self.get_node_overrides(node)?;
        let read_property = |name: String| Some((name.clone(), node.property(&name).ok()??));
        Ok(NodeState {
            creation_order: node.creation_order()?,
            graphic,
            name: node.name()?,
            overrides_visibility: overrides.visibility,
            overrides_attachment: overrides.attachment,
            layer: if graphic.is_some() { 0 } else { node.layer()? },
            properties: node.property_names()?.into_iter().filter_map(read_property).collect(),
        })
    }

    /// The baseline is moved out meanwhile, since comparing or dropping a property value may run the app's code.
    fn with_node_baseline<T>(&self, access: impl FnOnce(&mut NodeBaseline) -> T) -> Option<T> {
        let cell = &self.0.history.clean.nodes;
        let mut baseline = cell.take()?;
        let result = access(&mut baseline);
        cell.borrow_mut().get_or_insert(baseline);
        Some(result)
    }
}
