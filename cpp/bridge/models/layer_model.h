#pragma once

#include <relais/handle.h>

#include <QtCore/QAbstractListModel>
#include <QtCore/QPointer>
#include <QtQml/qqmlregistration.h>
#include <memory>

namespace relaisqt {

struct LayerChange;

/// Rust's `Layers` as an item model.
class LayerModel : public QAbstractListModel {
    Q_OBJECT
    Q_PROPERTY(QObject *stage READ stage WRITE setStage NOTIFY stageChanged)
    Q_PROPERTY(int count READ rowCount NOTIFY countChanged)
    QML_NAMED_ELEMENT(LayerModel)

public:
    enum Role {
        Name = Qt::UserRole + 1,
        Kind,
        Depth,
        Expandable,
        Expanded,
        Shown,
        Locked,
        Selected,
        StageId,
        GraphicId
    };

    explicit LayerModel(QObject *parent = nullptr);
    ~LayerModel() override;

    QObject *stage() const { return m_stage; }
    void setStage(QObject *stage);
    bool setRoot(relais::detail::Id root);

    int rowCount(const QModelIndex &parent = {}) const override;
    QHash<int, QByteArray> roleNames() const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    bool moveRows(const QModelIndex &, int from, int count, const QModelIndex &, int before) override;

    /// The QML object of a row's graphic, which is created on demand.
    Q_INVOKABLE QVariant graphicAt(int row) const;
    Q_INVOKABLE int rowOf(QObject *graphic) const;
    /// Selects a row's graphic and deselects all others.
    Q_INVOKABLE bool select(int row);
    /// Moves a row to the index of a sibling.
    Q_INVOKABLE bool move(int from, int to);
    /// Reads the names again, after data nodes were renamed elsewhere.
    Q_INVOKABLE void refresh();

    /// Emits the signals for a change that Rust is making.
    void notifyChange(const LayerChange &change);

Q_SIGNALS:
    void stageChanged();
    void countChanged();

private:
    struct Rows;
    /// Shared, since a slot may delete the model during a call into Rust.
    std::shared_ptr<Rows> m_rows;
    QPointer<QObject> m_stage;
};

inline void notifyLayerModel(LayerModel *model, const LayerChange &change) { model->notifyChange(change); }

} // namespace relaisqt
