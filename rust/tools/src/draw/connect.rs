//! Arrows between shapes. An arrow is a preview until the drag ends.

use std::cell::Cell;

use relais_interaction::{CallbackResult, Interactor};
use relais_scene::{Arrow, End, Geometry, GraphicId, Shape};
use relais_stage::{Occurrence, Result, View};

use super::{DrawState, LOOSE_ENDS, TIP_SIZE};
use crate::builder::stock_file;
use crate::input::Input;
use crate::view_context::{PICK_TOLERANCE, with_view_context};

struct Connection {
    draw_state: DrawState,
    source: Cell<Option<GraphicId>>,
    /// Where the previewed arrow ends.
    end: Cell<Option<End>>,
}

impl AsRef<DrawState> for Connection {
    fn as_ref(&self) -> &DrawState {
        &self.draw_state
    }
}

pub(super) fn build(draw_state: DrawState, view: &View) -> Result<Interactor> {
    let files = [stock_file!("Connect.xml"), stock_file!("DrawConfig.xml")];
    let builder = draw_state.options.clone().create_builder(
        view,
        files,
        Connection { draw_state, source: Cell::default(), end: Cell::default() },
    )?;
    builder.bind_conditions(&[
        ("overTarget", |tool, input| Ok(tool.pick_target(input)?.is_some())),
        ("lands", |tool, input| match tool.pick_target(input)? {
            Some(target) => Ok(Some(target.graphic) != tool.source.get()),
            None => input.get_option(LOOSE_ENDS, &tool.draw_state.options),
        }),
    ])?;
    builder.bind_actions(&[
        ("highlight", |tool, input| {
            input.stage.set_hovered(tool.pick_target(input)?);
            Ok(())
        }),
        ("begin", |tool, input| {
            tool.draw_state.shape.take();
            tool.end.take();
            tool.source.set(tool.pick_target(input)?.map(|target| target.graphic));
            Ok(())
        }),
        ("create", Connection::follow),
        ("follow", Connection::follow),
        ("finish", Connection::finish),
    ])?;
    Ok(builder.interactor)
}

impl Connection {
    fn pick_target(&self, input: &Input<'_>) -> CallbackResult<Option<Occurrence>> {
        let target_group = self.draw_state.get_target_group(input)?;
        Ok(with_view_context(input.view, |context| {
            context.find_arrow_target(input.position, input.scale_for_pointer(PICK_TOLERANCE), &target_group.path)
        })?)
    }

    /// The arrow from the source to `end`, or `None` if the source has left the scene.
    fn create_arrow(&self, input: &Input<'_>, end: End) -> CallbackResult<Option<Shape>> {
        let is_in_scene = |id: &GraphicId| matches!(input.stage.graphic(*id).occurrence(), Ok(Some(_)));
        let Some(source) = self.source.get().filter(is_in_scene) else { return Ok(None) };
        let tip_size = input.get_option(TIP_SIZE, &self.draw_state.options)?;
        Ok(Some(Shape::new(Geometry::Arrow(Box::new(Arrow { tip_size, ..Arrow::new(source, end) })))))
    }

    fn follow(&self, input: &Input<'_>) -> CallbackResult {
        let target = self.pick_target(input)?.filter(|target| Some(target.graphic) != self.source.get());
        let free_end = End::At(self.draw_state.snap_to_group(input, input.get_world_point())?);
        let end = target.as_ref().map_or(free_end, |target| End::Graphic(target.graphic));
        let Some(arrow) = self.create_arrow(input, end)? else {
            self.end.take();
            return Ok(input.interactor().reset()?);
        };
        self.end.set(Some(end));
        input.stage.set_hovered(target);
        self.draw_state.show_preview(input, arrow)
    }

    fn finish(&self, input: &Input<'_>) -> CallbackResult {
        if let Some(end) = self.end.take()
            && let Some(arrow) = self.create_arrow(input, end)?
        {
            self.draw_state.create(input, arrow)?;
        }
        self.draw_state.finish(input)
    }
}
