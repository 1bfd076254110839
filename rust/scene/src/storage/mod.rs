//! The data of the scene, without anything that is derived from it.
//!
//! A *slot* holds a node and, in the same cache line, one edge to that node, its *primary* edge. Most nodes need no
//! other. Each further edge occupies a slot of its own, a *link*. Rarely used fields are in an [`ExtendedRecord`].
//!
//! [`Store`] is the part that snapshots share. [`Storage`] adds what only editing needs, and has all the methods that
//! write. It does not know the passes, so whoever writes reports a [`Change`](crate::passes::Change).

mod cow_vector;
mod geometry_data;
mod hierarchy;
mod record;
mod ref_counts;
mod shared_table;
mod sibling_list;
mod slot_flags;
mod sparse_table;
mod store;
mod style_interner;
mod transforms;

use std::collections::BTreeSet;
use std::ops::Deref;

use relais_versions::Version;
use rustc_hash::FxHashMap;
use triomphe::Arc;

pub(crate) use self::cow_vector::CHUNK_LENGTH;
use self::cow_vector::{FreeList, make_unique};
use self::geometry_data::MAX_POOLED_POINTS;
pub(crate) use self::record::{DEFAULT_EXTENSION, ExtendedRecord, GeometryData, GroupData, NONE, Record, RecordFlags};
pub(crate) use self::ref_counts::{RefCounts, Retained};
use self::shared_table::SharedTable;
pub(crate) use self::shared_table::SharedValue;
pub(crate) use self::slot_flags::{FlagOwner, SlotFlags};
pub(crate) use self::sparse_table::SparseTable;
pub(crate) use self::store::Store;
use self::style_interner::StyleInterner;

/// The slot of the scene's root, which is the first node to be created and is never freed.
pub(crate) const ROOT_SLOT: u32 = 0;

/// The data of a slot that snapshots do not need.
#[derive(Clone, Copy)]
struct SlotMetadata {
    version: Version,
    /// The sibling below.
    previous_sibling: u32,
    flags: SlotFlags,
}

const _: () = assert!(size_of::<SlotMetadata>() == 16);

/// The editable graph. It dereferences to its [`Store`] for reading.
#[derive(Default)]
pub(crate) struct Storage {
    store: Store,
    metadata: Vec<SlotMetadata>,
    /// The edges of each node other than its primary edge.
    links: FxHashMap<u32, BTreeSet<u32>>,
    style_interner: StyleInterner,
    shared: SharedTable,
    free_slots: FreeList,
    free_extensions: FreeList,
    /// By the number of points, minus 1.
    free_points: [FreeList; MAX_POOLED_POINTS],
    graphic_count: usize,
    pub ref_counts: RefCounts,
}

impl Deref for Storage {
    type Target = Store;

    #[inline(always)]
    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Storage {
    pub fn graphic_count(&self) -> usize {
        self.graphic_count
    }

    pub fn reserve(&mut self, slot_count: usize) {
        self.metadata.reserve(slot_count);
    }

    /// Writes `record` to a free slot, which keeps its generations.
    #[inline]
    pub fn allocate_slot(&mut self, record: Record) -> u32 {
        let slot = self.free_slots.allocate(&mut self.store.records, 1);
        if slot as usize == self.metadata.len() {
            self.store.next_siblings.grow(1);
            self.metadata.push(SlotMetadata { version: Version(0), previous_sibling: NONE, flags: SlotFlags::EMPTY });
        }
        let stored = &mut self.store.records[slot];
        *stored = Record { generation: stored.generation, edge_generation: stored.edge_generation, ..record };
        slot
    }

    #[inline]
    fn allocate_node(&mut self, record: Record) -> u32 {
        self.graphic_count += 1;
        self.allocate_slot(record)
    }

    /// Frees a node that has no edges and no children.
    #[inline]
    pub fn free_node(&mut self, slot: u32) {
        if !self.record(slot).kind.is_container() {
            self.release_style(slot);
        }
        self.graphic_count -= 1;
        self.free_slot(slot);
    }

    /// Frees a slot with its points and its extended record.
    pub fn free_slot(&mut self, slot: u32) {
        let record = *self.record(slot);
        self.release_points(&record);
        if record.flags.contains(RecordFlags::EXTENDED) {
            self.store.extensions[record.data_index] = None;
            self.free_extensions.release(record.data_index);
        }
        self.metadata[slot as usize].flags = SlotFlags::EMPTY;
        let generation = record.generation + 1;
        self.store.records[slot] = Record { generation, edge_generation: record.edge_generation, ..Record::default() };
        // A slot whose generations are exhausted is never reused, so a stale id cannot become valid again.
        if generation < u16::MAX && record.edge_generation < u16::MAX {
            self.free_slots.release(slot);
        }
    }

    #[inline(always)]
    pub fn record_mut(&mut self, slot: u32) -> &mut Record {
        &mut self.store.records[slot]
    }

    /// The extended record of `slot`, which is created if there is none.
    pub fn extension_mut(&mut self, slot: u32) -> &mut ExtendedRecord {
        let record = &mut self.store.records[slot];
        if !record.flags.contains(RecordFlags::EXTENDED) {
            let is_pooled = record.pooled_point_count > 0;
            let geometry = if is_pooled { GeometryData::PooledPoints(record.data_index) } else { GeometryData::None };
            record.flags.insert(RecordFlags::EXTENDED);
            record.data_index = self.free_extensions.allocate(&mut self.store.extensions, 1);
            let extension = ExtendedRecord { geometry, ..DEFAULT_EXTENSION.clone() };
            self.store.extensions[record.data_index] = Some(Arc::new(extension));
        }
        make_unique(self.store.extensions[record.data_index].get_or_insert_with(|| Arc::new(DEFAULT_EXTENSION.clone())))
    }

    #[inline]
    pub fn group_mut(&mut self, slot: u32) -> &mut GroupData {
        let index = self.record(slot).data_index;
        match self.store.extensions[index].as_mut().map(|extension| &mut make_unique(extension).geometry) {
            Some(GeometryData::Group(group)) => group,
            _ => unreachable!("slot {slot} is a parent, so it must be a group or an instance"),
        }
    }

    /// The version of the latest change to the node itself.
    #[inline]
    pub fn version_stamp(&self, slot: u32) -> Version {
        self.metadata[slot as usize].version
    }

    #[inline]
    pub fn set_version_stamp(&mut self, slot: u32, version: Version) {
        self.metadata[slot as usize].version = version;
    }
}
