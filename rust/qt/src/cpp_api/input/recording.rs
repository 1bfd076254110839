//! The functions behind `relais::Recorder` and `relais::Player`.

use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt::QObject;
use cxx_qt_lib::QString;

use crate::Id;
use crate::bridge::recording::ffi::{Notification, make_replay_host};
use crate::cpp_api::views::view::find_view_id;
use crate::runtime::guard::call_and_log;
use crate::runtime::input::playback::{Playback, Target};
use crate::runtime::input::recorder::RecorderState;
use crate::runtime::registry::Registry;

const RECORDERS: Registry<Rc<RecorderState>> = Registry::new("recorder");
const PLAYERS: Registry<Rc<Playback>> = Registry::new("player");

pub fn recorder_open() -> u64 {
    RECORDERS.open(Rc::default())
}

pub fn recorder_close(key: u64) {
    call_and_log(|| RECORDERS.close(key).map_or(Ok(()), |recorder| recorder.stop()));
}

pub fn recorder_add_view(key: u64, name: &QString, view: Id) -> bool {
    find_view_id(view).is_some_and(|view| RECORDERS.on(key, |recorder| recorder.add_view(name, view).map(|()| true)))
}

pub fn recorder_start(key: u64, path: &QString) -> bool {
    RECORDERS.on(key, |recorder| recorder.start(path, || {}).map(|()| true))
}

pub fn recorder_stop(key: u64) -> bool {
    RECORDERS.on(key, |recorder| recorder.stop().map(|()| true))
}

pub fn recorder_is_recording(key: u64) -> bool {
    RECORDERS.on(key, |recorder| Ok(recorder.is_recording()))
}

pub fn player_open() -> u64 {
    PLAYERS.open(Rc::default())
}

pub fn player_close(key: u64) {
    call_and_log(|| Ok(PLAYERS.close(key).map(|playback| playback.stop())));
}

/// # Safety
/// `host` is null or alive.
pub unsafe fn player_add_view(key: u64, name: &QString, host: *mut QObject, view: Id) -> bool {
    let view_id = (view.object != 0).then(|| find_view_id(view));
    // SAFETY: the caller guarantees that `host` is null or alive.
    let target = Target { host: unsafe { make_replay_host(host) }, view: view_id.flatten() };
    view_id != Some(None) && PLAYERS.on(key, |playback| playback.add_view(name, target).map(|()| true))
}

pub fn player_play(key: u64, path: &QString, speed: f64) -> bool {
    PLAYERS.on(key, |playback| playback.play(path, speed).map(|()| true))
}

pub fn player_stop(key: u64) {
    PLAYERS.on(key, |playback| Ok(playback.stop()));
}

pub fn player_is_playing(key: u64) -> bool {
    PLAYERS.on(key, |playback| Ok(playback.is_playing()))
}

pub fn player_on_finished(key: u64, finished: UniquePtr<Notification>) -> bool {
    PLAYERS.on(key, |playback| {
        playback
            .on_finished
            .replace(Some(Rc::new(move || Ok(finished.as_ref().map_or(Ok(()), Notification::call)?))));
        Ok(true)
    })
}
