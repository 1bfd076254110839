#pragma once

#include "exceptions.h"

#include <QtCore/QObject>
#include <QtCore/QVariant>

// JavaScript interoperation that cxx-qt does not provide. `owner` is an object that QML created.
namespace relaisqt {

/// The members of a JavaScript object, with functions kept callable.
QVariantMap scriptMembers(const QObject &owner, const QVariant &object);

/// Calls a JavaScript function. Throws std::runtime_error with the message and location of a JavaScript exception.
QVariant callScript(const QObject &owner, const QVariant &function, const QVariantList &arguments);

/// Whether `value` is truthy in JavaScript.
bool isTruthy(const QVariant &value);

/// Logs a warning with the QML file and line that declare `owner`.
void warnAt(const QObject &owner, const QString &message);

} // namespace relaisqt
