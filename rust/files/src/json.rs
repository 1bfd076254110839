//! Parses and prints the JSON of a stage file.

use std::io::{self, Write};

use relais_base::{Location, file_io, location};
use serde::{Deserialize, Serialize};
use serde_json::ser::{CompactFormatter, Formatter};

use crate::format::{FORMAT_NAME, File, ImageEntry};
use crate::{Error, FORMAT_VERSION, MAX_BYTES, Result};

/// A product of three numbers up to this magnitude is finite.
const MAX_SAFE_MAGNITUDE: f64 = 1e100;

/// The fields that every version of the format has.
#[derive(Deserialize)]
struct Header {
    format: Option<serde_json::Value>,
    version: Option<serde_json::Value>,
}

/// Parses any supported version. The result has the current version.
pub fn parse_file(name: &str, bytes: &[u8]) -> Result<File> {
    let reject = |cause: &str| Error::from(Location::file(name).error(cause));
    file_io::check_size(name, bytes.len(), MAX_BYTES)?;
    let text = file_io::decode_text(name, bytes)?;
    let error = match serde_json::from_str::<File>(&text) {
        Ok(file) if file.format == FORMAT_NAME && (1..=FORMAT_VERSION).contains(&file.version) => {
            return Ok(File { version: FORMAT_VERSION, ..file });
        }
        other => other.err(),
    };
    // A later version may have another structure, so the version is reported in preference to the parse error.
    if let Ok(Header { format, version }) = serde_json::from_str(&text) {
        if format.is_none_or(|format| format != FORMAT_NAME) {
            return Err(reject(&format!("this is not a Relais stage: it lacks \"format\": \"{FORMAT_NAME}\"")));
        }
        let version = version.unwrap_or_default();
        match version.as_u64() {
            None | Some(0) => return Err(reject(&format!("\"version\" must be a whole number from 1, got {version}"))),
            Some(version) if version > FORMAT_VERSION => return Err(Error::Newer { file: name.into(), version }),
            Some(_) => {}
        }
    }
    match (error, text.trim_start().chars().next()) {
        (Some(error), None | Some('{')) => Err(location::locate_json_error(name, &text, &error).into()),
        (_, first) => Err(reject(&format!(
            "this is not a Relais stage: expected a JSON object, but the file starts with {:?}",
            first.unwrap_or_default()
        ))),
    }
}

/// The result of [`print_file`].
pub struct PrintedFile {
    pub bytes: Vec<u8>,
    /// Whether a number may be infinite or NaN, or is large enough for a sum or a product to be.
    pub may_overflow: bool,
}

/// Prints `file`, whose own list of images is empty, followed by `images`.
pub fn print_file(file: &File, images: &[ImageEntry]) -> Result<PrintedFile> {
    #[derive(Serialize)]
    struct FileWithImages<'a> {
        #[serde(flatten)]
        file: &'a File,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        images: &'a [ImageEntry],
    }

    let mut bytes = Vec::new();
    let mut may_overflow = false;
    let formatter = FileFormatter { depth: 0, may_overflow: &mut may_overflow };
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, formatter);
    FileWithImages { file, images }.serialize(&mut serializer).map_err(|error| Error::Unsavable(error.to_string()))?;
    bytes.push(b'\n');
    file_io::check_size("", bytes.len(), MAX_BYTES).map_err(|error| Error::Unsavable(error.cause))?;
    Ok(PrintedFile { bytes, may_overflow })
}

/// Puts each entry of the file's lists on its own line, which suits diffs and error messages. Prints -0.0 as 0.0,
/// since the scene treats the two as equal.
struct FileFormatter<'a> {
    depth: usize,
    may_overflow: &'a mut bool,
}

impl FileFormatter<'_> {
    fn open_bracket<W: Write + ?Sized>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        writer.write_all(bracket)
    }

    fn close_bracket<W: Write + ?Sized>(&mut self, writer: &mut W, bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        if self.depth < 2 {
            writer.write_all(&b"\n  "[..=2 * self.depth])?;
        }
        writer.write_all(bracket)
    }
}

impl Formatter for FileFormatter<'_> {
    /// serde_json prints an infinity or a NaN as `null`.
    fn write_null<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        *self.may_overflow = true;
        CompactFormatter.write_null(writer)
    }

    fn write_f32<W: Write + ?Sized>(&mut self, writer: &mut W, value: f32) -> io::Result<()> {
        CompactFormatter.write_f32(writer, value + 0.0)
    }

    fn write_f64<W: Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        *self.may_overflow |= value.abs() > MAX_SAFE_MAGNITUDE;
        CompactFormatter.write_f64(writer, value + 0.0)
    }

    fn begin_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_bracket(writer, b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close_bracket(writer, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_bracket(writer, b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close_bracket(writer, b"}")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        if !is_first {
            writer.write_all(b",")?;
        }
        if self.depth <= 2 { writer.write_all(&b"\n    "[..=2 * self.depth]) } else { Ok(()) }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_array_value(writer, is_first)
    }
}
