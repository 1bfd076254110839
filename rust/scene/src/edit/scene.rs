//! The scene, and the read-only access that queries and rendering have to it.

use kurbo::Rect;
use rustc_hash::FxHashSet;

use super::baseline::Baseline;
use super::journal::Journals;
use crate::passes::attachments::is_follower;
use crate::passes::bounds::BoundsScope;
use crate::passes::{Change, Passes};
use crate::spatial::WalkBuffers;
use crate::storage::{Storage, Store};
use crate::{Damage, Error, GraphicId, Report, Result, Statistics};

/// A directed acyclic graph of graphics, with the version graph and the clock that they share.
///
/// Writes only set dirty flags. Derived state (layouts, arrow ends, bounds, indexes, damage) is computed once, by the
/// next read that needs it. That is why such reads take `&mut self`. No read advances the clock.
pub struct Scene {
    pub(super) storage: Storage,
    pub(super) passes: Passes,
    pub(super) journals: Journals,
    pub(super) baseline: Baseline,
    /// Graphics that only the user has retained at some time since [`Self::take_orphans`].
    pub(super) orphans: FxHashSet<GraphicId>,
    walk_buffers: WalkBuffers,
    root: GraphicId,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene").field("graphics", &self.graphic_count()).field("version", &self.now()).finish()
    }
}

impl Scene {
    /// A scene with an empty root group.
    pub fn new() -> Self {
        let mut scene = Self {
            storage: Storage::default(),
            passes: Passes::default(),
            journals: Journals::default(),
            baseline: Baseline::default(),
            orphans: FxHashSet::default(),
            walk_buffers: WalkBuffers::default(),
            root: GraphicId::from_bits(0),
        };
        scene.root = scene.create_group();
        scene
    }

    /// The group that the scene starts with. It is never freed.
    pub fn root(&self) -> GraphicId {
        self.root
    }

    /// How many graphics exist, including the root and those that only a journal retains.
    pub fn graphic_count(&self) -> usize {
        self.storage.graphic_count()
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        self.passes.statistics
    }

    /// Ends a frame: packs the indexes, and returns the damage since the last call, one for each of `roots`.
    ///
    /// Pass the roots of all views in one call, since the damage under other roots is discarded. A root that is passed
    /// for the first time, or that has itself changed or been freed, needs a full redraw.
    pub fn take_damage(&mut self, roots: &[GraphicId]) -> Vec<Damage> {
        self.passes.take_damage(&mut self.storage, roots)
    }

    /// Makes [`Self::take_effective_state_changes`] report `graphic` for as long as it exists.
    pub fn track_effective_state(&mut self, graphic: GraphicId) -> Result<()> {
        let slot = self.storage.resolve(graphic)?;
        self.passes.visibility.track_node(&mut self.storage, slot);
        Ok(())
    }

    /// The tracked graphics whose [effective state](Self::effective_state) may have changed, or which have been freed,
    /// since the last call.
    #[inline]
    pub fn take_effective_state_changes(&mut self) -> Vec<GraphicId> {
        self.passes.visibility.take_changes(&self.storage)
    }

    #[inline(always)]
    pub(super) fn invalidate(&mut self, change: Change) {
        self.passes.invalidate(&mut self.storage, change);
    }

    #[inline(always)]
    pub(crate) fn storage(&self) -> &Storage {
        &self.storage
    }

    pub(crate) fn passes(&self) -> &Passes {
        &self.passes
    }

    /// Brings layouts, followers and the [effective state](Self::effective_state) of graphics up to date.
    #[inline]
    pub fn run_passes(&mut self) {
        self.passes.update(&mut self.storage);
    }

    /// Runs the passes, and then the draw or pick `query`.
    #[inline]
    pub(crate) fn run_query(&mut self, query: impl FnOnce(&Store, &mut WalkBuffers) -> Report) -> Report {
        self.passes.update_for_query(&mut self.storage);
        let report = query(&self.storage, &mut self.walk_buffers);
        self.passes.statistics.visited_edges += report.visited;
        report
    }

    pub(crate) fn clone_packed_store(&mut self) -> Store {
        self.passes.update_and_pack(&mut self.storage);
        Store::clone(&self.storage)
    }

    pub(crate) fn compute_local_bounds(&mut self, slot: u32) -> Rect {
        self.passes.compute_local_bounds(&self.storage, slot, BoundsScope::All)
    }

    /// The slot of a graphic, after any pass that may change its position or its geometry has run.
    #[inline]
    pub(crate) fn resolve_updated(&mut self, graphic: GraphicId) -> Result<u32> {
        let slot = self.resolve_followed(graphic)?;
        if self.passes.layout.may_change_node(&self.storage, slot) {
            self.run_passes();
        }
        Ok(slot)
    }

    /// As [`Self::resolve_updated`], for a caller that does not need the result of a layout.
    #[inline]
    pub(super) fn resolve_followed(&mut self, graphic: GraphicId) -> Result<u32> {
        let slot = self.storage.resolve(graphic)?;
        if is_follower(&self.storage, slot) {
            self.run_passes();
        }
        Ok(slot)
    }

    /// The error for a `graphic` that is not of the kind that `parameter` of `call` requires.
    #[cold]
    pub(crate) fn make_kind_error(
        &self,
        call: &'static str,
        parameter: &'static str,
        requirement: &'static str,
        graphic: GraphicId,
    ) -> Error {
        match self.kind(graphic) {
            Ok(kind) => Error::invalid_argument(call, parameter, requirement, format_args!("{kind:?} {graphic:?}")),
            Err(error) => error,
        }
    }
}
