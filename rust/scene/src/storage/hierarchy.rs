//! The edges that lead to a node, and searches towards the roots.

use kurbo::Affine;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{NONE, Record, RecordFlags, SlotFlags, Storage};
use crate::{EdgeId, Inherit, Kind};

impl Storage {
    /// Creates an edge to `child` that is in no group yet: its primary edge if that is unused, and otherwise a link.
    pub fn create_edge(&mut self, child: u32) -> u32 {
        let is_primary_unused =
            !self.has_flag(child, SlotFlags::HAS_EDGE) && self.record(child).edge_generation < u16::MAX;
        if is_primary_unused { child } else { self.create_link(child) }
    }

    pub fn create_link(&mut self, child: u32) -> u32 {
        let edge = self.allocate_slot(Record::new_link(child));
        self.links.entry(child).or_default().insert(edge);
        self.insert_flag(child, SlotFlags::HAS_LINKS);
        edge
    }

    /// Frees an edge that is in no group.
    pub fn free_edge(&mut self, edge: u32) {
        let child = self.child(edge);
        self.remove_flag(edge, SlotFlags::HAS_EDGE);
        let record = self.record_mut(edge);
        record.edge_generation += 1;
        if child != edge {
            let links = self.links.entry(child).or_default();
            links.remove(&edge);
            if links.is_empty() {
                self.links.remove(&child);
                self.remove_flag(child, SlotFlags::HAS_LINKS);
            }
            self.free_slot(edge);
        } else if record.flags.contains(RecordFlags::EXTENDED) {
            let extension = self.extension_mut(edge);
            extension.edge_transform = Affine::IDENTITY;
            extension.inherit = Inherit::ALL;
        }
    }

    /// Whether the edge exists, in a group or not.
    #[inline]
    pub fn contains_edge(&self, id: EdgeId) -> bool {
        id.slot < self.slot_count() && self.has_flag(id.slot, SlotFlags::HAS_EDGE) && self.edge_id(id.slot) == id
    }

    /// Whether any node has a link.
    #[inline]
    pub fn has_any_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// The edges to a node that are in a group or an instance, its primary edge first.
    pub fn parent_edges(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        let links = if self.has_flag(slot, SlotFlags::HAS_LINKS) { self.links.get(&slot) } else { None };
        let edges = std::iter::once(slot).chain(links.into_iter().flatten().copied());
        edges.filter(|edge| self.parent(*edge) != NONE)
    }

    /// The parent of each of [`Self::parent_edges`].
    pub fn parents(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        self.parent_edges(slot).map(|edge| self.parent(edge))
    }

    /// The edges to a node that are in a group, as opposed to an instance.
    pub fn group_edges(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        self.parent_edges(slot).filter(|edge| self.kind(self.parent(*edge)) == Kind::Group)
    }

    /// The group that determines the position of a node in the world.
    pub fn first_group(&self, slot: u32) -> Option<u32> {
        self.group_edges(slot).next().map(|edge| self.parent(edge))
    }

    /// A node and the first group of each node in turn, up to a root.
    pub fn path_to_root(&self, slot: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(slot), |slot| self.first_group(*slot))
    }

    /// The transform of the edge from a node's first group.
    pub fn first_edge_transform(&self, slot: u32) -> Affine {
        self.group_edges(slot).next().map_or(Affine::IDENTITY, |edge| self.laid_out_edge_transform(edge))
    }

    /// From a node's local coordinates to those of its first group.
    pub fn to_parent_transform(&self, slot: u32) -> Affine {
        self.first_edge_transform(slot) * self.node_transform(slot)
    }

    /// Whether `slot` is `ancestor`, or is displayed in it at any depth.
    pub fn is_within(&self, slot: u32, ancestor: u32) -> bool {
        slot == ancestor
            || (self.top_edge(ancestor) != NONE && self.has_path_up(slot, |_| true, |node| node == ancestor))
    }

    /// Whether a path leads from `slot` up to a node for which `is_goal` holds, through edges that are all accepted.
    pub fn has_path_up(&self, slot: u32, accepts_edge: impl Fn(u32) -> bool, is_goal: impl Fn(u32) -> bool) -> bool {
        let mut visited = FxHashSet::default();
        let mut stack = SmallVec::<u32, 8>::from([slot]);
        while let Some(node) = stack.pop() {
            if is_goal(node) {
                return true;
            }
            // Paths branch only at nodes with links, so only those need to be remembered.
            if !self.has_flag(node, SlotFlags::HAS_LINKS) || visited.insert(node) {
                stack.extend(self.parent_edges(node).filter(|edge| accepts_edge(*edge)).map(|edge| self.parent(edge)));
            }
        }
        false
    }

    /// The distinct `nodes` and all their ancestors, each once and before any of its parents.
    pub fn sort_with_ancestors(&self, nodes: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut stack: Vec<u32> = nodes.collect();
        let mut pending_edge_counts: FxHashMap<u32, u32> = stack.iter().map(|node| (*node, 0)).collect();
        while let Some(node) = stack.pop() {
            for parent in self.parents(node) {
                *pending_edge_counts.entry(parent).or_insert_with(|| {
                    stack.push(parent);
                    0
                }) += 1;
            }
        }
        stack.extend(pending_edge_counts.iter().filter(|(_, count)| **count == 0).map(|(node, _)| *node));
        let mut sorted = Vec::with_capacity(pending_edge_counts.len());
        while let Some(node) = stack.pop() {
            sorted.push(node);
            for parent in self.parents(node) {
                let count = pending_edge_counts.entry(parent).or_insert(1);
                *count -= 1;
                if *count == 0 {
                    stack.push(parent);
                }
            }
        }
        sorted
    }

    /// Sets the layers of a node, and updates the counts in its parents.
    pub fn write_layers(&mut self, slot: u32, layer: i32, target_layer: i32) {
        let extension = self.extension_mut(slot);
        let was_layered = extension.stacking_layer() != 0;
        extension.layer = layer;
        extension.target_layer = target_layer;
        let is_layered = extension.stacking_layer() != 0;
        for parent in self.parents(slot).collect::<Vec<_>>() {
            let group = self.group_mut(parent);
            group.layered_child_count = group.layered_child_count + u32::from(is_layered) - u32::from(was_layered);
        }
    }
}
