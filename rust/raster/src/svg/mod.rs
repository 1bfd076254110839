//! The [`DrawingKit`] that writes SVG.
//!
//! Coordinates are transformed to device pixels here, in `f64`, because viewers compose transforms in `f32`.

mod images;
mod paint;
mod syntax;
mod visibility;

use relais_scene::kurbo::{Affine, Rect};
use relais_scene::peniko::color::Rgba8;
use relais_scene::peniko::{Fill, ImageBrush};
use relais_scene::{DrawContext, DrawingKit, Glyph, GlyphRun, PaintRef, Pen, Primitive, StyleRef};
use rustc_hash::FxHashSet;

use self::images::ImageTable;
use self::paint::{FILL, STROKE, set_color, set_stroke_geometry};
use self::syntax::{Element, Matrix, Number, PathData, XmlWriter};
use self::visibility::VisibleRegion;
use crate::rasterizer::{get_stroke_width, has_interior, map_image_to_rect};
use crate::{Error, Pass, Picture, Viewport};

/// The maximum distance, in pixels, between a written curve and the ellipse or arc that it approximates.
const CURVE_TOLERANCE: f64 = 0.01;

/// Glyph outlines are written at this font size, so that three decimals are sufficient.
const GLYPH_UNITS: f64 = 1000.0;

/// Writes the part of `picture` that `viewport` shows as an SVG document.
///
/// Shapes, glyphs and image pixels that lie outside the viewport or are clipped away are not written. Each glyph
/// outline and each image is written once, however often it is used.
///
/// Text is drawn from its outlines, so that it needs no font. A run whose glyphs are all visible is also written as
/// transparent text, which can be searched and selected.
///
/// # Errors
/// If `viewport` is too large or not finite, or if `picture` exceeds its traversal budget.
pub fn render_svg(picture: &(impl Picture + ?Sized), viewport: &Viewport) -> Result<String, Error> {
    viewport.validate_for_svg()?;
    let Viewport { transform, pixel_ratio, .. } = *viewport;
    let mut kit = SvgWriter::new(viewport);
    let area = kit.region.bounds();
    let is_complete = picture.draw(&mut kit, &Pass { transform, pixel_ratio, area, budget: None });
    is_complete.then(|| kit.finish()).ok_or(Error::OverBudget)
}

/// Builds an SVG document.
struct SvgWriter {
    viewport: Viewport,
    body: XmlWriter,
    region: VisibleRegion,
    /// The innermost open layers, which have no visible content so far and are therefore not written yet.
    pending_layers: Vec<PendingLayer>,
    /// The number of open layers whose start tag is written.
    written_layer_count: usize,
    last_id: usize,
    written_glyph_ids: FxHashSet<u64>,
    images: ImageTable,
}

struct PendingLayer {
    clip: Option<PathData>,
    opacity: f32,
}

impl SvgWriter {
    /// Starts a document with the size and the background of `viewport`.
    fn new(viewport: &Viewport) -> Self {
        Self {
            viewport: *viewport,
            body: XmlWriter::default(),
            region: VisibleRegion::new(Rect::new(0.0, 0.0, viewport.width.into(), viewport.height.into())),
            pending_layers: Vec::new(),
            written_layer_count: 0,
            last_id: 0,
            written_glyph_ids: FxHashSet::default(),
            images: ImageTable::default(),
        }
    }

    /// Closes all open layers and returns the document.
    fn finish(mut self) -> String {
        (0..self.written_layer_count).for_each(|_| self.body.write_end("g"));
        let Viewport { width, height, pixel_ratio, background, transform: _ } = self.viewport;
        let mut document = XmlWriter::default();
        document.write_declaration();
        document.write_start(
            Element::new("svg")
                .with("xmlns", "http://www.w3.org/2000/svg")
                .with("xmlns:xlink", "http://www.w3.org/1999/xlink")
                .with("width", Number(f64::from(width) / pixel_ratio))
                .with("height", Number(f64::from(height) / pixel_ratio))
                .with("viewBox", format_args!("0 0 {width} {height}")),
        );
        if background.a > 0 {
            let mut rect = Element::new("rect").with("width", width).with("height", height);
            set_color(&mut rect, FILL, background);
            document.write_empty(rect);
        }
        self.images.write_definitions(&mut document);
        document.append(self.body);
        document.write_end("svg");
        document.into_string()
    }

    fn allocate_id(&mut self, prefix: char) -> String {
        self.last_id += 1;
        format!("{prefix}{}", self.last_id)
    }

    /// Must be called before any visible content is written.
    fn write_pending_layers(&mut self) {
        for PendingLayer { clip, opacity } in std::mem::take(&mut self.pending_layers) {
            let mut group = Element::new("g");
            if let Some(clip) = clip {
                let id = self.allocate_id('c');
                self.body
                    .write_parent(Element::new("clipPath").with("id", &id), [Element::new("path").with("d", clip)]);
                group.set("clip-path", format_args!("url(#{id})"));
            }
            if opacity != 1.0 {
                group.set("opacity", Number(opacity.into()));
            }
            self.body.write_start(group);
            self.written_layer_count += 1;
        }
    }

    fn is_glyph_visible(&mut self, run: &GlyphRun, glyph: &Glyph, paint: PaintRef<'_>, context: &DrawContext) -> bool {
        let transform = context.transform * run.glyph_transform(glyph);
        let context = DrawContext { transform, bounds: glyph.outline.bounds, ..*context };
        self.region.is_shape_visible(Primitive::Path(&glyph.outline.path), &StyleRef::filled(paint), &context)
    }

    fn write_solid_glyph(&mut self, run: &GlyphRun, glyph: &Glyph, color: Rgba8, context: &DrawContext) {
        let id = glyph.outline.id;
        if self.written_glyph_ids.insert(id) {
            let data = PathData(Affine::scale(GLYPH_UNITS) * &glyph.outline.path);
            let path = Element::new("path").with("id", format_args!("g{id}")).with("d", data);
            self.body.write_parent(Element::new("defs"), [path]);
        }
        let transform = (context.transform * run.glyph_transform(glyph)).pre_scale(GLYPH_UNITS.recip());
        let mut element =
            Element::new("use").with("xlink:href", format_args!("#g{id}")).with("transform", Matrix(transform));
        set_color(&mut element, FILL, color);
        self.body.write_empty(element);
    }

    fn write_searchable_text(&mut self, run: &GlyphRun, context: &DrawContext) {
        let Some(first) = run.glyphs.first() else { return };
        let left = run.glyphs.iter().map(|glyph| glyph.offset.x).fold(first.offset.x, f64::min);
        let element = Element::new("text")
            .with("transform", Matrix(context.transform.pre_translate((left, first.offset.y).into())))
            .with("font-size", Number(run.size))
            .with("fill-opacity", 0)
            .with("xml:space", "preserve");
        self.body.write_text(element, &run.text);
    }
}

impl DrawingKit for SvgWriter {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        // Exhaustive, so that a new field is a compile error here. `Pen::to_stroke` converts all of the pen's.
        let StyleRef { fill, fill_rule, stroke, pen } = style;
        let Pen { width: _, cosmetic: _, cap: _, join: _, miter_limit: _, dashes: _, dash_offset: _ } = pen;
        if !self.region.is_shape_visible(shape, &style, context) {
            return;
        }
        let [a, b, c, d, ..] = context.transform.as_coeffs();
        let scale = context.transform.determinant().abs().sqrt();
        let preserves_angles = ((a - d).hypot(b + c)).min((a + d).hypot(b - c)) <= scale * 1e-9;
        // A stroke that is scaled non-uniformly must be written with the transform that scales it.
        let needs_transform = stroke.is_some() && !pen.is_screen_sized() && !preserves_angles;
        let to_element = if needs_transform {
            Affine::scale(scale) * Affine::translate(-context.bounds.origin().to_vec2())
        } else {
            context.transform
        };
        let Some(data) = create_path_data(shape, to_element) else { return };
        self.write_pending_layers();

        let mut element = Element::new("path").with("d", data);
        if needs_transform {
            element.set("transform", Matrix(context.transform * to_element.inverse()));
        }
        let fill = if has_interior(shape) { fill } else { PaintRef::None };
        self.set_paint(&mut element, FILL, fill, to_element, context);
        match fill_rule {
            Fill::NonZero => {}
            Fill::EvenOdd => element.set("fill-rule", "evenodd"),
        }
        if get_stroke_width(&style, context.pixel_ratio) > 0.0 {
            self.set_paint(&mut element, STROKE, stroke, to_element, context);
            let pen_scale = if pen.is_screen_sized() { 1.0 } else { scale };
            set_stroke_geometry(&mut element, &pen.to_stroke(context.pixel_ratio), pen_scale);
        }
        self.body.write_empty(element);
    }

    fn image(&mut self, brush: &ImageBrush, context: &DrawContext) {
        let opacity = brush.sampler.alpha;
        let to_device = context.transform * map_image_to_rect(brush.image.width, brush.image.height, context.bounds);
        if opacity > 0.0
            && let Some(id) = self.images.add_use(brush, to_device, &self.region)
        {
            self.write_pending_layers();
            self.body.write_empty(
                Element::new("use")
                    .with("xlink:href", format_args!("#{id}"))
                    .with("transform", Matrix(to_device))
                    .with("opacity", Number(opacity.into())),
            );
        }
    }

    fn glyphs(&mut self, run: &GlyphRun, paint: PaintRef<'_>, context: &DrawContext) {
        if !(context.transform.is_finite() && run.size.is_finite()) {
            return;
        }
        let outlined_glyphs = run.glyphs.iter().filter(|glyph| !glyph.outline.path.is_empty());
        let (visible_glyphs, hidden_glyphs): (Vec<_>, Vec<_>) =
            outlined_glyphs.partition(|glyph| self.is_glyph_visible(run, glyph, paint, context));
        if visible_glyphs.is_empty() {
            return;
        }
        self.write_pending_layers();
        match paint {
            PaintRef::None => return,
            PaintRef::Solid(color) => {
                visible_glyphs.iter().for_each(|glyph| self.write_solid_glyph(run, glyph, color, context));
            }
            PaintRef::Gradient(_) => run.draw_outlines(self, paint, context),
        }
        // A run does not map glyphs to characters, so its text would disclose the hidden ones.
        if hidden_glyphs.is_empty() {
            self.write_searchable_text(run, context);
        }
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        self.region.push_layer(clip, opacity, transform);
        let clip = clip.map(|clip| create_path_data(clip, transform).unwrap_or_default());
        self.pending_layers.push(PendingLayer { clip, opacity });
    }

    fn pop_layer(&mut self) {
        self.region.pop_layer();
        if self.pending_layers.pop().is_none() && self.written_layer_count > 0 {
            self.written_layer_count -= 1;
            self.body.write_end("g");
        }
    }
}

/// `None` if the transformed shape is not finite.
fn create_path_data(shape: Primitive<'_>, transform: Affine) -> Option<PathData> {
    let path = transform * shape.to_path(CURVE_TOLERANCE / transform.determinant().abs().sqrt());
    path.is_finite().then_some(PathData(path))
}
