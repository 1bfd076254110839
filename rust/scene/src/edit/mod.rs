//! Everything that modifies a scene. Only this module can reach the fields of [`Scene`].
//!
//! A public setter validates its arguments and builds an [`Edit`](operation::Edit). Applying that reports one
//! [`Change`](crate::passes::Change) to the passes, writes to the storage, and returns the inverse for the journal.

mod attachments;
mod baseline;
mod conflicts;
mod geometry;
mod journal;
mod layout;
mod lifetime;
mod net_effect;
mod operation;
mod properties;
mod scene;
mod shared_resources;
mod stacking;
mod structure;
mod text;
mod versions;

pub use self::baseline::Correspondence;
pub use self::journal::{Effects, Journal};
pub use self::scene::Scene;
pub use self::stacking::Stacking;
