//! The drawing calls of each kind of shape. Picking receives the same calls, so it finds exactly what is drawn.

use kurbo::{Affine, BezPath, Point};

use crate::spatial::square_around;
use crate::storage::{GeometryData, Record, Store};
use crate::{DrawContext, DrawingKit, MarkerShape, PaintRef, Primitive, StyleRef};

impl Store {
    #[inline]
    pub fn draw_shape<K: DrawingKit + ?Sized>(&self, record: &Record, context: &DrawContext, kit: &mut K) {
        let mut style = self.style_of(record);
        if let Some(primitive) = self.primitive_of(record) {
            if matches!(primitive, Primitive::Polyline(_)) {
                style.fill = PaintRef::None;
            }
            return kit.shape(primitive, style, context);
        }
        match &self.extension_of(record).geometry {
            GeometryData::Arrow(arrow, ends) => arrow.draw(*ends, style, context, kit),
            GeometryData::Marker(shape, size) => draw_marker(*shape, size / 2.0, style, context, kit),
            GeometryData::Text(block) => {
                if style.fill.is_some() {
                    kit.glyphs(block.run(), style.fill, context);
                }
            }
            GeometryData::Image(image) => kit.image(image, context),
            GeometryData::Picture(picture) => picture.replay(context, kit),
            // These are primitives, or draw nothing themselves.
            GeometryData::None
            | GeometryData::PooledPoints(_)
            | GeometryData::Points(_)
            | GeometryData::CornerRadius(_)
            | GeometryData::Path(_)
            | GeometryData::Group(_) => {}
        }
    }
}

fn draw_marker<K: DrawingKit + ?Sized>(
    shape: MarkerShape,
    radius: f64,
    style: StyleRef<'_>,
    context: &DrawContext,
    kit: &mut K,
) {
    let transform = Affine::scale(context.pixel_ratio).with_translation(context.transform.translation());
    let context = &DrawContext { transform, bounds: square_around(Point::ZERO, radius), ..*context };
    let mut draw_polygon = |corners: &[Point]| kit.shape(Primitive::Polygon(corners), style, context);
    match shape {
        MarkerShape::Diamond => {
            draw_polygon(&[(0.0, -radius), (radius, 0.0), (0.0, radius), (-radius, 0.0)].map(Point::from))
        }
        MarkerShape::Triangle => draw_polygon(&[(0.0, -radius), (radius, radius), (-radius, radius)].map(Point::from)),
        MarkerShape::Circle => kit.shape(Primitive::Ellipse(context.bounds), style, context),
        MarkerShape::Square => kit.shape(Primitive::Rect(context.bounds), style, context),
        MarkerShape::Plus | MarkerShape::Cross => {
            let slant = if shape == MarkerShape::Cross { radius } else { 0.0 };
            let mut path = BezPath::new();
            for (x, y) in [(radius, slant), (-slant, radius)] {
                path.move_to((-x, -y));
                path.line_to((x, y));
            }
            kit.shape(Primitive::Path(&path), StyleRef { fill: PaintRef::None, ..style }, context);
        }
    }
}
