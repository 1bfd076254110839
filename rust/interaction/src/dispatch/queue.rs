//! The nesting of dispatches, and the events that callbacks post during them.

use crate::registry::Registry;
use crate::{Event, InteractorId, Observed, Origin, Report, Taker, ViewId, signal};

/// The maximum number of events that one event may cause by posting.
pub const MAX_POSTED: usize = 10_000;
/// The maximum nesting depth of dispatches inside callbacks.
pub const MAX_NESTING: u32 = 64;

#[derive(Default)]
pub(crate) struct DispatchQueue {
    /// The events of outer dispatches come first.
    posted_events: Vec<PostedEvent>,
    depth: u32,
    running_interactor: Option<RunningInteractor>,
}

/// The interactor whose actions are running innermost.
#[derive(Clone, Copy)]
pub(crate) struct RunningInteractor {
    pub id: InteractorId,
    pub view: ViewId,
}

#[derive(Clone)]
struct PostedEvent {
    view: ViewId,
    event: Event,
    sender: Option<InteractorId>,
}

impl DispatchQueue {
    /// Whether no dispatch is in progress.
    pub fn is_idle(&self) -> bool {
        self.depth == 0
    }

    /// The view in which the actions of `id` are running, if they are the innermost ones.
    pub fn get_running_view(&self, id: InteractorId) -> Option<ViewId> {
        self.running_interactor.filter(|running| running.id == id).map(|running| running.view)
    }

    /// Returns the previous value, which the caller must restore.
    #[inline]
    pub fn replace_running_interactor(&mut self, running: Option<RunningInteractor>) -> Option<RunningInteractor> {
        std::mem::replace(&mut self.running_interactor, running)
    }
}

impl Registry {
    pub fn post_event(&self, view: ViewId, event: Event) {
        self.defer_posted_events(|| {
            self.with_state(|state| {
                let sender = state.queue.running_interactor.map(|running| running.id);
                state.queue.posted_events.push(PostedEvent { view, event, sender });
            });
        });
    }

    /// Calls `run`. The events that it posts are dispatched after the current dispatch, or after `run` if there is none.
    pub(super) fn defer_posted_events(&self, run: impl FnOnce()) {
        if self.with_state(|state| state.queue.is_idle()) {
            self.run_nested(ViewId::default(), true, run);
        } else {
            run();
        }
    }

    /// Calls `run` one nesting level deeper. If `drains_posted` is set, it then dispatches the events that `run` posted,
    /// but not those of outer levels. Returns `None` without calling `run` at [`MAX_NESTING`].
    #[inline]
    pub(super) fn run_nested<R>(&self, view: ViewId, drains_posted: bool, run: impl FnOnce() -> R) -> Option<R> {
        let entered = self.with_state(|state| {
            let queue = &mut state.queue;
            (queue.depth < MAX_NESTING).then(|| {
                queue.depth += 1;
                (queue.posted_events.len(), queue.running_interactor.take())
            })
        });
        let Some((first_index, outer_interactor)) = entered else {
            let message = format!("an event was dropped: dispatch is nested deeper than the limit of {MAX_NESTING}");
            self.send_report(view, &Report::error("runaway", None, message));
            return None;
        };
        let result = run();
        if drains_posted && self.with_state(|state| state.queue.posted_events.len() > first_index) {
            self.drain_posted_events(first_index);
        }
        self.with_state(|state| {
            state.queue.depth -= 1;
            state.queue.running_interactor = outer_interactor;
        });
        Some(result)
    }

    fn drain_posted_events(&self, first_index: usize) {
        for index in first_index.. {
            let posted = self.with_state(|state| state.queue.posted_events.get(index).cloned());
            let Some(PostedEvent { view, mut event, sender }) = posted else { break };
            if index - first_index == MAX_POSTED {
                let message = format!("a loop of posted events was stopped after {MAX_POSTED}, at {event}");
                let location =
                    self.with_state(|state| Some(state.interactors.get(sender?)?.pattern.as_ref()?.location().clone()));
                self.send_report(view, &Report::error("runaway", location.as_ref(), message));
                break;
            }
            if let Some(id) = sender
                && event.signal() == Some(signal::DEACTIVATE_ME)
            {
                let outer_interactor =
                    self.with_state(|state| state.queue.running_interactor.replace(RunningInteractor { id, view }));
                self.detach_interactor(id);
                self.with_state(|state| state.queue.running_interactor = outer_interactor);
                self.notify_observers(
                    &Observed { event: &event, view, taker: Taker::Nobody, origin: Origin::Posted },
                    None,
                );
            } else {
                self.dispatch_event(view, &mut event, Origin::Posted);
            }
        }
        self.with_state(|state| state.queue.posted_events.truncate(first_index));
    }
}
