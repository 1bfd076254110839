//! The description of a graphic that is to be added.

use std::sync::Arc;

use kurbo::{BezPath, Point, Size, Vec2};
use peniko::ImageBrush;

use crate::{Arrow, End, Geometry, MarkerShape, Paint, Pen, Picture, Style};

/// All that is needed to add a graphic. A new shape has a black outline one unit wide, and no fill.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// Its geometry.
    pub geometry: Geometry,
    /// The position of the origin of `geometry` in the parent.
    pub position: Point,
    /// Its style.
    pub style: Style,
}

impl Shape {
    /// A shape whose geometry is in the parent's coordinates.
    #[inline]
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, position: Point::ZERO, style: Style::stroked(Paint::rgb(0, 0, 0), 1.0) }
    }

    /// A rectangle, by its top left corner and size.
    pub fn rect(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(Geometry::Rect(Size::new(width, height))).translated((x, y))
    }

    /// An ellipse, by the top left corner and size of its bounds.
    pub fn ellipse(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(Geometry::Ellipse(Size::new(width, height))).translated((x, y))
    }

    /// A line.
    pub fn line(from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self::new(Geometry::Line([from.into(), to.into()]))
    }

    /// An open sequence of line segments.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Geometry::Polyline(points.into_iter().map(Into::into).collect()))
    }

    /// A closed sequence of line segments.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::new(Geometry::Polygon(points.into_iter().map(Into::into).collect()))
    }

    /// A Bézier path.
    pub fn path(path: impl Into<Arc<BezPath>>) -> Self {
        Self::new(Geometry::Path(path.into()))
    }

    /// A symbol that is `size` logical pixels wide at every zoom.
    pub fn marker(center: impl Into<Point>, shape: MarkerShape, size: f64) -> Self {
        Self::new(Geometry::Marker(shape, size)).translated(center.into().to_vec2())
    }

    /// An image with one unit for each pixel.
    pub fn image(x: f64, y: f64, image: impl Into<ImageBrush>) -> Self {
        let image = image.into();
        let size = Size::new(image.image.width.into(), image.image.height.into());
        Self::new(Geometry::Image(Arc::new(image), size)).translated((x, y))
    }

    /// A user-defined graphic, as large as what it drew.
    pub fn picture(x: f64, y: f64, picture: Picture) -> Self {
        let bounds = picture.bounds();
        let size = Size::new(bounds.x1.max(0.0), bounds.y1.max(0.0));
        Self::new(Geometry::Picture(Arc::new(picture), size)).translated((x, y))
    }

    /// An arrow between graphics, shared points or fixed points.
    pub fn arrow(from: impl Into<End>, to: impl Into<End>) -> Self {
        Self::new(Geometry::Arrow(Box::new(Arrow::new(from, to))))
    }

    /// Moves the shape.
    #[must_use]
    pub fn translated(self, offset: impl Into<Vec2>) -> Self {
        Self { position: self.position + offset.into(), ..self }
    }

    /// Replaces the whole style.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets the fill, and keeps the outline.
    #[must_use]
    pub fn with_fill(self, paint: impl Into<Paint>) -> Self {
        Self { style: self.style.with_fill(paint), ..self }
    }

    /// Sets the paint and the width of the outline.
    #[must_use]
    pub fn with_stroke(self, paint: impl Into<Paint>, width: f64) -> Self {
        Self { style: self.style.with_stroke(paint, width), ..self }
    }

    /// Sets the geometry of the outline.
    #[must_use]
    pub fn with_pen(self, pen: Pen) -> Self {
        Self { style: self.style.with_pen(pen), ..self }
    }
}
