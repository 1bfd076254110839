//! Source locations, and the errors that refer to them.

use std::fmt;
use std::sync::Arc;

/// The maximum length of a message about a file, in bytes.
pub const MAX_MESSAGE_LENGTH: usize = 600;

/// A position in a file. Lines and columns count from 1, columns in characters; line 0 means the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file name as the caller passed it.
    pub file: Arc<str>,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

impl Location {
    /// The location of the whole file `name`.
    pub fn file(name: &str) -> Self {
        Self { file: name.into(), line: 0, column: 0 }
    }

    /// Creates an error at this location. `cause` passes through [`truncate_message`].
    pub fn error(&self, cause: impl Into<String>) -> LoadError {
        LoadError { location: self.clone(), cause: truncate_message(cause.into()) }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.file),
            line => write!(f, "{}:{line}:{}", self.file, self.column),
        }
    }
}

/// Why a file was rejected. It prints as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {cause}")]
pub struct LoadError {
    /// The location of the error.
    pub location: Location,
    /// The description of the error.
    pub cause: String,
}

/// Removes the middle of `message` if it is longer than [`MAX_MESSAGE_LENGTH`].
pub fn truncate_message(message: String) -> String {
    const ELLIPSIS: &str = " ... ";
    const PART_LENGTH: usize = (MAX_MESSAGE_LENGTH - ELLIPSIS.len()) / 2;
    if message.len() <= MAX_MESSAGE_LENGTH {
        return message;
    }
    let prefix_end = message.floor_char_boundary(PART_LENGTH);
    let suffix_start = message.ceil_char_boundary(message.len() - PART_LENGTH);
    [&message[..prefix_end], ELLIPSIS, &message[suffix_start..]].concat()
}

/// Converts an `error` that serde_json reported for `text` into a [`LoadError`].
pub fn locate_json_error(file: &str, text: &str, error: &serde_json::Error) -> LoadError {
    // serde_json ends lines at LF only, and counts columns in bytes.
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let location = LineCounter::new(file, text).advance_to(line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    location.error(match message.rsplit_once(" at line ") {
        _ if text.trim().is_empty() => "the file is empty",
        _ if error.is_eof() => "the file is cut short",
        Some((cause, _)) => cause,
        None => &message,
    })
}

/// Converts ascending byte offsets into lines and columns, in one pass over the text.
pub struct LineCounter<'a> {
    bytes: &'a [u8],
    offset: usize,
    location: Location,
}

impl<'a> LineCounter<'a> {
    /// Starts at the beginning of `text`. `file` is the file name of the locations.
    pub fn new(file: &str, text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), offset: 0, location: Location { file: file.into(), line: 1, column: 1 } }
    }

    /// Returns the location of the byte at `offset`, which must not precede an earlier one.
    pub fn advance_to(&mut self, offset: usize) -> Location {
        while self.offset < offset.min(self.bytes.len()) {
            let byte = self.bytes[self.offset];
            self.offset += 1;
            if byte == b'\n' || (byte == b'\r' && self.bytes.get(self.offset) != Some(&b'\n')) {
                self.location.line += 1;
                self.location.column = 1;
            } else if byte & 0xC0 != 0x80 {
                self.location.column += 1;
            }
        }
        self.location.clone()
    }
}
