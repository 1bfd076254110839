#pragma once

#include <QtCore/QVariant>
#include <QtQml/QJSValue>

namespace relaisqt {

/// The members of a JavaScript object. Anything else has none.
inline QVariantMap toMap(const QVariant &value) {
    return (value.userType() == qMetaTypeId<QJSValue>() ? value.value<QJSValue>().toVariant() : value).toMap();
}

inline QVariant mapVariant(const QVariantMap &map) { return map; }

} // namespace relaisqt
