//! Versions, dependencies and their propagation within one frame, for Relais.
//!
//! Every mutation takes the next number from one clock. An object declares its inputs, and its *effective version*
//! is the maximum over itself and them, transitively. A write runs no user code: the work is done by a [`Frame`],
//! or on demand by a [`Refresh`]. Both yield the calls to make, so nothing is borrowed while those calls run.
//!
//! ```
//! use relais_versions::{Graph, Step, Tag};
//!
//! let mut graph = Graph::new();
//! let point = graph.insert(Tag(0));
//! let arrow = graph.insert_computed(Tag(1));
//! graph.add_dependency(arrow, point)?;
//!
//! let moved = graph.touch(point)?;
//! assert_eq!(graph.version(arrow)?, moved);
//!
//! let frame = graph.begin_frame();
//! while let Some(call) = frame.next(&mut graph) {
//!     assert_eq!((call.object, call.step), (arrow, Step::Recompute));
//!     graph.touch(arrow)?; // The recompute changed it.
//! }
//! assert!(graph.is_clean());
//! # Ok::<(), relais_versions::Error>(())
//! ```

mod cycle_detection;
mod edges;
mod error;
mod graph;
mod ids;
mod invalidation;
mod scheduler;
mod updaters;

pub use error::{Cycle, Error};
pub use graph::Graph;
pub use ids::{ObjectId, Tag, UpdaterId, Version};
pub use scheduler::{Call, Frame, Refresh, Step};
pub use updaters::Phase;
