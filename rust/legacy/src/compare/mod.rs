//! Replays a recording to simulated legacy machines and, through real dispatchers, to their ports.
//!
//! Unlike [`verify`](crate::verify), this includes the effects of routing: competition between tools, capture, repeated
//! offers and cancels. The application's code is not available to answer the guards, so the replay is repeated with
//! several sets of answers, which both sides share.

mod choices;
mod findings;
mod replay;
mod state_map;
mod synthetic_releases;
mod tool;

use std::collections::BTreeSet;
use std::fmt;

use relais_interaction::Error;
use relais_recording::Recording;

use self::choices::ChoiceSource;
use self::findings::Findings;
use self::replay::replay_recording;
use crate::{Port, Response};

/// The number of runs in which the guards answer at random, with fixed seeds.
const RANDOM_RUN_COUNT: u64 = 6;

/// The result of [`compare`] for one port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The real differences in all runs, in order of first occurrence.
    pub divergences: Vec<Divergence>,
    /// The differences that Relais's routing causes by design.
    pub repairs: Vec<Repair>,
    /// The pairings of names that were inferred.
    pub assumptions: Vec<String>,
    /// The largest number of entries that the legacy machine took in one run. If it is 0, the recording proves nothing.
    pub taken_count: usize,
}

/// A pair of different responses to the same input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The indices of the entries of the recording at which it occurs.
    pub entry_indices: BTreeSet<usize>,
    /// The answers of the guards at the first of those entries, each preceded by a comma.
    pub answers: String,
    /// The response of the legacy machine.
    pub legacy: Response,
    /// The response of the pattern.
    pub pattern: Response,
}

/// The occurrences of one kind of intended difference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// What the dispatcher did.
    pub kind: RepairKind,
    /// The indices of the entries of the recording at which it occurs.
    pub entry_indices: BTreeSet<usize>,
}

/// The ways in which the dispatcher gives a pattern input that the legacy machine does not get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepairKind {
    /// Dispatch rule 11.
    DoubleClickAsPress,
    /// Dispatch rule 12.
    MoveOfferedAgain,
    /// Dispatch rule 13.
    ReleaseOfferedAgain,
    /// Dispatch rules 14 and 15.
    Cancel,
    /// Dispatch rule 25.
    Wildcard,
}

impl fmt::Display for RepairKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DoubleClickAsPress => "an untaken double click is offered again as a press (rule 11)",
            Self::MoveOfferedAgain => "a move is offered again with the buttons and modifiers of its press (rule 12)",
            Self::ReleaseOfferedAgain => "a release is offered again with other modifiers (rule 13)",
            Self::Cancel => "a gesture is cancelled, where the legacy machine gets a release (rules 14 and 15)",
            Self::Wildcard => "\"*\" takes an event that the event table does not describe (rule 25)",
        })
    }
}

/// Replays `recording` to legacy machines and to their ports, and returns the result for each of `ports`.
///
/// The tools compete for the input, on both sides in the order of `ports`. After a difference, the legacy machine is
/// moved to the state that corresponds to that of the pattern, so that the rest of the recording is compared too.
pub fn compare(ports: &[Port<'_>], recording: &Recording) -> Result<Vec<Comparison>, Error> {
    let mut findings: Vec<_> = ports.iter().map(|_| Findings::default()).collect();
    let mut run = |choices| replay_recording(ports, recording, choices, &mut findings);
    // Every guard gives its first answer, then its second, and so on.
    let mut max_option_count = run(ChoiceSource::Constant(0))?;
    let mut choice = 1;
    while choice < max_option_count {
        max_option_count = max_option_count.max(run(ChoiceSource::Constant(choice))?);
        choice += 1;
    }
    if max_option_count > 1 {
        for seed in 0..RANDOM_RUN_COUNT {
            run(ChoiceSource::Random(fastrand::Rng::with_seed(seed)))?;
        }
    }
    Ok(findings.into_iter().map(Findings::into_comparison).collect())
}
