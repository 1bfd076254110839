//! Damage. A dirty edge adds its old and its new paint bounds to its parent's list, and once a frame the lists are
//! propagated to the roots.

use kurbo::{Affine, Rect};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Statistics;
use crate::spatial::{PaintBounds, is_drawable, rects_overlap, union_rects};
use crate::storage::{FlagOwner, SlotFlags, Storage};
use crate::{GraphicId, TraversalParams};

/// Damage has been taken for the node at least once.
const VIEW_ROOT: SlotFlags = SlotFlags::new(FlagOwner::Damage, 0);

/// A group keeps up to this many separate bounds, because a view may see only a few of them.
const MAX_BOUNDS_PER_GROUP: usize = 1 << 15;
/// How many bounds a group passes to a parent once propagation has exhausted its budget.
const MAX_BOUNDS_OVER_BUDGET: usize = 8;
const MAX_RECTS_PER_VIEW: usize = 32;

#[derive(Default)]
struct DamageList {
    bounds: Vec<PaintBounds>,
    /// Whether the list overflowed, and is now one union.
    is_collapsed: bool,
}

impl DamageList {
    #[inline]
    fn add(&mut self, bounds: PaintBounds) {
        if self.is_collapsed {
            self.bounds[0] = self.bounds[0].union(bounds);
        } else if self.bounds.len() < MAX_BOUNDS_PER_GROUP {
            self.bounds.push(bounds);
        } else {
            self.bounds = vec![self.bounds.iter().copied().fold(bounds, PaintBounds::union)];
            self.is_collapsed = true;
        }
    }

    fn merge_to_limit(&mut self) {
        if self.bounds.len() > MAX_BOUNDS_OVER_BUDGET {
            let screen_margin = self.bounds.iter().map(|bounds| bounds.screen_margin).fold(0.0, f64::max);
            let mut rects = Vec::new();
            for bounds in &self.bounds {
                insert_disjoint(&mut rects, bounds.rect, MAX_BOUNDS_OVER_BUDGET);
            }
            self.bounds = rects.into_iter().map(|rect| PaintBounds { rect, screen_margin }).collect();
        }
    }
}

/// Adds `rect` to a list of disjoint rectangles. A full list merges it with the one that gains the least area.
fn insert_disjoint(rects: &mut Vec<Rect>, mut rect: Rect, max_count: usize) {
    loop {
        let added_area = |index: &usize| union_rects(rect, rects[*index]).area() - rects[*index].area();
        let find_cheapest = || (0..rects.len()).min_by(|a, b| added_area(a).total_cmp(&added_area(b)));
        let overlapping = rects.iter().position(|other| rects_overlap(*other, rect));
        match overlapping.or_else(|| if rects.len() < max_count { None } else { find_cheapest() }) {
            Some(index) if rects[index].contains_rect(rect) => return,
            Some(index) => rect = union_rects(rect, rects.swap_remove(index)),
            None => return rects.push(rect),
        }
    }
}

/// What has to be redrawn under one root.
#[derive(Clone, Debug)]
pub struct Damage {
    needs_full_redraw: bool,
    bounds: Vec<PaintBounds>,
    root_transform: Affine,
}

impl Damage {
    /// Whether nothing under the root has to be redrawn.
    pub fn is_empty(&self) -> bool {
        !self.needs_full_redraw && self.bounds.is_empty()
    }

    /// The damage within `viewport`, as at most 32 disjoint rectangles of whole device pixels.
    pub fn in_view(&self, view: &TraversalParams, viewport: Rect) -> Vec<Rect> {
        let viewport = viewport.expand();
        let transform = view.transform * self.root_transform;
        let mut rects = Vec::new();
        if self.needs_full_redraw {
            if viewport.area() > 0.0 {
                rects.push(viewport);
            }
        } else if is_drawable(transform) {
            for bounds in &self.bounds {
                // Antialiasing may touch the pixel next to a shape.
                let rect = bounds.transformed(transform).to_rect(view.pixel_ratio).inflate(1.0, 1.0);
                if rects_overlap(rect, viewport) {
                    let rect = rect.intersect(viewport).expand();
                    if rect.area() > 0.0 {
                        insert_disjoint(&mut rects, rect, MAX_RECTS_PER_VIEW);
                    }
                }
            }
        }
        rects
    }
}

#[derive(Default)]
pub(super) struct DamagePass {
    /// In each group's local coordinates.
    lists: FxHashMap<u32, DamageList>,
    /// For each group whose paint bounds were recomputed since the last frame, bounds around what that frame drew.
    drawn_bounds: FxHashMap<u32, PaintBounds>,
    changed_view_roots: FxHashSet<u32>,
}

pub(super) fn is_view_root(storage: &Storage, slot: u32) -> bool {
    storage.has_flag(slot, VIEW_ROOT)
}

impl DamagePass {
    #[inline]
    pub fn add_bounds(&mut self, group: u32, bounds: PaintBounds) {
        if !bounds.is_empty() {
            self.lists.entry(group).or_default().add(bounds);
        }
    }

    /// Damages all that `edge` may have painted in the last frame. To be called before the edge changes.
    ///
    /// Damage inside a group reaches the root through the group's final transform. If the group itself is moved,
    /// hidden or removed, only its bounds as of the last frame cover the old pixels of its children.
    #[inline]
    pub fn add_drawn_edge(&mut self, storage: &Storage, edge: u32, parent: u32) {
        self.add_bounds(parent, storage.edge_paint_bounds(edge));
        if !storage.record(edge).is_simple_shape()
            && let child = storage.child(edge)
            && let Some(&bounds) = self.drawn_bounds.get(&child)
        {
            let clip = storage.extension(child).clip.as_ref();
            let bounds = clip.map_or(bounds, |clip| bounds.clipped(clip.primitive()));
            self.add_bounds(parent, storage.map_bounds_to_parent(edge, bounds));
        }
    }

    /// To be called when the paint `bounds` of `group` are replaced with ones that may be smaller.
    pub fn record_drawn_bounds(&mut self, group: u32, bounds: PaintBounds) {
        self.drawn_bounds.entry(group).or_insert(bounds);
    }

    /// Requests a full redraw of the views whose root is `node`, if there are any.
    #[inline]
    pub fn invalidate_view_root(&mut self, storage: &Storage, node: u32) {
        if is_view_root(storage, node) {
            self.changed_view_roots.insert(node);
        }
    }

    pub fn remove_group(&mut self, group: u32) {
        self.lists.remove(&group);
        self.drawn_bounds.remove(&group);
    }

    pub fn take_damage(
        &mut self,
        storage: &mut Storage,
        roots: &[GraphicId],
        statistics: &mut Statistics,
    ) -> Vec<Damage> {
        let Self { mut lists, drawn_bounds: _, changed_view_roots } = std::mem::take(self);
        statistics.damaged_groups += propagate_to_view_roots(storage, &mut lists);
        let damage = roots.iter().map(|root| {
            let Ok(slot) = storage.resolve(*root) else {
                return Damage { needs_full_redraw: true, bounds: Vec::new(), root_transform: Affine::IDENTITY };
            };
            Damage {
                needs_full_redraw: !is_view_root(storage, slot) || changed_view_roots.contains(&slot),
                bounds: lists.get(&slot).map_or_default(|list| list.bounds.clone()),
                root_transform: storage.node_transform(slot),
            }
        });
        let damage = damage.collect();
        for root in roots {
            if let Ok(slot) = storage.resolve(*root) {
                storage.insert_flag(slot, VIEW_ROOT);
            }
        }
        damage
    }
}

/// Leaves only the lists of view roots, and returns how many groups it visited.
fn propagate_to_view_roots(storage: &Storage, lists: &mut FxHashMap<u32, DamageList>) -> u64 {
    let groups = storage.sort_with_ancestors(lists.keys().copied());
    // Sharing can multiply the bounds at each level.
    let mut budget = 4096 + 4 * lists.values().map(|list| list.bounds.len()).sum::<usize>();
    for &group in &groups {
        let mut list = lists.remove(&group).unwrap_or_default();
        for edge in storage.parent_edges(group) {
            if list.bounds.len() > budget {
                list.merge_to_limit();
            }
            budget = budget.saturating_sub(list.bounds.len());
            let parent_list = lists.entry(storage.parent(edge)).or_default();
            for bounds in &list.bounds {
                let bounds = storage.map_bounds_to_parent(edge, *bounds);
                if !bounds.is_empty() {
                    parent_list.add(bounds);
                }
            }
        }
        if is_view_root(storage, group) {
            lists.insert(group, list);
        }
    }
    groups.len() as u64
}
