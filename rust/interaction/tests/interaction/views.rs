use relais_interaction::*;

use crate::fixture::*;

#[test]
fn rule_18_visibility_and_layer_differ_per_view() {
    let fixture = Fixture::new();
    let second = Dispatcher::new(&fixture.storage).unwrap();
    let (a, _) = fixture.add_node("a", 1, catch_all_pattern());
    let (b, _) = fixture.add_node("b", 0, catch_all_pattern());
    let takers =
        || format!("{} {}", fixture.dispatch_all([hover_event()]), fixture.dispatch_all_in(&second, [hover_event()]));
    b.set_layer_in(second.id(), Some(2)).unwrap();
    assert_eq!(takers(), "a.take b.take");
    b.set_layer_in(second.id(), None).unwrap();
    a.set_visible(false).unwrap();
    a.set_visible_in(second.id(), Some(true)).unwrap();
    assert_eq!(takers(), "b.take a.take");
}

#[test]
fn rule_18_a_grab_covers_every_view_that_shows_its_owner() {
    let fixture = Fixture::new();
    let (node, a) = fixture.add_node("a", 1, grab_pattern(StateMode::GrabInput));
    let hiding_view = Dispatcher::new(&fixture.storage).unwrap();
    node.set_visible_in(hiding_view.id(), Some(false)).unwrap();
    fixture.dispatch_all([key_event("H")]);
    let late = Dispatcher::new(&fixture.storage).unwrap();
    assert_eq!((late.grab_owner(), hiding_view.grab_owner()), (Some(a.clone()), None));
    fixture.view.close();
    assert_eq!(fixture.dispatch_all_in(&late, [key_event("K")]), "a.keep");
    late.close();
    assert_eq!(get_state(&a), "idle");
}

#[test]
fn rule_18_a_gesture_keeps_its_interactor_from_other_pointers_and_views() {
    let fixture = Fixture::with_gesture_log();
    let second = Dispatcher::new(&fixture.storage).unwrap();
    let (_, a) = fixture.add_node("a", 1, catch_all_pattern());
    fixture.add_node("b", 0, catch_all_pattern());
    let pen = |event: Event| event.with_pointer(PointerId::PEN);
    assert_eq!(fixture.dispatch_all([press_event(), pen(hover_event())]), "open a.take b.take");
    assert_eq!(fixture.dispatch_all_in(&second, [hover_event()]), "b.take");
    a.set_multi_pointer(true).unwrap();
    assert_eq!(
        fixture.dispatch_all([pen(press_event()), release_event(), pen(release_event())]),
        "a.take a.take a.take Commit"
    );
}

#[test]
fn a_view_follows_its_storage_and_keeps_its_tools() {
    let fixture = Fixture::new();
    fixture.add_node("a", 0, drag_pattern());
    fixture.view.add_tool(&fixture.create_interactor("tool", catch_all_pattern())).unwrap();
    let other = DataStorage::new();
    fixture.view.set_storage(Some(&other)).unwrap();
    assert_eq!(fixture.dispatch_all([press_event(), release_event()]), "tool.take tool.take");
    other.add_node("b").unwrap().assign_interactor(Some(&fixture.create_interactor("b", drag_pattern()))).unwrap();
    assert_eq!(fixture.dispatch_all([press_event(), release_event()]), "b.begin b.end");
}

#[test]
fn rule_20_observers_see_their_scope_until_dropped() {
    let fixture = Fixture::new();
    let sibling = Dispatcher::new(&fixture.storage).unwrap();
    let unrelated_view = Dispatcher::detached();
    fixture.add_node("a", 0, catch_all_pattern());
    let subscriptions = [("view", fixture.view.scope()), ("storage", fixture.storage.scope()), ("all", Scope::All)]
        .map(|(name, scope)| {
            let log = fixture.log.clone();
            scope.observe(move |observed| log.push(format!("{name}:{}", observed.taker != Taker::Nobody))).unwrap()
        });
    assert_eq!(fixture.dispatch_all([hover_event()]), "a.take view:true storage:true all:true");
    assert_eq!(fixture.dispatch_all_in(&sibling, [hover_event()]), "a.take storage:true all:true");
    assert_eq!(fixture.dispatch_all_in(&unrelated_view, [hover_event()]), "all:false");
    drop(subscriptions);
    assert_eq!(fixture.dispatch_all([hover_event()]), "a.take");
}

#[test]
fn rule_20_an_observer_runs_a_pattern_and_takes_nothing() {
    let fixture = Fixture::new();
    fixture.add_node("a", 0, drag_pattern());
    let observer = fixture.create_interactor("w", cancellable_pattern());
    let log = fixture.log.clone();
    let view = fixture.view.id();
    observer.on_action("move", move |context| log.push(context.view_id() == view)).unwrap();
    let subscription = Scope::All.observe_with(&observer).unwrap();
    assert_eq!(fixture.dispatch_all([press_event(), drag_event()]), "a.begin w.begin a.move true");
    fixture.view.interrupt();
    drop(subscription);
    assert_eq!(
        (fixture.dispatch_all([press_event()]), get_state(&observer)),
        ("w.cancel a.begin".into(), "idle".into())
    );
}

#[test]
fn rule_20_rewriting_comes_before_routing_and_the_world_follows() {
    let fixture = Fixture::new();
    let (_, a) = fixture.add_node("a", 0, catch_all_pattern());
    let log = fixture.log.clone();
    a.on_action("take", move |event| {
        log.push(format!(
            "{:?}",
            <[f64; 3]>::from((event.world_position().x, event.world_position().y, event.world_position().z))
        ))
    })
    .unwrap();
    assert_eq!(
        fixture.dispatch_all([Event::hover((12.0, 3.0)), key_event("A")]),
        "[24.0, -3.0, 7.0] [24.0, -3.0, 7.0]"
    );
    let snap = |event: &mut Event| {
        event.position.x = (event.position.x / 10.0).round() * 10.0;
        Ok(())
    };
    fixture.view.set_rewriter(snap).unwrap();
    assert_eq!(fixture.dispatch_all([Event::hover((12.0, 3.0))]), "[20.0, -3.0, 7.0]");
}

#[test]
fn rule_20_an_observer_may_end_subscriptions_and_close_the_view() {
    let fixture = Fixture::new();
    let subscribe_logger = |scope: Scope, name: &'static str| {
        let log = fixture.log.clone();
        scope.observe(move |_| log.push(name)).unwrap()
    };
    let removable = std::rc::Rc::new(std::cell::Cell::new(None));
    let to_remove = removable.clone();
    let _remover = fixture.view.scope().observe(move |_| drop(to_remove.take())).unwrap();
    removable.set(Some(subscribe_logger(Scope::All, "removed")));
    let _kept = subscribe_logger(fixture.storage.scope(), "kept");
    let view = fixture.view.clone();
    let _closer = Scope::All.observe(move |_| _ = view.close()).unwrap();
    let _late = subscribe_logger(Scope::All, "late");
    assert_eq!(fixture.dispatch_all([hover_event()]), "kept");
}
