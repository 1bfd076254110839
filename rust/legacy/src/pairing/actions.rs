//! Pairs the action names of a pattern with legacy action IDs.

use std::collections::{BTreeMap, HashMap, HashSet};

use relais_interaction::Name;

use super::normalize_name;
use crate::codes::parse::parse_integer;
use crate::convert::iter_declared_ids;
use crate::naming::MachineNames;
use crate::{ACTION_PARAM, Action, Parameter, ParameterKind, Port, codes};

/// An action that a pattern has run.
pub(crate) struct PatternAction {
    pub(crate) name: Name,
    pub(crate) params: Vec<(Name, Name)>,
}

pub(super) struct ActionPairing {
    ids_by_name: HashMap<String, i32>,
    paired_ids: HashSet<i32>,
    ignored_ids: HashSet<i32>,
    ignored_names: HashSet<String>,
}

impl ActionPairing {
    pub(super) fn new(port: Port<'_>, names: &MachineNames) -> Self {
        let hinted_ids = port.hints.actions.iter().map(|(name, id)| (name.as_str(), *id));
        let stated_ids: HashMap<_, _> = iter_declared_ids(port.config, ACTION_PARAM).chain(hinted_ids).collect();
        let similar_ids: HashMap<_, _> = names.actions().iter().map(|(&id, name)| (normalize_name(name), id)).collect();
        let find_id = |name: &str| stated_ids.get(name).or_else(|| similar_ids.get(&normalize_name(name))).copied();
        let actions = port.iter_pattern_transitions().flat_map(|transition| &transition.actions);
        let ids_by_name: HashMap<_, _> =
            actions.filter_map(|action| Some((action.name.to_string(), find_id(&action.name)?))).collect();
        let paired_ids: HashSet<_> = ids_by_name.values().copied().collect();

        let ignored_names: HashSet<_> = port.hints.ignored_actions.iter().cloned().collect();
        let is_omitted_built_in = |id: i32| {
            codes::is_built_in_action(id) && !paired_ids.contains(&id) && !stated_ids.values().any(|&other| other == id)
        };
        let ignored_actions =
            names.actions().iter().filter(|&(&id, name)| ignored_names.contains(name) || is_omitted_built_in(id));
        let ignored_ids =
            ignored_actions.map(|(&id, _)| id).chain(ignored_names.iter().filter_map(|id| parse_integer(id))).collect();
        Self { ids_by_name, paired_ids, ignored_ids, ignored_names }
    }

    pub(super) fn is_paired(&self, id: i32) -> bool {
        self.paired_ids.contains(&id)
    }

    /// The legacy actions that are left out of comparisons.
    pub(super) fn ignored_ids(&self) -> &HashSet<i32> {
        &self.ignored_ids
    }

    /// Pairs each unknown name with the unpaired legacy action at the same index, up to the first mismatch. Returns
    /// the new pairs.
    pub(super) fn infer_pairs(&mut self, legacy: &[Action], pattern: &[PatternAction]) -> Vec<(Name, i32)> {
        let mut new_pairs = Vec::new();
        for (legacy_action, action) in self.align(legacy, pattern).into_iter().flatten() {
            if !self.ids_by_name.contains_key(action.name.as_str()) && self.paired_ids.insert(legacy_action.id) {
                self.ids_by_name.insert(action.name.to_string(), legacy_action.id);
                new_pairs.push((action.name.clone(), legacy_action.id));
            }
            if !self.is_same_action(legacy_action, action) {
                break;
            }
        }
        new_pairs
    }

    /// Whether both lists have the same actions with the same parameters in the same order.
    pub(super) fn are_equivalent(&self, legacy: &[Action], pattern: &[PatternAction]) -> bool {
        let is_same = |&(legacy_action, action): &(&Action, &PatternAction)| self.is_same_action(legacy_action, action);
        self.align(legacy, pattern).is_some_and(|pairs| pairs.iter().all(is_same))
    }

    /// Zips the lists without the ignored actions. Returns `None` if their lengths differ.
    fn align<'a>(
        &self,
        legacy: &'a [Action],
        pattern: &'a [PatternAction],
    ) -> Option<Vec<(&'a Action, &'a PatternAction)>> {
        let pattern: Vec<_> =
            pattern.iter().filter(|action| !self.ignored_names.contains(action.name.as_str())).collect();
        (legacy.len() == pattern.len()).then(|| legacy.iter().zip(pattern).collect())
    }

    fn is_same_action(&self, legacy_action: &Action, action: &PatternAction) -> bool {
        self.ids_by_name.get(action.name.as_str()) == Some(&legacy_action.id)
            && has_same_parameters(legacy_action, action)
    }
}

fn has_same_parameters(legacy_action: &Action, action: &PatternAction) -> bool {
    let texts: BTreeMap<_, _> = action.params.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let parameters: BTreeMap<_, _> =
        legacy_action.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter)).collect();
    parameters.keys().eq(texts.keys())
        && parameters.values().zip(texts.values()).all(|(parameter, text)| has_value(parameter, text))
}

/// Whether `text`, parsed as the type of `parameter`, equals its value.
fn has_value(parameter: &Parameter, text: &str) -> bool {
    let other = Parameter { name: String::new(), kind: parameter.kind, text: text.to_owned() };
    parameter.text == text
        || match parameter.kind {
            ParameterKind::Int => parameter.to_int() == other.to_int(),
            ParameterKind::Float => parameter.to_float() == other.to_float(),
            ParameterKind::Bool => parameter.to_bool() == other.to_bool(),
            ParameterKind::String => false,
        }
}
