#pragma once

#include <relais/legacy_event.h>
#include <relais/view.h>

#include <QtCore/QStringList>

namespace relais {

class LegacyMachine;

/// A replacement for the GlobalInteraction of MITK 2013, with its event mapper and its machine factory.
///
/// It belongs to the thread that created it. A call that fails returns false and logs the error; see lastError().
class RELAIS_EXPORT GlobalInteraction {
public:
    enum NotificationPolicy {
        /// Every listener receives every event.
        InformMultiple,
        /// Only the most relevant listener receives an event, if its relevance is above 0.5.
        InformOne,
    };

    GlobalInteraction();
    ~GlobalInteraction();
    Q_DISABLE_COPY_MOVE(GlobalInteraction)

    /// The singleton that legacy code accesses through GetInstance().
    static GlobalInteraction &instance();

    /// Adds the events and machines of a StateMachine.xml or a bare fragment. The path may be a Qt resource.
    bool load(const QString &path);
    bool loadString(const QString &xml);
    /// The warnings for the files loaded so far, each with its file and line.
    QStringList warnings() const;

    /// Listeners receive an event before the interactors, and cannot consume it. The caller keeps ownership of
    /// `machine`.
    bool addListener(LegacyMachine &machine);
    bool removeListener(LegacyMachine &machine);
    /// The selected interactors get an event first; if none takes it, all are called by relevance until one does.
    bool addInteractor(LegacyMachine &machine);
    bool removeInteractor(LegacyMachine &machine);

    NotificationPolicy notificationPolicy() const;
    bool setNotificationPolicy(NotificationPolicy policy);

    /// The view that was last pressed in, whichever side took the press.
    View focus() const;
    bool setFocus(View view);
    bool onFocusChanged(const QObject *context, std::function<void()> changed);
    bool onFocusChanged(std::function<void()> changed) { return onFocusChanged(nullptr, std::move(changed)); }

    /// The ID that the event table gives an event, or -1.
    int eventId(const LegacyEvent &event) const;
    /// Finds the ID of an event and delivers it. Returns whether a listener or an interactor took it.
    bool mapEvent(const LegacyEvent &event);
    /// Delivers an event that has its ID. Returns whether a listener or an interactor took it.
    bool handleEvent(const LegacyStateEvent &event);

    quint64 key() const { return m_key; }

private:
    quint64 m_key;
};

/// The base class of a legacy tool, which MITK 2013 calls a StateMachine or an Interactor.
///
/// Its overrides may call anything, throw, open a dialog or delete the tool. Destroying it unregisters it.
class RELAIS_EXPORT LegacyMachine {
public:
    /// Starts a machine that `global` has loaded. If there is none of that name, the cause is logged.
    LegacyMachine(GlobalInteraction &global, const QString &machineName);
    /// For a tool without legacy XML, which only provides actions to a pattern through adapt().
    explicit LegacyMachine(const QString &toolName);
    virtual ~LegacyMachine();
    Q_DISABLE_COPY_MOVE(LegacyMachine)

    bool isValid() const;

    /// The name under which the tool is reported, replaced and rolled back. By default it is the machine's.
    QString toolName() const;
    bool setToolName(const QString &name);

    /// The ID of the current state, or -1 if the tool has no legacy XML.
    int stateId() const;
    QString stateName() const;
    /// Returns to the start state. No action runs.
    bool reset();

    /// The flag that action 1101 sets and action 1100 clears.
    bool isSelected() const;
    bool setSelected(bool selected);

    /// Takes the transition for `event` synchronously. Call it from executeAction to leave a guard state.
    /// Returns false if there is no transition, or if an action returned false or threw.
    bool handleEvent(const LegacyStateEvent &event);

    /// Makes executeAction run every action of a converted pattern that has no callback of its own. The interactor
    /// takes the tool's name, and the two share their state.
    bool adapt(Interactor interactor);

    quint64 key() const { return m_key; }

protected:
    /// Runs an action. False makes the event count as unhandled, though the remaining actions still run.
    virtual bool executeAction(int id, const LegacyStateEvent &event);
    /// The relevance from 0 to 1. By default it is 0.5 if the current state has a transition for the event, or else 0.
    virtual float canHandleEvent(const LegacyStateEvent &event) const;

private:
    explicit LegacyMachine(quint64 key);

    quint64 m_key;
};

} // namespace relais
