//! The 2D scene graph of Relais: a directed acyclic graph of graphics, with exact picking, damage and snapshots.
//!
//! ```
//! use relais_scene::{Paint, Scene, Shape, TraversalParams, kurbo::Point};
//!
//! let mut scene = Scene::new();
//! let root = scene.root();
//! let square = scene.add(root, Shape::rect(0.0, 0.0, 20.0, 20.0).with_fill(Paint::rgb(255, 0, 0)))?;
//! let arrow = scene.add(root, Shape::arrow(square, (100.0, 10.0)))?;
//!
//! scene.translate(square, (30.0, 0.0))?;
//! assert_eq!(scene.points(arrow)?[0], Point::new(50.0, 10.0));
//!
//! let hit = scene.pick(&TraversalParams::new(root), Point::new(35.0, 5.0), 0.0)?;
//! assert_eq!(hit.map(|hit| hit.graphic), Some(square));
//! # Ok::<(), relais_scene::Error>(())
//! ```

// `model` defines the values, and `storage` stores them. `edit` is the only module that modifies a scene, and reports
// each change to `passes`, which compute all derived state. `query` and `render` read both, through `spatial`.
mod edit;
mod error;
mod model;
mod passes;
mod query;
mod render;
mod spatial;
mod storage;
mod text;

pub use edit::{Correspondence, Effects, Journal, Scene, Stacking};
pub use error::{Error, InvalidArgument, Result};
pub use model::{
    Align, Anchor, Arrangement, Arrow, Attachment, Camera, CameraId, Clip, EdgeId, End, Extent, Geometry, GraphicId,
    Inherit, Kind, Layout, LayoutItem, MarkerShape, Paint, PaintRef, Pen, Picture, PointId, Primitive, Shape, Style,
    StyleId, StyleRef, Tip,
};
pub use passes::Statistics;
pub use passes::damage::Damage;
pub use passes::versions::{Changes, tags};
pub use passes::visibility::EffectiveState;
pub use query::{
    Allocation, Allocations, EdgePath, HiddenSet, Hit, Order, PickMode, Traversal, TraversalParams, Visit,
};
pub use render::{DrawContext, DrawingKit, Glyph, GlyphOutline, GlyphRun, Snapshot};
pub use spatial::Report;
pub use text::{Font, Text, TextAlign, TextBlock, register_font};
pub use {kurbo, peniko};
