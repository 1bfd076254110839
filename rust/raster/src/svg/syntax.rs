//! SVG syntax: elements, numbers, matrices and path data.

use std::fmt::{Display, Formatter, Result};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use relais_scene::kurbo::{Affine, BezPath, PathEl};

/// The name and the attributes of an XML element.
pub(super) struct Element(BytesStart<'static>);

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self(BytesStart::new(name))
    }

    pub fn set(&mut self, name: &str, value: impl Display) {
        self.0.push_attribute((name, value.to_string().as_str()));
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }
}

/// Writes XML to memory, one element to a line.
pub(super) struct XmlWriter(Writer<Vec<u8>>);

impl Default for XmlWriter {
    fn default() -> Self {
        Self(Writer::new_with_indent(Vec::new(), ' ', 0))
    }
}

impl XmlWriter {
    pub fn write_declaration(&mut self) {
        self.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
    }

    pub fn write_start(&mut self, element: Element) {
        self.write_event(Event::Start(element.0));
    }

    pub fn write_end(&mut self, name: &str) {
        self.write_event(Event::End(BytesEnd::new(name)));
    }

    pub fn write_empty(&mut self, element: Element) {
        self.write_event(Event::Empty(element.0));
    }

    /// Writes `parent` with the empty elements `children` inside it.
    pub fn write_parent(&mut self, parent: Element, children: impl IntoIterator<Item = Element>) {
        self.write_event(Event::Start(parent.0.borrow()));
        children.into_iter().for_each(|child| self.write_empty(child));
        self.write_event(Event::End(parent.0.to_end()));
    }

    /// Writes `element` with `text` inside it. Characters that XML forbids become U+FFFD.
    pub fn write_text(&mut self, element: Element, text: &str) {
        let is_forbidden = |character: char| {
            (character < ' ' && !matches!(character, '\t' | '\n' | '\r'))
                || matches!(character, '\u{fffe}' | '\u{ffff}')
        };
        self.write_event(Event::Start(element.0.borrow()));
        self.write_event(Event::Text(BytesText::new(&text.replace(is_forbidden, "\u{fffd}"))));
        self.write_event(Event::End(element.0.to_end()));
    }

    /// Appends everything that was written to `fragment`.
    pub fn append(&mut self, fragment: Self) {
        let mut bytes = fragment.0.into_inner();
        if !bytes.is_empty() {
            self.0.get_mut().push(b'\n');
            self.0.get_mut().append(&mut bytes);
        }
    }

    pub fn into_string(self) -> String {
        String::from_utf8(self.0.into_inner()).expect("only strings were written") + "\n"
    }

    fn write_event(&mut self, event: Event<'_>) {
        self.0.write_event(event).expect("writing to a Vec cannot fail");
    }
}

/// Formatted with three decimals. A value that is not finite is formatted as 0.
pub(super) struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        match (self.0 * 1000.0).round() / 1000.0 {
            _ if !self.0.is_finite() => formatter.write_str("0"),
            _ if self.0.abs() > 1e15 => write!(formatter, "{:e}", self.0),
            // Adding zero turns -0 into 0.
            rounded => write!(formatter, "{}", rounded + 0.0),
        }
    }
}

pub(super) struct Matrix(pub Affine);

impl Display for Matrix {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        let [a, b, c, d, x, y] = self.0.as_coeffs();
        let [a, b, c, d] = [a, b, c, d].map(to_finite_f32);
        write!(formatter, "matrix({a} {b} {c} {d} {} {})", Number(x), Number(y))
    }
}

#[derive(Default)]
pub(super) struct PathData(pub BezPath);

impl Display for PathData {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        for element in self.0.elements() {
            let (command, points) = match *element {
                PathEl::MoveTo(end) => ("M", &[end][..]),
                PathEl::LineTo(end) => ("L", &[end][..]),
                PathEl::QuadTo(control, end) => ("Q", &[control, end][..]),
                PathEl::CurveTo(control1, control2, end) => ("C", &[control1, control2, end][..]),
                PathEl::ClosePath => ("Z", &[][..]),
            };
            formatter.write_str(command)?;
            for (index, point) in points.iter().enumerate() {
                write!(formatter, "{}{} {}", if index == 0 { "" } else { " " }, Number(point.x), Number(point.y))?;
            }
        }
        Ok(())
    }
}

/// Rounds `value` to the precision of SVG viewers. Unlike [`Number`], it keeps the digits of a small value.
pub(super) fn to_finite_f32(value: f64) -> f32 {
    if value.is_nan() { 0.0 } else { (value as f32).clamp(f32::MIN, f32::MAX) + 0.0 }
}
