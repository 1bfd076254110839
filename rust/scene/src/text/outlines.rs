//! The cache of glyph outlines. Outlines are unhinted and one em high, so one serves every size and zoom.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kurbo::{Affine, BezPath, Diagonal2, Join, Shape as _, expand_path};
use parley::{FontData, Run};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider as _};

use crate::GlyphOutline;

/// Units per em in which outlines are drawn and emboldened, before they are scaled to 1.
const UNITS_PER_EM: f64 = 1024.0;

#[derive(Clone, PartialEq, Eq, Hash)]
struct FaceKey {
    file: u64,
    index: u32,
    variation: Vec<NormalizedCoord>,
    /// These two synthesize a bold or an italic that the family lacks.
    is_emboldened: bool,
    slant_degrees: i8,
}

#[derive(Default)]
pub(super) struct OutlineCache(FxHashMap<FaceKey, Face>);

pub(super) struct Face {
    key: FaceKey,
    font: FontData,
    glyphs: FxHashMap<u32, Option<Arc<GlyphOutline>>>,
}

impl OutlineCache {
    pub fn get_or_insert_face(&mut self, run: &Run<'_, ()>) -> &mut Face {
        let key = FaceKey {
            file: run.font().data.id(),
            index: run.font().index,
            variation: run
                .normalized_coords()
                .iter()
                .map(|coordinate| NormalizedCoord::from_bits(coordinate.to_bits()))
                .collect(),
            is_emboldened: run.synthesis().embolden(),
            slant_degrees: run.synthesis().skew().unwrap_or(0.0) as i8,
        };
        let create_face =
            |key: &FaceKey| Face { key: key.clone(), font: run.font().clone(), glyphs: FxHashMap::default() };
        self.0.entry(key).or_insert_with_key(create_face)
    }
}

impl Face {
    /// `None` for a glyph that draws nothing, such as a space.
    pub fn get_or_load_outline(&mut self, glyph: u32) -> Option<Arc<GlyphOutline>> {
        self.glyphs.entry(glyph).or_insert_with(|| load_outline(&self.key, &self.font, glyph)).clone()
    }
}

fn load_outline(face: &FaceKey, font: &FontData, glyph: u32) -> Option<Arc<GlyphOutline>> {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);

    let font = FontRef::from_index(font.data.data(), font.index).ok()?;
    let settings = DrawSettings::unhinted(Size::new(UNITS_PER_EM as f32), LocationRef::new(&face.variation));
    let mut pen = PathPen(BezPath::new());
    font.outline_glyphs().get(GlyphId::new(glyph))?.draw(settings, &mut pen).ok()?;
    let mut path = pen.0;
    if path.is_empty() {
        return None;
    }
    if face.is_emboldened {
        path = expand_path(&path, Diagonal2::new(UNITS_PER_EM / 48.0, UNITS_PER_EM / 96.0), Join::Miter, 4.0, 0.25);
    }
    let slant = f64::from(face.slant_degrees).to_radians().tan();
    path.apply_affine(Affine::scale_non_uniform(1.0 / UNITS_PER_EM, -1.0 / UNITS_PER_EM) * Affine::skew(slant, 0.0));
    Some(Arc::new(GlyphOutline { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), bounds: path.bounding_box(), path }))
}

struct PathPen(BezPath);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
