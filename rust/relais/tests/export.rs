//! The area and the default size of an export.

use relais::kurbo::{Affine, Rect};
use relais::peniko::{Blob, ImageAlphaType, ImageBrush, ImageData, ImageFormat};
use relais::scene::{DrawContext, DrawingKit, MarkerShape, Paint, Picture, Primitive, Shape, Style};
use relais::{Export, Stage};

const RED: Paint = Paint::rgb(255, 0, 0);

fn export_shapes(shapes: impl IntoIterator<Item = Shape>) -> Export {
    let stage = Stage::new();
    for shape in shapes {
        stage.add(shape).unwrap();
    }
    stage.export().unwrap()
}

fn get_pixel_size(export: &Export) -> (u32, u32) {
    let viewport = export.viewport().unwrap();
    (viewport.width, viewport.height)
}

fn create_image(side: u32) -> ImageBrush {
    let data = Blob::from(vec![255_u8; (side * side * 4) as usize]);
    let alpha_type = ImageAlphaType::Alpha;
    ImageBrush::new(ImageData { data, format: ImageFormat::Rgba8, alpha_type, width: side, height: side })
}

#[test]
fn a_wide_scene_is_reduced_for_pixels_and_keeps_its_size_as_svg() {
    let export = export_shapes([Shape::rect(0.0, 0.0, 65_536.0, 80.0).with_style(Style::filled(RED))]);
    let image = export.to_image().unwrap();
    assert_eq!((image.width(), image.height()), (8192, 10));
    assert!(image.pixels().iter().all(|pixel| *pixel == 0xffff_0000));
    assert!(export.to_svg().unwrap().contains(r#"width="65536" height="80""#));
    assert!(export.clone().with_scale(1.0).to_image().unwrap_err().to_string().contains("too large"));
    assert_eq!(get_pixel_size(&export.with_scale(0.25)), (16_384, 20));
}

#[test]
fn a_scene_that_exceeds_the_svg_limit_or_the_pixel_count_is_reduced() {
    let export = export_shapes([Shape::rect(0.0, 0.0, 2f64.powi(40), 1.0).with_style(Style::filled(RED))]);
    assert!(export.to_svg().unwrap().contains(r#"width="8192" height="1""#));
    assert_eq!(
        get_pixel_size(&export_shapes([Shape::rect(0.0, 0.0, 32_768.0, 16_384.0).with_style(Style::filled(RED))])),
        (8192, 4096)
    );
}

#[test]
fn a_very_small_scene_is_enlarged() {
    let side = 2f64.powi(-12);
    let rect = Shape::rect(13.0, 52.0, side, side / 2.0).with_style(Style::filled(RED));
    let export = export_shapes([rect.clone()]);
    let image = export.to_image().unwrap();
    assert!((1024..=1026).contains(&image.width()) && (512..=514).contains(&image.height()), "{image:?}");
    assert_eq!(image.color(1000, 500).unwrap().to_u8_array(), [255, 0, 0, 255]);
    assert!(export.to_svg().unwrap().contains("L1024 0L1024 512"));

    let (width, _) = get_pixel_size(&export_shapes([rect.with_stroke(RED, 0.0)]));
    assert!((1024..1032).contains(&width), "a hairline must not hide the size of the scene: {width}");
}

#[test]
fn other_scenes_have_one_pixel_to_a_unit() {
    assert_eq!(
        get_pixel_size(&export_shapes([Shape::rect(0.0, 0.0, 2.0, 1.0).with_style(Style::filled(RED))])),
        (2, 1)
    );
    assert_eq!(
        get_pixel_size(&export_shapes([Shape::rect(0.0, 0.0, 32_768.0, 1.0).with_style(Style::filled(RED))])),
        (32_768, 1)
    );
    let marker = Shape::marker((0.0, 0.0), MarkerShape::Square, 10.0).with_style(Style::filled(RED));
    assert_eq!(get_pixel_size(&export_shapes([marker])), (10, 10));
}

#[test]
fn an_svg_of_an_area_omits_the_rest_of_a_custom_picture() {
    let picture = Picture::record(|picture| {
        picture.image(&create_image(100), &DrawContext::new(Affine::IDENTITY, Rect::new(0.0, 0.0, 100.0, 100.0)));
        picture.draw(Primitive::Rect(Rect::new(0.0, 0.0, 10.0, 10.0)), &Style::filled(RED));
    });
    let svg = export_shapes([Shape::picture(0.0, 0.0, picture)]).with_area((50.0, 60.0), (5.0, 6.0)).to_svg().unwrap();
    assert!(svg.contains(r#"<image x="50" y="60" width="5" height="6""#) && !svg.contains("#ff0000"), "{svg}");
}

#[test]
fn an_svg_omits_what_lies_between_its_area_and_the_next_whole_pixel() {
    let export = export_shapes([Shape::image(0.0, 0.0, create_image(100))]).with_area((0.0, 0.0), (15.0, 25.0));
    let svg = export.with_scale(0.1).to_svg().unwrap();
    assert!(svg.contains(r#"<image x="0" y="0" width="15" height="25""#), "{svg}");
}
