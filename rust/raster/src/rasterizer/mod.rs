//! The [`DrawingKit`] that produces pixels.
//!
//! A shape takes the first of these paths that applies:
//!
//! 1. At most two pixels large: `splat` draws a box of the same area and mean color.
//! 2. Small, and drawn before at this zoom: `mask_cache` paints its cached coverage.
//! 3. Otherwise `tracer` flattens, dashes and strokes it into polygons, and `coverage` fills them. This is fast enough
//!    to repeat in each step of a zoom.
//!
//! Coordinates stay in `f64` until they are relative to one block of pixels.

mod blend;
mod budget;
mod coverage;
mod dash;
mod flatten;
mod geometry;
mod glyphs;
mod image_cache;
mod layers;
mod mask_atlas;
mod mask_cache;
mod outline;
mod shader;
mod splat;
mod stroke;
mod tracer;

use fearless_simd::{Level, Simd, dispatch};
use relais_scene::kurbo::{Affine, Rect, Vec2};
use relais_scene::peniko::color::Rgba8;
use relais_scene::peniko::{Fill, ImageBrush};
use relais_scene::{DrawContext, DrawingKit, GlyphRun, PaintRef, Primitive, StyleRef};
use vello_common::paint::PaintType;

pub(crate) use self::budget::WorkBudget;
use self::coverage::{Coverage, FillParams, PixelSource};
pub(crate) use self::geometry::is_axis_aligned;
use self::geometry::{clamp_to_unit, fast_min, get_max_scale, overlaps, transform_bounds};
use self::glyphs::GlyphCache;
use self::image_cache::ImageCache;
pub(crate) use self::image_cache::{is_valid_image, map_image_to_rect, to_pixmap};
use self::layers::{LayerStack, LayerState};
use self::mask_cache::MaskCache;
pub(crate) use self::outline::Outline;
use self::shader::Shader;
use self::splat::{Splat, SubpixelShape};
use self::stroke::MAX_MITER_LIMIT;
pub(crate) use self::tracer::{Tracer, get_stroke_width, has_interior};
use crate::canvas::{Canvas, CanvasMut};
use crate::viewport::Plane;
use crate::{Picture, PixelRect};

/// The maximum distance, in pixels, between a curve and the segments that approximate it.
const TOLERANCE: f64 = 0.08;

/// The buffers and caches that are reused from frame to frame.
#[derive(Default)]
pub(crate) struct Workspace {
    tracer: Tracer,
    coverage: Coverage,
    splats: Vec<Splat>,
    layers: LayerStack,
    shader: Option<Shader>,
    images: ImageCache,
    glyphs: GlyphCache,
    mask_cache: MaskCache,
    traced_shape_count: u64,
}

impl Workspace {
    /// Clears and draws `region` of the plane. Returns whether the whole picture was drawn within `budget`.
    pub fn draw_region(
        &mut self,
        picture: &(impl Picture + ?Sized),
        plane: &Plane,
        mut canvas: CanvasMut<'_>,
        region: PixelRect,
        budget: &mut WorkBudget<'_>,
    ) -> bool {
        canvas.fill(region, plane.background_pixel());
        self.mask_cache.begin_pass(plane);
        let pass = plane.create_pass(region, budget.max_visits());
        let state = LayerState { scissor: region, opacity: 1.0 };
        let mut rasterizer = Rasterizer { buffers: self, canvas, state, budget, simd_level: Level::new() };
        let is_complete = picture.draw(&mut rasterizer, &pass);
        while !rasterizer.buffers.layers.is_empty() {
            rasterizer.pop_layer();
        }
        rasterizer.flush_splats();
        self.images.end_pass();
        is_complete && !budget.is_exhausted()
    }

    /// The bounds of everything except the background that was painted since the last call.
    pub fn take_painted_bounds(&mut self) -> PixelRect {
        std::mem::take(&mut self.layers.painted_bounds)
    }

    /// The number of shapes that were flattened since the last call.
    pub fn take_traced_shape_count(&mut self) -> u64 {
        std::mem::take(&mut self.traced_shape_count)
    }
}

#[derive(Clone, Copy)]
enum ShapePart {
    Fill,
    Stroke,
}

impl ShapePart {
    #[inline(always)]
    fn get_paint<'a>(self, style: &StyleRef<'a>) -> PaintRef<'a> {
        match self {
            Self::Fill => style.fill,
            Self::Stroke => style.stroke,
        }
    }

    #[inline(always)]
    fn get_fill_rule(self, style: &StyleRef<'_>) -> Fill {
        match self {
            Self::Fill => style.fill_rule,
            Self::Stroke => Fill::NonZero,
        }
    }
}

/// What an outline is filled with.
#[derive(Clone, Copy)]
enum PaintSource<'a> {
    Solid(u32),
    /// A gradient or an image, its transform to the plane, and the context of the shape that it fills.
    Shaded(&'a PaintType, Affine, &'a DrawContext),
    Offscreen(&'a Canvas),
}

struct Rasterizer<'a, 'b> {
    buffers: &'a mut Workspace,
    canvas: CanvasMut<'a>,
    state: LayerState,
    budget: &'a mut WorkBudget<'b>,
    simd_level: Level,
}

impl Rasterizer<'_, '_> {
    /// Traces the fill and then the stroke of `shape` within `area`. After each, `consume` gets the part, the
    /// transform from the tracer's outline to the plane, and a factor for the opacity.
    fn trace_shape(
        &mut self,
        shape: Primitive<'_>,
        style: &StyleRef<'_>,
        stroke_width: f64,
        context: &DrawContext,
        area: PixelRect,
        mut consume: impl FnMut(&mut Self, ShapePart, Affine, f32),
    ) {
        self.buffers.traced_shape_count += 1;
        let flattened = self.buffers.tracer.flatten(shape, style.pen, stroke_width, context, area.to_rect());
        if style.fill.is_some() && has_interior(shape) {
            self.buffers.tracer.trace_fill();
            consume(self, ShapePart::Fill, flattened.to_device, 1.0);
        }
        if stroke_width > 0.0 {
            self.buffers.tracer.trace_stroke(&flattened);
            consume(self, ShapePart::Stroke, flattened.to_device, flattened.dash_density as f32);
        }
    }

    #[inline(always)]
    fn fill_with_paint(
        &mut self,
        to_plane: Affine,
        rule: Fill,
        paint: PaintRef<'_>,
        opacity: f32,
        context: &DrawContext,
    ) {
        match paint {
            PaintRef::None | PaintRef::Solid(Rgba8 { a: 0, .. }) => {}
            PaintRef::Solid(color) => {
                let opacity = opacity * f32::from(color.a) / 255.0;
                self.fill_outline(to_plane, rule, PaintSource::Solid(blend::to_opaque_pixel(color)), opacity);
            }
            PaintRef::Gradient(gradient) => {
                let paint = PaintType::Gradient((**gradient).clone());
                self.fill_outline(to_plane, rule, PaintSource::Shaded(&paint, context.transform, context), opacity);
            }
        }
    }

    fn fill_shape(&mut self, shape: Primitive<'_>, to_plane: Affine, source: PaintSource<'_>, opacity: f32) {
        self.buffers.tracer.trace_interior(shape, to_plane, self.state.scissor.to_rect());
        self.fill_outline(to_plane, Fill::NonZero, source, opacity);
    }

    /// Fills the tracer's outline.
    fn fill_outline(&mut self, to_plane: Affine, rule: Fill, source: PaintSource<'_>, opacity: f32) {
        self.flush_splats();
        dispatch!(self.simd_level, simd => self.fill_outline_simd(simd, to_plane, rule, source, opacity));
    }

    #[inline(always)]
    fn fill_outline_simd<S: Simd>(
        &mut self,
        simd: S,
        to_plane: Affine,
        rule: Fill,
        source: PaintSource<'_>,
        opacity: f32,
    ) {
        let Workspace { tracer: Tracer { outline, .. }, coverage, layers, shader, .. } = self.buffers;
        let pixels = PixelRect::enclosing(outline.apply_transform(to_plane)).intersect(self.state.scissor);
        let shading_cost =
            if matches!(source, PaintSource::Shaded(..)) { Shader::estimate_cost(pixels) / 4 } else { 0 };
        let cost = outline.len() * (2 + (pixels.width() + pixels.height()) / 64) + pixels.area() / 64 + shading_cost;
        if pixels.is_empty() || !self.budget.spend(cost) {
            return;
        }
        let source = match source {
            PaintSource::Solid(pixel) => PixelSource::Solid(pixel),
            PaintSource::Shaded(paint, transform, context) => {
                let grid = PixelRect::enclosing(transform_bounds(context.transform, context.bounds)).inflate(4);
                PixelSource::Canvas(shader.get_or_insert_default().shade(paint, transform, grid, pixels))
            }
            PaintSource::Offscreen(canvas) => PixelSource::Canvas(canvas),
        };
        let params = FillParams { source, opacity: opacity * self.state.opacity, rule };
        coverage.fill(simd, outline, pixels, params, layers.get_target(&mut self.canvas, pixels));
    }

    /// Draws the queued splats. Must precede any other drawing, to keep the stacking order.
    #[inline(always)]
    fn flush_splats(&mut self) {
        if !self.buffers.splats.is_empty() {
            self.draw_splat_batch();
        }
    }

    #[inline(never)]
    fn draw_splat_batch(&mut self) {
        const PREFETCH_DISTANCE: usize = 12;
        let Workspace { splats, layers, .. } = self.buffers;
        let scissor = self.state.scissor;
        let pixels = if layers.is_empty() { scissor } else { splat::compute_bounds(splats).intersect(scissor) };
        let mut canvas = layers.get_target(&mut self.canvas, pixels);
        dispatch!(self.simd_level, simd => for (index, splat) in splats.iter().enumerate() {
            if let Some(upcoming) = splats.get(index + PREFETCH_DISTANCE) {
                canvas.prefetch(simd.level(), upcoming.first_column());
            }
            splat.draw(simd, scissor, &mut canvas);
        });
        splats.clear();
    }
}

impl DrawingKit for Rasterizer<'_, '_> {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        // Exhaustive, so that a new field is a compile error here. `ShapePart` reads the paints and the fill rule.
        let StyleRef { fill: _, fill_rule: _, stroke: _, pen } = style;
        let stroke_width = get_stroke_width(&style, context.pixel_ratio);
        let point_count = match shape {
            Primitive::Polyline(points) | Primitive::Polygon(points) => points.len(),
            Primitive::Path(path) => 4 * path.elements().len(),
            Primitive::Rect(_) | Primitive::RoundedRect(..) | Primitive::Ellipse(_) => 0,
        };
        let area_scale = context.transform.determinant().abs();
        if !self.budget.spend(4 + point_count) || !area_scale.is_normal() {
            return;
        }

        let [a, b, c, d, ..] = context.transform.as_coeffs();
        let pen_size = if pen.is_screen_sized() {
            Vec2::new(stroke_width, stroke_width)
        } else {
            Vec2::new(a.abs() + c.abs(), b.abs() + d.abs()) * stroke_width
        };
        let path_bounds = transform_bounds(context.transform, context.bounds);
        let bounds = path_bounds.inflate(pen_size.x / 2.0, pen_size.y / 2.0);
        if bounds.width() <= splat::MAX_SIDE && bounds.height() <= splat::MAX_SIDE && pen.dashes.is_empty() {
            let subpixel_shape = SubpixelShape {
                bounds,
                min_side: fast_min(context.bounds.width().abs(), context.bounds.height().abs()),
                pen_width: if pen.is_screen_sized() { stroke_width / area_scale.sqrt() } else { stroke_width },
                area_scale,
                opacity: self.state.opacity,
            };
            if let Some(splat) = Splat::new(shape, &style, &subpixel_shape) {
                self.buffers.splats.push(splat);
                if self.buffers.splats.len() == splat::BATCH_SIZE {
                    self.draw_splat_batch();
                }
                return;
            }
        }
        let stroke_extent = pen_size * (fast_min(pen.stroke_extent(), MAX_MITER_LIMIT) / 2.0) + Vec2::new(1.0, 1.0);
        let bounds_overflowed = !path_bounds.is_finite() && context.bounds.is_finite() && context.transform.is_finite();
        let paint_bounds = path_bounds.inflate(stroke_extent.x, stroke_extent.y);
        let is_culled = !bounds_overflowed && !overlaps(paint_bounds, self.state.scissor.to_rect());
        if is_culled || self.try_draw_cached(shape, &style, stroke_width, context, paint_bounds) {
            return;
        }
        self.trace_shape(
            shape,
            &style,
            stroke_width,
            context,
            self.state.scissor,
            |rasterizer, part, to_plane, opacity| {
                rasterizer.fill_with_paint(
                    to_plane,
                    part.get_fill_rule(&style),
                    part.get_paint(&style),
                    opacity,
                    context,
                );
            },
        );
    }

    fn image(&mut self, image: &ImageBrush, context: &DrawContext) {
        let DrawContext { transform, bounds, pixel_ratio: _ } = *context;
        if !overlaps(transform_bounds(transform, bounds), self.state.scissor.to_rect())
            || !self.budget.spend(self.buffers.images.estimate_cost(image, bounds, transform) / 4)
        {
            return;
        }
        if let Some((paint, paint_transform)) = self.buffers.images.create_paint(image, bounds, transform) {
            let source = PaintSource::Shaded(&paint, paint_transform, context);
            self.fill_shape(Primitive::Rect(bounds), transform, source, clamp_to_unit(image.sampler.alpha));
        }
    }

    fn glyphs(&mut self, run: &GlyphRun, paint: PaintRef<'_>, context: &DrawContext) {
        match paint {
            PaintRef::None => {}
            PaintRef::Solid(color) => self.draw_solid_glyphs(run, color, context),
            PaintRef::Gradient(_) => run.draw_outlines(self, paint, context),
        }
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        self.flush_splats();
        let outer_state = self.state;
        let opacity = clamp_to_unit(opacity);
        let bounds = clip.map(|clip| transform_bounds(transform, clip.bounds()));
        if let Some(bounds) = bounds {
            let pixels = if bounds.is_nan() { PixelRect::default() } else { PixelRect::enclosing(bounds) };
            self.state.scissor = outer_state.scissor.intersect(pixels);
        }
        let is_scissor_exact =
            matches!(clip, Some(Primitive::Rect(_))) && is_axis_aligned(transform) && bounds == bounds.map(Rect::round);
        let clip = clip.filter(|_| !is_scissor_exact);

        let Some(layer) = self.buffers.layers.push(outer_state, clip.is_some() || opacity < 1.0) else {
            self.state.opacity *= opacity;
            return;
        };
        layer.canvas.set_area(if self.state.scissor.is_empty() { PixelRect::default() } else { self.state.scissor });
        layer.opacity = opacity;
        layer.clip_transform = clip.map(|_| transform);
        layer.clip.truncate(0);
        if let Some(clip) = clip {
            clip.append_to(&mut layer.clip, TOLERANCE / 4.0 / get_max_scale(transform));
        }
    }

    fn pop_layer(&mut self) {
        self.flush_splats();
        let Some((outer_state, offscreen)) = self.buffers.layers.pop() else { return };
        if let Some(layer) = offscreen {
            self.state.scissor = layer.painted_bounds;
            let (clip, transform) = match layer.clip_transform {
                Some(transform) => (Primitive::Path(&layer.clip), transform),
                None => (Primitive::Rect(layer.painted_bounds.to_rect()), Affine::IDENTITY),
            };
            if !layer.painted_bounds.is_empty() {
                self.fill_shape(clip, transform, PaintSource::Offscreen(&layer.canvas), layer.opacity);
            }
            self.buffers.layers.recycle(layer);
        }
        self.state = outer_state;
    }
}
