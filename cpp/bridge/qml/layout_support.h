#pragma once

#include <relais/layout.h>

#include "variant_json.h"

#include <QtCore/QVariant>
#include <QtGui/QFont>
#include <QtQml/QQmlEngine>
#include <stdexcept>

// What cxx-qt-lib lacks for text, layout and versions.
namespace relaisqt {

using LayoutKind = relais::Layout::Kind;
using LayoutSettings = relais::Layout::Settings;

constexpr double UnitsPerPoint = 4.0 / 3.0;

inline QString fontFamilies(const QFont &font) { return font.families().join(QLatin1String(", ")); }
inline int fontWeight(const QFont &font) { return font.weight(); }

inline double fontSize(const QFont &font) {
    return font.pixelSize() > 0 ? font.pixelSize() : font.pointSizeF() * UnitsPerPoint;
}

inline QFont makeFont(const QString &families, double size, int weight, bool italic) {
    QFont font(families.split(QLatin1String(", ")), -1, weight, italic);
    if (size == qRound(qMin(size, 1e6)))
        font.setPixelSize(qRound(size));
    else
        font.setPointSizeF(size / UnitsPerPoint);
    return font;
}

/// Wraps `value` for storage: an object in it becomes null when it is destroyed.
inline QVariant wrapScriptValue(const QObject &owner, const QVariant &value) {
    QJSEngine *engine = qmlEngine(&owner);
    return engine && !value.isNull() ? QVariant::fromValue(engine->toScriptValue(value)) : value;
}

/// The value as C++ has it, if JavaScript has wrapped it.
inline QVariant unwrapScriptValue(const QVariant &value) { return convertScriptValue(value); }

/// The elements of an array, or else the one value.
inline QVariantList scriptElements(const QVariant &value) {
    const QVariant plain = unwrapScriptValue(value);
    return plain.canConvert<QVariantList>() ? plain.value<QVariantList>() : QVariantList{plain};
}

/// The object in a value. Null for null and undefined, and an error for anything else.
inline QObject *scriptObject(const QVariant &value) {
    if (!value.isNull() && !value.canConvert<QObject *>())
        throw std::runtime_error("a dependency must be an object, and not the value of one of its properties");
    return value.value<QObject *>();
}

} // namespace relaisqt
