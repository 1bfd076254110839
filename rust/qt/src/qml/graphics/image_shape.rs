//! `ImageShape`.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject};
use cxx_qt_lib::{QImage, QString, QUrl};
use relais::Size;
use relais::files::{get_image_link, unlink_image};
use relais::peniko::{ImageBrush, ImageData, ImageQuality};

use crate::Result;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_shapes::ffi::{QmlBoxShape, QmlImageShape};
use crate::bridge::support::ffi::resolve_url;
use crate::convert::scene_values::{get_image, set_image};
use crate::qml::graphics::shapes::get_graphic_state;
use crate::qml::graphics::written_values::WrittenValues;
use crate::runtime::images::{image_from_file, image_from_qt, to_image_quality};

#[derive(Default)]
pub struct ImageShapeFields {
    /// URLs, each with the id of its decoded pixels.
    sources: Rc<WrittenValues<(u64, QUrl)>>,
    /// The value of `linked` while the shape has no image.
    is_link_requested: Cell<bool>,
}

pub fn create_empty_image() -> ImageBrush {
    image_from_qt(&QImage::default(), true)
}

impl QmlImageShape {
    /// `None` if the shape has neither pixels nor a link.
    fn get_image(&self) -> Option<ImageData> {
        let image = get_graphic_state(self).read(|graphic| Ok(Some(get_image(graphic)?.0.image.clone())))?;
        (!image.data.is_empty() || get_image_link(&image).is_some()).then_some(image)
    }

    fn read_file(&self, url: &QUrl, is_linked: bool) -> Result<ImageData> {
        let path = resolve_url(Upcast::<QObject>::upcast(Upcast::<QmlGraphic>::upcast(self)), url);
        Ok(image_from_file(&path, is_linked, true)?.image)
    }

    /// Replaces the pixels with `image`, which was read from `url`. `get_size` maps the old size to the new one.
    fn write_image(&self, image: ImageData, url: QUrl, get_size: impl Fn(Size) -> Size + 'static) {
        let sources = self.rust().sources.clone();
        get_graphic_state(self).write(move |graphic| {
            let (old_brush, old_size) = get_image(graphic)?;
            set_image(graphic, ImageBrush { image: image.clone(), sampler: old_brush.sampler }, get_size(old_size))?;
            sources.push(graphic, (image.data.id(), url.clone()));
            Ok(())
        });
    }

    pub fn source(&self) -> QUrl {
        let Some(image) = self.get_image() else { return QUrl::default() };
        match (self.rust().sources.find_latest(|(id, _)| *id == image.data.id()), get_image_link(&image)) {
            (Some((_, url)), _) => url,
            (None, Some(path)) => QUrl::from_local_file(&QString::from(&*path.to_string_lossy())),
            (None, None) => QUrl::default(),
        }
    }

    pub fn set_source(&self, url: &QUrl) {
        let explicit_size = Upcast::<QmlBoxShape>::upcast(self).rust().explicit_size.clone();
        get_graphic_state(self).object.guard(|| {
            let image = if url.is_empty() { create_empty_image().image } else { self.read_file(url, self.linked())? };
            let pixel_size = Size::new(image.width.into(), image.height.into());
            self.write_image(image, url.clone(), move |_| {
                let [width, height] = *explicit_size.borrow();
                Size::new(width.unwrap_or(pixel_size.width), height.unwrap_or(pixel_size.height))
            });
            Ok(())
        });
    }

    pub fn linked(&self) -> bool {
        self.get_image().map_or(self.rust().is_link_requested.get(), |image| get_image_link(&image).is_some())
    }

    pub fn set_linked(&self, is_linked: bool) {
        let state = get_graphic_state(self);
        let was_linked = self.linked();
        self.rust().is_link_requested.set(is_linked);
        let Some(old_image) = self.get_image().filter(|_| is_linked != was_linked) else {
            return state.notify_if_complete();
        };
        state.object.guard(|| {
            let url = self.source();
            let image = match is_linked {
                true if url.is_empty() => return Err("linked: cannot be true for an image without a `source`".into()),
                true => self.read_file(&url, true)?,
                // The file is not read again, since a link that failed its digest check may name any file.
                false => unlink_image(&old_image)?,
            };
            self.write_image(image, url, |size| size);
            Ok(())
        });
    }

    pub fn smooth(&self) -> bool {
        get_graphic_state(self).read(|graphic| Ok(get_image(graphic)?.0.sampler.quality != ImageQuality::Low))
    }

    pub fn set_smooth(&self, smooth: bool) {
        get_graphic_state(self).write(move |graphic| {
            let (image, size) = get_image(graphic)?;
            Ok(set_image(graphic, Arc::unwrap_or_clone(image).with_quality(to_image_quality(smooth)), size)?)
        });
    }
}
