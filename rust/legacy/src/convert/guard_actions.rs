//! Infers which action answers a guard state, since legacy files do not say.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::naming::MachineNames;
use crate::{MachineDefinition, codes};

/// Returns, by state index, the actions that most likely answer that state if it is a guard state.
///
/// Each transition into the state contributes one of its actions: preferably one with "check" in its name, then one
/// that the most other such transitions have too, then the last. Built-in and excluded actions never answer.
pub(crate) fn find_guard_actions(
    machine: &MachineDefinition,
    names: &MachineNames,
    excluded_ids: &HashSet<i32>,
) -> Vec<BTreeSet<i32>> {
    let mut occurrence_counts = HashMap::<_, usize>::new();
    for transition in machine.transitions() {
        for action in &transition.actions {
            *occurrence_counts.entry((transition.target, action.id)).or_default() += 1;
        }
    }
    let mut guard_actions = vec![BTreeSet::new(); machine.states.len()];
    for transition in machine.transitions() {
        let Some(target) = transition.target else { continue };
        let ids = transition.actions.iter().map(|action| action.id);
        let candidates = ids.filter(|id| !codes::is_built_in_action(*id) && !excluded_ids.contains(id));
        guard_actions[target].extend(candidates.max_by_key(|&id| {
            (names.actions()[&id].to_lowercase().contains("check"), occurrence_counts[&(Some(target), id)])
        }));
    }
    guard_actions
}
