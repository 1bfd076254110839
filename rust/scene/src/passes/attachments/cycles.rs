//! Detects follower cycles, including those that run through groups and instances.
//!
//! The position of a graphic in the world depends on its groups and on its targets. A follower of an instance also
//! reads the local position of the instance's source. The contents of a group add no dependency, because followers do
//! not count towards its outline. An edit is rejected if it would close a cycle in this graph.
//!
//! One search follows inputs and another follows dependents, one step each in turn. Either proves that there is no
//! cycle by terminating, so the smaller side determines the cost.

use std::collections::hash_map::Entry;
use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::passes::Passes;
use crate::passes::versions::has_object;
use crate::storage::{NONE, SlotFlags, Storage};
use crate::{End, Error, Kind, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Vertex {
    /// The position of a node in the world.
    World(u32),
    /// The position of a node in its parent, which is all that an instance of it shows.
    Local(u32),
}

impl Vertex {
    fn slot(self) -> u32 {
        let (Self::World(slot) | Self::Local(slot)) = self;
        slot
    }
}

type Vertices<'a> = Box<dyn Iterator<Item = Vertex> + 'a>;

type GetNeighbors<'a, 'b> = fn(&'a CycleDetector<'b>, Vertex) -> Vertices<'a>;

struct Search<'a, 'b> {
    detector: &'a CycleDetector<'b>,
    get_neighbors: GetNeighbors<'a, 'b>,
    predecessors: FxHashMap<Vertex, Option<Vertex>>,
    stack: Vec<(Vertex, Vertices<'a>)>,
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(detector: &'a CycleDetector<'b>, starts: &[Vertex], get_neighbors: GetNeighbors<'a, 'b>) -> Self {
        let predecessors = starts.iter().map(|start| (*start, None)).collect();
        let stack = starts.iter().map(|start| (*start, get_neighbors(detector, *start))).collect();
        Self { detector, get_neighbors, predecessors, stack }
    }

    /// Follows one edge and returns its far end, or `None` if no edge is left.
    fn advance(&mut self) -> Option<Vertex> {
        loop {
            let (vertex, neighbors) = self.stack.last_mut()?;
            let Some(neighbor) = neighbors.next() else {
                self.stack.pop();
                continue;
            };
            if let Entry::Vacant(entry) = self.predecessors.entry(neighbor) {
                entry.insert(Some(*vertex));
                self.stack.push((neighbor, (self.get_neighbors)(self.detector, neighbor)));
            }
            return Some(neighbor);
        }
    }

    fn has_visited(&self, vertex: Vertex) -> bool {
        self.predecessors.contains_key(&vertex)
    }

    fn path_to_start(&self, vertex: Vertex) -> impl Iterator<Item = u32> {
        successors(Some(vertex), |vertex| self.predecessors[vertex]).map(Vertex::slot)
    }
}

pub(crate) struct CycleDetector<'a> {
    storage: &'a Storage,
    passes: &'a Passes,
}

impl<'a> CycleDetector<'a> {
    #[inline]
    pub fn new(storage: &'a Storage, passes: &'a Passes) -> Self {
        Self { storage, passes }
    }

    /// Rejects a new edge from `parent`, a group or an instance, to `child` if it would close a follower cycle.
    #[inline]
    pub fn check_link(&self, parent: u32, child: u32) -> Result<()> {
        let (dependent, input) = match self.storage.kind(parent) {
            Kind::Instance => (Vertex::Local(parent), Vertex::Local(child)),
            _ => (Vertex::World(child), Vertex::World(parent)),
        };
        if !self.may_have_dependents(dependent.slot()) {
            return Ok(());
        }
        self.find_dependency_path(&[input], &[dependent]).map_or(Ok(()), |path| Err(self.make_cycle_error(path)))
    }

    /// Rejects `ends` as the targets of `follower` if they would close a cycle through a group or an instance.
    #[inline]
    pub fn check_targets(&self, follower: u32, ends: &[End]) -> Result<()> {
        if !self.may_have_dependents(follower) {
            return Ok(());
        }
        let mut inputs: Vec<Vertex> = self.target_slots(ends.iter().copied()).flat_map(both_vertices).collect();
        if inputs.is_empty() {
            return Ok(());
        }
        // The local position of a follower depends on its groups too.
        inputs.extend(self.group_vertices(follower));
        let Some(path) = self.find_dependency_path(&inputs, &both_vertices(follower)) else { return Ok(()) };
        let is_direct = self.target_slots(ends.iter().copied()).any(|target| target == path[0])
            && path.array_windows().all(|[node, input]| self.targets_of(*node).any(|target| target == *input));
        // The version graph rejects a cycle that consists of followers alone, and knows their names.
        if is_direct { Ok(()) } else { Err(self.make_cycle_error(path)) }
    }

    #[inline]
    fn may_have_dependents(&self, slot: u32) -> bool {
        has_object(self.storage, slot)
            || self.storage.has_flag(slot, SlotFlags::HAS_LINKS)
            || self.storage.top_edge(slot) != NONE
    }

    fn make_cycle_error(&self, mut path: Vec<u32>) -> Error {
        path.rotate_right(1);
        Error::FollowerCycle(path.into_iter().map(|slot| self.storage.graphic_id(slot)).collect())
    }

    /// A path from one of `starts` to one of `goals`, on which each node depends on the next.
    fn find_dependency_path(&self, starts: &[Vertex], goals: &[Vertex]) -> Option<Vec<u32>> {
        let mut forward = Search::new(self, starts, Self::input_vertices);
        let mut backward = Search::new(self, goals, Self::dependent_vertices);
        let mut common_vertex = starts.iter().copied().find(|start| backward.has_visited(*start));
        while common_vertex.is_none() {
            common_vertex = Some(forward.advance()?).filter(|vertex| backward.has_visited(*vertex));
            if common_vertex.is_none() {
                common_vertex = Some(backward.advance()?).filter(|vertex| forward.has_visited(*vertex));
            }
        }
        let mut path: Vec<u32> = forward.path_to_start(common_vertex?).collect();
        path.reverse();
        path.extend(backward.path_to_start(common_vertex?));
        path.dedup();
        Some(path)
    }

    fn input_vertices(&self, vertex: Vertex) -> Vertices<'_> {
        match vertex {
            Vertex::World(slot) => {
                Box::new(self.group_vertices(slot).chain(self.targets_of(slot).flat_map(both_vertices)))
            }
            Vertex::Local(slot) => {
                let is_instance = self.storage.kind(slot) == Kind::Instance;
                let source_edges = self.storage.child_edges(slot).take_while(move |_| is_instance);
                let sources = source_edges.map(|edge| Vertex::Local(self.storage.child(edge)));
                Box::new(sources.chain(self.targets_of(slot).next().map(|_| Vertex::World(slot))))
            }
        }
    }

    /// The inverse relation of [`Self::input_vertices`].
    fn dependent_vertices(&self, vertex: Vertex) -> Vertices<'_> {
        let slot = vertex.slot();
        let versions = &self.passes.versions;
        let objects =
            versions.find_object(self.storage, slot).into_iter().flat_map(|object| versions.graph().dependents(object));
        let followers = objects
            .filter_map(|object| versions.find_slot(object))
            .filter(move |dependent| self.targets_of(*dependent).any(|target| target == slot))
            .map(Vertex::World);
        match vertex {
            Vertex::World(_) => {
                let is_group = self.storage.kind(slot) == Kind::Group;
                let child_edges = self.storage.child_edges(slot).take_while(move |_| is_group);
                let children = child_edges.map(|edge| Vertex::World(self.storage.child(edge)));
                Box::new(followers.chain(children).chain(self.targets_of(slot).next().map(|_| Vertex::Local(slot))))
            }
            Vertex::Local(_) => {
                let instances =
                    self.storage.parents(slot).filter(|parent| self.storage.kind(*parent) == Kind::Instance);
                Box::new(followers.chain(instances.map(Vertex::Local)))
            }
        }
    }

    fn group_vertices(&self, slot: u32) -> impl Iterator<Item = Vertex> {
        self.storage.group_edges(slot).map(|edge| Vertex::World(self.storage.parent(edge)))
    }

    fn targets_of(&self, follower: u32) -> impl Iterator<Item = u32> {
        self.target_slots(self.passes.attachments.ends(self.storage, follower).into_iter())
    }

    fn target_slots(&self, ends: impl Iterator<Item = End>) -> impl Iterator<Item = u32> {
        ends.filter_map(|end| match end {
            End::Graphic(graphic) => self.storage.resolve(graphic).ok(),
            End::At(_) | End::Point(_) => None,
        })
    }
}

fn both_vertices(slot: u32) -> [Vertex; 2] {
    [Vertex::World(slot), Vertex::Local(slot)]
}
