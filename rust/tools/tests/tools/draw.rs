//! The tools that make shapes.

use relais_interaction::{Interactor, Modifiers, check_pattern};
use relais_scene::kurbo::Affine;
use relais_scene::{Camera, End, Geometry, Kind};
use relais_stage::Graphic;
use relais_tools::{DrawTool, Figure, NavigateTool, StockTool, on_created};

use crate::fixture::{Coordinates, MOUSE, PointerDevice, ToolFixture, assert_near, get_bounds, get_points};

const CORNERS: [Coordinates; 3] = [(100.0, 100.0), (200.0, 100.0), (200.0, 200.0)];

fn create_fixture(figure: Figure) -> ToolFixture {
    ToolFixture::with_tool(&DrawTool::new(figure)).0
}

fn get_last_graphic(fixture: &ToolFixture) -> Graphic {
    fixture.children().pop().unwrap()
}

fn click_each(fixture: &ToolFixture, device: PointerDevice, all: &[Coordinates]) {
    all.iter().for_each(|position| fixture.drag(device, &[*position]));
}

#[test]
fn boxes_are_dragged_in_any_direction() {
    let cases = [
        (MOUSE, [40.0, 100.0, 100.0, 130.0]),
        (PointerDevice::Finger, [40.0, 100.0, 100.0, 130.0]),
        (PointerDevice::Mouse(Modifiers::SHIFT), [40.0, 100.0, 100.0, 160.0]),
        (PointerDevice::Mouse(Modifiers::ALT), [40.0, 70.0, 160.0, 130.0]),
    ];
    for (figure, kind, label) in
        [(Figure::Rect, Kind::Rect, "Draw rectangle"), (Figure::Ellipse, Kind::Ellipse, "Draw ellipse")]
    {
        for (device, expected) in cases {
            let fixture = create_fixture(figure);
            fixture.click((5.0, 5.0));
            assert_eq!(fixture.children(), []);
            fixture.assert_drag(label, device, &[(100.0, 100.0), (150.0, 150.0), (40.0, 130.0)]);
            assert_near(get_bounds(&get_last_graphic(&fixture)), expected);
            assert_eq!(
                (get_last_graphic(&fixture).kind().unwrap(), fixture.stage.selected_graphics()),
                (kind, fixture.children())
            );
        }
    }
}

#[test]
fn draws_into_a_transformed_group_unless_it_is_locked() {
    let fixture = ToolFixture::new();
    fixture.view.set_camera(Camera { origin: (5.0, 5.0).into(), zoom: 2.0, rotation: 1.0 }).unwrap();
    let group = fixture.stage.root().add_group().unwrap();
    group.with_scene(|scene, id| scene.transform_by(id, Affine::new([0.0, 2.0, 4.0, 0.0, 7.0, 9.0]))).unwrap();
    fixture.view.add_tool(&DrawTool { group: Some(group.clone()), grid: 10.0, ..DrawTool::new(Figure::Rect) }).unwrap();
    fixture.assert_drag("Draw rectangle", MOUSE, &[(11.0, 19.0), (52.0, 78.0)]);
    assert_near(get_bounds(&group), [10.0, 20.0, 50.0, 80.0]);
    group.set_locked(true).unwrap();
    assert!(!fixture.play(|driver| driver.press((0.0, 0.0))));
}

#[test]
fn a_line_takes_two_clicks_under_a_grab_or_one_drag() {
    for device in [MOUSE, PointerDevice::Finger] {
        let fixture = create_fixture(Figure::Line);
        fixture.drag(device, &[(10.0, 10.0)]);
        fixture.play(|driver| driver.move_to((50.0, 60.0)));
        assert_eq!(fixture.get_preview_points(), [(10.0, 10.0), (50.0, 60.0)]);
        assert!(fixture.view.dispatcher().grab_owner().unwrap().is_grabbing().unwrap());
        fixture.type_key("Escape");
        assert_eq!((fixture.children(), fixture.stage.history().undo), (vec![], None));

        fixture
            .assert_one_step("Draw line", || click_each(&fixture, device, &[(10.0, 10.0), (10.0, 10.0), (90.0, 40.0)]));
        assert_eq!(get_points(&get_last_graphic(&fixture)), [(10.0, 10.0), (90.0, 40.0)]);
        fixture.assert_drag("Draw line", device, &[(200.0, 10.0), (150.0, 70.0)]);
        assert_eq!(get_points(&get_last_graphic(&fixture)), [(200.0, 10.0), (150.0, 70.0)]);
    }
}

#[test]
fn a_polyline_or_polygon_ends_on_a_vertex_or_with_return() {
    for (figure, label, end) in
        [(Figure::Polygon, "Draw polygon", CORNERS[0]), (Figure::Polyline, "Draw polyline", CORNERS[2])]
    {
        for device in [MOUSE, PointerDevice::Finger] {
            let fixture = create_fixture(figure);
            click_each(&fixture, device, &CORNERS);
            fixture.type_key("Escape");
            assert_eq!((fixture.children(), fixture.stage.history().undo), (vec![], None));

            fixture.assert_one_step(label, || {
                click_each(&fixture, device, &[&CORNERS[..], &[(end.0 + 2.0, end.1)]].concat())
            });
            assert_eq!(get_points(&get_last_graphic(&fixture)), CORNERS);
            fixture.assert_one_step(label, || {
                click_each(&fixture, device, &[&CORNERS[..], &[(0.0, 0.0)]].concat());
                fixture.type_key("Backspace");
                fixture.type_key("Return");
            });
            assert_eq!(get_points(&get_last_graphic(&fixture)), CORNERS);
        }
    }
}

#[test]
fn the_pointer_vertex_of_an_unfinished_figure_is_only_in_the_overlay() {
    let pointer = (7.0, 277.0);
    for (figure, placed, expected_preview) in [
        (Figure::Line, &CORNERS[..1], vec![CORNERS[0], pointer]),
        (Figure::Polyline, &CORNERS[..], vec![CORNERS[2], pointer]),
        (Figure::Polygon, &CORNERS[..], vec![CORNERS[2], pointer, CORNERS[0]]),
    ] {
        let fixture = create_fixture(figure);
        click_each(&fixture, MOUSE, placed);
        let export_svg = || fixture.stage.export().unwrap().with_area((0.0, 0.0), (300.0, 300.0)).to_svg().unwrap();
        let before = (fixture.describe_scene(), export_svg());
        fixture.play(|driver| driver.move_to(pointer));
        assert_eq!((fixture.describe_scene(), export_svg()), before);
        assert_eq!(fixture.get_preview_points(), expected_preview);
        let expected_document = if figure == Figure::Line { vec![] } else { vec![CORNERS.to_vec()] };
        assert_eq!(fixture.children().iter().map(get_points).collect::<Vec<_>>(), expected_document);
    }
}

#[test]
fn an_unfinished_arrow_is_only_in_the_overlay() {
    let fixture = create_fixture(Figure::Arrow);
    let source = fixture.add_box(0.0, 0.0, 40.0, 40.0);
    fixture.view.set_viewport((220.0, 40.0), 1.0).unwrap();
    fixture.stage.finish_frame();
    let exported = fixture.view.export().unwrap().to_image().unwrap();
    fixture.press_and_move(MOUSE, &[(20.0, 20.0), (200.0, 20.0)]);
    assert_eq!(fixture.children(), [source]);
    assert_eq!(fixture.get_preview_points(), [(40.0, 20.0), (200.0, 20.0)]);
    fixture.stage.finish_frame();
    assert_ne!(fixture.view.image().unwrap().color(100, 20), exported.color(100, 20));
    assert_eq!(fixture.view.export().unwrap().to_image().unwrap(), exported);
    assert!(fixture.stage.history().is_clean);
}

#[test]
fn removing_an_end_of_an_unfinished_arrow_creates_no_arrow() {
    for removed_index in [0, 1] {
        let fixture = create_fixture(Figure::Arrow);
        let shapes = [0.0, 200.0].map(|x| fixture.add_box(x, 0.0, 40.0, 40.0));
        fixture.press_and_move(MOUSE, &[(20.0, 20.0), (220.0, 20.0)]);
        fixture.stage.transact("Delete", || shapes[removed_index].remove()).unwrap();
        fixture.release(MOUSE);
        fixture.assert_idle();
        assert_eq!((fixture.children().len(), fixture.count_overlay_graphics()), (1, 0));
        fixture.stage.undo().unwrap();
        assert_eq!((fixture.children(), fixture.count_overlay_graphics()), (shapes.to_vec(), 0));
    }
}

#[test]
fn escape_between_two_clicks_requests_a_frame_that_removes_the_preview() {
    let fixture = create_fixture(Figure::Line);
    fixture.click((10.0, 10.0));
    fixture.play(|driver| driver.move_to((50.0, 60.0)));
    fixture.driver.key_down("Escape");
    assert!(fixture.stage.needs_frame());
    assert_eq!(fixture.count_overlay_graphics(), 0);
}

#[test]
fn every_end_of_a_figure_requests_a_frame_that_removes_its_preview() {
    let endings: [fn(&ToolFixture, &Interactor); 5] = [
        |fixture, _| _ = fixture.driver.key_down("Escape"),
        |fixture, _| fixture.driver.interrupt(),
        |_, tool| tool.reset().unwrap(),
        |_, tool| tool.set_enabled(false).unwrap(),
        |_, tool| tool.remove().unwrap(),
    ];
    for figure in [Figure::Line, Figure::Polyline, Figure::Polygon, Figure::Arrow] {
        for (index, end_figure) in endings.iter().enumerate() {
            let (fixture, tool) = ToolFixture::with_tool(&DrawTool::new(figure));
            fixture.add_box(0.0, 0.0, 40.0, 40.0);
            fixture.press_and_move(MOUSE, &[(20.0, 20.0), (200.0, 20.0)]);
            assert_eq!(fixture.count_overlay_graphics(), 1);
            end_figure(&fixture, &tool);
            assert!(fixture.stage.needs_frame(), "{figure:?}, ending {index}");
            assert_eq!(
                (fixture.count_overlay_graphics(), fixture.children().len()),
                (0, 1),
                "{figure:?}, ending {index}"
            );
        }
    }
}

#[test]
fn a_polygon_survives_zooming_and_a_lost_release_and_ends_by_double_click() {
    let fixture = create_fixture(Figure::Polygon);
    fixture.view.add_tool(&NavigateTool::default()).unwrap();
    fixture.assert_one_step("Draw polygon", || {
        click_each(&fixture, MOUSE, &CORNERS[..2]);
        fixture.play(|driver| driver.wheel((50.0, 50.0), 1.0));
        fixture.press_and_move(MOUSE, &[(400.0, 400.0)]);
        fixture.driver.interrupt();
        let last = fixture.view.camera().to_view(CORNERS[2].into());
        fixture.play(|driver| driver.double_click(last));
    });
    assert_eq!((get_points(&get_last_graphic(&fixture)), fixture.view.camera().zoom), (CORNERS.into(), 1.2));
}

#[test]
fn freehand_follows_the_pointer_and_leaves_a_dot() {
    for device in [MOUSE, PointerDevice::Finger] {
        let fixture = create_fixture(Figure::Freehand);
        fixture.assert_drag("Draw stroke", device, &[(10.0, 10.0), (60.0, 10.0), (60.0, 80.0), (60.0, 90.0)]);
        assert_near(get_bounds(&get_last_graphic(&fixture)), [10.0, 10.0, 60.0, 90.0]);
        fixture.assert_one_step("Draw stroke", || fixture.drag(device, &[(200.0, 200.0)]));
    }
}

#[test]
fn an_arrow_connects_a_shape_and_an_instance_or_is_discarded() {
    for device in [MOUSE, PointerDevice::Finger] {
        let fixture = create_fixture(Figure::Arrow);
        let source = fixture.add_box(0.0, 0.0, 40.0, 40.0);
        let instance = fixture.stage.root().add_instance(&source).unwrap();
        instance.set_position((200.0, 0.0)).unwrap();
        for end in [(100.0, 200.0), (30.0, 30.0)] {
            fixture.drag(device, &[(10.0, 10.0), (100.0, 100.0), end]);
            assert_eq!((fixture.children().len(), fixture.stage.history().undo), (2, None));
        }
        fixture.assert_drag("Connect", device, &[(10.0, 10.0), (100.0, 100.0), (210.0, 10.0)]);
        let Geometry::Arrow(arrow) = get_last_graphic(&fixture).geometry().unwrap() else { panic!("no arrow") };
        assert_eq!((arrow.from, arrow.to), (End::from(&source), End::from(&instance)));
    }
}

#[test]
fn points_are_added_moved_and_removed() {
    for device in [MOUSE, PointerDevice::Finger] {
        let fixture = create_fixture(Figure::Points);
        fixture.assert_drag("Add point", device, &[(50.0, 50.0), (51.0, 51.0)]);
        fixture.assert_drag("Move point", device, &[(52.0, 50.0), (102.0, 70.0)]);
        assert_eq!(get_last_graphic(&fixture).position().unwrap(), (100.0, 70.0).into());
        fixture.assert_one_step("Remove point", || fixture.type_key("Delete"));
        fixture.stage.undo().unwrap();
        fixture
            .assert_one_step("Remove point", || fixture.drag(PointerDevice::Mouse(Modifiers::ALT), &[(100.0, 70.0)]));
        assert_eq!(fixture.children(), []);
    }
}

#[test]
fn the_checker_reports_no_error_in_the_stock_patterns() {
    let fixture = ToolFixture::new();
    for kind in StockTool::iter_all() {
        let tool = fixture.view.add_tool(&*kind.create()).unwrap();
        assert_eq!(&*tool.name().unwrap(), kind.name());
        let reports = check_pattern(&tool.pattern().unwrap().unwrap(), Some(&tool.config().unwrap()));
        assert_eq!(reports.iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    }
}

#[test]
fn what_the_app_adds_to_a_new_shape_is_part_of_its_step() {
    let (fixture, tool) = ToolFixture::with_tool(&DrawTool::new(Figure::Rect));
    let stage = fixture.stage.downgrade();
    on_created(&tool, move |shape| Ok(stage.upgrade()?.graphic(shape).add_label("new").map(drop)?)).unwrap();
    fixture.assert_drag("Draw rectangle", MOUSE, &[(10.0, 10.0), (90.0, 50.0)]);
    fixture.click((200.0, 200.0));
    assert_eq!(
        fixture.children().iter().map(|graphic| graphic.kind().unwrap()).collect::<Vec<_>>(),
        [Kind::Rect, Kind::Text]
    );
}
