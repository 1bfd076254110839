//! Keeps data nodes and their graphics consistent, and passes edits of nodes to the history.
//!
//! A node is attached while its graphic is in the scene, has its layer, and is hidden with it. Conversely, a node
//! that is hidden in a view hides its graphic in that view, and removing the node removes the graphic.

use relais_interaction::{Node, NodeEdit, NodeId};
use relais_scene::{EffectiveState, GraphicId};
use rustc_hash::FxHashMap;

use crate::undo::NodeValue;
use crate::{Graphic, Result, Stage, View};

#[derive(Default)]
pub(crate) struct Links {
    nodes: FxHashMap<GraphicId, Link>,
    graphics: FxHashMap<NodeId, GraphicId>,
    /// Set while the stage itself adds or frees a node, which is not an edit.
    is_internal_change: bool,
}

#[derive(Clone)]
struct Link {
    node: Node,
    /// The graphic's state as last mirrored, so that the node's visibility is overwritten only when that changes.
    state: EffectiveState,
    overrides: NodeOverrides,
    is_in_overlay: bool,
}

/// The ways in which a node differs from its graphic, or without one, from a new node.
#[derive(Clone, Copy, Default)]
pub(crate) struct NodeOverrides {
    pub visibility: bool,
    pub attachment: bool,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn find_node(&self, graphic: GraphicId) -> Option<NodeId> {
        self.nodes.get(&graphic).map(|link| link.node.id())
    }

    fn find_link(&mut self, node: NodeId) -> Option<&mut Link> {
        self.nodes.get_mut(self.graphics.get(&node)?)
    }
}

impl Stage {
    /// The graphic that `node` belongs to.
    pub fn graphic_of(&self, node: &Node) -> Option<Graphic> {
        self.0.links.borrow().graphics.get(&node.id()).map(|id| self.graphic(*id))
    }

    /// The data node of `graphic`, if one has been created.
    pub fn node_of(&self, graphic: &Graphic) -> Option<Node> {
        self.get_link(graphic.id_on(self).ok()?).map(|link| link.node)
    }

    pub(crate) fn get_or_create_node(&self, graphic: GraphicId) -> Result<Node> {
        if let Some(link) = self.get_link(graphic) {
            return Ok(link.node);
        }
        let is_in_overlay =
            self.with_scene(|scene| scene.track_effective_state(graphic).map(|()| scene.is_in_overlay(graphic)))?;
        self.0.links.borrow_mut().is_internal_change = true;
        let node = self.add_node("");
        let mut links = self.0.links.borrow_mut();
        links.is_internal_change = false;
        let node = node?;
        let state = EffectiveState { is_attached: true, is_effectively_visible: true, layer: 0 };
        links.graphics.insert(node.id(), graphic);
        links
            .nodes
            .insert(graphic, Link { node: node.clone(), state, overrides: NodeOverrides::default(), is_in_overlay });
        drop(links);
        self.sync_node(graphic).map(|()| node)
    }

    pub(crate) fn get_linked_nodes(&self) -> Vec<Node> {
        self.0.links.borrow().nodes.values().map(|link| link.node.clone()).collect()
    }

    pub(crate) fn get_node_overrides(&self, node: &Node) -> Result<NodeOverrides> {
        let unlinked = NodeOverrides { visibility: !node.is_visible()?, attachment: !node.is_attached()? };
        Ok(self.0.links.borrow_mut().find_link(node.id()).map_or(unlinked, |link| link.overrides))
    }

    pub(crate) fn sync_nodes(&self, graphics: Vec<GraphicId>) {
        for graphic in graphics {
            self.check(self.sync_node(graphic));
        }
    }

    /// Mirrors the state of `graphic` to its node.
    fn sync_node(&self, graphic: GraphicId) -> Result {
        let Some(Link { node, state: previous, .. }) = self.get_link(graphic).filter(|link| link.node.exists()) else {
            return Ok(());
        };
        let (state, is_in_overlay) =
            self.with_scene(|scene| Ok((scene.effective_state(graphic).ok(), scene.is_in_overlay(graphic))))?;
        let Some(state) = state else { return self.free_node(&node) };
        if let Some(link) = self.0.links.borrow_mut().nodes.get_mut(&graphic) {
            link.state = state;
            link.is_in_overlay = is_in_overlay;
        }
        node.set_layer(state.layer)?;
        // Either call may cancel a gesture, whose actions may remove the node.
        if state.is_attached != previous.is_attached && node.exists() {
            node.set_attached(state.is_attached)?;
            self.update_attachment_override(&node)?;
        }
        if state.is_effectively_visible != previous.is_effectively_visible && node.exists() {
            node.set_visible(state.is_effectively_visible)?;
            self.update_visibility_override(&node)?;
        }
        Ok(())
    }

    /// Mirrors the visibility and the layer of `node` to its graphic.
    pub(crate) fn sync_graphic(&self, node: NodeId) -> Result {
        let Some(graphic) = self.0.links.borrow().graphics.get(&node).copied() else { return Ok(()) };
        let Some(link) = self.get_link(graphic) else { return Ok(()) };
        self.views().iter().for_each(|view| link.update_view(view, graphic));
        let layer = link.node.layer()?;
        if layer == link.state.layer { Ok(()) } else { self.graphic(graphic).set_layer(layer) }
    }

    pub(crate) fn handle_node_edit(&self, id: NodeId, edit: NodeEdit) -> Result {
        let node = Node::from_id(id)?;
        let graphic = self.graphic_of(&node);
        let previous = match edit {
            NodeEdit::Added if self.0.links.borrow().is_internal_change => return Ok(()),
            NodeEdit::Added => {
                self.hold_node(&node);
                NodeValue::OverridesAttachment(true)
            }
            NodeEdit::Visible(_) if graphic.is_some() => return self.update_visibility_override(&node),
            NodeEdit::Attached(_) if graphic.is_some() => return self.update_attachment_override(&node),
            NodeEdit::Layer(_) if graphic.is_some() => return Ok(()),
            NodeEdit::Visible(was_visible) => NodeValue::OverridesVisibility(!was_visible),
            NodeEdit::Attached(was_attached) => NodeValue::OverridesAttachment(!was_attached),
            NodeEdit::Layer(layer) => NodeValue::Layer(layer),
            NodeEdit::Property(name, value) => NodeValue::Property(name, value),
            NodeEdit::Name(name) => {
                // Inside `with_scene` the scene is borrowed, and its caller is changing it anyway.
                if let Some(graphic) = graphic.filter(|_| node.name().is_ok_and(|current| current != name)) {
                    graphic.with_scene(relais_scene::Scene::mark_changed).ok();
                }
                NodeValue::Name(name)
            }
        };
        self.record_document_node_edit(&node, previous)
    }

    fn update_visibility_override(&self, node: &Node) -> Result {
        let Ok(is_visible) = node.is_visible() else { return Ok(()) };
        self.update_override(node, |link| {
            NodeValue::OverridesVisibility(std::mem::replace(
                &mut link.overrides.visibility,
                is_visible != link.state.is_effectively_visible,
            ))
        })
    }

    fn update_attachment_override(&self, node: &Node) -> Result {
        let Ok(is_attached) = node.is_attached() else { return Ok(()) };
        self.update_override(node, |link| {
            NodeValue::OverridesAttachment(std::mem::replace(
                &mut link.overrides.attachment,
                is_attached != link.state.is_attached,
            ))
        })
    }

    /// `update` returns the previous value.
    fn update_override(&self, node: &Node, update: impl FnOnce(&mut Link) -> NodeValue) -> Result {
        let previous = self.0.links.borrow_mut().find_link(node.id()).map(update);
        previous.map_or(Ok(()), |previous| self.record_document_node_edit(node, previous))
    }

    fn record_document_node_edit(&self, node: &Node, previous: NodeValue) -> Result {
        if self.is_overlay_node(node.id()) { Ok(()) } else { self.record_node_edit(node, previous) }
    }

    fn is_overlay_node(&self, node: NodeId) -> bool {
        self.0.links.borrow_mut().find_link(node).is_some_and(|link| link.is_in_overlay)
    }

    /// Makes the removal of a node a part of the current step if there is one, and returns whether it did.
    pub(crate) fn record_node_removal(&self, id: NodeId) -> Result<bool> {
        if std::mem::take(&mut self.0.links.borrow_mut().is_internal_change) || self.is_overlay_node(id) {
            return Ok(false);
        }
        let node = Node::from_id(id)?;
        if !self.hold_node(&node) {
            return self.free_node_baseline(&node, !self.is_exempt()).map(|()| false);
        }
        if let Some(graphic) = self.graphic_of(&node) {
            graphic.remove()?;
        }
        if node.exists() {
            node.set_attached(false)?;
        }
        Ok(true)
    }

    /// Frees a node that is no longer in the document, and leaves its graphic as it is.
    pub(crate) fn free_node(&self, node: &Node) -> Result {
        let is_in_baseline = match self.graphic_of(node) {
            Some(graphic) => {
                graphic.with_scene(|scene, id| Ok(scene.contains(id) || scene.is_freed_since_baseline(id)))?
            }
            None => true,
        };
        self.free_node_baseline(node, is_in_baseline)?;
        self.unlink_node(node.id());
        self.0.links.borrow_mut().is_internal_change = true;
        let result = node.remove();
        self.0.links.borrow_mut().is_internal_change = false;
        Ok(result?)
    }

    pub(crate) fn remove_graphic_of_node(&self, node: NodeId) -> Result {
        self.unlink_node(node).map_or(Ok(()), |graphic| self.graphic(graphic).remove())
    }

    fn unlink_node(&self, node: NodeId) -> Option<GraphicId> {
        let mut links = self.0.links.borrow_mut();
        let graphic = links.graphics.remove(&node)?;
        links.nodes.remove(&graphic);
        drop(links);
        self.views().iter().for_each(|view| view.set_hidden(graphic, false));
        Some(graphic)
    }

    pub(crate) fn hide_nodes_in(&self, view: &View) {
        let links = self.0.links.borrow().nodes.clone();
        links.iter().for_each(|(graphic, link)| link.update_view(view, *graphic));
    }

    fn get_link(&self, graphic: GraphicId) -> Option<Link> {
        self.0.links.borrow().nodes.get(&graphic).cloned()
    }
}

impl Link {
    fn update_view(&self, view: &View, graphic: GraphicId) {
        view.set_hidden(graphic, self.state.is_effectively_visible && self.node.is_visible_in(view.id()) == Ok(false));
    }
}
