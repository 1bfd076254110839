//! Frame scheduling.
//!
//! If a RenderWindow is on screen, a frame runs with that window's next frame, at the display's refresh rate. Otherwise
//! it runs in the next event loop iteration, or after `FRAME_INTERVAL_MS` if the previous frame requested it.

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use cxx::UniquePtr;

use crate::bridge::support::ffi::{FrameTimer, make_frame_timer};
use crate::runtime::guard::call_and_log;

use crate::runtime::stages::{QtStage, StageWindow};

const FRAME_INTERVAL_MS: i32 = 16;
/// The timeout for a window's frame, which never arrives if the window is hidden first.
const FRAME_TIMEOUT_MS: i32 = 100;

struct SharedFrameTimer(UniquePtr<FrameTimer>);

// SAFETY: the draw thread only calls `post`, which is thread-safe, and its waker is dropped by the stage's thread.
unsafe impl Send for SharedFrameTimer {}
// SAFETY: as for `Send`.
unsafe impl Sync for SharedFrameTimer {}

pub struct FrameScheduler {
    timer: Arc<SharedFrameTimer>,
    is_running: Cell<bool>,
}

impl FrameScheduler {
    pub fn new(stage: u64) -> Self {
        Self { timer: Arc::new(SharedFrameTimer(make_frame_timer(stage))), is_running: Cell::new(false) }
    }

    pub fn create_draw_waker(&self) -> impl Fn() + Send + 'static {
        let timer = self.timer.clone();
        move || timer.0.post()
    }
}

impl QtStage {
    pub fn schedule_frame(&self) {
        let timer = &self.frames.timer.0;
        match (self.find_pacing_window(), self.frames.is_running.get()) {
            (Some(window), false) => self.wait_for_window(&*window),
            // Qt would handle a polish request inside the polish pass that is running.
            (Some(_), true) | (None, false) => timer.post(),
            (None, true) => timer.start(FRAME_INTERVAL_MS),
        }
    }

    pub fn run_frame(&self) {
        self.frames.timer.0.stop();
        let was_running = self.frames.is_running.replace(true);
        call_and_log(|| Ok(self.stage.frame()));
        self.frames.is_running.set(was_running);
    }

    fn wait_for_window(&self, window: &dyn StageWindow) {
        window.request_polish();
        self.frames.timer.0.start(FRAME_TIMEOUT_MS);
    }

    /// Only one window drives the frames, so that the stage runs one frame per display refresh.
    fn find_pacing_window(&self) -> Option<Rc<dyn StageWindow>> {
        self.windows.borrow().iter().filter_map(Weak::upgrade).find(|window| window.is_on_screen())
    }
}

pub fn on_frame_timer(stage: u64, timed_out: bool) {
    call_and_log(|| {
        if let Ok(stage) = QtStage::find(stage) {
            match stage.find_pacing_window() {
                Some(window) if !timed_out => stage.wait_for_window(&*window),
                _ => stage.run_frame(),
            }
        }
        Ok(())
    });
}
