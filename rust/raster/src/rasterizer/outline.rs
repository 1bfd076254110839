//! The polygons that are filled.

use relais_scene::kurbo::{Affine, Point, Rect};

use super::geometry::{fast_max, fast_min};

/// Coordinates are clamped to this magnitude, so that differences and slopes stay finite.
const MAX_MAGNITUDE: f64 = 1e100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    points: Vec<Point>,
    /// The end index in `points` of each polygon.
    ends: Vec<usize>,
}

impl Outline {
    pub fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    #[inline(always)]
    pub fn push(&mut self, point: Point) {
        self.points.push(point);
    }

    #[inline(always)]
    pub fn extend(&mut self, points: impl Iterator<Item = Point>) {
        self.points.extend(points);
    }

    #[inline(always)]
    pub fn close(&mut self) {
        if self.points.len() > self.ends.last().copied().unwrap_or(0) {
            self.ends.push(self.points.len());
        }
    }

    /// Transforms the points in place, and returns their new bounds.
    #[inline(always)]
    pub fn apply_transform(&mut self, transform: Affine) -> Rect {
        let mut bounds = Rect::new(MAX_MAGNITUDE, MAX_MAGNITUDE, -MAX_MAGNITUDE, -MAX_MAGNITUDE);
        for point in &mut self.points {
            let Point { x, y } = transform * *point;
            let x = fast_min(fast_max(x, -MAX_MAGNITUDE), MAX_MAGNITUDE);
            let y = fast_min(fast_max(y, -MAX_MAGNITUDE), MAX_MAGNITUDE);
            *point = Point::new(x, y);
            bounds = Rect::new(
                fast_min(x, bounds.x0),
                fast_min(y, bounds.y0),
                fast_max(x, bounds.x1),
                fast_max(y, bounds.y1),
            );
        }
        bounds
    }

    /// The polygons, none of which is empty.
    #[inline(always)]
    pub fn polygons(&self) -> impl Iterator<Item = &[Point]> {
        let mut start = 0;
        self.ends.iter().map(move |end| &self.points[std::mem::replace(&mut start, *end)..*end])
    }
}
