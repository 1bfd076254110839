//! `is_clean` follows the content of the document.

use relais_scene::{Paint, Primitive, Shape, Stacking, Style};
use relais_stage::{Graphic, Result, Stage};

const RED: Paint = Paint::rgb(255, 0, 0);
const BLUE: Paint = Paint::rgb(0, 0, 255);

fn create_saved_stage() -> Result<(Stage, [Graphic; 2])> {
    let stage = Stage::new();
    let shapes =
        [stage.add(Shape::rect(0.0, 0.0, 8.0, 8.0).with_fill(RED))?, stage.add(Shape::rect(9.0, 0.0, 8.0, 8.0))?];
    stage.mark_clean();
    Ok((stage, shapes))
}

#[test]
fn what_is_built_before_the_first_frame_or_step_is_the_baseline() -> Result {
    for starts_with_frame in [true, false] {
        let stage = Stage::new();
        stage.transact("Nothing", || Result::<()>::Ok(()))?;
        let shape = stage.add(Shape::rect(0.0, 0.0, 8.0, 8.0))?;
        assert!(stage.is_clean());
        if starts_with_frame {
            stage.frame();
        }
        stage.transact("Move", || shape.set_position((1.0, 0.0)))?;
        assert!(!stage.is_clean());
        stage.undo()?;
        assert!(stage.is_clean());
        shape.set_position((1.0, 0.0))?;
        assert!(!stage.is_clean());
    }
    Ok(())
}

#[test]
fn a_shape_that_is_removed_and_rebuilt_is_clean() -> Result {
    let (stage, [first, _]) = create_saved_stage()?;
    first.node()?.set_name("first")?;
    stage.mark_clean();
    first.remove()?;
    let rebuilt = stage.add(Shape::rect(0.0, 0.0, 8.0, 8.0).with_fill(RED))?;
    rebuilt.restack(Stacking::Bottom)?;
    assert!(!stage.is_clean());
    rebuilt.node()?.set_name("first")?;
    assert!(stage.is_clean());
    Ok(())
}

#[test]
fn edits_without_undo_do_not_count_and_do_not_hide_other_edits() -> Result {
    let (stage, [first, second]) = create_saved_stage()?;
    stage.transact("Edit", || {
        first.set_position((1.0, 0.0))?;
        first.node()?.set_property("dose", 1)?;
        stage.add(Shape::rect(0.0, 9.0, 8.0, 8.0))
    })?;
    stage.without_undo(|| -> Result {
        first.set_fill(BLUE)?;
        first.node()?.set_name("highlighted")?;
        first.restack(Stacking::Top)?;
        second.remove()?;
        stage.add_node("feedback")?;
        stage.root().add_all([Shape::rect(0.0, 0.0, 1.0, 1.0)]).map(drop)
    })??;
    assert!(!stage.is_clean());
    stage.undo()?;
    assert!(stage.is_clean());

    first.set_fill(RED)?;
    stage.without_undo(|| first.set_fill(BLUE).and(first.set_fill(RED)))??;
    assert!(!stage.is_clean());
    Ok(())
}

#[test]
fn a_repaint_counts_as_an_edit_of_whoever_requested_it() -> Result {
    let (stage, _) = create_saved_stage()?;
    let paint = std::rc::Rc::new(std::cell::RefCell::new(RED));
    let add_custom = || {
        let paint = paint.clone();
        stage.root().add_custom((8.0, 8.0), move |picture, size| {
            picture.draw(Primitive::Rect(size.to_rect()), &Style::filled(paint.borrow().clone()));
            Ok(())
        })
    };
    let custom = stage.without_undo(add_custom)??;
    stage.frame();
    custom.need_redraw()?;
    assert!(stage.is_clean());
    paint.replace(BLUE);
    custom.need_redraw()?;
    assert!(!stage.is_clean());
    Ok(())
}

#[test]
fn clearing_the_history_keeps_a_modified_stage_modified() -> Result {
    let (stage, [first, _]) = create_saved_stage()?;
    stage.transact("Move", || first.set_position((1.0, 0.0)))?;
    stage.clear_history()?;
    assert!(!stage.is_clean() && !stage.undo()?);
    Ok(())
}

#[test]
fn overlays_cameras_and_unused_nodes_are_not_part_of_the_document() -> Result {
    let (stage, [first, _]) = create_saved_stage()?;
    let view = stage.add_view()?;
    view.pan_by((5.0, 0.0))?;
    view.overlay().add(Shape::rect(0.0, 0.0, 1.0, 1.0))?.node()?.set_name("handle")?;
    first.node()?.set_visible_in(view.id(), Some(false))?;
    first.set_selected(true)?;
    assert!(stage.is_clean());
    Ok(())
}
