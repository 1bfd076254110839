//! Selecting, moving, resizing, rotating, vertex editing and deleting.

use std::assert_matches;
use std::f64::consts::FRAC_PI_2;
use std::slice::from_ref;

use relais_interaction::{Buttons, Config, Cursor, Detail, Event, EventClass, Key, Modifiers, signal};
use relais_scene::kurbo::Affine;
use relais_scene::{Attachment, Camera, End, Geometry, Paint, Shape};
use relais_stage::Graphic;
use relais_tools::{DrawTool, EraseTool, Figure, SelectTool};

use crate::fixture::{MOUSE, PointerDevice, ToolFixture, assert_near, get_bounds, get_points};

const SHIFT: PointerDevice = PointerDevice::Mouse(Modifiers::SHIFT);

/// The select tool, and a box from (100, 100) to (200, 160).
fn create_fixture() -> (ToolFixture, Graphic) {
    let (fixture, _) = ToolFixture::with_tool(&SelectTool::default());
    let shape = fixture.add_box(100.0, 100.0, 100.0, 60.0);
    (fixture, shape)
}

fn create_selected_fixture() -> (ToolFixture, Graphic) {
    let (fixture, shape) = create_fixture();
    shape.set_selected(true).unwrap();
    (fixture, shape)
}

#[test]
fn clicks_select_and_shift_clicks_toggle() {
    let (fixture, first) = create_fixture();
    let second = fixture.add_box(300.0, 100.0, 50.0, 50.0);
    let version = fixture.stage.version().unwrap();
    fixture.drag(MOUSE, &[(150.0, 130.0), (152.0, 131.0)]);
    fixture.drag(SHIFT, &[(320.0, 120.0)]);
    assert_eq!(fixture.stage.selected_graphics(), [first.clone(), second.clone()]);
    fixture.drag(SHIFT, &[(150.0, 130.0)]);
    assert_eq!(fixture.stage.selected_graphics(), [second]);
    fixture.click((150.0, 130.0));
    assert_eq!(fixture.stage.selected_graphics(), [first]);
    fixture.click((500.0, 500.0));
    assert_eq!((fixture.stage.selection().len(), fixture.count_overlay_graphics()), (0, 0));
    assert_eq!((fixture.stage.version().unwrap(), fixture.stage.history().undo), (version, None));
}

#[test]
fn the_rubber_band_selects_what_it_touches_and_escape_restores() {
    let (fixture, first) = create_selected_fixture();
    let second = fixture.add_box(300.0, 100.0, 50.0, 50.0);
    let third = fixture.add_box(400.0, 100.0, 50.0, 50.0);
    fixture.press_and_move(MOUSE, &[(280.0, 50.0), (410.0, 110.0)]);
    assert_eq!(fixture.stage.selected_graphics(), [second, third.clone()]);
    fixture.type_key("Escape");
    fixture.release(MOUSE);
    assert_eq!(fixture.stage.selected_graphics(), from_ref(&first));
    fixture.drag(SHIFT, &[(380.0, 50.0), (410.0, 110.0)]);
    assert_eq!(fixture.stage.selected_graphics(), [first, third]);
}

#[test]
fn hovering_highlights_without_taking_the_move() {
    let (fixture, shape) = create_fixture();
    assert!(!fixture.play(|driver| driver.move_to((150.0, 130.0))));
    assert_eq!(
        (fixture.stage.hovered().map(|item| item.graphic), fixture.count_overlay_graphics()),
        (Some(shape.id()), 1)
    );
    fixture.dispatch_event(Event::internal(signal::LEAVE));
    assert_eq!((fixture.stage.hovered(), fixture.count_overlay_graphics()), (None, 0));
    shape.set_selected(true).unwrap();
    fixture.play(|driver| driver.move_to((200.0, 160.0)));
    assert_eq!(fixture.view.dispatcher().cursor(), Some(Cursor::SizeForwardDiagonal));
    fixture.play(|driver| driver.move_to((150.0, 130.0)));
    assert_eq!(fixture.view.dispatcher().cursor(), None);
}

#[test]
fn unbound_events_are_not_taken() {
    let (fixture, _) = create_fixture();
    assert!(!fixture.play(|driver| driver.use_button(Buttons::RIGHT).press((150.0, 130.0))));
    for key in ["Escape", "Delete", "ArrowLeft"] {
        assert!(!fixture.play(|driver| driver.key_down(key)), "{key}");
    }
}

#[test]
fn moves_by_mouse_and_by_finger() {
    for device in [MOUSE, PointerDevice::Finger] {
        let (fixture, shape) = create_fixture();
        fixture.assert_drag("Move", device, &[(140.0, 130.0), (160.0, 135.0), (190.0, 140.0)]);
        assert_near(get_bounds(&shape), [150.0, 110.0, 250.0, 170.0]);
    }
}

#[test]
fn the_drag_lasts_until_its_own_button_is_released() {
    let (fixture, shape) = create_fixture();
    fixture.press_and_move(MOUSE, &[(150.0, 130.0), (160.0, 130.0)]);
    fixture.play(|driver| driver.use_button(Buttons::RIGHT).click((160.0, 130.0)));
    fixture.play(|driver| driver.use_button(Buttons::LEFT).move_to((180.0, 140.0)));
    fixture.release(SHIFT);
    assert_near(get_bounds(&shape), [130.0, 110.0, 230.0, 170.0]);
    fixture.assert_idle();
}

#[test]
fn a_shape_that_is_removed_during_a_drag_stays_removed() {
    let (fixture, shape) = create_fixture();
    fixture.press_and_move(MOUSE, &[(150.0, 130.0), (160.0, 130.0)]);
    fixture.type_key("Delete");
    fixture.play(|driver| driver.move_to((180.0, 140.0)) | driver.release());
    assert_eq!(fixture.children(), []);
    fixture.stage.undo().unwrap();
    assert_near(get_bounds(&shape), [100.0, 100.0, 200.0, 160.0]);

    fixture.press_and_move(MOUSE, &[(150.0, 130.0), (160.0, 130.0)]);
    shape.remove().unwrap();
    fixture.play(|driver| driver.move_to((180.0, 140.0)) | driver.release());
    fixture.stage.undo().unwrap();
    assert_eq!(fixture.children(), []);
}

#[test]
fn snaps_to_the_grid_and_to_shapes_unless_ctrl_is_held() {
    let (fixture, _) =
        ToolFixture::with_tool(&SelectTool { grid: 25.0, snap_to_shapes: true, ..SelectTool::default() });
    fixture.view.set_viewport((600.0, 600.0), 1.0).unwrap();
    let shape = fixture.add_box(100.0, 100.0, 100.0, 60.0);
    fixture.add_box(400.0, 313.0, 20.0, 200.0);
    fixture.drag(MOUSE, &[(150.0, 130.0), (180.0, 340.0)]);
    assert_near(get_bounds(&shape), [125.0, 313.0, 225.0, 373.0]);
    fixture.press_and_move(MOUSE, &[(150.0, 330.0)]);
    fixture.play(|driver| driver.hold(Modifiers::CTRL).move_to((157.0, 331.0)));
    assert_near(get_bounds(&shape), [132.0, 314.0, 232.0, 374.0]);
}

#[test]
fn a_held_arrow_key_is_one_step() {
    let (fixture, shape) = create_selected_fixture();
    fixture.assert_one_step("Move", || {
        fixture.play(|driver| driver.hold(Modifiers::SHIFT).key_down("ArrowDown"));
        let repeat = Detail::Key(Key { auto_repeat: true, ..Key::named("ArrowDown") });
        (0..3).for_each(|_| _ = fixture.dispatch_event(Event::key_press("ArrowDown").with_detail(repeat.clone())));
    });
    fixture.type_key("ArrowLeft");
    assert_near(get_bounds(&shape), [99.0, 113.0, 199.0, 173.0]);
    fixture.type_shortcut(Modifiers::CTRL, "Z");
    assert_near(get_bounds(&shape), [100.0, 113.0, 200.0, 173.0]);
}

#[test]
fn resizing_changes_the_size_and_not_the_stroke() {
    let cases = [
        (MOUSE, [(201.0, 161.0), (251.0, 171.0)], [100.0, 100.0, 250.0, 170.0]),
        (PointerDevice::Finger, [(90.0, 130.0), (40.0, 10.0)], [50.0, 100.0, 200.0, 160.0]),
        (MOUSE, [(200.0, 160.0), (60.0, 80.0)], [60.0, 80.0, 100.0, 100.0]),
        (SHIFT, [(200.0, 160.0), (300.0, 165.0)], [100.0, 100.0, 300.0, 220.0]),
        (PointerDevice::Mouse(Modifiers::ALT), [(200.0, 160.0), (210.0, 170.0)], [90.0, 90.0, 210.0, 170.0]),
    ];
    for (device, path, expected) in cases {
        let (fixture, shape) = create_selected_fixture();
        fixture.assert_drag("Resize", device, &path);
        assert_near(get_bounds(&shape), expected);
        assert_eq!(shape.with_scene(|scene, id| scene.transform(id)).unwrap(), Affine::IDENTITY);
    }
}

#[test]
fn rotates_about_the_center_and_then_resizes_along_its_local_axes() {
    let (fixture, shape) = create_selected_fixture();
    fixture.assert_drag("Rotate", SHIFT, &[(150.0, 80.0), (250.0, 133.0)]);
    assert_near(get_bounds(&shape), [120.0, 80.0, 180.0, 180.0]);
    fixture.assert_drag("Resize", MOUSE, &[(150.0, 180.0), (170.0, 200.0)]);
    assert_near(get_bounds(&shape), [120.0, 80.0, 180.0, 200.0]);
    assert_near(shape.size().unwrap().to_rect(), [0.0, 0.0, 120.0, 60.0]);
}

#[test]
fn handles_keep_their_size_on_screen() {
    let (fixture, shape) = create_selected_fixture();
    fixture.view.set_camera(Camera { zoom: 10.0, ..Camera::default() }).unwrap();
    fixture.assert_drag("Move", MOUSE, &[(199.0, 159.0), (209.0, 159.0)]);
    fixture.view.set_camera(Camera { zoom: 0.25, ..Camera::default() }).unwrap();
    fixture.assert_drag("Resize", MOUSE, &[(220.0, 170.0), (260.0, 170.0)]);
    assert_near(get_bounds(&shape), [110.0, 100.0, 250.0, 160.0]);
}

#[test]
fn works_inside_a_rotated_and_scaled_group_under_a_rotated_camera() {
    let (fixture, _) = ToolFixture::with_tool(&SelectTool::default());
    fixture.view.set_camera(Camera { origin: (-30.0, 10.0).into(), zoom: 1.5, rotation: 0.7 }).unwrap();
    let group = fixture.stage.root().add_group().unwrap();
    group
        .with_scene(|scene, id| scene.set_transform(id, Affine::rotate(FRAC_PI_2).pre_scale_non_uniform(2.0, 3.0)))
        .unwrap();
    let shape = group.add(Shape::rect(0.0, 0.0, 50.0, 40.0).with_fill(Paint::rgb(0, 0, 0))).unwrap();
    group.add(Shape::rect(200.0, 0.0, 10.0, 10.0)).unwrap();
    let inside = fixture.view.camera().to_view((-60.0, 50.0).into());
    fixture.click(inside);
    assert_eq!(fixture.stage.selected_graphics(), [group]);
    fixture.play(|driver| driver.double_click(inside));
    assert_eq!(fixture.stage.selected_graphics(), from_ref(&shape));

    fixture.assert_drag("Move", MOUSE, &[(-60.0, 50.0), (-30.0, 60.0)]);
    assert_near(get_bounds(&shape), [-90.0, 10.0, 30.0, 110.0]);
    fixture.assert_drag("Resize", MOUSE, &[(30.0, 110.0), (60.0, 130.0)]);
    assert_near(get_bounds(&shape), [-90.0, 10.0, 60.0, 130.0]);
}

#[test]
fn an_instance_is_edited_apart_from_its_source_and_moves_once_with_it() {
    let (fixture, source) = create_fixture();
    let instance = fixture.stage.root().add_instance(&source).unwrap();
    instance.set_position((200.0, 0.0)).unwrap();
    fixture.assert_drag("Move", MOUSE, &[(350.0, 130.0), (350.0, 230.0)]);
    fixture.assert_drag("Resize", MOUSE, &[(400.0, 260.0), (500.0, 320.0)]);
    assert_near(get_bounds(&instance), [300.0, 200.0, 500.0, 320.0]);
    assert_near(get_bounds(&source), [100.0, 100.0, 200.0, 160.0]);

    fixture.drag(SHIFT, &[(150.0, 130.0)]);
    fixture.assert_drag("Move", MOUSE, &[(150.0, 130.0), (160.0, 150.0)]);
    assert_near(get_bounds(&instance), [310.0, 220.0, 510.0, 340.0]);
    fixture.assert_drag("Resize", MOUSE, &[(510.0, 340.0), (910.0, 340.0)]);
    assert_near(get_bounds(&source), [110.0, 120.0, 310.0, 180.0]);
    assert_near(get_bounds(&instance), [510.0, 220.0, 910.0, 340.0]);
}

#[test]
fn a_label_selects_its_target_and_shared_points_move_once() {
    let (fixture, owner) = create_fixture();
    let label = fixture.add_box(0.0, 0.0, 20.0, 10.0);
    label.with_scene(|scene, id| scene.attach(id, Some(Attachment::new(owner.id())))).unwrap();
    let lines = fixture.stage.root().with_scene(|scene, root| {
        let shared = [scene.add_point((0.0, 0.0))?, scene.add_point((50.0, 0.0))?, scene.add_point((50.0, 50.0))?];
        let line = |pair: &[_]| {
            let line = scene.add(root, Shape::line((0.0, 0.0), (1.0, 1.0)))?;
            scene.bind_points(line, pair).map(|()| line)
        };
        shared.windows(2).map(line).collect::<Result<Vec<_>, _>>()
    });
    fixture.click((150.0, 130.0));
    assert_eq!(fixture.stage.selected_graphics(), [owner]);
    fixture.type_shortcut(Modifiers::CTRL, "A");
    fixture.assert_drag("Move", MOUSE, &[(150.0, 130.0), (155.0, 130.0), (160.0, 130.0)]);
    assert_near(get_bounds(&label), [150.0, 125.0, 170.0, 135.0]);
    assert_eq!(get_points(&fixture.stage.graphic(lines.unwrap()[1])), [(60.0, 0.0), (60.0, 50.0)]);
}

#[test]
fn vertices_are_moved_added_and_removed_through_an_instance() {
    let (fixture, _) = ToolFixture::with_tool(&SelectTool::default());
    let polygon = fixture.stage.add(Shape::polygon([(0.0, 0.0), (100.0, 0.0), (0.0, 100.0)])).unwrap();
    let instance = fixture.stage.root().add_instance(&polygon).unwrap();
    instance
        .with_scene(|scene, id| scene.transform_by(id, Affine::scale(2.0).then_translate((300.0, 0.0).into())))
        .unwrap();
    instance.set_selected(true).unwrap();
    fixture.assert_drag("Move vertex", MOUSE, &[(501.0, 0.0), (521.0, 40.0)]);
    fixture.assert_drag("Add vertex", PointerDevice::Finger, &[(300.0, 100.0), (260.0, 100.0)]);
    assert_eq!(get_points(&polygon), [(0.0, 0.0), (110.0, 20.0), (0.0, 100.0), (-20.0, 50.0)]);
    fixture.assert_one_step("Remove vertex", || fixture.drag(PointerDevice::Mouse(Modifiers::ALT), &[(300.0, 0.0)]));
    fixture.drag(PointerDevice::Mouse(Modifiers::ALT), &[(300.0, 200.0)]);
    assert_eq!(get_points(&polygon), [(110.0, 20.0), (0.0, 100.0), (-20.0, 50.0)]);
}

#[test]
fn the_end_of_an_arrow_is_dragged_to_another_shape() {
    let (fixture, from) = create_fixture();
    let other = fixture.add_box(300.0, 300.0, 50.0, 50.0);
    let arrow = fixture.stage.add(Shape::arrow(&from, (400.0, 130.0))).unwrap();
    fixture.click((300.0, 130.0));
    fixture.assert_drag("Move vertex", MOUSE, &[(400.0, 130.0), (320.0, 320.0)]);
    assert_matches!(arrow.geometry().unwrap(), Geometry::Arrow(arrow) if arrow.to == End::from(&other));
}

#[test]
fn deleting_is_undone_with_the_selection() {
    let (fixture, shape) = create_selected_fixture();
    fixture.assert_one_step("Delete", || fixture.type_key("Delete"));
    assert_eq!((fixture.children(), fixture.count_overlay_graphics()), (vec![], 0));
    fixture.stage.undo().unwrap();
    assert!(shape.is_selected().unwrap());
}

#[test]
fn the_eraser_deletes_what_a_fast_stroke_crosses() {
    for device in [MOUSE, PointerDevice::Finger] {
        let (fixture, _) = ToolFixture::with_tool(&EraseTool::default());
        let [_, locked, _, beside] =
            [(100.0, 0.0), (200.0, 0.0), (300.0, 0.0), (200.0, 100.0)].map(|(x, y)| fixture.add_box(x, y, 20.0, 20.0));
        locked.set_locked(true).unwrap();
        fixture.assert_drag("Delete", device, &[(0.0, 10.0), (500.0, 10.0)]);
        assert_eq!(fixture.children(), [locked, beside]);
    }
}

#[test]
fn tools_pass_through_what_is_locked() {
    let (fixture, below) = create_fixture();
    let locked = fixture.add_box(0.0, 0.0, 400.0, 400.0);
    locked.set_locked(true).unwrap();
    fixture.drag(MOUSE, &[(10.0, 10.0), (300.0, 300.0)]);
    assert_eq!(fixture.stage.selected_graphics(), from_ref(&below));
    locked.set_selected(true).unwrap();
    fixture.drag(MOUSE, &[(150.0, 130.0), (170.0, 130.0)]);
    assert_near(get_bounds(&below), [120.0, 100.0, 220.0, 160.0]);
    fixture.type_key("Delete");
    assert_eq!(fixture.children(), from_ref(&locked));
    assert_near(get_bounds(&locked), [0.0, 0.0, 400.0, 400.0]);
}

#[test]
fn a_drawing_tool_hides_the_handles_and_removing_the_tool_clears_the_overlay() {
    let (fixture, _) = create_selected_fixture();
    let with_handles = fixture.count_overlay_graphics();
    let drawing = fixture.view.add_tool(&DrawTool::new(Figure::Rect)).unwrap();
    assert_eq!(fixture.count_overlay_graphics(), 1);
    drawing.remove().unwrap();
    assert_eq!(fixture.count_overlay_graphics(), with_handles);
    fixture.view.dispatcher().tools().unwrap()[0].remove().unwrap();
    assert_eq!(fixture.count_overlay_graphics(), 0);
}

#[test]
fn one_config_rebinds_the_button_and_sets_an_option() {
    let (fixture, tool) = ToolFixture::with_tool(&SelectTool::default());
    let shape = fixture.add_box(100.0, 100.0, 100.0, 60.0);
    let config = Config::builder("right").bind("Grab", EventClass::PRESS).button(Buttons::RIGHT).param("grid", "50");
    tool.add_config(&config.build().unwrap()).unwrap();
    fixture.play(|driver| driver.use_button(Buttons::RIGHT).drag((150.0, 130.0), (190.0, 130.0)));
    assert_near(get_bounds(&shape), [150.0, 100.0, 250.0, 160.0]);

    tool.set_property("grid", "wide").unwrap();
    fixture.driver.key_down("ArrowLeft");
    assert!(fixture.take_errors()[0].contains("the option grid must be a number, got \"wide\""));
}

#[test]
fn a_view_of_one_group_shares_the_selection() {
    let (fixture, _) = ToolFixture::with_tool(&SelectTool::default());
    let group = fixture.stage.root().add_group().unwrap();
    let shape = group.add(Shape::rect(100.0, 100.0, 100.0, 60.0).with_fill(Paint::rgb(0, 0, 0))).unwrap();
    fixture.view.set_root(&group).unwrap();
    fixture.click((150.0, 130.0));
    assert_eq!(*fixture.stage.selection(), [shape.occurrence().unwrap().unwrap()]);
    fixture.assert_drag("Resize", MOUSE, &[(200.0, 160.0), (220.0, 170.0)]);
    assert_near(get_bounds(&shape), [100.0, 100.0, 220.0, 170.0]);
    fixture.view.add_tool(&DrawTool::new(Figure::Rect)).unwrap();
    fixture.assert_drag("Draw rectangle", MOUSE, &[(0.0, 0.0), (20.0, 20.0)]);
    assert_near(get_bounds(&group), [0.0, 0.0, 220.0, 170.0]);
}
