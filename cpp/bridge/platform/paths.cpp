#include "paths.h"

#include <QtCore/QDir>
#include <QtCore/QRegularExpression>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlFile>

namespace relaisqt {
namespace {

/// False for "C:/a.json" and "noon:1.json".
bool hasScheme(const QString &file) {
    const QRegularExpression scheme(QStringLiteral("^(file:|qrc:|[a-z][a-z0-9+.-]+://)"),
                                    QRegularExpression::CaseInsensitiveOption);
    return file.contains(u':') && file.contains(scheme);
}

/// QUrl decodes no escapes at all if one "%" does not start a valid escape.
QString escapeUnencodedPercents(QString url) {
    return url.replace(QRegularExpression(QStringLiteral("%(?![[:xdigit:]]{2})")), QStringLiteral("%25"));
}

/// A file has no query and no fragment, so "?" and "#" are part of its name.
QUrl parseFileUrl(const QString &url) {
    QString text = escapeUnencodedPercents(url);
    text.replace(u'#', QLatin1String("%23")).replace(u'?', QLatin1String("%3F"));
    const bool looksLikeScheme = !hasScheme(text) && text.section(u'/', 0, 0).contains(u':');
    return QUrl(looksLikeScheme ? QLatin1String("./") + text : text);
}

/// The text that `url` was parsed from. QUrl treats a resource path as invalid, and a drive letter as a scheme.
QString toOriginalText(const QUrl &url) {
    if (url.isValid() || url.isEmpty())
        return url.toString();
    QUrl validUrl = url;
    validUrl.setPath(u'/' + url.path());
    return validUrl.toString().mid(1);
}

QString toPath(const QUrl &url) {
    const QString path = url.isRelative() ? url.path() : QQmlFile::urlToLocalFileOrQrc(url);
    return path.isEmpty() ? url.toString() : path;
}

QString resolve(const QQmlContext *context, const QString &url) {
    if (!hasScheme(url) && QDir::isAbsolutePath(url))
        return QUrl::fromPercentEncoding(escapeUnencodedPercents(url).toUtf8());
    return toPath(context ? context->resolvedUrl(parseFileUrl(url)) : parseFileUrl(url));
}

} // namespace

QString localPath(const QUrl &url) { return resolve(nullptr, toOriginalText(url)); }

QString localPath(const QString &file) { return hasScheme(file) ? resolve(nullptr, file) : file; }

QString resolvePath(const QObject &owner, const QUrl &url) { return resolve(qmlContext(&owner), toOriginalText(url)); }

QString resolvePath(const QObject &owner, const QString &file) {
    return QDir::isAbsolutePath(file) ? file : resolve(qmlContext(&owner), file);
}

} // namespace relaisqt
