//! The select tool's outlines and handles in the overlay, and its hover handling.

use std::cell::RefCell;
use std::sync::Arc;

use relais_interaction::{CallbackResult, Cursor, EventClass, Interactor, Observed, Routing, Taker, signal};
use relais_scene::kurbo::{Ellipse, Point, Shape as _};
use relais_scene::{Geometry, GraphicId, Kind, MarkerShape, Paint, Pen, Result, Shape, Style};
use relais_stage::{Occurrence, View};

use super::handles::{HANDLE_HIT_RADIUS, Handle, HandleRole};
use super::{COLOR, HOVER_ENABLED, Selector};
use crate::options::MODAL;
use crate::view_context::{PICK_TOLERANCE, ViewContext, with_view_context};

/// A larger selection shows its box alone.
const MAX_OUTLINES: usize = 500;
const WHITE: Paint = Paint::rgb(255, 255, 255);
const GUIDE_COLOR: Paint = Paint::rgb(0xf4, 0x3f, 0x5e);

/// A list of shapes in a view's overlay. An update edits only the shapes that have changed.
pub(super) struct OverlayBuilder {
    view: View,
    entries: RefCell<Vec<(GraphicId, Shape)>>,
}

impl OverlayBuilder {
    pub fn new(view: &View) -> Self {
        Self { view: view.clone(), entries: RefCell::default() }
    }

    fn show(&self, shapes: Vec<Shape>) -> relais_stage::Result {
        if self.entries.borrow().iter().map(|(_, shape)| shape).eq(&shapes) {
            return Ok(());
        }
        self.view.with_overlay(|scene, overlay| {
            let entries = &mut *self.entries.borrow_mut();
            // The app may have cleared the overlay.
            entries.retain(|(id, _)| scene.contains(*id));
            entries.split_off(shapes.len().min(entries.len())).into_iter().try_for_each(|(id, _)| scene.remove(id))?;
            for (index, shape) in shapes.into_iter().enumerate() {
                match entries.get_mut(index) {
                    Some((_, old)) if *old == shape => {}
                    Some((id, old)) => {
                        scene.set_position(*id, shape.position)?;
                        scene.set_geometry(*id, shape.geometry.clone())?;
                        scene.set_style(*id, shape.style.clone())?;
                        *old = shape;
                    }
                    None => entries.push((scene.add(overlay, shape.clone())?, shape)),
                }
            }
            Ok(())
        })
    }
}

impl Drop for OverlayBuilder {
    fn drop(&mut self) {
        // A closed view has freed its overlay.
        _ = self.show(Vec::new());
    }
}

fn create_line_style(paint: &Paint, width: f64) -> Style {
    Style::stroked(paint.clone(), width).with_pen(Pen::cosmetic(width))
}

/// The outline of what an occurrence shows, in the world.
fn create_outline(context: &mut ViewContext<'_>, item: &Occurrence) -> Result<Shape> {
    let Occurrence { graphic, path } = context.resolve_instances(item)?;
    if let Ok(points) = context.scene.points(graphic) {
        let to_world = context.get_parent_transform(&path)?;
        let points = points.into_iter().map(|point| to_world * point);
        let is_closed = context.scene.kind(graphic)? == Kind::Polygon;
        return Ok(if is_closed { Shape::polygon(points) } else { Shape::polyline(points) });
    }
    let to_world = context.get_world_transform(&path)?;
    let rect = context.scene.local_bounds(graphic)?;
    let tolerance = rect.size().max_side().max(f64::MIN_POSITIVE) * 1e-4;
    Ok(Shape::path(match context.scene.geometry(graphic) {
        Ok(Geometry::Marker(_, size)) => {
            return Ok(Shape::marker(to_world * Point::ZERO, MarkerShape::Circle, size + 7.0));
        }
        Ok(Geometry::Ellipse(_)) => to_world * Ellipse::from_rect(rect).to_path(tolerance),
        Ok(Geometry::RoundedRect(_, radius)) => to_world * rect.to_rounded_rect(radius).to_path(tolerance),
        Ok(Geometry::Path(path)) => to_world * Arc::unwrap_or_clone(path),
        _ => to_world * rect.to_path(tolerance),
    }))
}

impl Selector {
    /// Whether the tool receives events, and no modal tool in a higher layer is enabled.
    fn is_active_tool(&self, interactor: &Interactor) -> CallbackResult<bool> {
        let dispatcher = self.view.dispatcher();
        let layer = interactor.layer()?;
        let is_enabled = |tool: &Interactor| {
            tool.is_enabled() == Ok(true) && tool.name().is_ok_and(|name| !dispatcher.is_name_disabled(&name))
        };
        let is_modal_above = |tool: &Interactor| {
            tool.layer().is_ok_and(|tool_layer| tool_layer > layer)
                && MODAL.read(tool, &false).unwrap_or(false)
                && is_enabled(tool)
        };
        let tools = dispatcher.tools()?;
        let routing = dispatcher.routing()?;
        let is_present = tools.iter().any(|tool| tool.id() == interactor.id());
        let receives_events = matches!(routing, Routing::Hybrid | Routing::InteractorsOnly);
        Ok(is_present && receives_events && is_enabled(interactor) && !tools.iter().any(is_modal_above))
    }

    pub(super) fn update_overlay(&self, interactor: &Interactor) -> CallbackResult {
        let stage = self.view.stage()?;
        let selection = stage.selection();
        let hovered = stage.hovered();
        let feedback = self.feedback.borrow();
        if selection.is_empty() && hovered.is_none() && feedback.band.is_none() {
            return Ok(self.overlay.show(Vec::new())?);
        }
        let color = COLOR.read(interactor, &self.options)?;
        let outlined = selection.iter().filter(|_| selection.len() <= MAX_OUTLINES);
        let mut shapes = with_view_context(&self.view, |context| {
            let items: Vec<_> = outlined.chain(&hovered).filter(|item| context.is_visible(item)).collect();
            let style = create_line_style(&color, 1.5);
            items
                .into_iter()
                .map(|item| Ok(create_outline(context, item)?.with_style(style.clone())))
                .collect::<Result<Vec<_>>>()
        })?;
        shapes.extend(feedback.band.map(|band| {
            let pen = Pen::cosmetic(1.0).with_dashes([4.0, 3.0]);
            Shape::polygon(band).with_style(create_line_style(&color, 1.0).with_pen(pen))
        }));
        shapes.extend(
            feedback
                .guides
                .iter()
                .map(|line| Shape::line(line.p0, line.p1).with_style(create_line_style(&GUIDE_COLOR, 1.0))),
        );
        if feedback.band.is_none() && !feedback.is_moving && self.is_active_tool(interactor)? {
            self.add_frame(interactor, &color, &mut shapes)?;
        }
        Ok(self.overlay.show(shapes)?)
    }

    fn add_frame(&self, interactor: &Interactor, color: &Paint, shapes: &mut Vec<Shape>) -> CallbackResult {
        let Some(frame) = self.get_frame()? else { return Ok(()) };
        let camera = self.view.camera();
        let handle_options = self.get_handle_options(interactor)?;
        let get_view_point = |fraction: (f64, f64)| {
            camera.to_world(frame.get_view_point(fraction.into(), camera.transform(), handle_options))
        };
        if frame.has_box() {
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(get_view_point);
            shapes.push(Shape::polygon(corners).with_style(create_line_style(color, 1.0)));
        }
        for Handle { role, position } in frame.list_handles(camera.transform(), handle_options) {
            let position = camera.to_world(position);
            let (marker, size, fill) = match role {
                HandleRole::Resize(_) => (MarkerShape::Square, 7.0, WHITE),
                HandleRole::Rotate | HandleRole::Vertex(_) => (MarkerShape::Circle, 8.0, WHITE),
                HandleRole::NewVertex(_) => (MarkerShape::Circle, 4.0, color.clone()),
            };
            if role == HandleRole::Rotate {
                shapes
                    .push(Shape::line(get_view_point((0.5, 0.0)), position).with_style(create_line_style(color, 1.0)));
            }
            shapes
                .push(Shape::marker(position, marker, size).with_style(create_line_style(color, 1.25).with_fill(fill)));
        }
        Ok(())
    }

    /// Hovering is an observer, so that moves still reach other tools and legacy handlers.
    pub(super) fn observe_event(&self, interactor: &Interactor, observed: &Observed<'_>) -> CallbackResult {
        let event = observed.event;
        let is_hover = event.class == EventClass::MOVE && event.buttons.is_empty();
        if event.signal() == Some(signal::LEAVE) || (event.is_press() && event.pointer.is_finger()) {
            self.view.stage()?.set_hovered(None);
        } else if is_hover && !matches!(observed.taker, Taker::Interactor(_)) && self.is_active_tool(interactor)? {
            let handle = self.pick_handle_at(interactor, event.position, HANDLE_HIT_RADIUS)?;
            let highlights = handle.is_none() && HOVER_ENABLED.read(interactor, &self.options)?;
            let item =
                if highlights { self.pick_shape_at(interactor, event.position, PICK_TOLERANCE, 0)? } else { None };
            self.view.stage()?.set_hovered(item);
            let frame = if handle.is_some() { self.get_frame()? } else { None };
            let to_view = || self.view.camera().transform();
            self.show_cursor(handle.zip(frame).map(|(handle, frame)| frame.get_cursor(handle.role, to_view())));
        } else if is_hover {
            self.show_cursor(None);
        }
        Ok(())
    }

    /// Sets or clears the cursor, but does not clear a cursor that other code has set since.
    fn show_cursor(&self, cursor: Option<Cursor>) {
        let dispatcher = self.view.dispatcher();
        let previous_cursor = self.cursor.replace(cursor);
        if cursor.is_some() || (previous_cursor.is_some() && dispatcher.cursor() == previous_cursor) {
            dispatcher.set_cursor(cursor);
        }
    }
}
