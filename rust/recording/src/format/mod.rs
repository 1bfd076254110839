//! The JSON Lines file format: a header, then one line for each entry.
//!
//! The writer and the reader apply the same [`validate_event`](crate::entry::validate_event) and the same
//! [`Quota`](crate::limits::Quota), so the reader accepts every file that the writer produces.

mod detail;
mod line;
mod reader;
mod writer;

use serde::{Deserialize, Serialize};

pub(crate) use reader::read_json_lines;
pub(crate) use writer::{LineWriter, WriteError};

const FORMAT_NAME: &str = "relais-recording";
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}
