#include "qml_object.h"

#include "behavior_watcher.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QMetaProperty>
#include <QtCore/QVarLengthArray>
#include <QtQml/QJSValue>
#include <cstring>

namespace relaisqt {

QQmlListProperty<QObject> objectListProperty(QObject *owner, ObjectList &objects, ObjectList::Edited edited) {
    using Property = QQmlListProperty<QObject>;
    static const auto listOf = [](Property *property) { return static_cast<ObjectList *>(property->data); };
    const auto append = [](Property *property, QObject *object) {
        listOf(property)->append(object);
        listOf(property)->edited(property->object, object);
    };
    const auto clear = [](Property *property) {
        listOf(property)->clear();
        listOf(property)->edited(property->object, nullptr);
    };
    const auto count = [](Property *property) { return listOf(property)->size(); };
    const auto at = [](Property *property, qsizetype index) { return listOf(property)->at(index).data(); };
    objects.edited = edited;
    return {owner, &objects, append, count, at, clear};
}

QQmlListProperty<QObject> QmlObject::data() {
    return objectListProperty(this, m_data, [](QObject *owner, QObject *child) {
        if (child)
            static_cast<QmlObject *>(owner)->childDeclared(child);
    });
}

void QmlObject::componentComplete() { watchBehaviors(*this); }

bool QmlObject::isBuiltInType(const QMetaObject *type) {
    return std::strncmp(type->className(), "relaisqt::", 10) == 0 && !std::strstr(type->className(), "_QML");
}

void QmlObject::cancelDeletion() const {
    QCoreApplication::removePostedEvents(const_cast<QmlObject *>(this), QEvent::DeferredDelete);
    d_ptr->deleteLaterCalled = false;
}

void QmlObject::notifyChangedProperties(const QObject &object, QVariantList &notifiedValues) {
    // QVariant never compares two JavaScript values as equal.
    const auto isSame = [](const QVariant &a, const QVariant &b) {
        const bool areScript = a.metaType() == QMetaType::fromType<QJSValue>() && a.metaType() == b.metaType();
        return areScript ? a.value<QJSValue>().strictlyEquals(b.value<QJSValue>()) : a == b;
    };
    // Comparing a large selection is expensive, so the stage emits that signal explicitly.
    const auto isDiffed = [](const QMetaProperty &property) { return std::strcmp(property.name(), "selection") != 0; };
    QVarLengthArray<QMetaMethod, 16> changed;
    qsizetype slot = 0;
    for (const QMetaObject *type = object.metaObject(); type; type = type->superClass()) {
        // Properties that Qt or a QML file declares notify by themselves.
        if (!isBuiltInType(type))
            continue;
        for (int index = type->propertyOffset(); index < type->propertyCount(); ++index) {
            const QMetaProperty property = type->property(index);
            if (!property.hasNotifySignal() || !isDiffed(property))
                continue;
            QVariant value = property.read(&object);
            if (slot == notifiedValues.size())
                notifiedValues.append(value);
            else if (!isSame(std::exchange(notifiedValues[slot], value), value))
                changed.append(property.notifySignal());
            ++slot;
        }
    }
    const QPointer<QObject> alive = const_cast<QObject *>(&object);
    for (const QMetaMethod &signal : changed)
        if (alive)
            signal.invoke(alive, Qt::DirectConnection);
}

} // namespace relaisqt
