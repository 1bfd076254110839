//! Values for some of the slots. Unlike a hash map it keeps adjacent slots together, so that a pass over thousands of
//! followers does not incur a cache miss for each.

const PAGE_LENGTH: usize = 32;

pub(crate) struct SparseTable<T> {
    pages: Vec<Option<Box<[Option<T>; PAGE_LENGTH]>>>,
}

impl<T> Default for SparseTable<T> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<T> SparseTable<T> {
    #[inline]
    pub fn get(&self, slot: u32) -> Option<&T> {
        self.pages.get(slot as usize / PAGE_LENGTH)?.as_ref()?[slot as usize % PAGE_LENGTH].as_ref()
    }

    /// Returns the previous value.
    pub fn insert(&mut self, slot: u32, value: T) -> Option<T> {
        let page = slot as usize / PAGE_LENGTH;
        if page >= self.pages.len() {
            self.pages.resize_with(page + 1, || None);
        }
        self.pages[page].get_or_insert_default()[slot as usize % PAGE_LENGTH].replace(value)
    }

    pub fn remove(&mut self, slot: u32) -> Option<T> {
        let page = self.pages.get_mut(slot as usize / PAGE_LENGTH)?;
        let value = page.as_mut()?[slot as usize % PAGE_LENGTH].take();
        page.take_if(|page| page.iter().all(Option::is_none));
        value
    }
}
