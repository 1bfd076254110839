#pragma once

#include <relais/graphic.h>

#include <QtCore/QAbstractItemModel>

namespace relais {

/// How the rows of a model become shapes.
struct ShapeOptions {
    /// The defaults for a row that lacks a role. `shape` is "rect", "ellipse", "marker", "line", "polyline", "polygon"
    /// or "text".
    QString shape = QStringLiteral("rect");
    QSizeF size{10, 10};
    QColor fill;
    QColor stroke = Qt::black;
    double strokeWidth = 1;
    /// Maps a role such as "x" to the model's name for it, or to a column number.
    QVariantMap roles;
    /// The name of a role, or a column number, whose unique value identifies a row across a reset of the model.
    QVariant keyRole;
};

/// Keeps one shape in a group for each row of a model, synchronized both ways. Its destructor removes the shapes.
class RELAIS_EXPORT ModelShapes {
public:
    ModelShapes(Graphic group, QAbstractItemModel *model, const ShapeOptions &options = {});
    ~ModelShapes();
    Q_DISABLE_COPY_MOVE(ModelShapes)

    /// False if the constructor failed.
    bool isValid() const { return m_binding.object != 0; }
    /// Replaces the options. Each row keeps its shape.
    bool setOptions(const ShapeOptions &options);
    /// The number of rows.
    int count() const;
    /// Null for a row that does not exist.
    Graphic graphicAt(int row) const;
    /// -1 for a graphic that has no row, or whose row is filtered out.
    int rowOf(Graphic graphic) const;
    /// Reads all rows again, for a model that has changed without a signal.
    void reload() const;
    /// Writes the shapes' changes to the model now, without waiting for the frame.
    void flush() const;

private:
    detail::Id m_binding;
};

/// The roles of createLayerModel. The name is also Qt::DisplayRole and Qt::EditRole, and Shown is Qt::CheckStateRole.
namespace LayerRole {
enum { Name = Qt::UserRole + 1, Kind, Depth, Expandable, Expanded, Shown, Locked, Selected };
}

/// A list of a group's graphics for a layers panel: topmost first, and each expanded group followed by its children.
RELAIS_EXPORT QAbstractItemModel *createLayerModel(Graphic group, QObject *parent = nullptr);

/// The graphic of a row of such a model, or of a proxy for it.
RELAIS_EXPORT Graphic layerGraphic(const QModelIndex &index);

} // namespace relais
