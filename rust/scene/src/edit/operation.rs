//! Every change as a value. Applying one returns its inverse, so setters, undo and redo share one code path.

use std::mem::{Discriminant, discriminant};

use kurbo::{Affine, Point};

use crate::model::{Binding, Ends};
use crate::passes::Change;
use crate::passes::attachments::AttachmentRun;
use crate::passes::layout::LayoutRun;
use crate::storage::{NONE, RecordFlags, Retained, SlotFlags};
use crate::{Clip, EdgeId, End, Error, Geometry, GraphicId, Inherit, Layout, LayoutItem, PointId, Result, Scene};
use crate::{Style, StyleId};

#[derive(Clone, PartialEq)]
pub(super) enum StyleSource {
    Inline(Box<Style>),
    Shared(StyleId),
}

/// A value of one property of a node. Properties are independent, so a journal needs only the oldest value of each.
#[derive(Clone, PartialEq)]
pub(super) enum Property {
    Position(Point),
    /// Already normalized.
    Geometry(Geometry),
    Style(StyleSource),
    Transform(Affine),
    Visible(bool),
    Pickable(bool),
    Locked(bool),
    Layer(i32),
    Opacity(f32),
    Clip(Option<Clip>),
    Binding(Option<Box<Binding>>),
    Layout(Option<Box<Layout>>),
}

impl Property {
    /// What this value makes its node follow.
    pub fn ends(&self) -> Ends {
        match self {
            Self::Geometry(Geometry::Arrow(arrow)) => arrow.ends(),
            Self::Binding(Some(binding)) => binding.ends(),
            _ => Ends::new(),
        }
    }
}

/// The parent of an edge, and the sibling below it.
pub(super) type EdgePosition = (GraphicId, Option<EdgeId>);

pub(super) enum Edit {
    Property(GraphicId, Property),
    /// `None` removes the edge from its group.
    SetParent(EdgeId, Option<EdgePosition>),
    EdgeTransform(EdgeId, Box<(Affine, Inherit)>),
    LayoutItem(EdgeId, Box<LayoutItem>),
    SharedPoint(PointId, Point),
    SharedStyle(StyleId, Box<Style>),
}

/// The value that an edit overwrites.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Field {
    Property(GraphicId, Discriminant<Property>),
    EdgeTransform(EdgeId),
    LayoutItem(EdgeId),
    Shared(u64),
}

impl Edit {
    pub fn field(&self) -> Option<Field> {
        match self {
            Self::Property(id, property) => Some(Field::Property(*id, discriminant(property))),
            Self::SetParent(..) => None,
            Self::EdgeTransform(id, _) => Some(Field::EdgeTransform(*id)),
            Self::LayoutItem(id, _) => Some(Field::LayoutItem(*id)),
            Self::SharedPoint(id, _) => Some(Field::Shared(id.to_bits())),
            Self::SharedStyle(id, _) => Some(Field::Shared(id.to_bits())),
        }
    }

    /// Calls `retain` with each object that must exist for the edit to be applied later.
    pub fn for_each_reference(&self, mut retain: impl FnMut(Retained)) {
        match self {
            Self::SetParent(edge, Some((parent, _))) => {
                retain(Retained::Edge(*edge));
                retain(Retained::Graphic(*parent));
            }
            Self::Property(_, Property::Style(StyleSource::Shared(style))) => retain(Retained::Shared(style.object())),
            Self::Property(_, property) => {
                for end in property.ends() {
                    if let End::Point(point) = end {
                        retain(Retained::Shared(point.object()));
                    }
                }
            }
            Self::SetParent(_, None)
            | Self::EdgeTransform(..)
            | Self::LayoutItem(..)
            | Self::SharedPoint(..)
            | Self::SharedStyle(..) => {}
        }
    }
}

impl Scene {
    #[inline]
    pub(super) fn set_property(&mut self, graphic: GraphicId, property: Property) -> Result<()> {
        self.commit_edit(Edit::Property(graphic, property))
    }

    /// Applies an edit, and records its inverse if a journal is recording.
    #[inline]
    pub(super) fn commit_edit(&mut self, edit: Edit) -> Result<()> {
        let find_parent = |edge: &EdgeId| self.storage.resolve_edge(*edge).map(|edge| self.storage.parent(edge));
        let is_recorded = self.is_journal_open()
            && match &edit {
                Edit::Property(id, _) => self.is_recording(self.storage.resolve(*id)?),
                Edit::SetParent(edge, position) => {
                    self.is_recording(find_parent(edge)?)
                        || position.is_some_and(|(parent, _)| self.is_recording(parent.slot))
                }
                Edit::EdgeTransform(edge, _) | Edit::LayoutItem(edge, _) => self.is_recording(find_parent(edge)?),
                Edit::SharedPoint(..) | Edit::SharedStyle(..) => true,
            };
        let old_version = self.now();
        let inverse = self.apply_edit(edit)?;
        if is_recorded && self.now() != old_version {
            self.record_inverse(inverse);
        }
        self.free_unreferenced();
        Ok(())
    }

    /// Applies an edit and returns its inverse. Writing an equal value changes nothing.
    #[inline]
    pub(super) fn apply_edit(&mut self, edit: Edit) -> Result<Edit> {
        Ok(match edit {
            Edit::Property(id, value) => {
                let slot = self.storage.resolve(id)?;
                let old_value = self.read_property(slot, &value)?;
                if old_value != value {
                    let update = self.begin_baseline_update([slot]);
                    self.write_property(slot, &old_value, value)?;
                    self.finish_baseline_update(update);
                }
                Edit::Property(id, old_value)
            }
            Edit::SetParent(id, position) => Edit::SetParent(id, self.write_parent(id, position)?),
            Edit::EdgeTransform(id, value) => {
                let edge = self.storage.resolve_edge(id)?;
                let extension = self.storage.extension(edge);
                let old_value = (extension.edge_transform, extension.inherit);
                if old_value != *value {
                    self.invalidate(Change::EdgeTransform(edge));
                    self.update_edge_baseline(edge, |scene| {
                        let extension = scene.storage.extension_mut(edge);
                        (extension.edge_transform, extension.inherit) = *value;
                    });
                }
                Edit::EdgeTransform(id, Box::new(old_value))
            }
            Edit::LayoutItem(id, item) => {
                let edge = self.storage.resolve_edge(id)?;
                let old_item = self.passes.layout.item(edge);
                if old_item != *item {
                    self.invalidate(Change::LayoutItem(edge));
                    self.update_edge_baseline(edge, |scene| scene.passes.layout.write_item(edge, *item));
                }
                Edit::LayoutItem(id, Box::new(old_item))
            }
            Edit::SharedPoint(id, point) => Edit::SharedPoint(id, self.write_shared_point(id, point)?),
            Edit::SharedStyle(id, style) => Edit::SharedStyle(id, Box::new(self.write_shared_style(id, *style)?)),
        })
    }

    /// The current value of the property that `template` is a value of.
    #[inline]
    pub(super) fn read_property(&self, slot: u32, template: &Property) -> Result<Property> {
        let Self { storage, passes, .. } = self;
        let record = storage.record(slot);
        let extension = storage.extension_of(record);
        let make_error = |call| self.make_kind_error(call, "graphic", "a shape", storage.graphic_id(slot));
        Ok(match template {
            Property::Position(_) => Property::Position(passes.layout.natural_position(storage, slot)),
            Property::Geometry(_) => Property::Geometry(
                passes.layout.natural_geometry(storage, slot).ok_or_else(|| make_error("set_geometry"))?,
            ),
            Property::Style(_) if record.kind.is_container() => return Err(make_error("set_style")),
            Property::Style(_) => Property::Style(match storage.shared_style_id(slot) {
                Some(style) => StyleSource::Shared(style),
                None => StyleSource::Inline(Box::new(storage.style_of(record).to_style())),
            }),
            Property::Transform(_) => Property::Transform(extension.transform),
            Property::Visible(_) => Property::Visible(!record.flags.contains(RecordFlags::HIDDEN)),
            Property::Pickable(_) => Property::Pickable(!record.flags.contains(RecordFlags::UNPICKABLE)),
            Property::Locked(_) => Property::Locked(storage.has_flag(slot, SlotFlags::LOCKED)),
            Property::Layer(_) => Property::Layer(extension.layer),
            Property::Opacity(_) => Property::Opacity(extension.opacity),
            Property::Clip(_) => Property::Clip(extension.clip.clone()),
            Property::Binding(_) => Property::Binding(passes.attachments.binding(slot).cloned().map(Box::new)),
            Property::Layout(_) => Property::Layout(passes.layout.layout(slot).map(Box::new)),
        })
    }

    /// What can fail comes first. Then each arm reports its change, and writes.
    #[inline]
    fn write_property(&mut self, slot: u32, old_value: &Property, value: Property) -> Result<()> {
        if matches!(value, Property::Geometry(Geometry::Arrow(_)) | Property::Binding(_)) {
            self.replace_dependencies(slot, &old_value.ends(), &value.ends())?;
        }
        match value {
            Property::Position(position) => {
                self.invalidate(Change::Geometry(slot));
                self.storage.record_mut(slot).position = position;
            }
            Property::Geometry(geometry) => {
                self.invalidate(Change::Geometry(slot));
                self.storage.write_geometry(slot, geometry);
            }
            Property::Style(source) => {
                self.replace_style_dependency(slot, &source)?;
                self.invalidate(Change::Paint(slot));
                match source {
                    StyleSource::Inline(style) => self.storage.write_style(slot, *style),
                    StyleSource::Shared(style) => self.storage.write_style_id(slot, style)?,
                }
            }
            Property::Transform(transform) => {
                self.invalidate(Change::Geometry(slot));
                self.storage.extension_mut(slot).transform = transform;
            }
            Property::Visible(visible) => {
                self.invalidate(Change::Visibility(slot));
                self.storage.record_mut(slot).flags.set(RecordFlags::HIDDEN, !visible);
            }
            Property::Pickable(pickable) => {
                self.invalidate(Change::Metadata(slot));
                self.storage.record_mut(slot).flags.set(RecordFlags::UNPICKABLE, !pickable);
            }
            Property::Locked(locked) => {
                self.invalidate(Change::Metadata(slot));
                self.storage.set_flag(slot, SlotFlags::LOCKED, locked);
            }
            Property::Layer(layer) => {
                self.invalidate(Change::Layer(slot));
                self.storage.write_layers(slot, layer, self.storage.extension(slot).target_layer);
            }
            Property::Opacity(opacity) => {
                self.invalidate(Change::Paint(slot));
                self.storage.extension_mut(slot).opacity = opacity;
            }
            Property::Clip(clip) => {
                self.invalidate(Change::Boundary(slot));
                self.storage.extension_mut(slot).clip = clip;
            }
            Property::Binding(binding) => {
                self.invalidate(Change::Geometry(slot));
                AttachmentRun::new(&mut self.storage, &mut self.passes)
                    .write_binding(slot, binding.map(|binding| *binding));
            }
            Property::Layout(layout) => {
                self.invalidate(Change::Boundary(slot));
                LayoutRun::new(&mut self.storage, &mut self.passes).write_layout(slot, layout.map(|layout| *layout));
            }
        }
        Ok(())
    }

    /// Moves an edge, and returns its previous position.
    #[inline]
    fn write_parent(&mut self, id: EdgeId, position: Option<EdgePosition>) -> Result<Option<EdgePosition>> {
        if !self.storage.contains_edge(id) {
            return Err(Error::NoSuchEdge(id));
        }
        let edge = id.slot;
        let old_parent = self.storage.parent(edge);
        let old_position = (old_parent != NONE).then(|| {
            let below = self.storage.previous_sibling(edge);
            (self.storage.graphic_id(old_parent), (below != NONE).then(|| self.storage.edge_id(below)))
        });
        if old_position == position {
            return Ok(old_position);
        }
        let mut parent = NONE;
        let mut below = NONE;
        if let Some((parent_id, below_id)) = position {
            parent = self.storage.resolve(parent_id)?;
            if parent != old_parent {
                self.check_link(parent, self.storage.child(edge))?;
            }
            if let Some(below_id) = below_id {
                below = self.resolve_lower_sibling(edge, parent, below_id);
            }
        }

        self.update_order_baseline(edge, parent, below);
        if old_parent != NONE {
            self.unlink_edge(edge);
        }
        if parent == NONE {
            self.storage.ref_counts.push_release_candidate(Retained::Edge(id));
        } else {
            self.link_edge(edge, parent, below);
        }
        Ok(old_position)
    }

    /// The slot of `sibling`. If an unrecorded edit has removed that from `parent`, the top edge other than `edge`.
    fn resolve_lower_sibling(&self, edge: u32, parent: u32, sibling: EdgeId) -> u32 {
        match self.storage.resolve_edge(sibling) {
            Ok(sibling) if self.storage.parent(sibling) == parent => sibling,
            _ if self.storage.top_edge(parent) == edge => self.storage.previous_sibling(edge),
            _ => self.storage.top_edge(parent),
        }
    }

    #[inline]
    pub(super) fn link_edge(&mut self, edge: u32, parent: u32, below: u32) {
        self.storage.link_edge(edge, parent, below);
        self.invalidate(Change::EdgeLinked(edge));
    }

    #[inline]
    pub(super) fn unlink_edge(&mut self, edge: u32) {
        self.invalidate(Change::EdgeUnlinked(edge));
        self.storage.unlink_edge(edge);
    }
}
