//! What each gesture of the driver sends, and a view whose app picks and maps for itself.

use std::cell::RefCell;
use std::rc::Rc;

use relais::interaction::{Cursor, OVER_NODE, Taker, WorldPoint};
use relais::{Buttons, Config, Event, EventClass, Modifiers, Pattern, Stage};
use relais_testing::Driver;

fn record_events(play: impl FnOnce(&Driver)) -> Vec<Event> {
    let stage = Stage::new();
    let events = Rc::new(RefCell::new(Vec::new()));
    let view = stage.add_view().unwrap();
    let sink = events.clone();
    let _observing = view.dispatcher().scope().observe(move |observed| sink.borrow_mut().push(observed.event.clone()));
    play(&Driver::new(&view));
    events.take()
}

#[test]
fn a_double_click_has_the_event_sequence_of_qt() {
    let events =
        record_events(|driver| _ = driver.use_button(Buttons::RIGHT).hold(Modifiers::CTRL).double_click((0.0, 0.0)));
    let classes: Vec<_> = events.iter().map(|event| event.class).collect();
    assert_eq!(
        classes,
        [EventClass::MOVE, EventClass::PRESS, EventClass::RELEASE, EventClass::DOUBLE_CLICK, EventClass::RELEASE]
    );
    assert_eq!(events[3].to_string(), "MouseDoubleClickEvent ctrl+RightMouseButton at (0, 0)");
}

#[test]
fn a_stylus_drag_has_its_pressure_and_ends_exactly_at_its_target() {
    let events = record_events(|driver| _ = driver.use_pen(Some(0.25)).drag((0.1, 0.0), (0.7, 3.0)));
    assert_eq!((events[2].pressure(), events[2].buttons), (0.25, Buttons::LEFT));
    assert_eq!(events.last().unwrap().to_string(), "MouseReleaseEvent LeftMouseButton at (0.7, 3)");
}

#[test]
fn a_pinch_spreads_by_its_factor() {
    let events = record_events(|driver| _ = driver.pinch((100.0, 100.0), 3.0));
    let scale: f64 = events.iter().filter_map(Event::pinch).map(|pinch| pinch.scale).product();
    assert!((scale - 3.0).abs() < 1e-9, "{scale}");
}

#[test]
fn an_interruption_releases_held_keys() {
    let events = record_events(|driver| {
        driver.key_down("Space");
        driver.interrupt();
    });
    assert_eq!(events[1].to_string(), "InteractionKeyReleaseEvent Space");
}

#[test]
fn an_apps_own_renderer_supplies_picking_coordinates_and_the_cursor() -> Result<(), relais::Error> {
    let stage = Stage::new();
    let view = stage.add_view()?;
    let node = stage.add_node("mesh")?;
    let pattern = Pattern::builder("Probe")
        .start_state("idle")
        .on(EventClass::PRESS, "*", "idle")
        .when(OVER_NODE)
        .action("probe");
    let interactor = node.set_interactor(&pattern.build()?, &Config::default())?;
    interactor.on_action("probe", |event| {
        event.node().unwrap().set_property("depth", event.world_position().z).unwrap();
        event.set_cursor(Cursor::Cross);
    })?;
    let id = node.id();
    let cursors = Rc::new(RefCell::new(Vec::new()));
    let sink = cursors.clone();
    view.on_cursor(move |cursor| sink.borrow_mut().push(cursor));
    view.set_picker(Some(Rc::new(move |position, nodes| {
        nodes.extend((position.x > 50.0).then_some(id));
        Ok(())
    })));
    view.set_display_to_world(Some(Rc::new(|position| Ok(WorldPoint { x: 0.0, y: 0.0, z: position.y }))));

    let driver = Driver::new(&view);
    assert!(!driver.click((10.0, 7.0)));
    assert!(driver.press((60.0, 7.0)));
    assert_eq!((driver.taker(), node.property("depth")?), (Taker::Interactor(interactor.id()), Some(7.0.into())));
    view.close();
    assert_eq!(cursors.take(), [Some(Cursor::Cross), None]);
    Ok(())
}
