//! Paths and their paints.

use relais_scene::kurbo::{self, Affine, BezPath, Cap, Join, Point, Shape as _, Vec2};
use relais_scene::peniko::{self, Color, ColorStop, Extend, Fill, Gradient};
use relais_scene::{Paint, Pen, Style};
use usvg::tiny_skia_path::{self, PathSegment};

use super::Omissions;
use crate::format::{self, Content, Graphic, to_matrix, to_pair};

pub fn to_affine(transform: usvg::Transform) -> Affine {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn to_point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

pub fn to_outline(path: &usvg::Path) -> BezPath {
    let convert = |point: tiny_skia_path::Point| to_point(point.x, point.y);
    let to_element = |segment| match segment {
        PathSegment::MoveTo(to) => kurbo::PathEl::MoveTo(convert(to)),
        PathSegment::LineTo(to) => kurbo::PathEl::LineTo(convert(to)),
        PathSegment::QuadTo(control, to) => kurbo::PathEl::QuadTo(convert(control), convert(to)),
        PathSegment::CubicTo(first, second, to) => kurbo::PathEl::CurveTo(convert(first), convert(second), convert(to)),
        PathSegment::Close => kurbo::PathEl::ClosePath,
    };
    path.data().segments().map(to_element).collect()
}

/// One shape, or one for the fill and one for the stroke where a single style cannot express both.
pub(super) fn convert_path(path: &usvg::Path, omissions: &Omissions) -> Vec<Graphic> {
    let outline = to_outline(path);
    let fill = path.fill().map(|fill| PaintSource { paint: fill.paint(), opacity: fill.opacity().get(), omissions });
    let stroke =
        path.stroke().map(|stroke| PaintSource { paint: stroke.paint(), opacity: stroke.opacity().get(), omissions });
    let is_even_odd = path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd);
    let fill_rule = if is_even_odd { Fill::EvenOdd } else { Fill::NonZero };
    let pen = path.stroke().map(to_pen).unwrap_or_default();

    let make_shape = |fill: Option<PaintSource>, stroke: Option<PaintSource>| {
        make_graphic(outline.clone(), Affine::IDENTITY, |to_local| {
            let to_paint = |source: Option<PaintSource>| source.map_or(Paint::None, |source| source.to_paint(to_local));
            Style { fill: to_paint(fill), fill_rule, stroke: to_paint(stroke), pen: pen.clone() }
        })
    };
    // The scene's gradients have no transform, so an area with an elliptical one is drawn in the gradient's coordinates.
    let make_skewed_shape = |area: BezPath, source: PaintSource, space: Affine, fill_rule| {
        make_graphic(area, space, |to_local| Style { fill_rule, ..Style::filled(source.to_paint(to_local)) })
    };
    let is_stroke_below = path.paint_order() == usvg::PaintOrder::StrokeAndFill;
    if !is_stroke_below && fill.iter().chain(&stroke).all(|source| source.find_skewed_space().is_none()) {
        return vec![make_shape(fill, stroke)];
    }
    let fill = fill.map(|source| match source.find_skewed_space() {
        Some(space) => make_skewed_shape(outline.clone(), source, space, fill_rule),
        None => make_shape(Some(source), None),
    });
    let stroke = stroke.map(|source| match source.find_skewed_space() {
        Some(space) => {
            // Dashes are dropped here, since tiny ones would make an outline of any size.
            if !pen.dashes.is_empty() {
                omissions.record("dashes under an elliptical gradient");
            }
            let solid = pen.clone().with_dashes([]).to_stroke(1.0);
            let tolerance = (outline.control_box().size().max_side() + pen.width) * 1e-4;
            make_skewed_shape(
                kurbo::stroke(&outline, &solid, &Default::default(), tolerance),
                source,
                space,
                Fill::NonZero,
            )
        }
        None => make_shape(None, Some(source)),
    });
    if is_stroke_below { [stroke, fill] } else { [fill, stroke] }.into_iter().flatten().collect()
}

/// A shape whose local coordinates are `space`, translated to its top left corner. `make_style` receives the
/// transform from the coordinates of the path to the local ones.
fn make_graphic(outline: BezPath, space: Affine, make_style: impl FnOnce(Affine) -> Style) -> Graphic {
    let outline = space.inverse() * outline;
    let corner = outline.bounding_box().origin();
    let shift = Affine::translate(-corner.to_vec2());
    Graphic {
        content: Content::Path(format::to_segments(&(shift * outline))),
        position: to_pair(space * corner),
        transform: to_matrix(space.with_translation(Vec2::ZERO)).map(Box::new),
        style: make_style(shift * space.inverse()).as_ref().into(),
        ..Default::default()
    }
}

fn to_pen(stroke: &usvg::Stroke) -> Pen {
    Pen {
        cap: match stroke.linecap() {
            usvg::LineCap::Butt => Cap::Butt,
            usvg::LineCap::Round => Cap::Round,
            usvg::LineCap::Square => Cap::Square,
        },
        join: match stroke.linejoin() {
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Join::Miter,
            usvg::LineJoin::Round => Join::Round,
            usvg::LineJoin::Bevel => Join::Bevel,
        },
        miter_limit: stroke.miterlimit().get().into(),
        dashes: stroke.dasharray().unwrap_or_default().iter().copied().map(f64::from).collect(),
        dash_offset: stroke.dashoffset().into(),
        ..Pen::new(stroke.width().get().into())
    }
}

#[derive(Clone, Copy)]
struct PaintSource<'a> {
    paint: &'a usvg::Paint,
    opacity: f32,
    omissions: &'a Omissions,
}

impl PaintSource<'_> {
    /// The coordinates of a radial gradient whose circles are not circles in those of the path.
    fn find_skewed_space(self) -> Option<Affine> {
        let usvg::Paint::RadialGradient(gradient) = self.paint else { return None };
        let space = to_affine(gradient.transform());
        let [a, b, c, d, ..] = space.as_coeffs();
        let scale = space.determinant().abs().sqrt();
        (scale > 0.0 && (a - d).hypot(b + c).min((a + d).hypot(b - c)) > scale * 1e-5).then_some(space)
    }

    fn to_color(self, color: usvg::Color, opacity: f32) -> Color {
        Color::from_rgb8(color.red, color.green, color.blue).with_alpha(opacity * self.opacity)
    }

    fn to_paint(self, to_local: Affine) -> Paint {
        let (base, gradient): (&usvg::BaseGradient, _) = match self.paint {
            usvg::Paint::Color(color) => return self.to_color(*color, 1.0).into(),
            usvg::Paint::Pattern(_) => {
                self.omissions.record("pattern");
                return Paint::None;
            }
            usvg::Paint::LinearGradient(linear) => {
                let to_local = to_local * to_affine(linear.transform());
                let from = to_point(linear.x1(), linear.y1());
                let to = to_point(linear.x2(), linear.y2());
                // Under a skew, the lines of equal colour are no longer perpendicular to the mapped axis.
                let start = to_local * from;
                let axis = to_local * to - start;
                let normal = (to_local * (from + (to - from).turn_90()) - start).turn_90();
                let projected_axis = normal * (axis.dot(normal) / normal.hypot2());
                (
                    linear,
                    Gradient::new_linear(
                        start,
                        start + if projected_axis.is_finite() { projected_axis } else { Vec2::ZERO },
                    ),
                )
            }
            usvg::Paint::RadialGradient(radial) => {
                let to_local = to_local * to_affine(radial.transform());
                let scale = to_local.determinant().abs().sqrt() as f32;
                let from = to_point(radial.fx(), radial.fy());
                let to = to_point(radial.cx(), radial.cy());
                let radii = [radial.fr(), radial.r()].map(|radius| radius.get() * scale);
                (radial, Gradient::new_two_point_radial(to_local * from, radii[0], to_local * to, radii[1]))
            }
        };
        let to_stop = |stop: &usvg::Stop| {
            ColorStop::from((stop.offset().get(), self.to_color(stop.color(), stop.opacity().get())))
        };
        Paint::from(Gradient {
            stops: peniko::ColorStops(base.stops().iter().map(to_stop).collect()),
            extend: match base.spread_method() {
                usvg::SpreadMethod::Pad => Extend::Pad,
                usvg::SpreadMethod::Reflect => Extend::Reflect,
                usvg::SpreadMethod::Repeat => Extend::Repeat,
            },
            interpolation_alpha_space: peniko::InterpolationAlphaSpace::Unpremultiplied,
            ..gradient
        })
    }
}
