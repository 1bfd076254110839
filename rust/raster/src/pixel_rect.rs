//! Rectangles with integer coordinates.

use relais_scene::kurbo::Rect;

/// The maximum magnitude of a coordinate. It is exact in an `f64`, and sums do not overflow an `i64`.
pub(crate) const MAX_COORDINATE: f64 = (1u64 << 52) as f64;

/// The pixels from (`x0`, `y0`) inclusive to (`x1`, `y1`) exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The first column.
    pub x0: i64,
    /// The first row.
    pub y0: i64,
    /// The column after the last.
    pub x1: i64,
    /// The row after the last.
    pub y1: i64,
}

impl PixelRect {
    /// A rectangle from its edges.
    pub const fn new(x0: i64, y0: i64, x1: i64, y1: i64) -> Self {
        Self { x0, y0, x1, y1 }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        (self.x1 - self.x0).max(0) as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        (self.y1 - self.y0).max(0) as usize
    }

    /// The number of pixels.
    pub fn area(self) -> usize {
        self.width().saturating_mul(self.height())
    }

    /// Whether it contains no pixel.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.x0 >= self.x1 || self.y0 >= self.y1
    }

    /// The pixels that lie in both.
    #[inline]
    #[must_use]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.x0.max(other.x0), self.y0.max(other.y0), self.x1.min(other.x1), self.y1.min(other.y1))
    }

    /// The smallest rectangle that contains both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            other
        } else if other.is_empty() {
            self
        } else {
            Self::new(self.x0.min(other.x0), self.y0.min(other.y0), self.x1.max(other.x1), self.y1.max(other.y1))
        }
    }

    /// Whether every pixel of `other` lies in this one.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        other.is_empty() || self.intersect(other) == other
    }

    /// The same rectangle in floating point.
    #[inline]
    pub fn to_rect(self) -> Rect {
        Rect::new(self.x0 as f64, self.y0 as f64, self.x1 as f64, self.y1 as f64)
    }

    /// The pixels that `rect` touches. A NaN edge is treated as unbounded.
    #[inline(always)]
    pub(crate) fn enclosing(rect: Rect) -> Self {
        let low =
            |edge: f64| if edge > -MAX_COORDINATE { edge.min(MAX_COORDINATE).floor() } else { -MAX_COORDINATE } as i64;
        let high =
            |edge: f64| if edge < MAX_COORDINATE { edge.max(-MAX_COORDINATE).ceil() } else { MAX_COORDINATE } as i64;
        Self::new(low(rect.x0), low(rect.y0), high(rect.x1), high(rect.y1))
    }

    pub(crate) fn translate(self, x: i64, y: i64) -> Self {
        Self::new(self.x0 + x, self.y0 + y, self.x1 + x, self.y1 + y)
    }

    /// Relative to the top left corner of `reference`.
    pub(crate) fn relative_to(self, reference: Self) -> Self {
        self.translate(-reference.x0, -reference.y0)
    }

    pub(crate) fn inflate(self, margin: i64) -> Self {
        Self::new(self.x0 - margin, self.y0 - margin, self.x1 + margin, self.y1 + margin)
    }

    /// Grown to multiples of `x` and `y`, which are powers of two.
    #[inline]
    pub(crate) fn round_out(self, x: i64, y: i64) -> Self {
        Self::new(self.x0 & -x, self.y0 & -y, (self.x1 + x - 1) & -x, (self.y1 + y - 1) & -y)
    }

    /// The cells of a grid that it intersects. `side` must be a power of two.
    pub(crate) fn cells(self, side: i64) -> impl Iterator<Item = Self> {
        let grid = if self.is_empty() { Self::default() } else { self.round_out(side, side) };
        let steps = move |from, to| (from..to).step_by(side as usize);
        steps(grid.y0, grid.y1)
            .flat_map(move |y| steps(grid.x0, grid.x1).map(move |x| Self::new(x, y, x + side, y + side)))
    }

    /// The difference, as up to four rectangles.
    pub(crate) fn subtract(self, excluded: Self) -> impl Iterator<Item = Self> {
        let excluded = self.intersect(excluded);
        let parts = if excluded.is_empty() {
            [self, excluded, excluded, excluded]
        } else {
            [
                Self { y1: excluded.y0, ..self },
                Self { y0: excluded.y1, ..self },
                Self { x0: self.x0, x1: excluded.x0, ..excluded },
                Self { x0: excluded.x1, x1: self.x1, ..excluded },
            ]
        };
        parts.into_iter().filter(|part| !part.is_empty())
    }
}
