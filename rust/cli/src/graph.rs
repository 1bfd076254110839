//! `relais graph`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use relais_interaction::{GraphFormat, Pattern};

use crate::diagnostic::install_report_printer;
use crate::failure::Failure;
use crate::loading::load_config_stack;

#[derive(clap::Args)]
pub struct Arguments {
    /// The pattern to draw
    pattern: PathBuf,
    /// Configs whose bindings to show on the arrows, stacked in this order
    #[arg(value_name = "CONFIG")]
    configs: Vec<PathBuf>,
    /// An additional config, stacked on top of those
    #[arg(long = "config", value_name = "CONFIG")]
    additional_configs: Vec<PathBuf>,
    /// The output format
    #[arg(long, value_enum, default_value = "mermaid")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Mermaid,
    Dot,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    install_report_printer();
    let pattern = Pattern::load(&arguments.pattern)?;
    let config_paths = [arguments.configs.as_slice(), &arguments.additional_configs].concat();
    let config = (!config_paths.is_empty()).then(|| load_config_stack(&config_paths)).transpose()?;
    let format = match arguments.format {
        Format::Mermaid => GraphFormat::Mermaid,
        Format::Dot => GraphFormat::Dot,
    };
    io::stdout().write_all(pattern.graph(format, config.as_ref()).as_bytes())?;
    Ok(ExitCode::SUCCESS)
}
