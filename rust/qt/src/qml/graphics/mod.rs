//! Graphics, their shapes, styles and layouts.

pub mod behaviors;
pub mod cell;
pub mod custom_shape;
pub mod graphic;
pub mod image_shape;
pub mod labels;
pub mod layout;
pub mod lifetimes;
pub mod node;
pub mod placement;
pub mod shapes;
pub mod shared;
pub mod style;
pub mod text;
pub mod values;
pub mod wrappers;
pub mod written_values;
