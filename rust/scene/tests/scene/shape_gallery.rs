//! A golden image of each kind of graphic and each part of a style.

use std::f64::consts::TAU;
use std::sync::Arc;

use relais_scene::kurbo::{Affine, BezPath, Cap, Join, Point, Rect, Size, Vec2};
use relais_scene::peniko::color::palette::css;
use relais_scene::peniko::{Fill, Gradient, ImageAlphaType, ImageBrush, ImageData, ImageFormat, ImageQuality};
use relais_scene::{Arrow, Attachment, Camera, Clip, Geometry, GraphicId, Inherit, MarkerShape, Paint, Pen, Picture};
use relais_scene::{Primitive, Result, Scene, Shape, Style, Tip};

use crate::support::{BLUE, RED, assert_matches_golden, create_scene, make_square, render};

const GOLD: Paint = Paint::rgb(250, 200, 60);

fn make_star() -> Shape {
    let corner = |index| Point::new(30.0, 32.0) + Vec2::from_angle((f64::from(index) * 0.4 - 0.25) * TAU) * 30.0;
    Shape::polygon((0..5).map(corner)).with_fill(GOLD)
}

fn make_zigzag(y: f64, cap: Cap, join: Join) -> Shape {
    let points = [(5.0, y + 12.0), (20.0, y), (35.0, y + 12.0), (55.0, y + 2.0)];
    Shape::polyline(points).with_stroke(BLUE, 6.0).with_pen(Pen { cap, join, ..Pen::new(6.0) })
}

fn make_image(x: f64, quality: ImageQuality) -> Shape {
    let data = [[255, 0, 0, 255], [0, 160, 0, 255], [0, 0, 255, 255], [0, 0, 0, 60]].concat().into();
    let data = ImageData { data, format: ImageFormat::Rgba8, alpha_type: ImageAlphaType::Alpha, width: 2, height: 2 };
    let brush = Arc::new(ImageBrush::new(data).with_quality(quality));
    Shape::new(Geometry::Image(brush, Size::new(28.0, 60.0))).translated((x, 0.0))
}

fn make_simple_cells() -> Vec<Vec<Shape>> {
    let stops = [css::CRIMSON, css::GOLD, css::ROYAL_BLUE];
    let tile = |gradient: Gradient| vec![make_square(0.0, 0.0, 60.0).with_fill(gradient.with_stops(stops))];
    let line = |y, pen| Shape::line((0.0, y), (60.0, y + 6.0)).with_pen(pen);
    let tips = [Tip::Triangle, Tip::Open, Tip::Diamond, Tip::Dot].into_iter().zip([6.0, 22.0, 38.0, 54.0]);
    let arrow = |(head, y)| Geometry::Arrow(Box::new(Arrow { head, tail: head, ..Arrow::new((0.0, y), (60.0, y)) }));
    let markers = {
        use MarkerShape::*;
        [Circle, Square, Diamond, Triangle, Plus, Cross].into_iter().zip(0..)
    };
    let marker =
        |(shape, index)| Shape::marker((f64::from(index % 3 * 20 + 10), f64::from(index / 3 * 24 + 18)), shape, 16.0);
    let face = Picture::record(|picture| {
        picture.draw(Primitive::Ellipse(Rect::new(0.0, 0.0, 60.0, 60.0)), &Style::filled(GOLD));
        picture.draw(
            Primitive::Path(&BezPath::from_svg("M20 18v10M40 18v10M15 38q15 16 30 0").unwrap()),
            &Style::stroked(RED, 3.0),
        );
    });
    let mut even_odd = make_star();
    even_odd.style.fill_rule = Fill::EvenOdd;
    vec![
        vec![Shape::rect(0.0, 10.0, 60.0, 40.0).with_fill(GOLD)],
        vec![Shape::new(Geometry::RoundedRect(Size::new(60.0, 60.0), 14.0)).with_stroke(RED, 4.0)],
        vec![Shape::ellipse(0.0, 10.0, 60.0, 40.0).with_fill(BLUE)],
        vec![make_star()],
        vec![even_odd],
        vec![Shape::path(BezPath::from_svg("M30 58C-30 15 18-12 30 16C42-12 90 15 30 58Z").unwrap()).with_fill(RED)],
        vec![
            make_zigzag(2.0, Cap::Butt, Join::Miter),
            make_zigzag(24.0, Cap::Round, Join::Round),
            make_zigzag(46.0, Cap::Square, Join::Bevel),
        ],
        vec![
            line(4.0, Pen::hairline()),
            line(20.0, Pen::cosmetic(3.0)),
            line(40.0, Pen::new(3.0).with_dashes([8.0, 4.0])),
        ],
        tile(Gradient::new_linear((0.0, 0.0), (60.0, 60.0))),
        tile(Gradient::new_radial((30.0, 30.0), 36.0)),
        tile(Gradient::new_sweep((30.0, 30.0), 0.0, TAU as f32)),
        vec![make_image(0.0, ImageQuality::Low), make_image(32.0, ImageQuality::Medium)],
        tips.map(arrow).map(Shape::new).collect(),
        markers.map(|shape_and_index| marker(shape_and_index).with_fill(GOLD)).collect(),
        vec![Shape::picture(0.0, 0.0, face)],
    ]
}

fn fill_composite_cells(scene: &mut Scene, [joined, clipped, shared]: [GraphicId; 3]) -> Result<()> {
    let ends =
        scene.add_all(joined, [make_square(0.0, 0.0, 18.0), Shape::ellipse(40.0, 40.0, 22.0, 22.0).with_fill(BLUE)])?;
    let arrow = scene.add(joined, Shape::arrow(ends[0], ends[1]))?;
    let label = scene.add(joined, make_square(0.0, 0.0, 6.0).with_fill(GOLD))?;
    scene.attach(label, Some(Attachment { offset: Vec2::new(7.0, -7.0), ..Attachment::new(arrow) }))?;

    scene.add_all(clipped, [make_square(0.0, 0.0, 40.0), make_square(20.0, 20.0, 40.0).with_fill(BLUE)])?;
    scene.set_clip(clipped, Some(Clip::Ellipse(Rect::new(0.0, 0.0, 60.0, 60.0))))?;
    scene.set_opacity(clipped, 0.5)?;

    let flag = scene.add_group(shared)?;
    scene.add(flag, Shape::polygon([(0.0, 0.0), (24.0, 6.0), (0.0, 12.0)]).with_fill(GOLD))?;
    let handle = scene.add(flag, make_square(24.0, 6.0, 8.0))?;
    scene.set_inherit(scene.edge_to(handle)?.unwrap(), Inherit::POSITION_ONLY)?;
    let instance = scene.add_instance(shared, flag)?;
    scene.transform_by(instance, Affine::translate((14.0, 22.0)) * Affine::rotate(0.5) * Affine::scale(1.8))
}

#[test]
fn every_kind_of_graphic_matches_its_golden_image() -> Result<()> {
    let (mut scene, root, view) = create_scene();
    let mut cells = Vec::new();
    for index in 0..18 {
        let cell = scene.add_group(root)?;
        scene.set_position(cell, (f64::from(index % 6 * 76 + 10), f64::from(index / 6 * 76 + 10)))?;
        cells.push(cell);
    }
    for (cell, shapes) in cells.iter().zip(make_simple_cells()) {
        scene.add_all(*cell, shapes)?;
    }
    fill_composite_cells(&mut scene, [cells[15], cells[16], cells[17]])?;
    let view = view.with_camera(&Camera { zoom: 1.5, ..Camera::default() }, 1.25);
    assert_matches_golden("shapes", &render(&mut scene, &view, 690.0, 348.0));
    Ok(())
}
