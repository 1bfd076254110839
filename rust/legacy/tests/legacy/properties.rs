//! The invariants of the migration stages under random input.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config as ProptestSettings, RngSeed};
use relais_interaction::{Buttons, Config, Dispatcher, Event, EventClass, Interactor, Modifiers, Pattern, signal};
use relais_legacy::{Behavior, Hints, LegacyEvent, Migration, MigrationStage, codes};

#[derive(Clone, Debug)]
enum Operation {
    Toggle(Buttons),
    DoubleClick(Buttons),
    Motion,
    Wheel,
    Key,
    /// The buttons are released without an event.
    LoseReleases,
    Interrupt,
    Stage(MigrationStage),
    RollBack(bool),
}

#[derive(Clone, Debug)]
struct Step {
    operation: Operation,
    modifiers: Modifiers,
    legacy_accepts: bool,
    tool_accepts: bool,
}

fn generate_steps(with_losses: bool) -> impl Strategy<Value = Vec<Step>> {
    let button = || prop::sample::select(&[Buttons::LEFT, Buttons::RIGHT, Buttons::MIDDLE][..]);
    let loss = |loss: Operation| Just(if with_losses { loss } else { Operation::Motion });
    let stages = &MigrationStage::ALL[..if with_losses { 4 } else { 3 }];
    let operation = prop_oneof![
        8 => button().prop_map(Operation::Toggle),
        1 => button().prop_map(Operation::DoubleClick),
        4 => Just(Operation::Motion),
        1 => Just(Operation::Wheel),
        1 => Just(Operation::Key),
        1 => loss(Operation::LoseReleases),
        1 => loss(Operation::Interrupt),
        3 => prop::sample::select(stages).prop_map(Operation::Stage),
        1 => any::<bool>().prop_map(Operation::RollBack),
    ];
    let step = (operation, 0..8u8, any::<bool>(), any::<bool>()).prop_map(
        |(operation, bits, legacy_accepts, tool_accepts)| Step {
            operation,
            modifiers: Modifiers::from_bits_truncate(bits),
            legacy_accepts,
            tool_accepts,
        },
    );
    prop::collection::vec(step, 1..80)
}

/// A view whose legacy handler logs all its events.
struct Fixture {
    view: Dispatcher,
    migration: Migration,
    held_buttons: Buttons,
    legacy_accepts: Rc<Cell<bool>>,
    tool_accepts: Rc<Cell<bool>>,
    legacy_events: Rc<RefCell<Vec<LegacyEvent>>>,
    tool_actions: Rc<RefCell<Vec<(String, Event)>>>,
}

impl Fixture {
    fn new() -> Self {
        let view = Dispatcher::detached();
        let migration = Migration::of(&view).unwrap();
        let legacy_events = Rc::<RefCell<Vec<_>>>::default();
        let legacy_accepts = Rc::<Cell<bool>>::default();
        let sink = legacy_events.clone();
        let accepts = legacy_accepts.clone();
        let handler = move |event: &LegacyEvent| {
            sink.borrow_mut().push(*event);
            Ok(accepts.get())
        };
        migration.set_handler(handler).unwrap();
        Self {
            view,
            migration,
            held_buttons: Buttons::empty(),
            legacy_accepts,
            tool_accepts: Rc::default(),
            legacy_events,
            tool_actions: Rc::default(),
        }
    }

    /// Adds a tool that drags with the left button, and takes any other input while its condition holds.
    fn add_tool(&self) {
        let pattern = r#"<statemachine>
          <state name="idle" startstate="true">
            <transition event_class="MousePressEvent" event_variant="Down" target="drag"><condition name="accepts"/><action name="begin"/></transition>
            <transition event_class="MouseWheelEvent" event_variant="*" target="idle"><condition name="accepts"/><action name="other"/></transition>
            <transition event_class="MouseMoveEvent" event_variant="*" target="idle"><condition name="accepts"/><action name="other"/></transition>
            <transition event_class="MouseReleaseEvent" event_variant="*" target="idle"><condition name="accepts"/><action name="other"/></transition>
          </state>
          <state name="drag">
            <transition event_class="MouseReleaseEvent" event_variant="Up" target="idle"><action name="end"/></transition>
            <transition event_class="InternalEvent" event_variant="Cancel" target="idle"><action name="end"/></transition>
            <transition event_class="MouseMoveEvent" event_variant="*" target="drag"><action name="other"/></transition>
          </state></statemachine>"#;
        let mut config = Config::builder("config").bind("Up", EventClass::RELEASE).button(Buttons::LEFT);
        for (bits, others) in (0..4).flat_map(|bits| [(bits, Buttons::empty()), (bits, Buttons::RIGHT)]) {
            let down = config.bind("Down", EventClass::PRESS).button(Buttons::LEFT);
            config = down.held(others).modifiers(Modifiers::from_bits_truncate(bits));
        }
        let tool = Interactor::with(&Pattern::parse("tool.xml", pattern).unwrap(), &config.build().unwrap());
        let sink = self.tool_actions.clone();
        let accepts = self.tool_accepts.clone();
        tool.on_condition("accepts", move |_| accepts.get()).unwrap();
        tool.on_any_action(move |context| {
            sink.borrow_mut().push((context.name().to_owned(), context.event().clone()));
            Ok(())
        })
        .unwrap();
        self.view.add_tool(&tool).unwrap();
    }

    fn apply_state_change(&mut self, operation: &Operation) {
        match *operation {
            Operation::Interrupt => _ = self.view.interrupt(),
            Operation::Stage(stage) => self.migration.set_stage(stage).unwrap(),
            Operation::RollBack(is_rolled_back) => self.migration.set_rolled_back("tool", is_rolled_back).unwrap(),
            _ => self.held_buttons = Buttons::empty(),
        }
    }

    /// Returns the event that was sent.
    fn run_step(&mut self, index: usize, step: &Step) -> Option<Event> {
        self.legacy_accepts.set(step.legacy_accepts);
        self.tool_accepts.set(step.tool_accepts);
        let position = (index as f64, 0.0);
        let event = match step.operation {
            Operation::Toggle(button) | Operation::DoubleClick(button) if self.held_buttons.contains(button) => {
                Event::release(button, position)
            }
            Operation::Toggle(button) => Event::press(button, position),
            Operation::DoubleClick(button) => Event::double_click(button, position),
            Operation::Motion => Event::hover(position),
            Operation::Wheel => Event::scroll(120.0, position),
            Operation::Key => Event::key_press("A"),
            _ => {
                self.apply_state_change(&step.operation);
                return None;
            }
        };
        self.held_buttons ^= event.button;
        let event = event.with_buttons(self.held_buttons).with_modifiers(step.modifiers);
        self.view.dispatch(event.clone());
        Some(event)
    }
}

proptest! {
    #![proptest_config(ProptestSettings { cases: 500, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestSettings::default() })]

    #[test]
    fn with_nothing_ported_legacy_gets_exactly_the_input(steps in generate_steps(false)) {
        let mut fixture = Fixture::new();
        for (index, step) in steps.iter().enumerate() {
            let sent = fixture.run_step(index, step).map(|event| LegacyEvent::from_event(&event).unwrap().signature());
            let received: Vec<_> = fixture.legacy_events.take().iter().map(LegacyEvent::signature).collect();
            prop_assert_eq!(received, Vec::from_iter(sent));
        }
    }

    #[test]
    fn every_press_gets_its_release_and_nothing_else_is_acted_on_twice(steps in generate_steps(true)) {
        let mut fixture = Fixture::new();
        fixture.add_tool();
        let mut legacy_buttons = 0;
        let mut is_tool_dragging = false;
        let last = Step { operation: Operation::Interrupt, ..steps[0].clone() };
        for (index, step) in steps.iter().chain([&last]).enumerate() {
            fixture.run_step(index, step);
            let mut legacy_acted = false;
            for event in fixture.legacy_events.take() {
                let was_pending = event.event_type == codes::RELEASE && legacy_buttons & event.button != 0;
                if matches!(event.event_type, codes::PRESS | codes::DOUBLE_CLICK) {
                    prop_assert_eq!(legacy_buttons & event.button, 0, "a second press before the release");
                    legacy_buttons |= event.button;
                } else if was_pending {
                    legacy_buttons &= !event.button;
                }
                legacy_acted |= !was_pending;
            }
            for (action, event) in fixture.tool_actions.take() {
                prop_assert!(!legacy_acted || event.signal() == Some(signal::CANCEL), "both sides had {}", event);
                if action != "other" {
                    prop_assert_eq!(is_tool_dragging, action == "end");
                    is_tool_dragging = !is_tool_dragging;
                }
            }
        }
        prop_assert_eq!((legacy_buttons, is_tool_dragging), (0, false));
    }
}

/// Fragments with wildcards, repeated transitions, unknown IDs, and names that clash or need escaping.
fn generate_fragment() -> impl Strategy<Value = String> {
    let name =
        || prop::sample::select(&["", "name", "Cancel", "StdA", "a b", "A B", "*", "&lt;--&quot;", "größe", "1"][..]);
    let event = prop::sample::select(&[0, 1, 2, 8, 9, 14, 25, 26, 505, 507, 520, 530, 1003, 1004, 4001, 77000, -3][..]);
    let actions = prop::collection::vec((prop::sample::select(&[0, 1, 2, 1101, -7][..]), name()), 0..3);
    let transitions = prop::collection::vec((name(), event, 0..4usize, actions), 0..6);
    prop::collection::vec((name(), transitions), 1..5).prop_map(|states| {
        let mut xml = String::from("<stateMachine NAME='m'>");
        for (id, (name, transitions)) in states.iter().enumerate() {
            xml += &format!("<state NAME='{name}' ID='{id}' START_STATE='TRUE'>");
            for (name, event, next, actions) in transitions {
                xml +=
                    &format!("<transition NAME='{name}' EVENT_ID='{event}' NEXT_STATE_ID='{}'>", next % states.len());
                for (id, text) in actions {
                    xml += &format!("<action ID='{id}'><stringParameter NAME='p{text}' VALUE='{text}'/></action>");
                }
                xml += "</transition>";
            }
            xml += "</state>";
        }
        xml + "</stateMachine>"
    })
}

proptest! {
    #![proptest_config(ProptestSettings { cases: 150, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestSettings::default() })]

    #[test]
    fn any_fragment_converts_to_files_that_verify(xml in generate_fragment()) {
        let behavior = Behavior::from_bytes("fragment.xml", xml.as_bytes()).unwrap();
        let conversion = crate::convert_machine(&behavior, "m");
        let verification = crate::verify_port(&behavior, "m", &conversion.pattern, &conversion.config, &Hints::default());
        prop_assert_eq!(verification.differences, []);
    }
}
