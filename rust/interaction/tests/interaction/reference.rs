//! The indexed dispatcher against a linear reference implementation of rules 6 to 16, 19 and 25.

use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use relais_interaction::*;

use crate::fixture::*;

const STATES: [&str; 3] = ["s0", "s1", "s2"];

pub fn any_pattern() -> impl Strategy<Value = Pattern> {
    let trigger = select(vec![
        (EventClass::PRESS, "Down"),
        (EventClass::POSITION, "Down"),
        (EventClass::PRESS, "RightDown"),
        (EventClass::MOVE, "Hover"),
        (EventClass::MOVE, "Drag"),
        (EventClass::RELEASE, "Up"),
        (EventClass::KEY, "StdA"),
        (EventClass::INTERNAL, "Cancel"),
        (EventClass::DOUBLE_CLICK, "*"),
        (EventClass::TOUCH, "*"),
        (EventClass::POSITION, ""),
    ]);
    let guards = prop::collection::vec((select(vec!["p", "q", OVER_NODE]), prop::bool::weighted(0.3)), 0..3);
    let guards = prop_oneof![Just(Vec::new()), guards];
    let mode = select(vec![StateMode::Regular, StateMode::Regular, StateMode::PreferInput, StateMode::GrabInput]);
    let state = (mode, prop::collection::vec((trigger, guards, select(&STATES[..])), 1..7));
    prop::array::uniform3(state).prop_map(|states| {
        let mut builder = Pattern::builder("Random");
        for (name, (mode, transitions)) in STATES.into_iter().zip(states) {
            builder = if name == "s0" { builder.start_state(name) } else { builder.state(name).mode(mode) };
            for (index, ((class, variant), guards, target)) in transitions.into_iter().enumerate() {
                builder = builder.on(class, variant, target).action(&format!("{name}t{index}"));
                for (guard, inverted) in guards {
                    builder = if inverted { builder.unless(guard) } else { builder.when(guard) };
                }
            }
        }
        builder.build().unwrap()
    })
}

pub fn any_event() -> impl Strategy<Value = Event> {
    let plain = select(vec![
        press_event(),
        press_event(),
        drag_event(),
        drag_event(),
        release_event(),
        release_event(),
        hover_event(),
        hover_event(),
        key_event("A"),
    ]);
    let rare = select(vec![
        Event::press(RIGHT, POSITION),
        Event::press(RIGHT, POSITION).with_buttons(LEFT | RIGHT),
        Event::release(RIGHT, POSITION),
        release_event().with_buttons(RIGHT),
        Event::drag(LEFT | RIGHT, POSITION),
        Event::double_click(LEFT, POSITION),
        drag_event().with_modifiers(Modifiers::SHIFT),
        release_event().with_modifiers(Modifiers::SHIFT),
        Event::internal(signal::CANCEL),
    ]);
    prop_oneof![2 => plain, 1 => rare]
}

#[derive(Clone, Debug)]
enum Step {
    Event(Event, u64, Vec<usize>),
    Add(usize, i32, usize),
    Remove(usize),
    Show(usize, bool),
    Layer(usize, i32, bool),
    Interrupt,
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        12 => (any_event(), any::<u64>(), prop::collection::vec(0..99usize, 0..4)).prop_map(|(event, condition_bits, picked_indexes)| Step::Event(event, condition_bits, picked_indexes)),
        2 => (0..3usize, 0..3, select(vec![1, 1, 25])).prop_map(|(pattern, layer, count)| Step::Add(pattern, layer, count)),
        1 => (0..99usize).prop_map(Step::Remove),
        2 => (0..99usize, any::<bool>()).prop_map(|(index, visible)| Step::Show(index, visible)),
        2 => (0..99usize, 0..3, any::<bool>()).prop_map(|(index, layer, is_per_view)| Step::Layer(index, layer, is_per_view)),
        1 => Just(Step::Interrupt),
    ]
}

fn evaluate_condition(condition_bits: u64, index: usize, condition: &str) -> bool {
    condition_bits >> ((2 * index + usize::from(condition == "p")) % 64) & 1 == 1
}

struct Machine {
    pattern: Pattern,
    state: usize,
    layer: i32,
    view_layer: Option<i32>,
    visible: bool,
}

#[derive(Default)]
struct LinearDispatcher {
    config: Config,
    machines: Vec<Machine>,
    grab_owner: Option<usize>,
    /// The capture owner, its press, and its state before the press.
    capture: Option<(usize, Event, usize)>,
    condition_bits: u64,
    picked_indexes: Vec<usize>,
    log: Log,
}

impl LinearDispatcher {
    fn enter(&mut self, index: usize, state: usize) {
        self.machines[index].state = state;
        if self.machines[index].pattern.states()[state].mode != StateMode::Regular {
            self.grab_owner = Some(index);
        } else if self.grab_owner == Some(index) {
            self.grab_owner = None;
        }
    }

    fn offer(&mut self, index: usize, event: &Event, cancelling: bool) -> bool {
        let pattern = self.machines[index].pattern.clone();
        let variant = self.config.variant_of(event).name();
        let transitions = pattern.states()[self.machines[index].state]
            .transitions
            .iter()
            .filter(|transition| event.class.is_a(transition.class.unwrap()));
        let exact = transitions.clone().filter(
            |transition| matches!(&transition.trigger, Trigger::Variant(name) if Some(name.to_string()) == variant),
        );
        let wildcards = transitions.filter(|transition| {
            !cancelling
                && (transition.trigger == Trigger::Any
                    || (transition.trigger == Trigger::Unmapped && variant.is_none()))
        });
        let mut evaluated = Vec::new();
        let mut is_satisfied = |condition: &Condition| {
            if condition.built_in {
                return (self.picked_indexes.contains(&index) && self.machines[index].visible) != condition.inverted;
            }
            if !evaluated.contains(&condition.name) {
                evaluated.push(condition.name.clone());
                self.log.push(format!("{index}?{}", condition.name));
            }
            evaluate_condition(self.condition_bits, index, &condition.name) != condition.inverted
        };
        let Some(transition) =
            exact.chain(wildcards).find(|transition| transition.conditions.iter().all(&mut is_satisfied))
        else {
            return false;
        };
        self.enter(index, transition.target);
        self.log.push(format!("{index}.{}", transition.actions[0].name));
        true
    }

    fn cancel(&mut self) {
        if let Some((capture_owner, _, before)) = self.capture.take()
            && !self.offer(capture_owner, &Event::internal("Cancel"), true)
        {
            self.enter(capture_owner, before);
        }
    }

    fn hide(&mut self, index: usize) {
        self.machines[index].visible = false;
        if self.capture.as_ref().is_some_and(|capture| capture.0 == index) {
            self.cancel();
        }
        if self.grab_owner == Some(index) {
            if !self.offer(index, &Event::internal("Cancel"), true) {
                self.machines[index].state = 0;
            }
            self.grab_owner = None;
        }
    }

    fn dispatch(&mut self, event: &Event) -> Option<usize> {
        if (event.class == EventClass::MOVE && event.buttons.is_empty())
            || (event.is_press() && event.buttons == event.button)
        {
            self.cancel();
        }
        let as_press = Event { class: EventClass::PRESS, ..event.clone() };
        self.route(event).or_else(|| (event.class == EventClass::DOUBLE_CLICK).then(|| self.route(&as_press))?)
    }

    fn route(&mut self, event: &Event) -> Option<usize> {
        if let Some((capture_owner, press, _)) = self.capture.clone() {
            let mut forms = vec![event.clone()];
            let mut add = |buttons, modifiers| {
                let form = Event { buttons, modifiers, ..event.clone() };
                forms.extend((!forms.contains(&form)).then_some(form));
            };
            if event.class == EventClass::MOVE && event.buttons.contains(press.button) {
                add(press.buttons, press.modifiers);
            } else if event.class == EventClass::RELEASE && event.button == press.button {
                add(press.buttons - press.button, press.modifiers);
                add(NO_BUTTONS, Modifiers::empty());
            }
            self.capture.take_if(|_| event.class == EventClass::RELEASE && event.buttons.is_empty());
            return forms.iter().any(|form| self.offer(capture_owner, form, false)).then_some(capture_owner);
        }
        let mut order: Vec<usize> = (0..self.machines.len()).filter(|&index| self.machines[index].visible).collect();
        order.sort_by_key(|&index| {
            let machine = &self.machines[index];
            let depth = self.picked_indexes.iter().position(|&picked| picked == index).unwrap_or(usize::MAX);
            (Some(index) != self.grab_owner, -machine.view_layer.unwrap_or(machine.layer), depth)
        });
        if let Some(grab_owner) = self.grab_owner.map(|index| &self.machines[index])
            && grab_owner.pattern.states()[grab_owner.state].mode == StateMode::GrabInput
        {
            order.truncate(1);
        }
        order.into_iter().find(|&index| {
            let before = self.machines[index].state;
            let taken = self.offer(index, event, false);
            if taken && event.is_press() {
                self.capture = Some((index, event.clone(), before));
            }
            taken
        })
    }
}

proptest! {
    #![proptest_config(create_seeded_config(300))]

    #[test]
    fn the_indexed_dispatcher_equals_the_linear_one(
        patterns in prop::array::uniform3(any_pattern()),
        steps in prop::collection::vec(any_step(), 20..120),
        explained in prop::bool::weighted(0.2),
    ) {
        compare_dispatchers(&patterns, steps, explained);
    }
}

fn compare_dispatchers(patterns: &[Pattern], steps: Vec<Step>, explained: bool) {
    let fixture = Fixture::new();
    fixture.dispatch_all([hover_event()]);
    let _explaining = explained.then(|| Scope::All.on_explanation(|_| Ok(())).unwrap());
    let mut linear = LinearDispatcher { config: mouse_config(), ..LinearDispatcher::default() };
    let mut members: Vec<(Node, Interactor)> = Vec::new();
    let condition_bits = Rc::new(Cell::new(0));
    for step in [Step::Add(0, 0, 2)].into_iter().chain(steps) {
        let count = members.len();
        let find_live = |index: usize| Some(index % count).filter(|&index| members[index].0.is_valid());
        match step {
            Step::Event(event, bits, picked_indexes) => {
                linear.picked_indexes = picked_indexes.into_iter().filter_map(find_live).collect();
                fixture
                    .host
                    .under_pointer
                    .replace(linear.picked_indexes.iter().map(|&index| members[index].0.id()).collect());
                linear.condition_bits = bits;
                condition_bits.set(bits);
                let expected =
                    linear.dispatch(&event).map_or(Taker::Nobody, |index| Taker::Interactor(members[index].1.id()));
                assert_eq!(fixture.view.dispatch(event).taker, expected);
            }
            Step::Add(pattern, layer, added_count) => {
                for index in count..count + added_count {
                    let (node, interactor) = fixture.add_node(&index.to_string(), layer, idle_pattern());
                    interactor.set_pattern(&patterns[pattern]).unwrap();
                    let log = fixture.log.clone();
                    let condition_bits = condition_bits.clone();
                    let evaluate = move |condition: &Context<'_>| {
                        log.push(format!("{index}?{}", condition.name()));
                        Ok(evaluate_condition(condition_bits.get(), index, condition.name()))
                    };
                    interactor.on_any_condition(evaluate).unwrap();
                    members.push((node, interactor));
                    linear.machines.push(Machine {
                        pattern: patterns[pattern].clone(),
                        state: 0,
                        layer,
                        view_layer: None,
                        visible: true,
                    });
                }
            }
            Step::Remove(index) if let Some(index) = find_live(index) => {
                linear.hide(index);
                members[index].0.remove().unwrap();
            }
            Step::Show(index, visible) if let Some(index) = find_live(index) => {
                if visible {
                    linear.machines[index].visible = true
                } else {
                    linear.hide(index)
                }
                members[index].0.set_visible(visible).unwrap();
            }
            Step::Layer(index, layer, true) if let Some(index) = find_live(index) => {
                linear.machines[index].view_layer = Some(layer);
                members[index].0.set_layer_in(fixture.view.id(), Some(layer)).unwrap();
            }
            Step::Layer(index, layer, false) if let Some(index) = find_live(index) => {
                linear.machines[index].layer = layer;
                members[index].0.set_layer(layer).unwrap();
            }
            Step::Remove(_) | Step::Show(..) | Step::Layer(..) => {}
            Step::Interrupt => {
                linear.cancel();
                fixture.view.interrupt();
            }
        }
        assert_eq!(fixture.log.take(), linear.log.take());
        for ((_, interactor), machine) in members.iter().zip(&linear.machines).filter(|(member, _)| member.0.is_valid())
        {
            assert_eq!(get_state(interactor), STATES[machine.state]);
        }
    }
}
