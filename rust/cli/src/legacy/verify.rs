//! `relais legacy verify`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use relais_interaction::Pattern;
use relais_legacy::{Port, Verification, verify, verify_all};

use super::pairings::Pairings;
use super::sources::{Sources, select_single_machine};
use crate::diagnostic::{install_report_printer, print_lines};
use crate::failure::Failure;
use crate::loading::load_config_stack;

#[derive(clap::Args)]
pub struct Arguments {
    /// StateMachine.xml, or a bare <stateMachine> fragment
    file: PathBuf,
    /// The pattern that replaces the machine
    #[arg(long, value_name = "FILE", required_unless_present = "directory", requires = "config")]
    pattern: Option<PathBuf>,
    /// Its config; several are stacked in this order
    #[arg(long, value_name = "FILE", requires = "pattern")]
    config: Vec<PathBuf>,
    /// Instead, check every machine against the files that `convert` writes to this directory
    #[arg(long = "dir", value_name = "DIR", conflicts_with = "pattern")]
    directory: Option<PathBuf>,
    /// List all differences instead of only the first
    #[arg(long = "all")]
    lists_all: bool,
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    pairings: Pairings,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    install_report_printer();
    let behavior = &arguments.sources.load_behavior(&arguments.file)?;
    let hints = &arguments.pairings.to_hints(arguments.sources.load_header()?);
    let verify_port = if arguments.lists_all { verify_all } else { verify };
    let verify_files = |machine: &str, pattern_path: &Path, config_paths: &[PathBuf]| -> Result<bool, Failure> {
        let pattern = &Pattern::load(pattern_path)?;
        let config = &load_config_stack(config_paths)?;
        let verification = verify_port(Port { behavior, machine, pattern, config, hints })?;
        // A closed pipe must not turn a difference into a success.
        _ = print_lines(&format_verification(machine, &verification));
        Ok(verification.differences.is_empty())
    };
    let mut are_equivalent = true;
    if let Some(pattern_path) = &arguments.pattern {
        let machine = select_single_machine(behavior, arguments.sources.machines())?;
        are_equivalent = verify_files(machine, pattern_path, &arguments.config)?;
    }
    if let Some(directory) = &arguments.directory {
        for paths in arguments.sources.list_converted_paths(behavior, directory) {
            are_equivalent &=
                verify_files(&paths.machine, &paths.pattern, &[paths.config]).map_err(Failure::print) == Ok(true);
        }
    }
    Ok(if are_equivalent { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn format_verification(machine: &str, verification: &Verification) -> Vec<String> {
    let Verification { differences, state_pair_count, input_count, assumptions } = verification;
    let mut lines = Vec::new();
    if differences.is_empty() {
        lines.push(format!("{machine}: the same (pairs of states: {state_pair_count}, kinds of input: {input_count})"));
    }
    for difference in differences {
        let ids: Option<Vec<_>> = difference.input.iter().map(|step| Some(step.id?.to_string())).collect();
        let input = ids.map_or("this input".into(), |ids| format!("the events {}", ids.join(",")));
        lines.push(format!("{machine}: differs on {input}\n{difference}"));
    }
    lines.extend(assumptions.iter().map(|assumption| format!("  note: {assumption}")));
    lines
}
