//! Computes the state of one follower from its targets, and lists the inputs that it read.

use kurbo::{Affine, Point, Rect};
use smallvec::SmallVec;

use super::outline::{find_exit_fraction, find_point_along};
use super::{AttachmentRun, Input, Inputs};
use crate::model::Binding;
use crate::passes::bounds::BoundsScope;
use crate::storage::{GeometryData, NONE, ROOT_SLOT, SlotFlags, Storage};
use crate::{Anchor, Arrow, Attachment, End, HiddenSet, Kind};

const CENTER: Point = Point::new(0.5, 0.5);

/// All points are in the coordinates of the follower's parent.
pub(super) enum FollowerState {
    Unchanged,
    TargetFreed,
    Attached(Point, InheritedState),
    Vertices(Vec<Point>),
    Arrow(Arrow, [Point; 2]),
}

/// What an attached graphic inherits from its target.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct InheritedState {
    pub is_hidden: bool,
    pub layer: i32,
}

/// A resolved [`End`], in the coordinates of the follower's parent.
#[derive(Clone, Copy)]
enum Target {
    Point(Point),
    Node { slot: u32, bounds: Rect, transform: Affine },
}

impl Target {
    fn point_at(&self, unit_point: Point) -> Point {
        match self {
            Self::Point(point) => *point,
            Self::Node { bounds, transform, .. } => *transform * map_unit_point(*bounds, unit_point),
        }
    }
}

/// Maps the unit square to `bounds`.
fn map_unit_point(bounds: Rect, unit_point: Point) -> Point {
    Point::new(bounds.x0 + bounds.width() * unit_point.x, bounds.y0 + bounds.height() * unit_point.y)
}

impl AttachmentRun<'_> {
    pub(super) fn evaluate_follower(&mut self, slot: u32, inputs: &mut Inputs) -> FollowerState {
        if let GeometryData::Arrow(arrow, ends) = self.storage.extension(slot).geometry {
            return self.evaluate_arrow(slot, arrow, ends, inputs);
        }
        match self.passes.attachments.binding(slot) {
            Some(Binding::Attachment(attachment)) => self.evaluate_attachment(slot, *attachment, inputs),
            Some(Binding::Vertices(points)) => FollowerState::Vertices(
                points.iter().filter_map(|point| self.storage.shared_point(*point).ok()).collect(),
            ),
            None => FollowerState::Unchanged,
        }
    }

    fn evaluate_arrow(
        &mut self,
        slot: u32,
        mut arrow: Arrow,
        old_ends: [Point; 2],
        inputs: &mut Inputs,
    ) -> FollowerState {
        let [from, to] = [(&mut arrow.from, old_ends[0]), (&mut arrow.to, old_ends[1])].map(|(end, old_position)| {
            let old_position = self.storage.node_transform(slot) * old_position;
            if self.storage.check_end_exists(*end).is_err() {
                *end = End::At(old_position);
            }
            self.resolve_target(slot, *end, inputs).unwrap_or(Target::Point(old_position))
        });
        let start = from.point_at(CENTER);
        let end = to.point_at(CENTER);
        let compute_trim = |target: Target, from: Point, to: Point| match target {
            Target::Point(_) => 0.0,
            Target::Node { slot, bounds, transform } => {
                let inverse = transform.inverse();
                find_exit_fraction(self.storage, slot, bounds, inverse * from, inverse * to)
                    + arrow.gap / from.distance(to)
            }
        };
        let start_trim = compute_trim(from, start, end);
        let end_trim = compute_trim(to, end, start);
        // If the outlines overlap, the arrow joins the centres.
        let are_disjoint = start_trim + end_trim < 1.0;
        let ends = if are_disjoint { [start.lerp(end, start_trim), end.lerp(start, end_trim)] } else { [start, end] };
        FollowerState::Arrow(arrow, ends)
    }

    fn evaluate_attachment(&mut self, slot: u32, attachment: Attachment, inputs: &mut Inputs) -> FollowerState {
        let Attachment { target, anchor, align, offset } = attachment;
        let storage = &*self.storage;
        if storage.check_end_exists(target).is_err() {
            return FollowerState::TargetFreed;
        }
        let mut inherited = InheritedState::default();
        // A file does not store an attachment to a target outside the document, and must load to the same pixels.
        if let End::Graphic(target) = target
            && !is_separated_from_target(storage, slot, target.slot)
        {
            inherited.is_hidden = !storage.is_node_visible(target.slot, HiddenSet::EMPTY);
            if storage.first_group(target.slot) == storage.first_group(slot) {
                inherited.layer = storage.extension(target.slot).stacking_layer();
            }
        }
        let Some(target) = self.resolve_target(slot, target, inputs) else {
            return FollowerState::Attached(self.storage.record(slot).position, inherited);
        };
        let anchor = match (anchor, target) {
            (Anchor::Bounds(unit_point), _) => target.point_at(unit_point),
            (Anchor::Along(fraction), Target::Node { slot, transform, .. }) => {
                find_point_along(self.storage, slot, fraction, transform).unwrap_or_else(|| target.point_at(CENTER))
            }
            (Anchor::Along(_), Target::Point(point)) => point,
        };
        let local_bounds = self.read_local_bounds(slot, inputs);
        let aligned_point = self.storage.extension(slot).transform * map_unit_point(local_bounds, align);
        FollowerState::Attached(anchor + offset - aligned_point.to_vec2(), inherited)
    }

    fn resolve_target(&mut self, follower: u32, end: End, inputs: &mut Inputs) -> Option<Target> {
        let storage = &*self.storage;
        let layout = &self.passes.layout;
        let mut slot = match end {
            End::At(point) => return Some(Target::Point(point)),
            End::Point(point) => return storage.shared_point(point).ok().map(Target::Point),
            End::Graphic(graphic) => graphic.slot,
        };
        if is_separated_from_target(storage, follower, slot) {
            self.passes.attachments.separated_followers.insert(follower);
        }
        inputs.push(Input::Node(slot));
        let mut transform = compute_relative_transform(storage, slot, follower, inputs)?;
        let mut allotted_size = storage.group_edges(slot).next().and_then(|edge| layout.allotted_size(edge));
        while storage.kind(slot) == Kind::Instance {
            inputs.push(Input::Contents(slot));
            let Some(edge) = storage.source_edge(slot) else { break };
            transform *= storage.child_to_parent_transform(edge);
            allotted_size = allotted_size.or(layout.allotted_size(edge));
            slot = storage.child(edge);
            inputs.push(Input::Node(slot));
        }
        let bounds = self.read_local_bounds(slot, inputs);
        // A shared child has the size that its layout allots on this edge.
        if let Some(size) = allotted_size
            && bounds.area() > 0.0
        {
            transform *= Affine::scale_non_uniform(size.width / bounds.x1, size.height / bounds.y1);
        }
        Some(Target::Node { slot, bounds, transform })
    }

    fn read_local_bounds(&mut self, slot: u32, inputs: &mut Inputs) -> Rect {
        if self.storage.kind(slot).is_container() {
            inputs.push(Input::Contents(slot));
        }
        self.passes.compute_local_bounds(self.storage, slot, BoundsScope::WithoutFollowers)
    }
}

/// Whether `follower` is in the document and `target` is not.
#[inline]
fn is_separated_from_target(storage: &Storage, follower: u32, target: u32) -> bool {
    let is_only_beside_target =
        storage.parent(follower) == storage.parent(target) && !storage.has_flag(follower, SlotFlags::HAS_LINKS);
    !is_only_beside_target && !storage.is_within(target, ROOT_SLOT) && storage.is_within(follower, ROOT_SLOT)
}

/// From a target's local coordinates to those of a follower's position. Separate roots share one coordinate system.
fn compute_relative_transform(storage: &Storage, target: u32, follower: u32, inputs: &mut Inputs) -> Option<Affine> {
    // Nearly every arrow and label is a sibling of its target, with no edge transform on either.
    if storage.parent(target) == storage.parent(follower)
        && storage.parent(target) != NONE
        && [target, follower].iter().all(|edge| storage.laid_out_edge_transform(*edge) == Affine::IDENTITY)
    {
        return Some(storage.node_transform(target));
    }
    let mut target_path = SmallVec::<u32, 8>::from([target]);
    let mut follower_path = SmallVec::<u32, 8>::new();
    if storage.first_group(target) != storage.first_group(follower) {
        target_path.extend(storage.path_to_root(target).skip(1));
        follower_path.extend(storage.path_to_root(follower).skip(1));
        while !target_path.is_empty() && target_path.last() == follower_path.last() {
            target_path.pop();
            follower_path.pop();
        }
    }
    inputs.extend(target_path.iter().skip(1).chain(&follower_path).map(|group| Input::Node(*group)));
    let compose_path = |initial: Affine, nodes: &[u32]| {
        nodes.iter().fold(initial, |transform, node| storage.to_parent_transform(*node) * transform)
    };
    let follower_to_ancestor = compose_path(storage.first_edge_transform(follower), &follower_path);
    let transform = follower_to_ancestor.inverse() * compose_path(Affine::IDENTITY, &target_path);
    transform.is_finite().then_some(transform)
}
