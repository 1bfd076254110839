//! A vector whose clone is O(1). A write copies only the chunk that it modifies, and only while a clone exists.

use std::ops::{Index, IndexMut};

use triomphe::Arc;

pub(crate) const CHUNK_LENGTH: usize = 256;

/// Copies `value` if it is shared. The `Arc` of std needs an atomic exchange for the check, which stalls on every
/// outstanding cache miss.
#[inline(always)]
pub(super) fn make_unique<T: Clone>(value: &mut Arc<T>) -> &mut T {
    #[cold]
    #[inline(never)]
    fn copy_shared<T: Clone>(value: &mut Arc<T>) -> &mut T {
        Arc::make_mut(value)
    }
    if value.is_unique() { Arc::get_mut(value).expect("`value` is unique") } else { copy_shared(value) }
}

#[derive(Clone, Default)]
pub(super) struct CowVector<T> {
    chunks: Arc<Vec<Arc<[T; CHUNK_LENGTH]>>>,
    len: u32,
}

impl<T: Clone + Default> CowVector<T> {
    pub fn len(&self) -> u32 {
        self.len
    }

    /// Appends `count` default items within one chunk, and returns the index of the first.
    #[inline]
    pub fn grow(&mut self, count: usize) -> u32 {
        if self.len as usize + count > self.chunks.len() * CHUNK_LENGTH {
            self.append_chunk();
        }
        self.len += count as u32;
        self.len - count as u32
    }

    #[cold]
    fn append_chunk(&mut self) {
        self.len = (self.chunks.len() * CHUNK_LENGTH) as u32;
        make_unique(&mut self.chunks).push(Arc::new(std::array::from_fn(|_| T::default())));
    }

    /// Items that one call of [`Self::grow`] appended.
    #[inline]
    pub fn slice(&self, start: u32, count: usize) -> &[T] {
        &self.chunks[start as usize / CHUNK_LENGTH][start as usize % CHUNK_LENGTH..][..count]
    }

    #[inline(always)]
    pub fn slice_mut(&mut self, start: u32, count: usize) -> &mut [T] {
        let chunk = make_unique(&mut make_unique(&mut self.chunks)[start as usize / CHUNK_LENGTH]);
        &mut chunk[start as usize % CHUNK_LENGTH..][..count]
    }
}

impl<T> Index<u32> for CowVector<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.chunks[index as usize / CHUNK_LENGTH][index as usize % CHUNK_LENGTH]
    }
}

impl<T: Clone + Default> IndexMut<u32> for CowVector<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.slice_mut(index, 1)[0]
    }
}

/// The indexes of the released slices of a [`CowVector`], which all have the same length.
#[derive(Default)]
pub(super) struct FreeList(Vec<u32>);

impl FreeList {
    #[inline]
    pub fn allocate<T: Clone + Default>(&mut self, vector: &mut CowVector<T>, count: usize) -> u32 {
        self.0.pop().unwrap_or_else(|| vector.grow(count))
    }

    pub fn release(&mut self, index: u32) {
        self.0.push(index);
    }
}
