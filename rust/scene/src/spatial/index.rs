//! The spatial index of a group with many children.
//!
//! It is a stack of packed, immutable trees of decreasing size, so snapshots share them. The entry of an edge that
//! moves is invalidated by a write to the edge's own record, and the edge is *unpacked* until the next packing. That
//! puts all unpacked edges in a new tree, together with the trees that are no longer much larger.

use std::sync::Arc;

use kurbo::Rect;

use super::packed_tree::{PackedTree, PackedTreeBuilder};
use super::{PaintBounds, rects_overlap};
use crate::storage::{Storage, Store};

/// Groups with more children than this get an index.
pub(crate) const INDEX_CHILD_THRESHOLD: u32 = 32;
/// Up to this many unpacked edges are faster to scan than to pack.
const MAX_UNPACKED_EDGES: usize = 8;
pub(crate) const UNINDEXED_LEVEL: u8 = 0;
pub(crate) const UNPACKED_LEVEL: u8 = u8::MAX;

#[derive(Clone)]
struct Level {
    tree: Arc<PackedTree>,
    bounds: PaintBounds,
    /// How many of the tree's entries have not been invalidated.
    valid_count: usize,
}

impl Level {
    fn is_sparse(&self) -> bool {
        self.valid_count * 2 < self.tree.len()
    }
}

#[derive(Clone)]
pub(crate) struct SpatialIndex {
    /// A record's `index_level` is an index into this, plus 1.
    levels: Vec<Level>,
    /// May contain an edge twice, or one that has left the group.
    unpacked_edges: Vec<u32>,
}

impl SpatialIndex {
    pub fn new(unpacked_edges: Vec<u32>) -> Self {
        Self { levels: Vec::new(), unpacked_edges }
    }

    #[inline]
    pub fn add_unpacked(&mut self, edges: impl IntoIterator<Item = u32>) {
        self.unpacked_edges.extend(edges);
    }

    pub fn unpacked_count(&self) -> usize {
        self.unpacked_edges.len()
    }

    /// Records that an edge has left `level`.
    #[inline]
    pub fn invalidate_entry(&mut self, level: u8) {
        if let Some(level) = self.levels.get_mut(usize::from(level).wrapping_sub(1)) {
            level.valid_count -= 1;
        }
    }

    pub fn needs_packing(&self) -> bool {
        self.unpacked_count() > MAX_UNPACKED_EDGES || self.levels.iter().any(Level::is_sparse)
    }

    /// Appends `order << 32 | edge` for the edges that may overlap `area`. Stops and returns false when there are more
    /// than `max_count`.
    #[inline]
    pub fn query(&self, store: &Store, group: u32, area: Rect, max_count: usize, results: &mut Vec<u64>) -> bool {
        let max_length = results.len().saturating_add(max_count);
        let retain_valid = |results: &mut Vec<u64>, start: usize, level: u8| {
            // A loop without a branch lets the cache misses on the records overlap.
            let mut length = start;
            for index in start..results.len() {
                let edge = results[index];
                let record = store.record(edge as u32);
                results[length] = u64::from(record.order) << 32 | edge;
                length += usize::from((record.index_level == level) & (record.parent == group));
            }
            results.truncate(length);
        };
        for (number, level) in (1..).zip(&self.levels) {
            let start = results.len();
            if rects_overlap(level.bounds.rect, area) {
                if !level.tree.query(area, max_length, results) {
                    return false;
                }
                retain_valid(results, start, number);
            }
        }
        let start = results.len();
        results.extend(self.unpacked_edges.iter().map(|edge| u64::from(*edge)));
        retain_valid(results, start, UNPACKED_LEVEL);
        true
    }
}

/// Packs the unpacked edges of `group`, and returns the number of edges in the new tree.
pub(crate) fn pack_index(storage: &mut Storage, group: u32) -> usize {
    let Some(mut index) = storage.group_mut(group).index.take() else { return 0 };
    let mut kept_levels = index.levels.iter().position(Level::is_sparse).unwrap_or(index.levels.len());
    let mut edge_count =
        index.unpacked_count() + index.levels[kept_levels..].iter().map(|level| level.valid_count).sum::<usize>();
    while kept_levels > 0 && index.levels[kept_levels - 1].valid_count <= 2 * edge_count {
        kept_levels -= 1;
        edge_count += index.levels[kept_levels].valid_count;
    }

    let new_level = kept_levels as u8 + 1;
    let mut builder = PackedTreeBuilder::with_capacity(edge_count);
    let mut bounds = PaintBounds::EMPTY;
    let mut add_if_valid = |edge: u32, level: u8| {
        let record = storage.record(edge);
        if record.index_level == level && record.parent == group {
            let edge_bounds = storage.edge_paint_bounds(edge);
            storage.record_mut(edge).index_level = if edge_bounds.is_empty() { UNINDEXED_LEVEL } else { new_level };
            if !edge_bounds.is_empty() {
                bounds = bounds.union(edge_bounds);
                builder.add(edge_bounds.rect, edge);
            }
        }
    };
    // The level whose number the new tree takes comes first, so that no edge is added twice.
    for (number, level) in (new_level..).zip(index.levels.drain(kept_levels..)) {
        level.tree.edges().for_each(|edge| add_if_valid(edge, number));
    }
    for edge in std::mem::take(&mut index.unpacked_edges) {
        add_if_valid(edge, UNPACKED_LEVEL);
    }

    let tree = builder.build();
    let valid_count = tree.len();
    if valid_count > 0 {
        index.levels.push(Level { tree: Arc::new(tree), bounds, valid_count });
    }
    let group = storage.group_mut(group);
    group.paint_bounds = index.levels.iter().map(|level| level.bounds).fold(PaintBounds::EMPTY, PaintBounds::union);
    group.index = Some(index);
    valid_count
}
