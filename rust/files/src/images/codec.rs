//! Decoding within a pixel limit, and PNG encoding.

use std::io::Cursor;
use std::sync::Arc;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat, ImageReader};
use relais_scene::peniko::{ImageAlphaType, ImageData};
use rustc_hash::FxHashSet;

use super::{ImageRecord, make_rgba_image};
use crate::MAX_IMAGE_PIXELS;
use crate::error::EntryError;

/// Deflate compresses 1032 bytes into one at best, and a byte holds up to eight pixels.
const MAX_PNG_PIXELS_PER_BYTE: u64 = 1032 * 8;
/// RGBA with 16 bits per channel.
const MAX_BYTES_PER_PIXEL: u64 = 8;

/// Counts the pixels of the distinct images of one file against [`MAX_IMAGE_PIXELS`].
#[derive(Default)]
pub struct PixelBudget {
    pixel_count: u64,
    counted_blob_ids: FxHashSet<u64>,
}

impl PixelBudget {
    /// Counts `record`, unless it has been counted.
    pub fn add(&mut self, record: &ImageRecord) -> Result<(), EntryError> {
        if !self.counted_blob_ids.contains(&record.blob_id()) {
            self.check_capacity(record.pixel_count())?;
            self.pixel_count += record.pixel_count();
            self.counted_blob_ids.insert(record.blob_id());
        }
        Ok(())
    }

    /// Decodes and counts an image file. The limit is checked before the pixels are allocated.
    pub fn decode(&mut self, encoded: &[u8], is_premultiplied: bool) -> Result<Arc<ImageRecord>, EntryError> {
        let alpha_type = if is_premultiplied { ImageAlphaType::AlphaPremultiplied } else { ImageAlphaType::Alpha };
        let record = ImageRecord::from_encoded(encoded, alpha_type, || self.decode_pixels(encoded, alpha_type))?;
        self.add(&record)?;
        Ok(record)
    }

    fn check_capacity(&self, added_count: u64) -> Result<(), EntryError> {
        let total = self.pixel_count.saturating_add(added_count);
        if total > MAX_IMAGE_PIXELS {
            return Err(format!("the images have {total} pixels together, and the limit is {MAX_IMAGE_PIXELS}").into());
        }
        Ok(())
    }

    fn decode_pixels(&self, encoded: &[u8], alpha_type: ImageAlphaType) -> Result<ImageData, EntryError> {
        // Listed here because another crate of an app may enable further decoders, which other readers would lack.
        let (format, name) = match image::guess_format(encoded) {
            Ok(format @ ImageFormat::Png) => (format, "PNG"),
            Ok(format @ ImageFormat::Jpeg) => (format, "JPEG"),
            Ok(format @ ImageFormat::Gif) => (format, "GIF"),
            Ok(format @ ImageFormat::WebP) => (format, "WebP"),
            Ok(format @ ImageFormat::Bmp) => (format, "BMP"),
            _ => return Err("the image is not a PNG, JPEG, GIF, WebP or BMP file".into()),
        };
        let describe_error = |error: ImageError| format!("the {name} is damaged: {error}");
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(MAX_IMAGE_PIXELS * MAX_BYTES_PER_PIXEL);
        let mut reader = ImageReader::with_format(Cursor::new(encoded), format);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(describe_error)?;
        let (width, height) = decoder.dimensions();
        let pixel_count = u64::from(width) * u64::from(height);
        self.check_capacity(pixel_count)?;
        if format == ImageFormat::Png && pixel_count / MAX_PNG_PIXELS_PER_BYTE > encoded.len() as u64 {
            return Err(format!("the PNG is damaged: it is too short for {width} by {height} pixels").into());
        }
        // Qt and usvg ignore the orientation of a PNG.
        let orientation = decoder.orientation().ok().filter(|_| format != ImageFormat::Png);
        let mut image = DynamicImage::from_decoder(decoder).map_err(describe_error)?;
        if let Some(orientation) = orientation {
            image.apply_orientation(orientation);
        }
        let rgba = image.into_rgba8();
        Ok(make_rgba_image(rgba.width(), rgba.height(), alpha_type, rgba.into_raw().into()))
    }
}

pub fn is_png(encoded: &[u8]) -> bool {
    encoded.starts_with(b"\x89PNG")
}

/// Returns no bytes for an image without pixels, which PNG cannot express. `pixels` must be RGBA.
pub fn encode_png(pixels: &ImageData) -> Result<Vec<u8>, ImageError> {
    let mut png = Vec::new();
    if !pixels.data.is_empty() {
        let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Adaptive);
        encoder.write_image(pixels.data.data(), pixels.width, pixels.height, ExtendedColorType::Rgba8)?;
    }
    Ok(png)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_header(side: u32) -> String {
        let mut png = Vec::new();
        let mut writer = png::Encoder::new(&mut png, side, side).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0; 100]).unwrap();
        drop(writer);
        PixelBudget::default().decode(&png, false).err().unwrap().to_string()
    }

    #[test]
    fn a_header_without_data_is_rejected_before_allocation() {
        assert_eq!(decode_header(16_000), "the PNG is damaged: it is too short for 16000 by 16000 pixels");
        assert_eq!(decode_header(17_000), "the images have 289000000 pixels together, and the limit is 268435456");
    }
}
