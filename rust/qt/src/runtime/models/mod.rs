//! Shapes from the rows of a model, and the list of layers.

pub mod layer_rows;
pub mod row_model;
pub mod rows;
