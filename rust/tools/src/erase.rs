//! The tool that deletes shapes.

use std::cell::Cell;

use relais_interaction::{CallbackResult, Cursor, Interactor, Point};
use relais_scene::PickMode;
use relais_stage::{Occurrence, Result, Tool, View};

use crate::builder::{ToolBuilder, stock_file};
use crate::input::Input;
use crate::options::{MODAL, define_options};
use crate::view_context::{PICK_TOLERANCE, with_view_context};
use crate::{ConfigurableTool, OptionInfo, StockTool};

/// Deletes the topmost shape that it is pressed on, and all that it is dragged across.
#[derive(Clone, Debug, PartialEq)]
pub struct EraseTool {
    /// Whether erasing a shape in a group erases the whole group.
    pub whole_groups: bool,
}

impl Default for EraseTool {
    fn default() -> Self {
        Self { whole_groups: true }
    }
}

define_options! {
    fn list_erase_options(tool: &EraseTool) {
        WHOLE_GROUPS: Flag "wholeGroups" = tool.whole_groups;
    }
}

impl ConfigurableTool for EraseTool {
    fn kind(&self) -> StockTool {
        StockTool::Erase
    }

    fn list_options(&self) -> Vec<OptionInfo> {
        [list_erase_options(self), vec![MODAL.describe(&true)]].concat()
    }
}

struct Eraser {
    options: EraseTool,
    last_position: Cell<Point>,
}

impl Tool for EraseTool {
    fn build(&self, view: &View) -> Result<Interactor> {
        let files = [stock_file!("Erase.xml"), stock_file!("EraseConfig.xml")];
        let builder =
            ToolBuilder::new(self, files, view, Eraser { options: self.clone(), last_position: Cell::default() })?;
        builder.bind_actions(&[
            ("begin", Eraser::begin),
            ("erase", Eraser::erase),
            ("highlight", Eraser::highlight),
        ])?;
        builder.interactor.set_layer(1)?;
        Ok(builder.interactor)
    }
}

impl Eraser {
    fn get_group_depth(&self, input: &Input<'_>) -> CallbackResult<usize> {
        Ok(if input.get_option(WHOLE_GROUPS, &self.options)? { 0 } else { usize::MAX })
    }

    fn pick_target(&self, input: &Input<'_>) -> CallbackResult<Option<Occurrence>> {
        let depth = self.get_group_depth(input)?;
        let tolerance = input.scale_for_pointer(PICK_TOLERANCE);
        Ok(with_view_context(input.view, |context| {
            context.find_hit(input.position, tolerance, |context, hit| context.resolve_hit(hit, depth))
        })?)
    }

    fn highlight(&self, input: &Input<'_>) -> CallbackResult {
        input.set_cursor(Cursor::Cross);
        input.stage.set_hovered(self.pick_target(input)?);
        Ok(())
    }

    fn begin(&self, input: &Input<'_>) -> CallbackResult {
        self.last_position.set(input.position);
        input.stage.set_step_label("Delete");
        let target = self.pick_target(input)?;
        Ok(with_view_context(input.view, |context| target.iter().try_for_each(|item| context.remove(item)))?)
    }

    /// Erases along the segment from the previous position, so that a fast stroke skips no shape.
    fn erase(&self, input: &Input<'_>) -> CallbackResult {
        let from = self.last_position.get();
        let to = input.position;
        let hit_radius = input.scale_for_pointer(PICK_TOLERANCE);
        if from.distance(to) <= hit_radius {
            return Ok(());
        }
        self.last_position.set(to);
        let side = (to - from).normalize().turn_90() * hit_radius;
        let depth = self.get_group_depth(input)?;
        Ok(with_view_context(input.view, |context| {
            let swept_area = [from + side, to + side, to - side, from - side];
            let hits = context.scene.pick_polygon(&context.viewpoint, &swept_area, PickMode::IntersectsShape)?;
            let items: Vec<_> = hits.iter().filter_map(|hit| context.resolve_hit(hit, depth)).collect();
            items.iter().try_for_each(|item| context.remove(item))
        })?)
    }
}
