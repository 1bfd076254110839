//! Adding, sharing and removing graphics.

use super::operation::Edit;
use crate::error::{InCall, require_finite};
use crate::model::validation::{validate_geometry, validate_style};
use crate::passes::Change;
use crate::passes::attachments::CycleDetector;
use crate::storage::{NONE, Record, Retained, SlotFlags};
use crate::{EdgeId, End, Error, Geometry, GraphicId, Kind, Result, Scene, Shape};

impl Scene {
    /// Adds a shape on top of a group's children.
    pub fn add(&mut self, parent: GraphicId, shape: Shape) -> Result<GraphicId> {
        let parent = self.resolve_group("add", "parent", parent)?;
        let slot = self.create_shape_node("add", shape, Record::default())?;
        self.append_edge(parent, slot);
        Ok(self.storage.graphic_id(slot))
    }

    /// Adds many shapes in order. If one is rejected, none is added.
    pub fn add_all(&mut self, parent: GraphicId, shapes: impl IntoIterator<Item = Shape>) -> Result<Vec<GraphicId>> {
        let parent = self.resolve_group("add_all", "parent", parent)?;
        let mut shapes = shapes.into_iter();
        let mut added = Vec::with_capacity(shapes.size_hint().0);
        self.storage.reserve(added.capacity());
        self.update_children_baseline(parent);
        let mut batch = self.storage.begin_batch(parent);
        let result = shapes.try_for_each(|shape| {
            let edge = self.create_shape_node("add_all", shape, batch.make_next_record())?;
            self.storage.extend_batch(&mut batch, edge);
            self.invalidate(Change::EdgeAppended { edge, parent });
            added.push(self.storage.graphic_id(edge));
            Ok(())
        });
        self.storage.finish_batch(batch, &added);
        if let Err(error) = result {
            for id in added {
                self.discard_edge(id.slot);
            }
            self.free_unreferenced();
            return Err(error);
        }
        self.extend_children_baseline(parent, &added);
        if self.is_recording(parent) {
            for id in &added {
                self.record_inverse(Edit::SetParent(self.storage.edge_id(id.slot), None));
            }
        }
        if !added.is_empty() {
            self.invalidate(Change::BatchFinished(parent));
        }
        Ok(added)
    }

    /// Adds an empty group on top of a group's children.
    pub fn add_group(&mut self, parent: GraphicId) -> Result<GraphicId> {
        let parent = self.resolve_group("add_group", "parent", parent)?;
        let slot = self.create_container_node(Kind::Group);
        self.append_edge(parent, slot);
        Ok(self.storage.graphic_id(slot))
    }

    /// Displays `source` once more. The instance's position and transform apply on top of the source's own.
    pub fn add_instance(&mut self, parent: GraphicId, source: GraphicId) -> Result<GraphicId> {
        let parent = self.resolve_group("add_instance", "parent", parent)?;
        let source = self.storage.resolve(source)?;
        // Nothing follows a new instance, so it cannot close a follower cycle.
        self.check_containment_cycle(parent, source)?;
        let slot = self.create_container_node(Kind::Instance);
        let edge = self.storage.create_link(source);
        self.update_order_baseline(edge, slot, NONE);
        self.link_edge(edge, slot, NONE);
        self.append_edge(parent, slot);
        Ok(self.storage.graphic_id(slot))
    }

    /// Creates a shape that is in no group. It is [retained](Self::retain) once.
    pub fn create(&mut self, shape: Shape) -> Result<GraphicId> {
        let slot = self.create_shape_node("create", shape, Record::default())?;
        Ok(self.retain_for_user(slot))
    }

    /// Creates a group that is in no other, such as the root of a view. It is [retained](Self::retain) once.
    pub fn create_group(&mut self) -> GraphicId {
        let slot = self.create_container_node(Kind::Group);
        self.retain_for_user(slot)
    }

    /// Creates an instance that is in no group and has no source yet. It is [retained](Self::retain) once.
    pub fn create_instance(&mut self) -> GraphicId {
        let slot = self.create_container_node(Kind::Instance);
        self.retain_for_user(slot)
    }

    /// Creates a root for handles and rubber bands: journals do not record edits below it. It is
    /// [retained](Self::retain) once.
    pub fn create_overlay(&mut self) -> GraphicId {
        let overlay = self.create_group();
        self.storage.insert_flag(overlay.slot, SlotFlags::IN_OVERLAY);
        overlay
    }

    /// Adds an edge on top of a group's children. The child keeps its other edges.
    pub fn add_child(&mut self, parent: GraphicId, child: GraphicId) -> Result<EdgeId> {
        let parent = self.resolve_group("add_child", "parent", parent)?;
        let child = self.storage.resolve(child)?;
        self.check_link(parent, child)?;
        let edge = self.storage.create_edge(child);
        self.append_edge(parent, edge);
        Ok(self.storage.edge_id(edge))
    }

    /// Changes what an instance displays.
    pub fn set_source(&mut self, instance: GraphicId, source: Option<GraphicId>) -> Result<()> {
        if self.source(instance).in_call("set_source")? == source {
            return Ok(());
        }
        // The new edge is added first, since the old one may be the only reference to the new source.
        let old_edge = self.storage.source_edge(instance.slot);
        if let Some(source) = source {
            let source = self.storage.resolve(source)?;
            self.check_link(instance.slot, source)?;
            let edge = self.storage.create_link(source);
            self.append_edge(instance.slot, edge);
        }
        old_edge.map_or(Ok(()), |edge| self.commit_edit(Edit::SetParent(self.storage.edge_id(edge), None)))
    }

    /// Removes a graphic from all its groups, as [`Self::remove_edge`] does. Its instances keep displaying it.
    pub fn remove(&mut self, graphic: GraphicId) -> Result<()> {
        let slot = self.storage.resolve(graphic)?;
        if !self.storage.has_flag(slot, SlotFlags::HAS_LINKS) && self.storage.parent(slot) != NONE {
            return self.remove_edge(self.storage.edge_id(slot));
        }
        let edges: Vec<EdgeId> = self.storage.group_edges(slot).map(|edge| self.storage.edge_id(edge)).collect();
        edges.into_iter().try_for_each(|edge| self.remove_edge(edge))
    }

    /// Removes one edge. A graphic is freed once it has no edge, and neither a journal nor [`Self::retain`] retains it.
    ///
    /// When a graphic leaves its last group, the arrow ends on it become fixed points, and the graphics that are
    /// attached to it are removed too.
    pub fn remove_edge(&mut self, edge: EdgeId) -> Result<()> {
        self.update_dependents_of(self.storage.resolve_edge(edge)?);
        let mut edges_to_remove = Vec::new();
        let mut next_edge = Some(edge);
        while let Some(edge) = next_edge {
            if let Ok(slot) = self.storage.resolve_edge(edge) {
                self.detach_dependents(slot, &mut edges_to_remove)?;
                self.commit_edit(Edit::SetParent(edge, None))?;
            }
            next_edge = edges_to_remove.pop();
        }
        Ok(())
    }

    /// Removes all children of a group.
    pub fn clear(&mut self, group: GraphicId) -> Result<()> {
        let group = self.resolve_group("clear", "group", group)?;
        loop {
            match self.storage.top_edge(group) {
                NONE => return Ok(()),
                edge => self.remove_edge(self.storage.edge_id(edge))?,
            }
        }
    }

    #[inline]
    pub(super) fn resolve_group(&self, call: &'static str, parameter: &'static str, graphic: GraphicId) -> Result<u32> {
        if self.kind(graphic)? == Kind::Group {
            Ok(graphic.slot)
        } else {
            Err(self.make_kind_error(call, parameter, "a group", graphic))
        }
    }

    /// Rejects a new edge from `parent` to `child` if it would close a cycle of containment or of followers.
    pub(super) fn check_link(&self, parent: u32, child: u32) -> Result<()> {
        self.check_containment_cycle(parent, child)?;
        CycleDetector::new(&self.storage, &self.passes).check_link(parent, child)
    }

    fn check_containment_cycle(&self, parent: u32, child: u32) -> Result<()> {
        if self.storage.is_within(parent, child) {
            return Err(Error::ContainmentCycle {
                parent: self.storage.graphic_id(parent),
                child: self.storage.graphic_id(child),
            });
        }
        Ok(())
    }

    /// `edge_record` has any fields of the primary edge that are already known.
    #[inline]
    fn create_shape_node(&mut self, call: &'static str, shape: Shape, edge_record: Record) -> Result<u32> {
        let Shape { mut geometry, position, style } = shape;
        validate_geometry(&geometry).in_call(call)?;
        validate_style(&style).in_call(call)?;
        let bounds = geometry.normalize();
        let position = position + bounds.origin().to_vec2();
        require_finite(position.is_finite(), "position", position).in_call(call)?;
        require_finite(bounds.size().is_finite(), "size", bounds.size()).in_call(call)?;
        if let Geometry::Arrow(arrow) = &mut geometry {
            for end in [&mut arrow.from, &mut arrow.to] {
                self.storage.check_end_exists(*end)?;
                if let End::At(point) = end {
                    *point += position.to_vec2();
                }
            }
        }

        let is_arrow = matches!(geometry, Geometry::Arrow(_));
        let slot = self.storage.create_shape(Record { position, size: bounds.size(), ..edge_record }, geometry, style);
        self.register_node(slot);
        if is_arrow {
            // Nothing depends on a new arrow yet, so its ends cannot close a cycle.
            self.replace_dependencies(slot, &[], &self.passes.attachments.ends(&self.storage, slot))?;
            self.passes.attachments.add_follower(&mut self.storage, slot);
        }
        Ok(slot)
    }

    fn create_container_node(&mut self, kind: Kind) -> u32 {
        let slot = self.storage.create_container(kind);
        self.register_node(slot);
        slot
    }

    #[inline]
    fn register_node(&mut self, slot: u32) {
        self.record_creation(slot);
        self.invalidate(Change::NodeCreated(slot));
    }

    /// Links a new edge on top of a group.
    #[inline]
    fn append_edge(&mut self, parent: u32, edge: u32) {
        let top_edge = self.storage.top_edge(parent);
        self.update_order_baseline(edge, parent, top_edge);
        self.link_edge(edge, parent, top_edge);
        if self.is_recording(parent) {
            self.record_inverse(Edit::SetParent(self.storage.edge_id(edge), None));
        }
    }

    /// Unlinks an edge without recording it, and lets [`Self::free_unreferenced`] free it.
    pub(super) fn discard_edge(&mut self, edge: u32) {
        self.unlink_edge(edge);
        let id = self.storage.edge_id(edge);
        self.storage.ref_counts.push_release_candidate(Retained::Edge(id));
    }
}
