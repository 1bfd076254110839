//! Converts images to vello_cpu's format, and caches them with their mipmaps.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use relais_scene::kurbo::{Affine, Rect};
use relais_scene::peniko::{ImageBrush, ImageData, ImageQuality};
use rustc_hash::FxHashMap;
use vello_common::paint::{Image, ImageSource, PaintType};
use vello_common::pixmap::Pixmap;

use super::geometry::get_max_scale;

/// Once the cache exceeds this size, the images that the current pass did not use are evicted.
const MAX_CACHE_BYTES: usize = 256 << 20;

/// An image in vello_cpu's format, followed by the mip levels that were needed so far.
struct Mipmap {
    pixmaps: Vec<Arc<Pixmap>>,
    source: relais_scene::peniko::WeakBlob<u8>,
    last_pass: u64,
}

#[derive(Default)]
pub(super) struct ImageCache {
    mipmaps: FxHashMap<(u64, u32, u32), Mipmap>,
    pass: u64,
}

impl ImageCache {
    /// The number of pixels that must be converted before the image can be drawn.
    pub fn estimate_cost(&self, brush: &ImageBrush, bounds: Rect, transform: Affine) -> usize {
        let image = &brush.image;
        let level_count = self.mipmaps.get(&get_cache_key(image)).map_or(0, |mipmap| mipmap.pixmaps.len());
        let pixels = image.width as usize * image.height as usize;
        if level_count > select_mip_level(brush, bounds, transform) {
            0
        } else {
            pixels >> (2 * level_count.saturating_sub(1))
        }
    }

    /// The paint that scales an image to `bounds`, and its transform to the plane. `None` if the image is not valid.
    pub fn create_paint(&mut self, brush: &ImageBrush, bounds: Rect, transform: Affine) -> Option<(PaintType, Affine)> {
        let image = &brush.image;
        let mipmap = match self.mipmaps.entry(get_cache_key(image)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(Mipmap { pixmaps: vec![to_pixmap(image)?], source: image.data.downgrade(), last_pass: 0 })
            }
        };
        mipmap.last_pass = self.pass;
        let level = select_mip_level(brush, bounds, transform);
        while mipmap.pixmaps.len() <= level {
            mipmap.pixmaps.push(Arc::new(downsample(mipmap.pixmaps.last()?)));
        }
        let pixmap = mipmap.pixmaps[level].clone();
        let to_bounds = map_image_to_rect(pixmap.width().into(), pixmap.height().into(), bounds);
        let sampler = brush.sampler.with_alpha(1.0);
        Some((Image { image: ImageSource::Pixmap(pixmap), sampler }.into(), transform * to_bounds))
    }

    /// Evicts the images whose data was dropped, and then the unused ones if the cache is too large.
    pub fn end_pass(&mut self) {
        self.mipmaps.retain(|_, mipmap| mipmap.source.upgrade().is_some());
        let bytes: usize = self.mipmaps.keys().map(|(_, width, height)| *width as usize * *height as usize * 4).sum();
        if bytes > MAX_CACHE_BYTES {
            self.mipmaps.retain(|_, mipmap| mipmap.last_pass == self.pass);
        }
        self.pass += 1;
    }
}

/// Whether the size of `image` is supported and matches the length of its data.
pub(crate) fn is_valid_image(image: &ImageData) -> bool {
    let valid_sides = 1..=u32::from(u16::MAX);
    valid_sides.contains(&image.width)
        && valid_sides.contains(&image.height)
        && image.format.size_in_bytes(image.width, image.height) == Some(image.data.len())
}

/// `None` if `image` is not valid.
pub(crate) fn to_pixmap(image: &ImageData) -> Option<Arc<Pixmap>> {
    match is_valid_image(image).then(|| ImageSource::from_peniko_image_data(image))? {
        ImageSource::Pixmap(pixmap) => Some(pixmap),
        _ => None,
    }
}

fn get_cache_key(image: &ImageData) -> (u64, u32, u32) {
    (image.data.id(), image.width, image.height)
}

/// The transform from the pixels of a `width` x `height` image to `bounds`.
pub(crate) fn map_image_to_rect(width: u32, height: u32, bounds: Rect) -> Affine {
    Affine::scale_non_uniform(bounds.width() / f64::from(width), bounds.height() / f64::from(height))
        .then_translate(bounds.origin().to_vec2())
}

/// The mip level at which bilinear sampling skips no pixel.
fn select_mip_level(brush: &ImageBrush, bounds: Rect, transform: Affine) -> usize {
    let ImageData { width, height, .. } = brush.image;
    if brush.sampler.quality == ImageQuality::Low {
        return 0;
    }
    let level = -get_max_scale(transform * map_image_to_rect(width, height, bounds)).log2();
    (level as usize).min(width.max(height).max(1).ilog2() as usize)
}

fn downsample(full: &Pixmap) -> Pixmap {
    let width = usize::from(full.width());
    let height = usize::from(full.height());
    let mut half = Pixmap::new(full.width().div_ceil(2), full.height().div_ceil(2));
    let (pixels, _) = full.data_as_u8_slice().as_chunks::<4>();
    let (halved, _) = half.data_as_u8_slice_mut().as_chunks_mut::<4>();
    for (y, row) in halved.chunks_mut(width.div_ceil(2)).enumerate() {
        let [upper, lower] = [2 * y, (2 * y + 1).min(height - 1)].map(|y| &pixels[y * width..][..width]);
        for ((pixel, upper), lower) in row.iter_mut().zip(upper.chunks(2)).zip(lower.chunks(2)) {
            let samples = [upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]];
            *pixel = std::array::from_fn(|channel| {
                ((samples.iter().map(|sample| u16::from(sample[channel])).sum::<u16>() + 2) / 4) as u8
            });
        }
    }
    half.set_may_have_transparency(full.may_have_transparency());
    half
}
