use relais_interaction::*;

use crate::fixture::*;

#[test]
fn rules_14_and_17_each_cause_cancels_once_and_rolls_back() {
    let causes: [fn(&Fixture, &Node, &Interactor); 12] = [
        |fixture, _, _| _ = fixture.view.dispatch(hover_event()),
        |fixture, _, _| _ = fixture.view.dispatch(Event::press(RIGHT, POSITION)),
        |fixture, _, _| _ = fixture.view.interrupt(),
        |fixture, _, _| _ = fixture.view.close(),
        |fixture, _, _| fixture.storage.close(),
        |fixture, _, _| fixture.view.set_storage(None).unwrap(),
        |_, node, _| node.set_visible(false).unwrap(),
        |fixture, node, _| node.set_visible_in(fixture.view.id(), Some(false)).unwrap(),
        |_, node, _| node.set_attached(false).unwrap(),
        |_, node, _| node.remove().unwrap(),
        |_, _, interactor| interactor.set_enabled(false).unwrap(),
        |_, _, interactor| interactor.set_pattern(&idle_pattern().build().unwrap()).unwrap(),
    ];
    for (index, cause) in causes.into_iter().enumerate() {
        let fixture = Fixture::with_gesture_log();
        let (node, a) = fixture.add_node("a", 0, cancellable_pattern());
        assert_eq!(fixture.dispatch_all([press_event(), drag_event()]), "open a.begin a.move");
        cause(&fixture, &node, &a);
        assert_eq!(fixture.dispatch_all([drag_event(), release_event()]), "a.cancel RollBack", "cause {index}");
    }
}

#[test]
fn rule_15_with_no_cancel_transition_the_state_before_the_press_returns() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node(
        "a",
        0,
        grab_pattern(StateMode::GrabInput).on(EventClass::PRESS, "Down", "down").state("down"),
    );
    fixture.dispatch_all([
        key_event("H"),
        press_event(),
        Event::internal(signal::CANCEL),
        Event::internal(signal::LEAVE),
    ]);
    assert_eq!((get_state(&a), fixture.view.grab_owner(), fixture.view.is_claimed()), ("down".into(), None, true));
    fixture.view.interrupt();
    assert_eq!(
        (get_state(&a), fixture.view.grab_owner(), fixture.view.is_claimed()),
        ("holding".into(), Some(a), false)
    );
}

#[test]
fn rule_16_a_hidden_grab_owner_loses_its_grab_permanently() {
    let fixture = Fixture::new();
    let (node, a) =
        fixture.add_node("a", 0, grab_pattern(StateMode::GrabInput).on(EventClass::PRESS, "Down", "holding"));
    fixture.dispatch_all([key_event("H"), press_event()]);
    node.set_visible(false).unwrap();
    node.set_visible(true).unwrap();
    assert_eq!((get_state(&a), fixture.view.grab_owner()), ("idle".into(), None));

    let (node, b) = fixture.add_node(
        "b",
        1,
        grab_pattern(StateMode::GrabInput).on(EventClass::INTERNAL, "Cancel", "holding").action("cancel"),
    );
    fixture.dispatch_all([key_event("H")]);
    node.set_visible(false).unwrap();
    node.set_visible(true).unwrap();
    assert_eq!(
        (fixture.log.take(), get_state(&b), fixture.view.grab_owner()),
        ("b.cancel".into(), "holding".into(), None)
    );
}

#[test]
fn rule_17_a_gesture_is_one_step_even_if_its_release_is_declined() {
    let fixture = Fixture::with_gesture_log();
    fixture.add_node("a", 0, drag_pattern().on(EventClass::KEY, "StdEscape", "idle"));
    assert_eq!(
        fixture.dispatch_all([press_event(), drag_event(), release_event()]),
        "open a.begin a.move a.end Commit"
    );
    assert_eq!(fixture.dispatch_all([press_event(), key_event("Escape"), release_event()]), "open a.begin Commit");
}

#[test]
fn rule_17_an_action_that_removes_its_node_is_not_undone() {
    let removals: [fn(&Context<'_>); 3] = [
        |context| context.node().unwrap().remove().unwrap(),
        |context| context.node().unwrap().set_attached(false).unwrap(),
        |context| context.post(Event::internal(signal::DEACTIVATE_ME)),
    ];
    for removal in removals {
        let fixture = Fixture::with_gesture_log();
        fixture.add_node("a", 0, drag_pattern()).1.on_action("begin", removal).unwrap();
        assert_eq!(fixture.dispatch_all([press_event()]), "open Commit");
        assert!(!fixture.view.is_claimed());
        assert_eq!(fixture.dispatch_all([drag_event(), release_event(), press_event()]), "");
    }
}

#[test]
fn a_swapped_node_is_cancelled_on_the_old_one() {
    let fixture = Fixture::new();
    let (old, a) =
        fixture.add_node("old", 0, drag_pattern().on(EventClass::INTERNAL, "Cancel", "dragging").action("cancel"));
    let log = fixture.log.clone();
    a.on_action("cancel", move |context| log.push(context.node().unwrap().name().unwrap())).unwrap();
    fixture.dispatch_all([press_event()]);
    let new = fixture.storage.add_node("new").unwrap();
    new.assign_interactor(Some(&a)).unwrap();
    assert_eq!((fixture.dispatch_all([drag_event()]), get_state(&a)), ("old".into(), "idle".into()));
    assert_eq!((old.interactor().unwrap(), a.node().unwrap()), (None, Some(new)));
}

#[test]
fn a_cancel_restores_the_cursor() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 0, drag_pattern());
    a.on_action("begin", |context| context.set_cursor(Cursor::ClosedHand)).unwrap();
    fixture.dispatch_all([press_event(), hover_event(), press_event(), release_event()]);
    a.remove().unwrap();
    assert_eq!(fixture.host.calls.take(), "Some(ClosedHand) None Some(ClosedHand) None");
}
