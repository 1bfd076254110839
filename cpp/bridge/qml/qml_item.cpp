#include "qml_item.h"

#include "input_events.h"
#include "painting.h"

#include <QtCore/QMetaMethod>
#include <QtQuick/QQuickWindow>
#include <QtQuick/QSGImageNode>

namespace relaisqt {
namespace {

struct FrameNode : QSGTransformNode {
    std::map<std::uint64_t, QSGImageNode *> tiles;
};

/// Whether an item still has the grab although no button is down. Newer versions of Qt then send it no move at all.
bool hasLostRelease(const QEvent &event, const QQuickItem *item) {
    const QMouseEvent *move = event.type() == QEvent::MouseMove ? asMouseEvent(event) : nullptr;
    return move && !move->buttons() && move->exclusivePointGrabber() == item;
}

} // namespace

QmlItem::QmlItem(QQuickItem *parent) : QQuickItem(parent) {
    setFlag(ItemHasContents);
    // A translated or scaled frame extends beyond the item's bounds.
    setClip(true);
    setAcceptedMouseButtons(Qt::AllButtons);
    setAcceptHoverEvents(true);
    setAcceptTouchEvents(true);
    watchWindow(window());
}

void QmlItem::watchWindow(QQuickWindow *window) {
    if (m_watchedWindow)
        m_watchedWindow->removeEventFilter(this);
    m_watchedWindow = window;
    if (window)
        window->installEventFilter(this);
}

QQmlListProperty<QObject> QmlItem::tools() {
    return objectListProperty(this, m_tools,
                              [](QObject *owner, QObject *) { static_cast<QmlItem *>(owner)->toolsEdited(); });
}

double QmlItem::pixelRatio() const { return window() ? window()->effectiveDevicePixelRatio() : 1; }

bool QmlItem::isOnScreen() const { return isVisible() && window() && window()->isExposed(); }

bool QmlItem::hasHandler(::rust::Str signal) const {
    const QByteArrayView name(signal.data(), signal.size());
    // Cached, since this runs for each event and QMetaMethod::name() allocates.
    for (const auto &[signalName, method] : std::as_const(m_signalCache))
        if (signalName == name)
            return isSignalConnected(method);
    const QMetaObject *type = metaObject();
    for (int index = staticMetaObject.methodCount(); index < type->methodCount(); ++index)
        if (const QMetaMethod method = type->method(index); method.name() == name)
            return isSignalConnected(m_signalCache.emplace_back(method.name(), method).second);
    return false;
}

bool QmlItem::event(QEvent *event) {
    if (event->type() == QEvent::MouseButtonRelease)
        m_rejectedButtons &= static_cast<QMouseEvent *>(event)->buttons();
    // Qt Quick turns a drag that no item has grabbed into hover events, which would be mistaken for a lost release.
    if (m_rejectedButtons && (event->type() == QEvent::HoverEnter || event->type() == QEvent::HoverMove))
        return QQuickItem::event(event);
    const QPointer<QObject> alive = this;
    if (handleInput(*event) || !alive) {
        event->accept();
        if (!alive && (asMouseEvent(*event) || asScreenTouch(*event))) {
            // Qt Quick dereferences an item after it accepts these events. Accepting only the points also stops
            // delivery.
            event->setAccepted(true);
            event->ignore();
        }
        return true;
    }
    if (event->type() == QEvent::MouseButtonPress)
        m_rejectedButtons |= static_cast<QMouseEvent *>(event)->button();
    return QQuickItem::event(event);
}

// Handles what Qt Quick does not deliver to items: tablet events, modal blocking, and the drag after a rejected press.
bool QmlItem::eventFilter(QObject *watched, QEvent *event) {
    const QPointer<QObject> alive = watched;
    if (asTabletEvent(*event)) {
        recordPen(*event);
    } else if (isOneOf(*event, QEvent::WindowBlocked, QEvent::WindowDeactivate, QEvent::Hide)) {
        m_rejectedButtons = {};
        handleInput(*event);
    } else if (hasLostRelease(*event, this)) {
        ungrabMouse();
    } else if (m_rejectedButtons && isOneOf(*event, QEvent::MouseMove, QEvent::MouseButtonRelease)) {
        const auto &mouseEvent = *static_cast<QMouseEvent *>(event);
        const bool isRejectedDrag = m_rejectedButtons & (mouseEvent.buttons() | mouseEvent.button());
        m_rejectedButtons &= mouseEvent.buttons();
        if (isRejectedDrag && window() && window()->mouseGrabberItem() != this) {
            QMouseEvent itemEvent(mouseEvent.type(), mapFromScene(mouseEvent.position()), mouseEvent.position(),
                                  mouseEvent.globalPosition(), mouseEvent.button(), mouseEvent.buttons(),
                                  mouseEvent.modifiers(), mouseEvent.source(), mouseEvent.pointingDevice());
            itemEvent.setTimestamp(mouseEvent.timestamp());
            handleInput(itemEvent);
        }
    }
    return !alive;
}

void QmlItem::beginTiles(const std::array<double, 6> &frameToView, const QColor &background) const {
    m_frameToItem = toTransform(frameToView) * QTransform::fromScale(1 / pixelRatio(), 1 / pixelRatio());
    m_background = background;
    for (auto &[id, tile] : m_tiles)
        tile.listed = false;
}

void QmlItem::addTile(std::uint64_t id, const QRect &target, const QRect &source,
                      ::rust::Slice<const std::uint32_t> texture, const QSize &textureSize) const {
    Tile &tile = m_tiles[id];
    tile.target = target;
    tile.source = source;
    tile.listed = true;
    if (!texture.empty()) {
        tile.texture = viewOfPixels(texture, textureSize, textureSize.width(), m_background).copy();
        tile.uploaded = false;
    }
}

void QmlItem::endTiles() const {
    for (auto tile = m_tiles.begin(); tile != m_tiles.end();)
        tile = tile->second.listed ? std::next(tile) : m_tiles.erase(tile);
    const_cast<QmlItem *>(this)->update();
}

void QmlItem::classBegin() {
    QQuickItem::classBegin();
    notifyChanges();
}

void QmlItem::componentComplete() {
    QQuickItem::componentComplete();
    toolsEdited();
}

void QmlItem::geometryChange(const QRectF &newGeometry, const QRectF &oldGeometry) {
    if (newGeometry.size() != oldGeometry.size())
        viewportChanged();
    QQuickItem::geometryChange(newGeometry, oldGeometry);
}

void QmlItem::itemChange(ItemChange change, const ItemChangeData &data) {
    if (change == ItemSceneChange)
        watchWindow(data.window);
    QQuickItem::itemChange(change, data);
    if (change == ItemSceneChange || change == ItemDevicePixelRatioHasChanged || change == ItemVisibleHasChanged)
        viewportChanged();
    // Qt Quick sends no ungrab event when the item leaves its window, or when a stylus holds the grab.
    const bool stopsInput =
        change == ItemSceneChange
            ? !data.window
            : (change == ItemVisibleHasChanged || change == ItemEnabledHasChanged) && !data.boolValue;
    if (stopsInput) {
        m_rejectedButtons = {};
        handleInput(QEvent(QEvent::Hide));
    }
}

QSGNode *QmlItem::updatePaintNode(QSGNode *oldNode, UpdatePaintNodeData *) {
    auto *frame = oldNode ? static_cast<FrameNode *>(oldNode) : new FrameNode;
    const QMatrix4x4 matrix(m_frameToItem);
    if (frame->matrix() != matrix)
        frame->setMatrix(matrix);

    for (auto entry = frame->tiles.begin(); entry != frame->tiles.end();) {
        const bool isRemoved = !m_tiles.count(entry->first);
        if (isRemoved)
            delete entry->second;
        entry = isRemoved ? frame->tiles.erase(entry) : std::next(entry);
    }
    for (auto &[id, tile] : m_tiles) {
        QSGImageNode *&node = frame->tiles[id];
        const bool isNew = !node;
        if (isNew) {
            node = window()->createImageNode();
            node->setOwnsTexture(true);
        }
        if (isNew || !tile.uploaded) {
            node->setTexture(window()->createTextureFromImage(tile.texture));
            tile.uploaded = true;
            ++m_tilesUploaded;
        }
        node->setRect(tile.target);
        node->setSourceRect(tile.source);
        if (isNew)
            frame->appendChildNode(node);
    }
    return frame;
}

} // namespace relaisqt
