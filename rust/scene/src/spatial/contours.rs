//! Flattens outlines into polylines.

use kurbo::{PathEl, Point, Rect};

use crate::Primitive;

/// Calls `visit` with each contour of an outline as a polyline, and whether it is closed.
pub(crate) fn for_each_contour(shape: Primitive<'_>, scale: f64, mut visit: impl FnMut(&[Point], bool)) {
    match shape {
        Primitive::Polyline(points) => visit(points, false),
        Primitive::Polygon(points) => visit(points, true),
        Primitive::Rect(rect) => visit(&rect_corners(rect), true),
        _ => {
            let size = shape.bounds().size().max_side();
            let tolerance = (0.02 / scale).min(size * 1e-3).max(size * 1e-9).max(f64::MIN_POSITIVE);
            let path = shape.to_path(tolerance);
            // Flattening squares the distances between control points, and an overflow would request infinitely many
            // segments.
            if path.control_box().size().max_side() > f64::MAX.sqrt() / 16.0 {
                return;
            }
            let mut points = Vec::new();
            kurbo::flatten(path, tolerance, |element| match element {
                PathEl::MoveTo(point) => {
                    if points.len() > 1 {
                        visit(&points, false);
                    }
                    points.clear();
                    points.push(point);
                }
                PathEl::LineTo(point) => points.push(point),
                _ => {
                    visit(&points, true);
                    points.truncate(1);
                }
            });
            if points.len() > 1 {
                visit(&points, false);
            }
        }
    }
}

pub(crate) fn rect_corners(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [Point::new(x0, y0), Point::new(x1, y0), Point::new(x1, y1), Point::new(x0, y1)]
}

#[inline]
pub(crate) fn segments(points: &[Point], is_closed: bool) -> impl Iterator<Item = (Point, Point)> + '_ {
    let closing = points.last().copied().zip(points.first().copied()).filter(|_| is_closed);
    points.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}
