//! The bridge of `relais::Export` and `relais::DrawingKit`.

use crate::cpp_api::document::export::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qbytearray.h");
        type QByteArray = cxx_qt_lib::QByteArray;
        include!("cxx-qt-lib/qimage.h");
        type QImage = cxx_qt_lib::QImage;
        include!("cxx-qt-lib/qrectf.h");
        type QRectF = cxx_qt_lib::QRectF;
        include!("cxx-qt-lib/qsize.h");
        type QSize = cxx_qt_lib::QSize;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
        type QObject = cxx_qt::QObject;
    }

    unsafe extern "C++" {
        include!("relais-qt/src/bridge/graphic_api.cxx.h");
        type Matrix = crate::bridge::graphic_api::ffi::Matrix;
        type PaintData = crate::bridge::graphic_api::ffi::PaintData;
        type PathData = crate::bridge::graphic_api::ffi::PathData;
        type PenData = crate::bridge::graphic_api::ffi::PenData;
    }

    unsafe extern "C++" {
        include!("export_kit.h");
        #[namespace = "relais"]
        type DrawingKit;
        #[cxx_name = "popLayer"]
        fn pop_layer(self: Pin<&mut DrawingKit>) -> Result<()>;
        #[cxx_name = "kitPath"]
        fn kit_path(
            kit: Pin<&mut DrawingKit>,
            path: &PathData,
            fill: &PaintData,
            stroke: &PenData,
            paint_transform: &Matrix,
            transform: &Matrix,
        ) -> Result<()>;
        #[cxx_name = "kitImage"]
        fn kit_image(
            kit: Pin<&mut DrawingKit>,
            image: &QImage,
            target: &QRectF,
            opacity: f64,
            transform: &Matrix,
        ) -> Result<()>;
        #[cxx_name = "kitPushLayer"]
        fn kit_push_layer(kit: Pin<&mut DrawingKit>, clips: bool, clip: &PathData, opacity: f64) -> Result<()>;
        #[cxx_name = "makeScriptKit"]
        fn make_script_kit(owner: &QObject, functions: &QVariant) -> Result<UniquePtr<DrawingKit>>;

        #[cxx_name = "copyOfPixels"]
        fn copy_of_pixels(pixels: &[u32], width: u32, height: u32) -> QImage;
        #[cxx_name = "copyOfBytes"]
        fn copy_of_bytes(bytes: &[u8], width: u32, height: u32, is_bgra: bool, is_premultiplied: bool) -> QImage;
    }

    extern "Rust" {
        fn export_size(source: Id, options: &QMap_QString_QVariant) -> QSize;
        fn export_image(source: Id, options: &QMap_QString_QVariant) -> QImage;
        fn export_svg(source: Id, options: &QMap_QString_QVariant) -> QByteArray;
        fn export_save(source: Id, options: &QMap_QString_QVariant, path: &QString) -> bool;
        fn export_draw(source: Id, options: &QMap_QString_QVariant, kit: Pin<&mut DrawingKit>) -> bool;
    }
}
