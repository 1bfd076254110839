#include <relais/editing.h>

#include "handle_lists.h"
#include "relais-qt/src/bridge/editing_api.cxx.h"
#include "relais-qt/src/bridge/undo_stack.cxx.h"

using namespace relaisqt;

namespace relais {
namespace {

static_assert(int(EditCause::Edit) == FinishedEdit::Edit && int(EditCause::Undo) == FinishedEdit::Undo &&
              int(EditCause::Redo) == FinishedEdit::Redo);

bool listen(detail::Id stage, Topic topic, const QObject *context, std::function<void()> listener) {
    return editing_listen(stage, topic, EditingCallback::make(context, std::move(listener)));
}

} // namespace

Interactor View::addTool(Tool tool, const QVariantMap &options) const {
    const Interactor interactor(view_add_stock_tool(id(), tool));
    for (auto option = options.begin(); interactor && option != options.end(); ++option) {
        if (!setToolOption(interactor, option.key(), option.value())) {
            interactor.remove();
            return {};
        }
    }
    return interactor;
}

bool setToolOption(Interactor tool, const QString &name, const QVariant &value) {
    if (value.metaType() == QMetaType::fromType<Graphic>())
        return tool_set_graphic_option(tool.id(), name, value.value<Graphic>().id());
    return tool_set_option(tool.id(), name, value);
}

bool onCreated(Interactor tool, const QObject *context, std::function<void(Graphic)> listener) {
    const auto notify = [stage = tool.id().stage, listener = std::move(listener)](std::uint64_t graphic) {
        listener(Graphic({stage, graphic}));
    };
    return tool_on_created(tool.id(), CreationCallback::make(context, notify));
}

bool Graphic::isLocked() const { return graphic_is_locked(id()); }
bool Graphic::setLocked(bool locked) const { return graphic_set_locked(id(), locked); }

QList<Graphic> Selection::graphics() const { return handles<QList<Graphic>>(m_stage, selection_graphics(m_stage)); }
bool Selection::contains(Graphic graphic) const { return selection_contains(m_stage, graphic.id()); }
bool Selection::add(Graphic graphic) const { return selection_include(m_stage, graphic.id(), true); }
bool Selection::remove(Graphic graphic) const { return selection_include(m_stage, graphic.id(), false); }
bool Selection::selectAll(View view, bool wholeGroups) const {
    return selection_select_all(m_stage, view.id(), wholeGroups);
}
bool Selection::deleteGraphics() const { return selection_delete(m_stage); }
Graphic Selection::hovered() const { return Graphic(selection_hovered(m_stage)); }

bool Selection::set(const QList<Graphic> &graphics) const {
    const std::vector<detail::Id> ids = collectIds(graphics);
    return selection_set(m_stage, {ids.data(), ids.size()});
}

bool Selection::onChanged(const QObject *context, std::function<void()> listener) const {
    return listen(m_stage, Topic::Selection, context, std::move(listener));
}

bool Selection::onHoverChanged(const QObject *context, std::function<void()> listener) const {
    return listen(m_stage, Topic::Hover, context, std::move(listener));
}

bool History::canUndo() const { return history_has_step(m_stage, true); }
bool History::canRedo() const { return history_has_step(m_stage, false); }
QString History::undoText() const { return history_text(m_stage, true); }
QString History::redoText() const { return history_text(m_stage, false); }
bool History::isClean() const { return history_is_clean(m_stage); }
bool History::markClean() const { return history_set_clean(m_stage); }
bool History::clear() const { return history_clear(m_stage); }
bool History::closeStep() const { return history_close_step(m_stage); }
int History::undoLimit() const { return history_limit(m_stage); }
bool History::setUndoLimit(int limit) const { return history_set_limit(m_stage, limit); }

bool History::pushCommand(const QString &text, std::function<void()> redo, std::function<void()> undo) const {
    return history_push(m_stage, text, EditingCallback::make(nullptr, std::move(redo)),
                        EditingCallback::make(nullptr, std::move(undo)));
}

bool History::withoutUndo(std::function<void()> edit) const {
    return history_without_undo(m_stage, EditingCallback(nullptr, std::move(edit)));
}

bool History::setUndoStack(QUndoStack *stack) const {
    return history_set_stack(m_stage, stack ? std::make_unique<UndoLink>(stack) : nullptr);
}

bool History::onChanged(const QObject *context, std::function<void()> listener) const {
    return listen(m_stage, Topic::History, context, std::move(listener));
}

bool History::onEditFinished(const QObject *context, std::function<void(const FinishedEdit &)> listener) const {
    const auto notify = [stage = m_stage, listener = std::move(listener)](const QString &text, EditCause cause,
                                                                          GraphicIds added, GraphicIds removed,
                                                                          GraphicIds changed) {
        listener({text, FinishedEdit::Cause(cause), handles<QList<Graphic>>(stage, added),
                  handles<QList<Graphic>>(stage, removed), handles<QList<Graphic>>(stage, changed)});
    };
    return editing_listen_to_edits(m_stage, EditCallback::make(context, notify));
}

Transaction::Transaction(const Stage &stage, const QString &text) : m_id(transaction_begin(stage.id(), text)) {}

bool Transaction::commit() { return transaction_end(std::exchange(m_id, {}), TransactionEnding::Commit); }
bool Transaction::amend() { return transaction_end(std::exchange(m_id, {}), TransactionEnding::Amend); }
bool Transaction::rollBack() { return transaction_end(std::exchange(m_id, {}), TransactionEnding::RollBack); }

} // namespace relais
