//! Points, paths and transforms.

use relais_scene::kurbo::{Affine, BezPath, PathEl, Point, Rect};
use relais_scene::{Clip, Primitive};
use serde::{Deserialize, Serialize};

use super::{Matrix, Pair};

pub fn to_pair(value: impl Into<(f64, f64)>) -> Pair {
    value.into().into()
}

pub fn from_pair<T: From<(f64, f64)>>(pair: Pair) -> T {
    <(f64, f64)>::from(pair).into()
}

pub fn to_pairs(points: &[Point]) -> Vec<Pair> {
    points.iter().copied().map(to_pair).collect()
}

pub fn to_points(pairs: &[Pair]) -> Vec<Point> {
    pairs.iter().copied().map(from_pair).collect()
}

pub fn to_matrix(transform: Affine) -> Option<Matrix> {
    (transform != Affine::IDENTITY).then(|| transform.as_coeffs())
}

pub fn to_affine(matrix: Option<Matrix>) -> Affine {
    matrix.map_or(Affine::IDENTITY, Affine::new)
}

pub fn to_corners(rect: Rect) -> [f64; 4] {
    [rect.x0, rect.y0, rect.x1, rect.y1]
}

pub fn to_rect([x0, y0, x1, y1]: [f64; 4]) -> Rect {
    Rect { x0, y0, x1, y1 }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Segment {
    M(Pair),
    L(Pair),
    Q([Pair; 2]),
    C([Pair; 3]),
    Z,
}

pub fn to_segments(path: &BezPath) -> Vec<Segment> {
    let to_segment = |element| match element {
        PathEl::MoveTo(to) => Segment::M(to_pair(to)),
        PathEl::LineTo(to) => Segment::L(to_pair(to)),
        PathEl::QuadTo(control, to) => Segment::Q([control, to].map(to_pair)),
        PathEl::CurveTo(first, second, to) => Segment::C([first, second, to].map(to_pair)),
        PathEl::ClosePath => Segment::Z,
    };
    path.iter().map(to_segment).collect()
}

pub fn to_path(segments: &[Segment]) -> Result<BezPath, &'static str> {
    if !matches!(segments.first(), None | Some(Segment::M(_))) {
        return Err("a path must start with \"M\"");
    }
    let to_element = |segment: &Segment| match *segment {
        Segment::M(to) => PathEl::MoveTo(from_pair(to)),
        Segment::L(to) => PathEl::LineTo(from_pair(to)),
        Segment::Q([control, to]) => PathEl::QuadTo(from_pair(control), from_pair(to)),
        Segment::C([first, second, to]) => PathEl::CurveTo(from_pair(first), from_pair(second), from_pair(to)),
        Segment::Z => PathEl::ClosePath,
    };
    Ok(segments.iter().map(to_element).collect())
}

/// A clip, or a shape in a picture.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub enum Outline {
    Rect([f64; 4]),
    RoundedRect { corners: [f64; 4], radius: f64 },
    Ellipse([f64; 4]),
    Polyline(Vec<Pair>),
    Polygon(Vec<Pair>),
    Path(Vec<Segment>),
}

impl From<Primitive<'_>> for Outline {
    fn from(primitive: Primitive<'_>) -> Self {
        match primitive {
            Primitive::Rect(rect) => Self::Rect(to_corners(rect)),
            Primitive::RoundedRect(rect, radius) => Self::RoundedRect { corners: to_corners(rect), radius },
            Primitive::Ellipse(rect) => Self::Ellipse(to_corners(rect)),
            Primitive::Polyline(points) => Self::Polyline(to_pairs(points)),
            Primitive::Polygon(points) => Self::Polygon(to_pairs(points)),
            Primitive::Path(path) => Self::Path(to_segments(path)),
        }
    }
}

impl From<&Clip> for Outline {
    fn from(clip: &Clip) -> Self {
        match clip {
            Clip::Rect(rect) => Self::Rect(to_corners(rect.abs())),
            Clip::Ellipse(rect) => Self::Ellipse(to_corners(rect.abs())),
            Clip::Path(path) => Self::Path(to_segments(path)),
        }
    }
}

impl Outline {
    pub fn with_primitive(&self, callback: impl FnOnce(Primitive<'_>)) -> Result<(), &'static str> {
        match self {
            Self::Rect(corners) => callback(Primitive::Rect(to_rect(*corners))),
            Self::RoundedRect { corners, radius } => callback(Primitive::RoundedRect(to_rect(*corners), *radius)),
            Self::Ellipse(corners) => callback(Primitive::Ellipse(to_rect(*corners))),
            Self::Polyline(pairs) => callback(Primitive::Polyline(&to_points(pairs))),
            Self::Polygon(pairs) => callback(Primitive::Polygon(&to_points(pairs))),
            Self::Path(segments) => callback(Primitive::Path(&to_path(segments)?)),
        }
        Ok(())
    }

    pub fn to_clip(&self) -> Result<Clip, &'static str> {
        match self {
            Self::Rect(corners) => Ok(Clip::Rect(to_rect(*corners))),
            Self::Ellipse(corners) => Ok(Clip::Ellipse(to_rect(*corners))),
            Self::Path(segments) => Ok(Clip::Path(to_path(segments)?.into())),
            Self::RoundedRect { .. } | Self::Polyline(_) | Self::Polygon(_) => {
                Err("the \"clip\" of a graphic must be a \"rect\", an \"ellipse\" or a \"path\"")
            }
        }
    }
}
