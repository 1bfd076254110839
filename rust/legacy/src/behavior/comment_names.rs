//! Extracts the names of IDs from the comments of a legacy file.
//!
//! The comments were copied along with their lines, so some are wrong. Each comment is therefore a weighted vote, and
//! a name is assigned to the ID with the highest total.

use std::collections::{BTreeMap, HashMap};

use relais_base::xml::Element;

use super::reader::read_integer;
use crate::codes::parse::parse_integer;
use crate::naming::{IdKind, MAX_NAME_LENGTH, split_words};

/// The weight of a comment that also states the ID, such as `AcMOVE = 92`. Other comments have weight 1.
const EXPLICIT_WEIGHT: usize = 100;
/// Bounds the cost of a lookup, which scans all names of an ID.
const MAX_NAMES_PER_ID: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct CommentNames {
    names_by_id: HashMap<(IdKind, i32), BTreeMap<String, NameVotes>>,
    /// The key has the name in lower case.
    ids_by_name: HashMap<(IdKind, String), IdVotes>,
}

/// The votes for one name of one ID.
#[derive(Clone, Debug, Default)]
struct NameVotes {
    total_weight: usize,
    weights_by_machine: HashMap<String, usize>,
}

/// The votes for all IDs that have been given one name.
#[derive(Clone, Debug, Default)]
struct IdVotes {
    weights_by_id: HashMap<i32, usize>,
    max_weight: usize,
    /// `None` in a tie.
    best_id: Option<i32>,
}

impl IdVotes {
    fn add_vote(&mut self, id: i32, weight: usize) {
        let total_weight = self.weights_by_id.entry(id).or_default();
        *total_weight += weight;
        if *total_weight >= self.max_weight {
            self.best_id = (*total_weight > self.max_weight).then_some(id);
            self.max_weight = *total_weight;
        }
    }
}

impl CommentNames {
    pub(super) fn add_machine(&mut self, machine: &str, element: Element<'_>) {
        for parent in element.descendants() {
            if parent.has_name("state") {
                self.add_children(machine, parent, IdKind::Event);
            } else if parent.has_name("transition") {
                self.add_children(machine, parent, IdKind::Action);
            }
        }
    }

    fn add_children(&mut self, machine: &str, parent: Element<'_>, kind: IdKind) {
        let (tag, id_attribute) = match kind {
            IdKind::Event => ("transition", "EVENT_ID"),
            IdKind::Action => ("action", "ID"),
        };
        let children: Vec<_> = parent.children().filter(|child| child.has_name(tag)).collect();
        // Comments on separate lines are either all above or all below their elements; the first one shows which.
        let are_comments_above = children
            .first()
            .and_then(|first| first.comment_before())
            .is_some_and(|text| split_words(text).any(|word| IdKind::from_constant_name(word) == Some(kind)));
        for (index, &child) in children.iter().enumerate() {
            let Ok(id) = read_integer(child, id_attribute) else { continue };
            let comment_below = children.get(index + 1).map_or(parent.comment_at_end(), |next| next.comment_before());
            let inner_comment = child.children().next().map_or(child.comment_at_end(), Element::comment_before);
            let adjacent_comment = if are_comments_above { child.comment_before() } else { comment_below };
            let comments = [(child.comment_after(), true), (inner_comment, true), (adjacent_comment, false)];
            for (comment, allows_prose) in comments {
                if let Some((name, weight)) = comment.and_then(|text| parse_comment(text, kind, id, allows_prose)) {
                    self.add_vote(machine, kind, id, name, weight);
                }
            }
        }
    }

    fn add_vote(&mut self, machine: &str, kind: IdKind, id: i32, name: String, weight: usize) {
        let names = self.names_by_id.entry((kind, id)).or_default();
        if name.len() > MAX_NAME_LENGTH || (names.len() == MAX_NAMES_PER_ID && !names.contains_key(&name)) {
            return;
        }
        self.ids_by_name.entry((kind, name.to_lowercase())).or_default().add_vote(id, weight);
        let votes = names.entry(name).or_default();
        votes.total_weight += weight;
        *votes.weights_by_machine.entry(machine.to_owned()).or_default() += weight;
    }

    /// The name with the most votes. The comments of `machine` itself take precedence.
    pub(super) fn find_name(&self, machine: &str, kind: IdKind, id: i32) -> Option<&str> {
        let names = self.names_by_id.get(&(kind, id))?.iter();
        let get_local_weight = |votes: &NameVotes| votes.weights_by_machine.get(machine).copied().unwrap_or(0);
        let is_best_id = |name: &str| self.ids_by_name[&(kind, name.to_lowercase())].best_id == Some(id);
        let is_constant = |name: &str| IdKind::from_constant_name(name).is_some();
        names
            .filter(|(name, votes)| is_best_id(name) || get_local_weight(votes) >= EXPLICIT_WEIGHT)
            .filter(|(name, votes)| is_constant(name) || get_local_weight(votes) > 0)
            .max_by_key(|(name, votes)| (is_constant(name), get_local_weight(votes), votes.total_weight))
            .map(|(name, _)| name.as_str())
    }
}

/// Returns the name in a comment such as `AcMOVE`, `92 = AcMOVE` or `Add Point`, and the weight of its vote.
fn parse_comment(text: &str, kind: IdKind, id: i32, allows_prose: bool) -> Option<(String, usize)> {
    let (numbers, names): (Vec<_>, Vec<_>) = split_words(text).partition(|word| parse_integer(word).is_some());
    let weight = match numbers.as_slice() {
        [] => 1,
        [number] if parse_integer(number) == Some(id) => EXPLICIT_WEIGHT,
        _ => return None,
    };
    match names.as_slice() {
        [name] if IdKind::from_constant_name(name) == Some(kind) => Some(((*name).to_owned(), weight)),
        [_] | [_, _] | [_, _, _] if kind == IdKind::Action && (allows_prose || weight == EXPLICIT_WEIGHT) => {
            let names_event = names.iter().any(|name| IdKind::from_constant_name(name) == Some(IdKind::Event));
            (!names_event).then(|| (names.join(" "), weight))
        }
        _ => None,
    }
}
