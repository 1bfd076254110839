//! Polygonal areas for picking.

use kurbo::{Affine, Point, Rect};

use crate::Primitive;
use crate::spatial::{EMPTY_RECT, for_each_contour, rects_overlap, scale_range, segments, square_around, union_rects};

/// How the segment counts towards the winding number of `point`.
#[inline]
pub(super) fn winding_contribution(a: Point, b: Point, point: Point) -> i32 {
    let side = (b - a).cross(point - a);
    i32::from((a.y <= point.y) & (point.y < b.y) & (side > 0.0))
        - i32::from((b.y <= point.y) & (point.y < a.y) & (side < 0.0))
}

pub(super) fn segments_intersect((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    let straddles = |a: Point, b: Point, c: Point, d: Point| (b - a).cross(c - a) * (b - a).cross(d - a) <= 0.0;
    rects_overlap(Rect::from_points(a, b), Rect::from_points(c, d)) && straddles(a, b, c, d) && straddles(c, d, a, b)
}

/// An area in device pixels, by the non-zero rule.
pub(super) struct Region {
    pub edges: Vec<(Point, Point)>,
    pub bounds: Rect,
    is_rect: bool,
}

impl Region {
    pub fn new(shape: Primitive<'_>, transform: Affine) -> Self {
        let mut edges = Vec::new();
        for_each_contour(shape, scale_range(transform).1, |points, _| {
            edges.extend(segments(points, true).map(|(a, b)| (transform * a, transform * b)));
        });
        let bounds = edges.iter().fold(EMPTY_RECT, |bounds, (a, _)| union_rects(bounds, Rect::from_points(*a, *a)));
        let [_, b, c, ..] = transform.as_coeffs();
        Self { edges, bounds, is_rect: matches!(shape, Primitive::Rect(_)) && b == 0.0 && c == 0.0 }
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        rects_overlap(self.bounds, square_around(point, 0.0))
            && (self.is_rect || self.edges.iter().map(|(a, b)| winding_contribution(*a, *b, point)).sum::<i32>() != 0)
    }

    /// `true` if `rect` is entirely inside and `false` if it is entirely outside, if that is cheap to decide.
    #[inline]
    pub fn classify_rect(&self, rect: Rect) -> Option<bool> {
        if !rects_overlap(self.bounds, rect) {
            Some(false)
        } else if self.is_rect {
            self.bounds.contains_rect(rect).then_some(true)
        } else {
            let is_near_border = self.edges.iter().any(|(a, b)| rects_overlap(Rect::from_points(*a, *b), rect));
            (!is_near_border).then(|| self.contains(rect.origin()))
        }
    }

    /// Whether this is an axis-aligned rectangle, and so equals its bounds.
    pub fn is_rect(&self) -> bool {
        self.is_rect
    }
}
