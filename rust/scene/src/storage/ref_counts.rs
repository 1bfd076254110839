//! Reference counts for what journals and users keep alive.

use std::collections::hash_map::Entry;

use relais_versions::ObjectId;
use rustc_hash::FxHashMap;

use crate::{EdgeId, GraphicId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Retained {
    Edge(EdgeId),
    Graphic(GraphicId),
    /// Counted separately, so that an unmatched release by the user cannot drop a journal's reference.
    GraphicByUser(GraphicId),
    /// A shared point or style.
    Shared(ObjectId),
}

#[derive(Default)]
pub(crate) struct RefCounts {
    counts: FxHashMap<Retained, u32>,
    /// Objects that may have no reference left.
    release_candidates: Vec<Retained>,
}

impl RefCounts {
    pub fn retain(&mut self, object: Retained) {
        *self.counts.entry(object).or_default() += 1;
    }

    pub fn release(&mut self, object: Retained) {
        if let Entry::Occupied(mut count) = self.counts.entry(object) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
                self.release_candidates.push(object);
            }
        }
    }

    #[inline]
    pub fn is_retained(&self, object: Retained) -> bool {
        self.counts.contains_key(&object)
    }

    #[inline]
    pub fn push_release_candidate(&mut self, object: Retained) {
        self.release_candidates.push(object);
    }

    #[inline]
    pub fn pop_release_candidate(&mut self) -> Option<Retained> {
        self.release_candidates.pop()
    }
}
