//! The syntax and the structure of SVG output.

use std::sync::Arc;

use quick_xml::events::Event;
use relais_raster::{Pass, Viewport, render_svg};
use relais_scene::kurbo::{Affine, Rect, Shape as _, Vec2};
use relais_scene::{DrawContext, DrawingKit, Glyph, GlyphOutline, GlyphRun, Pen, Style};

use crate::fixtures::{BLACK, Geometry, Item, Items, RED, Random, create_checkerboard};

/// The names of the elements, and the text of the document. Fails unless it is well-formed.
fn parse_svg(svg: &str) -> (Vec<String>, String) {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut names = Vec::new();
    let mut text = String::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == "text" => {
                text += &quick_xml::escape::unescape(&reader.read_text(tag.name()).unwrap()).unwrap();
            }
            Event::Start(tag) | Event::Empty(tag) => names.push(tag.name().as_ref().to_owned()),
            Event::Eof => return (names, text),
            _ => {}
        }
    }
}

#[test]
fn a_shape_is_written_in_pixels() {
    let style = Style::filled(RED).with_stroke(BLACK, 0.0).with_pen(Pen::new(1.5).with_dashes([2.0, 1.0]));
    let distant_rect = Item::shape(Geometry::Rect(Rect::new(1e9, 0.0, 1e9 + 10.0, 5.0)), style);
    let transform = Affine::scale(2.0).pre_translate(Vec2::new(-1e9, 0.0));
    let svg =
        render_svg(&Items::new([distant_rect]), &Viewport { transform, pixel_ratio: 2.0, ..Viewport::new(40, 20) })
            .unwrap();
    assert!(svg.contains(r#"width="20" height="10" viewBox="0 0 40 20""#), "{svg}");
    assert!(svg.contains(r##"d="M0 0L20 0L20 10L0 10Z" fill="#ff0000" stroke="#000000" stroke-width="3""##), "{svg}");
    assert!(svg.contains(r#"stroke-dasharray="4 2""#), "{svg}");
}

#[test]
fn text_stays_text_and_each_outline_is_written_once() {
    let bounds = Rect::new(0.0, -0.7, 0.5, 0.0);
    let outline = Arc::new(GlyphOutline { id: 1, path: bounds.to_path(0.1), bounds });
    let glyphs =
        (0..3).map(|i| Glyph { outline: outline.clone(), offset: Vec2::new(f64::from(i) * 8.0, 12.0) }).collect();
    let run = GlyphRun { glyphs, size: 12.0, text: "</text><script>\"&amp;' ]]> é\0".into() };
    let picture = |kit: &mut dyn DrawingKit, pass: &Pass| {
        kit.glyphs(&run, BLACK.as_ref(), &DrawContext::new(pass.transform, bounds))
    };
    let (names, text) = parse_svg(&render_svg(&picture, &Viewport::new(40, 20)).unwrap());
    assert_eq!(names, ["svg", "rect", "defs", "path", "use", "use", "use"]);
    assert_eq!(text, run.text.replace('\0', "\u{fffd}"));
}

#[test]
fn an_image_is_embedded_once() {
    let image = Item::Image(create_checkerboard(4, 1), Rect::new(0.0, 0.0, 9.0, 9.0), Affine::IDENTITY);
    let (names, _) = parse_svg(&render_svg(&Items::new(vec![image; 2]), &Viewport::new(9, 9)).unwrap());
    assert_eq!(names, ["svg", "rect", "defs", "image", "use", "use"]);
}

#[test]
fn any_picture_is_well_formed() {
    let mut random = Random(2);
    let items = Items::new((0..200).map(|_| random.next_item(400.0, &[20.0, 60.0])));
    let (names, _) = parse_svg(&render_svg(&items, &Viewport::new(400, 400)).unwrap());
    for name in ["path", "g", "clipPath", "linearGradient", "radialGradient", "image"] {
        assert!(names.iter().any(|element_name| element_name == name), "{name}");
    }
}
