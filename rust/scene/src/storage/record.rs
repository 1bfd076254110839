//! The contents of a slot.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Size, Vec2};
use peniko::ImageBrush;
use peniko::color::Rgba8;

use crate::spatial::{PaintBounds, SpatialIndex, UNINDEXED_LEVEL};
use crate::{Arrow, Clip, Inherit, Kind, MarkerShape, Picture, TextBlock};

/// The absence of a slot or an index.
pub(crate) const NONE: u32 = u32::MAX;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct RecordFlags: u8 {
        const NODE = 1;
        const LINK = 1 << 1;
        /// `data_index` is the index of an [`ExtendedRecord`].
        const EXTENDED = 1 << 2;
        const HIDDEN = 1 << 3;
        const UNPICKABLE = 1 << 4;
        /// The colours are those of the style, and not the record's.
        const SHARED_STYLE = 1 << 5;
        /// The node is attached to a hidden target.
        const TARGET_HIDDEN = 1 << 6;
        const EFFECTIVELY_HIDDEN = Self::HIDDEN.bits() | Self::TARGET_HIDDEN.bits();
        /// A copy that a layout has made of a node or an edge. It has the id of its original.
        const SIZED_CLONE = 1 << 7;
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Record {
    pub position: Point,
    pub size: Size,
    pub fill: Rgba8,
    pub stroke: Rgba8,
    /// The index of a shape's style, or the slot of a link's child.
    pub style_or_child: u32,
    /// The index of the extended record if there is one, and otherwise of the first pooled point.
    pub data_index: u32,
    /// The group that the edge is in.
    pub parent: u32,
    /// Increases along the edge's list of siblings.
    pub order: u32,
    pub generation: u16,
    pub edge_generation: u16,
    pub kind: Kind,
    pub flags: RecordFlags,
    pub pooled_point_count: u8,
    /// The level of the parent's spatial index that contains the edge.
    pub index_level: u8,
}

const _: () = assert!(size_of::<Record>() == 64);

impl Default for Record {
    fn default() -> Self {
        let transparent = Rgba8 { r: 0, g: 0, b: 0, a: 0 };
        Self {
            position: Point::ZERO,
            size: Size::ZERO,
            fill: transparent,
            stroke: transparent,
            style_or_child: NONE,
            data_index: NONE,
            parent: NONE,
            order: 0,
            generation: 1,
            edge_generation: 1,
            kind: Kind::Group,
            flags: RecordFlags::empty(),
            pooled_point_count: 0,
            index_level: UNINDEXED_LEVEL,
        }
    }
}

impl Record {
    /// The record of a link to the node in slot `child`.
    pub fn new_link(child: u32) -> Self {
        Self { style_or_child: child, flags: RecordFlags::LINK, ..Self::default() }
    }

    /// Whether this is a visible, pickable shape on its primary edge that has no extended record.
    #[inline]
    pub fn is_simple_shape(&self) -> bool {
        self.flags.difference(RecordFlags::SHARED_STYLE) == RecordFlags::NODE
    }
}

/// The children of a group or an instance.
#[derive(Clone)]
pub(crate) struct GroupData {
    pub bottom_edge: u32,
    pub top_edge: u32,
    pub child_count: u32,
    /// How many children have a layer other than 0.
    pub layered_child_count: u32,
    /// Of the children, before the clip. In a group with an index it may be larger than necessary.
    pub paint_bounds: PaintBounds,
    pub index: Option<SpatialIndex>,
}

impl Default for GroupData {
    fn default() -> Self {
        Self {
            bottom_edge: NONE,
            top_edge: NONE,
            child_count: 0,
            layered_child_count: 0,
            paint_bounds: PaintBounds::EMPTY,
            index: None,
        }
    }
}

/// The part of a node's geometry that its kind and its size do not describe.
#[derive(Clone, Default)]
pub(crate) enum GeometryData {
    #[default]
    None,
    /// The index of the first point in the pool.
    PooledPoints(u32),
    Points(Arc<[Point]>),
    CornerRadius(f64),
    Path(Arc<BezPath>),
    Marker(MarkerShape, f64),
    Image(Arc<ImageBrush>),
    Picture(Arc<Picture>),
    Text(Arc<TextBlock>),
    /// With its ends in local coordinates.
    Arrow(Arrow, [Point; 2]),
    Group(GroupData),
}

/// The fields that few nodes and edges need.
#[derive(Clone)]
pub(crate) struct ExtendedRecord {
    pub geometry: GeometryData,
    pub transform: Affine,
    pub layer: i32,
    /// The stacking layer of the sibling that the node is attached to.
    pub target_layer: i32,
    pub opacity: f32,
    pub clip: Option<Clip>,
    pub edge_transform: Affine,
    pub inherit: Inherit,
    /// How far a layout has moved the edge.
    pub layout_offset: Vec2,
    /// Whether `layout_offset` replaces the child's position, instead of adding to it.
    pub offset_replaces_position: bool,
    pub is_hidden_by_deck: bool,
    /// What the edge displays instead of its child, at the size that a layout has allotted.
    pub sized_clone: u32,
    /// What a sized clone is a copy of.
    pub original: u32,
}

impl ExtendedRecord {
    #[inline]
    pub fn stacking_layer(&self) -> i32 {
        self.layer.saturating_add(self.target_layer)
    }
}

pub(crate) static DEFAULT_EXTENSION: ExtendedRecord = ExtendedRecord {
    geometry: GeometryData::None,
    transform: Affine::IDENTITY,
    layer: 0,
    target_layer: 0,
    opacity: 1.0,
    clip: None,
    edge_transform: Affine::IDENTITY,
    inherit: Inherit::ALL,
    layout_offset: Vec2::ZERO,
    offset_replaces_position: false,
    is_hidden_by_deck: false,
    sized_clone: NONE,
    original: NONE,
};
