//! Text graphics and labels.

use kurbo::{Point, Vec2};

use crate::error::InCall;
use crate::{Anchor, Attachment, Geometry, GraphicId, Kind, Result, Scene, Shape, Text};

impl Scene {
    /// The content and the formatting of a text graphic, as they were last set.
    pub fn text(&self, graphic: GraphicId) -> Result<Text> {
        match self.passes.layout.natural_geometry(&self.storage, self.storage.resolve(graphic)?) {
            Some(Geometry::Text(block)) => Ok(block.text().clone()),
            _ => Err(self.make_kind_error("text", "graphic", "a text", graphic)),
        }
    }

    /// Changes a text graphic.
    pub fn set_text(&mut self, graphic: GraphicId, text: Text) -> Result<()> {
        if self.text(graphic).in_call("set_text")? == text {
            return Ok(());
        }
        self.set_geometry(graphic, text.into()).in_call("set_text")
    }

    /// Adds text that follows `target`: above the middle of an arrow or a line, and centred on any other graphic.
    ///
    /// The label is added to the target's group, and is removed with the target. [`Self::attach`] repositions it.
    pub fn add_label(&mut self, target: GraphicId, text: impl Into<Text>) -> Result<GraphicId> {
        let parent =
            self.parent(target)?.ok_or_else(|| self.make_kind_error("add_label", "target", "in a group", target))?;
        let mut attachment = Attachment::new(target);
        if matches!(self.kind(target)?, Kind::Arrow | Kind::Line | Kind::Polyline) {
            attachment.anchor = Anchor::Along(0.5);
            attachment.align = Point::new(0.5, 1.0);
            attachment.offset = Vec2::new(0.0, -2.0);
        }
        let label = self.add(parent, Shape::text(0.0, 0.0, text)).in_call("add_label")?;
        self.attach(label, Some(attachment))?;
        Ok(label)
    }
}
