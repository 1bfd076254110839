//! Graphics, their shapes, styles and layouts.

pub mod graphic;
pub mod layout;
pub mod node;
pub mod shapes;
