use relais_scene::kurbo::Point;
use relais_scene::{Error, Scene};

use crate::support::{create_scene, make_square};

#[test]
fn a_drag_is_one_entry() {
    let (mut scene, root, _) = create_scene();
    let shape = scene.add(root, make_square(1.0, 2.0, 10.0)).unwrap();
    scene.open_journal();
    scene.set_position(shape, (1.0, 2.0)).unwrap();
    let journal = scene.close_journal().unwrap();
    assert!(journal.is_empty());
    scene.resume_journal(journal).unwrap();
    (0..100).for_each(|_| scene.translate(shape, (1.0, 0.0)).unwrap());
    let journal = scene.close_journal().unwrap();
    scene.resume_journal(journal).unwrap();
    scene.translate(shape, (1.0, 0.0)).unwrap();
    let undo = scene.close_journal().unwrap();
    assert_eq!(undo.len(), 1);

    let redo = scene.revert(undo).unwrap();
    assert_eq!(scene.position(shape), Ok(Point::new(1.0, 2.0)));
    scene.revert(redo).unwrap();
    assert_eq!(scene.position(shape), Ok(Point::new(102.0, 2.0)));
}

#[test]
fn a_removed_graphic_lives_as_long_as_its_journal() {
    let (mut scene, root, _) = create_scene();
    let shapes = scene.add_all(root, (0..3).map(|_| make_square(0.0, 0.0, 1.0))).unwrap();
    let edges: Vec<_> = scene.child_edges(root).unwrap().collect();
    scene.open_journal();
    scene.remove(shapes[1]).unwrap();
    let undo = scene.close_journal().unwrap();
    assert!(scene.contains(shapes[1]) && !scene.is_within(shapes[1], root));
    assert_eq!(scene.edge_child(edges[1]), Err(Error::NoSuchEdge(edges[1])));

    let redo = scene.revert(undo).unwrap();
    assert!(scene.child_edges(root).unwrap().eq(edges));
    drop(scene.revert(redo).unwrap());
    scene.free_dropped_journals();
    assert!(!scene.contains(shapes[1]));
}

#[test]
fn overlays_and_paused_edits_are_not_recorded() {
    let (mut scene, root, _) = create_scene();
    let overlay = scene.create_overlay();
    let shape = scene.add(root, make_square(0.0, 0.0, 1.0)).unwrap();
    scene.open_journal();
    let group = scene.add_group(overlay).unwrap();
    let handles = scene.add_all(group, [make_square(0.0, 0.0, 1.0)]).unwrap();
    scene.add_instance(overlay, shape).unwrap();
    scene.translate(handles[0], (1.0, 1.0)).unwrap();
    scene.clear(overlay).unwrap();
    scene.pause_journal(true);
    scene.translate(shape, (1.0, 1.0)).unwrap();
    scene.pause_journal(false);
    assert!(scene.close_journal().unwrap().is_empty());
    assert!(!scene.contains(handles[0]));
}

#[test]
fn an_inner_journal_can_be_rolled_back_or_kept() {
    let (mut scene, root, _) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 1.0)).unwrap();
    scene.open_journal();
    for (offset, is_kept) in [(1.0, false), (10.0, true)] {
        scene.open_journal();
        scene.translate(shape, (offset, 0.0)).unwrap();
        let inner = scene.close_journal().unwrap();
        if is_kept {
            let mut outer = scene.close_journal().unwrap();
            outer.append(inner).unwrap();
            scene.resume_journal(outer).unwrap();
        } else {
            scene.revert(inner).unwrap();
        }
    }
    assert_eq!(scene.position(shape).unwrap().x, 10.0);
    let outer = scene.close_journal().unwrap();
    let redo = scene.revert(outer).unwrap();
    assert_eq!(scene.position(shape).unwrap().x, 0.0);
    assert!(Scene::new().revert(redo).is_err());
}

#[test]
fn a_revert_reports_what_unrecorded_edits_made_impossible() {
    let (mut scene, root, _) = create_scene();
    let outer = scene.add_group(root).unwrap();
    let inner = scene.add_group(outer).unwrap();
    let shape = scene.add(root, make_square(0.0, 0.0, 1.0)).unwrap();
    scene.open_journal();
    scene.translate(shape, (1.0, 0.0)).unwrap();
    scene.reparent(scene.edge_to(inner).unwrap().unwrap(), root).unwrap();
    let journal = scene.close_journal().unwrap();
    scene.remove(shape).unwrap();
    scene.reparent(scene.edge_to(outer).unwrap().unwrap(), inner).unwrap();
    let mut inverse = scene.revert(journal).unwrap();
    assert!(inverse.is_empty());
    assert_eq!(inverse.take_errors().len(), 2);
    assert_eq!(scene.parent(inner), Ok(Some(root)));
}
