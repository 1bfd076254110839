#pragma once

#include <relais/graphic.h>
#include <relais/view.h>

#include <QtCore/QUrl>
#include <QtGui/QPainterPath>

namespace relais {

/// Owns a scene, a data storage, their views and the undo history. It belongs to the thread that made it.
class RELAIS_EXPORT Stage {
public:
    Stage();
    ~Stage();
    Stage(Stage &&other) noexcept : m_id(std::exchange(other.m_id, {})) {}
    Stage &operator=(Stage &&other) noexcept {
        std::swap(m_id, other.m_id);
        return *this;
    }

    /// Increases whenever the stage is modified.
    quint64 version() const;

    /// Sends the input of a QWidget or a QWindow to the interactors. The host still receives unhandled events.
    View attach(QObject *host);

    Node addNode(const QString &name = {});
    /// The attached nodes, oldest first.
    QList<Node> nodes() const;
    /// The oldest one with this name, or null.
    Node findNode(const QString &name) const;

    /// The group that new graphics are added to.
    Graphic root() const;
    Graphic addRect(const QRectF &rect);
    Graphic addEllipse(const QRectF &bounds);
    Graphic addLine(QPointF from, QPointF to);
    Graphic addPolyline(const QPolygonF &points);
    Graphic addPolygon(const QPolygonF &points);
    Graphic addPath(const QPainterPath &path);
    /// A symbol that is `size` logical pixels wide at every zoom.
    Graphic addMarker(QPointF center, MarkerShape shape = MarkerShape::Circle, double size = 8);
    /// An image with one unit for each pixel.
    Graphic addImage(QPointF position, const QImage &image, Qt::TransformationMode mode = Qt::SmoothTransformation);
    /// As addImage, from a file or a resource. A save keeps the encoding of a PNG, JPEG, GIF, WebP or BMP file.
    Graphic addImageFile(QPointF position, const QString &path, ImageStorage storage = ImageStorage::Embedded,
                         Qt::TransformationMode mode = Qt::SmoothTransformation);
    Graphic addImageFile(QPointF position, const QUrl &url, ImageStorage storage = ImageStorage::Embedded,
                         Qt::TransformationMode mode = Qt::SmoothTransformation);
    /// An arrow that follows graphics or shared points, and ends on outlines.
    Graphic addArrow(const End &from, const End &to);
    Graphic addArrow(const Arrow &arrow);
    /// A graphic that `paint` draws in its own coordinates: in the next frame, after a resize, and after needRedraw().
    /// Moving, zooming and picking use what it recorded.
    using Painter = std::function<void(QPainter &, QSizeF)>;
    Graphic addCustom(const QRectF &rect, const QObject *context, Painter paint);
    Graphic addCustom(const QRectF &rect, Painter paint) { return addCustom(rect, nullptr, std::move(paint)); }
    /// Adds many shapes at once. If one is rejected, none is added.
    QList<Graphic> addShapes(const QList<BasicShape> &shapes);
    /// Another occurrence of `source`, moved by `offset`.
    Graphic addInstance(Graphic source, QPointF offset = {});
    Graphic addGroup();
    SharedPoint addPoint(QPointF position);
    SharedStyle addStyle(const Style &style);

    /// The changes since `version`, for an external renderer.
    Changes changesSince(quint64 version) const;

    /// Writes a stage file atomically, and marks the stage clean. On failure, an existing file is unchanged.
    bool save(const QString &path);
    bool save(const QUrl &url);
    /// Replaces all graphics and data nodes with those of a file or a resource. A rejected file changes nothing.
    bool load(const QString &path);
    bool load(const QUrl &url);
    /// What save writes and load reads. Empty if the stage cannot be saved.
    QByteArray toJson() const;
    bool loadJson(const QByteArray &json);
    /// Adds an SVG file as a group, in one undo step. `leftOut` gets entries such as "filter (2)".
    Graphic importSvg(const QString &path, QStringList *leftOut = nullptr);
    Graphic importSvg(const QUrl &url, QStringList *leftOut = nullptr);

    /// The edits of one gesture are one step. False if there is no step to undo or redo.
    bool undo();
    bool redo();

    /// Runs a frame now. The event loop does so by itself after any change.
    void frame();
    /// Runs a frame and waits until every view has its pixels, for screenshots and tests.
    void finishFrame();

    /// Receives the errors of failed calls and callbacks, instead of the logging category "relais".
    using ErrorHandler = std::function<void(const QString &)>;
    void onError(const QObject *context, ErrorHandler handler);
    void onError(ErrorHandler handler) { onError(nullptr, std::move(handler)); }

    /// This stage as QML's `Stage` type, for a RenderWindow to show. The stage owns the object.
    QObject *qmlObject();

    detail::Id id() const { return m_id; }

private:
    detail::Id m_id;
};

} // namespace relais
