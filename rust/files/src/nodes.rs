//! Converts data nodes to and from the file format.

use std::collections::{BTreeMap, VecDeque};

use relais_interaction::Node;
use relais_scene::GraphicId;
use relais_stage::Stage;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::capture::GraphicIndexes;
use crate::error::{EntryError, convert_entries, get_entry};
use crate::values::{decode_value, encode_value};
use crate::{Error, Result, format};

/// Captures the nodes that belong to the document of `stage`.
pub fn capture_nodes(stage: &Stage, indexes: &GraphicIndexes) -> Result<Vec<format::Node>> {
    let mut entries = Vec::new();
    for node in stage.get_document_nodes() {
        let graphic = stage.graphic_of(&node).map(|graphic| indexes[&graphic.id()]);
        entries.push(format::Node {
            name: node.name()?.as_str().into(),
            graphic,
            hidden: !node.is_visible()?,
            layer: if graphic.is_some() { 0 } else { node.layer()? },
            properties: capture_properties(&node)?,
        });
    }
    Ok(entries)
}

fn capture_properties(node: &Node) -> Result<BTreeMap<String, format::Value>> {
    let mut properties = BTreeMap::new();
    for name in node.property_names()? {
        let Some(value) = node.property(&name)? else { continue };
        match encode_value(value) {
            Ok(value) => properties.insert(name, value),
            Err(cause) => {
                let node_name = node.name()?;
                return Err(Error::Unsavable(format!("the property \"{name}\" of the node \"{node_name}\" {cause}")));
            }
        };
    }
    Ok(properties)
}

/// Checks that each node of `file` refers to an existing graphic that has no other node.
pub fn validate_nodes(file: &format::File) -> Result<(), EntryError> {
    let mut graphics_with_node = FxHashSet::default();
    convert_entries("nodes", &file.nodes, |_, node| {
        let Some(graphic) = node.graphic else { return Ok(()) };
        get_entry(&file.graphics, "graphics", graphic)?;
        if graphics_with_node.insert(graphic) {
            Ok(())
        } else {
            Err(format!("graphics[{graphic}] already has a node").into())
        }
    })?;
    Ok(())
}

/// Adds a node for each of `entries`. `graphics` has the id of each graphic of the file.
pub fn add_nodes(stage: &Stage, entries: &[format::Node], graphics: &[GraphicId]) -> Result {
    entries.iter().try_for_each(|entry| apply_entry(&create_node(stage, entry, graphics)?, entry))
}

/// As [`add_nodes`], but reuses the stage's nodes without a graphic by name, and removes the remaining ones unless
/// they have an interactor.
pub fn replace_nodes(stage: &Stage, entries: &[format::Node], graphics: &[GraphicId]) -> Result {
    let mut reusable_nodes = FxHashMap::<String, VecDeque<Node>>::default();
    for node in stage.storage().nodes() {
        match stage.graphic_of(&node) {
            None => reusable_nodes.entry(node.name()?.as_str().into()).or_default().push_back(node),
            Some(graphic) if graphic == stage.root() => apply_entry(&node, &format::Node::default())?,
            Some(_) => {}
        }
    }
    for entry in entries {
        let candidates = reusable_nodes.get_mut(&entry.name).filter(|_| entry.graphic.is_none());
        let node = match candidates.and_then(VecDeque::pop_front) {
            Some(node) => node,
            None => create_node(stage, entry, graphics)?,
        };
        // A node may be older than the load, and the order of the file must be kept.
        node.renew_creation_order()?;
        node.set_attached(true)?;
        apply_entry(&node, entry)?;
    }
    for node in reusable_nodes.into_values().flatten() {
        if node.interactor().is_ok_and(|interactor| interactor.is_none()) {
            node.remove()?;
        }
    }
    Ok(())
}

fn create_node(stage: &Stage, entry: &format::Node, graphics: &[GraphicId]) -> Result<Node> {
    Ok(match entry.graphic {
        Some(index) => stage.graphic(graphics[index as usize]).node()?,
        None => stage.add_node("")?,
    })
}

fn apply_entry(node: &Node, entry: &format::Node) -> Result {
    let format::Node { name, graphic, hidden, layer, properties } = entry;
    node.set_name(name)?;
    for name in node.property_names()? {
        node.remove_property(&name)?;
    }
    for (name, value) in properties {
        node.set_property(name, decode_value(value))?;
    }
    if graphic.is_none() {
        node.set_layer(*layer)?;
    }
    Ok(node.set_visible(!hidden)?)
}
