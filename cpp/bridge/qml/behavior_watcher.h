#pragma once

#include <QtCore/QMetaProperty>
#include <QtCore/QObject>
#include <QtCore/QPointer>
#include <QtCore/QVariant>

namespace relaisqt {

/// Observes one QML `Behavior`, which intercepts writes to a property and animates towards the written value.
class BehaviorWatcher : public QObject {
    Q_OBJECT

public:
    /// Creates a watcher for each Behavior on a built-in property of `owner` or of its attached objects.
    static void watchBehaviors(const QObject &owner);

    bool isRunning() const;
    /// Writes the target value and lets the animation continue. Returns false if the property already has that value.
    bool applyTarget();
    /// Reverts applyTarget(), unless the property has been written since.
    void restoreAnimatedValue();
    /// Stops the animation and writes the target value.
    void finish();

private Q_SLOTS:
    void handleTargetChanged();
    void handleRunningChanged(bool isRunning);

private:
    BehaviorWatcher(QObject *behavior, QObject *animation, QObject *object, QMetaProperty property, QString component);

    QVariant getTargetPropertyValue() const;
    void writeWithoutBehavior(QVariant value) const;

    QPointer<QObject> m_animation;
    QPointer<QObject> m_object;
    QMetaProperty m_property;
    /// The animated member of a value type, such as "x" in `followOffset.x`. Empty for a whole property.
    QString m_component;
    QVariant m_target;
    /// The property's values before and after applyTarget(). Invalid while the target is not applied.
    QVariant m_animatedValue, m_appliedValue;
    bool m_isFinishing = false;
};

/// A weak pointer for Rust. Calls on a destroyed watcher do nothing.
struct BehaviorHandle {
    QPointer<BehaviorWatcher> watcher;

    bool isRunning() const { return watcher && watcher->isRunning(); }
    bool applyTarget() const { return watcher && watcher->applyTarget(); }
    void restoreAnimatedValue() const {
        if (watcher)
            watcher->restoreAnimatedValue();
    }
    void finish() const {
        if (watcher)
            watcher->finish();
    }
};

inline void watchBehaviors(const QObject &owner) { BehaviorWatcher::watchBehaviors(owner); }

} // namespace relaisqt
