//! The children that a group had at the baseline.

use rustc_hash::FxHashMap;

use crate::{EdgeId, GraphicId};

pub(super) type Child = (EdgeId, GraphicId);

/// Children from the bottom up. Removing any child and adding one on top take amortized constant time.
pub(super) struct ChildList {
    /// `None` marks a removed child.
    entries: Vec<Option<Child>>,
    len: usize,
    /// The index of each edge in `entries`. It is built by the first search, which only exempt edits make.
    indexes: Option<FxHashMap<EdgeId, usize>>,
}

impl ChildList {
    pub fn new(children: impl Iterator<Item = Child>) -> Self {
        let entries: Vec<_> = children.map(Some).collect();
        Self { len: entries.len(), entries, indexes: None }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Child> + '_ {
        self.entries.iter().flatten().copied()
    }

    /// Returns whether `edge` was in the list.
    pub fn remove(&mut self, edge: EdgeId) -> bool {
        let Some(index) = self.get_indexes().remove(&edge) else { return false };
        self.entries[index] = None;
        self.len -= 1;
        if self.entries.len() > 2 * self.len {
            self.entries.retain(Option::is_some);
            self.indexes = None;
        }
        true
    }

    pub fn push(&mut self, child: Child) {
        if let Some(indexes) = &mut self.indexes {
            indexes.insert(child.0, self.entries.len());
        }
        self.entries.push(Some(child));
        self.len += 1;
    }

    /// Inserts `child` above the first of `lower_siblings` that is in the list, or else at the bottom.
    pub fn insert(&mut self, child: Child, mut lower_siblings: impl Iterator<Item = EdgeId>) {
        let indexes = self.get_indexes();
        let index = lower_siblings.find_map(|edge| indexes.get(&edge)).map_or(0, |index| index + 1);
        self.entries.insert(index, Some(child));
        self.len += 1;
        self.indexes = None;
    }

    fn get_indexes(&mut self) -> &mut FxHashMap<EdgeId, usize> {
        self.indexes.get_or_insert_with(|| {
            self.entries.iter().enumerate().filter_map(|(index, child)| Some((child.as_ref()?.0, index))).collect()
        })
    }
}
