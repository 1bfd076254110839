//! Checks values before they enter a scene. Each is destructured, so a new field does not compile until it is checked.

use kurbo::{BezPath, Insets, PathEl, Point, Size};
use peniko::{Gradient, GradientKind, ImageBrush};

use crate::error::{InCall, Validation, ValidationError, require, require_finite, require_length};
use crate::{Align, Anchor, Arrangement, Arrow, Attachment, End, Extent, Geometry, Layout, LayoutItem};
use crate::{Paint, Pen, Primitive, Result, Style};

#[inline]
pub(crate) fn validate_geometry(geometry: &Geometry) -> Validation {
    match geometry {
        Geometry::Rect(size) | Geometry::Ellipse(size) | Geometry::Picture(_, size) => validate_size(*size),
        Geometry::RoundedRect(size, radius) => validate_size(*size).and_then(|()| require_length(*radius, "radius")),
        Geometry::Line(points) => validate_points(points),
        Geometry::Polyline(points) | Geometry::Polygon(points) => validate_points(points),
        Geometry::Path(path) => validate_path(path),
        Geometry::Marker(_, size) => require_length(*size, "size"),
        Geometry::Image(image, size) => validate_image(image).and_then(|()| validate_size(*size)),
        Geometry::Text(block) => block.text().validate(),
        Geometry::Arrow(arrow) => validate_arrow(arrow),
    }
}

#[inline]
pub(crate) fn validate_size(size: Size) -> Validation {
    require_length(size.width, "width")?;
    require_length(size.height, "height")
}

#[inline]
fn validate_points(points: &[Point]) -> Validation {
    match points.iter().position(|point| !point.is_finite()) {
        Some(index) => {
            Err(ValidationError::new("points", "finite", format_args!("{:?} at index {index}", points[index])))
        }
        None => Ok(()),
    }
}

fn validate_path(path: &BezPath) -> Validation {
    if let Some(element) = path.elements().iter().find(|element| !element.is_finite()) {
        return Err(ValidationError::new("path", "finite", element));
    }
    match path.elements().first() {
        None | Some(PathEl::MoveTo(_)) => Ok(()),
        Some(element) => Err(ValidationError::new("path[0]", "a MoveTo", element)),
    }
}

pub(crate) fn validate_primitive(primitive: Primitive<'_>) -> Validation {
    match primitive {
        Primitive::Rect(rect) | Primitive::Ellipse(rect) => require_finite(rect.is_finite(), "rect", rect),
        Primitive::RoundedRect(rect, radius) => {
            require_finite(rect.is_finite(), "rect", rect)?;
            require_length(radius, "radius")
        }
        Primitive::Polyline(points) | Primitive::Polygon(points) => validate_points(points),
        Primitive::Path(path) => validate_path(path),
    }
}

pub(crate) fn validate_image(brush: &ImageBrush) -> Validation {
    let image = &brush.image;
    require(
        image.format.size_in_bytes(image.width, image.height) == Some(image.data.len()),
        "image.data",
        "4 bytes for each pixel",
        format_args!("{} bytes for {} x {} pixels", image.data.len(), image.width, image.height),
    )
}

fn validate_end(end: End, parameter: &'static str) -> Validation {
    match end {
        End::At(point) => require_finite(point.is_finite(), parameter, point),
        End::Point(_) | End::Graphic(_) => Ok(()),
    }
}

pub(crate) fn validate_arrow(arrow: &Arrow) -> Validation {
    let Arrow { from, to, head: _, tail: _, tip_size, gap } = *arrow;
    validate_end(from, "from")?;
    validate_end(to, "to")?;
    require_length(tip_size, "tip_size")?;
    require_length(gap, "gap")
}

pub(crate) fn validate_attachment(attachment: &Attachment) -> Validation {
    let Attachment { target, anchor, align, offset } = *attachment;
    validate_end(target, "target")?;
    let is_anchor_finite = match anchor {
        Anchor::Bounds(point) => point.is_finite(),
        Anchor::Along(fraction) => fraction.is_finite(),
    };
    require_finite(is_anchor_finite, "anchor", anchor)?;
    require_finite(align.is_finite(), "align", align)?;
    require_finite(offset.is_finite(), "offset", offset.to_point())
}

#[inline]
pub(crate) fn validate_style(style: &Style) -> Validation {
    let Style { fill, fill_rule: _, stroke, pen } = style;
    let Pen { width, cosmetic: _, cap: _, join: _, miter_limit, ref dashes, dash_offset } = *pen;
    require_length(width, "pen.width")?;
    require_length(miter_limit, "pen.miter_limit")?;
    require_finite(dash_offset.is_finite(), "pen.dash_offset", dash_offset)?;
    if !dashes.is_empty() {
        let is_valid =
            dashes.iter().all(|length| length.is_finite() && *length >= 0.0) && dashes.iter().sum::<f64>() > 0.0;
        require(is_valid, "pen.dashes", "finite, not negative and not all 0", dashes)?;
    }
    for (paint, parameter) in [(fill, "fill"), (stroke, "stroke")] {
        if let Paint::Gradient(gradient) = paint {
            validate_gradient(gradient, parameter)?;
        }
    }
    Ok(())
}

fn validate_gradient(gradient: &Gradient, parameter: &'static str) -> Validation {
    let is_finite = match gradient.kind {
        GradientKind::Linear(line) => line.start.is_finite() && line.end.is_finite(),
        GradientKind::Radial(circles) => {
            (circles.start_center + circles.end_center.to_vec2()).is_finite()
                && (circles.start_radius + circles.end_radius).is_finite()
        }
        GradientKind::Sweep(sweep) => sweep.center.is_finite() && (sweep.start_angle + sweep.end_angle).is_finite(),
    };
    require(is_finite, parameter, "a gradient with finite coordinates", gradient.kind)?;
    for stop in gradient.stops.iter() {
        require(stop.offset.is_finite(), parameter, "a gradient with finite stop offsets", stop.offset)?;
    }
    Ok(())
}

pub(crate) fn validate_layout(layout: &Layout) -> Validation {
    let Layout { arrangement, spacing, padding, align_x, align_y, width, height } = *layout;
    if let Arrangement::Grid { columns } = arrangement {
        require(columns > 0, "columns", "at least 1", columns)?;
    }
    require_length(spacing.x, "spacing")?;
    require_length(spacing.y, "spacing")?;
    validate_extents(width, height)?;
    validate_insets(padding, "padding")?;
    validate_alignments(align_x, align_y)
}

pub(crate) fn validate_layout_item(item: &LayoutItem) -> Validation {
    let LayoutItem { width, height, align_x, align_y, margins, cell: _, span, absolute: _ } = *item;
    require(span.0 > 0 && span.1 > 0, "span", "at least 1 row and 1 column", span)?;
    validate_extents(width, height)?;
    validate_insets(margins, "margins")?;
    validate_alignments(align_x.unwrap_or_default(), align_y.unwrap_or_default())
}

impl LayoutItem {
    /// Returns the error that [`Scene::set_layout_item`](crate::Scene::set_layout_item) would.
    pub fn validate(&self) -> Result<()> {
        validate_layout_item(self).in_call("set_layout_item")
    }
}

fn validate_extents(width: Extent, height: Extent) -> Validation {
    for (extent, [min_name, natural_name, max_name, weight_name]) in [
        (width, ["width.min", "width.natural", "width.max", "width.weight"]),
        (height, ["height.min", "height.natural", "height.max", "height.weight"]),
    ] {
        let Extent { min, natural, max, weight } = extent;
        let min = min.unwrap_or(0.0);
        let max = max.unwrap_or(f64::INFINITY);
        require_length(min, min_name)?;
        require_length(natural.unwrap_or(0.0), natural_name)?;
        require_length(weight, weight_name)?;
        require(max >= min, max_name, "at least the minimum", format_args!("{max:?} with a minimum of {min:?}"))?;
    }
    Ok(())
}

fn validate_insets(insets: Insets, parameter: &'static str) -> Validation {
    [insets.x0, insets.y0, insets.x1, insets.y1].into_iter().try_for_each(|side| require_length(side, parameter))
}

fn validate_alignments(align_x: Align, align_y: Align) -> Validation {
    for (align, parameter) in [(align_x, "align_x"), (align_y, "align_y")] {
        require((0.0..=1.0).contains(&align.fraction()), parameter, "from 0 to 1", align.fraction())?;
    }
    Ok(())
}
