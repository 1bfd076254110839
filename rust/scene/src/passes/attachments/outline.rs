//! Finds the points on a target's outline at which arrows end and labels are anchored.

use kurbo::{Affine, Point, Rect, Vec2};
use smallvec::SmallVec;

use crate::spatial::{for_each_contour, scale_range, segments};
use crate::storage::Store;
use crate::{Kind, Primitive};

/// The fraction of the line from a node's `center` to `end` at which it last crosses the node's outline.
pub(super) fn find_exit_fraction(store: &Store, slot: u32, bounds: Rect, center: Point, end: Point) -> f64 {
    let direction = end - center;
    let in_radii = Vec2::new(direction.x / (bounds.width() / 2.0), direction.y / (bounds.height() / 2.0));
    let record = store.record(slot);
    let box_fraction = 1.0 / in_radii.x.abs().max(in_radii.y.abs());
    let fraction = match store.primitive_of(record) {
        _ if record.kind == Kind::Arrow => 0.0,
        Some(Primitive::Ellipse(_)) => 1.0 / in_radii.hypot2().sqrt(),
        Some(Primitive::Rect(_)) | None => box_fraction,
        Some(Primitive::RoundedRect(_, radius)) => {
            let direction = Vec2::new(direction.x.abs(), direction.y.abs());
            let radius = radius.min(bounds.size().min_side() / 2.0);
            let arc_center = bounds.size().to_vec2() / 2.0 - Vec2::splat(radius);
            if direction.x * box_fraction > arc_center.x && direction.y * box_fraction > arc_center.y {
                let discriminant = radius * radius * direction.hypot2() - direction.cross(arc_center).powi(2);
                (direction.dot(arc_center) + discriminant.max(0.0).sqrt()) / direction.hypot2()
            } else {
                box_fraction
            }
        }
        Some(outline @ (Primitive::Polyline(_) | Primitive::Polygon(_) | Primitive::Path(_))) => {
            let mut max_fraction = 0.0_f64;
            for_each_contour(outline, 1.0, |points, is_closed| {
                for (a, b) in segments(points, is_closed) {
                    let determinant = direction.cross(b - a);
                    if (-1e-9..=1.0 + 1e-9).contains(&((a - center).cross(direction) / determinant)) {
                        max_fraction = max_fraction.max((a - center).cross(b - a) / determinant);
                    }
                }
            });
            max_fraction
        }
    };
    if fraction.is_finite() { fraction } else { 0.0 }
}

/// The point at `fraction` of the length of a node's outline under `transform`, if it has an outline.
pub(super) fn find_point_along(store: &Store, slot: u32, fraction: f64, transform: Affine) -> Option<Point> {
    let outline = store.primitive_of(store.record(slot)).or_else(|| store.vertices(slot).map(Primitive::Polyline))?;
    let mut lines = SmallVec::<(Point, Point), 2>::new();
    for_each_contour(outline, scale_range(transform).1, |points, is_closed| {
        lines.extend(segments(points, is_closed).map(|(a, b)| (transform * a, transform * b)));
    });
    let mut remaining_length = fraction.clamp(0.0, 1.0) * lines.iter().map(|(a, b)| a.distance(*b)).sum::<f64>();
    for (a, b) in &lines {
        let length = a.distance(*b);
        if remaining_length < length {
            return Some(a.lerp(*b, remaining_length / length));
        }
        remaining_length -= length;
    }
    lines.last().map(|(_, end)| *end)
}
