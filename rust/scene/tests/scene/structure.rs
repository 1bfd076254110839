use relais_scene::kurbo::{Affine, Point, Rect, Size};
use relais_scene::{Error, Geometry, GraphicId, Order, Result, Scene, Shape, Stacking};

use crate::support::{UNBOUNDED_AREA, assert_near, create_scene, make_square, pick_topmost, run_frame};

#[test]
fn the_position_is_the_top_left_corner() {
    let (mut scene, root, _) = create_scene();
    let shape = scene.add(root, Shape::polygon([(30.0, 10.0), (10.0, 40.0), (50.0, 20.0)])).unwrap();
    assert_eq!(scene.bounds(shape), Ok(Rect::new(10.0, 10.0, 50.0, 40.0)));
    scene.set_position(shape, (0.0, 0.0)).unwrap();
    scene.set_size(shape, (80.0, 30.0)).unwrap();
    assert_eq!(scene.points(shape).unwrap(), [(40.0, 0.0), (0.0, 30.0), (80.0, 10.0)].map(Point::from));

    scene.transform_by(shape, Affine::rotate_about(1.0, (7.0, 7.0))).unwrap();
    let mut points = scene.points(shape).unwrap();
    points[0] = Point::new(-100.0, -100.0);
    scene.set_points(shape, &points).unwrap();
    for (actual, expected) in scene.points(shape).unwrap().into_iter().zip(points) {
        assert_near(actual, expected.into());
    }
}

#[test]
fn old_and_new_bounds_are_damaged_and_rounded_outwards() {
    let (mut scene, root, view) = create_scene();
    let shape = scene.add(root, make_square(10.2, 10.2, 0.01)).unwrap();
    run_frame(&mut scene, root);
    scene.set_position(shape, (50.0, 50.0)).unwrap();
    scene.set_geometry(shape, Geometry::Ellipse(Size::new(20.0, 10.0))).unwrap();
    let damage = run_frame(&mut scene, root).in_view(&view, UNBOUNDED_AREA);
    assert_eq!(damage, [Rect::new(9.0, 9.0, 12.0, 12.0), Rect::new(49.0, 49.0, 71.0, 61.0)]);
}

#[test]
fn a_read_between_edits_of_a_child_and_its_group_loses_no_damage() {
    let edits: [fn(&mut Scene, GraphicId) -> Result<()>; 3] = [
        |scene, group| scene.translate(group, (0.0, 100.0)),
        |scene, group| scene.set_visible(group, false),
        |scene, group| scene.remove(group),
    ];
    // A group of 40 children has a spatial index, whose bounds shrink when it is packed.
    for child_count in [1, 40] {
        for edit in edits {
            let (mut scene, root, view) = create_scene();
            let group = scene.add_group(root).unwrap();
            let children = scene.add_all(group, (0..child_count).map(|_| make_square(10.0, 10.0, 30.0))).unwrap();
            run_frame(&mut scene, root);
            for child in children {
                scene.translate(child, (200.0, 0.0)).unwrap();
            }
            scene.snapshot();
            edit(&mut scene, group).unwrap();
            let damage = run_frame(&mut scene, root).in_view(&view, UNBOUNDED_AREA);
            assert!(damage.iter().any(|rect| rect.contains_rect(Rect::new(10.0, 10.0, 40.0, 40.0))), "{damage:?}");
        }
    }
}

#[test]
fn layers_stack_above_the_order_of_siblings() {
    let (mut scene, root, view) = create_scene();
    let shapes = scene.add_all(root, (0..3).map(|_| make_square(0.0, 0.0, 10.0))).unwrap();
    let edges: Vec<_> = scene.child_edges(root).unwrap().collect();
    for (stacking, expected) in [
        (Stacking::Up, [1, 0, 2]),
        (Stacking::Top, [1, 2, 0]),
        (Stacking::Up, [1, 2, 0]),
        (Stacking::Below(edges[2]), [1, 0, 2]),
        (Stacking::Down, [0, 1, 2]),
        (Stacking::Down, [0, 1, 2]),
    ] {
        scene.restack(edges[0], stacking).unwrap();
        assert!(scene.children(root).unwrap().eq(expected.map(|index| shapes[index])), "{stacking:?}");
    }
    scene.set_layer(shapes[0], 5).unwrap();
    assert_eq!(pick_topmost(&mut scene, &view, 5.0, 5.0), Some(shapes[0]));
}

#[test]
fn a_containment_cycle_is_rejected() {
    let (mut scene, root, _) = create_scene();
    let outer = scene.add_group(root).unwrap();
    let inner = scene.add_group(outer).unwrap();
    let instance = scene.add_instance(inner, scene.root()).unwrap_err();
    assert_eq!(instance, Error::ContainmentCycle { parent: inner, child: root });
    assert!(scene.add_child(inner, inner).is_err());
    assert!(scene.reparent(scene.edge_to(outer).unwrap().unwrap(), inner).is_err());
    let instance = scene.create_instance();
    scene.add_child(inner, instance).unwrap();
    assert!(scene.set_source(instance, Some(outer)).is_err());
}

#[test]
fn a_graphic_is_freed_with_its_last_reference_and_its_id_stays_stale() {
    let (mut scene, root, view) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let instance = scene.add_instance(root, shape).unwrap();
    scene.retain(shape).unwrap();
    scene.remove(shape).unwrap();
    assert_eq!(pick_topmost(&mut scene, &view, 5.0, 5.0), Some(shape));
    scene.remove(instance).unwrap();
    assert!(scene.contains(shape));
    scene.release(shape);

    // More than one slot's worth of generations.
    for _ in 0..70_000 {
        let other = scene.add(root, make_square(0.0, 0.0, 1.0)).unwrap();
        assert!(other != shape && !scene.contains(shape));
        scene.remove(other).unwrap();
    }
    assert_eq!(scene.graphic_count(), 1);
    for stale in [shape, GraphicId::from_bits(0), GraphicId::from_bits(u64::MAX)] {
        assert_eq!(scene.translate(stale, (1.0, 1.0)), Err(Error::NoSuchGraphic(stale)));
    }
    assert_eq!(scene.changes_since(Default::default()).freed, None);
}

#[test]
fn a_rejected_bulk_add_adds_nothing() {
    let (mut scene, root, view) = create_scene();
    let kept = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let shapes = (0..100).map(|index| make_square(0.0, 0.0, if index == 80 { f64::NAN } else { 10.0 }));
    assert!(scene.add_all(root, shapes).is_err());
    assert_eq!((scene.graphic_count(), scene.child_count(root)), (2, Ok(1)));
    assert_eq!(pick_topmost(&mut scene, &view, 5.0, 5.0), Some(kept));
}

#[test]
fn traversals_and_allocations_agree_on_every_occurrence() {
    let (mut scene, root, mut view) = create_scene();
    let group = scene.add_group(root).unwrap();
    let shape = scene.add(group, make_square(1.0, 1.0, 10.0)).unwrap();
    let instance = scene.add_instance(root, group).unwrap();
    scene.set_position(instance, (100.0, 0.0)).unwrap();
    let mut graphics = |order| scene.traverse(&view, order).map(|visit| visit.graphic).collect::<Vec<_>>();
    assert_eq!(graphics(Order::DepthFirst), [root, group, shape, instance, group, shape]);
    assert_eq!(graphics(Order::BreadthFirst), [root, group, instance, shape, group, shape]);

    let allocations: Vec<_> =
        scene.allocations(&view, shape).unwrap().map(|allocation| (allocation.path, allocation.bounds)).collect();
    assert_eq!(allocations[1].1, Some(Rect::new(101.0, 1.0, 111.0, 11.0)));
    for order in [Order::DepthFirst, Order::BreadthFirst] {
        let mut traversal = scene.traverse(&view, order);
        let mut occurrences = Vec::new();
        while let Some(visit) = traversal.next() {
            occurrences.extend((visit.graphic == shape).then(|| (traversal.path(), visit.allocation)));
        }
        assert_eq!(occurrences, allocations);
    }

    let mut traversal = scene.traverse(&view, Order::DepthFirst);
    assert_eq!(traversal.nth(3).unwrap().graphic, instance);
    traversal.skip_children();
    assert_eq!(traversal.next(), None);
    view.hidden.set(instance, true);
    assert_eq!(scene.allocations(&view, shape).unwrap().total(), 1);
}
