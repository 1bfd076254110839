//! An iterator over every visible occurrence under a root.

use std::collections::VecDeque;

use kurbo::{Affine, Rect};

use super::allocations::compute_allocation_bounds;
use crate::spatial::{DEFAULT_VISIT_BUDGET, is_drawable};
use crate::storage::{NONE, Store};
use crate::{EdgeId, EdgePath, GraphicId, Kind, Scene, Snapshot, TraversalParams};

/// The order of a [`Traversal`]. In both, a parent comes before its children, and those from the bottom up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Each child with all its descendants, then the next: the order of drawing.
    #[default]
    DepthFirst,
    /// All occurrences at one depth, then those at the next.
    BreadthFirst,
}

/// One occurrence of a graphic, with the state that the graphic does not store.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// The graphic.
    pub graphic: GraphicId,
    /// Its kind.
    pub kind: Kind,
    /// The edge that led to it, unless it is the root.
    pub edge: Option<EdgeId>,
    /// The number of edges between it and the root.
    pub depth: usize,
    /// From its local coordinates to the view's logical pixels.
    pub transform: Affine,
    /// A rectangle in the view around all that it paints there, unless it paints nothing.
    pub allocation: Option<Rect>,
}

struct Occurrence {
    edge: u32,
    /// The index of its parent in [`Traversal::expanded`].
    parent_index: usize,
    depth: usize,
    transform: Affine,
}

struct LatestVisit {
    slot: u32,
    occurrence: Occurrence,
    skips_children: bool,
}

/// An iterator over the visible occurrences under a root.
///
/// It owns a snapshot, so the scene may be edited while it runs, without affecting it.
pub struct Traversal {
    store: Store,
    view: TraversalParams,
    order: Order,
    /// The occurrences whose children have been queued.
    expanded: Vec<Occurrence>,
    /// The edges to visit, each with the index of its parent in `expanded`.
    queue: VecDeque<(u32, usize)>,
    latest_visit: Option<LatestVisit>,
    budget: u64,
    is_complete: bool,
}

impl Scene {
    /// Starts a traversal at the view's root.
    pub fn traverse(&mut self, view: &TraversalParams, order: Order) -> Traversal {
        self.snapshot().traverse(view, order)
    }
}

impl Snapshot {
    /// Starts a traversal at the view's root.
    pub fn traverse(&self, view: &TraversalParams, order: Order) -> Traversal {
        let store = self.store();
        Traversal {
            store: store.clone(),
            view: view.clone(),
            order,
            expanded: Vec::new(),
            queue: if store.resolve(view.root).is_ok() { VecDeque::from([(NONE, 0)]) } else { VecDeque::new() },
            latest_visit: None,
            budget: store.visit_budget(view, DEFAULT_VISIT_BUDGET),
            is_complete: true,
        }
    }
}

impl Traversal {
    /// Skips the children of the latest visit.
    pub fn skip_children(&mut self) {
        if let Some(visit) = &mut self.latest_visit {
            visit.skips_children = true;
        }
    }

    /// The edges from the root to the latest visit.
    pub fn path(&self) -> EdgePath {
        let latest = self.latest_visit.as_ref().map(|visit| &visit.occurrence);
        let mut path: EdgePath = std::iter::successors(latest, |child| self.expanded.get(child.parent_index))
            .take_while(|occurrence| occurrence.edge != NONE)
            .map(|occurrence| self.store.edge_id(occurrence.edge))
            .collect();
        path.reverse();
        path
    }

    /// False once the [budget](TraversalParams::budget) has truncated the traversal.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    fn enqueue_children(&mut self, slot: u32, occurrence: Occurrence) {
        let Some(group) = self.store.group(slot) else { return };
        let mut edges: Vec<u64> = self.store.child_edges(slot).map(u64::from).collect();
        self.store.sort_by_layer(group, &mut edges);
        if edges.len() as u64 > self.budget {
            edges.truncate(self.budget as usize);
            self.is_complete = false;
        }
        self.budget -= edges.len() as u64;
        if self.order == Order::DepthFirst {
            self.expanded.truncate(occurrence.depth);
        }
        let children = edges.into_iter().map(|edge| (edge as u32, self.expanded.len()));
        match self.order {
            Order::DepthFirst => children.rev().for_each(|child| self.queue.push_front(child)),
            Order::BreadthFirst => self.queue.extend(children),
        }
        self.expanded.push(occurrence);
    }
}

impl Iterator for Traversal {
    type Item = Visit;

    fn next(&mut self) -> Option<Visit> {
        if let Some(LatestVisit { slot, occurrence, skips_children: false }) = self.latest_visit.take() {
            self.enqueue_children(slot, occurrence);
        }
        let store = &self.store;
        let view = &self.view;
        loop {
            let (edge, parent_index) = self.queue.pop_front()?;
            let (slot, depth, transform) = match edge {
                NONE if store.is_node_visible(view.root.slot, &view.hidden) => {
                    (view.root.slot, 0, view.transform * store.node_transform(view.root.slot))
                }
                _ if edge != NONE && store.is_edge_visible(edge, &view.hidden) => {
                    let parent = &self.expanded[parent_index];
                    let transform = store.child_to_device_transform(edge, parent.transform, view.pixel_ratio);
                    (store.displayed_child(edge), parent.depth + 1, transform)
                }
                _ => continue,
            };
            if !is_drawable(transform) {
                continue;
            }
            let to_view = transform.then_scale(view.pixel_ratio.recip());
            let allocation = compute_allocation_bounds(store, slot, to_view);
            let occurrence = Occurrence { edge, parent_index, depth, transform };
            self.latest_visit = Some(LatestVisit { slot, occurrence, skips_children: false });
            return Some(Visit {
                graphic: store.graphic_id(slot),
                kind: store.kind(slot),
                edge: (edge != NONE).then(|| store.edge_id(edge)),
                depth,
                transform: to_view,
                allocation,
            });
        }
    }
}
