#include "platform.h"

#include <QtCore/QFile>
#include <QtCore/QLoggingCategory>
#include <QtQml/QJSEngine>
#include <stdexcept>

namespace relaisqt {

QByteArray readFile(const QString &path, std::size_t limit) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error(path.contains(QLatin1String("://")) ? "only local files and resources can be read"
                                                                     : file.errorString().toStdString());
    const QByteArray bytes = file.read(file.isSequential() ? qint64(limit) : std::min(qint64(limit), file.size()));
    if (file.error() != QFile::NoError)
        throw std::runtime_error(file.errorString().toStdString());
    return bytes;
}

void keepFromGarbageCollection(const QObject &object) {
    QJSEngine::setObjectOwnership(const_cast<QObject *>(&object), QJSEngine::CppOwnership);
}

void logWarning(const QString &message) {
    static const QLoggingCategory category("relais");
    qCWarning(category).noquote() << message;
}

} // namespace relaisqt
