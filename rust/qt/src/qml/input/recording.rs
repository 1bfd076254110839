//! `Recorder` and `Player`.

use std::pin::Pin;
use std::rc::Rc;

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use cxx_qt_lib::QString;
use relais::interaction::ViewId;

use crate::Result;
use crate::bridge::qml_render_window::ffi::QmlRenderWindow;
use crate::bridge::recording::ffi::{QmlPlayer, QmlRecorder, make_replay_host};
use crate::bridge::support::ffi::{QmlObject, resolve_path};
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::call_and_log;
use crate::runtime::input::playback::{Playback, Target};
use crate::runtime::input::recorder::RecorderState;

impl_transitive_cast!(QmlRecorder, QmlObject, QObject);
impl_transitive_cast!(QmlPlayer, QmlObject, QObject);

#[derive(Default)]
pub struct RecorderFields(Rc<(QObjectPointer<QmlRecorder>, RecorderState)>);

#[derive(Default)]
pub struct PlayerFields(Rc<(QObjectPointer<QmlPlayer>, Rc<Playback>)>);

/// # Safety
/// `window` is null or alive.
unsafe fn get_view_id(window: *mut QObject) -> Result<ViewId> {
    // SAFETY: the caller guarantees that the pointer is null or valid.
    let window = unsafe { cast::<QmlRenderWindow>(window) };
    Ok(window
        .and_then(|window| window.on_view(|view| Ok(Some(view.id()))))
        .ok_or("addView(): `window` must be a RenderWindow, got null or another type")?)
}

impl Drop for RecorderFields {
    fn drop(&mut self) {
        self.0.0.clear();
        call_and_log(|| self.0.1.stop());
    }
}

impl cxx_qt::Initialize for QmlRecorder {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.0.set(&self);
    }
}

impl QmlRecorder {
    fn call_and_notify(&self, call: impl FnOnce(&RecorderState) -> Result) -> bool {
        let (object, recorder) = &*self.rust().0.clone();
        let succeeded = object.guard(|| call(recorder).map(|()| true));
        object.notify_changes();
        succeeded
    }

    pub fn recording(&self) -> bool {
        self.rust().0.1.is_recording()
    }

    pub unsafe fn add_view(&self, name: &QString, window: *mut QObject) -> bool {
        // SAFETY: QML passes null or a live object.
        self.call_and_notify(|recorder| recorder.add_view(name, unsafe { get_view_id(window) }?))
    }

    pub fn start(&self, file: &QString) -> bool {
        let fields = Rc::downgrade(&self.rust().0);
        let notify_stopped = move || {
            if let Some((object, _)) = fields.upgrade().as_deref() {
                object.notify_changes();
            }
        };
        self.call_and_notify(|recorder| {
            recorder.start(&resolve_path(Upcast::<QObject>::upcast(self), file), notify_stopped)
        })
    }

    pub fn stop(&self) -> bool {
        self.call_and_notify(RecorderState::stop)
    }
}

impl Drop for PlayerFields {
    fn drop(&mut self) {
        self.0.0.clear();
        call_and_log(|| Ok(self.0.1.stop()));
    }
}

impl cxx_qt::Initialize for QmlPlayer {
    fn initialize(self: Pin<&mut Self>) {
        let (object, playback) = &*self.rust().0;
        object.set(&self);
        let weak = Rc::downgrade(&self.rust().0);
        playback.on_finished.replace(Some(Rc::new(move || {
            if let Some((object, _)) = weak.upgrade().as_deref() {
                object.notify_changes();
                object.with(|player| player.finished());
            }
            Ok(())
        })));
    }
}

impl QmlPlayer {
    fn call_and_notify(&self, call: impl FnOnce(&Rc<Playback>) -> Result) -> bool {
        let (object, playback) = &*self.rust().0.clone();
        let succeeded = object.guard(|| call(playback).map(|()| true));
        object.notify_changes();
        succeeded
    }

    pub fn playing(&self) -> bool {
        self.rust().0.1.is_playing()
    }

    pub unsafe fn add_view(&self, name: &QString, window: *mut QObject) -> bool {
        // SAFETY: QML passes null or a live object.
        let (host, view) = unsafe { (make_replay_host(window), get_view_id(window)) };
        self.call_and_notify(|playback| playback.add_view(name, Target { host, view: Some(view?) }))
    }

    pub fn play_at(&self, file: &QString, speed: f64) -> bool {
        self.call_and_notify(|playback| playback.play(&resolve_path(Upcast::<QObject>::upcast(self), file), speed))
    }

    pub fn play(&self, file: &QString) -> bool {
        self.play_at(file, 1.0)
    }

    pub fn stop(&self) {
        self.call_and_notify(|playback| Ok(playback.stop()));
    }
}
