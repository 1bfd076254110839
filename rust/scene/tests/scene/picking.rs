use relais_scene::kurbo::{Affine, Point, Rect, Size};
use relais_scene::{Camera, Clip, GraphicId, Hit, Inherit, MarkerShape, Pen, PickMode, Result, Shape, Style};

use crate::support::{BLUE, assert_near, create_scene, make_square, pick_topmost};

fn to_graphics(hits: Result<Vec<Hit>>) -> Vec<GraphicId> {
    hits.unwrap().into_iter().map(|hit| hit.graphic).collect()
}

#[test]
fn an_unfilled_shape_is_hit_on_its_stroke_alone() {
    let (mut scene, root, view) = create_scene();
    let frame = scene.add(root, Shape::rect(10.0, 10.0, 40.0, 40.0).with_stroke(BLUE, 4.0)).unwrap();
    let hits =
        [(8.1, 8.1), (11.9, 30.0), (12.1, 30.0), (7.9, 30.0)].map(|(x, y)| pick_topmost(&mut scene, &view, x, y));
    assert_eq!(hits, [Some(frame), Some(frame), None, None]);
    assert_eq!(scene.pick_nearest(&view, Point::new(15.0, 30.0), 5.0).unwrap().unwrap().distance, 3.0);
}

#[test]
fn regions_pick_by_shape_or_by_bounds() {
    let (mut scene, root, view) = create_scene();
    let disc = scene.add(root, Shape::ellipse(0.0, 0.0, 100.0, 100.0).with_style(Style::filled(BLUE))).unwrap();
    let small = scene.add(root, make_square(2.0, 2.0, 4.0)).unwrap();
    let corner = Rect::new(10.0, 10.0, -5.0, -5.0);
    assert_eq!(to_graphics(scene.pick_rect(&view, corner, PickMode::IntersectsShape)), [small]);
    assert_eq!(to_graphics(scene.pick_rect(&view, corner, PickMode::IntersectsBounds)), [small, disc]);
    assert_eq!(to_graphics(scene.pick_rect(&view, corner, PickMode::ContainsBounds)), [small]);
    assert_eq!(
        to_graphics(scene.pick_rect(&view, Rect::new(40.0, 40.0, 50.0, 50.0), PickMode::IntersectsShape)),
        [disc]
    );

    let diamond = [(50.0, -25.0), (125.0, 50.0), (50.0, 125.0), (-25.0, 50.0)].map(Point::from);
    assert_eq!(to_graphics(scene.pick_polygon(&view, &diamond, PickMode::ContainsShape)), [disc]);
    assert_eq!(to_graphics(scene.pick_polygon(&view, &diamond, PickMode::ContainsBounds)), []);
    assert_eq!(to_graphics(scene.pick_polygon(&view, &[], PickMode::IntersectsShape)), []);
}

#[test]
fn clips_and_hidden_graphics_are_not_hit() {
    let (mut scene, root, mut view) = create_scene();
    let below = scene.add(root, make_square(0.0, 0.0, 100.0)).unwrap();
    let group = scene.add_group(root).unwrap();
    let shape = scene.add(group, make_square(0.0, 0.0, 100.0)).unwrap();
    scene.set_clip(group, Some(Clip::Ellipse(Rect::new(0.0, 0.0, 100.0, 100.0)))).unwrap();
    assert_eq!([5.0, 50.0].map(|offset| pick_topmost(&mut scene, &view, offset, offset)), [Some(below), Some(shape)]);
    assert_eq!(to_graphics(scene.pick_rect(&view, Rect::new(0.0, 0.0, 9.0, 9.0), PickMode::IntersectsShape)), [below]);

    scene.set_pickable(group, false).unwrap();
    assert_eq!(pick_topmost(&mut scene, &view, 50.0, 50.0), Some(below));
    view.hidden.set(below, true);
    assert_eq!(pick_topmost(&mut scene, &view, 50.0, 50.0), None);
}

#[test]
fn what_has_a_fixed_size_is_hit_where_it_is_drawn_at_any_zoom_and_ratio() {
    let (mut scene, root, view) = create_scene();
    let marker = Shape::marker((10.0, 10.0), MarkerShape::Square, 8.0).with_style(Style::filled(BLUE));
    let marker = scene.add(root, marker).unwrap();
    let handle = scene.add(root, make_square(1000.0, 10.0, 4.0)).unwrap();
    scene.set_inherit(scene.edge_to(handle).unwrap().unwrap(), Inherit::POSITION_ONLY).unwrap();
    let line = scene.add(root, Shape::line((2000.0, -1e3), (2000.0, 1e3)).with_pen(Pen::cosmetic(8.0))).unwrap();
    for (zoom, ratio) in [(0.05, 1.0), (1.0, 2.0), (300.0, 1.25)] {
        let camera = Camera { zoom, ..Camera::default() };
        let view = view.clone().with_camera(&camera, ratio);
        for (graphic, x) in [(marker, 10.0), (handle, 1000.0), (line, 2000.0)] {
            let position = camera.to_view(Point::new(x, 10.0));
            let hits =
                [3.9, 4.1].map(|distance| pick_topmost(&mut scene, &view, position.x + distance, position.y + 1.0));
            assert_eq!(hits, [Some(graphic), None]);
        }
    }
}

#[test]
fn a_path_distinguishes_the_occurrences_of_a_shared_graphic() {
    let (mut scene, root, view) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let second = scene.add_child(root, shape).unwrap();
    scene.set_edge_transform(second, Affine::translate((50.0, 0.0))).unwrap();
    let hit = scene.pick(&view, Point::new(55.0, 5.0), 0.0).unwrap().unwrap();
    assert_eq!((hit.graphic, hit.path.as_slice()), (shape, [second].as_slice()));
    assert_near(scene.path_transform(&view, &hit.path).unwrap() * Point::ZERO, (50.0, 0.0));
    scene.remove_edge(second).unwrap();
    assert!(scene.path_transform(&view, &hit.path).is_err());
}

#[test]
fn a_camera_keeps_its_pivot_and_fits_a_rectangle() {
    let pivot = Point::new(30.0, 40.0);
    let camera = Camera::default().panned((10.0, 0.0).into()).zoomed(3.0, pivot).rotated(1.0, pivot);
    assert_near(camera.to_world(pivot), (20.0, 40.0));
    assert_near(camera.transform() * Point::new(20.0, 40.0), (30.0, 40.0));
    let fitted = Camera::default().fitted(Rect::new(100.0, 100.0, 140.0, 110.0), Size::new(100.0, 100.0), 10.0);
    assert_near(fitted.to_view(Point::new(100.0, 100.0)), (10.0, 40.0));
}
