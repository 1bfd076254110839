//! Qt's input events, as the translator reads them.

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qpoint.h");
        type QPoint = cxx_qt_lib::QPoint;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        type QObject = cxx_qt::QObject;
    }

    #[namespace = ""]
    unsafe extern "C++" {
        include!("input_events.h");
        type QEvent;
        type QInputEvent;

        type QSinglePointEvent;
        fn position(self: &QSinglePointEvent) -> QPointF;

        type QWheelEvent;
        #[cxx_name = "angleDelta"]
        fn angle_delta(self: &QWheelEvent) -> QPoint;
        #[cxx_name = "pixelDelta"]
        fn pixel_delta(self: &QWheelEvent) -> QPoint;

        type QKeyEvent;
        fn key(self: &QKeyEvent) -> i32;
        #[cxx_name = "nativeScanCode"]
        fn native_scan_code(self: &QKeyEvent) -> u32;
        #[cxx_name = "nativeVirtualKey"]
        fn native_virtual_key(self: &QKeyEvent) -> u32;
        #[cxx_name = "isAutoRepeat"]
        fn is_auto_repeat(self: &QKeyEvent) -> bool;

        type QTabletEvent;
        fn pressure(self: &QTabletEvent) -> f64;
        fn rotation(self: &QTabletEvent) -> f64;
        #[cxx_name = "xTilt"]
        fn x_tilt(self: &QTabletEvent) -> f64;
        #[cxx_name = "yTilt"]
        fn y_tilt(self: &QTabletEvent) -> f64;

        type QNativeGestureEvent;
        fn value(self: &QNativeGestureEvent) -> f64;
        fn delta(self: &QNativeGestureEvent) -> QPointF;

        type QTouchEvent;
        type QEventPoint;
        fn id(self: &QEventPoint) -> i32;
        fn position(self: &QEventPoint) -> QPointF;
        fn pressure(self: &QEventPoint) -> f64;
    }

    /// The values of `QEvent::Type` that the translator handles. cxx checks these enums against Qt's at compile time.
    #[repr(i32)]
    enum QtEventType {
        MouseButtonPress = 2,
        MouseButtonRelease = 3,
        MouseButtonDblClick = 4,
        MouseMove = 5,
        KeyPress = 6,
        KeyRelease = 7,
        FocusOut = 9,
        Enter = 10,
        Leave = 11,
        Hide = 18,
        WindowDeactivate = 25,
        Wheel = 31,
        TabletMove = 87,
        TabletPress = 92,
        TabletRelease = 93,
        WindowBlocked = 103,
        HoverEnter = 127,
        HoverLeave = 128,
        HoverMove = 129,
        UngrabMouse = 187,
        TouchBegin = 194,
        TouchUpdate = 195,
        TouchEnd = 196,
        NativeGesture = 197,
        TouchCancel = 209,
    }

    /// `Qt::NativeGestureType`.
    #[repr(i32)]
    enum QtGestureType {
        BeginNativeGesture,
        EndNativeGesture,
        PanNativeGesture,
        ZoomNativeGesture,
        SmartZoomNativeGesture,
        RotateNativeGesture,
        SwipeNativeGesture,
    }

    /// `QEventPoint::State`.
    #[repr(u8)]
    enum QtFingerState {
        Pressed = 1,
        Updated = 2,
        Released = 8,
    }

    unsafe extern "C++" {
        type QtEventType;
        type QtGestureType;
        type QtFingerState;

        #[cxx_name = "getEventType"]
        fn get_event_type(event: &QEvent) -> QtEventType;
        #[cxx_name = "asInputEvent"]
        fn as_input_event(event: &QEvent) -> *const QInputEvent;
        #[cxx_name = "asPointEvent"]
        fn as_point_event(event: &QEvent) -> *const QSinglePointEvent;
        #[cxx_name = "asWheelEvent"]
        fn as_wheel_event(event: &QEvent) -> *const QWheelEvent;
        #[cxx_name = "beginsOrEndsScroll"]
        fn begins_or_ends_scroll(event: &QWheelEvent) -> bool;
        #[cxx_name = "asKeyEvent"]
        fn as_key_event(event: &QEvent) -> *const QKeyEvent;
        #[cxx_name = "getModifiers"]
        fn get_modifiers(event: &QInputEvent) -> u32;
        #[cxx_name = "getTimestamp"]
        fn get_timestamp(event: &QInputEvent) -> u64;
        #[cxx_name = "getButton"]
        fn get_button(event: &QSinglePointEvent) -> u32;
        #[cxx_name = "getButtons"]
        fn get_buttons(event: &QSinglePointEvent) -> u32;
        #[cxx_name = "isSynthesized"]
        fn is_synthesized(event: &QEvent) -> bool;
        #[cxx_name = "leavesWindow"]
        fn leaves_window(focus_event: &QEvent) -> bool;
        #[cxx_name = "asTabletEvent"]
        fn as_tablet_event(event: &QEvent) -> *const QTabletEvent;
        #[cxx_name = "isEraser"]
        fn is_eraser(event: &QTabletEvent) -> bool;
        #[cxx_name = "asGestureEvent"]
        fn as_gesture_event(event: &QEvent) -> *const QNativeGestureEvent;
        #[cxx_name = "getGestureType"]
        fn get_gesture_type(event: &QNativeGestureEvent) -> QtGestureType;
        #[cxx_name = "asScreenTouch"]
        fn as_screen_touch(event: &QEvent) -> *const QTouchEvent;
        #[cxx_name = "getFingerCount"]
        fn get_finger_count(event: &QTouchEvent) -> usize;
        #[cxx_name = "getFinger"]
        fn get_finger(event: &QTouchEvent, index: usize) -> &QEventPoint;
        #[cxx_name = "getFingerState"]
        fn get_finger_state(finger: &QEventPoint) -> QtFingerState;

        #[cxx_name = "getApplicationButtons"]
        fn get_application_buttons() -> u32;
        #[cxx_name = "getHeight"]
        unsafe fn get_height(receiver: *mut QObject) -> f64;
        #[cxx_name = "showCursor"]
        unsafe fn show_cursor(receiver: *mut QObject, shape: i32);
        #[cxx_name = "isExplaining"]
        fn is_explaining() -> bool;
        #[cxx_name = "logExplanation"]
        fn log_explanation(text: &QString);
    }
}
