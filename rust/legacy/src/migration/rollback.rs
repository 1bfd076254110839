//! The names of the tools that are rolled back in one view.

use std::collections::BTreeSet;

/// The environment variable with a comma-separated list of the tools that are rolled back in every view.
pub const ROLLBACK_VARIABLE: &str = "RELAIS_ROLLBACK";

pub(super) struct RollbackSet {
    /// The names that the application has set.
    requested: BTreeSet<String>,
    /// The names in [`ROLLBACK_VARIABLE`], which the application cannot remove.
    forced: BTreeSet<String>,
}

impl RollbackSet {
    pub(super) fn from_environment() -> Self {
        let list = std::env::var_os(ROLLBACK_VARIABLE).unwrap_or_default();
        let list = list.to_string_lossy();
        let forced = list.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
        Self { requested: BTreeSet::new(), forced }
    }

    pub(super) fn insert(&mut self, tool: &str) {
        self.requested.insert(tool.to_owned());
    }

    /// Returns whether this ends the rollback of `tool`.
    pub(super) fn remove(&mut self, tool: &str) -> bool {
        self.requested.remove(tool) && !self.forced.contains(tool)
    }

    pub(super) fn to_vec(&self) -> Vec<String> {
        self.requested.union(&self.forced).cloned().collect()
    }
}
