//! The cost of a change depends on what it affects, and not on the size of the scene.

use relais_scene::kurbo::{Point, Rect};
use relais_scene::{Shape, Stacking};

use crate::random::Random;
use crate::support::{create_scene, make_square, pick_topmost, record_calls, run_frame};

#[test]
fn one_change_among_a_million_visits_only_what_it_affects() {
    let (mut scene, root, view) = create_scene();
    let grid =
        (0..1_000_000).map(|index| make_square(f64::from(index % 1000) * 10.0, f64::from(index / 1000) * 10.0, 6.0));
    let shapes = scene.add_all(root, grid).unwrap();
    run_frame(&mut scene, root);
    let before = scene.statistics();
    let since = scene.now();

    let moved = shapes[500_500];
    scene.translate(moved, (2.0, 0.0)).unwrap();
    let damage = run_frame(&mut scene, root).in_view(&view, Rect::new(0.0, 0.0, 1e4, 1e4));
    assert_eq!(damage, [Rect::new(4999.0, 4999.0, 5009.0, 5007.0)]);
    assert_eq!(record_calls(&mut scene, &view, damage[0]).1.shapes, 2);
    assert_eq!(pick_topmost(&mut scene, &view, 5007.0, 5003.0), Some(moved));
    assert_eq!(scene.changes_since(since).changed, [moved]);

    let after = scene.statistics();
    assert_eq!((after.updated_edges - before.updated_edges, after.damaged_groups - before.damaged_groups), (1, 1));
    assert_eq!(after.packed_edges, before.packed_edges);
    assert!(after.visited_edges - before.visited_edges < 10);
    assert_eq!(scene.versions().visits(), 0);
}

#[test]
fn dragging_connected_nodes_updates_each_arrow_and_the_index_once_a_frame() {
    let (mut scene, root, view) = create_scene();
    let mut random = Random(7);
    let nodes =
        (0..2000).map(|_| make_square(random.next_in_range(0.0, 4000.0), random.next_in_range(0.0, 3000.0), 20.0));
    let nodes = scene.add_all(root, nodes).unwrap();
    let ends: Vec<_> = (0..40_000).map(|_| (random.next_index(2000), random.next_index(2000))).collect();
    scene.add_all(root, ends.iter().map(|(from, to)| Shape::arrow(nodes[*from], nodes[*to]))).unwrap();
    run_frame(&mut scene, root);
    let affected = ends.iter().filter(|(from, to)| *from.min(to) < 50).count() as u64;

    for _ in 0..3 {
        let before = scene.statistics();
        for node in &nodes[..50] {
            scene.translate(*node, (3.0, 0.0)).unwrap();
            scene.translate(*node, (0.0, 3.0)).unwrap();
        }
        scene.pick(&view, Point::new(100.0, 100.0), 0.0).unwrap();
        run_frame(&mut scene, root);
        let after = scene.statistics();
        assert_eq!(after.recomputed_followers - before.recomputed_followers, affected);
        assert_eq!(after.packed_indexes - before.packed_indexes, 1);
        assert!(after.packed_edges - before.packed_edges <= affected + 50);
    }
}

#[test]
fn a_lattice_of_arrows_recomputes_each_once() {
    let (mut scene, root, _) = create_scene();
    let point = scene.add_point((0.0, 0.0)).unwrap();
    let mut row = [(100.0, 0.0), (0.0, 100.0)].map(|end| scene.add(root, Shape::arrow(point, end)).unwrap());
    for _ in 0..30 {
        row = [(row[0], row[1]), (row[1], row[0])].map(|(from, to)| scene.add(root, Shape::arrow(from, to)).unwrap());
    }
    run_frame(&mut scene, root);
    let before = scene.statistics().recomputed_followers;
    scene.set_point(point, (40.0, 40.0)).unwrap();
    run_frame(&mut scene, root);
    assert_eq!(scene.statistics().recomputed_followers - before, 62);
    assert_eq!(scene.points(row[0]).unwrap()[0], Point::new(45.0, 45.0));
}

#[test]
fn a_distant_outlier_does_not_degrade_the_index() {
    let (mut scene, root, view) = create_scene();
    let mut random = Random(3);
    scene
        .add_all(
            root,
            (0..20_000).map(|_| make_square(random.next_in_range(0.0, 3e3), random.next_in_range(0.0, 3e3), 5.0)),
        )
        .unwrap();
    scene.add(root, make_square(1e12, 1e12, 5.0)).unwrap();
    run_frame(&mut scene, root);
    assert!(record_calls(&mut scene, &view, Rect::new(1000.0, 1000.0, 1050.0, 1050.0)).1.visited < 30);
}

#[test]
fn stacking_survives_exhausting_the_order_numbers_between_siblings() {
    let (mut scene, root, view) = create_scene();
    let mut order =
        scene.add_all(root, (0..300).map(|index| make_square(f64::from(index / 20 * 100), 0.0, 5.0))).unwrap();
    let mut random = Random(1);
    for _ in 0..3000 {
        let moved = order.remove(random.next_index(300));
        let new_index = random.choose(&[1, 1, 150, 298]);
        let [edge, below] = [moved, order[new_index - 1]].map(|graphic| scene.edge_to(graphic).unwrap().unwrap());
        scene.restack(edge, Stacking::Above(below)).unwrap();
        order.insert(new_index, moved);
    }
    assert!(scene.children(root).unwrap().eq(order.iter().copied()));
    run_frame(&mut scene, root);
    for x in (0..15).map(|stack_index| f64::from(stack_index * 100)) {
        let expected: Vec<_> = order.iter().rev().copied().filter(|id| scene.position(*id).unwrap().x == x).collect();
        let hits = scene.pick_all(&view, Point::new(x + 1.0, 1.0), 0.0).unwrap();
        assert!(hits.iter().map(|hit| hit.graphic).eq(expected));
    }
}
