//! Converts a legacy machine to a pattern and a config.

mod guard_actions;
mod notes;
mod plan;
mod writer;

use relais_base::{LoadError, xml};
use relais_interaction::Config;

pub(crate) use self::guard_actions::find_guard_actions;
pub use self::notes::{Note, NoteKind};
use self::plan::Plan;
use crate::codes::parse::parse_integer;
use crate::{Behavior, HeaderNames};

/// The prefix of the config `<param>` that holds the legacy ID of an action. The action name follows.
pub const ACTION_PARAM: &str = "legacy.action.";
/// The prefix of the config `<param>` that holds the legacy ID of a variant or signal. Its name follows.
pub const EVENT_PARAM: &str = "legacy.event.";

/// A converted machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conversion {
    /// The XML of the pattern.
    pub pattern: String,
    /// The XML of the config.
    pub config: String,
    /// Remarks for the developer who ports the tool.
    pub notes: Vec<Note>,
}

/// Converts the machine of this name. All states are kept, including guard states, and actions keep their order.
pub fn convert(behavior: &Behavior, machine: &str, header: &HeaderNames) -> Result<Conversion, LoadError> {
    let definition = behavior.machine(machine)?;
    let plan = Plan::new(behavior, &definition, header);
    let pattern = writer::write_pattern(&plan);
    let config = writer::write_config(&plan);
    if pattern.len().max(config.len()) > xml::MAX_BYTES {
        let limit = xml::MAX_BYTES >> 20;
        return Err(
            behavior.create_error(format!("\"{machine}\" would give a file larger than the limit of {limit} MiB"))
        );
    }
    Ok(Conversion { pattern, config, notes: notes::collect_notes(behavior, &plan) })
}

/// The names and legacy IDs in the `<param>` elements of `config` whose names start with `prefix`.
pub(crate) fn iter_declared_ids<'a>(config: &'a Config, prefix: &'a str) -> impl Iterator<Item = (&'a str, i32)> {
    config.params().filter_map(move |(name, id)| Some((name.strip_prefix(prefix)?, parse_integer(id)?)))
}
