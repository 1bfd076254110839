//! Utilities that the Relais crates share: file input and output, source locations, XML, the callback guard and
//! subscriptions. This crate depends on no other Relais crate.

mod callback;
pub mod file_io;
pub mod location;
mod subscription;
pub mod xml;

pub use callback::{CallbackError, CallbackResult, catch_panic};
pub use location::{LoadError, Location};
pub use subscription::{Subscribers, Subscription};
