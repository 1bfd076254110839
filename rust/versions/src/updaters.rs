use crate::{Error, Graph, ObjectId, UpdaterId};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// When an updater runs within its object's update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Before the recompute, which sees what the updater wrote.
    Before,
    /// After the recompute, whose result the updater may adjust.
    After,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Updaters {
    ordered: BTreeSet<(u32, Phase, u64)>,
    owners: FxHashMap<u64, (u32, Phase)>,
    pub last_id: u64,
}

impl Updaters {
    fn iter_ids(&self, index: u32) -> impl Iterator<Item = u64> + '_ {
        self.ordered.range((index, Phase::Before, 0)..=(index, Phase::After, u64::MAX)).map(|&(_, _, id)| id)
    }

    pub fn objects(&self) -> impl Iterator<Item = u32> + '_ {
        self.ordered.iter().map(|&(index, _, _)| index)
    }

    /// The object's first updater of that phase with an id above `after` and at most `last`.
    pub fn next(&self, index: u32, phase: Phase, after: u64, last: u64) -> Option<UpdaterId> {
        let &(owner, updater_phase, id) = self.ordered.range((index, phase, after + 1)..).next()?;
        ((owner, updater_phase) == (index, phase) && id <= last).then_some(UpdaterId(id))
    }

    fn remove(&mut self, id: u64) -> bool {
        self.owners.remove(&id).is_some_and(|(index, phase)| self.ordered.remove(&(index, phase, id)))
    }

    pub fn remove_all(&mut self, index: u32) {
        for id in self.iter_ids(index).collect::<Vec<_>>() {
            self.remove(id);
        }
    }
}

impl Graph {
    /// Adds an updater, which runs in every frame from the next one on, whether or not its object is dirty. An
    /// object's updaters run in the order added. The clock advances, so that a frame follows; the object is unchanged.
    pub fn add_updater(&mut self, object: ObjectId, phase: Phase) -> Result<UpdaterId, Error> {
        self.require_record(object, "Graph::add_updater", "object")?;
        self.tick();
        let updaters = &mut self.updaters;
        updaters.last_id += 1;
        updaters.ordered.insert((object.index, phase, updaters.last_id));
        updaters.owners.insert(updaters.last_id, (object.index, phase));
        Ok(UpdaterId(updaters.last_id))
    }

    /// Removes an updater at once, even in mid-frame. Returns false if it was already removed.
    pub fn remove_updater(&mut self, updater: UpdaterId) -> bool {
        self.updaters.remove(updater.0)
    }

    /// The object to which an updater belongs.
    pub fn updater_object(&self, updater: UpdaterId) -> Option<ObjectId> {
        self.updaters.owners.get(&updater.0).map(|&(index, _)| self.get_id(index))
    }
}
