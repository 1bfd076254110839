//! Compares the document with the baseline.
//!
//! While every group has its original children, only the edited graphics are read. Otherwise both versions are
//! traversed together, which pairs their graphics by position and stops at the first difference.

use std::borrow::Cow;
use std::hash::Hash;

use relais_versions::ObjectId;
use rustc_hash::FxHashMap;

use super::HAS_ORIGINAL;
use super::child_list::Child;
use super::digest::{Description, Reference};
use crate::passes::attachments::is_follower;
use crate::storage::{NONE, RecordFlags, SlotFlags};
use crate::{EdgeId, GraphicId, Kind, Scene};

/// Which current graphic has the position of each baseline graphic, in a document that equals its baseline.
#[derive(Default)]
pub struct Correspondence(Bijection<GraphicId>);

impl Correspondence {
    /// Whether each graphic corresponds to itself.
    pub fn is_identity(&self) -> bool {
        self.0.forward.iter().all(|(original, current)| original == current)
    }

    /// The graphic that corresponds to `original`, or `None` if `original` was not in the baseline document.
    pub fn find_current(&self, scene: &Scene, original: GraphicId) -> Option<GraphicId> {
        let is_unchanged = || !self.0.backward.contains_key(&original) && scene.is_in_document(original);
        self.0.forward.get(&original).copied().or_else(|| is_unchanged().then_some(original))
    }
}

struct Bijection<T> {
    forward: FxHashMap<T, T>,
    backward: FxHashMap<T, T>,
}

impl<T> Default for Bijection<T> {
    fn default() -> Self {
        Self { forward: FxHashMap::default(), backward: FxHashMap::default() }
    }
}

impl<T: Copy + Eq + Hash> Bijection<T> {
    /// Returns whether the pair is new, or `None` if either value is paired with another.
    fn insert(&mut self, original: T, current: T) -> Option<bool> {
        match (self.forward.insert(original, current), self.backward.insert(current, original)) {
            (None, None) => Some(true),
            (Some(previous), Some(_)) if previous == current => Some(false),
            _ => None,
        }
    }
}

/// A [`Reference`] as a file would store it.
#[derive(PartialEq)]
enum Resolved {
    Value(u64),
    Graphic(GraphicId, u64),
    Shared(ObjectId),
}

fn resolve(reference: Reference, find_target: impl FnOnce(GraphicId) -> Option<GraphicId>) -> Resolved {
    match reference {
        Reference::Value(digest) => Resolved::Value(digest),
        Reference::Graphic { target, following, detached } => {
            find_target(target).map_or(Resolved::Value(detached), |target| Resolved::Graphic(target, following))
        }
        Reference::Shared(object) => Resolved::Shared(object),
    }
}

impl Scene {
    /// Returns `None` if a file would store the document differently than at the [baseline](Self::set_baseline).
    pub fn compare_with_baseline(&mut self) -> Option<Correspondence> {
        if !self.baseline.is_set {
            return Some(Correspondence::default());
        }
        if self.passes.attachments.is_dirty() {
            self.run_passes();
        }
        if self.baseline.known_difference.is_some_and(|(original, current)| self.always_differ(original, current)) {
            return None;
        }
        self.baseline.known_difference = None;
        let is_identical = self.has_original_structure() && self.has_original_values()?;
        let correspondence = if is_identical { Correspondence::default() } else { self.traverse_both()? };
        if correspondence.is_identity() {
            self.set_baseline();
        }
        Some(correspondence)
    }

    /// Whether the root shows `graphic`, which is what a file stores.
    pub fn is_in_document(&self, graphic: GraphicId) -> bool {
        self.is_within(graphic, self.root())
    }

    fn has_original_structure(&self) -> bool {
        let baseline = &self.baseline;
        let has_same_children = baseline.children.iter().all(|(group, list)| {
            !self.is_in_document(*group)
                || (self.child_count(*group) == Ok(list.len())
                    && list.iter().rev().eq(self.get_children_from_top(*group)))
        });
        let has_same_values = |(edge, digest): (&EdgeId, &u64)| {
            !self.edge_parent(*edge).is_ok_and(|parent| self.is_in_document(parent))
                || self.describe_edge(edge.slot) == *digest
        };
        has_same_children
            && baseline.edges.iter().all(has_same_values)
            && baseline.first_edges.iter().all(|(graphic, edge)| {
                if edge.is_some() { self.edge_to(*graphic) == Ok(*edge) } else { !self.is_shared(*graphic) }
            })
    }

    /// For a document with the original structure: `None` if it differs, and `Some(false)` if only a traversal can
    /// decide.
    ///
    /// Originals that equal the current value are dropped, so that the next comparison does not read them again.
    fn has_original_values(&mut self) -> Option<bool> {
        let mut is_identical = true;
        let mut unchanged = Vec::new();
        let mut difference = None;
        for (graphic, original) in &self.baseline.graphics {
            if !self.is_in_document(*graphic) {
                continue;
            }
            let current = self.describe(graphic.slot);
            if original.always_differs_from(&current) {
                difference = Some((*graphic, *graphic));
                break;
            }
            let resolve_all = |description: &Description| -> Vec<Resolved> {
                description.references.iter().map(|reference| self.resolve_current(*reference)).collect()
            };
            if resolve_all(original) == resolve_all(&current) {
                if !self.passes.attachments.separated_followers().contains(&graphic.slot) {
                    unchanged.push(*graphic);
                }
            } else {
                is_identical = false;
            }
        }
        for graphic in unchanged {
            self.baseline.graphics.remove(&graphic);
            self.storage.remove_flag(graphic.slot, HAS_ORIGINAL);
        }
        self.baseline.known_difference = difference;
        difference.is_none().then_some(is_identical)
    }

    fn traverse_both(&mut self) -> Option<Correspondence> {
        let mut pairs = Correspondence::default();
        let mut referring = Vec::new();
        if let Err(difference) = self.pair_graphics(&mut pairs.0, &mut referring) {
            self.baseline.known_difference = difference;
            return None;
        }
        let mut shared = Bijection::default();
        for (original, current) in referring {
            let original = self.get_original(original)?;
            for (before, after) in original.references.iter().zip(&self.describe(current.slot).references) {
                let is_equal =
                    match (resolve(*before, |target| pairs.find_current(self, target)), self.resolve_current(*after)) {
                        (Resolved::Shared(before), Resolved::Shared(after)) => shared.insert(before, after).is_some(),
                        (before, after) => before == after,
                    };
                if !is_equal {
                    return None;
                }
            }
        }
        Some(pairs)
    }

    /// Pairs the graphics by position, and lists in `referring` the pairs whose references are still to be compared.
    /// The error is the pair that differs, unless the difference is in an edge.
    fn pair_graphics(
        &self,
        pairs: &mut Bijection<GraphicId>,
        referring: &mut Vec<(GraphicId, GraphicId)>,
    ) -> Result<(), Option<(GraphicId, GraphicId)>> {
        let root = self.root();
        if self.always_differ(root, root) {
            return Err(Some((root, root)));
        }
        referring.push((root, root));
        let mut groups = vec![(root, root)];
        while let Some((original_group, group)) = groups.pop() {
            let original_children: Box<dyn Iterator<Item = Child>> = match self.baseline.children.get(&original_group) {
                Some(list) => Box::new(list.iter().rev()),
                None => Box::new(self.get_children_from_top(original_group)),
            };
            let is_group = self.kind(group) == Ok(Kind::Group);
            for ((original_edge, original), (edge, current)) in original_children.zip(self.get_children_from_top(group))
            {
                let is_shared = self.storage.has_flag(current.slot, SlotFlags::HAS_LINKS)
                    || self.baseline.first_edges.contains_key(&original);
                if original != current || is_shared {
                    let is_new = pairs.insert(original, current).ok_or(None)?;
                    if is_group
                        && self.was_first_edge(original, original_edge) != (self.edge_to(current) == Ok(Some(edge)))
                    {
                        return Err(None);
                    }
                    if !is_new {
                        self.require_equal_edges(original_edge, edge)?;
                        continue;
                    }
                }
                if self.always_differ(original, current) {
                    return Err(Some((original, current)));
                }
                self.require_equal_edges(original_edge, edge)?;
                let record = self.storage.record(current.slot);
                if original != current
                    || is_follower(&self.storage, current.slot)
                    || self.storage.has_flag(current.slot, HAS_ORIGINAL)
                    || record.flags.contains(RecordFlags::SHARED_STYLE)
                {
                    referring.push((original, current));
                }
                if record.kind.is_container() {
                    groups.push((original, current));
                }
            }
        }
        Ok(())
    }

    fn require_equal_edges<T>(&self, original: EdgeId, current: EdgeId) -> Result<(), Option<T>> {
        let digest = match self.baseline.edges.get(&original) {
            Some(digest) => *digest,
            None if original == current => return Ok(()),
            None if self.storage.contains_edge(original) => self.describe_edge(original.slot),
            None => 0,
        };
        if digest == self.describe_edge(current.slot) { Ok(()) } else { Err(None) }
    }

    fn was_first_edge(&self, graphic: GraphicId, edge: EdgeId) -> bool {
        let current_first_edge = || self.is_shared(graphic).then(|| self.edge_to(graphic).ok().flatten()).flatten();
        self.baseline
            .first_edges
            .get(&graphic)
            .copied()
            .unwrap_or_else(current_first_edge)
            .is_none_or(|first| first == edge)
    }

    fn is_shared(&self, graphic: GraphicId) -> bool {
        self.contains(graphic) && self.storage.group_edges(graphic.slot).nth(1).is_some()
    }

    /// Whether the baseline graphic `original` differs from `current` in its values or in its number of children.
    fn always_differ(&self, original: GraphicId, current: GraphicId) -> bool {
        let Ok(slot) = self.storage.resolve(current) else { return false };
        if self.storage.kind(slot).is_container() {
            let original_count = self.baseline.children.get(&original).map(|list| list.len());
            if original_count.or_else(|| self.child_count(original).ok()) != self.child_count(current).ok() {
                return true;
            }
        }
        (original != current || self.storage.has_flag(slot, HAS_ORIGINAL))
            && self.get_original(original).is_none_or(|original| original.always_differs_from(&self.describe(slot)))
    }

    fn get_original(&self, graphic: GraphicId) -> Option<Cow<'_, Description>> {
        match self.baseline.graphics.get(&graphic) {
            Some(original) => Some(Cow::Borrowed(original)),
            None => Some(Cow::Owned(self.describe(self.storage.resolve(graphic).ok()?))),
        }
    }

    fn resolve_current(&self, reference: Reference) -> Resolved {
        resolve(reference, |target| self.is_in_document(target).then_some(target))
    }

    /// Edits are most often at the top of a group, so starting there finds a difference soonest.
    fn get_children_from_top(&self, group: GraphicId) -> impl Iterator<Item = Child> + '_ {
        let present = |edge: u32| (edge != NONE).then_some(edge);
        let top = self.storage.resolve(group).ok().and_then(|slot| present(self.storage.top_edge(slot)));
        let edges = std::iter::successors(top, move |edge| present(self.storage.previous_sibling(*edge)));
        edges.map(|edge| self.get_child(edge))
    }
}
