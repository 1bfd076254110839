//! `relais check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use relais_base::xml;
use relais_interaction::{Config, LoadError, Pattern, Report, Severity, check_config, check_pattern};
use serde_json::json;

use crate::diagnostic::{Printer, format_count, get_severity_name, to_error_report};
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// Patterns and configs. The configs are stacked in this order, and each pattern is checked against the stack
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// How to print the findings
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// With excerpts, on standard error
    Text,
    /// One array, on standard output
    Json,
}

enum LoadedFile {
    Pattern(Pattern),
    Config(Config),
}

fn load_file(path: &Path) -> Result<LoadedFile, LoadError> {
    let name = path.to_string_lossy();
    let bytes = xml::read_file(path)?;
    if xml::Document::parse(&name, &bytes)?.roots().any(|root| root.has_name("config")) {
        Config::parse(&name, bytes).map(LoadedFile::Config)
    } else {
        Pattern::parse(&name, bytes).map(LoadedFile::Pattern)
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    // The checks return the load reports along with their own.
    relais_interaction::set_report_sink(|_| {});
    let files: Vec<_> = arguments.files.iter().map(|path| load_file(path)).collect();
    let configs = files.iter().flatten().filter_map(|file| match file {
        LoadedFile::Config(config) => Some(config),
        LoadedFile::Pattern(_) => None,
    });
    let configs: Vec<&Config> = configs.collect();
    let config_stack = (!configs.is_empty()).then(|| Config::stack(configs));
    let findings = files.iter().flat_map(|file| match file {
        Ok(LoadedFile::Pattern(pattern)) => check_pattern(pattern, config_stack.as_ref()),
        Ok(LoadedFile::Config(config)) => check_config(config),
        Err(error) => vec![to_error_report(error)],
    });
    let reports: Vec<Report> = findings.collect();
    let error_count = reports.iter().filter(|report| report.severity == Severity::Error).count();
    let warning_count = reports.len() - error_count;
    let write_result = match arguments.format {
        Format::Json => writeln!(io::stdout(), "{:#}", reports.iter().map(to_json).collect::<serde_json::Value>()),
        Format::Text => {
            let mut printer = Printer::default();
            for report in &reports {
                printer.print(report);
            }
            let counts = [(files.len(), "file"), (error_count, "error"), (warning_count, "warning")];
            let [file_text, error_text, warning_text] = counts.map(|(count, noun)| format_count(count, noun));
            writeln!(io::stdout(), "{file_text}: {error_text}, {warning_text}")
        }
    };
    if error_count > 0 || (arguments.deny_warnings && warning_count > 0) {
        return Ok(ExitCode::FAILURE);
    }
    write_result?;
    Ok(ExitCode::SUCCESS)
}

fn to_json(report: &Report) -> serde_json::Value {
    let location = report.location.clone().unwrap_or_default();
    let to_optional = |number: u32| (number > 0).then_some(number);
    json!({
        "severity": get_severity_name(report.severity),
        "code": report.code,
        "file": &*location.file,
        "line": to_optional(location.line),
        "column": to_optional(location.column),
        "message": report.message,
    })
}
