use std::rc::Rc;

use relais_interaction::*;

use crate::fixture::*;

struct NonAllocatingHooks(NodeId);

impl Host for NonAllocatingHooks {
    fn pick(&self, _: Point, nodes: &mut Vec<NodeId>) -> CallbackResult {
        nodes.push(self.0);
        Ok(())
    }
}

impl StorageListener for NonAllocatingHooks {}

impl Fallback for NonAllocatingHooks {
    fn handle(&self, _: &Event, _: Handover) -> CallbackResult<bool> {
        Ok(true)
    }
}

#[test]
fn a_pointer_event_allocates_nothing() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    let guarded = idle_pattern().on(EventClass::POSITION, "*", "idle").when("no");
    let over_node = idle_pattern().on(EventClass::MOVE, "Hover", "idle").when(OVER_NODE);
    for (layer, pattern) in [(2, guarded), (1, over_node), (0, cancellable_pattern().mode(StateMode::GrabInput))] {
        for _ in 0..300 {
            let (_, interactor) = fixture.add_node("a", layer, pattern.clone());
            interactor.on_any_action(|_| Ok(())).unwrap();
            interactor.on_condition("no", |_| false).unwrap();
        }
    }
    let hooks = Rc::new(NonAllocatingHooks(fixture.storage.nodes()[400].id()));
    fixture.view.set_host(Some(hooks.clone())).unwrap();
    fixture.view.set_fallback(Some(hooks.clone())).unwrap();
    fixture.storage.set_listener(Some(hooks)).unwrap();
    fixture.view.set_rewriter(|_| Ok(())).unwrap();
    Scope::All.observe(|_| {}).unwrap().keep();
    let dispatch_round = || {
        let shifted = drag_event().with_modifiers(Modifiers::SHIFT);
        let gestures = [
            hover_event(),
            Event::double_click(LEFT, POSITION),
            drag_event(),
            shifted,
            release_event(),
            press_event(),
            hover_event(),
        ];
        for event in gestures.into_iter().chain([
            Event::press(RIGHT, POSITION),
            Event::release(RIGHT, POSITION),
            Event::scroll(9.0, POSITION),
        ]) {
            assert!(filter.send(&fixture.view, event).is_taken());
        }
        for phase in [TouchPhase::Pressed, TouchPhase::Moved, TouchPhase::Released] {
            assert!(filter.send_touch(&fixture.view, &[touch_point(0, phase, 90.0)], Modifiers::empty(), 0).is_taken());
        }
    };
    dispatch_round();
    assert_eq!(allocation_counter::measure(|| (0..20).for_each(|_| dispatch_round())).count_total, 0);
}
