use std::cell::Cell;
use std::rc::Rc;

use relais_models::{Role, ShapeDefaults};
use relais_scene::{Attachment, Kind, Layout, Paint, Shape, Stacking, Style};
use relais_stage::Stage;

use crate::table::{Record, Table, list_visible_x, record};

const RECORDS: [Record; 3] = [record("a", 0.0), record("b", 10.0), record("c", 20.0)];

#[test]
fn shapes_follow_rows_and_no_undo_step_records_it() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let transaction = stage.begin_transaction("Other").unwrap();
    table.insert_records(1, &[record("d", 7.0)]);
    table.remove_records(0..1);
    table.edit_record(2, &[Role::X], |record| record.x = 25.0);
    assert_eq!(list_visible_x(&stage), [7.0, 10.0, 25.0]);

    table.records.borrow_mut().rotate_left(1);
    table.shapes().rows_moved(0..1, 2).unwrap();
    assert_eq!(list_visible_x(&stage), [10.0, 25.0, 7.0]);
    table.records.borrow_mut().reverse();
    table.shapes().rows_reordered(&[2, 1, 0]).unwrap();
    assert_eq!(list_visible_x(&stage), [7.0, 25.0, 10.0]);
    assert_eq!(table.shapes().row_of(&table.get_shape(2)), Some(2));

    transaction.commit().unwrap();
    assert!(!stage.undo().unwrap() && table.write_count.get() == 0);
    let error = table.shapes().rows_removed(2..9).unwrap_err();
    assert_eq!(error.to_string(), "rows_removed(): `rows` must be within 0..3, got 2..9");
    drop(table);
    assert!(list_visible_x(&stage).is_empty());
}

#[test]
fn an_edit_is_written_and_the_model_may_round_or_reject_it() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shape = table.get_shape(1);
    stage.transact("Edit", || shape.set_position((12.4, 3.0)).and(shape.set_size((8.0, 2.0)))).unwrap();
    assert_eq!(table.copy_records()[1], Record { name: "b", x: 12.0, y: 3.0, width: 8.0 });
    assert_eq!((list_visible_x(&stage), shape.size().unwrap().height), (vec![0.0, 12.0, 20.0], 2.0));

    stage.undo().unwrap();
    assert_eq!(table.copy_records(), RECORDS);

    table.is_read_only.set(true);
    shape.set_position((99.0, 0.0)).unwrap();
    assert_eq!(list_visible_x(&stage), [0.0, 10.0, 20.0]);
    assert_eq!(table.errors.take(), ["row 1 of the model: cannot write \"x\": the table is read-only"]);
    stage.frame();
    assert!(!stage.needs_frame());
    assert!(stage.redo().is_err());
}

#[test]
fn an_edit_survives_a_change_to_another_role_in_the_same_frame() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    table.get_shape(0).set_position((3.0, 0.0)).unwrap();
    table.edit_record(0, &[Role::Width], |record| record.width = 9.0);
    stage.frame();
    assert_eq!(table.copy_records()[0], Record { width: 9.0, ..record("a", 3.0) });
}

#[test]
fn undo_and_redo_write_only_the_roles_that_the_step_changed() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shape = table.get_shape(0);
    stage.transact("Move", || shape.translate((3.0, 0.0))).unwrap();
    table.edit_record(0, &[Role::Y], |record| record.y = 40.0);
    stage.undo().unwrap();
    assert_eq!(table.copy_records()[0], Record { y: 40.0, ..RECORDS[0] });
    table.edit_record(0, &[Role::Y], |record| record.y = 50.0);
    stage.redo().unwrap();
    assert_eq!(table.copy_records()[0], Record { y: 50.0, ..record("a", 3.0) });
    assert_eq!((shape.position().unwrap().y, table.write_count.get()), (50.0, 3));
}

#[test]
fn merged_steps_are_undone_together() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    for offset in [(3.0, 0.0), (0.0, 4.0)] {
        let transaction = stage.begin_transaction("Nudge").unwrap();
        table.get_shape(0).translate(offset).unwrap();
        transaction.amend().unwrap();
    }
    stage.undo().unwrap();
    assert_eq!(table.copy_records(), RECORDS);
    stage.redo().unwrap();
    assert_eq!(table.copy_records()[0], Record { y: 4.0, ..record("a", 3.0) });
}

#[test]
fn deleting_and_drawing_change_the_model_and_undo_restores_whole_rows() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    stage.transact("Delete", || table.get_shape(0).remove().and(table.get_shape(2).remove())).unwrap();
    assert_eq!(table.copy_records(), [RECORDS[1]]);
    stage.transact("Draw", || stage.add(Shape::rect(40.0, 0.0, 5.0, 6.0))).unwrap();
    assert_eq!(table.copy_records(), [RECORDS[1], record("new", 40.0)]);

    while stage.undo().unwrap() {}
    assert_eq!((table.copy_records(), list_visible_x(&stage)), (RECORDS.to_vec(), vec![0.0, 10.0, 20.0]));
    while stage.redo().unwrap() {}
    assert_eq!((table.copy_records().len(), list_visible_x(&stage)), (2, vec![10.0, 40.0]));
}

#[test]
fn a_row_is_restored_after_its_predecessor() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    stage.transact("Delete", || table.get_shape(1).remove()).unwrap();
    table.insert_records(0, &[record("d", 7.0)]);
    stage.undo().unwrap();
    assert_eq!(list_visible_x(&stage), [7.0, 0.0, 10.0, 20.0]);
    assert_eq!(table.copy_records()[1..], RECORDS);
}

#[test]
fn a_rejected_deletion_keeps_all_shapes_and_is_no_step() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    table.protected_name.set("a");
    let shapes = [table.get_shape(0), table.get_shape(2)];
    let error = stage.transact("Delete", || shapes[0].remove().and(shapes[1].remove())).unwrap_err();
    assert!(error.to_string().contains("cannot delete row 0 of the model: the record is protected"), "{error}");
    assert_eq!((table.copy_records(), list_visible_x(&stage)), (RECORDS.to_vec(), vec![0.0, 10.0, 20.0]));
    assert_eq!([table.get_shape(0), table.get_shape(2)], shapes);
    assert!(!stage.undo().unwrap());

    shapes[0].remove().unwrap();
    assert_eq!((list_visible_x(&stage), table.errors.take().len()), (vec![0.0, 10.0, 20.0], 1));
}

#[test]
fn a_row_that_cannot_be_restored_fails_the_undo_and_stays_restorable() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    stage.transact("Delete", || table.get_shape(1).remove()).unwrap();
    table.is_read_only.set(true);
    assert!(stage.undo().is_err());
    assert_eq!(list_visible_x(&stage), [0.0, 20.0]);
    table.is_read_only.set(false);
    stage.redo().unwrap();
    stage.undo().unwrap();
    assert_eq!((table.copy_records(), list_visible_x(&stage)), (RECORDS.to_vec(), vec![0.0, 10.0, 20.0]));
}

#[test]
fn undo_fails_if_the_application_has_removed_the_row() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    stage.transact("Move", || table.get_shape(0).translate((3.0, 0.0))).unwrap();
    table.remove_records(0..1);
    assert!(stage.undo().is_err());
    assert_eq!(table.copy_records(), RECORDS[1..]);
}

#[test]
fn a_filtered_row_keeps_its_shape_its_label_and_its_steps() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shape = table.get_shape(0);
    let label = shape.add_label("label").unwrap();
    table.set_x_limit(50.0);
    stage.select(std::slice::from_ref(&shape)).unwrap();
    stage.transact("Move", || shape.set_position((60.0, 7.0))).unwrap();
    assert_eq!(table.copy_records(), [Record { y: 7.0, ..record("a", 60.0) }, RECORDS[1], RECORDS[2]]);
    assert_eq!((table.shapes().count(), table.shapes().row_of(&shape)), (2, None));
    assert!(!shape.is_visible().unwrap() && stage.selection().is_empty());

    stage.undo().unwrap();
    assert_eq!((table.copy_records(), table.get_shape(0)), (RECORDS.to_vec(), shape.clone()));
    assert!(shape.is_visible().unwrap());
    assert_eq!(shape.followers().unwrap(), [label]);
}

#[test]
fn a_reset_matches_rows_by_content_or_by_key() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shapes = [0, 1, 2].map(|row| table.get_shape(row));
    table.reset_records(&[RECORDS[2], RECORDS[1], RECORDS[0]]);
    assert_eq!([2, 1, 0].map(|row| table.get_shape(row)), shapes);
    assert_eq!(list_visible_x(&stage), [20.0, 10.0, 0.0]);

    table.uses_name_as_key.set(true);
    table.shapes().roles_changed().unwrap();
    stage.transact("Move", || shapes[0].translate((0.0, 9.0))).unwrap();
    table.reset_records(&[record("b", 11.0)]);
    assert_eq!((list_visible_x(&stage), table.get_shape(0)), (vec![11.0], shapes[1].clone()));
    table.reset_records(&[Record { y: 9.0, ..RECORDS[0] }, RECORDS[1], RECORDS[2]]);
    assert_eq!([0, 1, 2].map(|row| table.get_shape(row)), shapes);
    stage.undo().unwrap();
    assert_eq!((table.copy_records(), list_visible_x(&stage)), (RECORDS.to_vec(), vec![0.0, 10.0, 20.0]));
}

#[test]
fn a_removed_row_with_a_key_can_return_until_the_next_frame() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    table.uses_name_as_key.set(true);
    table.shapes().roles_changed().unwrap();
    let shapes = [0, 1].map(|row| table.get_shape(row));
    table.remove_records(0..3);
    table.insert_records(0, &RECORDS[1..2]);
    assert_eq!((list_visible_x(&stage), table.get_shape(0)), (vec![10.0], shapes[1].clone()));
    assert!(!shapes[0].is_valid());
}

#[test]
fn undo_does_not_duplicate_a_key() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    table.uses_name_as_key.set(true);
    table.shapes().roles_changed().unwrap();
    stage.transact("Delete", || table.get_shape(1).remove()).unwrap();
    table.reset_records(&RECORDS);
    assert!(stage.undo().is_err());
    assert_eq!((table.copy_records(), list_visible_x(&stage)), (RECORDS.to_vec(), vec![0.0, 10.0, 20.0]));
}

#[test]
fn new_defaults_apply_to_existing_and_restored_shapes_but_not_to_edited_values() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shapes = [0, 1, 2].map(|row| table.get_shape(row));
    let green = Paint::rgb(0, 255, 0);
    let blue = Paint::rgb(0, 0, 255);
    shapes[1].set_fill(green.clone()).unwrap();
    stage.transact("Delete", || shapes[2].remove()).unwrap();
    let style = Style::filled(blue.clone());
    table.shapes().set_defaults(ShapeDefaults { shape: "ellipse".into(), size: (30.0, 40.0).into(), style }).unwrap();
    stage.undo().unwrap();
    assert_eq!(shapes.each_ref().map(|shape| shape.style().unwrap().fill), [blue.clone(), green, blue]);
    for shape in &shapes {
        assert_eq!((shape.kind().unwrap(), shape.size().unwrap()), (Kind::Ellipse, (5.0, 40.0).into()));
    }
    assert_eq!((table.copy_records(), table.write_count.get()), (RECORDS.to_vec(), 0));
}

#[test]
fn graphics_that_were_in_the_group_first_get_no_row() {
    let stage = Stage::new();
    stage.add(Shape::rect(0.0, 0.0, 100.0, 100.0)).unwrap();
    let table = Table::bind(&stage, &RECORDS);
    stage.add(Shape::rect(40.0, 0.0, 5.0, 5.0)).unwrap();
    stage.frame();
    assert_eq!(table.copy_records()[3..], [record("new", 40.0)]);
}

#[test]
fn undo_removes_the_row_of_a_shape_that_came_from_another_group() {
    let stage = Stage::new();
    let other_group = stage.root().add_group().unwrap();
    let shape = other_group.add(Shape::rect(40.0, 0.0, 5.0, 5.0)).unwrap();
    let table = Table::bind(&stage, &RECORDS);
    stage.transact("Reparent", || shape.set_parent(&stage.root())).unwrap();
    stage.undo().unwrap();
    stage.frame();
    assert_eq!(table.copy_records(), RECORDS);
    assert!(shape.is_visible().unwrap() && shape.parent().unwrap() == Some(other_group));
    stage.redo().unwrap();
    assert_eq!((table.copy_records()[3], table.get_shape(3)), (record("new", 40.0), shape.clone()));
    stage.undo().unwrap();
    drop(table);
    assert!(shape.parent().unwrap().is_some());
}

#[test]
fn positions_from_a_layout_or_an_attachment_are_not_written() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    stage.transact("Attach", || table.get_shape(0).attach(Some(Attachment::new(&table.get_shape(2))))).unwrap();
    stage.frame();
    stage.undo().unwrap();
    stage.transact("Layout", || stage.root().set_layout(Some(Layout::vbox()))).unwrap();
    assert_eq!(list_visible_x(&stage), [0.0; 3]);
    assert_eq!((table.copy_records(), table.write_count.get()), (RECORDS.to_vec(), 0));
}

#[test]
fn a_filter_that_is_changed_and_changed_back_leaves_the_stage_clean() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shape = table.get_shape(2);
    table.set_x_limit(15.0);
    assert_eq!(stage.root().children().unwrap().len(), 2);
    stage.mark_clean();
    table.set_x_limit(50.0);
    assert_eq!((list_visible_x(&stage), table.get_shape(2)), (vec![0.0, 10.0, 20.0], shape));
    table.set_x_limit(15.0);
    assert!(stage.history().is_clean);
}

#[test]
fn rows_have_their_shapes_as_soon_as_a_load_returns() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let load = || {
        stage.with_scene(|scene| scene.clear(scene.root())).unwrap();
        stage.add(Shape::rect(10.0, 0.0, 5.0, 10.0)).unwrap()
    };
    let copy = stage.replace_document(load).unwrap();
    assert_eq!((stage.root().children().unwrap().len(), table.get_shape(1)), (3, copy));
    assert_eq!((list_visible_x(&stage), table.copy_records()), (vec![0.0, 10.0, 20.0], RECORDS.to_vec()));
}

#[test]
fn invalid_rows_are_reported_once_hidden_and_not_written() {
    let stage = Stage::new();
    let table =
        Table::bind(&stage, &[record("a", 1.0), Record { width: -5.0, ..record("b", 2.0) }, record("c", f64::NAN)]);
    assert_eq!((list_visible_x(&stage), table.write_count.get()), (vec![1.0], 0));
    let expected =
        "row 1 of the model: \"width\" must be a finite number that is not negative, but is -5 (2 rows have errors)";
    assert_eq!(table.errors.take(), [expected]);

    table.edit_record(1, &[Role::Width], |record| record.width = 5.0);
    assert_eq!(list_visible_x(&stage), [1.0, 2.0]);
    table.edit_record(0, &[Role::Width], |record| record.width = -1.0);
    assert_eq!(list_visible_x(&stage), [2.0]);
}

#[test]
fn an_edit_reads_and_writes_one_row() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &vec![RECORDS[0]; 5000]);
    stage.frame();
    table.read_count.set(0);
    table.get_shape(777).set_position((3.0, 0.0)).unwrap();
    stage.frame();
    assert_eq!((table.read_count.get(), table.write_count.get()), (6, 1));
}

#[test]
fn adjacent_rows_are_removed_by_one_call() {
    let stage = Stage::new();
    let records: Vec<_> = (0..5000).map(|x| record("a", f64::from(x))).collect();
    let table = Table::bind(&stage, &records);
    table.read_count.set(0);
    stage
        .transact("Delete", || (0..5000).filter(|row| *row != 99).try_for_each(|row| table.get_shape(row).remove()))
        .unwrap();
    assert_eq!((table.removal_count.get(), table.read_count.get(), table.copy_records()), (2, 0, vec![records[99]]));
    stage.undo().unwrap();
    assert_eq!(table.copy_records(), records);
}

#[test]
fn a_frame_draws_what_the_model_has_made_of_an_edit() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    table.set_x_limit(45.0);
    let shape = table.get_shape(1);
    let drawn = Rc::new(Cell::new(None));
    let _subscription = stage.on_decorate({
        let (shape, drawn) = (shape.clone(), drawn.clone());
        move || drawn.set(Some((shape.position().unwrap().x, shape.is_visible().unwrap())))
    });
    for (x, expected) in [(12.4, (12.0, true)), (50.0, (50.0, false))] {
        shape.set_position((x, 0.0)).unwrap();
        stage.frame();
        assert_eq!(drawn.get(), Some(expected));
    }
}

#[test]
fn a_restack_is_undone_after_the_sort_order_has_changed() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    table.set_x_limit(45.0);
    let shape = table.get_shape(1);
    stage.transact("Raise", || shape.restack(Stacking::Top)).unwrap();
    table.reverse_sort_order();
    stage.undo().unwrap();
    assert_eq!(list_visible_x(&stage), [20.0, 10.0, 0.0]);
}

#[test]
fn a_shape_that_has_become_a_path_still_writes_its_other_roles() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shape = table.get_shape(1);
    let path = relais_scene::kurbo::BezPath::from_svg("M0 0h5v5z").unwrap();
    let geometry = relais_scene::Geometry::Path(path.into());
    stage.transact("Edit", || shape.set_geometry(geometry).and(shape.set_position((12.0, 0.0)))).unwrap();
    assert_eq!((shape.kind().unwrap(), table.copy_records()[1].x), (Kind::Path, 12.0));
}

#[test]
fn the_former_shape_of_a_row_can_be_added_again_after_a_load() {
    let stage = Stage::new();
    let table = Table::bind(&stage, &RECORDS);
    let shape = table.get_shape(1);
    shape.with_scene(|scene, id| scene.retain(id)).unwrap();
    stage.replace_document(|| shape.remove()).unwrap().unwrap();
    stage.transact("Add", || shape.set_parent(&stage.root())).unwrap();
    assert_eq!(shape.parent().unwrap(), Some(stage.root()));
    assert!(stage.undo().unwrap());
}
