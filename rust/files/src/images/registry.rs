//! The table of live images. It holds weak references, so the last shape or picture that uses an image frees it.

use std::convert::Infallible;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use relais_scene::peniko::{Blob, ImageAlphaType, ImageData, ImageFormat};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Link, make_rgba_image};

/// Expired entries are not pruned from a table with fewer entries than this.
const MIN_PRUNE_THRESHOLD: usize = 64;

/// An image and its origin.
pub struct ImageRecord {
    blob_id: u64,
    /// Always RGBA. Empty if the linked file could not be read.
    pub pixels: ImageData,
    pixel_hash: OnceLock<u64>,
    /// The file that `pixels` was decoded from.
    pub encoded: Option<Arc<[u8]>>,
    pub link: Option<Link>,
}

impl AsRef<[u8]> for ImageRecord {
    fn as_ref(&self) -> &[u8] {
        self.pixels.data.data()
    }
}

#[derive(Default)]
struct Registry {
    by_blob_id: FxHashMap<u64, Weak<ImageRecord>>,
    /// A hash collision replaces the entry, which costs only the sharing.
    by_key_hash: FxHashMap<u64, Weak<ImageRecord>>,
    prune_threshold: usize,
}

fn lock_registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    fn insert(&mut self, key_hash: u64, record: &Arc<ImageRecord>) {
        if self.by_blob_id.len() >= self.prune_threshold {
            for table in [&mut self.by_blob_id, &mut self.by_key_hash] {
                table.retain(|_, record| record.strong_count() > 0);
                table.shrink_to_fit();
            }
            self.prune_threshold = MIN_PRUNE_THRESHOLD.max(2 * self.by_blob_id.len());
        }
        self.by_blob_id.insert(record.blob_id, Arc::downgrade(record));
        self.by_key_hash.insert(key_hash, Arc::downgrade(record));
    }
}

/// Returns the live record for `key`, or else registers a new one. Neither callback runs under the lock.
fn get_or_create<E>(
    key: impl Hash,
    has_key: impl FnOnce(&ImageRecord) -> bool,
    create: impl FnOnce() -> Result<ImageRecord, E>,
) -> Result<Arc<ImageRecord>, E> {
    let key_hash = FxBuildHasher.hash_one(key);
    let candidate = lock_registry().by_key_hash.get(&key_hash).and_then(Weak::upgrade);
    if let Some(record) = candidate
        && has_key(&record)
    {
        return Ok(record);
    }
    let record = Arc::new(create()?);
    lock_registry().insert(key_hash, &record);
    Ok(record)
}

impl ImageRecord {
    fn new(pixels: ImageData, encoded: Option<Arc<[u8]>>, link: Option<Link>) -> Self {
        let blob_id = Blob::<u8>::from(Vec::new()).id();
        Self { blob_id, pixels, pixel_hash: OnceLock::new(), encoded, link }
    }

    /// The record whose [`Self::to_image_data`] equals `image`.
    pub fn find(image: &ImageData) -> Option<Arc<Self>> {
        let record = lock_registry().by_blob_id.get(&image.data.id())?.upgrade()?;
        (record.to_image_data() == *image).then_some(record)
    }

    /// The record of any image, including one that an app built from its own buffer.
    pub fn from_image_data(image: &ImageData) -> Arc<Self> {
        if let Some(record) = Self::find(image) {
            return record;
        }
        let ImageData { data, format, alpha_type, width, height } = image;
        let rgba = if *format == ImageFormat::Bgra8 {
            let pixels = data.data().as_chunks().0.iter();
            pixels.flat_map(|&[blue, green, red, alpha]| [red, green, blue, alpha]).collect::<Vec<_>>().into()
        } else {
            data.clone()
        };
        Self::from_rgba(*width, *height, *alpha_type, rgba.data(), || rgba.clone())
    }

    /// The record of an image without pixels.
    pub fn empty() -> Arc<Self> {
        Self::from_rgba(0, 0, ImageAlphaType::Alpha, &[], || Vec::new().into())
    }

    /// `to_blob` returns the bytes of `rgba`, and runs only for a new record.
    pub(super) fn from_rgba(
        width: u32,
        height: u32,
        alpha_type: ImageAlphaType,
        rgba: &[u8],
        to_blob: impl FnOnce() -> Blob<u8>,
    ) -> Arc<Self> {
        let has_key = |record: &Self| {
            let pixels = &record.pixels;
            (pixels.width, pixels.height, pixels.alpha_type) == (width, height, alpha_type)
                && record.encoded.is_none()
                && record.link.is_none()
                && record.as_ref() == rgba
        };
        let create =
            || Ok::<_, Infallible>(Self::new(make_rgba_image(width, height, alpha_type, to_blob()), None, None));
        let Ok(record) = get_or_create((width, height, alpha_type as u8, rgba), has_key, create);
        record
    }

    /// `decode` returns the pixels of `encoded`, and runs only for a new record.
    pub(super) fn from_encoded<E>(
        encoded: &[u8],
        alpha_type: ImageAlphaType,
        decode: impl FnOnce() -> Result<ImageData, E>,
    ) -> Result<Arc<Self>, E> {
        let has_key = |record: &Self| {
            record.pixels.alpha_type == alpha_type
                && record.link.is_none()
                && record.encoded.as_deref() == Some(encoded)
        };
        get_or_create((alpha_type as u8, encoded), has_key, || Ok(Self::new(decode()?, Some(encoded.into()), None)))
    }

    /// A record that shares this one's pixels and is saved as `link`.
    pub fn with_link(self: &Arc<Self>, link: Link) -> Arc<Self> {
        let has_key = |record: &Self| record.pixels.data.id() == self.blob_id && record.link.as_ref() == Some(&link);
        let create = || Ok::<_, Infallible>(Self::new(self.to_image_data(), self.encoded.clone(), Some(link.clone())));
        let Ok(record) = get_or_create((self.blob_id, &link), has_key, create);
        record
    }

    /// An image that keeps this record alive.
    pub fn to_image_data(self: &Arc<Self>) -> ImageData {
        ImageData { data: Blob::from_raw_parts(self.clone(), self.blob_id), ..self.pixels.clone() }
    }

    pub fn blob_id(&self) -> u64 {
        self.blob_id
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.pixels.width) * u64::from(self.pixels.height)
    }

    /// Equal for records for which [`Self::has_same_content`] holds.
    pub fn hash_content(&self) -> u64 {
        let pixel_hash = self.pixel_hash.get_or_init(|| FxBuildHasher.hash_one(self.as_ref()));
        FxBuildHasher.hash_one((pixel_hash, &self.link))
    }

    /// Whether one entry of a stage file can stand for both records, whatever their encodings.
    pub fn has_same_content(&self, other: &Self) -> bool {
        let rgba: &[u8] = self.as_ref();
        let is_opaque = || rgba.as_chunks().0.iter().all(|&[_, _, _, alpha]| alpha == u8::MAX);
        self.link == other.link
            && rgba == other.as_ref()
            && (rgba.is_empty() || self.pixels.width == other.pixels.width)
            && (self.pixels.alpha_type == other.pixels.alpha_type || is_opaque())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intern_image;

    #[test]
    fn the_registry_does_not_grow_with_dropped_images() {
        for value in 0..5000_u32 {
            intern_image(1, 1, ImageAlphaType::Alpha, &value.to_le_bytes());
        }
        let registry = lock_registry();
        assert!(registry.by_blob_id.len().max(registry.by_key_hash.len()) <= MIN_PRUNE_THRESHOLD);
    }

    #[test]
    fn a_hash_collision_does_not_return_another_image() {
        let create = |value| {
            move || {
                Ok::<_, Infallible>(ImageRecord::new(
                    intern_image(1, 1, ImageAlphaType::Alpha, &[value; 4]),
                    None,
                    None,
                ))
            }
        };
        let Ok(first) = get_or_create("key", |_| false, create(1));
        let Ok(second) = get_or_create("key", |record| record.as_ref() == [2; 4], create(2));
        assert_eq!([first.pixels.data.data(), second.pixels.data.data()], [[1; 4], [2; 4]]);
    }
}
