//! The overlay of a view, in which tools draw handles and highlights without modifying the document.

use std::cell::Cell;
use std::rc::Rc;

use relais_base::{Subscribers, Subscription};
use relais_scene::{GraphicId, Scene};

use crate::{Result, Stage, View};

#[derive(Default)]
pub(crate) struct Overlays {
    decorators: Subscribers<dyn Fn()>,
    /// The first and the last version of the latest interval in which only overlays changed.
    overlay_only_interval: Cell<(u64, u64)>,
}

impl Overlays {
    /// The scene's version `now`, without the latest changes to overlays.
    pub fn get_content_version(&self, now: u64) -> u64 {
        let (start, end) = self.overlay_only_interval.get();
        if now == end { start } else { now }
    }
}

impl Stage {
    /// Calls `decorate` in each frame, once the scene has settled and before it is drawn. It should update
    /// handles and highlights with [`View::with_overlay`].
    pub fn on_decorate(&self, decorate: impl Fn() + 'static) -> Subscription {
        self.request_frame();
        self.0.overlays.decorators.subscribe(Rc::new(decorate))
    }

    pub(crate) fn update_overlays(&self) {
        self.0.overlays.decorators.iter().for_each(|decorate| self.run_callback(&*decorate));
    }
}

impl View {
    /// Borrows the scene to edit this view's [overlay](Self::overlay) and nothing else. Such edits are drawn, but
    /// do not move [`Stage::version`].
    pub fn with_overlay<T>(&self, edit: impl FnOnce(&mut Scene, GraphicId) -> relais_scene::Result<T>) -> Result<T> {
        let stage = self.stage()?;
        stage.with_scene(|scene| {
            let start = stage.0.overlays.get_content_version(scene.now().0);
            let result = edit(scene, self.overlay().id());
            stage.0.overlays.overlay_only_interval.set((start, scene.now().0));
            result
        })
    }
}
