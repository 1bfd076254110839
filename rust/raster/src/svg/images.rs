//! Embeds each image once, with only the pixels that at least one of its uses shows.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use relais_scene::kurbo::Affine;
use relais_scene::peniko::{ImageAlphaType, ImageBrush, ImageData, ImageQuality};
use rustc_hash::FxHashMap;

use super::syntax::{Element, XmlWriter};
use super::visibility::{CellMask, VisibleRegion};
use crate::PixelRect;
use crate::image::encode_png;
use crate::rasterizer::{is_valid_image, to_pixmap};

/// The id of the pixel data, the width, the height, and whether the image is interpolated.
type ImageKey = (u64, u32, u32, bool);

struct EmbeddedImage {
    data: ImageData,
    is_smooth: bool,
    /// `None` if all pixels are visible.
    visible_pixels: Option<CellMask>,
}

/// The images that a document uses.
#[derive(Default)]
pub(super) struct ImageTable {
    images: Vec<EmbeddedImage>,
    indices: FxHashMap<ImageKey, usize>,
}

impl ImageTable {
    /// Records a use of an image and returns the id of its element, or `None` if it is invalid or has no visible pixel.
    /// `to_device` maps the image's pixels to device pixels.
    pub fn add_use(&mut self, brush: &ImageBrush, to_device: Affine, region: &VisibleRegion) -> Option<String> {
        let data = &brush.image;
        if !(is_valid_image(data) && to_device.determinant().is_normal() && to_device.is_finite()) {
            return None;
        }
        let all_pixels = get_pixel_bounds(data);
        let is_fully_visible = region.contains_rect(to_device.transform_rect_bbox(all_pixels.to_rect()));
        let visible_pixels = (!is_fully_visible).then(|| region.find_visible_cells(all_pixels, to_device));
        if visible_pixels.as_ref().is_some_and(|mask| mask.compute_bounds().is_empty()) {
            return None;
        }
        let is_smooth = brush.sampler.quality != ImageQuality::Low;
        let index = *self.indices.entry((data.data.id(), data.width, data.height, is_smooth)).or_insert_with(|| {
            let visible_pixels = (!is_fully_visible).then(|| CellMask::new(all_pixels, false));
            self.images.push(EmbeddedImage { data: data.clone(), is_smooth, visible_pixels });
            self.images.len() - 1
        });
        match (&mut self.images[index].visible_pixels, visible_pixels) {
            (Some(accumulated), Some(added)) => accumulated.insert_all(&added),
            (accumulated, _) => *accumulated = None,
        }
        Some(format_image_id(index))
    }

    pub fn write_definitions(&self, writer: &mut XmlWriter) {
        for (index, image) in self.images.iter().enumerate() {
            let Some((png, bounds)) = image.encode_visible_pixels() else { continue };
            let element = create_image_element(&png, bounds)
                .with("id", format_image_id(index))
                .with("image-rendering", if image.is_smooth { "optimizeQuality" } else { "optimizeSpeed" });
            writer.write_parent(Element::new("defs"), [element]);
        }
    }
}

impl EmbeddedImage {
    /// The PNG of the visible pixels, and their bounds in the image.
    ///
    /// A hidden pixel inside those bounds is transparent. Next to a visible pixel it repeats that pixel instead, so
    /// that interpolation does not fade the visible edge.
    fn encode_visible_pixels(&self) -> Option<(Vec<u8>, PixelRect)> {
        const SOURCE_OFFSETS: [(i64, i64); 9] =
            [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        let mut rgba = std::sync::Arc::unwrap_or_clone(to_pixmap(&self.data)?).take_rgba8(ImageAlphaType::Alpha);
        let mut bounds = get_pixel_bounds(&self.data);
        if let Some(mask) = &self.visible_pixels {
            bounds = mask.compute_bounds();
            let (pixels, _) = rgba.as_chunks::<4>();
            let get_pixel = |x: i64, y: i64| {
                let mut sources = SOURCE_OFFSETS.iter().map(|(dx, dy)| (x + dx, y + dy));
                let source = sources.find(|(x, y)| mask.contains(*x, *y));
                source.map_or([0; 4], |(x, y)| pixels[(y * i64::from(self.data.width) + x) as usize])
            };
            let get_row = |y| (bounds.x0..bounds.x1).flat_map(move |x| get_pixel(x, y));
            rgba = (bounds.y0..bounds.y1).flat_map(get_row).collect();
        }
        Some((encode_png(bounds.width() as u32, bounds.height() as u32, &rgba).ok()?, bounds))
    }
}

/// An `<image>` that shows `png` in `bounds`.
pub(super) fn create_image_element(png: &[u8], bounds: PixelRect) -> Element {
    Element::new("image")
        .with("x", bounds.x0)
        .with("y", bounds.y0)
        .with("width", bounds.width())
        .with("height", bounds.height())
        .with("xlink:href", format_args!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)))
}

fn format_image_id(index: usize) -> String {
    format!("i{index}")
}

fn get_pixel_bounds(image: &ImageData) -> PixelRect {
    PixelRect::new(0, 0, image.width.into(), image.height.into())
}
