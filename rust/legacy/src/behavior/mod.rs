//! The content of `StateMachine.xml` and its fragments.

mod comment_names;
mod definition;
mod event_table;
mod reader;

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use relais_base::xml::{Document, Element};
use relais_base::{LoadError, Location};

use self::comment_names::CommentNames;
pub use self::definition::{Action, MachineDefinition, Parameter, ParameterKind, State, Transition};
pub use self::event_table::{EventDescription, EventTable};
use self::reader::{is_event, is_pattern, read_event, read_machine, require_attribute};
use crate::naming::IdKind;

/// The machines and the event table of one or more legacy files.
///
/// Until a file defines an event table, the table is [`EventTable::standard`].
#[derive(Clone, Debug)]
pub struct Behavior {
    table: EventTable,
    has_own_table: bool,
    machine_names: Vec<String>,
    /// An invalid machine does not prevent the others of its file from loading, so its error is stored until use.
    machines: HashMap<String, Result<Rc<MachineDefinition>, LoadError>>,
    warnings: Vec<Warning>,
    /// The indices in `warnings` for each machine.
    warning_indices: HashMap<String, Vec<usize>>,
    last_file: Location,
    comment_names: CommentNames,
}

/// An irregularity of a legacy file that was read as MITK reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The machine that it is in, or `None` for the event table.
    pub machine: Option<String>,
    /// Its location, and how it was interpreted.
    pub detail: LoadError,
}

impl Default for Behavior {
    fn default() -> Self {
        Self {
            table: EventTable::standard(),
            has_own_table: false,
            machine_names: Vec::new(),
            machines: HashMap::new(),
            warnings: Vec::new(),
            warning_indices: HashMap::new(),
            last_file: Location::file("legacy behavior"),
            comment_names: CommentNames::default(),
        }
    }
}

impl Behavior {
    /// Reads one file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let mut behavior = Self::default();
        behavior.add(&Document::load(path)?)?;
        Ok(behavior)
    }

    /// Reads one file from memory. `file` is the file name in errors.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let mut behavior = Self::default();
        behavior.add(&Document::parse(file, bytes)?)?;
        Ok(behavior)
    }

    /// Adds the events and machines of a file. Of two machines with one name, the first takes precedence.
    pub fn add(&mut self, document: &Document) -> Result<(), LoadError> {
        let machines: Vec<_> = document.elements().filter(|element| element.has_name("stateMachine")).collect();
        if let Some(pattern) = machines.iter().find(|machine| is_pattern(**machine)) {
            return Err(pattern.error("this is a pattern of the new kind, not a legacy machine"));
        }
        let mut nested = machines.iter().flat_map(|machine| machine.descendants());
        if let Some(inner) = nested.find(|inner| inner.has_name("stateMachine")) {
            return Err(inner.error("this <stateMachine> is nested in another"));
        }
        let names =
            machines.iter().map(|&machine| require_attribute(machine, "NAME")).collect::<Result<Vec<_>, _>>()?;
        if machines.is_empty() || document.elements().any(is_event) {
            self.add_event_table(document)?;
        }
        self.last_file = Location::file(document.file());
        for (element, name) in machines.into_iter().zip(names) {
            let mut warnings = Vec::new();
            if self.machines.contains_key(name) {
                warnings.push(element.error(format!("a second machine \"{name}\" is ignored")));
            } else {
                self.machine_names.push(name.to_owned());
                self.machines.insert(name.to_owned(), read_machine(element, name, &mut warnings).map(Rc::new));
                self.comment_names.add_machine(name, element);
            }
            let indices = self.warnings.len()..self.warnings.len() + warnings.len();
            self.warning_indices.entry(name.to_owned()).or_default().extend(indices);
            self.warnings.extend(warnings.into_iter().map(|detail| Warning { machine: Some(name.into()), detail }));
        }
        Ok(())
    }

    /// Adds only the events of a file, after the existing ones.
    pub fn add_event_table(&mut self, document: &Document) -> Result<(), LoadError> {
        let mut warnings = Vec::new();
        let events = document.elements().filter(|&element| is_event(element));
        let events = events.map(|element| read_event(element, &mut warnings)).collect::<Result<Vec<_>, _>>()?;
        if events.is_empty() {
            let root = document.roots().next().map_or("", Element::name);
            return Err(Location::file(document.file()).error(format!(
                "expected legacy <event> or <stateMachine> elements, but <{root}> contains no <event>"
            )));
        }
        if !std::mem::replace(&mut self.has_own_table, true) {
            self.table = EventTable::default();
        }
        for event in events {
            self.table.push(event);
        }
        self.warnings.extend(warnings.into_iter().map(|detail| Warning { machine: None, detail }));
        Ok(())
    }

    /// The event table.
    pub fn event_table(&self) -> &EventTable {
        &self.table
    }

    /// Whether a file has replaced the standard event table.
    pub fn has_own_event_table(&self) -> bool {
        self.has_own_table
    }

    /// The names of the machines, in the order of their files.
    pub fn machine_names(&self) -> &[String] {
        &self.machine_names
    }

    /// Whether a file has a machine of this name, valid or not.
    pub(crate) fn has_machine(&self, name: &str) -> bool {
        self.machines.contains_key(name)
    }

    /// The machine of this name. Fails if it is missing or invalid.
    pub fn machine(&self, name: &str) -> Result<Rc<MachineDefinition>, LoadError> {
        self.machines.get(name).cloned().unwrap_or_else(|| {
            let compute_distance =
                |candidate: &str| strsim::levenshtein(&candidate.to_lowercase(), &name.to_lowercase());
            let hint = match self.machine_names.iter().min_by_key(|candidate| compute_distance(candidate)) {
                Some(nearest) => format!("the nearest name is \"{nearest}\""),
                None => "no machine has been loaded".to_owned(),
            };
            Err(self.create_error(format!("there is no machine \"{name}\"; {hint}")))
        })
    }

    /// The name that the XML comments give to an event or action ID.
    pub(crate) fn find_comment_name(&self, machine: &str, kind: IdKind, id: i32) -> Option<&str> {
        self.comment_names.find_name(machine, kind, id)
    }

    /// An error that is located in the file that was added last.
    pub(crate) fn create_error(&self, cause: String) -> LoadError {
        self.last_file.error(cause)
    }

    /// The warnings of all loaded files.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn find_warnings(&self, machine: &str) -> impl Iterator<Item = &Warning> {
        self.warning_indices.get(machine).into_iter().flatten().map(|&index| &self.warnings[index])
    }
}
