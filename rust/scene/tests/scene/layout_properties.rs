//! After any edits, a scene with sharing and caches must draw the same as a new tree built from its description.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use relais_scene::kurbo::{Affine, Rect, Shape as _};
use relais_scene::{Align, EdgeId, Extent, GraphicId, Kind, Layout, LayoutItem, Order, Paint, Scene, Shape, Style};
use relais_scene::{Result, TraversalParams};

use crate::support::{Call, UNBOUNDED_AREA, record_calls, run_frame};

type Edit = (u8, usize, usize, usize);

fn make_extent(seed: usize) -> Extent {
    let flexible = Extent::flexible(4.0, 16.0, 64.0);
    [Extent::AUTO, Extent::AUTO, Extent::FILL, Extent::weighted(2.0), Extent::fixed(97.0), flexible][seed % 6]
}

fn make_layout(seed: usize) -> Layout {
    let kinds =
        [Layout::hbox(), Layout::vbox(), Layout::overlay(), Layout::deck(1), Layout::grid(2), Layout::spring(1.0)];
    let align = [Align::Start, Align::Center, Align::Baseline][seed / 6 % 3];
    kinds[seed % 6].with_align(align, align).with_padding(2.0).with_spacing(1.0).with_width(make_extent(seed / 18))
}

fn make_item(seed: usize) -> LayoutItem {
    LayoutItem {
        absolute: seed.is_multiple_of(13),
        ..LayoutItem::AUTO.with_width(make_extent(seed)).with_height(make_extent(seed / 6))
    }
}

fn make_shape(seed: usize) -> Shape {
    let side = (seed % 31 + 5) as f64;
    let shape = match seed % 4 {
        0 => Shape::rect(3.0, 4.0, side, 9.0),
        1 => Shape::ellipse(-5.0, 0.0, 12.0, side),
        2 => Shape::polygon([(1.0, 1.0), (side, 3.0), (4.0, side)]),
        _ => Shape::text(2.0, 2.0, "I I II"),
    };
    shape.with_style(Style::filled(Paint::rgb(seed as u8, 0, 0)))
}

/// Many of the edits are rejected, such as a cycle or a shape as a parent.
fn apply_edit(scene: &mut Scene, nodes: &mut Vec<GraphicId>, (kind, a, b, seed): Edit) -> Result<()> {
    let groups: Vec<_> = nodes.iter().copied().filter(|node| scene.kind(*node) == Ok(Kind::Group)).collect();
    let group = groups[a % groups.len()];
    let node = nodes[b % nodes.len()];
    let edges: Vec<EdgeId> = scene.child_edges(group)?.collect();
    let edge = edges.get(b % edges.len().max(1)).copied().unwrap_or(EdgeId::from_bits(0));
    match kind {
        0..=3 => nodes.push(scene.add(group, make_shape(seed))?),
        4..=6 => nodes.push(scene.add_layout(group, make_layout(seed))?),
        7 => nodes.push(scene.add_group(group)?),
        8 | 24 => nodes.push(scene.add_instance(group, node)?),
        9 | 10 if node != nodes[0] => _ = scene.add_item(group, node, make_item(seed))?,
        11..=14 => scene.set_layout_item(edge, make_item(seed))?,
        15 => scene.set_layout(group, (seed % 4 > 0).then(|| make_layout(seed / 4)))?,
        16 => scene.remove_edge(edge)?,
        17 => scene.reparent(edge, groups[seed % groups.len()])?,
        18 => scene.set_size(node, ((seed % 50 + 1) as f64, 14.0))?,
        19 => scene.translate(node, (5.0, 3.0))?,
        20 => scene.set_fill(node, Paint::rgb(0, seed as u8, 0))?,
        21 => scene.set_visible(node, seed % 3 > 0)?,
        22 => scene.set_transform(node, Affine::scale((seed % 2 + 1) as f64))?,
        23 => scene.set_edge_transform(edge, Affine::translate(((seed % 2) as f64, 0.0)))?,
        _ => _ = scene.bounds(node)?,
    }
    Ok(())
}

fn unfold(from: &mut Scene, node: GraphicId, to: &mut Scene) -> Result<GraphicId> {
    let copy = match from.kind(node)? {
        Kind::Group => to.create_group(),
        Kind::Instance => to.create_instance(),
        _ => to.create(Shape::new(from.natural_geometry(node)?).with_style(from.style(node)?.to_style()))?,
    };
    to.set_position(copy, from.natural_position(node)?)?;
    to.set_transform(copy, from.transform(node)?)?;
    to.set_visible(copy, from.is_visible(node)?)?;
    let edges: Vec<_> = from.child_edges(node)?.collect();
    for edge in edges {
        let child = unfold(from, from.edge_child(edge)?, to)?;
        if from.kind(node)? == Kind::Instance {
            to.set_source(copy, Some(child))?;
        } else {
            let new = to.add_item(copy, child, from.layout_item(edge)?)?;
            to.set_edge_transform(new, from.edge_transform(edge)?)?;
        }
    }
    if let Some(layout) = from.layout(node)? {
        to.set_layout(copy, Some(layout))?;
    }
    Ok(copy)
}

fn collect_drawn_shapes(scene: &mut Scene, root: GraphicId) -> Vec<(Rect, Paint)> {
    let drawn = |call| match call {
        Call::Shape { path, style, transform } => {
            Some((transform.transform_rect_bbox(path.bounding_box()), style.fill))
        }
        _ => None,
    };
    record_calls(scene, &TraversalParams::new(root), UNBOUNDED_AREA).0.into_iter().filter_map(drawn).collect()
}

fn is_near((a, paint): &(Rect, Paint), (b, other): &(Rect, Paint)) -> bool {
    paint == other && a.origin().distance(b.origin()) + (a.size() - b.size()).to_vec2().length() < 1e-3
}

#[track_caller]
fn assert_same_shapes(a: &[(Rect, Paint)], b: &[(Rect, Paint)]) {
    assert!(a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_near(a, b)), "{a:?}\n{b:?}");
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })]

    #[test]
    fn layout_equals_a_fresh_tree_is_damaged_and_can_be_undone(
        rounds in vec((vec((0..26u8, 0..16usize, 0..32usize, 0..432usize), 1..10), 0..4), 1..10),
    ) {
        let mut scene = Scene::new();
        let root = scene.root();
let view = TraversalParams::new(scene.root());
        let mut nodes = vec![root];
        scene.set_layout(root, Some(Layout::vbox().with_width(300.0))).unwrap();
        run_frame(&mut scene, root);
        for (edits, undo) in rounds {
            let before = collect_drawn_shapes(&mut scene, root);
            scene.open_journal();
            for edit in edits { apply_edit(&mut scene, &mut nodes, edit).ok(); }
            let journal = scene.close_journal().unwrap();

            let version = scene.now();
            let after = collect_drawn_shapes(&mut scene, root);
            let mut tree = Scene::new();
            let tree_root = unfold(&mut scene, root, &mut tree).unwrap();
            assert_same_shapes(&after, &collect_drawn_shapes(&mut tree, tree_root));
            let mut visits = scene.traverse(&view, Order::DepthFirst);
            while let Some(visit) = visits.next() {
                let path = visits.path();
                prop_assert_eq!(scene.path_transform(&view, &path), Ok(visit.transform));
                let found = scene.allocations(&view, visit.graphic).unwrap().find(|allocation| allocation.path == path).unwrap();
                prop_assert_eq!(found.bounds, visit.allocation);
            }
            prop_assert_eq!(scene.now(), version);

            let damage = run_frame(&mut scene, root).in_view(&view, UNBOUNDED_AREA);
            for (first, other) in [(&before, &after), (&after, &before)] {
                for (rect, _) in first.iter().filter(|entry| !other.iter().any(|other| is_near(entry, other))) {
                    prop_assert!(damage.iter().any(|damaged| damaged.contains_rect(*rect)), "{rect:?} is not in {damage:?}");
                }
            }
            if undo == 0 {
                scene.revert(journal).unwrap();
                assert_same_shapes(&collect_drawn_shapes(&mut scene, root), &before);
                run_frame(&mut scene, root);
            }
        }
    }
}
