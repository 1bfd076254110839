//! The interface between the scene and whatever draws it.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Vec2};
use peniko::ImageBrush;

use crate::{PaintRef, Primitive, StyleRef};

/// The transform and the bounds of one drawing call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawContext {
    /// From the graphic's local coordinates to device pixels. From a scene it is always finite and invertible.
    pub transform: Affine,
    /// Device pixels per logical pixel, for [`Pen::to_stroke`](crate::Pen::to_stroke).
    pub pixel_ratio: f64,
    /// The bounds of the outline in the graphic's local coordinates, without any stroke.
    pub bounds: Rect,
}

impl DrawContext {
    /// A context with a pixel ratio of 1.
    pub fn new(transform: Affine, bounds: Rect) -> Self {
        Self { transform, pixel_ratio: 1.0, bounds }
    }
}

/// The outline of one glyph of one font, shared by all text that uses it.
#[derive(Debug, PartialEq)]
pub struct GlyphOutline {
    /// Differs for each outline in the process, so it can key a cache.
    pub id: u64,
    /// The outline at a font size of 1, with y down and the origin on the baseline.
    pub path: BezPath,
    /// The bounds of `path`.
    pub bounds: Rect,
}

/// One positioned glyph.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// The shared outline.
    pub outline: Arc<GlyphOutline>,
    /// The position of the outline's origin.
    pub offset: Vec2,
}

/// Shaped glyphs of one size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GlyphRun {
    /// The glyphs.
    pub glyphs: Vec<Glyph>,
    /// The font size, by which each outline is scaled.
    pub size: f64,
    /// The characters that the glyphs represent.
    pub text: String,
}

impl GlyphRun {
    /// From a glyph's outline to the coordinates of the run.
    pub fn glyph_transform(&self, glyph: &Glyph) -> Affine {
        Affine::scale(self.size).then_translate(glyph.offset)
    }

    /// Draws each glyph as a shape.
    pub fn draw_outlines<K: DrawingKit + ?Sized>(&self, kit: &mut K, paint: PaintRef<'_>, context: &DrawContext) {
        for glyph in &self.glyphs {
            let outline = &glyph.outline;
            let transform = self.glyph_transform(glyph);
            if matches!(paint, PaintRef::Gradient(_)) {
                // A gradient spans the whole text, and not each glyph.
                let context = DrawContext { bounds: transform.transform_rect_bbox(outline.bounds), ..*context };
                kit.shape(Primitive::Path(&(transform * &outline.path)), StyleRef::filled(paint), &context);
            } else {
                let context =
                    DrawContext { transform: context.transform * transform, bounds: outline.bounds, ..*context };
                kit.shape(Primitive::Path(&outline.path), StyleRef::filled(paint), &context);
            }
        }
    }
}

/// A device that a scene can be drawn on. Calls come in stacking order, lowest first.
pub trait DrawingKit {
    /// Fills and then strokes an outline.
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext);

    /// Draws an image, stretched to `context.bounds`.
    fn image(&mut self, image: &ImageBrush, context: &DrawContext);

    /// Fills a run of glyphs.
    fn glyphs(&mut self, run: &GlyphRun, paint: PaintRef<'_>, context: &DrawContext) {
        run.draw_outlines(self, paint, context);
    }

    /// Starts a layer, which is clipped (by the non-zero rule) and then blended as a whole.
    ///
    /// `transform` maps the clip to device pixels.
    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine);

    /// Ends the latest layer.
    fn pop_layer(&mut self);
}
