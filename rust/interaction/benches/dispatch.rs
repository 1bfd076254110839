//! The cost of one event: in a gesture, when every machine ignores it, and when every machine's condition returns false.

use std::hint::black_box;
use std::time::{Duration, Instant};

use relais_interaction::{Buttons, Config, DataStorage, Dispatcher, Event, EventClass, Pattern};

const LEFT: Buttons = Buttons::LEFT;
const POSITION: (f64, f64) = (5.0, 5.0);

#[rustfmt::skip]
fn create_view(machine_count: usize) -> Result<Dispatcher, relais_interaction::Error> {
    let pattern = Pattern::builder("Drag")
        .start_state("idle")
        .on(EventClass::PRESS, "Press", "pressed")
        .on(EventClass::MOVE, "Hover", "idle").when("no")
        .state("pressed")
        .on(EventClass::MOVE, "Move", "dragging")
        .on(EventClass::RELEASE, "Release", "idle")
        .state("dragging")
        .on(EventClass::MOVE, "Move", "dragging")
        .on(EventClass::RELEASE, "Release", "idle")
        .build()?;
    let config = Config::builder("DragConfig")
        .bind("Press", EventClass::PRESS).button(LEFT)
        .bind("Move", EventClass::MOVE).held(LEFT)
        .bind("Hover", EventClass::MOVE)
        .bind("Release", EventClass::RELEASE).button(LEFT)
        .build()?;
    let storage = DataStorage::new();
    for _ in 0..machine_count {
        storage.add_node("")?.set_interactor(&pattern, &config)?.on_condition("no", |_| black_box(false))?;
    }
    Dispatcher::new(&storage)
}

/// The nanoseconds of one call in the best of many short batches, which other load on the machine cannot inflate.
fn measure_best_ns(batch_size: u32, run: impl Fn()) -> f64 {
    let start = Instant::now();
    let mut best = Duration::MAX;
    while start.elapsed() < Duration::from_millis(300) {
        let before = Instant::now();
        (0..batch_size).for_each(|_| run());
        best = best.min(before.elapsed());
    }
    best.as_secs_f64() * 1e9 / f64::from(batch_size)
}

fn main() -> Result<(), relais_interaction::Error> {
    println!("machines\tgesture ns\tignored ns\tguarded ns");
    for machine_count in [1, 1000, 100_000] {
        let view = create_view(machine_count)?;
        let gesture = measure_best_ns(100, || {
            view.dispatch(Event::press(LEFT, POSITION));
            (0..8).for_each(|_| _ = view.dispatch(Event::drag(LEFT, POSITION)));
            view.dispatch(Event::release(LEFT, POSITION));
        });
        let ignored = measure_best_ns(1000, || _ = view.dispatch(Event::drag(LEFT, POSITION)));
        let guarded =
            measure_best_ns((1000 / machine_count as u32).max(1), || _ = view.dispatch(Event::hover(POSITION)));
        println!("{machine_count}\t{:.0}\t{ignored:.0}\t{guarded:.0}", gesture / 10.0);
    }
    Ok(())
}
