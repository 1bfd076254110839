//! Paints and pens.

use relais_scene::peniko::color::{self, ColorSpaceTag, DynamicColor, Rgba8};
use relais_scene::peniko::{
    self, ColorStop, GradientKind, LinearGradientPosition, RadialGradientPosition, SweepGradientPosition,
};
use relais_scene::{PaintRef, StyleRef, kurbo};
use serde::de::{self, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Pair, clamp_to_finite, from_pair, to_pair};

serde_enum! {
    FillRule = peniko::Fill { #[default] NonZero, EvenOdd }
}
serde_enum! {
    Cap = kurbo::Cap { #[default] Butt, Square, Round }
}
serde_enum! {
    Join = kurbo::Join { #[default] Miter, Bevel, Round }
}
serde_enum! {
    Extend = peniko::Extend { #[default] Pad, Repeat, Reflect }
}
serde_enum! {
    AlphaSpace = peniko::InterpolationAlphaSpace { #[default] Premultiplied, Unpremultiplied }
}

serde_struct! {
    #[derive(Default)]
    Style {}
    optional {
        fill: Option<Paint>,
        fill_rule: FillRule,
        stroke: Option<Paint>,
        pen: Option<Box<Pen>>,
    }
}

serde_struct! {
    Pen {
        width: f64,
    }
    optional {
        cosmetic: bool,
        cap: Cap,
        join: Join,
        miter_limit: Option<f64>,
        dashes: Vec<f64>,
        dash_offset: f64,
    }
}

const DEFAULT_WIDTH: f64 = 1.0;
const DEFAULT_MITER_LIMIT: f64 = 4.0;

impl Default for Pen {
    fn default() -> Self {
        Self {
            width: DEFAULT_WIDTH,
            cosmetic: false,
            cap: Cap::default(),
            join: Join::default(),
            miter_limit: None,
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }
}

impl From<StyleRef<'_>> for Style {
    fn from(StyleRef { fill, fill_rule, stroke, pen }: StyleRef<'_>) -> Self {
        let relais_scene::Pen { width, cosmetic, cap, join, miter_limit, dashes, dash_offset } = pen.clone();
        let miter_limit = Some(miter_limit).filter(|limit| *limit != DEFAULT_MITER_LIMIT);
        let pen = Pen { width, cosmetic, cap: cap.into(), join: join.into(), miter_limit, dashes, dash_offset };
        let pen = (pen != Pen::default()).then(|| Box::new(pen));
        Self { fill: Paint::from_scene(fill), fill_rule: fill_rule.into(), stroke: Paint::from_scene(stroke), pen }
    }
}

impl From<&Style> for relais_scene::Style {
    fn from(Style { fill, fill_rule, stroke, pen }: &Style) -> Self {
        let Pen { width, cosmetic, cap, join, miter_limit, dashes, dash_offset } =
            pen.as_deref().cloned().unwrap_or_default();
        let miter_limit = miter_limit.unwrap_or(DEFAULT_MITER_LIMIT);
        let to_scene_paint = |paint: &Option<Paint>| match paint {
            None => relais_scene::Paint::None,
            Some(Paint::Solid(color)) => (*color).into(),
            Some(Paint::Gradient(gradient)) => peniko::Gradient::from(&**gradient).into(),
        };
        let pen =
            relais_scene::Pen { width, cosmetic, cap: cap.into(), join: join.into(), miter_limit, dashes, dash_offset };
        Self { fill: to_scene_paint(fill), fill_rule: (*fill_rule).into(), stroke: to_scene_paint(stroke), pen }
    }
}

/// `"#rrggbb"`, `"#rrggbbaa"` or a gradient.
#[derive(Clone, PartialEq)]
pub enum Paint {
    Solid(Rgba8),
    Gradient(Box<Gradient>),
}

impl Paint {
    fn from_scene(paint: PaintRef<'_>) -> Option<Self> {
        match paint {
            PaintRef::None => None,
            PaintRef::Solid(color) => Some(Self::Solid(color)),
            PaintRef::Gradient(gradient) => Some(Self::Gradient(Box::new((&**gradient).into()))),
        }
    }
}

impl Serialize for Paint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Solid(color) => serializer.collect_str(&format_args!("{color:x}")),
            Self::Gradient(gradient) => gradient.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Paint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PaintVisitor)
    }
}

struct PaintVisitor;

impl<'de> de::Visitor<'de> for PaintVisitor {
    type Value = Paint;

    fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("a colour such as \"#ff8000\", or a gradient")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Paint, E> {
        let color = color::parse_color(text).map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))?;
        Ok(Paint::Solid(color.to_alpha_color::<color::Srgb>().to_rgba8()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Paint, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(map)).map(Paint::Gradient)
    }
}

serde_struct! {
    Gradient {
        #[serde(rename = "form")]
        kind: GradientShape,
        stops: Vec<Stop>,
    }
    optional {
        extend: Extend,
        space: Space,
        hue: Hue,
        alpha: AlphaSpace,
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub enum GradientShape {
    Linear { from: Pair, to: Pair },
    Radial { from: Pair, to: Pair, radii: [f32; 2] },
    Sweep { center: Pair, angles: [f32; 2] },
}

serde_struct! {
    Stop {
        offset: f32,
        color: [f32; 4],
    }
    optional {
        space: Space,
        /// The components that are `none`, as in CSS.
        missing: [bool; 4],
    }
}

/// As `serde_enum!`, for a `#[non_exhaustive]` enum of another crate. Unknown variants become the first one.
macro_rules! non_exhaustive_serde_enum {
    ($name:ident = $scene_type:ty { $default:ident, $($variant:ident),* }) => {
        #[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub enum $name {
            #[default]
            $default,
            $($variant),*
        }

        impl $name {
            fn from_scene(value: $scene_type) -> Self {
                match value {
                    $(<$scene_type>::$variant => Self::$variant,)*
                    _ => Self::$default,
                }
            }

            fn to_scene(self) -> $scene_type {
                match self {
                    Self::$default => <$scene_type>::$default,
                    $(Self::$variant => <$scene_type>::$variant),*
                }
            }
        }
    };
}

non_exhaustive_serde_enum! {
    Hue = color::HueDirection { Shorter, Longer, Increasing, Decreasing }
}
non_exhaustive_serde_enum! {
    Space = ColorSpaceTag {
        Srgb, LinearSrgb, Lab, Lch, Hsl, Hwb, Oklab, Oklch, DisplayP3, A98Rgb, ProphotoRgb, Rec2020, Aces2065_1, AcesCg,
        XyzD50, XyzD65
    }
}

impl From<&ColorStop> for Stop {
    fn from(&ColorStop { offset, color: DynamicColor { cs, flags, components } }: &ColorStop) -> Self {
        Self {
            offset,
            color: components.map(clamp_to_finite),
            space: Space::from_scene(cs),
            missing: std::array::from_fn(|index| flags.missing().contains(index)),
        }
    }
}

impl From<&Stop> for ColorStop {
    fn from(&Stop { offset, color, space, missing }: &Stop) -> Self {
        let mut missing_components = color::Missing::default();
        for index in (0..missing.len()).filter(|index| missing[*index]) {
            missing_components.insert(index);
        }
        let flags = color::Flags::from_missing(missing_components);
        Self { offset, color: DynamicColor { cs: space.to_scene(), flags, components: color } }
    }
}

impl From<&peniko::Gradient> for Gradient {
    fn from(gradient: &peniko::Gradient) -> Self {
        let peniko::Gradient { kind, extend, interpolation_cs, hue_direction, interpolation_alpha_space, stops } =
            gradient;
        let kind = match *kind {
            GradientKind::Linear(LinearGradientPosition { start, end }) => {
                GradientShape::Linear { from: to_pair(start), to: to_pair(end) }
            }
            GradientKind::Radial(RadialGradientPosition { start_center, start_radius, end_center, end_radius }) => {
                let radii = [start_radius, end_radius];
                GradientShape::Radial { from: to_pair(start_center), to: to_pair(end_center), radii }
            }
            GradientKind::Sweep(SweepGradientPosition { center, start_angle, end_angle }) => {
                GradientShape::Sweep { center: to_pair(center), angles: [start_angle, end_angle] }
            }
        };
        Self {
            kind,
            stops: stops.iter().map(Stop::from).collect(),
            extend: (*extend).into(),
            space: Space::from_scene(*interpolation_cs),
            hue: Hue::from_scene(*hue_direction),
            alpha: (*interpolation_alpha_space).into(),
        }
    }
}

impl From<&Gradient> for peniko::Gradient {
    fn from(Gradient { kind, stops, extend, space, hue, alpha }: &Gradient) -> Self {
        let kind = match *kind {
            GradientShape::Linear { from, to } => {
                GradientKind::Linear(LinearGradientPosition { start: from_pair(from), end: from_pair(to) })
            }
            GradientShape::Radial { from, to, radii: [start_radius, end_radius] } => {
                GradientKind::Radial(RadialGradientPosition {
                    start_center: from_pair(from),
                    start_radius,
                    end_center: from_pair(to),
                    end_radius,
                })
            }
            GradientShape::Sweep { center, angles: [start_angle, end_angle] } => {
                GradientKind::Sweep(SweepGradientPosition { center: from_pair(center), start_angle, end_angle })
            }
        };
        Self {
            kind,
            extend: (*extend).into(),
            interpolation_cs: space.to_scene(),
            hue_direction: hue.to_scene(),
            interpolation_alpha_space: (*alpha).into(),
            stops: peniko::ColorStops(stops.iter().map(ColorStop::from).collect()),
        }
    }
}
