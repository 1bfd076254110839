//! Effective versions and depths are caches. A write marks them along the reverse edges and stops at objects that
//! are already marked; a read recomputes only the marked ones. Both use explicit stacks, not recursion.

use crate::Graph;
use crate::edges::{NONE, UNLINKED};
use crate::graph::Flags;
use smallvec::SmallVec;

impl Graph {
    #[inline]
    pub(crate) fn mark_stale(&mut self, index: u32) {
        if !self.get_record(index).has_flag(Flags::STALE) {
            self.mark_dependents(index);
        }
    }

    fn mark_dependents(&mut self, index: u32) {
        self.get_record(index).set_flag(Flags::STALE);
        let mut next = self.get_record(index).first_dependent;
        let mut visits = 0;
        loop {
            let Some(edge) = self.edges.get(next) else {
                let Some(resumed) = self.mark_stack.pop() else { return self.count_visits(visits) };
                next = resumed;
                continue;
            };
            visits += 1;
            let dependent = edge.dependent;
            let sibling = edge.next_dependent;
            self.link_stale_input(next);
            self.mark_dirty(dependent);
            next = sibling;
            let object = &self.objects[dependent as usize];
            if !object.has_flag(Flags::STALE) {
                object.set_flag(Flags::STALE);
                next = object.first_dependent;
                if sibling != NONE {
                    self.mark_stack.push(sibling);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn link_stale_input(&self, index: u32) {
        let edge = &self.edges[index];
        if edge.next_stale.get() == UNLINKED {
            edge.next_stale.set(self.get_record(edge.dependent).first_stale_input.replace(index));
        }
    }

    /// Folds the stale inputs into the object's version. The object itself stays marked until a dependent pulls
    /// it, so alternating writes and reads do not traverse its dependents again.
    #[inline]
    pub(crate) fn pull_version(&self, index: u32) {
        let object = self.get_record(index);
        while let Some(edge) = self.edges.get(object.first_stale_input.get()) {
            if self.get_record(edge.input).first_stale_input.get() != NONE {
                return self.pull_deep_version(index);
            }
            self.fold_stale_input(index);
        }
    }

    fn pull_deep_version(&self, mut index: u32) {
        let mut stack = SmallVec::<u32, 16>::new();
        loop {
            match self.edges.get(self.get_record(index).first_stale_input.get()) {
                Some(edge) if self.get_record(edge.input).first_stale_input.get() == NONE => {
                    self.fold_stale_input(index)
                }
                Some(edge) => stack.push(std::mem::replace(&mut index, edge.input)),
                None => match stack.pop() {
                    Some(dependent) => index = dependent,
                    None => return,
                },
            }
        }
    }

    #[inline]
    fn fold_stale_input(&self, index: u32) {
        let object = self.get_record(index);
        let edge = &self.edges[object.first_stale_input.get()];
        let input = self.get_record(edge.input);
        object.version.set(object.version.get().max(input.version.get()));
        object.first_stale_input.set(edge.next_stale.replace(UNLINKED));
        input.clear_flag(Flags::STALE);
        self.count_visits(1);
    }

    pub(crate) fn is_known_shallower(&self, index: u32, other_index: u32) -> bool {
        let object = self.get_record(index);
        let other = self.get_record(other_index);
        !object.has_flag(Flags::DEPTH_STALE) && !other.has_flag(Flags::DEPTH_STALE) && object.depth < other.depth
    }

    pub(crate) fn mark_depth_stale(&mut self, index: u32) {
        self.mark_stack.push(index);
        while let Some(index) = self.mark_stack.pop() {
            self.count_visits(1);
            let object = &self.objects[index as usize];
            if !object.has_flag(Flags::DEPTH_STALE) {
                object.set_flag(Flags::DEPTH_STALE);
                self.mark_stack.extend(self.edges.iter_dependents(object.first_dependent).map(|(_, next)| next));
                if object.has_flag(Flags::SCHEDULED) {
                    self.scheduler.reschedule(index);
                }
            }
        }
    }

    pub(crate) fn pull_depth(&mut self, index: u32) -> u32 {
        // Each entry is an object and the next of its inputs to visit.
        let mut stack = SmallVec::<(u32, u32), 16>::new();
        if self.get_record(index).has_flag(Flags::DEPTH_STALE) {
            stack.push((index, self.get_record(index).first_input));
        }
        while let Some((object, next)) = stack.pop() {
            self.count_visits(1);
            if let Some(edge) = self.edges.get(next) {
                stack.push((object, edge.next_input));
                if self.get_record(edge.input).has_flag(Flags::DEPTH_STALE) {
                    stack.push((edge.input, self.get_record(edge.input).first_input));
                }
            } else {
                let depth = self.iter_inputs(object).map(|input| self.get_record(input).depth + 1).max();
                self.objects[object as usize].depth = depth.unwrap_or(0);
                self.get_record(object).clear_flag(Flags::DEPTH_STALE);
            }
        }
        self.get_record(index).depth
    }
}
