//! Buckets of interactors with the same pattern, config and state, so that one test rules out a whole bucket.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use slotmap::DenseSlotMap;

use super::DispatchState;
use super::records::{InteractorRecord, Owner};
use crate::{Config, InteractorId, Name, Pattern, ViewId};

slotmap::new_key_type! {
    pub(crate) struct IndexId;
    pub(crate) struct GroupId;
}

/// The routing order: the highest layer first, then the earliest registration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub layer: Reverse<i32>,
    pub serial: u64,
}

/// Where an interactor is indexed.
#[derive(Clone, Copy)]
pub(crate) struct IndexEntry {
    index: IndexId,
    group: GroupId,
    rank: Rank,
}

impl IndexEntry {
    pub fn index(self) -> IndexId {
        self.index
    }
}

/// The interactors on the nodes of one storage, or the tools of one view.
#[derive(Default)]
pub(crate) struct InteractorIndex {
    groups: DenseSlotMap<GroupId, Group>,
    group_ids: FxHashMap<GroupKey, GroupId>,
    name_counts: FxHashMap<Name, usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct GroupKey {
    pattern: Pattern,
    config: Config,
    has_per_view_layers: bool,
}

/// The interactors that share a pattern and a config.
pub(crate) struct Group {
    key: GroupKey,
    /// The indexes of the states whose buckets have members.
    occupied_states: Vec<usize>,
    /// One for each state. Empty buckets keep their capacity, so that a state change allocates nothing.
    buckets: Vec<Bucket>,
}

/// A removed member leaves a tombstone, which it reuses when it returns. New members that are out of order stay in an
/// unsorted tail until the order is needed. Neither operation shifts the whole bucket.
#[derive(Default)]
struct Bucket {
    entries: Vec<(Rank, Option<InteractorId>)>,
    sorted_count: usize,
    member_count: usize,
    index_in_occupied_states: usize,
}

/// Up to this length, an unsorted tail is searched linearly and merged by insertion.
const MAX_LINEAR_TAIL_LENGTH: usize = 16;

impl DispatchState {
    /// Applies `edit`, which may change the interactor's bucket, rank or name, and updates its index.
    pub fn edit_and_reindex(&mut self, id: InteractorId, edit: impl FnOnce(&mut InteractorRecord)) {
        let Some(record) = self.interactors.get_mut(id) else { return };
        if let Some(entry) = record.index_entry.take() {
            self.indexes[entry.index].remove(entry, record);
        }
        edit(record);
        let destination = match record.owner {
            Owner::None => None,
            Owner::View(view) => self.views.get(view).map(|view| (view.tool_index, record.layer, false)),
            Owner::Node(node) => self.nodes.get(node).filter(|node| node.attached).and_then(|node| {
                let has_per_view_layers = node.overrides.iter().any(|entry| entry.layer.is_some());
                Some((self.storages.get(node.storage)?.index, node.layer, has_per_view_layers))
            }),
        };
        if let Some((index, layer, has_per_view_layers)) = destination
            && let Some(pattern) = &record.pattern
        {
            let key =
                GroupKey { pattern: pattern.clone(), config: record.configs.effective().clone(), has_per_view_layers };
            let rank = Rank { layer: Reverse(layer), serial: record.serial };
            let group = self.indexes[index].insert(key, rank, id, record);
            record.index_entry = Some(IndexEntry { index, group, rank });
        }
    }

    /// Updates the index after a change of the interactor's node or storage.
    pub fn reindex_interactor(&mut self, id: InteractorId) {
        self.edit_and_reindex(id, |_| {});
    }

    /// Sets the interactor's state, and moves it to the bucket of that state.
    #[inline]
    pub fn set_state_index(&mut self, id: InteractorId, state_index: usize) {
        let record = &mut self.interactors[id];
        if record.state_index != state_index {
            if let Some(entry) = record.index_entry {
                let group = &mut self.indexes[entry.index].groups[entry.group];
                group.remove(record.state_index, entry.rank);
                group.insert(state_index, entry.rank, id);
            }
            record.state_index = state_index;
        }
    }

    /// The index of the view's storage, then the index of its tools.
    pub fn get_view_indexes(&self, view: ViewId) -> impl Iterator<Item = IndexId> + use<> {
        let storage_index = self.get_view_storage(view).map(|storage| storage.index);
        storage_index.into_iter().chain(self.views.get(view).map(|view| view.tool_index))
    }
}

impl InteractorIndex {
    fn insert(&mut self, key: GroupKey, rank: Rank, id: InteractorId, record: &InteractorRecord) -> GroupId {
        let group = *self.group_ids.entry(key).or_insert_with_key(|key| {
            let buckets = key.pattern.states().iter().map(|_| Bucket::default()).collect();
            self.groups.insert(Group { key: key.clone(), occupied_states: Vec::new(), buckets })
        });
        self.groups[group].insert(record.state_index, rank, id);
        if let Some(name) = record.name() {
            *self.name_counts.entry(name.clone()).or_default() += 1;
        }
        group
    }

    fn remove(&mut self, entry: IndexEntry, record: &InteractorRecord) {
        self.groups[entry.group].remove(record.state_index, entry.rank);
        if self.groups[entry.group].occupied_states.is_empty()
            && let Some(group) = self.groups.remove(entry.group)
        {
            self.group_ids.remove(&group.key);
        }
        if let Some(name) = record.name() {
            match self.name_counts.get_mut(name) {
                Some(count @ 2..) => *count -= 1,
                _ => _ = self.name_counts.remove(name),
            }
        }
    }

    pub fn has_name(&self, name: &Name) -> bool {
        self.name_counts.contains_key(name)
    }

    #[inline]
    pub fn groups(&self) -> impl Iterator<Item = (GroupId, &Group)> {
        self.groups.iter()
    }

    #[inline]
    pub fn get_group(&self, id: GroupId) -> Option<&Group> {
        self.groups.get(id)
    }

    /// Sorts a bucket by rank, if its group still exists.
    pub fn sort_bucket(&mut self, group: GroupId, state_index: usize) {
        if let Some(group) = self.groups.get_mut(group) {
            group.buckets[state_index].sort();
        }
    }

    pub fn members(&self) -> impl Iterator<Item = InteractorId> {
        let members = self.groups.values().flat_map(|group| {
            group.occupied_states.iter().flat_map(|&state_index| group.get_bucket_members(state_index))
        });
        members.map(|(_, id)| id)
    }
}

impl Group {
    #[inline]
    pub fn pattern(&self) -> &Pattern {
        &self.key.pattern
    }

    #[inline]
    pub fn config(&self) -> &Config {
        &self.key.config
    }

    /// Whether the members' layers differ between views, so that their ranks do not give their order.
    pub fn has_per_view_layers(&self) -> bool {
        self.key.has_per_view_layers
    }

    #[inline]
    pub fn occupied_states(&self) -> &[usize] {
        &self.occupied_states
    }

    #[inline]
    pub fn get_bucket_size(&self, state_index: usize) -> usize {
        self.buckets[state_index].member_count
    }

    /// In order of rank if [`InteractorIndex::sort_bucket`] was called after the last insertion.
    pub fn get_bucket_members(&self, state_index: usize) -> impl Iterator<Item = (Rank, InteractorId)> {
        self.buckets[state_index].entries.iter().filter_map(|&(rank, id)| Some((rank, id?)))
    }

    fn insert(&mut self, state_index: usize, rank: Rank, id: InteractorId) {
        let bucket = &mut self.buckets[state_index];
        if bucket.member_count == 0 {
            bucket.index_in_occupied_states = self.occupied_states.len();
            self.occupied_states.push(state_index);
        }
        bucket.insert(rank, id);
    }

    fn remove(&mut self, state_index: usize, rank: Rank) {
        let bucket = &mut self.buckets[state_index];
        bucket.remove(rank);
        if bucket.member_count == 0 {
            let index = bucket.index_in_occupied_states;
            self.occupied_states.swap_remove(index);
            if let Some(&moved_state) = self.occupied_states.get(index) {
                self.buckets[moved_state].index_in_occupied_states = index;
            }
        }
    }
}

impl Bucket {
    fn sort(&mut self) {
        if self.entries.len() - self.sorted_count > MAX_LINEAR_TAIL_LENGTH {
            self.entries.sort_unstable_by_key(|&(rank, _)| rank);
            self.sorted_count = self.entries.len();
        }
        while let Some(&(rank, _)) = self.entries.get(self.sorted_count) {
            let (Ok(index) | Err(index)) = self.binary_search(rank);
            self.entries[index..=self.sorted_count].rotate_right(1);
            self.sorted_count += 1;
        }
    }

    fn binary_search(&self, rank: Rank) -> Result<usize, usize> {
        self.entries[..self.sorted_count].binary_search_by_key(&rank, |&(rank, _)| rank)
    }

    fn insert(&mut self, rank: Rank, id: InteractorId) {
        self.member_count += 1;
        match self.binary_search(rank) {
            Ok(tombstone_index) => self.entries[tombstone_index].1 = Some(id),
            Err(index) => {
                self.sorted_count += usize::from(index == self.entries.len());
                self.entries.push((rank, Some(id)));
            }
        }
    }

    fn remove(&mut self, rank: Rank) {
        self.member_count -= 1;
        let mut tail_indexes = (self.sorted_count..self.entries.len()).rev().take(MAX_LINEAR_TAIL_LENGTH);
        if let Some(index) = tail_indexes.find(|&index| self.entries[index].0 == rank) {
            self.entries.swap_remove(index);
            return;
        }
        let index = self.binary_search(rank).or_else(|_| {
            self.sort();
            self.binary_search(rank)
        });
        self.entries[index.expect("an indexed interactor is in its bucket")].1 = None;
        if self.entries.len() > 2 * self.member_count + MAX_LINEAR_TAIL_LENGTH {
            self.sort();
            self.entries.retain(|(_, id)| id.is_some());
            self.sorted_count = self.entries.len();
        }
    }
}
