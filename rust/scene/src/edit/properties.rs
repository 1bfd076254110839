//! The properties of graphics and edges other than their geometry. Each setter has a getter that reads back what it
//! set.

use kurbo::Affine;

use super::operation::{Edit, Property, StyleSource};
use crate::error::{InCall, require_finite};
use crate::model::validation::{validate_primitive, validate_style};
use crate::storage::{RecordFlags, SlotFlags};
use crate::{Clip, EdgeId, GraphicId, Inherit, Paint, Result, Scene, Style, StyleRef};

impl Scene {
    /// The style of a shape, whether it is its own or shared.
    pub fn style(&self, graphic: GraphicId) -> Result<StyleRef<'_>> {
        if self.kind(graphic)?.is_container() {
            return Err(self.make_kind_error("style", "graphic", "a shape", graphic));
        }
        Ok(self.storage.style_of(self.storage.record(graphic.slot)))
    }

    /// Gives a shape a style of its own, instead of any shared one.
    pub fn set_style(&mut self, graphic: GraphicId, style: Style) -> Result<()> {
        validate_style(&style).in_call("set_style")?;
        self.set_property(graphic, Property::Style(StyleSource::Inline(Box::new(style))))
    }

    /// Sets the fill, as [`Self::set_style`] would.
    pub fn set_fill(&mut self, graphic: GraphicId, paint: impl Into<Paint>) -> Result<()> {
        let style = self.style(graphic).in_call("set_fill")?.to_style();
        self.set_style(graphic, style.with_fill(paint)).in_call("set_fill")
    }

    /// Sets the paint and the width of the outline, as [`Self::set_style`] would.
    pub fn set_stroke(&mut self, graphic: GraphicId, paint: impl Into<Paint>, width: f64) -> Result<()> {
        let style = self.style(graphic).in_call("set_stroke")?.to_style();
        self.set_style(graphic, style.with_stroke(paint, width)).in_call("set_stroke")
    }

    /// The rotation, scale or shear that applies about the graphic's position.
    pub fn transform(&self, graphic: GraphicId) -> Result<Affine> {
        Ok(self.storage.extension(self.storage.resolve(graphic)?).transform)
    }

    /// Sets the graphic's transform. Under a singular one it is neither drawn nor picked.
    pub fn set_transform(&mut self, graphic: GraphicId, transform: Affine) -> Result<()> {
        require_finite(transform.is_finite(), "transform", transform).in_call("set_transform")?;
        self.set_property(graphic, Property::Transform(transform))
    }

    /// Whether the graphic itself is visible. A hidden parent still hides it.
    pub fn is_visible(&self, graphic: GraphicId) -> Result<bool> {
        Ok(!self.storage.record(self.storage.resolve(graphic)?).flags.contains(RecordFlags::HIDDEN))
    }

    /// Shows or hides a graphic in all views.
    pub fn set_visible(&mut self, graphic: GraphicId, visible: bool) -> Result<()> {
        self.set_property(graphic, Property::Visible(visible))
    }

    /// Whether picks can find the graphic.
    pub fn is_pickable(&self, graphic: GraphicId) -> Result<bool> {
        Ok(!self.storage.record(self.storage.resolve(graphic)?).flags.contains(RecordFlags::UNPICKABLE))
    }

    /// Sets whether picks can find a graphic and its descendants.
    pub fn set_pickable(&mut self, graphic: GraphicId, pickable: bool) -> Result<()> {
        self.set_property(graphic, Property::Pickable(pickable))
    }

    /// Whether the graphic itself is locked.
    pub fn is_locked(&self, graphic: GraphicId) -> Result<bool> {
        Ok(self.storage.has_flag(self.storage.resolve(graphic)?, SlotFlags::LOCKED))
    }

    /// Sets whether tools must not modify a graphic or its descendants. The scene itself still accepts every edit.
    pub fn set_locked(&mut self, graphic: GraphicId, locked: bool) -> Result<()> {
        self.set_property(graphic, Property::Locked(locked))
    }

    /// Whether tools treat a group's children as if they were in no group.
    pub fn are_children_selectable(&self, group: GraphicId) -> Result<bool> {
        Ok(self.storage.has_flag(self.storage.resolve(group)?, SlotFlags::CHILDREN_SELECTABLE))
    }

    /// Sets whether tools select a group's children individually. Neither journals nor files record this.
    pub fn set_children_selectable(&mut self, group: GraphicId, selectable: bool) -> Result<()> {
        let slot = self.storage.resolve(group)?;
        self.storage.set_flag(slot, SlotFlags::CHILDREN_SELECTABLE, selectable);
        Ok(())
    }

    /// The graphic's layer, which is 0 by default.
    pub fn layer(&self, graphic: GraphicId) -> Result<i32> {
        Ok(self.storage.extension(self.storage.resolve(graphic)?).layer)
    }

    /// Sets the layer. Among siblings, a higher layer is on top, and the order of the edges decides within one.
    pub fn set_layer(&mut self, graphic: GraphicId, layer: i32) -> Result<()> {
        self.set_property(graphic, Property::Layer(layer))
    }

    /// The graphic's opacity, from 0 to 1.
    pub fn opacity(&self, graphic: GraphicId) -> Result<f32> {
        Ok(self.storage.extension(self.storage.resolve(graphic)?).opacity)
    }

    /// Sets the opacity with which the graphic is blended as a whole. It is clamped to the range from 0 to 1.
    pub fn set_opacity(&mut self, graphic: GraphicId, opacity: f32) -> Result<()> {
        require_finite(opacity.is_finite(), "opacity", opacity).in_call("set_opacity")?;
        self.set_property(graphic, Property::Opacity(opacity.clamp(0.0, 1.0)))
    }

    /// The graphic's clip.
    pub fn clip(&self, graphic: GraphicId) -> Result<Option<&Clip>> {
        Ok(self.storage.extension(self.storage.resolve(graphic)?).clip.as_ref())
    }

    /// Limits where the graphic is drawn, and where it can be picked.
    pub fn set_clip(&mut self, graphic: GraphicId, clip: Option<Clip>) -> Result<()> {
        if let Some(clip) = &clip {
            validate_primitive(clip.primitive()).in_call("set_clip")?;
        }
        self.set_property(graphic, Property::Clip(clip))
    }

    /// The transform that applies to this one appearance of the child, on top of the child's own.
    pub fn edge_transform(&self, edge: EdgeId) -> Result<Affine> {
        Ok(self.storage.extension(self.storage.resolve_edge(edge)?).edge_transform)
    }

    /// Sets an edge's transform.
    pub fn set_edge_transform(&mut self, edge: EdgeId, transform: Affine) -> Result<()> {
        require_finite(transform.is_finite(), "transform", transform).in_call("set_edge_transform")?;
        self.commit_edit(Edit::EdgeTransform(edge, Box::new((transform, self.inherit(edge)?))))
    }

    /// What the child inherits from the transforms above the edge.
    pub fn inherit(&self, edge: EdgeId) -> Result<Inherit> {
        Ok(self.storage.extension(self.storage.resolve_edge(edge)?).inherit)
    }

    /// Lets an edge opt out of the scale or the rotation above it, the camera's included. The child then scales and
    /// rotates about its position.
    pub fn set_inherit(&mut self, edge: EdgeId, inherit: Inherit) -> Result<()> {
        self.commit_edit(Edit::EdgeTransform(edge, Box::new((self.edge_transform(edge)?, inherit))))
    }
}
