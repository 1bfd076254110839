//! Caches the coverage of small shapes that are drawn again unchanged, such as the neighbors of a dragged shape.
//!
//! The key is everything that the coverage depends on, so the cache needs no invalidation. A shape is cached only when
//! it is drawn for the second time, and a zoom clears the cache, so shapes that move pay little for it.

use std::ops::Range;

use fearless_simd::dispatch;
use relais_scene::kurbo::{Point, Rect};
use relais_scene::{DrawContext, PaintRef, Pen, Primitive, StyleRef};
use rustc_hash::FxHashMap;

use super::mask_atlas::{MAX_CACHE_BYTES, Mask, MaskAtlas};
use super::tracer::has_interior;
use super::{Rasterizer, ShapePart, Tracer, Workspace};
use crate::PixelRect;
use crate::viewport::Plane;

/// A shape with a longer side than this, in pixels, is not cached.
const MAX_SIDE: f64 = 96.0;

/// The length of [`MaskCache::seen_hashes`].
const SEEN_HASH_COUNT: usize = 1 << 14;

/// A full cache is cleared after it has rejected this many shapes. A lower limit would thrash in a crowded view.
const MAX_REJECTED_INSERTS: usize = 200_000;

/// The masks of a shape's fill and stroke, indexed by [`ShapePart`]. The mask of a part that it lacks is empty.
type ShapeMasks = [Mask; 2];

/// Everything that the coverage of a shape depends on. Numbers are compared by their bits.
struct ShapeKey<'a> {
    flags: u64,
    /// The transform, the pen and the parameters of the primitive, in pairs.
    parameters: [Point; 7],
    vertices: &'a [Point],
}

impl<'a> ShapeKey<'a> {
    /// `None` for a shape that is not cached: a path, or one with a gradient or dashes.
    #[inline(always)]
    fn new(shape: Primitive<'a>, style: &StyleRef<'_>, stroke_width: f64, context: &DrawContext) -> Option<Self> {
        // Exhaustive, so that a new field is a compile error here. A field that affects coverage belongs in the key.
        let StyleRef { fill, fill_rule, stroke, pen } = *style;
        let Pen { width: _, cosmetic: _, cap, join, miter_limit, dashes, dash_offset: _ } = pen;
        let is_cacheable = |paint| match paint {
            PaintRef::None | PaintRef::Solid(_) => true,
            PaintRef::Gradient(_) => false,
        };
        if !(is_cacheable(fill) && is_cacheable(stroke) && dashes.is_empty()) {
            return None;
        }
        let (kind, rect, radius, vertices): (u8, _, _, &[Point]) = match shape {
            Primitive::Rect(rect) => (0, rect, 0.0, &[]),
            Primitive::RoundedRect(rect, radius) => (1, rect, radius, &[]),
            Primitive::Ellipse(rect) => (2, rect, 0.0, &[]),
            Primitive::Polyline(vertices) => (3, Rect::ZERO, 0.0, vertices),
            Primitive::Polygon(vertices) => (4, Rect::ZERO, 0.0, vertices),
            Primitive::Path(_) => return None,
        };
        let has_fill = fill.is_some() && has_interior(shape);
        let flags =
            [kind, fill_rule as u8, *cap as u8, *join as u8, pen.is_screen_sized().into(), has_fill.into(), 0, 1];
        let [a, b, c, d, x, y] = context.transform.as_coeffs();
        let parameters = [
            (a, b),
            (c, d),
            (x, y),
            (stroke_width, *miter_limit),
            (rect.x0, rect.y0),
            (rect.x1, rect.y1),
            (radius, 0.0),
        ];
        Some(Self { flags: u64::from_le_bytes(flags), parameters: parameters.map(Point::from), vertices })
    }

    #[inline(always)]
    fn iter_words(&self) -> impl Iterator<Item = [u64; 2]> {
        self.parameters.iter().chain(self.vertices).map(|point| [point.x.to_bits(), point.y.to_bits()])
    }

    #[inline(always)]
    fn compute_hash(&self) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        };
        // Two independent dependency chains halve the latency.
        let seeds = [mix(0, self.flags), 0x243f_6a88_85a3_08d3];
        let hashes =
            self.iter_words().fold(seeds, |hashes, words| [mix(hashes[0], words[0]), mix(hashes[1], words[1])]);
        mix(mix(0, hashes[0]), hashes[1])
    }
}

struct Entry {
    flags: u64,
    /// The rest of the key, in [`MaskCache::key_words`].
    key_range: Range<usize>,
    masks: ShapeMasks,
}

#[derive(Default)]
pub(super) struct MaskCache {
    /// By the hash of the key. Of two keys with one hash, the later replaces the earlier.
    entries: FxHashMap<u64, Entry>,
    key_words: Vec<[u64; 2]>,
    atlas: MaskAtlas,
    /// The plane of the latest pass. Not an `Option`, whose comparison is optimized into one that Valgrind reports.
    plane: Plane,
    /// Whether the previous pass drew the same plane.
    transform_unchanged: bool,
    /// The hashes of recently drawn shapes, each in the two slots that its halves select.
    seen_hashes: Vec<u64>,
    rejected_count: usize,
}

impl MaskCache {
    pub fn begin_pass(&mut self, plane: &Plane) {
        self.transform_unchanged = std::mem::replace(&mut self.plane, *plane) == *plane;
        if !self.transform_unchanged || self.rejected_count > MAX_REJECTED_INSERTS {
            self.entries.clear();
            self.key_words.clear();
            self.atlas.clear();
            self.rejected_count = 0;
        }
    }

    #[inline(always)]
    fn get(&self, hash: u64, key: &ShapeKey<'_>) -> Option<ShapeMasks> {
        let entry = self.entries.get(&hash)?;
        let (parameters, vertices) = self.key_words[entry.key_range.clone()].split_at(key.parameters.len());
        let get_difference = |words: &[[u64; 2]], points: &[Point]| {
            let pairs = words.iter().zip(points);
            pairs.fold(0, |bits, ([x, y], point)| bits | (x ^ point.x.to_bits()) | (y ^ point.y.to_bits()))
        };
        let difference = get_difference(parameters, &key.parameters) | get_difference(vertices, key.vertices);
        (entry.flags == key.flags && vertices.len() == key.vertices.len() && difference == 0).then_some(entry.masks)
    }

    fn insert(&mut self, hash: u64, key: &ShapeKey<'_>, masks: ShapeMasks) {
        let start = self.key_words.len();
        self.key_words.extend(key.iter_words());
        self.entries.insert(hash, Entry { flags: key.flags, key_range: start..self.key_words.len(), masks });
    }

    fn is_full(&self) -> bool {
        let index_bytes = self.entries.len() * size_of::<(u64, Entry)>() + size_of_val(&self.key_words[..]);
        self.atlas.byte_count() + index_bytes > MAX_CACHE_BYTES
    }

    /// Records a miss for `hash`, and returns whether the shape should be inserted.
    fn should_cache(&mut self, hash: u64) -> bool {
        self.seen_hashes.resize(SEEN_HASH_COUNT, 0);
        // With one slot each, two shapes that share it would evict each other forever.
        let mut was_seen = false;
        for slot in [hash, hash >> 32] {
            was_seen |= std::mem::replace(&mut self.seen_hashes[slot as usize % SEEN_HASH_COUNT], hash) == hash;
        }
        self.rejected_count += usize::from(was_seen && self.is_full());
        was_seen && !self.is_full()
    }
}

impl Rasterizer<'_, '_> {
    /// Draws a shape from its cached masks, and returns false if it is not cached. `paint_bounds` must contain every
    /// pixel that the shape can touch.
    #[inline(always)]
    pub(super) fn try_draw_cached(
        &mut self,
        shape: Primitive<'_>,
        style: &StyleRef<'_>,
        stroke_width: f64,
        context: &DrawContext,
        paint_bounds: Rect,
    ) -> bool {
        let is_small = paint_bounds.width() <= MAX_SIDE && paint_bounds.height() <= MAX_SIDE;
        if !(self.buffers.mask_cache.transform_unchanged && is_small) {
            return false;
        }
        let Some(key) = ShapeKey::new(shape, style, stroke_width, context) else { return false };
        let hash = key.compute_hash();
        let masks = match self.buffers.mask_cache.get(hash, &key) {
            Some(masks) => masks,
            None if self.buffers.mask_cache.should_cache(hash) => {
                let masks = self.create_masks(shape, style, stroke_width, context, PixelRect::enclosing(paint_bounds));
                self.buffers.mask_cache.insert(hash, &key, masks);
                masks
            }
            None => return false,
        };
        self.draw_cached_masks(masks, style);
        true
    }

    #[inline(never)]
    fn create_masks(
        &mut self,
        shape: Primitive<'_>,
        style: &StyleRef<'_>,
        stroke_width: f64,
        context: &DrawContext,
        area: PixelRect,
    ) -> ShapeMasks {
        let mut masks = ShapeMasks::default();
        self.trace_shape(shape, style, stroke_width, context, area, |rasterizer, part, to_plane, _| {
            let Workspace { mask_cache, tracer: Tracer { outline, .. }, coverage, .. } = rasterizer.buffers;
            rasterizer.budget.spend(4 * outline.len() + 50);
            masks[part as usize] =
                mask_cache.atlas.insert(outline, to_plane, part.get_fill_rule(style), area, coverage);
        });
        masks
    }

    #[inline(always)]
    fn draw_cached_masks(&mut self, masks: ShapeMasks, style: &StyleRef<'_>) {
        self.flush_splats();
        dispatch!(self.simd_level, simd => for part in [ShapePart::Fill, ShapePart::Stroke] {
            let mask = masks[part as usize];
            let pixels = mask.area.intersect(self.state.scissor);
            if let PaintRef::Solid(color) = part.get_paint(style)
                && !pixels.is_empty()
                && self.budget.spend(4 + pixels.area() / 64)
            {
                let paint = self.state.to_solid_paint(color);
                let canvas = self.buffers.layers.get_target(&mut self.canvas, pixels);
                self.buffers.mask_cache.atlas.draw(simd, mask, pixels, paint, canvas);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use relais_scene::kurbo::Affine;
    use relais_scene::{Paint, Style};

    use super::*;

    #[test]
    fn a_different_key_with_the_same_hash_is_a_miss() {
        const HASH: u64 = 7;
        let vertices = [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)].map(Point::from);
        let style = Style::filled(Paint::rgb(0, 0, 0));
        let context = DrawContext::new(Affine::IDENTITY, Rect::ZERO);
        let create_key = |shape, stroke_width| ShapeKey::new(shape, &style.as_ref(), stroke_width, &context).unwrap();
        let mut cache = MaskCache::default();
        cache.insert(HASH, &create_key(Primitive::Polygon(&vertices[..3]), 0.0), ShapeMasks::default());

        assert!(cache.get(HASH, &create_key(Primitive::Polygon(&vertices[..3]), 0.0)).is_some());
        for (shape, stroke_width) in [
            (Primitive::Polygon(&vertices[..3]), 1.0),
            (Primitive::Polygon(&vertices[1..]), 0.0),
            (Primitive::Polygon(&vertices), 0.0),
            (Primitive::Polyline(&vertices[..3]), 0.0),
        ] {
            assert!(cache.get(HASH, &create_key(shape, stroke_width)).is_none(), "{shape:?}, {stroke_width}");
        }
    }
}
