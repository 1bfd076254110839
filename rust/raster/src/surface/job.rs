//! The work for one frame.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::canvas::Canvas;
use crate::rasterizer::{WorkBudget, Workspace};
use crate::viewport::Plane;
use crate::{Error, Picture, PixelRect, Viewport};

/// How the job's canvas updates the current frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UpdateMode {
    /// The canvas holds only the regions, which are copied into the frame.
    Patches,
    /// The canvas also holds the retained pixels, around a new center, and replaces the frame's.
    Recentered,
    /// The canvas is drawn from scratch, and replaces the frame's.
    Full,
}

/// The regions to draw, and the buffers for drawing them. It is sent to the draw thread and back.
pub(super) struct Job {
    pub viewport: Viewport,
    pub plane: Plane,
    pub view: PixelRect,
    /// The valid area after the job: the view, and the pixels retained or drawn ahead for a pan.
    pub valid: PixelRect,
    pub mode: UpdateMode,
    pub regions: Vec<PixelRect>,
    pub canvas: Canvas,
    pub workspace: Workspace,
    /// The work per pixel in the latest full redraw.
    work_per_pixel: f64,
}

impl Job {
    pub fn new() -> Self {
        let viewport = Viewport::default();
        let (plane, view) = viewport.split();
        Self {
            viewport,
            plane,
            view,
            valid: view,
            mode: UpdateMode::Full,
            regions: Vec::new(),
            canvas: Canvas::default(),
            workspace: Workspace::default(),
            work_per_pixel: 0.0,
        }
    }

    pub fn pixel_count(&self) -> usize {
        self.regions.iter().map(|region| region.area()).sum()
    }

    /// The work for the regions, assuming the density of the whole view.
    pub fn estimate_work(&self) -> usize {
        (self.work_per_pixel * self.pixel_count() as f64) as usize
    }

    /// Draws the regions, and returns whether the whole picture was drawn within `budget`.
    pub fn run(&mut self, picture: &dyn Picture, mut budget: WorkBudget<'_>) -> Result<bool, Error> {
        let initial_work = budget.remaining_work();
        let Self { plane, regions, canvas, workspace, .. } = self;
        let draw = || {
            let mut is_complete = true;
            for region in regions.iter() {
                is_complete &= workspace.draw_region(picture, plane, canvas.as_mut(), *region, &mut budget);
                if budget.is_exhausted() {
                    return false;
                }
            }
            is_complete
        };
        let outcome = catch_unwind(AssertUnwindSafe(draw));
        if self.mode == UpdateMode::Full {
            self.work_per_pixel = (initial_work - budget.remaining_work()) as f64 / self.pixel_count() as f64;
        }
        outcome.map_err(|panic| {
            self.workspace = Workspace::default();
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Error::Panicked(message.unwrap_or("no message").to_owned())
        })
    }
}
