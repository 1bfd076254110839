//! Keeps the pixels of one view up to date.
//!
//! A surface has two canvases. The current frame owns one. A job draws into the other, and then either its patches are
//! copied or the two are swapped, so an incomplete frame is never visible. Both extend past the view by a margin: a pan
//! by whole pixels only moves the view within them and draws the exposed strip.

mod frame;
mod job;
mod region;
mod thread;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use relais_scene::kurbo::{Affine, Rect};

pub use self::frame::{Changes, Frame, Tile};
use self::job::{Job, UpdateMode};
use self::region::Region;
pub use self::thread::DrawThread;
use self::thread::JobResult;
use crate::rasterizer::WorkBudget;
use crate::viewport::Plane;
use crate::{Error, Picture, PixelRect, Viewport};

/// The number of pixels by which the canvases extend past the view.
const CANVAS_MARGIN: i64 = 256;

/// A pan draws ahead to a multiple of this many pixels, so that a shape is not redrawn for each thin strip.
const OVERSCAN_STEP: i64 = 32;

/// A frame with more pixels to draw than this is never attempted on the GUI thread.
const MAX_GUI_THREAD_PIXELS: usize = 1 << 16;

/// A frame that takes longer than this misses the display's next refresh.
const SLOW_FRAME_THRESHOLD: Duration = Duration::from_millis(16);

/// The result of [`Surface::request_frame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// The current frame is up to date.
    Idle,
    /// The frame was drawn on the calling thread and is already current.
    Shown,
    /// The draw thread is drawing. When it calls its `wake` callback, take the frame and request another.
    Drawing,
}

/// The work that a [`Surface`] has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of frames that became current.
    pub frames: u64,
    /// The number of those frames that the draw thread drew.
    pub threaded_frames: u64,
    /// The number of pixels drawn.
    pub pixels_drawn: u64,
    /// The number of shapes whose coverage was computed, which excludes sub-pixel shapes and cache hits.
    pub shapes_traced: u64,
    /// The number of textures that [`Surface::take_tiles`] returned.
    pub tiles_changed: u64,
}

/// The pixels of one view.
///
/// For each frame, call [`Self::take_frame`], [`Self::set_viewport`], [`Self::damage`] and [`Self::request_frame`].
/// None of them waits. A surface is `Send`, so a render thread may read it while the GUI thread is blocked.
pub struct Surface {
    viewport: Viewport,
    plane: Plane,
    view: PixelRect,
    /// The part of the plane that is up to date, except for `damage`, once the job in flight is done.
    valid: PixelRect,
    damage: Region,
    /// Whether the viewport changed, or everything was damaged, since the last job.
    viewport_changed: bool,
    /// The last job, whose buffers are reused. `None` while a job is in flight.
    idle_job: Option<Box<Job>>,
    in_flight: Option<Receiver<JobResult>>,
    /// When the latest job was submitted to the draw thread, and how long the previous one took.
    submit_time: Instant,
    last_duration: Duration,
    /// Whether the last job failed, so that the frame cannot be patched.
    needs_full_redraw: bool,
    is_cancelled: Arc<AtomicBool>,
    frame: Frame,
    statistics: Statistics,
}

impl Default for Surface {
    fn default() -> Self {
        Self::new()
    }
}

impl Surface {
    /// A surface with no pixels.
    pub fn new() -> Self {
        let viewport = Viewport::default();
        let (plane, view) = viewport.split();
        Self {
            viewport,
            plane,
            view,
            valid: PixelRect::default(),
            damage: Region::default(),
            viewport_changed: false,
            idle_job: None,
            in_flight: None,
            submit_time: Instant::now(),
            last_duration: Duration::ZERO,
            needs_full_redraw: false,
            is_cancelled: Arc::default(),
            frame: Frame::default(),
            statistics: Statistics::default(),
        }
    }

    /// Sets the size, the transform and the background of the next frame, and damages what that changes.
    ///
    /// # Errors
    /// If `viewport` is too large or not finite. The previous viewport stays in effect.
    pub fn set_viewport(&mut self, viewport: Viewport) -> Result<(), Error> {
        if viewport == self.viewport {
            return Ok(());
        }
        viewport.check()?;
        let (plane, view) = viewport.split();
        if plane != self.plane {
            self.damage_all();
        }
        self.viewport = viewport;
        self.plane = plane;
        self.view = view;
        self.viewport_changed = true;
        Ok(())
    }

    /// Marks a rectangle, in the device pixels of the current viewport, to be drawn again. It is rounded outwards.
    ///
    /// Pixels just outside the view are kept for pans, so report all damage that touches [`Self::watched_area`].
    pub fn damage(&mut self, rect: Rect) {
        let rect = if rect.is_nan() { self.watched_area() } else { rect.abs() };
        let pixels = PixelRect::enclosing(rect.inflate(0.5, 0.5)).translate(self.view.x0, self.view.y0);
        let pixels = pixels.intersect(self.valid);
        if pixels.intersect(self.view).is_empty() && !pixels.is_empty() {
            // Discarding pixels outside the view is cheaper than redrawing them.
            self.valid = self.valid.intersect(self.view);
        } else {
            self.damage.add(pixels);
        }
    }

    /// Marks everything to be drawn again.
    pub fn damage_all(&mut self) {
        self.valid = PixelRect::default();
        self.damage.clear();
        self.viewport_changed = true;
    }

    /// The rectangle, in device pixels, outside which damage is ignored.
    pub fn watched_area(&self) -> Rect {
        self.valid.union(self.view).relative_to(self.view).inflate(1).to_rect()
    }

    /// Whether anything has changed that no frame has been started for.
    pub fn needs_frame(&self) -> bool {
        !self.view.is_empty() && (self.viewport_changed || !self.damage.is_empty())
    }

    /// Whether a frame is being drawn, or is finished and not yet taken.
    fn is_drawing(&self) -> bool {
        self.in_flight.is_some()
    }

    /// Whether frames take so long that the old one should be shown through [`Self::frame_to_view`] meanwhile.
    pub fn is_slow(&self) -> bool {
        self.is_drawing() && self.last_duration.max(self.submit_time.elapsed()) > SLOW_FRAME_THRESHOLD
    }

    /// Starts a frame, if one is needed and none is being drawn. Only then is `snapshot` called.
    ///
    /// # Errors
    /// If drawing on the calling thread panicked, or if the draw thread cannot be started.
    pub fn request_frame<P: Picture + Send + 'static>(
        &mut self,
        thread: &DrawThread,
        snapshot: impl FnOnce() -> P,
    ) -> Result<Request, Error> {
        if self.is_drawing() {
            return Ok(Request::Drawing);
        }
        if !self.needs_frame() {
            return Ok(Request::Idle);
        }
        let picture = snapshot();
        let mut job = self.plan_job();
        let may_fit_budget =
            job.mode == UpdateMode::Full || job.estimate_work() <= WorkBudget::for_gui_thread().remaining_work();
        if job.pixel_count() <= MAX_GUI_THREAD_PIXELS && may_fit_budget {
            let outcome = job.run(&picture, WorkBudget::for_gui_thread());
            if !matches!(outcome, Ok(false)) {
                return self.finish_job((job, outcome)).map(|()| Request::Shown);
            }
        }
        self.submit_time = Instant::now();
        let job_result = thread.submit(job, Box::new(picture), self.is_cancelled.clone());
        self.in_flight = Some(job_result.inspect_err(|_| self.needs_full_redraw = true)?);
        Ok(Request::Drawing)
    }

    /// Makes the draw thread's frame current if it is finished, and returns whether it was.
    ///
    /// # Errors
    /// After [`Error::Panicked`] the previous frame stays current, and the next change repaints everything. After
    /// [`Error::OverBudget`] the new frame is current, and shows as much as the budget allowed.
    pub fn take_frame(&mut self) -> Result<bool, Error> {
        match self.in_flight.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => Ok(false),
            Some(job_result) => self.receive_result(job_result.ok()),
        }
    }

    /// Like [`Self::take_frame`], but waits for a frame that is being drawn. For tests and screenshots.
    ///
    /// # Errors
    /// As for [`Self::take_frame`].
    pub fn wait_for_frame(&mut self) -> Result<bool, Error> {
        match self.in_flight.as_ref().map(Receiver::recv) {
            None => Ok(false),
            Some(job_result) => self.receive_result(job_result.ok()),
        }
    }

    /// The current frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The transform from the pixels of the current frame to those of the current viewport.
    ///
    /// It is the identity unless the camera has moved since. Apply it to the current frame while a slow one is drawn.
    pub fn frame_to_view(&self) -> Affine {
        let rendered = self.frame.viewport().transform;
        let requested = self.viewport.transform;
        let change = requested * rendered.inverse();
        if rendered == requested || !change.is_finite() { Affine::IDENTITY } else { change }
    }

    /// How the frame has changed since this was last called. For a consumer that copies rectangles.
    pub fn take_changes(&mut self) -> Changes {
        self.frame.take_changes()
    }

    /// Every tile in view, with a texture for each that has changed since this was last called.
    ///
    /// The id of a tile that is no longer listed is never used again.
    pub fn take_tiles(&mut self) -> Vec<Tile> {
        let tiles = self.frame.take_tiles();
        self.statistics.tiles_changed += tiles.iter().filter(|tile| tile.texture.is_some()).count() as u64;
        tiles
    }

    /// The work done so far.
    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// Creates the job for the pending changes.
    fn plan_job(&mut self) -> Box<Job> {
        let mut job = self.idle_job.take().unwrap_or_else(|| Box::new(Job::new()));
        let view = self.view;
        let current = self.frame.canvas.area();
        // The last row of `Frame::pixels` extends into the next row of the canvas.
        let fits_canvas = current.contains(PixelRect { y1: view.y1 + 1, ..view });
        let mut area = if fits_canvas { current } else { view.inflate(CANVAS_MARGIN) };
        let retained = self.valid.intersect(area);

        job.valid = retained.union(add_overscan(view, retained)).intersect(area);
        job.regions.clear();
        job.regions.extend(job.valid.subtract(retained).chain(self.damage.iter_clipped(retained)));
        job.mode = if fits_canvas { UpdateMode::Patches } else { UpdateMode::Recentered };
        if self.needs_full_redraw || retained.intersect(view).is_empty() || job.pixel_count() > view.area() / 4 * 3 {
            job.mode = UpdateMode::Full;
            job.valid = view;
            area = view.inflate(CANVAS_MARGIN);
            job.regions.clear();
            job.regions.push(view);
        }
        job.canvas.release_excess_memory(area);
        job.canvas.set_area(area);
        if job.mode == UpdateMode::Recentered {
            job.canvas.copy_from(&self.frame.canvas, retained);
        }
        job.viewport = self.viewport;
        job.plane = self.plane;
        job.view = view;
        self.valid = job.valid;
        self.viewport_changed = false;
        self.needs_full_redraw = false;
        self.damage.clear();
        job
    }

    fn receive_result(&mut self, job_result: Option<JobResult>) -> Result<bool, Error> {
        self.in_flight = None;
        self.last_duration = self.submit_time.elapsed();
        let create_thread_failure = || (Box::new(Job::new()), Err(Error::Panicked("the draw thread has ended".into())));
        let job_result = job_result.unwrap_or_else(create_thread_failure);
        self.statistics.threaded_frames += u64::from(job_result.1.is_ok());
        self.finish_job(job_result).map(|()| true)
    }

    fn finish_job(&mut self, (mut job, outcome): JobResult) -> Result<(), Error> {
        if outcome.is_ok() {
            self.frame.apply_job(&mut job);
            self.statistics.frames += 1;
            self.statistics.shapes_traced += job.workspace.take_traced_shape_count();
            self.statistics.pixels_drawn += job.pixel_count() as u64;
        }
        self.idle_job = Some(job);
        self.needs_full_redraw = !matches!(outcome, Ok(true));
        if outcome? { Ok(()) } else { Err(Error::OverBudget) }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// Extends `view` to a multiple of [`OVERSCAN_STEP`] on each side where it exceeds `retained`.
fn add_overscan(view: PixelRect, retained: PixelRect) -> PixelRect {
    let rounded = view.round_out(OVERSCAN_STEP, OVERSCAN_STEP);
    PixelRect {
        x0: if view.x0 < retained.x0 { rounded.x0 } else { view.x0 },
        y0: if view.y0 < retained.y0 { rounded.y0 } else { view.y0 },
        x1: if view.x1 > retained.x1 { rounded.x1 } else { view.x1 },
        y1: if view.y1 > retained.y1 { rounded.y1 } else { view.y1 },
    }
}
