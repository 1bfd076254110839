//! The values that describe graphics. None of them refers to a scene.

mod arrow;
mod attachment;
mod camera;
mod geometry;
mod ids;
mod layout;
mod picture;
mod primitive;
mod shape;
mod style;
pub(crate) mod validation;

pub use self::arrow::{Arrow, End, Tip};
pub use self::attachment::{Anchor, Attachment};
pub(crate) use self::attachment::{Binding, Ends};
pub use self::camera::Camera;
pub use self::geometry::{Clip, Geometry, Inherit, Kind, MarkerShape};
pub use self::ids::{CameraId, EdgeId, GraphicId, PointId, StyleId};
pub use self::layout::{Align, Arrangement, Extent, Layout, LayoutItem};
pub use self::picture::Picture;
pub use self::primitive::Primitive;
pub use self::shape::Shape;
pub use self::style::{Paint, PaintRef, Pen, Style, StyleRef};
