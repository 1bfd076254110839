#pragma once

#include <QtCore/QObject>
#include <QtQml/QJSValue>
#include <memory>

// Garbage collection and destroy() of QML objects.
namespace relaisqt {

/// A garbage collection root. Unlike C++ ownership, it does not make destroy() throw.
struct ScriptReference {
    QJSValue value;
};

/// Prevents the garbage collection of `object`, by referencing the root of its QObject tree. Returns null if `object`
/// belongs to no engine or to the same tree as `referrer`, where the reference would keep the referrer itself alive.
std::unique_ptr<ScriptReference> retainObject(const QObject &object, const QObject &referrer);

bool isInSameTree(const QObject &first, const QObject &second);

/// Whether `object` is the root of a component instance. QML permits destroy() on no other object.
bool isComponentRoot(const QObject &object);

/// All QObject descendants, as variants.
QVariantList getDescendants(const QObject &object);

} // namespace relaisqt
