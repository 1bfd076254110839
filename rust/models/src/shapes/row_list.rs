//! A sequence of row ids with fast lookup in both directions.
//!
//! The ids are stored in chunks, so an insertion or a removal updates one offset for each chunk, not for each row.

use std::cell::Cell;
use std::ops::Range;

use slotmap::{SecondaryMap, SlotMap, new_key_type};

const MAX_CHUNK_LENGTH: usize = 512;

new_key_type! {
    /// The identity of a row, which is independent of its index.
    pub(super) struct RowId;
    struct ChunkId;
}

struct Chunk {
    first_index: usize,
    ids: Vec<RowId>,
}

#[derive(Default)]
pub(super) struct RowList {
    chunks: SlotMap<ChunkId, Chunk>,
    /// The chunks in sequence. None is empty.
    order: Vec<ChunkId>,
    chunk_ids: SecondaryMap<RowId, ChunkId>,
    len: usize,
    /// The offset in its chunk of the last id that was looked up. Most lookups are for that row or the next.
    last_offset: Cell<usize>,
}

impl RowList {
    pub fn from_ids(ids: &[RowId]) -> Self {
        let mut list = Self::default();
        list.insert(0, ids);
        list
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn contains(&self, id: RowId) -> bool {
        self.chunk_ids.contains_key(id)
    }

    pub fn get(&self, index: usize) -> Option<RowId> {
        let chunk = &self.chunks[*self.order.get(self.find_chunk(index))?];
        chunk.ids.get(index - chunk.first_index).copied()
    }

    pub fn index_of(&self, id: RowId) -> Option<usize> {
        let chunk = &self.chunks[*self.chunk_ids.get(id)?];
        let last_offset = self.last_offset.get();
        let mut offsets = [last_offset, last_offset + 1].into_iter().chain(0..chunk.ids.len());
        self.last_offset.set(offsets.find(|offset| chunk.ids.get(*offset) == Some(&id))?);
        Some(chunk.first_index + self.last_offset.get())
    }

    pub fn to_vec(&self) -> Vec<RowId> {
        self.order.iter().flat_map(|chunk| &self.chunks[*chunk].ids).copied().collect()
    }

    /// Inserts `ids` at `index`, which must not exceed the length.
    pub fn insert(&mut self, index: usize, ids: &[RowId]) {
        if ids.is_empty() {
            return;
        }
        if self.order.is_empty() {
            self.order.push(self.chunks.insert(Chunk { first_index: 0, ids: Vec::new() }));
        }
        let position = self.find_chunk(index);
        let chunk_id = self.order[position];
        let chunk = &mut self.chunks[chunk_id];
        let offset = index - chunk.first_index;
        chunk.ids.splice(offset..offset, ids.iter().copied());
        self.chunk_ids.extend(ids.iter().map(|id| (*id, chunk_id)));
        if chunk.ids.len() > MAX_CHUNK_LENGTH {
            let overflow = chunk.ids.split_off(MAX_CHUNK_LENGTH / 2);
            chunk.ids.shrink_to_fit();
            let new_chunks = overflow.chunks(MAX_CHUNK_LENGTH / 2).map(|ids| {
                let chunk_id = self.chunks.insert(Chunk { first_index: 0, ids: ids.to_vec() });
                self.chunk_ids.extend(ids.iter().map(|id| (*id, chunk_id)));
                chunk_id
            });
            self.order.splice(position + 1..position + 1, new_chunks);
        }
        self.update_offsets(position);
    }

    /// Removes `range`, which must be within the list, and returns its ids.
    pub fn remove(&mut self, range: Range<usize>) -> Vec<RowId> {
        let mut removed = Vec::with_capacity(range.len());
        let first = self.find_chunk(range.start);
        let mut end = first;
        while removed.len() < range.len() {
            let chunk = &mut self.chunks[self.order[end]];
            let start = range.start.saturating_sub(chunk.first_index);
            removed.extend(chunk.ids.drain(start..chunk.ids.len().min(range.end - chunk.first_index)));
            end += 1;
        }
        let empty: Vec<_> = self.order.extract_if(first..end, |chunk| self.chunks[*chunk].ids.is_empty()).collect();
        for chunk in empty {
            self.chunks.remove(chunk);
        }
        for id in &removed {
            self.chunk_ids.remove(*id);
        }
        self.update_offsets(first);
        removed
    }

    /// The position in `order` of the last chunk that starts at or before `index`.
    fn find_chunk(&self, index: usize) -> usize {
        self.order.partition_point(|chunk| self.chunks[*chunk].first_index <= index).saturating_sub(1)
    }

    fn update_offsets(&mut self, first: usize) {
        let previous = self.order[..first].last().map(|chunk| &self.chunks[*chunk]);
        self.len = previous.map_or(0, |chunk| chunk.first_index + chunk.ids.len());
        for chunk in &self.order[first..] {
            let chunk = &mut self.chunks[*chunk];
            chunk.first_index = self.len;
            self.len += chunk.ids.len();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behaves_like_a_vector() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut allocator = SlotMap::<RowId, ()>::default();
        let mut list = RowList::default();
        let mut expected = Vec::new();
        for _ in 0..300 {
            let index = random.usize(..=expected.len());
            let count = if random.bool() { random.usize(..3) } else { random.usize(..1500) };
            if random.bool() {
                let ids: Vec<_> = (0..count).map(|_| allocator.insert(())).collect();
                list.insert(index, &ids);
                expected.splice(index..index, ids);
            } else {
                let range = index..expected.len().min(index + count);
                let removed = list.remove(range.clone());
                assert!(removed.iter().all(|id| !list.contains(*id)));
                assert_eq!(removed, expected.drain(range).collect::<Vec<_>>());
            }
            assert_eq!((list.to_vec(), list.len()), (expected.clone(), expected.len()));
            let index = random.usize(..=expected.len());
            assert_eq!(list.get(index), expected.get(index).copied());
            assert_eq!(list.get(index).and_then(|id| list.index_of(id)), (index < list.len()).then_some(index));
        }
    }
}
