//! Converts a `QImage` or an image file to an image of the scene. Equal images share their pixels.

use std::cell::RefCell;
use std::hash::BuildHasher;

use cxx_qt_lib::{QImage, QString};
use relais::files::{ImageStorage, MAX_BYTES, decode_image, intern_image, read_image};
use relais::peniko::{ImageAlphaType, ImageBrush, ImageData, ImageFormat, ImageQuality, WeakBlob};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::Result;
use crate::bridge::graphic_api::ffi::{image_bytes, load_image, to_rgba};
use crate::bridge::support::ffi::local_path;
use crate::runtime::paths;

/// Expired entries are not pruned from a cache with fewer entries than this.
const MIN_PRUNE_THRESHOLD: usize = 64;
const ALPHA_TYPE: ImageAlphaType = ImageAlphaType::AlphaPremultiplied;

/// `QImage::cacheKey()` and the hash of the image's bytes. The first alone does not change when an app writes to a
/// buffer that the image wraps, or through a pointer or a `QPainter` that it obtained earlier.
type ConversionKey = (i64, u64);

/// The converted pixels of each `QImage`, for as long as a shape or a picture uses them.
#[derive(Default)]
struct ConversionCache {
    blobs: FxHashMap<ConversionKey, WeakBlob<u8>>,
    prune_threshold: usize,
}

thread_local! {
    static CONVERSION_CACHE: RefCell<ConversionCache> = RefCell::default();
}

impl ConversionCache {
    fn get_or_convert(&mut self, image: &QImage) -> ImageData {
        let width = image.width() as u32;
        let height = image.height() as u32;
        let key = (image.cache_key(), FxBuildHasher.hash_one(image_bytes(image)));
        if let Some(data) = self.blobs.get(&key).and_then(WeakBlob::upgrade) {
            return ImageData { data, format: ImageFormat::Rgba8, alpha_type: ALPHA_TYPE, width, height };
        }
        if self.blobs.len() >= self.prune_threshold {
            // Temporary copies of an image give many keys for one live blob, so one entry is kept for each blob.
            let mut blob_ids = FxHashSet::default();
            self.blobs.retain(|_, blob| blob.upgrade().is_some() && blob_ids.insert(blob.id()));
            self.blobs.shrink_to_fit();
            self.prune_threshold = MIN_PRUNE_THRESHOLD.max(2 * self.blobs.len());
        }
        let converted = intern_image(width, height, ALPHA_TYPE, image_bytes(&to_rgba(image)));
        self.blobs.insert(key, converted.data.downgrade());
        converted
    }
}

pub fn to_image_quality(smooth: bool) -> ImageQuality {
    if smooth { ImageQuality::Medium } else { ImageQuality::Low }
}

pub fn image_from_qt(image: &QImage, smooth: bool) -> ImageBrush {
    let data = CONVERSION_CACHE.with_borrow_mut(|cache| cache.get_or_convert(image));
    ImageBrush::new(data).with_quality(to_image_quality(smooth))
}

/// Reads the image file or resource `file`. A format that stage files cannot embed is decoded by Qt, and saved as PNG.
pub fn image_from_file(file: &QString, is_linked: bool, smooth: bool) -> Result<ImageBrush> {
    let path = local_path(file);
    let data = if is_linked {
        let path = path.to_string();
        if !paths::is_local(&path) {
            return Err(format!("{path}: cannot link the image: only local files can be linked").into());
        }
        read_image(path, ImageStorage::Linked)?
    } else {
        match paths::parse(file, MAX_BYTES, decode_image) {
            Ok(data) => data,
            Err(_) => return Ok(image_from_qt(&load_image(&path)?, smooth)),
        }
    };
    Ok(ImageBrush::new(data).with_quality(to_image_quality(smooth)))
}
