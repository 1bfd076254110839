//! The position, the size and the geometry of graphics.

use kurbo::{Affine, Point, Size, Vec2};

use super::operation::Property;
use crate::error::{InCall, require, require_finite};
use crate::model::Binding;
use crate::model::validation::{validate_arrow, validate_geometry, validate_size};
use crate::passes::attachments::is_follower;
use crate::spatial::is_drawable;
use crate::{End, Error, Geometry, GraphicId, Kind, Result, Scene};

impl Scene {
    /// The graphic's origin in its parents' coordinates: the top left corner of a shape, the centre of a marker, and
    /// the offset of a group or an instance.
    #[inline]
    pub fn position(&mut self, graphic: GraphicId) -> Result<Point> {
        let slot = self.resolve_updated(graphic)?;
        Ok(self.storage.record(slot).position)
    }

    /// Moves a graphic, in all its occurrences.
    ///
    /// A follower moves through its inputs: an arrow moves its fixed ends, a shape on shared points moves those, and
    /// an attached graphic changes its offset.
    #[inline]
    pub fn set_position(&mut self, graphic: GraphicId, position: impl Into<Point>) -> Result<()> {
        let position = position.into();
        require_finite(position.is_finite(), "position", position).in_call("set_position")?;
        let slot = self.resolve_followed(graphic)?;
        if is_follower(&self.storage, slot) {
            let transform = Affine::translate(position - self.storage.record(slot).position);
            return self.transform_follower_inputs(graphic, transform).in_call("set_position");
        }
        self.set_property(graphic, Property::Position(position))
    }

    /// Moves a graphic by `offset`, which is in its parent's coordinates.
    #[inline]
    pub fn translate(&mut self, graphic: GraphicId, offset: impl Into<Vec2>) -> Result<()> {
        let offset = offset.into();
        let slot = self.storage.resolve(graphic)?;
        if is_follower(&self.storage, slot) {
            require_finite(offset.is_finite(), "offset", offset.to_point()).in_call("translate")?;
            return self.transform_follower_inputs(graphic, Affine::translate(offset)).in_call("translate");
        }
        let position = self.passes.layout.natural_position(&self.storage, slot) + offset;
        require(position.is_finite(), "offset", "finite and give a finite position", offset.to_point())
            .in_call("translate")?;
        self.set_property(graphic, Property::Position(position))
    }

    /// Applies a transform that is given in the parent's coordinates, such as a rotation about a pivot.
    pub fn transform_by(&mut self, graphic: GraphicId, transform: Affine) -> Result<()> {
        require_finite(transform.is_finite(), "transform", transform).in_call("transform_by")?;
        let slot = self.resolve_updated(graphic)?;
        let is_attached = matches!(self.passes.attachments.binding(slot), Some(Binding::Attachment(_)));
        if is_follower(&self.storage, slot) && !is_attached {
            return self.transform_follower_inputs(graphic, transform).in_call("transform_by");
        }
        let position = transform * self.passes.layout.natural_position(&self.storage, slot);
        require_finite(position.is_finite(), "position", position).in_call("transform_by")?;
        let node_transform = transform.with_translation(Vec2::ZERO) * self.storage.extension(slot).transform;
        self.set_transform(graphic, node_transform)
            .and_then(|()| self.set_position(graphic, position))
            .in_call("transform_by")
    }

    fn transform_follower_inputs(&mut self, graphic: GraphicId, transform: Affine) -> Result<()> {
        match self.passes.attachments.binding(graphic.slot).cloned() {
            Some(Binding::Attachment(mut attachment)) => {
                attachment.offset += transform.translation();
                self.attach(graphic, Some(attachment))
            }
            Some(Binding::Vertices(mut points)) => {
                points.sort_unstable();
                points.dedup();
                points.into_iter().try_for_each(|point| self.set_point(point, transform * self.point(point)?))
            }
            None => {
                let Some(Geometry::Arrow(mut arrow)) = self.storage.read_geometry(graphic.slot) else { return Ok(()) };
                for end in [&mut arrow.from, &mut arrow.to] {
                    if let End::At(point) = end {
                        *point = transform * *point;
                    }
                }
                validate_arrow(&arrow).in_call("transform_by")?;
                self.set_property(graphic, Property::Geometry(Geometry::Arrow(arrow)))
            }
        }
    }

    /// Resizes a shape about its top left corner. The points of a line, a polygon or a path are scaled to fit, and text
    /// wraps at the width.
    pub fn set_size(&mut self, graphic: GraphicId, size: impl Into<Size>) -> Result<()> {
        let size = size.into();
        validate_size(size).in_call("set_size")?;
        let Some(geometry) = self.natural_geometry(graphic).in_call("set_size")?.resized(size) else {
            return Err(self.make_kind_error("set_size", "graphic", "a resizable shape", graphic));
        };
        self.set_geometry(graphic, geometry).in_call("set_size")
    }

    /// The geometry of a shape, in its local coordinates.
    pub fn geometry(&mut self, graphic: GraphicId) -> Result<Geometry> {
        let slot = self.resolve_updated(graphic)?;
        self.storage.read_geometry(slot).ok_or_else(|| self.make_kind_error("geometry", "graphic", "a shape", graphic))
    }

    /// Replaces the geometry of a shape. Only an arrow can become an arrow, and it can become nothing else.
    ///
    /// A shape on shared points moves them if the number of points is unchanged, and is otherwise unbound from them.
    pub fn set_geometry(&mut self, graphic: GraphicId, mut geometry: Geometry) -> Result<()> {
        validate_geometry(&geometry).in_call("set_geometry")?;
        let slot = self.storage.resolve(graphic)?;
        let make_error = |requirement| self.make_kind_error("set_geometry", "graphic", requirement, graphic);
        match (self.storage.kind(slot), &geometry) {
            (Kind::Group | Kind::Instance, _) => return Err(make_error("a shape")),
            (Kind::Arrow, Geometry::Arrow(arrow)) => {
                self.storage.check_end_exists(arrow.from)?;
                self.storage.check_end_exists(arrow.to)?;
                return self.set_property(graphic, Property::Geometry(geometry));
            }
            (Kind::Arrow, _) => return Err(make_error("a shape other than an arrow")),
            (_, Geometry::Arrow(_)) => return Err(make_error("an arrow")),
            _ => {}
        }
        if let Some(Binding::Vertices(shared_points)) = self.passes.attachments.binding(slot).cloned() {
            let old_geometry = self.geometry(graphic)?;
            if let Some((old_points, new_points)) = old_geometry.points().zip(geometry.points())
                && old_geometry.kind() == geometry.kind()
                && old_points.len() == new_points.len()
            {
                let transform = self.storage.node_transform(slot);
                return (0..new_points.len())
                    .filter(|index| old_points[*index] != new_points[*index])
                    .try_for_each(|index| self.set_point(shared_points[index], transform * new_points[index]))
                    .in_call("set_geometry");
            }
            self.bind_points(graphic, &[])?;
        }
        let bounds = geometry.normalize();
        let offset = self.storage.extension(slot).transform.with_translation(Vec2::ZERO) * bounds.origin();
        let position = self.passes.layout.natural_position(&self.storage, slot) + offset.to_vec2();
        require_finite(position.is_finite(), "position", position).in_call("set_geometry")?;
        require_finite(bounds.size().is_finite(), "size", bounds.size()).in_call("set_geometry")?;
        self.set_property(graphic, Property::Geometry(geometry))?;
        if is_follower(&self.storage, slot) { Ok(()) } else { self.set_property(graphic, Property::Position(position)) }
    }

    /// The vertices of a line, a polyline or a polygon, or the two ends of an arrow, in the parent's coordinates.
    pub fn points(&mut self, graphic: GraphicId) -> Result<Vec<Point>> {
        let slot = self.resolve_updated(graphic)?;
        let Some(points) = self.storage.vertices(slot) else {
            return Err(self.make_kind_error(
                "points",
                "graphic",
                "a line, a polyline, a polygon or an arrow",
                graphic,
            ));
        };
        let transform = self.storage.node_transform(slot);
        Ok(points.iter().map(|point| transform * *point).collect())
    }

    /// Replaces the vertices of a line, a polyline or a polygon with points in the parent's coordinates.
    pub fn set_points(&mut self, graphic: GraphicId, points: &[Point]) -> Result<()> {
        let old_points = self.points(graphic).in_call("set_points")?;
        if old_points == points {
            return Ok(());
        }
        let transform = self.storage.node_transform(graphic.slot);
        require(is_drawable(transform), "graphic.transform", "invertible", transform).in_call("set_points")?;
        let inverse = transform.inverse();
        let old_local_points = self.storage.points_of(self.storage.record(graphic.slot));
        // A point that has not moved keeps its local value, which a round trip through the transform would round.
        let local_points = points.iter().enumerate().map(|(index, point)| match old_local_points.get(index) {
            Some(local_point) if old_points.get(index) == Some(point) => *local_point,
            _ => inverse * *point,
        });
        let geometry = self.make_vertex_geometry("set_points", graphic, local_points.collect())?;
        self.set_geometry(graphic, geometry).in_call("set_points")
    }

    /// A geometry of the same kind as `graphic`, with other vertices.
    pub(super) fn make_vertex_geometry(
        &self,
        call: &'static str,
        graphic: GraphicId,
        points: Vec<Point>,
    ) -> Result<Geometry> {
        let kind = self.kind(graphic)?;
        if !kind.has_vertices() {
            return Err(self.make_kind_error(call, "graphic", "a line, a polyline or a polygon", graphic));
        }
        let point_count = points.len();
        Geometry::from_vertices(kind, points)
            .ok_or_else(|| Error::invalid_argument(call, "points", "2 points for a line", point_count))
    }
}
