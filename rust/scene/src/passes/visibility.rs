//! Reports which tracked graphics may have entered or left the scene, been hidden or shown, or changed layer.

use rustc_hash::FxHashSet;

use super::damage::is_view_root;
use crate::storage::{FlagOwner, SlotFlags, Storage};
use crate::{GraphicId, HiddenSet};

const TRACKED: SlotFlags = SlotFlags::new(FlagOwner::Visibility, 0);

/// The state of a graphic, with its ancestors taken into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectiveState {
    /// Whether it is below the scene's root, an overlay or a view's root.
    pub is_attached: bool,
    /// Whether at least one of its occurrences is visible.
    pub is_effectively_visible: bool,
    /// Its layer.
    pub layer: i32,
}

pub(crate) fn compute_effective_state(storage: &Storage, root: u32, slot: u32) -> EffectiveState {
    let is_root = |node| node == root || is_view_root(storage, node) || storage.has_flag(node, SlotFlags::IN_OVERLAY);
    let is_top = |node| node == root || storage.parent_edges(node).next().is_none();
    // For a graphic in the scene, occurrences under a detached node do not count, such as a removed instance of it.
    let is_below_top_root = storage.has_path_up(slot, |_| true, |node| is_top(node) && is_root(node));
    let is_visible_top =
        |node| is_top(node) && (is_root(node) || !is_below_top_root) && storage.is_node_visible(node, HiddenSet::EMPTY);
    EffectiveState {
        is_attached: is_below_top_root || storage.has_path_up(slot, |_| true, is_root),
        is_effectively_visible: storage.has_path_up(
            slot,
            |edge| storage.is_edge_visible(edge, HiddenSet::EMPTY),
            is_visible_top,
        ),
        layer: storage.extension(slot).layer,
    }
}

#[derive(Default)]
pub(crate) struct VisibilityPass {
    has_tracked_graphics: bool,
    /// Tracked graphics, and containers that may contain some.
    dirty_graphics: Vec<GraphicId>,
}

fn may_contain_tracked(storage: &Storage, slot: u32) -> bool {
    storage.has_flag(slot, TRACKED) || storage.kind(slot).is_container()
}

impl VisibilityPass {
    pub fn track_node(&mut self, storage: &mut Storage, slot: u32) {
        storage.insert_flag(slot, TRACKED);
        self.has_tracked_graphics = true;
    }

    #[inline]
    pub(super) fn invalidate_node(&mut self, storage: &Storage, slot: u32) {
        if self.has_tracked_graphics && may_contain_tracked(storage, slot) {
            self.dirty_graphics.push(storage.graphic_id(slot));
        }
    }

    /// The tracked graphics at or below the dirty ones, and the dirty ones that have been freed.
    #[inline]
    pub fn take_changes(&mut self, storage: &Storage) -> Vec<GraphicId> {
        if self.dirty_graphics.is_empty() { Vec::new() } else { self.find_tracked_descendants(storage) }
    }

    fn find_tracked_descendants(&mut self, storage: &Storage) -> Vec<GraphicId> {
        let mut stack = std::mem::take(&mut self.dirty_graphics);
        let mut visited = FxHashSet::default();
        let mut changed = Vec::new();
        while let Some(graphic) = stack.pop() {
            if !visited.insert(graphic) {
                continue;
            }
            let Ok(slot) = storage.resolve(graphic) else {
                changed.push(graphic);
                continue;
            };
            if storage.has_flag(slot, TRACKED) {
                changed.push(graphic);
            }
            let children = storage.child_edges(slot).map(|edge| storage.child(edge));
            stack.extend(
                children.filter(|child| may_contain_tracked(storage, *child)).map(|child| storage.graphic_id(child)),
            );
        }
        changed
    }
}
