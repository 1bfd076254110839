use relais_interaction::*;

use crate::fixture::*;

#[test]
fn rule_6_a_transition_matches_its_class_and_those_derived() {
    let fixture = Fixture::new();
    let pattern = idle_pattern()
        .on(EventClass::MOVE, "Down", "idle")
        .action("wrong")
        .on(EventClass::POSITION, "StdA", "idle")
        .action("wrong");
    fixture.add_node(
        "a",
        0,
        pattern
            .on(EventClass::POSITION, "Down", "idle")
            .action("down")
            .on(EventClass::ANY, "StdA", "idle")
            .action("key"),
    );
    assert_eq!(
        fixture.dispatch_all([press_event(), release_event(), key_event("A"), Event::key_release("A")]),
        "a.down a.key"
    );
}

#[test]
fn rule_7_the_first_transition_that_holds_is_taken() {
    let fixture = Fixture::new();
    let pattern = idle_pattern().on(EventClass::KEY, "StdA", "idle").when("c").action("wrong");
    let pattern = pattern.on(EventClass::KEY, "StdA", "next").unless("c").action("first").action("second");
    let (_, a) = fixture.add_node(
        "a",
        0,
        pattern.on(EventClass::KEY, "StdA", "idle").state("next").on(EventClass::KEY, "StdA", "idle"),
    );
    let log = fixture.log.clone();
    let condition_log = fixture.log.clone();
    a.on_condition("c", move |_| (condition_log.push("asked"), false).1).unwrap();
    a.on_action("first", move |context| log.push(get_state(&context.interactor()))).unwrap();
    assert_eq!(fixture.dispatch_all([key_event("A")]), "asked next a.second");
    assert_eq!(fixture.view.dispatch(key_event("A")).taker, Taker::Interactor(a.id()));
}

#[test]
fn rule_8_layer_then_registration() {
    let fixture = Fixture::new();
    let [a, b, c] =
        [("a", 1), ("b", 1), ("c", 2)].map(|(name, layer)| fixture.add_node(name, layer, catch_all_pattern()).0);
    fixture.view.add_tool(&fixture.create_interactor("tool", catch_all_pattern())).unwrap();
    fixture.view.tools().unwrap()[0].set_layer(99).unwrap();
    a.set_layer(0).unwrap();
    a.set_layer(1).unwrap();
    for (node, expected) in [(c, "c.take"), (a, "a.take"), (b, "b.take")] {
        assert_eq!(fixture.dispatch_all([hover_event()]), expected);
        node.set_visible(false).unwrap();
    }
    assert_eq!(fixture.dispatch_all([hover_event()]), "tool.take");
}

#[test]
fn rule_9_grab_owners_come_first_or_alone() {
    for (mode, expected) in
        [(StateMode::GrabInput, "a.keep top.other"), (StateMode::PreferInput, "a.keep top.other top.other")]
    {
        let fixture = Fixture::new();
        fixture.add_node("a", 0, grab_pattern(mode));
        fixture.add_node(
            "top",
            9,
            idle_pattern()
                .on(EventClass::KEY, "StdK", "idle")
                .action("other")
                .on(EventClass::MOVE, "*", "idle")
                .action("other"),
        );
        assert_eq!(
            fixture.dispatch_all([key_event("H"), key_event("K"), hover_event(), key_event("Q"), key_event("K")]),
            expected
        );
    }
}

#[test]
fn rule_10_only_the_capture_owner_is_offered_events_until_the_last_button_is_up() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 1, drag_pattern());
    fixture.add_node("b", 0, catch_all_pattern());
    let events = [
        press_event(),
        key_event("A"),
        Event::press(RIGHT, POSITION).with_buttons(LEFT | RIGHT),
        release_event().with_buttons(RIGHT),
        Event::drag(RIGHT, POSITION),
    ];
    assert_eq!(fixture.dispatch_all(events), "a.begin a.end");
    assert_eq!(fixture.view.capture_owner(PointerId::MOUSE), Some(a));
    assert_eq!(fixture.dispatch_all([Event::release(RIGHT, POSITION), key_event("A")]), "b.take");
}

#[test]
fn rule_11_an_untaken_double_click_is_a_press() {
    let fixture = Fixture::new();
    fixture.add_node("a", 1, drag_pattern());
    let clicks = || [Event::double_click(LEFT, POSITION), drag_event(), release_event()];
    assert_eq!(fixture.dispatch_all(clicks()), "a.begin a.move a.end");
    fixture.add_node("b", 0, idle_pattern().on(EventClass::DOUBLE_CLICK, "*", "idle").action("twice"));
    assert_eq!(fixture.dispatch_all(clicks()), "b.twice");
}

#[test]
fn rules_12_and_13_modifiers_in_mid_drag_do_not_block_the_gesture() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 0, drag_pattern());
    let log = fixture.log.clone();
    a.on_action("move", move |context| {
        log.push(format!("{}/{}", context.modifiers.bits(), context.original_event().modifiers.bits()))
    })
    .unwrap();
    let shifted = |event: Event| event.with_modifiers(Modifiers::SHIFT);
    assert_eq!(
        fixture.dispatch_all([press_event(), shifted(drag_event()), shifted(release_event())]),
        "a.begin 0/1 a.end"
    );

    a.add_config(
        &Config::builder("C").bind("Down", EventClass::PRESS).button(LEFT).modifiers(Modifiers::SHIFT).build().unwrap(),
    )
    .unwrap();
    assert_eq!(
        fixture.dispatch_all([shifted(press_event()), release_event().with_modifiers(Modifiers::ALT)]),
        "a.begin a.end"
    );
}

#[test]
fn rule_19_nodes_under_the_pointer_come_first_in_their_layer() {
    let fixture = Fixture::new();
    let [_, b, c] = ["a", "b", "c"].map(|name| fixture.add_node(name, 0, catch_all_pattern()).0);
    let (low, _) = fixture.add_node("low", -1, catch_all_pattern());
    fixture.host.under_pointer.replace(vec![low.id(), c.id(), b.id()]);
    assert_eq!(
        fixture.dispatch_all([hover_event(), key_event("A"), Event::internal(signal::LEAVE), key_event("A")]),
        "c.take c.take a.take a.take"
    );
}

#[test]
fn rule_19_a_hover_among_many_evaluates_only_those_under_the_pointer() {
    let fixture = Fixture::new();
    let pattern = idle_pattern().on(EventClass::MOVE, "Hover", "idle").when("counted").when(OVER_NODE).build().unwrap();
    let config = mouse_config();
    let add = |index: usize| {
        let node = fixture.storage.add_node("").unwrap();
        let log = fixture.log.clone();
        node.set_interactor(&pattern, &config)
            .unwrap()
            .on_condition("counted", move |_| (log.push(index), false).1)
            .unwrap();
        node.id()
    };
    let nodes: Vec<NodeId> = (0..100_000).map(add).collect();
    fixture.host.under_pointer.replace(vec![nodes[70_000], nodes[5], nodes[70_000]]);
    assert_eq!(fixture.dispatch_all([hover_event(), key_event("A")]), "70000 5");
    assert_eq!(fixture.host.calls.take(), "pick");
    assert_eq!(
        Interactor::new().on_condition(OVER_NODE, |_| true),
        Err(Error::BuiltInCondition { call: "Interactor::on_condition" })
    );
}

#[test]
fn rule_25_wildcards_come_after_exact_transitions() {
    let fixture = Fixture::new();
    let pattern = idle_pattern()
        .on(EventClass::MOVE, "", "idle")
        .action("unmapped")
        .on(EventClass::ANY, "*", "idle")
        .action("any");
    let (_, a) =
        fixture.add_node("a", 0, pattern.on(EventClass::MOVE, "Hover", "idle").action("exact").param("by", "3"));
    let log = fixture.log.clone();
    a.on_action("exact", move |context| log.push(context.param("by").unwrap())).unwrap();
    assert_eq!(
        fixture.dispatch_all([hover_event(), Event::drag(RIGHT, POSITION), drag_event(), press_event()]),
        "3 a.unmapped a.any a.any"
    );
    fixture.view.interrupt();
    assert_eq!(fixture.log.take(), "");
}

#[test]
fn rule_27_a_key_release_has_a_separate_class() {
    let fixture = Fixture::new();
    fixture.add_node(
        "a",
        0,
        idle_pattern()
            .on(EventClass::KEY, "Std ", "idle")
            .action("down")
            .on(EventClass::KEY_RELEASE, "StdSpace", "idle")
            .action("up"),
    );
    assert_eq!(fixture.dispatch_all([key_event("Space"), Event::key_release(" ")]), "a.down a.up");
}

#[test]
fn rebindings_restore_themselves_in_any_order_and_wait_for_the_gesture() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 0, drag_pattern());
    let block =
        |class, button| a.rebind(&Config::builder("C").bind("None", class).button(button).build().unwrap()).unwrap();
    assert_eq!(fixture.dispatch_all([press_event()]), "a.begin");
    let no_release = block(EventClass::RELEASE, LEFT);
    let no_press = block(EventClass::PRESS, LEFT);
    assert_eq!(fixture.dispatch_all([release_event(), press_event(), release_event()]), "a.end");
    drop(no_release);
    assert_eq!(fixture.dispatch_all([press_event(), release_event()]), "");
    drop(no_press);
    assert_eq!(
        (fixture.dispatch_all([press_event(), release_event()]), a.config().unwrap()),
        ("a.begin a.end".into(), mouse_config())
    );
}
