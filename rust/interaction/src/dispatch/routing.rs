//! A view's routing mode and disabled interactor names, which change only between gestures.

use rustc_hash::FxHashMap;

use crate::registry::Registry;
use crate::registry::records::InteractorRecord;
use crate::{InteractorId, Name, Routing, ViewId};

#[derive(Default)]
pub(crate) struct RoutingState {
    settings: Settings,
    /// Takes effect when the view is next idle.
    requested_settings: Option<Settings>,
    /// Under shadow routing, the state indexes of this view. An absent interactor is in its start state.
    shadow_states: FxHashMap<InteractorId, usize>,
}

#[derive(Clone, Default)]
struct Settings {
    mode: Routing,
    disabled_names: Vec<Name>,
}

impl RoutingState {
    #[inline]
    pub fn mode(&self) -> Routing {
        self.settings.mode
    }

    #[inline]
    pub fn is_shadow(&self) -> bool {
        self.settings.mode == Routing::Shadow
    }

    pub fn is_name_disabled(&self, name: &str) -> bool {
        self.settings.disabled_names.iter().any(|disabled_name| disabled_name.as_str() == name)
    }

    /// Whether the mode or a disabled name excludes `interactor`.
    #[inline]
    pub fn disables_interactor(&self, interactor: &InteractorRecord) -> bool {
        self.settings.mode == Routing::FallbackOnly
            || self.settings.disabled_names.iter().any(|name| Some(name) == interactor.name())
    }

    #[inline]
    pub fn has_request(&self) -> bool {
        self.requested_settings.is_some()
    }

    pub fn request_mode(&mut self, mode: Routing) {
        self.get_or_create_request().mode = mode;
    }

    pub fn request_name_disabled(&mut self, name: &str, is_disabled: bool) {
        let names = &mut self.get_or_create_request().disabled_names;
        names.retain(|disabled_name| disabled_name.as_str() != name);
        if is_disabled {
            names.push(name.into());
        }
    }

    pub fn get_shadow_state(&self, id: InteractorId) -> Option<usize> {
        self.shadow_states.get(&id).copied()
    }

    pub fn set_shadow_state(&mut self, id: InteractorId, state_index: usize) {
        self.shadow_states.insert(id, state_index);
    }

    pub fn reset_shadow_state(&mut self, id: InteractorId) {
        self.shadow_states.remove(&id);
    }

    fn get_or_create_request(&mut self) -> &mut Settings {
        self.requested_settings.get_or_insert_with(|| self.settings.clone())
    }
}

impl Registry {
    /// Applies the requested settings if no button is down and exactly `dispatch_depth` events are in progress in `view`.
    pub fn apply_routing_request_if_idle(&self, view: ViewId, dispatch_depth: u32) {
        let request = self.with_state(|state| {
            let record = state.views.get_mut(view)?;
            let is_idle = record.dispatch_depth == dispatch_depth
                && record.captures.is_empty()
                && !record.forwarded_presses.has_pending_releases();
            Some((record.routing.requested_settings.take_if(|_| is_idle)?, record.routing.is_shadow()))
        });
        let Some((settings, was_shadow)) = request else { return };
        // A real grab owner must be cancelled, with its actions, before the view switches to shadow states.
        if settings.mode == Routing::Shadow && !was_shadow {
            self.apply_routing_settings(view, Settings { mode: Routing::FallbackOnly, ..settings.clone() });
        }
        self.apply_routing_settings(view, settings);
    }

    /// Switches `view` to [`Routing::FallbackOnly`] immediately, and discards any request.
    pub fn disable_interactors(&self, view: ViewId) {
        self.with_state(|state| state.views.get_mut(view)?.routing.requested_settings.take());
        self.apply_routing_settings(view, Settings { mode: Routing::FallbackOnly, disabled_names: Vec::new() });
    }

    fn apply_routing_settings(&self, view: ViewId, settings: Settings) {
        self.with_state(|state| {
            if let Some(record) = state.views.get_mut(view) {
                if record.routing.is_shadow() && settings.mode != Routing::Shadow {
                    record.routing.shadow_states.clear();
                    record.grab_owner = None;
                }
                record.routing.settings = settings;
            }
        });
        self.revalidate_view(view);
    }
}
