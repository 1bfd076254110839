//! The QML types of the built-in tools.

use crate::qml::input::tools::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
    }

    unsafe extern "C++" {
        include!("relais-qt/src/bridge/qml_graphic.cxxqt.h");
        type QmlGraphic = crate::bridge::qml_graphic::ffi::QmlGraphic;
        include!("relais-qt/src/bridge/qml_interactor.cxxqt.h");
        type QmlInteractor = crate::bridge::qml_interactor::ffi::QmlInteractor;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "SelectTool"]
        #[base = QmlInteractor]
        #[qproperty(bool, movable, READ = movable, WRITE = set_movable, NOTIFY)]
        #[qproperty(bool, resizable, READ = resizable, WRITE = set_resizable, NOTIFY)]
        #[qproperty(bool, rotatable, READ = rotatable, WRITE = set_rotatable, NOTIFY)]
        #[qproperty(bool, vertex_editing, READ = vertex_editing, WRITE = set_vertex_editing, NOTIFY)]
        #[qproperty(bool, deletable, READ = deletable, WRITE = set_deletable, NOTIFY)]
        #[qproperty(bool, rubber_band, READ = rubber_band, WRITE = set_rubber_band, NOTIFY)]
        #[qproperty(bool, hover_enabled, READ = hover_enabled, WRITE = set_hover_enabled, NOTIFY)]
        #[qproperty(bool, whole_groups, READ = whole_groups, WRITE = set_whole_groups, NOTIFY)]
        #[qproperty(f64, grid, READ = grid, WRITE = set_grid, NOTIFY)]
        #[qproperty(bool, snap_to_shapes, READ = snap_to_shapes, WRITE = set_snap_to_shapes, NOTIFY)]
        #[qproperty(f64, drag_threshold, READ = drag_threshold, WRITE = set_drag_threshold, NOTIFY)]
        #[qproperty(QColor, color, READ = color, WRITE = set_color, NOTIFY)]
        type QmlSelectTool = super::SelectToolFields;

        fn movable(self: &QmlSelectTool) -> bool;
        fn set_movable(self: &QmlSelectTool, value: bool);
        fn resizable(self: &QmlSelectTool) -> bool;
        fn set_resizable(self: &QmlSelectTool, value: bool);
        fn rotatable(self: &QmlSelectTool) -> bool;
        fn set_rotatable(self: &QmlSelectTool, value: bool);
        fn vertex_editing(self: &QmlSelectTool) -> bool;
        fn set_vertex_editing(self: &QmlSelectTool, value: bool);
        fn deletable(self: &QmlSelectTool) -> bool;
        fn set_deletable(self: &QmlSelectTool, value: bool);
        fn rubber_band(self: &QmlSelectTool) -> bool;
        fn set_rubber_band(self: &QmlSelectTool, value: bool);
        fn hover_enabled(self: &QmlSelectTool) -> bool;
        fn set_hover_enabled(self: &QmlSelectTool, value: bool);
        fn whole_groups(self: &QmlSelectTool) -> bool;
        fn set_whole_groups(self: &QmlSelectTool, value: bool);
        fn grid(self: &QmlSelectTool) -> f64;
        fn set_grid(self: &QmlSelectTool, value: f64);
        fn snap_to_shapes(self: &QmlSelectTool) -> bool;
        fn set_snap_to_shapes(self: &QmlSelectTool, value: bool);
        fn drag_threshold(self: &QmlSelectTool) -> f64;
        fn set_drag_threshold(self: &QmlSelectTool, value: f64);
        fn color(self: &QmlSelectTool) -> QColor;
        fn set_color(self: &QmlSelectTool, value: &QColor);

        #[qinvokable]
        fn select_all(self: &QmlSelectTool);
    }

    impl cxx_qt::Initialize for QmlSelectTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "NavigateTool"]
        #[base = QmlInteractor]
        #[qproperty(f64, minimum_zoom, READ = minimum_zoom, WRITE = set_minimum_zoom, NOTIFY)]
        #[qproperty(f64, maximum_zoom, READ = maximum_zoom, WRITE = set_maximum_zoom, NOTIFY)]
        #[qproperty(bool, wheel_zooms, READ = wheel_zooms, WRITE = set_wheel_zooms, NOTIFY)]
        #[qproperty(bool, rotatable, READ = rotatable, WRITE = set_rotatable, NOTIFY)]
        type QmlNavigateTool = super::NavigateToolFields;

        fn minimum_zoom(self: &QmlNavigateTool) -> f64;
        fn set_minimum_zoom(self: &QmlNavigateTool, value: f64);
        fn maximum_zoom(self: &QmlNavigateTool) -> f64;
        fn set_maximum_zoom(self: &QmlNavigateTool, value: f64);
        fn wheel_zooms(self: &QmlNavigateTool) -> bool;
        fn set_wheel_zooms(self: &QmlNavigateTool, value: bool);
        fn rotatable(self: &QmlNavigateTool) -> bool;
        fn set_rotatable(self: &QmlNavigateTool, value: bool);
    }

    impl cxx_qt::Initialize for QmlNavigateTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "EraseTool"]
        #[base = QmlInteractor]
        #[qproperty(bool, whole_groups, READ = whole_groups, WRITE = set_whole_groups, NOTIFY)]
        type QmlEraseTool = super::EraseToolFields;

        fn whole_groups(self: &QmlEraseTool) -> bool;
        fn set_whole_groups(self: &QmlEraseTool, value: bool);
    }

    impl cxx_qt::Initialize for QmlEraseTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "DrawTool"]
        #[qml_uncreatable]
        #[base = QmlInteractor]
        #[qproperty(QColor, fill, READ = fill, WRITE = set_fill, NOTIFY)]
        #[qproperty(QColor, stroke, READ = stroke, WRITE = set_stroke, NOTIFY)]
        #[qproperty(f64, stroke_width, READ = stroke_width, WRITE = set_stroke_width, NOTIFY)]
        #[qproperty(bool, cosmetic, READ = cosmetic, WRITE = set_cosmetic, NOTIFY)]
        #[qproperty(f64, grid, READ = grid, WRITE = set_grid, NOTIFY)]
        #[qproperty(f64, drag_threshold, READ = drag_threshold, WRITE = set_drag_threshold, NOTIFY)]
        #[qproperty(bool, selects_result, READ = selects_result, WRITE = set_selects_result, NOTIFY)]
        #[qproperty(*mut QmlGraphic, group, READ = group, WRITE = set_group, NOTIFY)]
        type QmlDrawTool = super::DrawToolFields;

        fn fill(self: &QmlDrawTool) -> QColor;
        fn set_fill(self: &QmlDrawTool, value: &QColor);
        fn stroke(self: &QmlDrawTool) -> QColor;
        fn set_stroke(self: &QmlDrawTool, value: &QColor);
        fn stroke_width(self: &QmlDrawTool) -> f64;
        fn set_stroke_width(self: &QmlDrawTool, value: f64);
        fn cosmetic(self: &QmlDrawTool) -> bool;
        fn set_cosmetic(self: &QmlDrawTool, value: bool);
        fn grid(self: &QmlDrawTool) -> f64;
        fn set_grid(self: &QmlDrawTool, value: f64);
        fn drag_threshold(self: &QmlDrawTool) -> f64;
        fn set_drag_threshold(self: &QmlDrawTool, value: f64);
        fn selects_result(self: &QmlDrawTool) -> bool;
        fn set_selects_result(self: &QmlDrawTool, value: bool);
        fn group(self: &QmlDrawTool) -> *mut QmlGraphic;
        unsafe fn set_group(self: &QmlDrawTool, value: *mut QmlGraphic);

        #[qsignal]
        unsafe fn created(self: Pin<&mut QmlDrawTool>, graphic: *mut QmlGraphic);
    }

    impl cxx_qt::Initialize for QmlDrawTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "RectTool"]
        #[base = QmlDrawTool]
        #[qproperty(f64, radius, READ = radius, WRITE = set_radius, NOTIFY)]
        type QmlRectTool = super::RectToolFields;

        fn radius(self: &QmlRectTool) -> f64;
        fn set_radius(self: &QmlRectTool, value: f64);
    }

    impl cxx_qt::Initialize for QmlRectTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "EllipseTool"]
        #[base = QmlDrawTool]
        type QmlEllipseTool = super::EllipseToolFields;
    }

    impl cxx_qt::Initialize for QmlEllipseTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "LineTool"]
        #[base = QmlDrawTool]
        type QmlLineTool = super::LineToolFields;
    }

    impl cxx_qt::Initialize for QmlLineTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "PolylineTool"]
        #[base = QmlDrawTool]
        type QmlPolylineTool = super::PolylineToolFields;
    }

    impl cxx_qt::Initialize for QmlPolylineTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "PolygonTool"]
        #[base = QmlDrawTool]
        type QmlPolygonTool = super::PolygonToolFields;
    }

    impl cxx_qt::Initialize for QmlPolygonTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "FreehandTool"]
        #[base = QmlDrawTool]
        type QmlFreehandTool = super::FreehandToolFields;
    }

    impl cxx_qt::Initialize for QmlFreehandTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "ConnectTool"]
        #[base = QmlDrawTool]
        #[qproperty(bool, loose_ends, READ = loose_ends, WRITE = set_loose_ends, NOTIFY)]
        #[qproperty(f64, tip_size, READ = tip_size, WRITE = set_tip_size, NOTIFY)]
        type QmlConnectTool = super::ConnectToolFields;

        fn loose_ends(self: &QmlConnectTool) -> bool;
        fn set_loose_ends(self: &QmlConnectTool, value: bool);
        fn tip_size(self: &QmlConnectTool) -> f64;
        fn set_tip_size(self: &QmlConnectTool, value: f64);
    }

    impl cxx_qt::Initialize for QmlConnectTool {}

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "PointSetTool"]
        #[base = QmlDrawTool]
        #[qproperty(QString, marker, READ = marker, WRITE = set_marker, NOTIFY)]
        #[qproperty(f64, marker_size, READ = marker_size, WRITE = set_marker_size, NOTIFY)]
        type QmlPointSetTool = super::PointSetToolFields;

        fn marker(self: &QmlPointSetTool) -> QString;
        fn set_marker(self: &QmlPointSetTool, value: &QString);
        fn marker_size(self: &QmlPointSetTool) -> f64;
        fn set_marker_size(self: &QmlPointSetTool, value: f64);
    }

    impl cxx_qt::Initialize for QmlPointSetTool {}
}
