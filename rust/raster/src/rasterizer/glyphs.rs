//! Draws glyph runs from cached masks.

use fearless_simd::{Simd, dispatch};
use relais_scene::kurbo::{Affine, Point, Vec2};
use relais_scene::peniko::Fill;
use relais_scene::peniko::color::Rgba8;
use relais_scene::{DrawContext, DrawingKit, GlyphOutline, GlyphRun, PaintRef, Primitive, StyleRef};
use rustc_hash::FxHashMap;

use super::flatten::FlattenParams;
use super::geometry::{overlaps, transform_bounds};
use super::mask_atlas::{MAX_CACHE_BYTES, Mask, MaskAtlas};
use super::{Rasterizer, TOLERANCE, Tracer, Workspace};
use crate::PixelRect;

/// Glyphs with a longer side than this, in pixels, are drawn like any other path.
const MAX_SIDE: f64 = 96.0;

/// The number of subpixel positions of a glyph on each axis.
const SUBPIXEL_STEPS: f64 = 4.0;

/// Identifies a mask: an outline, its linear transform, and its subpixel position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GlyphKey {
    outline: u64,
    linear: [u64; 4],
    subpixel: [u8; 2],
}

impl GlyphKey {
    /// The key of a glyph at `origin`, and the pixel to which its mask is relative.
    #[inline(always)]
    fn new(outline: &GlyphOutline, linear: Affine, origin: Point) -> (Self, (i64, i64)) {
        let [x, y] = [origin.x, origin.y].map(|position| (position * SUBPIXEL_STEPS + 0.5).floor() as i64);
        let [a, b, c, d, ..] = linear.as_coeffs();
        let steps = SUBPIXEL_STEPS as i64;
        let subpixel = [x, y].map(|position| position.rem_euclid(steps) as u8);
        let key = Self { outline: outline.id, linear: [a, b, c, d].map(f64::to_bits), subpixel };
        (key, (x.div_euclid(steps), y.div_euclid(steps)))
    }

    /// From the outline to the pixels of the mask.
    fn get_transform(&self) -> Affine {
        let [a, b, c, d] = self.linear.map(f64::from_bits);
        let [x, y] = self.subpixel.map(f64::from);
        Affine::new([a, b, c, d, 0.0, 0.0]).then_translate(Vec2::new(x, y) / SUBPIXEL_STEPS)
    }
}

#[derive(Default)]
pub(super) struct GlyphCache {
    masks: FxHashMap<GlyphKey, Mask>,
    atlas: MaskAtlas,
}

impl GlyphCache {
    fn clear_if_full(&mut self) {
        if self.atlas.byte_count() + self.masks.len() * size_of::<(GlyphKey, Mask)>() > MAX_CACHE_BYTES {
            self.masks.clear();
            self.atlas.clear();
        }
    }
}

impl Rasterizer<'_, '_> {
    pub(super) fn draw_solid_glyphs(&mut self, run: &GlyphRun, color: Rgba8, context: &DrawContext) {
        self.flush_splats();
        dispatch!(self.simd_level, simd => self.draw_glyph_masks(simd, run, color, context));
    }

    #[inline(always)]
    fn draw_glyph_masks<S: Simd>(&mut self, simd: S, run: &GlyphRun, color: Rgba8, context: &DrawContext) {
        let linear = context.transform.with_translation(Vec2::ZERO).pre_scale(run.size);
        let paint = self.state.to_solid_paint(color);
        let cull_rect = self.state.scissor.inflate(1).to_rect();
        for glyph in &run.glyphs {
            let outline = &*glyph.outline;
            let origin = context.transform * glyph.offset.to_point();
            let bounds = transform_bounds(linear, outline.bounds);
            if !self.budget.spend(2) || !overlaps(bounds + origin.to_vec2(), cull_rect) {
                continue;
            }
            if bounds.union_pt((0.0, 0.0)).size().max_side() > MAX_SIDE {
                let context = DrawContext {
                    transform: linear.with_translation(origin.to_vec2()),
                    bounds: outline.bounds,
                    ..*context
                };
                self.shape(Primitive::Path(&outline.path), StyleRef::filled(PaintRef::Solid(color)), &context);
                continue;
            }
            let (key, (x, y)) = GlyphKey::new(outline, linear, origin);
            let mut mask =
                self.buffers.glyphs.masks.get(&key).copied().unwrap_or_else(|| self.create_glyph_mask(key, outline));
            mask.area = mask.area.translate(x, y);
            let pixels = mask.area.intersect(self.state.scissor);
            if !pixels.is_empty() {
                self.buffers.glyphs.atlas.draw(
                    simd,
                    mask,
                    pixels,
                    paint,
                    self.buffers.layers.get_target(&mut self.canvas, pixels),
                );
            }
        }
    }

    #[inline(never)]
    fn create_glyph_mask(&mut self, key: GlyphKey, glyph: &GlyphOutline) -> Mask {
        self.budget.spend(150);
        let Workspace { tracer: Tracer { polylines, outline, .. }, coverage, glyphs, .. } = self.buffers;
        let cull_rect = PixelRect::default().inflate(MAX_SIDE as i64 + 2);
        // A mask is created once, so a lower tolerance is affordable.
        let tolerance = TOLERANCE / 4.0;
        let transform = Some(key.get_transform());
        let params = FlattenParams {
            transform,
            tolerance,
            cull_rect: cull_rect.to_rect(),
            half_width: 0.0,
            measures_distance: false,
        };
        polylines.flatten(Primitive::Path(&glyph.path), &params);
        polylines.copy_to_outline(outline);
        glyphs.clear_if_full();
        let mask = glyphs.atlas.insert(outline, Affine::IDENTITY, Fill::NonZero, cull_rect, coverage);
        glyphs.masks.insert(key, mask);
        mask
    }
}
