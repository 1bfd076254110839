//! Finds the cycle that a new dependency would close.
//!
//! A bidirectional search follows inputs from one end and dependents from the other, alternating edge by edge. When
//! either side is exhausted there is no cycle, so the smaller side bounds the cost, in any order of construction.

use crate::edges::{Edge, NONE};
use crate::graph::Object;
use crate::{Cycle, Graph};
use rustc_hash::FxHashMap;
use std::collections::{VecDeque, hash_map::Entry};

struct Search {
    first_edge: fn(&Object) -> u32,
    /// Returns an edge's source, its target, and the next edge of its list.
    follow_edge: fn(&Edge) -> (u32, u32, u32),
    predecessors: FxHashMap<u32, u32>,
    edges: VecDeque<u32>,
}

impl Search {
    fn new(
        graph: &Graph,
        start: u32,
        first_edge: fn(&Object) -> u32,
        follow_edge: fn(&Edge) -> (u32, u32, u32),
    ) -> Self {
        let predecessors = FxHashMap::from_iter([(start, NONE)]);
        Self { first_edge, follow_edge, predecessors, edges: VecDeque::from([first_edge(graph.get_record(start))]) }
    }

    /// Follows one edge and returns its target, or `None` once the search is exhausted.
    fn advance(&mut self, graph: &Graph) -> Option<u32> {
        let edge = std::iter::from_fn(|| self.edges.pop_front()).find_map(|edge| graph.edges.get(edge))?;
        let (source, target, sibling) = (self.follow_edge)(edge);
        graph.count_visits(1);
        self.edges.push_front(sibling);
        if let Entry::Vacant(entry) = self.predecessors.entry(target) {
            entry.insert(source);
            self.edges.push_back((self.first_edge)(graph.get_record(target)));
        }
        Some(target)
    }

    fn trace_path(&self, from: u32) -> Vec<u32> {
        std::iter::successors(Some(from), |index| Some(self.predecessors[index]).filter(|&previous| previous != NONE))
            .collect()
    }
}

impl Graph {
    pub(crate) fn find_cycle(&self, object: u32, input: u32) -> Option<Cycle> {
        let path = if object == input { vec![object] } else { self.find_input_path(input, object)? };
        let mut objects: Vec<_> = path.into_iter().map(|index| self.get_id(index)).collect();
        objects.rotate_right(1);
        Some(Cycle { names: objects.iter().map(|&object| self.format_name(object)).collect(), objects })
    }

    /// A path from `from` to `to` on which each object reads the next.
    fn find_input_path(&self, from: u32, to: u32) -> Option<Vec<u32>> {
        if self.get_record(from).first_input == NONE
            || self.get_record(to).first_dependent == NONE
            || self.is_known_shallower(from, to)
        {
            return None;
        }
        let mut input_search =
            Search::new(self, from, |object| object.first_input, |edge| (edge.dependent, edge.input, edge.next_input));
        let mut dependent_search = Search::new(
            self,
            to,
            |object| object.first_dependent,
            |edge| (edge.input, edge.dependent, edge.next_dependent),
        );
        let common_object = loop {
            let input = input_search.advance(self)?;
            if dependent_search.predecessors.contains_key(&input) {
                break input;
            }
            let dependent = dependent_search.advance(self)?;
            if input_search.predecessors.contains_key(&dependent) {
                break dependent;
            }
        };
        let mut path = input_search.trace_path(common_object);
        path.reverse();
        path.extend(&dependent_search.trace_path(common_object)[1..]);
        Some(path)
    }
}
