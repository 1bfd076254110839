//! An app's versioned objects, updaters and derived values.

mod driver;
mod value;

use std::fmt;
use std::rc::Rc;

use relais_interaction::CallbackResult;
use relais_versions::{Graph, ObjectId, Phase, Tag, UpdaterId};

use crate::{Error, Graphic, Result, SharedPoint, SharedStyle, Stage, View, WeakStage};
use driver::Callback;
pub(crate) use driver::Callbacks;
pub use value::Value;

/// An app's object. Its recompute is a mutation, and gives it a new version.
const USER_OBJECT: Tag = Tag(16);
/// An object whose content follows from its inputs alone, so that bringing it up to date is no mutation.
const DERIVED: Tag = Tag(17);

/// Anything that has a version and can depend on others: an app's own object, a graphic, a point, a style or a camera.
/// Dropping the handle deletes nothing.
///
/// Its callbacks may call any API, and may fail or panic: the stage reports that and goes on. What they write is not
/// recorded for undo.
#[derive(Clone, PartialEq, Eq)]
pub struct Versioned {
    stage: WeakStage,
    id: ObjectId,
}

/// A callback that runs in every frame. Dropping the handle leaves it running.
#[derive(Clone, PartialEq, Eq)]
pub struct Updater {
    stage: WeakStage,
    id: UpdaterId,
}

impl Stage {
    /// Makes an object that stands for some of the app's own data. Errors call it by `name`.
    pub fn add_versioned(&self, name: &str) -> Result<Versioned> {
        self.add_object(USER_OBJECT, name, &[])
    }

    /// Makes an object that brings itself up to date from `inputs` alone: in the frame, or when it is
    /// [refreshed](Versioned::refresh). That moves no version. [`Self::derive`] builds values on this.
    pub fn add_derived(
        &self,
        name: &str,
        inputs: &[&Versioned],
        recompute: impl Fn() -> CallbackResult + 'static,
    ) -> Result<Versioned> {
        let object = self.add_object(DERIVED, name, inputs)?;
        object.on_recompute(recompute).map(|()| object)
    }

    fn add_object(&self, tag: Tag, name: &str, inputs: &[&Versioned]) -> Result<Versioned> {
        inputs.iter().try_for_each(|input| input.id_on(self).and(input.version()).map(drop))?;
        let id = self.with_graph(|graph| {
            let id = graph.insert(tag);
            inputs.iter().try_for_each(|input| graph.add_dependency(id, input.id).map(drop))?;
            graph.set_name(id, name).map(|()| id)
        })?;
        Ok(self.versioned(id))
    }

    /// A handle for an object of this stage's version graph.
    pub fn versioned(&self, id: ObjectId) -> Versioned {
        Versioned { stage: self.downgrade(), id }
    }

    /// A handle for an updater of this stage.
    pub fn updater(&self, id: UpdaterId) -> Updater {
        Updater { stage: self.downgrade(), id }
    }

    fn with_graph<T>(&self, access: impl FnOnce(&mut Graph) -> Result<T, relais_versions::Error>) -> Result<T> {
        self.with_scene(|scene| Ok(access(scene.versions_mut())?))
    }
}

impl Graphic {
    /// The graphic as a versioned object.
    pub fn versioned(&self) -> Result<Versioned> {
        Ok(self.stage()?.versioned(self.with_scene(|scene, id| scene.object(id))?))
    }
}

impl SharedPoint {
    /// The point as a versioned object.
    pub fn versioned(&self) -> Result<Versioned> {
        Ok(self.stage()?.versioned(self.id().object()))
    }
}

impl SharedStyle {
    /// The style as a versioned object.
    pub fn versioned(&self) -> Result<Versioned> {
        Ok(self.stage()?.versioned(self.id().object()))
    }
}

impl View {
    /// The view's camera as a versioned object.
    pub fn versioned_camera(&self) -> Result<Versioned> {
        Ok(self.stage()?.versioned(self.camera_id()?.object()))
    }
}

impl Versioned {
    /// Its id in the version graph.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// The stage that owns it.
    pub fn stage(&self) -> Result<Stage> {
        self.stage.upgrade()
    }

    fn id_on(&self, stage: &Stage) -> Result<ObjectId> {
        if self.stage()? == *stage { Ok(self.id) } else { Err(Error::OtherStage) }
    }

    fn with_graph<T>(&self, access: impl FnOnce(&mut Graph) -> Result<T, relais_versions::Error>) -> Result<T> {
        self.stage()?.with_graph(access)
    }

    /// Whether it still exists.
    pub fn is_valid(&self) -> bool {
        self.with_graph(|graph| graph.tag(self.id)).is_ok()
    }

    /// What errors call it. Empty if it has no name.
    pub fn name(&self) -> Result<String> {
        self.with_graph(|graph| graph.tag(self.id).map(|_| graph.name(self.id).unwrap_or_default().to_owned()))
    }

    /// Names it for errors.
    pub fn set_name(&self, name: &str) -> Result {
        self.with_graph(|graph| graph.set_name(self.id, name))
    }

    /// The effective version: the latest change to it, or to anything that it depends on.
    pub fn version(&self) -> Result<u64> {
        self.stage()?.with_scene(|scene| Ok(scene.current_versions().version(self.id)?.0))
    }

    /// Marks the data that it represents as changed. No callback runs until the frame.
    pub fn touch(&self) -> Result {
        self.with_graph(|graph| graph.touch(self.id).map(drop))
    }

    /// Declares that it reads `input`. A dependency that would close a cycle is rejected with the names in the cycle.
    pub fn add_dependency(&self, input: &Self) -> Result {
        let input = input.id_on(&self.stage()?)?;
        self.with_graph(|graph| graph.add_dependency(self.id, input).map(drop))
    }

    /// Removes a dependency, if there is one.
    pub fn remove_dependency(&self, input: &Self) -> Result {
        let input = input.id_on(&self.stage()?)?;
        self.with_graph(|graph| graph.remove_dependency(self.id, input).map(drop))
    }

    /// What it reads, in the order declared.
    pub fn dependencies(&self) -> Result<Vec<Self>> {
        let inputs = self.with_graph(|graph| graph.tag(self.id).map(|_| graph.inputs(self.id).collect::<Vec<_>>()))?;
        Ok(inputs.into_iter().rev().map(|id| Self { stage: self.stage.clone(), id }).collect())
    }

    /// Makes one of the app's objects a part of this one. It is updated after this one in the same frame, and removed
    /// with it.
    pub fn add_internal(&self, internal: &Self) -> Result {
        let id = internal.id_on(&self.stage()?)?;
        internal.require_user_object("add_internal", "internal")?;
        self.with_graph(|graph| graph.add_internal(self.id, id))
    }

    /// Sets the callback that updates it. That runs in the next frame, and then in each frame before which its effective
    /// version has moved, after the recomputes of all that it depends on.
    pub fn on_recompute(&self, recompute: impl Fn() -> CallbackResult + 'static) -> Result {
        self.with_graph(|graph| graph.set_computed(self.id, false).and(graph.set_computed(self.id, true)))?;
        let replaced = self.stage()?.0.callbacks.borrow_mut().recomputes.insert(self.id, Callback::new(recompute));
        drop(replaced);
        Ok(())
    }

    /// Runs now the recomputes that are due for it and for what it depends on. The frame does not repeat them.
    pub fn refresh(&self) -> Result {
        self.stage()?.refresh_object(self.id)
    }

    /// Adds a callback that runs in every frame, before or after the recompute. Frames continue for as long as
    /// an updater writes.
    pub fn add_updater(&self, phase: Phase, update: impl Fn() -> CallbackResult + 'static) -> Result<Updater> {
        let stage = self.stage()?;
        let id = self.with_graph(|graph| graph.add_updater(self.id, phase))?;
        stage.0.callbacks.borrow_mut().updaters.entry(self.id).or_default().insert(id, Callback::new(update));
        Ok(stage.updater(id))
    }

    /// Calls `changed` at the end of each frame before which the version has moved. Remove the returned object to stop.
    pub fn on_changed(&self, changed: impl Fn() -> CallbackResult + 'static) -> Result<Self> {
        let subject = self.clone();
        let changed = Callback::new(changed);
        let seen = std::cell::Cell::new(self.version()?);
        let watcher = self.stage()?.add_derived(&self.name()?, &[], move || {
            if seen.replace(subject.version()?) != seen.get() {
                subject.stage()?.0.callbacks.borrow_mut().changed.push((subject.id, Rc::downgrade(&changed)));
            }
            Ok(())
        })?;
        self.add_internal(&watcher).map(|()| watcher)
    }

    /// Removes one of the app's objects, with its callbacks and internal objects.
    pub fn remove(&self) -> Result {
        self.require_user_object("remove", "object")?;
        let removed = self.with_graph(|graph| graph.remove(self.id))?;
        self.stage()?.drop_callbacks(removed);
        Ok(())
    }

    /// Fails if the object is derived, and so must not be written.
    pub fn require_source(&self) -> Result {
        self.with_graph(
            |graph| if graph.tag(self.id)? == DERIVED { Err(relais_versions::Error::DerivedValue) } else { Ok(()) },
        )
    }

    fn require_user_object(&self, call: &'static str, parameter: &'static str) -> Result {
        match self.with_graph(|graph| graph.tag(self.id))? {
            USER_OBJECT | DERIVED => Ok(()),
            _ => Err(relais_scene::Error::invalid_argument(call, parameter, "an object that the app created", self.id)
                .into()),
        }
    }
}

impl Updater {
    /// Its id in the version graph.
    pub fn id(&self) -> UpdaterId {
        self.id
    }

    /// Whether it still runs.
    pub fn is_valid(&self) -> bool {
        self.stage.upgrade().and_then(|stage| self.find_object(&stage)).is_ok_and(|object| object.is_some())
    }

    /// Stops it at once. It may be the one that is running, or have been removed already.
    pub fn remove(&self) -> Result {
        let stage = self.stage.upgrade()?;
        let Some(object) = self.find_object(&stage)? else { return Ok(()) };
        stage.with_graph(|graph| Ok(graph.remove_updater(self.id)))?;
        let removed = stage.0.callbacks.borrow_mut().updaters.get_mut(&object).and_then(|all| all.remove(&self.id));
        drop(removed);
        Ok(())
    }

    fn find_object(&self, stage: &Stage) -> Result<Option<ObjectId>> {
        stage.with_graph(|graph| Ok(graph.updater_object(self.id)))
    }
}

impl fmt::Debug for Versioned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}

impl fmt::Debug for Updater {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.id.fmt(f)
    }
}
