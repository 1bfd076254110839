//! The input of [`verify`](crate::verify) and [`compare`](crate::compare).

use relais_interaction::{Config, Pattern, Transition};

use crate::{Behavior, HeaderNames, codes};

/// A legacy machine and the files that are meant to replace it.
#[derive(Clone, Copy)]
pub struct Port<'a> {
    /// The legacy machines and their event table.
    pub behavior: &'a Behavior,
    /// The name of the machine.
    pub machine: &'a str,
    /// The pattern.
    pub pattern: &'a Pattern,
    /// Its config.
    pub config: &'a Config,
    /// The pairings that the files do not state.
    pub hints: &'a Hints,
}

impl<'a> Port<'a> {
    pub(crate) fn iter_pattern_transitions(self) -> impl Iterator<Item = &'a Transition> {
        self.pattern.states().iter().flat_map(|state| &state.transitions)
    }
}

/// Explicit pairings between the names of a pattern and legacy IDs.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The names in the application's C++ header.
    pub header: HeaderNames,
    /// Actions of the pattern, with their legacy IDs.
    pub actions: Vec<(String, i32)>,
    /// Signals of the pattern, with their legacy event IDs.
    pub signals: Vec<(String, i32)>,
    /// Conditions of the pattern, with the guard actions that they replace. Several conditions may share a guard
    /// action, and a condition that is listed several times is true for each of its [`Guard::if_true`] answers.
    pub conditions: Vec<(String, Guard)>,
    /// Actions that intentionally exist on one side only, by name or by legacy ID.
    pub ignored_actions: Vec<String>,
    /// Event IDs that a guard state has transitions for, but that no guard action sends.
    pub ignored_answers: Vec<i32>,
}

/// The relation between a condition and a guard action, which answers by sending an event to its machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guard {
    /// The action ID.
    pub action: i32,
    /// The answer for which the condition is true. It is false for all others.
    pub if_true: i32,
    /// One answer for which the condition is false.
    pub if_false: i32,
}

impl Guard {
    /// A guard action that answers with the usual 1004 for yes and 1003 for no.
    pub fn yes_or_no(action: i32) -> Self {
        Self { action, if_true: codes::EVENT_YES, if_false: codes::EVENT_NO }
    }
}
