//! Checks that a pattern is equivalent to a legacy machine.
//!
//! The search runs both machines from their start states, breadth first, on every kind of input that either can
//! distinguish. It visits each reachable pair of states once, so the first difference has the shortest input.

mod inputs;
mod search;

use std::fmt;

use relais_base::LoadError;

use self::search::Search;
use crate::{Port, Response};

/// The maximum number of differences that [`verify_all`] lists. Each holds its whole input.
const MAX_DIFFERENCES: usize = 1000;

/// The result of [`verify`] and [`verify_all`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verification {
    /// The differences, by increasing length of their input.
    pub differences: Vec<Difference>,
    /// The number of pairs of states that were reached.
    pub state_pair_count: usize,
    /// The number of kinds of input that either side can distinguish.
    pub input_count: usize,
    /// The pairings of names that were inferred, and what was not tried.
    pub assumptions: Vec<String>,
}

/// An input sequence on whose last step the two sides differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The shortest such input from the start states.
    pub input: Vec<Step>,
    /// The response of the legacy machine to the last step.
    pub legacy: Response,
    /// The response of the pattern to the last step.
    pub pattern: Response,
}

/// One input of a [`Difference`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Its legacy ID, or `None` if the event table does not describe it.
    pub id: Option<i32>,
    /// A description of the input and of the answers of its guard actions.
    pub description: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.input.iter().enumerate() {
            let id = step.id.map_or("no event ID".into(), |id| format!("event {id}"));
            writeln!(f, "  {}. {id}: {}", index + 1, step.description)?;
        }
        write!(f, "  the legacy machine {}\n  the pattern {}", self.legacy, self.pattern)
    }
}

/// Checks a port in every reachable pair of states: both sides must take the same input, and run the same actions with
/// the same parameters in the same order. Where conditions replace guard states, every combination of answers is
/// tried. The search stops at the first difference.
pub fn verify(port: Port<'_>) -> Result<Verification, LoadError> {
    Search::new(port, 1)?.run()
}

/// As [`verify`], but lists up to 1,000 differences. The search continues after an input that both sides take with
/// different actions. It does not continue after an input that only one side takes, since the states then no longer
/// correspond.
pub fn verify_all(port: Port<'_>) -> Result<Verification, LoadError> {
    let mut verification = Search::new(port, MAX_DIFFERENCES)?.run()?;
    if verification.differences.len() == MAX_DIFFERENCES {
        verification.assumptions.push(format!("the search stopped at the limit of {MAX_DIFFERENCES} differences"));
    }
    Ok(verification)
}
