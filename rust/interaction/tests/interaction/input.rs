use relais_interaction::*;

use crate::fixture::*;

/// A filter on a view that logs every event.
fn create_observed_fixture() -> (Fixture, InputFilter) {
    let fixture = Fixture::new();
    let log = fixture.log.clone();
    fixture
        .view
        .scope()
        .observe(move |observed| log.push(observed.event.to_string().replace(" at (5, 5)", "")))
        .unwrap()
        .keep();
    (fixture, InputFilter::new())
}

fn send_all(fixture: &Fixture, filter: &InputFilter, events: impl IntoIterator<Item = Event>) -> Vec<bool> {
    events.into_iter().map(|event| filter.send(&fixture.view, event).to_host).collect()
}

#[test]
fn buttons_with_no_press_are_dropped() {
    let (fixture, filter) = create_observed_fixture();
    assert_eq!(
        send_all(
            &fixture,
            &filter,
            [drag_event(), release_event(), Event::press(RIGHT, POSITION).with_buttons(LEFT | RIGHT)]
        ),
        [true; 3]
    );
    assert_eq!(fixture.log.take(), "MouseMoveEvent MousePressEvent RightMouseButton");
}

#[test]
fn a_lost_grab_cancels_only_a_gesture_in_progress() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    fixture.add_node("a", 0, cancellable_pattern());
    send_all(&fixture, &filter, [press_event(), release_event()]);
    filter.lose_grab(&fixture.view);
    send_all(&fixture, &filter, [press_event()]);
    filter.lose_grab(&fixture.view);
    assert_eq!(send_all(&fixture, &filter, [release_event()]), [false]);
    assert_eq!(fixture.log.take(), "a.begin a.end a.begin a.cancel");
}

#[test]
fn a_menu_that_consumes_the_release_keeps_the_edits_of_the_click() {
    let fixture = Fixture::with_gesture_log();
    let filter = InputFilter::new();
    fixture.add_node("a", 0, catch_all_pattern());
    send_all(&fixture, &filter, [press_event()]);
    filter.lose_release_to_dialog(&fixture.view);
    assert_eq!(fixture.log.take(), "open a.take Commit");
}

#[test]
fn y_can_count_from_the_bottom() {
    let (fixture, filter) = create_observed_fixture();
    filter.set_y_up(Some(100.0));
    send_all(&fixture, &filter, [hover_event()]);
    assert_eq!(fixture.log.take(), "MouseMoveEvent at (5, 95)");
}

#[test]
fn a_stylus_and_its_mouse_copy_are_one_click() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    let (node, _) = fixture.add_node("a", 0, drag_pattern());
    let pen = |event: Event| event.with_pointer(PointerId::PEN);
    assert_eq!(
        send_all(&fixture, &filter, [pen(press_event()), pen(release_event()), press_event(), release_event()]),
        [false; 4]
    );
    assert_eq!(
        send_all(
            &fixture,
            &filter,
            [pen(press_event()), press_event(), pen(drag_event()), drag_event(), pen(release_event()), release_event()]
        ),
        [false; 6]
    );
    assert_eq!(fixture.log.take(), "a.begin a.end a.begin a.move a.end");

    let later = |event| Event { timestamp: 2000, ..event };
    send_all(
        &fixture,
        &filter,
        [pen(press_event()), pen(release_event()), later(press_event()), later(release_event())],
    );
    assert_eq!(fixture.log.take(), "a.begin a.end a.begin a.end");
    node.remove().unwrap();
    assert_eq!(
        send_all(&fixture, &filter, [pen(press_event()), press_event(), pen(release_event()), release_event()]),
        [true; 4]
    );
}

#[test]
fn a_synthesized_mouse_counts_if_its_original_never_arrived() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    fixture.add_node("a", 0, drag_pattern());
    [press_event(), release_event()].into_iter().for_each(|event| _ = filter.send_synthesized(&fixture.view, event));
    assert_eq!(fixture.log.take(), "a.begin a.end");
}

#[test]
fn fractions_of_a_notch_add_up() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    let log = fixture.log.clone();
    fixture
        .view
        .scope()
        .observe(move |observed| {
            if let Some(wheel) = observed.event.wheel() {
                log.push(wheel.notches.1);
            }
        })
        .unwrap()
        .keep();
    let scroll = |delta| Event::scroll(delta, POSITION).with_modifiers(Modifiers::CTRL);
    send_all(&fixture, &filter, [12.0; 12].map(scroll));
    assert_eq!(fixture.log.take(), "0 0 0 0 0 0 0 0 0 1 0 0");
    send_all(&fixture, &filter, [96.0, 100.0].map(scroll));
    filter.send_key(&fixture.view, Event::key_release("Control"), PhysicalKey::Unknown);
    send_all(&fixture, &filter, [100.0, -120.0].map(scroll));
    assert_eq!(fixture.log.take(), "1 0 0 -1");
}

#[test]
fn held_keys_are_released_when_the_window_is_deactivated() {
    let (fixture, filter) = create_observed_fixture();
    filter.send_key(&fixture.view, key_event("Space"), PhysicalKey::Unknown);
    filter.send_key(&fixture.view, key_event("!"), PhysicalKey::Xkb(10));
    fixture.log.take();
    filter.send_key(&fixture.view, Event::key_release("1"), PhysicalKey::Xkb(10));
    assert_eq!(filter.held_keys(), ["Space".into()]);
    filter.deactivate(&fixture.view);
    assert_eq!(fixture.log.take(), "InteractionKeyReleaseEvent ! InteractionKeyReleaseEvent Space");
    assert_eq!(filter.held_keys(), []);
}

#[test]
fn keys_are_named_by_character_and_then_by_physical_position() {
    let name = |code, physical| Key::from_qt(code, physical).name.to_string();
    let russian_ya = 0x42f;
    for physical in [PhysicalKey::Xkb(52), PhysicalKey::Windows(0x2c), PhysicalKey::Mac(6)] {
        assert_eq!(name(russian_ya, physical), "Z");
    }
    assert_eq!(name(russian_ya, PhysicalKey::Unknown), "Я");
    assert_eq!(name(0x44, PhysicalKey::Xkb(43)), "D");
    assert_eq!([24, 33, 38, 46, 58].map(|code| name(russian_ya, PhysicalKey::Xkb(code))), ["Q", "P", "A", "L", "M"]);
    assert_eq!([12, 35, 0, 37, 46].map(|code| name(russian_ya, PhysicalKey::Mac(code))), ["Q", "P", "A", "L", "M"]);
    assert_eq!(
        ["F12", "F", "Escape", "a", "ESC", "F0"].map(Key::qt_code),
        [Some(0x0100_003b), Some(0x46), Some(0x0100_0000), None, None, None]
    );
}
