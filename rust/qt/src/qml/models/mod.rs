//! Shapes from the rows of a model, and the list of layers.

pub mod layer_model;
pub mod model_shapes;
