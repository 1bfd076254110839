//! Reads of the scene. Those that need derived state run the passes first, and so take `&mut self`.

mod allocations;
mod bounds;
mod hierarchy;
mod hit_test;
mod pick;
mod region;
mod traversal;
mod traversal_params;
mod visibility;

pub use self::allocations::{Allocation, Allocations};
pub use self::pick::{EdgePath, Hit, PickMode};
pub use self::traversal::{Order, Traversal, Visit};
pub use self::traversal_params::{HiddenSet, TraversalParams};
