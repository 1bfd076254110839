//! Parents, children and edges.

use crate::{EdgeId, GraphicId, Kind, Result, Scene};

impl Scene {
    /// Whether the graphic exists. It may be in no group.
    pub fn contains(&self, graphic: GraphicId) -> bool {
        self.storage().resolve(graphic).is_ok()
    }

    /// Which kind of graphic it is.
    #[inline]
    pub fn kind(&self, graphic: GraphicId) -> Result<Kind> {
        Ok(self.storage().kind(self.storage().resolve(graphic)?))
    }

    /// Whether `graphic` is `ancestor`, or is displayed in it at any depth.
    pub fn is_within(&self, graphic: GraphicId, ancestor: GraphicId) -> bool {
        self.contains(graphic) && self.contains(ancestor) && self.storage().is_within(graphic.slot, ancestor.slot)
    }

    /// The edges of a group or an instance, from the bottom up, ignoring layers. A shape has none.
    pub fn child_edges(&self, parent: GraphicId) -> Result<impl Iterator<Item = EdgeId> + '_> {
        let storage = self.storage();
        Ok(storage.child_edges(storage.resolve(parent)?).map(|edge| storage.edge_id(edge)))
    }

    /// The children, in the order of [`Self::child_edges`].
    pub fn children(&self, parent: GraphicId) -> Result<impl Iterator<Item = GraphicId> + '_> {
        let storage = self.storage();
        Ok(storage.child_edges(storage.resolve(parent)?).map(|edge| storage.graphic_id(storage.child(edge))))
    }

    /// How many edges a group has.
    pub fn child_count(&self, parent: GraphicId) -> Result<usize> {
        let storage = self.storage();
        Ok(storage.group(storage.resolve(parent)?).map_or(0, |group| group.child_count as usize))
    }

    /// The edges that lead to a graphic, in groups and in instances.
    pub fn edges_to(&self, child: GraphicId) -> Result<impl Iterator<Item = EdgeId> + '_> {
        let storage = self.storage();
        Ok(storage.parent_edges(storage.resolve(child)?).map(|edge| storage.edge_id(edge)))
    }

    /// The edge from the graphic's first group, which is its only group unless it is shared.
    pub fn edge_to(&self, child: GraphicId) -> Result<Option<EdgeId>> {
        let storage = self.storage();
        Ok(storage.group_edges(storage.resolve(child)?).next().map(|edge| storage.edge_id(edge)))
    }

    /// The group that [`Self::edge_to`] is in.
    pub fn parent(&self, child: GraphicId) -> Result<Option<GraphicId>> {
        let storage = self.storage();
        Ok(storage.first_group(storage.resolve(child)?).map(|group| storage.graphic_id(group)))
    }

    /// The group or instance that an edge is in.
    pub fn edge_parent(&self, edge: EdgeId) -> Result<GraphicId> {
        let storage = self.storage();
        Ok(storage.graphic_id(storage.parent(storage.resolve_edge(edge)?)))
    }

    /// The graphic that an edge leads to.
    pub fn edge_child(&self, edge: EdgeId) -> Result<GraphicId> {
        let storage = self.storage();
        Ok(storage.graphic_id(storage.child(storage.resolve_edge(edge)?)))
    }

    /// What an instance displays.
    pub fn source(&self, instance: GraphicId) -> Result<Option<GraphicId>> {
        if self.kind(instance)? != Kind::Instance {
            return Err(self.make_kind_error("source", "instance", "an instance", instance));
        }
        Ok(self.children(instance)?.next())
    }
}
