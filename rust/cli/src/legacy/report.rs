//! `relais legacy report`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use relais_base::xml;
use relais_legacy::TrafficReport;

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// Traffic reports that the application has saved; several are summed
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut combined_report = TrafficReport::default();
    for file in &arguments.files {
        combined_report.views.extend(TrafficReport::from_json(&file.to_string_lossy(), &xml::read_file(file)?)?.views);
    }
    write!(io::stdout(), "{combined_report}")?;
    Ok(ExitCode::SUCCESS)
}
