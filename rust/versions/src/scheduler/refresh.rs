use crate::graph::Flags;
use crate::{Call, Graph, ObjectId, Step};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// Brings one object up to date ahead of the frame, for a read that must be current.
///
/// It yields a [`Step::Recompute`] for the object and its inputs where they are dirty, inputs first, and runs no
/// updater. The next frame does not repeat that work. Like a frame, it survives any edit between its steps.
#[derive(Clone, Debug)]
#[must_use = "a refresh does nothing until it is stepped"]
pub struct Refresh {
    stack: SmallVec<(ObjectId, Task), 8>,
    /// A call may mark an object dirty again; it is still recomputed only once.
    visited: FxHashSet<ObjectId>,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    VisitInputs,
    Recompute,
    FinishRecompute,
}

impl Refresh {
    /// Creates a refresh that ends with `object`.
    #[inline]
    pub fn new(object: ObjectId) -> Self {
        let mut stack = SmallVec::new();
        stack.push((object, Task::VisitInputs));
        Self { stack, visited: FxHashSet::default() }
    }

    /// The next recompute to make, or `None` when the object is current.
    #[inline]
    pub fn next(&mut self, graph: &mut Graph) -> Option<Call> {
        loop {
            let (object, task) = self.stack.pop()?;
            graph.count_visits(1);
            let Some(record) = graph.find_record(object).filter(|record| record.has_flag(Flags::DIRTY)) else {
                continue;
            };
            match task {
                Task::VisitInputs if !self.visited.insert(object) => {}
                Task::VisitInputs => {
                    self.stack.push((object, Task::Recompute));
                    for input in
                        graph.iter_inputs(object.index).filter(|&input| graph.get_record(input).has_flag(Flags::DIRTY))
                    {
                        self.stack.push((graph.get_id(input), Task::VisitInputs));
                    }
                }
                Task::Recompute if record.has_flag(Flags::COMPUTED) => {
                    self.stack.push((object, Task::FinishRecompute));
                    return Some(Call { object, tag: record.tag, step: Step::Recompute });
                }
                Task::Recompute | Task::FinishRecompute => graph.finish_recompute(object.index),
            }
        }
    }
}
