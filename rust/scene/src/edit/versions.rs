//! The versions of graphics, and access to the version graph.

use relais_versions::{Call, Frame, Graph, ObjectId, Tag, Version};

use crate::passes::Change;
use crate::{Changes, GraphicId, Result, Scene};

impl Scene {
    /// The clock, which increases whenever the scene is modified.
    #[inline]
    pub fn now(&self) -> Version {
        self.passes.versions.now()
    }

    /// The version graph, whose clock the scene uses.
    pub fn versions(&self) -> &Graph {
        self.passes.versions.graph()
    }

    /// The version graph, for objects, dependencies and updaters of your own.
    pub fn versions_mut(&mut self) -> &mut Graph {
        self.passes.versions.graph_mut()
    }

    /// The version graph, after layouts and followers have been updated.
    pub fn current_versions(&mut self) -> &mut Graph {
        self.run_passes();
        self.versions_mut()
    }

    /// A graphic's effective version: that of the latest change to it, or to anything that it follows or depends on.
    pub fn version(&mut self, graphic: GraphicId) -> Result<Version> {
        let slot = self.resolve_updated(graphic)?;
        Ok(self.passes.versions.effective_version(&self.storage, slot))
    }

    /// Advances the version of `graphic`, after a change to data that is kept for it elsewhere, such as its name.
    pub fn mark_changed(&mut self, graphic: GraphicId) -> Result<()> {
        self.invalidate(Change::Metadata(self.storage.resolve(graphic)?));
        Ok(())
    }

    /// The graphic's object in the version graph, which the first call creates.
    pub fn object(&mut self, graphic: GraphicId) -> Result<ObjectId> {
        let slot = self.storage.resolve(graphic)?;
        self.passes.versions.mark_exposed(slot);
        Ok(self.get_or_create_object(slot))
    }

    /// The graphic that an object represents.
    pub fn graphic_of(&self, object: ObjectId) -> Option<GraphicId> {
        self.passes.versions.find_slot(object).map(|slot| self.storage.graphic_id(slot))
    }

    /// Starts a frame of the version graph. Step it with [`Self::next_call`].
    pub fn begin_frame(&mut self) -> Frame {
        self.free_dropped_journals();
        self.current_versions().begin_frame()
    }

    /// The frame's next updater to run or object to recompute. The scene's own objects need no such call.
    pub fn next_call(&mut self, frame: &Frame) -> Option<Call> {
        frame.next(self.versions_mut()).or_else(|| frame.next(self.current_versions()))
    }

    /// The objects that have been removed with freed graphics, points and styles since the last call, including their
    /// internal objects, so that the caller can drop its closures for them.
    pub fn take_removed_objects(&mut self) -> Vec<(ObjectId, Tag)> {
        self.passes.versions.take_removed_objects()
    }

    /// What has changed after `version`, for a renderer of your own. The cost is proportional to the number of changes.
    pub fn changes_since(&mut self, version: Version) -> Changes {
        self.run_passes();
        self.passes.versions.find_changes_since(&mut self.storage, version)
    }

    pub(super) fn get_or_create_object(&mut self, slot: u32) -> ObjectId {
        if let Some(object) = self.passes.versions.find_object(&self.storage, slot) {
            return object;
        }
        let object = self.passes.versions.create_object(&mut self.storage, slot);
        if let Some(style) = self.storage.shared_style_id(slot) {
            // A new object has no dependents, so this closes no cycle.
            self.versions_mut().add_dependency(object, style.object()).ok();
            self.invalidate(Change::Metadata(slot));
        }
        object
    }
}
