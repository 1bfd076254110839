//! A recorded run in memory.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::Path;

use relais_base::location::truncate_message;
use relais_base::{LoadError, Location, file_io};
use relais_interaction::Dispatcher;

use crate::format::{LineWriter, WriteError, read_json_lines};
use crate::{Entry, MAX_BYTES, mitk};

/// The input of a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    /// The input in the order of the file, which is the order of replay whatever the times are.
    pub entries: Vec<Entry>,
    /// What the reader skipped, such as a truncated last line or events of an unregistered class.
    pub warnings: Vec<LoadError>,
}

/// A recording has input for a view name that was not passed to the replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the recording has input for the view \"{0}\", but no view was given that name")]
pub struct UnknownView(pub String);

impl Recording {
    /// Reads a recording of Relais, or one of MITK that was made at a device pixel ratio of 1.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::parse(&path.as_ref().to_string_lossy(), &file_io::read_bounded(path.as_ref(), MAX_BYTES)?)
    }

    /// As [`load`](Self::load), from memory. `file` is the file name in errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        file_io::check_size(file, bytes.len(), MAX_BYTES)?;
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let is_xml = text.trim_start().starts_with('<');
        drop(text);
        if is_xml { Self::from_mitk(file, bytes, 1.0) } else { read_json_lines(file, bytes) }
    }

    /// Reads the XML of MITK's `EventRecorder`. Its device pixels, with y up, become logical pixels with y down.
    pub fn from_mitk(file: &str, bytes: &[u8], pixel_ratio: f64) -> Result<Self, LoadError> {
        if !(pixel_ratio.is_finite() && pixel_ratio > 0.0) {
            let cause = format!("`pixel_ratio` must be finite and greater than 0, got {pixel_ratio}");
            return Err(Location::file(file).error(cause));
        }
        mitk::read_recording(file, bytes, pixel_ratio)
    }

    /// Writes the recording in the format of Relais. It fails at the first entry that could not be read back.
    pub fn write(&self, output: impl Write) -> io::Result<()> {
        let mut writer = LineWriter::new(output)?;
        for (index, entry) in self.entries.iter().enumerate() {
            writer.write_entry(entry).map_err(|error| match error {
                WriteError::InvalidEvent(cause) => {
                    io::Error::new(io::ErrorKind::InvalidData, format!("`entries[{index}]` is invalid: {cause}"))
                }
                WriteError::Fatal(error) => error,
            })?;
        }
        Ok(())
    }

    /// The names of the views, in the order of their first input.
    pub fn views(&self) -> Vec<&str> {
        let mut seen_names = HashSet::new();
        self.entries.iter().map(|entry| entry.view.as_str()).filter(|&name| seen_names.insert(name)).collect()
    }

    /// Dispatches all the input in the views with these names, without pauses. If a view is missing, nothing is played.
    pub fn replay(&self, views: &[(&str, &Dispatcher)]) -> Result<(), UnknownView> {
        // Reversed, so that the first view of a name takes precedence.
        let views: HashMap<_, _> = views.iter().rev().copied().collect();
        if let Some(name) = self.views().into_iter().find(|name| !views.contains_key(name)) {
            return Err(UnknownView(truncate_message(name.to_owned())));
        }
        for entry in &self.entries {
            entry.input.send(views[entry.view.as_str()]);
        }
        Ok(())
    }
}
