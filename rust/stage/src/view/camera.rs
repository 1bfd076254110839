//! The camera of a view.

use relais_scene::kurbo::{Point, Rect, Vec2};
use relais_scene::{Camera, CameraId};

use crate::{Result, View};

impl View {
    /// Its pan, zoom and rotation.
    pub fn camera(&self) -> Camera {
        self.0.camera.get()
    }

    /// Pans, zooms and rotates.
    pub fn set_camera(&self, camera: Camera) -> Result {
        camera.validate()?;
        let stage = self.stage()?;
        self.0.early_fit.take();
        if let Some(id) = self.0.versioned_camera.get() {
            stage.with_scene(|scene| scene.set_camera(id, camera))?;
        }
        if self.0.camera.replace(camera) != camera {
            self.request_present();
        }
        Ok(())
    }

    /// The camera as a versioned object, for other objects to depend on. From the first call on, each move of the
    /// camera also moves the stage's clock.
    pub fn camera_id(&self) -> Result<CameraId> {
        let add = || self.stage()?.with_scene(|scene| scene.add_camera(self.camera()));
        let id = self.0.versioned_camera.get().map_or_else(add, Ok)?;
        self.0.versioned_camera.set(Some(id));
        Ok(id)
    }

    /// Pans by `offset`, in logical pixels.
    pub fn pan_by(&self, offset: impl Into<Vec2>) -> Result {
        self.set_camera(self.camera().panned(offset.into()))
    }

    /// Multiplies the zoom, and keeps the world point under `pivot` fixed.
    pub fn zoom_by(&self, factor: f64, pivot: impl Into<Point>) -> Result {
        self.set_camera(self.camera().zoomed(factor, pivot.into()))
    }

    /// Rotates the view's content clockwise about `pivot`.
    pub fn rotate_by(&self, radians: f64, pivot: impl Into<Point>) -> Result {
        self.set_camera(self.camera().rotated(radians, pivot.into()))
    }

    /// Pans so that the point `world` is at the centre of the view.
    pub fn center_on(&self, world: impl Into<Point>) -> Result {
        self.set_camera(self.camera().showing(world.into(), self.size().to_rect().center()))
    }

    /// Centres a rectangle of the world, as large as `margin` on each side allows.
    ///
    /// The fit is repeated on each change of size until the first frame, so it can be requested before a window is laid out.
    pub fn fit_rect(&self, world: Rect, margin: f64) -> Result {
        self.set_camera(self.camera().fitted(world, self.size(), margin))?;
        self.0.early_fit.set(self.awaits_first_frame().then_some((world, margin)));
        Ok(())
    }

    /// Fits all that the view shows.
    pub fn fit(&self, margin: f64) -> Result {
        self.fit_rect(self.root().bounds()?, margin)
    }
}
