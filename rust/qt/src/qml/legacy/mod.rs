//! The legacy transition layer.

pub mod interaction;
pub mod migration;
