//! Converts polylines to the outline of their stroke.
//!
//! Segments outside the cull rectangle are skipped. That must not change a visible edge, not even its end points. So
//! only segments shorter than [`StrokeParams::shared_corner_threshold`] share their corner point, and the margin of the
//! cull rectangle is larger than that.

use std::f64::consts::PI;

use relais_scene::Pen;
use relais_scene::kurbo::{Cap, Join, Point, Rect, Vec2};

use super::dash::Dashes;
use super::flatten::{Polylines, Vertex};
use super::geometry::{fast_max, fast_min, get_segment_bounds, overlaps};
use super::outline::Outline;

/// Longer miters are beveled regardless of the pen, which bounds the margin of the cull rectangle.
pub(super) const MAX_MITER_LIMIT: f64 = 1000.0;

/// Polylines with at most this many vertices are stroked without culling.
const CULL_VERTEX_THRESHOLD: usize = 16;

/// Dashing stops once the outline has this many points, far more than a screen can show.
const MAX_DASH_POINTS: usize = 1 << 22;

/// A pen, in the coordinate space of the polylines.
#[derive(Clone, Copy, Debug)]
pub(super) struct StrokeParams<'a> {
    pub pen: &'a Pen,
    pub half_width: f64,
    pub tolerance: f64,
    pub shared_corner_threshold: f64,
    pub cull_rect: Rect,
}

#[derive(Clone, Copy)]
struct Segment {
    direction: Vec2,
    length: f64,
}

impl Segment {
    #[inline(always)]
    fn new(from: Point, to: Point) -> Self {
        let length = (to - from).hypot2().sqrt();
        if length > 1e-150 && length < 1e150 {
            return Self { direction: (to - from) * length.recip(), length };
        }
        // The squared length has overflowed or underflowed.
        let half = to.to_vec2() / 2.0 - from.to_vec2() / 2.0;
        Self { direction: Vec2::from_angle(half.atan2()), length: 2.0 * half.x.hypot(half.y) }
    }
}

#[derive(Debug, Default)]
pub(super) struct Stroker {
    /// The two sides of the stroke, both in the direction of the polyline.
    sides: [Vec<Point>; 2],
    visible_run: Vec<Vertex>,
}

impl Stroker {
    /// Replaces `outline` by the stroke of `polylines`.
    pub fn stroke(
        &mut self,
        polylines: &Polylines,
        params: &StrokeParams<'_>,
        dashes: Option<&Dashes<'_>>,
        outline: &mut Outline,
    ) {
        outline.clear();
        let mut visible_run = std::mem::take(&mut self.visible_run);
        for (vertices, is_closed) in polylines.iter() {
            let is_culled =
                |pair: &[Vertex]| !overlaps(get_segment_bounds(pair[0].point, pair[1].point), params.cull_rect);
            if let Some(dashes) = dashes {
                dashes.split(vertices, params.cull_rect, &mut visible_run, |dash, direction| {
                    self.stroke_open(dash, direction, params, outline);
                    outline.len() < MAX_DASH_POINTS
                });
            } else if vertices.len() > CULL_VERTEX_THRESHOLD
                && let Some(gap) = vertices.windows(2).position(is_culled)
            {
                // A closed polyline is opened at a culled segment, so that its first vertex still gets a join.
                let (before, after) =
                    if is_closed { (&vertices[..=gap], &vertices[gap..]) } else { (&[][..], vertices) };
                visible_run.clear();
                for pair in after.windows(2).chain(before.windows(2)) {
                    if !is_culled(pair) {
                        visible_run.extend_from_slice(&pair[usize::from(!visible_run.is_empty())..]);
                    } else if !visible_run.is_empty() {
                        self.stroke_open(&visible_run, Vec2::ZERO, params, outline);
                        visible_run.clear();
                    }
                }
                self.stroke_open(&visible_run, Vec2::ZERO, params, outline);
            } else if is_closed && vertices.len() > 2 {
                self.stroke_closed(vertices, params, outline);
            } else {
                self.stroke_open(vertices, Vec2::new(1.0, 0.0), params, outline);
            }
        }
        self.visible_run = visible_run;
    }

    fn stroke_closed(&mut self, vertices: &[Vertex], params: &StrokeParams<'_>, outline: &mut Outline) {
        let last = Segment::new(vertices[vertices.len() - 2].point, vertices[0].point);
        self.add_joins(last, vertices, params);
        outline.extend(self.sides[0].drain(..));
        outline.close();
        outline.extend(self.sides[1].drain(..).rev());
        outline.close();
    }

    /// `direction` orients the caps of a polyline that is a single point.
    fn stroke_open(&mut self, vertices: &[Vertex], direction: Vec2, params: &StrokeParams<'_>, outline: &mut Outline) {
        let (Some(start), Some(end)) = (vertices.first(), vertices.last()) else { return };
        let first = match vertices.get(1) {
            Some(second) => Segment::new(start.point, second.point),
            None => Segment::new(Point::ZERO, direction.to_point()),
        };
        let last = self.add_joins(first, &vertices[1..], params);
        add_cap(start.point, -first.direction, params, outline);
        outline.extend(self.sides[0].drain(..));
        add_cap(end.point, last.direction, params, outline);
        outline.extend(self.sides[1].drain(..).rev());
        outline.close();
    }

    /// Adds a join at each vertex but the last. `before` is the incoming segment. Returns the last segment.
    #[inline(always)]
    fn add_joins(&mut self, mut before: Segment, vertices: &[Vertex], params: &StrokeParams<'_>) -> Segment {
        for pair in vertices.windows(2) {
            let after = Segment::new(pair[0].point, pair[1].point);
            self.add_join(&pair[0], before, after, params);
            before = after;
        }
        before
    }

    #[inline(always)]
    fn add_join(&mut self, vertex: &Vertex, before: Segment, after: Segment, params: &StrokeParams<'_>) {
        let point = vertex.point;
        let half = params.half_width;
        let cross = before.direction.cross(after.direction);
        let dot = before.direction.dot(after.direction);
        let outwards = half.copysign(-cross);
        let from = before.direction.turn_90() * outwards;
        let to = after.direction.turn_90() * outwards;
        let miter = (from + to) * (1.0 + dot).recip();
        let shares_corners = fast_max(before.length, after.length) < params.shared_corner_threshold;
        let outer_side = usize::from(outwards < 0.0);

        let inner = &mut self.sides[1 - outer_side];
        let sides_meet =
            dot > -0.999_999 && 2.0 * half * cross.abs() <= (1.0 + dot) * fast_min(before.length, after.length);
        match (sides_meet, shares_corners) {
            (true, true) => inner.push(point - miter),
            (true, false) => inner.extend([point - from, point - miter, point - to]),
            (false, _) => inner.extend([point - from, point, point - to]),
        }

        let outer = &mut self.sides[outer_side];
        let join = if vertex.is_smooth { Join::Round } else { params.pen.join };
        let limit = fast_min(params.pen.miter_limit, MAX_MITER_LIMIT);
        let is_nearly_straight = half * (1.0 - dot) <= params.tolerance * (1.0 + dot) && dot > 0.0;
        let is_mitered = is_nearly_straight || (join == Join::Miter && limit * limit * (1.0 + dot) >= 2.0);
        match (is_mitered, shares_corners) {
            (true, true) => outer.push(point + miter),
            (true, false) => outer.extend([point + from, point + miter, point + to]),
            (false, _) if join == Join::Round => {
                outer.push(point + from);
                outer.extend(flatten_arc(point, from, cross.abs().atan2(dot).copysign(cross), params));
                outer.push(point + to);
            }
            (false, _) => outer.extend([point + from, point + to]),
        }
    }
}

/// Adds the cap of a polyline that ends at `point` in `direction`.
#[inline(always)]
fn add_cap(point: Point, direction: Vec2, params: &StrokeParams<'_>, outline: &mut Outline) {
    let forward = direction * params.half_width;
    let side = forward.turn_90();
    outline.push(point + side);
    match params.pen.cap {
        Cap::Butt => {}
        Cap::Square => outline.extend([point + side + forward, point - side + forward].into_iter()),
        Cap::Round => outline.extend(flatten_arc(point, side, -PI, params)),
    }
    outline.push(point - side);
}

/// The interior points of an arc.
fn flatten_arc(
    center: Point,
    from: Vec2,
    angle: f64,
    params: &StrokeParams<'_>,
) -> impl Iterator<Item = Point> + use<> {
    let segment_count =
        (angle.abs() * fast_max((params.half_width / (4.0 * params.tolerance)).sqrt(), 1.2)) as u16 as usize + 1;
    let (sin, cos) = (angle / segment_count as f64).sin_cos();
    let mut radius = from;
    (1..segment_count).map(move |_| {
        radius = radius * cos + radius.turn_90() * sin;
        center + radius
    })
}
