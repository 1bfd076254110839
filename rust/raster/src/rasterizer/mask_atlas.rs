//! Stores coverage for reuse. Painting a mask gives exactly the pixels that filling its outline would.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u32x16};
use relais_scene::kurbo::Affine;
use relais_scene::peniko::Fill;

use super::blend;
use super::coverage::{Coverage, FillParams, PixelSource, get_clip_lanes};
use super::outline::Outline;
use crate::PixelRect;
use crate::canvas::{BLOCK_WIDTH, Canvas, CanvasMut};

/// The size at which a cache of masks is full.
pub(super) const MAX_CACHE_BYTES: usize = 8 << 20;

/// A handle to coverage in a [`MaskAtlas`].
#[derive(Clone, Copy, Default)]
pub(super) struct Mask {
    pub area: PixelRect,
    start: usize,
}

#[derive(Default)]
pub(super) struct MaskAtlas {
    /// The rows of each mask, with one block of padding before and after it.
    alphas: Vec<u8>,
    scratch: Canvas,
}

impl MaskAtlas {
    pub fn byte_count(&self) -> usize {
        self.alphas.len()
    }

    pub fn clear(&mut self) {
        self.alphas.clear();
    }

    /// Transforms `outline` in place, and stores its coverage within `limit`.
    pub fn insert(
        &mut self,
        outline: &mut Outline,
        transform: Affine,
        rule: Fill,
        limit: PixelRect,
        coverage: &mut Coverage,
    ) -> Mask {
        let area = PixelRect::enclosing(outline.apply_transform(transform)).intersect(limit);
        let mut mask = Mask::default();
        if !area.is_empty() {
            self.scratch.set_area(area);
            self.scratch.as_mut().fill(area, 0);
            let params = FillParams { source: PixelSource::Solid(u32::MAX), opacity: 1.0, rule };
            dispatch!(Level::new(), simd => coverage.fill(simd, outline, area, params, self.scratch.as_mut()));
            self.alphas.extend([0; BLOCK_WIDTH]);
            mask = Mask { area, start: self.alphas.len() };
            self.scratch.rows(area).for_each(|row| self.alphas.extend(row.iter().map(|pixel| (pixel >> 24) as u8)));
            self.alphas.extend([0; BLOCK_WIDTH]);
        }
        mask
    }

    /// Paints `mask` within `clip`. `mask.area` must be translated to the target position and contain `clip`.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        mask: Mask,
        clip: PixelRect,
        (pixel, opacity): (u32, f32),
        canvas: CanvasMut<'_>,
    ) {
        let over = u32x16::splat(simd, pixel);
        let stride = canvas.area.width();
        let width = mask.area.width();
        let blocks = clip.round_out(BLOCK_WIDTH as i64, 1);
        let opacity_factor = blend::to_opacity_factor(simd, opacity);
        canvas.prefetch(simd.level(), blocks);
        for x in (blocks.x0..blocks.x1).step_by(BLOCK_WIDTH) {
            let opacity_factor = get_clip_lanes(simd, x, clip).select(opacity_factor, u32x16::splat(simd, 0));
            let alpha_offset = (clip.y0 - mask.area.y0) * width as i64 + (x - mask.area.x0);
            let alphas = &self.alphas[mask.start.wrapping_add_signed(alpha_offset as isize)..];
            let start = canvas.offset(x, clip.y0);
            for (row, pixels) in canvas.pixels[start..].chunks_mut(stride).take(clip.height()).enumerate() {
                let (low, high) = u8x16::from_slice(simd, &alphas[row * width..][..BLOCK_WIDTH]).widen();
                let (low, high) = low.combine(high).widen();
                let weight = blend::compute_weight(low.combine(high), opacity_factor);
                let under = u32x16::from_slice(simd, &pixels[..BLOCK_WIDTH]);
                blend::mix(under, over, weight, 128).store_slice(&mut pixels[..BLOCK_WIDTH]);
            }
        }
    }
}
