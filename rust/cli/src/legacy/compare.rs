//! `relais replay --compare`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use relais_interaction::{Config, Pattern};
use relais_legacy::{Behavior, Comparison, Divergence, HeaderNames, Port, compare, convert};
use relais_recording::Recording;

use super::pairings::Pairings;
use super::sources::{Sources, select_single_machine};
use crate::diagnostic::print_lines;
use crate::failure::Failure;
use crate::loading::load_config_stack;

/// The number of entries that are printed before the one at which the sides differ.
const CONTEXT_ENTRY_COUNT: usize = 3;

#[derive(clap::Args)]
#[command(next_help_heading = "Comparing with legacy machines")]
pub struct CompareArguments {
    /// Play the recording to legacy machines and to their ports, and list the differences. A machine without a pattern
    /// is converted
    #[arg(long, requires = "legacy", conflicts_with_all = ["write", "true_conditions"])]
    compare: bool,
    /// StateMachine.xml, or a bare <stateMachine> fragment
    #[arg(long, value_name = "FILE", requires = "compare")]
    legacy: Option<PathBuf>,
    #[command(flatten)]
    sources: Sources,
    /// A legacy machine that is a listener, and so does not compete with the others; may be repeated
    #[arg(long = "listener", value_name = "NAME", requires = "compare")]
    listeners: Vec<String>,
    /// The files of the port of one machine. Its configs are stacked on those of --config
    #[arg(long = "port", value_name = "NAME=PATTERN[,CONFIG...]", value_parser = parse_port_paths)]
    #[arg(requires = "compare", group = "patterns")]
    port_paths: Vec<PortPaths>,
    #[command(flatten)]
    pairings: Pairings,
}

#[derive(Clone)]
struct PortPaths {
    machine: String,
    pattern: PathBuf,
    configs: Vec<PathBuf>,
}

fn parse_port_paths(text: &str) -> Result<PortPaths, &'static str> {
    let (machine, paths) = text.split_once('=').ok_or("expected NAME=PATTERN[,CONFIG...]")?;
    let mut paths = paths.split(',').map(PathBuf::from);
    Ok(PortPaths { machine: machine.into(), pattern: paths.next().unwrap_or_default(), configs: paths.collect() })
}

impl CompareArguments {
    /// Returns `None` if no comparison was requested.
    pub fn run(
        &self,
        recording: &Recording,
        pattern_path: Option<&Path>,
        config_paths: &[PathBuf],
    ) -> Result<Option<ExitCode>, Failure> {
        let Some(file) = &self.legacy else { return Ok(None) };
        let behavior = &self.sources.load_behavior(file)?;
        let hints = &self.pairings.to_hints(self.sources.load_header()?);
        let machines = self.select_machines(behavior)?;
        if pattern_path.is_some() && machines.len() > 1 {
            let message = format!("--pattern takes one machine, got {}; use --port for each", machines.join(", "));
            return Err(Failure::from_message(message));
        }
        let load_port = |machine: &&str| -> Result<_, Failure> {
            let paths = self.port_paths.iter().rfind(|paths| paths.machine == *machine);
            let Some(pattern_path) = pattern_path.or(paths.map(|paths| paths.pattern.as_path())) else {
                return convert_machine(behavior, machine, &hints.header);
            };
            let config_paths = [config_paths, paths.map_or(&[], |paths| &paths.configs)].concat();
            Ok((Pattern::load(pattern_path)?, load_config_stack(&config_paths)?))
        };
        let files = machines.iter().map(load_port).collect::<Result<Vec<_>, _>>()?;
        let ports = machines.iter().zip(&files).map(|(machine, (pattern, config))| Port {
            behavior,
            machine,
            pattern,
            config,
            hints,
        });
        let (listeners, interactors): (Vec<_>, Vec<_>) =
            ports.partition(|port| self.listeners.iter().any(|name| name == port.machine));

        let mut status = ExitCode::SUCCESS;
        for competing_ports in std::iter::once(interactors.as_slice()).chain(listeners.chunks(1)) {
            for (port, comparison) in competing_ports.iter().zip(compare(competing_ports, recording)?) {
                if !comparison.divergences.is_empty() {
                    status = ExitCode::FAILURE;
                }
                // A closed pipe must not turn a difference into a success.
                _ = print_lines(&format_comparison(port.machine, &comparison, recording));
            }
        }
        Ok(Some(status))
    }

    /// The machines that the options name, without duplicates, or else the only machine of the file.
    fn select_machines<'a>(&'a self, behavior: &'a Behavior) -> Result<Vec<&'a str>, Failure> {
        let ported_machines = self.port_paths.iter().map(|paths| &paths.machine);
        let names = self.sources.machines().iter().chain(ported_machines).chain(&self.listeners).map(String::as_str);
        let mut seen_names = BTreeSet::new();
        let machines: Vec<_> = names.filter(|&name| seen_names.insert(name)).collect();
        Ok(if machines.is_empty() { vec![select_single_machine(behavior, &[])?] } else { machines })
    }
}

fn convert_machine(behavior: &Behavior, machine: &str, header: &HeaderNames) -> Result<(Pattern, Config), Failure> {
    let conversion = convert(behavior, machine, header)?;
    Ok((
        Pattern::parse("converted pattern", conversion.pattern)?,
        Config::parse("converted config", conversion.config)?,
    ))
}

fn format_comparison(machine: &str, comparison: &Comparison, recording: &Recording) -> Vec<String> {
    let Comparison { divergences, repairs, assumptions, taken_count } = comparison;
    let event_count = recording.entries.len();
    let differing_entries: BTreeSet<_> = divergences.iter().flat_map(|divergence| &divergence.entry_indices).collect();
    let summary = if !divergences.is_empty() {
        format!("differs at {} of {event_count} events", differing_entries.len())
    } else if *taken_count == 0 {
        format!("takes none of the {event_count} events, so this recording shows nothing")
    } else {
        let exception = if repairs.is_empty() { "" } else { ", apart from repairs" };
        format!("the same on all {event_count} events, of which it takes {taken_count}{exception}")
    };
    let mut lines = vec![format!("{machine}: {summary}")];
    lines.extend(divergences.iter().flat_map(|divergence| format_divergence(divergence, recording)));
    for repair in repairs {
        lines.push(format!("  repair at {}: {}", format_occurrences(&repair.entry_indices), repair.kind));
    }
    lines.extend(assumptions.iter().map(|assumption| format!("  note: {assumption}")));
    lines
}

fn format_divergence(divergence: &Divergence, recording: &Recording) -> Vec<String> {
    let Divergence { entry_indices, answers, legacy, pattern } = divergence;
    let first_index = entry_indices.first().copied().unwrap_or_default();
    let mut lines = vec![format!("  difference at {}:", format_occurrences(entry_indices))];
    let entries = recording.entries[..=first_index].iter().enumerate();
    for (index, entry) in entries.skip(first_index.saturating_sub(CONTEXT_ENTRY_COUNT)) {
        let answers = if index == first_index { answers.as_str() } else { "" };
        lines.push(format!("    {}. {} ms, {}: {}{answers}", index + 1, entry.time, entry.view, entry.input));
    }
    lines.push(format!("    the legacy machine {legacy}\n    the pattern {pattern}"));
    lines
}

fn format_occurrences(entry_indices: &BTreeSet<usize>) -> String {
    let first_number = entry_indices.first().map_or(0, |index| index + 1);
    match entry_indices.len() {
        0 | 1 => format!("event {first_number}"),
        count => format!("event {first_number} and {} more", count - 1),
    }
}
