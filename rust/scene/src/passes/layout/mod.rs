//! Positions and sizes the children of groups that have a [`Layout`].
//!
//! A child that is in one group only is *managed*: it is moved and resized directly, and its natural position and
//! geometry are saved until it leaves the layout. Its instances keep displaying those. A child of several groups is not
//! modified, and each of its edges gets an offset. An edge that must display its child at another size displays a
//! *sized clone* instead.

mod arrange;
mod measure;
mod requirement;
mod sized_clones;
mod tracks;

use kurbo::{Affine, Point, Rect, Size};
use rustc_hash::{FxHashMap, FxHashSet};

use self::arrange::EdgeLayout;
use self::measure::MeasureCache;
use self::requirement::Requirement;
use self::sized_clones::SizedCloneCache;
use super::Passes;
use crate::spatial::map_rect;
use crate::storage::{FlagOwner, RecordFlags, SlotFlags, Storage};
use crate::{Geometry, Kind, Layout, LayoutItem};

const HAS_LAYOUT: SlotFlags = SlotFlags::new(FlagOwner::Layout, 0);
/// A layout has written the node's position and size.
const LAYOUT_MANAGED: SlotFlags = SlotFlags::new(FlagOwner::Layout, 1);
/// The node is in `dirty_nodes`.
const DIRTY: SlotFlags = SlotFlags::new(FlagOwner::Layout, 2);
/// A node with links is in one group only, whose layout may manage it.
const MANAGEABLE: SlotFlags = SlotFlags::new(FlagOwner::Layout, 3);

#[derive(Default)]
pub(crate) struct LayoutPass {
    groups: FxHashMap<u32, LayoutState>,
    /// By edge. Most children need none.
    items: FxHashMap<u32, LayoutItem>,
    managed_nodes: FxHashMap<u32, ManagedNode>,
    /// The sizes of the edges whose child is not resized directly.
    allotted_sizes: FxHashMap<u32, Size>,
    sized_clones: SizedCloneCache,
    measure_cache: MeasureCache,
    /// Nodes that may request another size or position.
    dirty_nodes: Vec<u32>,
    /// Groups whose list of children or whose layout has changed.
    dirty_groups: FxHashSet<u32>,
}

struct LayoutState {
    layout: Layout,
    width: Requirement,
    /// The latest height, and the width for which it is valid.
    height: Option<(f64, Requirement)>,
    /// Whether the group contains text that may wrap.
    height_depends_on_width: bool,
    is_arranged: bool,
}

struct ManagedNode {
    natural_position: Point,
    /// Set if the node has been resized.
    natural_geometry: Option<Geometry>,
    allotted_size: Option<Size>,
}

/// The layout pass, with the storage that it writes to and the passes that it reads and invalidates.
pub(crate) struct LayoutRun<'a> {
    storage: &'a mut Storage,
    passes: &'a mut Passes,
}

#[inline]
pub(crate) fn has_layout(storage: &Storage, slot: u32) -> bool {
    storage.has_flag(slot, HAS_LAYOUT)
}

impl LayoutPass {
    #[inline]
    pub(super) fn is_dirty(&self) -> bool {
        !self.dirty_nodes.is_empty() || !self.dirty_groups.is_empty()
    }

    #[inline]
    fn has_any_layout(&self) -> bool {
        !self.groups.is_empty()
    }

    /// Whether the next update may move or resize the node.
    #[inline]
    pub fn may_change_node(&self, storage: &Storage, slot: u32) -> bool {
        self.is_dirty()
            && (storage.has_flag(slot, LAYOUT_MANAGED | HAS_LAYOUT)
                || storage.parents(slot).next().is_some_and(|parent| has_layout(storage, parent)))
    }

    pub fn layout(&self, group: u32) -> Option<Layout> {
        self.groups.get(&group).map(|state| state.layout)
    }

    pub fn item(&self, edge: u32) -> LayoutItem {
        self.items.get(&edge).copied().unwrap_or_default()
    }

    /// The caller has reported [`Change::LayoutItem`](super::Change::LayoutItem).
    pub fn write_item(&mut self, edge: u32, item: LayoutItem) {
        if item == LayoutItem::AUTO {
            self.items.remove(&edge);
        } else {
            self.items.insert(edge, item);
        }
    }

    #[inline]
    pub(super) fn allotted_size(&self, edge: u32) -> Option<Size> {
        self.allotted_sizes.get(&edge).copied()
    }

    /// The child's local bounds on `edge`, if a layout has allotted it a size there.
    #[inline]
    pub fn allotted_bounds(&self, storage: &Storage, edge: u32) -> Option<Rect> {
        let size = self.allotted_size(edge)?;
        Some(map_rect(self.resolve_source(storage, storage.child(edge)).1, size.to_rect()))
    }

    #[inline]
    fn find_managed(&self, storage: &Storage, slot: u32) -> Option<&ManagedNode> {
        storage.has_flag(slot, LAYOUT_MANAGED).then(|| &self.managed_nodes[&slot])
    }

    /// The position of a node outside any layout.
    #[inline]
    pub fn natural_position(&self, storage: &Storage, slot: u32) -> Point {
        self.find_managed(storage, slot).map_or(storage.record(slot).position, |managed| managed.natural_position)
    }

    /// The geometry of a shape outside any layout.
    #[inline]
    pub fn natural_geometry(&self, storage: &Storage, slot: u32) -> Option<Geometry> {
        let saved_geometry = self.find_managed(storage, slot).and_then(|managed| managed.natural_geometry.clone());
        saved_geometry.or_else(|| storage.read_geometry(slot))
    }

    /// The size of a shape outside any layout.
    pub fn natural_shape_size(&self, storage: &Storage, shape: u32) -> Size {
        let saved_geometry = self.find_managed(storage, shape).and_then(|managed| managed.natural_geometry.as_ref());
        saved_geometry.map_or(storage.record(shape).size, |geometry| geometry.bounds().size())
    }

    /// The end of a chain of instances, and the transform from it to `slot`. Any other node resolves to itself.
    fn resolve_source(&self, storage: &Storage, mut slot: u32) -> (u32, Affine) {
        let mut transform = Affine::IDENTITY;
        while let Some(edge) = storage.source_edge(slot) {
            slot = storage.child(edge);
            let position = self.natural_position(storage, slot).to_vec2();
            transform *=
                storage.extension(edge).edge_transform * storage.extension(slot).transform.then_translate(position);
        }
        (slot, transform)
    }

    /// For a node whose bounds, or whose participation in a layout, may change.
    #[inline]
    pub(super) fn invalidate_node(&mut self, storage: &mut Storage, slot: u32) {
        if self.has_any_layout() && storage.insert_flag(slot, DIRTY) {
            self.dirty_nodes.push(slot);
        }
    }

    /// For a group whose list of children changes.
    #[inline]
    pub(super) fn invalidate_group(&mut self, group: u32) {
        if self.has_any_layout() {
            self.dirty_groups.insert(group);
        }
    }

    /// For an edge that changes, has just entered its group, or is about to leave it.
    #[inline]
    pub(super) fn invalidate_edge(&mut self, storage: &mut Storage, edge: u32) {
        if self.has_any_layout() {
            let parent = storage.parent(edge);
            let child = storage.child(edge);
            self.invalidate_group(parent);
            // A child is managed only while it is in one group, so beyond two edges its other edges are unaffected.
            let has_few_group_edges =
                || storage.kind(parent) == Kind::Group && storage.group_edges(child).nth(2).is_none();
            if storage.parent_edges(child).nth(2).is_none() || has_few_group_edges() {
                self.invalidate_node(storage, child);
            }
        }
    }

    #[inline]
    pub(super) fn remove_edge(&mut self, edge: u32) {
        if !self.items.is_empty() {
            self.items.remove(&edge);
        }
    }

    #[inline]
    pub(super) fn remove_node(&mut self, storage: &Storage, slot: u32) {
        if storage.has_flag(slot, LAYOUT_MANAGED | HAS_LAYOUT) {
            self.groups.remove(&slot);
            self.managed_nodes.remove(&slot);
        }
    }
}

impl<'a> LayoutRun<'a> {
    #[inline]
    pub fn new(storage: &'a mut Storage, passes: &'a mut Passes) -> Self {
        Self { storage, passes }
    }

    /// Replaces the layout of a group. The caller has reported [`Change::Boundary`](super::Change::Boundary).
    pub fn write_layout(&mut self, group: u32, layout: Option<Layout>) {
        let pass = &mut self.passes.layout;
        let replaced_state = layout.and_then(|layout| {
            let width = Requirement::default();
            let state = LayoutState { layout, width, height: None, height_depends_on_width: false, is_arranged: false };
            pass.groups.insert(group, state)
        });
        pass.invalidate_node(self.storage, group);
        pass.invalidate_group(group);
        if replaced_state.is_none() {
            for edge in self.storage.child_edges(group).collect::<Vec<_>>() {
                self.passes.layout.invalidate_node(self.storage, self.storage.child(edge));
                self.write_edge_layout(edge, EdgeLayout::UNMANAGED);
            }
        }
        self.storage.set_flag(group, HAS_LAYOUT, layout.is_some());
        if layout.is_none() {
            self.passes.layout.groups.remove(&group);
            self.storage.record_mut(group).size = Size::ZERO;
        }
    }

    /// Invalidates a node and restores its natural position and geometry, which an edit is about to replace.
    #[inline]
    pub(super) fn reset_node(&mut self, slot: u32) {
        self.passes.layout.invalidate_node(self.storage, slot);
        if self.storage.has_flag(slot, LAYOUT_MANAGED) {
            self.release_from_layout(slot);
            self.passes.layout.invalidate_group(slot);
        }
    }

    /// Clears what a layout has written to an edge that is about to leave its group.
    #[inline]
    pub(super) fn reset_edge(&mut self, edge: u32) {
        if self.storage.record(edge).flags.contains(RecordFlags::EXTENDED) {
            self.write_edge_layout(edge, EdgeLayout::UNMANAGED);
        }
    }
}
