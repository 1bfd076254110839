//! The update. It ascends from the dirty nodes, children before parents, and stops at a layout whose requirement is
//! unchanged. From there it descends into the children whose size or content has changed.

use kurbo::{Affine, Point, Size, Vec2};

use super::measure::is_translation;
use super::{DIRTY, LAYOUT_MANAGED, LayoutRun, MANAGEABLE, ManagedNode, has_layout};
use crate::passes::Change;
use crate::passes::bounds::BoundsScope;
use crate::storage::{ExtendedRecord, NONE, RecordFlags, SlotFlags};
use crate::{Arrangement, Kind};

/// What a layout has computed for one edge.
#[derive(Clone, Copy)]
pub(super) struct Assignment {
    pub edge: u32,
    /// The position that puts the child's bounds in their cell, ignoring the edge transform.
    position: Point,
    /// `None` for a child that cannot be resized.
    size: Option<Size>,
    is_visible: bool,
}

/// How an edge displays its child.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct EdgeLayout {
    pub offset: Vec2,
    pub offset_replaces_position: bool,
    pub size: Option<Size>,
    pub is_visible: bool,
}

impl EdgeLayout {
    pub const UNMANAGED: Self =
        Self { offset: Vec2::ZERO, offset_replaces_position: false, size: None, is_visible: true };

    /// Writes all but the size, which takes effect through a sized clone.
    pub fn write_to(self, extension: &mut ExtendedRecord) {
        extension.layout_offset = self.offset;
        extension.offset_replaces_position = self.offset_replaces_position;
        extension.is_hidden_by_deck = !self.is_visible;
    }
}

impl LayoutRun<'_> {
    pub(in crate::passes) fn update_layouts(&mut self) {
        if !self.passes.layout.is_dirty() {
            return;
        }
        let mut dirty_groups = std::mem::take(&mut self.passes.layout.dirty_groups);
        for slot in std::mem::take(&mut self.passes.layout.dirty_nodes) {
            if self.storage.remove_flag(slot, DIRTY) {
                if self.release_from_layout(slot) && self.storage.kind(slot).is_container() {
                    dirty_groups.insert(slot);
                }
                self.update_manageable_flag(slot);
                dirty_groups.extend(self.storage.parents(slot));
            }
        }
        dirty_groups.retain(|slot| self.storage.record(*slot).flags.contains(RecordFlags::NODE));

        for group in self.storage.sort_with_ancestors(dirty_groups.iter().copied()) {
            if dirty_groups.contains(&group) && self.update_group(group) {
                dirty_groups.extend(self.storage.parents(group));
            }
        }
        self.passes.layout.measure_cache.clear();
    }

    /// Handles a change among the children of `group`, and returns whether its parents must be updated too.
    fn update_group(&mut self, group: u32) -> bool {
        let old_bounds = self.passes.bounds.take_bounds_without_followers(group);
        if self.storage.kind(group) == Kind::Instance {
            self.release_from_layout(group);
            self.update_manageable_flag(group);
            self.update_source_edge(group, None);
            return true;
        }
        let is_managed = self.storage.has_flag(group, LAYOUT_MANAGED);
        if !has_layout(self.storage, group) {
            // Measuring a large group is only worthwhile where a layout would do so anyway.
            let scope = BoundsScope::WithoutFollowers;
            return !is_managed || old_bounds != Some(self.passes.compute_local_bounds(self.storage, group, scope));
        }
        let has_changed = self.measure_layout(group);
        if !self.is_manageable(group) {
            let size = self.compute_natural_size(group);
            self.arrange_subtree(group, size);
        } else if has_changed || !is_managed {
            return true;
        } else {
            self.arrange_subtree(group, self.storage.record(group).size);
        }
        has_changed
    }

    fn is_manageable(&self, slot: u32) -> bool {
        if self.storage.has_flag(slot, SlotFlags::HAS_LINKS) {
            self.storage.has_flag(slot, MANAGEABLE)
        } else {
            self.is_in_one_layout_only(slot)
        }
    }

    fn update_manageable_flag(&mut self, slot: u32) {
        let is_manageable = self.storage.has_flag(slot, SlotFlags::HAS_LINKS) && self.is_in_one_layout_only(slot);
        self.storage.set_flag(slot, MANAGEABLE, is_manageable);
    }

    /// The cost of this grows with the number of instances of the node, so [`MANAGEABLE`] caches it.
    fn is_in_one_layout_only(&self, slot: u32) -> bool {
        let mut edges = self.storage.group_edges(slot);
        let is_untransformed_member =
            |edge| self.is_member(edge) && self.storage.extension(edge).edge_transform == Affine::IDENTITY;
        edges.next().is_some_and(is_untransformed_member) && edges.next().is_none()
    }

    /// How an instance displays its source: at `size` if there is one, and otherwise as outside any layout. So the
    /// result of a layout cannot feed back into its own measurement.
    pub(super) fn compute_source_edge_layout(&mut self, edge: u32, mut size: Option<Size>) -> EdgeLayout {
        let source = self.storage.child(edge);
        if !self.is_manageable(source) {
            return EdgeLayout { size, ..EdgeLayout::UNMANAGED };
        }
        let (final_source, transform) = self.passes.layout.resolve_source(self.storage, source);
        if size.is_none() && self.is_resizable(final_source) && is_translation(transform) {
            size = Some(self.compute_natural_size(final_source));
        }
        let linear = self.storage.extension(edge).edge_transform.with_translation(Vec2::ZERO);
        let offset = (linear * self.passes.layout.natural_position(self.storage, source)).to_vec2();
        EdgeLayout { offset, offset_replaces_position: true, size, is_visible: true }
    }

    fn update_source_edge(&mut self, instance: u32, size: Option<Size>) {
        if let Some(edge) = self.storage.source_edge(instance) {
            let edge_layout = self.compute_source_edge_layout(edge, size);
            self.write_edge_layout(edge, edge_layout);
        }
    }

    /// Each edge of the layout `group`, with its assignment at `size` if it is a member.
    pub(super) fn compute_assignments(&mut self, group: u32, size: Size) -> Vec<(u32, Option<Assignment>)> {
        self.passes.statistics.arranged_layouts += 1;
        let members = self.collect_members(group);
        let (columns, rows) = self.solve_tracks(&members, size);
        let arrangement = self.passes.layout.groups[&group].layout.arrangement;
        let assign = |index: usize| {
            let request = &members.requests[index];
            let position = Point::new(columns[index].start, rows[index].start) - request.corner.to_vec2();
            let size = Size::new(columns[index].size, rows[index].size);
            // Sums of very large lengths can overflow.
            let is_finite = position.is_finite() && size.is_finite();
            Assignment {
                edge: members.edges[index],
                position: if is_finite { position } else { Point::ZERO },
                size: (request.resizable_node.is_some() && is_finite).then_some(size),
                is_visible: is_finite && !matches!(arrangement, Arrangement::Deck { current } if current != index),
            }
        };
        let mut assignments = (0..members.edges.len()).map(assign).peekable();
        self.storage
            .child_edges(group)
            .map(|edge| (edge, assignments.next_if(|assignment| assignment.edge == edge)))
            .collect()
    }

    /// Expresses an assignment on its edge, for a child that is not modified.
    pub(super) fn to_edge_layout(&self, assignment: Assignment) -> EdgeLayout {
        let Assignment { edge, position, size, is_visible } = assignment;
        let linear = self.storage.extension(edge).edge_transform.with_translation(Vec2::ZERO);
        let offset = position - linear * self.storage.record(self.storage.child(edge)).position;
        EdgeLayout { offset, offset_replaces_position: false, size, is_visible }
    }

    fn arrange_subtree(&mut self, root: u32, size: Size) {
        let mut stack = vec![(root, size)];
        while let Some((group, size)) = stack.pop() {
            let size = if size.is_finite() { size } else { Size::ZERO };
            let state = self.passes.layout.groups.get_mut(&group).expect("only groups with a layout are arranged");
            let was_arranged = std::mem::replace(&mut state.is_arranged, true);
            if self.storage.record(group).size != size {
                self.passes.invalidate(self.storage, Change::LaidOutGroup(group));
                self.storage.record_mut(group).size = size;
            } else if was_arranged {
                continue;
            }
            for (edge, assignment) in self.compute_assignments(group, size) {
                let child = self.storage.child(edge);
                let edge_layout = match assignment {
                    None => EdgeLayout::UNMANAGED,
                    Some(assignment) if !self.is_manageable(child) => self.to_edge_layout(assignment),
                    Some(assignment) => {
                        self.manage_node(child, assignment.position, assignment.size);
                        if has_layout(self.storage, child) {
                            stack.push((child, assignment.size.unwrap_or_else(|| self.compute_natural_size(child))));
                        }
                        EdgeLayout { is_visible: assignment.is_visible, ..EdgeLayout::UNMANAGED }
                    }
                };
                self.write_edge_layout(edge, edge_layout);
            }
        }
    }

    /// Moves and resizes a node directly, and saves its natural position and geometry.
    fn manage_node(&mut self, slot: u32, position: Point, size: Option<Size>) {
        let old_position = self.storage.record(slot).position;
        if self.storage.insert_flag(slot, LAYOUT_MANAGED) {
            let managed = ManagedNode { natural_position: old_position, natural_geometry: None, allotted_size: None };
            self.passes.layout.managed_nodes.insert(slot, managed);
        }
        if old_position != position {
            self.passes.invalidate(self.storage, Change::LaidOutNode(slot));
            self.storage.record_mut(slot).position = position;
        }
        if self.passes.layout.managed_nodes[&slot].allotted_size == size {
            return;
        }
        self.update_source_edge(slot, size);
        let is_shape = !self.storage.kind(slot).is_container();
        let resized = size.filter(|_| is_shape).and_then(|size| self.resize_geometry(slot, size));
        let natural_geometry = resized.as_ref().and_then(|_| self.passes.layout.natural_geometry(self.storage, slot));
        let managed = self.passes.layout.managed_nodes.get_mut(&slot).expect("the node is managed");
        managed.allotted_size = size;
        let saved_geometry = std::mem::replace(&mut managed.natural_geometry, natural_geometry);
        if let Some(geometry) = resized.or(saved_geometry) {
            self.passes.invalidate(self.storage, Change::LaidOutNode(slot));
            self.storage.write_geometry(slot, geometry);
        }
    }

    /// Restores the natural position and geometry of a managed node. Returns whether it was managed.
    pub(super) fn release_from_layout(&mut self, slot: u32) -> bool {
        if !self.storage.remove_flag(slot, LAYOUT_MANAGED) {
            return false;
        }
        let Some(managed) = self.passes.layout.managed_nodes.remove(&slot) else { return false };
        self.passes.invalidate(self.storage, Change::LaidOutNode(slot));
        self.storage.record_mut(slot).position = managed.natural_position;
        if let Some(geometry) = managed.natural_geometry {
            self.storage.write_geometry(slot, geometry);
        }
        if let Some(edge) = self.storage.source_edge(slot) {
            self.write_edge_layout(edge, EdgeLayout::UNMANAGED);
        }
        true
    }

    pub(super) fn write_edge_layout(&mut self, edge: u32, edge_layout: EdgeLayout) {
        let extension = self.storage.extension(edge);
        let old_edge_layout = EdgeLayout {
            offset: extension.layout_offset,
            offset_replaces_position: extension.offset_replaces_position,
            size: self.passes.layout.allotted_size(edge),
            is_visible: !extension.is_hidden_by_deck,
        };
        if edge_layout == old_edge_layout {
            return;
        }
        let changes_visibility = edge_layout.is_visible != old_edge_layout.is_visible;
        self.passes.invalidate(self.storage, Change::LaidOutEdge { edge, changes_visibility });
        edge_layout.write_to(self.storage.extension_mut(edge));
        if let Some(size) = edge_layout.size {
            self.passes.layout.allotted_sizes.insert(edge, size);
        } else if self.passes.layout.allotted_sizes.remove(&edge).is_some() {
            self.set_sized_clone(edge, NONE);
        }
    }
}
