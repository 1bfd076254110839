//! Panning and zooming.

use relais_interaction::{Buttons, Detail, Event, EventClass, GestureKind, Modifiers, Pinch, Vec2, Wheel};
use relais_scene::Camera;
use relais_testing::Driver;
use relais_tools::{NavigateTool, SelectTool};

use crate::fixture::{Coordinates, FINGER_ID, PointerDevice, ToolFixture, assert_near, get_bounds};

fn create_fixture() -> ToolFixture {
    let (fixture, _) = ToolFixture::with_tool(&NavigateTool { maximum_zoom: 4.0, ..NavigateTool::default() });
    fixture.view.add_tool(&SelectTool::default()).unwrap();
    fixture.add_box(100.0, 100.0, 100.0, 60.0);
    fixture
}

#[track_caller]
fn assert_camera(fixture: &ToolFixture, world: Coordinates, position: Coordinates, zoom: f64) {
    let camera = fixture.view.camera();
    assert!(
        camera.to_view(world.into()).distance(position.into()) < 1e-9 && (camera.zoom - zoom).abs() < 1e-9,
        "{camera:?}"
    );
    assert_near(get_bounds(&fixture.children()[0]), [100.0, 100.0, 200.0, 160.0]);
    assert_eq!(fixture.stage.history().undo, None);
    fixture.assert_idle();
}

fn create_wheel_event(angle: Coordinates, pixels: Coordinates) -> Event {
    let wheel = Wheel { angle_delta: angle.into(), pixel_delta: pixels.into(), notches: (0, 0) };
    Event::new(EventClass::WHEEL, (50.0, 50.0)).with_detail(Detail::Wheel(wheel))
}

#[test]
fn the_middle_button_pans_and_escape_returns() {
    let fixture = create_fixture();
    for escapes in [true, false] {
        fixture.play(|driver| driver.use_button(Buttons::MIDDLE).press((150.0, 130.0)));
        fixture.play(|driver| driver.move_to((170.0, 100.0)));
        if escapes {
            fixture.type_key("Escape");
        }
        fixture.play(Driver::release);
        assert_camera(&fixture, (150.0, 130.0), if escapes { (150.0, 130.0) } else { (170.0, 100.0) }, 1.0);
    }
}

#[test]
fn space_pans_over_shapes_whichever_is_released_first() {
    type Release = fn(&Driver) -> bool;
    let release_orders: [[Release; 2]; 2] = [
        [|driver| driver.key_up("Space"), Driver::release],
        [Driver::release, |driver| driver.hold(Modifiers::META).key_up("Space")],
    ];
    for releases in release_orders {
        let fixture = create_fixture();
        fixture.play(|driver| driver.key_down("Space"));
        fixture.play(|driver| driver.press((150.0, 130.0)));
        fixture.play(|driver| driver.move_to((170.0, 100.0)));
        releases.into_iter().for_each(|release| _ = fixture.play(release));
        assert_camera(&fixture, (150.0, 130.0), (170.0, 100.0), 1.0);
        assert_eq!(fixture.view.dispatcher().cursor(), None);
    }
}

#[test]
fn a_wheel_zooms_about_the_pointer_and_a_trackpad_scrolls() {
    let cases = [
        (create_wheel_event((0.0, 120.0), (0.0, 0.0)), (50.0, 50.0), 1.2),
        (create_wheel_event((0.0, 120.0), (0.0, 120.0)), (50.0, 50.0), 1.2),
        (create_wheel_event((0.0, 12000.0), (0.0, 0.0)), (50.0, 50.0), 4.0),
        (create_wheel_event((0.0, 12.0), (0.0, 6.0)).with_modifiers(Modifiers::CTRL), (50.0, 50.0), 1.2_f64.powf(0.1)),
        (create_wheel_event((6.0, 8.0), (3.0, 4.0)), (53.0, 54.0), 1.0),
        (create_wheel_event((0.0, 120.0), (0.0, 0.0)).with_modifiers(Modifiers::SHIFT), (110.0, 50.0), 1.0),
        (create_wheel_event((120.0, 0.0), (0.0, 0.0)).with_modifiers(Modifiers::SHIFT), (110.0, 50.0), 1.0),
        (
            Event::native_gesture(
                GestureKind::Zoom,
                Pinch { scale: 1.5, rotation: 0.0, translation: Vec2::ZERO },
                (50.0, 50.0),
            ),
            (50.0, 50.0),
            1.5,
        ),
    ];
    for (event, position, zoom) in cases {
        let fixture = create_fixture();
        assert!(fixture.dispatch_event(event));
        assert_camera(&fixture, (50.0, 50.0), position, zoom);
    }
}

#[test]
fn a_second_finger_turns_a_drag_into_a_pinch() {
    const SECOND_FINGER_ID: u32 = FINGER_ID + 1;
    for selects in [true, false] {
        let fixture = create_fixture();
        fixture.view.dispatcher().tools().unwrap()[1].set_enabled(selects).unwrap();
        let first = (150.0, 130.0);
        let second = (250.0, 130.0);
        fixture.press_and_move(PointerDevice::Finger, &[(130.0, 130.0), first]);
        fixture.view.set_camera(Camera::default()).unwrap();
        fixture.play(|driver| driver.touch(SECOND_FINGER_ID, second));
        let left = (100.0, 150.0);
        let right = (300.0, 150.0);
        fixture.play(|driver| driver.touch(FINGER_ID, left) | driver.touch(SECOND_FINGER_ID, right));
        fixture.play(|driver| driver.lift(FINGER_ID));
        fixture.play(|driver| driver.lift(SECOND_FINGER_ID));
        assert_camera(&fixture, first, left, 2.0);
    }
}
