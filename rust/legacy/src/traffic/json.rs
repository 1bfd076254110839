//! The file format of a traffic report.

use relais_base::location::locate_json_error;
use relais_base::{LoadError, Location, file_io, xml};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};

use super::TrafficReport;

const FORMAT_NAME: &str = "relais-traffic";
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ReportFile<T> {
    format: String,
    version: u32,
    views: T,
}

impl TrafficReport {
    /// The report as the JSON that `relais legacy report` reads.
    pub fn to_json(&self) -> String {
        let file = ReportFile { format: FORMAT_NAME.into(), version: FORMAT_VERSION, views: &self.views };
        serde_json::to_string_pretty(&file).expect("a report holds only strings, numbers and lists") + "\n"
    }

    /// Reads what [`to_json`](Self::to_json) wrote. `file` is the file name in errors.
    pub fn from_json(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        file_io::check_size(file, bytes.len(), xml::MAX_BYTES)?;
        let text = file_io::decode_text(file, bytes)?;
        let convert_error = |error| {
            let LoadError { location, cause } = locate_json_error(file, &text, &error);
            location.error(format!("not a traffic report: {cause}"))
        };
        let ReportFile::<IgnoredAny> { format, version, .. } = serde_json::from_str(&text).map_err(convert_error)?;
        if format != FORMAT_NAME || version != FORMAT_VERSION {
            let cause = format!("expected {FORMAT_NAME} version {FORMAT_VERSION}, got {format} version {version}");
            return Err(Location::file(file).error(cause));
        }
        Ok(Self { views: serde_json::from_str::<ReportFile<_>>(&text).map_err(convert_error)?.views })
    }
}

/// serde_json writes a non-finite number as `null`.
pub(super) fn deserialize_position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(f64, f64), D::Error> {
    let (x, y) = <(Option<f64>, Option<f64>)>::deserialize(deserializer)?;
    Ok((x.unwrap_or(f64::NAN), y.unwrap_or(f64::NAN)))
}
