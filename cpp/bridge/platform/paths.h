#pragma once

#include <QtCore/QObject>
#include <QtCore/QUrl>

// Converts paths and URLs to the path that QFile opens. The URL of a remote file is returned unchanged.
namespace relaisqt {

QString localPath(const QUrl &url);

/// `file` is a path or an absolute URL.
QString localPath(const QString &file);

/// A relative URL is resolved against the QML file that declares `owner`.
QString resolvePath(const QObject &owner, const QUrl &url);

/// `file` is an absolute path or a URL.
QString resolvePath(const QObject &owner, const QString &file);

} // namespace relaisqt
