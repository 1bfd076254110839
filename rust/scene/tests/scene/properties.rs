//! Seeded property tests over random graphs and edits.

use relais_raster::{DrawThread, Surface};
use relais_scene::kurbo::{self, Affine, BezPath, ParamCurveNearest, Point, Rect, Shape as _, StrokeOpts};
use relais_scene::peniko::Fill;
use relais_scene::{Arrow, EdgeId, End, Geometry, GraphicId, Hit, Kind, Order, Paint, Pen, PickMode, Scene, Shape};
use relais_scene::{TraversalParams, Visit};

use crate::random::{Editor, SCENE_SIZE};
use crate::support::{
    Call, CallRecorder, UNBOUNDED_AREA, make_picture, make_viewport, record_calls, render, run_frame,
};

#[test]
fn a_partial_repaint_equals_a_full_one() {
    let thread = DrawThread::new(|| {});
    let mut partial_repaint_count = 0;
    let mut changed = 0;
    for seed in 0..8 {
        let mut editor = Editor::new(seed, 50);
        let root = editor.scene.root();
        let inner = editor.graphics[editor.graphics.len() / 2];
        let mut views = [(root, 1.0), (root, 1.25), (inner, 1.5), (root, 2.0)].map(|(root, ratio)| {
            let view = TraversalParams::new(root).with_camera(&editor.random.camera(), ratio);
            let mut surface = Surface::new();
            surface.set_viewport(make_viewport(&view, 96.0, 80.0)).unwrap();
            (view, surface)
        });
        views[1].0.hidden.set(editor.graphics[0], true);
        for step in 0..20 {
            editor.edit_and_read(3);
            let scene = &mut editor.scene;
            let damage = scene.take_damage(&views.each_ref().map(|(view, _)| view.root));
            for ((view, surface), damage) in views.iter_mut().zip(damage) {
                let before = surface.frame().to_image();
                let rects = damage.in_view(view, surface.watched_area());
                partial_repaint_count +=
                    usize::from(rects.iter().map(Rect::area).sum::<f64>() < surface.watched_area().area() / 2.0);
                for rect in rects {
                    surface.damage(rect);
                }
                surface.request_frame(&thread, || make_picture(scene.snapshot(), view.clone())).unwrap();
                surface.wait_for_frame().unwrap();
                let full = render(scene, view, 96.0, 80.0);
                assert!(surface.frame().to_image().pixels() == full.pixels(), "seed {seed}, step {step}, {view:?}");
                changed += usize::from(before.pixels() != full.pixels());
            }
        }
    }
    assert!(
        partial_repaint_count > 200 && changed > 200,
        "{partial_repaint_count} partial repaints, {changed} changed frames"
    );
}

/// Cheaper than pixels, so it can try many more edits: whatever is drawn differently lies within the damage.
#[test]
fn damage_covers_every_changed_call() {
    for seed in 100..160 {
        let mut editor = Editor::new(seed, 40);
        let view = TraversalParams::new(editor.scene.root()).with_camera(&editor.random.camera(), 1.25);
        editor.scene.take_damage(&[view.root]);
        let mut before = collect_painted_calls(&record_calls(&mut editor.scene, &view, UNBOUNDED_AREA).0);
        for step in 0..30 {
            editor.edit_and_read(4);
            let damage = editor.scene.take_damage(&[view.root])[0].in_view(&view, UNBOUNDED_AREA);
            let after = collect_painted_calls(&record_calls(&mut editor.scene, &view, UNBOUNDED_AREA).0);
            for (first, second) in [(&before, &after), (&after, &before)] {
                for (call, clips) in first.iter().filter(|entry| !second.contains(entry)) {
                    let Call::Shape { path, style, transform } = call else { continue };
                    let start =
                        *transform * path.segments().next().map_or(Point::ZERO, |segment| segment.to_cubic().p0);
                    let is_painted = style.stroke != Paint::None && clips.iter().all(|clip| clip.contains(start));
                    let is_damaged = damage.iter().any(|rect| rect.contains(start));
                    assert!(is_damaged || !is_painted, "seed {seed}, step {step}: {call:?}");
                }
            }
            before = after;
        }
    }
}

/// Each call that paints, with the clips that it is under in device pixels.
fn collect_painted_calls(calls: &[Call]) -> Vec<(Call, Vec<BezPath>)> {
    let mut clips = Vec::new();
    let mut painted = Vec::new();
    for call in calls {
        match call {
            Call::Push(clip, _, transform) => clips.push(clip.as_ref().map(|clip| *transform * clip)),
            Call::Pop => drop(clips.pop()),
            _ => painted.push((call.clone(), clips.iter().flatten().cloned().collect())),
        }
    }
    painted
}

fn find_target(dag: &mut Scene, node: GraphicId) -> Option<GraphicId> {
    if let End::Graphic(target) = dag.attachment(node).unwrap()?.target { Some(target) } else { None }
}

fn is_effectively_visible(dag: &mut Scene, node: GraphicId) -> bool {
    dag.is_visible(node).unwrap() && find_target(dag, node).is_none_or(|target| is_effectively_visible(dag, target))
}

fn stacking_layer(dag: &mut Scene, node: GraphicId) -> i32 {
    let sibling = find_target(dag, node).filter(|target| dag.parent(*target) == dag.parent(node));
    dag.layer(node).unwrap() + sibling.map_or(0, |target| stacking_layer(dag, target))
}

/// Copies each occurrence under `node` into a tree with no sharing and nothing derived, and lists the copies' origins.
fn unfold(dag: &mut Scene, node: GraphicId, tree: &mut Scene, origins: &mut Vec<(GraphicId, GraphicId)>) -> GraphicId {
    let position = dag.position(node).unwrap();
    let copy = match dag.geometry(node) {
        Ok(Geometry::Arrow(arrow)) => {
            let ends = dag.points(node).unwrap();
            let geometry = Geometry::Arrow(Box::new(Arrow { from: End::At(ends[0]), to: End::At(ends[1]), ..*arrow }));
            tree.create(Shape::new(geometry).with_style(dag.style(node).unwrap().to_style())).unwrap()
        }
        Ok(geometry) => tree.create(Shape { geometry, position, style: dag.style(node).unwrap().to_style() }).unwrap(),
        Err(_) => {
            let group = tree.create_group();
            tree.set_position(group, position).unwrap();
            group
        }
    };
    origins.push((copy, node));
    tree.set_transform(copy, dag.transform(node).unwrap()).unwrap();
    tree.set_visible(copy, is_effectively_visible(dag, node)).unwrap();
    tree.set_opacity(copy, dag.opacity(node).unwrap()).unwrap();
    tree.set_clip(copy, dag.clip(node).unwrap().cloned()).unwrap();
    let mut edges: Vec<EdgeId> = dag.child_edges(node).unwrap().collect();
    edges.sort_by_cached_key(|edge| stacking_layer(dag, dag.edge_child(*edge).unwrap()));
    for edge in edges {
        let child = unfold(dag, dag.edge_child(edge).unwrap(), tree, origins);
        let new = tree.add_child(copy, child).unwrap();
        tree.set_edge_transform(new, dag.edge_transform(edge).unwrap()).unwrap();
        tree.set_inherit(new, dag.inherit(edge).unwrap()).unwrap();
    }
    copy
}

#[track_caller]
pub fn assert_same_painting(first: &[Call], second: &[Call], seed: u64) {
    let outline = |(call, _): &(Call, _)| match call {
        Call::Shape { path, style, transform } => ((*transform * path).bounding_box(), Some(style.clone())),
        Call::Image(bounds, transform) => (transform.transform_rect_bbox(*bounds), None),
        _ => unreachable!(),
    };
    let first = collect_painted_calls(first);
    let second = collect_painted_calls(second);
    assert_eq!(first.len(), second.len(), "seed {seed}");
    for (first, second) in first.iter().zip(&second) {
        let ((a, a_style), (b, b_style)) = (outline(first), outline(second));
        let is_same = a.origin().distance(b.origin()) < 1e-3 && (a.size() - b.size()).to_vec2().hypot() < 1e-3;
        assert!(
            is_same && a_style == b_style && first.1.len() == second.1.len(),
            "seed {seed}: {first:?} != {second:?}"
        );
    }
}

#[test]
fn a_graph_draws_and_picks_as_its_unfolded_tree() {
    let mut hits = 0;
    for seed in 200..240 {
        let Editor { scene: mut dag, mut random, .. } = Editor::new(seed, 120);
        let mut tree = Scene::new();
        let mut origins = Vec::new();
        let root = dag.root();
        let view = TraversalParams::new(root).with_camera(&random.camera(), 1.5);
        let tree_view = TraversalParams { root: unfold(&mut dag, root, &mut tree, &mut origins), ..view.clone() };
        assert_same_painting(
            &record_calls(&mut dag, &view, UNBOUNDED_AREA).0,
            &record_calls(&mut tree, &tree_view, UNBOUNDED_AREA).0,
            seed,
        );

        let origin = |hit: Hit| (origins.iter().find(|(copy, _)| *copy == hit.graphic).unwrap().1, hit.path.len());
        for point in random.points(30, SCENE_SIZE) {
            let hits_at_point = dag.pick_all(&view, point, 2.0).unwrap();
            hits += hits_at_point.len();
            let expected: Vec<_> = tree.pick_all(&tree_view, point, 2.0).unwrap().into_iter().map(origin).collect();
            assert_eq!(hits_at_point.iter().map(|hit| (hit.graphic, hit.path.len())).collect::<Vec<_>>(), expected);
        }
    }
    assert!(hits > 500, "{hits} hits");
}

/// The regions that a shape paints in one occurrence, computed by kurbo alone.
fn compute_regions(scene: &mut Scene, visit: &Visit, ratio: f64) -> Vec<(BezPath, Fill)> {
    let mut calls = CallRecorder::default();
    let graphic = visit.graphic;
    let node_transform =
        Affine::translate(scene.position(graphic).unwrap().to_vec2()) * scene.transform(graphic).unwrap();
    let transform = Affine::scale(ratio) * visit.transform * node_transform.inverse();
    scene.draw(
        &TraversalParams { transform, pixel_ratio: ratio, ..TraversalParams::new(graphic) },
        UNBOUNDED_AREA,
        &mut calls,
    );
    let mut regions = Vec::new();
    for call in calls.0 {
        if let Call::Image(bounds, transform) = call {
            regions.push((transform * bounds.to_path(0.1), Fill::NonZero));
        }
        let Call::Shape { path, style, transform } = call else { continue };
        if style.fill != Paint::None {
            let mut closed = transform * &path;
            closed.close_path();
            regions.push((closed, style.fill_rule));
        }
        if style.stroke != Paint::None {
            let stroke = Pen { dashes: Vec::new(), ..style.pen }.to_stroke(ratio);
            let expand = |path: &BezPath| kurbo::stroke(path, &stroke, &StrokeOpts::default(), 1e-3);
            let outline =
                if style.pen.is_screen_sized() { expand(&(transform * path)) } else { transform * expand(&path) };
            regions.push((outline, Fill::NonZero));
        }
    }
    regions
}

#[test]
fn indexed_picking_equals_brute_force() {
    let mut inside_count = 0;
    let mut outside_count = 0;
    for seed in 300..324 {
        let mut editor = Editor::new(seed, 0);
        let view = TraversalParams::new(editor.scene.root()).with_camera(&editor.random.camera(), 2.0);
        // Frames between the edits leave edges in several levels of the index, and some of them unpacked.
        for step in 0..125 {
            editor.edit();
            if step % 20 == 0 {
                editor.scene.take_damage(&[]);
            }
        }
        let Editor { mut scene, mut random, graphics, .. } = editor;
        for graphic in graphics {
            scene.set_clip(graphic, None).ok();
        }
        let mut traversal = scene.traverse(&view, Order::DepthFirst);
        let mut occurrences = Vec::new();
        while let Some(visit) = traversal.next() {
            if !visit.kind.is_container() {
                occurrences.push((
                    traversal.path(),
                    compute_regions(&mut scene, &visit, 2.0),
                    visit.kind == Kind::Path,
                ));
            }
        }
        occurrences.reverse();

        for point in random.points(25, SCENE_SIZE) {
            let device = (point.to_vec2() * 2.0).to_point();
            let hits_at_point = scene.pick_all(&view, point, 0.0).unwrap();
            let near_hits = scene.pick_all(&view, point, 3.0).unwrap();
            let band = Rect::from_center_size(point, (6.0, 6.0));
            let band_hits = scene.pick_rect(&view, band, PickMode::IntersectsShape).unwrap();
            let mut order = Vec::new();
            for (path, regions, is_curve) in &occurrences {
                let regions =
                    regions.iter().filter(|(region, _)| region.bounding_box().inflate(12.0, 12.0).contains(device));
                let segments = regions.clone().flat_map(|(region, _)| region.segments());
                let distance =
                    segments.map(|segment| segment.nearest(device, 1e-4).distance_sq).fold(1e9, f64::min).sqrt() / 2.0;
                let is_inside = regions.into_iter().any(|(region, rule)| match rule {
                    Fill::NonZero => region.winding(device) != 0,
                    Fill::EvenOdd => region.winding(device) % 2 != 0,
                });
                // kurbo and a union of segments disagree a little in the tight bends of a thick curve.
                let tolerance = if *is_curve { 1.0 } else { 0.05 };
                let find_hit_index = |hits: &[Hit]| hits.iter().position(|hit| hit.path == *path);
                order.extend(find_hit_index(&near_hits));
                if distance > tolerance {
                    assert_eq!(find_hit_index(&hits_at_point).is_some(), is_inside, "seed {seed}, {point:?}, {path:?}");
                    *if is_inside { &mut inside_count } else { &mut outside_count } += 1;
                }
                if is_inside || distance < 3.0 - tolerance {
                    assert!(
                        find_hit_index(&near_hits).and(find_hit_index(&band_hits)).is_some(),
                        "seed {seed}, {point:?}, {path:?}"
                    );
                } else if distance > 4.25 + tolerance {
                    assert!(
                        find_hit_index(&near_hits).or(find_hit_index(&band_hits)).is_none(),
                        "seed {seed}, {point:?}, {path:?}"
                    );
                }
            }
            assert!(order.iter().copied().eq(0..near_hits.len()), "seed {seed}: {order:?}");
            assert_eq!(scene.pick(&view, point, 3.0).unwrap(), near_hits.first().cloned());
            let nearest = near_hits.iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
            assert_eq!(scene.pick_nearest(&view, point, 3.0).unwrap().as_ref(), nearest);
        }
    }
    assert!(inside_count > 200 && outside_count > 200, "{inside_count} inside, {outside_count} outside");
}

#[test]
fn reverting_journals_restores_every_state() {
    for seed in 400..460 {
        let mut editor = Editor::new(seed, 40);
        let view = TraversalParams::new(editor.scene.root());
        let mut states = vec![record_calls(&mut editor.scene, &view, UNBOUNDED_AREA).0];
        let count = editor.scene.graphic_count();
        let mut journals = Vec::new();
        for _ in 0..8 {
            editor.scene.open_journal();
            (0..8).for_each(|_| editor.edit());
            journals.extend(editor.scene.close_journal());
            states.push(record_calls(&mut editor.scene, &view, UNBOUNDED_AREA).0);
        }
        let scene = &mut editor.scene;
        for pass in 0..3 {
            states.reverse();
            let steps = journals.into_iter().rev().zip(&states[1..]).map(|(journal, state)| {
                let opposite = scene.revert(journal).unwrap();
                assert_same_painting(&record_calls(scene, &view, UNBOUNDED_AREA).0, state, seed * 10 + pass);
                opposite
            });
            journals = steps.collect();
        }
        drop(journals);
        scene.free_dropped_journals();
        assert_eq!(scene.graphic_count(), count, "seed {seed}");
    }
}

#[test]
fn reads_never_advance_the_clock_and_a_second_frame_does_no_work() {
    for seed in 500..530 {
        let mut editor = Editor::new(seed, 60);
        let view = TraversalParams::new(editor.scene.root());
        for _ in 0..20 {
            let since = editor.scene.now();
            let versions: Vec<_> = editor.graphics.iter().map(|id| (*id, editor.scene.version(*id))).collect();
            editor.edit();
            let scene = &mut editor.scene;
            let now = scene.now();
            scene.pick_all(&view, Point::new(50.0, 50.0), 20.0).unwrap();
            scene.bounds(view.root).unwrap();
            scene.snapshot();
            let changes = scene.changes_since(since);
            for (id, version) in versions.into_iter().filter(|(_, version)| version.is_ok()) {
                match scene.version(id) {
                    Ok(new) => assert_eq!(Ok(new) != version, changes.changed.contains(&id), "seed {seed}: {id:?}"),
                    Err(_) => assert!(changes.freed.as_ref().unwrap().contains(&id)),
                }
            }
            assert_eq!(scene.now(), now);

            run_frame(scene, view.root);
            let now = scene.now();
            let statistics = scene.statistics();
            assert!(run_frame(scene, view.root).is_empty());
            assert_eq!((scene.now(), scene.statistics()), (now, statistics), "seed {seed}");
        }
    }
}

#[test]
fn a_snapshot_does_not_see_later_edits() {
    for seed in 600..610 {
        let mut editor = Editor::new(seed, 60);
        let view = TraversalParams::new(editor.scene.root());
        let area = Rect::new(20.0, 20.0, 70.0, 70.0);
        let snapshot = editor.scene.snapshot();
        let expected = record_calls(&mut editor.scene, &view, area).0;
        (0..100).for_each(|_| editor.edit());
        editor.scene.take_damage(&[]);
        let drawn = std::thread::spawn(move || {
            let mut calls = CallRecorder::default();
            snapshot.draw(&view, area, &mut calls);
            calls.0
        });
        assert_eq!(drawn.join().unwrap(), expected);
    }
}
