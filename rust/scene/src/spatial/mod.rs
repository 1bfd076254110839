//! Bounds, the spatial index, and the culling traversal that uses them.

mod contours;
mod index;
mod packed_tree;
mod paint_bounds;
mod rects;
mod walk;

pub(crate) use self::contours::{for_each_contour, rect_corners, segments};
pub(crate) use self::index::{INDEX_CHILD_THRESHOLD, SpatialIndex, UNINDEXED_LEVEL, UNPACKED_LEVEL, pack_index};
pub(crate) use self::paint_bounds::PaintBounds;
pub(crate) use self::rects::{
    EMPTY_RECT, is_drawable, is_empty_rect, map_rect, rects_overlap, scale_range, square_around, union_rects,
};
pub use self::walk::Report;
pub(crate) use self::walk::{DEFAULT_VISIT_BUDGET, OpenGroup, Visitor, WalkBuffers};
