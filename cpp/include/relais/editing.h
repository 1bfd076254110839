#pragma once

#include <relais/stage.h>
#include <relais/tool.h>

#include <QtCore/QVariantMap>

class QUndoStack;

namespace relais {

/// Sets an option of a built-in tool, such as "grid" or "fill", to a number, a bool, a string, a QColor or a Graphic.
/// Fails if `tool` has no option `name`, or if `value` has the wrong type or range.
RELAIS_EXPORT bool setToolOption(Interactor tool, const QString &name, const QVariant &value);

/// Calls `listener` with each shape that a drawing tool completes. What it edits is part of the same undo step.
RELAIS_EXPORT bool onCreated(Interactor tool, const QObject *context, std::function<void(Graphic)> listener);
inline bool onCreated(Interactor tool, std::function<void(Graphic)> listener) {
    return onCreated(tool, nullptr, std::move(listener));
}

/// The selection of a stage, shared by its views. Listeners last until their context object or the stage is destroyed.
class RELAIS_EXPORT Selection {
public:
    explicit Selection(const Stage &stage) : m_stage(stage.id()) {}

    /// In selection order. A graphic that is removed from the scene is deselected.
    QList<Graphic> graphics() const;
    bool contains(Graphic graphic) const;
    bool set(const QList<Graphic> &graphics) const;
    bool add(Graphic graphic) const;
    bool remove(Graphic graphic) const;
    bool clear() const { return set({}); }
    /// Selects the unlocked graphics that `view` shows: the outermost groups if `wholeGroups`, or else their shapes.
    bool selectAll(View view, bool wholeGroups = true) const;
    /// Deletes the selected graphics that are not locked, as one undo step. False if there are none.
    bool deleteGraphics() const;

    /// The graphic that a tool last picked under the pointer, or null.
    Graphic hovered() const;

    /// These listeners are called at most once per frame.
    bool onChanged(const QObject *context, std::function<void()> listener) const;
    bool onChanged(std::function<void()> listener) const { return onChanged(nullptr, std::move(listener)); }
    bool onHoverChanged(const QObject *context, std::function<void()> listener) const;
    bool onHoverChanged(std::function<void()> listener) const { return onHoverChanged(nullptr, std::move(listener)); }

private:
    detail::Id m_stage;
};

/// The graphics that an undo step has just edited. Arrows and labels that only followed a target are not listed.
struct FinishedEdit {
    enum Cause { Edit, Undo, Redo };

    QString text;
    Cause cause = Edit;
    QList<Graphic> added, removed, changed;
};

/// A stage's undo history. Listeners last until their context object or the stage is destroyed.
class RELAIS_EXPORT History {
public:
    explicit History(const Stage &stage) : m_stage(stage.id()) {}

    bool canUndo() const;
    bool canRedo() const;
    QString undoText() const;
    QString redoText() const;

    /// Whether a save would write what was last saved or loaded, or what the stage held at markClean().
    bool isClean() const;
    bool markClean() const;
    /// Cancels every gesture and discards every step. A modified stage stays modified.
    bool clear() const;
    /// Makes the next Transaction::amend() start a new step.
    bool closeStep() const;
    /// The maximum number of steps: 1,000 by default, and 0 for no limit.
    int undoLimit() const;
    bool setUndoLimit(int limit) const;

    /// Calls `redo`, and makes the pair a step, or a part of the gesture or transaction under way. If `redo` throws,
    /// nothing is recorded.
    bool pushCommand(const QString &text, std::function<void()> redo, std::function<void()> undo) const;
    /// Calls `edit` so that no gesture or transaction records what it does, and so that isClean() ignores it.
    bool withoutUndo(std::function<void()> edit) const;

    /// Pushes all future steps onto `stack`, among its other commands. Stage::undo(), redo() and the texts then refer
    /// to that stack. With null, or once the stack is destroyed, the stage keeps its own steps again.
    bool setUndoStack(QUndoStack *stack) const;

    /// Called once in a frame, when any of the values above but the limit has changed.
    bool onChanged(const QObject *context, std::function<void()> listener) const;
    bool onChanged(std::function<void()> listener) const { return onChanged(nullptr, std::move(listener)); }
    /// Called synchronously after each step, undo and redo.
    bool onEditFinished(const QObject *context, std::function<void(const FinishedEdit &)> listener) const;
    bool onEditFinished(std::function<void(const FinishedEdit &)> listener) const {
        return onEditFinished(nullptr, std::move(listener));
    }

private:
    detail::Id m_stage;
};

/// Gathers edits into one undo step. Without commit(), its destructor rolls them back. Transactions nest.
class RELAIS_EXPORT Transaction {
public:
    Transaction(const Stage &stage, const QString &text);
    ~Transaction() { rollBack(); }
    Q_DISABLE_COPY_MOVE(Transaction)

    /// Makes the edits one step. If they change nothing, there is no step.
    bool commit();
    /// As commit(), but merges the edits into the latest step if that has the same text. An undo, a save and
    /// History::closeStep() each end the merging.
    bool amend();
    bool rollBack();

private:
    detail::Id m_id;
};

} // namespace relais
