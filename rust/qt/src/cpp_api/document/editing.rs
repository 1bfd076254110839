use std::rc::Rc;

use cxx::UniquePtr;
use cxx_qt_lib::{QColor, QMetaTypeType, QString, QVariant};
use relais::scene::GraphicId;
use relais::tools::{self, Figure, OptionValue, StockTool};
use relais::{Graphic, HistoryState, Interactor, Notice, Paint, Stage, Transaction};

use crate::bridge::editing_api::ffi::{
    CreationCallback, EditCallback, EditCause, EditingCallback, Tool, Topic, TransactionEnding,
};
use crate::convert::FromQt;
use crate::cpp_api::graphics::graphic::{edit_graphic, with_graphic};
use crate::cpp_api::views::view::{call_on_view, resolve_view};
use crate::runtime::editing::{FunctionCommand, Listener, set_undo_limit};
use crate::runtime::guard::call_or_default;
use crate::runtime::handles::{resolve_graphic, with_stage_bool};
use crate::runtime::qml_hooks::{StageEvent, notify_qml};
use crate::runtime::registry::Registry;
use crate::runtime::stages::{QtStage, call_on_stage};
use crate::{Id, Result};

const TRANSACTIONS: Registry<Transaction> = Registry::new("transaction");

fn to_bits(graphics: &[GraphicId]) -> Vec<u64> {
    graphics.iter().map(|graphic| graphic.to_bits()).collect()
}

pub fn view_add_stock_tool(id: Id, tool: Tool) -> Id {
    call_on_stage(id, |_| {
        let tool = match tool {
            Tool::Select => StockTool::Select,
            Tool::Navigate => StockTool::Navigate,
            Tool::Erase => StockTool::Erase,
            Tool::Rect => StockTool::Draw(Figure::Rect),
            Tool::Ellipse => StockTool::Draw(Figure::Ellipse),
            Tool::Line => StockTool::Draw(Figure::Line),
            Tool::Polyline => StockTool::Draw(Figure::Polyline),
            Tool::Polygon => StockTool::Draw(Figure::Polygon),
            Tool::Freehand => StockTool::Draw(Figure::Freehand),
            Tool::Connect => StockTool::Draw(Figure::Arrow),
            Tool::PointSet => StockTool::Draw(Figure::Points),
            Tool { repr } => return Err(format!("addTool(): `tool` must be a stock tool, got {repr}").into()),
        };
        Ok(call_on_view(id, |view| Ok(id.sibling(view.add_tool(&*tool.create())?.id()))))
    })
}

pub fn tool_set_option(id: Id, name: &QString, value: &QVariant) -> bool {
    let convert = || match value.type_id() {
        QMetaTypeType::Bool => value.value().map(OptionValue::Bool),
        QMetaTypeType::QColor => value.value::<QColor>().map(|color| OptionValue::Paint(Paint::from_qt(&color))),
        QMetaTypeType::QString | QMetaTypeType::QByteArray => {
            value.value::<QString>().map(|text| OptionValue::Text(text.to_string()))
        }
        _ => value.value().map(OptionValue::Number),
    };
    with_stage_bool(id, |stage| {
        let value = convert().ok_or_else(|| {
            let expected = "a number, a bool, a string, a QColor or a Graphic";
            format!("setToolOption(): the `value` of \"{name}\" must be {expected}, got {value:?}")
        })?;
        set_tool_option(stage, id, name, &value)
    })
}

pub fn tool_set_graphic_option(id: Id, name: &QString, graphic: Id) -> bool {
    with_stage_bool(id, |stage| {
        let group = (graphic.object != 0).then(|| graphic.object.into());
        if group.is_some() && graphic.stage != id.stage {
            return Err(format!("setToolOption(): the `value` of \"{name}\" belongs to another stage").into());
        }
        set_tool_option(stage, id, name, &OptionValue::Group(group))
    })
}

fn set_tool_option(stage: &Stage, id: Id, name: &QString, value: &OptionValue) -> Result {
    let result = tools::set_option(stage, &Interactor::from_id(id.object)?, &name.to_string(), value);
    Ok(result.map_err(|error| format!("setToolOption(): {error}"))?)
}

pub fn tool_on_created(id: Id, listener: UniquePtr<CreationCallback>) -> bool {
    with_stage_bool(id, |_| {
        Ok(tools::on_created(&Interactor::from_id(id.object)?, move |shape| Ok(listener.call(shape.into())?))?)
    })
}

pub fn graphic_is_locked(id: Id) -> bool {
    with_graphic(id, Graphic::is_locked)
}

pub fn graphic_set_locked(id: Id, locked: bool) -> bool {
    edit_graphic(id, |graphic| graphic.set_locked(locked))
}

pub fn selection_graphics(id: Id) -> Vec<u64> {
    call_on_stage(id, |qt| Ok(qt.stage.selection().iter().map(|item| item.graphic.to_bits()).collect()))
}

pub fn selection_contains(id: Id, graphic: Id) -> bool {
    call_or_default(|| Ok(resolve_graphic(&*QtStage::find(id.stage)?, graphic)?.is_selected()?))
}

pub fn selection_set(id: Id, graphics: &[Id]) -> bool {
    call_on_stage(id, |qt| {
        let graphics: Result<Vec<_>> = graphics.iter().map(|graphic| resolve_graphic(qt, *graphic)).collect();
        Ok(qt.stage.select(&graphics?).map(|()| true)?)
    })
}

pub fn selection_include(id: Id, graphic: Id, selected: bool) -> bool {
    call_on_stage(id, |qt| Ok(resolve_graphic(qt, graphic)?.set_selected(selected).map(|()| true)?))
}

pub fn selection_select_all(id: Id, view: Id, whole_groups: bool) -> bool {
    call_on_stage(id, |qt| Ok(tools::select_all(&resolve_view(qt, view)?, whole_groups).map(|()| true)?))
}

pub fn selection_delete(id: Id) -> bool {
    call_on_stage(id, |qt| Ok(tools::delete_selection(&qt.stage)?))
}

pub fn selection_hovered(id: Id) -> Id {
    call_on_stage(id, |qt| Ok(qt.stage.hovered().map(|item| id.sibling(item.graphic)).unwrap_or_default()))
}

fn listen<C: cxx::memory::UniquePtrTarget + 'static>(
    id: Id,
    callback: UniquePtr<C>,
    is_expired: fn(&C) -> bool,
    notify: impl Fn(&C, &Notice<'_>) -> std::result::Result<(), cxx::Exception> + 'static,
) -> bool {
    call_on_stage(id, |qt| {
        callback.as_ref().ok_or("`listener` must be a function, got an empty std::function")?;
        let callback = Rc::new(callback);
        let stage = qt.stage.downgrade();
        let shared_callback = callback.clone();
        let subscription = qt.stage.on_notice(move |notice| {
            if let Ok(stage) = stage.upgrade() {
                _ = stage.check(notify(&shared_callback, notice));
            }
        });
        let mut listeners = qt.listeners.take();
        listeners.retain(|listener| !(listener.is_expired)());
        listeners.push(Listener { is_expired: Box::new(move || is_expired(&callback)), _subscription: subscription });
        qt.listeners.borrow_mut().append(&mut listeners);
        Ok(true)
    })
}

pub fn editing_listen(id: Id, topic: Topic, listener: UniquePtr<EditingCallback>) -> bool {
    listen(id, listener, EditingCallback::is_expired, move |listener, notice| match (topic, notice) {
        (Topic::Selection, Notice::Selection) | (Topic::Hover, Notice::Hover) | (Topic::History, Notice::History) => {
            listener.call()
        }
        _ => Ok(()),
    })
}

pub fn editing_listen_to_edits(id: Id, listener: UniquePtr<EditCallback>) -> bool {
    listen(id, listener, EditCallback::is_expired, |listener, notice| {
        let Notice::Edit(edit) = notice else { return Ok(()) };
        let [added, removed, changed] = [&edit.added, &edit.removed, &edit.changed].map(|graphics| to_bits(graphics));
        let cause = match edit.cause {
            relais::EditCause::Edit => EditCause::Edit,
            relais::EditCause::Undo => EditCause::Undo,
            relais::EditCause::Redo => EditCause::Redo,
        };
        listener.call(&QString::from(&edit.label), cause, &added, &removed, &changed)
    })
}

fn get_step_label(id: Id, to_undo: bool) -> Option<String> {
    let HistoryState { undo, redo, .. } = call_on_stage(id, |qt| Ok(qt.stage.history()));
    if to_undo { undo } else { redo }
}

pub fn history_has_step(id: Id, to_undo: bool) -> bool {
    get_step_label(id, to_undo).is_some()
}

pub fn history_text(id: Id, to_undo: bool) -> QString {
    QString::from(&get_step_label(id, to_undo).unwrap_or_default())
}

pub fn history_is_clean(id: Id) -> bool {
    call_on_stage(id, |qt| Ok(qt.stage.is_clean()))
}

pub fn history_set_clean(id: Id) -> bool {
    with_stage_bool(id, |stage| Ok(stage.mark_clean()))
}

pub fn history_clear(id: Id) -> bool {
    with_stage_bool(id, |stage| Ok(stage.clear_history()?))
}

pub fn history_limit(id: Id) -> i32 {
    call_on_stage(id, |qt| Ok(qt.stage.undo_limit().try_into()?))
}

pub fn history_set_limit(id: Id, limit: i32) -> bool {
    with_stage_bool(id, |stage| set_undo_limit(stage, limit))
}

pub fn history_push(
    id: Id,
    text: &QString,
    redo: UniquePtr<EditingCallback>,
    undo: UniquePtr<EditingCallback>,
) -> bool {
    with_stage_bool(id, |stage| {
        for (name, function) in [("redo", &redo), ("undo", &undo)] {
            function
                .as_ref()
                .ok_or_else(|| format!("pushCommand(): `{name}` must be a function, got an empty std::function"))?;
        }
        let [redo, undo] = [redo, undo].map(|function| move || Ok(function.call()?));
        Ok(stage.push_command(&text.to_string(), FunctionCommand { redo, undo })?)
    })
}

pub fn history_without_undo(id: Id, edit: &EditingCallback) -> bool {
    with_stage_bool(id, |stage| Ok(stage.without_undo(|| edit.call())??))
}

pub fn history_close_step(id: Id) -> bool {
    with_stage_bool(id, |stage| Ok(stage.close_step()))
}

pub fn transaction_begin(id: Id, text: &QString) -> Id {
    call_on_stage(id, |qt| {
        notify_qml(&qt.stage, StageEvent::UndoScopeBoundary);
        Ok(id.sibling(TRANSACTIONS.open(qt.stage.begin_transaction(&text.to_string())?)))
    })
}

pub fn transaction_end(id: Id, ending: TransactionEnding) -> bool {
    let Some(transaction) = TRANSACTIONS.close(id.object) else { return false };
    with_stage_bool(id, |stage| {
        notify_qml(stage, StageEvent::UndoScopeBoundary);
        let result = match ending {
            TransactionEnding::Commit => transaction.commit(),
            TransactionEnding::Amend => transaction.amend(),
            _ => Ok(drop(transaction)),
        };
        notify_qml(stage, StageEvent::UndoScopeEnded);
        Ok(result?)
    })
}
