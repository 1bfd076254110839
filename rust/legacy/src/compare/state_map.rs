//! Learns which legacy states correspond to which states of the pattern.

use std::collections::{HashMap, HashSet};

use relais_interaction::Name;

use crate::pairing::LegacyState;

/// The pairs of states in which the two sides have been after equal responses.
#[derive(Default)]
pub(super) struct StateMap {
    pairs: HashSet<(Name, usize)>,
    first_legacy_states: HashMap<Name, LegacyState>,
}

impl StateMap {
    pub(super) fn insert(&mut self, pattern_state: Name, legacy_state: LegacyState) {
        self.pairs.insert((pattern_state.clone(), legacy_state.index));
        self.first_legacy_states.entry(pattern_state).or_insert(legacy_state);
    }

    /// A legacy state that has been paired with `pattern_state`, preferably `current_state`.
    pub(super) fn find_legacy_state(&self, pattern_state: &Name, current_state: LegacyState) -> Option<LegacyState> {
        if self.pairs.contains(&(pattern_state.clone(), current_state.index)) {
            return Some(current_state);
        }
        self.first_legacy_states.get(pattern_state).copied()
    }
}
