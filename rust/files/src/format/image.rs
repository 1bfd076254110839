//! Images. A file has one entry for each distinct image, however often it is drawn.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use relais_scene::peniko::{self, ImageAlphaType, ImageBrush, ImageData, ImageSampler};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{Extend, clamp_to_finite};
use crate::error::{EntryError, get_entry};
use crate::images::{self, ImageRecord, Link, PixelBudget};

serde_enum! {
    Quality = peniko::ImageQuality { Low, #[default] Medium, High }
}

serde_struct! {
    /// One use of an entry of `images`.
    ImageReference {
        image: u32,
    }
    optional {
        quality: Quality,
        extend: [Extend; 2],
        alpha: Option<f32>,
    }
}

impl ImageReference {
    pub fn to_brush(&self, images: &[Arc<ImageRecord>]) -> Result<ImageBrush, EntryError> {
        let Self { image, quality, extend, alpha } = *self;
        let [x_extend, y_extend] = extend.map(Into::into);
        let sampler = ImageSampler { x_extend, y_extend, quality: quality.into(), alpha: alpha.unwrap_or(1.0) };
        Ok(ImageBrush { image: get_entry(images, "images", image)?.to_image_data(), sampler })
    }
}

/// Collects the distinct images of a file that is being written.
#[derive(Default)]
pub struct ImageTable {
    pub records: Vec<Arc<ImageRecord>>,
    /// Avoids hashing and comparing the pixels again for each use of one blob.
    indexes_by_blob: FxHashMap<(u64, u32, u8, u8), u32>,
    indexes_by_content_hash: FxHashMap<u64, Vec<u32>>,
}

impl ImageTable {
    pub fn add(&mut self, brush: &ImageBrush) -> ImageReference {
        let ImageBrush { image, sampler: ImageSampler { x_extend, y_extend, quality, alpha } } = brush;
        let key = (image.data.id(), image.width, image.format as u8, image.alpha_type as u8);
        let index = self.indexes_by_blob.get(&key).copied().unwrap_or_else(|| self.add_content(image));
        self.indexes_by_blob.insert(key, index);
        ImageReference {
            image: index,
            quality: (*quality).into(),
            extend: [(*x_extend).into(), (*y_extend).into()],
            alpha: Some(clamp_to_finite(*alpha)).filter(|alpha| *alpha != 1.0),
        }
    }

    fn add_content(&mut self, image: &ImageData) -> u32 {
        let record = ImageRecord::from_image_data(image);
        let candidates = self.indexes_by_content_hash.entry(record.hash_content()).or_default();
        if let Some(&index) = candidates.iter().find(|index| self.records[**index as usize].has_same_content(&record)) {
            let existing = &mut self.records[index as usize];
            if existing.encoded.is_none() {
                *existing = record;
            }
            return index;
        }
        let index = self.records.len() as u32;
        candidates.push(index);
        self.records.push(record);
        index
    }
}

serde_struct! {
    #[derive(Default)]
    ImageEntry {}
    optional {
        link: Option<LinkEntry>,
        /// A PNG file in Base64. It is empty for an image without pixels.
        png: Option<String>,
        /// A file of another supported format, in Base64.
        data: Option<String>,
        premultiplied: bool,
    }
}

serde_struct! {
    LinkEntry {
        path: String,
        byte_count: u64,
        sha256: String,
    }
}

impl ImageEntry {
    /// The entry for a stage file in `directory`. A linked image is embedded as well if its file has been removed or
    /// changed since it was read.
    pub fn from_record(record: &ImageRecord, directory: Option<&Path>) -> Result<Self, EntryError> {
        let is_premultiplied = record.pixels.alpha_type == ImageAlphaType::AlphaPremultiplied;
        let mut entry = Self { premultiplied: is_premultiplied && record.pixel_count() > 0, ..Self::default() };
        if let Some(link @ Link { path: _, byte_count, sha256 }) = &record.link {
            let path = link.to_stored_path(directory)?;
            entry.link = Some(LinkEntry { path, byte_count: *byte_count, sha256: sha256.clone() });
            if record.encoded.is_none() || link.read_verified(directory).is_ok() {
                return Ok(entry);
            }
        }
        let encoded = match &record.encoded {
            Some(encoded) => Cow::Borrowed(&**encoded),
            None => Cow::Owned(images::encode_png(&record.pixels)?),
        };
        let field = if encoded.is_empty() || images::is_png(&encoded) { &mut entry.png } else { &mut entry.data };
        *field = Some(BASE64_STANDARD.encode(encoded));
        Ok(entry)
    }
}

/// Decodes the `images` of one stage file.
pub struct ImageLoader<'a> {
    directory: &'a Path,
    embedded_budget: PixelBudget,
    /// Separate, so that a linked file that has reappeared cannot make the embedded images exceed the limit.
    linked_budget: PixelBudget,
}

impl<'a> ImageLoader<'a> {
    /// `directory` is the canonical directory of the stage file.
    pub fn new(directory: &'a Path) -> Self {
        Self { directory, embedded_budget: PixelBudget::default(), linked_budget: PixelBudget::default() }
    }

    /// A linked file that cannot be used is passed to `warn`, and gives an image without pixels that keeps the link.
    pub fn load(&mut self, entry: &ImageEntry, warn: impl FnOnce(EntryError)) -> Result<Arc<ImageRecord>, EntryError> {
        let ImageEntry { link, png, data, premultiplied } = entry;
        let link = link.clone().map(|LinkEntry { path, byte_count, sha256 }| Link {
            path: Link::resolve_path(self.directory, &path),
            byte_count,
            sha256,
        });
        let (key, base64) = match (png, data, &link) {
            (Some(png), None, _) => ("png", png),
            (None, Some(data), _) => ("data", data),
            (None, None, Some(link)) => {
                let encoded = link.read_verified(Some(self.directory));
                let record = encoded.and_then(|encoded| self.linked_budget.decode(&encoded, *premultiplied));
                return Ok(record.map_err(warn).unwrap_or_else(|()| ImageRecord::empty()).with_link(link.clone()));
            }
            (None, None, None) => return Err("an image must have \"png\", \"data\" or \"link\"".into()),
            (Some(_), Some(_), _) => return Err("an image must not have both \"png\" and \"data\"".into()),
        };
        let encoded = BASE64_STANDARD.decode(base64).map_err(|error| format!("\"{key}\" is not Base64: {error}"))?;
        if encoded.is_empty() {
            return Ok(ImageRecord::empty());
        }
        let record = self.embedded_budget.decode(&encoded, *premultiplied)?;
        Ok(match link {
            Some(link) => record.with_link(Link::new(link.path, &encoded)),
            None => record,
        })
    }
}
