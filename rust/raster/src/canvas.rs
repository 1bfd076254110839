//! A pixel buffer for a rectangle of the plane.

use std::ops::Range;

use fearless_simd::Level;

use crate::PixelRect;

/// Pixels are drawn in blocks of this many columns, which fill one cache line.
pub(crate) const BLOCK_WIDTH: usize = 16;

/// Premultiplied `0xAARRGGBB` pixels, in rows of whole blocks.
#[derive(Debug, Default)]
pub(crate) struct Canvas {
    memory: Vec<u32>,
    /// The index of the first pixel in `memory`, chosen so that blocks are aligned to cache lines.
    start: usize,
    area: PixelRect,
}

impl Canvas {
    /// Makes the canvas cover at least `area`. Reused memory keeps its content, and new memory is transparent.
    pub fn set_area(&mut self, area: PixelRect) {
        self.area = area.round_out(BLOCK_WIDTH as i64, 1);
        let required_length = self.area.area() + BLOCK_WIDTH;
        if self.memory.len() < required_length {
            self.memory = vec![0; required_length];
            self.start = self.memory.as_ptr().align_offset(BLOCK_WIDTH * size_of::<u32>()) % BLOCK_WIDTH;
        }
    }

    /// Frees the memory if it is more than four times what `area` needs.
    pub fn release_excess_memory(&mut self, area: PixelRect) {
        if self.memory.len() > 4 * area.area() {
            *self = Self::default();
        }
    }

    #[inline]
    pub fn area(&self) -> PixelRect {
        self.area
    }

    /// The pixels from (`x`, `y`) to the end of the buffer.
    #[inline]
    pub fn pixels_from(&self, x: i64, y: i64) -> &[u32] {
        &self.memory[self.start + get_offset(self.area, x, y)..]
    }

    /// The rows of `rect`, which lies in the canvas.
    pub fn rows(&self, rect: PixelRect) -> impl Iterator<Item = &[u32]> {
        iter_row_ranges(self.area, rect).map(|range| &self.memory[self.start..][range])
    }

    #[inline]
    pub fn as_mut(&mut self) -> CanvasMut<'_> {
        CanvasMut { pixels: &mut self.memory[self.start..][..self.area.area()], area: self.area }
    }

    /// Copies `rect`, which lies in both canvases.
    pub fn copy_from(&mut self, source: &Self, rect: PixelRect) {
        for (range, row) in iter_row_ranges(self.area, rect).zip(source.rows(rect)) {
            self.memory[self.start..][range].copy_from_slice(row);
        }
    }
}

/// A mutable view of a [`Canvas`].
pub(crate) struct CanvasMut<'a> {
    pub pixels: &'a mut [u32],
    pub area: PixelRect,
}

impl CanvasMut<'_> {
    #[inline(always)]
    pub fn offset(&self, x: i64, y: i64) -> usize {
        get_offset(self.area, x, y)
    }

    #[inline]
    pub fn reborrow(&mut self) -> CanvasMut<'_> {
        CanvasMut { pixels: self.pixels, area: self.area }
    }

    /// Prefetches the blocks of `rect`, so that their cache misses overlap. `rect` may lie outside the canvas.
    #[inline(always)]
    pub fn prefetch(&self, _level: Level, _rect: PixelRect) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse2) = _level.as_sse2() {
            let x = (_rect.x0 - self.area.x0) as usize;
            let y = (_rect.y0 - self.area.y0) as usize;
            let mut row = self.pixels.as_ptr().wrapping_add(y.wrapping_mul(self.area.width()).wrapping_add(x));
            for _ in 0.._rect.height() {
                (0.._rect.width().div_ceil(BLOCK_WIDTH))
                    .for_each(|block| prefetch(sse2, row.wrapping_add(block * BLOCK_WIDTH)));
                row = row.wrapping_add(self.area.width());
            }
        }
    }

    pub fn fill(&mut self, rect: PixelRect, pixel: u32) {
        let mut rows = iter_row_ranges(self.area, rect);
        let Some(first) = rows.next() else { return };
        self.pixels[first.clone()].fill(pixel);
        // A copy writes whole cache lines, which need not be read first.
        rows.for_each(|row| self.pixels.copy_within(first.clone(), row.start));
    }
}

#[inline(always)]
fn get_offset(area: PixelRect, x: i64, y: i64) -> usize {
    (y - area.y0) as usize * area.width() + (x - area.x0) as usize
}

fn iter_row_ranges(area: PixelRect, rect: PixelRect) -> impl Iterator<Item = Range<usize>> {
    let rows = if rect.is_empty() { 0..0 } else { rect.y0..rect.y1 };
    rows.map(move |y| get_offset(area, rect.x0, y)).map(move |start| start..start + rect.width())
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch(_sse2: Sse2, pixel: *const u32) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(pixel.cast());
    }
);
