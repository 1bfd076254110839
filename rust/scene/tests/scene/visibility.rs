//! All queries agree on effective visibility.

use relais_scene::{Attachment, GraphicId, Layout, Order, Scene, TraversalParams};

use crate::support::{create_scene, make_square};

#[track_caller]
fn assert_visibility(scene: &mut Scene, view: &TraversalParams, graphic: GraphicId, expected: bool) {
    let nodes = std::iter::successors(Some(graphic), |node| scene.parent(*node).unwrap());
    let mut path: Vec<_> = nodes.filter_map(|node| scene.edge_to(node).unwrap()).collect();
    path.reverse();
    assert_eq!(scene.is_path_visible(view, &path), expected);
    assert_eq!(scene.traverse(view, Order::DepthFirst).any(|visit| visit.graphic == graphic), expected);
    assert_eq!(scene.allocations(view, graphic).unwrap().total(), u64::from(expected));
    let center = scene.world_bounds(graphic).unwrap().center();
    assert_eq!(scene.pick_all(view, center, 0.0).unwrap().iter().any(|hit| hit.graphic == graphic), expected);
    if view.hidden.iter().next().is_none() {
        assert_eq!(scene.effective_state(graphic).unwrap().is_effectively_visible, expected);
    }
}

#[test]
fn a_graphic_is_hidden_by_its_ancestors_its_target_a_deck_and_the_view() {
    let (mut scene, root, mut view) = create_scene();
    let deck = scene.add_layout(root, Layout::deck(0)).unwrap();
    let page = scene.add_group(deck).unwrap();
    let target = scene.add(page, make_square(0.0, 0.0, 10.0)).unwrap();
    let label = scene.add(page, make_square(0.0, 0.0, 4.0)).unwrap();
    scene.attach(label, Some(Attachment::new(target))).unwrap();
    assert_visibility(&mut scene, &view, label, true);

    for graphic in [label, target, page, root] {
        for is_visible in [false, true] {
            scene.set_visible(graphic, is_visible).unwrap();
            assert_visibility(&mut scene, &view, label, is_visible);
        }
    }
    scene.track_effective_state(label).unwrap();
    for current in [1, 0] {
        scene.set_layout(deck, Some(Layout::deck(current))).unwrap();
        assert_visibility(&mut scene, &view, label, current == 0);
        assert_eq!(scene.take_effective_state_changes(), [label]);
    }
    view.hidden.set(page, true);
    assert_visibility(&mut scene, &view, label, false);
}

#[test]
fn a_detached_instance_does_not_make_its_source_visible() {
    let (mut scene, root, view) = create_scene();
    let group = scene.add_group(root).unwrap();
    let shape = scene.add(group, make_square(0.0, 0.0, 10.0)).unwrap();
    let instance = scene.add_instance(root, shape).unwrap();
    scene.set_visible(group, false).unwrap();
    assert!(scene.effective_state(shape).unwrap().is_effectively_visible);
    scene.retain(instance).unwrap();
    scene.remove(instance).unwrap();
    assert_visibility(&mut scene, &view, shape, false);
}
