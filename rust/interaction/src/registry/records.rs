//! The records that the handles refer to.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use kurbo::Point;
use relais_base::Subscribers;
use slotmap::SlotMap;

use super::callbacks::Callbacks;
use super::config_stack::ConfigStack;
use super::index::{IndexEntry, IndexId};
use super::reporting::ReportSink;
use crate::dispatch::capture::{Captures, OpenGesture};
use crate::dispatch::cursor::CursorState;
use crate::dispatch::handover::ForwardedPresses;
use crate::dispatch::jobs::JobQueue;
use crate::dispatch::observe::Observers;
use crate::dispatch::routing::RoutingState;
use crate::dispatch::touch::TouchState;
use crate::handles::{InteractorGuard, StorageGuard, ViewGuard};
use crate::{
    CallbackResult, DataStorage, Event, Fallback, Host, InteractorId, Name, NodeId, Pattern, State, StateMode,
    StorageId, StorageListener, Value, ViewId,
};

pub(crate) type StateListener = dyn Fn(&str) -> CallbackResult;
pub(crate) type Rewriter = dyn Fn(&mut Event) -> CallbackResult;

pub(crate) struct StorageRecord {
    pub index: IndexId,
    pub listener: Option<Rc<dyn StorageListener>>,
    pub report_sink: Option<ReportSink>,
    pub observers: Observers,
    pub guard: Weak<StorageGuard>,
    /// The nodes by their serial, including detached ones.
    pub nodes: BTreeMap<u64, NodeId>,
}

pub(crate) struct NodeRecord {
    pub storage: StorageId,
    pub serial: u64,
    pub attached: bool,
    /// Whether the storage's listener has ever deferred its removal. It then counts as removed while it is detached.
    pub has_deferred_removal: bool,
    pub visible: bool,
    pub layer: i32,
    pub overrides: Vec<ViewOverride>,
    pub interactor: Option<InteractorId>,
    pub name: Name,
    pub properties: BTreeMap<String, Value>,
    pub user_data: Option<Rc<dyn Any>>,
}

/// Overrides a node's visibility and layer in one view.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ViewOverride {
    pub view: ViewId,
    pub visible: Option<bool>,
    pub layer: Option<i32>,
}

impl NodeRecord {
    #[inline]
    pub fn is_visible_in(&self, view: ViewId) -> bool {
        self.attached && self.find_override(view).and_then(|entry| entry.visible).unwrap_or(self.visible)
    }

    pub fn layer_in(&self, view: ViewId) -> i32 {
        self.find_override(view).and_then(|entry| entry.layer).unwrap_or(self.layer)
    }

    #[inline]
    pub fn find_override(&self, view: ViewId) -> Option<&ViewOverride> {
        self.overrides.iter().find(|entry| entry.view == view)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Owner {
    #[default]
    None,
    Node(NodeId),
    View(ViewId),
}

/// The storage or view that last contained an interactor. Closing it frees the interactor, even if a callback
/// retains the handle.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum LastOwner {
    #[default]
    None,
    Storage(StorageId),
    View(ViewId),
}

#[derive(Default)]
pub(crate) struct InteractorRecord {
    pub pattern: Option<Pattern>,
    pub configs: ConfigStack,
    pub state_index: usize,
    pub owner: Owner,
    pub is_disabled: bool,
    pub is_multi_pointer: bool,
    /// False if the interactor is the grab owner of no view, which saves a scan of all views after each transition.
    pub may_own_grab: bool,
    /// False if the interactor has never set a cursor.
    pub may_own_cursor: bool,
    /// The listener that was notified of the grab, and must be notified if the grab is revoked.
    pub grab_listener: Option<(ViewId, Rc<dyn StorageListener>)>,
    pub gesture: Option<OpenGesture>,
    pub jobs: JobQueue,
    pub conditions: Callbacks<bool>,
    pub actions: Callbacks<()>,
    /// `None` until the first subscription, so that most interactors allocate no list.
    pub state_listeners: Option<Subscribers<StateListener>>,
    pub index_entry: Option<IndexEntry>,
    /// The order of registration.
    pub serial: u64,
    /// The layer among a view's tools. On a node, the node's layer applies instead.
    pub layer: i32,
    pub custom_name: Option<Name>,
    pub properties: BTreeMap<String, Name>,
    pub last_owner: LastOwner,
    pub guard: Weak<InteractorGuard>,
}

impl InteractorRecord {
    pub fn current_state(&self) -> Option<&State> {
        Some(&self.pattern.as_ref()?.states()[self.state_index])
    }

    pub fn start_index(&self) -> usize {
        self.pattern.as_ref().map_or(0, Pattern::start)
    }

    pub fn is_grabbing(&self) -> bool {
        self.may_own_grab && self.current_state().is_some_and(|state| state.mode == StateMode::GrabInput)
    }

    pub fn name(&self) -> Option<&Name> {
        self.custom_name.as_ref().or(self.pattern.as_ref().map(Pattern::name))
    }

    #[inline]
    pub fn node(&self) -> Option<NodeId> {
        if let Owner::Node(node) = self.owner { Some(node) } else { None }
    }

    pub fn tool_view(&self) -> Option<ViewId> {
        if let Owner::View(view) = self.owner { Some(view) } else { None }
    }
}

#[derive(Default)]
pub(crate) struct ViewRecord {
    pub storage: Option<DataStorage>,
    pub tool_index: IndexId,
    /// In order of registration.
    pub tools: Vec<InteractorId>,
    pub host: Option<Rc<dyn Host>>,
    pub fallback: Option<Rc<dyn Fallback>>,
    pub rewriter: Option<Rc<Rewriter>>,
    pub observers: Observers,
    /// The interactor that last entered a `GRAB_INPUT` or `PREFER_INPUT` state and is still in one.
    pub grab_owner: Option<InteractorId>,
    pub captures: Captures,
    pub forwarded_presses: ForwardedPresses,
    pub touch: TouchState,
    pub cursor: CursorState,
    pub routing: RoutingState,
    pub pointer_position: Point,
    pub is_pointer_inside: bool,
    /// The number of events that are being dispatched in this view.
    pub dispatch_depth: u32,
    /// For the private view of an observing pattern: the view of the event being observed.
    pub mirrored_view: Option<ViewId>,
    pub guard: Weak<ViewGuard>,
}

impl ViewRecord {
    #[inline]
    pub fn storage_id(&self) -> Option<StorageId> {
        self.storage.as_ref().map(DataStorage::id)
    }

    /// Whether `interactor` takes part in the routing of this view, whose id is `id`.
    #[inline(always)]
    pub fn shows_interactor(
        &self,
        id: ViewId,
        interactor: &InteractorRecord,
        nodes: &SlotMap<NodeId, NodeRecord>,
    ) -> bool {
        let is_present = match interactor.owner {
            Owner::None => false,
            Owner::View(owner) => owner == id,
            Owner::Node(node) => {
                nodes.get(node).is_some_and(|node| Some(node.storage) == self.storage_id() && node.is_visible_in(id))
            }
        };
        is_present && !interactor.is_disabled && !self.routing.disables_interactor(interactor)
    }

    /// The capture owners, then the grab owner.
    pub fn input_owners(&self) -> impl Iterator<Item = InteractorId> {
        self.captures.iter().map(|capture| capture.owner).chain(self.grab_owner)
    }
}
