use relais_interaction::TouchPhase::{Moved, Pressed, Released};
use relais_interaction::*;

use crate::fixture::*;
use crate::handover::create_fixture_with_fallback;

fn send_touches(fixture: &Fixture, filter: &InputFilter, frames: &[&[(u32, TouchPhase, f64)]]) -> String {
    for frame in frames {
        let points: Vec<_> = frame.iter().map(|&(id, phase, x)| touch_point(id, phase, x)).collect();
        filter.send_touch(&fixture.view, &points, Modifiers::empty(), 0);
    }
    fixture.log.take()
}

#[test]
fn rule_21_each_finger_drags_independently() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    fixture.add_node("a", 0, cancellable_pattern());
    fixture.add_node("b", 0, cancellable_pattern());
    let frames: &[&[_]] =
        &[&[(0, Pressed, 0.0)], &[(1, Pressed, 9.0)], &[(1, Moved, 8.0)], &[(0, Released, 0.0), (1, Moved, 7.0)]];
    assert_eq!(send_touches(&fixture, &filter, frames), "a.begin b.begin b.move a.end b.move");
    filter.cancel_touch(&fixture.view);
    assert_eq!(send_touches(&fixture, &filter, &[&[(1, Moved, 6.0)], &[(1, Released, 6.0)]]), "b.cancel");
}

#[test]
fn a_pinch_takes_the_whole_touch_from_single_fingers() {
    let fixture = Fixture::with_gesture_log();
    let filter = InputFilter::new();
    fixture.add_node("a", 0, cancellable_pattern());
    let pinch = fixture.create_interactor("pinch", idle_pattern().on(EventClass::TOUCH, "Two", "idle").action("zoom"));
    pinch
        .set_config(&Config::builder("C").bind("Two", EventClass::TOUCH).attribute("TouchPoints", "2").build().unwrap())
        .unwrap();
    let log = fixture.log.clone();
    pinch.on_action("zoom", move |event| log.push(event.pinch().unwrap().scale)).unwrap();
    fixture.view.add_tool(&pinch).unwrap();
    assert_eq!(
        send_touches(&fixture, &filter, &[&[(0, Pressed, 0.0)], &[(1, Pressed, 10.0)]]),
        "open a.begin a.cancel RollBack open 1"
    );
    let frames: &[&[_]] = &[&[(1, Moved, 30.0)], &[(1, Released, 30.0)], &[(0, Moved, 1.0)], &[(0, Released, 1.0)]];
    assert_eq!(send_touches(&fixture, &filter, frames), "3 Commit");
}

#[test]
fn a_new_touch_cancels_one_whose_end_was_lost() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    fixture.add_node("a", 0, cancellable_pattern());
    send_touches(&fixture, &filter, &[&[(0, Pressed, 0.0)]]);
    filter.begin_touch();
    assert_eq!(send_touches(&fixture, &filter, &[&[(1, Pressed, 0.0)]]), "a.cancel a.begin");
}

#[test]
fn two_quick_taps_make_a_double_click() {
    let fixture = Fixture::new();
    let filter = InputFilter::new();
    fixture.add_node(
        "a",
        0,
        idle_pattern()
            .on(EventClass::DOUBLE_CLICK, "*", "idle")
            .action("twice")
            .on(EventClass::PRESS, "*", "idle")
            .action("once"),
    );
    for (time, x) in [(100, 0.0), (300, 5.0), (500, 5.0), (700, 90.0), (2000, 90.0)] {
        for phase in [Pressed, Released] {
            filter.send_touch(&fixture.view, &[touch_point(0, phase, x)], Modifiers::empty(), time);
        }
    }
    assert_eq!(fixture.log.take(), "a.once a.twice a.once a.once a.once");
}

#[test]
fn the_fallback_gets_the_first_finger_alone() {
    let fixture = create_fixture_with_fallback(LEFT);
    let filter = InputFilter::new();
    let frames: &[&[_]] = &[&[(4, Pressed, 0.0)], &[(5, Pressed, 9.0)], &[(4, Released, 0.0), (5, Released, 9.0)]];
    assert_eq!(send_touches(&fixture, &filter, frames), "Press:Unclaimed Release:OwnedGesture");
}
