use crate::edges::{Edges, NONE};
use crate::scheduler::Scheduler;
use crate::updaters::Updaters;
use crate::{Error, ObjectId, Tag, Version};
use rustc_hash::FxHashMap;
use std::{cell::Cell, num::NonZeroU32};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Flags: u16 {
        const ALIVE = 1;
        /// Frames yield a recompute for the object.
        const COMPUTED = 1 << 1;
        /// Every dependent is stale and dirty, and lists this object among its stale inputs.
        const STALE = 1 << 2;
        /// The effective version has increased since the last update. All dependents are dirty too.
        const DIRTY = 1 << 3;
        /// `depth` must be pulled again, here and in every dependent.
        const DEPTH_STALE = 1 << 4;
        /// The scheduler contains the object.
        const SCHEDULED = 1 << 5;
        /// The current frame has already updated the object.
        const VISITED = 1 << 6;
    }
}

/// Two objects fit a cache line. Rarely used fields are in the graph's side tables.
#[derive(Clone, Debug)]
pub(crate) struct Object {
    /// The effective version, excluding the stale inputs.
    pub version: Cell<Version>,
    pub first_input: u32,
    pub first_dependent: u32,
    pub first_stale_input: Cell<u32>,
    /// The length of the longest chain of inputs.
    pub depth: u32,
    pub generation: NonZeroU32,
    pub flags: Cell<Flags>,
    pub tag: Tag,
}

impl Object {
    #[inline]
    pub fn has_flag(&self, flag: Flags) -> bool {
        self.flags.get().intersects(flag)
    }

    #[inline]
    pub fn set_flag(&self, flag: Flags) {
        self.flags.set(self.flags.get() | flag);
    }

    #[inline]
    pub fn clear_flag(&self, flag: Flags) {
        self.flags.set(self.flags.get().difference(flag));
    }
}

/// The clock, the objects and their declared dependencies. It stores no values and calls no callbacks.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    clock: Version,
    pub(crate) objects: Vec<Object>,
    pub(crate) edges: Edges,
    pub(crate) scheduler: Scheduler,
    pub(crate) updaters: Updaters,
    pub(crate) visits: Cell<u64>,
    /// Reused between writes so that marking allocates nothing.
    pub(crate) mark_stack: Vec<u32>,
    free_slots: Vec<u32>,
    names: FxHashMap<u32, String>,
    parents: FxHashMap<u32, u32>,
}

impl Graph {
    /// An empty graph whose clock reads zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// The version of the latest mutation. It increases whenever the graph is modified.
    #[inline]
    pub fn now(&self) -> Version {
        self.clock
    }

    /// Takes the next version, for a mutation of something that has no object here.
    #[inline]
    pub fn tick(&mut self) -> Version {
        self.clock.0 += 1;
        self.clock
    }

    /// Adds an object that has nothing to recompute, such as a point or a style.
    pub fn insert(&mut self, tag: Tag) -> ObjectId {
        let version = self.tick();
        self.insert_with_version(tag, version)
    }

    /// Adds an object that is recomputed in the next frame, and then whenever its effective version has increased.
    pub fn insert_computed(&mut self, tag: Tag) -> ObjectId {
        let object = self.insert(tag);
        self.get_record(object.index).set_flag(Flags::COMPUTED);
        self.mark_dirty(object.index);
        object
    }

    /// Adds an object for an entity that has so far only taken versions from [`tick`](Self::tick), the last being
    /// `version`. The clock does not advance.
    pub fn insert_with_version(&mut self, tag: Tag, version: Version) -> ObjectId {
        let index = self.free_slots.pop().unwrap_or_else(|| {
            self.objects.push(Object {
                version: Cell::default(),
                first_input: NONE,
                first_dependent: NONE,
                first_stale_input: Cell::new(NONE),
                depth: 0,
                generation: NonZeroU32::MIN,
                flags: Cell::new(Flags::empty()),
                tag,
            });
            (self.objects.len() - 1) as u32
        });
        let object = &mut self.objects[index as usize];
        object.version.set(version.min(self.clock));
        object.tag = tag;
        object.set_flag(Flags::ALIVE);
        self.get_id(index)
    }

    /// Sets whether frames recompute `object`. Enabling this is a mutation.
    pub fn set_computed(&mut self, object: ObjectId, computed: bool) -> Result<(), Error> {
        let record = self.require_record(object, "Graph::set_computed", "object")?;
        if !computed {
            record.clear_flag(Flags::COMPUTED);
        } else if !record.has_flag(Flags::COMPUTED) {
            record.set_flag(Flags::COMPUTED);
            self.invalidate(object.index);
        }
        Ok(())
    }

    /// Removes the object with its updaters and internal objects. Its dependents lose an input, and so change.
    ///
    /// Returns the removed objects, `object` first, so that their owners can drop associated data.
    pub fn remove(&mut self, object: ObjectId) -> Result<Vec<(ObjectId, Tag)>, Error> {
        let mut removed = vec![(object, self.require_record(object, "Graph::remove", "object")?.tag)];
        let mut freed_count = 0;
        while let Some(&(next, _)) = removed.get(freed_count) {
            removed.extend(self.internal_objects(next).map(|internal| (internal, self.get_record(internal.index).tag)));
            self.free_object(next.index);
            freed_count += 1;
        }
        self.tick();
        Ok(removed)
    }

    fn free_object(&mut self, index: u32) {
        self.mark_depth_stale(index);
        while self.get_record(index).first_dependent != NONE {
            let edge = self.get_record(index).first_dependent;
            let dependent = self.edges[edge].dependent;
            self.unlink(edge);
            self.invalidate(dependent);
        }
        while self.get_record(index).first_input != NONE {
            self.unlink(self.get_record(index).first_input);
        }
        self.clear_dirty(index);
        self.updaters.remove_all(index);
        self.names.remove(&index);
        self.parents.remove(&index);
        let object = &mut self.objects[index as usize];
        // The scheduler may still contain the slot, whose next object must not be scheduled twice.
        object.flags.set(object.flags.get() & (Flags::SCHEDULED | Flags::DEPTH_STALE));
        if let Some(generation) = object.generation.checked_add(1) {
            object.generation = generation;
            self.free_slots.push(index);
        }
    }

    /// Whether the object exists.
    #[inline]
    pub fn contains(&self, object: ObjectId) -> bool {
        self.find_record(object).is_some()
    }

    /// The tag that the object was given.
    pub fn tag(&self, object: ObjectId) -> Result<Tag, Error> {
        Ok(self.require_record(object, "Graph::tag", "object")?.tag)
    }

    /// Names the object for error messages. The clock does not advance.
    pub fn set_name(&mut self, object: ObjectId, name: impl Into<String>) -> Result<(), Error> {
        self.require_record(object, "Graph::set_name", "object")?;
        self.names.insert(object.index, name.into());
        Ok(())
    }

    /// The object's name, if it exists and has one.
    pub fn name(&self, object: ObjectId) -> Option<&str> {
        self.names.get(&object.index).map(String::as_str).filter(|name| !name.is_empty() && self.contains(object))
    }

    pub(crate) fn format_name(&self, object: ObjectId) -> String {
        self.name(object).map_or_else(|| object.to_string(), str::to_owned)
    }

    /// Records a mutation of the object and returns its new version. Writing an equal value is no mutation.
    #[inline]
    pub fn touch(&mut self, object: ObjectId) -> Result<Version, Error> {
        // A write by the object's after-updaters is part of its current update, and schedules no other.
        if self.require_record(object, "Graph::touch", "object")?.has_flag(Flags::COMPUTED)
            && !self.scheduler.is_running_after_updaters(object)
        {
            self.mark_dirty(object.index);
        }
        Ok(self.bump_version(object.index))
    }

    /// Records a change that follows from the latest mutation, found later by a read. The object takes the current
    /// version and its dependents become dirty, but the clock does not advance.
    pub fn restamp(&mut self, object: ObjectId) -> Result<(), Error> {
        self.require_record(object, "Graph::restamp", "object")?.version.set(self.clock);
        self.mark_stale(object.index);
        Ok(())
    }

    #[inline]
    pub(crate) fn bump_version(&mut self, index: u32) -> Version {
        let version = self.tick();
        self.get_record(index).version.set(version);
        self.mark_stale(index);
        version
    }

    fn invalidate(&mut self, index: u32) {
        self.mark_dirty(index);
        self.bump_version(index);
    }

    /// The effective version: the greatest among the object and all that it depends on.
    #[inline]
    pub fn version(&self, object: ObjectId) -> Result<Version, Error> {
        let record = self.require_record(object, "Graph::version", "object")?;
        self.pull_version(object.index);
        Ok(record.version.get())
    }

    /// Whether the next frame, or a [`Refresh`](crate::Refresh), has work to do for the object.
    #[inline]
    pub fn is_dirty(&self, object: ObjectId) -> bool {
        self.find_record(object).is_some_and(|record| record.has_flag(Flags::DIRTY))
    }

    /// Declares that `object` reads `input`, which changes `object`. Returns false if it already did.
    ///
    /// A dependency that would close a cycle is rejected with [`Error::Cycle`].
    pub fn add_dependency(&mut self, object: ObjectId, input: ObjectId) -> Result<bool, Error> {
        self.require_record(object, "Graph::add_dependency", "object")?;
        self.require_record(input, "Graph::add_dependency", "input")?;
        if self.find_edge(object.index, input.index).is_some() {
            return Ok(false);
        }
        if let Some(cycle) = self.find_cycle(object.index, input.index) {
            return Err(Error::Cycle(Box::new(cycle)));
        }
        self.link_dependency(object.index, input.index);
        Ok(true)
    }

    /// Adds an edge that is known to close no cycle.
    pub(crate) fn link_dependency(&mut self, object: u32, input: u32) {
        if !self.is_known_shallower(input, object) {
            self.mark_depth_stale(object);
        }
        let edge = self.link(object, input);
        if self.get_record(input).has_flag(Flags::STALE) {
            self.link_stale_input(edge);
        }
        self.invalidate(object);
    }

    /// Removes a dependency, which changes `object`. Returns false if there was none.
    pub fn remove_dependency(&mut self, object: ObjectId, input: ObjectId) -> Result<bool, Error> {
        self.require_record(object, "Graph::remove_dependency", "object")?;
        self.require_record(input, "Graph::remove_dependency", "input")?;
        if self.parent(object) == Some(input) {
            return Err(self.create_internal_error(object, "Graph::remove_dependency", "object"));
        }
        let Some(edge) = self.find_edge(object.index, input.index) else { return Ok(false) };
        self.mark_depth_stale(object.index);
        self.unlink(edge);
        self.invalidate(object.index);
        Ok(true)
    }

    /// The inputs of `object`, most recently declared first. A removed object has none.
    pub fn inputs(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> + '_ {
        let first = self.find_record(object).map_or(NONE, |record| record.first_input);
        self.edges.iter_inputs(first).map(|(_, input)| self.get_id(input))
    }

    /// The objects that have declared `object` as an input, the latest first.
    pub fn dependents(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> + '_ {
        let first = self.find_record(object).map_or(NONE, |record| record.first_dependent);
        self.edges.iter_dependents(first).map(|(_, dependent)| self.get_id(dependent))
    }

    /// Makes `internal` a part of `parent`, as a label is of an arrow. It depends on the parent, so it sees the
    /// parent's final version in the same frame, and it is removed with the parent.
    pub fn add_internal(&mut self, parent: ObjectId, internal: ObjectId) -> Result<(), Error> {
        if self.parent(internal).is_some_and(|other| other != parent) {
            return Err(self.create_internal_error(internal, "Graph::add_internal", "internal"));
        }
        self.require_record(parent, "Graph::add_internal", "parent")?;
        self.require_record(internal, "Graph::add_internal", "internal")?;
        self.add_dependency(internal, parent)?;
        self.parents.insert(internal.index, parent.index);
        Ok(())
    }

    /// The object to which this one is internal.
    pub fn parent(&self, object: ObjectId) -> Option<ObjectId> {
        self.find_record(object)?;
        self.parents.get(&object.index).map(|&parent| self.get_id(parent))
    }

    /// The objects that are internal to this one.
    fn internal_objects(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> + '_ {
        let first = self.find_record(object).map_or(NONE, |record| record.first_dependent);
        self.edges
            .iter_dependents(first)
            .filter(move |(_, dependent)| self.parents.get(dependent) == Some(&object.index))
            .map(|(_, internal)| self.get_id(internal))
    }

    /// The number of objects and edges visited so far: a measure of work that needs no timer.
    pub fn visits(&self) -> u64 {
        self.visits.get()
    }

    #[inline]
    pub(crate) fn count_visits(&self, count: u64) {
        self.visits.set(self.visits.get() + count);
    }

    #[inline]
    pub(crate) fn get_record(&self, index: u32) -> &Object {
        &self.objects[index as usize]
    }

    #[inline]
    pub(crate) fn get_id(&self, index: u32) -> ObjectId {
        ObjectId { index, generation: self.get_record(index).generation }
    }

    #[inline]
    pub(crate) fn find_record(&self, id: ObjectId) -> Option<&Object> {
        self.objects
            .get(id.index())
            .filter(|record| record.generation == id.generation && record.has_flag(Flags::ALIVE))
    }

    /// Looks up `object`, which was passed as `parameter` of the public function `call`.
    #[inline]
    pub(crate) fn require_record(
        &self,
        object: ObjectId,
        call: &'static str,
        parameter: &'static str,
    ) -> Result<&Object, Error> {
        match self.find_record(object) {
            Some(record) => Ok(record),
            None => Err(Error::NoSuchObject { call, parameter, object }),
        }
    }

    fn create_internal_error(&self, object: ObjectId, call: &'static str, parameter: &'static str) -> Error {
        Error::Internal { call, parameter, name: self.format_name(object).into() }
    }
}
