//! Draws a shape of at most two pixels as a box with the same area and the same mean color.
//!
//! At that size the outline is not visible, but the total coverage is. Rounding is dithered by position, so many shapes
//! whose coverage is below 8-bit precision still accumulate to the correct color.

use std::f64::consts::{FRAC_PI_4, PI};

use fearless_simd::{f32x16, prelude::*, u32x4, u32x16};
use relais_scene::kurbo::{Point, Rect, Vec2};
use relais_scene::peniko::color::{Rgba8, Srgb};
use relais_scene::{PaintRef, Primitive, StyleRef};

use super::blend::{self, FULL_WEIGHT};
use super::geometry::{clamp_to_unit, fast_max, fast_min};
use super::tracer::has_interior;
use crate::PixelRect;
use crate::canvas::CanvasMut;

/// The longest side of a splat, in pixels.
pub(super) const MAX_SIDE: f64 = 2.0;

/// A splat touches at most this many rows and columns.
const MAX_PIXEL_SPAN: usize = 3;

/// Splats are drawn in batches, so that the cache misses of one overlap with those of the next.
pub(super) const BATCH_SIZE: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Splat {
    center: Point,
    half_size: [f32; 2],
    pixel: u32,
    opacity: f32,
}

/// The measurements of a shape that is drawn as a splat. Lengths are in the shape's units.
pub(super) struct SubpixelShape {
    /// The bounds on the plane, with the stroke.
    pub bounds: Rect,
    pub min_side: f64,
    pub pen_width: f64,
    /// Pixels per square unit.
    pub area_scale: f64,
    pub opacity: f32,
}

impl Splat {
    /// `None` if the area of `shape` has no cheap formula.
    #[inline(always)]
    pub fn new(shape: Primitive<'_>, style: &StyleRef<'_>, subpixel_shape: &SubpixelShape) -> Option<Self> {
        let width = subpixel_shape.pen_width;
        let (area, length) = compute_area_and_length(shape)?;
        // Exhaustive, so that a new field is a compile error here. The caller has applied the pen.
        let StyleRef { fill, fill_rule: _, stroke, pen: _ } = *style;
        let fill = compute_mean_color(fill);
        let stroke = compute_mean_color(stroke);
        let is_line = !has_interior(shape);
        let stroke_area = if is_line {
            length * width
        } else {
            let inner_area = if width < subpixel_shape.min_side {
                fast_max(area - (length / 2.0 - width) * width, 0.0)
            } else {
                0.0
            };
            area + (length / 2.0 + width) * width - inner_area
        };
        let outer_area = if is_line { stroke_area } else { area + (length / 2.0 + width) * width };

        let stroke_alpha = f64::from(stroke.a) / 255.0;
        let stroke_coverage = stroke_area * stroke_alpha;
        let fill_coverage = (area - (area + stroke_area - outer_area) * stroke_alpha) * (f64::from(fill.a) / 255.0);
        let total_coverage = fill_coverage + stroke_coverage;

        let size = subpixel_shape.bounds.size();
        let density = fast_min(outer_area * subpixel_shape.area_scale / size.area(), 1.0) as f32;
        let opacity = (total_coverage / outer_area) as f32 * subpixel_shape.opacity;
        // A line is spread over its bounds. A filled shape keeps its opacity and shrinks.
        let (half_scale, opacity) = if is_line { (0.5, opacity * density) } else { (0.5 * density.sqrt(), opacity) };
        Some(Self {
            center: subpixel_shape.bounds.center(),
            half_size: [size.width as f32 * half_scale, size.height as f32 * half_scale],
            pixel: mix_pixels(
                blend::to_opaque_pixel(fill),
                blend::to_opaque_pixel(stroke),
                (stroke_coverage / total_coverage) as f32,
            ),
            opacity: clamp_to_unit(opacity),
        })
    }

    /// Approximately the first column of pixels that it touches, for prefetching.
    #[inline(always)]
    pub fn first_column(&self) -> PixelRect {
        let x = self.center.x as i32 as i64;
        let y = (self.center.y - f64::from(self.half_size[1])) as i32 as i64;
        PixelRect::new(x, y, x + 1, y + MAX_PIXEL_SPAN as i64)
    }

    /// Draws the part that lies in `clip`, which is within the canvas.
    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, clip: PixelRect, canvas: &mut CanvasMut<'_>) {
        let [half_width, half_height] = self.half_size;
        let corner = (self.center - Vec2::new(half_width.into(), half_height.into())).floor();
        let x = (self.center.x - corner.x) as f32;
        let y = (self.center.y - corner.y) as f32;

        let columns = f32x16::simd_from(simd, [0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.]);
        let rows = f32x16::simd_from(simd, [0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.]);
        let x_coverage = ((columns + 1.0).min(x + half_width) - columns.max(x - half_width)).max(0.0);
        let y_coverage = ((rows + 1.0).min(y + half_height) - rows.max(y - half_height)).max(0.0);
        let noise = (x.to_bits() ^ y.to_bits().rotate_left(13) ^ self.pixel).wrapping_mul(0x9e37_79b1);
        let weight = x_coverage * y_coverage * (self.opacity * FULL_WEIGHT as f32) + (noise >> 24) as f32 / 256.0;
        let weight = weight.to_int::<fearless_simd::i32x16<S>>().bitcast::<u32x16<S>>().min(FULL_WEIGHT);
        let over = u32x16::splat(simd, self.pixel);
        let rounding = u16::from((noise >> 16) as u8);

        let x = corner.x as i64;
        let y = corner.y as i64;
        let stride = canvas.area.width();
        if x >= clip.x0 && y >= clip.y0 && x <= clip.x1 - 4 && y <= clip.y1 - MAX_PIXEL_SPAN as i64 {
            let start = canvas.offset(x, y);
            let pixels = &mut canvas.pixels[start..start + 2 * stride + 4];
            let first = u32x4::from_slice(simd, &pixels[..4]);
            let second = u32x4::from_slice(simd, &pixels[stride..][..4]);
            let third = u32x4::from_slice(simd, &pixels[2 * stride..][..4]);
            let (upper, lower) =
                blend::mix(first.combine(second).combine(third.combine(third)), over, weight, rounding).split();
            upper.split().0.store_slice(&mut pixels[..4]);
            upper.split().1.store_slice(&mut pixels[stride..][..4]);
            lower.split().0.store_slice(&mut pixels[2 * stride..][..4]);
        } else {
            let part =
                clip.intersect(PixelRect::new(x, y, x.saturating_add(4), y.saturating_add(MAX_PIXEL_SPAN as i64)));
            for row in part.y0..part.y1 {
                for column in part.x0..part.x1 {
                    let offset = canvas.offset(column, row);
                    let mixed = blend::mix(u32x16::splat(simd, canvas.pixels[offset]), over, weight, rounding);
                    canvas.pixels[offset] = mixed[((row - y) * 4 + (column - x)) as usize];
                }
            }
        }
    }
}

/// The area and the length of the outline.
#[inline(always)]
fn compute_area_and_length(shape: Primitive<'_>) -> Option<(f64, f64)> {
    let get_sides = |rect: Rect| (rect.width().abs(), rect.height().abs());
    let distance = |a: Point, b: Point| f64::from(((b - a).hypot2() as f32).sqrt());
    let (area, length) = match shape {
        Primitive::Rect(rect) => {
            let (width, height) = get_sides(rect);
            (width * height, 2.0 * (width + height))
        }
        Primitive::RoundedRect(rect, radius) => {
            let (width, height) = get_sides(rect);
            let radius = fast_min(fast_min(width, height) / 2.0, radius.abs());
            (width * height - (4.0 - PI) * radius * radius, 2.0 * (width + height) - (8.0 - 2.0 * PI) * radius)
        }
        Primitive::Ellipse(rect) => {
            let (a, b) = get_sides(rect);
            // Ramanujan's approximation.
            (FRAC_PI_4 * a * b, PI / 2.0 * (3.0 * (a + b) - ((3.0 * a + b) * (a + 3.0 * b)).sqrt()))
        }
        Primitive::Polyline(points) => (0.0, points.windows(2).map(|pair| distance(pair[0], pair[1])).sum()),
        Primitive::Polygon(points) => {
            let first = *points.first()?;
            let mut previous = *points.last()?;
            let mut signed = 0.0;
            let mut unsigned = 0.0;
            let mut length = 0.0;
            for point in points {
                let twice_triangle = (previous - first).cross(*point - first);
                signed += twice_triangle;
                unsigned += twice_triangle.abs();
                length += distance(previous, *point);
                previous = *point;
            }
            // If the triangles cancel this much, the polygon may intersect itself, and the sum is not its area.
            if unsigned > 1.5 * signed.abs() {
                return None;
            }
            (signed.abs() / 2.0, length)
        }
        Primitive::Path(_) => return None,
    };
    (length > 0.0 && (area + length).is_finite()).then_some((area, length))
}

#[inline(always)]
fn compute_mean_color(paint: PaintRef<'_>) -> Rgba8 {
    match paint {
        PaintRef::None => Rgba8 { r: 0, g: 0, b: 0, a: 0 },
        PaintRef::Solid(color) => color,
        PaintRef::Gradient(gradient) => average_stops(&gradient.stops),
    }
}

#[inline(never)]
fn average_stops(stops: &[relais_scene::peniko::ColorStop]) -> Rgba8 {
    let mut sum = relais_scene::peniko::color::PremulColor::<Srgb>::TRANSPARENT;
    for (index, stop) in stops.iter().enumerate() {
        let from = index.checked_sub(1).map_or(0.0, |before| stops[before].offset.midpoint(stop.offset));
        let to = stops.get(index + 1).map_or(1.0, |after| stop.offset.midpoint(after.offset));
        sum = sum + stop.color.to_alpha_color::<Srgb>().premultiply() * (to - from);
    }
    sum.un_premultiply().to_rgba8()
}

/// Interpolates between the opaque pixels `a` and `b`.
#[inline(always)]
fn mix_pixels(a: u32, b: u32, fraction: f32) -> u32 {
    let weight = ((fraction * 256.0 + 0.5) as u32).min(256);
    let channels = |mask: u32| (((a & mask) * (256 - weight) + (b & mask) * weight + (0x0080_8080 & mask)) >> 8) & mask;
    0xff00_0000 | channels(0x00ff_00ff) | channels(0x0000_ff00)
}

/// The pixels that a batch may touch.
pub(super) fn compute_bounds(splats: &[Splat]) -> PixelRect {
    let get_bounds = |splat: &Splat| PixelRect::enclosing(Rect::from_center_size(splat.center, (MAX_SIDE, MAX_SIDE)));
    splats.iter().map(get_bounds).fold(PixelRect::default(), PixelRect::union).inflate(1)
}
