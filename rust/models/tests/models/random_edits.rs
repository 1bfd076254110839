//! Random steps on a sorted and filtered table: every undo and redo restores both the table and the shapes.

use fastrand::Rng;
use relais_scene::kurbo::Affine;
use relais_scene::{Paint, Shape, Stacking};
use relais_stage::{Graphic, Result, Stage};

use crate::table::{Record, Table, list_visible_x, record};

fn get_seed_count() -> u64 {
    std::env::var("RELAIS_SEEDS").map_or(100, |count| count.parse().unwrap())
}

/// The records, and a description of each child of the root.
fn take_snapshot(stage: &Stage, table: &Table) -> (Vec<Record>, Vec<String>) {
    stage.frame();
    let describe = |shape: &Graphic| {
        let geometry = (shape.position().unwrap(), shape.size().unwrap(), shape.transform().unwrap());
        format!("{shape:?} {geometry:?} {:?} {}", shape.style().unwrap().fill, shape.is_visible().unwrap())
    };
    (table.copy_records(), stage.root().children().unwrap().iter().map(describe).collect())
}

fn edit_randomly(stage: &Stage, table: &Table, random: &mut Rng) -> Result {
    let position = (f64::from(random.u8(..24)) * 2.6, f64::from(random.u8(..4)));
    let Some(shape) = random.choice(stage.root().children()?) else {
        return stage.add(Shape::rect(position.0, position.1, 5.0, 5.0)).map(drop);
    };
    if shape.attachment()?.is_some() {
        return shape.remove();
    }
    match random.u8(..13) {
        0..=2 => shape.set_position(position),
        3 | 4 => shape.remove(),
        5 => stage.add(Shape::rect(position.0, position.1, 5.0, 5.0)).map(drop),
        6 => shape.transform_by(Affine::scale_non_uniform(1.5, 0.5) * Affine::rotate(0.3)),
        7 => shape.set_fill(Paint::rgb(random.u8(..), 0, 0)),
        8 => shape.restack(if random.bool() { Stacking::Top } else { Stacking::Bottom }),
        9 => shape.set_visible(random.bool()),
        10 => shape.add_label("label").map(drop),
        11 => table.shapes().flush(),
        _ => {
            stage.frame();
            Ok(())
        }
    }
}

#[test]
fn undo_and_redo_restore_the_table_and_the_shapes() {
    for seed in 0..get_seed_count() {
        let mut random = Rng::with_seed(seed);
        let stage = Stage::new();
        let records = ["a", "b", "c", "d", "e", "f"].map(|name| record(name, f64::from(random.u8(..6) * 10)));
        let table = Table::bind(&stage, &records);
        table.uses_name_as_key.set(random.bool());
        if random.u8(..4) > 0 {
            table.set_x_limit(45.0);
        }
        let mut snapshots = vec![take_snapshot(&stage, &table)];
        let mut step_count = 0;
        for round in 0..20 {
            match random.u8(..6) {
                0 => step_count -= usize::from(stage.undo().unwrap()),
                1 => step_count += usize::from(stage.redo().unwrap()),
                action => {
                    let label = round.to_string();
                    let transaction = stage.begin_transaction(&label).unwrap();
                    for _ in 0..random.u8(1..6) {
                        edit_randomly(&stage, &table, &mut random).unwrap();
                    }
                    if action == 2 {
                        drop(transaction);
                    } else {
                        transaction.commit().unwrap();
                    }
                    if stage.history().undo == Some(label) {
                        step_count += 1;
                        snapshots.truncate(step_count);
                        snapshots.push(take_snapshot(&stage, &table));
                    }
                }
            }
            assert_eq!(take_snapshot(&stage, &table), snapshots[step_count], "seed {seed}, round {round}");
        }
        while stage.undo().unwrap() {}
        assert_eq!(take_snapshot(&stage, &table), snapshots[0], "seed {seed}");
        assert_eq!(table.errors.take(), [""; 0], "seed {seed}");
    }
}

#[test]
fn undoing_all_steps_stacks_later_rows_on_top_after_sorting_and_filtering() {
    for seed in 0..get_seed_count() {
        let mut random = Rng::with_seed(seed);
        let stage = Stage::new();
        let records = ["a", "b", "c", "d", "e", "f"].map(|name| record(name, f64::from(random.u8(..60))));
        let table = Table::bind(&stage, &records);
        table.set_x_limit(45.0);
        for _ in 0..20 {
            match random.u8(..8) {
                0 => _ = stage.undo().unwrap(),
                1 => _ = stage.redo().unwrap(),
                2 => table.reverse_sort_order(),
                3 => table.set_x_limit(f64::from(random.u8(20..70))),
                _ => {
                    let edit = || (0..random.u8(1..4)).try_for_each(|_| edit_randomly(&stage, &table, &mut random));
                    stage.transact("Edit", edit).unwrap();
                }
            }
        }
        while stage.undo().unwrap() {}
        let get_x = |row| table.get_shape(row).position().unwrap().x;
        assert_eq!(list_visible_x(&stage), (0..table.shapes().count()).map(get_x).collect::<Vec<_>>(), "seed {seed}");
        assert_eq!(table.copy_records(), records, "seed {seed}");
    }
}
