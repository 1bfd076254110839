//! Conversions between the scene's values and Qt's, shared by C++ and QML.

use std::f32::consts::TAU;
use std::sync::Arc;

use cxx_qt_lib::QRectF;
use relais::kurbo::{Cap, Join, PathEl, QuadBez};
use relais::peniko::color::{Rgba8, Srgb};
use relais::peniko::{Color, Extend, Fill, Gradient, GradientKind, ImageBrush};
use relais::scene::{Arrow, Geometry, MarkerShape, PaintRef, Pen, PickMode, Tip};
use relais::{Affine, BezPath, Graphic, Paint, Point, Rect, Size, Style};

use crate::Result;
use crate::bridge::graphic_api::ffi::{ArrowTip, MarkerKind, StopData, StyleData};
use crate::bridge::graphic_api::ffi::{Matrix, PaintData, PaintKind, PathData, PathElement, PenData, PointData};
use crate::bridge::qml_shapes::ffi::{Symbol, Tip as QmlTip};
use crate::convert::enum_table::{EnumTable, enum_table};

pub const SVG_MITER_JOIN: i32 = 0x100;
pub const CAPS: EnumTable<Cap> = enum_table! {
    "cap style", Cap;
    0 => Butt;
    0x10 => Square;
    0x20 => Round;
};
pub const JOINS: EnumTable<Join> = enum_table! {
    "join style", Join;
    0 => Miter;
    0x40 => Bevel;
    0x80 => Round;
    SVG_MITER_JOIN => Miter;
};
pub const FILL_RULES: EnumTable<Fill> = enum_table! {
    "fill rule", Fill;
    0 => EvenOdd;
    1 => NonZero;
};
const SPREADS: EnumTable<Extend> = enum_table! {
    "gradient spread", Extend;
    0 => Pad;
    1 => Reflect;
    2 => Repeat;
};
pub const TIPS: EnumTable<Tip> = enum_table! {
    "arrow tip", Tip;
    QmlTip::NoTip.repr, ArrowTip::None.repr => None;
    QmlTip::Triangle.repr, ArrowTip::Triangle.repr => Triangle;
    QmlTip::Open.repr, ArrowTip::Open.repr => Open;
    QmlTip::Diamond.repr, ArrowTip::Diamond.repr => Diamond;
    QmlTip::Dot.repr, ArrowTip::Dot.repr => Dot;
};
pub const MARKERS: EnumTable<MarkerShape> = enum_table! {
    "marker shape", MarkerShape;
    Symbol::Circle.repr, MarkerKind::Circle.repr => Circle;
    Symbol::Square.repr, MarkerKind::Square.repr => Square;
    Symbol::Diamond.repr, MarkerKind::Diamond.repr => Diamond;
    Symbol::Triangle.repr, MarkerKind::Triangle.repr => Triangle;
    Symbol::Plus.repr, MarkerKind::Plus.repr => Plus;
    Symbol::Cross.repr, MarkerKind::Cross.repr => Cross;
};
pub const PICK_MODES: EnumTable<PickMode> = enum_table! {
    "selection mode", PickMode;
    0 => ContainsShape;
    1 => IntersectsShape;
    2 => ContainsBounds;
    3 => IntersectsBounds;
};

pub fn rect_from_qt(rect: &QRectF) -> Rect {
    Rect::from_origin_size((rect.x(), rect.y()), (rect.width(), rect.height()))
}

pub fn rect_to_qt(rect: Rect) -> QRectF {
    QRectF::new(rect.x0, rect.y0, rect.width(), rect.height())
}

#[inline]
pub fn points_from(points: &[PointData]) -> Vec<Point> {
    points.iter().map(|point| Point::new(point.x, point.y)).collect()
}

#[inline]
pub fn color_from_argb(color: u32) -> Rgba8 {
    Rgba8::from_u8_array(color.rotate_left(8).to_be_bytes())
}

pub fn color_to_argb(color: Rgba8) -> u32 {
    u32::from_be_bytes(color.to_u8_array()).rotate_right(8)
}

#[inline]
pub fn paint_from_argb(color: u32) -> Paint {
    Paint::from_color_or_none(color_from_argb(color))
}

impl Default for ArrowTip {
    fn default() -> Self {
        Self::None
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Affine::IDENTITY.into()
    }
}

impl From<Affine> for Matrix {
    fn from(transform: Affine) -> Self {
        Self { coefficients: transform.as_coeffs(), has_perspective: false }
    }
}

impl Matrix {
    pub fn to_affine(&self) -> Result<Affine> {
        if self.has_perspective {
            Err("`transform` must be affine, got a transform with perspective".into())
        } else {
            Ok(Affine::new(self.coefficients))
        }
    }
}

impl PaintData {
    pub fn to_paint(&self) -> Result<Paint> {
        let [a, b, c, d, e, f] = self.geometry;
        let mut stops: Vec<_> =
            self.stops.iter().map(|stop| (stop.position as f32, Color::from(color_from_argb(stop.color)))).collect();
        let gradient = match self.kind {
            PaintKind::Nothing => return Ok(Paint::None),
            PaintKind::Solid => return Ok(paint_from_argb(self.color)),
            PaintKind::Linear => Gradient::new_linear((a, b), (c, d)).with_extend(SPREADS.get_value(self.spread)?),
            PaintKind::Radial => Gradient::new_two_point_radial((d, e), f as f32, (a, b), c as f32)
                .with_extend(SPREADS.get_value(self.spread)?),
            PaintKind::Conical => {
                // Qt's conical gradient runs anticlockwise.
                stops = stops.into_iter().rev().map(|(position, color)| (1.0 - position, color)).collect();
                let start = (-c as f32).to_radians().rem_euclid(TAU);
                Gradient::new_sweep((a, b), start, start + TAU).with_extend(Extend::Repeat)
            }
            _ => return Err("a brush must be a colour, or a gradient in logical coordinates with no transform".into()),
        };
        Ok(gradient.with_stops(stops.as_slice()).into())
    }
}

impl From<PaintRef<'_>> for PaintData {
    fn from(paint: PaintRef<'_>) -> Self {
        let gradient = match paint {
            PaintRef::None => return Self::default(),
            PaintRef::Solid(color) => {
                return Self { kind: PaintKind::Solid, color: color_to_argb(color), ..Self::default() };
            }
            PaintRef::Gradient(gradient) => gradient,
        };
        let stops = gradient.stops.iter().map(|stop| StopData {
            position: stop.offset.into(),
            color: color_to_argb(stop.color.to_alpha_color::<Srgb>().to_rgba8()),
        });
        let mut stops: Vec<_> = stops.collect();
        let (kind, geometry) = match gradient.kind {
            GradientKind::Linear(line) => {
                (PaintKind::Linear, [line.start.x, line.start.y, line.end.x, line.end.y, 0.0, 0.0])
            }
            GradientKind::Radial(radial) => {
                let center = radial.end_center;
                let focus = radial.start_center;
                (
                    PaintKind::Radial,
                    [center.x, center.y, radial.end_radius.into(), focus.x, focus.y, radial.start_radius.into()],
                )
            }
            GradientKind::Sweep(sweep) => {
                // Qt's stops go once around, anticlockwise from an angle.
                let start = sweep.start_angle / TAU;
                let turns = (sweep.end_angle - sweep.start_angle) / TAU;
                let is_full_turn = (turns - 1.0).abs() < 1e-5 && gradient.extend == Extend::Repeat;
                let (angle, start, turns) = if is_full_turn {
                    ((-sweep.start_angle).to_degrees().rem_euclid(360.0), 0.0, 1.0)
                } else {
                    (0.0, start, turns)
                };
                stops.reverse();
                for stop in &mut stops {
                    stop.position = (f64::from(1.0 - start) - f64::from(turns) * stop.position).clamp(0.0, 1.0);
                }
                (PaintKind::Conical, [sweep.center.x, sweep.center.y, angle.into(), 0.0, 0.0, 0.0])
            }
        };
        separate_equal_stops(&mut stops);
        Self { kind, color: 0, geometry, spread: SPREADS.get_number(gradient.extend), stops }
    }
}

/// Qt keeps one stop per position, so stops at an equal position are offset slightly towards 0.5.
fn separate_equal_stops(stops: &mut [StopData]) {
    const EPSILON: f64 = 1e-9;
    for run in stops.chunk_by_mut(|a, b| a.position == b.position) {
        let first = if run[0].position < 0.5 { 0.0 } else { 1.0 - run.len() as f64 };
        for (index, stop) in run.iter_mut().enumerate() {
            stop.position += (first + index as f64) * EPSILON;
        }
    }
}

/// Qt measures dashes in widths of the pen.
fn get_dash_unit(width: f64) -> f64 {
    if width > 0.0 { width } else { 1.0 }
}

impl PenData {
    pub fn new(paint: PaintData, pen: &Pen) -> Self {
        let &Pen { width, cosmetic, cap, join, miter_limit, ref dashes, dash_offset } = pen;
        let unit = get_dash_unit(width);
        Self {
            paint,
            width,
            cosmetic,
            cap: CAPS.get_number(cap),
            join: JOINS.get_number(join),
            miter_limit: miter_limit / 2.0,
            // A pattern of odd length repeats with dashes and gaps swapped. Qt needs both repetitions.
            dashes: dashes.repeat(1 + dashes.len() % 2).iter().map(|length| length / unit).collect(),
            dash_offset: dash_offset / unit,
        }
    }

    /// Returns `style` with its stroke and pen replaced by these.
    pub fn apply_to(&self, style: Style) -> Result<Style> {
        let unit = get_dash_unit(self.width);
        let pen = Pen {
            width: self.width,
            cosmetic: self.cosmetic && self.width > 0.0,
            cap: CAPS.get_value(self.cap)?,
            join: JOINS.get_value(self.join)?,
            // Qt's own miter is measured from the corner of the path, and SVG's from the inner edge.
            miter_limit: self.miter_limit * if self.join == SVG_MITER_JOIN { 1.0 } else { 2.0 },
            dashes: self.dashes.iter().map(|length| length * unit).collect(),
            dash_offset: self.dash_offset * unit,
        };
        Ok(Style { stroke: self.paint.to_paint()?, pen, ..style })
    }
}

pub fn fill_rule(odd_even: bool) -> Fill {
    if odd_even { Fill::EvenOdd } else { Fill::NonZero }
}

impl StyleData {
    pub fn to_style(&self) -> Result<Style> {
        let Self { fill, stroke, odd_even } = self;
        stroke.apply_to(Style {
            fill: fill.to_paint()?,
            fill_rule: fill_rule(*odd_even),
            stroke: Paint::None,
            pen: Pen::default(),
        })
    }
}

impl From<Style> for StyleData {
    fn from(Style { fill, fill_rule, stroke, pen }: Style) -> Self {
        let stroke = PenData::new(stroke.as_ref().into(), &pen);
        Self { fill: fill.as_ref().into(), stroke, odd_even: fill_rule == Fill::EvenOdd }
    }
}

const MOVE_TO: i32 = 0;
const LINE_TO: i32 = 1;
const CURVE_TO: i32 = 2;
const CURVE_DATA: i32 = 3;

impl PathData {
    pub fn to_path(&self) -> BezPath {
        let point = |element: &PathElement| Point::new(element.x, element.y);
        let mut path = BezPath::new();
        for mut subpath in self.elements.chunk_by(|_, next| next.kind != MOVE_TO) {
            // Qt has no element for closing: a subpath that returns to its start is closed.
            let is_closed = subpath.len() > 2 && subpath.first().map(point) == subpath.last().map(point);
            while let [first, rest @ ..] = subpath {
                subpath = rest;
                match (first.kind, rest) {
                    (MOVE_TO, _) => path.move_to(point(first)),
                    (LINE_TO, _) | (_, [] | [_]) => path.line_to(point(first)),
                    (_, [second, end, rest @ ..]) => {
                        path.curve_to(point(first), point(second), point(end));
                        subpath = rest;
                    }
                }
            }
            if is_closed {
                path.close_path();
            }
        }
        path
    }

    pub fn new(path: &BezPath, rule: Fill) -> Self {
        let mut elements = Vec::new();
        let mut start = Point::ZERO;
        let mut last = Point::ZERO;
        for element in path.iter() {
            let mut add = |kind, points: &[Point]| {
                let kinds = std::iter::once(kind).chain(std::iter::repeat(CURVE_DATA));
                elements.extend(kinds.zip(points).map(|(kind, point)| PathElement { kind, x: point.x, y: point.y }));
            };
            match element {
                PathEl::MoveTo(point) => {
                    start = point;
                    add(MOVE_TO, &[point]);
                }
                PathEl::LineTo(point) => add(LINE_TO, &[point]),
                PathEl::QuadTo(control, end) => {
                    let cubic = QuadBez::new(last, control, end).raise();
                    add(CURVE_TO, &[cubic.p1, cubic.p2, end]);
                }
                PathEl::CurveTo(first, second, end) => add(CURVE_TO, &[first, second, end]),
                PathEl::ClosePath => add(LINE_TO, &[start]),
            }
            last = element.end_point().unwrap_or(start);
        }
        Self { elements, odd_even: rule == Fill::EvenOdd }
    }
}

/// The maximum distance between an ellipse or an arc and the curves that approximate it.
pub const PATH_TOLERANCE: f64 = 1e-3;

/// Returns the outline of `graphic` in its local coordinates, or an empty path if its kind has none.
pub fn get_outline(graphic: &Graphic) -> relais::Result<BezPath> {
    Ok(graphic.geometry()?.outline().map(|outline| outline.to_path(PATH_TOLERANCE)).unwrap_or_default())
}

fn reject_kind<T>(call: &'static str, graphic: &Graphic, requirement: &'static str) -> relais::Result<T> {
    Err(relais::scene::Error::invalid_argument(call, "graphic", requirement, graphic.kind()?).into())
}

pub fn get_corner_radius(graphic: &Graphic) -> relais::Result<f64> {
    match graphic.geometry()? {
        Geometry::Rect(_) => Ok(0.0),
        Geometry::RoundedRect(_, radius) => Ok(radius),
        _ => reject_kind("radius", graphic, "a rectangle"),
    }
}

pub fn set_corner_radius(graphic: &Graphic, radius: f64) -> relais::Result {
    let (Geometry::Rect(size) | Geometry::RoundedRect(size, _)) = get_natural_geometry(graphic)? else {
        return reject_kind("setRadius", graphic, "a rectangle");
    };
    graphic.set_geometry(if radius == 0.0 { Geometry::Rect(size) } else { Geometry::RoundedRect(size, radius) })
}

pub fn get_arrow(graphic: &Graphic) -> relais::Result<Arrow> {
    if let Geometry::Arrow(arrow) = graphic.geometry()? {
        Ok(*arrow)
    } else {
        reject_kind("arrow", graphic, "an arrow")
    }
}

pub fn get_image(graphic: &Graphic) -> relais::Result<(Arc<ImageBrush>, Size)> {
    if let Geometry::Image(image, size) = get_natural_geometry(graphic)? {
        Ok((image, size))
    } else {
        reject_kind("image", graphic, "an image")
    }
}

pub fn set_image(graphic: &Graphic, image: ImageBrush, size: Size) -> relais::Result {
    graphic.set_geometry(Geometry::Image(Arc::new(image), size))
}

/// Returns the geometry as it was set, before any layout resized it.
pub fn get_natural_geometry(graphic: &Graphic) -> relais::Result<Geometry> {
    graphic.with_scene(|scene, id| scene.natural_geometry(id))
}
