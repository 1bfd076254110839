//! Recomputes the dirty followers in dependency order, and stores the results.

use kurbo::{Point, Size, Vec2};
use smallvec::SmallVec;

use super::evaluate::{FollowerState, InheritedState};
use super::{AttachmentRun, DIRTY, Input, Inputs, RECOMPUTING};
use crate::model::Binding;
use crate::passes::Change;
use crate::passes::bounds::BoundsScope;
use crate::spatial::is_drawable;
use crate::storage::{GeometryData, RecordFlags};
use crate::{Attachment, Geometry, Primitive};

impl AttachmentRun<'_> {
    /// Replaces the binding of a node. The caller has reported [`Change::Geometry`].
    pub fn write_binding(&mut self, slot: u32, binding: Option<Binding>) {
        if !matches!(binding, Some(Binding::Attachment(_))) {
            self.write_inherited_state(slot, InheritedState::default());
        }
        let pass = &mut self.passes.attachments;
        if let Some(binding) = binding {
            pass.bindings.insert(slot, binding);
            pass.add_follower(self.storage, slot);
        } else {
            pass.remove_follower(self.storage, slot);
        }
    }

    pub(in crate::passes) fn update_point_followers(&mut self) {
        for slot in self.passes.attachments.dirty_followers.clone() {
            if self.storage.has_flag(slot, DIRTY) && !self.passes.attachments.follows_graphics(self.storage, slot) {
                self.passes.layout.invalidate_node(self.storage, slot);
                self.recompute_after_inputs(slot);
            }
        }
    }

    pub(in crate::passes) fn update_graphic_followers(&mut self) {
        let pass = &mut self.passes.attachments;
        let mut index = 0;
        while let Some(&slot) = pass.changed_inputs.get(index) {
            index += 1;
            pass.enqueue_dependents(self.storage, Input::Node(slot));
        }
        let mut followers = std::mem::take(&mut pass.dirty_followers);
        followers.sort_unstable();
        for slot in followers {
            self.recompute_after_inputs(slot);
        }
    }

    /// Recomputes a follower after the dirty followers that it reads.
    fn recompute_after_inputs(&mut self, slot: u32) {
        let mut stack = SmallVec::<u32, 8>::from([slot]);
        while let Some(&slot) = stack.last() {
            if !self.storage.has_flag(slot, DIRTY) {
                stack.pop();
                continue;
            }
            self.storage.insert_flag(slot, RECOMPUTING);
            self.passes.attachments.separated_followers.remove(&slot);
            let mut inputs = Inputs::new();
            let state = self.evaluate_follower(slot, &mut inputs);
            let is_pending =
                |node: &u32| self.storage.has_flag(*node, DIRTY) && !self.storage.has_flag(*node, RECOMPUTING);
            if let Some(node) = inputs.iter().map(|input| input.slot()).find(is_pending) {
                stack.push(node);
                continue;
            }
            self.passes.statistics.recomputed_followers += 1;
            let has_changed = self.write_follower_state(slot, state);
            self.update_fixed_attachment(slot);
            self.update_version_stamp(slot, has_changed, &inputs);
            self.passes.attachments.set_inputs(self.storage, slot, inputs);
            self.storage.remove_flag(slot, DIRTY | RECOMPUTING);
        }
    }

    fn update_fixed_attachment(&mut self, slot: u32) {
        let pass = &mut self.passes.attachments;
        if !pass.separated_followers.contains(&slot) || pass.binding(slot).is_none() {
            pass.fixed_attachments.remove(&slot);
            return;
        }
        let corner = self.passes.compute_local_bounds(self.storage, slot, BoundsScope::WithoutFollowers).origin();
        let target = self.storage.node_transform(slot) * corner;
        let attachment = Attachment { align: Point::ZERO, ..Attachment::new(target) };
        self.passes.attachments.fixed_attachments.insert(slot, attachment);
    }

    fn update_version_stamp(&mut self, slot: u32, has_changed: bool, inputs: &[Input]) {
        let versions = &mut self.passes.versions;
        let version = versions.effective_version(self.storage, slot);
        let is_covered_by_version = |input: &Input| match *input {
            Input::Node(node) => versions.effective_version(self.storage, node) <= version,
            Input::Contents(_) => false,
        };
        let is_known_to_graph = version > self.storage.version_stamp(slot) && inputs.iter().all(is_covered_by_version);
        if has_changed && !is_known_to_graph && self.passes.attachments.inputs.get(slot).is_some() {
            versions.stamp_derived_change(self.storage, slot);
        } else {
            versions.set_stamp(self.storage, slot, version);
        }
    }

    /// Stores `state`, and returns whether it differs from what was stored.
    fn write_follower_state(&mut self, slot: u32, state: FollowerState) -> bool {
        match state {
            FollowerState::Unchanged => false,
            FollowerState::TargetFreed => {
                self.passes.invalidate(self.storage, Change::FollowerGeometry(slot));
                // A file already stores the fixed attachment, so freeing the target does not change the document.
                let fixed = self.passes.attachments.fixed_attachment(slot);
                self.write_inherited_state(slot, InheritedState::default());
                self.write_binding(slot, fixed.map(Binding::Attachment));
                false
            }
            FollowerState::Attached(position, inherited) => {
                let size = self.storage.record(slot).size;
                self.write_inherited_state(slot, inherited) | self.write_position_and_size(slot, position, size)
            }
            FollowerState::Vertices(mut points) => {
                let Some((position, size)) = self.map_points_to_local(slot, &mut points) else { return false };
                let is_reshaped = self.storage.vertices(slot) != Some(&points);
                if is_reshaped && let Some(geometry) = Geometry::from_vertices(self.storage.kind(slot), points) {
                    self.passes.invalidate(self.storage, Change::FollowerGeometry(slot));
                    self.storage.write_geometry(slot, geometry);
                }
                self.write_position_and_size(slot, position, size) || is_reshaped
            }
            FollowerState::Arrow(arrow, mut ends) => {
                let Some((position, size)) = self.map_points_to_local(slot, &mut ends) else { return false };
                let is_unchanged = matches!(
                    self.storage.extension(slot).geometry,
                    GeometryData::Arrow(old_arrow, old_ends) if old_arrow == arrow && old_ends == ends
                );
                if !is_unchanged {
                    self.passes.invalidate(self.storage, Change::FollowerGeometry(slot));
                    self.storage.extension_mut(slot).geometry = GeometryData::Arrow(arrow, ends);
                }
                self.write_position_and_size(slot, position, size) || !is_unchanged
            }
        }
    }

    fn write_inherited_state(&mut self, slot: u32, state: InheritedState) -> bool {
        let old_state = InheritedState {
            is_hidden: self.storage.record(slot).flags.contains(RecordFlags::TARGET_HIDDEN),
            layer: self.storage.extension(slot).target_layer,
        };
        if old_state != state {
            self.passes.invalidate(self.storage, Change::InheritedState(slot));
            self.storage.record_mut(slot).flags.set(RecordFlags::TARGET_HIDDEN, state.is_hidden);
            self.storage.write_layers(slot, self.storage.extension(slot).layer, state.layer);
        }
        old_state != state
    }

    fn write_position_and_size(&mut self, slot: u32, position: Point, size: Size) -> bool {
        let record = self.storage.record(slot);
        let has_changed = (record.position != position || record.size != size) && position.is_finite();
        if has_changed {
            self.passes.invalidate(self.storage, Change::FollowerGeometry(slot));
            let record = self.storage.record_mut(slot);
            record.position = position;
            record.size = size;
        }
        has_changed
    }

    /// Maps `points` from the parent's coordinates to local ones, and returns the matching position and size.
    fn map_points_to_local(&self, slot: u32, points: &mut [Point]) -> Option<(Point, Size)> {
        let transform = self.storage.extension(slot).transform;
        if !is_drawable(transform) {
            return None;
        }
        let inverse = transform.inverse();
        for point in points.iter_mut() {
            *point = inverse * *point;
        }
        let bounds = Primitive::Polyline(points).bounds();
        for point in points.iter_mut() {
            *point -= bounds.origin().to_vec2();
        }
        let position = transform.with_translation(Vec2::ZERO) * bounds.origin();
        (position.is_finite() && points.iter().all(|point| point.is_finite())).then_some((position, bounds.size()))
    }
}
