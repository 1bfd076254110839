#include "layer_model.h"

#include "relais-qt/src/bridge/data_api.cxx.h"

namespace relaisqt {

struct LayerModel::Rows {
    ::rust::Box<LayerRows> list;
};

LayerModel::LayerModel(QObject *parent) : QAbstractListModel(parent) { setRoot({}); }
LayerModel::~LayerModel() { m_rows->list->detach(); }

void LayerModel::setStage(QObject *stage) {
    if (stage == m_stage)
        return;
    if (m_stage)
        m_stage->disconnect(this);
    m_stage = stage;
    if (stage)
        connect(stage, &QObject::destroyed, this, [this] { setRoot({}); });
    setRoot(get_qml_stage_root(stage));
    Q_EMIT stageChanged();
}

bool LayerModel::setRoot(relais::detail::Id root) {
    beginResetModel();
    if (m_rows)
        m_rows->list->detach();
    m_rows = std::make_shared<Rows>(Rows{create_layer_rows(root, this)});
    endResetModel();
    Q_EMIT countChanged();
    return m_rows->list->is_attached();
}

int LayerModel::rowCount(const QModelIndex &parent) const {
    return parent.isValid() || !m_rows ? 0 : m_rows->list->row_count();
}

QHash<int, QByteArray> LayerModel::roleNames() const {
    return {{Name, "name"},         {Kind, "kind"},   {Depth, "depth"},   {Expandable, "expandable"},
            {Expanded, "expanded"}, {Shown, "shown"}, {Locked, "locked"}, {Selected, "selected"}};
}

Qt::ItemFlags LayerModel::flags(const QModelIndex &index) const {
    const Qt::ItemFlags editable = Qt::ItemIsEditable | Qt::ItemIsUserCheckable;
    return QAbstractListModel::flags(index) | (index.isValid() ? editable : Qt::NoItemFlags);
}

QVariant LayerModel::data(const QModelIndex &index, int role) const {
    if (!index.isValid())
        return {};
    const LayerRow row = m_rows->list->get_row(index.row());
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole:
    case Name:
        return QString::fromStdString(std::string(row.name));
    case Qt::CheckStateRole:
        return int(row.shown ? Qt::Checked : Qt::Unchecked);
    case Kind:
        return QString::fromStdString(std::string(row.kind));
    case Depth:
        return row.depth;
    case Expandable:
        return row.expandable;
    case Expanded:
        return row.expanded;
    case Shown:
        return row.shown;
    case Locked:
        return row.locked;
    case Selected:
        return row.selected;
    case StageId:
        return quint64(row.stage);
    case GraphicId:
        return quint64(row.graphic);
    }
    return {};
}

bool LayerModel::setData(const QModelIndex &index, const QVariant &value, int role) {
    const auto rows = m_rows;
    switch (role) {
    case Qt::EditRole:
    case Name:
        return rows->list->set_name(index.row(), value.toString());
    case Qt::CheckStateRole:
    case Shown:
        return rows->list->set_shown(index.row(), value.toBool());
    case Expanded:
        return rows->list->set_expanded(index.row(), value.toBool());
    case Locked:
        return rows->list->set_locked(index.row(), value.toBool());
    case Selected:
        return rows->list->set_selected(index.row(), value.toBool());
    }
    return false;
}

bool LayerModel::moveRows(const QModelIndex &, int from, int count, const QModelIndex &, int before) {
    // As in beginMoveRows(), a row cannot be moved before itself or its successor.
    return count == 1 && before != from && before != from + 1 && move(from, before > from ? before - 1 : before);
}

QVariant LayerModel::graphicAt(int row) const { return m_rows->list->get_graphic_object(row); }
int LayerModel::rowOf(QObject *graphic) const { return m_rows->list->row_of(graphic); }
bool LayerModel::select(int row) { return std::shared_ptr(m_rows)->list->select(row); }
bool LayerModel::move(int from, int to) { return std::shared_ptr(m_rows)->list->move_row(from, to); }
void LayerModel::refresh() { std::shared_ptr(m_rows)->list->refresh(); }

void LayerModel::notifyChange(const LayerChange &change) {
    const QPointer<LayerModel> alive = this;
    switch (change.kind) {
    case LayerChangeKind::WillRemove:
        return beginRemoveRows({}, change.first, change.last);
    case LayerChangeKind::DidRemove:
        endRemoveRows();
        break;
    case LayerChangeKind::WillInsert:
        return beginInsertRows({}, change.first, change.last);
    case LayerChangeKind::DidInsert:
        endInsertRows();
        break;
    case LayerChangeKind::WillMove:
        beginMoveRows({}, change.first, change.last, {}, change.before);
        return;
    case LayerChangeKind::DidMove:
        return endMoveRows();
    case LayerChangeKind::WillReorder:
        Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
        return;
    case LayerChangeKind::DidReorder: {
        const QModelIndexList oldIndexes = persistentIndexList();
        QModelIndexList newIndexes;
        for (const QModelIndex &oldIndex : oldIndexes)
            newIndexes.append(index(int(change.new_rows[oldIndex.row()])));
        changePersistentIndexList(oldIndexes, newIndexes);
        Q_EMIT layoutChanged({}, VerticalSortHint);
        return;
    }
    case LayerChangeKind::Changed:
        Q_EMIT dataChanged(index(change.first), index(change.last));
        return;
    }
    if (alive)
        Q_EMIT countChanged();
}

} // namespace relaisqt
