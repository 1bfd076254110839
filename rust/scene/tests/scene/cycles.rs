//! Follower cycles through groups and instances.

use std::assert_matches;

use relais_scene::{Arrow, Attachment, Error, Geometry, GraphicId, Result, Scene, Shape};

use crate::support::{create_scene, make_square};

fn attach(scene: &mut Scene, follower: GraphicId, target: GraphicId) -> Result<()> {
    scene.attach(follower, Some(Attachment::new(target)))
}

fn reparent(scene: &mut Scene, child: GraphicId, parent: GraphicId) -> Result<()> {
    scene.reparent(scene.edge_to(child)?.unwrap(), parent)
}

#[test]
fn a_target_cannot_be_added_to_its_follower() {
    let (mut scene, root, _) = create_scene();
    let target = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let callout = scene.add_group(root).unwrap();
    let inner = scene.add_group(callout).unwrap();
    attach(&mut scene, callout, target).unwrap();
    let version = scene.now();
    let error = scene.add_child(callout, target).unwrap_err();
    assert_eq!(
        error.to_string(),
        format!(
            "dependency cycle through a group or an instance: graphic {target:?} -> graphic {callout:?} -> graphic {target:?}"
        )
    );
    assert_eq!(reparent(&mut scene, target, inner), Err(Error::FollowerCycle(vec![target, inner, callout])));
    assert_eq!((scene.now(), scene.parent(target)), (version, Ok(Some(root))));
}

#[test]
fn an_attachment_cannot_close_a_cycle_through_a_group() {
    let (mut scene, root, _) = create_scene();
    let group = scene.add_group(root).unwrap();
    let outer = scene.add(root, make_square(50.0, 0.0, 10.0)).unwrap();
    let inner = scene.add(group, make_square(0.0, 0.0, 10.0)).unwrap();
    assert_eq!(attach(&mut scene, group, inner), Err(Error::FollowerCycle(vec![group, inner])));
    attach(&mut scene, group, outer).unwrap();
    assert_eq!(attach(&mut scene, outer, inner), Err(Error::FollowerCycle(vec![outer, inner, group])));
    assert_eq!(scene.attachment(outer), Ok(None));
}

#[test]
fn an_arrow_end_cannot_close_a_cycle_through_a_group() {
    let (mut scene, root, _) = create_scene();
    let arrow = scene.add(root, Shape::arrow((0.0, 0.0), (50.0, 0.0))).unwrap();
    let label = scene.add_group(root).unwrap();
    let inner = scene.add(label, make_square(0.0, 0.0, 10.0)).unwrap();
    attach(&mut scene, label, arrow).unwrap();
    let geometry = Geometry::Arrow(Box::new(Arrow::new((0.0, 0.0), inner)));
    assert_eq!(scene.set_geometry(arrow, geometry), Err(Error::FollowerCycle(vec![arrow, inner, label])));
}

#[test]
fn a_graphic_cannot_follow_an_instance_of_itself() {
    let (mut scene, root, _) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let instance = scene.add_instance(root, shape).unwrap();
    assert_matches!(attach(&mut scene, shape, instance), Err(Error::FollowerCycle(_)));
    scene.set_source(instance, None).unwrap();
    attach(&mut scene, shape, instance).unwrap();
    assert_matches!(scene.set_source(instance, Some(shape)), Err(Error::FollowerCycle(_)));
    assert_eq!(scene.source(instance), Ok(None));
}

#[test]
fn a_follower_may_show_an_instance_of_its_target() {
    let (mut scene, root, _) = create_scene();
    let target = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let callout = scene.add_group(root).unwrap();
    attach(&mut scene, callout, target).unwrap();
    scene.add_instance(callout, target).unwrap();
    // A load attaches after it has built the structure.
    scene.attach(callout, None).unwrap();
    attach(&mut scene, callout, target).unwrap();
    scene.translate(target, (30.0, 0.0)).unwrap();
    assert_eq!(scene.bounds(callout), scene.bounds(target));
}

#[test]
fn a_chain_of_attached_groups_is_checked_without_recursion_in_either_order() {
    for is_reversed in [false, true] {
        let (mut scene, root, _) = create_scene();
        let mut groups: Vec<_> = (0..20_000).map(|_| scene.add_group(root).unwrap()).collect();
        let children: Vec<_> =
            groups.iter().map(|group| scene.add(*group, make_square(0.0, 0.0, 1.0)).unwrap()).collect();
        let first_group = groups.remove(0);
        let mut pairs: Vec<_> = groups.into_iter().zip(children.iter().copied()).collect();
        if is_reversed {
            pairs.reverse();
        }
        for (group, target) in pairs {
            attach(&mut scene, group, target).unwrap();
        }
        let result = attach(&mut scene, first_group, children[19_999]);
        assert_matches!(result, Err(Error::FollowerCycle(cycle)) if cycle.len() == 40_000);
    }
}

#[test]
fn an_undo_that_would_close_a_cycle_reports_it() {
    let (mut scene, root, _) = create_scene();
    let callout = scene.add_group(root).unwrap();
    let target = scene.add(callout, make_square(0.0, 0.0, 10.0)).unwrap();
    scene.open_journal();
    reparent(&mut scene, target, root).unwrap();
    let journal = scene.close_journal().unwrap();
    attach(&mut scene, callout, target).unwrap();
    assert_eq!(scene.revert(journal).unwrap().take_errors(), [Error::FollowerCycle(vec![target, callout])]);
    assert_eq!(scene.parent(target), Ok(Some(root)));
}

#[test]
fn an_undo_passes_through_no_cycle_that_the_edits_avoided() {
    let (mut scene, root, _) = create_scene();
    let callout = scene.add_group(root).unwrap();
    let first_target = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let second_target = scene.add(callout, make_square(0.0, 0.0, 10.0)).unwrap();
    scene.open_journal();
    attach(&mut scene, callout, first_target).unwrap();
    reparent(&mut scene, second_target, root).unwrap();
    attach(&mut scene, callout, second_target).unwrap();
    let journal = scene.close_journal().unwrap();
    assert_eq!(scene.revert(journal).unwrap().take_errors(), []);
    assert_eq!((scene.parent(second_target), scene.attachment(callout)), (Ok(Some(callout)), Ok(None)));
}
