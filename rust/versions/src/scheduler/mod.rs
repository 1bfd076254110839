//! A frame updates each object that is dirty or has updaters once, by ascending depth (a topological order) and then
//! by index. An object that a call marks dirty is updated in the same frame, unless that frame has already updated it.

mod refresh;

pub use refresh::Refresh;

use crate::graph::Flags;
use crate::{Graph, ObjectId, Phase, Tag, UpdaterId};
use std::{cmp::Reverse, collections::BinaryHeap};

/// What to do for an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Run this before-updater.
    Before(UpdaterId),
    /// Recompute the object from its inputs, and [`touch`](Graph::touch) it if that changed it.
    Recompute,
    /// Run this after-updater.
    After(UpdaterId),
}

/// A call that the driver of a [`Frame`] or a [`Refresh`](crate::Refresh) has to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The object being updated. It exists.
    pub object: ObjectId,
    /// The object's tag.
    pub tag: Tag,
    /// What to do.
    pub step: Step,
}

/// An iteration over all dirty objects. It borrows nothing, and the graph may be edited in any way between its steps.
///
/// A later frame takes over the unfinished work of an earlier one, which then yields nothing more.
#[derive(Clone, Copy, Debug)]
#[must_use = "a frame does nothing until it is stepped"]
pub struct Frame {
    number: u64,
}

#[derive(Clone, Copy, Debug)]
enum Progress {
    Before { last_id: u64 },
    Recomputing,
    After { last_id: u64 },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scheduler {
    dirty_count: usize,
    /// Scheduled objects that are not in `queue` yet.
    pending: Vec<u32>,
    /// `depth << 32 | index`. An entry may be out of date; the object is then scheduled again, or no longer at all.
    queue: BinaryHeap<Reverse<u64>>,
    /// Scheduled objects that this frame has already updated.
    deferred: Vec<u32>,
    visited: Vec<u32>,
    current_update: Option<(ObjectId, Progress)>,
    frame_number: u64,
    last_updater: u64,
}

impl Scheduler {
    #[inline]
    pub fn is_running_after_updaters(&self, object: ObjectId) -> bool {
        matches!(self.current_update, Some((current, Progress::After { .. })) if current == object)
    }

    pub fn reschedule(&mut self, index: u32) {
        self.pending.push(index);
    }
}

impl Frame {
    /// The next call to make, or `None` when there is none. An edit may then give the frame more to do.
    pub fn next(&self, graph: &mut Graph) -> Option<Call> {
        if graph.scheduler.frame_number != self.number {
            return None;
        }
        loop {
            if let Some(call) = graph.continue_update() {
                return Some(call);
            }
            let index = graph.pop_next_object()?;
            graph.scheduler.current_update = Some((graph.get_id(index), Progress::Before { last_id: 0 }));
        }
    }
}

impl Graph {
    /// Starts a frame.
    pub fn begin_frame(&mut self) -> Frame {
        self.end_frame();
        self.scheduler.frame_number += 1;
        self.scheduler.last_updater = self.updaters.last_id;
        for index in self.updaters.objects().collect::<Vec<_>>() {
            self.schedule_object(index);
        }
        Frame { number: self.scheduler.frame_number }
    }

    /// Whether no object is dirty. A frame would then run only updaters.
    pub fn is_clean(&self) -> bool {
        self.scheduler.dirty_count == 0
    }

    fn end_frame(&mut self) {
        if let Some((interrupted, _)) = self.scheduler.current_update.take() {
            self.schedule_object(interrupted.index);
        }
        let scheduler = &mut self.scheduler;
        scheduler.pending.append(&mut scheduler.deferred);
        scheduler.pending.extend(scheduler.queue.drain().map(|Reverse(entry)| entry as u32));
        for index in scheduler.visited.drain(..) {
            self.objects[index as usize].clear_flag(Flags::VISITED);
        }
    }

    fn pop_next_object(&mut self) -> Option<u32> {
        loop {
            while let Some(index) = self.scheduler.pending.pop() {
                let depth = self.pull_depth(index);
                self.scheduler.queue.push(Reverse(u64::from(depth) << 32 | u64::from(index)));
            }
            let Reverse(entry) = self.scheduler.queue.pop()?;
            let depth = (entry >> 32) as u32;
            let index = entry as u32;
            self.count_visits(1);
            let object = &self.objects[index as usize];
            if !object.has_flag(Flags::SCHEDULED) || object.depth != depth {
                continue;
            }
            if object.has_flag(Flags::VISITED) {
                self.scheduler.deferred.push(index);
                continue;
            }
            object.clear_flag(Flags::SCHEDULED);
            let has_updater = |phase| self.updaters.next(index, phase, 0, self.scheduler.last_updater).is_some();
            if object.has_flag(Flags::DIRTY) || has_updater(Phase::Before) || has_updater(Phase::After) {
                object.set_flag(Flags::VISITED);
                self.scheduler.visited.push(index);
                return Some(index);
            }
        }
    }

    fn continue_update(&mut self) -> Option<Call> {
        let (object, mut progress) = self.scheduler.current_update.take()?;
        let record = self.find_record(object)?;
        let tag = record.tag;
        let index = object.index;
        let needs_recompute = record.has_flag(Flags::DIRTY) && record.has_flag(Flags::COMPUTED);
        let last_updater = self.scheduler.last_updater;
        let (step, progress) = loop {
            match progress {
                Progress::Before { last_id } => match self.updaters.next(index, Phase::Before, last_id, last_updater) {
                    Some(updater) => break (Step::Before(updater), Progress::Before { last_id: updater.0 }),
                    None if needs_recompute => break (Step::Recompute, Progress::Recomputing),
                    // No call was made and none was deferred, so every input is up to date, however many there are.
                    None if last_id == 0 && self.scheduler.deferred.is_empty() => {
                        self.pull_version(index);
                        self.clear_dirty(index);
                        progress = Progress::After { last_id: 0 };
                    }
                    None => progress = Progress::Recomputing,
                },
                Progress::Recomputing => {
                    self.finish_recompute(index);
                    progress = Progress::After { last_id: 0 };
                }
                Progress::After { last_id } => {
                    let updater = self.updaters.next(index, Phase::After, last_id, last_updater)?;
                    break (Step::After(updater), Progress::After { last_id: updater.0 });
                }
            }
        };
        self.scheduler.current_update = Some((object, progress));
        Some(Call { object, tag, step })
    }

    /// Ends an update. The object stays dirty if a call has meanwhile marked one of its inputs dirty.
    #[inline]
    pub(crate) fn finish_recompute(&mut self, index: u32) {
        self.pull_version(index);
        if self.iter_inputs(index).any(|input| self.get_record(input).has_flag(Flags::DIRTY)) {
            self.schedule_object(index);
        } else {
            self.clear_dirty(index);
        }
    }

    #[inline]
    pub(crate) fn mark_dirty(&mut self, index: u32) {
        if !self.get_record(index).has_flag(Flags::DIRTY) {
            self.get_record(index).set_flag(Flags::DIRTY);
            self.scheduler.dirty_count += 1;
            self.schedule_object(index);
        }
    }

    #[inline]
    pub(crate) fn clear_dirty(&mut self, index: u32) {
        if self.get_record(index).has_flag(Flags::DIRTY) {
            self.get_record(index).clear_flag(Flags::DIRTY);
            self.scheduler.dirty_count -= 1;
        }
    }

    #[inline]
    fn schedule_object(&mut self, index: u32) {
        if !self.get_record(index).has_flag(Flags::SCHEDULED) {
            self.get_record(index).set_flag(Flags::SCHEDULED);
            self.scheduler.pending.push(index);
        }
    }
}
