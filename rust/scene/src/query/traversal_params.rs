//! The root, the transform and the hidden graphics of a view.

use std::sync::Arc;

use kurbo::Affine;
use rustc_hash::FxHashSet;

use crate::{Camera, GraphicId};

/// Graphics that one view hides, with their descendants. A clone is O(1).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HiddenSet(Option<Arc<FxHashSet<GraphicId>>>);

impl HiddenSet {
    /// Hides or shows a graphic, and returns whether that changed anything.
    pub fn set(&mut self, graphic: GraphicId, hidden: bool) -> bool {
        let set = Arc::make_mut(self.0.get_or_insert_default());
        let changed = if hidden { set.insert(graphic) } else { set.remove(&graphic) };
        if set.is_empty() {
            self.0 = None;
        }
        changed
    }

    /// The set that hides nothing.
    pub(crate) const EMPTY: &Self = &Self(None);

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the graphic itself is in the set.
    #[inline]
    pub fn contains(&self, graphic: GraphicId) -> bool {
        self.0.as_ref().is_some_and(|set| set.contains(&graphic))
    }

    /// The graphics, in arbitrary order.
    pub fn iter(&self) -> impl Iterator<Item = GraphicId> + '_ {
        self.0.iter().flat_map(|set| set.iter().copied())
    }
}

/// The parameters of a draw, a pick or a traversal.
#[derive(Clone, Debug, PartialEq)]
pub struct TraversalParams {
    /// The graphic at which the traversal starts, of any kind. Its own position and transform apply.
    pub root: GraphicId,
    /// From the world to device pixels.
    pub transform: Affine,
    /// Device pixels per logical pixel.
    pub pixel_ratio: f64,
    /// What this view hides.
    pub hidden: HiddenSet,
    /// How many edges one traversal may visit. The default is twice the size of the scene, plus 4 million.
    pub budget: Option<u64>,
}

impl TraversalParams {
    /// Starts at `root`, with one pixel per world unit.
    #[inline]
    pub fn new(root: GraphicId) -> Self {
        Self { root, transform: Affine::IDENTITY, pixel_ratio: 1.0, hidden: HiddenSet::default(), budget: None }
    }

    /// Uses the transform of `camera`, on a screen with `pixel_ratio` device pixels per logical pixel.
    #[must_use]
    #[inline]
    pub fn with_camera(self, camera: &Camera, pixel_ratio: f64) -> Self {
        Self { transform: Affine::scale(pixel_ratio) * camera.transform(), pixel_ratio, ..self }
    }
}
