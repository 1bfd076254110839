//! Rendering to an image, and PNG encoding.

use relais_scene::peniko::color::Rgba8;

use crate::canvas::Canvas;
use crate::rasterizer::{WorkBudget, Workspace};
use crate::{Error, Picture, PixelRect, Viewport};

/// An export is drawn in bands of this many pixels, which bounds the memory of layers and coverage.
const BAND_PIXELS: usize = 1 << 23;

/// Pixels as in `QImage::Format_ARGB32_Premultiplied`: one premultiplied `0xAARRGGBB` each, row after row.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
}

/// Draws a picture on the calling thread.
///
/// # Errors
/// If `viewport` is too large or not finite, or if `picture` exceeds its traversal budget.
pub fn render(picture: &(impl Picture + ?Sized), viewport: &Viewport) -> Result<Image, Error> {
    viewport.check()?;
    let (plane, view) = viewport.split();
    let mut pixels = Vec::with_capacity(view.area());
    let mut workspace = Workspace::default();
    let mut canvas = Canvas::default();
    let rows = BAND_PIXELS / view.width().max(1);
    for y0 in (view.y0..view.y1).step_by(rows) {
        let band = view.intersect(PixelRect { y0, y1: y0 + rows as i64, ..view });
        canvas.set_area(band);
        if !workspace.draw_region(picture, &plane, canvas.as_mut(), band, &mut WorkBudget::unlimited()) {
            return Err(Error::OverBudget);
        }
        canvas.rows(band).for_each(|row| pixels.extend_from_slice(row));
    }
    Ok(Image { width: viewport.width, height: viewport.height, pixels })
}

impl Image {
    pub(crate) fn from_canvas(canvas: &Canvas, rect: PixelRect) -> Self {
        let mut pixels = Vec::with_capacity(rect.area());
        canvas.rows(rect).for_each(|row| pixels.extend_from_slice(row));
        Self { width: rect.width() as u32, height: rect.height() as u32, pixels }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// All the pixels.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// The color of one pixel, not premultiplied, or `None` outside the image.
    pub fn color(&self, x: u32, y: u32) -> Option<Rgba8> {
        (x < self.width && y < self.height).then(|| unpremultiply(self.pixels[(y * self.width + x) as usize]))
    }

    /// Encodes the image as a PNG file.
    ///
    /// # Errors
    /// If the image is empty.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let rgba: Vec<u8> = self.pixels.iter().flat_map(|pixel| unpremultiply(*pixel).to_u8_array()).collect();
        encode_png(self.width, self.height, &rgba)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({} x {})", self.width, self.height)
    }
}

pub(crate) fn encode_png(width: u32, height: u32, rgba: &[u8]) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let result = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(rgba)?;
        writer.finish()
    });
    result.map(|()| bytes).map_err(|source| Error::Png { width, height, source })
}

fn unpremultiply(pixel: u32) -> Rgba8 {
    let [a, r, g, b] = pixel.to_be_bytes();
    if a == 0 || a == u8::MAX {
        return Rgba8 { r, g, b, a };
    }
    let divide_by_alpha = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
    Rgba8 { r: divide_by_alpha(r), g: divide_by_alpha(g), b: divide_by_alpha(b), a }
}
