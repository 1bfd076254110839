#pragma once

#include <relais/node.h>
#include <relais/shapes.h>

#include <QtGui/QColor>
#include <QtGui/QPainterPath>
#include <QtGui/QTransform>
#include <optional>
#include <variant>

class QImage;
class QUrl;

namespace relais {

class Edge;
struct Arrow;
struct Attachment;

/// A shape, a group or an instance in a stage's scene.
class RELAIS_EXPORT Graphic : public Handle<Graphic> {
public:
    using Handle::Handle;

    enum class Kind {
        None,
        Rect,
        Ellipse,
        Line,
        Polyline,
        Polygon,
        Path,
        Marker,
        Image,
        Custom,
        Arrow,
        Group,
        Instance,
        Text
    };
    enum class Stacking { Top, Bottom, Up, Down };
    /// The components of its ancestors' transforms, and of the camera's, that a graphic inherits.
    enum Inherit { InheritPosition = 0, InheritScale = 1, InheritRotation = 2, InheritAll = 3 };

    bool isValid() const;
    Kind kind() const;
    /// Increases whenever the graphic or one of its dependencies changes.
    quint64 version() const;

    /// The top left corner in the parent's coordinates; the centre of a marker; the offset of a group or an instance.
    QPointF position() const;
    bool setPosition(QPointF position) const;
    bool moveBy(QPointF offset) const;
    QSizeF size() const;
    bool setSize(QSizeF size) const;
    /// The axis-aligned bounds without the stroke, in the parent's coordinates and in world coordinates.
    QRectF bounds() const;
    QRectF worldBounds() const;

    /// The rotation, scale or shear about its position. A perspective is rejected.
    QTransform transform() const;
    bool setTransform(const QTransform &transform) const;
    /// From its own coordinates to the world.
    QTransform worldTransform() const;
    Inherit inherit() const;
    bool setInherit(Inherit inherit) const;

    /// The vertices of a line, a polyline or a polygon, or the ends of an arrow, in the parent's coordinates.
    QPolygonF points() const;
    bool setPoints(const QPolygonF &points) const;
    /// Binds the vertices to `points`. An empty list unbinds them, and they keep their positions.
    bool bindPoints(const QList<SharedPoint> &points) const;
    /// The outline of a rectangle, an ellipse, a polyline, a polygon or a path, in local coordinates.
    QPainterPath path() const;
    /// Makes the shape a path, given in its own coordinates.
    bool setPath(const QPainterPath &path) const;
    double radius() const;
    bool setRadius(double radius) const;
    /// Replaces the pixels of an image, and keeps its size.
    bool setImage(const QImage &image, Qt::TransformationMode mode = Qt::SmoothTransformation) const;
    /// As setImage, from a file or a resource.
    bool setImageFile(const QString &path, ImageStorage storage = ImageStorage::Embedded,
                      Qt::TransformationMode mode = Qt::SmoothTransformation) const;
    bool setImageFile(const QUrl &url, ImageStorage storage = ImageStorage::Embedded,
                      Qt::TransformationMode mode = Qt::SmoothTransformation) const;
    /// The absolute path of the file that an image is linked to. Empty if the image is embedded.
    QString imageLink() const;
    Arrow arrow() const;
    bool setArrow(const Arrow &arrow) const;
    /// Schedules a repaint of a custom graphic in the next frame.
    bool needRedraw() const;

    Style style() const;
    bool setStyle(const Style &style) const;
    /// The shape uses the shared style until it is given a fill, a stroke or a style of its own.
    bool useStyle(SharedStyle style) const;
    /// An invalid or transparent colour paints nothing.
    bool setFill(const QBrush &brush) const;
    bool setStroke(const QColor &color, double width = 1) const;
    bool setStroke(const QPen &pen) const;
    double opacity() const;
    bool setOpacity(double opacity) const;
    /// In its own coordinates, and always by the winding rule. An empty path is no clip.
    QPainterPath clip() const;
    bool setClip(const QPainterPath &clip) const;
    bool setClip(const QRectF &clip) const;

    bool isVisible() const;
    bool setVisible(bool visible) const;
    /// The built-in tools neither pick nor edit a locked graphic and its descendants.
    bool isLocked() const;
    bool setLocked(bool locked) const;
    bool isPickable() const;
    bool setPickable(bool pickable) const;
    /// Higher layers are drawn above their siblings, and their interactors receive events first.
    int layer() const;
    bool setLayer(int layer) const;
    /// Moves it among the siblings of its layer.
    bool restack(Stacking to) const;
    bool stackAbove(Graphic sibling) const;

    /// Makes its position follow something, as a label does. It is removed with its target.
    bool attach(const Attachment &attachment) const;
    bool detach() const;
    std::optional<Attachment> attachment() const;
    /// The arrows that end on it, and the graphics that are attached to it.
    QList<Graphic> followers() const;

    /// The data node of this graphic, which the first call creates.
    Node node() const;

    /// Its first group, which is the only one unless it is shared.
    Graphic parent() const;
    /// Moves the graphic into a group, on top of its other children.
    bool setParent(Graphic group) const;
    /// The children of a group from the bottom up, without regard to layers, or the source of an instance.
    QList<Graphic> children() const;
    /// Shows `child` in this group as well. A graphic that would then contain itself is rejected.
    Edge addChild(Graphic child) const;
    /// Adds many shapes on top of this group's children. If one is rejected, none is added.
    QList<Graphic> addShapes(const QList<BasicShape> &shapes) const;
    /// Removes the graphic from the scene. It is freed once no undo step refers to it.
    bool remove() const;
};

/// One occurrence of a child in a group or an instance.
class RELAIS_EXPORT Edge : public Handle<Edge> {
public:
    using Handle::Handle;

    Graphic parent() const;
    Graphic child() const;
    /// Applies to this occurrence only, in addition to the child's position and transform.
    QTransform transform() const;
    bool setTransform(const QTransform &transform) const;
    bool remove() const;
};

/// The target of an arrow's end or of an attachment. Points are in the coordinates of the dependent's parent.
using End = std::variant<QPointF, SharedPoint, Graphic>;

/// A straight arrow. It aims at the centre of a graphic and ends on its outline.
struct Arrow {
    End from, to;
    Tip head = Tip::Triangle, tail = Tip::None;
    double tipSize = 10;
    /// The distance between each end and the outline of its graphic.
    double gap = 0;
};

/// The placement of an attached graphic. By default its centre lies on the target's.
struct Attachment {
    End target;
    /// A point of the target's bounds, from (0, 0) to (1, 1), or a fraction of the length of its outline.
    std::variant<QPointF, double> anchor = QPointF(0.5, 0.5);
    /// The point of the attached graphic's bounds that is placed at `anchor`.
    QPointF align = {0.5, 0.5};
    QPointF offset = {};
};

/// The changes of a stage since a given version.
struct Changes {
    /// The version to pass to the next Stage::changesSince().
    quint64 version = 0;
    /// New graphics and those whose version has increased, including groups whose list of children has changed.
    QList<Graphic> changed;
    /// Absent if the stage's log of freed graphics has overflowed. Then call isValid() on each cached graphic.
    std::optional<QList<Graphic>> freed;
};

} // namespace relais

Q_DECLARE_TYPEINFO(relais::Graphic, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(relais::Edge, Q_RELOCATABLE_TYPE);
