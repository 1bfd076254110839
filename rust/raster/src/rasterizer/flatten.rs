//! Flattens a shape into polylines.
//!
//! A part of a curve outside the cull rectangle is replaced by its chord, so a curve a million times larger than the
//! view is cheap. The visible parts are split at the same parameters for any cull rectangle.

use std::f64::consts::{PI, TAU};

use relais_scene::Primitive;
use relais_scene::kurbo::{
    Affine, BezPath, CubicBez, ParamCurve, ParamCurveArclen, PathEl, Point, QuadBez, Rect, Vec2,
};

use super::geometry::{fast_max, fast_min, get_max_scale, get_segment_bounds, overlaps};
use super::outline::Outline;

/// A curve is subdivided until it needs at most this many segments.
const MAX_CURVE_SEGMENTS: f64 = 16.0;

/// Subdivision stops once a shape has this many vertices, far more than a screen can show.
const MAX_VERTICES: usize = 1 << 19;

/// An ellipse that needs more segments than this is converted to curves, which can be culled.
const MAX_ELLIPSE_SEGMENTS: f64 = 256.0;

/// The length, as a fraction of one segment, of the extra segment that gives a curve's end its tangent.
const TANGENT_FRACTION: f64 = 1.0 / 1024.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub point: Point,
    /// The distance from the start of its polyline. Computed only for dashes.
    pub distance: f64,
    /// Whether it lies inside a curve, where the pen's join does not apply.
    pub is_smooth: bool,
}

/// Lengths are in the target space of `transform`.
#[derive(Clone, Copy, Debug)]
pub(super) struct FlattenParams {
    pub transform: Option<Affine>,
    pub tolerance: f64,
    /// Geometry outside this rectangle is invisible, even when it is stroked.
    pub cull_rect: Rect,
    pub half_width: f64,
    pub measures_distance: bool,
}

/// Polylines in which consecutive vertices are distinct.
#[derive(Debug, Default)]
pub(super) struct Polylines {
    vertices: Vec<Vertex>,
    /// The end index in `vertices` of each polyline, and whether it is closed. A closed one repeats its first point.
    ends: Vec<(usize, bool)>,
    start: usize,
    path: BezPath,
    pending_curves: Vec<(CubicBez, f64, f64)>,
}

impl Polylines {
    pub fn iter(&self) -> impl Iterator<Item = (&[Vertex], bool)> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |(end, is_closed)| (&self.vertices[std::mem::replace(&mut start, *end)..*end], *is_closed))
    }

    /// Replaces `outline` by the polygons that the polylines enclose.
    pub fn copy_to_outline(&self, outline: &mut Outline) {
        outline.clear();
        for (vertices, _) in self.iter() {
            outline.extend(vertices.iter().map(|vertex| vertex.point));
            outline.close();
        }
    }

    /// Replaces the polylines by those of `shape`. The result is empty if any coordinate is not finite.
    pub fn flatten(&mut self, shape: Primitive<'_>, params: &FlattenParams) {
        self.vertices.clear();
        self.ends.clear();
        self.start = 0;
        let is_finite = match shape {
            Primitive::Rect(Rect { x0, y0, x1, y1 }) => {
                self.add_vertices(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from), true, params)
            }
            Primitive::Polyline(points) => self.add_vertices(points, false, params),
            Primitive::Polygon(points) => self.add_vertices(points, true, params),
            Primitive::Path(path) => self.add_path(path.elements(), params),
            Primitive::RoundedRect(_, radius) if radius.is_nan() => false,
            Primitive::Ellipse(rect) if self.try_add_small_ellipse(rect, params) => true,
            Primitive::Ellipse(_) | Primitive::RoundedRect(..) => {
                let mut path = std::mem::take(&mut self.path);
                path.truncate(0);
                let tolerance = params.tolerance / 4.0 / params.transform.map_or(1.0, get_max_scale);
                shape.append_to(&mut path, tolerance);
                let is_finite = self.add_path(path.elements(), params);
                self.path = path;
                is_finite
            }
        };
        if !is_finite {
            self.ends.clear();
        }
    }

    fn add_vertices(&mut self, points: &[Point], is_closed: bool, params: &FlattenParams) -> bool {
        let mut is_finite = true;
        self.vertices.reserve(points.len() + 1);
        for point in points {
            let point = params.map_point(*point);
            is_finite &= point.is_finite();
            self.line_to(point, params);
        }
        self.end_polyline(is_closed, params);
        is_finite
    }

    fn try_add_small_ellipse(&mut self, rect: Rect, params: &FlattenParams) -> bool {
        let radii = rect.abs().size().to_vec2() / 2.0;
        let radius = fast_max(radii.x, radii.y) * params.transform.map_or(1.0, get_max_scale);
        // The segments cross the curve instead of being chords, which preserves the area and reduces the error by a
        // third.
        let segment_count = PI * (radius / (3.0 * params.tolerance)).sqrt();
        if !(segment_count <= MAX_ELLIPSE_SEGMENTS && radii.is_finite() && params.map_point(rect.center()).is_finite())
        {
            return false;
        }
        let segment_count = (segment_count as usize / 4 + 1).max(2) * 4;
        let angle = TAU / segment_count as f64;
        let (sin, cos) = angle.sin_cos();
        let mut unit = Vec2::new((angle / sin).sqrt(), 0.0);
        for _ in 0..segment_count {
            self.line_to(params.map_point(rect.center() + Vec2::new(unit.x * radii.x, unit.y * radii.y)), params);
            unit = Vec2::new(unit.x * cos - unit.y * sin, unit.x * sin + unit.y * cos);
        }
        self.end_polyline(true, params);
        self.vertices.iter_mut().for_each(|vertex| vertex.is_smooth = true);
        true
    }

    fn add_path(&mut self, elements: &[PathEl], params: &FlattenParams) -> bool {
        let mut first = Point::ZERO;
        let mut current = Point::ZERO;
        for element in elements {
            let element = params.transform.map_or(*element, |transform| transform * *element);
            if !element.is_finite() {
                return false;
            }
            if self.vertices.len() == self.start && !matches!(element, PathEl::MoveTo(_) | PathEl::ClosePath) {
                self.line_to(current, params);
            }
            match element {
                PathEl::MoveTo(point) => {
                    self.end_polyline(false, params);
                    first = point;
                }
                PathEl::LineTo(point) => self.line_to(point, params),
                PathEl::QuadTo(a, b) => self.add_curve(QuadBez::new(current, a, b).raise(), params),
                PathEl::CurveTo(a, b, c) => self.add_curve(CubicBez::new(current, a, b, c), params),
                PathEl::ClosePath => self.end_polyline(true, params),
            }
            current = element.end_point().unwrap_or(first);
        }
        self.end_polyline(false, params);
        true
    }

    fn add_curve(&mut self, curve: CubicBez, params: &FlattenParams) {
        let size = get_control_bounds(&curve).size().max_side();
        let tolerance = fast_max(size * 1e-13, params.tolerance);
        let start = self.vertices.last().map_or(0.0, |vertex| vertex.distance);
        let vertex = |point, t: f64| {
            let length = || curve.subsegment(0.0..t).arclen(fast_max(size * 1e-9, tolerance / 4.0));
            let distance = if params.measures_distance && size < 1e150 { start + length() } else { 0.0 };
            Vertex { point, distance, is_smooth: t < 1.0 }
        };
        // With a wide pen, caps and joins that follow a chord instead of the tangent are visibly wrong.
        let needs_tangents = params.half_width > 16.0 * tolerance;
        self.pending_curves.push((curve, 0.0, 1.0));
        while let Some((subcurve, t0, t1)) = self.pending_curves.pop() {
            let CubicBez { p0, p1, p2, p3 } = subcurve;
            let max_second_difference =
                fast_max(((p2 - p1) - (p1 - p0)).hypot2(), ((p3 - p2) - (p2 - p1)).hypot2()).sqrt();
            let segment_count = if overlaps(get_control_bounds(&subcurve), params.cull_rect) {
                (0.75 * max_second_difference / tolerance).sqrt()
            } else {
                0.0
            };
            if segment_count > MAX_CURVE_SEGMENTS && t1 - t0 > 1e-15 && self.vertices.len() < MAX_VERTICES {
                let halves = subcurve.subdivide();
                let middle = t0.midpoint(t1);
                self.pending_curves.extend([(halves.1, middle, t1), (halves.0, t0, middle)]);
                continue;
            }
            let segment_count = fast_min(segment_count, MAX_CURVE_SEGMENTS) as usize + 1;
            let step = 1.0 / segment_count as f64;
            let start_tangent = (needs_tangents && t0 == 0.0).then_some(step * TANGENT_FRACTION);
            let end_tangent = (needs_tangents && t1 == 1.0).then_some(1.0 - step * TANGENT_FRACTION);
            for t in
                start_tangent.into_iter().chain((1..segment_count).map(|index| index as f64 * step)).chain(end_tangent)
            {
                self.push(vertex(subcurve.eval(t), t0 + (t1 - t0) * t));
            }
            self.push(vertex(p3, t1));
        }
    }

    #[inline(always)]
    fn line_to(&mut self, point: Point, params: &FlattenParams) {
        let distance = match self.vertices[self.start..].last() {
            Some(last) if params.measures_distance => last.distance + (point - last.point).hypot2().sqrt(),
            _ => 0.0,
        };
        self.push(Vertex { point, distance, is_smooth: false });
    }

    #[inline(always)]
    fn push(&mut self, vertex: Vertex) {
        match self.vertices[self.start..].last_mut() {
            Some(last) if last.point == vertex.point => last.is_smooth &= vertex.is_smooth,
            _ => self.vertices.push(vertex),
        }
    }

    fn end_polyline(&mut self, is_closed: bool, params: &FlattenParams) {
        let Some(first) = self.vertices.get(self.start).map(|vertex| vertex.point) else { return };
        if is_closed {
            // A closed arc misses its start by a rounding error, which would give a segment of arbitrary direction.
            if let [_, .., last] = &mut self.vertices[self.start..]
                && (last.point - first).hypot2() < (params.tolerance * 1e-4).powi(2)
            {
                self.vertices.pop();
            }
            self.line_to(first, params);
        }
        self.start = self.vertices.len();
        self.ends.push((self.start, is_closed));
    }
}

impl FlattenParams {
    #[inline(always)]
    fn map_point(&self, point: Point) -> Point {
        self.transform.map_or(point, |transform| transform * point)
    }
}

fn get_control_bounds(curve: &CubicBez) -> Rect {
    let a = get_segment_bounds(curve.p0, curve.p1);
    let b = get_segment_bounds(curve.p2, curve.p3);
    Rect::new(fast_min(a.x0, b.x0), fast_min(a.y0, b.y0), fast_max(a.x1, b.x1), fast_max(a.y1, b.y1))
}
