//! Connects a stage to an application's models and panels, independently of any toolkit.
//!
//! [`ModelShapes`] synchronizes shapes with the rows of a table. [`Layers`] lists the graphics for a layers panel.
//! [`Tracker`] reports the bounds of a graphic in a view, and [`Inspection`] records how a view routes events.

mod error;
mod inspection;
mod layers;
mod ordering;
mod shapes;
mod tracker;

pub use inspection::{EventRecord, Inspection, InteractorRecord, Snapshot, VerdictRecord};
pub use layers::{Layer, Layers, LayersChange};
pub use shapes::{Cell, ModelShapes, RemovedRow, Role, RowModel, SavedCell, ShapeDefaults};
pub use tracker::Tracker;
