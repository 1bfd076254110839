#pragma once

#include "rust/cxx.h"

#include <QtCore/QPointer>
#include <QtCore/QStringList>
#include <memory>

// Support for the patterns, configs and event classes that are declared inside a QML Interactor.
namespace relaisqt {

/// Collects `property` from the children of `interactor`, which reloads whenever one of the values changes.
QStringList collectDefinitions(const QObject &interactor, ::rust::Str property);

/// Calls a method of `watcher` whenever a property of `object` changes, if it has that property.
void watchProperty(const QObject &object, ::rust::Str property, const QObject &watcher, ::rust::Str method);

struct ObjectPointer {
    QPointer<QObject> object;
    QObject *get() const { return object; }
};

inline std::unique_ptr<ObjectPointer> makeObjectPointer(const QObject &object) {
    return std::make_unique<ObjectPointer>(ObjectPointer{const_cast<QObject *>(&object)});
}

} // namespace relaisqt
