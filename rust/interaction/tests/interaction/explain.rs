use relais_interaction::*;

use crate::fixture::*;

#[test]
fn each_interactor_gets_its_reason() {
    let fixture = Fixture::new();
    fixture.add_node("hidden", 9, drag_pattern()).0.set_visible(false).unwrap();
    fixture.add_node("unbound", 8, drag_pattern()).1.set_config(&Config::default()).unwrap();
    fixture.add_node("empty", 7, idle_pattern());
    fixture.add_node("elsewhere", 6, catch_all_pattern().when(OVER_NODE));
    fixture.add_node("guarded", 5, catch_all_pattern().unless("locked")).1.on_condition("locked", |_| true).unwrap();
    fixture.add_node("taker", 4, drag_pattern());
    let (_, last) = fixture.add_node("last", 3, drag_pattern());
    let expected = "MousePressEvent LeftMouseButton at (5, 5): taken by taker
  hidden in state idle: hidden in this view
  unbound in state idle: its config maps the event to no variant
  empty in state idle: no transition for the variant Down in this state
  elsewhere in state idle: the condition overNode is false (Test)
  guarded in state idle: the condition locked is true, and must be false (Test)
  taker in state idle: took it, to state dragging with actions [begin] (Drag)
  last in state idle: not offered the event, since an earlier interactor took it";
    assert_eq!(fixture.view.explain(press_event()).unwrap()[0].to_string(), expected);

    let shifted = &fixture.view.explain(drag_event().with_modifiers(Modifiers::SHIFT)).unwrap()[0];
    assert_eq!(
        shifted.attempts.iter().map(|attempt| attempt.event.modifiers).collect::<Vec<_>>(),
        [Modifiers::SHIFT, Modifiers::empty()]
    );
    assert_eq!(shifted.result(last.id()), Some(&RoutingResult::CapturedBy("taker".into())));
}

#[test]
fn grabs_gestures_in_other_views_and_disabled_names_are_explained() {
    let fixture = Fixture::new();
    let second = Dispatcher::new(&fixture.storage).unwrap();
    let (_, a) = fixture.add_node("a", 0, drag_pattern());
    fixture.add_node("grabber", 0, grab_pattern(StateMode::GrabInput));
    let result = || second.explain(hover_event()).unwrap()[0].result(a.id()).cloned();
    fixture.dispatch_all([press_event()]);
    assert_eq!(result(), Some(RoutingResult::Busy));
    fixture.dispatch_all([release_event(), key_event("H")]);
    assert_eq!(result(), Some(RoutingResult::GrabbedBy("grabber".into())));
    second.set_name_disabled("a", true).unwrap();
    assert_eq!(result(), Some(RoutingResult::DisabledInView));
}
