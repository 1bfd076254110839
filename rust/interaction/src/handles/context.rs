use std::ops::Deref;

use kurbo::Point;

use crate::registry::Registry;
use crate::registry::ids::RecordId;
use crate::{Cursor, Dispatcher, Error, Event, Interactor, InteractorId, Name, Node, NodeId, ViewId, WorldPoint};

/// The argument of an action or a condition. It dereferences to the [`Event`].
pub struct Context<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) event: &'a Event,
    pub(crate) original_event: &'a Event,
    pub(crate) view: ViewId,
    pub(crate) interactor: InteractorId,
    pub(crate) node: Option<NodeId>,
    pub(crate) name: &'a Name,
    pub(crate) params: &'a [(Name, Name)],
}

impl Deref for Context<'_> {
    type Target = Event;

    #[inline]
    fn deref(&self) -> &Event {
        self.event
    }
}

impl<'a> Context<'a> {
    /// The event in the form that matched. When a capture owner is offered a move or release again, it has the buttons and
    /// modifiers of the press.
    pub fn event(&self) -> &'a Event {
        self.event
    }

    /// The event as it arrived, with the modifiers that are really held.
    pub fn original_event(&self) -> &'a Event {
        self.original_event
    }

    /// The name of the action or condition.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// A `<param>` of the action.
    pub fn param(&self, name: &str) -> Option<&'a str> {
        self.params.iter().rfind(|(key, _)| key.as_str() == name).map(|(_, value)| value.as_str())
    }

    /// All `<param>` elements of the action, as names and values.
    pub fn params(&self) -> &'a [(Name, Name)] {
        self.params
    }

    /// The id of the view in which the event happened.
    pub fn view_id(&self) -> ViewId {
        self.registry.with_state(|state| state.resolve_view(self.view))
    }

    /// The dispatcher of that view.
    pub fn dispatcher(&self) -> Result<Dispatcher, Error> {
        let view = self.view_id();
        Dispatcher::from_id(view).map_err(|_| view.to_stale_error("Context::dispatcher", "self"))
    }

    /// The id of the interactor.
    pub fn interactor_id(&self) -> InteractorId {
        self.interactor
    }

    /// The interactor.
    pub fn interactor(&self) -> Interactor {
        Interactor::new_non_owning(self.registry, self.interactor)
    }

    /// The id of the interactor's node. During a cancel it is the node that the interactor is leaving.
    pub fn node_id(&self) -> Option<NodeId> {
        self.node
    }

    /// That node.
    pub fn node(&self) -> Option<Node> {
        self.node.map(|node| Node::new(self.registry, node))
    }

    /// Maps a display position of this view, such as a touch point's, to the world.
    pub fn to_world(&self, position: Point) -> WorldPoint {
        let mut event = Event::hover(position);
        self.registry.fill_positions(self.view, &mut event);
        event.world_position()
    }

    /// Queues an event, to be routed in this view after the current one.
    pub fn post(&self, event: Event) {
        self.registry.post_event(self.view_id(), event);
    }

    /// Sets the view's cursor, or with `None` restores it. A cancel, or hiding or removing the interactor, restores
    /// it too.
    pub fn set_cursor(&self, cursor: impl Into<Option<Cursor>>) {
        self.registry.set_cursor(self.view_id(), cursor.into(), Some(self.interactor));
    }
}
