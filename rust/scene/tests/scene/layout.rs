use relais_scene::kurbo::{Affine, Insets, Point, Rect};
use relais_scene::{Align, Attachment, Extent, Font, GraphicId, Layout, LayoutItem, Order, Scene, Shape, Text};

use crate::support::{
    RED, UNBOUNDED_AREA, assert_near, create_scene, make_square, pick_topmost, record_calls, run_frame,
};

const AUTO: LayoutItem = LayoutItem::AUTO;

fn add_with_item(scene: &mut Scene, parent: GraphicId, shape: Shape, item: LayoutItem) -> GraphicId {
    let child = scene.add(parent, shape).unwrap();
    scene.set_layout_item(scene.edge_to(child).unwrap().unwrap(), item).unwrap();
    child
}

/// The x, y, width and height of each child.
fn collect_child_bounds(scene: &mut Scene, group: GraphicId) -> Vec<[f64; 4]> {
    let edges: Vec<_> = scene.child_edges(group).unwrap().collect();
    let bounds = edges.into_iter().map(|edge| scene.edge_bounds(edge).unwrap());
    bounds
        .map(|rect| [rect.x0, rect.y0, rect.width(), rect.height()].map(|value| (value * 1e6).round() / 1e6))
        .collect()
}

/// Lays out squares of side 10.
fn lay_out_squares(layout: Layout, items: &[LayoutItem]) -> Vec<[f64; 4]> {
    let (mut scene, root, _) = create_scene();
    let group = scene.add_layout(root, layout).unwrap();
    for item in items {
        add_with_item(&mut scene, group, make_square(77.0, 77.0, 10.0), *item);
    }
    collect_child_bounds(&mut scene, group)
}

fn compute_widths(total: f64, extents: &[Extent]) -> Vec<f64> {
    let items: Vec<_> = extents.iter().map(|extent| AUTO.with_width(*extent)).collect();
    lay_out_squares(Layout::hbox().with_width(total), &items).iter().map(|rect| rect[2]).collect()
}

#[test]
fn boxes_tile_one_axis_and_align_the_other() {
    let items = [
        AUTO.with_height(30.0),
        AUTO.with_margins(Insets::new(1.0, 0.0, 3.0, 0.0)),
        AUTO.with_align(Align::End, Align::End),
    ];
    let row = Layout::hbox().with_spacing(5.0).with_padding(2.0).with_align(Align::Start, Align::Center);
    assert_eq!(lay_out_squares(row, &items), [[2., 2., 10., 30.], [18., 12., 10., 10.], [36., 22., 10., 10.]]);
    let column = Layout::vbox().with_width(50.0);
    assert_eq!(lay_out_squares(column, &items), [[0., 0., 10., 30.], [1., 30., 10., 10.], [40., 40., 10., 10.]]);
    let centered = Layout::hbox().with_width(50.0).with_align(Align::Center, Align::Start);
    assert_eq!(lay_out_squares(centered, &[AUTO]), [[20., 0., 10., 10.]]);
}

#[test]
fn space_is_distributed_by_stretch_and_shrink_within_limits() {
    let parts = [Extent::flexible(0.0, 10.0, 20.0), Extent::flexible(5.0, 10.0, 40.0), Extent::AUTO];
    assert_eq!(compute_widths(50.0, &parts), [15.0, 25.0, 10.0]);
    assert_eq!(compute_widths(500.0, &parts), [20.0, 40.0, 10.0]);
    assert_eq!(compute_widths(24.0, &parts), [6.0, 8.0, 10.0]);
    assert_eq!(compute_widths(0.0, &parts), [0.0, 5.0, 10.0]);
    assert_eq!(compute_widths(110.0, &[parts[0], Extent::FILL, Extent::weighted(3.0)]), [10.0, 30.0, 70.0]);
}

#[test]
fn glue_and_springs_extend_along_their_box() {
    let (mut scene, root, _) = create_scene();
    let row = scene.add_layout(root, Layout::hbox().with_width(100.0)).unwrap();
    scene.add_layout(row, Layout::spring(1.0)).unwrap();
    scene.add(row, make_square(0.0, 0.0, 10.0)).unwrap();
    scene.add_layout(row, Layout::glue(30.0)).unwrap();
    scene.add_layout(row, Layout::spring(2.0)).unwrap();
    assert_eq!(
        collect_child_bounds(&mut scene, row),
        [[0., 0., 20., 0.], [20., 0., 10., 10.], [30., 0., 30., 0.], [60., 0., 40., 0.]]
    );
    // The glue adds no vertical flexibility.
    scene.set_layout(root, Some(Layout::vbox().with_height(500.0))).unwrap();
    assert_eq!(scene.size(row).unwrap().height, 10.0);
}

#[test]
fn a_grid_flows_around_spans_and_skips_empty_rows() {
    let tall = AUTO.spanning(2, 1).with_height(Extent::FILL);
    let items = [tall, AUTO, AUTO, AUTO.spanning(1, 2).with_width(42.0), AUTO.at_cell(u32::MAX, 1)];
    assert_eq!(
        lay_out_squares(Layout::grid(2).with_spacing(2.0), &items),
        [[0., 0., 10., 22.], [22., 0., 10., 10.], [22., 12., 10., 10.], [0., 24., 42., 10.], [22., 36., 10., 10.]]
    );
}

#[test]
fn a_deck_draws_picks_and_allocates_one_child() {
    let (mut scene, root, view) = create_scene();
    let deck = scene.add_layout(root, Layout::deck(0)).unwrap();
    let cards = [10.0, 30.0].map(|side| scene.add(deck, make_square(0.0, 0.0, side)).unwrap());
    assert_eq!(scene.size(deck).unwrap(), (30.0, 30.0).into());
    for current in [0, 1, 2] {
        scene.set_layout(deck, Some(Layout::deck(current))).unwrap();
        assert_eq!(pick_topmost(&mut scene, &view, 5.0, 5.0), cards.get(current).copied());
        assert_eq!(scene.traverse(&view, Order::DepthFirst).skip(2).count(), usize::from(current < 2));
        assert_eq!(scene.allocations(&view, cards[0]).unwrap().total(), u64::from(current == 0));
    }
}

#[test]
fn absolute_hidden_and_attached_children_take_no_space() {
    let (mut scene, root, _) = create_scene();
    let row = scene.add_layout(root, Layout::hbox()).unwrap();
    let badge = add_with_item(&mut scene, row, make_square(70.0, 80.0, 10.0), LayoutItem::ABSOLUTE);
    let [hidden, attached, shown] = [(); 3].map(|()| scene.add(row, make_square(3.0, 3.0, 10.0)).unwrap());
    scene.set_visible(hidden, false).unwrap();
    scene.attach(attached, Some(Attachment::new(badge))).unwrap();
    assert_eq!([badge, attached, shown].map(|graphic| scene.position(graphic).unwrap().x), [70.0, 70.0, 0.0]);
    assert_eq!(scene.size(row).unwrap(), (10.0, 10.0).into());
}

#[test]
fn a_rotated_child_occupies_its_axis_aligned_bounds() {
    let (mut scene, root, _) = create_scene();
    let row = scene.add_layout(root, Layout::hbox()).unwrap();
    let bar = scene.add(row, Shape::rect(0.0, 0.0, 40.0, 10.0)).unwrap();
    scene.add(row, make_square(0.0, 0.0, 10.0)).unwrap();
    scene.set_transform(bar, Affine::rotate(90f64.to_radians())).unwrap();
    assert_eq!(collect_child_bounds(&mut scene, row), [[0., 0., 10., 40.], [10., 0., 10., 10.]]);
}

#[test]
fn text_wraps_to_its_column_and_shares_baselines() {
    let (mut scene, root, _) = create_scene();
    let text = |content: &str, size| Text::new(content).with_font(Font::new("DejaVu Sans", size));
    let column = scene.add_layout(root, Layout::vbox().with_width(60.0)).unwrap();
    let inner = scene.add_layout(column, Layout::overlay()).unwrap();
    let words = text("one two three four five six", 12.0);
    let paragraph =
        add_with_item(&mut scene, inner, Shape::text(0.0, 0.0, words.clone()), AUTO.with_width(Extent::FILL));
    let row = scene.add_layout(column, Layout::hbox().with_align(Align::Start, Align::Baseline)).unwrap();
    for width in [60.0, 400.0] {
        scene.set_layout(column, Some(Layout::vbox().with_width(width))).unwrap();
        let wrapped = words.clone().wrapped(width).shape().unwrap();
        assert_eq!(wrapped.line_count() > 1, width == 60.0);
        assert_near(scene.position(row).unwrap(), (0.0, wrapped.size().height));
        assert_eq!(scene.text(paragraph).unwrap(), words);
    }
    let baselines = [10.0, 30.0].map(|size| (scene.add(row, Shape::text(0.0, 0.0, text("x", size))).unwrap(), size));
    let [small, large] = baselines
        .map(|(graphic, size)| scene.position(graphic).unwrap().y + text("x", size).shape().unwrap().baseline());
    assert!((small - large).abs() < 1e-9);
}

#[test]
fn a_shared_child_has_a_size_on_each_edge() {
    let (mut scene, root, view) = create_scene();
    let card = scene.create_group();
    scene.set_layout(card, Some(Layout::hbox())).unwrap();
    scene.add_layout(card, Layout::spring(1.0)).unwrap();
    let icon = scene.add(card, make_square(0.0, 0.0, 10.0)).unwrap();
    let column = scene.add_layout(root, Layout::vbox()).unwrap();
    let edges = [50.0, 90.0, 50.0].map(|width| scene.add_item(column, card, AUTO.with_width(width)).unwrap());
    let origins: Vec<_> =
        scene.allocations(&view, icon).unwrap().map(|allocation| allocation.bounds.unwrap().origin()).collect();
    assert_eq!(origins, [(40.0, 0.0), (80.0, 10.0), (40.0, 20.0)].map(Point::from));

    let hit = scene.pick(&view, Point::new(85.0, 15.0), 0.0).unwrap().unwrap();
    assert_eq!((hit.graphic, &hit.path[1..]), (icon, &[edges[1], scene.edge_to(icon).unwrap().unwrap()][..]));
    assert_near(scene.path_transform(&view, &hit.path).unwrap() * Point::ZERO, (80.0, 10.0));
    assert_eq!((scene.size(card).unwrap(), scene.graphic_count()), ((10.0, 10.0).into(), 5));
}

#[test]
fn a_child_reads_as_laid_out_though_it_has_instances() {
    let (mut scene, root, _) = create_scene();
    let row = scene.add_layout(root, Layout::hbox().with_width(100.0).with_padding(5.0)).unwrap();
    let child = add_with_item(&mut scene, row, make_square(7.0, 8.0, 10.0), LayoutItem::FILL);
    let instances = [(); 3].map(|()| scene.add_instance(root, child).unwrap());
    assert_eq!(scene.bounds(child).unwrap(), Rect::new(5.0, 5.0, 95.0, 15.0));
    assert_eq!(scene.bounds(instances[2]).unwrap(), Rect::new(7.0, 8.0, 17.0, 18.0));
}

#[test]
fn an_arrow_and_its_label_follow_a_layout_in_one_frame() {
    let (mut scene, root, _) = create_scene();
    let row = scene.add_layout(root, Layout::hbox()).unwrap();
    let [first, second] = [(); 2].map(|()| scene.add(row, make_square(0.0, 0.0, 10.0)).unwrap());
    let arrow = scene.add(root, Shape::arrow(second, (200.0, 5.0))).unwrap();
    let label = scene.add_label(arrow, "label").unwrap();
    run_frame(&mut scene, root);

    let before = scene.now();
    scene.set_size(first, (50.0, 10.0)).unwrap();
    let written = scene.now();
    assert_near(scene.points(arrow).unwrap()[0], (60.0, 5.0));
    let bounds = scene.bounds(label).unwrap();
    assert_near(Point::new(bounds.center().x, bounds.y1), (130.0, 3.0));
    assert!(scene.version(second).unwrap() > before && scene.changes_since(before).changed.contains(&label));
    assert_eq!(scene.now(), written);

    assert!(!run_frame(&mut scene, root).is_empty());
    let idle_version = scene.now();
    let statistics = scene.statistics();
    assert!(run_frame(&mut scene, root).is_empty());
    assert_eq!((scene.now(), scene.statistics()), (idle_version, statistics));
}

#[test]
fn a_child_that_leaves_gets_its_natural_geometry_back() {
    let (mut scene, root, _) = create_scene();
    let row = scene.add_layout(root, Layout::hbox().with_width(100.0)).unwrap();
    let child = add_with_item(&mut scene, row, make_square(7.0, 8.0, 10.0), LayoutItem::FILL);
    assert_eq!(scene.bounds(child).unwrap(), Rect::new(0.0, 0.0, 100.0, 10.0));
    assert_eq!(scene.natural_position(child).unwrap(), Point::new(7.0, 8.0));
    scene.reparent(scene.edge_to(child).unwrap().unwrap(), root).unwrap();
    assert_eq!(scene.bounds(child).unwrap(), Rect::new(7.0, 8.0, 17.0, 18.0));
}

#[test]
fn a_change_lays_out_only_what_it_affects() {
    let (mut scene, root, _) = create_scene();
    let page = scene.add_layout(root, Layout::vbox()).unwrap();
    let mut cells = Vec::new();
    for row in 0..100 {
        let layout = if row == 0 { Layout::hbox().with_width(5000.0) } else { Layout::hbox() };
        let row = scene.add_layout(page, layout).unwrap();
        cells.push(scene.add_all(row, (0..100).map(|_| make_square(0.0, 0.0, 10.0))).unwrap());
    }
    run_frame(&mut scene, root);
    let mut count_layout_work = |edit: &dyn Fn(&mut Scene)| {
        let before = scene.statistics();
        edit(&mut scene);
        run_frame(&mut scene, root);
        (
            scene.statistics().arranged_layouts - before.arranged_layouts,
            scene.statistics().measured_children - before.measured_children,
        )
    };
    assert_eq!(count_layout_work(&|scene| scene.set_stroke(cells[5][5], RED, 3.0).unwrap()), (0, 0));
    assert_eq!(count_layout_work(&|scene| scene.set_position(page, (9.0, 9.0)).unwrap()), (0, 0));
    assert_eq!(count_layout_work(&|scene| scene.set_size(cells[0][5], (20.0, 10.0)).unwrap()), (1, 200));
    assert_eq!(count_layout_work(&|scene| scene.set_size(cells[5][5], (20.0, 20.0)).unwrap()), (2, 400));
    assert_eq!(
        count_layout_work(&|scene| cells[7].iter().for_each(|graphic| scene.set_size(*graphic, (9.0, 9.0)).unwrap())),
        (2, 400)
    );
}

#[test]
fn deep_nesting_costs_its_depth() {
    const DEPTH: u64 = 100_000;
    let (mut scene, root, _) = create_scene();
    let top = scene.add_layout(root, Layout::vbox().with_width(1e6)).unwrap();
    let inner = (1..DEPTH).fold(top, |parent, _| scene.add_layout(parent, Layout::vbox().with_padding(1.0)).unwrap());
    let leaf = add_with_item(&mut scene, inner, Shape::text(0.0, 0.0, "deep"), AUTO.with_width(Extent::FILL));
    assert_near(scene.world_bounds(leaf).unwrap().origin(), (DEPTH as f64 - 1.0, DEPTH as f64 - 1.0));
    assert!(scene.statistics().measured_children <= 4 * DEPTH, "{:?}", scene.statistics());
}

#[test]
fn sixty_levels_of_sharing_are_laid_out_once_for_each_size() {
    let (mut scene, root, mut view) = create_scene();
    let mut below = scene.create(make_square(0.0, 0.0, 1.0)).unwrap();
    for _ in 0..60 {
        let level = scene.create_group();
        scene.set_layout(level, Some(Layout::overlay())).unwrap();
        for _ in 0..2 {
            scene.add_item(level, below, LayoutItem::FILL).unwrap();
        }
        below = level;
    }
    scene.set_layout(root, Some(Layout::overlay().with_width(100.0))).unwrap();
    scene.add_instance(root, below).unwrap();
    let leaf = scene.traverse(&view, Order::DepthFirst).nth(62).unwrap();
    assert_eq!(leaf.allocation, Some(Rect::new(0.0, 0.0, 100.0, 1.0)));
    assert_eq!(scene.statistics().arranged_layouts, 121);
    view.budget = Some(1000);
    assert!(!record_calls(&mut scene, &view, UNBOUNDED_AREA).1.complete);
}

#[test]
fn invalid_values_are_rejected_and_overflow_affects_no_other_graphic() {
    let (mut scene, root, view) = create_scene();
    let mut get_error_message = |layout| scene.add_layout(root, layout).unwrap_err().to_string();
    assert_eq!(
        get_error_message(Layout::hbox().with_spacing(f64::NAN)),
        "add_layout(): `spacing` must be finite and not negative, got NaN"
    );
    assert_eq!(get_error_message(Layout::grid(0)), "add_layout(): `columns` must be at least 1, got 0");
    assert_eq!(
        get_error_message(Layout::glue(Extent::flexible(5.0, 5.0, 1.0))),
        "add_layout(): `width.max` must be at least the minimum, got 1.0 with a minimum of 5.0"
    );
    assert!(scene.add(root, Shape::text(0.0, 0.0, Text::new("a").wrapped(f64::NAN))).is_err());
    assert_eq!(scene.child_count(root), Ok(0));

    let unrelated_shape = scene.add(root, make_square(-20.0, -20.0, 10.0)).unwrap();
    let row = scene.add_layout(root, Layout::hbox().with_spacing(f64::MAX)).unwrap();
    for _ in 0..4 {
        add_with_item(&mut scene, row, make_square(0.0, 0.0, 10.0), AUTO.with_width(f64::MAX));
    }
    assert_eq!(pick_topmost(&mut scene, &view, -15.0, -15.0), Some(unrelated_shape));
    assert!(scene.bounds(row).unwrap().is_finite());
}
