//! Maps each kind of change to the passes that it invalidates.

use super::layout::LayoutRun;
use super::{Passes, paint_bounds};
use crate::storage::{NONE, SlotFlags, Storage};
use crate::{PointId, StyleId};

/// What a write changes. Report it *before* the write, so that the old paint bounds can be damaged, unless the
/// variant says otherwise. The numbers are slots.
#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// A node has been created. Reported after the write.
    NodeCreated(u32),
    /// A node that has no edges and no children is freed.
    NodeFreed(u32),
    /// A property of a node that does not affect what is drawn, such as `pickable`.
    Metadata(u32),
    /// The style or the opacity of a node.
    Paint(u32),
    /// The position, the geometry, the transform or the binding of a node.
    Geometry(u32),
    /// The clip or the layout of a node, which changes the bounds that a group derives from its children.
    Boundary(u32),
    /// The `visible` property of a node.
    Visibility(u32),
    /// The layer of a node.
    Layer(u32),

    /// An edge has been linked into a group. Reported after the write.
    EdgeLinked(u32),
    /// A new shape has been appended in a batch. Reported after the write, and followed by [`Self::BatchFinished`].
    EdgeAppended { edge: u32, parent: u32 },
    /// A batch of shapes has been appended to a group. Reported after the write.
    BatchFinished(u32),
    /// An edge is unlinked from its group.
    EdgeUnlinked(u32),
    /// An edge that is in no group is freed.
    EdgeFreed(u32),
    /// The transform of an edge, or what it inherits.
    EdgeTransform(u32),
    /// The layout item of an edge.
    LayoutItem(u32),

    /// The value of a shared point, whose object has just been given a new version.
    SharedPoint(PointId),
    /// The value of a shared style, whose object has just been given a new version.
    SharedStyle(StyleId),

    /// The layout pass moves or resizes a node. This and the following changes do not advance the clock.
    LaidOutNode(u32),
    /// The layout pass resizes a group that has a layout.
    LaidOutGroup(u32),
    /// The layout pass moves, resizes, hides or shows the child on one edge.
    LaidOutEdge { edge: u32, changes_visibility: bool },
    /// The layout pass replaces the sized clone that an edge displays.
    SizedClone(u32),
    /// The attachment pass moves or reshapes a follower.
    FollowerGeometry(u32),
    /// The attachment pass changes the visibility or the layer that a follower inherits from its target.
    InheritedState(u32),
}

impl Passes {
    /// Marks everything dirty that depends on `change`. Inlining reduces this to the one arm that the caller names.
    #[inline(always)]
    pub fn invalidate(&mut self, storage: &mut Storage, change: Change) {
        match change {
            Change::NodeCreated(node) => self.versions.advance(storage, node),
            Change::NodeFreed(node) => self.remove_node(storage, node),
            Change::Metadata(node) => {
                self.attachments.invalidate_dependents(storage, node);
                self.versions.advance(storage, node);
            }
            Change::Paint(node) => {
                self.invalidate_node_paint(storage, node);
                self.versions.advance(storage, node);
            }
            Change::Geometry(node) => self.invalidate_geometry(storage, node),
            Change::Boundary(node) => {
                self.invalidate_geometry(storage, node);
                if storage.kind(node).is_container() {
                    self.paint_bounds.invalidate_group(storage, node);
                }
            }
            Change::Visibility(node) => {
                self.visibility.invalidate_node(storage, node);
                self.invalidate_geometry(storage, node);
            }
            Change::Layer(node) => {
                self.visibility.invalidate_node(storage, node);
                self.invalidate_node_paint(storage, node);
                self.versions.advance(storage, node);
            }

            Change::EdgeLinked(edge) => {
                self.paint_bounds.invalidate_edge(storage, edge, storage.parent(edge));
                self.invalidate_membership(storage, edge);
            }
            Change::EdgeAppended { edge, parent } => self.paint_bounds.invalidate_edge(storage, edge, parent),
            Change::BatchFinished(group) => {
                self.layout.invalidate_group(group);
                self.versions.advance(storage, group);
            }
            Change::EdgeUnlinked(edge) => {
                LayoutRun::new(storage, self).reset_edge(edge);
                let parent = storage.parent(edge);
                if !paint_bounds::is_edge_dirty(storage, edge) {
                    self.damage.add_drawn_edge(storage, edge, parent);
                }
                self.paint_bounds.remove_edge(storage, edge, parent);
                self.invalidate_membership(storage, edge);
            }
            Change::EdgeFreed(edge) => self.layout.remove_edge(edge),
            Change::EdgeTransform(edge) => {
                self.invalidate_edge_paint(storage, edge);
                self.layout.invalidate_edge(storage, edge);
                self.attachments.invalidate_dependents(storage, storage.child(edge));
                self.versions.advance(storage, storage.parent(edge));
            }
            Change::LayoutItem(edge) => {
                self.layout.invalidate_edge(storage, edge);
                self.versions.advance(storage, storage.parent(edge));
            }

            Change::SharedPoint(point) => {
                for user in storage.shared_users(point.object()) {
                    self.attachments.invalidate_dependents(storage, user);
                }
            }
            Change::SharedStyle(style) => {
                for user in storage.shared_users(style.object()) {
                    self.invalidate_node_paint(storage, user);
                    self.versions.set_stamp(storage, user, self.versions.now());
                }
            }

            Change::LaidOutNode(node) => {
                self.invalidate_node_paint(storage, node);
                self.versions.stamp_derived_change(storage, node);
            }
            Change::LaidOutGroup(group) => {
                self.invalidate_node_paint(storage, group);
                self.paint_bounds.invalidate_group(storage, group);
                self.versions.stamp_derived_change(storage, group);
            }
            Change::LaidOutEdge { edge, changes_visibility } => {
                if changes_visibility {
                    self.visibility.invalidate_node(storage, storage.child(edge));
                }
                self.invalidate_edge_paint(storage, edge);
                self.attachments.invalidate_dependents(storage, storage.child(edge));
                self.versions.stamp_derived_change(storage, storage.parent(edge));
            }
            Change::SizedClone(edge) => self.invalidate_edge_paint(storage, edge),
            Change::FollowerGeometry(node) => self.invalidate_node_paint(storage, node),
            Change::InheritedState(node) => {
                self.invalidate_node_paint(storage, node);
                self.visibility.invalidate_node(storage, node);
            }
        }
    }

    #[inline]
    fn invalidate_geometry(&mut self, storage: &mut Storage, node: u32) {
        self.invalidate_node_paint(storage, node);
        LayoutRun::new(storage, self).reset_node(node);
        self.versions.advance(storage, node);
    }

    /// For an edge that has just entered its group, or is about to leave it.
    #[inline]
    fn invalidate_membership(&mut self, storage: &mut Storage, edge: u32) {
        let child = storage.child(edge);
        self.layout.invalidate_edge(storage, edge);
        self.visibility.invalidate_node(storage, child);
        self.attachments.invalidate_dependents(storage, child);
        self.versions.advance(storage, storage.parent(edge));
    }

    #[inline]
    fn invalidate_node_paint(&mut self, storage: &mut Storage, node: u32) {
        self.attachments.invalidate_dependents(storage, node);
        self.damage.invalidate_view_root(storage, node);
        if !storage.has_flag(node, SlotFlags::HAS_LINKS) {
            self.invalidate_edge_paint(storage, node);
        } else if self.paint_bounds.mark_all_edges_dirty(storage, node) {
            for edge in storage.parent_edges(node).collect::<Vec<_>>() {
                self.invalidate_edge_paint(storage, edge);
            }
        }
    }

    #[inline]
    fn invalidate_edge_paint(&mut self, storage: &mut Storage, edge: u32) {
        let parent = storage.parent(edge);
        if parent != NONE && !paint_bounds::is_edge_dirty(storage, edge) {
            self.damage.add_drawn_edge(storage, edge, parent);
            self.paint_bounds.invalidate_edge(storage, edge, parent);
        }
    }

    #[inline]
    fn remove_node(&mut self, storage: &mut Storage, node: u32) {
        // No `..` here: a new pass must drop what it keeps for the slot, which will be reused.
        let Self { layout, attachments, visibility, versions, paint_bounds, bounds, damage, statistics: _ } = self;
        visibility.invalidate_node(storage, node);
        attachments.remove_node(storage, node);
        layout.remove_node(storage, node);
        if storage.kind(node).is_container() {
            paint_bounds.remove_group(node);
            bounds.invalidate_group(node);
            damage.remove_group(node);
        }
        versions.remove_node(storage, node);
    }
}
