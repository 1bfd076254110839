//! The stage: its history, files, exports and versions.

pub mod editing;
pub mod export;
pub mod files;
pub mod stage;
pub mod undo_stack;
pub mod versions;
