//! Images that are held once per process and that remember the file they were decoded from.
//!
//! The scene stores a plain [`ImageData`]. The id of its blob is the key of an [`ImageRecord`], which a save looks up
//! to find the original encoding and the link.

mod codec;
mod link;
mod registry;

use std::path::{Path, PathBuf};

use relais_base::{Location, file_io};
use relais_scene::peniko::{Blob, ImageAlphaType, ImageData, ImageFormat};

pub(crate) use self::codec::{PixelBudget, encode_png, is_png};
pub(crate) use self::link::{Link, get_document_directory};
pub(crate) use self::registry::ImageRecord;
use crate::{MAX_BYTES, Result};

/// How a stage file stores an image that was read from a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ImageStorage {
    /// The stage file contains the bytes of the image file.
    #[default]
    Embedded,
    /// The stage file contains the relative path and the SHA-256 digest of the image file.
    Linked,
}

/// Reads a PNG, JPEG, GIF, WebP or BMP file, for [`Shape::image`](relais_scene::Shape::image) or a picture.
///
/// Files with equal bytes are decoded once and share their pixels. The EXIF orientation of a photograph is applied.
pub fn read_image(path: impl AsRef<Path>, storage: ImageStorage) -> Result<ImageData> {
    let path = path.as_ref();
    let location = Location::file(&path.to_string_lossy());
    let bytes = file_io::read_bounded(path, MAX_BYTES)?;
    let record = PixelBudget::default().decode(&bytes, false).and_then(|record| match storage {
        ImageStorage::Embedded => Ok(record),
        ImageStorage::Linked => Ok(record.with_link(Link::new(std::path::absolute(path)?, &bytes))),
    });
    Ok(record.map_err(|error| location.error(error.to_string()))?.to_image_data())
}

/// As [`read_image`], for the bytes of an image file, which a save embeds. `name` is used in error messages.
pub fn decode_image(name: &str, bytes: &[u8]) -> Result<ImageData> {
    let record = PixelBudget::default().decode(bytes, false);
    Ok(record.map_err(|error| Location::file(name).error(error.to_string()))?.to_image_data())
}

/// Returns an image of `rgba`, which has four bytes per pixel. The bytes are copied unless an earlier call returned an
/// equal image that is still in use.
pub fn intern_image(width: u32, height: u32, alpha_type: ImageAlphaType, rgba: &[u8]) -> ImageData {
    ImageRecord::from_rgba(width, height, alpha_type, rgba, || rgba.to_vec().into()).to_image_data()
}

/// The absolute path of the file that `image` is linked to, or `None` if a save embeds it.
pub fn get_image_link(image: &ImageData) -> Option<PathBuf> {
    Some(ImageRecord::find(image)?.link.as_ref()?.path.clone())
}

/// Returns `image` as one that a save embeds. Fails if it is a link whose file could not be used.
pub fn unlink_image(image: &ImageData) -> Result<ImageData> {
    let Some(record) = ImageRecord::find(image) else { return Ok(image.clone()) };
    match (&record.link, &record.encoded) {
        (None, _) => Ok(image.clone()),
        // The pixels of a linked record are the image of the embedded record that it was made from.
        (Some(_), Some(_)) => Ok(record.pixels.clone()),
        (Some(link), None) => {
            let location = Location::file(&link.path.to_string_lossy());
            Err(location.error("cannot embed the linked image, because it was not loaded").into())
        }
    }
}

fn make_rgba_image(width: u32, height: u32, alpha_type: ImageAlphaType, data: Blob<u8>) -> ImageData {
    ImageData { data, format: ImageFormat::Rgba8, alpha_type, width, height }
}
