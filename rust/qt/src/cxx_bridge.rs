//! The bridge declarations that use no Qt type.

use crate::runtime::frames::on_frame_timer;
use crate::runtime::input::playback::run_replay_step;

#[cxx::bridge(namespace = "relaisqt")]
pub mod ffi {
    /// The fields of `relais::LegacyStateEvent`.
    #[cfg(feature = "legacy")]
    struct LegacyEventData {
        id: i32,
        event_type: i32,
        button: i32,
        button_state: i32,
        key: i32,
        x: f64,
        y: f64,
        world_x: f64,
        world_y: f64,
        world_z: f64,
        wheel_delta: i32,
        stage: u64,
        view: u64,
    }

    extern "Rust" {
        fn on_frame_timer(stage: u64, timed_out: bool);
        fn run_replay_step(run: u64);
    }
}
