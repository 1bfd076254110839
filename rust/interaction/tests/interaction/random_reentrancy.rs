//! Random input while every callback may add, remove, hide, throw, close things or run a modal loop.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};

use proptest::prelude::*;
use proptest::sample::select;
use relais_interaction::*;

use crate::fixture::*;
use crate::reference::{any_event, any_pattern};

#[derive(Clone, Debug)]
enum Operation {
    Nothing,
    Input(Event),
    Touch(u32, TouchPhase),
    Post(Event),
    Mutate(u8, usize),
    Throw,
}

fn any_operation(no_op_weight: u32) -> impl Strategy<Value = (Operation, bool)> {
    let phase = select(vec![TouchPhase::Pressed, TouchPhase::Moved, TouchPhase::Released]);
    let operation = prop_oneof![
        no_op_weight => Just(Operation::Nothing),
        10 => any_event().prop_map(Operation::Input),
        2 => (0..2u32, phase).prop_map(|(id, phase)| Operation::Touch(id, phase)),
        1 => prop_oneof![any_event(), Just(Event::internal(signal::DEACTIVATE_ME))].prop_map(Operation::Post),
        6 => (0..24u8, 0..99usize).prop_map(|(kind, target)| Operation::Mutate(kind, target)),
        1 => Just(Operation::Throw),
    ];
    (operation, prop::bool::weighted(0.2))
}

struct Harness {
    this: Weak<Harness>,
    patterns: [Pattern; 3],
    storage: RefCell<DataStorage>,
    views: RefCell<[Dispatcher; 2]>,
    filter: InputFilter,
    nodes: RefCell<Vec<Node>>,
    callback_operations: RefCell<Vec<(Operation, bool)>>,
    /// Each event is numbered by its timestamp.
    clock: Cell<u64>,
    taken_events: RefCell<HashSet<(u64, PointerId)>>,
    open_gestures: RefCell<HashSet<u64>>,
    errors: Log,
}

struct Hooks(Weak<Harness>, RefCell<HashMap<PointerId, Buttons>>);

impl StorageListener for Hooks {
    fn gesture_began(&self, gesture: GestureInfo) {
        let harness = self.0.upgrade().unwrap();
        assert!(harness.open_gestures.borrow_mut().insert(gesture.id), "a gesture began twice");
    }

    fn gesture_ended(&self, gesture: GestureInfo, _: GestureResult) {
        let harness = self.0.upgrade().unwrap();
        assert!(harness.open_gestures.borrow_mut().remove(&gesture.id), "a gesture ended twice");
        _ = harness.run_next_operation();
    }
}

impl Fallback for Hooks {
    fn handle(&self, event: &Event, _: Handover) -> CallbackResult<bool> {
        self.1.borrow_mut().entry(event.pointer).or_default().set(event.button, event.is_press());
        self.0.upgrade().unwrap().run_next_operation().map(|()| event.timestamp.is_multiple_of(3))
    }
}

impl Drop for Hooks {
    fn drop(&mut self) {
        if let Some(harness) = self.0.upgrade().filter(|_| self.1.borrow().values().any(|held| !held.is_empty())) {
            harness.errors.push("the fallback got a press with no release");
        }
    }
}

impl Harness {
    fn create_hooks(&self) -> Rc<Hooks> {
        Rc::new(Hooks(self.this.clone(), RefCell::default()))
    }

    fn run_next_operation(&self) -> CallbackResult {
        let operation = self.callback_operations.borrow_mut().pop();
        operation.map_or(Ok(()), |operation| self.run_operation(operation))
    }

    fn create_interactor(&self, choice: usize) -> Interactor {
        let interactor = Interactor::with(&self.patterns[choice % 3], &mouse_config());
        interactor.set_multi_pointer(choice.is_multiple_of(4)).unwrap();
        let action_harness = self.this.upgrade().unwrap();
        let condition_harness = action_harness.clone();
        let action = move |event: &Context<'_>| {
            let first = event.timestamp == 0
                || action_harness.taken_events.borrow_mut().insert((event.timestamp, event.pointer));
            assert!(first, "an event was taken twice");
            action_harness.run_next_operation()
        };
        interactor.on_any_action(action).unwrap();
        interactor
            .on_any_condition(move |event| {
                condition_harness.run_next_operation().map(|()| event.timestamp.is_multiple_of(2))
            })
            .unwrap();
        interactor
    }

    fn run_operation(&self, (operation, second_view): (Operation, bool)) -> CallbackResult {
        let view = self.views.borrow()[usize::from(second_view)].clone();
        self.clock.set(self.clock.get() + 1);
        let timestamp = self.clock.get();
        match operation {
            Operation::Nothing => {}
            Operation::Input(event) => _ = view.dispatch(Event { timestamp, ..event }),
            Operation::Touch(id, phase) => {
                _ = self.filter.send_touch(&view, &[touch_point(id, phase, 0.0)], Modifiers::empty(), timestamp)
            }
            Operation::Post(event) => view.post(Event { timestamp, ..event }),
            Operation::Mutate(kind, target) => _ = self.mutate(&view, kind, target),
            Operation::Throw => return Err("thrown".into()),
        }
        Ok(())
    }

    fn mutate(&self, view: &Dispatcher, kind: u8, target: usize) -> CallbackResult {
        let storage = self.storage.borrow().clone();
        let active = view.capture_owner(PointerId::MOUSE).or(view.grab_owner()).filter(|_| target > 30);
        let chosen = self.nodes.borrow().iter().cycle().nth(target).cloned();
        let node = active.as_ref().and_then(|interactor| interactor.node().ok()?).or(chosen).ok_or("no node");
        let interactor =
            || -> CallbackResult<_> { Ok(active.clone().or(node.clone()?.interactor()?).ok_or("no interactor")?) };
        let is_even = target.is_multiple_of(2);
        let result = match kind {
            0..4 => {
                let node = storage.add_node("")?;
                self.nodes.borrow_mut().push(node.clone());
                node.assign_interactor(Some(&self.create_interactor(target)))
            }
            4 => node?.remove(),
            5 | 6 => node?.set_visible(is_even),
            7 => node?.set_visible_in(view.id(), Some(is_even)),
            8 => node?.set_attached(is_even),
            9 => node?.set_layer(target as i32 % 3),
            10 => node?.assign_interactor(Some(&self.create_interactor(target))),
            11 => view.add_tool(&interactor()?),
            12 => interactor()?.set_pattern(self.patterns.get(target % 4)),
            13 => interactor()?.remove(),
            14 => interactor()?.reset(),
            15 => interactor()?.set_state("s2"),
            16 | 17 => Ok(_ = view.interrupt()),
            18 => view.set_storage((target > 20).then_some(&storage)),
            19 => {
                view.set_routing([Routing::Hybrid, Routing::Shadow, Routing::Hybrid, Routing::FallbackOnly][target % 4])
            }
            20 => view.set_fallback(Some(self.create_hooks())),
            21 => view.set_name_disabled("Random", target < 20),
            22 if is_even => self.replace_view(target / 2 % 2),
            23 if target < 20 => {
                let replacement = DataStorage::new();
                replacement.set_listener(Some(self.create_hooks()))?;
                self.storage.replace(replacement).close();
                self.replace_view(0)
            }
            _ => interactor()?.set_enabled(is_even),
        };
        Ok(result?)
    }

    fn replace_view(&self, index: usize) -> Result<(), Error> {
        let replacement = Dispatcher::new(&self.storage.borrow())?;
        replacement.set_fallback(Some(self.create_hooks()))?;
        let old = std::mem::replace(&mut self.views.borrow_mut()[index], replacement);
        old.close();
        Ok(())
    }
}

proptest! {
    #![proptest_config(create_seeded_config(400))]

    #[test]
    fn no_event_is_taken_twice_and_every_gesture_ends_once(
        patterns in prop::array::uniform3(any_pattern()),
        operations in prop::collection::vec(any_operation(1), 30..120),
        callback_operations in prop::collection::vec(any_operation(25), 0..150),
    ) {
        let errors = Log::default();
        let sink = errors.clone();
        set_report_sink(move |report| {
            if report.message.contains("panicked") {
                sink.push(report);
            }
        });
        let harness = Rc::new_cyclic(|this| Harness {
            this: this.clone(),
            patterns,
            storage: RefCell::default(),
            views: RefCell::new([Dispatcher::detached(), Dispatcher::detached()]),
            filter: InputFilter::new(),
            nodes: RefCell::default(),
            callback_operations: RefCell::new(callback_operations),
            clock: Cell::new(0),
            taken_events: RefCell::default(),
            open_gestures: RefCell::default(),
            errors,
        });
        harness.storage.borrow().set_listener(Some(harness.create_hooks())).unwrap();
        (0..2).for_each(|index| harness.replace_view(index).unwrap());
        for operation in (1..5).map(|target| (Operation::Mutate(0, target), false)).chain(operations) {
            _ = harness.run_operation(operation);
        }
        harness.callback_operations.take();
        harness.views.borrow().iter().for_each(|view| _ = view.interrupt());
        prop_assert!(harness.open_gestures.borrow().is_empty(), "a gesture never ended");
        harness.views.borrow().iter().for_each(|view| _ = view.close());
        harness.storage.borrow().close();
        prop_assert_eq!(harness.errors.take(), "");
        prop_assert_eq!(Rc::strong_count(&harness), 1, "a callback was not freed");
    }
}
