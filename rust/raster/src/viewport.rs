//! How a picture maps to pixels.

use relais_scene::kurbo::{Affine, Vec2};
use relais_scene::peniko::color::Rgba8;

use crate::pixel_rect::MAX_COORDINATE;
use crate::{Error, Pass, PixelRect};

/// The number of steps per pixel to which a view's translation is rounded, so that rounding errors in a pan do not
/// cause a repaint.
const SUBPIXEL_STEPS: f64 = 256.0;

/// The size, the background and the camera of a surface or an export.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The width in device pixels.
    pub width: u32,
    /// The height in device pixels.
    pub height: u32,
    /// From the scene's coordinates to device pixels. It includes the pixel ratio.
    pub transform: Affine,
    /// Device pixels per logical pixel, for geometry that has a fixed size on screen.
    pub pixel_ratio: f64,
    /// The background color, not premultiplied. It may be transparent.
    pub background: Rgba8,
}

impl Default for Viewport {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl Viewport {
    /// The maximum width and height, in pixels.
    pub const MAX_SIDE: u32 = 1 << 15;
    /// The maximum number of pixels.
    pub const MAX_PIXELS: u64 = 1 << 28;
    /// The maximum width and height of an SVG document. Viewers use `f32`, which has no larger consecutive integers.
    pub const MAX_SVG_SIDE: u32 = 1 << 24;

    /// A white viewport with the identity transform.
    pub const fn new(width: u32, height: u32) -> Self {
        let background = Rgba8 { r: 255, g: 255, b: 255, a: 255 };
        Self { width, height, transform: Affine::IDENTITY, pixel_ratio: 1.0, background }
    }

    /// Rejects a viewport that is too large to rasterize, or that is not finite.
    pub fn check(&self) -> Result<(), Error> {
        let Self { width, height, .. } = *self;
        if width.max(height) > Self::MAX_SIDE || u64::from(width) * u64::from(height) > Self::MAX_PIXELS {
            return Err(Error::TooLarge { width, height });
        }
        self.validate_for_svg()
    }

    /// Rejects a viewport that is too large for an SVG document, or that is not finite.
    pub(crate) fn validate_for_svg(&self) -> Result<(), Error> {
        let Self { width, height, .. } = *self;
        if width.max(height) > Self::MAX_SVG_SIDE {
            Err(Error::SvgTooLarge { width, height })
        } else if !self.transform.is_finite() {
            Err(Error::Transform(self.transform))
        } else if !(self.pixel_ratio.is_finite() && self.pixel_ratio > 0.0) {
            Err(Error::PixelRatio(self.pixel_ratio))
        } else {
            Ok(())
        }
    }

    /// Splits the viewport into a plane and the visible rectangle of that plane.
    pub(crate) fn split(&self) -> (Plane, PixelRect) {
        let split = |offset: f64| {
            if offset.abs() > MAX_COORDINATE / 2.0 {
                return (0, offset);
            }
            let rounded = (offset * SUBPIXEL_STEPS).round() / SUBPIXEL_STEPS;
            (-rounded.floor() as i64, rounded - rounded.floor())
        };
        let offset = self.transform.translation();
        let (x, fraction_x) = split(offset.x);
        let (y, fraction_y) = split(offset.y);
        let plane = Plane {
            transform: self.transform.with_translation(Vec2::new(fraction_x, fraction_y)),
            pixel_ratio: self.pixel_ratio,
            background: self.background,
        };
        (plane, PixelRect::new(x, y, x + i64::from(self.width), y + i64::from(self.height)))
    }
}

/// The unbounded pixel grid of which a view shows a rectangle. A pan by whole pixels does not change the plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub transform: Affine,
    pub pixel_ratio: f64,
    pub background: Rgba8,
}

/// Differs from the plane of every valid viewport.
impl Default for Plane {
    fn default() -> Self {
        Self { transform: Affine::IDENTITY, pixel_ratio: 0.0, background: Rgba8::from_u32(0) }
    }
}

impl Plane {
    /// The traversal that draws `region`.
    pub fn create_pass(&self, region: PixelRect, budget: Option<u64>) -> Pass {
        // A flattened curve may exceed its bounds by a fraction of a pixel.
        let area = region.inflate(1).to_rect();
        Pass { transform: self.transform, pixel_ratio: self.pixel_ratio, area, budget }
    }

    /// The background as a premultiplied pixel.
    pub fn background_pixel(&self) -> u32 {
        let Rgba8 { r, g, b, a } = self.background;
        let scale = |channel: u8| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8;
        u32::from_be_bytes([a, scale(r), scale(g), scale(b)])
    }
}
