//! Making graphics follow targets, and detaching them when a target is removed.

use kurbo::Point;
use relais_versions::ObjectId;
use rustc_hash::FxHashSet;

use super::operation::{Edit, Property};
use crate::error::InCall;
use crate::model::Binding;
use crate::model::validation::validate_attachment;
use crate::passes::attachments::{CycleDetector, may_have_dependents};
use crate::passes::versions::has_object;
use crate::storage::GeometryData;
use crate::{Attachment, EdgeId, End, Geometry, GraphicId, Kind, PointId, Result, Scene};

impl Scene {
    /// Makes a graphic's position follow a target. With `None`, the graphic is detached and keeps its position.
    ///
    /// The graphic is hidden, restacked and removed with its target, and in the same group its layer is relative to the
    /// target's. Attaching it to something whose position depends on it is rejected.
    pub fn attach(&mut self, graphic: GraphicId, attachment: Option<Attachment>) -> Result<()> {
        if self.kind(graphic)? == Kind::Arrow {
            return Err(self.make_kind_error("attach", "graphic", "a graphic other than an arrow", graphic));
        }
        if let Some(attachment) = &attachment {
            self.storage.check_end_exists(attachment.target)?;
            validate_attachment(attachment).in_call("attach")?;
        } else if self.attachment(graphic)?.is_none() {
            return Ok(());
        }
        self.set_binding(graphic, attachment.map(Binding::Attachment))
    }

    /// What the graphic's position follows.
    pub fn attachment(&mut self, graphic: GraphicId) -> Result<Option<Attachment>> {
        let slot = self.resolve_updated(graphic)?;
        Ok(match self.passes.attachments.binding(slot) {
            Some(Binding::Attachment(attachment)) => Some(*attachment),
            Some(Binding::Vertices(_)) | None => None,
        })
    }

    /// The [attachment](Self::attachment) that a file stores. A target outside the document is replaced by a fixed
    /// point, so that the graphic keeps its position and stays excluded from layouts.
    pub fn get_stored_attachment(&mut self, graphic: GraphicId) -> Result<Option<Attachment>> {
        let attachment = self.attachment(graphic)?;
        Ok(self.passes.attachments.fixed_attachment(graphic.slot).or(attachment))
    }

    /// Makes shared points, in the parent's coordinates, the vertices of a line, a polyline or a polygon. With no
    /// points, the shape is unbound and keeps its vertices.
    pub fn bind_points(&mut self, graphic: GraphicId, points: &[PointId]) -> Result<()> {
        if points.is_empty() {
            return if self.bound_points(graphic)?.is_empty() { Ok(()) } else { self.set_binding(graphic, None) };
        }
        let positions = points.iter().map(|point| self.point(*point)).collect::<Result<_>>()?;
        self.make_vertex_geometry("bind_points", graphic, positions)?;
        self.set_binding(graphic, Some(Binding::Vertices(points.to_vec())))
    }

    /// The shared points that are the shape's vertices, if any.
    pub fn bound_points(&self, graphic: GraphicId) -> Result<&[PointId]> {
        Ok(match self.passes.attachments.binding(self.storage.resolve(graphic)?) {
            Some(Binding::Vertices(points)) => points,
            Some(Binding::Attachment(_)) | None => &[],
        })
    }

    /// The arrows that end on `target` and the graphics that are attached to it, except those that have no parent.
    pub fn followers(&mut self, target: GraphicId) -> Result<Vec<GraphicId>> {
        let slot = self.storage.resolve(target)?;
        self.run_passes();
        let Self { storage, passes, .. } = &*self;
        let mut followers: Vec<GraphicId> = (passes.attachments.node_dependents(slot))
            .filter(|follower| passes.attachments.ends(storage, *follower).contains(&End::Graphic(target)))
            .filter(|follower| storage.parent_edges(*follower).next().is_some())
            .map(|follower| storage.graphic_id(follower))
            .collect();
        followers.sort_unstable();
        Ok(followers)
    }

    fn set_binding(&mut self, graphic: GraphicId, binding: Option<Binding>) -> Result<()> {
        let slot = self.resolve_updated(graphic)?;
        let old_position = self.read_property(slot, &Property::Position(Point::ZERO))?;
        let old_geometry = self.passes.layout.natural_geometry(&self.storage, slot);
        let old_version = self.now();
        self.set_property(graphic, Property::Binding(binding.map(Box::new)))?;
        // The values that the binding overwrites, or leaves behind, are part of the edit.
        if self.now() != old_version && self.is_recording(slot) {
            self.record_inverse(Edit::Property(graphic, old_position));
            if let Some(geometry) = old_geometry {
                self.record_inverse(Edit::Property(graphic, Property::Geometry(geometry)));
            }
        }
        Ok(())
    }

    /// Replaces a follower's inputs in the version graph. On an error they are unchanged.
    pub(super) fn replace_dependencies(&mut self, slot: u32, old_ends: &[End], new_ends: &[End]) -> Result<()> {
        if old_ends == new_ends {
            return Ok(());
        }
        CycleDetector::new(&self.storage, &self.passes).check_targets(slot, new_ends)?;
        let old_inputs = self.collect_input_objects(old_ends);
        let new_inputs = self.collect_input_objects(new_ends);
        if old_inputs == new_inputs {
            return Ok(());
        }
        let follower = self.get_or_create_object(slot);
        let graph = self.passes.versions.graph_mut();
        let added_inputs = new_inputs.difference(&old_inputs);
        for (added_count, input) in added_inputs.clone().enumerate() {
            if let Err(error) = graph.add_dependency(follower, *input) {
                for input in added_inputs.take(added_count) {
                    graph.remove_dependency(follower, *input)?;
                }
                return Err(error.into());
            }
        }
        for input in added_inputs {
            self.storage.add_shared_user(*input, slot);
        }
        for input in old_inputs.difference(&new_inputs) {
            // This fails for an internal object, which keeps its parent as an input.
            graph.remove_dependency(follower, *input).ok();
            self.storage.remove_shared_user(*input, slot);
        }
        Ok(())
    }

    fn collect_input_objects(&mut self, ends: &[End]) -> FxHashSet<ObjectId> {
        let objects = ends.iter().filter_map(|end| match end {
            End::At(_) => None,
            End::Point(point) => self.versions().contains(point.object()).then(|| point.object()),
            End::Graphic(graphic) => self.contains(*graphic).then(|| self.get_or_create_object(graphic.slot)),
        });
        objects.collect()
    }

    /// `edge` and the sibling edges that are attached to its child, directly or indirectly, from the bottom up.
    pub(super) fn collect_attached_siblings(&mut self, edge: u32) -> Vec<u32> {
        self.update_dependents_of(edge);
        let Self { storage, passes, .. } = &*self;
        let parent = storage.parent(edge);
        let mut edges = vec![edge];
        let mut index = 0;
        while let Some(target) = edges.get(index).map(|edge| storage.child(*edge)) {
            index += 1;
            let end = End::Graphic(storage.graphic_id(target));
            let is_attached = |follower: &u32| {
                passes.attachments.binding(*follower).is_some_and(|binding| binding.ends().contains(&end))
            };
            let attached = passes.attachments.node_dependents(target).filter(is_attached);
            let first_edges = attached.filter_map(|follower| storage.group_edges(follower).next());
            edges.extend(first_edges.filter(|edge| storage.parent(*edge) == parent));
        }
        edges.sort_unstable_by_key(|edge| storage.record(*edge).order);
        edges
    }

    /// Brings the lists of dependents up to date, if the child of `edge` can have any.
    #[inline]
    pub(super) fn update_dependents_of(&mut self, edge: u32) {
        let child = self.storage.child(edge);
        if self.passes.attachments.is_dirty()
            && (has_object(&self.storage, child) || self.storage.kind(child).is_container())
        {
            self.run_passes();
        }
    }

    /// To be called before `edge` is removed. If it is the child's last edge in a group, outside arrows that end inside
    /// the child get fixed ends, and the edges of outside graphics that are attached there go into `edges_to_remove`.
    #[inline]
    pub(super) fn detach_dependents(&mut self, edge: u32, edges_to_remove: &mut Vec<EdgeId>) -> Result<()> {
        let child = self.storage.child(edge);
        if !may_have_dependents(&self.storage, child) || !self.storage.group_edges(child).eq([edge]) {
            return Ok(());
        }
        let is_removed = |scene: &Self, slot: u32| scene.storage.path_to_root(slot).any(|ancestor| ancestor == child);
        let is_target_removed =
            |scene: &Self, end: End| matches!(end, End::Graphic(target) if is_removed(scene, target.slot));
        let mut dependents: Vec<u32> = self.passes.attachments.node_dependents(child).collect();
        dependents.retain(|dependent| !is_removed(self, *dependent));
        dependents.sort_unstable();
        for follower in dependents {
            if let GeometryData::Arrow(mut arrow, positions) = self.storage.extension(follower).geometry {
                let transform = self.storage.node_transform(follower);
                for (end, position) in [&mut arrow.from, &mut arrow.to].into_iter().zip(positions) {
                    if is_target_removed(self, *end) {
                        *end = End::At(transform * position);
                    }
                }
                self.set_property(
                    self.storage.graphic_id(follower),
                    Property::Geometry(Geometry::Arrow(Box::new(arrow))),
                )?;
            } else if self
                .passes
                .attachments
                .ends(&self.storage, follower)
                .into_iter()
                .any(|end| is_target_removed(self, end))
            {
                edges_to_remove.extend(self.storage.group_edges(follower).map(|edge| self.storage.edge_id(edge)));
            }
        }
        Ok(())
    }
}
