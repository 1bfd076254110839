#include "row_source.h"

#include "relais-qt/src/bridge/data_api.cxx.h"

#include <QtCore/QPointer>
#include <QtQml/QJSEngine>
#include <QtQml/QJSValueIterator>
#include <optional>
#include <vector>

namespace relaisqt {
namespace {

/// Edits a JavaScript array and its objects in place.
///
/// An array has no change signals, so the rows are the objects that it had at the last reload. Insertions and removals
/// are made in that list, and submit() copies it to the array once for each batch.
class ArrayRowSource : public RowSource {
public:
    ArrayRowSource(const QJSValue &array, QJSEngine *engine, std::uint64_t binding)
        : m_array(array), m_engine(engine), m_binding(binding) {
        readArray();
    }

    void reload() const override {
        rows_prepare_reset(m_binding);
        readArray();
        resolveRoles();
        rows_reset(m_binding);
    }

    int rowCount() const override { return int(m_beforeGap.size() + m_afterGap.size()); }
    bool hasRole(int role) const override { return !m_names[role].isEmpty() && (m_hasRole[role] || rowCount() == 0); }

    QVariant saveCell(int row, int role) const override { return QVariant::fromValue(getMember(row, role)); }

    void restoreCell(int row, int role, const QVariant &saved) const override {
        if (saved.metaType() == QMetaType::fromType<QJSValue>())
            setMember(row, role, saved.value<QJSValue>());
        else
            throwError(QStringLiteral("the value belongs to another model"));
    }

    void submit() const override {
        if (!m_firstEditedRow)
            return;
        int index = *std::exchange(m_firstEditedRow, std::nullopt);
        for (; index < rowCount(); ++index)
            m_array.setProperty(quint32(index), getRow(index));
        for (const QJSValue &row : std::exchange(m_unreadRows, {}))
            m_array.setProperty(quint32(index++), row);
        m_array.setProperty(QStringLiteral("length"), index);
    }

    QVariantList removeRows(int first, int count) const override {
        beginEdit(first);
        moveGap(first + count);
        QVariantList removed;
        for (int row = first; row < first + count; ++row)
            removed.append(QVariant::fromValue(m_beforeGap[row]));
        m_beforeGap.resize(first);
        rows_removed(m_binding, first, first + count);
        return removed;
    }

    void restoreRows(int first, const QVariantList &removed) const override {
        if (removed.first().metaType() != QMetaType::fromType<QJSValue>())
            throwError(QStringLiteral("the row belongs to another model"));
        beginEdit(first);
        moveGap(first);
        for (const QVariant &row : removed) {
            m_beforeGap.push_back(row.value<QJSValue>());
            addRoles(m_beforeGap.back());
        }
        rows_inserted(m_binding, first, first + removed.size());
    }

    std::uint64_t hashOtherData(int row) const override {
        std::size_t hash = 0;
        for (QJSValueIterator member(getRow(row)); member.next();)
            if (!member.value().isObject() && !m_names.contains(member.name()))
                hash += qHashMulti(1, member.name(), member.value().toString());
        return hash;
    }

protected:
    void resolveRoles() const override {
        m_names.clear();
        for (const QVariant &role : roles())
            m_names.append(role.typeId() == QMetaType::QString ? role.toString() : QString());
        m_hasRole.assign(m_names.size(), false);
        for (int row = 0; row < rowCount(); ++row)
            addRoles(getRow(row));
    }

    QVariant getValue(int row, int role) const override {
        const QJSValue member = getMember(row, role);
        return member.isUndefined() ? QVariant() : member.toVariant();
    }

    void setValue(int row, int role, const QVariant &value) const override {
        // An object gains no members. An edit to a role that it lacks is kept by the shape alone.
        if (!getMember(row, role).isUndefined())
            setMember(row, role, getEngine().toScriptValue(toScriptForm(value)));
    }

    void appendValues(const QVariantList &values) const override {
        QJSValue row = getEngine().newObject();
        for (int role = 0; role < values.size(); ++role)
            if (values[role].isValid() && hasRole(role))
                row.setProperty(m_names[role], getEngine().toScriptValue(toScriptForm(values[role])));
        restoreRows(rowCount(), {QVariant::fromValue(row)});
    }

private:
    QJSEngine &getEngine() const {
        if (!m_engine)
            throwError(QStringLiteral("the array's engine has been destroyed"));
        return *m_engine;
    }

    int getArrayLength() const { return m_array.property(QStringLiteral("length")).toInt(); }

    void readArray() const {
        m_beforeGap.clear();
        m_afterGap.clear();
        for (int row = 0, length = getArrayLength(); row < length; ++row)
            m_beforeGap.push_back(m_array.property(quint32(row)));
    }

    QJSValue &getRow(int row) const {
        return std::size_t(row) < m_beforeGap.size() ? m_beforeGap[row] : m_afterGap.at(rowCount() - 1 - row);
    }

    QJSValue getMember(int row, int role) const { return getRow(row).property(m_names[role]); }

    void setMember(int row, int role, const QJSValue &value) const { getRow(row).setProperty(m_names[role], value); }

    void addRoles(const QJSValue &row) const {
        for (int role = 0; role < m_names.size(); ++role)
            if (!m_hasRole[role] && !m_names[role].isEmpty())
                m_hasRole[role] = !row.property(m_names[role]).isUndefined();
    }

    void moveGap(std::size_t index) const {
        for (; m_beforeGap.size() > index; m_beforeGap.pop_back())
            m_afterGap.push_back(std::move(m_beforeGap.back()));
        for (; m_beforeGap.size() < index; m_afterGap.pop_back())
            m_beforeGap.push_back(std::move(m_afterGap.back()));
    }

    /// Throws unless submit() can overwrite the array from index `first` without losing a change of the application's.
    void beginEdit(int first) const {
        const int end = m_firstEditedRow.value_or(rowCount());
        bool isCurrent = m_firstEditedRow || getArrayLength() >= end;
        for (int row = first; row < end && isCurrent; ++row)
            isCurrent = m_array.property(quint32(row)).strictlyEquals(getRow(row));
        if (!isCurrent)
            throwError(QStringLiteral("the array has changed; call reload() first"));
        if (!m_firstEditedRow) {
            const QJSValue object = getEngine().globalObject().property(QStringLiteral("Object"));
            if (!object.property(QStringLiteral("isExtensible")).call({m_array}).toBool())
                throwError(QStringLiteral("the array is frozen or sealed"));
            for (int row = end, length = getArrayLength(); row < length; ++row)
                m_unreadRows.push_back(m_array.property(quint32(row)));
        }
        m_firstEditedRow = std::min(first, end);
    }

    mutable QJSValue m_array;
    QPointer<QJSEngine> m_engine;
    std::uint64_t m_binding;
    /// The rows, as a gap buffer whose second part is reversed.
    mutable std::vector<QJSValue> m_beforeGap;
    mutable std::vector<QJSValue> m_afterGap;
    /// Set while the array is out of date from this index on.
    mutable std::optional<int> m_firstEditedRow;
    /// What the application has appended to the array since the last reload.
    mutable std::vector<QJSValue> m_unreadRows;
    mutable QStringList m_names;
    mutable std::vector<bool> m_hasRole;
};

} // namespace

std::unique_ptr<RowSource> createArrayRowSource(const QJSValue &array, QJSEngine *engine, std::uint64_t binding) {
    return std::make_unique<ArrayRowSource>(array, engine, binding);
}

} // namespace relaisqt
