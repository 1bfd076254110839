//! Decides what can be seen through the viewport and the active clips, so that nothing else is written.
//!
//! Both a shape and an image are tested on a grid: an image's cells are its pixels, and a shape's cells divide its
//! bounds. A cell is visible if every clip touches it. The test is conservative by at most one cell.

use std::ops::Range;

use relais_scene::kurbo::{Affine, Point, Rect};
use relais_scene::peniko::Fill;
use relais_scene::{DrawContext, Primitive, StyleRef};

use crate::PixelRect;
use crate::rasterizer::{Outline, Tracer, get_stroke_width, has_interior, is_axis_aligned};

/// The number of columns and rows of the grid on which a shape is tested.
const SHAPE_GRID_SIDE: i64 = 32;

/// How often a shape's grid is narrowed to the cells that passed the test.
const MAX_REFINEMENTS: usize = 3;

/// An edge must enter a cell by this fraction of its size, so that rounding at a cell border marks no neighbor.
const CELL_EPSILON: f64 = 1e-6;

/// Clips are flattened at this multiple of the device resolution, since a pixel can hold many pixels of an image.
const CLIP_OVERSAMPLING: f64 = 16.0;

/// A set of cells of a grid.
pub(super) struct CellMask {
    area: PixelRect,
    cells: Vec<bool>,
}

impl CellMask {
    pub fn new(area: PixelRect, value: bool) -> Self {
        Self { area, cells: vec![value; area.area()] }
    }

    pub fn contains(&self, x: i64, y: i64) -> bool {
        self.area.contains(PixelRect::new(x, y, x + 1, y + 1)) && self.cells[self.get_index(x, y)]
    }

    /// The bounds of the cells in the set.
    pub fn compute_bounds(&self) -> PixelRect {
        let rows = self.cells.chunks(self.area.width().max(1)).zip(self.area.y0..);
        let row_bounds = rows.filter_map(|(row, y)| {
            let first = row.iter().position(|cell| *cell)? as i64;
            let last = row.iter().rposition(|cell| *cell)? as i64;
            Some(PixelRect::new(self.area.x0 + first, y, self.area.x0 + last + 1, y + 1))
        });
        row_bounds.fold(PixelRect::default(), PixelRect::union)
    }

    /// Adds the cells of `other`, whose area must lie within this mask's.
    pub fn insert_all(&mut self, other: &Self) {
        for (row, y) in other.cells.chunks(other.area.width().max(1)).zip(other.area.y0..) {
            let start = self.get_index(other.area.x0, y);
            self.cells[start..].iter_mut().zip(row).for_each(|(cell, other_cell)| *cell |= other_cell);
        }
    }

    fn get_index(&self, x: i64, y: i64) -> usize {
        (y - self.area.y0) as usize * self.area.width() + (x - self.area.x0) as usize
    }

    /// Keeps only the cells that an edge of `polygons` crosses, or whose center is inside them.
    fn intersect<'a>(&mut self, polygons: impl Iterator<Item = &'a [Point]>, to_grid: Affine, rule: Fill) {
        let width = self.area.width();
        let height = self.area.height();
        let transform = to_grid.then_translate(-self.area.to_rect().origin().to_vec2());
        let mut touched = vec![false; self.cells.len()];
        // The row, the x coordinate and the direction of each crossing of an edge with a row's center line.
        let mut crossings = Vec::new();
        for polygon in polygons {
            let points = polygon.iter().map(|point| transform * *point);
            for (start, end) in points.clone().zip(points.cycle().skip(1)) {
                let (top, bottom, direction) = if start.y <= end.y { (start, end, 1) } else { (end, start, -1) };
                let get_x = |y: f64| top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
                for row in get_cell_range(top.y, bottom.y, height) {
                    let y = row as f64;
                    let top_x = if top.y < y { get_x(y) } else { top.x };
                    let bottom_x = if bottom.y > y + 1.0 { get_x(y + 1.0) } else { bottom.x };
                    touched[row * width..][get_cell_range(top_x.min(bottom_x), top_x.max(bottom_x), width)].fill(true);
                    if (top.y..bottom.y).contains(&(y + 0.5)) {
                        crossings.push((row, get_x(y + 0.5), direction));
                    }
                }
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for row_crossings in crossings.chunk_by(|a, b| a.0 == b.0) {
            let mut winding = 0;
            for [(row, left, direction), (_, right, _)] in row_crossings.array_windows() {
                winding += direction;
                let is_inside = match rule {
                    Fill::NonZero => winding != 0,
                    Fill::EvenOdd => winding % 2 != 0,
                };
                if is_inside {
                    touched[row * width..][get_cell_range(*left, *right, width)].fill(true);
                }
            }
        }
        self.cells.iter_mut().zip(touched).for_each(|(cell, is_touched)| *cell &= is_touched);
    }
}

/// The indices below `count` of the cells that the interval from `start` to `end` enters.
fn get_cell_range(start: f64, end: f64, count: usize) -> Range<usize> {
    let end = ((end - CELL_EPSILON).ceil() as usize).min(count);
    ((start + CELL_EPSILON).floor() as usize).min(end)..end
}

/// The intersection of the viewport and the active clips, in device pixels.
pub(super) struct VisibleRegion {
    bounds: Rect,
    /// The clips that are not axis-aligned rectangles, for which `bounds` alone is not exact.
    clip_outlines: Vec<Outline>,
    /// For each open layer, the `bounds` and the length of `clip_outlines` before it.
    saved_states: Vec<(Rect, usize)>,
    tracer: Tracer,
}

impl VisibleRegion {
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, clip_outlines: Vec::new(), saved_states: Vec::new(), tracer: Tracer::default() }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        self.saved_states.push((self.bounds, self.clip_outlines.len()));
        if opacity.is_nan() || opacity <= 0.0 {
            self.bounds = Rect::ZERO;
        }
        let Some(clip) = clip else { return };
        let oversampling = Affine::scale(CLIP_OVERSAMPLING);
        self.tracer.trace_interior(clip, oversampling * transform, oversampling.transform_rect_bbox(self.bounds));
        self.bounds = self.bounds.intersect(self.tracer.outline.apply_transform(transform));
        if !(is_axis_aligned(transform) && matches!(clip, Primitive::Rect(_))) {
            self.clip_outlines.push(self.tracer.outline.clone());
        }
    }

    pub fn pop_layer(&mut self) {
        if let Some((bounds, clip_count)) = self.saved_states.pop() {
            self.bounds = bounds;
            self.clip_outlines.truncate(clip_count);
        }
    }

    /// Whether the fill or the stroke of `shape` touches the region.
    pub fn is_shape_visible(&mut self, shape: Primitive<'_>, style: &StyleRef<'_>, context: &DrawContext) -> bool {
        if self.bounds.is_zero_area() || !context.transform.determinant().is_normal() {
            return false;
        }
        if self.contains_rect(context.transform.transform_rect_bbox(context.bounds)) {
            return true;
        }
        let stroke_width = get_stroke_width(style, context.pixel_ratio);
        let flattened = self.tracer.flatten(shape, style.pen, stroke_width, context, self.bounds);
        if style.fill.is_some() && has_interior(shape) {
            self.tracer.trace_fill();
            if self.is_traced_outline_visible(flattened.to_device, style.fill_rule) {
                return true;
            }
        }
        stroke_width > 0.0 && {
            self.tracer.trace_stroke(&flattened);
            self.is_traced_outline_visible(flattened.to_device, Fill::NonZero)
        }
    }

    /// Whether `rect` certainly lies inside the region.
    pub fn contains_rect(&self, rect: Rect) -> bool {
        self.clip_outlines.is_empty() && self.bounds.contains_rect(rect)
    }

    /// The cells of `grid` that touch the region. `to_device` maps the grid's coordinates to device pixels.
    pub fn find_visible_cells(&self, grid: PixelRect, to_device: Affine) -> CellMask {
        let to_grid = to_device.inverse();
        if self.bounds.is_zero_area() || !to_grid.is_finite() {
            return CellMask::new(PixelRect::default(), false);
        }
        let mut mask =
            CellMask::new(PixelRect::enclosing(to_grid.transform_rect_bbox(self.bounds)).intersect(grid), true);
        if !mask.area.is_empty() {
            let Rect { x0, y0, x1, y1 } = self.bounds;
            let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
            mask.intersect([&corners[..]].into_iter(), to_grid, Fill::NonZero);
            self.clip_outlines.iter().for_each(|clip| mask.intersect(clip.polygons(), to_grid, Fill::NonZero));
        }
        mask
    }

    fn is_traced_outline_visible(&mut self, to_device: Affine, rule: Fill) -> bool {
        let grid = PixelRect::new(0, 0, SHAPE_GRID_SIDE, SHAPE_GRID_SIDE);
        let mut candidate = self.tracer.outline.apply_transform(to_device).intersect(self.bounds);
        // Without clip outlines the grid lies inside the region, so the first result is exact.
        for _ in 0..if self.clip_outlines.is_empty() { 1 } else { MAX_REFINEMENTS } {
            if candidate.is_zero_area() {
                return false;
            }
            let cell_size = candidate.size() / SHAPE_GRID_SIDE as f64;
            let grid_to_device = Affine::scale_non_uniform(cell_size.width, cell_size.height)
                .then_translate(candidate.origin().to_vec2());
            let mut mask = self.find_visible_cells(grid, grid_to_device);
            mask.intersect(self.tracer.outline.polygons(), grid_to_device.inverse(), rule);
            candidate = grid_to_device.transform_rect_bbox(mask.compute_bounds().to_rect());
        }
        !candidate.is_zero_area()
    }
}
