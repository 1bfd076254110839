//! The cache through which equal sources share one compiled pattern or config.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::{Rc, Weak};

use crate::EventClass;

/// Below this number of entries, every insertion evicts the entries of dropped tables.
const EAGER_EVICTION_THRESHOLD: usize = 256;

/// Maps equal sources to one table while that is in use, so that their interactors share buckets.
pub(crate) struct TableCache<K, T> {
    /// Keyed with the number of event classes too, since a new class changes what a source means.
    tables: RefCell<HashMap<(K, usize), Weak<T>>>,
}

impl<K: Hash + Eq, T> TableCache<K, T> {
    pub fn new() -> Self {
        Self { tables: RefCell::default() }
    }

    pub fn get_or_compile<E>(&self, source: K, compile: impl FnOnce(&K) -> Result<T, E>) -> Result<Rc<T>, E> {
        let key = (source, EventClass::count());
        if let Some(table) = self.tables.borrow().get(&key).and_then(Weak::upgrade) {
            return Ok(table);
        }
        let table = Rc::new(compile(&key.0)?);
        let mut tables = self.tables.borrow_mut();
        // A key can be a whole file, so dead entries are evicted immediately while that is cheap.
        if tables.len() < EAGER_EVICTION_THRESHOLD || tables.len() == tables.capacity() {
            tables.retain(|_, table| table.strong_count() > 0);
            let live_count = tables.len();
            tables.reserve(live_count);
        }
        tables.insert(key, Rc::downgrade(&table));
        Ok(table)
    }
}
