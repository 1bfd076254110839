#include "declarations.h"

#include <QtCore/QMetaProperty>
#include <QtQml/QQmlListReference>
#include <string>

namespace relaisqt {

QStringList collectDefinitions(const QObject &interactor, ::rust::Str property) {
    QStringList definitions;
    const QQmlListReference children(const_cast<QObject *>(&interactor), "data");
    for (qsizetype index = 0; index < children.count(); ++index) {
        if (const QObject *child = children.at(index)) {
            definitions += child->property(std::string(property).c_str()).toStringList();
            watchProperty(*child, property, interactor, "reload()");
        }
    }
    return definitions;
}

void watchProperty(const QObject &object, ::rust::Str property, const QObject &watcher, ::rust::Str method) {
    const QMetaObject *type = object.metaObject();
    const QMetaObject *watcherType = watcher.metaObject();
    const QMetaMethod signal = type->property(type->indexOfProperty(std::string(property).c_str())).notifySignal();
    if (signal.isValid())
        QObject::connect(&object, signal, &watcher,
                         watcherType->method(watcherType->indexOfMethod(std::string(method).c_str())),
                         Qt::UniqueConnection);
}

} // namespace relaisqt
