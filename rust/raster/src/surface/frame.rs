//! The current frame, and the changes that its consumers have not taken yet.

use rustc_hash::FxHashMap;

use super::job::{Job, UpdateMode};
use super::region::Region;
use crate::canvas::Canvas;
use crate::{Image, PixelRect, Viewport};

/// The side of a [`Tile`], in device pixels.
const TILE_SIZE: u32 = 256;

/// The updates that bring a widget up to date: a scroll, followed by rectangles to copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// The scroll offset in pixels, to the right and down.
    pub scroll: (i32, i32),
    /// The rectangle to scroll, in the frame's pixels. Everything outside it was and is background.
    pub scrolled: PixelRect,
    /// The changed or exposed rectangles, in the frame's pixels. They may overlap.
    pub rects: Vec<PixelRect>,
}

/// One texture of a frame. Tiles are fixed to the scene, so a pan moves them and does not change them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Identifies the tile while it stays in view.
    pub id: u64,
    /// Where it is shown, in the frame's pixels.
    pub target: PixelRect,
    /// The part of its texture that is shown there.
    pub source: PixelRect,
    /// The new texture, or `None` if the previous texture for this id is still valid.
    pub texture: Option<Image>,
}

#[derive(Clone, Copy, Debug)]
struct Texture {
    id: u64,
    /// The pixels that it was copied from. Empty once any of them has changed.
    area: PixelRect,
}

/// The latest complete frame of a [`Surface`](crate::Surface). It is empty until one has been drawn.
#[derive(Debug, Default)]
pub struct Frame {
    pub(super) canvas: Canvas,
    viewport: Viewport,
    view: PixelRect,
    valid: PixelRect,
    /// The view at the last `take_changes`. Empty if none of its pixels are still valid.
    blitted_view: PixelRect,
    /// Outside this rectangle, the canvas has held only background since the last full redraw.
    painted_bounds: PixelRect,
    changed: Region,
    textures: FxHashMap<PixelRect, Texture>,
    last_tile_id: u64,
}

impl Frame {
    /// The size and the transform that the frame was drawn with.
    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    /// The pixels from the top left corner on, as in `QImage::Format_ARGB32_Premultiplied`.
    ///
    /// Rows are [`Self::stride`] apart, and the slice holds that many pixels for the last row too.
    pub fn pixels(&self) -> &[u32] {
        if self.view.is_empty() {
            return &[];
        }
        &self.canvas.pixels_from(self.view.x0, self.view.y0)[..self.view.height() * self.stride()]
    }

    /// The number of pixels from one row to the next.
    pub fn stride(&self) -> usize {
        self.canvas.area().width()
    }

    /// A copy of the pixels.
    pub fn to_image(&self) -> Image {
        Image::from_canvas(&self.canvas, self.view)
    }

    pub(super) fn apply_job(&mut self, job: &mut Job) {
        match job.mode {
            UpdateMode::Patches => job.regions.iter().for_each(|region| self.canvas.copy_from(&job.canvas, *region)),
            UpdateMode::Recentered | UpdateMode::Full => std::mem::swap(&mut self.canvas, &mut job.canvas),
        }
        if job.mode == UpdateMode::Full {
            self.blitted_view = PixelRect::default();
            self.painted_bounds = PixelRect::default();
        }
        self.painted_bounds = self.painted_bounds.union(job.workspace.take_painted_bounds());
        for region in &job.regions {
            self.changed.add(region.intersect(self.blitted_view));
        }
        for texture in self.textures.values_mut() {
            let repainted = job.regions.iter().any(|region| !region.intersect(texture.area).is_empty());
            if repainted || job.mode == UpdateMode::Full {
                texture.area = PixelRect::default();
            }
        }
        self.viewport = job.viewport;
        self.view = job.view;
        self.valid = job.valid;
    }

    pub(super) fn take_changes(&mut self) -> Changes {
        let previous_view = self.blitted_view;
        let view = self.view;
        let same_size = (previous_view.width(), previous_view.height()) == (view.width(), view.height());
        let retained = if same_size { previous_view.intersect(view) } else { PixelRect::default() };
        let scroll = if retained.is_empty() {
            (0, 0)
        } else {
            ((previous_view.x0 - view.x0) as i32, (previous_view.y0 - view.y0) as i32)
        };
        let painted_bounds = self.painted_bounds.intersect(previous_view);
        let x = previous_view.x0 - view.x0;
        let y = previous_view.y0 - view.y0;
        // Includes the destination of the content, and the background that replaces it.
        let scroll_bounds =
            painted_bounds.translate(x, y).union(painted_bounds.translate(-x, -y)).intersect(previous_view);
        let scrolled = if scroll == (0, 0) || scroll_bounds.is_empty() {
            PixelRect::default()
        } else {
            scroll_bounds.relative_to(previous_view)
        };
        let rects = view
            .subtract(retained)
            .chain(self.changed.iter_clipped(retained))
            .map(|rect| rect.relative_to(view))
            .collect();
        self.changed.clear();
        self.blitted_view = view;
        Changes { scroll, scrolled, rects }
    }

    pub(super) fn take_tiles(&mut self) -> Vec<Tile> {
        let view = self.view;
        self.textures.retain(|cell, _| !cell.intersect(view).is_empty());
        let tile = |cell: PixelRect| {
            let entry = self.textures.entry(cell).or_insert_with(|| {
                self.last_tile_id += 1;
                Texture { id: self.last_tile_id, area: PixelRect::default() }
            });
            let visible_rect = cell.intersect(view);
            let texture = (!entry.area.contains(visible_rect)).then(|| {
                entry.area = cell.intersect(self.valid);
                Image::from_canvas(&self.canvas, entry.area)
            });
            Tile {
                id: entry.id,
                target: visible_rect.relative_to(view),
                source: visible_rect.relative_to(entry.area),
                texture,
            }
        };
        view.cells(TILE_SIZE.into()).map(tile).collect()
    }
}
