//! The kinds of graphic and their geometry. Matches on them are exhaustive, so the compiler lists what a new kind
//! needs.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Size};
use peniko::ImageBrush;

use crate::{Arrow, Picture, Primitive, Text, TextBlock};

/// The form of a [`Geometry::Marker`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkerShape {
    /// A circle.
    #[default]
    Circle,
    /// A square.
    Square,
    /// A square on its corner.
    Diamond,
    /// A triangle that points up.
    Triangle,
    /// A plus sign, which is only stroked.
    Plus,
    /// A diagonal cross, which is only stroked.
    Cross,
}

/// The content of a graphic that is not a group, in its local coordinates.
///
/// The scene keeps the top left corner at (0, 0). Given points that start elsewhere, it shifts them and moves the
/// graphic's position to compensate.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// A rectangle.
    Rect(Size),
    /// A rectangle and the radius of its corners.
    RoundedRect(Size, f64),
    /// An ellipse.
    Ellipse(Size),
    /// A line between two points.
    Line([Point; 2]),
    /// An open sequence of line segments.
    Polyline(Vec<Point>),
    /// A closed sequence of line segments.
    Polygon(Vec<Point>),
    /// A Bézier path.
    Path(Arc<BezPath>),
    /// An axis-aligned symbol, centred on the graphic's position, and its size in logical pixels at every zoom.
    Marker(MarkerShape, f64),
    /// An image, stretched to a size.
    Image(Arc<ImageBrush>, Size),
    /// What a user-defined graphic drew, and its nominal size. The picture may extend beyond that.
    Picture(Arc<Picture>, Size),
    /// Shaped text.
    Text(Arc<TextBlock>),
    /// An arrow. Its position follows from its ends.
    Arrow(Box<Arrow>),
}

/// Which kind of graphic a node is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A rectangle, with or without rounded corners.
    Rect,
    /// An ellipse.
    Ellipse,
    /// A line.
    Line,
    /// A polyline.
    Polyline,
    /// A polygon.
    Polygon,
    /// A Bézier path.
    Path,
    /// A marker.
    Marker,
    /// An image.
    Image,
    /// A user-defined graphic.
    Picture,
    /// Text.
    Text,
    /// An arrow.
    Arrow,
    /// A group of children.
    Group,
    /// Another appearance of one graphic.
    Instance,
}

impl Kind {
    /// Whether the graphic displays other graphics and has no geometry of its own.
    #[inline]
    pub fn is_container(self) -> bool {
        matches!(self, Self::Group | Self::Instance)
    }

    #[inline]
    pub(crate) fn has_vertices(self) -> bool {
        match self {
            Self::Line | Self::Polyline | Self::Polygon => true,
            Self::Rect
            | Self::Ellipse
            | Self::Path
            | Self::Marker
            | Self::Image
            | Self::Picture
            | Self::Text
            | Self::Arrow
            | Self::Group
            | Self::Instance => false,
        }
    }

    /// Whether a graphic of this kind has a size that can be set.
    pub(crate) fn is_resizable(self) -> bool {
        match self {
            Self::Rect
            | Self::Ellipse
            | Self::Line
            | Self::Polyline
            | Self::Polygon
            | Self::Path
            | Self::Image
            | Self::Picture
            | Self::Text => true,
            Self::Marker | Self::Arrow | Self::Group | Self::Instance => false,
        }
    }
}

impl Geometry {
    /// The kind of graphic that has this geometry.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Rect(_) | Self::RoundedRect(..) => Kind::Rect,
            Self::Ellipse(_) => Kind::Ellipse,
            Self::Line(_) => Kind::Line,
            Self::Polyline(_) => Kind::Polyline,
            Self::Polygon(_) => Kind::Polygon,
            Self::Path(_) => Kind::Path,
            Self::Marker(..) => Kind::Marker,
            Self::Image(..) => Kind::Image,
            Self::Picture(..) => Kind::Picture,
            Self::Text(_) => Kind::Text,
            Self::Arrow(_) => Kind::Arrow,
        }
    }

    /// The vertices of a line, a polyline or a polygon.
    pub fn points(&self) -> Option<&[Point]> {
        match self {
            Self::Line(points) => Some(points),
            Self::Polyline(points) | Self::Polygon(points) => Some(points),
            Self::Rect(_)
            | Self::RoundedRect(..)
            | Self::Ellipse(_)
            | Self::Path(_)
            | Self::Marker(..)
            | Self::Image(..)
            | Self::Picture(..)
            | Self::Text(_)
            | Self::Arrow(_) => None,
        }
    }

    /// The inverse of [`Self::points`], or `None` if `kind` cannot have that many vertices.
    pub(crate) fn from_vertices(kind: Kind, points: Vec<Point>) -> Option<Self> {
        match kind {
            Kind::Line => points.try_into().ok().map(Self::Line),
            Kind::Polyline => Some(Self::Polyline(points)),
            Kind::Polygon => Some(Self::Polygon(points)),
            Kind::Rect
            | Kind::Ellipse
            | Kind::Path
            | Kind::Marker
            | Kind::Image
            | Kind::Picture
            | Kind::Text
            | Kind::Arrow
            | Kind::Group
            | Kind::Instance => None,
        }
    }

    /// The outline, for the kinds that have exactly one.
    pub fn outline(&self) -> Option<Primitive<'_>> {
        Some(match self {
            Self::Rect(size) => Primitive::Rect(size.to_rect()),
            Self::RoundedRect(size, radius) => Primitive::RoundedRect(size.to_rect(), *radius),
            Self::Ellipse(size) => Primitive::Ellipse(size.to_rect()),
            Self::Line(points) => Primitive::Polyline(points),
            Self::Polyline(points) => Primitive::Polyline(points),
            Self::Polygon(points) => Primitive::Polygon(points),
            Self::Path(path) => Primitive::Path(path),
            Self::Marker(..) | Self::Image(..) | Self::Picture(..) | Self::Text(_) | Self::Arrow(_) => return None,
        })
    }

    /// Transforms the vertices or the path. Other kinds are not modified.
    fn transform_points(&mut self, transform: Affine) {
        let transform_all = |points: &mut [Point]| {
            for point in points {
                *point = transform * *point;
            }
        };
        match self {
            Self::Line(points) => transform_all(points),
            Self::Polyline(points) | Self::Polygon(points) => transform_all(points),
            Self::Path(path) => Arc::make_mut(path).apply_affine(transform),
            Self::Rect(_)
            | Self::RoundedRect(..)
            | Self::Ellipse(_)
            | Self::Marker(..)
            | Self::Image(..)
            | Self::Picture(..)
            | Self::Text(_)
            | Self::Arrow(_) => {}
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Self::Rect(size) | Self::RoundedRect(size, _) | Self::Ellipse(size) => size.to_rect(),
            Self::Image(_, size) | Self::Picture(_, size) => size.to_rect(),
            Self::Line(points) => Primitive::Polyline(points).bounds(),
            Self::Polyline(points) | Self::Polygon(points) => Primitive::Polyline(points).bounds(),
            Self::Path(path) => Primitive::Path(path).bounds(),
            Self::Text(block) => block.size().to_rect(),
            Self::Marker(..) | Self::Arrow(_) => Rect::ZERO,
        }
    }

    /// The geometry at another size, unless it has none of its own. Points are scaled to fit, and text wraps.
    pub(crate) fn resized(mut self, size: Size) -> Option<Self> {
        let old = self.bounds().size();
        let scale_factor = |new: f64, old: f64| if old > 0.0 { new / old } else { 1.0 };
        match &mut self {
            Self::Rect(stored_size) | Self::RoundedRect(stored_size, _) | Self::Ellipse(stored_size) => {
                *stored_size = size
            }
            Self::Image(_, stored_size) | Self::Picture(_, stored_size) => *stored_size = size,
            Self::Text(_) if size.width == old.width => {}
            Self::Text(block) => return Some(Text { wrap_width: Some(size.width), ..block.text().clone() }.into()),
            Self::Marker(..) | Self::Arrow(_) => return None,
            Self::Line(_) | Self::Polyline(_) | Self::Polygon(_) | Self::Path(_) => self.transform_points(
                Affine::scale_non_uniform(scale_factor(size.width, old.width), scale_factor(size.height, old.height)),
            ),
        }
        Some(self)
    }

    /// Moves the top left corner to (0, 0), and returns the previous bounds.
    #[inline]
    pub(crate) fn normalize(&mut self) -> Rect {
        let bounds = self.bounds();
        let corner = bounds.origin().to_vec2();
        // The extrema of a curve are rounded, and a path that was read back must not be shifted again.
        let rounding_error = if matches!(self, Self::Path(_)) { bounds.size().max_side() * 1e-9 } else { 0.0 };
        if corner.x.abs() <= rounding_error && corner.y.abs() <= rounding_error {
            return bounds.size().to_rect();
        }
        self.transform_points(Affine::translate(-corner));
        if matches!(self, Self::Path(_)) { bounds.with_size(self.bounds().size()) } else { bounds }
    }
}

/// An outline that limits what a graphic draws, in the graphic's local coordinates.
#[derive(Clone, Debug, PartialEq)]
pub enum Clip {
    /// A rectangle.
    Rect(Rect),
    /// The ellipse that fills a rectangle.
    Ellipse(Rect),
    /// The inside of a path, by the non-zero rule.
    Path(Arc<BezPath>),
}

impl Clip {
    /// The outline.
    pub fn primitive(&self) -> Primitive<'_> {
        match self {
            Self::Rect(rect) => Primitive::Rect(rect.abs()),
            Self::Ellipse(rect) => Primitive::Ellipse(rect.abs()),
            Self::Path(path) => Primitive::Path(path),
        }
    }
}

/// What a child inherits from the transforms above an edge. Its position always does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inherit {
    /// Without it, one unit of the child is one logical pixel, as for a handle.
    pub scale: bool,
    /// Without it, the child is not rotated and is never mirrored, as for a label.
    pub rotation: bool,
}

impl Inherit {
    /// The default.
    pub const ALL: Self = Self { scale: true, rotation: true };
    /// Not rotated, and of a fixed size on the screen.
    pub const POSITION_ONLY: Self = Self { scale: false, rotation: false };
}
