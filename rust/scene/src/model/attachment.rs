//! What a follower other than an arrow follows.

use kurbo::{Point, Vec2};
use smallvec::SmallVec;

use crate::{End, PointId};

/// The targets of one follower.
pub(crate) type Ends = SmallVec<End, 2>;

/// A point on the target of an [`Attachment`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    /// A point of its bounds, from (0, 0) at the top left to (1, 1) at the bottom right.
    Bounds(Point),
    /// A fraction of the length of an arrow or an outline, from 0 to 1.
    Along(f64),
}

/// Makes a graphic's position follow something, as a label follows an arrow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attachment {
    /// What it follows.
    pub target: End,
    /// Where on the target, if that is a graphic.
    pub anchor: Anchor,
    /// Which point of the follower's local bounds is moved there, from (0, 0) to (1, 1).
    pub align: Point,
    /// An additional offset, in the coordinates of the follower's parent.
    pub offset: Vec2,
}

impl Attachment {
    /// Centres the follower on the centre of the target.
    pub fn new(target: impl Into<End>) -> Self {
        let center = Point::new(0.5, 0.5);
        Self { target: target.into(), anchor: Anchor::Bounds(center), align: center, offset: Vec2::ZERO }
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Binding {
    Attachment(Attachment),
    Vertices(Vec<PointId>),
}

impl Binding {
    pub fn ends(&self) -> Ends {
        match self {
            Self::Attachment(attachment) => Ends::from([attachment.target]),
            Self::Vertices(points) => points.iter().copied().map(End::Point).collect(),
        }
    }
}
