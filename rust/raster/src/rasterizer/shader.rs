//! Computes the colors of gradients and images with vello_cpu.
//!
//! vello_cpu steps through a paint in `f32`, so the color of a pixel depends on where its row begins. Paints are
//! therefore shaded in a grid of cells that is fixed to the shape.

use relais_scene::kurbo::Affine;
use vello_common::paint::PaintType;
use vello_common::pixmap::PixmapMut;
use vello_cpu::{RenderContext, Resources};

use crate::PixelRect;
use crate::canvas::Canvas;

const CELL_SIDE: u16 = 128;

pub(super) struct Shader {
    context: RenderContext,
    resources: Resources,
    cell: Vec<u8>,
    shaded: Canvas,
}

impl Default for Shader {
    fn default() -> Self {
        let cell = vec![0; usize::from(CELL_SIDE).pow(2) * 4];
        Self {
            context: RenderContext::new(CELL_SIDE, CELL_SIDE),
            resources: Resources::new(),
            cell,
            shaded: Canvas::default(),
        }
    }
}

impl Shader {
    /// The approximate number of pixels that are computed to shade `area`.
    pub fn estimate_cost(area: PixelRect) -> usize {
        area.round_out(CELL_SIDE.into(), 4).area()
    }

    /// The colors of `paint` in `area`. `transform` maps the paint to the plane. The cells start at the origin of
    /// `grid`.
    pub fn shade(&mut self, paint: &PaintType, transform: Affine, grid: PixelRect, area: PixelRect) -> &Canvas {
        self.shaded.set_area(area);
        let shaded = self.shaded.as_mut();
        for cell in area.relative_to(grid).cells(CELL_SIDE.into()).map(|cell| cell.translate(grid.x0, grid.y0)) {
            let requested = area.intersect(cell);
            let rows = PixelRect { x0: 0, ..requested.relative_to(cell).round_out(4, 4) };
            self.context.reset();
            self.context.set_paint(paint.clone());
            self.context.set_paint_transform(transform.then_translate(-cell.to_rect().origin().to_vec2()));
            self.context.fill_rect(&rows.to_rect());
            self.context.flush();
            let bytes = &mut self.cell[..rows.y1 as usize * usize::from(CELL_SIDE) * 4];
            let Some(target) = PixmapMut::new(CELL_SIDE, rows.y1 as u16, bytes) else { continue };
            self.context.render(target, &mut self.resources);

            let (colors, _) = self.cell.as_chunks::<4>();
            for y in requested.y0..requested.y1 {
                let source_row = &colors[((y - cell.y0) * i64::from(CELL_SIDE) + (requested.x0 - cell.x0)) as usize..];
                let start = shaded.offset(requested.x0, y);
                for (pixel, rgba) in shaded.pixels[start..][..requested.width()].iter_mut().zip(source_row) {
                    let abgr = u32::from_le_bytes(*rgba);
                    *pixel = (abgr & 0xff00_ff00) | (abgr & 0x00ff_00ff).rotate_left(16);
                }
            }
        }
        // Releases the context's reference to the image.
        self.context.reset();
        &self.shaded
    }
}
