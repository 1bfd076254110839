//! Arrows: what they connect, and how they are drawn.

use kurbo::{Point, Rect, Vec2};

use super::Ends;
use crate::spatial::{PaintBounds, square_around};
use crate::{DrawContext, DrawingKit, GraphicId, PaintRef, Pen, PointId, Primitive, StyleRef};

/// The target of an end of an arrow, or of an [`Attachment`](crate::Attachment).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// A fixed point in the coordinates of the follower's parent.
    At(Point),
    /// A shared point, in the same coordinates.
    Point(PointId),
    /// A graphic in any group. To choose among the occurrences of a shared graphic, name its instance.
    Graphic(GraphicId),
}

impl From<Point> for End {
    fn from(point: Point) -> Self {
        Self::At(point)
    }
}

impl From<(f64, f64)> for End {
    fn from(point: (f64, f64)) -> Self {
        Self::At(point.into())
    }
}

impl From<PointId> for End {
    fn from(point: PointId) -> Self {
        Self::Point(point)
    }
}

impl From<GraphicId> for End {
    fn from(graphic: GraphicId) -> Self {
        Self::Graphic(graphic)
    }
}

/// What is drawn at an end of an arrow, in the paint of its stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tip {
    /// Nothing.
    #[default]
    None,
    /// A filled triangle.
    Triangle,
    /// Two strokes.
    Open,
    /// A filled diamond.
    Diamond,
    /// A filled circle.
    Dot,
}

/// A straight arrow. It aims at the centre of a graphic and ends on its outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    /// Where it starts.
    pub from: End,
    /// Where it points.
    pub to: End,
    /// The tip at `to`.
    pub head: Tip,
    /// The tip at `from`.
    pub tail: Tip,
    /// The length of a tip. A tip is never shorter than three widths of the stroke, if the arrow is long enough.
    pub tip_size: f64,
    /// The distance between each end and the outline of its target.
    pub gap: f64,
}

impl Arrow {
    /// An arrow with a triangle for a head.
    pub fn new(from: impl Into<End>, to: impl Into<End>) -> Self {
        Self { from: from.into(), to: to.into(), head: Tip::Triangle, tail: Tip::None, tip_size: 10.0, gap: 0.0 }
    }

    pub(crate) fn ends(&self) -> Ends {
        [self.from, self.to].into()
    }

    fn tip_length(&self, pen: &Pen) -> f64 {
        if pen.is_screen_sized() { self.tip_size } else { self.tip_size.max(3.0 * pen.width) }
    }

    #[inline]
    pub(crate) fn paint_bounds(&self, bounds: Rect, style: StyleRef<'_>) -> PaintBounds {
        let half_tip = self.tip_length(style.pen) / 2.0;
        PaintBounds::from_outline(bounds.inflate(half_tip, half_tip), true, StyleRef { fill: PaintRef::None, ..style })
    }

    pub(crate) fn draw<K: DrawingKit + ?Sized>(
        &self,
        [from, to]: [Point; 2],
        style: StyleRef<'_>,
        context: &DrawContext,
        kit: &mut K,
    ) {
        let length = from.distance(to);
        if length == 0.0 || !style.stroke.is_some() {
            return;
        }
        let has_two_tips = self.head != Tip::None && self.tail != Tip::None;
        let tip_length = self.tip_length(style.pen).min(if has_two_tips { length / 2.0 } else { length });
        let forward = (to - from) * (tip_length / length);
        let stroked = StyleRef { fill: PaintRef::None, ..style };
        let mut draw_part = |shape: Primitive<'_>, style: StyleRef<'_>| {
            kit.shape(shape, style, &DrawContext { bounds: shape.bounds(), ..*context });
        };

        // The shaft stops inside a filled tip, so that it neither blunts the point nor leaves a seam.
        let inset = |tip| match tip {
            Tip::None | Tip::Open => 0.0,
            Tip::Triangle => 0.9,
            Tip::Diamond | Tip::Dot => 0.5,
        };
        draw_part(Primitive::Polyline(&[from + forward * inset(self.tail), to - forward * inset(self.head)]), stroked);
        for (tip, point, back) in [(self.tail, from, forward), (self.head, to, -forward)] {
            let side = Vec2::new(-back.y, back.x) * 0.4;
            let base = point + back;
            let middle = point + back / 2.0;
            let filled = StyleRef::filled(style.stroke);
            match tip {
                Tip::None => {}
                Tip::Triangle => draw_part(Primitive::Polygon(&[point, base + side, base - side]), filled),
                Tip::Diamond => draw_part(Primitive::Polygon(&[point, middle + side, base, middle - side]), filled),
                Tip::Dot => draw_part(Primitive::Ellipse(square_around(middle, tip_length / 2.0)), filled),
                Tip::Open => {
                    let pen = Pen { dashes: Vec::new(), ..*style.pen };
                    draw_part(
                        Primitive::Polyline(&[base + side, point, base - side]),
                        StyleRef { pen: &pen, ..stroked },
                    );
                }
            }
        }
    }
}
