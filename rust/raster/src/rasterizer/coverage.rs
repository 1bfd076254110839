//! Computes the fraction of each pixel that an outline covers, and paints it.
//!
//! The plane is divided into blocks of 16 columns. For each pixel that an edge crosses, and for the one below, the edge
//! adds the increase of its signed area over the pixel above. A prefix sum down each column then gives the exact area,
//! for 16 columns at once and without sorting.
//!
//! The contribution of an edge to a pixel is an integer that depends only on that edge and that pixel. The sums are
//! therefore independent of the window that is drawn, and a polygon outside the window contributes exactly 0.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u32x16};
use relais_scene::kurbo::Point;
use relais_scene::peniko::Fill;

use super::blend::{self, FULL_WEIGHT};
use super::geometry::{fast_max, fast_min};
use super::outline::Outline;
use crate::PixelRect;
use crate::canvas::{BLOCK_WIDTH, Canvas, CanvasMut};

/// The area of one pixel, in fixed point.
const PIXEL_AREA: i32 = 1 << 16;

/// A block's rows are tracked in 64 bands, of at least `1 << MIN_BAND_SHIFT` rows each.
const MIN_BAND_SHIFT: u32 = 6;

/// Segments are accumulated in batches. Their lengths are then known early, which makes the mispredicted branch at the
/// end of each cheap.
const BATCH_SIZE: usize = 256;

const LANE_INDICES: [i32; BLOCK_WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// What the covered pixels are painted with.
#[derive(Clone, Copy)]
pub(super) enum PixelSource<'a> {
    /// An opaque pixel.
    Solid(u32),
    /// The pixels at the same coordinates in another canvas.
    Canvas(&'a Canvas),
}

#[derive(Clone, Copy)]
pub(super) struct FillParams<'a> {
    pub source: PixelSource<'a>,
    pub opacity: f32,
    pub rule: Fill,
}

/// The change in area from the row above, for one row of one block.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Cell([i32; BLOCK_WIDTH]);

/// The rows of a block that edges have touched.
#[derive(Clone, Copy, Debug)]
struct TouchedRows {
    first: usize,
    last: usize,
    bands: u64,
}

const UNTOUCHED: TouchedRows = TouchedRows { first: usize::MAX, last: 0, bands: 0 };

/// Between outlines every cell is zero and every block untouched.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    /// Block after block, each with one more row than the window, for what falls below it.
    cells: Vec<Cell>,
    blocks: Vec<TouchedRows>,
    segments: Vec<EdgeSegment>,
}

/// The pixels being drawn, widened to whole blocks.
#[derive(Clone, Copy)]
struct Window {
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
    rows: usize,
    band_shift: u32,
}

impl Coverage {
    /// Paints the part of `outline` that lies in `clip`, which is within the canvas and not empty.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        outline: &Outline,
        clip: PixelRect,
        params: FillParams<'_>,
        canvas: CanvasMut<'_>,
    ) {
        let area = clip.round_out(BLOCK_WIDTH as i64, 1);
        let blocks = area.width() / BLOCK_WIDTH;
        let rows = area.height();
        if self.cells.len() < blocks * (rows + 1) {
            self.cells.resize(blocks * (rows + 1), Cell::default());
        }
        if self.blocks.len() < blocks {
            self.blocks.resize(blocks, UNTOUCHED);
        }
        if blocks * rows <= BATCH_SIZE {
            canvas.prefetch(simd.level(), area);
        }
        let bounds = area.to_rect();
        let band_shift = (rows / 64).bit_width().max(MIN_BAND_SHIFT);
        let window = Window { left: bounds.x0, right: bounds.x1, top: bounds.y0, bottom: bounds.y1, rows, band_shift };
        for polygon in outline.polygons() {
            let mut from = polygon[polygon.len() - 1];
            for to in polygon {
                self.split_edge(&window, from, *to);
                from = *to;
                if self.segments.len() >= BATCH_SIZE {
                    self.accumulate_segments(simd);
                }
            }
        }
        self.accumulate_segments(simd);
        self.paint(simd, &window, clip, params, canvas);
    }

    /// Splits an edge into one segment for each block that it crosses.
    #[inline(always)]
    fn split_edge(&mut self, window: &Window, from: Point, to: Point) {
        // Both directions take the same steps, so an edge and its reverse cancel exactly.
        let left = fast_min(from.x, to.x);
        let right = fast_max(from.x, to.x);
        let start = fast_max(left, window.left);
        let end = fast_min(right, window.right);
        if start >= end {
            return;
        }
        let left_y = std::hint::select_unpredictable(from.x < to.x, from.y, to.y);
        let slope = (to.y - from.y) / (to.x - from.x);
        let slope = fast_min(fast_max(slope, -1e30), 1e30);
        let signed_pixel_area = (PIXEL_AREA as f32).copysign((to.x - from.x) as f32);

        let mut block = to_index((start - window.left).floor()) / BLOCK_WIDTH;
        let mut block_left = window.left + (block * BLOCK_WIDTH) as f64;
        while block_left < end {
            let x0 = fast_max(left, block_left);
            let x1 = fast_min(right, block_left + BLOCK_WIDTH as f64);
            let y0 = left_y + (x0 - left) * slope;
            let y1 = left_y + (x1 - left) * slope;
            let anchor = fast_min(y0, y1).floor();
            let first_y = fast_min(fast_max(anchor, window.top), window.bottom);
            let last_y = fast_min(fast_max(fast_max(y0, y1).ceil(), first_y), window.bottom);
            let first = to_index(first_y - window.top);
            let last = to_index(last_y - window.top);

            let touched = &mut self.blocks[block];
            touched.first = touched.first.min(first);
            touched.last = touched.last.max(last);
            touched.bands |= (2u64 << (last >> window.band_shift)).wrapping_sub(1 << (first >> window.band_shift));
            self.segments.push(EdgeSegment {
                x0: round_to_fixed_point(x0 - block_left),
                x1: round_to_fixed_point(x1 - block_left),
                y0: (y0 - anchor) as f32,
                slope: slope as f32,
                signed_pixel_area,
                first_row: first_y - anchor,
                first_cell: block * (window.rows + 1) + first,
                rows: (last - first) as u32,
            });
            block += 1;
            block_left += BLOCK_WIDTH as f64;
        }
    }

    #[inline(always)]
    fn accumulate_segments<S: Simd>(&mut self, simd: S) {
        for segment in &self.segments {
            segment.accumulate(simd, &mut self.cells[segment.first_cell..][..=segment.rows as usize]);
        }
        self.segments.clear();
    }

    /// Sums the cells down each block, blends the pixels, and resets the cells to zero.
    #[inline(always)]
    fn paint<S: Simd>(
        &mut self,
        simd: S,
        window: &Window,
        clip: PixelRect,
        params: FillParams<'_>,
        canvas: CanvasMut<'_>,
    ) {
        let area = clip.round_out(BLOCK_WIDTH as i64, 1);
        let rows = window.rows;
        let stride = canvas.area.width();
        let zero = i32x16::splat(simd, 0);
        let opacity = blend::to_opacity_factor(simd, params.opacity);
        for block in 0..area.width() / BLOCK_WIDTH {
            let touched = std::mem::replace(&mut self.blocks[block], UNTOUCHED);
            let cells = &mut self.cells[block * (rows + 1)..][..=rows];
            cells[rows] = Cell::default();
            let x = area.x0 + (block * BLOCK_WIDTH) as i64;
            let opacity = get_clip_lanes(simd, x, clip).select(opacity, zero.bitcast());

            let mut sum = zero;
            let mut row = touched.first;
            while row < rows {
                let band = row >> window.band_shift;
                let mut end = ((band + 1) << window.band_shift).min(rows);
                let has_edges = row <= touched.last && touched.bands >> band & 1 != 0;
                if has_edges {
                    end = end.min(touched.last + 1);
                } else if sum.simd_eq(zero).all_true() {
                    row = if row > touched.last { rows } else { end };
                    continue;
                }
                let y = area.y0 + row as i64;
                let start = canvas.offset(x, y);
                let pixels = canvas.pixels[start..].chunks_mut(stride);
                match params.source {
                    PixelSource::Solid(pixel)
                        if !has_edges && area_to_weight(sum, params.rule, opacity).simd_eq(FULL_WEIGHT).all_true() =>
                    {
                        for pixels in pixels.take(end - row) {
                            u32x16::splat(simd, pixel).store_slice(&mut pixels[..BLOCK_WIDTH]);
                        }
                    }
                    PixelSource::Solid(pixel) => {
                        let over = u32x16::splat(simd, pixel);
                        for (cell, pixels) in cells[row..end].iter_mut().zip(pixels) {
                            sum += i32x16::simd_from(simd, std::mem::take(cell).0);
                            let under = u32x16::from_slice(simd, &pixels[..BLOCK_WIDTH]);
                            blend::mix(under, over, area_to_weight(sum, params.rule, opacity), 128)
                                .store_slice(&mut pixels[..BLOCK_WIDTH]);
                        }
                    }
                    PixelSource::Canvas(source) => {
                        let source = source.pixels_from(x, y).chunks(source.area().width());
                        for ((cell, pixels), over) in cells[row..end].iter_mut().zip(pixels).zip(source) {
                            sum += i32x16::simd_from(simd, std::mem::take(cell).0);
                            let under = u32x16::from_slice(simd, &pixels[..BLOCK_WIDTH]);
                            let over = u32x16::from_slice(simd, &over[..BLOCK_WIDTH]);
                            blend::source_over(under, over, area_to_weight(sum, params.rule, opacity))
                                .store_slice(&mut pixels[..BLOCK_WIDTH]);
                        }
                    }
                }
                row = end;
            }
        }
    }
}

/// The part of an edge within one block, from left to right. `x` is relative to the block's left side, and `y` to the
/// row in which the segment begins.
#[derive(Debug)]
struct EdgeSegment {
    x0: f32,
    x1: f32,
    y0: f32,
    slope: f32,
    /// [`PIXEL_AREA`], negative for an edge that runs to the left.
    signed_pixel_area: f32,
    /// How many rows of the window it crosses, and the first of them.
    rows: u32,
    first_row: f64,
    first_cell: usize,
}

impl EdgeSegment {
    /// `cells` are those of the rows that it crosses, and of the one below.
    #[inline(always)]
    fn accumulate<S: Simd>(&self, simd: S, cells: &mut [Cell]) {
        // The part of the segment in each column: its signed width, and its rows from `upper` to `lower`.
        let columns: f32x16<S> = i32x16::simd_from(simd, LANE_INDICES).to_float();
        let entry_x = columns.max(self.x0).min(self.x1);
        let exit_x = (columns + 1.0).max(self.x0).min(self.x1);
        let width = (exit_x - entry_x) * self.signed_pixel_area;
        let entry_y = (entry_x - self.x0) * self.slope + self.y0;
        let exit_y = (exit_x - self.x0) * self.slope + self.y0;
        let upper = entry_y.min(exit_y);
        let lower = entry_y.max(exit_y);
        let half_per_row = f32x16::splat(simd, 0.5) / (lower - upper).max(1e-6);

        let mut y = self.first_row;
        let mut top = f32x16::splat(simd, y as f32);
        let mut half_above = ((top - upper) * half_per_row).max(0.0).min(0.5);
        let mut previous = i32x16::splat(simd, 0);
        let Some((below, crossed)) = cells.split_last_mut() else { return };
        for cell in crossed {
            y += 1.0;
            let bottom = f32x16::splat(simd, y as f32);
            let half_above_bottom = ((bottom - upper) * half_per_row).max(0.0).min(0.5);
            let starts = (upper - top).max(0.0).min(1.0);
            let ends = (lower - top).max(0.0).min(1.0);
            // The trapezoid beside the segment, plus the rectangle below it.
            let height = (ends - starts).mul_add(half_above + half_above_bottom, f32x16::splat(simd, 1.0) - ends);
            let area: i32x16<S> = (height * width).to_int();
            (i32x16::simd_from(simd, cell.0) + (area - previous)).store_slice(&mut cell.0);
            (previous, half_above, top) = (area, half_above_bottom, bottom);
        }
        (i32x16::simd_from(simd, below.0) + (width.to_int::<i32x16<S>>() - previous)).store_slice(&mut below.0);
    }
}

/// Which columns of the block that starts at `x` lie in `clip`.
#[inline(always)]
pub(super) fn get_clip_lanes<S: Simd>(simd: S, x: i64, clip: PixelRect) -> mask32x16<S> {
    let lanes = i32x16::simd_from(simd, LANE_INDICES);
    lanes.simd_ge((clip.x0 - x) as i32) & lanes.simd_lt((clip.x1 - x) as i32)
}

/// Converts a non-negative integer below 2^32 without the range checks of `as`.
#[inline(always)]
fn to_index(number: f64) -> usize {
    (number + (1u64 << 52) as f64).to_bits() as u32 as usize
}

/// Rounds a position in a block to a multiple of 2^-15, so that widths are exact and add up to zero around a loop.
#[inline(always)]
fn round_to_fixed_point(x: f64) -> f32 {
    (x as f32 + 256.0) - 256.0
}

/// The blend weight, up to [`FULL_WEIGHT`], of pixels with the signed `area`.
#[inline(always)]
fn area_to_weight<S: Simd>(area: i32x16<S>, rule: Fill, opacity: u32x16<S>) -> u32x16<S> {
    let covered = match rule {
        Fill::NonZero => area.unsigned_abs().min(PIXEL_AREA as u32),
        Fill::EvenOdd => (((area + PIXEL_AREA) & (2 * PIXEL_AREA - 1)) - PIXEL_AREA).unsigned_abs(),
    };
    // Rounded to eight bits as in a mask, so that cached and uncached shapes give the same pixels.
    blend::compute_weight(((covered << 8) - covered + PIXEL_AREA as u32 / 2) >> PIXEL_AREA.ilog2(), opacity)
}
