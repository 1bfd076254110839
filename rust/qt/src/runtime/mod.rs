//! State and behaviour that the C++ API and the QML types share. It imports neither of them.

pub mod camera;
pub mod documents;
pub mod drawing_kit;
pub mod editing;
pub mod export;
pub mod frames;
pub mod guard;
pub mod handles;
pub mod images;
pub mod input;
#[cfg(feature = "legacy")]
pub mod legacy;
pub mod models;
pub mod paths;
pub mod qml_hooks;
pub mod registry;
pub mod stages;
