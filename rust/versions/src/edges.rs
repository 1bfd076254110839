//! Dependencies, in one arena. Each edge is linked into its dependent's list of inputs and its input's list of
//! dependents, so an object allocates nothing, and an edge is unlinked in constant time.

use crate::Graph;
use std::cell::Cell;
use std::ops::{Index, IndexMut};

/// The end of a list.
pub(crate) const NONE: u32 = u32::MAX;
/// In `next_stale`: the edge is not among its dependent's stale inputs.
pub(crate) const UNLINKED: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub dependent: u32,
    pub input: u32,
    pub next_stale: Cell<u32>,
    pub next_input: u32,
    pub next_dependent: u32,
    previous_input: u32,
    previous_dependent: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edges {
    slots: Vec<Edge>,
    free_slots: Vec<u32>,
}

impl Index<u32> for Edges {
    type Output = Edge;

    #[inline]
    fn index(&self, edge: u32) -> &Edge {
        &self.slots[edge as usize]
    }
}

impl IndexMut<u32> for Edges {
    fn index_mut(&mut self, edge: u32) -> &mut Edge {
        &mut self.slots[edge as usize]
    }
}

impl Edges {
    /// Returns `None` for the list terminators.
    #[inline]
    pub fn get(&self, edge: u32) -> Option<&Edge> {
        self.slots.get(edge as usize)
    }

    /// Each edge of a list of inputs, with the input.
    #[inline]
    pub fn iter_inputs(&self, mut next: u32) -> impl Iterator<Item = (u32, u32)> + '_ {
        std::iter::from_fn(move || {
            let edge = self.get(next)?;
            Some((std::mem::replace(&mut next, edge.next_input), edge.input))
        })
    }

    /// Each edge of a list of dependents, with the dependent.
    #[inline]
    pub fn iter_dependents(&self, mut next: u32) -> impl Iterator<Item = (u32, u32)> + '_ {
        std::iter::from_fn(move || {
            let edge = self.get(next)?;
            Some((std::mem::replace(&mut next, edge.next_dependent), edge.dependent))
        })
    }
}

impl Graph {
    #[inline]
    pub(crate) fn iter_inputs(&self, index: u32) -> impl Iterator<Item = u32> + '_ {
        self.edges.iter_inputs(self.get_record(index).first_input).map(|(_, input)| input)
    }

    /// Iterates both lists in lockstep, so the shorter one bounds the cost.
    pub(crate) fn find_edge(&self, dependent: u32, input: u32) -> Option<u32> {
        let inputs = self.edges.iter_inputs(self.get_record(dependent).first_input);
        let dependents = self.edges.iter_dependents(self.get_record(input).first_dependent);
        inputs.zip(dependents).find_map(|((input_edge, other_input), (dependent_edge, other_dependent))| {
            self.count_visits(2);
            (other_input == input).then_some(input_edge).or((other_dependent == dependent).then_some(dependent_edge))
        })
    }

    pub(crate) fn link(&mut self, dependent: u32, input: u32) -> u32 {
        let edges = &mut self.edges;
        let index = edges.free_slots.pop().unwrap_or(edges.slots.len() as u32);
        let next_input = std::mem::replace(&mut self.objects[dependent as usize].first_input, index);
        let next_dependent = std::mem::replace(&mut self.objects[input as usize].first_dependent, index);
        let edge = Edge {
            dependent,
            input,
            next_stale: Cell::new(UNLINKED),
            next_input,
            next_dependent,
            previous_input: NONE,
            previous_dependent: NONE,
        };
        match edges.slots.get_mut(index as usize) {
            Some(slot) => *slot = edge,
            None => edges.slots.push(edge),
        }
        if next_input != NONE {
            edges[next_input].previous_input = index;
        }
        if next_dependent != NONE {
            edges[next_dependent].previous_dependent = index;
        }
        index
    }

    pub(crate) fn unlink(&mut self, index: u32) {
        // The list of stale inputs is singly linked; a pull empties it.
        if self.edges[index].next_stale.get() != UNLINKED {
            self.pull_version(self.edges[index].dependent);
        }
        let edges = &mut self.edges;
        let edge = edges[index].clone();
        match edge.previous_input {
            NONE => self.objects[edge.dependent as usize].first_input = edge.next_input,
            previous => edges[previous].next_input = edge.next_input,
        }
        match edge.previous_dependent {
            NONE => self.objects[edge.input as usize].first_dependent = edge.next_dependent,
            previous => edges[previous].next_dependent = edge.next_dependent,
        }
        if edge.next_input != NONE {
            edges[edge.next_input].previous_input = edge.previous_input;
        }
        if edge.next_dependent != NONE {
            edges[edge.next_dependent].previous_dependent = edge.previous_dependent;
        }
        edges.free_slots.push(index);
    }
}
