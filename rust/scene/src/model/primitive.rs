//! Borrowed outlines, as drawing kits receive them.

use std::f64::consts::TAU;

use kurbo::{BezPath, PathEl, Point, Rect, RoundedRect, Shape as _};

use crate::spatial::union_rects;

/// An outline in a graphic's local coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive<'a> {
    /// A rectangle.
    Rect(Rect),
    /// A rectangle and the radius of its corners.
    RoundedRect(Rect, f64),
    /// The ellipse that fills a rectangle.
    Ellipse(Rect),
    /// An open sequence of line segments, which is never filled.
    Polyline(&'a [Point]),
    /// A closed sequence of line segments.
    Polygon(&'a [Point]),
    /// A Bézier path.
    Path(&'a BezPath),
}

impl Primitive<'_> {
    /// The outline as a path, with curves accurate to `tolerance`.
    pub fn to_path(self, tolerance: f64) -> BezPath {
        let mut path = BezPath::new();
        self.append_to(&mut path, tolerance);
        path
    }

    /// Appends the outline to `path`, with curves accurate to `tolerance`.
    pub fn append_to(self, path: &mut BezPath, tolerance: f64) {
        // The number of curves grows without bound as the tolerance shrinks.
        let limit_tolerance = |rect: Rect| tolerance.max(rect.abs().size().max_side() * 1e-13).max(f64::MIN_POSITIVE);
        match self {
            Self::RoundedRect(rect, _) | Self::Ellipse(rect) if !rect.size().is_finite() => {}
            Self::Rect(rect) => path.extend(rect.path_elements(tolerance)),
            Self::RoundedRect(rect, radius) => {
                path.extend(RoundedRect::from_rect(rect, radius).path_elements(limit_tolerance(rect)));
            }
            Self::Ellipse(rect) => {
                // kurbo's own ellipse squares its radii, and starts on the longer axis.
                let radii = rect.abs().size().to_vec2() / 2.0;
                path.extend(kurbo::Arc::new(rect.center(), radii, 0.0, TAU, 0.0).path_elements(limit_tolerance(rect)));
                path.close_path();
            }
            Self::Polyline(points) | Self::Polygon(points) => {
                let Some((first, rest)) = points.split_first() else { return };
                path.move_to(*first);
                path.extend(rest.iter().copied().map(PathEl::LineTo));
                if matches!(self, Self::Polygon(_)) {
                    path.close_path();
                }
            }
            Self::Path(source) => path.extend(source.iter()),
        }
    }

    /// The smallest rectangle around the outline, without any stroke.
    #[inline]
    pub fn bounds(self) -> Rect {
        match self {
            Self::Rect(rect) | Self::RoundedRect(rect, _) | Self::Ellipse(rect) => rect,
            Self::Polyline(points) | Self::Polygon(points) => {
                let to_rect = |point: &Point| Rect::new(point.x, point.y, point.x, point.y);
                points.iter().map(to_rect).reduce(union_rects).unwrap_or_default()
            }
            Self::Path(path) => path.bounding_box(),
        }
    }
}
