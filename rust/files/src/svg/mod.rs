//! SVG import. usvg resolves styles, units, `use` and markers; its tree is then converted to the file format.

mod limits;
mod shapes;
mod tree;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use relais_base::{LoadError, Location, xml};
use usvg::roxmltree;

use crate::format::{File, ImageTable};
use crate::images::is_png;
use crate::{MAX_SVG_BYTES, MAX_SVG_DEPTH};

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// usvg recurses, up to [`MAX_SVG_DEPTH`], and the caller's stack may be small.
const STACK_BYTES: usize = 256 << 20;

/// An unsupported feature that an import omitted. It prints as `text (3)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// The name of the feature, such as `text`, `filter` or `external image`.
    pub what: &'static str,
    /// The number of occurrences.
    pub count: usize,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.what, self.count)
    }
}

#[derive(Default)]
struct Omissions(Mutex<BTreeMap<&'static str, usize>>);

impl Omissions {
    fn record(&self, feature: &'static str) {
        if let Ok(mut counts) = self.0.lock() {
            *counts.entry(feature).or_default() += 1;
        }
    }

    fn into_list(self) -> Vec<LeftOut> {
        self.0.into_inner().unwrap_or_default().into_iter().map(|(what, count)| LeftOut { what, count }).collect()
    }
}

pub fn convert_svg(name: &str, bytes: &[u8]) -> Result<(File, ImageTable, Vec<LeftOut>), LoadError> {
    let file_location = Location::file(name);
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Err(file_location.error("the file is compressed; unpack it, or save it as plain SVG"));
    }
    let text = xml::decode(name, bytes, MAX_SVG_BYTES)?;
    if text.trim().is_empty() {
        return Err(file_location.error("the file is empty"));
    }
    let text = limits::check_text(text.trim_start()).map_err(|cause| file_location.error(cause))?;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = thread.spawn_scoped(scope, || convert_text(&file_location, text));
        let thread = thread
            .map_err(|error| file_location.error(format!("cannot start the thread that parses the file: {error}")))?;
        thread.join().map_err(|_| file_location.error("the SVG reader failed on this file"))?
    })
}

fn convert_text(file_location: &Location, text: &str) -> Result<(File, ImageTable, Vec<LeftOut>), LoadError> {
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: limits::MAX_XML_NODES, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            file_location.error("the file is cut short")
        }
        _ => {
            let location = Location { line: error.pos().row, column: error.pos().col, ..file_location.clone() };
            location.error(error.to_string().replace(&format!(" at {}", error.pos()), ""))
        }
    })?;
    let root = document.root_element().tag_name().name();
    if root != "svg" {
        return Err(file_location.error(format!("this is not an SVG file: its root element is <{root}>")));
    }

    limits::check_references(&document).map_err(|cause| file_location.error(cause))?;

    let omissions = Omissions::default();
    document.descendants().filter_map(find_ignored_feature).for_each(|feature| omissions.record(feature));
    let tree = {
        let image_href = usvg::ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| {
                if is_png(&data) {
                    return Some(usvg::ImageKind::PNG(data));
                }
                omissions.record("image other than PNG");
                None
            }),
            resolve_string: Box::new(|_, _, _| {
                omissions.record("external image");
                None
            }),
        };
        let options = usvg::Options { max_depth: MAX_SVG_DEPTH, ..Default::default() };
        usvg::Tree::from_xmltree(&document, &options, &usvg::Resolvers { image_href })
    };
    let tree = tree.map_err(|error| match error {
        usvg::Error::ElementsLimitReached => file_location.error(format!(
            "with each <use> expanded, the file is past the limit of a million elements or {MAX_SVG_DEPTH} levels"
        )),
        other => file_location.error(other.to_string()),
    })?;
    let (file, images) = tree::convert_tree(&tree, &omissions).map_err(|cause| file_location.error(cause))?;
    Ok((file, images, omissions.into_list()))
}

/// The name of the feature that `node` uses, if usvg leaves it out of its tree.
fn find_ignored_feature(node: roxmltree::Node<'_, '_>) -> Option<&'static str> {
    let is_external = |link: roxmltree::Attribute<'_, '_>| link.name() == "href" && !link.value().starts_with('#');
    if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
        return Some("external style sheet");
    }
    if node.tag_name().namespace().is_some_and(|namespace| namespace != NAMESPACE) {
        return None;
    }
    match node.tag_name().name() {
        "text" | "flowRoot" => Some("text"),
        "foreignObject" => Some("foreign object"),
        "script" => Some("script"),
        "animate" | "animateColor" | "animateMotion" | "animateTransform" | "set" => Some("animation"),
        "use" if node.attributes().any(is_external) => Some("external reference"),
        _ => None,
    }
}
