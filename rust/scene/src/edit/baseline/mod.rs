//! Decides whether the document, which is all that the root shows, equals its state at a baseline.
//!
//! Setting a baseline copies nothing. The first edit of a graphic, an edge or a list of children afterwards keeps a
//! digest or a copy of its original value, and a comparison reads only those. Ids do not matter: a graphic that is
//! removed and then rebuilt compares equal, as it would in a file.
//!
//! An *exempt* edit changes the baseline together with the document.

mod child_list;
mod compare;
mod digest;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::child_list::{Child, ChildList};
pub use self::compare::Correspondence;
use self::digest::Description;
use crate::storage::{FlagOwner, NONE, SlotFlags};
use crate::{EdgeId, GraphicId, Scene};

/// The baseline has the node's original description.
const HAS_ORIGINAL: SlotFlags = SlotFlags::new(FlagOwner::Baseline, 0);
/// The node is in a list of children that the baseline has copied.
const IN_BASELINE: SlotFlags = SlotFlags::new(FlagOwner::Baseline, 1);

#[derive(Default)]
pub(super) struct Baseline {
    is_set: bool,
    is_exempt: bool,
    graphics: FxHashMap<GraphicId, Description>,
    edges: FxHashMap<EdgeId, u64>,
    children: FxHashMap<GraphicId, ChildList>,
    /// The edge that followers used for each shared graphic, or `None` for one that had a single edge.
    first_edges: FxHashMap<GraphicId, Option<EdgeId>>,
    /// A baseline graphic and the current one in its position, which differed at the last comparison. They keep that
    /// position until the children of another group change.
    known_difference: Option<(GraphicId, GraphicId)>,
}

/// The descriptions from before an exempt edit, of the graphics whose originals must follow it.
#[derive(Default)]
#[must_use]
pub(super) struct PendingUpdate(SmallVec<(u32, Description), 1>);

impl Scene {
    /// Makes the current document the baseline of [`Self::compare_with_baseline`].
    pub fn set_baseline(&mut self) {
        self.clear_baseline();
        self.baseline.is_set = true;
        if self.passes.attachments.is_dirty() {
            self.run_passes();
        }
        // A file stores the computed position of these, which can change without an edit of the follower.
        for follower in self.passes.attachments.separated_followers().clone() {
            self.keep_original(follower);
        }
    }

    /// Stops tracking. Without a baseline every document compares equal, and edits cost nothing extra.
    pub fn clear_baseline(&mut self) {
        let empty = Baseline { is_exempt: self.baseline.is_exempt, ..Baseline::default() };
        let Baseline { graphics, children, .. } = std::mem::replace(&mut self.baseline, empty);
        let listed = children.values().flat_map(ChildList::iter).map(|(_, child)| child);
        for graphic in graphics.into_keys().chain(listed) {
            if self.contains(graphic) {
                self.storage.remove_flag(graphic.slot, HAS_ORIGINAL | IN_BASELINE);
            }
        }
    }

    /// Sets whether edits change the baseline too, and returns the previous setting.
    pub fn set_exempt_from_baseline(&mut self, is_exempt: bool) -> bool {
        std::mem::replace(&mut self.baseline.is_exempt, is_exempt)
    }

    /// Whether `graphic` has been freed, and may have been in the document at the baseline.
    pub fn is_freed_since_baseline(&self, graphic: GraphicId) -> bool {
        !self.contains(graphic) && self.baseline.graphics.contains_key(&graphic)
    }

    #[inline]
    fn is_tracked(&self, slot: u32) -> bool {
        self.baseline.is_set
            && (!self.storage.has_flag(slot, SlotFlags::IN_OVERLAY) || self.storage.has_flag(slot, IN_BASELINE))
    }

    /// Call before a stored value of the graphics in `slots` changes, and [`Self::finish_baseline_update`] after.
    #[inline]
    pub(super) fn begin_baseline_update(&mut self, slots: impl IntoIterator<Item = u32>) -> PendingUpdate {
        let mut pending = PendingUpdate::default();
        for slot in slots {
            match (self.is_tracked(slot), self.storage.has_flag(slot, HAS_ORIGINAL), self.baseline.is_exempt) {
                (true, false, false) => self.keep_original(slot),
                (true, true, true) => pending.0.push((slot, self.describe(slot))),
                _ => {}
            }
        }
        pending
    }

    #[inline]
    pub(super) fn finish_baseline_update(&mut self, pending: PendingUpdate) {
        for (slot, before) in pending.0 {
            let after = self.describe(slot);
            if let Some(original) = self.baseline.graphics.get_mut(&self.storage.graphic_id(slot)) {
                original.apply_change(&before, after);
            }
        }
    }

    fn keep_original(&mut self, slot: u32) {
        self.storage.insert_flag(slot, HAS_ORIGINAL);
        self.baseline.graphics.insert(self.storage.graphic_id(slot), self.describe(slot));
    }

    /// Runs `write`, which changes the transform or the layout item of the linked edge in slot `edge`.
    pub(super) fn update_edge_baseline<T>(&mut self, edge: u32, write: impl FnOnce(&mut Self) -> T) -> T {
        if !self.is_tracked(self.storage.parent(edge)) {
            return write(self);
        }
        let id = self.storage.edge_id(edge);
        let before = self.describe_edge(edge);
        let result = write(self);
        if self.baseline.is_exempt {
            let change = self.describe_edge(edge).wrapping_sub(before);
            self.baseline.edges.entry(id).and_modify(|original| *original = original.wrapping_add(change));
        } else {
            self.baseline.edges.entry(id).or_insert(before);
        }
        result
    }

    /// Call before the edge in slot `edge` moves above the sibling `below` in `parent`, or for [`NONE`] leaves its
    /// group.
    #[inline]
    pub(super) fn update_order_baseline(&mut self, edge: u32, parent: u32, below: u32) {
        if !self.baseline.is_set {
            return;
        }
        let old_parent = self.storage.parent(edge);
        let child = self.storage.child(edge);
        let id = self.storage.graphic_id(child);
        self.update_children_baseline(old_parent);
        self.update_children_baseline(parent);
        if self.baseline.is_exempt {
            self.move_baseline_edge(edge, parent, below);
        } else if self.storage.has_flag(child, SlotFlags::HAS_LINKS)
            && self.is_tracked(child)
            && let Ok(first_edge) = self.edge_to(id)
        {
            self.baseline.first_edges.entry(id).or_insert(first_edge);
        }
    }

    /// Call before the list of children of `group` changes. `group` may be [`NONE`].
    #[inline]
    pub(super) fn update_children_baseline(&mut self, group: u32) {
        if group != NONE && self.is_tracked(group) {
            let id = self.storage.graphic_id(group);
            self.baseline.known_difference.take_if(|(_, current)| *current != id);
            if !self.baseline.is_exempt {
                self.keep_original_children(group);
            }
        }
    }

    /// Call after `graphics` were appended to `group` in one run, on their home edges.
    pub(super) fn extend_children_baseline(&mut self, group: u32, graphics: &[GraphicId]) {
        if self.baseline.is_exempt
            && let Some(list) = self.baseline.children.get_mut(&self.storage.graphic_id(group))
        {
            for graphic in graphics {
                list.push((self.storage.edge_id(graphic.slot), *graphic));
                self.storage.insert_flag(graphic.slot, IN_BASELINE);
            }
        }
    }

    fn keep_original_children(&mut self, group: u32) {
        let id = self.storage.graphic_id(group);
        if !self.baseline.children.contains_key(&id) {
            let list = ChildList::new(self.storage.child_edges(group).map(|edge| self.get_child(edge)));
            for (_, child) in list.iter() {
                self.storage.insert_flag(child.slot, IN_BASELINE);
            }
            self.baseline.children.insert(id, list);
        }
    }

    fn get_child(&self, edge: u32) -> Child {
        (self.storage.edge_id(edge), self.storage.graphic_id(self.storage.child(edge)))
    }

    /// Repeats an exempt move in the lists that have been copied. The other lists are read from the scene.
    fn move_baseline_edge(&mut self, edge: u32, parent: u32, below: u32) {
        let child = self.get_child(edge);
        let get_id = |slot: u32| (slot != NONE).then(|| self.storage.graphic_id(slot));
        let old_parent = get_id(self.storage.parent(edge));
        let new_parent = get_id(parent);
        if let Some(list) = old_parent.and_then(|group| self.baseline.children.get_mut(&group)) {
            if !list.remove(child.0) {
                // An edit that counts has put the edge there, and must go on counting.
                if parent != NONE {
                    self.keep_original_children(parent);
                }
                return;
            }
            self.unlist(child.1);
        }
        if old_parent.is_none() && !self.storage.has_flag(child.1.slot, IN_BASELINE) {
            // Edits from before it joined the document do not count.
            self.baseline.graphics.remove(&child.1);
            self.storage.remove_flag(child.1.slot, HAS_ORIGINAL);
        }
        let is_on_top = parent != NONE && below == self.storage.top_edge(parent);
        let Some(list) = new_parent.and_then(|group| self.baseline.children.get_mut(&group)) else { return };
        list.remove(child.0);
        if is_on_top {
            list.push(child);
        } else {
            let present = |edge: u32| (edge != NONE).then_some(edge);
            let lower_siblings =
                std::iter::successors(present(below), |edge| present(self.storage.previous_sibling(*edge)));
            list.insert(child, lower_siblings.map(|edge| self.storage.edge_id(edge)));
        }
        self.storage.insert_flag(child.1.slot, IN_BASELINE);
    }

    /// Notes that `graphic` has left one copied list. A shared graphic may be in another.
    fn unlist(&mut self, graphic: GraphicId) {
        if self.contains(graphic) && !self.storage.has_flag(graphic.slot, SlotFlags::HAS_LINKS) {
            self.storage.remove_flag(graphic.slot, IN_BASELINE);
        }
    }

    /// Call before the graphic in `slot` is freed. Its original is kept only if a copied list contains it.
    #[inline]
    pub(super) fn free_graphic_baseline(&mut self, slot: u32) {
        if !self.baseline.is_set {
            return;
        }
        let id = self.storage.graphic_id(slot);
        let is_container = self.storage.kind(slot).is_container();
        if self.storage.has_flag(slot, IN_BASELINE) {
            if !self.storage.has_flag(slot, HAS_ORIGINAL) {
                self.keep_original(slot);
            }
            if is_container {
                self.keep_original_children(slot);
            }
            return;
        }
        if self.storage.has_flag(slot, HAS_ORIGINAL) {
            self.baseline.graphics.remove(&id);
        }
        self.baseline.first_edges.remove(&id);
        if is_container {
            self.baseline.children.remove(&id);
        }
    }

    /// Call before the edge in slot `edge` is freed.
    #[inline]
    pub(super) fn free_edge_baseline(&mut self, edge: u32) {
        if !self.baseline.is_set {
            return;
        }
        let id = self.storage.edge_id(edge);
        if !self.storage.has_flag(self.storage.child(edge), IN_BASELINE) {
            self.baseline.edges.remove(&id);
        } else if let digest @ 1.. = self.describe_edge(edge) {
            self.baseline.edges.entry(id).or_insert(digest);
        }
    }
}
