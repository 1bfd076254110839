//! `exportTo`, `toSvg` and `draw`, of `Stage` and of `RenderWindow`.

use cxx_qt::QObject;
use cxx_qt::casting::Upcast;
use cxx_qt_lib::{QString, QVariant};
use relais::Export;

use crate::bridge::export_api::ffi::make_script_kit;
use crate::bridge::qml_render_window::ffi::QmlRenderWindow;
use crate::bridge::support::ffi::resolve_path;
use crate::runtime::export::{self, Options};
use crate::{QmlStage, Result};

macro_rules! exports {
    ($type:ty) => {
        impl $type {
            fn on_export<T: Default>(&self, options: &Options, call: impl FnOnce(&Export, &QObject) -> Result<T>) -> T {
                self.with_export(|export| {
                    call(&export::with_options(export, options)?, Upcast::<QObject>::upcast(self))
                })
            }

            pub(crate) fn export_to_with(&self, url: &QString, options: &Options) -> bool {
                self.on_export(options, |export, owner| export::save(export, &resolve_path(owner, url)))
            }

            pub(crate) fn to_svg_with(&self, options: &Options) -> QString {
                self.on_export(options, |export, _| Ok(QString::from(&export.to_svg()?)))
            }

            pub(crate) fn draw_with(&self, kit: &QVariant, options: &Options) -> bool {
                self.on_export(options, |export, owner| export::draw(export, make_script_kit(owner, kit)?.pin_mut()))
            }

            pub(crate) fn export_to(&self, url: &QString) -> bool {
                self.export_to_with(url, &Options::default())
            }

            pub(crate) fn to_svg(&self) -> QString {
                self.to_svg_with(&Options::default())
            }

            pub(crate) fn draw(&self, kit: &QVariant) -> bool {
                self.draw_with(kit, &Options::default())
            }
        }
    };
}

exports!(QmlStage);
exports!(QmlRenderWindow);
