//! Creates graphics, shared points and shared styles.

use cxx::UniquePtr;
use cxx_qt_lib::{QImage, QPointF, QRectF, QString};
use relais::scene::{DrawContext, DrawingKit, Geometry, Picture, PointId, Primitive, StyleId};
use relais::{Affine, Graphic, Point, Rect, Shape, SharedPoint, SharedStyle, Size};

use crate::bridge::graphic_api::ffi::*;
use crate::convert::scene_values::{MARKERS, fill_rule, paint_from_argb, points_from, rect_from_qt};
use crate::convert::{FromQt, ToQt};
use crate::cpp_api::graphics::graphic::{resolve_arrow, with_graphic};
use crate::runtime::guard::guard;
use crate::runtime::handles::{get_checked_object_id, resolve_graphic};
use crate::runtime::images::{image_from_file, image_from_qt};
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

pub fn create_graphic(stage: Id, create: impl FnOnce(&QtStage) -> Result<Graphic>) -> Id {
    call_on_stage(stage, |qt| Ok(stage.sibling(create(qt)?.id())))
}

fn add(stage: Id, shape: impl FnOnce(&QtStage) -> Result<Shape>) -> Id {
    create_graphic(stage, |qt| Ok(qt.stage.add(shape(qt)?)?))
}

/// As in Qt, a negative width or height extends the rectangle to the left or upwards.
#[inline]
fn create_box_shape(rect: &QRectF, geometry: fn(Size) -> Geometry) -> Shape {
    let width = rect.width();
    let height = rect.height();
    let corner = (rect.x() + width.min(0.0), rect.y() + height.min(0.0));
    Shape::new(geometry(Size::new(width.abs(), height.abs()))).translated(corner)
}

pub fn graphic_root(stage: Id) -> Id {
    create_graphic(stage, |qt| Ok(qt.stage.root()))
}

pub fn graphic_add_rect(stage: Id, rect: &QRectF) -> Id {
    add(stage, |_| Ok(create_box_shape(rect, Geometry::Rect)))
}

pub fn graphic_add_ellipse(stage: Id, bounds: &QRectF) -> Id {
    add(stage, |_| Ok(create_box_shape(bounds, Geometry::Ellipse)))
}

pub fn graphic_add_line(stage: Id, from: &QPointF, to: &QPointF) -> Id {
    add(stage, |_| Ok(Shape::line(Point::from_qt(from), Point::from_qt(to))))
}

pub fn graphic_add_polyline(stage: Id, points: &[PointData], closed: bool) -> Id {
    let geometry = if closed { Geometry::Polygon } else { Geometry::Polyline };
    add(stage, |_| Ok(Shape::new(geometry(points_from(points)))))
}

pub fn graphic_add_path(stage: Id, path: &PathData) -> Id {
    add(stage, |_| {
        let mut shape = Shape::path(path.to_path());
        shape.style.fill_rule = fill_rule(path.odd_even);
        Ok(shape)
    })
}

pub fn graphic_add_marker(stage: Id, center: &QPointF, shape: MarkerKind, size: f64) -> Id {
    add(stage, |_| Ok(Shape::marker(Point::from_qt(center), MARKERS.get_value(shape.repr)?, size)))
}

pub fn graphic_add_image(stage: Id, position: &QPointF, image: &QImage, smooth: bool) -> Id {
    add(stage, |_| Ok(Shape::image(position.x(), position.y(), image_from_qt(image, smooth))))
}

pub fn graphic_add_image_file(stage: Id, position: &QPointF, path: &QString, linked: bool, smooth: bool) -> Id {
    add(stage, |_| Ok(Shape::image(position.x(), position.y(), image_from_file(path, linked, smooth)?)))
}

pub fn graphic_add_arrow(stage: Id, arrow: &ArrowData) -> Id {
    add(stage, |qt| Ok(Shape::new(resolve_arrow(qt, arrow)?)))
}

/// Sets the `position` of a new graphic, and removes the graphic if `position` is rejected.
fn set_position_or_remove(graphic: Graphic, position: Point) -> Result<Graphic> {
    graphic.set_position(position).inspect_err(|_| _ = graphic.remove())?;
    Ok(graphic)
}

pub fn graphic_add_instance(stage: Id, source: Id, offset: &QPointF) -> Id {
    create_graphic(stage, |qt| {
        set_position_or_remove(qt.stage.root().add_instance(&resolve_graphic(qt, source)?)?, Point::from_qt(offset))
    })
}

pub fn graphic_add_group(stage: Id) -> Id {
    create_graphic(stage, |qt| Ok(qt.stage.root().add_group()?))
}

pub fn graphic_add_shapes(group: Id, shapes: &BasicShapes) -> Vec<u64> {
    let shape = |index| {
        let ShapeData { kind, rect, fill, stroke, stroke_width } = shape_at(shapes, index);
        let create_from_points = |geometry: fn(_) -> _| {
            Shape::new(geometry(points_from(shape_points(shapes, index)))).translated((rect.x(), rect.y()))
        };
        let mut shape = match kind {
            BasicShapeKind::Rect => create_box_shape(&rect, Geometry::Rect),
            BasicShapeKind::Ellipse => create_box_shape(&rect, Geometry::Ellipse),
            BasicShapeKind::Polygon => create_from_points(Geometry::Polygon),
            _ => create_from_points(Geometry::Polyline),
        };
        shape.style.fill = paint_from_argb(fill);
        shape.style.stroke = paint_from_argb(stroke);
        shape.style.pen.width = stroke_width;
        shape
    };
    with_graphic(group, |group| {
        Ok(group.add_all((0..shape_count(shapes)).map(shape))?.into_iter().map(u64::from).collect())
    })
}

pub fn stage_changes_since(stage: Id, version: u64) -> ChangesData {
    call_on_stage(stage, |qt| {
        let changes = qt.stage.changes_since(version)?;
        Ok(ChangesData {
            version: changes.version.0,
            changed: changes.changed.into_iter().map(u64::from).collect(),
            has_freed_list: changes.freed.is_some(),
            freed: changes.freed.into_iter().flatten().map(u64::from).collect(),
        })
    })
}

/// Records the calls of a QPainter, and the first error.
#[derive(Default)]
pub struct Recorder {
    picture: Picture,
    error: Option<String>,
}

impl Recorder {
    fn record(&mut self, state: &PainterState, draw: impl FnOnce(&mut Picture, Affine) -> Result) {
        let Self { picture, error } = self;
        let record = || {
            let transform = state.transform.to_affine()?;
            let clip = state.clip.to_path();
            let has_layer = state.has_clip || state.opacity < 1.0;
            if has_layer {
                picture.push_layer(state.has_clip.then_some(Primitive::Path(&clip)), state.opacity as f32, transform);
            }
            let result = draw(picture, transform);
            if has_layer {
                picture.pop_layer();
            }
            result
        };
        guard(|message| _ = error.get_or_insert_with(|| message.to_owned()), record);
    }
}

pub fn record_path(recorder: &mut Recorder, path: &PathData, style: &StyleData, state: &PainterState) {
    recorder.record(state, |picture, transform| {
        let context = DrawContext::new(transform, Rect::ZERO);
        Ok(picture.shape(Primitive::Path(&path.to_path()), style.to_style()?.as_ref(), &context))
    });
}

pub fn record_image(recorder: &mut Recorder, image: &QImage, smooth: bool, target: &QRectF, state: &PainterState) {
    recorder.record(state, |picture, transform| {
        Ok(picture.image(&image_from_qt(image, smooth), &DrawContext::new(transform, rect_from_qt(target))))
    });
}

pub fn graphic_add_custom(stage: Id, rect: &QRectF, paint: UniquePtr<PaintCallback>) -> Id {
    create_graphic(stage, |qt| {
        let custom = qt.stage.root().add_custom((rect.width(), rect.height()), move |picture, size| {
            let mut recorder = Recorder::default();
            paint.call(&mut recorder, size.width, size.height)?;
            *picture = recorder.picture;
            recorder.error.map_or(Ok(()), |error| Err(error.into()))
        })?;
        set_position_or_remove(custom, Point::new(rect.x(), rect.y()))
    })
}

pub fn resolve_point(qt: &QtStage, id: Id) -> Result<SharedPoint> {
    Ok(qt.stage.shared_point(PointId::from_bits(get_checked_object_id(qt, id, "point")?)))
}

pub fn resolve_style(qt: &QtStage, id: Id) -> Result<SharedStyle> {
    Ok(qt.stage.shared_style(StyleId::from_bits(get_checked_object_id(qt, id, "style")?)))
}

fn with_point<T: Default>(id: Id, call: impl FnOnce(&SharedPoint) -> relais::Result<T>) -> T {
    call_on_stage(id, |qt| Ok(call(&resolve_point(qt, id)?)?))
}

fn with_style<T: Default>(id: Id, call: impl FnOnce(&SharedStyle) -> relais::Result<T>) -> T {
    call_on_stage(id, |qt| Ok(call(&resolve_style(qt, id)?)?))
}

pub fn point_add(stage: Id, position: &QPointF) -> Id {
    call_on_stage(stage, |qt| Ok(stage.sibling(qt.stage.add_point(Point::from_qt(position))?.id().to_bits())))
}

pub fn point_version(id: Id) -> u64 {
    with_point(id, SharedPoint::version)
}

pub fn point_position(id: Id) -> QPointF {
    with_point(id, |point| Ok(point.position()?.to_qt()))
}

pub fn point_set_position(id: Id, position: &QPointF) -> bool {
    with_point(id, |point| point.set_position(Point::from_qt(position)).map(|()| true))
}

pub fn point_release(id: Id) -> bool {
    with_point(id, |point| point.release().map(|()| true))
}

pub fn style_add(stage: Id, value: &StyleData) -> Id {
    call_on_stage(stage, |qt| Ok(stage.sibling(qt.stage.add_style(value.to_style()?)?.id().to_bits())))
}

pub fn style_version(id: Id) -> u64 {
    with_style(id, SharedStyle::version)
}

pub fn style_value(id: Id) -> StyleData {
    with_style(id, |style| style.style().map(StyleData::from))
}

pub fn style_set_value(id: Id, value: &StyleData) -> bool {
    call_on_stage(id, |qt| Ok(resolve_style(qt, id)?.set_style(value.to_style()?).map(|()| true)?))
}

pub fn style_release(id: Id) -> bool {
    with_style(id, |style| style.release().map(|()| true))
}
