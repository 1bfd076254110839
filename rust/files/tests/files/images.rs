//! Sharing of images, their original encodings, and links.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::{ImageEncoder, ImageFormat};
use relais_files::{
    Document, Files, ImageStorage, decode_image, get_image_link, intern_image, read_image, unlink_image,
};
use relais_scene::kurbo::{Affine, Rect};
use relais_scene::peniko::{self, ImageAlphaType, ImageData};
use relais_scene::{DrawContext, DrawingKit, Geometry, Picture, Shape};
use relais_stage::Stage;
use serde_json::Value;
use tempfile::TempDir;

use crate::{RED, WHITE, collect_errors, get_rgb, load_json, render, to_json};

fn encode_image(rgb: [u8; 3], format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(16, 8, image::Rgb(rgb)).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn create_stage(image: ImageData) -> Stage {
    let stage = Stage::new();
    stage.add(Shape::image(0.0, 0.0, image)).unwrap();
    stage
}

fn get_first_image(stage: &Stage) -> ImageData {
    let Ok(Geometry::Image(brush, _)) = stage.root().children().unwrap()[0].geometry() else { panic!("not an image") };
    brush.image.clone()
}

fn parse_image_entries(json: &str) -> Vec<Value> {
    serde_json::from_str::<Value>(json).unwrap()["images"].as_array().unwrap().clone()
}

fn read_first_entry(path: &Path) -> Value {
    parse_image_entries(&fs::read_to_string(path).unwrap()).remove(0)
}

#[test]
fn an_image_is_saved_in_its_original_encoding_also_after_a_load() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP, ImageFormat::Bmp] {
        let bytes = encode_image([0, 0, 250], format);
        let json = to_json(&create_stage(decode_image("photo", &bytes).unwrap()));
        let key = if format == ImageFormat::Png { "png" } else { "data" };
        assert_eq!(parse_image_entries(&json), [serde_json::json!({ key: BASE64_STANDARD.encode(&bytes) })]);

        let loaded = load_json(&json);
        assert_eq!(to_json(&loaded), json, "{format:?}");
        let [red, _, blue] = get_rgb(&render(&loaded), 8, 4);
        assert!(red < 5 && blue > 245, "{format:?}: red {red}, blue {blue}");
    }
}

#[test]
fn the_exif_orientation_is_applied() {
    // A big-endian TIFF header, and one entry: tag 0x0112 (orientation) with the value 6 (rotate by 90 degrees).
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.write_image(&[0; 16 * 8], 16, 8, image::ExtendedColorType::L8).unwrap();
    let image = get_first_image(&load_json(&to_json(&create_stage(decode_image("photo", &jpeg).unwrap()))));
    assert_eq!((image.width, image.height), (8, 16));
}

#[test]
fn equal_images_share_their_pixels_and_the_last_user_frees_them() {
    let bytes = encode_image([1, 2, 3], ImageFormat::Png);
    let stage = create_stage(decode_image("a.png", &bytes).unwrap());
    assert_eq!(decode_image("b.png", &bytes).unwrap(), get_first_image(&stage));
    assert_eq!(get_first_image(&load_json(&to_json(&stage))), get_first_image(&stage));

    let intern = |width, height, value| intern_image(width, height, ImageAlphaType::Alpha, &[value; 8]);
    let image = intern(2, 1, 7);
    assert_eq!(intern(2, 1, 7), image);
    assert_ne!(intern(2, 1, 8).data, image.data);
    assert_ne!(intern(1, 2, 7).data, image.data);

    let weak_blobs = [image.data.downgrade(), get_first_image(&stage).data.downgrade()];
    drop((image, stage));
    assert!(weak_blobs.iter().all(|blob| blob.upgrade().is_none()));
}

#[test]
fn equal_pixels_are_saved_once_whatever_their_buffer_or_byte_order() {
    let create_raw = |pixel: [u8; 4], format, alpha_type| ImageData {
        data: pixel.repeat(16 * 8).into(),
        format,
        alpha_type,
        width: 16,
        height: 8,
    };
    let bmp = encode_image([4, 5, 6], ImageFormat::Bmp);
    let stage = create_stage(create_raw([4, 5, 6, 255], peniko::ImageFormat::Rgba8, ImageAlphaType::Alpha));
    let bgra = create_raw([6, 5, 4, 255], peniko::ImageFormat::Bgra8, ImageAlphaType::AlphaPremultiplied);
    let placement = DrawContext::new(Affine::IDENTITY, Rect::new(0.0, 0.0, 9.0, 9.0));
    stage.add(Shape::picture(0.0, 0.0, Picture::record(|picture| picture.image(&bgra.into(), &placement)))).unwrap();
    stage.add(Shape::image(0.0, 0.0, decode_image("a.bmp", &bmp).unwrap())).unwrap();
    assert_eq!(parse_image_entries(&to_json(&stage)), [serde_json::json!({ "data": BASE64_STANDARD.encode(bmp) })]);

    for alpha_type in [ImageAlphaType::Alpha, ImageAlphaType::AlphaPremultiplied] {
        stage.add(Shape::image(0.0, 0.0, create_raw([4, 5, 6, 9], peniko::ImageFormat::Rgba8, alpha_type))).unwrap();
    }
    assert_eq!(parse_image_entries(&to_json(&stage)).len(), 3, "translucent pixels differ by their alpha type");
}

#[test]
fn an_unsupported_or_damaged_image_file_is_rejected() {
    let decode = |bytes| decode_image("a.img", bytes).unwrap_err().to_string();
    assert_eq!(decode(b"/* XPM */"), "a.img: the image is not a PNG, JPEG, GIF, WebP or BMP file");
    assert!(decode(b"\xff\xd8\xff\xe0").starts_with("a.img: the JPEG is damaged"));
}

/// `project/documents/plan.json`, which links to the red image `project/photos/scan.png`.
struct LinkFixture {
    directory: TempDir,
    stage: Stage,
    document_path: PathBuf,
    image_path: PathBuf,
}

impl LinkFixture {
    fn new() -> Self {
        let directory = tempfile::tempdir().unwrap();
        let document_path = directory.path().join("project/documents/plan.json");
        let image_path = directory.path().join("project/photos/scan.png");
        for path in [&document_path, &image_path] {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
        }
        fs::write(&image_path, encode_image(RED, ImageFormat::Png)).unwrap();
        let stage = create_stage(read_image(&image_path, ImageStorage::Linked).unwrap());
        stage.save(&document_path).unwrap();
        Self { directory, stage, document_path, image_path }
    }

    /// Returns a new stage with the document, and the errors that the load reported.
    fn load(&self) -> (Stage, Vec<String>) {
        let stage = Stage::new();
        let errors = collect_errors(&stage);
        stage.load(&self.document_path).unwrap();
        (stage, errors.take())
    }
}

#[test]
fn a_link_is_relative_to_the_document_and_moves_with_it() {
    let mut fixture = LinkFixture::new();
    let entry = read_first_entry(&fixture.document_path);
    assert_eq!(entry["link"]["path"], "../photos/scan.png");
    assert_eq!(entry.as_object().unwrap().len(), 1, "{entry}");

    let moved = fixture.directory.path().canonicalize().unwrap().join("moved");
    fs::rename(fixture.directory.path().join("project"), &moved).unwrap();
    fixture.document_path = moved.join("documents/plan.json");
    let (loaded, errors) = fixture.load();
    assert_eq!((get_rgb(&render(&loaded), 8, 4), errors), (RED, Vec::new()));
    assert_eq!(get_image_link(&get_first_image(&loaded)), Some(moved.join("photos/scan.png")));

    loaded.save(moved.join("copy.json")).unwrap();
    assert_eq!(read_first_entry(&moved.join("copy.json"))["link"]["path"], "photos/scan.png");
    assert_eq!(get_first_image(&load_json(&to_json(&loaded))), get_first_image(&loaded));
}

#[cfg(unix)]
#[test]
fn a_link_is_relative_to_the_target_of_a_symbolic_link_to_the_document() {
    let mut fixture = LinkFixture::new();
    let shortcut = fixture.directory.path().join("shortcut.json");
    std::os::unix::fs::symlink(&fixture.document_path, &shortcut).unwrap();
    fixture.stage.save(&shortcut).unwrap();
    assert_eq!(read_first_entry(&fixture.document_path)["link"]["path"], "../photos/scan.png");
    fixture.document_path = shortcut;
    assert_eq!(get_rgb(&render(&fixture.load().0), 8, 4), RED);
}

#[test]
fn a_missing_linked_file_is_reported_and_the_link_survives_a_save() {
    let fixture = LinkFixture::new();
    let original_json = fs::read_to_string(&fixture.document_path).unwrap();
    let backup_path = fixture.directory.path().join("backup");
    fs::rename(&fixture.image_path, &backup_path).unwrap();
    let (loaded, errors) = fixture.load();
    assert_eq!(errors.len(), 1);
    assert!(
        errors[0].contains("images[0]: cannot read the linked image") && errors[0].contains("scan.png"),
        "{errors:?}"
    );
    assert_eq!(Document::read(&fixture.document_path).unwrap().warnings().len(), 1);

    loaded.save(&fixture.document_path).unwrap();
    assert_eq!(fs::read_to_string(&fixture.document_path).unwrap(), original_json);
    fs::rename(&backup_path, &fixture.image_path).unwrap();
    assert_eq!(get_rgb(&render(&fixture.load().0), 8, 4), RED);
}

#[test]
fn a_save_embeds_a_linked_image_while_its_file_is_missing() {
    let fixture = LinkFixture::new();
    let bytes = fs::read(&fixture.image_path).unwrap();
    fs::remove_file(&fixture.image_path).unwrap();
    fixture.stage.save(&fixture.document_path).unwrap();
    let (loaded, errors) = fixture.load();
    assert_eq!((get_rgb(&render(&loaded), 8, 4), errors), (RED, Vec::new()));
    assert_eq!(unlink_image(&get_first_image(&loaded)).unwrap(), decode_image("scan.png", &bytes).unwrap());

    fs::write(&fixture.image_path, bytes).unwrap();
    loaded.save(&fixture.document_path).unwrap();
    assert!(read_first_entry(&fixture.document_path).get("png").is_none());
}

#[test]
fn a_file_with_another_digest_reaches_no_save_and_no_export() {
    let fixture = LinkFixture::new();
    let mut private_image = fs::read(&fixture.image_path).unwrap();
    // The size stays equal and the file stays decodable, so only the digest differs.
    *private_image.last_mut().unwrap() ^= 1;
    fs::write(&fixture.image_path, private_image).unwrap();
    let (loaded, errors) = fixture.load();
    assert!(errors[0].contains("differs from the file that was linked"), "{errors:?}");
    assert_eq!(get_rgb(&render(&loaded), 8, 4), WHITE);
    assert!(unlink_image(&get_first_image(&loaded)).unwrap_err().to_string().contains("it was not loaded"));
    assert!(!loaded.export().unwrap().to_svg().unwrap().contains("base64"));
    assert!(parse_image_entries(&to_json(&loaded))[0].get("png").is_none());
}
