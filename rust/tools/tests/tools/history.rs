//! The stage's history, driven by transactions, commands and an app's own patterns.

use std::assert_matches;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use relais_interaction::{Buttons, CallbackResult, Config, EventClass, Interactor, Pattern, StateMode};
use relais_scene::Shape;
use relais_stage::{Command, EditCause, Error, Graphic, Notice, Stage};
use relais_testing::Driver;

use crate::fixture::ToolFixture;

fn add_square(stage: &Stage) -> Graphic {
    stage.add(Shape::rect(0.0, 0.0, 10.0, 10.0)).unwrap()
}

fn move_in_transaction(graphic: &Graphic, x: f64) {
    graphic.stage().unwrap().transact("Move", || graphic.set_position((x, 0.0))).unwrap();
}

fn get_x(graphic: &Graphic) -> f64 {
    graphic.position().unwrap().x
}

struct CountCommand(Rc<Cell<i32>>, Option<Graphic>);

impl CountCommand {
    fn add(&self, amount: i32) -> CallbackResult {
        self.0.set(self.0.get() + amount);
        Ok(self.1.iter().try_for_each(|graphic| graphic.translate((0.0, f64::from(amount))))?)
    }
}

impl Command for CountCommand {
    fn redo(&mut self) -> CallbackResult {
        self.add(1)
    }

    fn undo(&mut self) -> CallbackResult {
        self.add(-1)
    }
}

#[test]
fn a_transaction_is_one_step_and_a_failed_one_leaves_nothing() {
    let stage = Stage::new();
    let shape = add_square(&stage);
    let count = Rc::new(Cell::new(0));
    let edit = || {
        shape.translate((5.0, 0.0))?;
        stage.push_command("Count", CountCommand(count.clone(), None))?;
        stage.transact("Inner", || shape.translate((5.0, 0.0)))
    };
    assert!(stage.transact("Fails", || edit().and(shape.set_size((-1.0, 0.0)))).is_err());
    assert_eq!((get_x(&shape), count.get(), stage.history().undo), (0.0, 0, None));

    stage.transact("Outer", edit).unwrap();
    assert_eq!((get_x(&shape), count.get(), stage.history().undo), (10.0, 1, Some("Outer".into())));
    assert!(stage.undo().unwrap());
    assert_eq!((get_x(&shape), count.get(), stage.undo().unwrap()), (0.0, 0, false));
    assert!(stage.redo().unwrap());
    assert_eq!((get_x(&shape), count.get()), (10.0, 1));
}

#[test]
fn the_scene_edits_of_a_command_are_undone_once() {
    let stage = Stage::new();
    let shape = add_square(&stage);
    stage.push_command("Count", CountCommand(Rc::default(), Some(shape.clone()))).unwrap();
    assert_eq!(shape.position().unwrap().y, 1.0);
    stage.undo().unwrap();
    assert_eq!(shape.position().unwrap().y, 0.0);
}

#[test]
fn undo_is_rejected_inside_a_transaction_or_a_command() {
    struct UndoingCommand(Stage);
    impl Command for UndoingCommand {
        fn redo(&mut self) -> CallbackResult {
            Ok(self.0.undo().map(drop)?)
        }
        fn undo(&mut self) -> CallbackResult {
            Ok(())
        }
    }
    let stage = Stage::new();
    let shape = add_square(&stage);
    move_in_transaction(&shape, 1.0);
    assert_matches!(stage.transact("Open", || stage.undo()), Err(Error::InTransaction));
    let error = stage.push_command("Undo inside a command", UndoingCommand(stage.clone())).unwrap_err();
    assert!(error.to_string().contains("a command cannot undo"), "{error}");
    assert_eq!((get_x(&shape), stage.history().undo), (1.0, Some("Move".into())));
}

#[test]
fn the_oldest_steps_are_evicted_and_free_their_graphics() {
    let stage = Stage::new();
    let shape = add_square(&stage);
    let removed = add_square(&stage);
    stage.set_undo_limit(2);
    stage.transact("Delete", || removed.remove()).unwrap();
    move_in_transaction(&shape, 1.0);
    assert!(removed.is_valid());
    move_in_transaction(&shape, 2.0);
    assert!(!removed.is_valid());
    while stage.undo().unwrap() {}
    assert_eq!((get_x(&shape), stage.history().is_clean), (0.0, false));
}

#[test]
fn the_clean_mark_follows_undo_and_is_lost_with_its_branch() {
    let stage = Stage::new();
    let shape = add_square(&stage);
    assert!(stage.history().is_clean);
    move_in_transaction(&shape, 1.0);
    assert!(!stage.history().is_clean);
    stage.mark_clean();
    move_in_transaction(&shape, 2.0);
    stage.undo().unwrap();
    assert!(stage.history().is_clean);
    stage.undo().unwrap();
    move_in_transaction(&shape, 3.0);
    assert!(!stage.history().is_clean);
}

#[test]
fn edits_are_notified_immediately_and_other_changes_once_per_frame() {
    let stage = Stage::new();
    let kept = add_square(&stage);
    let removed = add_square(&stage);
    let edits = Rc::new(RefCell::new(Vec::new()));
    let others = Rc::new(RefCell::new(Vec::new()));
    let edit_sink = edits.clone();
    let other_sink = others.clone();
    let _subscription = stage.on_notice(move |notice| match notice {
        Notice::Edit(edit) => {
            edit_sink.borrow_mut().push((edit.cause, edit.added.clone(), edit.removed.clone(), edit.changed.clone()));
        }
        _ => other_sink.borrow_mut().push(format!("{notice:?}")),
    });
    stage.select(&[kept.clone(), removed.clone()]).unwrap();
    let edit = || kept.set_locked(true).and(removed.remove()).map(|()| add_square(&stage));
    let added = stage.transact("Edit", edit).unwrap();
    assert_eq!(stage.selected_graphics(), std::slice::from_ref(&kept));
    stage.undo().unwrap();
    assert!(removed.is_selected().unwrap() && !kept.is_locked().unwrap());

    let [added, removed, kept] = [added, removed, kept].map(|graphic| vec![graphic.id()]);
    let made = (EditCause::Edit, added.clone(), removed.clone(), kept.clone());
    assert_eq!(*edits.borrow(), [made, (EditCause::Undo, removed, added, kept)]);
    assert!(others.borrow().is_empty());
    stage.frame();
    stage.frame();
    assert_eq!(*others.borrow(), ["Selection", "History"]);
}

/// An app's own tool on a node, which adds a square at each of two clicks and knows nothing of undo.
fn add_two_click_tool(fixture: &ToolFixture) -> Interactor {
    #[rustfmt::skip]
    let pattern = Pattern::builder("pair")
        .start_state("Idle").on(EventClass::PRESS, "Click", "Waiting").action("add")
        .state("Waiting").mode(StateMode::GrabInput)
            .on(EventClass::PRESS, "Click", "Idle").action("add")
            .on(EventClass::KEY, "StdEscape", "Idle")
        .build().unwrap();
    let config = Config::builder("pair").bind("Click", EventClass::PRESS).button(Buttons::LEFT).build().unwrap();
    let interactor = fixture.stage.add_node("pair").unwrap().set_interactor(&pattern, &config).unwrap();
    let root = fixture.stage.root();
    interactor.on_action("add", move |_| _ = add_square(&root.stage().unwrap())).unwrap();
    interactor
}

#[test]
fn a_grab_is_one_step() {
    let fixture = ToolFixture::new();
    add_two_click_tool(&fixture);
    fixture.assert_one_step("pair", || {
        fixture.click((1.0, 1.0));
        fixture.click((5.0, 5.0));
    });
    assert_eq!(fixture.children().len(), 2);
}

#[test]
fn a_cancelled_grab_rolls_back_its_own_edits_and_not_the_apps() {
    let cancellations: [fn(&ToolFixture, &Interactor); 5] = [
        |fixture, _| fixture.type_key("Escape"),
        |fixture, _| assert!(fixture.stage.undo().unwrap()),
        |_, tool| tool.set_enabled(false).unwrap(),
        |_, tool| tool.reset().unwrap(),
        |_, tool| tool.remove().unwrap(),
    ];
    for cancel in cancellations {
        let fixture = ToolFixture::new();
        let tool = add_two_click_tool(&fixture);
        fixture.click((1.0, 1.0));
        let app_graphic = add_square(&fixture.stage);
        cancel(&fixture, &tool);
        assert_eq!((fixture.children(), fixture.stage.history().undo), (vec![app_graphic], None));
    }
}

#[test]
fn a_lost_second_release_returns_to_the_grab() {
    let fixture = ToolFixture::new();
    let tool = add_two_click_tool(&fixture);
    fixture.assert_one_step("pair", || {
        fixture.click((1.0, 1.0));
        fixture.play(|driver| driver.press((5.0, 5.0)));
        fixture.driver.interrupt();
        assert_eq!((fixture.children().len(), &*tool.state().unwrap()), (1, "Waiting"));
        fixture.click((6.0, 6.0));
    });
    assert_eq!(fixture.children().len(), 2);
}

/// A square that its own interactor drags along the x axis.
fn add_draggable_square(group: &Graphic, y: f64) -> Graphic {
    #[rustfmt::skip]
    let pattern = Pattern::builder("slide")
        .start_state("Idle").on(EventClass::PRESS, "*", "Held").when("overNode")
        .state("Held").on(EventClass::MOVE, "*", "Held").action("slide").on(EventClass::RELEASE, "*", "Idle")
        .build().unwrap();
    let shape = group.add(Shape::rect(0.0, y, 4.0, 4.0)).unwrap();
    let tool = shape.node().unwrap().set_interactor(&pattern, &Config::default()).unwrap();
    let moved = shape.clone();
    tool.on_action("slide", move |event| moved.set_position((event.position.x, y)).unwrap()).unwrap();
    shape
}

#[test]
fn a_cancel_keeps_what_the_app_did_in_mid_drag() {
    let fixture = ToolFixture::new();
    let group = fixture.stage.root().add_group().unwrap();
    let shape = add_draggable_square(&group, 0.0);
    fixture.play(|driver| driver.press((1.0, 1.0)));
    fixture.play(|driver| driver.move_to((50.0, 1.0)));
    let added = add_square(&fixture.stage);
    let step = fixture.stage.transact("Add", || fixture.stage.add(Shape::rect(0.0, 0.0, 1.0, 1.0)));
    group.set_visible(false).unwrap();
    assert_eq!((get_x(&shape), group.is_visible().unwrap()), (0.0, false));
    assert_eq!(
        (fixture.children(), fixture.stage.history().undo),
        (vec![group, added, step.unwrap()], Some("Add".into()))
    );
}

#[test]
fn cancelling_one_finger_keeps_the_edits_of_another() {
    let fixture = ToolFixture::new();
    let shapes = [0.0, 100.0].map(|y| add_draggable_square(&fixture.stage.root(), y));
    for x in [1.0, 30.0] {
        fixture.play(|driver| driver.touch(0, (x, 1.0)) | driver.touch(1, (x, 101.0)));
    }
    shapes[0].node().unwrap().set_visible(false).unwrap();
    fixture.play(|driver| driver.lift(0) | driver.lift(1));
    assert_eq!(shapes.each_ref().map(get_x), [0.0, 30.0]);
    fixture.stage.undo().unwrap();
    assert_eq!((shapes.each_ref().map(get_x), fixture.stage.history().undo), ([0.0, 0.0], None));
}

#[test]
fn a_grab_that_ends_inside_a_transaction_precedes_the_edits_that_build_on_it() {
    let endings: [fn(&ToolFixture, &Interactor); 3] = [
        |fixture, _| fixture.click((5.0, 5.0)),
        |fixture, _| fixture.type_key("Escape"),
        |_, tool| tool.set_enabled(false).unwrap(),
    ];
    for (index, end_grab) in endings.into_iter().enumerate() {
        let fixture = ToolFixture::new();
        let tool = add_two_click_tool(&fixture);
        fixture.click((1.0, 1.0));
        let transaction = fixture.stage.begin_transaction("Delete").unwrap();
        fixture.children()[0].remove().unwrap();
        end_grab(&fixture, &tool);
        transaction.commit().unwrap();
        while fixture.stage.undo().unwrap() {}
        assert_eq!(fixture.children(), [], "ending {index}");
    }
}

#[test]
fn a_drag_and_a_transaction_that_write_one_property_are_undone_in_order() {
    for starts_with_drag in [false, true] {
        let fixture = ToolFixture::new();
        let shape = add_draggable_square(&fixture.stage.root(), 0.0);
        fixture.play(|driver| driver.press((1.0, 1.0)));
        if starts_with_drag {
            fixture.play(|driver| driver.move_to((20.0, 1.0)));
        }
        let transaction = fixture.stage.begin_transaction("Move").unwrap();
        shape.set_position((30.0, 0.0)).unwrap();
        fixture.play(|driver| driver.move_to((40.0, 1.0)));
        transaction.commit().unwrap();
        fixture.play(|driver| driver.move_to((50.0, 1.0)));
        fixture.play(|driver| driver.release());
        let mut positions = vec![get_x(&shape)];
        while fixture.stage.undo().unwrap() {
            positions.push(get_x(&shape));
        }
        assert_eq!(positions, [50.0, 40.0, 0.0], "starts_with_drag: {starts_with_drag}");
    }
}

#[test]
fn two_fingers_that_write_one_property_are_undone_in_order() {
    for lift_order in [[0, 1], [1, 0]] {
        let fixture = ToolFixture::new();
        let shared = fixture.stage.add(Shape::rect(0.0, 200.0, 4.0, 4.0)).unwrap();
        for y in [0.0, 100.0] {
            let handle = add_draggable_square(&fixture.stage.root(), y);
            let moved = shared.clone();
            let tool = handle.node().unwrap().interactor().unwrap().unwrap();
            tool.on_action("slide", move |_| moved.translate((1.0, 0.0)).unwrap()).unwrap();
        }
        for x in [1.0, 30.0, 60.0] {
            fixture.play(|driver| driver.touch(0, (x, 1.0)) | driver.touch(1, (x, 101.0)));
        }
        for finger in lift_order {
            fixture.play(|driver| driver.lift(finger));
        }
        assert_eq!(get_x(&shared), 4.0);
        while fixture.stage.undo().unwrap() {}
        assert_eq!(get_x(&shared), 0.0, "lift_order: {lift_order:?}");
    }
}

#[test]
fn a_drag_that_nobody_observes_is_recorded() {
    let stage = Stage::new();
    let driver = Driver::new(&stage.add_view().unwrap());
    let shape = add_draggable_square(&stage.root(), 0.0);
    let drag_to = |to: f64| {
        driver.press((get_x(&shape) + 1.0, 1.0));
        driver.move_to((to, 1.0));
        assert_eq!(get_x(&shape), to);
    };
    drag_to(50.0);
    driver.release();
    drag_to(90.0);
    driver.interrupt();
    assert_eq!(get_x(&shape), 50.0);
    stage.undo().unwrap();
    assert_eq!(get_x(&shape), 0.0);
}
