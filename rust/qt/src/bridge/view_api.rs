//! The functions behind `relais::View`.

use crate::cpp_api::views::present::*;
use crate::cpp_api::views::view::*;

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qcolor.h");
        type QColor = cxx_qt_lib::QColor;
        include!("cxx-qt-lib/qpainter.h");
        type QPainter = cxx_qt_lib::QPainter;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qrectf.h");
        type QRectF = cxx_qt_lib::QRectF;
        include!("cxx-qt-lib/qpoint.h");
        type QPoint = cxx_qt_lib::QPoint;
        include!("cxx-qt-lib/qrect.h");
        type QRect = cxx_qt_lib::QRect;
        include!("cxx-qt-lib/qsize.h");
        type QSize = cxx_qt_lib::QSize;
        include!("cxx-qt-lib/qsizef.h");
        type QSizeF = cxx_qt_lib::QSizeF;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        include!("cxx-qt-lib/qstringlist.h");
        type QStringList = cxx_qt_lib::QStringList;
    }

    #[derive(Default)]
    struct ViewStatistics {
        frames: u64,
        pixels_drawn: u64,
    }

    #[namespace = ""]
    unsafe extern "C++" {
        type QObject = cxx_qt::QObject;
        type QEvent = crate::bridge::input::ffi::QEvent;
    }

    unsafe extern "C++" {
        include!("host_filter.h");
        type HostFilter;
        /// # Safety
        /// `host` is alive.
        #[cxx_name = "makeHostFilter"]
        unsafe fn make_host_filter(host: *mut QObject, view: Id) -> UniquePtr<HostFilter>;
        #[cfg(feature = "legacy")]
        #[cxx_name = "hostTracksMouse"]
        fn host_tracks_mouse(self: &HostFilter) -> bool;
        #[cxx_name = "giveFocus"]
        fn give_focus(self: &HostFilter);
        #[cxx_name = "sendRelease"]
        fn send_release(self: &HostFilter, position: &QPointF, button: u32, buttons: u32);

        include!("painting.h");
        type FrameCallback;
        #[cxx_name = "notifyFrame"]
        fn notify_frame(callback: &FrameCallback, rects: &[QRect], scroll: &QPoint, scrolled: &QRect) -> Result<()>;
        #[cxx_name = "paintFrame"]
        fn paint_frame(
            painter: Pin<&mut QPainter>,
            pixels: &[u32],
            size: &QSize,
            stride: usize,
            to_logical: &[f64; 6],
            view: &QRectF,
            background: &QColor,
        );
    }

    extern "Rust" {
        unsafe fn view_attach(stage: Id, host: *mut QObject) -> Id;
        fn view_handle_event(view: Id, event: &QEvent) -> bool;
        fn view_close(view: Id);
        fn view_is_valid(view: Id) -> bool;

        fn view_zoom(view: Id) -> f64;
        fn view_set_zoom(view: Id, zoom: f64) -> bool;
        fn view_set_origin(view: Id, origin: &QPointF) -> bool;
        fn view_to_world(view: Id, position: &QPointF) -> QPointF;
        fn view_from_world(view: Id, world: &QPointF) -> QPointF;

        fn view_add_tool(view: Id, pattern: &QString, configs: &QStringList) -> Id;

        fn view_set_viewport(view: Id, size: &QSizeF, pixel_ratio: f64) -> bool;
        fn view_on_frame(view: Id, changed: UniquePtr<FrameCallback>) -> bool;
        fn view_request_repaint(view: Id) -> bool;
        fn view_paint(view: Id, painter: Pin<&mut QPainter>) -> bool;
        fn view_background(view: Id) -> QColor;
        fn view_set_background(view: Id, color: &QColor) -> bool;
        fn view_statistics(view: Id) -> ViewStatistics;
    }
}
