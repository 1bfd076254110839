//! The options that select legacy machines and name their IDs.

use std::path::{Path, PathBuf};

use relais_base::xml::{self, Document};
use relais_legacy::{Behavior, HeaderNames, create_file_stems};

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Sources {
    /// A file with the <event> table that the machines use [default: that of their file, or else MITK 2013's]
    #[arg(long, value_name = "FILE")]
    event_table: Option<PathBuf>,
    /// A C++ header whose enums name the event and action IDs
    #[arg(long, value_name = "HEADER")]
    names: Option<PathBuf>,
    /// A legacy machine, if the file has several; may be repeated
    #[arg(long = "machine", value_name = "NAME")]
    machines: Vec<String>,
}

/// A machine with the paths of its converted files.
pub struct ConvertedPaths {
    pub machine: String,
    pub pattern: PathBuf,
    pub config: PathBuf,
}

impl Sources {
    pub fn event_table_path(&self) -> Option<&Path> {
        self.event_table.as_deref()
    }

    /// The values of `--machine`.
    pub fn machines(&self) -> &[String] {
        &self.machines
    }

    pub fn load_behavior(&self, file: &Path) -> Result<Behavior, Failure> {
        let mut behavior = Behavior::default();
        if let Some(table) = self.event_table_path().filter(|&table| table != file) {
            behavior.add_event_table(&Document::load(table)?)?;
        }
        behavior.add(&Document::load(file)?)?;
        if behavior.machine_names().is_empty() {
            return Err(Failure::from_message(format!("{} has no <stateMachine>", file.display())));
        }
        for name in &self.machines {
            behavior.machine(name)?;
        }
        Ok(behavior)
    }

    pub fn load_header(&self) -> Result<HeaderNames, Failure> {
        let Some(path) = &self.names else { return Ok(HeaderNames::default()) };
        let header = HeaderNames::from_bytes(&xml::read_file(path)?);
        if header.is_empty() {
            let message = format!("--names {}: the file has no enumerator or integer constant", path.display());
            return Err(Failure::from_message(message));
        }
        Ok(header)
    }

    /// The files in `directory` of the machines that `--machine` selects, or else of all machines.
    pub fn list_converted_paths(&self, behavior: &Behavior, directory: &Path) -> Vec<ConvertedPaths> {
        let machines = behavior.machine_names().iter().zip(create_file_stems(behavior.machine_names()));
        let selected = machines.filter(|(name, _)| self.machines.is_empty() || self.machines.contains(name));
        let paths = selected.map(|(name, stem)| ConvertedPaths {
            machine: name.clone(),
            pattern: directory.join(format!("{stem}.xml")),
            config: directory.join(format!("{stem}Config.xml")),
        });
        paths.collect()
    }
}

/// The only name in `selected`, or else the only machine of the file.
pub fn select_single_machine<'a>(behavior: &'a Behavior, selected: &'a [String]) -> Result<&'a str, Failure> {
    match if selected.is_empty() { behavior.machine_names() } else { selected } {
        [name] => Ok(name),
        names => {
            let message = format!("choose one of {} machines with --machine: {}", names.len(), names.join(", "));
            Err(Failure::from_message(message))
        }
    }
}
