//! The size limits of a recording, which the reader and the writer share.

use std::collections::HashSet;

/// The maximum size of a recording, in bytes.
pub const MAX_BYTES: usize = 256 << 20;
/// The maximum size of a recording of MITK, in bytes.
pub const MAX_MITK_BYTES: usize = 64 << 20;
/// The maximum number of entries in a recording.
pub const MAX_ENTRIES: usize = 4_000_000;
/// The maximum number of view names in a recording.
pub const MAX_VIEWS: usize = 1000;

/// Counts the content of one recording against the limits.
#[derive(Default)]
pub(crate) struct Quota {
    byte_count: usize,
    entry_count: usize,
    view_names: HashSet<String>,
}

impl Quota {
    pub(crate) fn add_bytes(&mut self, byte_count: usize) -> Result<(), String> {
        self.byte_count += byte_count;
        if self.byte_count > MAX_BYTES {
            return Err(format!("the file would be larger than the limit of {} MiB", MAX_BYTES >> 20));
        }
        Ok(())
    }

    pub(crate) fn add_entry(&mut self, view_name: &str) -> Result<(), String> {
        self.entry_count += 1;
        if self.entry_count > MAX_ENTRIES {
            return Err(format!("there are more inputs than the limit of {MAX_ENTRIES}"));
        }
        if !self.view_names.contains(view_name) {
            if self.view_names.len() == MAX_VIEWS {
                return Err(format!("there are more views than the limit of {MAX_VIEWS}"));
            }
            self.view_names.insert(view_name.to_owned());
        }
        Ok(())
    }
}

#[cfg(test)]
impl Quota {
    /// A quota with only `byte_count` bytes and `entry_count` entries left.
    pub(crate) fn with_remaining(byte_count: usize, entry_count: usize) -> Self {
        Self { byte_count: MAX_BYTES - byte_count, entry_count: MAX_ENTRIES - entry_count, ..Self::default() }
    }
}
