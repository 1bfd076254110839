//! Converts a shape and its pen to the polygons that are filled. The rasterizer paints these polygons, and the SVG
//! writer tests them for visibility.

use relais_scene::kurbo::{Affine, Rect};
use relais_scene::{DrawContext, Pen, Primitive, StyleRef};

use super::TOLERANCE;
use super::dash::Dashes;
use super::flatten::{FlattenParams, Polylines};
use super::geometry::{fast_max, fast_min, get_max_scale, transform_bounds};
use super::outline::Outline;
use super::stroke::{MAX_MITER_LIMIT, StrokeParams, Stroker};

/// [`StrokeParams::shared_corner_threshold`], in pixels.
const SHARED_CORNER_THRESHOLD: f64 = 48.0;

/// A dash pattern with a shorter period than this, in pixels, is drawn as a solid line of lower opacity.
const MIN_DASH_PERIOD: f64 = 0.5;

/// The buffers for tracing one shape at a time.
#[derive(Debug, Default)]
pub(crate) struct Tracer {
    pub(super) polylines: Polylines,
    stroker: Stroker,
    /// The result of the latest `trace_*` call.
    pub outline: Outline,
}

/// The parameters of a shape that [`Tracer::flatten`] has flattened.
pub(crate) struct FlattenedShape<'a> {
    /// From the coordinates of [`Tracer::outline`] to device pixels.
    pub to_device: Affine,
    /// The factor for the stroke's opacity: below 1 if a solid line replaces the dashes.
    pub dash_density: f64,
    stroke_params: StrokeParams<'a>,
    dashes: Option<Dashes<'a>>,
}

impl Tracer {
    /// Flattens the parts of `shape` that can affect `cull_rect`, which is in device pixels. `stroke_width` is the
    /// result of [`get_stroke_width`].
    #[inline(always)]
    pub fn flatten<'a>(
        &mut self,
        shape: Primitive<'_>,
        pen: &'a Pen,
        stroke_width: f64,
        context: &DrawContext,
        cull_rect: Rect,
    ) -> FlattenedShape<'a> {
        // Exhaustive, so that a new field is a compile error here. The stroker and `Dashes` read these.
        let Pen { width: _, cosmetic: _, cap: _, join: _, miter_limit: _, dashes: _, dash_offset: _ } = pen;
        let half_width = stroke_width / 2.0;
        let is_in_device_space = stroke_width > 0.0 && pen.is_screen_sized();
        let to_device = if is_in_device_space { Affine::IDENTITY } else { context.transform };
        let stroke_extent = half_width * fast_min(pen.stroke_extent(), MAX_MITER_LIMIT);
        let (mut params, pixel_size) = create_flatten_params(to_device, half_width, stroke_extent, cull_rect);

        let dash_unit = if is_in_device_space { context.pixel_ratio } else { 1.0 };
        let mut dashes = Dashes::new(pen, dash_unit).filter(|_| stroke_width > 0.0);
        let min_period = fast_max(MIN_DASH_PERIOD * pixel_size, stroke_extent * 1e-3);
        let dash_density = dashes
            .take_if(|dashes| dashes.period < min_period)
            .map_or(1.0, |dashes| dashes.compute_density(stroke_width));
        params.transform = is_in_device_space.then_some(context.transform);
        params.measures_distance = dashes.is_some();
        self.polylines.flatten(shape, &params);

        let shared_corner_threshold = SHARED_CORNER_THRESHOLD * pixel_size;
        let stroke_params = StrokeParams {
            pen,
            half_width,
            tolerance: params.tolerance,
            shared_corner_threshold,
            cull_rect: params.cull_rect,
        };
        FlattenedShape { to_device, dash_density, stroke_params, dashes }
    }

    /// Sets `outline` to the interior of the flattened shape.
    #[inline(always)]
    pub fn trace_fill(&mut self) {
        self.polylines.copy_to_outline(&mut self.outline);
    }

    /// Sets `outline` to the stroke of the flattened shape.
    #[inline(always)]
    pub fn trace_stroke(&mut self, shape: &FlattenedShape<'_>) {
        self.stroker.stroke(&self.polylines, &shape.stroke_params, shape.dashes.as_ref(), &mut self.outline);
    }

    /// Sets `outline` to the interior of `shape`, in the shape's coordinates.
    pub fn trace_interior(&mut self, shape: Primitive<'_>, to_device: Affine, cull_rect: Rect) {
        let (params, _) = create_flatten_params(to_device, 0.0, 0.0, cull_rect);
        self.polylines.flatten(shape, &params);
        self.trace_fill();
    }
}

/// Whether `shape` is filled by a style that has a fill.
#[inline(always)]
pub(crate) fn has_interior(shape: Primitive<'_>) -> bool {
    match shape {
        Primitive::Polyline(_) => false,
        Primitive::Rect(_)
        | Primitive::RoundedRect(..)
        | Primitive::Ellipse(_)
        | Primitive::Polygon(_)
        | Primitive::Path(_) => true,
    }
}

/// The width of the stroke: in device pixels if the pen is screen-sized, otherwise in the shape's units, and 0 if
/// there is no stroke.
#[inline(always)]
pub(crate) fn get_stroke_width(style: &StyleRef<'_>, pixel_ratio: f64) -> f64 {
    match style.pen.width {
        _ if !style.stroke.is_some() => 0.0,
        0.0 => 1.0,
        width if !(width > 0.0 && width.is_finite()) => 0.0,
        width if style.pen.cosmetic => width * pixel_ratio,
        width => width,
    }
}

/// The parameters for flattening in the space that `to_device` maps to device pixels, and a pixel's size in that space.
#[inline(always)]
fn create_flatten_params(
    to_device: Affine,
    half_width: f64,
    stroke_extent: f64,
    cull_rect: Rect,
) -> (FlattenParams, f64) {
    let pixel_size = get_max_scale(to_device).recip();
    let margin = stroke_extent + 2.0 * SHARED_CORNER_THRESHOLD * pixel_size;
    let cull_rect = transform_bounds(to_device.inverse(), cull_rect).inflate(margin, margin);
    let tolerance = fast_max(stroke_extent * 1e-8, TOLERANCE * pixel_size);
    (FlattenParams { transform: None, tolerance, cull_rect, half_width, measures_distance: false }, pixel_size)
}
