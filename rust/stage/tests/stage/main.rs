//! The stage, through its public API.

mod clean;
mod end_to_end;
mod graphics;
mod layout;
mod undo;
mod versions;
