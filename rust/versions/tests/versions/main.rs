//! Tests of the public API.

mod behaviour;
mod properties;
mod reference;
mod scale;

use proptest::test_runner::{Config, RngSeed};
use relais_versions::{Graph, ObjectId, Step};

fn create_seeded_config() -> Config {
    Config { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// Runs a frame in which each recompute changes its object, and returns the calls.
fn run_frame(graph: &mut Graph) -> Vec<(ObjectId, Step)> {
    let frame = graph.begin_frame();
    std::iter::from_fn(|| {
        let call = frame.next(graph)?;
        if call.step == Step::Recompute {
            graph.touch(call.object).unwrap();
        }
        Some((call.object, call.step))
    })
    .collect()
}
