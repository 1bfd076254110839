//! Points, styles and cameras: versioned objects that many graphics or views can use.

use kurbo::Point;
use relais_versions::ObjectId;

use super::operation::{Edit, Property, StyleSource};
use crate::error::{InCall, require_finite};
use crate::model::validation::validate_style;
use crate::passes::Change;
use crate::storage::SharedValue;
use crate::{Camera, CameraId, GraphicId, PointId, Result, Scene, Style, StyleId, tags};

impl Scene {
    /// Creates a shared point.
    pub fn add_point(&mut self, position: impl Into<Point>) -> Result<PointId> {
        let position = position.into();
        require_finite(position.is_finite(), "position", position).in_call("add_point")?;
        let object = self.versions_mut().insert(tags::POINT);
        self.storage.write_shared_value(object, SharedValue::Point(position));
        Ok(PointId(object))
    }

    /// The position of a shared point.
    pub fn point(&self, point: PointId) -> Result<Point> {
        self.storage.shared_point(point)
    }

    /// Moves a shared point, and with it all that follows it.
    pub fn set_point(&mut self, point: PointId, position: impl Into<Point>) -> Result<()> {
        let position = position.into();
        require_finite(position.is_finite(), "position", position).in_call("set_point")?;
        self.commit_edit(Edit::SharedPoint(point, position))
    }

    /// Lets a shared point be freed as soon as no graphic and no journal uses it.
    pub fn release_point(&mut self, point: PointId) {
        self.release_shared_object(point.object());
    }

    /// Creates a shared style.
    pub fn add_style(&mut self, style: Style) -> Result<StyleId> {
        validate_style(&style).in_call("add_style")?;
        let id = StyleId(self.versions_mut().insert(tags::STYLE));
        self.storage.write_shared_style(id, style);
        Ok(id)
    }

    /// The value of a shared style.
    pub fn shared_style(&self, style: StyleId) -> Result<&Style> {
        self.storage.shared_style(style)
    }

    /// Changes a shared style, and with it all the shapes that use it.
    pub fn set_shared_style(&mut self, style: StyleId, value: Style) -> Result<()> {
        validate_style(&value).in_call("set_shared_style")?;
        self.commit_edit(Edit::SharedStyle(style, Box::new(value)))
    }

    /// Makes a shape use a shared style, until it is given [one of its own](Self::set_style).
    pub fn use_style(&mut self, graphic: GraphicId, style: StyleId) -> Result<()> {
        self.set_property(graphic, Property::Style(StyleSource::Shared(style))).in_call("use_style")
    }

    /// The shared style that a shape uses.
    pub fn used_style(&self, graphic: GraphicId) -> Result<Option<StyleId>> {
        Ok(self.storage.shared_style_id(self.storage.resolve(graphic)?))
    }

    /// Lets a shared style be freed as soon as no shape and no journal uses it.
    pub fn release_shared_style(&mut self, style: StyleId) {
        self.release_shared_object(style.object());
    }

    /// Creates a versioned camera.
    pub fn add_camera(&mut self, camera: Camera) -> Result<CameraId> {
        camera.validate().in_call("add_camera")?;
        let object = self.versions_mut().insert(tags::CAMERA);
        self.storage.write_shared_value(object, SharedValue::Camera(camera));
        Ok(CameraId(object))
    }

    /// The value of a camera.
    pub fn camera(&self, camera: CameraId) -> Result<Camera> {
        self.storage.camera(camera)
    }

    /// Changes a camera. Journals do not record this.
    pub fn set_camera(&mut self, camera: CameraId, value: Camera) -> Result<()> {
        value.validate()?;
        if self.camera(camera)? != value {
            self.versions_mut().touch(camera.object())?;
            self.storage.write_shared_value(camera.object(), SharedValue::Camera(value));
        }
        Ok(())
    }

    /// Frees a camera.
    pub fn release_camera(&mut self, camera: CameraId) {
        self.release_shared_object(camera.object());
    }

    fn release_shared_object(&mut self, object: ObjectId) {
        self.storage.release_shared(object);
        self.free_unreferenced();
    }

    /// Returns the previous position.
    pub(super) fn write_shared_point(&mut self, point: PointId, position: Point) -> Result<Point> {
        let old_position = self.point(point)?;
        if old_position != position {
            self.versions_mut().touch(point.object())?;
            let update = self.begin_baseline_update(self.storage.shared_users(point.object()));
            self.invalidate(Change::SharedPoint(point));
            self.storage.write_shared_value(point.object(), SharedValue::Point(position));
            self.finish_baseline_update(update);
        }
        Ok(old_position)
    }

    /// Returns the previous value.
    pub(super) fn write_shared_style(&mut self, style: StyleId, value: Style) -> Result<Style> {
        let old_value = self.shared_style(style)?.clone();
        if old_value != value {
            self.versions_mut().touch(style.object())?;
            let update = self.begin_baseline_update(self.storage.shared_users(style.object()));
            self.invalidate(Change::SharedStyle(style));
            self.storage.write_shared_style(style, value);
            self.finish_baseline_update(update);
        }
        Ok(old_value)
    }

    /// Updates the version graph for a shape whose style is about to come from `source`. On an error it is unchanged.
    pub(super) fn replace_style_dependency(&mut self, slot: u32, source: &StyleSource) -> Result<()> {
        let object = self.passes.versions.find_object(&self.storage, slot);
        if let StyleSource::Shared(style) = source {
            self.shared_style(*style)?;
            if let Some(object) = object {
                self.versions_mut().add_dependency(object, style.object())?;
            }
        }
        if let Some(object) = object
            && let Some(old_style) = self.storage.shared_style_id(slot)
        {
            self.versions_mut().remove_dependency(object, old_style.object()).ok();
        }
        Ok(())
    }
}
