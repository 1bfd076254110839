//! Text, shaped by parley with the system's fonts. Glyphs are flyweights: each outline is stored once in the process.

mod outlines;
mod shaper;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use kurbo::{Rect, Size};

use crate::error::{InCall, Validation, require, require_length};
use crate::{Geometry, GlyphRun, Paint, Result, Shape, Style};
pub use shaper::register_font;

/// Which font to use. Characters that it lacks come from the system's fallback fonts.
#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    /// A family, or a list as in CSS, such as `Inter, serif`. The system's sans-serif follows the list.
    pub family: Arc<str>,
    /// The size of an em, in the graphic's units.
    pub size: f64,
    /// 400 is regular and 700 is bold.
    pub weight: u16,
    /// Whether the letters slant.
    pub italic: bool,
}

impl Default for Font {
    fn default() -> Self {
        Self::new("sans-serif", 14.0)
    }
}

impl Font {
    /// The regular face of a family.
    pub fn new(family: impl Into<Arc<str>>, size: f64) -> Self {
        Self { family: family.into(), size, weight: 400, italic: false }
    }

    /// The bold face.
    #[must_use]
    pub fn bold(self) -> Self {
        Self { weight: 700, ..self }
    }

    /// The italic face.
    #[must_use]
    pub fn italic(self) -> Self {
        Self { italic: true, ..self }
    }
}

/// The alignment of lines within the width of their text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextAlign {
    /// On the left, or on the right if the text reads from right to left.
    #[default]
    Start,
    /// Opposite to `Start`.
    End,
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
    /// Spaces widen until each wrapped line fills the width.
    Justify,
}

/// Plain text in one font. LF, CRLF and CR each start a new line, and a tab is four spaces.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    /// The characters.
    pub content: String,
    /// The font.
    pub font: Font,
    /// The alignment of the lines.
    pub align: TextAlign,
    /// The width at which lines wrap. Without one, the text is as wide as its longest line.
    pub wrap_width: Option<f64>,
    /// The distance between baselines, in ems. Without one, the font decides.
    pub line_height: Option<f64>,
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        Self::new(content)
    }
}

impl From<String> for Text {
    fn from(content: String) -> Self {
        Self::new(content)
    }
}

impl Text {
    /// Text in the default font.
    pub fn new(content: impl Into<String>) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    /// Sets the font.
    #[must_use]
    pub fn with_font(self, font: Font) -> Self {
        Self { font, ..self }
    }

    /// Sets the alignment of the lines.
    #[must_use]
    pub fn with_align(self, align: TextAlign) -> Self {
        Self { align, ..self }
    }

    /// Sets the width at which lines wrap.
    #[must_use]
    pub fn wrapped(self, width: f64) -> Self {
        Self { wrap_width: Some(width), ..self }
    }

    /// Chooses the glyphs and breaks the lines.
    pub fn shape(self) -> Result<TextBlock> {
        self.validate().in_call("shape")?;
        Ok(TextBlock::new(self))
    }

    pub(crate) fn validate(&self) -> Validation {
        let Self { content: _, ref font, align: _, wrap_width, line_height } = *self;
        require(font.size.is_finite() && font.size > 0.0, "font.size", "finite and greater than 0", font.size)?;
        if let Some(ems) = line_height {
            require(ems > 0.0 && ems <= 1000.0, "line_height", "greater than 0 and at most 1000", ems)?;
        }
        require_length(wrap_width.unwrap_or(0.0), "wrap_width")
    }
}

impl From<Text> for Geometry {
    fn from(text: Text) -> Self {
        Self::Text(Arc::new(TextBlock::new(text)))
    }
}

impl Shape {
    /// Black text, by its top left corner. It is drawn with its fill, and picked by its box.
    pub fn text(x: f64, y: f64, text: impl Into<Text>) -> Self {
        Self::new(text.into().into()).with_style(Style::filled(Paint::rgb(0, 0, 0))).translated((x, y))
    }
}

/// Shaped text, with its top left corner at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextBlock {
    text: Text,
    run: GlyphRun,
    size: Size,
    paint_bounds: Rect,
    baseline: f64,
    line_count: usize,
    missing_glyph_count: usize,
}

impl TextBlock {
    /// Text that is not valid is left unshaped, for the scene to reject.
    pub(crate) fn new(text: Text) -> Self {
        if text.validate().is_ok() { shaper::shape(text) } else { Self { text, ..Self::default() } }
    }

    /// The text that was shaped.
    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The glyphs that draw something, line by line and from left to right.
    pub fn run(&self) -> &GlyphRun {
        &self.run
    }

    /// The size of the box of lines, by which text is laid out and picked. Empty text is one line high.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The box of lines, together with whatever accents and slanted letters draw outside it.
    pub fn paint_bounds(&self) -> Rect {
        self.paint_bounds
    }

    /// The distance from the top to the first baseline.
    pub fn baseline(&self) -> f64 {
        self.baseline
    }

    /// How many lines there are.
    pub fn line_count(&self) -> usize {
        self.line_count
    }

    /// How many characters no font has. They show as boxes.
    pub fn missing_glyphs(&self) -> usize {
        self.missing_glyph_count
    }
}
