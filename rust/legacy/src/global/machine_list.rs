//! A copy-on-write list of machines, which callbacks may modify during an iteration over a snapshot.

use std::cell::RefCell;
use std::rc::Rc;

use crate::LegacyMachine;

#[derive(Default)]
pub(super) struct MachineList(RefCell<Rc<Vec<LegacyMachine>>>);

impl MachineList {
    pub(super) fn snapshot(&self) -> Rc<Vec<LegacyMachine>> {
        self.0.borrow().clone()
    }

    /// Whether a member of `snapshot` is still in the list. This takes constant time while the list is unchanged.
    pub(super) fn still_contains(&self, snapshot: &Rc<Vec<LegacyMachine>>, machine: &LegacyMachine) -> bool {
        Rc::ptr_eq(snapshot, &self.0.borrow()) || self.contains(machine)
    }

    pub(super) fn contains(&self, machine: &LegacyMachine) -> bool {
        self.0.borrow().contains(machine)
    }

    pub(super) fn insert(&self, machine: &LegacyMachine) {
        if !self.contains(machine) {
            Rc::make_mut(&mut self.0.borrow_mut()).push(machine.clone());
        }
    }

    /// Returns whether `machine` was in the list. The caller's handle keeps it alive, so no destructor of a callback
    /// runs during the borrow.
    pub(super) fn remove(&self, machine: &LegacyMachine) -> bool {
        let was_member = self.contains(machine);
        if was_member {
            Rc::make_mut(&mut self.0.borrow_mut()).retain(|member| member != machine);
        }
        was_member
    }
}
