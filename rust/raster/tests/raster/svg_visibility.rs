//! An SVG document holds nothing that lies outside its viewport or is clipped away.

use std::collections::BTreeSet;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use relais_raster::{Viewport, render_svg};
use relais_scene::kurbo::{Affine, ParamCurveNearest as _, Point, Rect, Shape as _, Vec2};
use relais_scene::peniko::{Blob, ImageAlphaType, ImageBrush, ImageData, ImageFormat, ImageQuality};
use relais_scene::{Glyph, GlyphOutline, GlyphRun, Style};

use crate::fixtures::{BLACK, Geometry, Item, Items, RED, Random};

const IMAGE_SIDE: u8 = 64;
const IMAGE_BOUNDS: Rect = Rect::new(0.0, 0.0, IMAGE_SIDE as f64, IMAGE_SIDE as f64);
const VIEWPORT: Viewport = Viewport::new(40, 40);

/// An opaque image in which the red and green channels of each pixel are its coordinates.
fn create_coordinate_image() -> ImageBrush {
    let bytes: Vec<u8> = (0..IMAGE_SIDE).flat_map(|y| (0..IMAGE_SIDE).flat_map(move |x| [x, y, 0, 255])).collect();
    let image = ImageData {
        data: Blob::from(bytes),
        format: ImageFormat::Rgba8,
        alpha_type: ImageAlphaType::Alpha,
        width: IMAGE_SIDE.into(),
        height: IMAGE_SIDE.into(),
    };
    ImageBrush::new(image).with_quality(ImageQuality::Low)
}

fn write_svg(items: impl IntoIterator<Item = Item>) -> String {
    render_svg(&Items::new(items), &VIEWPORT).unwrap()
}

/// The coordinates of the pixels of [`create_coordinate_image`] that can be recovered from `svg`.
fn decode_embedded_pixels(svg: &str) -> BTreeSet<(u8, u8)> {
    let mut coordinates = BTreeSet::new();
    for suffix in svg.split("base64,").skip(1) {
        let png = BASE64_STANDARD.decode(suffix.split('"').next().unwrap()).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        coordinates.extend(bytes.chunks(4).filter(|pixel| *pixel != [0; 4]).map(|pixel| (pixel[0], pixel[1])));
    }
    coordinates
}

fn list_pixels(columns: std::ops::Range<u8>, rows: std::ops::Range<u8>) -> BTreeSet<(u8, u8)> {
    columns.flat_map(|x| rows.clone().map(move |y| (x, y))).collect()
}

fn clip_to(clip: Geometry, items: impl IntoIterator<Item = Item>) -> Item {
    Item::Layer(Some(clip), 1.0, Affine::IDENTITY, items.into_iter().collect())
}

#[test]
fn an_image_is_cropped_to_the_viewport() {
    let svg = write_svg([Item::Image(create_coordinate_image(), IMAGE_BOUNDS, Affine::translate((-10.0, -20.0)))]);
    assert_eq!(decode_embedded_pixels(&svg), list_pixels(10..50, 20..60));
    assert!(svg.contains(r#"<image x="10" y="20" width="40" height="40""#), "{svg}");
}

#[test]
fn a_pixel_that_is_larger_than_the_viewport_is_kept() {
    let transform = Affine::scale(1e4).pre_translate(Vec2::new(-5.5, -7.5));
    let svg = write_svg([Item::Image(create_coordinate_image(), IMAGE_BOUNDS, transform)]);
    assert_eq!(decode_embedded_pixels(&svg), list_pixels(5..6, 7..8));
}

#[test]
fn two_uses_of_an_image_share_one_definition_with_the_pixels_of_both() {
    let image = create_coordinate_image();
    let svg = write_svg([36.0, -60.0].map(|x| Item::Image(image.clone(), IMAGE_BOUNDS, Affine::translate((x, x)))));
    assert_eq!(decode_embedded_pixels(&svg), &list_pixels(0..4, 0..4) | &list_pixels(60..64, 60..64));
    assert_eq!((svg.matches("<image").count(), svg.matches("<use").count()), (1, 2));
}

#[test]
fn an_image_keeps_exactly_its_visible_pixels_under_any_transform_and_clips() {
    let mut random = Random(11);
    for _ in 0..60 {
        let scale = Affine::scale_non_uniform(random.next_in_range(0.5, 3.0), random.choose(&[-2.0, 0.5, 1.0]));
        let transform = (Affine::rotate(random.next_in_range(0.0, 6.0))
            * Affine::skew(random.next_in_range(0.0, 0.5), 0.0)
            * scale)
            .pre_translate(-IMAGE_BOUNDS.center().to_vec2())
            .then_translate(random.next_point(40.0).to_vec2());
        let ellipse = Rect::from_center_size(random.next_point(40.0), (50.0, 30.0));
        let triangle =
            vec![Point::new(-9.0, -9.0), Point::new(70.0, random.next_in_range(0.0, 40.0)), Point::new(0.0, 60.0)];
        let image = Item::Image(create_coordinate_image(), IMAGE_BOUNDS, transform);
        let svg =
            write_svg([clip_to(Geometry::Ellipse(ellipse), [clip_to(Geometry::Polygon(triangle.clone()), [image])])]);
        let embedded = decode_embedded_pixels(&svg);

        let regions =
            [Geometry::Rect(Rect::new(0.0, 0.0, 40.0, 40.0)), Geometry::Ellipse(ellipse), Geometry::Polygon(triangle)];
        let regions = regions.map(|region| transform.inverse() * region.primitive().to_path(1e-3));
        for (x, y) in list_pixels(0..IMAGE_SIDE, 0..IMAGE_SIDE) {
            let center = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            let is_embedded = embedded.contains(&(x, y));
            for region in regions.iter().filter(|region| is_embedded && !region.contains(center)) {
                let distances = region.segments().map(|segment| segment.nearest(center, 1e-3).distance_sq.sqrt());
                assert!(distances.fold(f64::INFINITY, f64::min) < 0.75, "pixel ({x}, {y}) is hidden but embedded");
            }
            let is_visible = regions.iter().all(|region| region.contains(center));
            assert!(is_embedded || !is_visible, "pixel ({x}, {y}) is visible but not embedded");
        }
    }
}

#[test]
fn a_transparent_image_is_not_embedded() {
    let image = |alpha| Item::Image(create_coordinate_image().with_alpha(alpha), IMAGE_BOUNDS, Affine::IDENTITY);
    assert_eq!(write_svg([image(0.0), Item::Layer(None, 0.0, Affine::IDENTITY, vec![image(1.0)])]), write_svg([]));
}

#[test]
fn a_shape_is_written_only_if_its_fill_or_stroke_is_visible() {
    let surrounding = Rect::new(-20.0, -20.0, 60.0, 60.0);
    let corner = vec![Point::new(-5.0, 90.0), Point::new(-5.0, -5.0), Point::new(90.0, -5.0)];
    let circle = Geometry::Ellipse(Rect::new(0.0, 0.0, 40.0, 40.0));
    let cases = [
        (Item::square(40.0, 0.0, 10.0), false),
        (Item::square(39.9, 0.0, 10.0), true),
        (Item::shape(Geometry::Ellipse(surrounding), Style::stroked(BLACK, 2.0)), false),
        (Item::shape(Geometry::Ellipse(surrounding), Style::filled(RED)), true),
        (Item::shape(Geometry::Polyline(corner.clone()), Style::stroked(BLACK, 9.0)), false),
        (Item::shape(Geometry::Polyline(corner), Style::stroked(BLACK, 11.0)), true),
        (clip_to(circle.clone(), [Item::square(0.0, 0.0, 5.0)]), false),
        (clip_to(circle.clone(), [Item::square(0.0, 0.0, 7.0)]), true),
        (clip_to(circle, [Item::square(20.0, 20.0, 1e-3)]), true),
        (clip_to(Geometry::Rect(Rect::new(50.0, 0.0, 60.0, 9.0)), [Item::square(0.0, 0.0, 99.0)]), false),
    ];
    for (item, is_visible) in cases {
        assert_eq!(write_svg([item.clone()]) != write_svg([]), is_visible, "{item:?}");
    }
}

#[test]
fn every_item_that_changes_a_pixel_is_written() {
    let mut random = Random(3);
    let empty_svg = write_svg([]);
    let empty_image = Items::new([]).render(&VIEWPORT);
    for _ in 0..400 {
        let item = random.next_item(100.0, &[20.0, 60.0]);
        let changes_a_pixel = Items::new([item.clone()]).render(&VIEWPORT) != empty_image;
        assert!(!changes_a_pixel || write_svg([item.clone()]) != empty_svg, "{item:?}");
    }
}

#[test]
fn hidden_glyphs_and_their_characters_are_not_written() {
    let bounds = Rect::new(0.0, -1.0, 1.0, 0.0);
    let create_glyph = |id: u64| Glyph {
        outline: Arc::new(GlyphOutline { id, path: bounds.to_path(0.1), bounds }),
        offset: Vec2::new(id as f64 * 12.0, 20.0),
    };
    let run = GlyphRun { glyphs: (0..3).map(create_glyph).collect(), size: 10.0, text: "secret".into() };
    for (x, glyph_count, has_text) in [(0.0, 3, true), (20.0, 2, false), (41.0, 0, false)] {
        let svg = write_svg([Item::Glyphs(run.clone(), BLACK, Affine::translate((x, 0.0)))]);
        assert_eq!((svg.matches("<path").count(), svg.contains("secret")), (glyph_count, has_text), "{svg}");
    }
}
