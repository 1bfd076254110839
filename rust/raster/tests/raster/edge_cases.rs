//! Geometry that is very large, far from the origin or not finite.

use std::assert_matches;

use relais_raster::{Error, Pass, Viewport, render, render_svg};
use relais_scene::kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Vec2};
use relais_scene::{DrawContext, DrawingKit, Pen, Primitive, Style};

use crate::fixtures::{BLACK, Geometry, Item, Items, RED, Random, compute_difference, create_checkerboard};

#[test]
fn a_view_zoomed_in_a_million_times_far_from_the_origin_is_precise() {
    let picture = |origin: f64, zoom: f64, pan: f64| {
        let circle = Rect::from_origin_size((origin + 8.0 / zoom, origin + 8.0 / zoom), (40.0 / zoom, 30.0 / zoom));
        let items =
            Items::new([Item::shape(Geometry::Ellipse(circle), Style::filled(RED).with_stroke(BLACK, 3.0 / zoom))]);
        let transform = Affine::scale(zoom).then_translate(Vec2::new(pan - origin * zoom, -origin * zoom));
        items.render(&Viewport { transform, ..Viewport::new(64, 48) })
    };
    for pan in [0.0, 0.25, 3.0] {
        let (_, max_difference) = compute_difference(picture(1e6, 1e6, pan).pixels(), picture(0.0, 1.0, pan).pixels());
        assert!(max_difference <= 1, "{max_difference}");
    }
}

#[test]
fn the_stroke_of_a_very_large_dashed_circle_is_positioned_correctly() {
    let pen = Pen::new(4.0).with_dashes([10.0, 10.0]);
    let circle = Geometry::Ellipse(Rect::new(-1e9, 20.0, 1e9, 2e9 + 20.0));
    let image = Items::new([Item::shape(circle, Style::filled(RED).with_stroke(BLACK, 0.0).with_pen(pen))]);
    let image = image.render(&Viewport::new(200, 40));
    assert!(image.pixels()[..200 * 17].iter().all(|pixel| *pixel == u32::MAX));
    assert!(image.pixels()[200 * 23..].iter().all(|pixel| *pixel == 0xffff_0000));
    let coverage: f64 = (0..200).map(|x| f64::from(!image.color(x, 19).unwrap().r) / 255.0).sum();
    assert!((coverage - 100.0).abs() < 1.0, "{coverage}");
}

#[test]
fn a_very_large_rectangle_is_clipped() {
    for side in [1e9, 1e300] {
        let image = Items::new([Item::square(-side, -side, 2.0 * side)]).render(&Viewport::new(20, 20));
        assert!(image.pixels().iter().all(|pixel| *pixel == 0xffff_0000), "{side}");
    }
}

#[test]
fn a_shape_with_a_nan_draws_nothing() {
    let points = vec![Point::new(1.0, 1.0), Point::new(18.0, 2.0), Point::new(f64::NAN, 9.0), Point::new(3.0, 18.0)];
    let style = Style::filled(RED).with_stroke(BLACK, 2.0);
    let items = Items::new([
        Item::shape(Geometry::Polygon(points), style.clone()),
        Item::Shape(Geometry::Rect(Rect::new(0.0, 0.0, 9.0, 9.0)), style, Affine::translate((f64::NAN, 0.0))),
    ]);
    assert!(items.render(&Viewport::new(20, 20)).pixels().iter().all(|pixel| *pixel == u32::MAX));
}

#[test]
fn no_value_hangs_panics_or_corrupts_the_next_shape() {
    let extreme_values =
        [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -1e300, 1e150, 1e18, -1e9, 1e-9, 1e-300, 0.0, -3.0];
    let mut random = Random(5);
    let cover = Item::shape(Geometry::Ellipse(Rect::new(-30.0, -30.0, 70.0, 70.0)), Style::filled(RED));
    for case in 0..600 {
        let mut number =
            |default: f64| if random.next_below(7) == 0 { random.choose(&extreme_values) } else { default };
        let rect = Rect::new(number(2.0), number(3.0), number(30.0), number(25.0));
        let points = vec![rect.origin(), Point::new(number(30.0), number(4.0)), Point::new(rect.x1, rect.y1)];
        let mut path = BezPath::new();
        path.move_to((5.0, 5.0));
        path.curve_to(points[0], points[1], points[2]);
        let shapes = [
            Geometry::Rect(rect),
            Geometry::RoundedRect(rect, number(4.0)),
            Geometry::Ellipse(rect),
            Geometry::Polygon(points),
            Geometry::Path(path),
        ];
        let pen = Pen {
            miter_limit: number(4.0),
            dashes: if case % 3 == 0 { vec![number(3.0), number(2.0)] } else { vec![] },
            dash_offset: number(0.0),
            cap: Cap::Round,
            join: if case % 2 == 0 { Join::Round } else { Join::Miter },
            ..Pen::new(number(2.0))
        };
        let transform = Affine::new([1.0, 0.0, 0.0, 1.0, 0.0, 0.0].map(&mut number));
        let shape = shapes[case % 5].clone();
        let items = Items::new([
            Item::Shape(shape.clone(), Style::filled(BLACK).with_stroke(BLACK, 0.0).with_pen(pen), transform),
            Item::Image(create_checkerboard(4, 1), rect, transform),
            Item::Layer(Some(shape), number(0.5) as f32, transform, vec![Item::square(0.0, 0.0, 20.0)]),
            cover.clone(),
        ]);
        let viewport = Viewport::new(40, 40);
        assert!(items.render(&viewport).pixels().iter().all(|pixel| *pixel == 0xffff_0000), "{:?}", items.0[0]);
        let svg = render_svg(&items, &viewport).unwrap();
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[test]
fn layers_may_be_nested_deeply_and_left_open() {
    let square = Rect::new(0.0, 0.0, 8.0, 8.0);
    let picture = |kit: &mut dyn DrawingKit, pass: &Pass| {
        kit.pop_layer();
        for _ in 0..100_000 {
            kit.push_layer(Some(Primitive::Ellipse(square.inflate(9.0, 9.0))), 1.0, pass.transform);
        }
        kit.shape(Primitive::Rect(square), Style::filled(RED).as_ref(), &DrawContext::new(pass.transform, square));
    };
    assert_eq!(render(&picture, &Viewport::new(8, 8)).unwrap().pixels(), [0xffff_0000; 64]);
}

#[test]
fn an_invalid_viewport_is_rejected() {
    let get_error = |viewport| render(&Items::new([]), &viewport).unwrap_err();
    assert_matches!(get_error(Viewport::new(40_000, 1)), Error::TooLarge { width: 40_000, height: 1 });
    assert_matches!(get_error(Viewport::new(30_000, 30_000)), Error::TooLarge { .. });
    assert_matches!(get_error(Viewport { pixel_ratio: 0.0, ..Viewport::new(1, 1) }), Error::PixelRatio(_));
    assert_matches!(
        get_error(Viewport { transform: Affine::scale(f64::NAN), ..Viewport::new(1, 1) }),
        Error::Transform(_)
    );
    assert!(Items::new([]).render(&Viewport::new(0, 5)).to_png().is_err());
}
