use std::cell::RefCell;
use std::rc::Rc;

use relais_interaction::CallbackResult;
use relais_scene::{Layout, Shape};
use relais_stage::{Result, Stage};
use relais_versions::Phase;

#[derive(Clone, Default)]
struct Log(Rc<RefCell<Vec<String>>>);

impl Log {
    fn from_errors(stage: &Stage) -> Self {
        let log = Self::default();
        let written = log.clone();
        stage.on_error(move |message| written.0.borrow_mut().push(message.into()));
        log
    }

    fn create_callback(&self, entry: &'static str) -> impl Fn() -> CallbackResult + use<> {
        let log = self.clone();
        move || {
            log.0.borrow_mut().push(entry.into());
            Ok(())
        }
    }

    fn take(&self) -> Vec<String> {
        self.0.take()
    }
}

#[test]
fn a_frame_runs_updaters_recomputes_and_internal_objects_in_order_and_then_is_idle() -> Result {
    let stage = Stage::new();
    let log = Log::default();
    let label = stage.add_versioned("label")?;
    let model = stage.add_versioned("model")?;
    let end = stage.add_point((0.0, 0.0))?;
    model.add_dependency(&end.versioned()?)?;
    model.add_internal(&label)?;
    label.on_recompute(log.create_callback("label"))?;
    model.on_recompute(log.create_callback("model"))?;
    model.add_updater(Phase::After, log.create_callback("after"))?;
    model.add_updater(Phase::Before, log.create_callback("before"))?;
    model.on_changed(log.create_callback("changed"))?;
    stage.frame();
    log.take();

    end.set_position((1.0, 1.0))?;
    end.set_position((2.0, 2.0))?;
    assert!(log.take().is_empty());
    stage.frame();
    assert_eq!(log.take(), ["before", "model", "after", "label", "changed"]);
    assert!(!stage.needs_frame());

    let idle_version = stage.version()?;
    stage.frame();
    assert_eq!((log.take(), stage.version()?), (vec!["before".into(), "after".into()], idle_version));
    Ok(())
}

#[test]
fn an_updater_keeps_frames_coming_while_it_writes_and_leaves_no_undo_step() -> Result {
    let stage = Stage::new();
    let square = stage.add(Shape::rect(0.0, 0.0, 1.0, 1.0))?;
    let moved = square.clone();
    let step = move || Ok(moved.set_position(((moved.position()?.x + 1.0).min(3.0), 0.0))?);
    square.versioned()?.add_updater(Phase::Before, step)?;
    let transaction = stage.begin_transaction("Nothing")?;
    let frames = std::iter::from_fn(|| stage.needs_frame().then(|| stage.frame())).take(10).count();
    transaction.commit()?;
    assert_eq!((frames, square.position()?.x, stage.undo()?), (4, 3.0, false));
    Ok(())
}

#[test]
fn a_derived_value_is_current_at_once_and_reading_it_moves_no_clock() -> Result {
    let stage = Stage::new();
    let log = Log::default();
    let row = stage.root().add_layout(Layout::hbox())?;
    let [first, second] = [row.add(Shape::rect(0.0, 0.0, 10.0, 10.0))?, row.add(Shape::rect(0.0, 0.0, 10.0, 10.0))?];
    let scale = stage.add_value("scale", 2.0)?;
    let shape = second.clone();
    let factor = scale.clone();
    let callback = log.create_callback("run");
    let formula = move || callback().and(Ok(shape.position()?.x * factor.get()?));
    let offset = stage.derive("offset", &[&scale, &second.versioned()?], formula)?;
    assert_eq!(offset.get()?, 20.0);

    first.set_size((30.0, 10.0))?;
    let written = stage.version()?;
    assert_eq!((offset.get()?, offset.get()?, offset.version()?), (60.0, 60.0, written));
    scale.set(2.0)?;
    stage.frame();
    assert_eq!((log.take().len(), stage.version()?), (2, written));
    assert_eq!(offset.set(1.0).unwrap_err().to_string(), "the value is derived from others, and cannot be set");
    Ok(())
}

#[test]
fn what_an_updater_makes_a_layout_move_is_recomputed_in_the_same_frame() -> Result {
    let stage = Stage::new();
    let log = Log::default();
    let row = stage.root().add_layout(Layout::hbox())?;
    let [first, second] = [row.add(Shape::rect(0.0, 0.0, 10.0, 10.0))?, row.add(Shape::rect(0.0, 0.0, 10.0, 10.0))?];
    stage.add_derived("follower", &[&second.versioned()?], log.create_callback("follower"))?;
    stage.frame();
    log.take();
    stage.add_versioned("grower")?.add_updater(Phase::After, move || Ok(first.set_size((50.0, 10.0))?))?;
    stage.frame();
    assert_eq!(log.take(), ["follower"]);
    Ok(())
}

#[test]
fn a_cycle_and_another_stage_are_rejected() -> Result {
    let stage = Stage::new();
    let other = Stage::new();
    let [width, area] = [stage.add_versioned("width")?, stage.add_versioned("area")?];
    area.add_dependency(&width)?;
    assert_eq!(width.add_dependency(&area).unwrap_err().to_string(), "dependency cycle: width -> area -> width");
    assert!(width.add_dependency(&other.add_versioned("foreign")?).is_err());
    assert!(stage.root().versioned()?.remove().is_err());
    assert_eq!((width.dependencies()?, area.dependencies()?), (vec![], vec![width]));
    Ok(())
}

#[test]
fn failures_are_reported_and_the_frame_goes_on() -> Result {
    let stage = Stage::new();
    let log = Log::default();
    let errors = Log::from_errors(&stage);
    let divisor = stage.add_value("divisor", 0)?;
    divisor.add_updater(Phase::Before, || panic!("broken"))?;
    divisor.add_updater(Phase::Before, log.create_callback("next"))?;
    let read = divisor.clone();
    let quotient =
        stage.derive("quotient", &[&divisor], move || Ok(12_i32.checked_div(read.get()?).ok_or("by zero")?))?;
    stage.frame();
    assert_eq!(
        errors.take(),
        ["an updater of divisor failed: panicked: broken", "the recompute of quotient failed: by zero"]
    );
    assert_eq!(log.take(), ["next"]);
    assert_eq!(quotient.get().unwrap_err().to_string(), "the formula gave no value: by zero");
    divisor.set(4)?;
    assert_eq!(quotient.get()?, 3);
    Ok(())
}

#[test]
fn a_callback_may_run_a_frame_and_remove_its_own_object() -> Result {
    let stage = Stage::new();
    let log = Log::default();
    let errors = Log::from_errors(&stage);
    let object = stage.add_versioned("dialog")?;
    let this = object.clone();
    let callback = log.create_callback("dialog");
    object.add_updater(Phase::Before, move || {
        this.stage()?.frame();
        this.remove()?;
        callback()
    })?;
    stage.add_derived("other", &[], log.create_callback("other"))?;
    stage.frame();
    assert_eq!((log.take(), errors.take()), (vec!["other".into(), "dialog".into()], vec![]));
    assert_eq!((object.is_valid(), Rc::strong_count(&log.0)), (false, 2));
    Ok(())
}

#[test]
fn the_callbacks_of_a_freed_graphic_are_dropped_and_may_call_back() -> Result {
    struct DropCallback(relais_stage::Graphic);
    impl Drop for DropCallback {
        fn drop(&mut self) {
            self.0.add_group().unwrap().versioned().unwrap().on_recompute(|| Ok(())).unwrap();
        }
    }
    let stage = Stage::new();
    let square = stage.add(Shape::rect(0.0, 0.0, 1.0, 1.0))?;
    let drop_callback = DropCallback(stage.root());
    let updater = square.versioned()?.add_updater(Phase::After, move || {
        let whole = &drop_callback;
        Ok(whole.0.set_layer(1)?)
    })?;
    square.remove()?;
    stage.frame();
    assert_eq!((updater.is_valid(), stage.root().children()?.len()), (false, 1));
    Ok(())
}

#[test]
fn a_chain_of_values_100_000_deep_does_not_overflow_the_stack() -> Result {
    let stage = Stage::new();
    let source = stage.add_value("source", 0)?;
    let mut end = source.clone();
    for _ in 0..100_000 {
        let from = end.clone();
        end = stage.derive("", &[&end], move || Ok(from.get()? + 1))?;
    }
    source.set(5)?;
    assert_eq!(end.get()?, 100_005);
    Ok(())
}
