#include "item_storage.h"

#include "row_source.h"

#include <QtCore/QScopedValueRollback>
#include <QtGui/QStandardItemModel>
#include <QtQml/QQmlEngine>
#include <QtSql/QSqlRecord>
#include <QtSql/QSqlTableModel>
#include <algorithm>
#include <cstring>
#include <typeinfo>
#include <vector>

namespace relaisqt {
namespace {

/// Roles without a name are looked for up to this far above Qt::UserRole.
constexpr int unnamedUserRoleCount = 64;

template <class Data> QVariant wrapRow(Data data) {
    return QVariant::fromValue(std::make_shared<Data>(std::move(data)));
}

template <class Data> Data &unwrapRow(const QVariant &row) { return *row.value<std::shared_ptr<Data>>(); }

[[noreturn]] void throwReturnedFalse(const char *method) {
    throwError(QStringLiteral("the model's %1() returned false").arg(QLatin1String(method)));
}

/// Whether the class of `model` reimplements removeRows(). Calling it cannot tell: a model that has only insertRows()
/// would keep the row that was inserted for the attempt. So this compares entries of the virtual tables.
bool reimplementsRemoveRows(const QAbstractItemModel &model) {
    struct Base : QAbstractListModel {
        int rowCount(const QModelIndex &) const override { return 0; }
        QVariant data(const QModelIndex &, int) const override { return {}; }
    };
    struct Inheriting : Base {};
    struct Reimplementing : Base {
        bool removeRows(int, int, const QModelIndex &) override { return true; }
    };
    const auto getEntry = [](const QAbstractItemModel &object, int slot) {
        const void *const *table = nullptr;
        std::memcpy(&table, static_cast<const void *>(&object), sizeof table);
        return table[slot];
    };
    const Base base;
    const Inheriting inheriting;
    const Reimplementing reimplementing;
    int slot = 0;
    while (getEntry(base, slot) != getEntry(inheriting, slot) || getEntry(base, slot) == getEntry(reimplementing, slot))
        ++slot;
    return getEntry(model, slot) != getEntry(base, slot);
}

/// Any model. Before removing rows it inserts a copy of them, compares it and removes it, to prove that undo will work.
class GenericStorage : public ItemStorage {
public:
    using ItemStorage::ItemStorage;

    QVariantList removeRows(int first, int count) override {
        if (!reimplementsRemoveRows(getModel()))
            throwError(QStringLiteral("the model does not implement removeRows()"));
        const std::vector<Row> rows = copyRows(first, count, {});
        {
            const QScopedValueRollback probing(m_isProbing, true);
            const int rowCount = getModel().rowCount();
            const std::vector<InsertedRow> probes = insertEmptyRows(first, count);
            const std::vector<Row> emptyRows = copyRows(probes.front().row(), count, {});
            const QString difference = fillRows(probes, rows);
            if (!removeInsertedRows(probes)) {
                // The model may protect rows by their values.
                if (getModel().rowCount() == rowCount + count) {
                    clearRows(probes, rows);
                    fillRows(probes, emptyRows);
                    removeInsertedRows(probes);
                }
                throwReturnedFalse("removeRows");
            }
            if (!difference.isEmpty())
                throwError(QStringLiteral("undo could not restore it, because ") + difference);
        }
        if (!getModel().removeRows(first, count))
            throwReturnedFalse("removeRows");
        QVariantList removed;
        for (const Row &row : rows)
            removed.append(wrapRow(row));
        return removed;
    }

    void restoreRows(int first, const QVariantList &removed) override {
        std::vector<Row> rows;
        for (const QVariant &row : removed)
            rows.push_back(unwrapRow<Row>(row));
        // The probe has shown that the stored values can be written. Those computed from other rows may differ by now.
        fillRows(insertEmptyRows(first, int(rows.size())), rows);
    }

private:
    struct Cell;
    using Row = std::vector<Cell>;
    struct Cell {
        QMap<int, QVariant> values;
        Qt::ItemFlags flags;
        std::vector<Row> children;
    };

    std::vector<Row> copyRows(int first, int count, const QModelIndex &parent) const {
        QAbstractItemModel &model = getModel();
        QList<int> roles = model.roleNames().keys();
        for (int offset = 0; offset < unnamedUserRoleCount; ++offset)
            roles.append(Qt::UserRole + offset);
        std::vector<Row> rows(count);
        for (int row = 0; row < count; ++row) {
            for (int column = 0; column < model.columnCount(parent); ++column) {
                const QModelIndex index = model.index(first + row, column, parent);
                Cell cell{model.itemData(index), index.flags(), {}};
                for (const int role : std::as_const(roles))
                    if (const QVariant value = index.data(role); value.isValid())
                        cell.values.insert(role, value);
                if (!(cell.flags & Qt::ItemNeverHasChildren) && model.hasChildren(index))
                    cell.children = copyRows(0, fetchChildren(index), index);
                rows[row].push_back(std::move(cell));
            }
        }
        return rows;
    }

    /// Writes a null to each role of `targets` that `rows` has.
    void clearRows(const std::vector<InsertedRow> &targets, const std::vector<Row> &rows) {
        for (std::size_t row = 0; row < rows.size(); ++row)
            for (int column = 0; column < int(rows[row].size()); ++column)
                for (const int role : QList<int>{Qt::EditRole} + rows[row][column].values.keys())
                    getModel().setData(targets[row].getIndex(column), {}, role);
    }

    /// Returns whether all were removed.
    bool removeInsertedRows(const std::vector<InsertedRow> &inserted) {
        std::vector<int> rows;
        for (const InsertedRow &row : inserted)
            rows.push_back(row.row());
        std::sort(rows.begin(), rows.end());
        while (!rows.empty()) {
            const int end = rows.back() + 1;
            int first = end;
            for (; !rows.empty() && rows.back() == first - 1; rows.pop_back())
                --first;
            if (!getModel().removeRows(first, end - first))
                return false;
        }
        return true;
    }

    int fetchChildren(const QModelIndex &parent) const {
        int count = -1;
        while (std::exchange(count, getModel().rowCount(parent)) != count && getModel().canFetchMore(parent))
            getModel().fetchMore(parent);
        return count;
    }

    /// Writes `rows` to `targets`, and describes the first difference that remains.
    QString fillRows(const std::vector<InsertedRow> &targets, const std::vector<Row> &rows) {
        QString firstDifference;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const QString difference = fillRow(targets[row], rows[row]);
            if (firstDifference.isEmpty())
                firstDifference = difference;
        }
        return firstDifference;
    }

    QString fillRow(const InsertedRow &target, const Row &row) {
        QAbstractItemModel &model = getModel();
        for (int column = 0; column < int(row.size()); ++column) {
            const Cell &cell = row[column];
            // Not setItemData(), which stops at the first read-only role. Display text derives from the edit role.
            for (const int role : QList<int>{Qt::EditRole} + cell.values.keys())
                if (cell.values.contains(role) && target.getIndex(column).data(role) != cell.values[role])
                    model.setData(target.getIndex(column), cell.values[role], role);
            if (const QString difference = fillChildren(target.getIndex(column), cell.children); !difference.isEmpty())
                return difference;
        }
        for (int column = 0; column < int(row.size()); ++column) {
            const Cell &cell = row[column];
            for (auto entry = cell.values.begin(); entry != cell.values.end(); ++entry)
                if (!isEquivalent(target.getIndex(column).data(entry.key()), entry.value()))
                    return QStringLiteral("setData() does not restore the value \"%1\" of role %2 in column %3")
                        .arg(entry.value().toString(), formatRole(entry.key()), QString::number(column));
            if (target.getIndex(column).flags() != cell.flags)
                return QStringLiteral("a new row has other flags in column %1").arg(column);
        }
        return {};
    }

    QString fillChildren(const QModelIndex &parent, const std::vector<Row> &children) {
        if (children.empty())
            return {};
        QAbstractItemModel &model = getModel();
        if (const int count = model.columnCount(parent); count < int(children.front().size()))
            model.insertColumns(count, int(children.front().size()) - count, parent);
        if (const int count = model.rowCount(parent); count < int(children.size()))
            model.insertRows(count, int(children.size()) - count, parent);
        if (model.rowCount(parent) != int(children.size()))
            return QStringLiteral("insertRows() does not restore its %1 child rows").arg(children.size());
        std::vector<InsertedRow> targets;
        for (int row = 0; row < int(children.size()); ++row)
            targets.emplace_back(model.index(row, 0, parent));
        return fillRows(targets, children);
    }

    static bool isEquivalent(const QVariant &actual, const QVariant &expected) {
        const bool isIncomparable = !expected.metaType().isEqualityComparable() || expected != expected;
        return actual == expected || (isIncomparable && actual.metaType() == expected.metaType());
    }

    QString formatRole(int role) const {
        return QString::fromUtf8(getModel().roleNames().value(role, QByteArray::number(role)));
    }
};

/// Keeps the items themselves or copies of them, with their flags and children.
class StandardItemStorage : public ItemStorage {
public:
    using ItemStorage::ItemStorage;

    QVariantList removeRows(int first, int count) override {
        QStandardItemModel &model = getItemModel();
        std::vector<Row> rows(count);
        bool isCopied = true;
        for (int row = 0; row < count; ++row) {
            if (const QStandardItem *header = model.verticalHeaderItem(first + row))
                rows[row].header.reset(header->clone());
            for (int column = 0; column < model.columnCount(); ++column)
                rows[row].items.push_back(copyItem(model.item(first + row, column), isCopied));
        }
        if (isCopied && !model.removeRows(first, count))
            throwReturnedFalse("removeRows");
        // An item of a derived class may have members that a copy lacks. Taking it costs one signal for each row.
        for (int row = count - 1; row >= 0 && !isCopied; --row) {
            rows[row].items.clear();
            for (QStandardItem *item : model.takeRow(first + row))
                rows[row].items.emplace_back(item);
        }
        QVariantList removed;
        for (Row &row : rows)
            removed.append(wrapRow(std::move(row)));
        return removed;
    }

    void restoreRows(int first, const QVariantList &removed) override {
        for (int offset = 0; offset < removed.size(); ++offset) {
            Row &row = unwrapRow<Row>(removed[offset]);
            QList<QStandardItem *> items;
            for (auto &item : row.items)
                items.append(item.release());
            getItemModel().insertRow(first + offset, items);
            if (row.header)
                getItemModel().setVerticalHeaderItem(first + offset, row.header.release());
        }
    }

private:
    struct Row {
        std::vector<std::unique_ptr<QStandardItem>> items;
        std::unique_ptr<QStandardItem> header;
    };

    QStandardItemModel &getItemModel() const { return static_cast<QStandardItemModel &>(getModel()); }

    /// Clears `isCopied` if `item` or a descendant is of a derived class.
    static std::unique_ptr<QStandardItem> copyItem(const QStandardItem *item, bool &isCopied) {
        isCopied = isCopied && (!item || typeid(*item) == typeid(QStandardItem));
        if (!item || !isCopied)
            return nullptr;
        std::unique_ptr<QStandardItem> copy(item->clone());
        copy->setColumnCount(item->columnCount());
        copy->setRowCount(item->rowCount());
        for (int row = 0; row < item->rowCount(); ++row)
            for (int column = 0; column < item->columnCount(); ++column)
                copy->setChild(row, column, copyItem(item->child(row, column), isCopied).release());
        return copy;
    }
};

/// A QSqlTableModel.
///
/// The model keeps a removed row, marked, until it selects again. If its edit strategy has deleted the record,
/// submit() selects. Otherwise the deletion stays pending, like the application's own edits.
class SqlTableStorage : public ItemStorage {
public:
    using ItemStorage::ItemStorage;

    bool supportsRanges() const override { return false; }

    QVariantList removeRows(int row, int) override {
        if (getModel().inherits("QSqlRelationalTableModel"))
            throwError(
                QStringLiteral("undo could not restore it, because a QSqlRelationalTableModel hides foreign keys"));
        requireAllColumns();
        const QVariantList values = readValues(row);
        if (!getModel().submit())
            throwReturnedFalse("submit");
        if (!getModel().removeRows(row, 1)) {
            getModel().revert();
            throwReturnedFalse("removeRows");
        }
        m_needsSelect = m_needsSelect || (isMarkedRemoved(row) && readValues(row) != values);
        return {QVariant(values)};
    }

    void restoreRows(int first, const QVariantList &removed) override {
        insertEmptyRows(first, 1);
        writeValues(first, removed.first().toList());
        ItemStorage::submit();
    }

    bool isMarkedRemoved(int row) const override {
        return m_model && m_model->headerData(row, Qt::Vertical) == QLatin1String("!");
    }

    void unmarkRemoved(int row, const QVariant &removed) override {
        getTable().revertRow(row);
        if (isMarkedRemoved(row))
            throwError(QStringLiteral("the model did not revert its removal"));
        writeValues(row, removed.toList());
    }

    void submit() override {
        ItemStorage::submit();
        if (std::exchange(m_needsSelect, false) && !getTable().select())
            throwReturnedFalse("select");
    }

private:
    QSqlTableModel &getTable() const { return static_cast<QSqlTableModel &>(getModel()); }

    void requireAllColumns() const {
        const QSqlTableModel &table = getTable();
        const QSqlRecord columns = table.database().record(table.tableName());
        for (int index = 0; index < columns.count(); ++index)
            if (table.fieldIndex(columns.fieldName(index)) < 0)
                throwError(QStringLiteral("undo could not restore it, because the model lacks the column \"%1\"")
                               .arg(columns.fieldName(index)));
    }

    QVariantList readValues(int row) const {
        QVariantList values;
        for (int column = 0; column < getModel().columnCount(); ++column)
            values.append(getModel().index(row, column).data(Qt::EditRole));
        return values;
    }

    void writeValues(int row, const QVariantList &values) {
        for (int column = 0; column < values.size(); ++column)
            getModel().setData(getModel().index(row, column), values[column]);
    }

    bool m_needsSelect = false;
};

/// QML's ListModel, which inserts and removes only through its JavaScript methods.
class ListModelStorage : public ItemStorage {
public:
    using ItemStorage::ItemStorage;

    bool readsMissingAsZero() const override { return m_model && !m_model->property("dynamicRoles").toBool(); }

    QVariantList removeRows(int first, int count) override {
        const QHash<int, QByteArray> names = getModel().roleNames();
        QVariantList removed;
        for (int row = first; row < first + count; ++row) {
            QVariantMap members;
            for (auto name = names.begin(); name != names.end(); ++name)
                if (const QVariant value = toPlainValue(getModel().index(row, 0).data(name.key())); !value.isNull())
                    members.insert(QString::fromUtf8(name.value()), value);
            removed.append(members);
        }
        callMethod("remove", first, count);
        return removed;
    }

    void restoreRows(int first, const QVariantList &removed) override { callMethod("insert", first, removed); }

    void appendRow(const QVariantMap &members, const std::function<void(const InsertedRow &)> &) override {
        callMethod("insert", getModel().rowCount(), members);
    }

    void setValue(const QModelIndex &index, int row, int role, const QVariant &value) override {
        const QString name = QString::fromUtf8(getModel().roleNames().value(role));
        const bool storesColor = index.data(role).typeId() == QMetaType::QColor;
        callMethod("set", row, QVariantMap{{name, storesColor ? value : toScriptForm(value)}});
    }

private:
    void callMethod(const char *name, int row, const QVariant &argument) const {
        QJSEngine *engine = qmlEngine(&getModel());
        if (!engine)
            throwError(QStringLiteral("the ListModel has no QML engine"));
        const QJSValue model = engine->toScriptValue<QObject *>(m_model);
        const QJSValue result =
            model.property(QLatin1String(name)).callWithInstance(model, {row, engine->toScriptValue(argument)});
        if (result.isError())
            throwError(result.toString());
    }
};

} // namespace

std::unique_ptr<ItemStorage> ItemStorage::create(QAbstractItemModel *model) {
    if (qobject_cast<QStandardItemModel *>(model))
        return std::make_unique<StandardItemStorage>(model);
    if (model && model->inherits("QSqlTableModel"))
        return std::make_unique<SqlTableStorage>(model);
    if (model && model->inherits("QQmlListModel"))
        return std::make_unique<ListModelStorage>(model);
    return std::make_unique<GenericStorage>(model);
}

QAbstractItemModel &ItemStorage::getModel() const {
    if (!m_model)
        throwError(QStringLiteral("the model has been destroyed"));
    return *m_model;
}

void ItemStorage::appendRow(const QVariantMap &, const std::function<void(const InsertedRow &)> &fill) {
    fill(insertEmptyRows(getModel().rowCount(), 1).front());
}

void ItemStorage::setValue(const QModelIndex &index, int, int role, const QVariant &value) {
    if (!index.isValid() || !const_cast<QAbstractItemModel *>(index.model())->setData(index, value, role))
        throwReturnedFalse("setData");
}

void ItemStorage::submit() {
    if (!getModel().submit()) {
        getModel().revert();
        throwReturnedFalse("submit");
    }
}

std::vector<InsertedRow> ItemStorage::insertEmptyRows(int first, int count) {
    std::vector<InsertedRow> rows;
    const QObject connectionScope;
    QObject::connect(&getModel(), &QAbstractItemModel::rowsInserted, &connectionScope,
                     [&](const QModelIndex &parent, int actualFirst, int actualLast) {
                         for (int row = actualFirst; row <= actualLast && !parent.isValid(); ++row)
                             if (int(rows.size()) < count)
                                 rows.emplace_back(m_model->index(row, 0));
                     });
    if (!getModel().insertRows(first, count))
        throwReturnedFalse("insertRows");
    // The model has signalled a reset instead.
    for (int row = first + int(rows.size()); row < first + count; ++row)
        rows.emplace_back(getModel().index(row, 0));
    return rows;
}

} // namespace relaisqt
