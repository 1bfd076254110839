//! Turns the scene into calls on a [`DrawingKit`].

mod draw;
mod drawing_kit;
mod drawn_bounds;
mod shapes;

pub use self::draw::Snapshot;
pub use self::drawing_kit::{DrawContext, DrawingKit, Glyph, GlyphOutline, GlyphRun};
