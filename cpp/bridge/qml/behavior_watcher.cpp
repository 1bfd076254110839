#include "behavior_watcher.h"

#include "qml_object.h"
#include "relais-qt/src/bridge/support.cxxqt.h"

#include <QtCore/QScopedValueRollback>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlProperty>

namespace relaisqt {

void BehaviorWatcher::watchBehaviors(const QObject &owner) {
    const QObjectList children = owner.children();
    for (QObject *child : children) {
        if (child->inherits("relaisqt::QmlCell"))
            watchBehaviors(*child);
        if (!child->inherits("QQuickBehavior"))
            continue;
        const auto target = child->property("targetProperty").value<QQmlProperty>();
        if (!target.isProperty())
            continue;
        const QMetaProperty property = target.object()->metaObject()->property(target.index());
        if (!QmlObject::isBuiltInType(property.enclosingMetaObject()))
            continue;
        // Qt would otherwise create the animation at the first write.
        qmlExecuteDeferred(child);
        if (auto *animation = child->property("animation").value<QObject *>())
            new BehaviorWatcher(child, animation, target.object(), property, target.name().section(u'.', 1));
    }
}

BehaviorWatcher::BehaviorWatcher(QObject *behavior, QObject *animation, QObject *object, QMetaProperty property,
                                 QString component)
    : QObject(behavior), m_animation(animation), m_object(object), m_property(property),
      m_component(std::move(component)) {
    // Both classes are private to Qt. The first signal is not emitted if the previous target is written again, and
    // the second is not emitted if a running animation gets a new target.
    connect(behavior, SIGNAL(targetValueChanged()), this, SLOT(handleTargetChanged()));
    connect(animation, SIGNAL(runningChanged(bool)), this, SLOT(handleRunningChanged(bool)));
}

void BehaviorWatcher::handleTargetChanged() {
    if (m_isFinishing || !m_object)
        return;
    registerBehavior(m_object, std::size_t(this), std::make_unique<BehaviorHandle>(BehaviorHandle{this}));
    // The Behavior reads its start value next.
    restoreAnimatedValue();
    m_target = parent()->property("targetValue");
}

void BehaviorWatcher::handleRunningChanged(bool isRunning) {
    m_animatedValue.clear();
    if (isRunning)
        handleTargetChanged();
}

bool BehaviorWatcher::isRunning() const { return m_object && m_animation && m_animation->property("running").toBool(); }

bool BehaviorWatcher::applyTarget() {
    if (!isRunning())
        return false;
    const QVariant previous = m_property.read(m_object);
    writeWithoutBehavior(getTargetPropertyValue());
    const QVariant applied = m_property.read(m_object);
    if (applied == previous)
        return false;
    m_animatedValue = previous;
    m_appliedValue = applied;
    return true;
}

void BehaviorWatcher::restoreAnimatedValue() {
    const QVariant animatedValue = std::exchange(m_animatedValue, {});
    if (animatedValue.isValid() && isRunning() && m_property.read(m_object) == m_appliedValue)
        writeWithoutBehavior(animatedValue);
}

void BehaviorWatcher::finish() {
    if (!isRunning())
        return;
    // The animation of a Behavior rejects stop(). A write through the disabled Behavior stops it, provided that the
    // write changes the animated component.
    restoreAnimatedValue();
    const QScopedValueRollback isFinishing(m_isFinishing, true);
    const QVariant wasEnabled = parent()->property("enabled");
    parent()->setProperty("enabled", false);
    m_property.write(m_object, getTargetPropertyValue());
    parent()->setProperty("enabled", wasEnabled);
}

QVariant BehaviorWatcher::getTargetPropertyValue() const {
    QJSEngine *engine = qmlEngine(parent());
    if (m_component.isEmpty() || !engine)
        return m_target;
    QJSValue value = engine->toScriptValue(m_property.read(m_object));
    value.setProperty(m_component, engine->toScriptValue(m_target));
    return value.toVariant();
}

void BehaviorWatcher::writeWithoutBehavior(QVariant value) const {
    if (!value.convert(m_property.metaType()))
        return;
    // Behaviors intercept writes in the dynamic meta-object, which a direct call of qt_metacall skips.
    void *arguments[] = {value.data()};
    m_object->qt_metacall(QMetaObject::WriteProperty, m_property.propertyIndex(), arguments);
}

} // namespace relaisqt
