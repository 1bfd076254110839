#pragma once

#include <relais/config.h>
#include <relais/interactor.h>
#include <relais/node.h>
#include <relais/traversal.h>

#include <QtCore/QSizeF>
#include <QtCore/QVariantMap>
#include <QtGui/QColor>
#include <QtGui/QRegion>

class QPainter;

namespace relais {

enum class Tool;

struct LegacyEvent;

/// The receiver that took an event.
struct Outcome {
    Interactor interactor;
    bool isLegacy = false;

    bool isTaken() const { return isLegacy || !interactor.isNull(); }
};

/// One widget's or window's connection to a stage: a dispatcher, a camera and, if it is given a size, pixels.
class RELAIS_EXPORT View : public Handle<View> {
public:
    using Handle::Handle;

    struct Statistics {
        quint64 frames = 0;
        quint64 pixelsDrawn = 0;
    };

    bool isValid() const;

    double zoom() const;
    bool setZoom(double zoom) const;
    /// The point of the world at the top left corner.
    QPointF origin() const;
    bool setOrigin(QPointF origin) const;
    QPointF mapToWorld(QPointF position) const;
    QPointF mapFromWorld(QPointF world) const;
    /// In degrees, clockwise. Setting it rotates the camera about the centre of the view.
    double rotation() const;
    bool setRotation(double degrees) const;
    bool panBy(QPointF offset) const;
    bool centerOn(QPointF world) const;
    /// The world point under `pivot` stays fixed.
    bool zoomBy(double factor, QPointF pivot) const;
    /// Fits the view's content, or the rectangle `world`, into the view with a `margin` in logical pixels.
    bool fit(double margin = 0) const;
    bool fitRect(const QRectF &world, double margin = 0) const;

    /// The graphic that the view shows: the stage's root, unless it has been set.
    Graphic root() const;
    bool setRoot(Graphic root) const;

    /// Picks are exact to fill and stroke, take the view's logical pixels, and list the topmost first.
    Hit pick(QPointF position, double tolerance = 0) const;
    Hit pickNearest(QPointF position, double tolerance) const;
    QList<Hit> pickAll(QPointF position, double tolerance = 0) const;
    QList<Hit> pickRect(const QRectF &rect, Qt::ItemSelectionMode mode = Qt::IntersectsItemShape) const;
    QList<Hit> pickPolygon(const QPolygonF &polygon, Qt::ItemSelectionMode mode = Qt::IntersectsItemShape) const;
    Traversal traverse(Traversal::Order order = Traversal::DepthFirst) const;
    /// The first `limit` occurrences of `graphic` in this view, on screen or off screen.
    QList<Allocation> allocations(Graphic graphic, int limit = 10000) const;
    /// The rectangles that scene changes damaged in the latest frame.
    QList<QRectF> damage() const;

    /// Routes `event` synchronously. An unhandled event goes to the legacy handler, but not to the host.
    Outcome dispatch(const Event &event) const;
    /// Queues `event` after the one being dispatched, or routes it immediately if there is none.
    bool post(const Event &event) const;
    /// Dispatches `event`, and returns the reason why each interactor did or did not take it.
    QString explain(const Event &event) const;
    /// Cancels the view's gestures and releases its held keys.
    bool interrupt() const;
    /// The names of the keys that are down.
    QStringList heldKeys() const;
    bool setCursor(Qt::CursorShape shape) const;
    bool unsetCursor() const;

    /// May modify each event before routing, as snapping does. Here and below, an empty function removes the callback.
    using Rewriter = std::function<void(Event &)>;
    bool setRewriter(const QObject *context, Rewriter rewriter) const;
    bool setRewriter(Rewriter rewriter) const { return setRewriter(nullptr, std::move(rewriter)); }

    /// For an app with its own renderer: the nodes under a display position, nearest first and then topmost first.
    using Picker = std::function<QList<Node>(QPointF)>;
    bool setPicker(const QObject *context, Picker picker) const;
    bool setPicker(Picker picker) const { return setPicker(nullptr, std::move(picker)); }
    /// For an app with its own renderer: the world position of events.
    using DisplayToWorld = std::function<WorldPoint(QPointF)>;
    bool setDisplayToWorld(const QObject *context, DisplayToWorld mapping) const;
    bool setDisplayToWorld(DisplayToWorld mapping) const { return setDisplayToWorld(nullptr, std::move(mapping)); }
    /// For an app with its own renderer: makes display positions count y up from the bottom edge.
    bool setYUp(bool yUp) const;

    /// Starts a pattern that has no node, in this view alone. Tools rank below the interactors of nodes.
    Interactor addTool(const QString &pattern, const QStringList &configs) const;
    Interactor addTool(const Pattern &pattern, const Config &config = {}) const;
    /// Adds a stock tool, with the options of setToolOption().
    Interactor addTool(Tool tool, const QVariantMap &options = {}) const;

#if RELAIS_LEGACY
    /// Receives the events that no interactor takes, and returns whether it took them. Qt delivers the others.
    using LegacyHandler = std::function<bool(const LegacyEvent &)>;
    bool setLegacyHandler(const QObject *context, LegacyHandler handler) const;
    bool setLegacyHandler(LegacyHandler handler) const { return setLegacyHandler(nullptr, std::move(handler)); }
#endif

    /// Makes the view draw the scene, at a size in logical pixels. RenderWidget calls this and the next two.
    bool setViewport(QSizeF size, double pixelRatio) const;
    /// Receives the region, in logical pixels, that must be repainted after the pixels in `scrolled` have moved by
    /// `scroll`.
    using FrameHandler = std::function<void(const QRegion &changed, QPoint scroll, QRect scrolled)>;
    bool onFrame(const QObject *context, FrameHandler handler) const;
    bool onFrame(FrameHandler handler) const { return onFrame(nullptr, std::move(handler)); }
    /// Paints the latest whole frame at the painter's origin, and the background where there is none.
    bool paint(QPainter &painter) const;

    /// Forces a full redraw in the next frame. Scene changes never require this.
    bool requestRepaint() const;

    QColor background() const;
    bool setBackground(const QColor &color) const;

    /// Cumulative counters for this view.
    Statistics statistics() const;

    /// Detaches the view and cancels any gesture. Destroying the host or the stage does the same.
    void detach() const;
};

} // namespace relais
