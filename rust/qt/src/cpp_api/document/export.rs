//! The functions behind `relais::Export`.

use std::pin::Pin;

use cxx_qt_lib::{QByteArray, QImage, QSize, QString};
use relais::Export;

use crate::bridge::export_api::ffi::{DrawingKit, copy_of_pixels};
use crate::cpp_api::views::view::resolve_view;
use crate::runtime::export::{Options, draw, save, with_options};
use crate::runtime::stages::call_on_stage;
use crate::{Id, Result};

/// `source` is a stage or one of its views.
fn on_export<T: Default>(source: Id, options: &Options, call: impl FnOnce(&Export) -> Result<T>) -> T {
    call_on_stage(source, |qt| {
        let export = if source.object == 0 { qt.stage.export() } else { resolve_view(qt, source)?.export() };
        call(&with_options(export?, options)?)
    })
}

pub fn export_size(source: Id, options: &Options) -> QSize {
    on_export(source, options, |export| {
        let viewport = export.viewport()?;
        Ok(QSize::new(viewport.width as i32, viewport.height as i32))
    })
}

pub fn export_image(source: Id, options: &Options) -> QImage {
    on_export(source, options, |export| {
        let image = export.to_image()?;
        Ok(copy_of_pixels(image.pixels(), image.width(), image.height()))
    })
}

pub fn export_svg(source: Id, options: &Options) -> QByteArray {
    on_export(source, options, |export| Ok(QByteArray::from(export.to_svg()?.as_str())))
}

pub fn export_save(source: Id, options: &Options, path: &QString) -> bool {
    on_export(source, options, |export| save(export, path))
}

pub fn export_draw(source: Id, options: &Options, kit: Pin<&mut DrawingKit>) -> bool {
    on_export(source, options, |export| draw(export, kit))
}
