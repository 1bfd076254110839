//! The layouts of groups, the layout items of edges, and the values that a layout overrides.

use kurbo::{Point, Size};

use super::operation::{Edit, Property};
use crate::error::InCall;
use crate::model::validation::{validate_layout, validate_layout_item};
use crate::{EdgeId, Geometry, GraphicId, Layout, LayoutItem, Result, Scene};

impl Scene {
    /// Adds a group with a layout on top of a group's children.
    pub fn add_layout(&mut self, parent: GraphicId, layout: Layout) -> Result<GraphicId> {
        validate_layout(&layout).in_call("add_layout")?;
        let group = self.add_group(parent).in_call("add_layout")?;
        self.set_layout(group, Some(layout))?;
        Ok(group)
    }

    /// The layout of a group, if it has one.
    pub fn layout(&self, group: GraphicId) -> Result<Option<Layout>> {
        Ok(self.passes.layout.layout(self.storage.resolve(group)?))
    }

    /// Makes a group lay out its children. With `None`, they return to their natural positions and sizes.
    ///
    /// Hidden children take no space, and neither do arrows and other followers.
    pub fn set_layout(&mut self, group: GraphicId, layout: Option<Layout>) -> Result<()> {
        self.resolve_group("set_layout", "group", group)?;
        if let Some(layout) = &layout {
            validate_layout(layout).in_call("set_layout")?;
        }
        self.set_property(group, Property::Layout(layout.map(Box::new)))
    }

    /// How an edge's child participates in the layout of its parent.
    pub fn layout_item(&self, edge: EdgeId) -> Result<LayoutItem> {
        Ok(self.passes.layout.item(self.storage.resolve_edge(edge)?))
    }

    /// Sets how an edge's child participates in the layout of its parent. It has no effect while there is no layout.
    pub fn set_layout_item(&mut self, edge: EdgeId, item: LayoutItem) -> Result<()> {
        item.validate()?;
        self.commit_edit(Edit::LayoutItem(edge, Box::new(item)))
    }

    /// Adds an edge on top of a group's children, as [`Self::add_child`] does, with its item.
    pub fn add_item(&mut self, parent: GraphicId, child: GraphicId, item: LayoutItem) -> Result<EdgeId> {
        validate_layout_item(&item).in_call("add_item")?;
        let edge = self.add_child(parent, child).in_call("add_item")?;
        self.set_layout_item(edge, item)?;
        Ok(edge)
    }

    /// The position that the graphic has outside any layout: the one that was last set.
    pub fn natural_position(&mut self, graphic: GraphicId) -> Result<Point> {
        let slot = self.resolve_followed(graphic)?;
        Ok(self.passes.layout.natural_position(&self.storage, slot))
    }

    /// The size that a shape has outside any layout. That of a group is its [size](Self::size).
    pub fn natural_size(&mut self, graphic: GraphicId) -> Result<Size> {
        let slot = self.resolve_followed(graphic)?;
        if self.storage.kind(slot).is_container() {
            self.size(graphic)
        } else {
            Ok(self.passes.layout.natural_shape_size(&self.storage, slot))
        }
    }

    /// The geometry that a shape has outside any layout: the one that was last set.
    pub fn natural_geometry(&mut self, graphic: GraphicId) -> Result<Geometry> {
        let slot = self.resolve_followed(graphic)?;
        let geometry = self.passes.layout.natural_geometry(&self.storage, slot);
        geometry.ok_or_else(|| self.make_kind_error("natural_geometry", "graphic", "a shape", graphic))
    }
}
