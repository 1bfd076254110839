//! Conservative bounds that are valid at every zoom.

use kurbo::{Affine, Rect, Vec2};

use super::{EMPTY_RECT, is_empty_rect, map_rect, rects_overlap, union_rects};
use crate::{Primitive, StyleRef};

/// All that a graphic may paint: a rectangle, and around it a margin that does not scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PaintBounds {
    pub rect: Rect,
    /// In logical pixels, for hairlines and for what has a fixed size on the screen.
    pub screen_margin: f64,
}

impl PaintBounds {
    pub const EMPTY: Self = Self::from_rect(EMPTY_RECT);

    #[inline]
    pub const fn from_rect(rect: Rect) -> Self {
        Self { rect, screen_margin: 0.0 }
    }

    /// The paint bounds of an outline with these `bounds`. Only joins and caps extend beyond half the pen's width.
    #[inline]
    pub fn from_outline(bounds: Rect, has_corners: bool, style: StyleRef<'_>) -> Self {
        // No `..` here: a new style property may paint outside the outline.
        let StyleRef { fill, fill_rule: _, stroke, pen } = style;
        if !stroke.is_some() {
            return if fill.is_some() { Self::from_rect(bounds) } else { Self::EMPTY };
        }
        if pen.is_screen_sized() {
            return Self { rect: bounds, screen_margin: pen.width.max(1.0) / 2.0 * pen.stroke_extent() };
        }
        let margin = pen.width / 2.0 * if has_corners || !pen.dashes.is_empty() { pen.stroke_extent() } else { 1.0 };
        Self::from_rect(bounds.inflate(margin, margin))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        is_empty_rect(self.rect)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { rect: union_rects(self.rect, other.rect), screen_margin: self.screen_margin.max(other.screen_margin) }
    }

    #[inline]
    pub fn translated(self, offset: Vec2) -> Self {
        Self { rect: self.rect + offset, ..self }
    }

    #[inline]
    pub fn transformed(self, transform: Affine) -> Self {
        Self { rect: map_rect(transform, self.rect), ..self }
    }

    pub fn clipped(self, clip: Primitive<'_>) -> Self {
        let clip = clip.bounds();
        match self.rect {
            _ if self.is_empty() => Self::EMPTY,
            // At a low enough zoom, the margin extends into the clip from any distance.
            _ if self.screen_margin > 0.0 => Self::from_rect(clip),
            rect if rects_overlap(rect, clip) => Self::from_rect(rect.intersect(clip)),
            _ => Self::EMPTY,
        }
    }

    /// The bounds including the margin, in coordinates in which a logical pixel measures `pixel_size`.
    #[inline]
    pub fn to_rect(self, pixel_size: f64) -> Rect {
        let margin = self.screen_margin * pixel_size;
        self.rect.inflate(margin, margin)
    }

    /// The distance from the origin to the furthest corner.
    pub fn radius(&self) -> f64 {
        let Rect { x0, y0, x1, y1 } = self.rect;
        x0.abs().max(x1.abs()).hypot(y0.abs().max(y1.abs()))
    }
}
