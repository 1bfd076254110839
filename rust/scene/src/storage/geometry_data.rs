//! Converts between a [`Geometry`] and its stored form. Every match here is exhaustive, so a new kind of graphic does
//! not compile until it can be written and read back.

use kurbo::Point;

use super::{GeometryData, GroupData, Record, RecordFlags, Storage, Store};
use crate::{Geometry, Kind, Primitive, Style};

/// A longer list of points gets an allocation of its own.
pub(super) const MAX_POOLED_POINTS: usize = 32;

impl Store {
    /// The vertices of a line, a polyline or a polygon, in local coordinates. Other kinds have none.
    #[inline]
    pub fn points_of<'a>(&'a self, record: &Record) -> &'a [Point] {
        let start = match &self.extension_of(record).geometry {
            GeometryData::Points(points) => return points,
            GeometryData::PooledPoints(start) => *start,
            _ if record.pooled_point_count > 0 => record.data_index,
            _ => return &[],
        };
        self.point_pool.slice(start, record.pooled_point_count.into())
    }

    /// The vertices of a shape, or the ends of an arrow, in local coordinates.
    pub fn vertices(&self, slot: u32) -> Option<&[Point]> {
        let record = self.record(slot);
        if let GeometryData::Arrow(_, ends) = &self.extension_of(record).geometry {
            return Some(ends);
        }
        record.kind.has_vertices().then(|| self.points_of(record))
    }

    /// The outline of a shape that has exactly one.
    #[inline]
    pub fn primitive_of<'a>(&'a self, record: &Record) -> Option<Primitive<'a>> {
        let rect = record.size.to_rect();
        let data = &self.extension_of(record).geometry;
        match record.kind {
            Kind::Rect if let GeometryData::CornerRadius(radius) = data => Some(Primitive::RoundedRect(rect, *radius)),
            Kind::Rect => Some(Primitive::Rect(rect)),
            Kind::Ellipse => Some(Primitive::Ellipse(rect)),
            Kind::Line | Kind::Polyline => Some(Primitive::Polyline(self.points_of(record))),
            Kind::Polygon => Some(Primitive::Polygon(self.points_of(record))),
            Kind::Path if let GeometryData::Path(path) = data => Some(Primitive::Path(path)),
            Kind::Path
            | Kind::Marker
            | Kind::Image
            | Kind::Picture
            | Kind::Text
            | Kind::Arrow
            | Kind::Group
            | Kind::Instance => None,
        }
    }

    /// The geometry of a shape as it was last computed, or `None` for a group or an instance.
    pub fn read_geometry(&self, slot: u32) -> Option<Geometry> {
        let record = self.record(slot);
        let size = record.size;
        match &self.extension_of(record).geometry {
            GeometryData::Group(_) => None,
            GeometryData::CornerRadius(radius) => Some(Geometry::RoundedRect(size, *radius)),
            GeometryData::Path(path) => Some(Geometry::Path(path.clone())),
            GeometryData::Marker(shape, marker_size) => Some(Geometry::Marker(*shape, *marker_size)),
            GeometryData::Image(image) => Some(Geometry::Image(image.clone(), size)),
            GeometryData::Picture(picture) => Some(Geometry::Picture(picture.clone(), size)),
            GeometryData::Text(block) => Some(Geometry::Text(block.clone())),
            GeometryData::Arrow(arrow, _) => Some(Geometry::Arrow(Box::new(*arrow))),
            GeometryData::None | GeometryData::PooledPoints(_) | GeometryData::Points(_) => match record.kind {
                Kind::Rect => Some(Geometry::Rect(size)),
                Kind::Ellipse => Some(Geometry::Ellipse(size)),
                Kind::Line => self.points_of(record).try_into().ok().map(Geometry::Line),
                Kind::Polyline => Some(Geometry::Polyline(self.points_of(record).to_vec())),
                Kind::Polygon => Some(Geometry::Polygon(self.points_of(record).to_vec())),
                // These kinds always have data of their own.
                Kind::Path
                | Kind::Marker
                | Kind::Image
                | Kind::Picture
                | Kind::Text
                | Kind::Arrow
                | Kind::Group
                | Kind::Instance => None,
            },
        }
    }
}

impl Storage {
    /// Creates a shape from a normalized geometry. `record` has its position, its size and any data of its edge.
    #[inline]
    pub fn create_shape(&mut self, mut record: Record, geometry: Geometry, style: Style) -> u32 {
        record.flags = RecordFlags::NODE;
        self.intern_style(&mut record, style);
        let data = self.encode_geometry(&mut record, geometry);
        if let GeometryData::PooledPoints(start) = data {
            record.data_index = start;
        }
        let slot = self.allocate_node(record);
        if !matches!(data, GeometryData::None | GeometryData::PooledPoints(_)) {
            self.extension_mut(slot).geometry = data;
        }
        slot
    }

    /// Creates an empty group or instance.
    pub fn create_container(&mut self, kind: Kind) -> u32 {
        let slot = self.allocate_node(Record { kind, flags: RecordFlags::NODE, ..Record::default() });
        self.extension_mut(slot).geometry = GeometryData::Group(GroupData::default());
        slot
    }

    /// Replaces the geometry of a shape with a normalized one. An arrow keeps its computed ends.
    pub fn write_geometry(&mut self, slot: u32, geometry: Geometry) {
        if let Geometry::Arrow(arrow) = &geometry
            && let GeometryData::Arrow(_, ends) = self.extension(slot).geometry
        {
            self.extension_mut(slot).geometry = GeometryData::Arrow(**arrow, ends);
            return;
        }
        let mut record = *self.record(slot);
        self.release_points(&record);
        record.size = geometry.bounds().size();
        let data = self.encode_geometry(&mut record, geometry);
        *self.record_mut(slot) = record;
        let is_extended = record.flags.contains(RecordFlags::EXTENDED);
        match data {
            GeometryData::None if !is_extended => {}
            GeometryData::PooledPoints(start) if !is_extended => self.record_mut(slot).data_index = start,
            data => self.extension_mut(slot).geometry = data,
        }
    }

    /// Sets the kind and the point count of `record`, and returns the data that the caller must store.
    #[inline]
    fn encode_geometry(&mut self, record: &mut Record, geometry: Geometry) -> GeometryData {
        record.kind = geometry.kind();
        record.pooled_point_count = 0;
        match geometry {
            Geometry::Rect(_) | Geometry::Ellipse(_) => GeometryData::None,
            Geometry::RoundedRect(_, radius) => GeometryData::CornerRadius(radius),
            Geometry::Line(points) => self.encode_points(record, &points),
            Geometry::Polyline(points) | Geometry::Polygon(points) => self.encode_points(record, &points),
            Geometry::Path(path) => GeometryData::Path(path),
            Geometry::Marker(shape, size) => GeometryData::Marker(shape, size),
            Geometry::Image(image, _) => GeometryData::Image(image),
            Geometry::Picture(picture, _) => GeometryData::Picture(picture),
            Geometry::Text(block) => GeometryData::Text(block),
            Geometry::Arrow(arrow) => GeometryData::Arrow(*arrow, [Point::ZERO; 2]),
        }
    }

    #[inline]
    fn encode_points(&mut self, record: &mut Record, points: &[Point]) -> GeometryData {
        let Some(free_list) = self.free_points.get_mut(points.len().wrapping_sub(1)) else {
            return GeometryData::Points(points.into());
        };
        let start = free_list.allocate(&mut self.store.point_pool, points.len());
        self.store.point_pool.slice_mut(start, points.len()).copy_from_slice(points);
        record.pooled_point_count = points.len() as u8;
        GeometryData::PooledPoints(start)
    }

    #[inline]
    pub(super) fn release_points(&mut self, record: &Record) {
        if record.pooled_point_count > 0 {
            let start = match self.extension_of(record).geometry {
                GeometryData::PooledPoints(start) => start,
                _ => record.data_index,
            };
            self.free_points[usize::from(record.pooled_point_count) - 1].release(start);
        }
    }
}
