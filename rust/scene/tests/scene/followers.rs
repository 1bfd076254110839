use relais_scene::kurbo::{Affine, Point, Vec2};
use relais_scene::{Anchor, Arrow, Attachment, End, Error, Geometry, Scene, Shape, Stacking, Style};
use relais_versions::{Phase, Step, Tag};

use crate::support::{BLUE, RED, UNBOUNDED_AREA, assert_near, create_scene, make_square, run_frame};

#[test]
fn an_arrow_and_its_label_are_updated_in_the_frame_in_which_an_end_moves() {
    let (mut scene, root, _) = create_scene();
    let a = scene.add_point((0.0, 0.0)).unwrap();
    let b = scene.add_point((2.0, 0.0)).unwrap();
    let arrow = scene.add(root, Shape::arrow(a, b)).unwrap();
    let label = scene.add(root, make_square(0.0, 0.0, 0.5)).unwrap();
    scene.attach(label, Some(Attachment { anchor: Anchor::Along(0.5), ..Attachment::new(arrow) })).unwrap();
    run_frame(&mut scene, root);
    let drawn_version = scene.now();
    let recomputed_followers = scene.statistics().recomputed_followers;

    scene.set_point(a, (0.5, 1.0)).unwrap();
    assert_eq!(scene.now().0, drawn_version.0 + 1);
    assert!(!run_frame(&mut scene, root).is_empty());
    assert_eq!(scene.statistics().recomputed_followers - recomputed_followers, 2);
    assert_eq!(scene.points(arrow).unwrap(), [Point::new(0.5, 1.0), Point::new(2.0, 0.0)]);
    assert_near(scene.bounds(label).unwrap().center(), (1.25, 0.5));
    assert_eq!(scene.changes_since(drawn_version).changed, [arrow, label]);
    assert_eq!(scene.version(label), Ok(scene.now()));

    let drawn_version = scene.now();
    scene.set_point(a, (0.5, 1.0)).unwrap();
    assert!(run_frame(&mut scene, root).is_empty());
    assert_eq!((scene.now(), scene.statistics().recomputed_followers - recomputed_followers), (drawn_version, 2));
    assert_eq!(scene.changes_since(drawn_version).changed, []);
}

#[test]
fn arrows_end_on_outlines() {
    let (mut scene, root, _) = create_scene();
    let diamond = Shape::polygon([(0.0, -10.0), (10.0, 0.0), (0.0, 10.0), (-10.0, 0.0)]);
    let circle = 10.0 * std::f64::consts::FRAC_1_SQRT_2;
    let rounded = |radius| Shape {
        geometry: Geometry::RoundedRect((20.0, 20.0).into(), radius),
        ..make_square(-10.0, -10.0, 20.0)
    };
    for (shape, exit_offset) in [
        (make_square(-10.0, -10.0, 20.0), 10.0),
        (Shape::ellipse(-10.0, -10.0, 20.0, 20.0), circle),
        (diamond, 5.0),
        (rounded(5.0), 5.0 + circle / 2.0),
        (rounded(50.0), circle),
    ] {
        let target = scene.add(root, shape).unwrap();
        let instance = scene.add_instance(root, target).unwrap();
        scene.set_position(instance, (100.0, 100.0)).unwrap();
        let arrow = scene.add(root, Shape::arrow(target, instance)).unwrap();
        scene.translate(target, (1.0, 0.0)).unwrap();
        let ends = scene.points(arrow).unwrap();
        assert_near(ends[0], (1.0 + exit_offset, exit_offset));
        assert_near(ends[1], (101.0 - exit_offset, 100.0 - exit_offset));
    }
}

#[test]
fn an_arrow_follows_the_groups_between_it_and_its_target() {
    let (mut scene, root, _) = create_scene();
    let nodes = scene.add_group(root).unwrap();
    let arrows = scene.add_group(root).unwrap();
    let target = scene.add(nodes, make_square(0.0, 0.0, 10.0)).unwrap();
    let arrow = scene.add(arrows, Shape::arrow((100.0, 10.0), target)).unwrap();
    let object = scene.object(arrow).unwrap();
    let dependent = scene.versions_mut().insert(Tag(16));
    scene.versions_mut().add_dependency(dependent, object).unwrap();
    run_frame(&mut scene, root);
    let before = scene.now();

    scene.set_transform(nodes, Affine::scale(2.0)).unwrap();
    assert_near(scene.points(arrow).unwrap()[1], (20.0, 10.0));
    assert!(scene.version(arrow).unwrap() > before);
    run_frame(&mut scene, root);
    assert!(scene.versions().version(dependent).unwrap() > before);

    scene.set_position(arrows, (5.0, 0.0)).unwrap();
    assert_near(scene.points(arrow).unwrap()[1], (15.0, 10.0));
    scene.reparent(scene.edge_to(target).unwrap().unwrap(), arrows).unwrap();
    scene.translate(target, (0.0, 5.0)).unwrap();
    assert_near(scene.points(arrow).unwrap()[1], (10.0, 10.0));
}

#[test]
fn an_arrow_can_point_at_the_group_that_it_is_in() {
    let (mut scene, root, _) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let arrow = scene.add(root, Shape::arrow((100.0, 5.0), root)).unwrap();
    assert_near(scene.points(arrow).unwrap()[1], (10.0, 5.0));
    scene.set_size(shape, (30.0, 10.0)).unwrap();
    assert_near(scene.points(arrow).unwrap()[1], (30.0, 5.0));
}

#[test]
fn removing_a_target_detaches_arrows_and_removes_labels_until_undone() {
    let (mut scene, root, _) = create_scene();
    let group = scene.add_group(root).unwrap();
    scene.set_position(group, (50.0, 0.0)).unwrap();
    let target = scene.add(group, make_square(0.0, 0.0, 10.0)).unwrap();
    let arrow = scene.add(root, Shape::arrow((0.0, 5.0), target)).unwrap();
    let label = scene.add(root, make_square(0.0, 0.0, 2.0)).unwrap();
    scene.attach(label, Some(Attachment::new(target))).unwrap();
    assert_eq!(scene.followers(target).unwrap(), [arrow, label]);

    scene.open_journal();
    scene.remove(group).unwrap();
    let journal = scene.close_journal().unwrap();
    assert_eq!(scene.geometry(arrow), Ok(Geometry::Arrow(Box::new(Arrow::new((0.0, 5.0), (50.0, 5.0))))));
    assert!(scene.children(root).unwrap().eq([arrow]));

    scene.revert(journal).unwrap();
    scene.translate(target, (10.0, 0.0)).unwrap();
    assert_near(scene.points(arrow).unwrap()[1], (60.0, 5.0));
    assert_near(scene.position(label).unwrap(), (64.0, 4.0));
}

#[test]
fn a_cycle_of_followers_is_rejected_by_name() {
    let (mut scene, root, _) = create_scene();
    let [first, second] = ["first", "second"].map(|name| {
        let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
        let object = scene.object(shape).unwrap();
        scene.versions_mut().set_name(object, name).unwrap();
        shape
    });
    scene.attach(first, Some(Attachment::new(second))).unwrap();
    let error = scene.attach(second, Some(Attachment::new(first))).unwrap_err();
    assert_eq!(error.to_string(), "dependency cycle: second -> first -> second");
    assert_eq!(scene.attachment(second), Ok(None));
}

#[test]
fn one_point_and_one_style_drive_many_shapes() {
    let (mut scene, root, view) = create_scene();
    let points = [(0.0, 0.0), (10.0, 0.0), (0.0, 10.0)].map(|position| scene.add_point(position).unwrap());
    let style = scene.add_style(Style::filled(RED)).unwrap();
    let polygon = scene.add(root, Shape::polygon([(0.0, 0.0)])).unwrap();
    let dot = scene.add(root, make_square(0.0, 0.0, 2.0)).unwrap();
    scene.bind_points(polygon, &points).unwrap();
    scene.attach(dot, Some(Attachment::new(points[0]))).unwrap();
    scene.use_style(polygon, style).unwrap();
    scene.use_style(dot, style).unwrap();

    scene.translate(polygon, (5.0, 5.0)).unwrap();
    assert_eq!(scene.point(points[1]), Ok(Point::new(15.0, 5.0)));
    assert_eq!(scene.position(dot), Ok(Point::new(4.0, 4.0)));
    scene.translate(dot, (1.0, 0.0)).unwrap();
    assert_eq!(scene.attachment(dot).unwrap().unwrap().offset, Vec2::new(1.0, 0.0));

    run_frame(&mut scene, root);
    scene.set_shared_style(style, Style::stroked(BLUE, 2.0)).unwrap();
    assert_eq!([polygon, dot].map(|shape| scene.version(shape).unwrap()), [scene.now(); 2]);
    assert_eq!(scene.style(dot).unwrap().to_style(), Style::stroked(BLUE, 2.0));
    assert!(!run_frame(&mut scene, root).in_view(&view, UNBOUNDED_AREA).is_empty());

    scene.release_shared_style(style);
    scene.release_point(points[0]);
    scene.remove(polygon).unwrap();
    assert!(scene.shared_style(style).is_ok() && scene.point(points[0]).is_ok());
    scene.remove(dot).unwrap();
    assert_eq!(scene.shared_style(style), Err(Error::NoSuchStyle(style)));
    assert_eq!(scene.add(root, Shape::arrow(End::Point(points[0]), points[1])), Err(Error::NoSuchPoint(points[0])));
}

#[test]
fn what_an_updater_moves_is_followed_in_the_same_frame() {
    let (mut scene, root, _) = create_scene();
    let shape = scene.add(root, make_square(0.0, 0.0, 10.0)).unwrap();
    let arrow = scene.add(root, Shape::arrow(shape, (100.0, 5.0))).unwrap();
    let mover = scene.object(shape).unwrap();
    let input = scene.object(arrow).unwrap();
    let reader = scene.versions_mut().insert_computed(Tag(16));
    scene.versions_mut().add_dependency(reader, input).unwrap();
    scene.versions_mut().add_updater(mover, Phase::Before).unwrap();

    for step in 1..4 {
        let frame = scene.begin_frame();
        let mut read_values = Vec::new();
        while let Some(call) = scene.next_call(&frame) {
            match call.step {
                Step::Recompute => read_values.push(scene.points(arrow).unwrap()[0].x),
                _ => scene.translate(shape, (1.0, 0.0)).unwrap(),
            }
        }
        assert_eq!(read_values, [10.0 + f64::from(step)]);
        assert!(scene.versions().is_clean());
    }
}

#[test]
fn a_label_is_hidden_layered_and_restacked_with_its_shape() {
    let (mut scene, root, view) = create_scene();
    let [shape, label, badge, cover] =
        [40.0, 20.0, 10.0, 40.0].map(|side| scene.add(root, make_square(0.0, 0.0, side)).unwrap());
    scene.attach(label, Some(Attachment::new(shape))).unwrap();
    scene.attach(badge, Some(Attachment::new(label))).unwrap();
    let pick_bottom_up = |scene: &mut Scene| -> Vec<_> {
        scene.pick_all(&view, Point::new(20.0, 20.0), 0.0).unwrap().iter().rev().map(|hit| hit.graphic).collect()
    };
    let under = [shape, label, badge, cover];
    let over = [cover, shape, label, badge];

    let [edge, cover_edge] = [shape, cover].map(|graphic| scene.edge_to(graphic).unwrap().unwrap());
    for (up, down) in [
        (Stacking::Top, Stacking::Bottom),
        (Stacking::Up, Stacking::Down),
        (Stacking::Above(cover_edge), Stacking::Below(cover_edge)),
    ] {
        for (stacking, expected) in [(up, over), (up, over), (down, under), (down, under)] {
            scene.restack(edge, stacking).unwrap();
            assert_eq!(pick_bottom_up(&mut scene), expected, "{stacking:?}");
        }
    }

    scene.set_layer(shape, 3).unwrap();
    assert_eq!((pick_bottom_up(&mut scene), scene.layer(label)), (over.into(), Ok(0)));

    scene.set_visible(badge, false).unwrap();
    scene.set_visible(shape, false).unwrap();
    assert_eq!(pick_bottom_up(&mut scene), [cover]);
    scene.set_visible(shape, true).unwrap();
    assert_eq!(pick_bottom_up(&mut scene), [cover, shape, label]);

    scene.set_visible(shape, false).unwrap();
    run_frame(&mut scene, root);
    scene.attach(label, None).unwrap();
    assert_eq!(pick_bottom_up(&mut scene), [label, cover]);
}

#[test]
fn moving_a_target_outside_the_document_changes_its_followers_inside_it() {
    for is_arrow in [false, true] {
        let (mut scene, root, _) = create_scene();
        let target = scene.create(make_square(0.0, 0.0, 10.0)).unwrap();
        if is_arrow {
            scene.add(root, Shape::arrow((100.0, 5.0), target)).unwrap();
        } else {
            let label = scene.add(root, make_square(0.0, 0.0, 2.0)).unwrap();
            scene.attach(label, Some(Attachment::new(target))).unwrap();
        }
        scene.set_baseline();
        for (x, is_unchanged) in [(0.0, true), (20.0, false), (0.0, true), (20.0, false)] {
            scene.set_position(target, (x, 0.0)).unwrap();
            assert_eq!(scene.compare_with_baseline().is_some(), is_unchanged, "arrow: {is_arrow}, x: {x}");
        }
    }
}

#[test]
fn a_label_in_the_document_is_not_hidden_with_a_target_outside_it() {
    let (mut scene, root, _) = create_scene();
    let group = scene.create_group();
    let target = scene.add(group, make_square(0.0, 0.0, 10.0)).unwrap();
    let label = scene.add(root, make_square(0.0, 0.0, 2.0)).unwrap();
    scene.attach(label, Some(Attachment::new(target))).unwrap();
    scene.set_visible(target, false).unwrap();
    let is_label_drawn = |scene: &mut relais_scene::Scene| {
        let params = relais_scene::TraversalParams::new(root);
        scene.traverse(&params, relais_scene::Order::DepthFirst).any(|visit| visit.graphic == label)
    };
    assert!(is_label_drawn(&mut scene));
    scene.add_child(root, group).unwrap();
    assert!(!is_label_drawn(&mut scene));
}
