//! Shapes from the rows of a model, and the list of layers.

pub mod model_shapes;
