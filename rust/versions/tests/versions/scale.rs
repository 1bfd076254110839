//! Work is counted, never timed.

use crate::run_frame;
use relais_versions::{Graph, ObjectId, Refresh, Step, Tag};

fn count_visits(graph: &mut Graph, work: impl FnOnce(&mut Graph)) -> u64 {
    let before = graph.visits();
    work(graph);
    graph.visits() - before
}

/// Each object reads the two above it. Returns the top row and the bottom one.
fn build_lattice(graph: &mut Graph, width: usize, depth: usize) -> (Vec<ObjectId>, Vec<ObjectId>) {
    let top: Vec<_> = (0..width).map(|_| graph.insert(Tag(0))).collect();
    let mut row = top.clone();
    for _ in 0..depth {
        let below: Vec<_> = (0..width).map(|_| graph.insert_computed(Tag(1))).collect();
        for (column, &object) in below.iter().enumerate() {
            graph.add_dependency(object, row[column]).unwrap();
            graph.add_dependency(object, row[(column + 1) % width]).unwrap();
        }
        row = below;
    }
    (top, row)
}

#[test]
fn one_change_among_a_million_visits_only_what_it_affects() {
    let mut graph = Graph::new();
    let all = graph.insert(Tag(0));
    let points: Vec<_> = (0..1_000_000).map(|_| graph.insert(Tag(0))).collect();
    for &point in &points {
        graph.add_dependency(all, point).unwrap();
    }
    let arrow = graph.insert_computed(Tag(1));
    graph.add_dependency(arrow, points[500_000]).unwrap();
    run_frame(&mut graph);
    let work = count_visits(&mut graph, |graph| {
        let moved = graph.touch(points[500_000]).unwrap();
        assert_eq!(graph.version(all), Ok(moved));
        assert_eq!(run_frame(graph), [(arrow, Step::Recompute)]);
    });
    assert!(work < 12, "{work}");
    assert_eq!(count_visits(&mut graph, |graph| assert_eq!(run_frame(graph), [])), 0);
}

#[test]
fn a_diamond_lattice_recomputes_each_object_once() {
    let mut graph = Graph::new();
    let (top, _) = build_lattice(&mut graph, 100, 60);
    run_frame(&mut graph);
    let affected = 60 * 63 / 2;
    let work = count_visits(&mut graph, |graph| {
        graph.touch(top[50]).unwrap();
        assert_eq!(run_frame(graph).len(), affected);
    });
    assert!(work < 12 * affected as u64, "{work}");
}

#[test]
fn a_refresh_ends_even_if_every_call_writes_a_source() {
    let mut graph = Graph::new();
    let (top, bottom) = build_lattice(&mut graph, 2, 60);
    let mut refresh = Refresh::new(bottom[0]);
    let mut calls = 0;
    while refresh.next(&mut graph).is_some() {
        graph.touch(top[0]).unwrap();
        calls += 1;
        assert!(calls < 120);
    }
    assert_eq!(calls, 119);
}

#[test]
fn a_deep_chain_costs_its_length_in_whichever_order_it_is_built() {
    const LENGTH: usize = 100_000;
    let orders: [fn(usize) -> usize; 3] = [|i| i, |i| LENGTH - 1 - i, |i| i * 2 % LENGTH + i * 2 / LENGTH];
    for order in orders {
        let mut graph = Graph::new();
        let chain: Vec<_> = (0..=LENGTH).map(|_| graph.insert_computed(Tag(1))).collect();
        for link in (0..LENGTH).map(order) {
            graph.add_internal(chain[link], chain[link + 1]).unwrap();
        }
        assert!(run_frame(&mut graph).into_iter().map(|(object, _)| object).eq(chain.iter().copied()));
        let moved = graph.touch(chain[0]).unwrap();
        assert_eq!(graph.version(chain[LENGTH]), Ok(moved));
        let mut refresh = Refresh::new(chain[LENGTH]);
        assert_eq!(std::iter::from_fn(|| refresh.next(&mut graph)).count(), LENGTH + 1);
        let report = graph.add_dependency(chain[0], chain[LENGTH]).unwrap_err().to_string();
        assert!(report.ends_with("(99981 more) -> object 0"), "{report}");
        assert_eq!(graph.remove(chain[0]).unwrap().len(), LENGTH + 1);
        assert!(graph.visits() < 40 * LENGTH as u64, "{}", graph.visits());
    }
}

#[test]
fn a_shared_input_is_cheap_to_write_again_and_to_unlink() {
    let mut graph = Graph::new();
    let style = graph.insert(Tag(0));
    let shapes: Vec<_> = (0..10_000).map(|_| graph.insert_computed(Tag(1))).collect();
    for &shape in &shapes {
        graph.add_dependency(shape, style).unwrap();
    }
    run_frame(&mut graph);
    for _ in &shapes {
        let written = graph.touch(style).unwrap();
        assert_eq!(graph.version(style), Ok(written));
    }
    for &shape in &shapes {
        assert_eq!(graph.remove_dependency(shape, style), Ok(true));
    }
    assert!(graph.visits() < 20 * 10_000, "{}", graph.visits());
}
