//! The stack of clips and opacities.

use relais_scene::kurbo::{Affine, BezPath};
use relais_scene::peniko::color::Rgba8;

use super::blend;
use crate::PixelRect;
use crate::canvas::{Canvas, CanvasMut};

/// The maximum number of layers with their own canvas. Deeper layers clip to their bounds and apply their opacity to
/// each shape separately.
const MAX_OFFSCREEN_LAYERS: usize = 32;

/// What applies to everything drawn in a layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayerState {
    pub scissor: PixelRect,
    pub opacity: f32,
}

impl LayerState {
    /// The opaque pixel and the opacity with which `color` is painted in this layer.
    #[inline(always)]
    pub fn to_solid_paint(self, color: Rgba8) -> (u32, f32) {
        (blend::to_opaque_pixel(color), f32::from(color.a) / 255.0 * self.opacity)
    }
}

/// A layer that is drawn on its own canvas, and composited when it ends.
#[derive(Debug, Default)]
pub(super) struct OffscreenLayer {
    /// Transparent outside `painted_bounds`, and therefore entirely transparent between uses.
    pub canvas: Canvas,
    pub painted_bounds: PixelRect,
    pub clip: BezPath,
    /// From `clip` to the plane. Absent if there is no clip.
    pub clip_transform: Option<Affine>,
    pub opacity: f32,
}

#[derive(Debug, Default)]
pub(super) struct LayerStack {
    /// For each open layer, the state before it, and whether it is an offscreen layer.
    saved_states: Vec<(LayerState, bool)>,
    offscreen_layers: Vec<OffscreenLayer>,
    free_layers: Vec<OffscreenLayer>,
    /// The bounds of what was painted on the base canvas.
    pub painted_bounds: PixelRect,
}

impl LayerStack {
    pub fn is_empty(&self) -> bool {
        self.saved_states.is_empty()
    }

    /// Opens a layer. Returns an offscreen layer if `needs_offscreen` is true and the limit is not reached.
    pub fn push(&mut self, outer_state: LayerState, needs_offscreen: bool) -> Option<&mut OffscreenLayer> {
        let has_offscreen = needs_offscreen && self.offscreen_layers.len() < MAX_OFFSCREEN_LAYERS;
        self.saved_states.push((outer_state, has_offscreen));
        has_offscreen.then(|| self.offscreen_layers.push_mut(self.free_layers.pop().unwrap_or_default()))
    }

    /// Closes a layer. The caller must pass its offscreen layer to [`Self::recycle`].
    pub fn pop(&mut self) -> Option<(LayerState, Option<OffscreenLayer>)> {
        let (outer_state, has_offscreen) = self.saved_states.pop()?;
        Some((outer_state, self.offscreen_layers.pop_if(|_| has_offscreen)))
    }

    pub fn recycle(&mut self, mut layer: OffscreenLayer) {
        layer.canvas.as_mut().fill(std::mem::take(&mut layer.painted_bounds), 0);
        self.free_layers.push(layer);
    }

    /// The canvas to draw `pixels` on.
    #[inline(always)]
    pub fn get_target<'a>(&'a mut self, base: &'a mut CanvasMut<'_>, pixels: PixelRect) -> CanvasMut<'a> {
        match self.offscreen_layers.last_mut() {
            Some(layer) => {
                layer.painted_bounds = layer.painted_bounds.union(pixels);
                layer.canvas.as_mut()
            }
            None => {
                self.painted_bounds = self.painted_bounds.union(pixels);
                base.reborrow()
            }
        }
    }
}
