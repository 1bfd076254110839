//! Measures what is drawn. The paint bounds of groups cannot be used, because they need not shrink with their content.

use kurbo::{Affine, Rect};
use peniko::ImageBrush;

use crate::spatial::{PaintBounds, map_rect};
use crate::{DrawContext, DrawingKit, GraphicId, Primitive, Result, Scene, StyleRef, TraversalParams};

impl Scene {
    /// The bounds, in pixels, of all that a view of `root` shows at `zoom`, strokes and markers included.
    pub fn drawn_bounds(&mut self, root: GraphicId, zoom: f64) -> Result<Rect> {
        self.storage().resolve(root)?;
        let mut accumulator = BoundsAccumulator { bounds: PaintBounds::EMPTY, open_layers: Vec::new() };
        let view = TraversalParams { transform: Affine::scale(zoom), ..TraversalParams::new(root) };
        self.draw(&view, Rect::new(-1e300, -1e300, 1e300, 1e300), &mut accumulator);
        Ok(if accumulator.bounds.is_empty() { Rect::ZERO } else { accumulator.bounds.rect })
    }
}

struct BoundsAccumulator {
    bounds: PaintBounds,
    /// For each open layer, what was drawn before it, and the bounds of its clip.
    open_layers: Vec<(PaintBounds, Option<Rect>)>,
}

impl BoundsAccumulator {
    fn add(&mut self, bounds: PaintBounds, context: &DrawContext) {
        if !bounds.is_empty() {
            self.bounds = self.bounds.union(PaintBounds::from_rect(bounds.transformed(context.transform).to_rect(1.0)));
        }
    }
}

impl DrawingKit for BoundsAccumulator {
    fn shape(&mut self, shape: Primitive<'_>, style: StyleRef<'_>, context: &DrawContext) {
        let has_corners = matches!(shape, Primitive::Polyline(_) | Primitive::Polygon(_) | Primitive::Path(_));
        self.add(PaintBounds::from_outline(context.bounds, has_corners, style), context);
    }

    fn image(&mut self, _: &ImageBrush, context: &DrawContext) {
        self.add(PaintBounds::from_rect(context.bounds), context);
    }

    fn push_layer(&mut self, clip: Option<Primitive<'_>>, _: f32, transform: Affine) {
        let outer_bounds = std::mem::replace(&mut self.bounds, PaintBounds::EMPTY);
        self.open_layers.push((outer_bounds, clip.map(|clip| map_rect(transform, clip.bounds()))));
    }

    fn pop_layer(&mut self) {
        if let Some((outer_bounds, clip)) = self.open_layers.pop() {
            self.bounds =
                outer_bounds.union(clip.map_or(self.bounds, |clip| self.bounds.clipped(Primitive::Rect(clip))));
        }
    }
}
