#pragma once

#include "exceptions.h"

#include <QtCore/QByteArray>
#include <QtCore/QObject>
#include <QtCore/QString>
#include <QtCore/QThread>

namespace relaisqt {

/// At most `limit` bytes of a file or Qt resource. Throws std::runtime_error with the system's reason.
QByteArray readFile(const QString &path, std::size_t limit);

/// Writes to the logging category "relais".
void logWarning(const QString &message);

void keepFromGarbageCollection(const QObject &object);

inline bool livesOnThisThread(const QObject &object) { return object.thread() == QThread::currentThread(); }

inline QObject *parentOf(const QObject &object) { return object.parent(); }

} // namespace relaisqt
