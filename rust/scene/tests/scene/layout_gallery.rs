//! Golden images of text and layouts. `RELAIS_UPDATE_GOLDEN=1` rewrites them.
//!
//! The text needs the fonts of Debian's fonts-dejavu-core and fonts-wqy-microhei.

use relais_scene::{Align, Extent, Font, GraphicId, Layout, LayoutItem, Paint, Scene, Shape, Style, Text, TextAlign};

use crate::support::{BLUE, RED, assert_matches_golden, create_scene, render};

const AUTO: LayoutItem = LayoutItem::AUTO;
const GREEN: Paint = Paint::rgb(40, 160, 80);
const GREY: Paint = Paint::rgb(225, 225, 225);

struct Page(Scene);

impl Page {
    fn set_item(&mut self, child: GraphicId, item: LayoutItem) -> GraphicId {
        self.0.set_layout_item(self.0.edge_to(child).unwrap().unwrap(), item).unwrap();
        child
    }

    fn add_block(&mut self, parent: GraphicId, side: f64, paint: Paint, item: LayoutItem) -> GraphicId {
        let block = self.0.add(parent, Shape::rect(0.0, 0.0, side, side).with_style(Style::filled(paint))).unwrap();
        self.set_item(block, item)
    }

    fn add_text(&mut self, parent: GraphicId, text: Text, item: LayoutItem) -> GraphicId {
        let text = self.0.add(parent, Shape::text(0.0, 0.0, text)).unwrap();
        self.set_item(text, item)
    }

    /// A captioned layout of 150 by 90 on a grey background.
    fn add_panel(&mut self, caption: &str, layout: Layout) -> GraphicId {
        let panel = self.0.add_layout(self.0.root(), Layout::vbox()).unwrap();
        self.add_text(panel, make_sans_text(caption, 12.0), AUTO);
        let background = self.0.add_layout(panel, Layout::overlay()).unwrap();
        self.add_block(background, 0.0, GREY, LayoutItem::FILL);
        self.0
            .add_layout(background, layout.with_padding(4.0).with_spacing(4.0).with_width(150.0).with_height(90.0))
            .unwrap()
    }
}

fn make_sans_text(content: &str, size: f64) -> Text {
    Text::new(content).with_font(Font::new("DejaVu Sans, WenQuanYi Micro Hei", size))
}

fn assert_golden(name: &str, fill: impl FnOnce(&mut Page)) {
    let (scene, root, view) = create_scene();
    let mut page = Page(scene);
    page.0.set_layout(root, Some(Layout::grid(4).with_padding(8.0).with_spacing(8.0))).unwrap();
    let page_background = Shape::rect(0.0, 0.0, 1000.0, 1000.0).with_style(Style::filled(Paint::rgb(255, 255, 255)));
    let page_background = page.0.add(root, page_background).unwrap();
    page.set_item(page_background, LayoutItem::ABSOLUTE);
    fill(&mut page);
    let size = page.0.size(root).unwrap().ceil();
    assert_matches_golden(name, &render(&mut page.0, &view, size.width, size.height));
}

#[test]
fn layouts_match_their_golden_image() {
    assert_golden("layouts", |page| {
        let centered = |layout: Layout| layout.with_align(Align::Center, Align::Center);
        for (caption, layout) in [
            ("hbox", Layout::hbox()),
            ("vbox, at the end", Layout::vbox().with_align(Align::End, Align::End)),
            ("overlay, centred", centered(Layout::overlay())),
            ("deck, second card", centered(Layout::deck(1))),
        ] {
            let panel = page.add_panel(caption, layout);
            [(34.0, RED), (22.0, BLUE), (10.0, GREEN)]
                .into_iter()
                .for_each(|(side, paint)| _ = page.add_block(panel, side, paint, AUTO));
        }

        let grid = page.add_panel("grid with spans", Layout::grid(3));
        for (paint, rows, columns) in [(RED, 2, 1), (BLUE, 1, 2), (GREEN, 1, 1), (RED, 1, 1), (BLUE, 1, 3)] {
            page.add_block(grid, 10.0, paint, LayoutItem::FILL.spanning(rows, columns));
        }

        let springs = page.add_panel("glue, then a spring", centered(Layout::hbox()));
        for (paint, glue) in [(RED, Layout::glue(10.0)), (BLUE, Layout::spring(1.0))] {
            page.add_block(springs, 20.0, paint, AUTO);
            page.0.add_layout(springs, glue).unwrap();
        }
        page.add_block(springs, 20.0, GREEN, AUTO);

        let margins = page.add_panel("margins, absolute", Layout::hbox());
        page.add_block(margins, 0.0, RED, LayoutItem::FILL.with_margins(12.0));
        page.add_block(margins, 0.0, BLUE, LayoutItem::FILL.with_width(Extent::weighted(2.0)));
        let badge = page.add_block(margins, 20.0, GREEN, LayoutItem::ABSOLUTE);
        page.0.set_position(badge, (50.0, 35.0)).unwrap();

        let shared = page.add_panel("one child, three sizes", Layout::vbox());
        let card = page.0.create_group();
        page.0.set_layout(card, Some(Layout::hbox())).unwrap();
        page.add_block(card, 20.0, RED, AUTO);
        let ellipse = page.0.add(card, Shape::ellipse(0.0, 0.0, 20.0, 20.0).with_fill(GREEN)).unwrap();
        page.set_item(ellipse, LayoutItem::FILL);
        page.add_block(card, 20.0, BLUE, AUTO);
        [60.0, 100.0, 142.0]
            .into_iter()
            .for_each(|width| _ = page.0.add_item(shared, card, AUTO.with_width(width)).unwrap());
    });
}

#[test]
fn text_matches_its_golden_image() {
    assert_golden("text", |page| {
        let wide = AUTO.with_width(Extent::FILL);
        let paragraph = "A scene settles in one frame, and in the next one nothing at all is drawn.";
        for (caption, text) in [
            ("accents", make_sans_text("Ångström, señal\nœuvre, Việt Nam\ne\u{301}a\u{300}o\u{302}", 16.0)),
            ("right to left", make_sans_text("שלום עולם 123\nمرحبا بالعالم", 18.0)),
            ("CJK", make_sans_text("漢字と仮名、한글，中文也可以换行。", 18.0)),
            ("justified", make_sans_text(paragraph, 13.0).with_align(TextAlign::Justify)),
            (
                "centred, spaced",
                Text { line_height: Some(1.6), ..make_sans_text(paragraph, 11.0).with_align(TextAlign::Center) },
            ),
        ] {
            let panel = page.add_panel(caption, Layout::vbox());
            page.add_text(panel, text, wide);
        }

        let faces = page.add_panel("bold and italic", Layout::vbox());
        page.add_text(faces, Text::new("Bold serif").with_font(Font::new("DejaVu Serif", 18.0).bold()), AUTO);
        let synthetic = Font::new("WenQuanYi Micro Hei", 18.0).bold().italic();
        page.add_text(faces, Text::new("Synthetic 漢字").with_font(synthetic), AUTO);

        let baseline = page.add_panel("baselines", Layout::hbox().with_align(Align::Start, Align::Baseline));
        [10.0, 40.0, 20.0].into_iter().for_each(|size| _ = page.add_text(baseline, make_sans_text("Ag", size), AUTO));
        page.add_block(baseline, 12.0, RED, AUTO);

        let row = page.add_panel("arrow with a label", Layout::hbox().with_align(Align::Start, Align::Center));
        let from = page.add_block(row, 24.0, RED, AUTO);
        page.0.add_layout(row, Layout::spring(1.0)).unwrap();
        let to = page.add_block(row, 24.0, BLUE, AUTO);
        let arrow = page.0.add(row, Shape::arrow(from, to)).unwrap();
        page.0.add_label(arrow, make_sans_text("feeds", 13.0)).unwrap();
    });
}
