//! The roles of a row, and their values.

use std::hash::{Hash, Hasher};

use relais_scene::Paint;
use relais_scene::kurbo::Point;
use relais_scene::peniko::color::Rgba8;

macro_rules! roles {
    ($($(#[$doc:meta])* $role:ident $name:literal,)*) => {
        /// A property of a shape that a row can provide. A model may have any subset of the roles.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Role {
            $($(#[$doc])* $role,)*
        }

        impl Role {
            /// Every role, in the order of the discriminants.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$role),*];

            /// The name of the role in a Qt model.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$role => $name,)*
                }
            }
        }
    };
}

roles! {
    /// Text: `rect`, `ellipse`, `marker`, `line`, `polyline`, `polygon` or `text`.
    Shape "shape",
    /// A number: the left edge, or a marker's centre.
    X "x",
    /// A number: the top edge, or a marker's centre.
    Y "y",
    /// A number: the width of a rectangle or an ellipse, or a marker's size in logical pixels.
    Width "width",
    /// A number: the height of a rectangle or an ellipse.
    Height "height",
    /// A number: clockwise degrees about the shape's position.
    Rotation "rotation",
    /// Points: the vertices of a line, a polyline or a polygon, for which the position and the rotation are unused.
    Points "points",
    /// Text: the content of a text shape.
    Text "text",
    /// A colour.
    Fill "fill",
    /// A colour.
    Stroke "stroke",
    /// A number.
    StrokeWidth "strokeWidth",
    /// A number from 0 to 1.
    Opacity "opacity",
    /// An integer.
    Layer "layer",
    /// A flag.
    Visible "visible",
    /// A flag.
    Locked "locked",
}

/// The value of one role in one row.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// A number.
    Number(f64),
    /// A flag.
    Flag(bool),
    /// Text.
    Text(String),
    /// A colour. A fully transparent one paints nothing.
    Color(Rgba8),
    /// Points.
    Points(Vec<Point>),
}

impl Cell {
    /// Whether this value of a row results in `shape_value`, allowing for the precision of a shape's property.
    pub(super) fn results_in(&self, role: Role, shape_value: &Self) -> bool {
        let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-12 * a.abs().max(b.abs()).max(1.0) && a.is_finite();
        match (role, self, shape_value) {
            (Role::Rotation, Self::Number(a), Self::Number(b)) => ((a - b).to_radians() / 2.0).sin().abs() < 1e-10,
            (Role::Opacity, Self::Number(a), Self::Number(b)) => (a.clamp(0.0, 1.0) - b).abs() < 1e-6,
            (Role::Layer, Self::Number(a), Self::Number(b)) => *a as i32 == *b as i32,
            (_, Self::Number(a), Self::Number(b)) => is_close(*a, *b),
            (_, Self::Color(a), Self::Color(b)) => Paint::from_color_or_none(*a) == Paint::from_color_or_none(*b),
            (_, Self::Points(a), Self::Points(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_close(a.x, b.x) && is_close(a.y, b.y))
            }
            _ => self == shape_value,
        }
    }

    /// Feeds the exact value to `hasher`.
    pub(super) fn write_hash(&self, hasher: &mut impl Hasher) {
        match self {
            Self::Number(number) => number.to_bits().hash(hasher),
            Self::Flag(flag) => flag.hash(hasher),
            Self::Text(text) => text.hash(hasher),
            Self::Color(color) => color.to_u32().hash(hasher),
            Self::Points(points) => {
                for point in points {
                    (point.x.to_bits(), point.y.to_bits()).hash(hasher);
                }
            }
        }
    }
}

/// A set of [`Role`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct RoleSet(u32);

impl RoleSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << Role::ALL.len()) - 1);
    pub const POSITION: Self = Self(1 << Role::X as u32 | 1 << Role::Y as u32);

    pub fn contains(self, role: Role) -> bool {
        self.0 & 1 << role as u32 != 0
    }

    pub fn contains_any(self, roles: &[Role]) -> bool {
        roles.iter().any(|role| self.contains(*role))
    }

    pub fn insert(&mut self, role: Role) {
        self.0 |= 1 << role as u32;
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Role> {
        Role::ALL.into_iter().filter(move |role| self.contains(*role))
    }
}

impl FromIterator<Role> for RoleSet {
    fn from_iter<I: IntoIterator<Item = Role>>(roles: I) -> Self {
        Self(roles.into_iter().fold(0, |bits, role| bits | 1 << role as u32))
    }
}
