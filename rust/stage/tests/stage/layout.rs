use std::cell::Cell;
use std::rc::Rc;

use relais_scene::{Layout, LayoutItem, Shape, Text};
use relais_stage::{Result, Stage};

#[test]
fn a_layout_notifies_the_children_that_it_moves_and_is_undone() -> Result {
    let stage = Stage::new();
    let row = stage.root().add_layout(Layout::hbox().with_width(200.0))?;
    let [title, bar] = [row.add(Shape::text(0.0, 0.0, "a"))?, row.add(Shape::rect(0.0, 0.0, 5.0, 5.0))?];
    bar.set_layout_item(LayoutItem::FILL)?;
    stage.frame();
    let before = bar.bounds()?;
    let notified = Rc::new(Cell::new(0));
    let count = notified.clone();
    let _watch = bar.watch(move || count.set(count.get() + 1))?;

    let transaction = stage.begin_transaction("Rename")?;
    title.set_text(Text::new("a longer title"))?;
    transaction.commit()?;
    assert!(bar.bounds()?.x0 > before.x0 && (bar.bounds()?.x1 - 200.0).abs() < 1e-9);
    stage.frame();
    assert_eq!((notified.get(), stage.needs_frame()), (1, false));

    stage.undo()?;
    assert_eq!((title.text()?.content.as_str(), bar.bounds()?), ("a", before));
    Ok(())
}
