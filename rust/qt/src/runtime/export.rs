//! The export options and targets that C++ and QML share.

use std::pin::Pin;

use cxx_qt_lib::{QColor, QMap, QMapPair_QString_QVariant, QRectF, QString};
use relais::Export;
use relais::peniko::color::Rgba8;

use crate::Result;
use crate::bridge::export_api::ffi::DrawingKit;
use crate::convert::FromQt;
use crate::runtime::drawing_kit::CppKit;
use crate::runtime::paths;

/// The export options `area`, `scale` and `background`.
pub type Options = QMap<QMapPair_QString_QVariant>;

pub fn with_options(export: Export, options: &Options) -> Result<Export> {
    options.iter().try_fold(export, |export, (name, value)| {
        let name = name.to_string();
        let (changed, expected) = match name.as_str() {
            "area" => {
                let area = value.value::<QRectF>();
                (area.map(|area| export.with_area((area.x(), area.y()), (area.width(), area.height()))), "a rectangle")
            }
            "scale" => (value.value::<f64>().map(|scale| export.with_scale(scale)), "a number"),
            "background" => {
                let color = value.value::<QColor>().filter(QColor::is_valid);
                (color.map(|color| export.with_background(Rgba8::from_qt(&color))), "a colour")
            }
            _ => {
                return Err(
                    format!("`options`: \"{name}\" is not one of the export options area, scale, background").into()
                );
            }
        };
        Ok(changed.ok_or_else(|| format!("the export option `{name}` must be {expected}, got {value:?}"))?)
    })
}

pub fn save(export: &Export, path: &QString) -> Result<bool> {
    paths::write(path, |path| Ok(export.encode(path)?)).map(|()| true)
}

pub fn draw(export: &Export, kit: Pin<&mut DrawingKit>) -> Result<bool> {
    let mut kit = CppKit::new(kit);
    export.draw(&mut kit)?;
    kit.finish().map_err(|error| format!("the drawing kit failed: {error}"))?;
    Ok(true)
}
