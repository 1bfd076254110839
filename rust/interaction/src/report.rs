use std::fmt;

use crate::Location;
use relais_base::location::truncate_message;

/// How serious a [`Report`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The input is valid but probably a mistake.
    Warning,
    /// A callback failed, or a limit was reached.
    Error,
}

/// A problem that has no caller to return to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The severity.
    pub severity: Severity,
    /// A stable name for this kind of problem, such as `unbound-action`.
    pub code: &'static str,
    /// The location in a pattern or config, if there is one.
    pub location: Option<Location>,
    /// The description of the problem.
    pub message: String,
}

impl Report {
    pub(crate) fn warning(code: &'static str, location: &Location, message: String) -> Self {
        Self { severity: Severity::Warning, code, location: Some(location.clone()), message: truncate_message(message) }
    }

    pub(crate) fn error(code: &'static str, location: Option<&Location>, message: String) -> Self {
        Self { severity: Severity::Error, code, location: location.cloned(), message }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.message)
    }
}
