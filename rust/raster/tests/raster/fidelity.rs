//! Compares pictures with a reference: vello_cpu at 64 samples per pixel.

use relais_raster::Viewport;
use relais_scene::kurbo::{Affine, BezPath, Cap, Join, Point, Rect};
use relais_scene::peniko::color::Rgba8;
use relais_scene::{Paint, Pen, Style};

use crate::fixtures::{BLACK, Geometry, Item, Items, RED, Random, compute_difference, create_checkerboard};

#[test]
fn random_pictures_are_as_close_to_an_exact_rendering_as_vellos() {
    for seed in 0..12 {
        let mut random = Random(seed);
        let items = Items::new((0..14).map(|_| random.next_item(128.0, &[20.0, 60.0, 150.0])));
        let viewport = Viewport::new(128, 128);
        let reference = items.render_reference(&viewport);
        let (actual, _) = compute_difference(items.render(&viewport).pixels(), &reference);
        let (vello_error, _) = compute_difference(&items.render_with_vello(&viewport, 1), &reference);
        assert!(actual < vello_error + 0.25, "seed {seed}: {actual} against {vello_error}");
    }
}

#[test]
fn each_cap_join_and_dash_matches_the_reference() {
    let zigzag = vec![Point::new(12.3, 50.0), Point::new(30.0, 14.5), Point::new(52.0, 48.2)];
    let mut curve = BezPath::new();
    curve.move_to((10.0, 50.0));
    curve.curve_to((10.0, 5.0), (50.0, 5.0), (54.0, 45.0));
    let shapes = [Geometry::Polyline(zigzag.clone()), Geometry::Polygon(zigzag), Geometry::Path(curve)];
    for (cap, join) in [(Cap::Butt, Join::Miter), (Cap::Round, Join::Round), (Cap::Square, Join::Bevel)] {
        for (shape, dashes) in shapes.iter().map(|shape| (shape, vec![])).chain([(&shapes[0], vec![57.0, 14.0])]) {
            let pen = Pen { cap, join, dashes, ..Pen::new(9.0) };
            let items = Items::new([Item::shape(shape.clone(), Style::stroked(BLACK, 0.0).with_pen(pen))]);
            let viewport = Viewport::new(64, 64);
            let (_, max_difference) =
                compute_difference(items.render(&viewport).pixels(), &items.render_reference(&viewport));
            assert!(max_difference <= 40, "{cap:?} {join:?} {shape:?}: {max_difference}");
        }
    }
}

#[test]
fn coverage_is_the_exact_area() {
    let items = Items::new([Item::shape(Geometry::Rect(Rect::new(1.5, 1.25, 6.0, 6.0)), Style::filled(BLACK))]);
    let image = items.render(&Viewport::new(8, 8));
    let get_gray = |x, y| image.color(x, y).unwrap().r;
    assert_eq!(
        [get_gray(0, 0), get_gray(1, 1), get_gray(1, 3), get_gray(3, 1), get_gray(5, 5), get_gray(6, 5)],
        [255, 159, 127, 64, 0, 255]
    );
}

#[test]
fn many_subpixel_shapes_have_the_colors_of_the_reference() {
    let mut random = Random(3);
    let items = Items::new((0..3000).map(|_| {
        let size = random.next_in_range(6.0, 40.0);
        let transform = Affine::translate(random.next_point(2200.0).to_vec2());
        Item::Shape(random.next_geometry(size), Style::filled(random.next_color()).with_stroke(BLACK, 1.0), transform)
    }));
    let viewport = Viewport { transform: Affine::scale(0.045), ..Viewport::new(100, 100) };
    let actual = items.render(&viewport);
    let reference = items.render_reference(&viewport);
    let (mean, _) = compute_difference(actual.pixels(), &reference);
    assert!(mean < 8.0, "{mean}");
    let coverage = |pixels: &[u32]| pixels.iter().map(|pixel| f64::from(!(*pixel as u8))).sum::<f64>();
    let ratio = coverage(actual.pixels()) / coverage(&reference);
    assert!((0.92..1.08).contains(&ratio), "{ratio}");
}

#[test]
fn coverage_below_eight_bit_precision_accumulates() {
    // Together they have the area of the view, so they leave 1/e of it uncovered.
    let mut random = Random(1);
    let create_subpixel_rect = |position: Point| {
        Item::shape(Geometry::Rect(Rect::from_center_size(position, (0.02, 0.02))), Style::filled(BLACK))
    };
    let image =
        Items::new((0..40_000).map(|_| create_subpixel_rect(random.next_point(4.0)))).render(&Viewport::new(4, 4));
    let mean = image.pixels().iter().map(|pixel| pixel & 0xff).sum::<u32>() / 16;
    assert!((88..100).contains(&mean), "{mean}");
}

#[test]
fn layer_opacity_applies_to_the_composited_layer() {
    let squares = vec![Item::square(0.0, 0.0, 8.0), Item::square(4.0, 4.0, 8.0)];
    let image = Items::new([Item::Layer(None, 0.5, Affine::IDENTITY, squares)]).render(&Viewport::new(12, 12));
    assert_eq!(image.color(1, 1), Some(Rgba8 { r: 255, g: 127, b: 127, a: 255 }));
    assert_eq!(image.color(6, 6), image.color(1, 1));
}

#[test]
fn a_hairline_is_one_pixel_and_a_cosmetic_pen_follows_the_ratio() {
    for (pen, rows) in [(Pen::hairline(), 1.0), (Pen::cosmetic(2.0), 4.0)] {
        let line = Geometry::Polyline(vec![Point::new(0.0, 0.105), Point::new(1.0, 0.105)]);
        let viewport = Viewport { transform: Affine::scale(100.0), pixel_ratio: 2.0, ..Viewport::new(8, 20) };
        let image = Items::new([Item::shape(line, Style::stroked(BLACK, 0.0).with_pen(pen))]).render(&viewport);
        let coverage: f64 = (0..20).map(|y| f64::from(!image.color(4, y).unwrap().r) / 255.0).sum();
        assert!((coverage - rows).abs() < 0.02, "{coverage}");
    }
}

#[test]
fn a_downscaled_image_is_averaged() {
    let image = Item::Image(create_checkerboard(256, 1), Rect::new(0.0, 0.0, 23.0, 23.0), Affine::IDENTITY);
    let image = Items::new([image]).render(&Viewport::new(23, 23));
    assert_eq!(compute_difference(image.pixels(), &[image.pixels()[0]; 23 * 23]).1, 0);
    assert!(image.color(0, 0).unwrap().r.abs_diff(128) <= 1);
}

#[test]
fn a_png_keeps_color_and_transparency() {
    let half_blue =
        Item::shape(Geometry::Rect(Rect::new(4.0, 0.0, 8.0, 4.0)), Style::filled(Paint::rgba(0, 0, 255, 128)));
    let items = Items::new([Item::shape(Geometry::Rect(Rect::new(0.0, 0.0, 4.0, 4.0)), Style::filled(RED)), half_blue]);
    let image = items.render(&Viewport { background: Rgba8::from_u32(0), ..Viewport::new(12, 1) });
    assert_eq!([0, 4, 8].map(|x| image.pixels()[x]), [0xffff_0000, 0x8000_0080, 0]);
    let mut reader = png::Decoder::new(std::io::Cursor::new(image.to_png().unwrap())).read_info().unwrap();
    let mut bytes = [0; 48];
    reader.next_frame(&mut bytes).unwrap();
    assert_eq!([0, 4, 8].map(|x| bytes.as_chunks::<4>().0[x]), [[255, 0, 0, 255], [0, 0, 255, 128], [0; 4]]);
}
