//! Splits polylines into dashes. The position of a dash is computed from its index, so culled dashes cost nothing.

use relais_scene::Pen;
use relais_scene::kurbo::{Cap, Point, Rect, Vec2};

use super::flatten::Vertex;
use super::geometry::{get_segment_bounds, overlaps};

/// The maximum number of periods on the visible part of one segment. Only an extreme shear approaches it.
const MAX_REPEATS: f64 = 200_000.0;

/// A pen's dash pattern, in the coordinate space of the polylines.
pub(super) struct Dashes<'a> {
    pen: &'a Pen,
    unit: f64,
    pub period: f64,
}

impl<'a> Dashes<'a> {
    /// `None` for a solid pen or an invalid pattern.
    #[inline]
    pub fn new(pen: &'a Pen, unit: f64) -> Option<Self> {
        if pen.dashes.is_empty() {
            return None;
        }
        let mut dashes = Self { pen, unit, period: 0.0 };
        dashes.period = dashes.iter_pairs().map(|(dash, gap)| dash + gap).sum();
        let is_valid = pen.dashes.iter().all(|length| *length >= 0.0) && (dashes.period + pen.dash_offset).is_finite();
        (is_valid && dashes.period > 0.0).then_some(dashes)
    }

    /// The length of each dash and of the following gap. A pattern of odd length is repeated twice, as in SVG.
    fn iter_pairs(&self) -> impl Iterator<Item = (f64, f64)> {
        let lengths = &self.pen.dashes;
        let length = |index: usize| lengths[index % lengths.len()] * self.unit;
        let pair_count = if lengths.len().is_multiple_of(2) { lengths.len() / 2 } else { lengths.len() };
        (0..pair_count).map(move |pair| (length(2 * pair), length(2 * pair + 1)))
    }

    /// The fraction of the line that is painted.
    pub fn compute_density(&self, width: f64) -> f64 {
        let caps = if self.pen.cap == Cap::Butt { 0.0 } else { width };
        self.iter_pairs().map(|(dash, gap)| dash + gap.min(caps)).sum::<f64>() / self.period
    }

    /// Calls `emit` for each dash in `cull_rect`, until it returns false. The direction orients a dash of zero length.
    pub fn split(
        &self,
        polyline: &[Vertex],
        cull_rect: Rect,
        dash: &mut Vec<Vertex>,
        mut emit: impl FnMut(&[Vertex], Vec2) -> bool,
    ) {
        let offset = (self.pen.dash_offset * self.unit).rem_euclid(self.period);
        // The period and the index of the dash that is being built, and its initial direction.
        let mut current = None;
        dash.clear();
        for pair in polyline.windows(2) {
            let from = pair[0];
            let to = pair[1];
            let length = to.distance - from.distance;
            let Some((t0, t1)) = clip_segment(from.point, to.point, cull_rect).filter(|_| length > 0.0) else {
                continue;
            };
            let interpolate_vertex = |distance: f64| match distance {
                _ if distance <= from.distance => from,
                _ if distance >= to.distance => to,
                _ => Vertex { point: from.point.lerp(to.point, (distance - from.distance) / length), ..from },
            };
            let visible_start = from.distance + t0 * length;
            let visible_end = from.distance + t1 * length;
            let first = ((visible_start + offset) / self.period).floor();
            for repeat in 0..=((visible_end + offset) / self.period - first).min(MAX_REPEATS) as u32 {
                let repeat = first + f64::from(repeat);
                let mut next = repeat * self.period - offset;
                for (index, (dash_length, gap_length)) in self.iter_pairs().enumerate() {
                    let start = next;
                    let end = next + dash_length;
                    next = end + gap_length;
                    let only_touches = dash_length > 0.0 && (end <= from.distance || start >= to.distance);
                    if end < visible_start || start > visible_end || only_touches {
                        continue;
                    }
                    let start = interpolate_vertex(start);
                    let end = interpolate_vertex(end);
                    let continues_dash = current.is_some_and(|(dash_id, _)| dash_id == (repeat, index))
                        && dash.last().is_some_and(|last| last.point == start.point);
                    if !continues_dash {
                        if !emit(dash, current.map_or(Vec2::ZERO, |(_, direction)| direction)) {
                            return;
                        }
                        dash.clear();
                        dash.push(start);
                        current = Some(((repeat, index), to.point - from.point));
                    }
                    if end.point != start.point {
                        dash.push(end);
                    }
                }
            }
        }
        emit(dash, current.map_or(Vec2::ZERO, |(_, direction)| direction));
    }
}

/// The parameter range, within 0 to 1, of the part of a segment that lies in `cull_rect`.
fn clip_segment(from: Point, to: Point, cull_rect: Rect) -> Option<(f64, f64)> {
    if !overlaps(get_segment_bounds(from, to), cull_rect) {
        return None;
    }
    let mut entry_t = 0f64;
    let mut exit_t = 1f64;
    for (from, to, low, high) in
        [(from.x, to.x, cull_rect.x0, cull_rect.x1), (from.y, to.y, cull_rect.y0, cull_rect.y1)]
    {
        if from != to {
            let a = (low - from) / (to - from);
            let b = (high - from) / (to - from);
            (entry_t, exit_t) = (entry_t.max(a.min(b)), exit_t.min(a.max(b)));
        }
    }
    (entry_t <= exit_t).then_some((entry_t, exit_t))
}
