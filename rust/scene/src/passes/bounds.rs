//! Caches the geometric bounds of groups, which exclude strokes and whatever has a fixed size on the screen.

use kurbo::Rect;
use rustc_hash::FxHashMap;

use super::attachments::AttachmentPass;
use super::layout::{LayoutPass, has_layout};
use crate::HiddenSet;
use crate::spatial::{EMPTY_RECT, is_empty_rect, map_rect, rects_overlap, square_around, union_rects};
use crate::storage::Storage;

/// Which descendants count towards the bounds of a group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BoundsScope {
    All,
    /// Excludes the followers of graphics. Layouts and followers use this, so an arrow can point at its own group.
    WithoutFollowers,
}

#[derive(Default)]
pub(super) struct BoundsPass {
    group_bounds: FxHashMap<(u32, BoundsScope), Rect>,
}

impl BoundsPass {
    pub fn invalidate_group(&mut self, group: u32) {
        self.group_bounds.remove(&(group, BoundsScope::All));
        self.group_bounds.remove(&(group, BoundsScope::WithoutFollowers));
    }

    /// Invalidates the bounds that layouts use, and returns them if they were cached and not empty.
    pub fn take_bounds_without_followers(&mut self, group: u32) -> Option<Rect> {
        self.group_bounds.remove(&(group, BoundsScope::WithoutFollowers)).filter(|bounds| !is_empty_rect(*bounds))
    }

    /// The local bounds of a node, or `None` for a group that displays nothing.
    pub fn compute(
        &mut self,
        storage: &Storage,
        layout: &LayoutPass,
        attachments: &AttachmentPass,
        slot: u32,
        scope: BoundsScope,
    ) -> Option<Rect> {
        if let Some(bounds) = self.find_cached(storage, slot, scope) {
            return (!is_empty_rect(bounds)).then_some(bounds);
        }
        let mut stack = vec![slot];
        while let Some(&group) = stack.last() {
            let depth = stack.len();
            if self.find_cached(storage, group, scope).is_some() {
                stack.pop();
                continue;
            }
            let mut total = EMPTY_RECT;
            for edge in storage.child_edges(group) {
                let child = storage.child(edge);
                let is_excluded =
                    scope == BoundsScope::WithoutFollowers && attachments.follows_graphics(storage, child);
                if is_excluded || !storage.is_edge_visible(edge, HiddenSet::EMPTY) {
                    continue;
                }
                let extension = storage.extension(edge);
                if !extension.inherit.scale {
                    total = union_rects(
                        total,
                        square_around(extension.edge_transform * storage.record(child).position, 0.0),
                    );
                } else if let Some(bounds) =
                    layout.allotted_bounds(storage, edge).or_else(|| self.find_cached(storage, child, scope))
                {
                    total = union_rects(total, map_rect(storage.child_to_parent_transform(edge), bounds));
                } else {
                    stack.push(child);
                }
            }
            if stack.len() == depth {
                if let Some(clip) = &storage.extension(group).clip {
                    let clip_bounds = clip.primitive().bounds();
                    total = if rects_overlap(total, clip_bounds) { total.intersect(clip_bounds) } else { EMPTY_RECT };
                }
                self.group_bounds.insert((group, scope), total);
            }
        }
        self.find_cached(storage, slot, scope).filter(|bounds| !is_empty_rect(*bounds))
    }

    #[inline]
    fn find_cached(&self, storage: &Storage, slot: u32, scope: BoundsScope) -> Option<Rect> {
        let record = storage.record(slot);
        if record.kind.is_container() && !has_layout(storage, slot) {
            self.group_bounds.get(&(slot, scope)).copied()
        } else {
            Some(record.size.to_rect())
        }
    }
}
