//! Views: cameras, picks and presentation.

pub mod panels;
pub mod view;
pub mod view_input;
pub mod view_scene;
