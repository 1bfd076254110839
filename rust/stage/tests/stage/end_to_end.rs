//! Frames, and data nodes following their graphics.

use std::assert_matches;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use relais_interaction::{Buttons, Config, Event, EventClass, Interactor, OVER_NODE, Pattern};
use relais_scene::kurbo::Point;
use relais_scene::{Paint, Shape};
use relais_stage::{Error, Graphic, Result, Stage, View};

const RED: [u8; 4] = [255, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn add_square(parent: &Graphic, x: f64, y: f64) -> Result<Graphic> {
    parent.add(Shape::rect(x, y, 10.0, 10.0).with_fill(Paint::rgb(255, 0, 0)))
}

fn add_sized_view(stage: &Stage) -> Result<View> {
    let view = stage.add_view()?;
    view.set_viewport((600.0, 400.0), 1.0).map(|()| view)
}

fn read_color(view: &View, x: u32, y: u32) -> Result<[u8; 4]> {
    view.stage()?.finish_frame();
    Ok(view.image()?.color(x, y).expect("the pixel is in view").to_u8_array())
}

/// Gives a graphic an interactor that drags it by its corner.
fn make_draggable(graphic: &Graphic) -> Result<Interactor> {
    #[rustfmt::skip]
    let pattern = Pattern::builder("Drag")
        .start_state("Idle").on(EventClass::PRESS, "Down", "Held").when(OVER_NODE)
        .state("Held").on(EventClass::MOVE, "Drag", "Held").action("drag").on(EventClass::RELEASE, "Up", "Idle");
    #[rustfmt::skip]
    let config = Config::builder("Drag")
        .bind("Down", EventClass::PRESS).button(Buttons::LEFT)
        .bind("Drag", EventClass::MOVE).held(Buttons::LEFT)
        .bind("Up", EventClass::RELEASE).button(Buttons::LEFT);
    let interactor = graphic.node()?.set_interactor(&pattern.build()?, &config.build()?)?;
    let graphic = graphic.clone();
    interactor.try_on_action("drag", move |event| Ok(graphic.set_position(event.world_position().xy())?))?;
    Ok(interactor)
}

fn is_click_taken(view: &View, position: (f64, f64)) -> bool {
    let taken = view.dispatch(Event::press(Buttons::LEFT, position)).is_taken();
    view.dispatch(Event::release(Buttons::LEFT, position));
    taken
}

fn create_counter() -> (Rc<Cell<u32>>, impl Fn() + 'static) {
    let count = Rc::new(Cell::new(0));
    (count.clone(), move || count.set(count.get() + 1))
}

#[test]
fn only_the_first_change_after_a_frame_wakes() -> Result {
    let stage = Stage::new();
    let shape = add_square(&stage.root(), 0.0, 0.0)?;
    stage.frame();
    let (wakes, wake) = create_counter();
    stage.on_wake(wake);

    shape.set_position(shape.position()?)?;
    assert_eq!(wakes.get(), 0, "an equal value is no change");
    shape.set_position((1.0, 1.0))?;
    shape.set_position((2.0, 2.0))?;
    assert_eq!(wakes.get(), 1);
    stage.frame();
    assert!(!stage.needs_frame());
    shape.set_position((3.0, 3.0))?;
    assert_eq!(wakes.get(), 2);
    Ok(())
}

#[test]
fn an_idle_scene_draws_nothing_and_a_move_draws_its_damage() -> Result {
    let stage = Stage::new();
    let grid =
        (0..100_000).map(|index| Shape::rect(f64::from(index % 400 * 20), f64::from(index / 400 * 20), 8.0, 8.0));
    let shapes = stage.with_scene(|scene| scene.add_all(scene.root(), grid))?;
    let view = add_sized_view(&stage)?;
    stage.finish_frame();
    let before = view.counters()?;

    stage.finish_frame();
    assert_eq!(view.counters()?, before);

    stage.graphic(shapes[401]).translate((5.0, 5.0))?;
    stage.finish_frame();
    assert_eq!(view.counters()?.frames, before.frames + 1);
    assert!(view.counters()?.pixels_drawn - before.pixels_drawn <= 32 * 32);
    Ok(())
}

#[test]
fn a_watch_is_notified_once_a_frame_until_it_is_dropped() -> Result {
    let stage = Stage::new();
    let watched = add_square(&stage.root(), 0.0, 0.0)?;
    let other = add_square(&stage.root(), 50.0, 0.0)?;
    stage.frame();
    let (calls, call) = create_counter();
    let watch = watched.watch(call)?;

    other.translate((1.0, 0.0))?;
    stage.frame();
    assert_eq!(calls.get(), 0);
    watched.translate((1.0, 0.0))?;
    watched.translate((1.0, 0.0))?;
    stage.frame();
    stage.frame();
    assert_eq!(calls.get(), 1);
    drop(watch);
    watched.translate((1.0, 0.0))?;
    stage.frame();
    assert_eq!(calls.get(), 1);
    Ok(())
}

#[test]
fn a_cancelled_gesture_is_rolled_back_and_a_finished_one_is_a_step() -> Result {
    let stage = Stage::new();
    let view = stage.add_view()?;
    let shape = add_square(&stage.root(), 0.0, 0.0)?;
    make_draggable(&shape)?;
    let drag = || {
        view.dispatch(Event::press(Buttons::LEFT, (5.0, 5.0)));
        view.dispatch(Event::drag(Buttons::LEFT, (20.0, 20.0)));
        view.dispatch(Event::drag(Buttons::LEFT, (40.0, 40.0)));
    };

    drag();
    view.dispatcher().interrupt();
    assert_eq!(shape.position()?, Point::ZERO);
    assert!(!stage.undo()?);

    drag();
    view.dispatch(Event::release(Buttons::LEFT, (40.0, 40.0)));
    assert_eq!(shape.position()?, Point::new(40.0, 40.0));
    assert!(stage.undo()?);
    assert_eq!(shape.position()?, Point::ZERO);
    Ok(())
}

#[test]
fn a_step_in_mid_gesture_includes_the_edits_that_it_builds_on() -> Result {
    for is_cancelled in [false, true] {
        let stage = Stage::new();
        let view = stage.add_view()?;
        let shape = add_square(&stage.root(), 0.0, 0.0)?;
        make_draggable(&shape)?;
        view.dispatch(Event::press(Buttons::LEFT, (5.0, 5.0)));
        view.dispatch(Event::drag(Buttons::LEFT, (20.0, 20.0)));
        stage.transact("Snap", || shape.set_position((30.0, 30.0)))?;
        view.dispatch(Event::drag(Buttons::LEFT, (40.0, 40.0)));
        if is_cancelled {
            view.dispatcher().interrupt();
        } else {
            view.dispatch(Event::release(Buttons::LEFT, (40.0, 40.0)));
            stage.undo()?;
        }
        assert_eq!(shape.position()?, Point::new(30.0, 30.0));
        assert!(stage.undo()? && !stage.undo()?);
        assert_eq!(shape.position()?, Point::ZERO);
    }
    Ok(())
}

#[test]
fn an_interactor_is_hidden_with_its_graphics_group() -> Result {
    let stage = Stage::new();
    let view = stage.add_view()?;
    let group = stage.root().add_group()?;
    let shape = add_square(&group.add_group()?, 0.0, 0.0)?;
    make_draggable(&shape)?;

    group.set_visible(false)?;
    assert!(!shape.node()?.is_visible()?);
    group.set_visible(true)?;
    assert!(is_click_taken(&view, (5.0, 5.0)));
    assert!(!is_click_taken(&view, (50.0, 5.0)));
    Ok(())
}

#[test]
fn a_node_that_is_visible_in_one_view_is_drawn_and_interactive_only_there() -> Result {
    let stage = Stage::new();
    let first = add_sized_view(&stage)?;
    let second = add_sized_view(&stage)?;
    let shape = add_square(&stage.root(), 0.0, 0.0)?;
    make_draggable(&shape)?;
    assert_eq!(read_color(&first, 5, 5)?, RED);

    shape.node()?.set_visible(false)?;
    shape.node()?.set_visible_in(second.id(), Some(true))?;
    let later = add_sized_view(&stage)?;
    for (view, is_shown) in [(&first, false), (&second, true), (&later, false)] {
        assert_eq!(read_color(view, 5, 5)?, if is_shown { RED } else { WHITE });
        assert_eq!(is_click_taken(view, (5.0, 5.0)), is_shown);
    }
    Ok(())
}

#[test]
fn a_node_and_its_graphic_share_a_layer_and_are_removed_together() -> Result {
    let stage = Stage::new();
    let group = stage.root().add_group()?;
    let first = add_square(&group, 0.0, 0.0)?;
    let second = add_square(&stage.root(), 0.0, 0.0)?;
    let first_node = first.node()?;
    let second_node = second.node()?;

    first.set_layer(3)?;
    second_node.set_layer(4)?;
    assert_eq!((first_node.layer()?, second.layer()?), (3, 4));

    group.remove()?;
    second_node.remove()?;
    assert!(!first_node.is_valid() && !second.is_valid());
    assert!(stage.storage().nodes().is_empty());
    Ok(())
}

#[test]
fn dropping_the_stage_frees_callbacks_that_hold_its_handles() -> Result {
    let stage = Stage::new();
    let view = add_sized_view(&stage)?;
    let shape = add_square(&stage.root(), 0.0, 0.0)?;
    let token = Rc::new(());
    let held = (token.clone(), view.clone(), shape.clone());
    make_draggable(&shape)?.on_action("unused", move |_| _ = &held)?;
    stage.frame();

    drop(stage);
    assert_eq!(Rc::strong_count(&token), 1);
    assert_matches!(shape.position(), Err(Error::StageDestroyed));
    assert!(view.dispatch(Event::hover((1.0, 1.0))).to_host);
    Ok(())
}

#[test]
fn misuse_and_panics_become_errors() -> Result {
    let stage = Stage::new();
    let other = Stage::new();
    let shape = add_square(&stage.root(), 0.0, 0.0)?;
    assert_matches!(other.root().add_instance(&shape), Err(Error::OtherStage));
    assert_matches!(stage.with_scene(|_| Ok(shape.position()))?, Err(Error::AlreadyBorrowed(_)));
    assert!(stage.add_view()?.set_viewport((1e9, 1e9), 1.0).is_err());

    let reports = Rc::new(RefCell::new(String::new()));
    let sink = reports.clone();
    stage.on_error(move |message| sink.borrow_mut().push_str(message));
    let _watch = stage.watch(|| panic!("watch failed"));
    stage.frame();
    assert!(reports.borrow().contains("watch failed"));
    Ok(())
}
