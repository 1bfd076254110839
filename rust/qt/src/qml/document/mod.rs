//! The stage: its history, files, exports and versions.

pub mod editing;
pub mod export;
pub mod files;
pub mod stage;
pub mod updater;
pub mod versioned_target;
pub mod versions;
