//! The input of rendering.

use relais_scene::DrawingKit;
use relais_scene::kurbo::{Affine, Rect};

/// One traversal of a [`Picture`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pass {
    /// From the picture's coordinates to the kit's pixels.
    pub transform: Affine,
    /// Device pixels per logical pixel.
    pub pixel_ratio: f64,
    /// The requested pixels. Content outside may be skipped, and nothing else may depend on this rectangle.
    pub area: Rect,
    /// The maximum number of graphics to visit, if that is lower than the traversal's own limit.
    pub budget: Option<u64>,
}

/// Content that can be drawn on any [`DrawingKit`], such as a snapshot of a scene or a closure.
pub trait Picture {
    /// Draws the content of `pass.area`. Returns false if the budget was exceeded.
    fn draw(&self, kit: &mut dyn DrawingKit, pass: &Pass) -> bool;
}

impl<F: Fn(&mut dyn DrawingKit, &Pass)> Picture for F {
    fn draw(&self, kit: &mut dyn DrawingKit, pass: &Pass) -> bool {
        self(kit, pass);
        true
    }
}
