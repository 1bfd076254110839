//! Snapping to a grid, to angles and to other shapes, all in the world.

use relais_scene::kurbo::{Line, Point, Rect, Vec2};

const ANGLE_STEP: f64 = std::f64::consts::PI / 12.0;

pub(crate) fn to_grid(point: Point, grid: f64) -> Point {
    if grid > 0.0 { ((point.to_vec2() / grid).round() * grid).to_point() } else { point }
}

/// The nearest multiple of 15°.
pub(crate) fn to_angle_step(radians: f64) -> f64 {
    (radians / ANGLE_STEP).round() * ANGLE_STEP
}

/// The point nearest to `to` in a direction from `from` that is a multiple of 15°.
pub(crate) fn to_direction(from: Point, to: Point) -> Point {
    let direction = Vec2::from_angle(to_angle_step((to - from).atan2()));
    from + direction * direction.dot(to - from)
}

/// The edges and centers of other shapes, sorted on each axis.
#[derive(Default)]
pub(crate) struct SnapTargets([Vec<(f64, Rect)>; 2]);

fn get_snap_coordinates(rect: Rect, axis: usize) -> [f64; 3] {
    [[rect.center().x, rect.x0, rect.x1], [rect.center().y, rect.y0, rect.y1]][axis]
}

impl SnapTargets {
    pub fn new(others: &[Rect]) -> Self {
        Self([0, 1].map(|axis| {
            let mut targets: Vec<_> = others
                .iter()
                .flat_map(|rect| get_snap_coordinates(*rect, axis).map(|coordinate| (coordinate, *rect)))
                .collect();
            targets.sort_by(|a, b| a.0.total_cmp(&b.0));
            targets
        }))
    }

    /// For each axis, the shift of at most `max_distance` that aligns `rect` with another shape, and its guide line.
    pub fn align(&self, rect: Rect, max_distance: f64) -> [Option<(f64, Line)>; 2] {
        [0, 1].map(|axis| {
            let targets = &self.0[axis];
            let neighbors = get_snap_coordinates(rect, axis).into_iter().flat_map(|moving_coordinate| {
                let next = targets.partition_point(|(coordinate, _)| *coordinate < moving_coordinate);
                targets[next.saturating_sub(1)..targets.len().min(next + 1)]
                    .iter()
                    .map(move |other| (other.0 - moving_coordinate, other))
            });
            let (shift, &(coordinate, other)) = neighbors.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))?;
            let span = rect.union(other);
            let guides = [
                Line::new((coordinate, span.y0), (coordinate, span.y1)),
                Line::new((span.x0, coordinate), (span.x1, coordinate)),
            ];
            (shift.abs() <= max_distance).then_some((shift, guides[axis]))
        })
    }
}
