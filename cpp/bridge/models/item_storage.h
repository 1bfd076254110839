#pragma once

#include <QtCore/QAbstractItemModel>
#include <QtCore/QPointer>
#include <functional>
#include <memory>
#include <vector>

namespace relaisqt {

/// A row that is being filled. It follows a model that sorts itself, and keeps its number through a reset.
class InsertedRow {
public:
    InsertedRow(const QModelIndex &index) : m_model(index.model()), m_index(index), m_row(index.row()) {}

    int row() const { return m_index.isValid() ? m_index.row() : m_row; }
    QModelIndex getIndex(int column) const {
        return m_model ? m_model->index(row(), column, m_index.parent()) : QModelIndex();
    }

private:
    const QAbstractItemModel *m_model;
    QPersistentModelIndex m_index;
    int m_row;
};

/// Removes, restores and appends the top-level rows of an item model, in the way that its class requires.
///
/// A method that fails leaves the model unchanged and throws the cause.
class ItemStorage {
public:
    /// Chooses the implementation for the class of `model`.
    static std::unique_ptr<ItemStorage> create(QAbstractItemModel *model);

    explicit ItemStorage(QAbstractItemModel *model) : m_model(model) {}
    virtual ~ItemStorage() = default;

    /// Returns one entry for each row, for restoreRows().
    virtual QVariantList removeRows(int first, int count) = 0;
    virtual bool supportsRanges() const { return true; }
    virtual void restoreRows(int first, const QVariantList &removed) = 0;
    virtual bool isMarkedRemoved(int) const { return false; }
    virtual void unmarkRemoved(int, const QVariant &) {}
    /// Appends a row. `members` has its values by role name, and `fill` writes the same values to the given row.
    virtual void appendRow(const QVariantMap &members, const std::function<void(const InsertedRow &)> &fill);

    /// `index` may belong to a proxy of the model, in which `row` is its row.
    virtual void setValue(const QModelIndex &index, int row, int role, const QVariant &value);
    virtual void submit();
    virtual bool readsMissingAsZero() const { return false; }

    /// Whether the model's signals are about temporary rows, which must be ignored.
    bool isProbing() const { return m_isProbing; }

protected:
    QAbstractItemModel &getModel() const;
    /// Returns the new rows, wherever a model that sorts itself has put them.
    std::vector<InsertedRow> insertEmptyRows(int first, int count);

    QPointer<QAbstractItemModel> m_model;
    bool m_isProbing = false;
};

} // namespace relaisqt
