//! Keeps the paint bounds and the spatial index of each group up to date.
//!
//! The dirty flag is first propagated to all ancestors. Then each dirty edge reports its new bounds to its parent, and
//! then each dirty group does, once, after its children.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Statistics;
use super::damage::DamagePass;
use crate::spatial::{PaintBounds, SpatialIndex, UNPACKED_LEVEL, pack_index};
use crate::storage::{FlagOwner, NONE, SlotFlags, Storage};

/// The edge's old bounds have been damaged, and its new ones have not.
const EDGE_DIRTY: SlotFlags = SlotFlags::new(FlagOwner::PaintBounds, 0);
/// All edges of a node with links are dirty.
const ALL_EDGES_DIRTY: SlotFlags = SlotFlags::new(FlagOwner::PaintBounds, 1);
/// Something in the group has changed.
const GROUP_DIRTY: SlotFlags = SlotFlags::new(FlagOwner::PaintBounds, 2);
/// The parents of the dirty group are dirty too.
const PROPAGATED: SlotFlags = SlotFlags::new(FlagOwner::PaintBounds, 3);

/// Until a frame packs them, queries scan up to this many unpacked edges, up to [`MAX_SCANNING_QUERIES`] times.
const MAX_SCANNED_EDGES: usize = 4096;
const MAX_SCANNING_QUERIES: u32 = 4;

/// A list may contain a slot that has since been freed, so the flags decide.
#[derive(Default)]
pub(super) struct PaintBoundsPass {
    dirty_edges: Vec<u32>,
    /// The nodes that have [`ALL_EDGES_DIRTY`].
    dirty_linked_nodes: Vec<u32>,
    /// During an update, only the groups that have no dirty child group left.
    dirty_groups: Vec<u32>,
    /// How many of `dirty_groups` have been propagated.
    propagated_count: usize,
    /// For each dirty group, how many of its edges lead to groups that are still dirty.
    pending_edge_counts: FxHashMap<u32, u32>,
    /// Groups whose index has changed since it was last packed.
    unpacked_groups: BTreeSet<u32>,
    queries_since_update: u32,
}

#[inline]
pub(super) fn is_edge_dirty(storage: &Storage, edge: u32) -> bool {
    storage.has_flag(edge, EDGE_DIRTY)
}

impl PaintBoundsPass {
    #[inline]
    pub fn is_dirty(&self) -> bool {
        !self.dirty_groups.is_empty() || !self.dirty_linked_nodes.is_empty()
    }

    #[inline]
    pub fn invalidate_edge(&mut self, storage: &mut Storage, edge: u32, parent: u32) {
        if storage.insert_flag(edge, EDGE_DIRTY) {
            self.dirty_edges.push(edge);
        }
        self.invalidate_group(storage, parent);
    }

    #[inline]
    pub fn invalidate_group(&mut self, storage: &mut Storage, group: u32) {
        if storage.insert_flag(group, GROUP_DIRTY) {
            self.dirty_groups.push(group);
        }
    }

    /// Returns whether the caller must invalidate the edges of `node`, which is once for each update.
    pub fn mark_all_edges_dirty(&mut self, storage: &mut Storage, node: u32) -> bool {
        let is_new = storage.insert_flag(node, ALL_EDGES_DIRTY);
        if is_new {
            self.dirty_linked_nodes.push(node);
        }
        is_new
    }

    #[inline]
    pub fn remove_edge(&mut self, storage: &mut Storage, edge: u32, parent: u32) {
        storage.remove_flag(edge, EDGE_DIRTY);
        self.invalidate_group(storage, parent);
    }

    pub fn remove_group(&mut self, group: u32) {
        self.unpacked_groups.remove(&group);
    }

    /// Invalidates the parents of the next dirty group for which that has not been done, and returns that group.
    pub fn propagate_next_group(&mut self, storage: &mut Storage) -> Option<u32> {
        loop {
            let group = *self.dirty_groups.get(self.propagated_count)?;
            self.propagated_count += 1;
            if storage.has_flag(group, GROUP_DIRTY) && storage.insert_flag(group, PROPAGATED) {
                for parent in storage.parents(group).collect::<smallvec::SmallVec<u32, 4>>() {
                    self.invalidate_group(storage, parent);
                    *self.pending_edge_counts.entry(parent).or_default() += 1;
                }
                return Some(group);
            }
        }
    }

    /// Starts an update after propagation, and returns the dirty edges that do not lead to a dirty group.
    pub fn begin_update(&mut self, storage: &mut Storage) -> Vec<u32> {
        for node in std::mem::take(&mut self.dirty_linked_nodes) {
            storage.remove_flag(node, ALL_EDGES_DIRTY);
        }
        self.dirty_groups.retain(|group| !self.pending_edge_counts.contains_key(group));
        self.propagated_count = 0;
        self.queries_since_update = 0;
        let leads_to_dirty_group = |edge: u32| {
            storage.has_flag(edge, GROUP_DIRTY)
                || (storage.has_any_links() && storage.has_flag(storage.child(edge), GROUP_DIRTY))
        };
        let mut edges = std::mem::take(&mut self.dirty_edges);
        edges.retain(|edge| is_edge_dirty(storage, *edge) && !leads_to_dirty_group(*edge));
        edges
    }

    /// Updates a dirty group whose children are up to date, and returns it. The caller must update its edges next.
    pub fn update_next_group(&mut self, storage: &mut Storage, damage: &mut DamagePass) -> Option<u32> {
        while let Some(group) = self.dirty_groups.pop() {
            if !storage.remove_flag(group, GROUP_DIRTY | PROPAGATED) {
                continue;
            }
            self.recompute_group_bounds(storage, damage, group);
            for parent in storage.parents(group) {
                let count = self.pending_edge_counts.entry(parent).or_insert(1);
                *count -= 1;
                if *count == 0 {
                    self.dirty_groups.push(parent);
                }
            }
            return Some(group);
        }
        // Edges that were invalidated during the update have been updated in it.
        self.dirty_edges.clear();
        self.pending_edge_counts = FxHashMap::default();
        None
    }

    /// The bounds of a group with an index only grow, until the index is packed.
    fn recompute_group_bounds(&mut self, storage: &mut Storage, damage: &mut DamagePass, group: u32) {
        if find_index(storage, group).is_some() {
            self.unpacked_groups.insert(group);
            return;
        }
        let child_bounds = storage.child_edges(group).map(|edge| storage.edge_paint_bounds(edge));
        let bounds = child_bounds.fold(PaintBounds::EMPTY, PaintBounds::union);
        let old_bounds = std::mem::replace(&mut storage.group_mut(group).paint_bounds, bounds);
        if old_bounds != bounds {
            damage.record_drawn_bounds(group, old_bounds);
        }
    }

    /// Counts a query, and returns whether packing has become cheaper than scanning the unpacked edges.
    #[inline]
    pub fn should_pack_for_query(&mut self, storage: &Storage) -> bool {
        if self.unpacked_groups.is_empty() {
            return false;
        }
        self.queries_since_update += 1;
        let indexes = self.unpacked_groups.iter().filter_map(|group| find_index(storage, *group));
        indexes.map(SpatialIndex::unpacked_count).sum::<usize>() > MAX_SCANNED_EDGES
            || self.queries_since_update > MAX_SCANNING_QUERIES
    }

    pub fn pack_indexes(&mut self, storage: &mut Storage, damage: &mut DamagePass, statistics: &mut Statistics) {
        while let Some(group) = self.unpacked_groups.pop_first() {
            if let Some(data) = storage.group(group)
                && data.index.as_ref().is_some_and(SpatialIndex::needs_packing)
            {
                damage.record_drawn_bounds(group, data.paint_bounds);
                statistics.packed_indexes += 1;
                statistics.packed_edges += pack_index(storage, group) as u64;
            }
        }
    }
}

fn find_index(storage: &Storage, group: u32) -> Option<&SpatialIndex> {
    storage.group(group)?.index.as_ref()
}

/// Adds the new bounds of `edges` to their parents, and damages those of the dirty ones. Returns how many it updated.
pub(super) fn update_edges(storage: &mut Storage, damage: &mut DamagePass, mut edges: &[u32]) -> u64 {
    let mut updated_count = 0;
    while let Some(&first) = edges.first() {
        let parent = storage.parent(first);
        if parent == NONE {
            edges = &edges[1..];
        } else {
            let sibling_count = update_sibling_edges(storage, damage, parent, edges);
            updated_count += sibling_count as u64;
            edges = &edges[sibling_count..];
        }
    }
    updated_count
}

/// Updates the leading `edges` that are in `parent`, and returns their number.
fn update_sibling_edges(storage: &mut Storage, damage: &mut DamagePass, parent: u32, edges: &[u32]) -> usize {
    let mut index = storage.group_mut(parent).index.take();
    let mut total_bounds = PaintBounds::EMPTY;
    let mut count = 0;
    while let Some(&edge) = edges.get(count)
        && storage.parent(edge) == parent
    {
        count += 1;
        let bounds = storage.edge_paint_bounds(edge);
        total_bounds = total_bounds.union(bounds);
        if storage.remove_flag(edge, EDGE_DIRTY) {
            damage.add_bounds(parent, bounds);
        }
        let level = storage.record(edge).index_level;
        if let Some(index) = &mut index
            && level != UNPACKED_LEVEL
        {
            index.invalidate_entry(level);
            index.add_unpacked([edge]);
            storage.record_mut(edge).index_level = UNPACKED_LEVEL;
        }
    }
    let group = storage.group_mut(parent);
    group.paint_bounds = group.paint_bounds.union(total_bounds);
    group.index = index;
    count
}
