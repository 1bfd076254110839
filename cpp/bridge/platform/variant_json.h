#pragma once

#include <QtCore/QVariant>

// The JSON that a stage file stores for a node property of a Qt type.
namespace relaisqt {

/// Converts a QJSValue to maps, lists and plain values, and returns any other `value` unchanged. A QJSValue that is
/// cyclic or nested too deeply, or that contains an object whose content the conversion would drop, stays a QJSValue.
QVariant convertScriptValue(const QVariant &value);

/// Returns an empty string unless variantFromJson restores both the type and the value of `value`.
QString variantToJson(const QVariant &value);

/// Returns an invalid QVariant if `json` has a form that variantToJson does not write.
QVariant variantFromJson(const QString &json);

} // namespace relaisqt
