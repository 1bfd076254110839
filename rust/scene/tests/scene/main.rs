//! Tests of the scene through its public API.

mod cycles;
mod edge_cases;
mod errors;
mod followers;
mod journals;
mod layout;
mod layout_gallery;
mod layout_properties;
mod picking;
mod properties;
mod random;
mod shape_gallery;
mod statistics;
mod structure;
mod support;
mod visibility;
