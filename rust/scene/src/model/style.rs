//! How a shape is filled and stroked.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use kurbo::{Cap, Join, Stroke};
use peniko::color::Rgba8;
use peniko::{Color, Fill, Gradient};

/// The paint of the interior or the outline of a shape.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Paint {
    /// Nothing is drawn, and nothing can be picked.
    #[default]
    None,
    /// One sRGB colour, not premultiplied.
    Solid(Rgba8),
    /// A gradient in the shape's local coordinates, whose origin is its top left corner.
    Gradient(Arc<Gradient>),
}

impl Paint {
    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an alpha, where 255 is opaque.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self::Solid(Rgba8 { r, g, b, a })
    }

    /// `color`, or [`Self::None`] if it is fully transparent, so that it is not picked.
    ///
    /// Colours from Qt and from models are converted with this, since they have no other way to say "no paint".
    pub const fn from_color_or_none(color: Rgba8) -> Self {
        if color.a == 0 { Self::None } else { Self::Solid(color) }
    }

    /// Borrows the paint.
    #[inline]
    pub fn as_ref(&self) -> PaintRef<'_> {
        match self {
            Self::None => PaintRef::None,
            Self::Solid(color) => PaintRef::Solid(*color),
            Self::Gradient(gradient) => PaintRef::Gradient(gradient),
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color.to_rgba8())
    }
}

impl From<Rgba8> for Paint {
    fn from(color: Rgba8) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(Arc::new(gradient))
    }
}

/// A borrowed [`Paint`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PaintRef<'a> {
    /// Nothing is drawn.
    None,
    /// One sRGB colour, not premultiplied.
    Solid(Rgba8),
    /// A gradient in the shape's local coordinates.
    Gradient(&'a Arc<Gradient>),
}

impl PaintRef<'_> {
    /// Whether there is a paint at all. A transparent colour counts as one.
    #[inline]
    pub fn is_some(self) -> bool {
        !matches!(self, Self::None)
    }

    /// Makes an owned paint, which shares the gradient.
    pub fn to_paint(self) -> Paint {
        match self {
            Self::None => Paint::None,
            Self::Solid(color) => Paint::Solid(color),
            Self::Gradient(gradient) => Paint::Gradient(gradient.clone()),
        }
    }
}

/// The geometry of a stroke.
#[derive(Clone, Debug, PartialEq)]
pub struct Pen {
    /// The width. Zero is a hairline: one device pixel at every zoom.
    pub width: f64,
    /// Whether the width and the dashes are in logical pixels, and so do not grow with the zoom.
    pub cosmetic: bool,
    /// How open ends and dashes end.
    pub cap: Cap,
    /// How segments meet.
    pub join: Join,
    /// The maximum miter length, in widths.
    pub miter_limit: f64,
    /// The lengths of dashes and gaps, alternating. Empty for a solid line.
    pub dashes: Vec<f64>,
    /// The offset into the dash pattern at which the line starts.
    pub dash_offset: f64,
}

impl Default for Pen {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Pen {
    /// A solid pen with mitered joins and butt caps, as in SVG.
    pub const fn new(width: f64) -> Self {
        Self {
            width,
            cosmetic: false,
            cap: Cap::Butt,
            join: Join::Miter,
            miter_limit: 4.0,
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }

    /// A pen one device pixel wide at every zoom.
    pub const fn hairline() -> Self {
        Self::new(0.0)
    }

    /// A pen `width` logical pixels wide at every zoom.
    pub fn cosmetic(width: f64) -> Self {
        Self { cosmetic: true, ..Self::new(width) }
    }

    /// Sets the lengths of dashes and gaps.
    #[must_use]
    pub fn with_dashes(self, dashes: impl Into<Vec<f64>>) -> Self {
        Self { dashes: dashes.into(), ..self }
    }

    /// Whether the shape is stroked after it has been transformed to the device.
    #[inline]
    pub fn is_screen_sized(&self) -> bool {
        self.cosmetic || self.width == 0.0
    }

    /// The stroke to apply: in device pixels if [`Self::is_screen_sized`], and otherwise in the shape's units.
    pub fn to_stroke(&self, pixel_ratio: f64) -> Stroke {
        let Self { width, cosmetic: _, cap, join, miter_limit, ref dashes, dash_offset } = *self;
        let unit = if self.is_screen_sized() { pixel_ratio } else { 1.0 };
        Stroke::new(if width == 0.0 { 1.0 } else { width * unit })
            .with_caps(cap)
            .with_join(join)
            .with_miter_limit(miter_limit)
            .with_dashes(dash_offset * unit, dashes.iter().map(|length| length * unit))
    }

    /// How far a join or a cap can extend from the path, in half widths.
    #[inline]
    pub fn stroke_extent(&self) -> f64 {
        let join = if self.join == Join::Miter { self.miter_limit.max(1.0) } else { 1.0 };
        if self.cap == Cap::Square { join.max(SQRT_2) } else { join }
    }
}

/// The appearance of a shape. The fill is drawn first, and the stroke over it. The default draws nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// The paint of the inside. Lines and polylines have no inside.
    pub fill: Paint,
    /// Which parts of a self-intersecting shape are inside.
    pub fill_rule: Fill,
    /// The paint of the outline.
    pub stroke: Paint,
    /// The geometry of the outline.
    pub pen: Pen,
}

impl Style {
    /// A fill with no outline.
    pub fn filled(paint: impl Into<Paint>) -> Self {
        Self { fill: paint.into(), ..Self::default() }
    }

    /// An outline with no fill.
    pub fn stroked(paint: impl Into<Paint>, width: f64) -> Self {
        Self::default().with_stroke(paint, width)
    }

    /// Sets the fill.
    #[must_use]
    pub fn with_fill(self, paint: impl Into<Paint>) -> Self {
        Self { fill: paint.into(), ..self }
    }

    /// Sets the paint and the width of the outline.
    #[must_use]
    pub fn with_stroke(self, paint: impl Into<Paint>, width: f64) -> Self {
        Self { stroke: paint.into(), pen: Pen { width, ..self.pen }, ..self }
    }

    /// Sets the geometry of the outline.
    #[must_use]
    pub fn with_pen(self, pen: Pen) -> Self {
        Self { pen, ..self }
    }

    /// Borrows the style.
    #[inline]
    pub fn as_ref(&self) -> StyleRef<'_> {
        let Self { fill, fill_rule, stroke, pen } = self;
        StyleRef { fill: fill.as_ref(), fill_rule: *fill_rule, stroke: stroke.as_ref(), pen }
    }
}

/// A borrowed [`Style`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StyleRef<'a> {
    /// The paint of the inside.
    pub fill: PaintRef<'a>,
    /// Which parts of a self-intersecting shape are inside.
    pub fill_rule: Fill,
    /// The paint of the outline.
    pub stroke: PaintRef<'a>,
    /// The geometry of the outline.
    pub pen: &'a Pen,
}

impl<'a> StyleRef<'a> {
    /// A fill with no outline.
    pub fn filled(fill: PaintRef<'a>) -> Self {
        static UNUSED: Pen = Pen::new(1.0);
        Self { fill, fill_rule: Fill::NonZero, stroke: PaintRef::None, pen: &UNUSED }
    }

    /// Makes an owned style.
    pub fn to_style(self) -> Style {
        let Self { fill, fill_rule, stroke, pen } = self;
        Style { fill: fill.to_paint(), fill_rule, stroke: stroke.to_paint(), pen: pen.clone() }
    }
}
