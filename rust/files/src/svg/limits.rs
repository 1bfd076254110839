//! Rejects the small files that would grow without bound in roxmltree or usvg.

use quick_xml::events::Event;
use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, Node};

use crate::{MAX_SVG_DEPTH, MAX_SVG_EXPANSION};

/// The limit for elements and text nodes together.
pub const MAX_XML_NODES: u32 = 4_000_000;
/// How many references roxmltree follows inside one entity.
const MAX_NESTED_REFERENCES: usize = 256;
/// The estimated size of a node without its attributes, in bytes.
const NODE_BYTES: usize = 32;

pub fn describe_expansion_limit(construct: &str) -> String {
    format!("with {construct} expanded, the file is past the limit of {} MiB", MAX_SVG_EXPANSION >> 20)
}

/// Checks nesting and entities. Returns `text` up to its first syntax error, which roxmltree then reports.
pub fn check_text(text: &str) -> Result<&str, String> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut depth = 0;
    reader.config_mut().allow_dangling_amp = true;
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::DocType(doctype)) => {
                let body = text.get(reader.buffer_position() as usize..).unwrap_or(text);
                check_entities(&doctype, body)?;
                // Entities can hold elements, so every tag in them counts as a level.
                depth += doctype.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?', '/'])).count();
            }
            Ok(Event::Eof) => return Ok(text),
            Err(_) => return Ok(&text[..text.ceil_char_boundary(reader.buffer_position() as usize)]),
            Ok(_) => {}
        }
        if depth > MAX_SVG_DEPTH as usize {
            return Err(format!("elements are nested deeper than the limit of {MAX_SVG_DEPTH}"));
        }
    }
}

/// Counts each reference as if it were to the longest quoted text of the doctype.
fn check_entities(doctype: &str, body: &str) -> Result<(), String> {
    if !doctype.contains("<!ENTITY") {
        return Ok(());
    }
    let count_references = |text: &str| {
        let is_built_in =
            |rest: &&str| ["#", "amp;", "lt;", "gt;", "quot;", "apos;"].iter().any(|name| rest.starts_with(name));
        text.split('&').skip(1).filter(|rest| !is_built_in(rest)).count()
    };
    let split_quoted =
        |quote| doctype.rsplit_once(quote).into_iter().flat_map(move |(before, _)| before.split(quote).skip(1));
    let max_entity_length = split_quoted('"').chain(split_quoted('\'')).map(str::len).max().unwrap_or(0);
    let bytes_per_reference =
        max_entity_length.saturating_mul(if count_references(doctype) > 0 { MAX_NESTED_REFERENCES } else { 1 });
    if bytes_per_reference.saturating_mul(count_references(body)) > MAX_SVG_EXPANSION {
        Err(describe_expansion_limit("its entities"))
    } else {
        Ok(())
    }
}

/// usvg counts the elements that `use` repeats, but not their size, and neither the copies of clips and markers.
pub fn check_references(document: &Document<'_>) -> Result<(), String> {
    let mut by_id = FxHashMap::<&str, Node<'_, '_>>::default();
    for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
        by_id.entry(id).or_insert(node);
    }
    let mut bytes = 0_usize;
    let mut pending = vec![(document.root(), 1_usize, 0)];
    while let Some((root, copy_count, depth)) = pending.pop() {
        for node in root.descendants() {
            let size = NODE_BYTES + node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
            bytes = bytes.saturating_add(size.saturating_mul(copy_count));
            if bytes > MAX_SVG_EXPANSION {
                return Err(describe_expansion_limit("each <use>, clip and marker"));
            }
            // usvg skips a cycle, and rejects deeper nesting.
            for (id, repeat_count) in find_references(node).filter(|_| depth < MAX_SVG_DEPTH) {
                // The reference itself counts as well, which bounds the length of `pending`.
                bytes = bytes.saturating_add(repeat_count.max(NODE_BYTES));
                let target = by_id.get(id).filter(|&&target| target != root && target != node);
                pending.extend(target.map(|&target| (target, copy_count.saturating_mul(repeat_count), depth + 1)));
            }
        }
    }
    Ok(())
}

/// The ids of the elements that usvg copies for `node`, each with an upper bound of the number of copies.
fn find_references<'a>(node: Node<'a, '_>) -> impl Iterator<Item = (&'a str, usize)> {
    let is_sheet = node.parent().is_some_and(|parent| parent.tag_name().name() == "style");
    let css = if is_sheet { node.text() } else { node.attribute("style") };
    let properties = css
        .into_iter()
        .flat_map(|css| css.split([';', '{', '}']))
        .filter_map(|declaration| declaration.split_once(':'));
    // Markers are inherited, and a style sheet may give them to any path. A vertex takes two bytes or more.
    let scope = if is_sheet { node.document().root() } else { node };
    let get_path_data = move || scope.descendants().filter_map(|path| path.attribute("d").or(path.attribute("points")));
    let mut element_count = None;
    let mut vertex_count = None;
    let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
    attributes.chain(properties).filter_map(move |(name, value)| {
        let id = value.split_once('#')?.1.split([')', '"', '\'']).next()?.trim();
        let repeat_count = match name.trim() {
            "href" if node.tag_name().name() == "use" => 1,
            "clip-path" => 1,
            "marker-start" | "marker-end" => *element_count.get_or_insert_with(|| scope.descendants().count()),
            "marker" | "marker-mid" => {
                *vertex_count.get_or_insert_with(|| get_path_data().map(|data| data.len() / 2).sum::<usize>() + 1)
            }
            _ => return None,
        };
        Some((id, repeat_count))
    })
}
