use std::cell::RefCell;
use std::rc::Rc;

use crate::dispatch::touch::is_touch_pointer;
use crate::registry::Registry;
use crate::registry::ids::RecordId;
use crate::registry::records::{Owner, Rewriter, ViewRecord};
use crate::{
    CallbackResult, Cursor, DataStorage, Error, Event, EventClass, Explanation, Fallback, Host, Interactor,
    InteractorId, Origin, Outcome, PointerId, Routing, Scope, ViewId,
};

/// Routes one view's events among the interactors of its [`DataStorage`] and its tools. It lives until it is closed or
/// its last handle is dropped.
#[derive(Clone)]
pub struct Dispatcher(Rc<ViewGuard>);

pub(crate) struct ViewGuard {
    registry: Registry,
    id: ViewId,
}

impl Drop for ViewGuard {
    fn drop(&mut self) {
        self.registry.close_view(self.id);
    }
}

impl Dispatcher {
    /// Creates a view of `storage`.
    pub fn new(storage: &DataStorage) -> Result<Self, Error> {
        let dispatcher = Self::detached();
        dispatcher.registry().check_id(storage.id(), "Dispatcher::new", "storage")?;
        dispatcher.registry().set_view_storage(dispatcher.id(), Some(storage));
        Ok(dispatcher)
    }

    /// Creates a view with no storage.
    pub fn detached() -> Self {
        let registry = Registry::current();
        Self(Rc::new_cyclic(|guard| {
            let id = registry.with_state(|state| {
                let tool_index = state.indexes.insert(Default::default());
                state.views.insert(ViewRecord { tool_index, guard: guard.clone(), ..ViewRecord::default() })
            });
            ViewGuard { registry, id }
        }))
    }

    /// Finds a view of this thread.
    #[inline]
    pub fn from_id(id: impl Into<ViewId>) -> Result<Self, Error> {
        let id = id.into();
        let guard = Registry::current().with_state(|state| state.views.get(id)?.guard.upgrade());
        guard.map(Self).ok_or_else(|| id.to_stale_error("Dispatcher::from_id", "id"))
    }

    /// The id, which stays readable after the view is closed.
    #[inline]
    pub fn id(&self) -> ViewId {
        self.0.id
    }

    /// Whether the view has not been closed.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.read_if_open(|_| ()).is_some()
    }

    /// Routes `event` immediately, and then the events that its actions posted. A closed view leaves every event to
    /// the host.
    pub fn dispatch(&self, mut event: Event) -> Outcome {
        self.registry().dispatch_input(self.id(), &mut event)
    }

    /// Dispatches `event` and returns its explanation, followed by those of the events that it caused.
    pub fn explain(&self, event: Event) -> Result<Vec<Explanation>, Error> {
        self.check_open("Dispatcher::explain")?;
        let collected = Rc::new(RefCell::new(Vec::new()));
        let sink = Rc::clone(&collected);
        let _subscription = self.scope().on_explanation(move |explanation| {
            sink.borrow_mut().push(explanation.clone());
            Ok(())
        })?;
        self.dispatch(event);
        let mut explanations = collected.take();
        // Input that arrived in a modal loop finished, and was explained, before the event that opened the loop.
        let index = explanations.iter().rposition(|explanation| explanation.origin == Origin::Input).unwrap_or(0);
        explanations.rotate_left(index);
        Ok(explanations)
    }

    /// Queues `event` behind the one being dispatched, or routes it immediately if there is none. A posted event
    /// reaches neither the fallback nor the host.
    pub fn post(&self, event: Event) {
        self.registry().post_event(self.id(), event);
    }

    /// As [`Interactor::feed`], in this view. Under [`Routing::Shadow`] it changes the shadow state and runs no actions.
    pub fn feed(&self, interactor: &Interactor, event: Event) -> Result<bool, Error> {
        self.check_open("Dispatcher::feed")?;
        self.registry().check_id(interactor.id(), "Dispatcher::feed", "interactor")?;
        Ok(self.registry().feed_event(self.id(), interactor.id(), event))
    }

    /// Cancels every gesture in this view, after it lost its pointer grab or its window was deactivated.
    pub fn interrupt(&self) -> Outcome {
        self.registry().interrupt_view(self.id(), |_| true)
    }

    /// Whether a pattern in this view has a transition for exactly `class`.
    pub fn listens_for(&self, class: EventClass) -> bool {
        self.registry().with_state(|state| {
            let groups = state.get_view_indexes(self.id()).flat_map(|index| state.indexes[index].groups());
            let states = groups.flat_map(|(_, group)| group.pattern().states());
            states.flat_map(|state| &state.transitions).any(|transition| transition.class == Some(class))
        })
    }

    /// Cancels the gestures of fingers.
    pub fn cancel_touch(&self) -> Outcome {
        self.registry().interrupt_view(self.id(), is_touch_pointer)
    }

    /// The storage that the view shows.
    pub fn storage(&self) -> Result<Option<DataStorage>, Error> {
        self.with_record("Dispatcher::storage", |view| view.storage.clone())
    }

    /// Cancels the view's gestures and switches to `storage`. The view keeps its tools.
    pub fn set_storage(&self, storage: Option<&DataStorage>) -> Result<(), Error> {
        self.check_open("Dispatcher::set_storage")?;
        if let Some(storage) = storage {
            self.registry().check_id(storage.id(), "Dispatcher::set_storage", "storage")?;
        }
        self.registry().set_view_storage(self.id(), storage);
        Ok(())
    }

    /// Sets the provider of picking, coordinates and the cursor.
    pub fn set_host(&self, mut host: Option<Rc<dyn Host>>) -> Result<(), Error> {
        self.with_record("Dispatcher::set_host", |view| std::mem::swap(&mut view.host, &mut host))
    }

    /// Sets the receiver of the input that no interactor takes. The previous one gets a release for each of its presses.
    pub fn set_fallback(&self, fallback: Option<Rc<dyn Fallback>>) -> Result<(), Error> {
        self.check_open("Dispatcher::set_fallback")?;
        self.registry().set_fallback(self.id(), fallback);
        Ok(())
    }

    /// Lets `rewriter` change each event before it is routed, for example to snap it. If it changes only the display
    /// position, the world position is recomputed.
    pub fn set_rewriter(&self, rewriter: impl Fn(&mut Event) -> CallbackResult + 'static) -> Result<(), Error> {
        let rewriter: Rc<Rewriter> = Rc::new(rewriter);
        self.with_record("Dispatcher::set_rewriter", |view| view.rewriter.replace(rewriter)).map(drop)
    }

    /// Removes the rewriter.
    pub fn clear_rewriter(&self) -> Result<(), Error> {
        self.with_record("Dispatcher::clear_rewriter", |view| view.rewriter.take()).map(drop)
    }

    /// Adds `tool` to this view's tools, which rank below the interactors on nodes.
    pub fn add_tool(&self, tool: &Interactor) -> Result<(), Error> {
        self.check_open("Dispatcher::add_tool")?;
        self.registry().with_state(|state| {
            if state.require_record(tool.id(), "Dispatcher::add_tool", "tool")?.owner != Owner::View(self.id()) {
                state.set_owner(tool.id(), Owner::View(self.id()));
            }
            Ok::<_, Error>(())
        })?;
        self.registry().finish_owner_change(tool.id());
        Ok(())
    }

    /// Cancels `tool` and removes it from this view. Returns whether it was one of the view's tools.
    pub fn remove_tool(&self, tool: &Interactor) -> Result<bool, Error> {
        let is_present = self.with_record("Dispatcher::remove_tool", |view| view.tools.contains(&tool.id()))?;
        if is_present {
            self.registry().detach_interactor(tool.id());
        }
        Ok(is_present)
    }

    /// The tools, in order of registration.
    pub fn tools(&self) -> Result<Vec<Interactor>, Error> {
        self.with_record("Dispatcher::tools", |view| view.tools.iter().map(|&id| self.create_handle(id)).collect())
    }

    /// Every interactor of the view that has a pattern, including hidden ones, by layer and then by registration.
    pub fn interactors(&self) -> Vec<Interactor> {
        let ids = self.registry().with_state(|state| state.list_ranked_interactors(self.id()));
        ids.into_iter().map(|id| self.create_handle(id)).collect()
    }

    /// Whether a tool of the view or an interactor of its storage is called `name`.
    pub fn has_interactor_named(&self, name: &str) -> bool {
        let name = name.into();
        self.registry()
            .with_state(|state| state.get_view_indexes(self.id()).any(|index| state.indexes[index].has_name(&name)))
    }

    /// The interactor that has captured `pointer`.
    pub fn capture_owner(&self, pointer: PointerId) -> Option<Interactor> {
        self.read_if_open(|view| Some(self.create_handle(view.captures.find_for_pointer(pointer)?.owner)))?
    }

    /// Whether an interactor or the fallback owns a gesture, so that the toolkit's pointer grab must be kept.
    pub fn is_claimed(&self) -> bool {
        let is_claimed = |view: &ViewRecord| {
            (!view.captures.is_empty() && !view.routing.is_shadow())
                || view.forwarded_presses.fallback_owns_any_gesture()
        };
        self.read_if_open(is_claimed).unwrap_or(false)
    }

    /// The interactor that last entered a `GRAB_INPUT` or `PREFER_INPUT` state and is still in one.
    pub fn grab_owner(&self) -> Option<Interactor> {
        self.read_if_open(|view| Some(self.create_handle(view.grab_owner?)))?
    }

    /// The cursor that was set.
    pub fn cursor(&self) -> Option<Cursor> {
        self.read_if_open(|view| view.cursor.shape())?
    }

    /// Sets the cursor, or with `None` restores it.
    pub fn set_cursor(&self, cursor: impl Into<Option<Cursor>>) {
        self.registry().set_cursor(self.id(), cursor.into(), None);
    }

    /// The routing in effect.
    pub fn routing(&self) -> Result<Routing, Error> {
        self.with_record("Dispatcher::routing", |view| view.routing.mode())
    }

    /// Changes the routing as soon as no button is down and no event is being dispatched in this view.
    pub fn set_routing(&self, routing: Routing) -> Result<(), Error> {
        self.with_record("Dispatcher::set_routing", |view| view.routing.request_mode(routing))?;
        self.registry().apply_routing_request_if_idle(self.id(), 0);
        Ok(())
    }

    /// Whether the interactors called `name` are currently disabled in this view.
    pub fn is_name_disabled(&self, name: &str) -> bool {
        self.read_if_open(|view| view.routing.is_name_disabled(name)).unwrap_or(false)
    }

    /// Sets whether the present and future interactors called `name` count as hidden in this view. The change is
    /// deferred like that of [`Dispatcher::set_routing`].
    pub fn set_name_disabled(&self, name: &str, is_disabled: bool) -> Result<(), Error> {
        self.with_record("Dispatcher::set_name_disabled", |view| {
            view.routing.request_name_disabled(name, is_disabled)
        })?;
        self.registry().apply_routing_request_if_idle(self.id(), 0);
        Ok(())
    }

    /// The scope in which to observe this view.
    pub fn scope(&self) -> Scope {
        Scope::View(self.id())
    }

    /// Cancels the gestures and grabs in progress, and frees the view's tools, observers and callbacks. It may be
    /// called from a callback, and repeatedly.
    pub fn close(&self) -> Outcome {
        self.registry().close_view(self.id())
    }

    #[inline]
    pub(crate) fn registry(&self) -> &Registry {
        &self.0.registry
    }

    fn create_handle(&self, id: InteractorId) -> Interactor {
        Interactor::new_non_owning(self.registry(), id)
    }

    fn check_open(&self, call: &'static str) -> Result<(), Error> {
        self.with_record(call, |_| ())
    }

    fn with_record<R>(&self, call: &'static str, access: impl FnOnce(&mut ViewRecord) -> R) -> Result<R, Error> {
        self.registry().with_record(self.id(), call, access)
    }

    #[inline]
    fn read_if_open<R>(&self, read: impl FnOnce(&ViewRecord) -> R) -> Option<R> {
        self.registry().with_state(|state| state.views.get(self.id()).map(read))
    }
}
