#pragma once

#include "platform.h"
#include "rust/cxx.h"

#include <QtCore/QPointer>
#include <QtGui/QUndoStack>

namespace relaisqt {

struct StackEntry;
struct UndoStep;

/// Forwards the signals of a QUndoStack to Rust, and calls to the stack. The stack may be destroyed first.
class UndoLink {
public:
    explicit UndoLink(QUndoStack *stack);

    /// Identifies the stack, also after it has been destroyed.
    std::size_t getKey() const { return m_key; }
    bool isOnThisThread() const { return livesOnThisThread(*m_stack); }

    void push(::rust::Box<UndoStep> step, const QString &text) const;
    void undo() const { call(&QUndoStack::undo); }
    void redo() const { call(&QUndoStack::redo); }
    void setClean() const { call(&QUndoStack::setClean); }
    void resetClean() const { call(&QUndoStack::resetClean); }
    void clear() const { call(&QUndoStack::clear); }
    bool canRedo() const { return call(&QUndoStack::canRedo); }
    int count() const { return call(&QUndoStack::count); }
    int index() const { return call(&QUndoStack::index); }
    int cleanIndex() const { return call(&QUndoStack::cleanIndex); }

    /// `index` must be below count().
    QString getText(int index) const { return m_stack->command(index)->actionText(); }
    /// Adds the commands at `index`, which must be below count(), to `entry`.
    void describe(int index, StackEntry &entry) const;
    /// Runs the queued tasks on the next turn of the event loop, unless a signal of the stack does so earlier.
    void scheduleTasks() const;

private:
    template <class Method> std::invoke_result_t<Method, QUndoStack *> call(Method method) const {
        return m_stack ? (m_stack.data()->*method)() : std::invoke_result_t<Method, QUndoStack *>();
    }

    QPointer<QUndoStack> m_stack;
    std::size_t m_key;
    QObject m_context;
};

} // namespace relaisqt
