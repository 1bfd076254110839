//! `Graphic`, the base of all shapes.
//!
//! QML sets an object's properties before it assigns the parent. So a graphic is created on a staging stage, where its
//! properties can be written and read as usual, and replays those writes when it is attached to a real stage.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use relais::scene::{GraphicId, Kind, LayoutItem, Scene};
use relais::{Graphic, Point, Stage, Subscription};

use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_interactor::ffi::QmlInteractor;
use crate::bridge::support::ffi::watch_behaviors;
use crate::bridge::support::ffi::{QmlObject, parent_of};
use crate::qml::document::stage::QmlStageState;
use crate::qml::graphics::cell::CellState;
use crate::qml::graphics::labels::Labels;
use crate::qml::graphics::lifetimes::{ScriptReference, has_parent, retain};
use crate::qml::graphics::placement::Placement;
use crate::qml::graphics::wrappers::{register, unregister};
use crate::qml::input::interactor::{DeclaredInteractor, InteractorOwner};
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::{call_and_log, call_or_default};
use crate::{QmlStage, Result};

impl_transitive_cast!(QmlGraphic, QmlObject, QObject);

thread_local! {
    static STAGING_STAGE: Stage = Stage::new();
}

/// Creates a graphic of one kind, with no parent and a reference count of 1.
pub type Create = fn(&mut Scene) -> relais::scene::Result<GraphicId>;
type Write = Box<dyn Fn(&Graphic) -> Result>;

/// An edit on the staging stage, replayed when the graphic is attached to a real stage.
enum PendingEdit {
    /// A later write with the same key replaces this one.
    Write {
        key: Option<TypeId>,
        write: Write,
    },
    AddChild {
        child: Weak<QmlGraphicState>,
        _reference: Option<ScriptReference>,
    },
}

#[derive(Default)]
pub struct GraphicFields(Rc<QmlGraphicState>);

/// The state behind a QML `Graphic` object.
#[derive(Default)]
pub struct QmlGraphicState {
    pub object: QObjectPointer<QmlGraphic>,
    create: Cell<Option<Create>>,
    graphic: RefCell<Option<Graphic>>,
    /// Present once the graphic is on a real stage.
    watch: RefCell<Option<Subscription>>,
    pending_edits: RefCell<Vec<PendingEdit>>,
    has_parent: Cell<bool>,
    /// The layout item belongs to the edge, which is recreated on each stage.
    layout_item: RefCell<Option<Box<LayoutItem>>>,
    is_complete: Cell<bool>,
    interactor: RefCell<Weak<DeclaredInteractor>>,
    pub placement: Placement,
    pub labels: Labels,
    pub cell: RefCell<Weak<CellState>>,
    /// The objects that this one's properties keep alive, by property name.
    references: RefCell<Vec<(&'static str, ScriptReference)>>,
    /// The stage's load count when the graphic was last added, removed or known to be in the document.
    load_count: Cell<u64>,
    /// Whether the graphic was created elsewhere, and so outlives this object.
    is_borrowed: Cell<bool>,
    /// Whether a load has reused the graphic after this object was scheduled for deletion.
    pub is_superseded: Cell<bool>,
}

impl QmlGraphicState {
    /// Each concrete type calls this as it is constructed.
    pub fn initialize_graphic(&self, create: Create) {
        self.create.set(Some(create));
        self.object.guard(|| self.create_on(&get_staging_stage()?).map(drop));
    }

    pub fn graphic(&self) -> Result<Graphic> {
        Ok(self.graphic.borrow().clone().ok_or("the graphic has been destroyed")?)
    }

    /// Reads a property. Returns the default value if the graphic or its stage is destroyed.
    pub fn read<T: Default>(&self, read: impl FnOnce(&Graphic) -> relais::Result<T>) -> T {
        call_or_default(|| Ok(read(&self.graphic()?)?))
    }

    /// Writes a property. Returns false, after a warning, if the value is rejected.
    pub fn write<F: Fn(&Graphic) -> Result + 'static>(&self, write: F) -> bool {
        self.apply(Some(TypeId::of::<F>()), write)
    }

    /// Returns the graphic on `stage`. If it is on the staging stage, this recreates it on `stage` first.
    pub fn get_or_create_on(self: &Rc<Self>, stage: &Stage) -> Result<Graphic> {
        if self.is_attached() || is_staging_stage(stage) {
            self.warn_if_unloaded();
            let graphic = self.graphic()?;
            return Ok(graphic.id_on(stage).map(|_| graphic)?);
        }
        let staging_graphic = self.graphic()?;
        let graphic = self.create_on(stage)?;
        self.watch_on_stage(&graphic)?;
        // The initial state is not recorded, so the graphic can be added again after an undo or a rollback.
        for edit in self.pending_edits.take() {
            self.object.guard(|| match edit {
                PendingEdit::Write { write, .. } => stage.without_recording(|| write(&graphic))?,
                PendingEdit::AddChild { child, .. } => {
                    child.upgrade().map_or(Ok(()), |child| child.follow_parent_to_stage(&staging_graphic, &graphic))
                }
            });
        }
        remove_and_release(&staging_graphic);
        self.attach_interactor()?;
        Ok(graphic)
    }

    /// Adds this graphic to `group`, which replaces `staging_group` on a real stage.
    fn follow_parent_to_stage(self: &Rc<Self>, staging_group: &Graphic, group: &Graphic) -> Result {
        if !self.is_attached() && self.read(Graphic::parent).as_ref() != Some(staging_group) {
            return Ok(());
        }
        let stage = group.stage()?;
        let is_new = self.get_or_create_on(&stage)?.with_scene(|scene, id| Ok(scene.is_orphan(id)))?;
        if is_new { stage.without_recording(|| self.move_to_group(group))? } else { self.move_to_group(group) }
    }

    /// Binds this QObject to the existing `graphic` without taking ownership.
    pub fn wrap_existing(self: &Rc<Self>, graphic: &Graphic) -> Result {
        if let Some(staging_graphic) = self.graphic.replace(Some(graphic.clone())) {
            remove_and_release(&staging_graphic);
        }
        self.pending_edits.take();
        self.is_borrowed.set(true);
        self.has_parent.set(true);
        self.is_complete.set(true);
        self.watch_on_stage(graphic)?;
        self.notify();
        Ok(())
    }

    fn watch_on_stage(self: &Rc<Self>, graphic: &Graphic) -> Result {
        let weak = Rc::downgrade(self);
        let watch = graphic.watch(move || {
            if let Some(state) = weak.upgrade() {
                state.notify();
            }
        })?;
        self.watch.replace(Some(watch));
        register(graphic, self);
        let stage = graphic.stage()?;
        self.load_count.set(stage.load_count());
        if let Some(stage_state) = QmlStageState::find(&stage) {
            stage_state.lifetimes.register(graphic.id(), self);
        }
        Ok(())
    }

    /// Moves the graphic and its labels to the top of `group`.
    pub fn move_to_group(self: &Rc<Self>, group: &Graphic) -> Result {
        let labels = self.collect_labels();
        self.set_parent(group)?;
        self.set_label_removed(false);
        labels.iter().try_for_each(|label| label.set_parent(group))
    }

    fn set_parent(self: &Rc<Self>, group: &Graphic) -> Result {
        self.has_parent.set(true);
        let stage = group.stage()?;
        if self.is_attached() && is_staging_stage(&stage) {
            // A reference from a real stage has attached this graphic. `group` repeats the call when it is attached.
            return Ok(());
        }
        self.load_count.set(stage.load_count());
        let graphic = self.get_or_create_on(&stage)?;
        let had_edge = has_parent(&graphic);
        graphic.set_parent(group)?;
        if !had_edge {
            self.apply_layout_item()?;
            self.apply_inherit()?;
        }
        if let Some(cell) = self.get_cell() {
            cell.watch_parent();
        }
        self.retain_on_stage(group)
    }

    /// Removes the graphic from the scene, and stores the properties of its edge for the next edge.
    pub fn remove(self: &Rc<Self>) -> Result {
        let graphic = self.graphic()?;
        let stage = graphic.stage()?;
        for removed in self.collect_labels().iter().chain([self]) {
            removed.layout_item.replace(removed.get_layout_item().map(Box::new));
            removed.store_inherit();
            removed.load_count.set(stage.load_count());
        }
        self.set_label_removed(true);
        let stage_state = QmlStageState::find(&stage);
        if let Some(stage_state) = stage_state.as_ref().filter(|_| has_parent(&graphic)) {
            stage_state.lifetimes.cancel_destruction(graphic.id());
        }
        graphic.remove()?;
        stage_state.map_or(Ok(()), |stage_state| stage_state.lifetimes.release_orphans(&stage))
    }

    pub fn get_cell(&self) -> Option<Rc<CellState>> {
        self.cell.borrow().upgrade()
    }

    /// The layout item of the graphic's edge, or the one that its next edge gets.
    pub fn get_layout_item(&self) -> Option<LayoutItem> {
        self.read(|graphic| graphic.layout_item().map(Some)).or_else(|| self.layout_item.borrow().as_deref().copied())
    }

    pub fn set_layout_item(&self, item: LayoutItem) -> Result {
        self.warn_if_unloaded();
        self.layout_item.replace(Some(Box::new(item)));
        self.apply_layout_item()
    }

    fn apply_layout_item(&self) -> Result {
        let graphic = self.graphic()?;
        let item = self.layout_item.borrow().as_deref().copied();
        Ok(item.filter(|_| has_parent(&graphic)).map_or(Ok(()), |item| graphic.set_layout_item(item))?)
    }

    /// Replaces the reference that `property` holds.
    pub fn set_reference(&self, property: &'static str, reference: Option<ScriptReference>) {
        let mut references = self.references.borrow_mut();
        references.retain(|(name, _)| *name != property);
        references.extend(reference.map(|reference| (property, reference)));
    }

    /// Warns, once for each load, if the load has taken this graphic out of the document.
    pub fn warn_if_unloaded(&self) {
        let is_unloaded = self.read(|graphic| {
            let load_count = graphic.stage()?.load_count();
            if self.load_count.replace(load_count) == load_count {
                return Ok(false);
            }
            graphic.with_scene(|scene, id| Ok(!scene.is_within(id, scene.root())))
        });
        if is_unloaded {
            self.object.warn(
                "a load removed this graphic from the stage, because the loaded document has no graphic with the \
                 same `name` and type",
            );
        }
    }

    /// Called after a load, which may have reused this object's graphic for one of the file.
    pub fn handle_load(&self) {
        if self.interactor.borrow().strong_count() > 0 {
            self.warn_if_unloaded();
        }
        self.object.guard(|| self.retain_loaded_graphic());
        self.sync_inherit();
        if let Some(cell) = self.get_cell() {
            cell.notify_changes();
        }
    }

    /// Calls `callback` as soon as the graphic is attached to a real stage.
    pub fn on_attached(&self, callback: Rc<dyn Fn(&Stage)>) {
        self.apply(None, move |graphic| {
            let stage = graphic.stage()?;
            if !is_staging_stage(&stage) {
                callback(&stage);
            }
            Ok(())
        });
    }

    /// Runs `write`. On the staging stage it is also stored for replay, and replaces any write with the same `key`.
    pub fn apply(&self, key: Option<TypeId>, write: impl Fn(&Graphic) -> Result + 'static) -> bool {
        self.object.guard(|| {
            self.warn_if_unloaded();
            write(&self.graphic()?)?;
            if !self.is_attached() {
                let is_replaced =
                    |edit: &PendingEdit| matches!(edit, PendingEdit::Write { key: old, .. } if *old == key);
                if key.is_some() {
                    self.pending_edits.borrow_mut().retain(|edit| !is_replaced(edit));
                }
                self.pending_edits.borrow_mut().push(PendingEdit::Write { key, write: Box::new(write) });
                // The staging stage has no frames, so the change signals are emitted immediately.
                self.notify_if_complete();
            }
            Ok(true)
        })
    }

    /// Adds `child` as a child if this is a group, and otherwise as a label.
    pub fn add_child_or_label(self: &Rc<Self>, child: &Rc<Self>) {
        child.has_parent.set(true);
        self.warn_if_unloaded();
        self.object.guard(|| {
            if !self.is_group() {
                return self.add_label(child);
            }
            child.move_to_group(&self.graphic()?)?;
            if !self.is_attached() {
                let _reference = retain(&child.object, &self.object);
                self.pending_edits.borrow_mut().push(PendingEdit::AddChild { child: Rc::downgrade(child), _reference });
                self.notify_if_complete();
            }
            Ok(())
        });
    }

    fn is_group(&self) -> bool {
        self.read(|graphic| Ok(graphic.kind()? == Kind::Group))
    }

    pub fn is_attached(&self) -> bool {
        self.watch.borrow().is_some()
    }

    fn create_on(&self, stage: &Stage) -> Result<Graphic> {
        let create = self.create.get().ok_or("Graphic is an abstract type and cannot be instantiated")?;
        let graphic = stage.graphic(stage.with_scene(create)?);
        self.graphic.replace(Some(graphic.clone()));
        Ok(graphic)
    }

    fn attach_interactor(&self) -> Result {
        let interactor = self.interactor.borrow().upgrade();
        if let Some(interactor) = interactor.filter(|_| self.is_attached()) {
            let graphic = self.graphic()?;
            interactor.set_owner(Some(InteractorOwner::Node(graphic.node()?, graphic.stage()?.downgrade())));
        }
        Ok(())
    }

    pub fn notify_if_complete(&self) {
        if self.is_complete.get() {
            self.notify();
        }
    }

    /// Emits the signals of the properties that have changed.
    pub fn notify(&self) {
        self.object.notify_changes();
    }
}

pub fn get_staging_stage() -> Result<Stage> {
    Ok(STAGING_STAGE.try_with(Stage::clone)?)
}

pub fn is_staging_stage(stage: &Stage) -> bool {
    STAGING_STAGE.try_with(|staging_stage| staging_stage == stage).unwrap_or(false)
}

fn remove_and_release(graphic: &Graphic) {
    // The stage may already be destroyed.
    let _ = graphic.with_scene(|scene, id| {
        scene.remove(id)?;
        scene.release(id);
        Ok(())
    });
}

impl Drop for GraphicFields {
    fn drop(&mut self) {
        self.0.object.clear();
        call_and_log(|| {
            self.0.watch.take();
            let graphic = self.0.graphic.take();
            if let Some(graphic) = &graphic {
                unregister(graphic, &self.0);
            }
            self.0.detach_from_owner();
            if let Some(graphic) = &graphic
                && let Some(stage_state) = graphic.stage().ok().as_ref().and_then(QmlStageState::find)
            {
                stage_state.lifetimes.unregister(graphic.id());
                stage_state.qt.stage.request_frame();
            }
            match graphic.filter(|_| !self.0.is_borrowed.get()) {
                // The stage may already be destroyed.
                Some(graphic) if self.0.is_superseded.get() => {
                    _ = graphic.with_scene(|scene, id| Ok(scene.release(id)))
                }
                Some(graphic) => remove_and_release(&graphic),
                None => {}
            }
            Ok(())
        });
    }
}

impl cxx_qt::Initialize for QmlGraphic {
    fn initialize(self: Pin<&mut Self>) {
        self.rust().0.object.set(&self);
    }
}

impl QmlGraphic {
    pub fn get_state(&self) -> Rc<QmlGraphicState> {
        self.rust().0.clone()
    }

    pub fn x(&self) -> f64 {
        self.get_state().read(Graphic::position).x
    }

    pub fn set_x(&self, x: f64) {
        self.get_state().placement.declared_x.set(Some(x));
        self.get_state().write(move |graphic| Ok(graphic.set_position(Point { x, ..graphic.natural_position()? })?));
    }

    pub fn y(&self) -> f64 {
        self.get_state().read(Graphic::position).y
    }

    pub fn set_y(&self, y: f64) {
        self.get_state().placement.declared_y.set(Some(y));
        self.get_state().write(move |graphic| Ok(graphic.set_position(Point { y, ..graphic.natural_position()? })?));
    }

    pub fn visible(&self) -> bool {
        self.get_state().read(Graphic::is_visible)
    }

    pub fn set_visible(&self, visible: bool) {
        self.get_state().write(move |graphic| Ok(graphic.set_visible(visible)?));
    }

    pub fn layer(&self) -> i32 {
        self.get_state().read(Graphic::layer)
    }

    pub fn set_layer(&self, layer: i32) {
        self.get_state().write(move |graphic| Ok(graphic.set_layer(layer)?));
    }

    pub fn version(&self) -> f64 {
        let this = self.get_state();
        // The staging stage's clock would make the version decrease on attachment to a real stage.
        if this.is_attached() { this.read(Graphic::version) as f64 } else { 0.0 }
    }

    pub fn interactor(&self) -> *mut QmlInteractor {
        self.rust().0.interactor.borrow().upgrade().map(|machine| machine.object.pointer()).unwrap_or_default()
    }

    pub unsafe fn set_interactor(&self, interactor: *mut QmlInteractor) {
        if interactor == self.interactor() {
            return;
        }
        // SAFETY: QML passes null or a live object.
        let machine = unsafe { interactor.as_ref() }.map(|object| Rc::downgrade(&object.get_declaration()));
        let this = self.get_state();
        let reference = machine.as_ref().and_then(|machine| retain(&machine.upgrade()?.object, &this.object));
        this.set_reference("interactor", reference);
        this.warn_if_unloaded();
        this.object.guard(|| {
            if let Some(previous) = this.interactor.replace(machine.unwrap_or_default()).upgrade() {
                previous.set_owner(None);
            }
            this.attach_interactor()?;
            this.notify_if_complete();
            Ok(())
        });
    }

    pub unsafe fn child_declared(self: Pin<&mut Self>, child: *mut QObject) {
        // SAFETY: QML passes a live object.
        if let Some(child) = unsafe { cast::<Self>(child) } {
            self.get_state().add_child_or_label(&child.get_state());
        }
    }

    pub fn component_complete(self: Pin<&mut Self>) {
        let this = self.get_state();
        let parent = parent_of(Upcast::<QObject>::upcast(&*self));
        watch_behaviors(Upcast::<QObject>::upcast(&*self));
        this.restore_declared_corner();
        this.is_complete.set(true);
        this.object.guard(|| {
            // `createObject` sets a parent and declares no child.
            // SAFETY: a parent outlives its child's construction.
            match unsafe { (cast::<QmlStage>(parent), cast::<Self>(parent)) } {
                _ if this.has_parent.get() => {}
                (Some(stage), _) => this.move_to_group(&stage.stage().root())?,
                (_, Some(parent)) => parent.get_state().add_child_or_label(&this),
                _ => {}
            }
            this.notify();
            Ok(())
        });
    }
}
