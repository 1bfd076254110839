//! The QML types of shapes, groups and instances, and of the points and styles that they share.

use crate::qml::graphics::custom_shape::CustomShapeFields;
use crate::qml::graphics::image_shape::ImageShapeFields;
use crate::qml::graphics::shapes::*;
use crate::qml::graphics::shared::{SharedPointFields, SharedStyleFields};
use crate::qml::graphics::style::ShapeFields;

// cxx-qt takes no enum inside a class where the bridge as a whole has a namespace.
#[cxx_qt::bridge]
pub mod ffi {
    unsafe extern "C++" {
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qrectf.h");
        type QRectF = cxx_qt_lib::QRectF;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qurl.h");
        type QUrl = cxx_qt_lib::QUrl;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
        include!("cxx-qt-lib/qlist.h");
        type QList_f64 = cxx_qt_lib::QList<f64>;
        type QList_QVariant = cxx_qt_lib::QList<QVariant>;
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
        type QObject = cxx_qt::QObject;
    }

    #[namespace = "relaisqt"]
    unsafe extern "C++" {
        include!("relais-qt/src/bridge/qml_graphic.cxxqt.h");
        type QmlGraphic = crate::bridge::qml_graphic::ffi::QmlGraphic;
        type QmlObject = crate::bridge::support::ffi::QmlObject;

        include!("script_values.h");
        #[cxx_name = "toMap"]
        fn to_map(value: &QVariant) -> QMap_QString_QVariant;
        #[cxx_name = "mapVariant"]
        fn map_variant(map: &QMap_QString_QVariant) -> QVariant;
    }

    #[qenum(QmlMarkerShape)]
    enum Symbol {
        Circle,
        Square,
        Diamond,
        Triangle,
        Plus,
        Cross,
    }

    #[qenum(QmlArrowShape)]
    enum Tip {
        NoTip,
        Triangle,
        Open,
        Diamond,
        Dot,
    }

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "SharedPoint"]
        #[base = QmlObject]
        #[qproperty(f64, x, READ = x, WRITE = set_x, NOTIFY)]
        #[qproperty(f64, y, READ = y, WRITE = set_y, NOTIFY)]
        #[qproperty(QPointF, position, READ = position, WRITE = set_position, NOTIFY)]
        #[qproperty(f64, version, READ = version, NOTIFY)]
        type QmlSharedPoint = super::SharedPointFields;

        fn x(self: &QmlSharedPoint) -> f64;
        fn set_x(self: &QmlSharedPoint, value: f64);
        fn y(self: &QmlSharedPoint) -> f64;
        fn set_y(self: &QmlSharedPoint, value: f64);
        fn position(self: &QmlSharedPoint) -> QPointF;
        fn set_position(self: &QmlSharedPoint, value: &QPointF);
        fn version(self: &QmlSharedPoint) -> f64;
    }

    impl cxx_qt::Initialize for QmlSharedPoint {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "SharedStyle"]
        #[base = QmlObject]
        #[qproperty(QColor, fill, READ = fill, WRITE = set_fill, NOTIFY)]
        #[qproperty(QMap_QString_QVariant, fill_gradient, READ = fill_gradient, WRITE = set_fill_gradient, NOTIFY)]
        #[qproperty(i32, fill_rule, READ = fill_rule, WRITE = set_fill_rule, NOTIFY)]
        #[qproperty(QColor, stroke, READ = stroke, WRITE = set_stroke, NOTIFY)]
        #[qproperty(QMap_QString_QVariant, stroke_gradient, READ = stroke_gradient, WRITE = set_stroke_gradient, NOTIFY)]
        #[qproperty(f64, stroke_width, READ = stroke_width, WRITE = set_stroke_width, NOTIFY)]
        #[qproperty(bool, cosmetic, READ = cosmetic, WRITE = set_cosmetic, NOTIFY)]
        #[qproperty(i32, cap_style, READ = cap_style, WRITE = set_cap_style, NOTIFY)]
        #[qproperty(i32, join_style, READ = join_style, WRITE = set_join_style, NOTIFY)]
        #[qproperty(QList_f64, dashes, READ = dashes, WRITE = set_dashes, NOTIFY)]
        #[qproperty(f64, dash_offset, READ = dash_offset, WRITE = set_dash_offset, NOTIFY)]
        #[qproperty(f64, version, READ = version, NOTIFY)]
        type QmlSharedStyle = super::SharedStyleFields;

        fn fill(self: &QmlSharedStyle) -> QColor;
        fn set_fill(self: &QmlSharedStyle, value: &QColor);
        fn fill_gradient(self: &QmlSharedStyle) -> QMap_QString_QVariant;
        fn set_fill_gradient(self: &QmlSharedStyle, value: &QMap_QString_QVariant);
        fn fill_rule(self: &QmlSharedStyle) -> i32;
        fn set_fill_rule(self: &QmlSharedStyle, value: i32);
        fn stroke(self: &QmlSharedStyle) -> QColor;
        fn set_stroke(self: &QmlSharedStyle, value: &QColor);
        fn stroke_gradient(self: &QmlSharedStyle) -> QMap_QString_QVariant;
        fn set_stroke_gradient(self: &QmlSharedStyle, value: &QMap_QString_QVariant);
        fn stroke_width(self: &QmlSharedStyle) -> f64;
        fn set_stroke_width(self: &QmlSharedStyle, value: f64);
        fn cosmetic(self: &QmlSharedStyle) -> bool;
        fn set_cosmetic(self: &QmlSharedStyle, value: bool);
        fn cap_style(self: &QmlSharedStyle) -> i32;
        fn set_cap_style(self: &QmlSharedStyle, value: i32);
        fn join_style(self: &QmlSharedStyle) -> i32;
        fn set_join_style(self: &QmlSharedStyle, value: i32);
        fn dashes(self: &QmlSharedStyle) -> QList_f64;
        fn set_dashes(self: &QmlSharedStyle, value: &QList_f64);
        fn dash_offset(self: &QmlSharedStyle) -> f64;
        fn set_dash_offset(self: &QmlSharedStyle, value: f64);
        fn version(self: &QmlSharedStyle) -> f64;
    }

    impl cxx_qt::Initialize for QmlSharedStyle {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "AbstractShape"]
        #[qml_uncreatable]
        #[base = QmlGraphic]
        #[qproperty(QColor, fill, READ = fill, WRITE = set_fill, NOTIFY)]
        #[qproperty(QMap_QString_QVariant, fill_gradient, READ = fill_gradient, WRITE = set_fill_gradient, NOTIFY)]
        #[qproperty(i32, fill_rule, READ = fill_rule, WRITE = set_fill_rule, NOTIFY)]
        #[qproperty(QColor, stroke, READ = stroke, WRITE = set_stroke, NOTIFY)]
        #[qproperty(QMap_QString_QVariant, stroke_gradient, READ = stroke_gradient, WRITE = set_stroke_gradient, NOTIFY)]
        #[qproperty(f64, stroke_width, READ = stroke_width, WRITE = set_stroke_width, NOTIFY)]
        #[qproperty(bool, cosmetic, READ = cosmetic, WRITE = set_cosmetic, NOTIFY)]
        #[qproperty(i32, cap_style, READ = cap_style, WRITE = set_cap_style, NOTIFY)]
        #[qproperty(i32, join_style, READ = join_style, WRITE = set_join_style, NOTIFY)]
        #[qproperty(QList_f64, dashes, READ = dashes, WRITE = set_dashes, NOTIFY)]
        #[qproperty(f64, dash_offset, READ = dash_offset, WRITE = set_dash_offset, NOTIFY)]
        #[qproperty(*mut QmlSharedStyle, shared_style, READ = shared_style, WRITE = set_shared_style, NOTIFY)]
        type QmlShape = super::ShapeFields;

        fn fill(self: &QmlShape) -> QColor;
        fn set_fill(self: &QmlShape, value: &QColor);
        fn fill_gradient(self: &QmlShape) -> QMap_QString_QVariant;
        fn set_fill_gradient(self: &QmlShape, value: &QMap_QString_QVariant);
        fn fill_rule(self: &QmlShape) -> i32;
        fn set_fill_rule(self: &QmlShape, value: i32);
        fn stroke(self: &QmlShape) -> QColor;
        fn set_stroke(self: &QmlShape, value: &QColor);
        fn stroke_gradient(self: &QmlShape) -> QMap_QString_QVariant;
        fn set_stroke_gradient(self: &QmlShape, value: &QMap_QString_QVariant);
        fn stroke_width(self: &QmlShape) -> f64;
        fn set_stroke_width(self: &QmlShape, value: f64);
        fn cosmetic(self: &QmlShape) -> bool;
        fn set_cosmetic(self: &QmlShape, value: bool);
        fn cap_style(self: &QmlShape) -> i32;
        fn set_cap_style(self: &QmlShape, value: i32);
        fn join_style(self: &QmlShape) -> i32;
        fn set_join_style(self: &QmlShape, value: i32);
        fn dashes(self: &QmlShape) -> QList_f64;
        fn set_dashes(self: &QmlShape, value: &QList_f64);
        fn dash_offset(self: &QmlShape) -> f64;
        fn set_dash_offset(self: &QmlShape, value: f64);
        fn shared_style(self: &QmlShape) -> *mut QmlSharedStyle;
        unsafe fn set_shared_style(self: &QmlShape, value: *mut QmlSharedStyle);
    }

    impl cxx_qt::Initialize for QmlShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "BoxShape"]
        #[qml_uncreatable]
        #[base = QmlShape]
        #[qproperty(f64, width, READ = width, WRITE = set_width, NOTIFY)]
        #[qproperty(f64, height, READ = height, WRITE = set_height, NOTIFY)]
        type QmlBoxShape = super::BoxShapeFields;

        fn width(self: &QmlBoxShape) -> f64;
        fn set_width(self: &QmlBoxShape, value: f64);
        fn height(self: &QmlBoxShape) -> f64;
        fn set_height(self: &QmlBoxShape, value: f64);
    }

    impl cxx_qt::Initialize for QmlBoxShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "RectShape"]
        #[base = QmlBoxShape]
        #[qproperty(f64, radius, READ = radius, WRITE = set_radius, NOTIFY)]
        type QmlRectShape = super::RectShapeFields;

        fn radius(self: &QmlRectShape) -> f64;
        fn set_radius(self: &QmlRectShape, value: f64);
    }

    impl cxx_qt::Initialize for QmlRectShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "EllipseShape"]
        #[base = QmlBoxShape]
        type QmlEllipseShape = super::EllipseShapeFields;
    }

    impl cxx_qt::Initialize for QmlEllipseShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "ImageShape"]
        #[base = QmlBoxShape]
        #[qproperty(QUrl, source, READ = source, WRITE = set_source, NOTIFY)]
        #[qproperty(bool, smooth, READ = smooth, WRITE = set_smooth, NOTIFY)]
        #[qproperty(bool, linked, READ = linked, WRITE = set_linked, NOTIFY)]
        type QmlImageShape = super::ImageShapeFields;

        fn source(self: &QmlImageShape) -> QUrl;
        fn set_source(self: &QmlImageShape, value: &QUrl);
        fn linked(self: &QmlImageShape) -> bool;
        fn set_linked(self: &QmlImageShape, value: bool);
        fn smooth(self: &QmlImageShape) -> bool;
        fn set_smooth(self: &QmlImageShape, value: bool);
    }

    impl cxx_qt::Initialize for QmlImageShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "CustomShape"]
        #[base = QmlBoxShape]
        type QmlCustomShape = super::CustomShapeFields;

        #[qsignal]
        fn paint(self: Pin<&mut QmlCustomShape>);
        #[qinvokable]
        fn need_redraw(self: &QmlCustomShape);
        #[qinvokable]
        fn draw_rect(self: &QmlCustomShape, rect: &QRectF, style: &QMap_QString_QVariant);
        #[qinvokable]
        fn draw_ellipse(self: &QmlCustomShape, bounds: &QRectF, style: &QMap_QString_QVariant);
        #[qinvokable]
        fn draw_polyline(self: &QmlCustomShape, points: &QList_QVariant, style: &QMap_QString_QVariant);
        #[qinvokable]
        fn draw_polygon(self: &QmlCustomShape, points: &QList_QVariant, style: &QMap_QString_QVariant);
        #[qinvokable]
        fn draw_path(self: &QmlCustomShape, path: &QString, style: &QMap_QString_QVariant);
    }

    impl cxx_qt::Initialize for QmlCustomShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "PointsShape"]
        #[qml_uncreatable]
        #[base = QmlShape]
        #[qproperty(QList_QVariant, points, READ = points, WRITE = set_points, NOTIFY)]
        type QmlPointsShape = super::PointsShapeFields;

        fn points(self: &QmlPointsShape) -> QList_QVariant;
        fn set_points(self: &QmlPointsShape, value: &QList_QVariant);
    }

    impl cxx_qt::Initialize for QmlPointsShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "LineShape"]
        #[base = QmlPointsShape]
        #[qproperty(QPointF, from_point, READ = from_point, WRITE = set_from_point, NOTIFY)]
        #[qproperty(QPointF, to_point, READ = to_point, WRITE = set_to_point, NOTIFY)]
        type QmlLineShape = super::LineShapeFields;

        fn from_point(self: &QmlLineShape) -> QPointF;
        fn set_from_point(self: &QmlLineShape, value: &QPointF);
        fn to_point(self: &QmlLineShape) -> QPointF;
        fn set_to_point(self: &QmlLineShape, value: &QPointF);
    }

    impl cxx_qt::Initialize for QmlLineShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "PolylineShape"]
        #[base = QmlPointsShape]
        type QmlPolylineShape = super::PolylineShapeFields;
    }

    impl cxx_qt::Initialize for QmlPolylineShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "PolygonShape"]
        #[base = QmlPointsShape]
        type QmlPolygonShape = super::PolygonShapeFields;
    }

    impl cxx_qt::Initialize for QmlPolygonShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "PathShape"]
        #[base = QmlShape]
        #[qproperty(QString, path, READ = path, WRITE = set_path, NOTIFY)]
        type QmlPathShape = super::PathShapeFields;

        fn path(self: &QmlPathShape) -> QString;
        fn set_path(self: &QmlPathShape, value: &QString);
    }

    impl cxx_qt::Initialize for QmlPathShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "MarkerShape"]
        #[base = QmlShape]
        #[qproperty(i32, symbol, READ = symbol, WRITE = set_symbol, NOTIFY)]
        #[qproperty(f64, size, READ = size, WRITE = set_size, NOTIFY)]
        type QmlMarkerShape = super::MarkerShapeFields;

        fn symbol(self: &QmlMarkerShape) -> i32;
        fn set_symbol(self: &QmlMarkerShape, value: i32);
        fn size(self: &QmlMarkerShape) -> f64;
        fn set_size(self: &QmlMarkerShape, value: f64);
    }

    impl cxx_qt::Initialize for QmlMarkerShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "ArrowShape"]
        #[base = QmlShape]
        #[qproperty(*mut QObject, from, READ = from, WRITE = set_from, NOTIFY)]
        #[qproperty(*mut QObject, to, READ = to, WRITE = set_to, NOTIFY)]
        #[qproperty(QPointF, from_point, READ = from_point, WRITE = set_from_point, NOTIFY)]
        #[qproperty(QPointF, to_point, READ = to_point, WRITE = set_to_point, NOTIFY)]
        #[qproperty(i32, head, READ = head, WRITE = set_head, NOTIFY)]
        #[qproperty(i32, tail, READ = tail, WRITE = set_tail, NOTIFY)]
        #[qproperty(f64, tip_size, READ = tip_size, WRITE = set_tip_size, NOTIFY)]
        #[qproperty(f64, gap, READ = gap, WRITE = set_gap, NOTIFY)]
        type QmlArrowShape = super::ArrowShapeFields;

        fn from(self: &QmlArrowShape) -> *mut QObject;
        unsafe fn set_from(self: &QmlArrowShape, value: *mut QObject);
        fn to(self: &QmlArrowShape) -> *mut QObject;
        unsafe fn set_to(self: &QmlArrowShape, value: *mut QObject);
        fn from_point(self: &QmlArrowShape) -> QPointF;
        fn set_from_point(self: &QmlArrowShape, value: &QPointF);
        fn to_point(self: &QmlArrowShape) -> QPointF;
        fn set_to_point(self: &QmlArrowShape, value: &QPointF);
        fn head(self: &QmlArrowShape) -> i32;
        fn set_head(self: &QmlArrowShape, value: i32);
        fn tail(self: &QmlArrowShape) -> i32;
        fn set_tail(self: &QmlArrowShape, value: i32);
        fn tip_size(self: &QmlArrowShape) -> f64;
        fn set_tip_size(self: &QmlArrowShape, value: f64);
        fn gap(self: &QmlArrowShape) -> f64;
        fn set_gap(self: &QmlArrowShape, value: f64);
    }

    impl cxx_qt::Initialize for QmlArrowShape {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Instance"]
        #[base = QmlGraphic]
        #[qproperty(*mut QmlGraphic, source, READ = source, WRITE = set_source, NOTIFY)]
        type QmlInstance = super::InstanceFields;

        fn source(self: &QmlInstance) -> *mut QmlGraphic;
        unsafe fn set_source(self: &QmlInstance, value: *mut QmlGraphic);
    }

    impl cxx_qt::Initialize for QmlInstance {}

    #[namespace = "relaisqt"]
    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Group"]
        #[base = QmlGraphic]
        type QmlGroup = super::GroupFields;
    }

    impl cxx_qt::Initialize for QmlGroup {}

    #[namespace = "rust::cxxqtlib1"]
    unsafe extern "C++" {
        include!("cxx-qt-lib/common.h");
        #[cxx_name = "make_unique"]
        fn make_box_shape() -> UniquePtr<QmlBoxShape>;
        #[cxx_name = "make_unique"]
        fn make_rect_shape() -> UniquePtr<QmlRectShape>;
        #[cxx_name = "make_unique"]
        fn make_ellipse_shape() -> UniquePtr<QmlEllipseShape>;
        #[cxx_name = "make_unique"]
        fn make_image_shape() -> UniquePtr<QmlImageShape>;
        #[cxx_name = "make_unique"]
        fn make_line_shape() -> UniquePtr<QmlLineShape>;
        #[cxx_name = "make_unique"]
        fn make_polyline_shape() -> UniquePtr<QmlPolylineShape>;
        #[cxx_name = "make_unique"]
        fn make_polygon_shape() -> UniquePtr<QmlPolygonShape>;
        #[cxx_name = "make_unique"]
        fn make_path_shape() -> UniquePtr<QmlPathShape>;
        #[cxx_name = "make_unique"]
        fn make_marker_shape() -> UniquePtr<QmlMarkerShape>;
        #[cxx_name = "make_unique"]
        fn make_arrow_shape() -> UniquePtr<QmlArrowShape>;
        #[cxx_name = "make_unique"]
        fn make_instance() -> UniquePtr<QmlInstance>;
        #[cxx_name = "make_unique"]
        fn make_group() -> UniquePtr<QmlGroup>;
    }
}
