//! Limits the work for one frame.

use std::sync::atomic::{AtomicBool, Ordering};

/// The maximum work for a frame on the GUI thread, in units of about ten nanoseconds.
const MAX_GUI_THREAD_WORK: usize = 60_000;

/// The maximum number of graphics that a traversal on the GUI thread visits.
const MAX_GUI_THREAD_VISITS: u64 = 4_000;

/// The remaining work for one frame, and its cancellation flag.
pub(crate) struct WorkBudget<'a> {
    remaining_work: usize,
    max_visits: Option<u64>,
    cancelled: Option<&'a AtomicBool>,
}

impl<'a> WorkBudget<'a> {
    pub fn unlimited() -> Self {
        Self { remaining_work: usize::MAX, max_visits: None, cancelled: None }
    }

    /// If this budget is exhausted, the frame is passed to the draw thread.
    pub fn for_gui_thread() -> Self {
        Self { remaining_work: MAX_GUI_THREAD_WORK, max_visits: Some(MAX_GUI_THREAD_VISITS), cancelled: None }
    }

    pub fn until_cancelled(cancelled: &'a AtomicBool) -> Self {
        Self { cancelled: Some(cancelled), ..Self::unlimited() }
    }

    pub fn max_visits(&self) -> Option<u64> {
        self.max_visits
    }

    pub fn remaining_work(&self) -> usize {
        self.remaining_work
    }

    /// Deducts `work` in advance, and returns whether it may be done.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        self.remaining_work = self.remaining_work.saturating_sub(work);
        !self.is_exhausted()
    }

    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.remaining_work == 0 || self.cancelled.is_some_and(|cancelled| cancelled.load(Ordering::Relaxed))
    }
}
