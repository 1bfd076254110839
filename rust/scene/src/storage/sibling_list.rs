//! The doubly linked list of a group's edges. Each has an order number, by which the results of an index are sorted.

use super::{GroupData, NONE, Record, SlotFlags, Storage};
use crate::GraphicId;
use crate::spatial::{INDEX_CHILD_THRESHOLD, SpatialIndex, UNINDEXED_LEVEL, UNPACKED_LEVEL};

const ORDER_STEP: u32 = 256;
const FIRST_ORDER: u32 = 1 << 30;

/// New shapes that are being appended to a group. Each record is written once, and the group once for all of them.
pub(crate) struct AppendBatch {
    parent: u32,
    top_edge: u32,
    order: u32,
    flags: SlotFlags,
}

impl AppendBatch {
    /// A record with the edge fields of the next shape.
    #[inline]
    pub fn make_next_record(&mut self) -> Record {
        self.order = self.order.saturating_add(ORDER_STEP);
        Record { parent: self.parent, order: self.order, index_level: UNPACKED_LEVEL, ..Record::default() }
    }
}

impl Storage {
    /// The sibling below `edge`, or [`NONE`].
    #[inline]
    pub fn previous_sibling(&self, edge: u32) -> u32 {
        self.metadata[edge as usize].previous_sibling
    }

    #[inline]
    fn set_previous_sibling(&mut self, edge: u32, previous: u32) {
        self.metadata[edge as usize].previous_sibling = previous;
    }

    pub fn begin_batch(&self, parent: u32) -> AppendBatch {
        let top_edge = self.top_edge(parent);
        let overlay_flag =
            if self.has_flag(parent, SlotFlags::IN_OVERLAY) { SlotFlags::IN_OVERLAY } else { SlotFlags::EMPTY };
        AppendBatch {
            parent,
            top_edge,
            order: self.order_or(top_edge, FIRST_ORDER),
            flags: SlotFlags::HAS_EDGE | overlay_flag,
        }
    }

    /// Appends a shape that was created from [`AppendBatch::make_next_record`].
    #[inline]
    pub fn extend_batch(&mut self, batch: &mut AppendBatch, slot: u32) {
        if batch.top_edge != NONE {
            self.store.next_siblings[batch.top_edge] = slot;
        }
        self.set_previous_sibling(slot, batch.top_edge);
        batch.top_edge = slot;
        self.insert_flag(slot, batch.flags);
    }

    pub fn finish_batch(&mut self, batch: AppendBatch, added: &[GraphicId]) {
        let Some(first) = added.first() else { return };
        self.store.next_siblings[batch.top_edge] = NONE;
        let group = self.group_mut(batch.parent);
        if group.bottom_edge == NONE {
            group.bottom_edge = first.slot;
        }
        group.top_edge = batch.top_edge;
        group.child_count += added.len() as u32;
        if let Some(index) = &mut group.index {
            index.add_unpacked(added.iter().map(|id| id.slot));
        } else if group.child_count > INDEX_CHILD_THRESHOLD {
            self.create_index(batch.parent);
        }
        if batch.order == u32::MAX {
            let edges: Vec<u32> = self.child_edges(batch.parent).collect();
            let step = (u32::MAX / 2 / edges.len() as u32).max(1);
            for (number, edge) in (1..).zip(edges) {
                self.record_mut(edge).order = number * step;
            }
        }
    }

    fn create_index(&mut self, group: u32) {
        let edges: Vec<u32> = self.child_edges(group).collect();
        for &edge in &edges {
            // An unnecessary write would copy a chunk that a snapshot shares.
            if self.record(edge).index_level != UNPACKED_LEVEL {
                self.record_mut(edge).index_level = UNPACKED_LEVEL;
            }
        }
        self.group_mut(group).index = Some(SpatialIndex::new(edges));
    }

    /// Inserts an edge that is in no group directly above `below`, or at the bottom for [`NONE`].
    #[inline]
    pub fn link_edge(&mut self, edge: u32, parent: u32, below: u32) {
        let child = self.child(edge);
        let is_layered = self.extension(child).stacking_layer() != 0;
        let above = if below == NONE { NONE } else { self.next_sibling(below) };
        let group = self.group_mut(parent);
        let above = if below == NONE { std::mem::replace(&mut group.bottom_edge, edge) } else { above };
        if above == NONE {
            group.top_edge = edge;
        }
        group.child_count += 1;
        group.layered_child_count += u32::from(is_layered);
        let needs_index = group.child_count > INDEX_CHILD_THRESHOLD && group.index.is_none();

        self.insert_flag(edge, SlotFlags::HAS_EDGE);
        self.store.next_siblings[edge] = above;
        self.set_previous_sibling(edge, below);
        if below != NONE {
            self.store.next_siblings[below] = edge;
        }
        if above != NONE {
            self.set_previous_sibling(above, edge);
        }
        let order = self.choose_order(below, above, self.record(edge).order);
        let record = self.record_mut(edge);
        record.parent = parent;
        record.order = order.unwrap_or_default();
        if order.is_none() {
            self.renumber_neighbors(edge);
        }

        if needs_index {
            self.create_index(parent);
        }
        let is_in_overlay = self.has_flag(parent, SlotFlags::IN_OVERLAY);
        if edge == child && is_in_overlay != self.has_flag(child, SlotFlags::IN_OVERLAY) {
            self.propagate_overlay_flag(child, is_in_overlay);
        }
    }

    /// Removes an edge from its group.
    #[inline]
    pub fn unlink_edge(&mut self, edge: u32) {
        let Record { parent, index_level, .. } = *self.record(edge);
        let below = self.previous_sibling(edge);
        let above = self.next_sibling(edge);
        let is_layered = self.extension(self.child(edge)).stacking_layer() != 0;
        let group = self.group_mut(parent);
        group.child_count -= 1;
        group.layered_child_count -= u32::from(is_layered);
        if group.child_count == 0 {
            group.index = None;
        }
        if let Some(index) = &mut group.index {
            index.invalidate_entry(index_level);
        }
        if above == NONE {
            group.top_edge = below;
        }
        if below == NONE {
            group.bottom_edge = above;
        } else {
            self.store.next_siblings[below] = above;
        }
        if above != NONE {
            self.set_previous_sibling(above, below);
        }
        let record = self.record_mut(edge);
        record.parent = NONE;
        record.index_level = UNINDEXED_LEVEL;
    }

    /// Inserts `edge` at the bottom of `group`, the data of the sized clone `parent` that is being built.
    pub fn prepend_cloned_edge(&mut self, edge: u32, parent: u32, group: &mut GroupData) {
        self.record_mut(edge).parent = parent;
        self.store.next_siblings[edge] = std::mem::replace(&mut group.bottom_edge, edge);
        group.child_count += 1;
    }

    fn order_or(&self, edge: u32, default: u32) -> u32 {
        if edge == NONE { default } else { self.record(edge).order }
    }

    /// An order number between those of two siblings, if one is unused.
    #[inline]
    fn choose_order(&self, below: u32, above: u32, previous_order: u32) -> Option<u32> {
        let low = self.order_or(below, 0);
        let high = self.order_or(above, u32::MAX);
        let half_gap = (high - low) / 2;
        (half_gap > 0).then(|| match (below, above) {
            // Undo restores the previous number, and so does not narrow the gap.
            _ if low < previous_order && previous_order < high => previous_order,
            (NONE, NONE) => FIRST_ORDER,
            (_, NONE) => low + half_gap.min(ORDER_STEP),
            (NONE, _) => high - half_gap.min(ORDER_STEP),
            _ => low + half_gap,
        })
    }

    /// Renumbers a range of siblings around `edge`, which grows until its gaps are wide enough.
    #[cold]
    fn renumber_neighbors(&mut self, edge: u32) {
        let mut below = self.previous_sibling(edge);
        let mut above = self.next_sibling(edge);
        let mut first = edge;
        let mut count = 1;
        let (low, step) = loop {
            let low = self.order_or(below, 0);
            let step = (self.order_or(above, u32::MAX) - low) / (count + 1);
            if step > count.isqrt().min(ORDER_STEP / 2) + 1 || (below == NONE && above == NONE) {
                break (low, step);
            }
            let growth = count;
            for _ in 0..growth {
                if below != NONE {
                    first = below;
                    below = self.previous_sibling(below);
                    count += 1;
                }
                if above != NONE {
                    above = self.next_sibling(above);
                    count += 1;
                }
            }
        };
        for number in 1..=count {
            self.record_mut(first).order = low + number * step;
            first = self.next_sibling(first);
        }
    }

    fn propagate_overlay_flag(&mut self, root: u32, is_in_overlay: bool) {
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            self.set_flag(node, SlotFlags::IN_OVERLAY, is_in_overlay);
            stack.extend(self.child_edges(node).filter(|edge| self.child(*edge) == *edge));
        }
    }
}
