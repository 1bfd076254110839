//! Accumulates the results of all runs for one port.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::{Comparison, Divergence, Repair, RepairKind, Response};

/// A difference between the two sides at one entry.
pub(super) enum Finding {
    Divergence { answers: String, legacy: Response, pattern: Response },
    Repair(RepairKind),
}

#[derive(Default)]
pub(super) struct Findings {
    /// The first answers and the entry indices, by the responses of the legacy machine and of the pattern.
    divergences: HashMap<(Response, Response), (String, BTreeSet<usize>)>,
    repairs: BTreeMap<RepairKind, BTreeSet<usize>>,
    assumptions: Vec<String>,
    taken_count: usize,
}

impl Findings {
    pub(super) fn add_finding(&mut self, entry_index: usize, finding: Finding) {
        match finding {
            Finding::Repair(kind) => _ = self.repairs.entry(kind).or_default().insert(entry_index),
            Finding::Divergence { answers, legacy, pattern } => {
                let (first_answers, entry_indices) = self.divergences.entry((legacy, pattern)).or_default();
                if entry_indices.first().is_none_or(|&first_index| entry_index < first_index) {
                    *first_answers = answers;
                }
                entry_indices.insert(entry_index);
            }
        }
    }

    pub(super) fn finish_run(&mut self, taken_count: usize, assumptions: &[String]) {
        self.taken_count = self.taken_count.max(taken_count);
        for assumption in assumptions {
            if !self.assumptions.contains(assumption) {
                self.assumptions.push(assumption.clone());
            }
        }
    }

    pub(super) fn into_comparison(self) -> Comparison {
        let divergences = self.divergences.into_iter();
        let mut divergences: Vec<_> = divergences
            .map(|((legacy, pattern), (answers, entry_indices))| Divergence { entry_indices, answers, legacy, pattern })
            .collect();
        divergences.sort_by_cached_key(|Divergence { entry_indices, answers: _, legacy, pattern }| {
            (entry_indices.first().copied(), legacy.to_string(), pattern.to_string())
        });
        let repairs = self.repairs.into_iter().map(|(kind, entry_indices)| Repair { kind, entry_indices }).collect();
        Comparison { divergences, repairs, assumptions: self.assumptions, taken_count: self.taken_count }
    }
}
