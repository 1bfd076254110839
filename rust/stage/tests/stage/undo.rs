//! What becomes a step, and what an undo restores.

use std::assert_matches;

use relais_interaction::Value;
use relais_scene::{Attachment, Shape, Stacking};
use relais_stage::{Error, Graphic, Result, Stage};

fn add_square(stage: &Stage) -> Result<Graphic> {
    stage.add(Shape::rect(0.0, 0.0, 8.0, 8.0))
}

#[test]
fn all_stored_values_of_a_node_are_undone_and_redone() -> Result {
    let stage = Stage::new();
    for node in [stage.add_node("old")?, add_square(&stage)?.node()?] {
        node.set_name("old")?;
        node.set_property("removed", 1)?;
        let read = || -> Result<_> {
            Ok((node.name()?.to_string(), node.property_names()?, node.is_visible()?, node.layer()?))
        };
        let before = read()?;
        stage.transact("Edit", || -> Result {
            node.set_name("new")?;
            node.remove_property("removed")?;
            node.set_property("added", 2)?;
            node.set_visible(false)?;
            Ok(node.set_layer(3)?)
        })?;
        assert!(stage.undo()?);
        assert_eq!((read()?, node.property("removed")?), (before, Some(Value::Int(1))));
        assert!(stage.redo()?);
        assert_eq!(read()?, ("new".into(), vec!["added".into()], false, 3));
    }
    Ok(())
}

#[test]
fn a_removed_node_lives_as_long_as_its_step() -> Result {
    let stage = Stage::new();
    for node in [stage.add_node("")?, add_square(&stage)?.node()?] {
        node.set_name("door")?;
        stage.transact("Remove", || Result::<()>::Ok(node.remove()?))?;
        assert!(stage.storage().find_node("door").is_none() && !node.is_valid());
        stage.undo()?;
        assert!(node.is_valid());
        assert_eq!(stage.storage().find_node("door").map(|found| found.id()), Some(node.id()));
        stage.redo()?;
        stage.clear_history()?;
        assert!(!node.exists());
    }
    Ok(())
}

#[test]
fn rolling_back_the_removal_of_a_detached_node_keeps_it_for_earlier_steps() -> Result {
    let stage = Stage::new();
    let node = stage.add_node("door")?;
    stage.transact("Detach", || Result::<()>::Ok(node.set_attached(false)?))?;
    let transaction = stage.begin_transaction("Remove")?;
    node.remove()?;
    drop(transaction);
    assert!(stage.undo()? && node.is_valid() && node.is_attached()?);
    Ok(())
}

#[test]
fn a_rollback_frees_the_nodes_that_it_added() -> Result {
    let stage = Stage::new();
    let transaction = stage.begin_transaction("Add")?;
    let node = stage.add_node("door")?;
    drop(transaction);
    assert!(!node.is_valid());
    Ok(())
}

#[test]
fn edits_that_cancel_out_make_no_step_and_keep_the_redo_steps() -> Result {
    let stage = Stage::new();
    let [first, second] = [add_square(&stage)?, add_square(&stage)?];
    stage.transact("Move", || first.set_position((1.0, 0.0)))?;
    stage.undo()?;
    stage.transact("Nothing", || -> Result {
        first.set_position((5.0, 0.0)).and(first.set_position((0.0, 0.0)))?;
        first.restack(Stacking::Top).and(second.restack(Stacking::Top))?;
        first.node()?.set_property("dose", f64::NAN)?;
        first.node()?.remove_property("dose")?;
        stage.add_node("temporary")?.remove()?;
        let temporary = stage.root().add_group()?;
        temporary.add(Shape::rect(0.0, 0.0, 1.0, 1.0))?.node()?.set_name("temporary")?;
        temporary.set_layer(1).and(temporary.remove())
    })?;
    let history = stage.history();
    assert_eq!((history.undo, history.redo), (None, Some("Move".into())));
    Ok(())
}

#[test]
fn a_reordering_in_which_each_shape_returns_above_its_neighbor_is_a_step() -> Result {
    let stage = Stage::new();
    let [x, a, b, y] = [add_square(&stage)?, add_square(&stage)?, add_square(&stage)?, add_square(&stage)?];
    a.restack(Stacking::Top)?;
    stage.transact("Restack", || {
        a.restack(Stacking::Above(x.edge()?))?;
        b.restack(Stacking::Top)?;
        a.restack(Stacking::Above(y.edge()?))
    })?;
    assert!(stage.undo()?);
    assert_eq!(stage.root().children()?, [x, b, y, a]);
    Ok(())
}

#[test]
fn amended_edits_merge_until_the_step_is_closed_and_vanish_if_they_cancel_out() -> Result {
    let stage = Stage::new();
    let shape = add_square(&stage)?;
    let drag_slider = |values: &[f64]| {
        values.iter().try_for_each(|x| stage.amend("Slide", || shape.set_position((*x, 0.0))))?;
        stage.close_step();
        Result::<()>::Ok(())
    };
    drag_slider(&[1.0, 2.0, 3.0])?;
    drag_slider(&[4.0, 3.0])?;
    drag_slider(&[4.0, 5.0])?;
    for expected in [3.0, 0.0] {
        assert!(stage.undo()?);
        assert_eq!(shape.position()?.x, expected);
    }
    assert!(!stage.undo()?);
    Ok(())
}

#[test]
fn an_undo_that_cannot_restore_everything_restores_the_rest_and_fails() -> Result {
    let stage = Stage::new();
    let [first, second] = [add_square(&stage)?, add_square(&stage)?];
    stage.transact("Move", || first.set_position((1.0, 0.0)).and(second.set_position((1.0, 0.0))))?;
    second.remove()?;
    assert_matches!(stage.undo(), Err(Error::NotRestored { failure_count: 1, .. }));
    assert_eq!(first.position()?.x, 0.0);
    Ok(())
}

#[test]
fn swapping_a_follower_and_its_target_is_undone_without_a_cycle() -> Result {
    let stage = Stage::new();
    let [a, b, c] = [add_square(&stage)?, add_square(&stage)?, add_square(&stage)?];
    a.attach(Some(Attachment::new(&b)))?;
    stage.transact("Swap", || {
        b.attach(Some(Attachment::new(&c)))?;
        a.attach(None)?;
        b.attach(Some(Attachment::new(&a)))
    })?;
    assert!(stage.undo()?);
    assert_eq!((a.attachment()?, b.attachment()?), (Some(Attachment::new(&b)), None));
    Ok(())
}

#[test]
fn a_load_inside_a_transaction_discards_the_earlier_edits() -> Result {
    let stage = Stage::new();
    let old = add_square(&stage)?;
    let loaded = stage.transact("Open", || {
        old.remove()?;
        let loaded = stage.replace_document(|| add_square(&stage))??;
        loaded.set_position((1.0, 0.0)).map(|()| loaded)
    })?;
    assert!(!old.is_valid() && stage.undo()? && !stage.undo()? && stage.is_clean());
    assert_eq!(stage.root().children()?, [loaded]);
    Ok(())
}

#[test]
fn a_commit_hook_can_reject_a_step() -> Result {
    let stage = Stage::new();
    let shape = add_square(&stage)?;
    shape.set_selected(true)?;
    let _hook = stage.on_commit(|edit| if edit.removed.is_empty() { Ok(None) } else { Err("read-only".into()) });
    let error = stage.transact("Delete", || shape.remove()).unwrap_err();
    assert_eq!(error.to_string(), "the step \"Delete\" was rolled back: read-only");
    assert!(shape.is_selected()? && !stage.undo()?);
    Ok(())
}
