//! The culling traversal in stacking order, on which drawing and picking are built.

use std::ops::ControlFlow;

use kurbo::{Affine, Rect};

use super::{is_drawable, map_rect, rects_overlap};
use crate::TraversalParams;
use crate::storage::{ExtendedRecord, GroupData, NONE, Record, RecordFlags, Store};

/// How many edges a traversal may visit by default, in addition to twice the size of the scene.
pub(crate) const DEFAULT_VISIT_BUDGET: u64 = 4_000_000;

/// The outcome of a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// How many edges it visited.
    pub visited: u64,
    /// How many shapes it found in the area.
    pub shapes: u64,
    /// False if the budget was exhausted.
    pub complete: bool,
}

pub(crate) trait Visitor {
    /// Visible nodes with any of these flags are skipped.
    const SKIPPED_FLAGS: RecordFlags;
    const IS_TOPMOST_FIRST: bool;

    /// Enters a node that has a clip or an opacity. Returns false to skip the node.
    fn begin_layer(&mut self, extension: &ExtendedRecord, transform: Affine) -> bool;
    /// Ends what a successful [`Self::begin_layer`] started.
    fn end_layer(&mut self);
    /// `edge` is [`NONE`] when the shape is the root.
    fn visit_shape(
        &mut self,
        slot: u32,
        record: &Record,
        transform: Affine,
        ancestors: &[OpenGroup],
        edge: u32,
    ) -> ControlFlow<()>;
}

/// A group that the traversal is in.
pub(crate) struct OpenGroup {
    /// The edge that led to the group.
    pub edge: u32,
    transform: Affine,
    /// The area of interest, in the group's coordinates.
    area: Rect,
    /// The size of a logical pixel, in the group's coordinates.
    pixel_size: f64,
    /// The remaining children are the siblings from this edge upwards, and the group's candidates in reverse.
    next_edge: u32,
    /// The index of the group's first candidate.
    first_candidate: usize,
    has_layer: bool,
}

/// Buffers that a caller may reuse, so that a traversal allocates nothing.
#[derive(Default)]
pub(crate) struct WalkBuffers {
    open_groups: Vec<OpenGroup>,
    candidates: Vec<u64>,
}

struct Walk<'a, V> {
    store: &'a Store,
    view: &'a TraversalParams,
    area: Rect,
    visitor: &'a mut V,
    open_groups: &'a mut Vec<OpenGroup>,
    candidates: &'a mut Vec<u64>,
    budget: u64,
    report: Report,
}

impl Store {
    /// The view's budget, or else one that only nested sharing can exhaust.
    pub fn visit_budget(&self, view: &TraversalParams, base_budget: u64) -> u64 {
        view.budget.unwrap_or(base_budget + 2 * u64::from(self.slot_count()))
    }

    /// Visits the shapes that may overlap `area`, which is in device pixels.
    #[inline]
    pub fn walk<V: Visitor>(
        &self,
        view: &TraversalParams,
        area: Rect,
        budget: u64,
        buffers: &mut WalkBuffers,
        visitor: &mut V,
    ) -> Report {
        let Ok(root) = self.resolve(view.root) else { return Report { complete: true, ..Report::default() } };
        let WalkBuffers { open_groups, candidates } = buffers;
        let mut walk =
            Walk { store: self, view, area, visitor, open_groups, candidates, budget, report: Report::default() };
        let transform = view.transform * self.node_transform(root);
        let complete = walk.visit_node(NONE, root, transform).is_continue() && walk.visit_open_groups().is_continue();
        while !walk.open_groups.is_empty() {
            walk.close_group();
        }
        walk.candidates.clear();
        Report { complete, ..walk.report }
    }
}

impl<V: Visitor> Walk<'_, V> {
    #[inline]
    fn visit_open_groups(&mut self) -> ControlFlow<()> {
        let store = self.store;
        while let Some(group) = self.open_groups.last_mut() {
            let edge = if group.next_edge != NONE {
                let edge = group.next_edge;
                group.next_edge = store.next_sibling(edge);
                edge
            } else if self.candidates.len() > group.first_candidate {
                self.candidates.pop().unwrap_or_default() as u32
            } else {
                self.close_group();
                continue;
            };
            if self.report.visited == self.budget {
                return ControlFlow::Break(());
            }
            self.report.visited += 1;

            let record = store.record(edge);
            if !record.is_simple_shape() {
                // The paint bounds of a hidden edge are empty.
                if rects_overlap(store.edge_paint_bounds(edge).to_rect(group.pixel_size), group.area) {
                    let transform = store.child_to_device_transform(edge, group.transform, self.view.pixel_ratio);
                    self.visit_node(edge, store.displayed_child(edge), transform)?;
                }
                continue;
            }
            let bounds = store.outline_paint_bounds(record).translated(record.position.to_vec2());
            if rects_overlap(bounds.to_rect(group.pixel_size), group.area) {
                let origin = group.transform * record.position;
                if origin.is_finite() && !self.view.hidden.contains(store.graphic_id(edge)) {
                    let transform = group.transform.with_translation(origin.to_vec2());
                    self.report.shapes += 1;
                    self.visitor.visit_shape(edge, record, transform, self.open_groups, edge)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn visit_node(&mut self, edge: u32, slot: u32, transform: Affine) -> ControlFlow<()> {
        let store = self.store;
        let record = store.record(slot);
        if record.flags.intersects(V::SKIPPED_FLAGS)
            || !is_drawable(transform)
            || !store.is_node_visible(slot, &self.view.hidden)
        {
            return ControlFlow::Continue(());
        }
        let extension = store.extension_of(record);
        let has_layer = extension.clip.is_some() || extension.opacity < 1.0;
        if has_layer && !self.visitor.begin_layer(extension, transform) {
            return ControlFlow::Continue(());
        }
        let Some(group) = store.group(slot) else {
            self.report.shapes += 1;
            let flow = self.visitor.visit_shape(slot, record, transform, self.open_groups, edge);
            if has_layer {
                self.visitor.end_layer();
            }
            return flow;
        };

        let inverse = transform.inverse();
        let [a, b, c, d, ..] = inverse.as_coeffs();
        let pixel_size = (a.abs() + c.abs()).max(b.abs() + d.abs()) * self.view.pixel_ratio;
        let area = map_rect(inverse, self.area);
        let first_candidate = self.candidates.len();
        let margin = group.paint_bounds.screen_margin * pixel_size;
        let flow = self.collect_candidates(slot, group, area.inflate(margin, margin));
        let next_edge = flow.continue_value().unwrap_or(NONE);
        self.open_groups.push(OpenGroup { edge, transform, area, pixel_size, next_edge, first_candidate, has_layer });
        flow.map_continue(drop)
    }

    /// Appends the candidates of a group, or else returns the edge from which to follow the list of siblings.
    fn collect_candidates(&mut self, slot: u32, group: &GroupData, area: Rect) -> ControlFlow<(), u32> {
        let start = self.candidates.len();
        let budget = usize::try_from(self.budget - self.report.visited).unwrap_or(usize::MAX);
        // Beyond this count, sorting the results of the index costs more than visiting every child.
        let max_result_count = group.child_count as usize / 8 + 16;
        if let Some(index) = &group.index
            && !area.contains_rect(group.paint_bounds.rect)
            && index.query(self.store, slot, area, max_result_count.min(budget), self.candidates)
        {
            self.candidates[start..].sort_unstable();
            let mut length = start;
            for index in start..self.candidates.len() {
                if length == start || self.candidates[index] != self.candidates[length - 1] {
                    self.candidates[length] = self.candidates[index];
                    length += 1;
                }
            }
            self.candidates.truncate(length);
        } else {
            self.candidates.truncate(start);
            if group.index.is_some() && budget < group.child_count as usize {
                return ControlFlow::Break(());
            }
            if group.layered_child_count == 0 && !V::IS_TOPMOST_FIRST {
                return ControlFlow::Continue(group.bottom_edge);
            }
            self.candidates.extend(self.store.child_edges(slot).map(u64::from));
        }
        self.store.sort_by_layer(group, &mut self.candidates[start..]);
        if !V::IS_TOPMOST_FIRST {
            self.candidates[start..].reverse();
        }
        ControlFlow::Continue(NONE)
    }

    fn close_group(&mut self) {
        if self.open_groups.pop().is_some_and(|group| group.has_layer) {
            self.visitor.end_layer();
        }
    }
}
