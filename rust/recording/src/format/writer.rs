//! Writes a recording file line by line.

use std::io::{self, Write};

use serde::Serialize;

use super::line::Line;
use super::{FORMAT_NAME, FORMAT_VERSION, Header};
use crate::entry::validate_event;
use crate::limits::Quota;
use crate::{Entry, RecordedInput};

/// Why an entry was not written.
#[derive(Debug)]
pub(crate) enum WriteError {
    /// The reader could not play this event. Further entries can be written.
    InvalidEvent(String),
    /// The output failed, or the recording has reached a limit. No further entry may be written.
    Fatal(io::Error),
}

pub(crate) struct LineWriter<W> {
    output: W,
    quota: Quota,
}

impl<W: Write> LineWriter<W> {
    /// Writes the header.
    pub(crate) fn new(output: W) -> io::Result<Self> {
        let mut writer = Self { output, quota: Quota::default() };
        writer.write_line(&Header { format: FORMAT_NAME.into(), version: FORMAT_VERSION })?;
        Ok(writer)
    }

    pub(crate) fn write_entry(&mut self, entry: &Entry) -> Result<(), WriteError> {
        if let RecordedInput::Event(event) = &entry.input {
            validate_event(event).map_err(WriteError::InvalidEvent)?;
        }
        self.quota.add_entry(&entry.view).map_err(create_limit_error).map_err(WriteError::Fatal)?;
        self.write_line(&Line::from_entry(entry)).map_err(WriteError::Fatal)
    }

    /// Uses a single write call, so that a crash or a full disk can only truncate the last line.
    fn write_line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.quota.add_bytes(line.len()).map_err(create_limit_error)?;
        self.output.write_all(&line)
    }
}

fn create_limit_error(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "{\"time\":0,\"view\":\"a\",\"interrupt\":true}\n";

    #[test]
    fn the_writer_stops_exactly_at_the_size_limit_and_the_entry_limit() {
        let entry = Entry { time: 0, view: "a".into(), input: RecordedInput::Interrupt };
        let cases = [
            (Quota::with_remaining(2 * LINE.len(), 100), "the limit of 256 MiB"),
            (Quota::with_remaining(3 * LINE.len() - 1, 100), "the limit of 256 MiB"),
            (Quota::with_remaining(1000, 2), "the limit of 4000000"),
        ];
        for (quota, expected_message) in cases {
            let mut writer = LineWriter { output: Vec::new(), quota };
            writer.write_entry(&entry).unwrap();
            writer.write_entry(&entry).unwrap();
            let Err(WriteError::Fatal(error)) = writer.write_entry(&entry) else { panic!("{expected_message}") };
            assert!(error.to_string().ends_with(expected_message), "{error}");
            assert_eq!(writer.output, LINE.repeat(2).as_bytes());
        }
    }
}
