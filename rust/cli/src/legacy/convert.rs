//! `relais legacy convert`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use relais_base::file_io::write_atomically;
use relais_legacy::{Behavior, Conversion, NoteKind, convert};

use super::sources::{ConvertedPaths, Sources};
use crate::diagnostic::{Printer, print_lines, to_error_report};
use crate::failure::Failure;
use crate::loading::is_same_file;

#[derive(clap::Args)]
pub struct Arguments {
    /// StateMachine.xml, or a bare <stateMachine> fragment
    file: PathBuf,
    /// The directory for NAME.xml and NAMEConfig.xml, which is created if necessary
    #[arg(long = "out", value_name = "DIR")]
    output_directory: PathBuf,
    #[command(flatten)]
    sources: Sources,
    /// Overwrite existing files
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let behavior = arguments.sources.load_behavior(&arguments.file)?;
    let header = arguments.sources.load_header()?;
    let directory = &arguments.output_directory;
    let mut printer = Printer::default();
    let mut status = ExitCode::SUCCESS;
    let mut conversions = Vec::new();
    for paths in arguments.sources.list_converted_paths(&behavior, directory) {
        match convert(&behavior, &paths.machine, &header) {
            Ok(conversion) => conversions.push((paths, conversion)),
            Err(error) => {
                printer.print(&to_error_report(&error));
                status = ExitCode::FAILURE;
            }
        }
    }
    // All paths are checked before the first write, so that a rejection leaves the directory unchanged.
    for (paths, _) in &conversions {
        check_output_path(arguments, &paths.pattern)?;
        check_output_path(arguments, &paths.config)?;
    }
    fs::create_dir_all(directory)
        .map_err(|error| Failure::from_message(format!("cannot create --out {}: {error}", directory.display())))?;
    for (paths, conversion) in &conversions {
        write_atomically(&paths.pattern, conversion.pattern.as_bytes())?;
        write_atomically(&paths.config, conversion.config.as_bytes())?;
    }
    print_lines(&format_notes(&behavior, &conversions))?;
    Ok(status)
}

fn check_output_path(arguments: &Arguments, path: &Path) -> Result<(), Failure> {
    let mut input_paths = std::iter::once(arguments.file.as_path()).chain(arguments.sources.event_table_path());
    let cause = if input_paths.any(|input_path| is_same_file(path, input_path)) {
        "is the legacy file itself, so choose another directory for --out"
    } else if !arguments.force && path.symlink_metadata().is_ok() {
        "exists, and only --force overwrites it"
    } else {
        return Ok(());
    };
    Err(Failure::from_message(format!("{} {cause}; nothing was written", path.display())))
}

fn format_notes(behavior: &Behavior, conversions: &[(ConvertedPaths, Conversion)]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut machine_counts_by_note = BTreeMap::<_, usize>::new();
    for (ConvertedPaths { machine, pattern, config }, conversion) in conversions {
        lines.push(format!("{machine}: {} {}", pattern.display(), config.display()));
        for note in &conversion.notes {
            match note.kind {
                NoteKind::Differs => *machine_counts_by_note.entry(note.to_string()).or_default() += 1,
                NoteKind::NotCarriedOver | NoteKind::Signal | NoteKind::Guard => lines.push(format!("  {note}")),
            }
        }
    }
    let table_warnings = behavior.warnings().iter().filter(|warning| warning.machine.is_none());
    lines.extend(table_warnings.map(|warning| format!("event table: {}", warning.detail)));
    if !behavior.has_own_event_table() {
        lines.push(
            "event table: there is none, so the IDs are read as in MITK 2013; --event-table names another".into(),
        );
    }
    for (note, machine_count) in machine_counts_by_note {
        lines.push(if conversions.len() == 1 { note } else { format!("{note} ({machine_count} of the machines)") });
    }
    lines
}
