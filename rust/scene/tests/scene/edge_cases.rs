use std::assert_matches;

use relais_scene::kurbo::{Affine, BezPath, PathEl, Point, Rect, Vec2};
use relais_scene::{Attachment, Camera, Error, Order, Pen, PickMode, Shape, Style, TraversalParams};

use crate::support::{
    BLUE, Call, UNBOUNDED_AREA, assert_near, create_scene, make_square, pick_topmost, record_calls, render, run_frame,
};

#[test]
fn nesting_100_000_deep_does_not_recurse() {
    let (mut scene, root, view) = create_scene();
    let top = scene.add_group(root).unwrap();
    let bottom = (1..100_000).fold(top, |parent, _| scene.add_group(parent).unwrap());
    let leaf = scene.add(bottom, make_square(0.0, 0.0, 10.0)).unwrap();
    let arrow = scene.add(root, Shape::arrow((100.0, 5.0), leaf)).unwrap();
    run_frame(&mut scene, root);

    scene.translate(leaf, (20.0, 0.0)).unwrap();
    assert!(run_frame(&mut scene, root).in_view(&view, UNBOUNDED_AREA).iter().any(|rect| rect.contains((1.0, 1.0))));
    assert_near(scene.points(arrow).unwrap()[1], (30.0, 5.0));
    assert_eq!(scene.pick(&view, Point::new(22.0, 2.0), 0.0).unwrap().unwrap().path.len(), 100_001);
    assert_eq!(record_calls(&mut scene, &view, UNBOUNDED_AREA).1.shapes, 2);
    assert_eq!(scene.bounds(top).unwrap(), Rect::new(20.0, 0.0, 30.0, 10.0));
    assert_eq!(scene.traverse(&view, Order::BreadthFirst).count(), 100_003);
    assert_eq!(scene.allocations(&view, leaf).unwrap().count(), 1);
    assert_matches!(scene.add_child(bottom, top), Err(Error::ContainmentCycle { .. }));
    scene.remove(top).unwrap();
    assert_eq!(scene.graphic_count(), 2);
}

#[test]
fn a_chain_of_100_000_followers_does_not_recurse() {
    let (mut scene, root, _) = create_scene();
    let chain = scene.add_all(root, (0..100_000).map(|_| make_square(0.0, 0.0, 2.0))).unwrap();
    for pair in chain.windows(2) {
        scene.attach(pair[1], Some(Attachment { offset: Vec2::new(1.0, 0.0), ..Attachment::new(pair[0]) })).unwrap();
    }
    scene.translate(chain[0], (0.0, 7.0)).unwrap();
    assert_eq!(scene.position(chain[99_999]).unwrap(), Point::new(99_999.0, 7.0));
    scene.remove(chain[0]).unwrap();
    assert_eq!(scene.graphic_count(), 1);
}

#[test]
fn sixty_levels_of_double_sharing_do_not_hang() {
    let (mut scene, root, view) = create_scene();
    let leaf = scene.create(Shape::ellipse(0.0, 0.0, 10.0, 10.0).with_fill(BLUE)).unwrap();
    let top = (0..60).fold(leaf, |child, _| {
        let group = scene.create_group();
        scene.add_child(group, child).unwrap();
        scene.add_child(group, child).unwrap();
        group
    });
    scene.add_child(root, top).unwrap();
    run_frame(&mut scene, root);

    scene.translate(leaf, (100.0, 0.0)).unwrap();
    assert_eq!(run_frame(&mut scene, root).in_view(&view, UNBOUNDED_AREA).len(), 2);
    assert_eq!(scene.bounds(root).unwrap(), Rect::new(100.0, 0.0, 110.0, 10.0));
    assert_eq!(pick_topmost(&mut scene, &view, 105.0, 5.0), Some(leaf));
    let allocations = scene.allocations(&view, leaf).unwrap();
    assert_eq!((allocations.total(), allocations.take(5).count()), (1 << 60, 5));
    assert_matches!(scene.pick(&view, Point::new(100.0, 0.0), 0.0), Err(Error::BudgetExhausted(_)));

    let view = TraversalParams { budget: Some(1000), ..view };
    let report = record_calls(&mut scene, &view, UNBOUNDED_AREA).1;
    assert_eq!((report.complete, report.visited), (false, 1000));
    assert_eq!(scene.pick_rect(&view, UNBOUNDED_AREA, PickMode::default()), Err(Error::BudgetExhausted(1000)));
    for order in [Order::DepthFirst, Order::BreadthFirst] {
        let mut traversal = scene.traverse(&view, order);
        assert_eq!((traversal.by_ref().count(), traversal.is_complete()), (1001, false));
    }
}

#[test]
fn values_that_are_not_finite_are_rejected_and_change_nothing() {
    let (mut scene, root, view) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let edge = scene.edge_to(shape).unwrap().unwrap();
    let now = scene.now();
    for invalid in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let results = [
            scene.set_position(shape, (invalid, 0.0)),
            scene.translate(shape, (0.0, invalid)),
            scene.set_size(shape, (invalid, 1.0)),
            scene.set_transform(shape, Affine::scale(invalid)),
            scene.transform_by(shape, Affine::rotate(invalid)),
            scene.set_edge_transform(edge, Affine::translate((invalid, 0.0))),
            scene.set_opacity(shape, invalid as f32),
            scene.set_stroke(shape, BLUE, invalid),
            scene.set_style(shape, Style::stroked(BLUE, 1.0).with_pen(Pen::new(1.0).with_dashes([invalid]))),
            scene.add(root, Shape::polygon([(0.0, 0.0), (invalid, 1.0)])).map(drop),
            scene.add(root, Shape::path(BezPath::from_vec(vec![PathEl::MoveTo((invalid, 0.0).into())]))).map(drop),
            scene.add(root, Shape::arrow(shape, (invalid, 0.0))).map(drop),
            scene.add_point((invalid, 0.0)).map(drop),
            scene.add_camera(Camera { zoom: invalid, ..Camera::default() }).map(drop),
            scene.pick(&view, Point::new(invalid, 0.0), 0.0).map(drop),
        ];
        assert!(results.iter().all(|result| matches!(result, Err(Error::InvalidArgument(_)))), "{results:?}");
    }
    assert_eq!(scene.now(), now);
    assert_eq!(
        scene.set_size(shape, (-1.0, 1.0)).unwrap_err().to_string(),
        "set_size(): `width` must be finite and not negative, got -1.0"
    );
}

#[test]
fn singular_and_overflowing_transforms_draw_nothing_and_affect_no_other_graphic() {
    for transform in [Affine::scale(0.0), Affine::new([1.0, 1.0, 1.0, 1.0, 0.0, 0.0]), Affine::scale(1e300)] {
        let (mut scene, root, view) = create_scene();
        let others =
            scene.add_all(root, (0..50).map(|index| make_square(f64::from(index) * 20.0, 50.0, 10.0))).unwrap();
        let outer = scene.add_group(root).unwrap();
        let inner = scene.add_group(outer).unwrap();
        let shape = scene.add(inner, make_square(1.0, 1.0, 10.0)).unwrap();
        scene.add(inner, Shape::arrow(shape, others[0])).unwrap();
        run_frame(&mut scene, root);
        scene.set_transform(outer, transform).unwrap();
        scene.set_transform(inner, transform).unwrap();

        let damage = run_frame(&mut scene, root).in_view(&view, UNBOUNDED_AREA);
        assert!(damage.iter().all(Rect::is_finite) && damage.iter().any(|rect| rect.contains((5.0, 5.0))));
        assert_eq!(record_calls(&mut scene, &view, UNBOUNDED_AREA).0.len(), 50);
        assert_eq!(pick_topmost(&mut scene, &view, 5.0, 5.0), None);
        assert_eq!(pick_topmost(&mut scene, &view, 205.0, 55.0), Some(others[10]));

        scene.set_transform(outer, Affine::IDENTITY).unwrap();
        scene.set_transform(inner, Affine::IDENTITY).unwrap();
        assert_eq!(pick_topmost(&mut scene, &view, 3.0, 3.0), Some(shape));
        assert_eq!(record_calls(&mut scene, &view, UNBOUNDED_AREA).0.len(), 53);
    }
}

#[test]
fn a_view_zoomed_a_million_times_far_from_the_origin_does_not_jitter() {
    let (mut scene, root, view) = create_scene();
    let far = Point::new(3e6, -2e6);
    let pixel = 1e-6;
    let row = (0..100).map(|index| make_square(far.x + f64::from(index) * 20.0 * pixel, far.y, 10.0 * pixel));
    let shapes = scene.add_all(root, row).unwrap();
    scene.add(root, make_square(0.0, 0.0, 1.0)).unwrap();
    run_frame(&mut scene, root);

    let mut camera = Camera { zoom: 1e6, ..Camera::default() }.showing(far, Point::new(5.0, 5.0));
    for step in 0..20 {
        let view = view.clone().with_camera(&camera, 1.0);
        let expected = (5.0 + f64::from(step), 5.0);
        let Call::Shape { transform, .. } = record_calls(&mut scene, &view, Rect::new(0.0, 0.0, 40.0, 20.0)).0[0]
        else {
            panic!("a shape is drawn first")
        };
        assert!(transform.translation().to_point().distance(expected.into()) < 0.02, "{transform:?}");
        assert_eq!(pick_topmost(&mut scene, &view, expected.0 + 20.5, 5.5), Some(shapes[1]));
        assert_eq!(pick_topmost(&mut scene, &view, expected.0 + 19.5, 5.5), None);
        let image = render(&mut scene, &view, 40.0, 20.0);
        let is_red = |x: u32| image.color(x, 10).unwrap().g < 50;
        assert!((0..16).all(|x| is_red(step + x) == (5..15).contains(&x)));
        camera = camera.panned(Vec2::new(1.0, 0.0));
    }
}
