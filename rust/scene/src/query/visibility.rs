//! Effective visibility: whether a graphic is drawn, given its ancestors, its target, decks and the view.

use crate::passes::visibility::compute_effective_state;
use crate::{EdgeId, EffectiveState, GraphicId, Result, Scene, TraversalParams};

impl Scene {
    /// Whether a view draws the occurrence at the end of `path`, wherever its camera points.
    ///
    /// It does not if `path` no longer leads down from the view's root, or if a graphic on it is hidden: by its own
    /// `visible`, by the target that it is attached to, by a deck, or in this view.
    pub fn is_path_visible(&mut self, view: &TraversalParams, path: &[EdgeId]) -> bool {
        self.run_passes();
        let storage = self.storage();
        let root = storage.resolve(view.root).ok().filter(|root| storage.is_node_visible(*root, &view.hidden));
        let descend = |parent: u32, edge: &EdgeId| {
            let edge = storage.resolve_edge(*edge).ok()?;
            (storage.parent(edge) == parent && storage.is_edge_visible(edge, &view.hidden)).then(|| storage.child(edge))
        };
        root.and_then(|root| path.iter().try_fold(root, descend)).is_some()
    }

    /// The state of a graphic, with its ancestors taken into account. Decks and targets count as of the last read.
    pub fn effective_state(&self, graphic: GraphicId) -> Result<EffectiveState> {
        Ok(compute_effective_state(self.storage(), self.root().slot, self.storage().resolve(graphic)?))
    }
}
