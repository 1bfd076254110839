#include "item_storage.h"
#include "row_source.h"

#include "relais-qt/src/bridge/data_api.cxx.h"

#include <QtCore/QIdentityProxyModel>
#include <QtCore/QScopedValueRollback>
#include <QtCore/QSortFilterProxyModel>
#include <QtCore/QTimer>
#include <QtGui/QStandardItemModel>

namespace relaisqt {
namespace {

/// Rows beyond this many are fetched from the event loop, so that an endless model does not block.
constexpr int maxSynchronousFetchRows = 100'000;

/// A removed row, and the model that can restore it.
struct RemovedItemRow {
    QPointer<QAbstractItemModel> model;
    QVariant data;
};

struct SavedItemCell {
    bool isSourceValue;
    QVariant value;
};

/// The top-level rows of an item model.
///
/// The "view" is the model that the application gave. If it sorts or filters, the rows are those of the "source"
/// beneath it, so a row that is filtered out keeps its identity and can be written. Otherwise both are the same.
class ItemRowSource : public RowSource {
public:
    ItemRowSource(QAbstractItemModel *model, std::uint64_t binding) : m_view(model), m_binding(binding) {
        connectModels();
        fetchRows(0);
    }

    void reload() const override {
        rows_prepare_reset(m_binding);
        resolveRoles();
        rows_reset(m_binding);
    }

    int rowCount() const override { return isAlive() ? m_source->rowCount() : 0; }
    bool hasRole(int role) const override { return m_locations[role].column >= 0; }
    bool readsMissingAsZero() const override { return m_readsMissingAsZero; }

    QVariant saveCell(int row, int role) const override {
        const QVariant sourceValue = readValue(getSourceIndex(row, role), role);
        const QVariant value = sourceValue.isValid() ? sourceValue : getValue(row, role);
        return QVariant::fromValue(SavedItemCell{sourceValue.isValid(), toPlainValue(value)});
    }

    void restoreCell(int row, int role, const QVariant &saved) const override {
        if (saved.metaType() != QMetaType::fromType<SavedItemCell>())
            throwError(QStringLiteral("the value belongs to another model"));
        const auto cell = saved.value<SavedItemCell>();
        const QModelIndex index = cell.isSourceValue ? getSourceIndex(row, role) : getIndex(row, role);
        getStorage()->setValue(index, row, m_locations[role].id, cell.value);
    }

    void submit() const override { getStorage()->submit(); }

    QVariantList removeRows(int first, int count) const override {
        const int oldRowCount = rowCount();
        QVariantList removed;
        try {
            for (const QVariant &data : getStorage()->removeRows(first, count))
                removed.append(QVariant::fromValue(RemovedItemRow{m_source, data}));
        } catch (...) {
            // The model has accepted the insertion of a probe, but not its removal.
            if (rowCount() > oldRowCount) {
                rows_inserted(m_binding, first, first + rowCount() - oldRowCount);
                rows_displayed_reset(m_binding);
            }
            throw;
        }
        return removed;
    }

    bool supportsRanges() const override { return m_storage->supportsRanges(); }

    void restoreRows(int first, const QVariantList &removed) const override {
        QVariantList rows;
        for (const QVariant &row : removed)
            rows.append(getRemovedData(row));
        getStorage()->restoreRows(first, rows);
    }

    bool isMarkedRemoved(int row) const override { return m_storage->isMarkedRemoved(row); }

    void unmarkRemoved(int row, const QVariant &removed) const override {
        getStorage()->unmarkRemoved(row, getRemovedData(removed));
    }

    std::uint64_t hashOtherData(int row) const override {
        std::size_t hash = 0;
        const auto addCell = [&](int column, int id) {
            for (int role = 0; role < keyRole(); ++role)
                if (m_locations[role].isCoveredBy(id) && getSourceColumn(role) == column)
                    return;
            if (const QString text = m_source->index(row, column).data(id).toString(); !text.isEmpty())
                hash += qHashMulti(1, column, id, text);
        };
        if (!isAlive())
            return 0;
        // A ListModel's roles are numbered from 0, and it has no others.
        if (!m_source->inherits("QQmlListModel"))
            for (int column = 0; column < m_source->columnCount({}); ++column)
                addCell(column, Qt::DisplayRole);
        for (auto name = m_roleNames.cbegin(); name != m_roleNames.cend(); ++name)
            addCell(0, name.key());
        return hash;
    }

    bool getDisplayedRows(::rust::Vec<std::size_t> &rows) const override {
        for (int row = 0, count = hasProxy() && isAlive() ? m_view->rowCount() : 0; row < count; ++row)
            rows.push_back(mapToSource(m_view->index(row, 0)).row());
        return hasProxy();
    }

protected:
    void resolveRoles() const override {
        m_roleNames = isAlive() ? m_view->roleNames() : QHash<int, QByteArray>();
        m_columnCount = isAlive() ? m_view->columnCount({}) : 0;
        m_readsMissingAsZero = m_storage->readsMissingAsZero();
        m_locations.clear();
        for (const QVariant &role : roles()) {
            Location location;
            if (role.typeId() == QMetaType::QString) {
                location.id = m_roleNames.key(role.toString().toUtf8(), -1);
                location.column = location.id < 0 ? -1 : 0;
            } else if (role.isValid() && role.toInt() < m_columnCount) {
                location = {role.toInt(), Qt::EditRole, true};
            }
            m_locations.append(location);
        }
    }

    QVariant getValue(int row, int role) const override { return readValue(getIndex(row, role), role); }

    void setValue(int row, int role, const QVariant &value) const override {
        const QModelIndex index = getIndex(row, role);
        // A cell keeps its representation, so that a column stays sortable.
        const int oldType = toPlainValue(readValue(index, role)).typeId();
        const bool storesText = oldType == QMetaType::QString;
        QVariant converted = storesText || oldType == QMetaType::QVariantList ? toScriptForm(value) : value;
        if (storesText && value.typeId() == QMetaType::Double)
            converted = value.toString();
        getStorage()->setValue(index, row, m_locations[role].id, converted);
    }

    void appendValues(const QVariantList &values) const override {
        QVariantMap members;
        for (int role = 0; role < values.size(); ++role)
            if (values[role].isValid() && (hasRole(role) || m_roleNames.isEmpty()))
                members.insert(roles()[role].toString(), toScriptForm(values[role]));
        getStorage()->appendRow(members, [&](const InsertedRow &row) {
            for (int role = 0; role < values.size(); ++role) {
                // A value that the model rejects is read back like one that it rounds.
                if (const QModelIndex index = getIndex(row.row(), role); values[role].isValid() && index.isValid())
                    const_cast<QAbstractItemModel *>(index.model())->setData(index, values[role], m_locations[role].id);
            }
        });
    }

private:
    using Model = QAbstractItemModel;

    /// Where the view stores a role.
    struct Location {
        int column = -1;
        int id = -1;
        /// Whether the application gave a column, for which Qt::DisplayRole is the fallback.
        bool isColumn = false;
        /// The last known column in the source, if a proxy hides columns.
        int sourceColumn = -1;

        bool isCoveredBy(int role) const { return role == id || (isColumn && role == Qt::DisplayRole); }
    };

    /// What the source has announced and not yet completed.
    enum class SourceChange { None, Rows, Layout };

    bool hasProxy() const { return !m_proxies.isEmpty(); }
    bool isAlive() const { return m_view && m_source && !m_proxies.contains(nullptr); }

    /// A copy, since a slot of the application's may give a proxy another source.
    std::shared_ptr<ItemStorage> getStorage() const { return m_storage; }

    QVariant getRemovedData(const QVariant &removed) const {
        const auto row = removed.value<RemovedItemRow>();
        if (!row.model || row.model != m_source)
            throwError(QStringLiteral("the row belongs to another model"));
        return row.data;
    }

    QModelIndex mapToSource(QModelIndex index) const {
        for (const auto &proxy : m_proxies)
            index = proxy->mapToSource(index);
        return index;
    }

    /// -1 if the row is filtered out.
    int findViewRow(int sourceRow) const {
        const int sourceColumnCount = m_source->columnCount({});
        for (int column = 0; column < (sourceColumnCount == m_columnCount ? 1 : sourceColumnCount); ++column) {
            QModelIndex index = m_source->index(sourceRow, column);
            for (auto proxy = m_proxies.rbegin(); proxy != m_proxies.rend(); ++proxy)
                index = (*proxy)->mapFromSource(index);
            if (index.isValid())
                return index.row();
        }
        return -1;
    }

    int getSourceColumn(int role) const {
        Location &location = m_locations[role];
        if (!hasProxy() || location.column < 0 || m_source->columnCount({}) == m_columnCount)
            return location.column;
        if (m_view->rowCount() > 0)
            location.sourceColumn = mapToSource(m_view->index(0, location.column)).column();
        return location.sourceColumn;
    }

    QModelIndex getSourceIndex(int row, int role) const {
        return isAlive() && hasRole(role) ? m_source->index(row, getSourceColumn(role)) : QModelIndex();
    }

    /// The cell in the view, or in the source if the view does not show the row.
    QModelIndex getIndex(int row, int role) const {
        const QModelIndex sourceIndex = getSourceIndex(row, role);
        const int viewRow = hasProxy() && isAlive() && hasRole(role) ? findViewRow(row) : -1;
        return viewRow < 0 ? sourceIndex : m_view->index(viewRow, m_locations[role].column);
    }

    QVariant readValue(const QModelIndex &index, int role) const {
        const QVariant value = index.data(m_locations[role].id);
        return !value.isValid() && m_locations[role].isColumn ? index.data(Qt::DisplayRole) : value;
    }

    /// A ListModel gains roles as it is filled, and a table gains columns.
    void updateRoles() {
        if (isAlive() && (m_view->columnCount({}) != m_columnCount || m_view->roleNames() != m_roleNames))
            resolveRoles();
    }

    /// Fetches the rows that the model loads on demand: at least `minimumCount` now, and the rest soon.
    void fetchRows(int minimumCount) {
        const QScopedValueRollback muted(m_isMuted, true);
        const int limit = std::max(minimumCount, maxSynchronousFetchRows);
        int count = -1;
        while (std::exchange(count, rowCount()) < count && count <= limit && isAlive() && m_view->canFetchMore({}))
            m_view->fetchMore({});
        if (count > limit)
            scheduleFetch();
    }

    void scheduleFetch() {
        if (!isAlive() || !m_view->canFetchMore({}) || std::exchange(m_isFetchScheduled, true))
            return;
        QTimer::singleShot(0, this, [this] {
            m_isFetchScheduled = false;
            if (isAlive() && m_view->canFetchMore({}))
                m_view->fetchMore({});
        });
    }

    template <class Signal, class Handler> void connectModel(Model *model, Signal signal, Handler handler) {
        m_connections.append(connect(model, signal, this, handler));
    }

    bool isMuted() const { return m_isMuted || m_storage->isProbing(); }

    /// Finds the source beneath the view, and connects to both.
    void connectModels() {
        for (const QMetaObject::Connection &connection : std::exchange(m_connections, {}))
            disconnect(connection);
        m_proxies.clear();
        Model *source = m_view;
        while (qobject_cast<QSortFilterProxyModel *>(source) || qobject_cast<QIdentityProxyModel *>(source)) {
            auto *proxy = static_cast<QAbstractProxyModel *>(source);
            if (!proxy->sourceModel())
                break;
            m_proxies.append(proxy);
            connectModel(proxy, &QObject::destroyed, [this] { handleDestroyed(); });
            source = proxy->sourceModel();
        }
        if (!m_storage || source != m_source)
            m_storage = ItemStorage::create(source);
        m_source = source;
        connectSource();
        connectView();
        if (hasProxy())
            connectProxy();
    }

    void connectSource() {
        connectModel(m_source, &QObject::destroyed, [this] { handleDestroyed(); });
        const auto beginRowChange = [this](const QModelIndex &parent) {
            if (!parent.isValid() && !isMuted())
                m_sourceChange = SourceChange::Rows;
        };
        connectModel(m_source, &Model::rowsAboutToBeInserted, beginRowChange);
        connectModel(m_source, &Model::rowsAboutToBeRemoved, beginRowChange);
        connectModel(m_source, &Model::rowsInserted, [this](const QModelIndex &parent, int first, int last) {
            if (parent.isValid() || isMuted())
                return;
            updateRoles();
            scheduleFetch();
            endSourceChange([=](std::uint64_t binding) { rows_inserted(binding, first, last + 1); });
        });
        connectModel(m_source, &Model::rowsRemoved, [this](const QModelIndex &parent, int first, int last) {
            if (!parent.isValid() && !isMuted())
                endSourceChange([=](std::uint64_t binding) { rows_removed(binding, first, last + 1); });
        });
        connectModel(m_source, &Model::rowsAboutToBeMoved, [this] {
            if (!isMuted())
                m_sourceChange = SourceChange::Layout;
        });
        connectModel(m_source, &Model::rowsMoved,
                     [this](const QModelIndex &from, int first, int last, const QModelIndex &to, int before) {
                         if (!isMuted())
                             handleRowsMoved(!from.isValid(), first, last + 1, !to.isValid(), before);
                     });
        connectModel(m_source, &Model::layoutAboutToBeChanged, [this] {
            if (isMuted())
                return;
            m_sourceChange = SourceChange::Layout;
            m_rowsBeforeLayout.clear();
            for (int row = 0, count = hasRole(keyRole()) ? 0 : rowCount(); row < count; ++row)
                m_rowsBeforeLayout.append(m_source->index(row, 0));
        });
        connectModel(m_source, &Model::layoutChanged, [this] {
            if (!isMuted())
                handleLayoutChanged();
        });
        connectModel(m_source, &Model::dataChanged,
                     [this](const QModelIndex &first, const QModelIndex &last, const QList<int> &ids) {
                         if (const std::uint32_t mask = findChangedRoles(first, last, ids))
                             notifyRowsChanged(first.row(), last.row() + 1, mask);
                     });
        if (m_source->inherits("QSqlTableModel")) {
            // It has no other signal for marking a row as removed.
            connectModel(m_source, &Model::headerDataChanged, [this](Qt::Orientation orientation, int first, int last) {
                if (orientation == Qt::Vertical)
                    notifyRowsChanged(first, last + 1, 0);
            });
        }
    }

    void connectView() {
        connectModel(m_view, &Model::modelAboutToBeReset, [this] {
            if (isMuted())
                return;
            m_rowCountBeforeReset = rowCount();
            m_sourceChange = SourceChange::Layout;
            rows_prepare_reset(m_binding);
        });
        connectModel(m_view, &Model::modelReset, [this] {
            if (isMuted())
                return;
            connectModels();
            fetchRows(m_rowCountBeforeReset);
            resolveRoles();
            m_deferredNotifications.clear();
            endSourceChange(rows_reset);
        });
        const auto handleColumns = [this](const QModelIndex &parent) {
            if (parent.isValid() || isMuted())
                return;
            resolveRoles();
            notify([](std::uint64_t binding) {
                rows_displayed_reset(binding);
                rows_roles_changed(binding);
            });
        };
        connectModel(m_view, &Model::columnsInserted, handleColumns);
        connectModel(m_view, &Model::columnsRemoved, handleColumns);
        connectModel(m_view, &Model::columnsMoved, handleColumns);
    }

    void connectProxy() {
        // After a change of the source's layout, all displayed rows are read again.
        const auto isRelevant = [this](const QModelIndex &parent) {
            return !parent.isValid() && !isMuted() && m_sourceChange != SourceChange::Layout;
        };
        connectModel(m_view, &Model::rowsInserted, [this, isRelevant](const QModelIndex &parent, int first, int last) {
            if (!isRelevant(parent))
                return;
            updateRoles();
            std::vector<std::size_t> rows;
            for (int row = first; row <= last; ++row)
                rows.push_back(mapToSource(m_view->index(row, 0)).row());
            notify([=](std::uint64_t binding) { rows_displayed_inserted(binding, first, {rows.data(), rows.size()}); });
        });
        connectModel(m_view, &Model::rowsRemoved, [this, isRelevant](const QModelIndex &parent, int first, int last) {
            if (isRelevant(parent))
                notify([=](std::uint64_t binding) { rows_displayed_removed(binding, first, last + 1); });
        });
        const auto handleReorder = [this, isRelevant] {
            if (isRelevant({}))
                notify(rows_displayed_reset);
        };
        connectModel(m_view, &Model::rowsMoved, handleReorder);
        connectModel(m_view, &Model::layoutChanged, handleReorder);
        connectModel(m_view, &Model::dataChanged,
                     [this](const QModelIndex &first, const QModelIndex &last, const QList<int> &ids) {
                         const QPointer<QObject> alive = this;
                         const std::uint32_t mask = findChangedRoles(first, last, ids);
                         for (int row = first.row(); mask && row <= last.row() && alive && isAlive(); ++row)
                             if (const int sourceRow = mapToSource(m_view->index(row, 0)).row(); sourceRow >= 0)
                                 notifyRowsChanged(sourceRow, sourceRow + 1, mask);
                     });
    }

    /// The roles that a dataChanged() signal of the view or the source covers, as a bit mask.
    std::uint32_t findChangedRoles(const QModelIndex &first, const QModelIndex &last, const QList<int> &ids) {
        if (isMuted() || !isAlive() || !first.isValid() || first.parent().isValid())
            return 0;
        updateRoles();
        std::uint32_t mask = 0;
        for (int role = 0; role < m_locations.size(); ++role) {
            const int column = first.model() == m_view ? m_locations[role].column : getSourceColumn(role);
            const auto isCovered = [&](int id) { return m_locations[role].isCoveredBy(id); };
            if (column >= first.column() && column <= last.column() &&
                (ids.isEmpty() || std::any_of(ids.begin(), ids.end(), isCovered)))
                mask |= 1u << role;
        }
        return mask;
    }

    /// A `mask` of 0 stands for all roles and the key.
    void notifyRowsChanged(int first, int end, std::uint32_t mask) {
        const std::uint32_t roles = mask >> keyRole() ? 0 : mask;
        // Some models signal a range that ends one row too late.
        end = std::min(end, rowCount());
        if (first < end)
            notify([=](std::uint64_t binding) { rows_changed(binding, first, end, roles); });
    }

    void handleRowsMoved(bool isFromTopLevel, int first, int end, bool isToTopLevel, int before) {
        const int count = end - first;
        const bool readsDisplay = hasProxy();
        endSourceChange([=](std::uint64_t binding) {
            if (isFromTopLevel && isToTopLevel)
                return rows_moved(binding, first, end, before > first ? before - count : before);
            if (isFromTopLevel)
                rows_removed(binding, first, end);
            else if (isToTopLevel)
                rows_inserted(binding, before, before + count);
            if (readsDisplay)
                rows_displayed_reset(binding);
        });
    }

    void handleLayoutChanged() {
        const QList<QPersistentModelIndex> before = std::exchange(m_rowsBeforeLayout, {});
        if (before.isEmpty()) {
            // The rows have keys, or the model did not announce the change.
            return endSourceChange([](std::uint64_t binding) {
                rows_prepare_reset(binding);
                rows_reset(binding);
            });
        }
        std::vector<std::size_t> oldRows(rowCount(), SIZE_MAX);
        for (qsizetype oldRow = 0; oldRow < before.size(); ++oldRow)
            if (std::size_t(before[oldRow].row()) < oldRows.size() && !before[oldRow].parent().isValid())
                oldRows[before[oldRow].row()] = oldRow;
        // Another model may have changed values too, or left its persistent indexes as they were.
        const bool readsValues = !qobject_cast<QStandardItemModel *>(m_source);
        endSourceChange([&](std::uint64_t binding) {
            rows_reordered(binding, {oldRows.data(), oldRows.size()});
            if (readsValues)
                rows_changed(binding, 0, oldRows.size(), 0);
        });
    }

    void handleDestroyed() {
        resolveRoles();
        m_deferredNotifications.clear();
        endSourceChange(rows_reset);
    }

    using Notification = std::function<void(std::uint64_t binding)>;

    /// Proxies and the application see a change to the source first. What they signal in response is deferred until
    /// the binding knows the source's new rows.
    void notify(const Notification &notification) {
        if (m_sourceChange == SourceChange::None)
            notification(m_binding);
        else
            m_deferredNotifications.push_back(notification);
    }

    /// A notification may destroy this object.
    void endSourceChange(const Notification &notification) {
        const std::uint64_t binding = m_binding;
        const std::vector<Notification> deferred = std::exchange(m_deferredNotifications, {});
        m_sourceChange = SourceChange::None;
        notification(binding);
        for (const Notification &deferredNotification : deferred)
            deferredNotification(binding);
    }

    QPointer<Model> m_view;
    /// From the view down. Empty if the view is the source.
    QList<QPointer<QAbstractProxyModel>> m_proxies;
    QPointer<Model> m_source;
    std::shared_ptr<ItemStorage> m_storage;
    std::uint64_t m_binding;
    QList<QMetaObject::Connection> m_connections;

    mutable QHash<int, QByteArray> m_roleNames;
    mutable int m_columnCount = 0;
    mutable bool m_readsMissingAsZero = false;
    mutable QList<Location> m_locations;

    SourceChange m_sourceChange = SourceChange::None;
    std::vector<Notification> m_deferredNotifications;
    QList<QPersistentModelIndex> m_rowsBeforeLayout;
    int m_rowCountBeforeReset = 0;
    /// Set while rows are fetched that a reset will report.
    bool m_isMuted = false;
    bool m_isFetchScheduled = false;
};

} // namespace

std::unique_ptr<RowSource> createItemRowSource(QAbstractItemModel *model, std::uint64_t binding) {
    return std::make_unique<ItemRowSource>(model, binding);
}

} // namespace relaisqt
