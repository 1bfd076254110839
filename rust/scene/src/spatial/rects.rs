//! Operations on rectangles and transforms that handle empty rectangles and overflow.

use kurbo::{Affine, Point, Rect};

/// Contains no point, and is the identity of [`union_rects`].
pub(crate) const EMPTY_RECT: Rect = Rect::new(f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY);

/// Whether `rect` contains no point. A rectangle with an area of 0 does contain points.
#[inline]
pub(crate) fn is_empty_rect(rect: Rect) -> bool {
    !(rect.x0 <= rect.x1 && rect.y0 <= rect.y1)
}

#[inline]
pub(crate) fn union_rects(a: Rect, b: Rect) -> Rect {
    let fast_min = |a: f64, b: f64| if b < a { b } else { a };
    let fast_max = |a: f64, b: f64| if b > a { b } else { a };
    Rect::new(fast_min(a.x0, b.x0), fast_min(a.y0, b.y0), fast_max(a.x1, b.x1), fast_max(a.y1, b.y1))
}

/// Whether the rectangles have a point in common, borders included.
#[inline]
pub(crate) fn rects_overlap(a: Rect, b: Rect) -> bool {
    (a.x0 <= b.x1) & (b.x0 <= a.x1) & (a.y0 <= b.y1) & (b.y0 <= a.y1)
}

#[inline]
pub(crate) fn square_around(center: Point, radius: f64) -> Rect {
    Rect::new(center.x - radius, center.y - radius, center.x + radius, center.y + radius)
}

/// The bounds of a transformed rectangle, clamped so that an overflow cannot become NaN in an ancestor.
#[inline]
pub(crate) fn map_rect(transform: Affine, rect: Rect) -> Rect {
    const MAX_COORDINATE: f64 = 1e150;
    if is_empty_rect(rect) {
        return EMPTY_RECT;
    }
    let [a, b, c, d, e, f] = transform.as_coeffs();
    let scale_interval = |factor: f64, low: f64, high: f64| {
        if factor >= 0.0 { (factor * low, factor * high) } else { (factor * high, factor * low) }
    };
    let ax = scale_interval(a, rect.x0, rect.x1);
    let bx = scale_interval(b, rect.x0, rect.x1);
    let cy = scale_interval(c, rect.y0, rect.y1);
    let dy = scale_interval(d, rect.y0, rect.y1);
    let clamp_low = |value: f64| if value > -MAX_COORDINATE { value.min(MAX_COORDINATE) } else { -MAX_COORDINATE };
    let clamp_high = |value: f64| if value < MAX_COORDINATE { value.max(-MAX_COORDINATE) } else { MAX_COORDINATE };
    Rect::new(
        clamp_low(ax.0 + cy.0 + e),
        clamp_low(bx.0 + dy.0 + f),
        clamp_high(ax.1 + cy.1 + e),
        clamp_high(bx.1 + dy.1 + f),
    )
}

/// Whether `transform` is finite and invertible.
#[inline]
pub(crate) fn is_drawable(transform: Affine) -> bool {
    transform.is_finite() && transform.determinant().is_normal()
}

/// The minimum and the maximum factor by which `transform` scales a length.
pub(crate) fn scale_range(transform: Affine) -> (f64, f64) {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let length = |x: f64, y: f64| (x * x + y * y).sqrt();
    let max_scale = (length(a + d, b - c) + length(a - d, b + c)) / 2.0;
    (transform.determinant().abs() / max_scale, max_scale)
}
