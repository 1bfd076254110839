//! The QML type `RenderWindow`.

use crate::qml::views::view::RenderWindowFields;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qrect.h");
        type QRect = cxx_qt_lib::QRect;
        include!("cxx-qt-lib/qlist.h");
        type QList_QVariant = cxx_qt_lib::QList<QVariant>;
        include!("cxx-qt-lib/qrectf.h");
        type QRectF = cxx_qt_lib::QRectF;
        include!("cxx-qt-lib/qsize.h");
        type QSize = cxx_qt_lib::QSize;
        include!("cxx-qt-lib/qsizef.h");
        type QSizeF = cxx_qt_lib::QSizeF;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
        include!("cxx-qt-lib/qvariant.h");
        type QVariant = cxx_qt_lib::QVariant;
    }

    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qmap.h");
        type QMap_QString_QVariant = cxx_qt_lib::QMap<cxx_qt_lib::QMapPair_QString_QVariant>;
        type QEvent = crate::bridge::input::ffi::QEvent;
    }

    unsafe extern "C++" {
        include!("relais/event.h");
        #[namespace = "relais"]
        #[cxx_name = "Event"]
        type CppEvent = crate::bridge::event_api::ffi::CppEvent;
    }

    #[cfg(feature = "legacy")]
    unsafe extern "C++" {
        include!("legacy_qml_event.h");
        type QmlLegacyEvent = crate::bridge::legacy_api::ffi::QmlLegacyEvent;
    }

    unsafe extern "C++Qt" {
        include!("qml_item.h");
        #[qobject]
        type QmlItem;
        #[cxx_name = "toolCount"]
        fn tool_count(self: &QmlItem) -> usize;
        #[cxx_name = "toolAt"]
        fn tool_at(self: &QmlItem, index: usize) -> *mut QObject;
        #[cxx_name = "logicalSize"]
        fn logical_size(self: &QmlItem) -> QSizeF;
        #[cxx_name = "pixelRatio"]
        fn pixel_ratio(self: &QmlItem) -> f64;
        #[cxx_name = "isOnScreen"]
        fn is_on_screen(self: &QmlItem) -> bool;
        #[cxx_name = "requestPolish"]
        fn request_polish(self: &QmlItem);
        #[cxx_name = "beginTiles"]
        fn begin_tiles(self: &QmlItem, frame_to_view: &[f64; 6], background: &QColor);
        #[cxx_name = "addTile"]
        fn add_tile(self: &QmlItem, id: u64, target: &QRect, source: &QRect, texture: &[u32], texture_size: &QSize);
        #[cxx_name = "endTiles"]
        fn end_tiles(self: &QmlItem);
        #[cxx_name = "tilesUploaded"]
        fn tiles_uploaded(self: &QmlItem) -> u64;
        #[cxx_name = "notifyChanges"]
        fn notify_changes(self: &QmlItem);
        #[cxx_name = "keepGrab"]
        fn keep_grab(self: &QmlItem, keep: bool);
        #[cxx_name = "giveFocus"]
        fn give_focus(self: &QmlItem);
        #[cxx_name = "isComplete"]
        fn is_complete(self: &QmlItem) -> bool;
        #[cxx_name = "hasHandler"]
        fn has_handler(self: &QmlItem, signal: &str) -> bool;
    }

    unsafe extern "C++" {
        include!("relais-qt/src/bridge/qml_stage.cxxqt.h");
        type QmlStage = crate::bridge::qml_stage::ffi::QmlStage;
        type QmlGraphic = crate::bridge::qml_graphic::ffi::QmlGraphic;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "RenderWindow"]
        #[base = QmlItem]
        #[qproperty(*mut QmlStage, stage, READ = stage, WRITE = set_stage, NOTIFY)]
        #[qproperty(bool, y_up, READ = y_up, WRITE = set_y_up, NOTIFY)]
        #[qproperty(bool, explaining, READ = explaining, WRITE = set_explaining, NOTIFY)]
        #[qproperty(f64, zoom, READ = zoom, WRITE = set_zoom, NOTIFY)]
        #[qproperty(QPointF, origin, READ = origin, WRITE = set_origin, NOTIFY)]
        #[qproperty(*mut QmlGraphic, root, READ = root, WRITE = set_root, NOTIFY)]
        #[qproperty(f64, camera_rotation, READ = camera_rotation, WRITE = set_camera_rotation, NOTIFY)]
        #[qproperty(QColor, color, READ = color, WRITE = set_color, NOTIFY)]
        type QmlRenderWindow = super::RenderWindowFields;

        fn stage(self: &QmlRenderWindow) -> *mut QmlStage;
        unsafe fn set_stage(self: &QmlRenderWindow, value: *mut QmlStage);
        fn zoom(self: &QmlRenderWindow) -> f64;
        fn set_zoom(self: &QmlRenderWindow, value: f64);
        fn origin(self: &QmlRenderWindow) -> QPointF;
        fn set_origin(self: &QmlRenderWindow, value: &QPointF);
        fn root(self: &QmlRenderWindow) -> *mut QmlGraphic;
        unsafe fn set_root(self: &QmlRenderWindow, value: *mut QmlGraphic);
        fn camera_rotation(self: &QmlRenderWindow) -> f64;
        fn set_camera_rotation(self: &QmlRenderWindow, value: f64);

        #[qinvokable]
        fn pan_by(self: &QmlRenderWindow, offset: &QPointF);
        #[qinvokable]
        fn zoom_by(self: &QmlRenderWindow, factor: f64, pivot: &QPointF);
        #[qinvokable]
        fn center_on(self: &QmlRenderWindow, world: &QPointF);
        #[qinvokable]
        #[cxx_name = "fit"]
        fn fit_without_margin(self: &QmlRenderWindow);
        #[qinvokable]
        #[cxx_name = "fitRect"]
        fn fit_rect_without_margin(self: &QmlRenderWindow, world: &QRectF);
        #[qinvokable]
        fn fit(self: &QmlRenderWindow, margin: f64);
        #[qinvokable]
        fn fit_rect(self: &QmlRenderWindow, world: &QRectF, margin: f64);
        #[qinvokable]
        #[cxx_name = "pick"]
        fn pick_without_tolerance(self: &QmlRenderWindow, position: &QPointF) -> QVariant;
        #[qinvokable]
        fn pick(self: &QmlRenderWindow, position: &QPointF, tolerance: f64) -> QVariant;
        #[qinvokable]
        fn pick_nearest(self: &QmlRenderWindow, position: &QPointF, tolerance: f64) -> QVariant;
        #[qinvokable]
        #[cxx_name = "pickAll"]
        fn pick_all_without_tolerance(self: &QmlRenderWindow, position: &QPointF) -> QList_QVariant;
        #[qinvokable]
        #[cxx_name = "pickRect"]
        fn pick_intersecting_rect(self: &QmlRenderWindow, rect: &QRectF) -> QList_QVariant;
        #[qinvokable]
        #[cxx_name = "pickPolygon"]
        fn pick_intersecting_polygon(self: &QmlRenderWindow, points: &QList_QVariant) -> QList_QVariant;
        #[qinvokable]
        fn pick_all(self: &QmlRenderWindow, position: &QPointF, tolerance: f64) -> QList_QVariant;
        #[qinvokable]
        fn pick_rect(self: &QmlRenderWindow, rect: &QRectF, mode: i32) -> QList_QVariant;
        #[qinvokable]
        fn pick_polygon(self: &QmlRenderWindow, points: &QList_QVariant, mode: i32) -> QList_QVariant;
        #[qinvokable]
        unsafe fn allocations(self: &QmlRenderWindow, graphic: *mut QmlGraphic) -> QList_QVariant;
        #[qinvokable]
        fn traverse_depth_first(self: &QmlRenderWindow, visitor: &QVariant) -> bool;
        #[qinvokable]
        fn traverse_breadth_first(self: &QmlRenderWindow, visitor: &QVariant) -> bool;
        #[qsignal]
        fn damaged(self: Pin<&mut QmlRenderWindow>, rects: &QList_QVariant);

        fn color(self: &QmlRenderWindow) -> QColor;
        fn set_color(self: &QmlRenderWindow, value: &QColor);

        #[qinvokable]
        fn map_to_world(self: &QmlRenderWindow, position: &QPointF) -> QPointF;
        #[qinvokable]
        fn map_from_world(self: &QmlRenderWindow, world: &QPointF) -> QPointF;
        #[qinvokable]
        fn statistics(self: &QmlRenderWindow) -> QMap_QString_QVariant;
        #[qinvokable]
        fn export_to(self: &QmlRenderWindow, url: &QString) -> bool;
        #[qinvokable]
        #[cxx_name = "exportTo"]
        fn export_to_with(self: &QmlRenderWindow, url: &QString, options: &QMap_QString_QVariant) -> bool;
        #[qinvokable]
        fn to_svg(self: &QmlRenderWindow) -> QString;
        #[qinvokable]
        #[cxx_name = "toSvg"]
        fn to_svg_with(self: &QmlRenderWindow, options: &QMap_QString_QVariant) -> QString;
        #[qinvokable]
        fn draw(self: &QmlRenderWindow, kit: &QVariant) -> bool;
        #[qinvokable]
        #[cxx_name = "draw"]
        fn draw_with(self: &QmlRenderWindow, kit: &QVariant, options: &QMap_QString_QVariant) -> bool;

        #[cxx_override]
        fn apply_rewriter(self: Pin<&mut QmlRenderWindow>, function: &QVariant);
        #[cxx_override]
        fn apply_picker(self: Pin<&mut QmlRenderWindow>, function: &QVariant);
        #[cxx_override]
        fn apply_display_to_world(self: Pin<&mut QmlRenderWindow>, function: &QVariant);
        fn y_up(self: &QmlRenderWindow) -> bool;
        fn set_y_up(self: &QmlRenderWindow, value: bool);
        fn explaining(self: &QmlRenderWindow) -> bool;
        fn set_explaining(self: &QmlRenderWindow, value: bool);
        #[qinvokable]
        fn post(self: &QmlRenderWindow, signalName: &QString);
        #[qinvokable]
        fn post_custom(self: &QmlRenderWindow, className: &QString, attributes: &QMap_QString_QVariant);
        #[qinvokable]
        fn interrupt(self: &QmlRenderWindow);
        #[qinvokable]
        fn held_keys(self: &QmlRenderWindow) -> QStringList;
        #[qinvokable]
        unsafe fn set_visible_here(self: &QmlRenderWindow, shape: *mut QObject, visible: &QVariant);
        #[qinvokable]
        unsafe fn set_layer_here(self: &QmlRenderWindow, shape: *mut QObject, layer: &QVariant);
        #[qsignal]
        fn explained(self: Pin<&mut QmlRenderWindow>, text: &QString);
        #[cxx_override]
        fn record_pen(self: Pin<&mut QmlRenderWindow>, event: &QEvent);

        #[qsignal]
        fn dispatched(self: Pin<&mut QmlRenderWindow>, event: &CppEvent, takenBy: &QString);
        #[cfg(feature = "legacy")]
        #[qsignal]
        unsafe fn legacy_event(self: Pin<&mut QmlRenderWindow>, event: *mut QmlLegacyEvent);

        #[cxx_override]
        fn handle_input(self: Pin<&mut QmlRenderWindow>, event: &QEvent) -> bool;
        #[cxx_override]
        fn tools_edited(self: Pin<&mut QmlRenderWindow>);
        #[cxx_override]
        fn viewport_changed(self: Pin<&mut QmlRenderWindow>);
        #[cxx_override]
        fn update_polish(self: Pin<&mut QmlRenderWindow>);
    }

    impl cxx_qt::Initialize for QmlRenderWindow {}
}
