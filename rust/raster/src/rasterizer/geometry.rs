//! Geometric helpers for the inner loops. Unlike kurbo's, they do not branch, and they define their result for NaN.

use relais_scene::kurbo::{Affine, Point, Rect, Vec2};

/// The minimum in one instruction, where `f64::min` takes three. Returns `b` if either is NaN.
#[inline(always)]
pub(super) fn fast_min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The counterpart of [`fast_min`].
#[inline(always)]
pub(super) fn fast_max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// Clamps `value` to 0..=1. NaN becomes 0.
#[inline(always)]
pub(super) fn clamp_to_unit(value: f32) -> f32 {
    fast_min(fast_max(value, 0.0), 1.0)
}

/// The largest factor by which `transform` scales any length.
#[inline]
pub(super) fn get_max_scale(transform: Affine) -> f64 {
    let [a, b, c, d, ..] = transform.as_coeffs();
    if b == 0.0 && c == 0.0 {
        return fast_max(a.abs(), d.abs());
    }
    (Vec2::new(a + d, b - c).hypot2().sqrt() + Vec2::new(a - d, b + c).hypot2().sqrt()) / 2.0
}

/// Whether `transform` maps axis-aligned rectangles to axis-aligned rectangles.
pub(crate) fn is_axis_aligned(transform: Affine) -> bool {
    let [a, b, c, d, ..] = transform.as_coeffs();
    (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0)
}

/// Whether two rectangles overlap or touch. False if either contains a NaN.
#[inline(always)]
pub(super) fn overlaps(a: Rect, b: Rect) -> bool {
    (a.x0 <= b.x1) & (a.x1 >= b.x0) & (a.y0 <= b.y1) & (a.y1 >= b.y0)
}

/// The bounds of the segment from `a` to `b`.
#[inline(always)]
pub(super) fn get_segment_bounds(a: Point, b: Point) -> Rect {
    Rect::new(fast_min(a.x, b.x), fast_min(a.y, b.y), fast_max(a.x, b.x), fast_max(a.y, b.y))
}

/// The bounds of the transformed `rect`. They contain a NaN if either argument does.
#[inline(always)]
pub(super) fn transform_bounds(transform: Affine, rect: Rect) -> Rect {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let origin = transform * rect.origin();
    let x_side = Vec2::new(a, b) * rect.width();
    let y_side = Vec2::new(c, d) * rect.height();
    let min =
        Vec2::new(fast_min(0.0, x_side.x) + fast_min(0.0, y_side.x), fast_min(0.0, x_side.y) + fast_min(0.0, y_side.y));
    let max =
        Vec2::new(fast_max(0.0, x_side.x) + fast_max(0.0, y_side.x), fast_max(0.0, x_side.y) + fast_max(0.0, y_side.y));
    Rect::new(origin.x + min.x, origin.y + min.y, origin.x + max.x, origin.y + max.y)
}
