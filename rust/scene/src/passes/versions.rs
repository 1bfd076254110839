//! The scene's side of the version system. A graphic has only a version stamp until something needs its object.

use std::collections::VecDeque;

use relais_versions::{Graph, ObjectId, Tag, Version};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::GraphicId;
use crate::storage::{CHUNK_LENGTH, FlagOwner, RecordFlags, SlotFlags, SparseTable, Storage};

const HAS_OBJECT: SlotFlags = SlotFlags::new(FlagOwner::Versions, 0);
const MAX_FREED_LOG_LENGTH: usize = 4096;

/// The tags of the scene's objects in the version graph. Those up to 15 are reserved for it.
pub mod tags {
    use relais_versions::Tag;

    /// A graphic.
    pub const GRAPHIC: Tag = Tag(1);
    /// A shared point.
    pub const POINT: Tag = Tag(2);
    /// A shared style.
    pub const STYLE: Tag = Tag(3);
    /// A camera.
    pub const CAMERA: Tag = Tag(4);
}

/// What has changed since some version.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// The version to pass to the next call.
    pub version: Version,
    /// The graphics that are new, or whose [version](crate::Scene::version) has increased. A group is among them when
    /// its edges have changed, and not when its children have.
    pub changed: Vec<GraphicId>,
    /// The graphics that have been freed, or `None` if there were more than 4,096. Then call
    /// [`Scene::contains`](crate::Scene::contains) for each graphic that you know.
    pub freed: Option<Vec<GraphicId>>,
}

#[derive(Default)]
pub(crate) struct VersionPass {
    graph: Graph,
    object_by_slot: SparseTable<ObjectId>,
    slot_by_object: FxHashMap<ObjectId, u32>,
    /// Graphics whose object users have obtained, and may have given inputs that do not update its stamp.
    exposed_slots: FxHashSet<u32>,
    /// The newest stamp in each chunk of slots.
    chunk_versions: Vec<Version>,
    freed_log: VecDeque<(Version, GraphicId)>,
    /// The version of the latest entry that has been evicted from `freed_log`.
    evicted_version: Option<Version>,
    removed_objects: Vec<(ObjectId, Tag)>,
}

/// Whether the node has had an object in the version graph, as every target of a follower has.
#[inline]
pub(crate) fn has_object(storage: &Storage, slot: u32) -> bool {
    storage.has_flag(slot, HAS_OBJECT)
}

impl VersionPass {
    #[inline]
    pub fn now(&self) -> Version {
        self.graph.now()
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    #[inline]
    pub fn find_object(&self, storage: &Storage, slot: u32) -> Option<ObjectId> {
        if !has_object(storage, slot) {
            return None;
        }
        self.object_by_slot.get(slot).copied().filter(|object| self.graph.contains(*object))
    }

    pub fn find_slot(&self, object: ObjectId) -> Option<u32> {
        self.slot_by_object.get(&object).copied()
    }

    /// Creates the object of a node that has none, or whose object a user has removed.
    pub fn create_object(&mut self, storage: &mut Storage, slot: u32) -> ObjectId {
        let object = self.graph.insert_with_version(tags::GRAPHIC, storage.version_stamp(slot));
        storage.insert_flag(slot, HAS_OBJECT);
        if let Some(removed) = self.object_by_slot.insert(slot, object) {
            self.slot_by_object.remove(&removed);
        }
        self.slot_by_object.insert(object, slot);
        object
    }

    pub fn mark_exposed(&mut self, slot: u32) {
        self.exposed_slots.insert(slot);
    }

    /// The version of the latest change to a node or to any of its inputs.
    #[inline]
    pub fn effective_version(&self, storage: &Storage, slot: u32) -> Version {
        let object_version = self.find_object(storage, slot).and_then(|object| self.graph.version(object).ok());
        storage.version_stamp(slot).max(object_version.unwrap_or_default())
    }

    /// Advances the clock, and gives the node the new version.
    #[inline]
    pub(super) fn advance(&mut self, storage: &mut Storage, slot: u32) {
        let object_version = self.find_object(storage, slot).and_then(|object| self.graph.touch(object).ok());
        let version = object_version.unwrap_or_else(|| self.graph.tick());
        self.set_stamp(storage, slot, version);
    }

    /// Gives a node the current version, for a change that a pass has derived and the graph has no dependency for.
    pub(super) fn stamp_derived_change(&mut self, storage: &mut Storage, slot: u32) {
        self.set_stamp(storage, slot, self.now());
        if let Some(object) = self.find_object(storage, slot) {
            self.graph.restamp(object).ok();
        }
    }

    #[inline]
    pub(super) fn set_stamp(&mut self, storage: &mut Storage, slot: u32, version: Version) {
        storage.set_version_stamp(slot, version);
        let chunk = slot as usize / CHUNK_LENGTH;
        if chunk >= self.chunk_versions.len() {
            self.chunk_versions.resize(chunk + 1, Version(0));
        }
        self.chunk_versions[chunk] = self.chunk_versions[chunk].max(version);
    }

    pub fn find_changes_since(&mut self, storage: &mut Storage, version: Version) -> Changes {
        for slot in self.exposed_slots.iter().copied().collect::<Vec<_>>() {
            self.set_stamp(storage, slot, self.effective_version(storage, slot));
        }
        let changed = (0..storage.slot_count())
            .step_by(CHUNK_LENGTH)
            .zip(&self.chunk_versions)
            .filter(|(_, chunk_version)| **chunk_version > version)
            .flat_map(|(first, _)| first..storage.slot_count().min(first + CHUNK_LENGTH as u32))
            .filter(|slot| {
                storage.version_stamp(*slot) > version && storage.record(*slot).flags.contains(RecordFlags::NODE)
            })
            .map(|slot| storage.graphic_id(slot))
            .collect();
        let first_freed = self.freed_log.partition_point(|(freed_version, _)| *freed_version <= version);
        let freed = self.freed_log.range(first_freed..).map(|(_, id)| *id);
        let is_log_complete = self.evicted_version.is_none_or(|evicted| evicted <= version);
        Changes { version: self.now(), changed, freed: is_log_complete.then(|| freed.collect()) }
    }

    /// Removes an object and its internal objects, and logs those that users may know.
    pub fn remove_object(&mut self, object: ObjectId) {
        for (removed, tag) in self.graph.remove(object).unwrap_or_default() {
            if tag != tags::GRAPHIC || self.find_slot(removed).is_some_and(|slot| self.exposed_slots.contains(&slot)) {
                self.removed_objects.push((removed, tag));
            }
        }
    }

    pub fn take_removed_objects(&mut self) -> Vec<(ObjectId, Tag)> {
        std::mem::take(&mut self.removed_objects)
    }

    #[inline]
    pub(super) fn remove_node(&mut self, storage: &Storage, slot: u32) {
        if has_object(storage, slot)
            && let Some(object) = self.object_by_slot.remove(slot)
        {
            self.remove_object(object);
            self.slot_by_object.remove(&object);
            self.exposed_slots.remove(&slot);
        }
        if self.freed_log.len() == MAX_FREED_LOG_LENGTH {
            self.evicted_version = self.freed_log.pop_front().map(|(version, _)| version);
        }
        self.freed_log.push_back((self.graph.tick(), storage.graphic_id(slot)));
    }
}
