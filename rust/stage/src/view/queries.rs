//! Picks and traversals of what a view shows. Positions are logical pixels.

use relais_scene::kurbo::{Point, Rect};
use relais_scene::{Allocations, Hit, Order, PickMode, Scene, Traversal, TraversalParams};

use crate::{Graphic, Result, View};

impl View {
    fn query<T>(&self, query: impl FnOnce(&mut Scene, &TraversalParams) -> relais_scene::Result<T>) -> Result<T> {
        self.stage()?.with_scene(|scene| query(scene, &self.viewpoint()))
    }

    /// The topmost shape at `position`.
    pub fn pick(&self, position: impl Into<Point>) -> Result<Option<Hit>> {
        self.pick_topmost(position, 0.0)
    }

    /// The topmost shape whose fill or stroke is within `tolerance` of `position`.
    pub fn pick_topmost(&self, position: impl Into<Point>, tolerance: f64) -> Result<Option<Hit>> {
        self.query(|scene, viewpoint| scene.pick(viewpoint, position.into(), tolerance))
    }

    /// The nearest shape within `tolerance`, and the topmost among equals.
    pub fn pick_nearest(&self, position: impl Into<Point>, tolerance: f64) -> Result<Option<Hit>> {
        self.query(|scene, viewpoint| scene.pick_nearest(viewpoint, position.into(), tolerance))
    }

    /// All shapes within `tolerance`, topmost first.
    pub fn pick_all(&self, position: impl Into<Point>, tolerance: f64) -> Result<Vec<Hit>> {
        self.query(|scene, viewpoint| scene.pick_all(viewpoint, position.into(), tolerance))
    }

    /// The shapes in a rectangle, topmost first.
    pub fn pick_rect(&self, rect: Rect, mode: PickMode) -> Result<Vec<Hit>> {
        self.query(|scene, viewpoint| scene.pick_rect(viewpoint, rect, mode))
    }

    /// The shapes in a polygon, topmost first.
    pub fn pick_polygon(&self, polygon: &[Point], mode: PickMode) -> Result<Vec<Hit>> {
        self.query(|scene, viewpoint| scene.pick_polygon(viewpoint, polygon, mode))
    }

    /// Iterates over all that the view shows, as it is now. The scene may be edited meanwhile.
    pub fn traverse(&self, order: Order) -> Result<Traversal> {
        self.query(|scene, viewpoint| Ok(scene.traverse(viewpoint, order)))
    }

    /// Every occurrence of `graphic` in this view, on screen or off it.
    pub fn allocations(&self, graphic: &Graphic) -> Result<Allocations> {
        let graphic = graphic.id_on(&self.stage()?)?;
        self.query(|scene, viewpoint| scene.allocations(viewpoint, graphic))
    }
}

impl Graphic {
    /// Each view in which it appears, with its occurrences there.
    pub fn allocations(&self) -> Result<Vec<(View, Allocations)>> {
        let find_in_view =
            |view: View| view.allocations(self).map(|found| (found.total() > 0).then_some((view, found)));
        self.stage()?.views().into_iter().map(find_in_view).filter_map(Result::transpose).collect()
    }
}
