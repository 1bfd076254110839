//! Recorded drawing. A user-defined graphic draws once into a picture, so its code never runs on the draw thread.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};
use peniko::ImageBrush;

use super::validation::{validate_image, validate_primitive, validate_style};
use crate::spatial::{EMPTY_RECT, PaintBounds, is_drawable, is_empty_rect, map_rect, union_rects};
use crate::{DrawContext, DrawingKit, GlyphRun, Paint, PaintRef, Primitive, Style, StyleRef};

#[derive(Clone, Debug, PartialEq)]
enum Outline {
    Rect(Rect),
    RoundedRect(Rect, f64),
    Ellipse(Rect),
    Polyline(Vec<Point>),
    Polygon(Vec<Point>),
    Path(BezPath),
}

impl Outline {
    fn new(primitive: Primitive<'_>) -> Self {
        match primitive {
            Primitive::Rect(rect) => Self::Rect(rect.abs()),
            Primitive::RoundedRect(rect, radius) => Self::RoundedRect(rect.abs(), radius),
            Primitive::Ellipse(rect) => Self::Ellipse(rect.abs()),
            Primitive::Polyline(points) => Self::Polyline(points.to_vec()),
            Primitive::Polygon(points) => Self::Polygon(points.to_vec()),
            Primitive::Path(path) => Self::Path(path.clone()),
        }
    }

    fn primitive(&self) -> Primitive<'_> {
        match self {
            Self::Rect(rect) => Primitive::Rect(*rect),
            Self::RoundedRect(rect, radius) => Primitive::RoundedRect(*rect, *radius),
            Self::Ellipse(rect) => Primitive::Ellipse(*rect),
            Self::Polyline(points) => Primitive::Polyline(points),
            Self::Polygon(points) => Primitive::Polygon(points),
            Self::Path(path) => Primitive::Path(path),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Operation {
    Shape(Outline, Style),
    Image(Arc<ImageBrush>),
    Glyphs(GlyphRun, Paint),
    PushLayer(Option<Outline>, f32),
    PopLayer,
}

#[derive(Clone, Debug, PartialEq)]
struct Step {
    operation: Operation,
    transform: Affine,
    bounds: Rect,
}

/// A list of drawing calls, made by using it as a [`DrawingKit`].
///
/// Calls with values that are not finite are omitted, and layers that are left open end with the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    steps: Vec<Step>,
    open_layer_count: usize,
    bounds: Rect,
    paint_bounds: PaintBounds,
}

impl Default for Picture {
    fn default() -> Self {
        Self { steps: Vec::new(), open_layer_count: 0, bounds: EMPTY_RECT, paint_bounds: PaintBounds::EMPTY }
    }
}

impl Picture {
    /// A picture of what `draw` draws.
    pub fn record(draw: impl FnOnce(&mut Self)) -> Self {
        let mut picture = Self::default();
        draw(&mut picture);
        picture
    }

    /// Adds a shape in the picture's local coordinates.
    pub fn draw(&mut self, shape: Primitive<'_>, style: &Style) {
        self.shape(shape, style.as_ref(), &DrawContext::new(Affine::IDENTITY, Rect::ZERO));
    }

    /// The bounds of all outlines, without their strokes.
    pub fn bounds(&self) -> Rect {
        if is_empty_rect(self.bounds) { Rect::ZERO } else { self.bounds }
    }

    #[inline]
    pub(crate) fn paint_bounds(&self) -> PaintBounds {
        self.paint_bounds
    }

    /// Replays the calls on `kit`.
    pub fn replay<K: DrawingKit + ?Sized>(&self, context: &DrawContext, kit: &mut K) {
        for step in &self.steps {
            let context =
                DrawContext { transform: context.transform * step.transform, bounds: step.bounds, ..*context };
            let is_transform_drawable = is_drawable(context.transform);
            match &step.operation {
                Operation::PopLayer => kit.pop_layer(),
                Operation::PushLayer(clip, opacity) if is_transform_drawable => {
                    kit.push_layer(clip.as_ref().map(Outline::primitive), *opacity, context.transform);
                }
                Operation::PushLayer(..) => kit.push_layer(None, 0.0, Affine::IDENTITY),
                _ if !is_transform_drawable => {}
                Operation::Shape(outline, style) => kit.shape(outline.primitive(), style.as_ref(), &context),
                Operation::Image(image) => kit.image(image, &context),
                Operation::Glyphs(run, paint) => kit.glyphs(run, paint.as_ref(), &context),
            }
        }
        for _ in 0..self.open_layer_count {
            kit.pop_layer();
        }
    }

    fn push_step(&mut self, operation: Operation, transform: Affine, bounds: Rect, paint_bounds: PaintBounds) {
        if is_drawable(transform) && bounds.is_finite() {
            self.bounds = union_rects(self.bounds, map_rect(transform, bounds));
            self.paint_bounds = self.paint_bounds.union(paint_bounds.transformed(transform));
            self.steps.push(Step { operation, transform, bounds });
        }
    }
}

impl DrawingKit for Picture {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        let owned = style.to_style();
        if validate_primitive(shape).and(validate_style(&owned)).is_ok() {
            let outline = Outline::new(shape);
            let bounds = outline.primitive().bounds();
            self.push_step(
                Operation::Shape(outline, owned),
                context.transform,
                bounds,
                PaintBounds::from_outline(bounds, true, style),
            );
        }
    }

    fn image(&mut self, image: &ImageBrush, context: &DrawContext) {
        if validate_image(image).is_ok() {
            let rect = context.bounds.abs();
            self.push_step(
                Operation::Image(Arc::new(image.clone())),
                context.transform,
                rect,
                PaintBounds::from_rect(rect),
            );
        }
    }

    fn glyphs(&mut self, run: &GlyphRun, paint: PaintRef<'_>, context: &DrawContext) {
        let glyph_bounds = run.glyphs.iter().map(|glyph| map_rect(run.glyph_transform(glyph), glyph.outline.bounds));
        let rect = glyph_bounds.fold(EMPTY_RECT, union_rects);
        self.push_step(
            Operation::Glyphs(run.clone(), paint.to_paint()),
            context.transform,
            rect,
            PaintBounds::from_rect(rect),
        );
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, opacity: f32, transform: Affine) {
        let operation = if clip.is_none_or(|clip| validate_primitive(clip).is_ok()) && !opacity.is_nan() {
            Operation::PushLayer(clip.map(Outline::new), opacity.clamp(0.0, 1.0))
        } else {
            Operation::PushLayer(None, 0.0)
        };
        self.open_layer_count += 1;
        self.steps.push(Step { operation, transform, bounds: Rect::ZERO });
    }

    fn pop_layer(&mut self) {
        if self.open_layer_count > 0 {
            self.open_layer_count -= 1;
            self.steps.push(Step { operation: Operation::PopLayer, transform: Affine::IDENTITY, bounds: Rect::ZERO });
        }
    }
}
