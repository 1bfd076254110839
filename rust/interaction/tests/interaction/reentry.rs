use relais_interaction::*;

use crate::fixture::*;

#[test]
fn rule_21_posted_events_run_in_order_after_the_current_one() {
    let fixture = Fixture::new();
    let pattern = idle_pattern().on(EventClass::KEY, "StdA", "idle").action("post").action("rest");
    let (_, a) = fixture.add_node(
        "a",
        0,
        pattern
            .on(EventClass::INTERNAL, "One", "idle")
            .action("one")
            .on(EventClass::INTERNAL, "Two", "idle")
            .action("two"),
    );
    a.on_action("post", |context| ["One", "Two"].into_iter().for_each(|signal| context.post(Event::internal(signal))))
        .unwrap();
    assert_eq!(fixture.dispatch_all([key_event("A")]), "a.rest a.one a.two");
}

#[test]
fn rule_21_unbounded_loops_are_stopped_and_reported() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 0, catch_all_pattern());
    a.on_action("take", |context| (0..2).for_each(|_| context.post(hover_event()))).unwrap();
    fixture.dispatch_all([hover_event()]);
    assert!(fixture.reports.take().starts_with("Test: a loop of posted events was stopped after 10000"));
    a.on_action("take", |context| _ = context.interactor().feed(hover_event())).unwrap();
    fixture.dispatch_all([hover_event()]);
    assert!(fixture.reports.take().contains("nested deeper than the limit"));
    a.unbind_action("take").unwrap();
    assert_eq!(fixture.dispatch_all([hover_event()]), "a.take");
}

#[test]
fn rule_22_input_in_a_modal_loop_skips_those_in_mid_transition() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 1, catch_all_pattern().action("after"));
    fixture.add_node("b", 0, catch_all_pattern());
    a.on_action("take", |context| _ = context.dispatcher().unwrap().dispatch(hover_event())).unwrap();
    assert_eq!(fixture.dispatch_all([key_event("A")]), "b.take a.after");
}

#[test]
fn rule_22_a_dialog_opened_by_a_press_leaves_no_capture() {
    let dialog = |context: &Context<'_>| {
        let view = context.dispatcher().unwrap();
        view.interrupt();
        assert!(!view.is_claimed());
    };
    let fixture = Fixture::with_gesture_log();
    let (node, a) = fixture.add_node("a", 0, cancellable_pattern());
    a.on_action("begin", dialog).unwrap();
    assert_eq!(
        (fixture.dispatch_all([press_event()]), get_state(&a)),
        ("open a.cancel RollBack".into(), "idle".into())
    );
    node.remove().unwrap();

    fixture.add_node("click", 0, catch_all_pattern()).1.on_action("take", dialog).unwrap();
    assert_eq!(fixture.dispatch_all([press_event()]), "open Commit");
    assert_eq!(fixture.reports.take(), "");
}

#[test]
fn rule_22_a_release_during_the_capture_owners_modal_loop_is_delivered_afterwards() {
    let fixture = Fixture::with_gesture_log();
    let (_, a) = fixture.add_node("a", 0, cancellable_pattern());
    a.on_action("move", |context| _ = context.dispatcher().unwrap().dispatch(release_event())).unwrap();
    assert_eq!(fixture.dispatch_all([press_event(), drag_event(), hover_event()]), "open a.begin a.end Commit");
}

#[test]
fn a_dialog_opened_by_the_release_cancels_nothing() {
    let fixture = Fixture::with_gesture_log();
    fixture
        .add_node("a", 0, cancellable_pattern())
        .1
        .on_action("end", |context| _ = context.dispatcher().unwrap().interrupt())
        .unwrap();
    assert_eq!(fixture.dispatch_all([press_event(), release_event()]), "open a.begin Commit");
}

#[test]
fn rule_23_failures_are_reported_with_their_line() {
    let fixture = Fixture::new();
    let xml = "<statemachine><state name='s' startstate='true'>
        <transition event_class='InteractionKeyEvent' event_variant='StdA' target='s'>
          <condition name='throws' inverted='true'/></transition>
        <transition event_class='InteractionKeyEvent' event_variant='StdA' target='s'>
          <condition name='unbound' inverted='true'/></transition>
        <transition event_class='InteractionKeyEvent' event_variant='StdA' target='s'>
          <action name='missing'/>
          <action name='panics'/><action name='never'/></transition></state></statemachine>";
    let a = fixture
        .storage
        .add_node("a")
        .unwrap()
        .set_interactor(&Pattern::parse("P.xml", xml).unwrap(), &mouse_config())
        .unwrap();
    a.try_on_condition("throws", |_| Err("no data".into())).unwrap();
    a.on_action("panics", |_| panic!("boom")).unwrap();
    assert!(fixture.view.dispatch(key_event("A")).is_taken());
    let condition = "P.xml:3:11: the condition \"throws\" failed: no data";
    let action = "P.xml:8:11: the action \"panics\" failed: panicked: boom";
    let unbound = "P.xml:5:11: nothing is bound to the condition \"unbound\", so its transition is never taken P.xml:7:11: nothing is bound to the action \"missing\"";
    assert_eq!(fixture.reports.take(), format!("{condition} {unbound} {action}"));
    fixture.dispatch_all([key_event("A")]);
    assert_eq!(fixture.reports.take(), format!("{condition} {action}"));
}

#[test]
fn routing_runs_over_a_snapshot() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 3, catch_all_pattern().when("mutate"));
    let (b, _) = fixture.add_node("b", 2, catch_all_pattern());
    fixture.add_node("c", 0, catch_all_pattern());
    let storage = fixture.storage.id();
    let late = fixture.create_interactor("late", catch_all_pattern());
    let mutate = move |_: &Context<'_>| {
        b.remove()?;
        let node = DataStorage::from_id(storage)?.add_node("late")?;
        node.set_layer(1)?;
        node.assign_interactor(Some(&late))?;
        Ok(false)
    };
    a.try_on_condition("mutate", mutate).unwrap();
    assert_eq!(fixture.dispatch_all([hover_event(), hover_event()]), "c.take late.take");
}

#[test]
fn a_fed_event_finishes_before_the_next_action() {
    let fixture = Fixture::new();
    let guard = idle_pattern().on(EventClass::KEY, "StdA", "guard").action("decide").action("rest").state("guard");
    let (_, a) = fixture.add_node("a", 0, guard.on(EventClass::INTERNAL, "Yes", "idle").action("yes"));
    a.on_action("decide", |context| _ = context.interactor().feed(Event::internal("Yes"))).unwrap();
    assert_eq!((fixture.dispatch_all([key_event("A")]), get_state(&a)), ("a.yes a.rest".into(), "idle".into()));
}
