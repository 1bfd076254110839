//! The transforms and the paint bounds of nodes and edges.

use kurbo::{Affine, Point, Rect, Vec2};

use super::{ExtendedRecord, GeometryData, Record, Store};
use crate::spatial::{PaintBounds, scale_range, square_around};
use crate::{HiddenSet, Inherit, Kind, PaintRef};

impl Store {
    /// From a node's local coordinates to those in which its position is given.
    #[inline]
    pub fn node_transform(&self, slot: u32) -> Affine {
        let record = self.record(slot);
        self.extension_of(record).transform.then_translate(record.position.to_vec2())
    }

    /// An edge's transform, including the offset from a layout.
    #[inline(always)]
    pub fn laid_out_edge_transform(&self, edge: u32) -> Affine {
        let ExtendedRecord { edge_transform, layout_offset, offset_replaces_position, .. } = *self.extension(edge);
        if !offset_replaces_position && layout_offset == Vec2::ZERO {
            return edge_transform;
        }
        let position = if offset_replaces_position { self.record(self.child(edge)).position } else { Point::ZERO };
        edge_transform.pre_translate(-position.to_vec2()).then_translate(layout_offset)
    }

    /// From the child's local coordinates to the parent's, as if the edge inherited everything.
    #[inline(always)]
    pub fn child_to_parent_transform(&self, edge: u32) -> Affine {
        let edge_transform = self.laid_out_edge_transform(edge);
        let node_transform = self.node_transform(self.child(edge));
        if edge_transform == Affine::IDENTITY { node_transform } else { edge_transform * node_transform }
    }

    /// From the child's local coordinates to device pixels, given the same for the parent.
    pub fn child_to_device_transform(&self, edge: u32, parent_transform: Affine, pixel_ratio: f64) -> Affine {
        let inherit = self.extension(edge).inherit;
        if inherit == Inherit::ALL {
            return parent_transform * self.child_to_parent_transform(edge);
        }
        let edge_transform = self.laid_out_edge_transform(edge);
        let child = self.record(self.child(edge));
        let anchor = parent_transform * (edge_transform * child.position);
        let [a, b, ..] = parent_transform.as_coeffs();
        // The minimum scale keeps an unrotated child within a circle in the parent's coordinates.
        let scale = Affine::scale(if inherit.scale { scale_range(parent_transform).0 } else { pixel_ratio });
        let inherited = if inherit.rotation { Affine::rotate(b.atan2(a)) * scale } else { scale };
        inherited.then_translate(anchor.to_vec2())
            * edge_transform.with_translation(Vec2::ZERO)
            * self.extension_of(child).transform
    }

    /// Maps `bounds` from the child's local coordinates to the parent's. They are empty if the edge is hidden.
    #[inline(always)]
    pub fn map_bounds_to_parent(&self, edge: u32, bounds: PaintBounds) -> PaintBounds {
        if bounds.is_empty() || !self.is_edge_visible(edge, HiddenSet::EMPTY) {
            return PaintBounds::EMPTY;
        }
        let inherit = self.extension(edge).inherit;
        if inherit == Inherit::ALL {
            return bounds.transformed(self.child_to_parent_transform(edge));
        }
        let child = self.record(self.child(edge));
        let edge_transform = self.laid_out_edge_transform(edge);
        let anchor = edge_transform * child.position;
        let linear = edge_transform.with_translation(Vec2::ZERO) * self.extension_of(child).transform;
        let radius = bounds.transformed(linear).radius();
        if inherit.scale {
            PaintBounds { rect: square_around(anchor, radius), screen_margin: bounds.screen_margin }
        } else {
            PaintBounds { rect: square_around(anchor, 0.0), screen_margin: bounds.screen_margin + radius }
        }
    }

    /// The local paint bounds of a shape that consists of one outline.
    #[inline(always)]
    pub fn outline_paint_bounds(&self, record: &Record) -> PaintBounds {
        let mut style = self.style_of(record);
        if matches!(record.kind, Kind::Line | Kind::Polyline) {
            style.fill = PaintRef::None;
        }
        PaintBounds::from_outline(record.size.to_rect(), !matches!(record.kind, Kind::Rect | Kind::Ellipse), style)
    }

    /// All that a node may paint, in its local coordinates.
    #[inline(always)]
    pub fn local_paint_bounds(&self, slot: u32) -> PaintBounds {
        let record = self.record(slot);
        let extension = self.extension_of(record);
        let bounds = match &extension.geometry {
            GeometryData::Group(group) => group.paint_bounds,
            GeometryData::Picture(picture) => picture.paint_bounds(),
            GeometryData::Text(block) => PaintBounds::from_rect(block.paint_bounds()),
            GeometryData::Image(_) => PaintBounds::from_rect(record.size.to_rect()),
            GeometryData::Arrow(arrow, _) => arrow.paint_bounds(record.size.to_rect(), self.style_of(record)),
            GeometryData::Marker(_, size) => {
                let symbol =
                    PaintBounds::from_outline(square_around(Point::ZERO, size / 2.0), true, self.style_of(record));
                if symbol.is_empty() {
                    symbol
                } else {
                    PaintBounds { rect: Rect::ZERO, screen_margin: symbol.to_rect(1.0).x1 }
                }
            }
            GeometryData::None
            | GeometryData::PooledPoints(_)
            | GeometryData::Points(_)
            | GeometryData::CornerRadius(_)
            | GeometryData::Path(_) => self.outline_paint_bounds(record),
        };
        extension.clip.as_ref().map_or(bounds, |clip| bounds.clipped(clip.primitive()))
    }

    /// All that an edge may paint, in the parent's coordinates.
    #[inline(always)]
    pub fn edge_paint_bounds(&self, edge: u32) -> PaintBounds {
        let record = self.record(edge);
        if record.is_simple_shape() {
            self.outline_paint_bounds(record).translated(record.position.to_vec2())
        } else {
            self.general_edge_paint_bounds(edge)
        }
    }

    #[inline(never)]
    fn general_edge_paint_bounds(&self, edge: u32) -> PaintBounds {
        self.map_bounds_to_parent(edge, self.local_paint_bounds(self.displayed_child(edge)))
    }
}
