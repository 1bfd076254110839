//! The file format, as types of its own, so that a change to the scene's types cannot change it.
//!
//! A file is flat: entries refer to each other by their index in a list, so nothing here recurses, however deeply
//! groups are nested. Unknown fields are rejected, so an addition to a released version needs a new version.
//!
//! Conversions destructure their source and have no wildcard arms, so a new field or variant in the scene is a compile
//! error here.

/// Declares an enum with the variants of `$scene_type`, and the conversions in both directions.
macro_rules! serde_enum {
    ($name:ident = $scene_type:ty {
        $($(#[$attribute:meta])* $variant:ident $(($value:ident: $type:ty))? $({ $field:ident: $field_type:ty })?),*
    }) => {
        #[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        pub enum $name {
            $($(#[$attribute])* $variant $(($type))? $({ $field: $field_type })?),*
        }

        impl From<$scene_type> for $name {
            fn from(value: $scene_type) -> Self {
                type Source = $scene_type;
                match value {
                    $(Source::$variant $(($value))? $({ $field })? => Self::$variant $(($value))? $({ $field })?),*
                }
            }
        }

        impl From<$name> for $scene_type {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant $(($value))? $({ $field })? => Self::$variant $(($value))? $({ $field })?),*
                }
            }
        }
    };
}

/// Declares a JSON object. Fields under `optional` are omitted while they have their default value.
macro_rules! serde_struct {
    (
        $(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
        $(optional { $($(#[$optional_doc:meta])* $optional:ident: $optional_type:ty,)* })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
            $($(
                $(#[$optional_doc])*
                #[serde(default, skip_serializing_if = "crate::format::is_default")]
                pub $optional: $optional_type,
            )*)?
        }
    };
}

mod image;
mod layout;
mod outline;
mod picture;
mod style;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::image::*;
pub use self::layout::*;
pub use self::outline::*;
pub use self::picture::*;
pub use self::style::*;
pub use self::text::*;

pub const FORMAT_NAME: &str = "relais-stage";

pub type Pair = [f64; 2];
pub type Matrix = [f64; 6];

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Maps NaN to 0 and an infinity to the nearest finite value, since JSON can express neither.
fn clamp_to_finite(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }
}

serde_struct! {
    #[derive(Default)]
    File {
        format: String,
        version: u64,
        /// Children come before their parents, which rules out cycles. The last is the root.
        graphics: Vec<Graphic>,
    }
    optional {
        nodes: Vec<Node>,
        points: Vec<Pair>,
        styles: Vec<Style>,
        pictures: Vec<Vec<PictureStep>>,
        /// Empty in a `Document`, which holds the decoded images instead.
        images: Vec<ImageEntry>,
    }
}

impl File {
    pub fn new() -> Self {
        Self { format: FORMAT_NAME.into(), version: crate::FORMAT_VERSION, ..Self::default() }
    }
}

serde_struct! {
    #[derive(Default)]
    Graphic {
        #[serde(rename = "is")]
        content: Content,
    }
    optional {
        #[serde(rename = "at")]
        position: Pair,
        style: Style,
        shared_style: Option<u32>,
        transform: Option<Box<Matrix>>,
        hidden: bool,
        unpickable: bool,
        locked: bool,
        layer: i32,
        opacity: Option<f32>,
        clip: Option<Box<Outline>>,
        attachment: Option<Box<Attachment>>,
        shared_points: Box<[u32]>,
        layout: Option<Box<Layout>>,
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub enum Content {
    Group(Vec<Child>),
    Instance(Option<Child>),
    Rect(Pair),
    RoundedRect { size: Pair, radius: f64 },
    Ellipse(Pair),
    Line([Pair; 2]),
    Polyline(Vec<Pair>),
    Polygon(Vec<Pair>),
    Path(Vec<Segment>),
    Marker { shape: MarkerShape, size: f64 },
    Image { source: ImageReference, size: Pair },
    Picture { source: u32, size: Pair },
    Arrow(Box<Arrow>),
    Text(Box<Text>),
}

impl Default for Content {
    fn default() -> Self {
        Self::Group(Vec::new())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a child must be an index, or an object with \"graphic\" and the edge's properties")]
pub enum Child {
    Plain(u32),
    Edge(Box<Edge>),
}

serde_struct! {
    #[derive(Default)]
    Edge {
        graphic: u32,
    }
    optional {
        transform: Option<Matrix>,
        fixed_scale: bool,
        fixed_rotation: bool,
        /// Set on all but one of the group edges of a shared graphic. Arrows and labels follow the remaining one.
        #[serde(rename = "again")]
        is_secondary: bool,
        item: LayoutItem,
    }
}

serde_enum! {
    MarkerShape = relais_scene::MarkerShape { #[default] Circle, Square, Diamond, Triangle, Plus, Cross }
}
serde_enum! {
    Tip = relais_scene::Tip { #[default] None, Triangle, Open, Diamond, Dot }
}

serde_struct! {
    Arrow {
        from: End,
        to: End,
        tip_size: f64,
    }
    optional {
        head: Tip,
        tail: Tip,
        gap: f64,
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum End {
    At(Pair),
    Point(u32),
    Graphic(u32),
}

serde_struct! {
    Attachment {
        target: End,
        anchor: Anchor,
        align: Pair,
    }
    optional {
        offset: Pair,
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Anchor {
    Bounds(Pair),
    Along(f64),
}

serde_struct! {
    #[derive(Default)]
    Node {}
    optional {
        name: String,
        graphic: Option<u32>,
        hidden: bool,
        /// A node with a graphic has that graphic's layer.
        layer: i32,
        properties: BTreeMap<String, Value>,
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a property must be a boolean, a number or a string")]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    SpecialFloat { float: SpecialFloat },
    Other { json: serde_json::Value },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum SpecialFloat {
    Infinity,
    MinusInfinity,
    Nan,
    /// A JSON number could express it, but the writer normalizes the sign of zero.
    MinusZero,
}
