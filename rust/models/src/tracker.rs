//! The bounds of a graphic in a view, for `AnchoredItem`.

use std::cell::Cell;

use relais_scene::kurbo::Rect;
use relais_stage::{Graphic, Result, Subscription, View};

/// Reports a graphic's bounds in a view, for a label editor or a menu in the application's toolkit.
#[must_use = "dropping a tracker ends it"]
pub struct Tracker {
    _frame_subscription: Subscription,
}

impl Tracker {
    /// Calls `on_change` in the first frame, and in each later one in which [`Self::bounds`] has changed.
    pub fn new(view: &View, graphic: &Graphic, on_change: impl Fn(Option<Rect>) + 'static) -> Result<Self> {
        let stage = view.stage()?;
        graphic.id_on(&stage)?;
        let view = view.clone();
        let graphic = graphic.clone();
        let notified_bounds = Cell::new(None);
        let _frame_subscription = stage.on_decorate(move || {
            let bounds = Self::bounds(&view, &graphic);
            if notified_bounds.replace(Some(bounds)) != Some(bounds) {
                on_change(bounds);
            }
        });
        Ok(Self { _frame_subscription })
    }

    /// The axis-aligned bounds of `graphic` in a view's logical pixels, unless it is hidden there or removed.
    pub fn bounds(view: &View, graphic: &Graphic) -> Option<Rect> {
        let viewpoint = view.viewpoint();
        let full_path = graphic.occurrence().ok()??.path;
        let bounds = graphic.with_scene(|scene, id| {
            let root_index = full_path.iter().position(|edge| scene.edge_child(*edge) == Ok(viewpoint.root));
            let path = &full_path[root_index.map_or(0, |index| index + 1)..];
            if !scene.is_path_visible(&viewpoint, path) {
                return Ok(None);
            }
            Ok(Some(scene.path_transform(&viewpoint, path)?.transform_rect_bbox(scene.local_bounds(id)?)))
        });
        bounds.ok()?.filter(|_| view.is_valid())
    }
}
