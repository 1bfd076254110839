//! Colors, gradients and pens as SVG attributes.

use relais_scene::kurbo::{Affine, Cap, Join, Stroke};
use relais_scene::peniko::color::{ColorSpaceTag, DynamicColor, Rgba8, Srgb};
use relais_scene::peniko::{Extend, Gradient, GradientKind};
use relais_scene::{DrawContext, DrawingKit, PaintRef, Primitive, StyleRef};

use super::SvgWriter;
use super::images::create_image_element;
use super::syntax::{Element, Matrix, Number, to_finite_f32};
use crate::{Pass, PixelRect, Viewport, render};

/// The number of steps that are written between two stops that SVG would interpolate differently.
const INTERPOLATION_STEPS: u8 = 16;

/// The maximum width and height, in pixels, of the image that replaces a sweep gradient.
const MAX_PATTERN_SIDE: f64 = 4096.0;

/// The names of the attributes for a color and for its opacity.
pub(super) type ColorAttributes = [&'static str; 2];
pub(super) const FILL: ColorAttributes = ["fill", "fill-opacity"];
pub(super) const STROKE: ColorAttributes = ["stroke", "stroke-opacity"];
const STOP: ColorAttributes = ["stop-color", "stop-opacity"];

impl SvgWriter {
    /// Sets the fill or the stroke of `element`, and writes the definition of a gradient. `to_element` maps the shape's
    /// coordinates to the element's.
    pub(super) fn set_paint(
        &mut self,
        element: &mut Element,
        attributes: ColorAttributes,
        paint: PaintRef<'_>,
        to_element: Affine,
        context: &DrawContext,
    ) {
        match paint {
            PaintRef::None => element.set(attributes[0], "none"),
            PaintRef::Solid(color) => set_color(element, attributes, color),
            PaintRef::Gradient(gradient) => {
                let id = self.allocate_id('p');
                match create_gradient_element(gradient) {
                    Some(definition) => self.body.write_parent(
                        definition.with("id", &id).with("gradientTransform", Matrix(to_element)),
                        create_stop_elements(gradient),
                    ),
                    None => self.write_pattern(&id, paint, to_element, context),
                }
                element.set(attributes[0], format_args!("url(#{id})"));
            }
        }
    }

    /// Writes a paint that SVG does not support as a pattern with one image.
    fn write_pattern(&mut self, id: &str, paint: PaintRef<'_>, to_element: Affine, context: &DrawContext) {
        // The margin is for a stroke, whose width is not known here.
        let bounds = context.transform.transform_rect_bbox(context.bounds);
        let margin = bounds.size().max_side().max(64.0) / 2.0;
        let area = bounds.inflate(margin, margin).intersect(self.region.bounds()).expand();
        let scale = (MAX_PATTERN_SIDE / area.size().max_side()).min(1.0);
        let size = (area.size() * scale).ceil();
        let viewport = Viewport {
            transform: context.transform.then_translate(-area.origin().to_vec2()).then_scale(scale),
            background: Rgba8::from_u32(0),
            ..Viewport::new(size.width as u32, size.height as u32)
        };
        let fill_viewport = |kit: &mut dyn DrawingKit, pass: &Pass| {
            let rect = pass.transform.inverse().transform_rect_bbox(pass.area);
            kit.shape(Primitive::Rect(rect), StyleRef::filled(paint), &DrawContext::new(pass.transform, rect));
        };
        let Ok(png) = render(&fill_viewport, &viewport).and_then(|image| image.to_png()) else { return };
        let pattern = Element::new("pattern")
            .with("id", id)
            .with("patternUnits", "userSpaceOnUse")
            .with("width", viewport.width)
            .with("height", viewport.height)
            .with("patternTransform", Matrix(to_element * viewport.transform.inverse()));
        let image = create_image_element(&png, PixelRect::new(0, 0, viewport.width.into(), viewport.height.into()));
        self.body.write_parent(pattern, [image]);
    }
}

pub(super) fn set_color(element: &mut Element, [color_name, opacity_name]: ColorAttributes, color: Rgba8) {
    let Rgba8 { r, g, b, a } = color;
    element.set(color_name, format_args!("#{r:02x}{g:02x}{b:02x}"));
    if a < u8::MAX {
        element.set(opacity_name, Number(f64::from(a) / 255.0));
    }
}

/// Sets the geometry of the stroke, with all lengths multiplied by `scale`.
pub(super) fn set_stroke_geometry(element: &mut Element, stroke: &Stroke, scale: f64) {
    // A pen has one cap for both ends.
    let Stroke { width, join, miter_limit, start_cap, end_cap: _, dash_pattern, dash_offset } = stroke;
    element.set("stroke-width", to_finite_f32(width * scale));
    match start_cap {
        Cap::Butt => {}
        Cap::Round => element.set("stroke-linecap", "round"),
        Cap::Square => element.set("stroke-linecap", "square"),
    }
    match join {
        Join::Bevel => element.set("stroke-linejoin", "bevel"),
        Join::Round => element.set("stroke-linejoin", "round"),
        Join::Miter => element.set("stroke-miterlimit", Number(miter_limit.max(1.0))),
    }
    if !dash_pattern.is_empty() {
        let lengths: Vec<_> = dash_pattern.iter().map(|length| Number(length * scale).to_string()).collect();
        element.set("stroke-dasharray", lengths.join(" "));
        element.set("stroke-dashoffset", Number(dash_offset * scale));
    }
}

/// `None` for a kind of gradient that SVG does not support.
fn create_gradient_element(gradient: &Gradient) -> Option<Element> {
    let element = match gradient.kind {
        GradientKind::Linear(line) => Element::new("linearGradient")
            .with("x1", line.start.x)
            .with("y1", line.start.y)
            .with("x2", line.end.x)
            .with("y2", line.end.y),
        GradientKind::Radial(circles) => Element::new("radialGradient")
            .with("cx", circles.end_center.x)
            .with("cy", circles.end_center.y)
            .with("r", circles.end_radius)
            .with("fx", circles.start_center.x)
            .with("fy", circles.start_center.y)
            .with("fr", circles.start_radius),
        GradientKind::Sweep(_) => return None,
    };
    let spread_method = match gradient.extend {
        Extend::Pad => "pad",
        Extend::Repeat => "repeat",
        Extend::Reflect => "reflect",
    };
    Some(element.with("gradientUnits", "userSpaceOnUse").with("spreadMethod", spread_method))
}

fn create_stop_elements(gradient: &Gradient) -> Vec<Element> {
    let mut elements = Vec::new();
    let mut add_stop = |offset: f32, color: DynamicColor| {
        let element = elements.push_mut(Element::new("stop").with("offset", Number(offset.into())));
        set_color(element, STOP, color.to_alpha_color::<Srgb>().to_rgba8());
    };
    for (index, stop) in gradient.stops.iter().enumerate() {
        add_stop(stop.offset, stop.color);
        let Some(next) = gradient.stops.get(index + 1) else { break };
        // SVG interpolates in sRGB and without premultiplying.
        if gradient.interpolation_cs != ColorSpaceTag::Srgb || stop.color.components[3] != next.color.components[3] {
            let interpolator = stop.color.interpolate(next.color, gradient.interpolation_cs, gradient.hue_direction);
            for t in (1..INTERPOLATION_STEPS).map(|step| f32::from(step) / f32::from(INTERPOLATION_STEPS)) {
                add_stop(stop.offset + (next.offset - stop.offset) * t, interpolator.eval(t));
            }
        }
    }
    elements
}
