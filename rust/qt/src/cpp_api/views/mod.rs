//! Views: cameras, picks and presentation.

pub mod present;
pub mod view;
pub mod view_scene;
