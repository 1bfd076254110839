//! Exact tests of a point or a region against what a shape paints.
//!
//! A fill is a set of closed contours. A stroke is a union of convex pieces: one for each segment, join and cap.
//! Both are mapped to device pixels and tested edge by edge. The gaps between dashes count as part of the line.

use kurbo::{Affine, Cap, Join, Point, Rect, Vec2};
use peniko::{Fill, ImageBrush};

use super::region::{Region, segments_intersect, winding_contribution};
use crate::spatial::{for_each_contour, map_rect, rect_corners, rects_overlap, scale_range, segments, square_around};
use crate::{DrawContext, DrawingKit, GlyphRun, PaintRef, Pen, Primitive, StyleRef};

#[inline]
fn distance_squared_to_segment(a: Point, b: Point, point: Point) -> f64 {
    let along = b - a;
    let to_point = point - a;
    let fraction = along.dot(to_point) / along.hypot2();
    (to_point - along * if fraction > 0.0 { fraction.min(1.0) } else { 0.0 }).hypot2()
}

#[derive(Clone, Copy)]
pub(super) enum Probe<'a> {
    /// A point and a tolerance.
    Point(Point, f64),
    Region(&'a Region),
}

/// A drawing kit that tests what is drawn against a probe.
pub(super) struct HitTester<'a> {
    probe: Probe<'a>,
    bounds: Rect,
    /// A point of the probe. If no edge touches the probe, this decides whether all of it is inside a contour.
    sample: Point,
    distance_squared: f64,
    /// Whether some paint lies outside the region.
    pub has_paint_outside: bool,
    /// For each open layer, whether its clip excludes the probe.
    excluding_layers: Vec<bool>,
}

impl<'a> HitTester<'a> {
    #[inline]
    pub fn new(probe: Probe<'a>) -> Self {
        let (bounds, sample) = match probe {
            Probe::Point(point, tolerance) => (square_around(point, tolerance), point),
            Probe::Region(region) => (region.bounds, region.edges.first().map_or(Point::ZERO, |edge| edge.0)),
        };
        Self {
            probe,
            bounds,
            sample,
            distance_squared: f64::INFINITY,
            has_paint_outside: false,
            excluding_layers: Vec::new(),
        }
    }

    /// How far the paint is from the probe, if it is within the tolerance.
    #[inline]
    pub fn distance(&self) -> Option<f64> {
        let tolerance = if let Probe::Point(_, tolerance) = self.probe { tolerance } else { 0.0 };
        Some(self.distance_squared.sqrt()).filter(|distance| *distance <= tolerance)
    }

    #[inline]
    fn is_decided(&self) -> bool {
        self.distance_squared == 0.0 && (self.has_paint_outside || matches!(self.probe, Probe::Point(..)))
    }

    /// Tests the edges of a closed contour, and returns its winding number about the sample.
    #[inline]
    fn test_contour(&mut self, points: &[Point], transform: Affine) -> i32 {
        let Some(last) = points.last() else { return 0 };
        let mut a = transform * *last;
        let mut winding_number = 0;
        for b in points.iter().map(|point| transform * *point) {
            winding_number += winding_contribution(a, b, self.sample);
            if !rects_overlap(Rect::from_points(a, b), self.bounds) {
                self.has_paint_outside = true;
            } else if let Probe::Region(region) = self.probe {
                let is_inside = region.contains(a);
                let crosses = region.edges.iter().any(|edge| segments_intersect(*edge, (a, b)));
                self.has_paint_outside |= !is_inside || (crosses && !region.is_rect());
                if is_inside || crosses {
                    self.distance_squared = 0.0;
                }
            } else {
                self.distance_squared = self.distance_squared.min(distance_squared_to_segment(a, b, self.sample));
            }
            a = b;
        }
        winding_number
    }

    #[inline]
    pub fn test_fill(&mut self, shape: Primitive<'_>, rule: Fill, transform: Affine) {
        let mut winding_number = 0;
        for_each_contour(shape, scale_range(transform).1, |points, _| {
            winding_number += self.test_contour(points, transform)
        });
        let is_inside = if rule == Fill::EvenOdd { winding_number % 2 != 0 } else { winding_number != 0 };
        if is_inside {
            self.distance_squared = 0.0;
        }
    }

    fn test_polygon(&mut self, points: &[Point], transform: Affine) {
        if self.test_contour(points, transform) != 0 {
            self.distance_squared = 0.0;
        }
    }

    fn test_stroke(&mut self, shape: Primitive<'_>, pen: &Pen, context: &DrawContext) {
        let scale = scale_range(context.transform).1;
        if !pen.is_screen_sized() {
            return for_each_contour(shape, scale, |points, is_closed| {
                self.test_stroked_contour(points, is_closed, pen, pen.width / 2.0, context.transform);
            });
        }
        for_each_contour(shape, scale, |points, is_closed| {
            let points: Vec<Point> = points.iter().map(|point| context.transform * *point).collect();
            self.test_stroked_contour(&points, is_closed, pen, half_device_width(pen, context), Affine::IDENTITY);
        });
    }

    fn test_stroked_contour(
        &mut self,
        points: &[Point],
        is_closed: bool,
        pen: &Pen,
        half_width: f64,
        transform: Affine,
    ) {
        let cull_rect = map_rect(transform.inverse(), self.bounds)
            .inflate(half_width * pen.stroke_extent(), half_width * pen.stroke_extent());
        let nonempty_segments = || segments(points, is_closed).filter(|(a, b)| a != b);
        let mut previous = if is_closed { nonempty_segments().last() } else { None };
        let direction = |(a, b): (Point, Point)| (b - a) * (half_width / (b - a).hypot2().sqrt());
        for (a, b) in nonempty_segments() {
            let previous_segment = previous.replace((a, b));
            if !rects_overlap(Rect::from_points(a, b), cull_rect) {
                self.has_paint_outside = true;
                continue;
            }
            let along = direction((a, b));
            let side = along.turn_90();
            self.test_polygon(&[a + side, b + side, b - side, a - side], transform);
            if self.is_decided() {
                return;
            }
            match previous_segment {
                _ if !rects_overlap(square_around(a, 0.0), cull_rect) => {}
                Some(previous_segment) => self.test_join(a, direction(previous_segment), along, pen, transform),
                None => self.test_cap(a, -along, pen.cap, transform),
            }
        }
        if let Some(last) = previous.filter(|last| !is_closed && rects_overlap(square_around(last.1, 0.0), cull_rect)) {
            self.test_cap(last.1, direction(last), pen.cap, transform);
        }
    }

    /// `incoming` and `outgoing` are the directions of the two segments, half a width long.
    fn test_join(&mut self, vertex: Point, incoming: Vec2, outgoing: Vec2, pen: &Pen, transform: Affine) {
        if pen.join == Join::Round {
            return self.test_cap(vertex, outgoing, Cap::Round, transform);
        }
        let outwards = if incoming.cross(outgoing) > 0.0 { -1.0 } else { 1.0 };
        let first = incoming.turn_90() * outwards;
        let second = outgoing.turn_90() * outwards;
        let one_plus_cosine = 1.0 + incoming.dot(outgoing) / incoming.hypot2();
        if pen.join == Join::Miter && 2.0 < one_plus_cosine * pen.miter_limit * pen.miter_limit {
            self.test_polygon(
                &[vertex, vertex + first, vertex + (first + second) / one_plus_cosine, vertex + second],
                transform,
            );
        } else {
            self.test_polygon(&[vertex, vertex + first, vertex + second], transform);
        }
    }

    fn test_cap(&mut self, vertex: Point, outgoing: Vec2, cap: Cap, transform: Affine) {
        let side = outgoing.turn_90();
        match cap {
            Cap::Butt => {}
            Cap::Square => self.test_polygon(
                &[vertex + side, vertex + side + outgoing, vertex - side + outgoing, vertex - side],
                transform,
            ),
            Cap::Round => {
                self.test_fill(Primitive::Ellipse(square_around(vertex, outgoing.hypot())), Fill::NonZero, transform)
            }
        }
    }

    /// Tests a point against an ellipse without flattening it. Returns false if that is not possible.
    #[inline]
    fn try_test_ellipse(&mut self, rect: Rect, style: StyleRef<'_>, context: &DrawContext) -> bool {
        let Probe::Point(point, tolerance) = self.probe else { return false };
        let radii = rect.size() / 2.0;
        let offset = context.transform.inverse() * point - rect.center();
        let radius = Vec2::new(offset.x / radii.width, offset.y / radii.height).hypot2().sqrt();
        if radius <= 1.0 && style.fill.is_some() {
            self.distance_squared = 0.0;
            return true;
        }
        let (min_scale, max_scale) = scale_range(context.transform);
        let pen = style.pen;
        let half_width =
            if pen.is_screen_sized() { half_device_width(pen, context) } else { pen.width / 2.0 * max_scale };
        if (radius - 1.0).abs() * radii.min_side() * min_scale > tolerance + half_width {
            return true;
        }
        let is_well_conditioned =
            max_scale - min_scale <= min_scale * 1e-9 && radii.min_side() > radii.max_side() / 16.0;
        if is_well_conditioned && (style.fill.is_some() || style.stroke.is_some()) {
            let half_width = if style.stroke.is_some() { half_width } else { 0.0 };
            let gap = (distance_to_ellipse(radii.to_vec2(), offset) * max_scale - half_width).max(0.0);
            self.distance_squared = self.distance_squared.min(gap * gap);
        }
        is_well_conditioned
    }
}

/// The distance from a point to the outline of an ellipse around the origin. Each step moves to the nearest point of
/// the osculating circle.
fn distance_to_ellipse(radii: Vec2, point: Vec2) -> f64 {
    let point = Vec2::new(point.x.abs(), point.y.abs());
    let focus_squared = radii.x * radii.x - radii.y * radii.y;
    let outline_point = |unit: Vec2| Vec2::new(radii.x * unit.x, radii.y * unit.y);
    let mut unit = Vec2::new(0.5f64.sqrt(), 0.5f64.sqrt());
    for _ in 0..5 {
        let center = Vec2::new(focus_squared * unit.x.powi(3) / radii.x, -focus_squared * unit.y.powi(3) / radii.y);
        let target =
            center + (point - center) * ((outline_point(unit) - center).hypot2() / (point - center).hypot2()).sqrt();
        let next = Vec2::new((target.x / radii.x).clamp(0.0, 1.0), (target.y / radii.y).clamp(0.0, 1.0));
        let next = next / next.hypot2().sqrt();
        unit = if next.is_finite() { next } else { unit };
    }
    (point - outline_point(unit)).hypot2().sqrt()
}

fn half_device_width(pen: &Pen, context: &DrawContext) -> f64 {
    if pen.width == 0.0 { 0.5 } else { pen.width * context.pixel_ratio / 2.0 }
}

impl DrawingKit for HitTester<'_> {
    #[inline]
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        if self.excluding_layers.contains(&true)
            || matches!(shape, Primitive::Ellipse(rect) if self.try_test_ellipse(rect, style, context))
        {
            return;
        }
        // No `..` here: a new style property may change what is hit.
        let StyleRef { fill, fill_rule, stroke, pen } = style;
        if fill.is_some() && !matches!(shape, Primitive::Polyline(_)) {
            self.test_fill(shape, fill_rule, context.transform);
        }
        if stroke.is_some() && !self.is_decided() {
            self.test_stroke(shape, pen, context);
        }
    }

    fn image(&mut self, _: &ImageBrush, context: &DrawContext) {
        if !self.excluding_layers.contains(&true) {
            self.test_polygon(&rect_corners(context.bounds), context.transform);
        }
    }

    /// Text is hit by its box, since glyph outlines are too thin to click.
    fn glyphs(&mut self, _: &GlyphRun, paint: PaintRef<'_>, context: &DrawContext) {
        self.shape(Primitive::Rect(context.bounds), StyleRef::filled(paint), context);
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, _: f32, transform: Affine) {
        self.excluding_layers.push(clip.is_some_and(|clip| !passes_clip(self.probe, clip, transform)));
    }

    fn pop_layer(&mut self) {
        self.excluding_layers.pop();
    }
}

pub(super) fn passes_clip(probe: Probe<'_>, clip: Primitive<'_>, transform: Affine) -> bool {
    let mut tester = HitTester::new(probe);
    tester.test_fill(clip, Fill::NonZero, transform);
    tester.distance().is_some()
}

#[cfg(test)]
mod tests {
    use super::{Vec2, distance_to_ellipse};

    #[test]
    fn the_distance_to_an_ellipse_is_that_to_its_nearest_point() {
        for radii in [Vec2::new(16.0, 1.0), Vec2::new(5.0, 5.0), Vec2::new(4.0, 11.0)] {
            let outline =
                (0..2000).map(|step| Vec2::from_angle(f64::from(step) * std::f64::consts::FRAC_PI_2 / 1999.0));
            let outline: Vec<_> = outline.map(|unit| Vec2::new(unit.x * radii.x, unit.y * radii.y)).collect();
            for point in (0..400).map(|index| Vec2::new(f64::from(index % 20), f64::from(index / 20) * 0.7)) {
                let nearest =
                    outline.iter().map(|outline_point| (*outline_point - point).hypot()).fold(f64::INFINITY, f64::min);
                assert!((distance_to_ellipse(radii, -point) - nearest).abs() < 0.02, "{radii:?} {point:?}");
            }
        }
    }
}
