//! Saves and loads stages as versioned JSON, and imports SVG.
//!
//! ```
//! use relais_files::Files;
//! use relais_scene::Shape;
//! use relais_stage::Stage;
//!
//! # let directory = tempfile::tempdir()?;
//! # let path = directory.path().join("drawing.json");
//! let stage = Stage::new();
//! stage.add(Shape::rect(0.0, 0.0, 20.0, 20.0))?.node()?.set_property("label", "door")?;
//! stage.save(&path)?;
//!
//! let other = Stage::new();
//! other.load(&path)?;
//! assert_eq!(other.storage().nodes()[0].property("label")?, Some("door".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod capture;
mod document;
mod error;
mod format;
mod images;
mod json;
mod nodes;
mod reuse;
mod svg;
mod values;

use std::path::Path;

use relais_stage::{Graphic, Stage};

pub use document::Document;
pub use error::{Error, Result};
pub use images::{ImageStorage, decode_image, get_image_link, intern_image, read_image, unlink_image};
pub use svg::LeftOut;
pub use values::ValueCodec;

/// The version of the format that is written. All earlier ones are read.
pub const FORMAT_VERSION: u64 = 2;
/// The size of the largest stage file that is read or written, in bytes.
pub const MAX_BYTES: usize = 1 << 30;
/// The limit for the total pixel count of the distinct images of one file.
pub const MAX_IMAGE_PIXELS: u64 = 1 << 28;
/// The size of the largest SVG file that is read, in bytes.
pub const MAX_SVG_BYTES: usize = 64 << 20;
/// The deepest nesting of elements in an SVG file.
pub const MAX_SVG_DEPTH: u32 = 256;
/// The size to which entities, `use`, clips and markers may expand an SVG file, in bytes.
pub const MAX_SVG_EXPANSION: usize = 128 << 20;

/// The result of [`Files::import_svg`].
#[derive(Debug)]
pub struct Imported {
    /// The new group, in which one unit is one pixel of the SVG.
    pub group: Graphic,
    /// The unsupported features that were omitted. It is empty if the import is complete.
    pub left_out: Vec<LeftOut>,
}

/// The file operations of a [`Stage`]. [`Document`] has the same for bytes.
pub trait Files {
    /// Writes the stage to a file and marks it clean. If that fails, an existing file is unchanged.
    fn save(&self, path: impl AsRef<Path>) -> Result;

    /// Replaces the stage's graphics and data nodes with those of a file, as [`Document::load_into`] does. A rejected
    /// file changes nothing.
    fn load(&self, path: impl AsRef<Path>) -> Result;

    /// Adds an SVG file as a new group on top, in one undo step. A rejected file changes nothing.
    fn import_svg(&self, path: impl AsRef<Path>) -> Result<Imported>;
}

impl Files for Stage {
    fn save(&self, path: impl AsRef<Path>) -> Result {
        Document::of(self)?.write(path).map(|()| self.mark_saved())
    }

    fn load(&self, path: impl AsRef<Path>) -> Result {
        Document::read(path)?.load_into(self)
    }

    fn import_svg(&self, path: impl AsRef<Path>) -> Result<Imported> {
        let (document, left_out) = Document::read_svg(path)?;
        Ok(Imported { group: document.add_to(&self.root())?, left_out })
    }
}
