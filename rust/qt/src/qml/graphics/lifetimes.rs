//! Keeps the QML object of a graphic alive while the scene or the undo history uses the graphic.
//!
//! QML deletes objects in two ways. Garbage collection is prevented by a script reference, which the stage holds until
//! the graphic is an orphan. `destroy()` posts a deferred deletion and cannot be overridden, so the stage polls for
//! pending deletions when a recorded script returns. It cancels each, removes the graphic as a part of the step, and
//! deletes the object once the history can no longer restore the graphic.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use cxx::UniquePtr;
use cxx_qt::QObject;
use cxx_qt::casting::Upcast;
use relais::scene::GraphicId;
use relais::{Graphic, Stage};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Result;
use crate::bridge::editing_api::ffi::object_in;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::support::ffi::{self, get_descendants, is_component_root, is_in_same_tree, retain_object};
use crate::bridge::support::ffi::{QmlObject, parent_of};
use crate::qml::document::stage::QmlStageState;
use crate::qml::graphics::graphic::QmlGraphicState;
use crate::qml::graphics::wrappers::find_graphic_state;
use crate::qml::{QObjectPointer, cast};

/// Prevents the garbage collection of an object until it is dropped.
pub type ScriptReference = UniquePtr<ffi::ScriptReference>;

/// Returns `None` if `object` needs no reference to outlive `referrer`.
pub fn retain<T: Upcast<QObject>, U: Upcast<QObject>>(
    object: &QObjectPointer<T>,
    referrer: &QObjectPointer<U>,
) -> Option<ScriptReference> {
    let reference = object.with_object(|object| referrer.with_object(|referrer| retain_object(object, referrer)));
    reference.flatten().filter(|reference| !reference.is_null())
}

#[derive(Clone, Copy, PartialEq)]
enum Destruction {
    Applied,
    Undone,
}

/// The lifetime state of the objects on one stage.
#[derive(Default)]
pub struct Lifetimes {
    references: RefCell<FxHashMap<GraphicId, ScriptReference>>,
    /// The objects on which QML permits `destroy()`.
    destructible: RefCell<FxHashMap<GraphicId, Weak<QmlGraphicState>>>,
    /// The pending deletions that were requested before the running action began.
    excluded_deletions: RefCell<FxHashSet<GraphicId>>,
    /// The `destroy()` calls that are in the history.
    destructions: RefCell<FxHashMap<GraphicId, Destruction>>,
}

impl Lifetimes {
    pub fn register(&self, graphic: GraphicId, graphic_state: &Rc<QmlGraphicState>) {
        if graphic_state.object.with_object(is_component_root) == Some(true) {
            self.destructible.borrow_mut().insert(graphic, Rc::downgrade(graphic_state));
        }
    }

    pub fn unregister(&self, graphic: GraphicId) {
        self.references.borrow_mut().remove(&graphic);
        self.destructible.borrow_mut().remove(&graphic);
        self.cancel_destruction(graphic);
    }

    pub fn cancel_destruction(&self, graphic: GraphicId) {
        self.destructions.borrow_mut().remove(&graphic);
    }

    /// Tracks which recorded destructions are in effect. After a redo, `is_redo` reapplies the undone ones.
    pub fn update_destructions(&self, stage: &Stage, is_redo: bool) {
        let graphics: Vec<_> = self.destructions.borrow().keys().copied().collect();
        for graphic in graphics {
            if has_parent(&stage.graphic(graphic)) {
                self.destructions.borrow_mut().insert(graphic, Destruction::Undone);
            } else if is_redo {
                self.destructions.borrow_mut().insert(graphic, Destruction::Applied);
            }
        }
    }

    /// Releases or deletes the objects whose graphics neither the scene nor the history uses any more.
    pub fn release_orphans(&self, stage: &Stage) -> Result {
        for graphic in stage.with_scene(|scene| Ok(scene.take_orphans()))? {
            self.release_if_orphan(&stage.graphic(graphic))?;
        }
        Ok(())
    }

    fn release_if_orphan(&self, graphic: &Graphic) -> Result {
        if !graphic.with_scene(|scene, id| Ok(scene.is_orphan(id)))? {
            return Ok(());
        }
        self.references.borrow_mut().remove(&graphic.id());
        let destruction = self.destructions.borrow_mut().remove(&graphic.id());
        let Some(graphic_state) = find_graphic_state(graphic) else { return Ok(()) };
        graphic_state.detach_from_owner_if_removed();
        if destruction == Some(Destruction::Applied) {
            self.destructible.borrow_mut().remove(&graphic.id());
            graphic_state.with_base(QmlObject::schedule_deletion);
        }
        Ok(())
    }

    fn find_pending_deletions(&self) -> Vec<(GraphicId, Rc<QmlGraphicState>)> {
        let destructible = self.destructible.borrow();
        let objects =
            destructible.iter().filter_map(|(graphic, graphic_state)| Some((*graphic, graphic_state.upgrade()?)));
        objects
            .filter(|(_, graphic_state)| graphic_state.with_base(QmlObject::is_deletion_pending) == Some(true))
            .filter(|(graphic, _)| !self.excluded_deletions.borrow().contains(graphic))
            .collect()
    }

    /// Calls `run`, which does not record the deletions that are already pending. An enclosing step records them, or
    /// Qt performs them.
    pub fn exclude_pending_deletions<T>(&self, run: impl FnOnce() -> T) -> T {
        let graphics: FxHashSet<_> = self.find_pending_deletions().into_iter().map(|(graphic, _)| graphic).collect();
        self.excluded_deletions.borrow_mut().extend(&graphics);
        let result = run();
        self.excluded_deletions.borrow_mut().retain(|graphic| !graphics.contains(graphic));
        result
    }

    /// Records the pending deletions in the open step, if there is one.
    pub fn record_pending_deletions(&self, stage: &Stage) -> Result {
        for (id, graphic_state) in self.find_pending_deletions() {
            if !stage.is_recording() || graphic_state.is_superseded.get() {
                self.destructible.borrow_mut().remove(&id);
                continue;
            }
            graphic_state.with_base(QmlObject::cancel_deletion);
            graphic_state.remove()?;
            remove_moved_descendants(&graphic_state, stage)?;
            self.destructions.borrow_mut().insert(id, Destruction::Applied);
            self.release_if_orphan(&stage.graphic(id))?;
        }
        Ok(())
    }
}

/// Deleting an object also deletes its QObject descendants, whose graphics may have moved to other groups.
fn remove_moved_descendants(graphic_state: &QmlGraphicState, stage: &Stage) -> Result {
    let root = graphic_state.graphic()?.id();
    for descendant in &graphic_state.object.with_object(get_descendants).unwrap_or_default() {
        // SAFETY: removing graphics deletes no object synchronously.
        let Some(descendant) = (unsafe { cast::<QmlGraphic>(object_in(descendant)) }) else { continue };
        let graphic = descendant.get_state().graphic()?;
        if graphic.id_on(stage).is_ok() && !graphic.with_scene(|scene, id| Ok(scene.is_within(id, root)))? {
            graphic.remove()?;
        }
    }
    Ok(())
}

pub fn has_parent(graphic: &Graphic) -> bool {
    graphic.parent().is_ok_and(|parent| parent.is_some())
}

impl QmlGraphicState {
    fn with_base<T>(&self, access: impl FnOnce(&QmlObject) -> T) -> Option<T> {
        self.object.with(|object| access(Upcast::<QmlObject>::upcast(&*object)))
    }

    /// Makes the stage keep this object, whose graphic has just become a child of the group or instance `parent`.
    pub fn retain_on_stage(&self, parent: &Graphic) -> Result {
        let Some(stage_state) = QmlStageState::find(&parent.stage()?) else { return Ok(()) };
        // A reference from a child would keep its parent alive after the parent's removal.
        let is_owned_by_parent = find_graphic_state(parent).and_then(|parent| {
            self.object.with_object(|object| parent.object.with_object(|parent| is_in_same_tree(object, parent)))?
        });
        if is_owned_by_parent != Some(true)
            && let Some(reference) = retain(&self.object, &stage_state.object)
        {
            stage_state.lifetimes.references.borrow_mut().insert(self.graphic()?.id(), reference);
        }
        Ok(())
    }

    /// Prevents the deletion of this object from removing a graphic that a load has put into the document.
    pub fn retain_loaded_graphic(&self) -> Result {
        let graphic = self.graphic()?;
        let parent = self.read(|graphic| {
            graphic.with_scene(|scene, id| {
                let edge = scene.edges_to(id)?.next().filter(|_| scene.is_in_document(id));
                edge.map(|edge| scene.edge_parent(edge)).transpose()
            })
        });
        let Some(parent) = parent else { return Ok(()) };
        if self.is_tree_deletion_pending() {
            self.is_superseded.set(true);
            return Ok(());
        }
        self.retain_on_stage(&graphic.stage()?.graphic(parent))
    }

    fn is_tree_deletion_pending(&self) -> bool {
        let mut object = self.object.as_object();
        // SAFETY: the object is null or alive, and a parent outlives its child.
        while let Some(graphic) = unsafe { cast::<QmlGraphic>(object) } {
            if Upcast::<QmlObject>::upcast(graphic).is_deletion_pending() {
                return true;
            }
            object = parent_of(Upcast::<QObject>::upcast(graphic));
        }
        false
    }

    /// Returns a reference for `referrer` to hold, unless the graphic is in a group of a stage, which then holds one.
    pub fn retain_if_detached<T: Upcast<QObject>>(&self, referrer: &QObjectPointer<T>) -> Option<ScriptReference> {
        if self.is_attached() && self.graphic().is_ok_and(|graphic| has_parent(&graphic)) {
            return None;
        }
        retain(&self.object, referrer)
    }
}
