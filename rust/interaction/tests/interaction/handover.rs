use std::rc::Rc;

use relais_interaction::*;

use crate::fixture::*;

/// Logs its events, and accepts the buttons in `accepts`.
struct MockFallback {
    log: Log,
    accepts: Buttons,
}

impl Fallback for MockFallback {
    fn handle(&self, event: &Event, reason: Handover) -> CallbackResult<bool> {
        let class = event.class.to_string().replace("Mouse", "").replace("Event", "");
        self.log.push(format!("{class}:{reason:?}"));
        Ok(self.accepts.intersects(event.button))
    }

    fn shadowed(&self, _: &Event, would_take: Option<&Interactor>, _: bool) {
        if let Some(interactor) = would_take {
            self.log.push(format!("would:{}", interactor.name().unwrap()));
        }
    }
}

pub fn create_fixture_with_fallback(accepts: Buttons) -> Fixture {
    let fixture = Fixture::new();
    fixture.view.set_fallback(Some(Rc::new(MockFallback { log: fixture.log.clone(), accepts }))).unwrap();
    fixture
}

#[test]
fn rule_28_only_unclaimed_input_is_forwarded() {
    let fixture = create_fixture_with_fallback(RIGHT);
    fixture.add_node("a", 0, drag_pattern());
    fixture.add_node("b", 0, grab_pattern(StateMode::GrabInput));
    let events = [
        hover_event(),
        press_event(),
        key_event("A"),
        release_event(),
        Event::double_click(RIGHT, POSITION),
        Event::release(RIGHT, POSITION),
        key_event("H"),
        hover_event(),
    ];
    assert_eq!(
        events.map(|event| fixture.view.dispatch(event).to_host),
        [true, false, false, false, false, false, false, false]
    );
    assert_eq!(fixture.log.take(), "Move:Unclaimed a.begin a.end DoubleClick:Unclaimed Release:OwnedGesture");
}

#[test]
fn rule_29_an_accepted_press_owns_its_gesture() {
    let fixture = create_fixture_with_fallback(LEFT);
    fixture.add_node(
        "a",
        0,
        idle_pattern().on(EventClass::MOVE, "*", "idle").action("move").on(EventClass::KEY, "*", "idle").action("key"),
    );
    let expected = "Press:Unclaimed Move:OwnedGesture InteractionKey:OwnedGesture Release:OwnedGesture a.move";
    assert_eq!(
        fixture.dispatch_all([press_event(), drag_event(), key_event("A"), release_event(), hover_event()]),
        expected
    );
}

#[test]
fn rule_29_the_receiver_of_a_press_receives_its_release() {
    let fixture = create_fixture_with_fallback(NO_BUTTONS);
    let (_, a) = fixture.add_node("a", 0, idle_pattern().on(EventClass::RELEASE, "Up", "idle").action("up"));
    assert!(fixture.view.dispatch(press_event()).to_host);
    assert_eq!(
        fixture.view.dispatch(release_event()),
        Outcome { taker: Taker::Interactor(a.id()), to_host: true, host_releases: NO_BUTTONS }
    );
    assert_eq!(fixture.log.take(), "Press:Unclaimed a.up Release:PendingRelease");
}

#[test]
fn rule_29_a_lost_release_is_synthesized_once() {
    let fixture = create_fixture_with_fallback(NO_BUTTONS);
    fixture.dispatch_all([press_event()]);
    assert_eq!(fixture.view.dispatch(hover_event()).host_releases, LEFT);
    assert_eq!(fixture.dispatch_all([press_event()]), "Release:SyntheticRelease Move:Unclaimed Press:Unclaimed");
    assert_eq!((fixture.view.interrupt().host_releases, fixture.view.interrupt().host_releases), (LEFT, NO_BUTTONS));
    assert!(!fixture.view.dispatch(release_event()).to_host);
    assert_eq!(fixture.log.take(), "Release:SyntheticRelease");
}

#[test]
fn rule_30_routing_changes_between_gestures() {
    let fixture = create_fixture_with_fallback(NO_BUTTONS);
    fixture.add_node("a", 0, drag_pattern());
    fixture.dispatch_all([press_event()]);
    fixture.view.set_routing(Routing::FallbackOnly).unwrap();
    assert_eq!(fixture.dispatch_all([drag_event(), release_event(), press_event()]), "a.move a.end Press:Unclaimed");
    fixture.view.set_routing(Routing::InteractorsOnly).unwrap();
    assert_eq!(
        fixture.dispatch_all([release_event(), hover_event(), press_event(), release_event()]),
        "Release:Unclaimed a.begin a.end"
    );
    fixture.view.set_routing(Routing::Hybrid).unwrap();
    fixture.view.set_name_disabled("a", true).unwrap();
    assert_eq!(fixture.dispatch_all([press_event()]), "Press:Unclaimed");
}

#[test]
fn rule_30_shadow_routing_changes_states_without_running_actions() {
    let fixture = create_fixture_with_fallback(LEFT);
    let (_, a) = fixture.add_node("a", 0, cancellable_pattern());
    fixture.view.set_routing(Routing::Shadow).unwrap();
    assert_eq!(fixture.view.dispatch(press_event()).taker, Taker::Fallback);
    assert_eq!(get_state(&a), "idle");
    assert_eq!(
        fixture.dispatch_all([drag_event(), hover_event()]),
        "Press:Unclaimed would:a Move:OwnedGesture would:a Release:SyntheticRelease Move:Unclaimed"
    );
}

#[test]
fn the_names_of_a_views_interactors_follow_additions_and_removals() {
    let fixture = Fixture::new();
    let known = || ["a", "b", "Tool"].map(|name| fixture.view.has_interactor_named(name));
    let [(first_node, first), (second_node, _)] = [0, 1].map(|layer| fixture.add_node("a", layer, idle_pattern()));
    first.set_name("b").unwrap();
    assert_eq!(known(), [true, true, false]);
    first.set_name("a").unwrap();
    second_node.remove().unwrap();
    assert_eq!(known(), [true, false, false]);
    first.set_name("").unwrap();
    first.set_pattern(&Pattern::builder("Tool").start_state("idle").build().unwrap()).unwrap();
    assert_eq!(known(), [false, false, true]);
    first_node.set_attached(false).unwrap();
    assert_eq!(known(), [false; 3]);
    fixture.view.add_tool(&first).unwrap();
    assert_eq!(known(), [false, false, true]);
    assert!(!Dispatcher::new(&fixture.storage).unwrap().has_interactor_named("Tool"));
}
