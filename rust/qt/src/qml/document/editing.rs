//! The selection, the locks and the history of `Stage` and `Graphic`.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use cxx_qt::QObject;

use cxx_qt_lib::{QList, QString, QVariant};
use relais::scene::GraphicId;
use relais::{EditCause, FinishedEdit, Graphic, HistoryState, Notice, Stage, Subscription};

use crate::bridge::editing_api::ffi::object_in;
use crate::bridge::qml_graphic::ffi::QmlGraphic;
use crate::bridge::support::ffi::call_script;
use crate::qml::cast;
use crate::qml::document::stage::QmlStageState;
use crate::qml::graphics::wrappers::{find_graphic_state, find_object, get_or_create_object, graphic_to_variant};
use crate::runtime::editing::{FunctionCommand, set_undo_limit};
use crate::{QmlStage, Result};

/// The state from which a stage's QML object emits its edit and selection signals.
pub struct Editing {
    latest_edit: RefCell<Option<FinishedEdit>>,
    /// The graphics whose `selected` was true at the last notification.
    selected: RefCell<Vec<GraphicId>>,
    _subscription: Subscription,
}

impl Editing {
    pub fn new(stage: &Stage, stage_state: Weak<QmlStageState>) -> Self {
        let subscription = stage.on_notice(move |notice| {
            if let Some(stage_state) = stage_state.upgrade() {
                handle_notice(&stage_state, notice);
            }
        });
        Self { latest_edit: RefCell::default(), selected: RefCell::default(), _subscription: subscription }
    }
}

fn handle_notice(stage_state: &QmlStageState, notice: &Notice<'_>) {
    let stage = &stage_state.qt.stage;
    match notice {
        Notice::Edit(edit) => {
            stage_state.lifetimes.update_destructions(stage, edit.cause == EditCause::Redo);
            for graphic_state in edit.changed.iter().filter_map(|graphic| find_graphic_state(&stage.graphic(*graphic)))
            {
                graphic_state.sync_inherit();
            }
            stage_state.editing.latest_edit.replace(Some((*edit).clone()));
            let cause = QString::from(&format!("{:?}", edit.cause).to_lowercase());
            stage_state.object.with(|object| object.edit_finished(&QString::from(&edit.label), &cause));
        }
        Notice::Selection => {
            let selected: Vec<_> = stage.selection().iter().map(|item| item.graphic).collect();
            let previously_selected = stage_state.editing.selected.replace(selected.clone());
            for graphic in previously_selected.into_iter().chain(selected) {
                // SAFETY: the registry has only live objects.
                if let Some(object) = unsafe { find_object(&stage.graphic(graphic)).as_ref() } {
                    object.get_state().notify();
                }
            }
            stage_state.object.with(|object| object.selection_changed());
            stage_state.notify();
        }
        _ => stage_state.notify(),
    }
}

/// Calls a JavaScript function inside an undo scope.
fn call_function(stage_state: &Weak<QmlStageState>, function: &QVariant) -> Result {
    let stage_state = stage_state.upgrade().ok_or("the Stage has been destroyed")?;
    let result = stage_state.object.with_object(|owner: &QObject| call_script(owner, function, &QList::default()));
    QmlStageState::flush_deferred_edits(&stage_state.qt.stage);
    Ok(result.ok_or("the Stage has been destroyed")?.map(drop)?)
}

fn to_variant_list(stage: &Stage, graphics: impl IntoIterator<Item = GraphicId>) -> QList<QVariant> {
    graphics.into_iter().map(|graphic| graphic_to_variant(&stage.graphic(graphic))).collect()
}

impl QmlStage {
    fn get_history(&self) -> HistoryState {
        self.call(|stage| Ok(stage.history()))
    }

    /// As [`Self::call`], for a `call` that opens and closes an undo scope.
    fn call_with_undo_scope(&self, call: impl FnOnce(&Stage) -> Result) -> bool {
        self.call(|stage| {
            QmlStageState::flush_deferred_edits(stage);
            let result = call(stage);
            QmlStageState::end_undo_scope(stage);
            result.map(|()| true)
        })
    }

    fn list_edited_graphics(&self, list: fn(&FinishedEdit) -> &Vec<GraphicId>) -> QList<QVariant> {
        let graphics = self.get_state().editing.latest_edit.borrow().as_ref().map(|edit| list(edit).clone());
        self.call(|stage| {
            Ok(to_variant_list(stage, graphics.into_iter().flatten().filter(|id| stage.graphic(*id).is_valid())))
        })
    }

    pub(crate) fn selection(&self) -> QList<QVariant> {
        self.call(|stage| Ok(to_variant_list(stage, stage.selection().iter().map(|item| item.graphic))))
    }

    pub(crate) fn set_selection(&self, graphics: &QList<QVariant>) {
        self.call(|stage| {
            let graphic = |value| {
                // SAFETY: QML passes null or live objects.
                let object = unsafe { cast::<QmlGraphic>(object_in(value)) };
                object
                    .ok_or_else(|| format!("`selection` must contain only Graphics, got {value:?}"))?
                    .get_state()
                    .get_or_create_on(stage)
            };
            Ok(stage.select(&graphics.iter().map(graphic).collect::<Result<Vec<_>>>()?)?)
        });
    }

    pub(crate) fn selection_count(&self) -> i32 {
        self.call(|stage| Ok(stage.selection().len().try_into()?))
    }

    pub(crate) fn hovered(&self) -> *mut QmlGraphic {
        self.call(|stage| {
            Ok(stage.hovered().map(|item| get_or_create_object(&stage.graphic(item.graphic))).unwrap_or_default())
        })
    }

    pub(crate) fn delete_selection(&self) -> bool {
        self.call(|stage| Ok(relais::tools::delete_selection(stage)?))
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.get_history().undo.is_some()
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.get_history().redo.is_some()
    }

    pub(crate) fn undo_text(&self) -> QString {
        QString::from(&self.get_history().undo.unwrap_or_default())
    }

    pub(crate) fn redo_text(&self) -> QString {
        QString::from(&self.get_history().redo.unwrap_or_default())
    }

    pub(crate) fn clean(&self) -> bool {
        self.get_state().behaviors.with_targets(|| self.get_history().is_clean)
    }

    pub(crate) fn undo_limit(&self) -> i32 {
        self.call(|stage| Ok(stage.undo_limit().try_into()?))
    }

    pub(crate) fn set_undo_limit(&self, limit: i32) {
        self.call(|stage| set_undo_limit(stage, limit).map(|()| self.get_state().notify()));
    }

    pub(crate) fn mark_clean(&self) {
        self.call(|stage| Ok(self.get_state().behaviors.with_targets(|| stage.mark_clean())));
    }

    pub(crate) fn clear_history(&self) {
        self.call(|stage| Ok(stage.clear_history()?));
    }

    pub(crate) fn transact(&self, text: &QString, edit: &QVariant) -> bool {
        self.call_with_undo_scope(|stage| {
            stage.transact(&text.to_string(), || call_function(&Rc::downgrade(&self.get_state()), edit))
        })
    }

    pub(crate) fn amend(&self, text: &QString, edit: &QVariant) -> bool {
        self.call_with_undo_scope(|stage| {
            stage.amend(&text.to_string(), || call_function(&Rc::downgrade(&self.get_state()), edit))
        })
    }

    pub(crate) fn close_step(&self) {
        self.call(|stage| Ok(stage.close_step()));
    }

    pub(crate) fn without_undo(&self, edit: &QVariant) -> bool {
        self.call_with_undo_scope(|stage| {
            stage.without_undo(|| call_function(&Rc::downgrade(&self.get_state()), edit))?
        })
    }

    pub(crate) fn push_command(&self, text: &QString, redo: &QVariant, undo: &QVariant) -> bool {
        self.call_with_undo_scope(|stage| {
            let bind = |function: &QVariant| {
                let stage_state = Rc::downgrade(&self.get_state());
                let function = function.clone();
                move || call_function(&stage_state, &function)
            };
            Ok(stage.push_command(&text.to_string(), FunctionCommand { redo: bind(redo), undo: bind(undo) })?)
        })
    }

    pub(crate) fn added_graphics(&self) -> QList<QVariant> {
        self.list_edited_graphics(|edit| &edit.added)
    }

    pub(crate) fn removed_graphics(&self) -> QList<QVariant> {
        self.list_edited_graphics(|edit| &edit.removed)
    }

    pub(crate) fn changed_graphics(&self) -> QList<QVariant> {
        self.list_edited_graphics(|edit| &edit.changed)
    }
}

impl QmlGraphic {
    pub fn locked(&self) -> bool {
        self.get_state().read(Graphic::is_locked)
    }

    pub fn set_locked(&self, locked: bool) {
        self.get_state().write(move |graphic| Ok(graphic.set_locked(locked)?));
    }

    pub fn selected(&self) -> bool {
        self.get_state().read(Graphic::is_selected)
    }
}
