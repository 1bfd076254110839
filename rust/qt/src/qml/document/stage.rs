//! `Stage`.

use std::cell::{Cell, OnceCell, RefCell};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use cxx_qt::casting::Upcast;
use cxx_qt::{CxxQtType, QObject, impl_transitive_cast};
use relais::{HistoryAccess, Stage, Subscription};

use crate::QmlStage;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::qml_stage::ffi::make_qml_stage;
use crate::bridge::support::ffi::{QmlObject, keep_from_garbage_collection};
use crate::qml::graphics::behaviors::Behaviors;
use crate::qml::graphics::lifetimes::Lifetimes;
use crate::qml::graphics::wrappers::list_graphic_states;
use crate::qml::{QObjectPointer, cast};
use crate::runtime::guard::call_and_log;
use crate::runtime::qml_hooks::{StageEvent, register_handler};
use crate::runtime::stages::QtStage;

impl_transitive_cast!(QmlStage, QmlObject, QObject);

thread_local! {
    static STAGE_STATES: RefCell<Vec<Weak<QmlStageState>>> = RefCell::default();
}

#[derive(Default)]
pub struct StageFields(OnceCell<Rc<QmlStageState>>);

/// The state behind a QML `Stage` object.
pub struct QmlStageState {
    pub object: QObjectPointer<QmlStage>,
    pub qt: Rc<QtStage>,
    pub file_outcome: crate::qml::document::files::Outcome,
    pub editing: crate::qml::document::editing::Editing,
    pub lifetimes: Lifetimes,
    pub behaviors: Behaviors,
    handled_load_count: Cell<u64>,
    _watch: Subscription,
    _subscriptions: [Subscription; 2],
}

impl QmlStageState {
    fn new(object: &QmlStage, qt: Rc<QtStage>) -> Rc<Self> {
        register_handler(handle_stage_event);
        let stage_state = Rc::<Self>::new_cyclic(|stage_state| {
            let bind = |method: fn(&Self)| {
                let stage_state = stage_state.clone();
                move || {
                    if let Some(stage_state) = stage_state.upgrade() {
                        method(&stage_state);
                    }
                }
            };
            let apply_targets = bind(|stage_state| stage_state.behaviors.apply_targets());
            let finish_animations = bind(|stage_state| stage_state.behaviors.finish_all());
            let history_subscription = qt.stage.on_history_access(move |access| match access {
                HistoryAccess::Record => apply_targets(),
                HistoryAccess::Revert => finish_animations(),
            });
            Self {
                object: QObjectPointer::default(),
                editing: crate::qml::document::editing::Editing::new(&qt.stage, stage_state.clone()),
                file_outcome: Default::default(),
                lifetimes: Lifetimes::default(),
                behaviors: Behaviors::default(),
                handled_load_count: Cell::new(qt.stage.load_count()),
                _watch: qt.stage.watch(bind(Self::notify)),
                _subscriptions: [history_subscription, qt.stage.on_decorate(bind(Self::prepare_frame))],
                qt,
            }
        });
        stage_state.object.set(object);
        STAGE_STATES.with_borrow_mut(|stage_states| {
            stage_states.retain(|stage_state| stage_state.strong_count() > 0);
            stage_states.push(Rc::downgrade(&stage_state));
        });
        stage_state
    }

    /// The QML state of `stage`, if it has a QML object.
    pub fn find(stage: &Stage) -> Option<Rc<Self>> {
        let find = |stage_states: &RefCell<Vec<Weak<Self>>>| {
            stage_states
                .borrow()
                .iter()
                .rev()
                .filter_map(Weak::upgrade)
                .find(|stage_state| stage_state.qt.stage == *stage)
        };
        STAGE_STATES.try_with(find).ok().flatten()
    }

    fn prepare_frame(&self) {
        let stage = &self.qt.stage;
        self.behaviors.restore_animated_values();
        Self::handle_load(stage);
        self.object.guard(|| self.lifetimes.release_orphans(stage));
    }

    /// Updates the QML objects of `stage`, if a load has happened since the last call.
    pub fn handle_load(stage: &Stage) {
        let Some(stage_state) = Self::find(stage) else { return };
        if stage_state.handled_load_count.replace(stage.load_count()) != stage.load_count() {
            stage_state.lifetimes.update_destructions(stage, false);
            for graphic_state in list_graphic_states(stage) {
                graphic_state.handle_load();
            }
        }
    }

    /// Applies the edits that QML has deferred: `destroy()` calls and writes that a Behavior intercepted. Call it
    /// before an undo scope begins and before it ends, so that each edit is recorded in the scope that made it.
    pub fn flush_deferred_edits(stage: &Stage) {
        let Some(stage_state) = Self::find(stage) else { return };
        stage_state.object.guard(|| stage_state.lifetimes.record_pending_deletions(stage));
        stage_state.behaviors.apply_targets();
    }

    /// Call it after an undo scope has ended.
    pub fn end_undo_scope(stage: &Stage) {
        let Some(stage_state) = Self::find(stage) else { return };
        stage_state.lifetimes.update_destructions(stage, false);
        stage_state.behaviors.restore_animated_values();
    }

    /// Runs a QML handler of an interactor's action, whose undo scope is already open.
    pub fn run_action<T>(stage: &Stage, handler: impl FnOnce() -> T) -> T {
        let Some(stage_state) = Self::find(stage) else { return handler() };
        stage_state.lifetimes.exclude_pending_deletions(|| {
            let result = handler();
            Self::flush_deferred_edits(stage);
            result
        })
    }

    pub fn notify(&self) {
        self.object.notify_changes();
    }
}

pub fn handle_stage_event(stage: &Stage, event: StageEvent) {
    match event {
        StageEvent::UndoScopeBoundary => QmlStageState::flush_deferred_edits(stage),
        StageEvent::UndoScopeEnded => QmlStageState::end_undo_scope(stage),
        StageEvent::Loaded => QmlStageState::handle_load(stage),
        StageEvent::Closed => crate::qml::graphics::wrappers::delete_stage_wrappers(stage),
    }
}

impl Drop for StageFields {
    fn drop(&mut self) {
        if let Some(stage_state) = self.0.get() {
            stage_state.object.clear();
            // A stage created in C++ is closed before it deletes its QML object, and a second close has no effect.
            call_and_log(|| Ok(stage_state.qt.close()));
        }
    }
}

impl QmlStage {
    /// The stage behind the QML object.
    pub fn stage(&self) -> Stage {
        self.get_state().qt.stage.clone()
    }

    /// Returns the QML object of a stage that was created in C++. The stage owns the object.
    pub(crate) fn get_or_create_object(qt: &Rc<QtStage>) -> *mut QObject {
        if qt.owned_qml_object.borrow().is_null() {
            let object = make_qml_stage();
            object.rust().0.get_or_init(|| QmlStageState::new(&object, qt.clone())).notify();
            keep_from_garbage_collection(Upcast::<QObject>::upcast(&*object));
            qt.owned_qml_object.replace(object);
        }
        std::ptr::from_ref(Upcast::<QObject>::upcast(&**qt.owned_qml_object.borrow())).cast_mut()
    }

    pub(crate) fn get_state(&self) -> Rc<QmlStageState> {
        self.rust().0.get_or_init(|| QmlStageState::new(self, QtStage::open())).clone()
    }

    pub(crate) fn call<T: Default>(&self, call: impl FnOnce(&Stage) -> crate::Result<T>) -> T {
        call_and_log(|| {
            let stage_state = self.get_state();
            Ok(stage_state.object.guard(|| call(&stage_state.qt.stage)))
        })
    }

    pub(crate) fn version(&self) -> f64 {
        self.call(|stage| Ok(stage.version()? as f64))
    }

    pub(crate) fn root(&self) -> *mut QmlGraphic {
        self.call(|stage| Ok(crate::qml::graphics::wrappers::get_or_create_object(&stage.root())))
    }

    pub(crate) fn with_export<T: Default>(&self, call: impl FnOnce(relais::Export) -> crate::Result<T>) -> T {
        self.call(|stage| call(stage.export()?))
    }

    pub(crate) fn undo(&self) -> bool {
        self.call(|stage| Ok(stage.undo()?))
    }

    pub(crate) fn redo(&self) -> bool {
        self.call(|stage| Ok(stage.redo()?))
    }

    pub(crate) unsafe fn add(&self, graphic: *mut QmlGraphic) {
        // SAFETY: QML passes null or a live object.
        let graphic = unsafe { graphic.as_ref() }.map(QmlGraphic::get_state);
        self.call(|stage| graphic.ok_or("add(): `graphic` must be a Graphic, got null")?.move_to_group(&stage.root()));
    }

    pub(crate) unsafe fn child_declared(self: Pin<&mut Self>, child: *mut QObject) {
        // SAFETY: QML passes a live object.
        if let Some(graphic) = unsafe { cast::<QmlGraphic>(child) }.map(QmlGraphic::get_state) {
            self.call(|stage| graphic.move_to_group(&stage.root()));
        }
    }
}
