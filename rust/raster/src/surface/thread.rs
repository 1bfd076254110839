//! The thread that draws the frames of a stage.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;

use super::job::Job;
use crate::rasterizer::WorkBudget;
use crate::{Error, Picture};

pub(super) type JobResult = (Box<Job>, Result<bool, Error>);

struct DrawRequest {
    job: Box<Job>,
    picture: Box<dyn Picture + Send>,
    cancelled: Arc<AtomicBool>,
    reply: Sender<JobResult>,
}

struct Shared {
    /// `None` once the `DrawThread` is dropped, so that a detached thread does not call it.
    wake: Mutex<Option<Box<dyn Fn() + Send>>>,
    pending_count: AtomicUsize,
}

/// Draws frames for any number of [`Surface`](crate::Surface)s, in request order.
///
/// The thread starts with the first frame that is too large for the GUI thread. Dropping this never waits for drawing:
/// an idle thread is joined, and a busy one is detached.
pub struct DrawThread {
    shared: Arc<Shared>,
    running: OnceLock<(Sender<DrawRequest>, JoinHandle<()>)>,
}

impl DrawThread {
    /// `wake` is called on the draw thread whenever a frame is ready for [`Surface::take_frame`](crate::Surface), and
    /// never after the drop. It should post to the GUI thread and must not wait for it.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let shared = Shared { wake: Mutex::new(Some(Box::new(wake))), pending_count: AtomicUsize::new(0) };
        Self { shared: Arc::new(shared), running: OnceLock::new() }
    }

    pub(super) fn submit(
        &self,
        job: Box<Job>,
        picture: Box<dyn Picture + Send>,
        cancelled: Arc<AtomicBool>,
    ) -> Result<Receiver<JobResult>, Error> {
        let (requests, _) = match self.running.get() {
            Some(running) => running,
            None => {
                let (requests, queue) = channel();
                let shared = self.shared.clone();
                let thread = std::thread::Builder::new().name("relais-draw".into());
                let handle = thread.spawn(move || run_draw_loop(&queue, &shared)).map_err(Error::Thread)?;
                self.running.get_or_init(|| (requests, handle))
            }
        };
        let (reply, job_result) = channel();
        self.shared.pending_count.fetch_add(1, Ordering::SeqCst);
        // If the thread has ended, `reply` is dropped, and the surface gets a receive error.
        let _ = requests.send(DrawRequest { job, picture, cancelled, reply });
        Ok(job_result)
    }
}

impl Drop for DrawThread {
    fn drop(&mut self) {
        let wake = self.shared.wake.lock().unwrap_or_else(PoisonError::into_inner).take();
        drop(wake);
        if let Some((requests, handle)) = self.running.take() {
            drop(requests);
            if self.shared.pending_count.load(Ordering::SeqCst) == 0 {
                let _ = handle.join();
            }
        }
    }
}

fn run_draw_loop(queue: &Receiver<DrawRequest>, shared: &Shared) {
    for DrawRequest { mut job, picture, cancelled, reply } in queue {
        let outcome = job.run(&*picture, WorkBudget::until_cancelled(&cancelled));
        // Drops the snapshot before replying, or the next edit of the scene would copy the data that it shares.
        let _ = catch_unwind(AssertUnwindSafe(|| drop(picture)));
        shared.pending_count.fetch_sub(1, Ordering::SeqCst);
        if reply.send((job, outcome)).is_ok()
            && let Some(wake) = &*shared.wake.lock().unwrap_or_else(PoisonError::into_inner)
        {
            let _ = catch_unwind(AssertUnwindSafe(wake));
        }
    }
}
