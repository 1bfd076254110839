//! The functions behind the C++ handles. One that fails returns false, a null id or an empty value.

pub mod document;
pub mod graphics;
pub mod input;
#[cfg(feature = "legacy")]
pub mod legacy;
pub mod models;
pub mod views;
