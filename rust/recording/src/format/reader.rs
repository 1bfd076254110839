//! Parses a recording file.

use std::borrow::Cow;
use std::collections::HashMap;

use relais_base::location::{LineCounter, locate_json_error};
use relais_base::{LoadError, Location, file_io};
use serde::Deserialize;

use super::line::{Line, LineError};
use super::{FORMAT_NAME, FORMAT_VERSION, Header};
use crate::Recording;
use crate::limits::Quota;

pub(crate) fn read_json_lines(file: &str, bytes: &[u8]) -> Result<Recording, LoadError> {
    let text = &*decode_truncated_text(file, bytes)?;
    let mut deserializer = serde_json::Deserializer::from_str(text);
    check_header(file, text, Header::deserialize(&mut deserializer))?;

    let mut recording = Recording::default();
    let mut quota = Quota::default();
    let mut skipped_lines = SkippedLines::default();
    let mut truncation_warning = None;
    let mut line_counter = LineCounter::new(file, text);
    let mut locate_offset = |offset| Location { column: 1, ..line_counter.advance_to(offset) };
    let mut lines = deserializer.into_iter::<Line>();
    while let Some(line) = lines.next() {
        let mut locate_line = || locate_offset(lines.byte_offset());
        match line.map(Line::into_entry) {
            Ok(Ok(entry)) => {
                quota.add_entry(&entry.view).map_err(|cause| locate_line().error(cause))?;
                recording.entries.push(entry);
            }
            Ok(Err(LineError::Unplayable(cause))) => skipped_lines.add(cause, locate_line),
            Ok(Err(LineError::Malformed(cause))) => return Err(locate_line().error(cause)),
            Err(error) if error.is_eof() => {
                let location = locate_offset(text.trim_end().len());
                truncation_warning = Some(location.error("the last line is truncated and is skipped"));
            }
            Err(error) => return Err(locate_json_error(file, text, &error)),
        }
    }
    recording.warnings = skipped_lines.into_warnings();
    recording.warnings.extend(truncation_warning);
    Ok(recording)
}

/// Decodes text whose last character may be incomplete, as after a crash.
fn decode_truncated_text<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, LoadError> {
    // After a power failure, some file systems fill the unwritten end of a file with zero bytes.
    let unpadded_length = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |index| index + 1);
    let length = match std::str::from_utf8(&bytes[..unpadded_length]) {
        Ok(_) => unpadded_length,
        Err(error) if error.error_len().is_none() => error.valid_up_to(),
        // The text is UTF-16, or invalid.
        Err(_) => bytes.len(),
    };
    file_io::decode_text(file, &bytes[..length])
}

fn check_header(file: &str, text: &str, header: serde_json::Result<Header>) -> Result<(), LoadError> {
    let expectation = format!("a recording starts with {{\"format\":\"{FORMAT_NAME}\",\"version\":{FORMAT_VERSION}}}");
    let Header { format, version } = header.map_err(|error| {
        let LoadError { location, cause } = locate_json_error(file, text, &error);
        location.error(format!("not a recording: {cause}; {expectation}"))
    })?;
    let cause = if format != FORMAT_NAME {
        format!("not a recording: the format is \"{format}\"; {expectation}")
    } else if version != FORMAT_VERSION {
        format!("this is version {version} of the format, but only version {FORMAT_VERSION} can be read")
    } else {
        return Ok(());
    };
    Err(Location::file(file).error(cause))
}

/// The first location and the number of skipped lines for each cause.
#[derive(Default)]
struct SkippedLines(HashMap<String, (Location, usize)>);

impl SkippedLines {
    fn add(&mut self, cause: String, locate_line: impl FnOnce() -> Location) {
        let (_, line_count) = self.0.entry(cause).or_insert_with(|| (locate_line(), 0));
        *line_count += 1;
    }

    fn into_warnings(self) -> Vec<LoadError> {
        let create_warning = |(cause, (location, line_count)): (String, (Location, usize))| match line_count {
            1 => location.error(format!("this line is skipped: {cause}")),
            _ => location.error(format!("this line and {} more are skipped: {cause}", line_count - 1)),
        };
        let mut warnings: Vec<_> = self.0.into_iter().map(create_warning).collect();
        warnings.sort_by_key(|warning| warning.location.line);
        warnings
    }
}
