use relais_files::{Document, Files};
use relais_stage::Stage;

use crate::{RED, WHITE, get_rgb, render, to_json};

fn wrap_in_svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='200' height='200' viewBox='0 0 100 100'>{body}</svg>")
}

fn import_svg(text: impl AsRef<[u8]>) -> (Stage, Vec<String>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let stage = Stage::new();
    std::fs::write(file.path(), text).unwrap();
    let left_out = stage.import_svg(file.path()).unwrap().left_out;
    (stage, left_out.iter().map(ToString::to_string).collect())
}

#[test]
fn styles_uses_clips_and_ids_are_imported() {
    let (stage, left_out) = import_svg(wrap_in_svg(
        "<style>.a { fill: red }</style>
        <clipPath id='c'><rect x='50' width='10' height='10'/><path d='M55 0v10h15v-10z'/></clipPath>
        <rect id='door' class='a' width='10' height='10'/><use href='#door' y='20'/>
        <rect class='a' width='100' height='10' clip-path='url(#c)'/>
        <rect x='20' y='50' width='20' height='20' fill='red' stroke='blue' stroke-width='10' paint-order='stroke'/>",
    ));
    let image = render(&stage);
    let colors =
        [(10, 10), (10, 50), (60, 10), (115, 10), (150, 10), (44, 120), (36, 120)].map(|(x, y)| get_rgb(&image, x, y));
    assert_eq!(colors, [RED, RED, WHITE, RED, WHITE, RED, [0, 0, 255]]);
    assert!(left_out.is_empty() && stage.storage().find_node("door").is_some());
}

#[test]
fn gradients_keep_their_position_and_scale() {
    let stops = "<stop offset='.5' stop-color='red'/><stop offset='.5' stop-color='white'/>";
    let (stage, _) = import_svg(wrap_in_svg(&format!(
        "<linearGradient id='l' x2='1' y2='1'>{stops}</linearGradient><radialGradient id='r'>{stops}</radialGradient>
         <rect x='10' y='10' width='80' height='20' fill='url(#l)'/>
         <rect x='10' y='50' width='80' height='20' fill='url(#r)'/>"
    )));
    let image = render(&stage);
    let colors =
        [(150, 22), (50, 57), (135, 120), (145, 120), (100, 127), (100, 133)].map(|(x, y)| get_rgb(&image, x, y));
    assert_eq!(colors, [RED, WHITE, RED, WHITE, RED, WHITE]);
}

#[test]
fn embedded_pngs_are_imported_and_other_files_are_never_opened() {
    let (red, _) = import_svg(wrap_in_svg("<rect width='100' height='100' fill='red'/>"));
    let png = render(&red).to_png().unwrap();
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    std::fs::write(file.path(), &png).unwrap();
    let data = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, png);
    let (stage, left_out) = import_svg(wrap_in_svg(&format!(
        "<image width='20' height='20' href='data:image/png;base64,{data}'/>
         <image y='50' width='20' height='20' href='data:image/png;base64,{data}'/>
         <image x='50' width='20' height='20' href='{}'/>",
        file.path().display()
    )));
    let image = render(&stage);
    assert_eq!([20, 45, 120].map(|x| get_rgb(&image, x, 20)), [RED, WHITE, WHITE]);
    assert_eq!(left_out, ["external image (1)"]);
    assert_eq!(to_json(&stage).matches(&data).count(), 1);
}

#[test]
fn unsupported_features_are_listed() {
    let (_, left_out) = import_svg(wrap_in_svg(
        "<filter id='f'><feGaussianBlur stdDeviation='1'/></filter>
        <mask id='m'><rect width='5' height='5' fill='white'/></mask>
        <pattern id='p' width='1' height='1'><rect width='1' height='1'/></pattern>
        <rect width='9' height='9' filter='url(#f)' mask='url(#m)' fill='url(#p)'><set attributeName='x' to='1'/></rect>
        <text>a</text><text>b</text><use href='other.svg#a'/>",
    ));
    assert_eq!(
        left_out,
        ["animation (1)", "external reference (1)", "filter (1)", "mask (1)", "pattern (1)", "text (2)"]
    );
}

#[test]
fn encodings_and_doctypes_do_not_matter() {
    let plain = wrap_in_svg("<rect id='Tür' width='9' height='9'/>");
    let expected = to_json(&import_svg(&plain).0);
    let declared = format!("<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!DOCTYPE svg [<!ENTITY a 'b'>]>{plain}");
    let utf16: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(to_json(&import_svg(encoding_rs::WINDOWS_1252.encode(&declared).0).0), expected);
    assert_eq!(to_json(&import_svg(utf16).0), expected);
}

#[test]
fn invalid_files_are_rejected_with_their_cause() {
    let nest_groups = |depth| "<g>".repeat(depth) + "<rect width='1' height='1'/>" + &"</g>".repeat(depth);
    let cases = [
        ("<svg xmlns='http://www.w3.org/2000/svg'><g>".into(), "a.svg: the file is cut short"),
        ("\n".into(), "a.svg: the file is empty"),
        ("<html/>".into(), "its root element is <html>"),
        (wrap_in_svg("\n<g></a>"), "a.svg:2:4: "),
        (wrap_in_svg(&nest_groups(100_000)), "the limit of 256"),
        (
            format!("<!DOCTYPE svg [<!ENTITY e \"{}\">]>{}", nest_groups(100_000), wrap_in_svg("&e;")),
            "the limit of 256",
        ),
    ];
    for (text, cause) in cases {
        let message = Document::parse_svg("a.svg", text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(get_rgb(&render(&import_svg(wrap_in_svg(&nest_groups(250))).0), 1, 1), [0; 3]);
}

#[test]
fn a_file_may_be_as_large_as_a_big_export() {
    let comment = format!("<!--{}-->", " ".repeat(17 << 20));
    assert_eq!(
        get_rgb(&render(&import_svg(wrap_in_svg(&(comment + "<rect width='9' height='9' fill='red'/>"))).0), 1, 1),
        RED
    );

    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(relais_files::MAX_SVG_BYTES as u64 + 1).unwrap();
    assert!(Document::read_svg(file.path()).unwrap_err().to_string().ends_with("the limit of 64 MiB"));
}

#[test]
fn a_small_file_cannot_expand_without_bound() {
    let data = format!("M0 0{}", "L1 2L3 1".repeat(5000));
    let path = format!("<path id='p' stroke='red' d='{data}'/>");
    let marker = format!("<marker id='m'>{path}</marker>");
    let files = [
        format!("<!DOCTYPE svg [<!ENTITY e '{data}'>]>{}", wrap_in_svg(&"&e;".repeat(5000))),
        wrap_in_svg(&(path.clone() + &"<use href='#p'/>".repeat(5000))),
        wrap_in_svg(&format!("{marker}<g marker-mid='url(#m)'>{path}</g>")),
        wrap_in_svg(&format!("<style>* {{ marker: url('#m') }}</style>{marker}{path}")),
        wrap_in_svg(&format!("<clipPath id='c'>{path}</clipPath>{}", "<g style='clip-path: url(#c)'/>".repeat(5000))),
        wrap_in_svg(&format!(
            "<style>rect {{ clip-path: url(#c) }}</style><clipPath id='c'>{path}</clipPath>{}",
            "<rect width='1' height='1'/>".repeat(5000)
        )),
    ];
    for text in files {
        let message = Document::parse_svg("a.svg", text.as_bytes()).unwrap_err().to_string();
        assert!(message.ends_with("expanded, the file is past the limit of 128 MiB"), "{message}");
    }
    let within_limit = format!(
        "<!DOCTYPE svg [<!ENTITY red 'fill:red'>]>{}",
        wrap_in_svg("<rect style='&red;' width='9' height='9'/>")
    );
    assert_eq!(get_rgb(&render(&import_svg(within_limit).0), 1, 1), RED);
}

#[test]
fn an_import_is_one_undo_step() {
    let (stage, _) = import_svg(wrap_in_svg("<g id='a'><rect width='9' height='9'/><circle r='5'/></g>"));
    let imported = to_json(&stage);
    assert!(stage.undo().unwrap());
    assert_eq!(to_json(&stage), to_json(&Stage::new()));
    assert!(stage.redo().unwrap());
    assert_eq!(to_json(&stage), imported);
}

#[test]
fn typed_text_stays_text_in_an_export() {
    let typed = "</text><script>alert('&amp;')</script>]]><!-- \"";
    let stage = Stage::new();
    stage.add(relais_scene::Shape::text(0.0, 0.0, format!("{typed}\u{1}"))).unwrap();
    let exported = crate::load_json(&to_json(&stage)).export().unwrap().to_svg().unwrap();
    let document = usvg::roxmltree::Document::parse(&exported).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script") || node.is_comment()));
    assert!(document.descendants().any(|node| node.text().is_some_and(|text| text.starts_with(typed))));
}
