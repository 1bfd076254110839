use std::rc::Rc;

use relais_base::Subscription;

use crate::registry::Registry;
use crate::registry::callbacks::Callback;
use crate::registry::config_stack::ConfigStack;
use crate::registry::records::{InteractorRecord, Owner};
use crate::{
    CallbackResult, Config, Context, Cursor, Error, Event, InteractorId, Name, Node, OVER_NODE, Pattern, ViewId,
};

/// A running state machine: a pattern, a config, and the callbacks for its actions and conditions. They can be set
/// in any order, before or after the interactor is assigned to a node or a view.
///
/// Its node or view owns it, so dropping the handle deletes nothing. While it has neither, it lives as long as a
/// handle from [`Interactor::new`] does.
#[derive(Clone)]
pub struct Interactor {
    registry: Registry,
    id: InteractorId,
    _guard: Option<Rc<InteractorGuard>>,
}

pub(crate) struct InteractorGuard {
    registry: Registry,
    id: InteractorId,
}

impl Drop for InteractorGuard {
    fn drop(&mut self) {
        if self
            .registry
            .with_state(|state| state.interactors.get(self.id).is_some_and(|record| record.owner == Owner::None))
        {
            self.registry.destroy_interactor(self.id);
        }
    }
}

impl Default for Interactor {
    fn default() -> Self {
        Self::new()
    }
}

impl Interactor {
    /// Creates an interactor with no pattern.
    pub fn new() -> Self {
        Self::from_record(InteractorRecord::default())
    }

    /// Creates an interactor in the start state of `pattern`.
    pub fn with(pattern: &Pattern, config: &Config) -> Self {
        Self::from_record(InteractorRecord {
            pattern: Some(pattern.clone()),
            state_index: pattern.start(),
            configs: ConfigStack::new(config),
            ..InteractorRecord::default()
        })
    }

    fn from_record(record: InteractorRecord) -> Self {
        let registry = Registry::current();
        let guard = Rc::new_cyclic(|guard| {
            let id = registry
                .with_state(|state| state.interactors.insert(InteractorRecord { guard: guard.clone(), ..record }));
            InteractorGuard { registry: registry.clone(), id }
        });
        Self { registry, id: guard.id, _guard: Some(guard) }
    }

    /// Creates a handle that does not keep the interactor alive.
    pub(crate) fn new_non_owning(registry: &Registry, id: InteractorId) -> Self {
        Self { registry: registry.clone(), id, _guard: None }
    }

    /// Finds an interactor of this thread.
    pub fn from_id(id: impl Into<InteractorId>) -> Result<Self, Error> {
        let interactor = Self { registry: Registry::current(), id: id.into(), _guard: None };
        interactor.registry.check_id(interactor.id, "Interactor::from_id", "id")?;
        Ok(interactor)
    }

    /// The id, which stays readable after the interactor is removed.
    pub fn id(&self) -> InteractorId {
        self.id
    }

    /// Whether the interactor still exists, and its node, if any, has not been removed.
    pub fn is_valid(&self) -> bool {
        self.node().is_ok_and(|node| node.is_none_or(|node| node.is_valid()))
    }

    /// The name that explanations show and by which a view disables it. The default is the pattern's name.
    pub fn name(&self) -> Result<Name, Error> {
        self.with_record("Interactor::name", |record| record.name().cloned().unwrap_or_default())
    }

    /// Sets the name. An empty `name` restores the default.
    pub fn set_name(&self, name: &str) -> Result<(), Error> {
        self.check_exists("Interactor::set_name")?;
        let name = (!name.is_empty()).then(|| name.into());
        self.registry.with_state(|state| state.edit_and_reindex(self.id, |record| record.custom_name = name));
        self.registry.revalidate_interactor(self.id);
        Ok(())
    }

    /// The node that owns the interactor.
    pub fn node(&self) -> Result<Option<Node>, Error> {
        self.with_record("Interactor::node", |record| record.node().map(|node| Node::new(&self.registry, node)))
    }

    /// The pattern.
    pub fn pattern(&self) -> Result<Option<Pattern>, Error> {
        self.with_record("Interactor::pattern", |record| record.pattern.clone())
    }

    /// Cancels the gesture or grab in progress, and starts `pattern`, which may be `None`. The callbacks stay bound.
    pub fn set_pattern<'a>(&self, pattern: impl Into<Option<&'a Pattern>>) -> Result<(), Error> {
        const CALL: &str = "Interactor::set_pattern";
        let pattern = pattern.into().cloned();
        if self.with_record(CALL, |record| record.pattern == pattern)? {
            return Ok(());
        }
        self.reset()?;
        // The cancel may have removed the interactor, or begun another gesture.
        let node = self.with_record(CALL, |record| record.node())?;
        self.registry.with_state(|state| {
            state.schedule_restart(self.id, node);
            state.edit_and_reindex(self.id, |record| {
                record.pattern = pattern;
                record.state_index = record.start_index();
            });
        });
        self.registry.run_pending_jobs(self.id);
        self.registry.notify_state_listeners(self.id, ViewId::default());
        Ok(())
    }

    /// The config in effect, including its stack and its rebindings.
    pub fn config(&self) -> Result<Config, Error> {
        self.with_record("Interactor::config", |record| record.configs.effective().clone())
    }

    /// Replaces the stack of configs. Rebindings stay on top.
    pub fn set_config(&self, config: &Config) -> Result<(), Error> {
        self.check_exists("Interactor::set_config")?;
        self.registry.with_state(|state| state.set_base_config(self.id, config.clone()));
        Ok(())
    }

    /// Pushes `config` onto the stack.
    pub fn add_config(&self, config: &Config) -> Result<(), Error> {
        let base = self.with_record("Interactor::add_config", |record| record.configs.base().clone())?;
        self.set_config(&Config::stack([&base, config]))
    }

    /// Puts `config` on top until the result is dropped. Several rebindings may be dropped in any order. Both changes
    /// are deferred until the end of the interactor's gesture.
    pub fn rebind(&self, config: &Config) -> Result<Subscription, Error> {
        self.check_exists("Interactor::rebind")?;
        let Self { registry, id, .. } = self.clone();
        let key = registry.with_state(|state| state.next_serial());
        registry.with_state(|state| state.set_rebinding(id, key, Some(config.clone())));
        Ok(Subscription::new(move || registry.with_state(|state| state.set_rebinding(id, key, None))))
    }

    /// The value from [`Interactor::set_property`], or else the config's `<param>`.
    pub fn property(&self, name: &str) -> Result<Option<Name>, Error> {
        self.with_record("Interactor::property", |record| {
            record.properties.get(name).or(record.configs.effective().param(name)).cloned()
        })
    }

    /// Sets a property, which overrides the config's `<param>` of that name.
    pub fn set_property(&self, name: &str, value: &str) -> Result<(), Error> {
        self.with_record("Interactor::set_property", |record| _ = record.properties.insert(name.into(), value.into()))
    }

    /// The name of the current state, or an empty name if there is no pattern.
    pub fn state(&self) -> Result<Name, Error> {
        self.with_record("Interactor::state", |record| {
            record.current_state().map(|state| state.name.clone()).unwrap_or_default()
        })
    }

    /// Enters the state `name` without a transition or actions. Its mode applies as after a transition.
    pub fn set_state(&self, name: &str) -> Result<(), Error> {
        let state_index =
            self.with_record("Interactor::set_state", |record| record.pattern.as_ref()?.find_state(name))?;
        let state_index = state_index.ok_or_else(|| Error::UnknownState(name.into()))?;
        self.registry.force_state(self.id, ViewId::default(), state_index);
        self.registry.notify_if_grab_lost(self.id, false);
        Ok(())
    }

    /// Cancels the gesture or grab in progress, and returns to the start state.
    pub fn reset(&self) -> Result<(), Error> {
        let node = self.with_record("Interactor::reset", |record| record.node())?;
        self.registry.with_state(|state| state.schedule_restart(self.id, node));
        self.registry.run_pending_jobs(self.id);
        Ok(())
    }

    /// Whether the interactor has captured a pointer.
    pub fn is_in_gesture(&self) -> Result<bool, Error> {
        self.with_record("Interactor::is_in_gesture", |record| record.gesture.is_some())
    }

    /// Whether the interactor is the grab owner of a view, in a `GRAB_INPUT` state.
    pub fn is_grabbing(&self) -> Result<bool, Error> {
        self.with_record("Interactor::is_grabbing", |record| record.is_grabbing())
    }

    /// Whether the interactor takes part in routing.
    pub fn is_enabled(&self) -> Result<bool, Error> {
        self.with_record("Interactor::is_enabled", |record| !record.is_disabled)
    }

    /// Disabling has the effect of hiding the interactor in every view, while its node stays visible.
    pub fn set_enabled(&self, enabled: bool) -> Result<(), Error> {
        self.with_record("Interactor::set_enabled", |record| record.is_disabled = !enabled)?;
        self.registry.revalidate_interactor(self.id);
        let listener = self.registry.with_state(|state| {
            let view = state.interactors.get(self.id)?.tool_view()?;
            Some((view, state.get_view_storage(view)?.listener.clone()?))
        });
        if let Some((view, listener)) = listener {
            self.registry.call_listener(view, || listener.tool_enabled_changed(self.id));
        }
        Ok(())
    }

    /// The layer among a view's tools.
    pub fn layer(&self) -> Result<i32, Error> {
        self.with_record("Interactor::layer", |record| record.layer)
    }

    /// Sets the layer among a view's tools. On a node, the node's layer applies instead.
    pub fn set_layer(&self, layer: i32) -> Result<(), Error> {
        self.check_exists("Interactor::set_layer")?;
        self.registry.with_state(|state| state.edit_and_reindex(self.id, |record| record.layer = layer));
        Ok(())
    }

    /// Whether the interactor is offered the events of other pointers and views during a gesture.
    pub fn is_multi_pointer(&self) -> Result<bool, Error> {
        self.with_record("Interactor::is_multi_pointer", |record| record.is_multi_pointer)
    }

    /// Requests the events of other pointers and views during a gesture, as a pinch needs. The gesture then lasts until
    /// the last pointer is released.
    pub fn set_multi_pointer(&self, multi_pointer: bool) -> Result<(), Error> {
        self.with_record("Interactor::set_multi_pointer", |record| record.is_multi_pointer = multi_pointer)
    }

    /// Binds the action `name`, replacing its previous callback.
    pub fn on_action(&self, name: &str, action: impl Fn(&Context<'_>) + 'static) -> Result<(), Error> {
        let callback = move |context: &Context<'_>| {
            action(context);
            Ok(())
        };
        self.bind_action("Interactor::on_action", Some(name), Some(Rc::new(callback)))
    }

    /// Binds an action that can fail. A failure is reported, and skips the remaining actions of the transition.
    pub fn try_on_action(
        &self,
        name: &str,
        action: impl Fn(&Context<'_>) -> CallbackResult + 'static,
    ) -> Result<(), Error> {
        self.bind_action("Interactor::try_on_action", Some(name), Some(Rc::new(action)))
    }

    /// Binds every action that has no specific callback. [`Context::name`] distinguishes them.
    pub fn on_any_action(&self, action: impl Fn(&Context<'_>) -> CallbackResult + 'static) -> Result<(), Error> {
        self.bind_action("Interactor::on_any_action", None, Some(Rc::new(action)))
    }

    /// Unbinds the action `name`.
    pub fn unbind_action(&self, name: &str) -> Result<(), Error> {
        self.bind_action("Interactor::unbind_action", Some(name), None)
    }

    /// Binds the condition `name`, replacing its previous callback.
    pub fn on_condition(&self, name: &str, condition: impl Fn(&Context<'_>) -> bool + 'static) -> Result<(), Error> {
        self.bind_condition(
            "Interactor::on_condition",
            Some(name),
            Some(Rc::new(move |context| Ok(condition(context)))),
        )
    }

    /// Binds a condition that can fail. A failure is reported, and fails the transition even if the condition is inverted.
    pub fn try_on_condition(
        &self,
        name: &str,
        condition: impl Fn(&Context<'_>) -> CallbackResult<bool> + 'static,
    ) -> Result<(), Error> {
        self.bind_condition("Interactor::try_on_condition", Some(name), Some(Rc::new(condition)))
    }

    /// Binds every condition that has no specific callback.
    pub fn on_any_condition(
        &self,
        condition: impl Fn(&Context<'_>) -> CallbackResult<bool> + 'static,
    ) -> Result<(), Error> {
        self.bind_condition("Interactor::on_any_condition", None, Some(Rc::new(condition)))
    }

    /// Unbinds the condition `name`.
    pub fn unbind_condition(&self, name: &str) -> Result<(), Error> {
        self.bind_condition("Interactor::unbind_condition", Some(name), None)
    }

    /// Calls `listener` with the name of each new state, before the transition's actions run.
    pub fn on_state_changed(
        &self,
        listener: impl Fn(&str) -> CallbackResult + 'static,
    ) -> Result<relais_base::Subscription, Error> {
        self.with_record("Interactor::on_state_changed", |record| {
            record.state_listeners.get_or_insert_default().subscribe(Rc::new(listener))
        })
    }

    /// Offers `event` to this interactor only, immediately, even from inside one of its actions. Nothing is captured
    /// and no observer is notified. Returns whether the interactor took the event.
    pub fn feed(&self, event: Event) -> Result<bool, Error> {
        let tool_view = self.with_record("Interactor::feed", |record| record.tool_view())?;
        let view = self.registry.with_state(|state| state.queue.get_running_view(self.id)).or(tool_view);
        Ok(self.registry.feed_event(view.unwrap_or_default(), self.id, event))
    }

    /// As [`Context::set_cursor`], outside a callback.
    pub fn set_cursor(&self, view: ViewId, cursor: Option<Cursor>) -> Result<(), Error> {
        self.check_exists("Interactor::set_cursor")?;
        self.registry.set_cursor(view, cursor, Some(self.id));
        Ok(())
    }

    /// Cancels the interactor and removes it from its node or view.
    pub fn detach(&self) -> Result<(), Error> {
        self.check_exists("Interactor::detach")?;
        self.registry.detach_interactor(self.id);
        Ok(())
    }

    /// Cancels the interactor and frees it with its callbacks. Called from one of its actions, this skips the rest.
    pub fn remove(&self) -> Result<(), Error> {
        self.check_exists("Interactor::remove")?;
        self.registry.destroy_interactor(self.id);
        Ok(())
    }

    fn bind_action(&self, call: &'static str, name: Option<&str>, action: Option<Callback<()>>) -> Result<(), Error> {
        self.with_record(call, |record| record.actions.replace(name, action)).map(drop)
    }

    fn bind_condition(
        &self,
        call: &'static str,
        name: Option<&str>,
        condition: Option<Callback<bool>>,
    ) -> Result<(), Error> {
        if name == Some(OVER_NODE) {
            return Err(Error::BuiltInCondition { call });
        }
        self.with_record(call, |record| record.conditions.replace(name, condition)).map(drop)
    }

    fn check_exists(&self, call: &'static str) -> Result<(), Error> {
        self.with_record(call, |_| ())
    }

    fn with_record<R>(&self, call: &'static str, access: impl FnOnce(&mut InteractorRecord) -> R) -> Result<R, Error> {
        self.registry.with_record(self.id, call, access)
    }
}
