//! The camera of a view.

use kurbo::{Affine, Point, Rect, Size, Vec2};

use crate::Result;
use crate::error::{InCall, require, require_finite};

/// Pan, zoom and rotation: from the world to a view's logical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world at the view's top left corner.
    pub origin: Point,
    /// Logical pixels per world unit.
    pub zoom: f64,
    /// How far the world is rotated clockwise, in radians.
    pub rotation: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { origin: Point::ZERO, zoom: 1.0, rotation: 0.0 }
    }
}

/// Skips the trigonometry for an unrotated camera, since every pointer event needs this.
#[inline]
fn make_rotation(radians: f64) -> Affine {
    if radians == 0.0 { Affine::IDENTITY } else { Affine::rotate(radians) }
}

impl Camera {
    #[inline]
    fn linear_transform(&self) -> Affine {
        make_rotation(self.rotation) * Affine::scale(self.zoom)
    }

    /// From the world to the view.
    #[inline]
    pub fn transform(&self) -> Affine {
        self.linear_transform().pre_translate(-self.origin.to_vec2())
    }

    /// Where a point of the world is in the view.
    pub fn to_view(&self, world: Point) -> Point {
        self.linear_transform() * (world - self.origin).to_point()
    }

    /// Which point of the world is at a point of the view.
    #[inline]
    pub fn to_world(&self, view: Point) -> Point {
        self.origin + (make_rotation(-self.rotation) * view).to_vec2() / self.zoom
    }

    /// The camera that shows `world` at `view`, with the same zoom and rotation.
    #[must_use]
    pub fn showing(self, world: Point, view: Point) -> Self {
        let offset = Self { origin: Point::ZERO, ..self }.to_world(view).to_vec2();
        Self { origin: world - offset, ..self }
    }

    /// The camera after the content has been dragged by `offset` logical pixels.
    #[must_use]
    pub fn panned(self, offset: Vec2) -> Self {
        self.showing(self.origin, offset.to_point())
    }

    /// The camera with its zoom multiplied, and the point under `pivot` in the view fixed.
    #[must_use]
    pub fn zoomed(self, factor: f64, pivot: Point) -> Self {
        Self { zoom: self.zoom * factor, ..self }.showing(self.to_world(pivot), pivot)
    }

    /// The camera rotated by `radians` more, with the point under `pivot` in the view fixed.
    #[must_use]
    pub fn rotated(self, radians: f64, pivot: Point) -> Self {
        Self { rotation: self.rotation + radians, ..self }.showing(self.to_world(pivot), pivot)
    }

    /// The camera that centres `world` in a view, as large as `margin` logical pixels on each side allow.
    ///
    /// The rotation is kept. So is the zoom, if `world` is a single point or the margins fill the view.
    #[must_use]
    pub fn fitted(self, world: Rect, view: Size, margin: f64) -> Self {
        let rotated_size = Affine::rotate(self.rotation).transform_rect_bbox(world.abs().size().to_rect()).size();
        let zoom =
            ((view.width - 2.0 * margin) / rotated_size.width).min((view.height - 2.0 * margin) / rotated_size.height);
        let zoom = if zoom.is_finite() && zoom > 0.0 { zoom } else { self.zoom };
        Self { zoom, ..self }.showing(world.center(), view.to_rect().center())
    }

    /// Rejects a camera whose transform is not finite and invertible.
    pub fn validate(&self) -> Result<()> {
        let Self { origin, zoom, rotation } = *self;
        require(zoom > 0.0 && (zoom * zoom).is_normal(), "zoom", "finite and greater than 0", zoom)
            .and_then(|()| require_finite(rotation.is_finite(), "rotation", rotation))
            .and_then(|()| require(self.transform().is_finite(), "origin", "finite after zooming", origin))
            .in_call("set_camera")
    }
}
