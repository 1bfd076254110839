use crate::run_frame;
use relais_versions::{Error, Graph, ObjectId, Phase, Refresh, Step, Tag};

fn insert_computed(graph: &mut Graph, inputs: &[ObjectId]) -> ObjectId {
    let object = graph.insert_computed(Tag(1));
    for &input in inputs {
        graph.add_dependency(object, input).unwrap();
    }
    object
}

#[test]
fn an_arrow_and_its_label_are_updated_in_the_frame_in_which_an_end_moves() {
    let mut graph = Graph::new();
    let label = insert_computed(&mut graph, &[]);
    let [start, end, style] = [(); 3].map(|()| graph.insert(Tag(0)));
    let arrow = insert_computed(&mut graph, &[start, end, style]);
    graph.add_internal(arrow, label).unwrap();
    run_frame(&mut graph);

    let moved = graph.touch(start).unwrap();
    assert_eq!(graph.version(arrow), Ok(moved));
    assert_eq!(run_frame(&mut graph), [(arrow, Step::Recompute), (label, Step::Recompute)]);
    assert_eq!(graph.version(arrow).unwrap().0, moved.0 + 1);

    let idle_version = graph.now();
    assert_eq!(run_frame(&mut graph), []);
    assert_eq!(graph.now(), idle_version);
}

#[test]
fn reads_and_rejected_calls_do_not_advance_the_clock() {
    let mut graph = Graph::new();
    let source = graph.insert(Tag(0));
    let object = insert_computed(&mut graph, &[source]);
    let before = graph.now();
    graph.version(object).unwrap();
    graph.set_name(object, "object").unwrap();
    let inserted = graph.insert_with_version(Tag(0), before);
    assert_eq!(graph.version(inserted), Ok(before));
    assert_eq!(graph.add_dependency(object, source), Ok(false));
    assert_eq!(graph.remove_dependency(object, inserted), Ok(false));
    assert!(graph.add_dependency(source, object).is_err());
    assert_eq!(graph.now(), before);
}

#[test]
fn a_cycle_is_rejected_with_the_names_of_its_objects() {
    let mut graph = Graph::new();
    let width = insert_computed(&mut graph, &[]);
    let area = insert_computed(&mut graph, &[width]);
    let price = insert_computed(&mut graph, &[area]);
    graph.set_name(width, "width").unwrap();
    graph.set_name(price, "price").unwrap();
    let message = |result: Result<bool, Error>| result.unwrap_err().to_string();
    assert_eq!(message(graph.add_dependency(width, price)), "dependency cycle: width -> price -> object 1 -> width");
    assert_eq!(message(graph.add_dependency(width, width)), "dependency cycle: width -> width");
    assert_eq!(run_frame(&mut graph).len(), 3);
}

#[test]
fn updaters_run_in_every_frame_around_the_recompute() {
    let mut graph = Graph::new();
    let object = insert_computed(&mut graph, &[]);
    let after = Step::After(graph.add_updater(object, Phase::After).unwrap());
    let before = Step::Before(graph.add_updater(object, Phase::Before).unwrap());
    assert_eq!(run_frame(&mut graph), [(object, before), (object, Step::Recompute), (object, after)]);
    let idle_version = graph.now();
    assert_eq!(run_frame(&mut graph), [(object, before), (object, after)]);
    assert_eq!(graph.now(), idle_version);
}

#[test]
fn an_input_written_by_an_after_updater_is_not_lost() {
    let mut graph = Graph::new();
    let time = graph.insert(Tag(0));
    let object = insert_computed(&mut graph, &[time]);
    graph.add_updater(object, Phase::After).unwrap();
    for _ in 0..3 {
        let frame = graph.begin_frame();
        let mut recomputes = 0;
        while let Some(call) = frame.next(&mut graph) {
            recomputes += u32::from(call.step == Step::Recompute);
            graph.touch(if call.step == Step::Recompute { object } else { time }).unwrap();
        }
        assert_eq!(recomputes, 1);
    }
}

#[test]
fn what_a_deep_updater_writes_is_recomputed_in_the_same_frame() {
    let mut graph = Graph::new();
    let point = graph.insert(Tag(0));
    let arrow = insert_computed(&mut graph, &[point]);
    let deep = (0..3).fold(graph.insert(Tag(0)), |input, _| insert_computed(&mut graph, &[input]));
    run_frame(&mut graph);
    graph.add_updater(deep, Phase::Before).unwrap();
    let frame = graph.begin_frame();
    assert_eq!(frame.next(&mut graph).unwrap().object, deep);
    graph.touch(point).unwrap();
    assert_eq!(frame.next(&mut graph).unwrap().object, arrow);
    assert_eq!(frame.next(&mut graph), None);
}

#[test]
fn an_updater_that_adds_updaters_does_not_prolong_the_frame() {
    let mut graph = Graph::new();
    let object = graph.insert(Tag(0));
    graph.add_updater(object, Phase::Before).unwrap();
    let frame = graph.begin_frame();
    assert!(frame.next(&mut graph).is_some());
    graph.add_updater(object, Phase::Before).unwrap();
    assert_eq!(frame.next(&mut graph), None);
    assert_eq!(run_frame(&mut graph).len(), 2);
}

#[test]
fn a_nested_frame_takes_over() {
    let mut graph = Graph::new();
    let first = insert_computed(&mut graph, &[]);
    let second = insert_computed(&mut graph, &[first]);
    let outer = graph.begin_frame();
    assert_eq!(outer.next(&mut graph).unwrap().object, first);
    assert_eq!(run_frame(&mut graph), [(first, Step::Recompute), (second, Step::Recompute)]);
    assert_eq!(outer.next(&mut graph), None);
}

#[test]
fn the_frame_does_not_repeat_a_refresh() {
    let mut graph = Graph::new();
    let source = graph.insert(Tag(0));
    let [requested, other] = [(); 2].map(|()| insert_computed(&mut graph, &[source]));
    let mut refresh = Refresh::new(requested);
    assert_eq!(refresh.next(&mut graph).unwrap().object, requested);
    graph.touch(requested).unwrap();
    assert_eq!(refresh.next(&mut graph), None);
    assert_eq!(run_frame(&mut graph), [(other, Step::Recompute)]);
}

#[test]
fn removal_includes_internal_objects_and_ids_are_not_reused() {
    let mut graph = Graph::new();
    let [arrow, label] = [(); 2].map(|()| insert_computed(&mut graph, &[]));
    graph.add_internal(arrow, label).unwrap();
    let updater = graph.add_updater(label, Phase::After).unwrap();
    assert_eq!(graph.remove(arrow), Ok(vec![(arrow, Tag(1)), (label, Tag(1))]));
    let successor = graph.insert(Tag(0));
    assert_eq!(successor.index(), label.index());
    assert_eq!(
        graph.touch(label),
        Err(Error::NoSuchObject { call: "Graph::touch", parameter: "object", object: label })
    );
    assert!(!graph.remove_updater(updater));
    assert_eq!(run_frame(&mut graph), []);
    assert_eq!(ObjectId::from_bits(successor.to_bits()), successor);
    assert!(!graph.contains(ObjectId::from_bits(0)));
}

#[test]
fn errors_name_the_call_the_parameter_and_the_value() {
    let mut graph = Graph::new();
    let [arrow, label, removed] = [(); 3].map(|()| graph.insert(Tag(0)));
    graph.add_internal(arrow, label).unwrap();
    graph.set_name(label, "label").unwrap();
    graph.remove(removed).unwrap();
    assert_eq!(
        graph.add_dependency(arrow, removed).unwrap_err().to_string(),
        "Graph::add_dependency(): `input` is object 2, but the versioned object no longer exists"
    );
    assert_eq!(
        graph.remove_dependency(label, arrow).unwrap_err().to_string(),
        "Graph::remove_dependency(): `object` is label, which is internal to another object and cannot be detached from it"
    );
}
