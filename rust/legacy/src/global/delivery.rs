//! Delivers one event to the listeners and interactors, in the order of MITK 2013.

use relais_base::CallbackResult;

use super::{Delivery, GLOBAL_MACHINE_NAME, MachineList, NotificationPolicy, Registry};
use crate::{LegacyMachine, StateEvent, codes};

/// Under [`NotificationPolicy::InformOne`], a listener needs a higher relevance than this.
const LISTENER_RELEVANCE_THRESHOLD: f32 = 0.5;

type SendFn = fn(&LegacyMachine, &StateEvent) -> CallbackResult<bool>;

pub(super) struct DeliveryPass<'a> {
    registry: &'a Registry,
    event: &'a StateEvent,
    is_enabled: &'a dyn Fn(&LegacyMachine) -> bool,
    send_event: SendFn,
    takers: Vec<LegacyMachine>,
}

impl<'a> DeliveryPass<'a> {
    pub(super) fn new(
        registry: &'a Registry,
        event: &'a StateEvent,
        is_enabled: &'a dyn Fn(&LegacyMachine) -> bool,
        send_event: SendFn,
    ) -> Self {
        Self { registry, event, is_enabled, send_event, takers: Vec::new() }
    }

    pub(super) fn run(mut self) -> CallbackResult<Delivery> {
        let action_ids = self.advance_global_machine()?;
        let mut handled = action_ids.is_some();
        for action_id in action_ids.unwrap_or_default() {
            match action_id {
                codes::ACTION_INFORM_LISTENERS => handled &= self.inform_listeners()?,
                codes::ACTION_ASK_INTERACTORS => self.ask_interactors()?,
                _ => {}
            }
        }
        Ok(Delivery { id: Some(self.event.id), handled, takers: self.takers })
    }

    /// Returns the action IDs of the machine `global` for the event, or `None` if it declines the event.
    fn advance_global_machine(&self) -> CallbackResult<Option<Vec<i32>>> {
        let behavior = self.registry.behavior.borrow();
        if !behavior.has_machine(GLOBAL_MACHINE_NAME) {
            return Ok(Some(vec![codes::ACTION_INFORM_LISTENERS, codes::ACTION_ASK_INTERACTORS]));
        }
        let machine = behavior.machine(GLOBAL_MACHINE_NAME)?;
        let state = &machine.states[self.registry.global_state_index.get().unwrap_or(machine.start)];
        let Some((target, actions)) = state.resolve_event(self.event.id) else { return Ok(None) };
        self.registry.global_state_index.set(Some(target));
        Ok(Some(actions.iter().map(|action| action.id).collect()))
    }

    fn inform_listeners(&mut self) -> CallbackResult<bool> {
        let listeners = &self.registry.listeners;
        match self.registry.policy.get() {
            NotificationPolicy::InformMultiple => self.offer_to_all(listeners, listeners).map(|_| true),
            NotificationPolicy::InformOne => match self.rank_machines(listeners, LISTENER_RELEVANCE_THRESHOLD)?.first()
            {
                Some(best) if listeners.contains(best) => self.offer_to(best),
                Some(_) | None => Ok(false),
            },
        }
    }

    fn ask_interactors(&mut self) -> CallbackResult {
        let interactors = &self.registry.interactors;
        if !self.offer_to_all(&self.registry.selected, interactors)? {
            let snapshot = interactors.snapshot();
            for machine in self.rank_machines(interactors, 0.0)? {
                if interactors.still_contains(&snapshot, &machine) && self.offer_to(&machine)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Offers the event to the current members of `list`, except those that a callback removes from `registered`.
    fn offer_to_all(&mut self, list: &MachineList, registered: &MachineList) -> CallbackResult<bool> {
        let snapshot = registered.snapshot();
        let mut is_taken = false;
        for machine in list.snapshot().iter() {
            if registered.still_contains(&snapshot, machine) && (self.is_enabled)(machine) {
                is_taken |= self.offer_to(machine)?;
            }
        }
        Ok(is_taken)
    }

    fn offer_to(&mut self, machine: &LegacyMachine) -> CallbackResult<bool> {
        let is_taken = (self.send_event)(machine, self.event)?;
        if is_taken {
            self.takers.push(machine.clone());
        }
        Ok(is_taken)
    }

    /// The machines with a relevance above `threshold`, by decreasing relevance and then in order of registration.
    fn rank_machines(&self, list: &MachineList, threshold: f32) -> CallbackResult<Vec<LegacyMachine>> {
        let snapshot = list.snapshot();
        let mut ranking = Vec::new();
        for machine in snapshot.iter() {
            if list.still_contains(&snapshot, machine) && (self.is_enabled)(machine) {
                let relevance = machine.can_handle_event(self.event)?;
                if relevance > threshold {
                    ranking.push((relevance, machine.clone()));
                }
            }
        }
        ranking.sort_by(|(left, _), (right, _)| right.total_cmp(left));
        Ok(ranking.into_iter().map(|(_, machine)| machine).collect())
    }
}
