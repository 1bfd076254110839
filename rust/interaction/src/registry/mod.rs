//! All storages, nodes, interactors and views of one thread, in one cell.
//!
//! Handles are ids into the cell. It is borrowed only inside [`Registry::with_state`], which never runs or drops an
//! app's code, so a callback may call any API. Code that resumes after a callback looks its ids up again.
//!
//! The records contain plain properties and components. Each component hides its state in the module of its job:
//!
//! | Component | One for each | Job |
//! |---|---|---|
//! | [`DispatchQueue`] | thread | Nesting depth, posted events, the running interactor |
//! | [`BufferPool`] | thread | Reusable search buffers |
//! | [`Observers`] | thread, storage and view | The observers of that scope |
//! | [`InteractorIndex`] | storage and view | Buckets of interactors |
//! | `Captures`, `ForwardedPresses` | view | Which receiver has which press |
//! | `RoutingState`, `TouchState`, `CursorState` | view | Routing mode, finger tracking, the cursor |
//! | `ConfigStack`, `Callbacks`, `JobQueue` | interactor | Rebindings, bound callbacks, deferred work |

pub(crate) mod callbacks;
pub(crate) mod config_stack;
pub(crate) mod ids;
pub(crate) mod index;
mod membership;
pub(crate) mod records;
pub(crate) mod reporting;

use std::cell::RefCell;
use std::rc::Rc;

use slotmap::SlotMap;

use self::ids::RecordId;
use self::index::{IndexId, InteractorIndex};
use self::records::{InteractorRecord, NodeRecord, StorageRecord, ViewRecord};
use self::reporting::ReportSink;
use crate::dispatch::observe::Observers;
use crate::dispatch::queue::DispatchQueue;
use crate::dispatch::search::BufferPool;
use crate::{Error, InteractorId, NodeId, State, StorageId, ViewId};

/// A shared reference to the thread's [`DispatchState`]. Its methods may run an app's callbacks.
#[derive(Clone, Default)]
pub(crate) struct Registry(Rc<RefCell<DispatchState>>);

/// The content of the [`Registry`]. Its methods never run or drop an app's callbacks.
#[derive(Default)]
pub(crate) struct DispatchState {
    pub storages: SlotMap<StorageId, StorageRecord>,
    pub nodes: SlotMap<NodeId, NodeRecord>,
    pub interactors: SlotMap<InteractorId, InteractorRecord>,
    pub views: SlotMap<ViewId, ViewRecord>,
    pub indexes: SlotMap<IndexId, InteractorIndex>,
    pub queue: DispatchQueue,
    pub buffer_pool: BufferPool,
    /// The observers of [`Scope::All`](crate::Scope::All).
    pub observers: Observers,
    last_serial: u64,
    report_sink: Option<ReportSink>,
}

thread_local! {
    static REGISTRY: Registry = Registry::default();
}

impl Registry {
    /// During thread shutdown this returns an empty registry, in which every id is stale.
    #[inline]
    pub fn current() -> Self {
        REGISTRY.try_with(Self::clone).unwrap_or_default()
    }

    #[inline(always)]
    pub fn with_state<R>(&self, access: impl FnOnce(&mut DispatchState) -> R) -> R {
        access(&mut self.0.borrow_mut())
    }

    /// Passes the record of `id`, which is the receiver of the public method `call`, to `access`.
    #[inline]
    pub fn with_record<I: RecordId, R>(
        &self,
        id: I,
        call: &'static str,
        access: impl FnOnce(&mut I::Record) -> R,
    ) -> Result<R, Error> {
        // On error, the borrow ends before `access` is dropped, which may drop a value of the app.
        let mut state = self.0.borrow_mut();
        let record = state.require_record(id, call, "self")?;
        Ok(access(record))
    }

    /// Checks that `id`, which was passed as `parameter` of the public function `call`, is not stale.
    pub fn check_id(&self, id: impl RecordId, call: &'static str, parameter: &'static str) -> Result<(), Error> {
        self.with_state(|state| state.require_record(id, call, parameter).map(drop))
    }
}

impl DispatchState {
    pub fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    #[inline]
    pub fn get_view_storage(&self, view: ViewId) -> Option<&StorageRecord> {
        self.storages.get(self.views.get(view)?.storage_id()?)
    }

    /// The view that callbacks see: for the private view of an observing pattern, the observed view.
    #[inline]
    pub fn resolve_view(&self, view: ViewId) -> ViewId {
        self.views.get(view).and_then(|record| record.mirrored_view).unwrap_or(view)
    }

    /// Whether `interactor` takes part in the routing of `view`.
    #[inline]
    pub fn is_visible(&self, interactor: &InteractorRecord, view_id: ViewId, view: &ViewRecord) -> bool {
        view.shows_interactor(view_id, interactor, &self.nodes)
    }

    /// The index of the interactor's state in `view`, which has separate states under shadow routing.
    #[inline]
    pub fn get_state_index(&self, id: InteractorId, interactor: &InteractorRecord, view: Option<&ViewRecord>) -> usize {
        match view {
            Some(view) if view.routing.is_shadow() => {
                view.routing.get_shadow_state(id).unwrap_or_else(|| interactor.start_index())
            }
            _ => interactor.state_index,
        }
    }

    /// The interactor's state in `view`.
    #[inline]
    pub fn get_pattern_state(&self, id: InteractorId, view: &ViewRecord) -> Option<&State> {
        let record = self.interactors.get(id)?;
        Some(&record.pattern.as_ref()?.states()[self.get_state_index(id, record, Some(view))])
    }
}
