#pragma once

#include <relais/event.h>
#include <relais/handle.h>
#include <relais/pattern.h>
#include <relais/registration.h>

#include <functional>

namespace relais {

/// A running state machine, on a node or among a view's tools.
///
/// Callbacks may call anything, throw, open a dialog, or delete their own node, view or stage. One with a context
/// object is no longer called once that object is destroyed. A later callback replaces an earlier one of that name.
class RELAIS_EXPORT Interactor : public Handle<Interactor> {
public:
    using Handle::Handle;
    using Action = std::function<void(const Event &)>;
    using Condition = std::function<bool(const Event &)>;

    bool isValid() const;
    /// The name used in explanations and to disable it by name. Defaults to its node's name, or else its pattern's.
    QString name() const;
    bool setName(const QString &name) const;
    /// Null for a view's tool.
    Node node() const;

    /// The name of the current state, as the pattern spells it.
    QString state() const;
    /// Goes to a state with no transition and no actions.
    bool setState(const QString &state) const;
    /// Cancels its gesture or grab, and returns to the start state.
    bool reset() const;

    /// Cancels the active gesture and switches to `pattern`. The callbacks stay bound.
    bool setPattern(const Pattern &pattern) const;
    bool setConfig(const Config &config) const;
    /// Pushes `config` onto the config stack.
    bool addConfig(const Config &config) const;
    /// Pushes `config` until the result is destroyed. Both changes are deferred to the end of an active gesture.
    [[nodiscard]] Registration rebind(const Config &config) const;

    /// The value from setProperty(), or else the config's <param>.
    QString property(const QString &name) const;
    bool setProperty(const QString &name, const QString &value) const;

    /// A disabled interactor counts as hidden in every view.
    bool isEnabled() const;
    bool setEnabled(bool enabled) const;
    /// Its layer among a view's tools. On a node it has the node's.
    int layer() const;
    bool setLayer(int layer) const;
    /// Whether it is offered other fingers and views during a gesture.
    bool isMultiPointer() const;
    bool setMultiPointer(bool multiPointer) const;

    bool onAction(const QString &name, const QObject *context, Action action) const;
    bool onAction(const QString &name, Action action) const { return onAction(name, nullptr, std::move(action)); }

    /// `action` receives the actions that have no callback. Event::name() identifies them.
    bool onAnyAction(const QObject *context, Action action) const;
    bool onAnyAction(Action action) const { return onAnyAction(nullptr, std::move(action)); }

    bool onCondition(const QString &name, const QObject *context, Condition condition) const;
    bool onCondition(const QString &name, Condition condition) const {
        return onCondition(name, nullptr, std::move(condition));
    }

    /// `listener` receives the name of each new state, before the transition's actions run.
    bool onStateChanged(const QObject *context, std::function<void(const QString &)> listener) const;
    bool onStateChanged(std::function<void(const QString &)> listener) const {
        return onStateChanged(nullptr, std::move(listener));
    }

    /// Offers `event` to only this interactor, synchronously, even from its own action. Returns whether it was taken.
    bool feed(const Event &event) const;

    /// Removes the interactor from its node or view, and cancels its active gesture.
    bool remove() const;
};

} // namespace relais
