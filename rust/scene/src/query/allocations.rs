//! Enumerates the occurrences of one graphic, by following its edges up to the view's root.

use kurbo::{Affine, Rect};
use rustc_hash::FxHashMap;

use crate::spatial::is_empty_rect;
use crate::storage::Store;
use crate::{EdgePath, GraphicId, Result, Scene, TraversalParams};

/// One occurrence of a graphic in a view.
#[derive(Clone, Debug, PartialEq)]
pub struct Allocation {
    /// The edges from the view's root to the graphic.
    pub path: EdgePath,
    /// From the graphic's local coordinates to the view's logical pixels.
    pub transform: Affine,
    /// A rectangle in the view around all that it paints there, unless it paints nothing.
    pub bounds: Option<Rect>,
}

/// A lazy iterator over the occurrences of a graphic.
pub struct Allocations {
    store: Store,
    view: TraversalParams,
    /// For the graphic and its ancestors: the visible edges through which the root reaches them.
    visible_edges: FxHashMap<u32, Vec<u32>>,
    /// The current path from the graphic upwards: each node, and an index into its `visible_edges`.
    stack: Vec<(u32, usize)>,
    total: u64,
}

pub(super) fn compute_allocation_bounds(store: &Store, slot: u32, to_view: Affine) -> Option<Rect> {
    let bounds = store.local_paint_bounds(slot).transformed(to_view).to_rect(1.0);
    (!is_empty_rect(bounds)).then_some(bounds)
}

impl Allocations {
    /// The number of occurrences, which saturates at `u64::MAX`.
    pub fn total(&self) -> u64 {
        self.total
    }
}

impl Iterator for Allocations {
    type Item = Allocation;

    fn next(&mut self) -> Option<Allocation> {
        let Self { store, view, visible_edges, stack, .. } = self;
        loop {
            let &(node, index) = stack.last()?;
            if node == view.root.slot {
                break;
            }
            if let Some(&edge) = visible_edges[&node].get(index) {
                stack.push((store.parent(edge), 0));
            } else {
                stack.pop();
                stack.last_mut()?.1 += 1;
            }
        }
        stack.pop();
        let mut transform = view.transform * store.node_transform(view.root.slot);
        let mut path = EdgePath::new();
        let mut displayed_node = view.root.slot;
        for (node, index) in stack.iter().rev() {
            let edge = store.find_displayed_edge(displayed_node, visible_edges[node][*index]);
            displayed_node = store.displayed_child(edge);
            transform = store.child_to_device_transform(edge, transform, view.pixel_ratio);
            path.push(store.edge_id(edge));
        }
        if let Some((_, index)) = stack.last_mut() {
            *index += 1;
        }
        let transform = transform.then_scale(view.pixel_ratio.recip());
        Some(Allocation { path, transform, bounds: compute_allocation_bounds(store, displayed_node, transform) })
    }
}

impl Scene {
    /// Every visible occurrence of a graphic under the view's root, wherever the camera points.
    pub fn allocations(&mut self, view: &TraversalParams, graphic: GraphicId) -> Result<Allocations> {
        let root = self.storage().resolve(view.root)?;
        let graphic = self.storage().resolve(graphic)?;
        self.run_passes();
        let storage = self.storage();
        let mut totals = FxHashMap::from_iter([(root, u64::from(storage.is_node_visible(root, &view.hidden)))]);
        let mut visible_edges = FxHashMap::default();
        let mut stack = vec![graphic];
        while let Some(&node) = stack.last() {
            if totals.contains_key(&node) {
                stack.pop();
                continue;
            }
            let mut edges: Vec<u32> =
                storage.parent_edges(node).filter(|edge| storage.is_edge_visible(*edge, &view.hidden)).collect();
            stack.extend(edges.iter().map(|edge| storage.parent(*edge)).filter(|parent| !totals.contains_key(parent)));
            if stack.last() == Some(&node) {
                let parent_total = |edge: &u32| totals[&storage.parent(*edge)];
                edges.retain(|edge| parent_total(edge) > 0);
                let total = edges.iter().map(parent_total).fold(0, u64::saturating_add);
                totals.insert(node, total);
                visible_edges.insert(node, edges);
            }
        }
        let total = totals[&graphic];
        let stack = if total > 0 { vec![(graphic, 0)] } else { Vec::new() };
        Ok(Allocations { store: Store::clone(storage), view: view.clone(), visible_edges, stack, total })
    }
}
