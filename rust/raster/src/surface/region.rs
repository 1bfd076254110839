//! A bounded list of rectangles that covers everything that was added to it.

use crate::PixelRect;

const MAX_RECTS: usize = 48;

/// Drawing one more rectangle costs about as much as drawing this many more pixels.
const RECT_OVERHEAD_PIXELS: usize = 1024;

/// Its rectangles may overlap.
#[derive(Debug, Default)]
pub(super) struct Region {
    rects: Vec<PixelRect>,
}

impl Region {
    pub fn add(&mut self, mut rect: PixelRect) {
        if rect.is_empty() {
            return;
        }
        loop {
            let extra_area = |other: &PixelRect| rect.union(*other).area().saturating_sub(rect.area() + other.area());
            match self.rects.iter().map(extra_area).enumerate().min_by_key(|(_, extra_area)| *extra_area) {
                Some((index, _)) if self.rects[index].contains(rect) => return,
                Some((index, extra_area)) if extra_area <= RECT_OVERHEAD_PIXELS || self.rects.len() == MAX_RECTS => {
                    rect = rect.union(self.rects.swap_remove(index));
                }
                _ => return self.rects.push(rect),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rects.is_empty()
    }

    pub fn clear(&mut self) {
        self.rects.clear();
    }

    /// The rectangles, clipped to `bounds`.
    pub fn iter_clipped(&self, bounds: PixelRect) -> impl Iterator<Item = PixelRect> {
        self.rects.iter().map(move |rect| rect.intersect(bounds)).filter(|rect| !rect.is_empty())
    }
}
