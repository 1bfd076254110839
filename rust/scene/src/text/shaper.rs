//! Shapes text with parley.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use kurbo::{Size, Vec2};
use parley::fontique::Blob;
use parley::{
    Alignment, AlignmentOptions, FontContext, FontFamily, FontFamilyName, FontStyle, FontWeight, GenericFamily, Layout,
    LayoutContext, LineHeight, OverflowWrap, PositionedLayoutItem, StyleProperty,
};

use super::outlines::OutlineCache;
use super::{Text, TextAlign, TextBlock};
use crate::error::{InCall, require};
use crate::{Glyph, GlyphRun, Result};

/// parley works in f32, so all text is shaped at this size and scaled in f64.
const SHAPING_SIZE: f64 = 64.0;

#[derive(Default)]
struct Shaper {
    fonts: FontContext,
    context: LayoutContext<()>,
    layout: Layout<()>,
    outlines: OutlineCache,
}

/// Listing the system's fonts is slow, so it is done once, and not before there is text.
fn lock_shaper() -> MutexGuard<'static, Shaper> {
    static SHAPER: LazyLock<Mutex<Shaper>> = LazyLock::new(Mutex::default);
    SHAPER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Adds the fonts of a TrueType or OpenType file for all text shaped from now on, and returns their families.
pub fn register_font(data: Vec<u8>) -> Result<Vec<String>> {
    let byte_count = data.len();
    let collection = &mut lock_shaper().fonts.collection;
    let families = collection.register_fonts(Blob::new(Arc::new(data)), None);
    let names: Vec<_> = families.iter().filter_map(|(id, _)| collection.family_name(*id).map(str::to_owned)).collect();
    require(
        !names.is_empty(),
        "data",
        "a TrueType or OpenType font",
        format_args!("{byte_count} bytes in another format"),
    )
    .in_call("register_font")?;
    Ok(names)
}

pub(super) fn shape(text: Text) -> TextBlock {
    let shaper = &mut *lock_shaper();
    shaper.build_layout(&text);
    let Shaper { layout, outlines, .. } = shaper;
    let scale = text.font.size / SHAPING_SIZE;

    let mut run = GlyphRun { glyphs: Vec::new(), size: text.font.size, text: text.content.clone() };
    let mut missing_glyph_count = 0;
    for item in layout.lines().flat_map(|line| line.items()) {
        let PositionedLayoutItem::GlyphRun(glyphs) = item else { continue };
        let face = outlines.get_or_insert_face(glyphs.run());
        for glyph in glyphs.positioned_glyphs() {
            missing_glyph_count += usize::from(glyph.id == 0);
            let offset = Vec2::new(glyph.x.into(), glyph.y.into()) * scale;
            if let Some(outline) = face.get_or_load_outline(glyph.id) {
                run.glyphs.push(Glyph { outline, offset });
            }
        }
    }
    run.glyphs.shrink_to_fit();

    let width = text.wrap_width.unwrap_or(f64::from(layout.width()) * scale);
    let size = Size::new(width, f64::from(layout.height()) * scale);
    let paint_bounds = run.glyphs.iter().fold(size.to_rect(), |paint_bounds, glyph| {
        paint_bounds.union(glyph.outline.bounds.scale_from_origin(run.size) + glyph.offset)
    });
    let baseline = f64::from(layout.first_baseline().unwrap_or(0.0)) * scale;
    TextBlock { text, run, size, paint_bounds, baseline, line_count: layout.len(), missing_glyph_count }
}

impl Shaper {
    fn build_layout(&mut self, text: &Text) {
        let font = &text.font;
        let listed_families = FontFamilyName::parse_css_list(&font.family).map_while(Result::ok);
        let families: Vec<_> = listed_families.chain([GenericFamily::SansSerif.into()]).collect();

        // parley has no tab stops, and would draw a tab as a missing glyph.
        let content = text.content.replace('\t', "    ");
        let mut builder = self.context.ranged_builder(&mut self.fonts, &content, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::List(families.into())));
        builder.push_default(StyleProperty::FontSize(SHAPING_SIZE as f32));
        builder.push_default(StyleProperty::FontWeight(FontWeight::new(font.weight.clamp(1, 1000).into())));
        builder.push_default(StyleProperty::FontStyle(if font.italic { FontStyle::Italic } else { FontStyle::Normal }));
        builder.push_default(StyleProperty::OverflowWrap(OverflowWrap::BreakWord));
        if let Some(ems) = text.line_height {
            builder.push_default(StyleProperty::LineHeight(LineHeight::FontSizeRelative(ems as f32)));
        }
        builder.build_into(&mut self.layout, &content);

        let alignment = match text.align {
            TextAlign::Start => Alignment::Start,
            TextAlign::End => Alignment::End,
            TextAlign::Left => Alignment::Left,
            TextAlign::Center => Alignment::Center,
            TextAlign::Right => Alignment::Right,
            TextAlign::Justify => Alignment::Justify,
        };
        self.layout.set_alignment(alignment, AlignmentOptions::default());
        // The tolerance keeps text that is given exactly its own width from wrapping on a rounding error.
        let max_width = text.wrap_width.map(|width| (width / font.size * SHAPING_SIZE * (1.0 + 1e-6)) as f32);
        self.layout.break_all_lines(max_width.filter(|max_width| max_width.is_finite()));
    }
}
