#include "row_source.h"

#include "platform.h"
#include "relais-qt/src/bridge/data_api.cxx.h"

#include <QtCore/QAbstractItemModel>
#include <QtGui/QColor>
#include <QtGui/QPolygonF>
#include <QtQml/QQmlEngine>
#include <stdexcept>

namespace relaisqt {
namespace {

/// Accepts a QPolygonF, or a list of points or of objects with `x` and `y`.
bool readPoints(const QVariant &value, ::rust::Vec<double> &coordinates) {
    if (value.typeId() == QMetaType::QPolygonF)
        return readPoints(QVariant::fromValue(QList<QPointF>(value.value<QPolygonF>())), coordinates);
    if (value.typeId() == QMetaType::QString || !value.canConvert<QVariantList>())
        return false;
    for (const QVariant &item : value.value<QVariantList>()) {
        const QVariantMap members = item.toMap();
        const QVariant x = members.value(QStringLiteral("x"));
        const QVariant y = members.value(QStringLiteral("y"));
        if (!item.canConvert<QPointF>() && !(x.isValid() && y.isValid()))
            return false;
        const QPointF point = x.isValid() ? QPointF(x.toDouble(), y.toDouble()) : item.toPointF();
        coordinates.push_back(point.x());
        coordinates.push_back(point.y());
    }
    return true;
}

QVariant toVariant(const RowCell &cell) {
    switch (cell.kind) {
    case CellKind::Empty:
        break;
    case CellKind::Number:
        return cell.number;
    case CellKind::Flag:
        return cell.number != 0;
    case CellKind::Text:
        return QString::fromUtf8(cell.text.data(), qsizetype(cell.text.size()));
    case CellKind::Color:
        return QColor::fromRgba(cell.argb);
    case CellKind::Points: {
        QPolygonF points;
        for (std::size_t index = 0; index + 1 < cell.coordinates.size(); index += 2)
            points.append({cell.coordinates[index], cell.coordinates[index + 1]});
        return points;
    }
    }
    return {};
}

} // namespace

void throwError(const QString &message) { throw std::runtime_error(message.toStdString()); }

QVariant toPlainValue(const QVariant &value) {
    if (value.metaType() == QMetaType::fromType<QJSValue>())
        return value.value<QJSValue>().toVariant();
    const auto *model = value.metaType().flags() & QMetaType::PointerToQObject
                            ? qobject_cast<QAbstractItemModel *>(value.value<QObject *>())
                            : nullptr;
    if (!model || !model->inherits("QQmlListModel"))
        return value;
    QVariantList rows;
    const QHash<int, QByteArray> names = model->roleNames();
    for (int row = 0; row < model->rowCount(); ++row) {
        QVariantMap members;
        for (auto name = names.begin(); name != names.end(); ++name)
            members.insert(QString::fromUtf8(name.value()), toPlainValue(model->index(row, 0).data(name.key())));
        rows.append(members);
    }
    return rows;
}

QVariant toScriptForm(const QVariant &value) {
    if (value.typeId() == QMetaType::QColor) {
        const auto color = value.value<QColor>();
        return color.name(color.alpha() == 255 ? QColor::HexRgb : QColor::HexArgb);
    }
    if (value.typeId() != QMetaType::QPolygonF)
        return value;
    QVariantList points;
    for (const QPointF &point : value.value<QPolygonF>())
        points.append(QVariantMap{{QStringLiteral("x"), point.x()}, {QStringLiteral("y"), point.y()}});
    return points;
}

void RowSource::setRoles(const QVariantList &roles, std::uint32_t explicitRoles) const {
    m_roles.clear();
    for (const QVariant &role : roles)
        m_roles.append(toPlainValue(role));
    m_explicitRoles = explicitRoles;
    if (m_roles.last().toString().isEmpty()) {
        m_roles.last().clear();
        m_explicitRoles &= ~(1u << keyRole());
    }
    resolveRoles();
}

void RowSource::validateRoles() const {
    QStringList messages;
    for (int role = 0; role < m_roles.size(); ++role) {
        if (!(m_explicitRoles >> role & 1) || hasRole(role))
            continue;
        const bool isName = m_roles[role].typeId() == QMetaType::QString;
        messages.append((isName ? QStringLiteral("`%1` names the role \"%2\", which the model does not have")
                                : QStringLiteral("`%1` names column %2, which the model does not have"))
                            .arg(QLatin1String(role == keyRole() ? "keyRole" : "roles"), m_roles[role].toString()));
    }
    if (!messages.isEmpty())
        throwError(messages.join(QLatin1String("; ")));
}

RowCell RowSource::getCell(int row, int role, CellKind kind) const {
    const QVariant value = toPlainValue(getValue(row, role));
    const bool isEmptyText = value.typeId() == QMetaType::QString && value.toString().isEmpty();
    RowCell cell{};
    // An empty colour name is transparent, unless it is how the model reads a missing value.
    const bool hasEmptyValue = kind == CellKind::Text || (kind == CellKind::Color && !readsMissingAsZero());
    if (value.isNull() || (isEmptyText && !hasEmptyValue))
        return cell;
    bool isConverted = false;
    if (kind == CellKind::Number) {
        cell.number = value.toDouble(&isConverted);
    } else if (kind == CellKind::Flag) {
        cell.number = value.toBool();
        isConverted = true;
    } else if (kind == CellKind::Color) {
        const auto color = value.value<QColor>();
        cell.argb = color.isValid() ? color.rgba() : 0;
        isConverted = color.isValid() || value.typeId() == QMetaType::QColor || isEmptyText;
    } else if (kind == CellKind::Points) {
        isConverted = readPoints(value, cell.coordinates);
    }
    cell.kind = isConverted ? kind : CellKind::Text;
    if (!isConverted)
        cell.text = ::rust::String::lossy(value.toString().toStdString());
    return cell;
}

void RowSource::setCell(int row, int role, const RowCell &cell) const { setValue(row, role, toVariant(cell)); }

void RowSource::appendRow(::rust::Slice<const RowCell> cells) const {
    QVariantList values;
    for (const RowCell &cell : cells)
        values.append(toVariant(cell));
    appendValues(values);
}

QString RowSource::getKey(int row) const {
    if (!hasRole(keyRole()))
        return {};
    const QVariant key = toPlainValue(getValue(row, keyRole()));
    return key.isNull() ? QString() : key.toString();
}

std::unique_ptr<RowSource> createRowSource(const QVariant &model, QObject *owner, std::uint64_t binding) {
    const bool isScriptValue = model.metaType() == QMetaType::fromType<QJSValue>();
    QObject *object = isScriptValue ? model.value<QJSValue>().toQObject() : model.value<QObject *>();
    if (auto *itemModel = qobject_cast<QAbstractItemModel *>(object)) {
        if (!livesOnThisThread(*itemModel))
            throwError(QStringLiteral("`model` belongs to another thread than the stage"));
        return createItemRowSource(itemModel, binding);
    }
    QString description = QStringLiteral("null");
    if (QJSEngine *engine = owner ? qmlEngine(owner) : nullptr) {
        const QJSValue value = engine->toScriptValue(model);
        if (value.isArray() || value.isNull() || value.isUndefined())
            return createArrayRowSource(value.isArray() ? value : engine->newArray(), engine, binding);
        description = value.toString();
    }
    throwError(QStringLiteral("`model` must be an item model, a ListModel or an array, got ") + description);
}

} // namespace relaisqt
