// A QVariantList is a JSON array. Any other value that JSON lacks is an object with one member, whose key is a tag.
//
// A scalar has up to two forms: a readable one, and its QDataStream bytes. The encoder decodes each in turn and writes
// the first that restores the value exactly, so no special case of a Qt type can be lost unnoticed.
#include "variant_json.h"

#include <QtCore/QDataStream>
#include <QtCore/QDateTime>
#include <QtCore/QJsonArray>
#include <QtCore/QJsonDocument>
#include <QtCore/QJsonObject>
#include <QtCore/QRectF>
#include <QtCore/QTimeZone>
#include <QtCore/QUrl>
#include <QtGui/QColor>
#include <QtQml/QJSValue>
#include <QtQml/QJSValueIterator>
#include <algorithm>
#include <cmath>
#include <optional>

namespace relaisqt {
namespace {

/// Bounds the recursion. relais-files applies the same limit to the JSON.
constexpr int maxDepth = 100;
/// Part of the file format.
constexpr auto streamVersion = QDataStream::Qt_6_4;

/// The numeric types whose tag is the name of the type, and whose content is the number as a string.
constexpr QMetaType::Type numberTypes[] = {
    QMetaType::Double, QMetaType::Float, QMetaType::UInt,  QMetaType::LongLong, QMetaType::ULongLong,
    QMetaType::Long,   QMetaType::ULong, QMetaType::Short, QMetaType::UShort,
};

/// The other scalar types. None has a stream operator that allocates more than its input justifies.
constexpr QMetaType::Type otherScalarTypes[] = {
    QMetaType::Bool,       QMetaType::Int,         QMetaType::Char,       QMetaType::SChar,     QMetaType::UChar,
    QMetaType::QChar,      QMetaType::QString,     QMetaType::QByteArray, QMetaType::QUrl,      QMetaType::QUuid,
    QMetaType::QDate,      QMetaType::QTime,       QMetaType::QDateTime,  QMetaType::QColor,    QMetaType::QPoint,
    QMetaType::QPointF,    QMetaType::QSize,       QMetaType::QSizeF,     QMetaType::QRect,     QMetaType::QRectF,
    QMetaType::QLine,      QMetaType::QLineF,      QMetaType::QVector2D,  QMetaType::QVector3D, QMetaType::QVector4D,
    QMetaType::QTransform, QMetaType::QQuaternion, QMetaType::QMatrix4x4,
};

template <class Types> bool contains(const Types &types, QMetaType type) {
    return std::find(std::begin(types), std::end(types), type.id()) != std::end(types);
}

bool isScalar(QMetaType type) { return contains(numberTypes, type) || contains(otherScalarTypes, type); }

// A QJsonDocument holds only arrays and objects, so these two wrap the value in an array.
QByteArray printJson(const QJsonValue &json) {
    QJsonArray wrapper;
    wrapper.append(json);
    return QJsonDocument(wrapper).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

QJsonValue parseJson(const QByteArray &text) { return QJsonDocument::fromJson('[' + text + ']')[0]; }

QJsonValue makeTagged(const char *tag, const QJsonValue &content) { return QJsonObject{{QLatin1String(tag), content}}; }

QString toBase64(const QByteArray &bytes) { return QString::fromLatin1(bytes.toBase64()); }

QByteArray fromBase64(const QJsonValue &json) { return QByteArray::fromBase64(json.toString().toLatin1()); }

QByteArray serializeScalar(const QVariant &scalar) {
    QByteArray bytes;
    QDataStream stream(&bytes, QDataStream::WriteOnly);
    stream.setVersion(streamVersion);
    scalar.metaType().save(stream, scalar.constData());
    return bytes;
}

std::optional<QVariant> deserializeScalar(QMetaType type, const QByteArray &bytes) {
    if (!isScalar(type))
        return {};
    QVariant scalar(type);
    QDataStream stream(bytes);
    stream.setVersion(streamVersion);
    if (!type.load(stream, scalar.data()) || stream.status() != QDataStream::Ok)
        return {};
    return scalar;
}

/// Stricter than operator==, which converts numbers, compares points fuzzily and ignores time zones.
bool isIdentical(const QVariant &restored, const QVariant &original) {
    if (restored.metaType() != original.metaType())
        return false;
    if (original.typeId() == QMetaType::QString || original.typeId() == QMetaType::QByteArray)
        return restored == original;
    const bool hasNaN = original != QVariant(original.metaType(), original.constData());
    return (hasNaN || restored == original) && serializeScalar(restored) == serializeScalar(original);
}

QJsonValue encodeDateTime(const QDateTime &dateTime) {
    // The instant is stored, since the local time zone may differ when the file is loaded.
    const QString milliseconds = QString::number(dateTime.toMSecsSinceEpoch());
    if (dateTime.timeSpec() == Qt::LocalTime)
        return makeTagged("localDateTime", milliseconds);
    if (dateTime.timeSpec() == Qt::TimeZone)
        return makeTagged("zonedDateTime", QJsonArray{milliseconds, QString::fromUtf8(dateTime.timeZone().id())});
    return makeTagged("dateTime", dateTime.toString(Qt::ISODateWithMs));
}

/// The readable form, which may be lossy. Null for a type that has none.
QJsonValue encodeReadable(const QVariant &scalar) {
    switch (scalar.typeId()) {
    case QMetaType::Bool:
    case QMetaType::Int:
    case QMetaType::QString:
        return QJsonValue::fromVariant(scalar);
    case QMetaType::QColor:
        return makeTagged("color", scalar.value<QColor>().name(QColor::HexArgb));
    case QMetaType::QPoint:
    case QMetaType::QPointF: {
        const QPointF point = scalar.toPointF();
        return makeTagged(scalar.typeId() == QMetaType::QPoint ? "intPoint" : "point",
                          QJsonArray{point.x(), point.y()});
    }
    case QMetaType::QSize:
    case QMetaType::QSizeF: {
        const QSizeF size = scalar.toSizeF();
        return makeTagged(scalar.typeId() == QMetaType::QSize ? "intSize" : "size",
                          QJsonArray{size.width(), size.height()});
    }
    case QMetaType::QRect:
    case QMetaType::QRectF: {
        const QRectF rect = scalar.toRectF();
        return makeTagged(scalar.typeId() == QMetaType::QRect ? "intRect" : "rect",
                          QJsonArray{rect.x(), rect.y(), rect.width(), rect.height()});
    }
    case QMetaType::QUrl:
        return makeTagged("url", scalar.toUrl().toString());
    case QMetaType::QDate:
        return makeTagged("date", scalar.toDate().toString(Qt::ISODate));
    case QMetaType::QDateTime:
        return encodeDateTime(scalar.toDateTime());
    case QMetaType::QByteArray:
        return makeTagged("bytes", toBase64(scalar.toByteArray()));
    }
    if (scalar.typeId() == QMetaType::Double && qIsFinite(scalar.toDouble()) &&
        scalar.toDouble() != std::trunc(scalar.toDouble()))
        return scalar.toDouble();
    return contains(numberTypes, scalar.metaType()) ? makeTagged(scalar.typeName(), scalar.toString()) : QJsonValue();
}

std::optional<QVariant> decodeTaggedScalar(const QString &tag, const QJsonValue &content) {
    const QString text = content.toString();
    const auto getReal = [&](int index) { return content[index].toDouble(); };
    const auto getInt = [&](int index) { return content[index].toInt(); };
    if (tag == u"color")
        return QVariant(QColor(text));
    if (tag == u"point")
        return QPointF(getReal(0), getReal(1));
    if (tag == u"intPoint")
        return QPoint(getInt(0), getInt(1));
    if (tag == u"size")
        return QSizeF(getReal(0), getReal(1));
    if (tag == u"intSize")
        return QSize(getInt(0), getInt(1));
    if (tag == u"rect")
        return QRectF(getReal(0), getReal(1), getReal(2), getReal(3));
    if (tag == u"intRect")
        return QRect(getInt(0), getInt(1), getInt(2), getInt(3));
    if (tag == u"url")
        return QUrl(text);
    if (tag == u"bytes")
        return fromBase64(content);
    if (tag == u"date")
        return QDate::fromString(text, Qt::ISODate);
    if (tag == u"dateTime")
        return QDateTime::fromString(text, Qt::ISODate);
    if (tag == u"localDateTime")
        return QDateTime::fromMSecsSinceEpoch(text.toLongLong());
    if (tag == u"zonedDateTime") {
        const QTimeZone zone(content[1].toString().toUtf8());
        if (!zone.isValid())
            return {};
        return QDateTime::fromMSecsSinceEpoch(content[0].toString().toLongLong(), zone);
    }
    if (tag == u"binary")
        return deserializeScalar(QMetaType::fromName(content[0].toString().toUtf8()), fromBase64(content[1]));
    const QMetaType type = QMetaType::fromName(tag.toUtf8());
    if (QVariant number(text); contains(numberTypes, type) && number.convert(type))
        return number;
    return {};
}

std::optional<QVariant> decodeValue(const QJsonValue &json);

std::optional<QVariant> decodeList(const QJsonArray &array) {
    QVariantList list;
    for (const QJsonValue element : array) {
        const std::optional<QVariant> value = decodeValue(element);
        if (!value)
            return {};
        list.append(*value);
    }
    return QVariant(list);
}

template <class Map> std::optional<QVariant> decodeMap(const QJsonObject &object) {
    Map map;
    for (auto member = object.begin(); member != object.end(); ++member) {
        const std::optional<QVariant> value = decodeValue(member.value());
        if (!value)
            return {};
        map.insert(member.key(), *value);
    }
    return QVariant(map);
}

// The reader of stage files has limited the depth of `json`.
std::optional<QVariant> decodeValue(const QJsonValue &json) {
    if (json.isArray())
        return decodeList(json.toArray());
    if (json.isDouble() && json.toInt() == json.toDouble())
        return json.toInt();
    if (!json.isObject())
        return json.toVariant();
    const QJsonObject object = json.toObject();
    if (object.size() != 1)
        return {};
    const QString tag = object.begin().key();
    const QJsonValue content = object.begin().value();
    if (tag == u"invalid")
        return QVariant();
    if (tag == u"map")
        return decodeMap<QVariantMap>(content.toObject());
    if (tag == u"hash")
        return decodeMap<QVariantHash>(content.toObject());
    if (tag == u"stringList") {
        const std::optional<QVariant> list = decodeList(content.toArray());
        return list ? std::optional<QVariant>(list->toStringList()) : std::nullopt;
    }
    return decodeTaggedScalar(tag, content);
}

bool restoresExactly(const QJsonValue &json, const QVariant &scalar) {
    // An unpaired surrogate is no valid JSON for other readers.
    if (json.isString() && !QStringView(json.toString()).isValidUtf16())
        return false;
    const std::optional<QVariant> restored = decodeValue(parseJson(printJson(json)));
    return restored && isIdentical(*restored, scalar);
}

std::optional<QJsonValue> encodeScalar(const QVariant &scalar) {
    if (const QJsonValue readable = encodeReadable(scalar); restoresExactly(readable, scalar))
        return readable;
    const QJsonValue binary =
        makeTagged("binary", QJsonArray{QLatin1String(scalar.typeName()), toBase64(serializeScalar(scalar))});
    return restoresExactly(binary, scalar) ? std::optional(binary) : std::nullopt;
}

std::optional<QJsonValue> encodeValue(const QVariant &value, int depth);

std::optional<QJsonValue> encodeList(const QVariantList &list, int depth) {
    QJsonArray array;
    for (const QVariant &element : list) {
        const std::optional<QJsonValue> json = encodeValue(element, depth + 1);
        if (!json)
            return {};
        array.append(*json);
    }
    return array;
}

std::optional<QJsonValue> encodeMap(const char *tag, const QVariantMap &map, int depth) {
    QJsonObject object;
    for (auto member = map.begin(); member != map.end(); ++member) {
        const std::optional<QJsonValue> json = encodeValue(member.value(), depth + 1);
        if (!json || !restoresExactly(member.key(), member.key()))
            return {};
        object.insert(member.key(), *json);
    }
    return makeTagged(tag, object);
}

std::optional<QJsonValue> encodeValue(const QVariant &scriptOrPlainValue, int depth) {
    if (depth > maxDepth)
        return {};
    const QVariant value = convertScriptValue(scriptOrPlainValue);
    switch (value.typeId()) {
    case QMetaType::UnknownType:
        return makeTagged("invalid", true);
    case QMetaType::Nullptr:
        return QJsonValue();
    case QMetaType::QVariantList:
        return encodeList(value.toList(), depth);
    case QMetaType::QStringList: {
        const std::optional<QJsonValue> list = encodeList(value.toList(), depth);
        return list ? std::optional(makeTagged("stringList", *list)) : std::nullopt;
    }
    case QMetaType::QVariantMap:
        return encodeMap("map", value.toMap(), depth);
    case QMetaType::QVariantHash:
        return encodeMap("hash", value.toMap(), depth);
    }
    return isScalar(value.metaType()) ? encodeScalar(value) : std::nullopt;
}

/// Whether QJSValue::toVariant keeps all of `value`. It truncates a cycle, crashes on deep nesting and on a Symbol,
/// and turns an object with internal state, such as a Map, into an empty QVariantMap.
bool isConvertible(const QJSValue &value, int depth) {
    if (!value.isObject())
        return value.isBool() || value.isNumber() || value.isString() || value.isNull() || value.isUndefined();
    if (value.isQObject() || value.isVariant() || value.isCallable())
        return true;
    if (depth > maxDepth)
        return false;
    for (QJSValueIterator member(value); member.next();) {
        if (!isConvertible(member.value(), depth + 1))
            return false;
    }
    const bool isPlainObject = !value.prototype().prototype().isObject();
    return isPlainObject || value.isArray() || value.toVariant() != QVariant(QVariantMap());
}

} // namespace

QVariant convertScriptValue(const QVariant &value) {
    if (value.metaType() != QMetaType::fromType<QJSValue>())
        return value;
    const QJSValue script = value.value<QJSValue>();
    return isConvertible(script, 0) ? script.toVariant() : value;
}

QString variantToJson(const QVariant &value) {
    const std::optional<QJsonValue> json = encodeValue(value, 0);
    return json ? QString::fromUtf8(printJson(*json)) : QString();
}

QVariant variantFromJson(const QString &json) { return decodeValue(parseJson(json.toUtf8())).value_or(QVariant()); }

} // namespace relaisqt
