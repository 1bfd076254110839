//! A naive reference model: no cache, no reverse edge, and a frame that walks every object.

use std::assert_matches;

use relais_versions::{Error, Graph, ObjectId, Phase, Step, Tag, UpdaterId, Version};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Object {
    version: Version,
    updated_version: Version,
    pub computed: bool,
    pub inputs: Vec<ObjectId>,
    parent: Option<ObjectId>,
    updaters: Vec<(Phase, UpdaterId)>,
}

#[derive(Default)]
pub struct Model {
    pub clock: Version,
    pub objects: BTreeMap<ObjectId, Object>,
}

impl Model {
    fn object(&mut self, id: ObjectId) -> &mut Object {
        self.objects.get_mut(&id).unwrap()
    }

    pub fn touch(&mut self, id: ObjectId) {
        self.clock.0 += 1;
        self.object(id).version = self.clock;
    }

    pub fn version(&self, id: ObjectId) -> Version {
        self.version_of_inputs(id).max(self.objects[&id].version)
    }

    pub fn version_of_inputs(&self, id: ObjectId) -> Version {
        self.objects[&id].inputs.iter().map(|&input| self.version(input)).max().unwrap_or_default()
    }

    fn depth(&self, id: ObjectId) -> usize {
        self.objects[&id].inputs.iter().map(|&input| self.depth(input) + 1).max().unwrap_or(0)
    }

    pub fn depends_on(&self, from: ObjectId, to: ObjectId) -> bool {
        from == to || self.objects[&from].inputs.iter().any(|&input| self.depends_on(input, to))
    }

    pub fn frame(&mut self, mut call: impl FnMut(&mut Self, ObjectId, Step)) {
        let mut order: Vec<_> = self.objects.keys().copied().collect();
        order.sort_by_key(|&id| (self.depth(id), id.index()));
        for id in order {
            let updaters = self.objects[&id].updaters.clone();
            for &(_, updater) in updaters.iter().filter(|(phase, _)| *phase == Phase::Before) {
                call(self, id, Step::Before(updater));
            }
            if self.objects[&id].computed && self.version(id) != self.objects[&id].updated_version {
                call(self, id, Step::Recompute);
            }
            for &(_, updater) in updaters.iter().filter(|(phase, _)| *phase == Phase::After) {
                call(self, id, Step::After(updater));
            }
            self.object(id).updated_version = self.version(id);
        }
    }
}

/// Each `usize` selects an object, modulo the object count.
#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Insert { computed: bool },
    Remove(usize),
    Touch(usize),
    Read(usize),
    AddDependency(usize, usize),
    RemoveDependency(usize, usize),
    AddInternal(usize, usize),
    AddUpdater(usize, Phase),
    RemoveUpdater(usize),
}

/// The graph and the model, edited together.
#[derive(Default)]
pub struct Fixture {
    pub graph: Graph,
    pub model: Model,
}

impl Fixture {
    pub fn pick_object(&self, number: usize) -> ObjectId {
        *self.model.objects.keys().nth(number % self.model.objects.len()).unwrap()
    }

    pub fn touch(&mut self, id: ObjectId) {
        self.graph.touch(id).unwrap();
        self.model.touch(id);
    }

    pub fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Insert { computed } => {
                let id = if computed { self.graph.insert_computed(Tag(1)) } else { self.graph.insert(Tag(0)) };
                self.model.objects.insert(id, Object { computed, ..Object::default() });
                self.model.touch(id);
            }
            _ if self.model.objects.is_empty() => {}
            Edit::Remove(selector) => self.remove(self.pick_object(selector)),
            Edit::Touch(selector) => self.touch(self.pick_object(selector)),
            Edit::Read(selector) => assert_eq!(
                self.graph.version(self.pick_object(selector)),
                Ok(self.model.version(self.pick_object(selector)))
            ),
            Edit::AddDependency(selector, input_selector) => {
                _ = self.add_dependency(self.pick_object(selector), self.pick_object(input_selector))
            }
            Edit::AddInternal(selector, input_selector) => {
                let internal = self.pick_object(selector);
                let parent = self.pick_object(input_selector);
                if self.model.objects[&internal].parent.is_none() && self.add_dependency(internal, parent) {
                    self.graph.add_internal(parent, internal).unwrap();
                    self.model.object(internal).parent = Some(parent);
                }
            }
            Edit::RemoveDependency(selector, input_selector) => {
                let id = self.pick_object(selector);
                let object = self.model.object(id);
                let Some(&input) = object.inputs.get(input_selector % object.inputs.len().max(1)) else { return };
                if object.parent == Some(input) {
                    assert_matches!(self.graph.remove_dependency(id, input), Err(Error::Internal { .. }));
                } else {
                    assert_eq!(self.graph.remove_dependency(id, input), Ok(true));
                    object.inputs.retain(|&other| other != input);
                    self.model.touch(id);
                }
            }
            Edit::AddUpdater(selector, phase) => {
                let id = self.pick_object(selector);
                self.model.object(id).updaters.push((phase, self.graph.add_updater(id, phase).unwrap()));
                self.model.clock.0 += 1;
            }
            Edit::RemoveUpdater(selector) => {
                let id = self.pick_object(selector);
                if let Some((_, updater)) = self.model.object(id).updaters.pop() {
                    assert!(self.graph.remove_updater(updater));
                }
            }
        }
    }

    fn add_dependency(&mut self, object: ObjectId, input: ObjectId) -> bool {
        let result = self.graph.add_dependency(object, input);
        if self.model.depends_on(input, object) {
            let Err(Error::Cycle(cycle)) = result else { panic!("a cycle was accepted") };
            assert_eq!((cycle.objects[0], cycle.objects[1 % cycle.objects.len()]), (object, input));
            for (index, id) in cycle.objects.iter().enumerate().skip(1) {
                assert!(self.model.objects[id].inputs.contains(&cycle.objects[(index + 1) % cycle.objects.len()]));
            }
            return false;
        }
        let is_new = !self.model.objects[&object].inputs.contains(&input);
        assert_eq!(result, Ok(is_new));
        if is_new {
            self.model.object(object).inputs.push(input);
            self.model.touch(object);
        }
        true
    }

    /// The order in which dependents take their new versions is not specified, so the model copies them from the graph.
    fn remove(&mut self, id: ObjectId) {
        let model = &mut self.model;
        let is_within = |other| {
            std::iter::successors(Some(other), |ancestor| model.objects[ancestor].parent).any(|ancestor| ancestor == id)
        };
        let expected_removed: Vec<_> = model.objects.keys().copied().filter(|&other| is_within(other)).collect();
        let mut removed: Vec<_> = self.graph.remove(id).unwrap().into_iter().map(|(id, _)| id).collect();
        removed.sort();
        assert_eq!(removed, expected_removed);
        model.objects.retain(|id, _| !expected_removed.contains(id));
        let copy = self.graph.clone();
        for (&id, object) in &mut model.objects {
            if object.inputs.extract_if(.., |input| expected_removed.contains(input)).count() > 0 {
                object.version = copy.version(id).unwrap();
                assert!(object.version > model.clock);
            }
        }
        model.clock = self.graph.now();
    }

    /// Reads a copy, since a read would refresh the caches under test.
    pub fn assert_same_versions(&self) {
        let copy = self.graph.clone();
        for &id in self.model.objects.keys() {
            assert_eq!(copy.version(id), Ok(self.model.version(id)));
        }
        assert_eq!(copy.now(), self.model.clock);
    }
}
