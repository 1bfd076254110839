#include "undo_link.h"

#include "relais-qt/src/bridge/undo_stack.cxx.h"

#include <QtCore/QTimer>

#include <typeinfo>

namespace relaisqt {
namespace {

// The redo() that QUndoStack::push calls does nothing, since a step knows that it is in effect.
class StepCommand : public QUndoCommand {
public:
    StepCommand(::rust::Box<UndoStep> step, const QString &text) : QUndoCommand(text), m_step(std::move(step)) {}

    const UndoStep &getStep() const { return *m_step; }
    void undo() override { apply(true); }
    void redo() override { apply(false); }

private:
    // QUndoStack deletes a command that is obsolete after it has run.
    void apply(bool isUndo) {
        setObsolete(is_step_obsolete(*m_step));
        apply_step(*m_step, isUndo);
    }

    ::rust::Box<UndoStep> m_step;
};

void describeCommand(const QUndoCommand &command, StackEntry &entry) {
    const bool isMacro = typeid(command) == typeid(QUndoCommand) && command.childCount() > 0;
    if (const auto *step = dynamic_cast<const StepCommand *>(&command))
        add_entry_step(entry, step->getStep());
    else if (!isMacro)
        add_entry_app_command(entry);
    for (int index = 0; index < command.childCount(); ++index)
        describeCommand(*command.child(index), entry);
}

} // namespace

UndoLink::UndoLink(QUndoStack *stack) : m_stack(stack), m_key(reinterpret_cast<std::size_t>(stack)) {
    QObject::connect(stack, &QUndoStack::indexChanged, &m_context, [key = m_key] { handle_stack_index_changed(key); });
    QObject::connect(stack, &QUndoStack::cleanChanged, &m_context, [key = m_key] { handle_stack_clean_changed(key); });
    QObject::connect(stack, &QObject::destroyed, &m_context, [key = m_key] { handle_stack_destroyed(key); });
}

void UndoLink::push(::rust::Box<UndoStep> step, const QString &text) const {
    if (m_stack)
        m_stack->push(new StepCommand(std::move(step), text));
}

void UndoLink::describe(int index, StackEntry &entry) const { describeCommand(*m_stack->command(index), entry); }

void UndoLink::scheduleTasks() const {
    QTimer::singleShot(0, &m_context, [key = m_key] { run_stack_tasks(key); });
}

} // namespace relaisqt
