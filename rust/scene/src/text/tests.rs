//! These need the fonts of Debian's fonts-dejavu-core and fonts-wqy-microhei.

use std::collections::HashSet;

use super::*;

fn make_text(content: &str) -> Text {
    Text::new(content).with_font(Font::new("DejaVu Sans", 20.0))
}

fn shape_text(content: &str) -> TextBlock {
    make_text(content).shape().unwrap()
}

fn collect_outline_ids(block: &TextBlock) -> Vec<u64> {
    block.run().glyphs.iter().map(|glyph| glyph.outline.id).collect()
}

#[test]
fn a_page_stores_each_outline_once() {
    let page = make_text(&"the quick brown dog jumps over the lazy ox ".repeat(100)).wrapped(400.0).shape().unwrap();
    let distinct_outlines: HashSet<_> = page.run().glyphs.iter().map(|glyph| Arc::as_ptr(&glyph.outline)).collect();
    assert_eq!((page.run().glyphs.len(), distinct_outlines.len()), (3400, 25));
    let larger = Text::new("q").with_font(Font::new("DejaVu Sans", 300.0)).shape().unwrap();
    assert!(distinct_outlines.contains(&Arc::as_ptr(&larger.run().glyphs[0].outline)));
}

#[test]
fn combining_accents_equal_precomposed_letters() {
    assert_eq!(collect_outline_ids(&shape_text("e\u{301}n\u{303}")), collect_outline_ids(&shape_text("éñ")));
}

#[test]
fn right_to_left_text_starts_on_the_right() {
    let block = make_text("אב").wrapped(200.0).shape().unwrap();
    assert_eq!(
        collect_outline_ids(&block),
        [collect_outline_ids(&shape_text("ב"))[0], collect_outline_ids(&shape_text("א"))[0]]
    );
    assert!(block.run().glyphs[0].offset.x > 150.0);
}

#[test]
fn arabic_letters_join() {
    let joined: HashSet<_> = collect_outline_ids(&shape_text("ببب")).into_iter().collect();
    assert_eq!(joined.len(), 3);
    assert!(!joined.contains(&collect_outline_ids(&shape_text("ب"))[0]));
}

#[test]
fn cjk_comes_from_a_fallback_font_and_wraps_without_spaces() {
    let block = make_text("漢字かな한글，。").wrapped(90.0).shape().unwrap();
    assert_eq!((block.missing_glyphs(), block.run().glyphs.len()), (0, 8), "is a CJK font installed?");
    assert!(block.line_count() > 1);
    assert_eq!(shape_text("\u{10fffd}").missing_glyphs(), 1);
}

#[test]
fn every_line_ending_gives_the_same_lines() {
    let expected = shape_text("one\ntwo");
    assert_eq!(expected.line_count(), 2);
    for content in ["one\r\ntwo", "one\rtwo", "\u{feff}one\ntwo"] {
        assert_eq!(
            (&shape_text(content).run().glyphs, shape_text(content).size()),
            (&expected.run().glyphs, expected.size())
        );
    }
}

#[test]
fn a_tab_is_blank() {
    let block = shape_text("a\tb");
    assert_eq!((block.run().glyphs.len(), block.missing_glyphs()), (2, 0));
    assert!(block.size().width > shape_text("ab").size().width);
}

#[test]
fn empty_text_is_one_line_high() {
    assert_eq!(shape_text("").size(), Size::new(0.0, shape_text("a").size().height));
}

#[test]
fn text_fits_its_own_width_at_any_size() {
    for size in [1e-9, 0.37, 13.0, 1e9] {
        let natural = Text::new("just wide enough").with_font(Font::new("DejaVu Sans", size)).shape().unwrap();
        assert!((natural.size().width / size - shape_text("just wide enough").size().width / 20.0).abs() < 1e-9);
        assert_eq!(natural.text().clone().wrapped(natural.size().width).shape().unwrap().line_count(), 1);
    }
}

#[test]
fn an_unknown_family_falls_back_and_invalid_input_is_rejected() {
    let unknown = Text::new("abc").with_font(Font::new("No Such Font, \"", 14.0)).shape().unwrap();
    assert_eq!(collect_outline_ids(&unknown), collect_outline_ids(&Text::new("abc").shape().unwrap()));
    let error = Text::new("a").with_font(Font::new("serif", f64::NAN)).shape().unwrap_err();
    assert_eq!(error.to_string(), "shape(): `font.size` must be finite and greater than 0, got NaN");
    assert!(make_text("a").wrapped(-1.0).shape().is_err());
    assert!(register_font(b"not a font".to_vec()).is_err());
}
