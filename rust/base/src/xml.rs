//! Parses an XML file into elements that have a line and a column.
//!
//! Namespace prefixes are dropped, text is ignored, and entities other than the predefined ones are rejected.
//!
//! ```
//! use relais_base::xml::Document;
//!
//! let document = Document::parse("a.xml", b"<a>\n  <b id='7'/>\n</a>")?;
//! let b = document.root()?.children().next().unwrap();
//! assert_eq!((b.name(), b.attribute("id"), b.location().line), ("b", Some("7"), 2));
//! # Ok::<(), relais_base::LoadError>(())
//! ```

use std::borrow::Cow;
use std::path::Path;

use quick_xml::encoding::detect_encoding;
use quick_xml::escape::{EscapeError, resolve_predefined_entity};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::file_io;
use crate::location::{LineCounter, LoadError, Location};

/// The maximum file size, in bytes.
pub const MAX_BYTES: usize = 16 << 20;
/// The maximum nesting depth of elements.
pub const MAX_DEPTH: usize = 64;
/// The maximum number of attributes on one element.
pub const MAX_ATTRIBUTES: usize = 64;
/// The maximum number of elements in one file.
pub const MAX_ELEMENTS: usize = 2_000_000;
/// The maximum length in bytes of an element name or a `name` attribute. Messages and conversions repeat these.
pub const MAX_NAME: usize = 1024;

/// Reads a file of up to [`MAX_BYTES`].
pub fn read_file(path: &Path) -> Result<Vec<u8>, LoadError> {
    file_io::read_bounded(path, MAX_BYTES)
}

/// quick-xml's message gives only the kind of error; the details are in its source.
fn describe_error(error: &quick_xml::Error) -> String {
    match (error, std::error::Error::source(error)) {
        (quick_xml::Error::Escape(EscapeError::UnrecognizedEntity(_, name)), _) => describe_unknown_entity(name),
        (_, Some(source)) => format!("{error}: {source}"),
        (_, None) => error.to_string(),
    }
}

fn describe_unknown_entity(entity: &str) -> String {
    format!("the entity &{entity}; is not one of XML's five predefined entities; replace it with its text")
}

/// Decodes a file of at most `limit` bytes, by its byte order mark or its declared encoding.
pub fn decode<'a>(file: &str, bytes: &'a [u8], limit: usize) -> Result<Cow<'a, str>, LoadError> {
    file_io::check_size(file, bytes.len(), limit)?;
    let mut encoding = detect_encoding(bytes).map_or(encoding_rs::UTF_8, |detected| detected.encoding());
    // Not quick-xml's DecodingReader, which panics on a change of encoding after its first 128 bytes.
    let mut prolog = Reader::from_reader(bytes);
    prolog.config_mut().trim_text_start = true;
    if let Ok(Event::Decl(declaration)) = prolog.read_event()
        && let Some(Ok(label)) = declaration.encoding()
    {
        let unknown = || LineCounter::new(file, "").advance_to(0).error(format!("unknown encoding \"{label}\""));
        // A declaration that could be read as ASCII is not in UTF-16, whatever its label.
        encoding = declaration.encoder().ok_or_else(unknown)?.output_encoding();
    }
    file_io::decode_with_encoding(encoding, file, bytes, ", or name its encoding in <?xml encoding=\"...\"?>")
}

type Attributes = Box<[(Box<str>, Box<str>)]>;

/// A parsed file.
#[derive(Debug)]
pub struct Document {
    file: Location,
    /// In document order, so that an element's descendants directly follow it.
    elements: Vec<Record>,
}

#[derive(Debug)]
struct Record {
    name: Box<str>,
    attributes: Attributes,
    location: Location,
    /// The index after the last descendant.
    end: usize,
    comment_before: Option<Box<str>>,
    comment_after: Option<Box<str>>,
    comment_at_end: Option<Box<str>>,
}

impl Document {
    /// Reads and parses the file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::parse(&path.as_ref().to_string_lossy(), &read_file(path.as_ref())?)
    }

    /// Parses `bytes`. `file` is the file name for error messages.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        Self::from_text(file, &decode(file, bytes, MAX_BYTES)?)
    }

    /// Parses the result of [`decode`].
    pub fn from_text(file: &str, text: &str) -> Result<Self, LoadError> {
        let mut line_counter = LineCounter::new(file, text);
        let mut reader = Reader::from_str(text);
        let mut elements: Vec<Record> = Vec::new();
        let mut open_elements: Vec<usize> = Vec::new();
        let mut comment = None;
        // The element whose start tag ended last, with the line on which it ended.
        let mut last_start_tag = None;
        loop {
            let offset = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                line_counter.advance_to(reader.error_position() as usize).error(describe_error(&error))
            })?;
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let location = line_counter.advance_to(offset);
                    if open_elements.len() == MAX_DEPTH {
                        return Err(location.error(format!("elements are nested deeper than the limit of {MAX_DEPTH}")));
                    }
                    if elements.len() == MAX_ELEMENTS {
                        return Err(location.error(format!("there are more elements than the limit of {MAX_ELEMENTS}")));
                    }
                    if matches!(event, Event::Start(_)) {
                        open_elements.push(elements.len());
                    }
                    last_start_tag =
                        Some((elements.len(), line_counter.advance_to(reader.buffer_position() as usize).line));
                    elements.push(Record {
                        name: tag.local_name().into_inner().into(),
                        attributes: parse_attributes(tag).map_err(|cause| location.error(cause))?,
                        location,
                        end: elements.len() + 1,
                        comment_before: comment.take(),
                        comment_after: None,
                        comment_at_end: None,
                    });
                }
                Event::End(_) => {
                    if let Some(index) = open_elements.pop() {
                        elements[index].comment_at_end = comment.take();
                        elements[index].end = elements.len();
                    }
                }
                Event::Comment(content) => {
                    let content = Some(content.xml10_content().trim().into());
                    match last_start_tag.take() {
                        Some((index, line)) if line == line_counter.advance_to(offset).line => {
                            elements[index].comment_after = content
                        }
                        _ => comment = content,
                    }
                }
                // The entity may expand to elements, which would be lost silently.
                Event::GeneralRef(entity) if !entity.is_char_ref() && resolve_predefined_entity(entity).is_none() => {
                    return Err(line_counter.advance_to(offset).error(describe_unknown_entity(entity)));
                }
                Event::Eof => break,
                _ => {}
            }
        }
        if let Some(&index) = open_elements.last() {
            return Err(elements[index].location.error(format!("<{}> is never closed", elements[index].name)));
        }
        if elements.is_empty() {
            return Err(LineCounter::new(file, "").advance_to(0).error("the file holds no XML element"));
        }
        Ok(Self { file: Location::file(file), elements })
    }

    /// The file name as the caller passed it.
    pub fn file(&self) -> &str {
        &self.file.file
    }

    /// The root element. It is an error if there are several.
    pub fn root(&self) -> Result<Element<'_>, LoadError> {
        match self.roots().nth(1) {
            Some(second) => Err(second.error(format!("<{}> is a second root element", second.name()))),
            None => Ok(Element { document: self, index: 0 }),
        }
    }

    /// The top-level elements, of which a fragment may have several.
    pub fn roots(&self) -> impl Iterator<Item = Element<'_>> {
        self.siblings(0, self.elements.len())
    }

    /// All elements in document order.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        (0..self.elements.len()).map(|index| Element { document: self, index })
    }

    fn siblings(&self, first: usize, end: usize) -> impl Iterator<Item = Element<'_>> {
        let if_in_range = move |index: usize| (index < end).then_some(index);
        std::iter::successors(if_in_range(first), move |&index| if_in_range(self.elements[index].end))
            .map(|index| Element { document: self, index })
    }
}

fn parse_attributes(tag: &BytesStart<'_>) -> Result<Attributes, String> {
    let element = tag.local_name().into_inner();
    let length_error = || format!("a name is longer than the limit of {MAX_NAME} bytes");
    if element.len() > MAX_NAME {
        return Err(length_error());
    }
    let mut unprefixed = Vec::new();
    let mut prefixed = Vec::new();
    for (count, attribute) in tag.attributes().enumerate() {
        if count == MAX_ATTRIBUTES {
            return Err(format!("<{element}> has more attributes than the limit of {MAX_ATTRIBUTES}"));
        }
        let attribute = attribute.map_err(|error| format!("bad attribute in <{element}>: {error}"))?;
        if attribute.key.as_namespace_binding().is_some() {
            continue;
        }
        let name = attribute.key.local_name().into_inner();
        let value_error = |cause: String| format!("bad value of \"{name}\" in <{element}>: {cause}");
        let value =
            attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| value_error(describe_error(&error)))?;
        // quick-xml accepts these, and a conversion would write them again.
        if let Some(forbidden) = value.chars().find(|&character| !is_xml_character(character)) {
            return Err(value_error(format!("XML cannot hold the character U+{:04X}", u32::from(forbidden))));
        }
        if value.len() > MAX_NAME && name.eq_ignore_ascii_case("name") {
            return Err(length_error());
        }
        if attribute.key.prefix().is_some() { &mut prefixed } else { &mut unprefixed }
            .push((name.into(), value.into()));
    }
    // A prefixed attribute such as `layout:name` must not hide `name`.
    unprefixed.append(&mut prefixed);
    Ok(unprefixed.into())
}

fn is_xml_character(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..)
}

/// One element of a [`Document`].
#[derive(Clone, Copy)]
pub struct Element<'a> {
    document: &'a Document,
    index: usize,
}

impl<'a> Element<'a> {
    fn record(self) -> &'a Record {
        &self.document.elements[self.index]
    }

    /// The name, without a namespace prefix.
    pub fn name(self) -> &'a str {
        &self.record().name
    }

    /// Whether the element has this name, ignoring case.
    pub fn has_name(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// The value of the attribute with exactly this name.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|&(key, _)| key == name).map(|(_, value)| value)
    }

    /// The value of a mandatory attribute.
    pub fn require_attribute(self, name: &str) -> Result<&'a str, LoadError> {
        self.attribute(name).ok_or_else(|| self.error(format!("<{}> has no \"{name}\" attribute", self.name())))
    }

    /// All attributes, as names and values.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.record().attributes.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The elements directly inside this one.
    pub fn children(self) -> impl Iterator<Item = Element<'a>> {
        self.document.siblings(self.index + 1, self.record().end)
    }

    /// All elements inside this one, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Element<'a>> {
        (self.index + 1..self.record().end).map(move |index| Element { index, ..self })
    }

    /// The trimmed comment directly before the element, unless it trails an earlier start tag.
    pub fn comment_before(self) -> Option<&'a str> {
        self.record().comment_before.as_deref()
    }

    /// The trimmed comment that follows the start tag on the same line.
    pub fn comment_after(self) -> Option<&'a str> {
        self.record().comment_after.as_deref()
    }

    /// The trimmed comment directly before the end tag, unless it trails a start tag.
    pub fn comment_at_end(self) -> Option<&'a str> {
        self.record().comment_at_end.as_deref()
    }

    /// The location of the start tag.
    pub fn location(self) -> &'a Location {
        &self.record().location
    }

    /// An error at this element.
    pub fn error(self, cause: impl Into<String>) -> LoadError {
        self.location().error(cause)
    }
}
