//! The QML types `ModelShapes`, and those behind `AnchoredItem` and `Inspector`.

use crate::qml::models::model_shapes::ModelShapesFields;
use crate::qml::views::panels::{InspectionFields, TrackerFields};

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        type QObject = cxx_qt::QObject;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qsizef.h");
        type QSizeF = cxx_qt_lib::QSizeF;
        include!("cxx-qt-lib/qrectf.h");
        type QRectF = cxx_qt_lib::QRectF;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
    }

    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;
        include!("relais-qt/src/bridge/qml_graphic.cxxqt.h");
        type QmlGraphic = crate::bridge::qml_graphic::ffi::QmlGraphic;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "ModelShapes"]
        #[base = QmlGraphic]
        #[qproperty(QVariant, model, READ = model, WRITE = set_model, NOTIFY)]
        #[qproperty(QVariant, roles, READ = roles, WRITE = set_roles, NOTIFY)]
        #[qproperty(QVariant, key_role, READ = key_role, WRITE = set_key_role, NOTIFY)]
        #[qproperty(QString, shape, READ = shape, WRITE = set_shape, NOTIFY)]
        #[qproperty(QSizeF, shape_size, READ = shape_size, WRITE = set_shape_size, NOTIFY)]
        #[qproperty(QColor, fill, READ = fill, WRITE = set_fill, NOTIFY)]
        #[qproperty(QColor, stroke, READ = stroke, WRITE = set_stroke, NOTIFY)]
        #[qproperty(f64, stroke_width, READ = stroke_width, WRITE = set_stroke_width, NOTIFY)]
        #[qproperty(i32, count, READ = count, NOTIFY)]
        type QmlModelShapes = super::ModelShapesFields;

        fn model(self: &QmlModelShapes) -> QVariant;
        fn set_model(self: &QmlModelShapes, value: QVariant);
        fn roles(self: &QmlModelShapes) -> QVariant;
        fn set_roles(self: &QmlModelShapes, value: QVariant);
        fn key_role(self: &QmlModelShapes) -> QVariant;
        fn set_key_role(self: &QmlModelShapes, value: QVariant);
        fn shape(self: &QmlModelShapes) -> QString;
        fn set_shape(self: &QmlModelShapes, value: QString);
        fn shape_size(self: &QmlModelShapes) -> QSizeF;
        fn set_shape_size(self: &QmlModelShapes, value: QSizeF);
        fn fill(self: &QmlModelShapes) -> QColor;
        fn set_fill(self: &QmlModelShapes, value: QColor);
        fn stroke(self: &QmlModelShapes) -> QColor;
        fn set_stroke(self: &QmlModelShapes, value: QColor);
        fn stroke_width(self: &QmlModelShapes) -> f64;
        fn set_stroke_width(self: &QmlModelShapes, value: f64);
        fn count(self: &QmlModelShapes) -> i32;

        #[qinvokable]
        fn graphic_at(self: &QmlModelShapes, row: i32) -> *mut QmlGraphic;
        #[qinvokable]
        unsafe fn row_of(self: &QmlModelShapes, graphic: *mut QmlGraphic) -> i32;
        #[qinvokable]
        fn reload(self: &QmlModelShapes);
        #[qinvokable]
        fn flush(self: &QmlModelShapes);

        #[cxx_override]
        fn component_complete(self: Pin<&mut QmlModelShapes>);
    }

    impl cxx_qt::Initialize for QmlModelShapes {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "GraphicTracker"]
        #[base = QmlObject]
        #[qproperty(QRectF, bounds, READ = bounds, NOTIFY)]
        #[qproperty(bool, shown, READ = shown, NOTIFY)]
        type QmlTracker = super::TrackerFields;

        fn bounds(self: &QmlTracker) -> QRectF;
        fn shown(self: &QmlTracker) -> bool;
        #[qinvokable]
        unsafe fn track(self: &QmlTracker, window: *mut QObject, graphic: *mut QObject);
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Inspection"]
        #[base = QmlObject]
        type QmlInspection = super::InspectionFields;

        #[qinvokable]
        unsafe fn poll(self: &QmlInspection, window: *mut QObject, first: f64) -> QString;
        #[qinvokable]
        fn stop(self: &QmlInspection);
    }
}
