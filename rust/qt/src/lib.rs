//! The Qt bridge and QML types of Relais.
//!
//! `bridge` declares the C++ interface. `cpp_api` holds the functions behind the C++ handles, and `qml` the QML types. Neither
//! imports the other; what they share is in `runtime` and `convert`.
//! Every function that C++ or QML can call runs under `guard`, so no error or panic crosses the bridge.

#![allow(unsafe_code, reason = "this is the one crate that talks to C++")]
#![allow(clippy::unit_arg, reason = "`Ok(call())` keeps each guarded body to one line")]

mod bridge;
mod convert;
mod cpp_api;
mod cxx_bridge;
mod qml;
mod runtime;

pub use bridge::qml_stage::ffi::QmlStage;
pub use relais;

use runtime::stages::Id;

type Result<T = ()> = relais::interaction::CallbackResult<T>;

/// Registers the QML module `Relais` in an app that Cargo links. Call it before loading QML.
pub fn init() {
    cxx_qt::init_crate!(relais_qt);
}
