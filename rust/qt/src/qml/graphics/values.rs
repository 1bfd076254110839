//! Conversions between JavaScript values and the scene's.

use cxx_qt_lib::{QColor, QList, QMap, QMapPair_QString_QVariant, QPointF, QString, QVariant, QVariantValue};
use relais::peniko::color::Rgba8;
use relais::{BezPath, Paint, Point};

use crate::Result;
use crate::bridge::graphic_api::ffi::{PaintData, PaintKind, StopData};
use crate::bridge::qml_shapes::ffi::{map_variant, to_map};
use crate::convert::scene_values::{color_from_argb, color_to_argb};
use crate::convert::{FromQt, ToQt};

pub type List = QList<QVariant>;
pub type Map = QMap<QMapPair_QString_QVariant>;

pub fn list(items: impl IntoIterator<Item = QVariant>) -> List {
    items.into_iter().collect()
}

/// Parses the SVG path data of the parameter or property `path`.
pub fn parse_path(text: &QString) -> Result<BezPath> {
    let text = text.to_string();
    Ok(BezPath::from_svg(&text)
        .map_err(|error| format!("`path` must be SVG path data, got \"{text:.80}\": {error}"))?)
}

pub fn object(members: impl IntoIterator<Item = (&'static str, QVariant)>) -> QVariant {
    let mut map = Map::default();
    for (name, value) in members {
        map.insert(QString::from(name), value);
    }
    map_variant(&map)
}

/// Returns the optional member `name`, or an error if it has the wrong type.
pub fn member<T: QVariantValue>(object: &Map, name: &str) -> Result<Option<T>> {
    let value = object.get(&QString::from(name));
    Ok(value
        .map(|value| value.value().ok_or_else(|| format!("`{name}` has the wrong type, got {value:?}")))
        .transpose()?)
}

pub fn color_member(object: &Map, name: &str) -> Result<Option<QColor>> {
    match member::<QColor>(object, name)? {
        Some(color) if !color.is_valid() => Err(format!("`{name}` must be a valid colour").into()),
        color => Ok(color),
    }
}

/// Takes `Qt.point(x, y)` or `{x, y}`.
pub fn point_from(value: &QVariant) -> Result<Point> {
    if let Some(point) = value.value::<QPointF>() {
        return Ok(Point::from_qt(&point));
    }
    let object = to_map(value);
    let coordinates = member::<f64>(&object, "x")?.zip(member::<f64>(&object, "y")?);
    Ok(coordinates.ok_or_else(|| format!("a point must have `x` and `y`, got {value:?}"))?.into())
}

pub fn points_from(values: &List) -> Result<Vec<Point>> {
    values.iter().map(point_from).collect()
}

pub fn points_to_qt(points: &[Point]) -> List {
    list(points.iter().map(|point| QVariant::from(&point.to_qt())))
}

/// Takes `{from, to, stops}`, `{center, radius, stops}` or `{center, angle, stops}`. An empty object is no paint.
pub fn gradient_from(object: &Map) -> Result<Paint> {
    if object.is_empty() {
        return Ok(Paint::None);
    }
    let point = |name| object.get(&QString::from(name)).as_ref().map(point_from).transpose();
    let (kind, geometry) = match (point("from")?.zip(point("to")?), point("center")?, member(object, "radius")?) {
        (Some((from, to)), ..) => (PaintKind::Linear, [from.x, from.y, to.x, to.y, 0.0, 0.0]),
        (_, Some(Point { x, y }), Some(radius)) => (PaintKind::Radial, [x, y, radius, x, y, 0.0]),
        (_, Some(Point { x, y }), None) => {
            (PaintKind::Conical, [x, y, member(object, "angle")?.unwrap_or_default(), 0.0, 0.0, 0.0])
        }
        _ => return Err("a gradient needs \"from\" and \"to\", or a \"center\"".into()),
    };
    let stop = |stop: &QVariant| {
        let stop = to_map(stop);
        let parts = member(&stop, "position")?.zip(color_member(&stop, "color")?);
        let (position, color) = parts.ok_or("each stop of a gradient needs a \"position\" and a \"color\"")?;
        Ok(StopData { position, color: color_to_argb(Rgba8::from_qt(&color)) })
    };
    let stops =
        member::<List>(object, "stops")?.filter(|stops| !stops.is_empty()).ok_or("a gradient needs \"stops\"")?;
    let mut stops = stops.iter().map(stop).collect::<Result<Vec<_>>>()?;
    stops.sort_by(|a, b| a.position.total_cmp(&b.position));
    PaintData { kind, color: 0, geometry, spread: 0, stops }.to_paint()
}

/// The reverse of [`gradient_from`].
pub fn gradient_to_qt(paint: &Paint) -> Map {
    let PaintData { kind, geometry: [a, b, c, d, ..], stops, .. } = paint.as_ref().into();
    let point = |x, y| QVariant::from(&QPointF::new(x, y));
    let [first, second] = match kind {
        PaintKind::Linear => [("from", point(a, b)), ("to", point(c, d))],
        PaintKind::Radial => [("center", point(a, b)), ("radius", QVariant::from(&c))],
        PaintKind::Conical => [("center", point(a, b)), ("angle", QVariant::from(&c))],
        _ => return Map::default(),
    };
    let stops = stops.iter().map(|stop| {
        let color = color_from_argb(stop.color).to_qt();
        object([("position", QVariant::from(&stop.position)), ("color", QVariant::from(&color))])
    });
    to_map(&object([first, second, ("stops", QVariant::from(&list(stops)))]))
}
