//! The functions behind `relais::Recorder` and `relais::Player`, and the QML types of those names.

use crate::cpp_api::input::recording::*;
use crate::qml::input::recording::{PlayerFields, RecorderFields};

#[cxx_qt::bridge(namespace = "relaisqt")]
pub mod ffi {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("relais/handle.h");
        #[namespace = "relais::detail"]
        type Id = crate::Id;
        include!("cxx-qt-lib/qpointf.h");
        type QPointF = cxx_qt_lib::QPointF;
        include!("cxx-qt-lib/qstring.h");
        type QString = cxx_qt_lib::QString;
        type QObject = cxx_qt::QObject;
    }

    unsafe extern "C++" {
        include!("qml_object.h");
        type QmlObject = crate::bridge::support::ffi::QmlObject;

        include!("replay.h");
        type QtEventType = crate::bridge::input::ffi::QtEventType;
        type Notification;
        fn call(self: &Notification) -> Result<()>;

        type ReplayHost;
        #[cxx_name = "makeReplayHost"]
        unsafe fn make_replay_host(host: *mut QObject) -> UniquePtr<ReplayHost>;
        #[cxx_name = "isOnThisThread"]
        fn is_on_this_thread(self: &ReplayHost) -> bool;
        #[cxx_name = "sendMouse"]
        fn send_mouse(
            self: &ReplayHost,
            event_type: QtEventType,
            position: &QPointF,
            button: u32,
            buttons: u32,
            modifiers: u32,
            time: u64,
        );
        #[cxx_name = "sendWheel"]
        fn send_wheel(
            self: &ReplayHost,
            position: &QPointF,
            angle_delta: &QPointF,
            pixel_delta: &QPointF,
            buttons: u32,
            modifiers: u32,
            time: u64,
        );
        #[cxx_name = "sendKey"]
        fn send_key(self: &ReplayHost, down: bool, key: i32, modifiers: u32, auto_repeat: bool, time: u64);
        #[cxx_name = "sendUngrab"]
        fn send_ungrab(self: &ReplayHost);
        #[cxx_name = "scheduleReplayStep"]
        fn schedule_replay_step(run: u64, milliseconds: i32);
    }

    extern "Rust" {
        fn recorder_open() -> u64;
        fn recorder_close(key: u64);
        fn recorder_add_view(key: u64, name: &QString, view: Id) -> bool;
        fn recorder_start(key: u64, path: &QString) -> bool;
        fn recorder_stop(key: u64) -> bool;
        fn recorder_is_recording(key: u64) -> bool;

        fn player_open() -> u64;
        fn player_close(key: u64);
        unsafe fn player_add_view(key: u64, name: &QString, host: *mut QObject, view: Id) -> bool;
        fn player_play(key: u64, path: &QString, speed: f64) -> bool;
        fn player_stop(key: u64);
        fn player_is_playing(key: u64) -> bool;
        fn player_on_finished(key: u64, finished: UniquePtr<Notification>) -> bool;
    }

    #[auto_cxx_name]
    extern "RustQt" {
        #[qobject]
        #[qml_element = "Recorder"]
        #[base = QmlObject]
        #[qproperty(bool, recording, READ = recording, NOTIFY)]
        type QmlRecorder = super::RecorderFields;

        fn recording(self: &QmlRecorder) -> bool;
        #[qinvokable]
        unsafe fn add_view(self: &QmlRecorder, name: &QString, window: *mut QObject) -> bool;
        #[qinvokable]
        fn start(self: &QmlRecorder, file: &QString) -> bool;
        #[qinvokable]
        fn stop(self: &QmlRecorder) -> bool;

        #[qobject]
        #[qml_element = "Player"]
        #[base = QmlObject]
        #[qproperty(bool, playing, READ = playing, NOTIFY)]
        type QmlPlayer = super::PlayerFields;

        fn playing(self: &QmlPlayer) -> bool;
        #[qinvokable]
        unsafe fn add_view(self: &QmlPlayer, name: &QString, window: *mut QObject) -> bool;
        #[qinvokable]
        fn play(self: &QmlPlayer, file: &QString) -> bool;
        #[qinvokable]
        #[cxx_name = "play"]
        fn play_at(self: &QmlPlayer, file: &QString, speed: f64) -> bool;
        #[qinvokable]
        fn stop(self: &QmlPlayer);
        #[qsignal]
        fn finished(self: Pin<&mut QmlPlayer>);
    }

    impl cxx_qt::Initialize for QmlRecorder {}
    impl cxx_qt::Initialize for QmlPlayer {}
}
