//! Rectangles, ellipses, lines, polylines, polygons and freehand strokes. Each is a function of its vertices so far.
//!
//! The document never holds a vertex that only follows the pointer. A line is a preview until it is finished. A
//! polyline or polygon holds its placed vertices, and its segments to the pointer are a preview.

use std::cell::{Cell, RefCell};

use relais_interaction::{CallbackResult, Interactor, Modifiers};
use relais_scene::kurbo::{BezPath, Point, Rect, Vec2};
use relais_scene::{Geometry, Shape};
use relais_stage::{Result, View};

use super::{DrawState, Figure, RADIUS};
use crate::builder::stock_file;
use crate::input::Input;
use crate::snap;

/// The distance, in logical pixels, within which a click hits a vertex.
const VERTEX_HIT_RADIUS: f64 = 6.0;
/// The minimum distance, in logical pixels, between the points of a freehand stroke.
const STROKE_SPACING: f64 = 2.0;

struct Drawing {
    draw_state: DrawState,
    /// The placed vertices, in the group's coordinates.
    vertices: RefCell<Vec<Point>>,
    /// The vertex at the pointer that the preview shows, in the group's coordinates.
    pending_vertex: Cell<Option<Point>>,
}

impl AsRef<DrawState> for Drawing {
    fn as_ref(&self) -> &DrawState {
        &self.draw_state
    }
}

pub(super) fn build(draw_state: DrawState, view: &View) -> Result<Interactor> {
    let options = draw_state.options.clone();
    let pattern = match options.figure {
        Figure::Line => stock_file!("Line.xml"),
        Figure::Polyline | Figure::Polygon => stock_file!("Chain.xml"),
        _ => stock_file!("Drag.xml"),
    };
    let drawing = Drawing { draw_state, vertices: RefCell::default(), pending_vertex: Cell::default() };
    let builder = options.create_builder(view, [pattern, stock_file!("DrawConfig.xml")], drawing)?;
    builder.bind_conditions(&[
        ("nearFirst", |tool, input| tool.is_near(input, <[Point]>::first)),
        ("nearEnd", |tool, input| {
            let closes_polygon = tool.figure() == Figure::Polygon && tool.is_near(input, <[Point]>::first)?;
            Ok(closes_polygon || tool.is_near(input, <[Point]>::last)?)
        }),
        ("complete", |tool, _| Ok(tool.vertices.borrow().len() > 1 + usize::from(tool.figure() == Figure::Polygon))),
        ("hasVertices", |tool, _| Ok(tool.vertices.borrow().len() > 1)),
    ])?;
    builder.bind_actions(&[
        ("begin", Drawing::begin),
        ("create", Drawing::create),
        ("follow", Drawing::follow),
        ("addVertex", Drawing::add_vertex),
        ("dropVertex", |tool, _| {
            tool.vertices.borrow_mut().pop();
            Ok(())
        }),
        ("settle", |tool, input| tool.update(input, None)),
        ("tap", Drawing::draw_dot),
        ("finish", Drawing::finish),
    ])?;
    Ok(builder.interactor)
}

impl Drawing {
    fn figure(&self) -> Figure {
        self.draw_state.options.figure
    }

    fn begin(&self, input: &Input<'_>) -> CallbackResult {
        self.draw_state.shape.take();
        self.vertices.take();
        self.pending_vertex.take();
        self.add_vertex(input)
    }

    fn create(&self, input: &Input<'_>) -> CallbackResult {
        if self.figure() == Figure::Line {
            Ok(())
        } else {
            self.draw_state.create(input, self.create_shape(input, None)?)
        }
    }

    fn add_vertex(&self, input: &Input<'_>) -> CallbackResult {
        let point = self.get_next_vertex(input)?;
        self.vertices.borrow_mut().push(point);
        Ok(())
    }

    /// The vertex that a click would add, after snapping.
    fn get_next_vertex(&self, input: &Input<'_>) -> CallbackResult<Point> {
        let to_world = self.draw_state.get_target_group(input)?.to_world;
        let last = self.vertices.borrow().last().copied();
        match (self.figure(), last) {
            (Figure::Freehand, _) => Ok(to_world.inverse() * input.get_world_point()),
            (Figure::Line | Figure::Polyline | Figure::Polygon, Some(last)) if input.is_held(Modifiers::SHIFT) => {
                Ok(to_world.inverse() * snap::to_direction(to_world * last, input.get_world_point()))
            }
            _ => self.draw_state.snap_to_group(input, input.get_world_point()),
        }
    }

    /// The distance, in logical pixels, from the selected vertex to the pointer or to the next vertex, whichever is
    /// less.
    fn get_vertex_distance(
        &self,
        input: &Input<'_>,
        select_vertex: fn(&[Point]) -> Option<&Point>,
    ) -> CallbackResult<f64> {
        let Some(vertex) = select_vertex(&self.vertices.borrow()).copied() else { return Ok(f64::INFINITY) };
        let to_view = input.view.camera().transform() * self.draw_state.get_target_group(input)?.to_world;
        Ok((to_view * vertex)
            .distance(input.position)
            .min((to_view * vertex).distance(to_view * self.get_next_vertex(input)?)))
    }

    fn is_near(&self, input: &Input<'_>, select_vertex: fn(&[Point]) -> Option<&Point>) -> CallbackResult<bool> {
        Ok(self.get_vertex_distance(input, select_vertex)? <= input.scale_for_pointer(VERTEX_HIT_RADIUS))
    }

    fn follow(&self, input: &Input<'_>) -> CallbackResult {
        if self.figure() == Figure::Freehand && self.get_vertex_distance(input, <[Point]>::last)? >= STROKE_SPACING {
            self.add_vertex(input)?;
        }
        self.update(input, Some(self.get_next_vertex(input)?))
    }

    /// Updates the document and the preview for the placed vertices and the `next` one, which is at the pointer.
    fn update(&self, input: &Input<'_>, next: Option<Point>) -> CallbackResult {
        match self.figure() {
            Figure::Line => {}
            Figure::Polyline | Figure::Polygon => self.update_graphic(input, None)?,
            _ => return self.update_graphic(input, next),
        }
        self.pending_vertex.set(next);
        let vertices = self.vertices.borrow().clone();
        let closing_vertex = vertices.first().filter(|_| self.figure() == Figure::Polygon && vertices.len() > 1);
        let (Some(last), Some(next)) = (vertices.last(), next) else {
            self.draw_state.preview.clear();
            return Ok(());
        };
        self.draw_state.show_preview(input, Shape::polyline([*last, next].into_iter().chain(closing_vertex.copied())))
    }

    fn update_graphic(&self, input: &Input<'_>, next: Option<Point>) -> CallbackResult {
        let Some(graphic) = self.draw_state.get_current_graphic(input)? else { return Ok(()) };
        let shape = self.create_shape(input, next)?;
        graphic.set_position(shape.position)?;
        Ok(graphic.set_geometry(shape.geometry)?)
    }

    fn create_shape(&self, input: &Input<'_>, next: Option<Point>) -> CallbackResult<Shape> {
        let mut points: Vec<_> = self.vertices.borrow().iter().copied().chain(next).collect();
        points.dedup();
        let (&first, &last) =
            points.first().zip(points.last()).ok_or("the figure has no vertex: the action `begin` must run first")?;
        let create_boxed_shape = |geometry: &dyn Fn(Rect) -> Geometry| {
            let mut span = last - first;
            if input.is_held(Modifiers::SHIFT) {
                let side = span.x.abs().max(span.y.abs());
                span = Vec2::new(side.copysign(span.x), side.copysign(span.y));
            }
            let rect =
                Rect::from_points(if input.is_held(Modifiers::ALT) { first - span } else { first }, first + span);
            Shape::new(geometry(rect)).translated(rect.origin().to_vec2())
        };
        Ok(match self.figure() {
            Figure::Rect => match input.get_option(RADIUS, &self.draw_state.options)? {
                0.0 => create_boxed_shape(&|rect| Geometry::Rect(rect.size())),
                radius => create_boxed_shape(&|rect| Geometry::RoundedRect(rect.size(), radius)),
            },
            Figure::Ellipse => create_boxed_shape(&|rect| Geometry::Ellipse(rect.size())),
            Figure::Polygon => Shape::polygon(points),
            Figure::Polyline => Shape::polyline(points),
            Figure::Freehand => Shape::path(create_smooth_path(&points, first, last)),
            Figure::Line => Shape::line(first, last),
            Figure::Arrow | Figure::Points => unreachable!("`DrawTool::build` gives these figures to other modules"),
        })
    }

    /// A click with the freehand tool draws a dot.
    fn draw_dot(&self, input: &Input<'_>) -> CallbackResult {
        if self.figure() != Figure::Freehand {
            return Ok(());
        }
        let end = input.view.camera().to_world(input.position + Vec2::new(0.1, 0.0));
        let end = self.draw_state.get_target_group(input)?.to_world.inverse() * end;
        self.draw_state.create(input, self.create_shape(input, Some(end))?)?;
        self.draw_state.finish(input)
    }

    /// Discards a rectangle or an ellipse with no area, which snapping can produce.
    fn finish(&self, input: &Input<'_>) -> CallbackResult {
        match (self.figure(), self.pending_vertex.take()) {
            (Figure::Line, next) => self.draw_state.create(input, self.create_shape(input, next)?)?,
            (_, Some(next)) => self.update_graphic(input, Some(next))?,
            (_, None) => {}
        }
        let size = self.draw_state.get_current_graphic(input)?.map(|shape| shape.size()).transpose()?;
        if matches!(self.figure(), Figure::Rect | Figure::Ellipse) && size.is_some_and(|size| size.is_zero_area()) {
            input.stage.roll_back(input.interactor_id())?;
        }
        self.draw_state.finish(input)
    }
}

/// Curves through the midpoints between the samples, with the samples as control points.
fn create_smooth_path(points: &[Point], first: Point, last: Point) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(first);
    points.windows(2).skip(1).for_each(|pair| path.quad_to(pair[0], pair[0].midpoint(pair[1])));
    path.line_to(last);
    path
}
