//! A point set: the markers in one group.

use std::cell::Cell;

use relais_interaction::{CallbackResult, Interactor};
use relais_scene::kurbo::Vec2;
use relais_scene::{Kind, Shape};
use relais_stage::{Occurrence, Result, View};

use super::{DrawState, MARKER, MARKER_SIZE};
use crate::builder::stock_file;
use crate::input::Input;
use crate::view_context::{PICK_TOLERANCE, ViewContext, with_view_context};

struct PointSet {
    draw_state: DrawState,
    /// The offset from the pointer to the dragged point, in the world.
    offset: Cell<Vec2>,
}

impl AsRef<DrawState> for PointSet {
    fn as_ref(&self) -> &DrawState {
        &self.draw_state
    }
}

pub(super) fn build(draw_state: DrawState, view: &View) -> Result<Interactor> {
    let files = [stock_file!("Points.xml"), stock_file!("PointsConfig.xml")];
    let builder =
        draw_state.options.clone().create_builder(view, files, PointSet { draw_state, offset: Cell::default() })?;
    builder.bind_conditions(&[
        ("overPoint", |tool, input| Ok(tool.pick_point(input)?.is_some())),
        ("hasPoint", |tool, input| Ok(!tool.get_selected_points(input)?.is_empty())),
    ])?;
    builder.bind_actions(&[
        ("addPoint", PointSet::add_point),
        ("grabPoint", PointSet::grab_point),
        ("movePoint", PointSet::move_point),
        ("removePoint", |tool, input| remove_points(input, tool.pick_point(input)?.as_slice())),
        ("removeSelected", |tool, input| remove_points(input, &tool.get_selected_points(input)?)),
    ])?;
    Ok(builder.interactor)
}

fn is_point(context: &mut ViewContext<'_>, item: &Occurrence, group: &[relais_scene::EdgeId]) -> bool {
    let is_child = item.path.split_last().is_some_and(|(_, parent_path)| parent_path == group);
    is_child && context.scene.kind(item.graphic) == Ok(Kind::Marker) && context.can_edit(item)
}

fn remove_points(input: &Input<'_>, points: &[Occurrence]) -> CallbackResult {
    let remove = || with_view_context(input.view, |context| points.iter().try_for_each(|point| context.remove(point)));
    Ok(input.stage.transact("Remove point", remove)?)
}

impl PointSet {
    fn pick_point(&self, input: &Input<'_>) -> CallbackResult<Option<Occurrence>> {
        let group = self.draw_state.get_target_group(input)?.path;
        let tolerance = input.scale_for_pointer(PICK_TOLERANCE);
        Ok(with_view_context(input.view, |context| {
            context.find_hit(input.position, tolerance, |context, hit| {
                context.get_occurrence(&hit.path).filter(|item| is_point(context, item, &group))
            })
        })?)
    }

    fn get_selected_points(&self, input: &Input<'_>) -> CallbackResult<Vec<Occurrence>> {
        let group = self.draw_state.get_target_group(input)?.path;
        let selection = input.stage.selection();
        Ok(with_view_context(input.view, |context| {
            Ok(selection.iter().filter(|item| is_point(context, item, &group)).cloned().collect())
        })?)
    }

    fn add_point(&self, input: &Input<'_>) -> CallbackResult {
        let draw_state = &self.draw_state;
        draw_state.shape.take();
        self.offset.set(Vec2::ZERO);
        let marker = input.get_option(MARKER, &draw_state.options)?;
        let size = input.get_option(MARKER_SIZE, &draw_state.options)?;
        draw_state
            .create(input, Shape::marker(draw_state.snap_to_group(input, input.get_world_point())?, marker, size))?;
        draw_state.publish_result(input)
    }

    fn grab_point(&self, input: &Input<'_>) -> CallbackResult {
        let Some(point) = self.pick_point(input)? else { return Ok(()) };
        let position = input.stage.graphic(point.graphic).position()?;
        self.offset.set(self.draw_state.get_target_group(input)?.to_world * position - input.get_world_point());
        self.draw_state.shape.set(Some(point.graphic));
        input.stage.set_step_label("Move point");
        input.stage.set_selection([point]);
        Ok(())
    }

    fn move_point(&self, input: &Input<'_>) -> CallbackResult {
        let Some(point) = self.draw_state.get_current_graphic(input)? else { return Ok(()) };
        Ok(point.set_position(self.draw_state.snap_to_group(input, input.get_world_point() + self.offset.get())?)?)
    }
}
