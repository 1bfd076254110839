//! Text and layout on the handles.

use relais_scene::{EdgeId, Layout, LayoutItem, Text};

use crate::{Graphic, Result};

impl Graphic {
    /// Adds a group with a layout, or glue, on top of this group's children.
    pub fn add_layout(&self, layout: Layout) -> Result<Self> {
        Ok(self.stage()?.graphic(self.with_scene(|scene, id| scene.add_layout(id, layout))?))
    }

    /// How this group lays out its children, if it does.
    pub fn layout(&self) -> Result<Option<Layout>> {
        self.with_scene(|scene, id| scene.layout(id))
    }

    /// Makes this group lay out its children. With `None`, they return to their own positions and sizes.
    pub fn set_layout(&self, layout: Option<Layout>) -> Result {
        self.with_scene(|scene, id| scene.set_layout(id, layout))
    }

    /// How it takes part in the layout of its first group.
    pub fn layout_item(&self) -> Result<LayoutItem> {
        let edge = self.edge()?;
        self.with_scene(|scene, _| scene.layout_item(edge))
    }

    /// Sets how it takes part in the layout of its first group.
    pub fn set_layout_item(&self, item: LayoutItem) -> Result {
        let edge = self.edge()?;
        self.with_scene(|scene, _| scene.set_layout_item(edge, item))
    }

    /// Shows `child` in this group as well as where it is, with an item of its own.
    pub fn add_item(&self, child: &Self, item: LayoutItem) -> Result<EdgeId> {
        let child = child.id_on(&self.stage()?)?;
        self.with_scene(|scene, id| scene.add_item(id, child, item))
    }

    /// The content and the format of a text graphic.
    pub fn text(&self) -> Result<Text> {
        self.with_scene(|scene, id| scene.text(id))
    }

    /// Changes a text graphic.
    pub fn set_text(&self, text: Text) -> Result {
        self.with_scene(|scene, id| scene.set_text(id, text))
    }

    /// Adds text that follows this graphic: above the middle of an arrow or a line, or in the middle of anything else.
    pub fn add_label(&self, text: impl Into<Text>) -> Result<Self> {
        Ok(self.stage()?.graphic(self.with_scene(|scene, id| scene.add_label(id, text))?))
    }
}
