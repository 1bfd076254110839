//! A frame propagates the versions, gives each view its damage, and then notifies the app.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::{Result, Stage, View};

#[derive(Default)]
pub(crate) struct Schedule {
    is_requested: Cell<bool>,
    waker: RefCell<Option<Rc<dyn Fn()>>>,
}

impl Stage {
    /// Sets the callback for the first change after a frame. It should arrange for [`Self::frame`] to be called.
    pub fn on_wake(&self, waker: impl Fn() + 'static) {
        self.0.schedule.waker.replace(Some(Rc::new(waker)));
        if self.0.schedule.is_requested.replace(false) {
            self.request_frame();
        }
    }

    /// Whether anything has changed since the last frame.
    pub fn needs_frame(&self) -> bool {
        self.0.schedule.is_requested.get()
    }

    /// Requests a frame, as every change does.
    #[inline]
    pub fn request_frame(&self) {
        if !self.0.schedule.is_requested.replace(true) {
            let waker = self.0.schedule.waker.borrow().clone();
            if let Some(waker) = waker {
                self.run_callback(&*waker);
            }
        }
    }

    /// Runs a frame. It never waits for pixels: a frame that the draw thread has finished is presented, and later
    /// changes are passed to that thread. Callbacks may run a frame of their own, as a modal dialog does.
    pub fn frame(&self) {
        self.check(self.run_frame());
    }

    /// Runs a frame and waits until every view shows it, for screenshots and tests.
    pub fn finish_frame(&self) {
        // A view starts no frame while it is drawing an older one.
        self.wait_for_pixels();
        self.frame();
        self.wait_for_pixels();
        self.views().iter().for_each(View::present);
    }

    fn wait_for_pixels(&self) {
        for view in self.views() {
            self.check(view.wait_for_pixels());
        }
    }

    fn run_frame(&self) -> Result {
        // Changes that these callbacks make are drawn in this frame, so they need not request another.
        self.0.schedule.is_requested.set(true);
        let needs_another_frame =
            self.run_updates().and_then(|is_animating| self.run_painters().map(|()| is_animating));
        self.update_overlays();
        self.0.schedule.is_requested.set(false);
        if needs_another_frame? || self.has_dirty_graphics() {
            self.request_frame();
        }

        let views = self.views();
        let roots: Vec<_> = views.iter().flat_map(View::get_roots).collect();
        let drawn: Vec<_> = self.with_scene(|scene| {
            let damage = scene.take_damage(&roots);
            let views = views.iter().zip(damage.as_chunks().0);
            Ok(views.map(|(view, damage)| view.draw(scene, damage, &self.0.draw_thread)).collect())
        })?;
        for result in drawn {
            self.check(result);
        }

        views.iter().for_each(View::present);
        self.emit_state_notices();
        self.notify_changed_objects();
        let result = self.notify_watchers();
        self.confirm_baseline_after_frame();
        result
    }
}
