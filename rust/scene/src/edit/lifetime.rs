//! Freeing. An edge exists while it is in a group or a journal, and a node while it has an edge or is retained.

use crate::passes::Change;
use crate::storage::{NONE, Retained, SlotFlags};
use crate::{GraphicId, Result, Scene};

impl Scene {
    /// Keeps a graphic alive while it is in no group, until a matching [`Self::release`].
    pub fn retain(&mut self, graphic: GraphicId) -> Result<()> {
        self.retain_for_user(self.storage.resolve(graphic)?);
        Ok(())
    }

    /// Drops one reference from [`Self::retain`]. If there is none, nothing happens.
    pub fn release(&mut self, graphic: GraphicId) {
        self.storage.ref_counts.release(Retained::GraphicByUser(graphic));
        self.free_unreferenced();
    }

    /// Whether only [`Self::retain`] keeps `graphic` alive: it is in no group, and no journal could restore it.
    pub fn is_orphan(&self, graphic: GraphicId) -> bool {
        self.contains(graphic)
            && !self.storage.has_flag(graphic.slot, SlotFlags::HAS_EDGE | SlotFlags::HAS_LINKS)
            && !self.storage.ref_counts.is_retained(Retained::Graphic(graphic))
            && graphic != self.root()
    }

    /// The graphics that have become [orphans](Self::is_orphan) since the last call, and still are.
    pub fn take_orphans(&mut self) -> Vec<GraphicId> {
        std::mem::take(&mut self.orphans).into_iter().filter(|graphic| self.is_orphan(*graphic)).collect()
    }

    /// Frees what only dropped journals were retaining. Every frame does this too.
    pub fn free_dropped_journals(&mut self) {
        for object in self.journals.take_dropped() {
            self.storage.ref_counts.release(object);
        }
        self.free_unreferenced();
    }

    pub(super) fn retain_for_user(&mut self, slot: u32) -> GraphicId {
        let id = self.storage.graphic_id(slot);
        self.storage.ref_counts.retain(Retained::GraphicByUser(id));
        id
    }

    /// Frees the release candidates that have no reference left.
    #[inline]
    pub(super) fn free_unreferenced(&mut self) {
        while let Some(candidate) = self.storage.ref_counts.pop_release_candidate() {
            match candidate {
                Retained::Edge(id) => {
                    if self.storage.contains_edge(id)
                        && self.storage.parent(id.slot) == NONE
                        && !self.storage.ref_counts.is_retained(candidate)
                    {
                        self.free_edge(id.slot);
                    }
                }
                Retained::Graphic(id) | Retained::GraphicByUser(id) if !self.is_orphan(id) => {}
                Retained::Graphic(id) | Retained::GraphicByUser(id) => {
                    if self.storage.ref_counts.is_retained(Retained::GraphicByUser(id)) {
                        self.orphans.insert(id);
                    } else {
                        self.orphans.remove(&id);
                        self.free_node(id.slot);
                    }
                }
                Retained::Shared(object) => {
                    if self.storage.free_shared_if_unused(object) {
                        self.passes.versions.remove_object(object);
                    }
                }
            }
        }
    }

    fn free_edge(&mut self, edge: u32) {
        self.free_edge_baseline(edge);
        let child = self.storage.graphic_id(self.storage.child(edge));
        self.storage.ref_counts.push_release_candidate(Retained::Graphic(child));
        self.invalidate(Change::EdgeFreed(edge));
        self.storage.free_edge(edge);
    }

    fn free_node(&mut self, slot: u32) {
        self.free_graphic_baseline(slot);
        while self.storage.top_edge(slot) != NONE {
            self.discard_edge(self.storage.top_edge(slot));
        }
        self.invalidate(Change::NodeFreed(slot));
        self.storage.free_node(slot);
    }
}
