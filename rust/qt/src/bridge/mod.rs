//! Declarations alone. Editing a file here compiles C++ again, so the code stands in `api` and `qml`.

#![allow(missing_docs, non_snake_case, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

pub mod data_api;
pub mod dispatch_api;
pub mod editing_api;
pub mod event_api;
pub mod export_api;
pub mod graphic_api;
pub mod input;
#[cfg(feature = "legacy")]
pub mod legacy_api;
#[cfg(feature = "legacy")]
pub mod legacy_qml;
pub mod qml_data;
pub mod qml_graphic;
pub mod qml_interactor;
pub mod qml_layout;
pub mod qml_render_window;
pub mod qml_shapes;
pub mod qml_stage;
pub mod qml_tools;
pub mod qml_versions;
pub mod recording;
pub mod stage_api;
pub mod support;
pub mod undo_stack;
pub mod versions_api;
pub mod view_api;
