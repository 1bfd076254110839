#pragma once

#include "qml_object.h"
#include "rust/cxx.h"

#include <QtCore/QMetaMethod>
#include <QtGui/QImage>
#include <QtGui/QTransform>
#include <QtQml/QJSValue>
#include <QtQuick/QQuickItem>
#include <array>
#include <cstdint>
#include <map>

namespace relaisqt {

/// The base of RenderWindow: the `tools` list, and the scene graph nodes that show a frame's tiles.
///
/// Rust passes the tiles on the GUI thread, so no Rust code runs on the render thread.
class QmlItem : public QQuickItem {
    Q_OBJECT
    Q_PROPERTY(QQmlListProperty<QObject> tools READ tools CONSTANT)
    // Only a QJSValue property can be assigned a function.
    Q_PROPERTY(QJSValue rewriter READ rewriter WRITE setRewriter)
    Q_PROPERTY(QJSValue picker READ picker WRITE setPicker)
    Q_PROPERTY(QJSValue displayToWorld READ displayToWorld WRITE setDisplayToWorld)
    QML_ANONYMOUS

public:
    explicit QmlItem(QQuickItem *parent = nullptr);

    QQmlListProperty<QObject> tools();
    std::size_t toolCount() const { return m_tools.size(); }
    QObject *toolAt(std::size_t index) const { return m_tools.at(index); }
    virtual void toolsEdited() {}

    /// The size, the pixel ratio or the visibility changed.
    virtual void viewportChanged() {}
    QSizeF logicalSize() const { return size(); }
    double pixelRatio() const;
    /// Requests updatePolish() before the window's next frame.
    void requestPolish() const { const_cast<QmlItem *>(this)->polish(); }
    bool isOnScreen() const;

    /// Starts a new list of tiles. `frameToView` maps the frame's pixels to the item's device pixels.
    void beginTiles(const std::array<double, 6> &frameToView, const QColor &background) const;
    /// An empty `texture` keeps the one that the tile has.
    void addTile(std::uint64_t id, const QRect &target, const QRect &source, ::rust::Slice<const std::uint32_t> texture,
                 const QSize &textureSize) const;
    void endTiles() const;
    /// The number of textures made so far.
    std::uint64_t tilesUploaded() const { return m_tilesUploaded; }

    void notifyChanges() const { QmlObject::notifyChangedProperties(*this, m_notifiedValues); }
    /// Prevents an ancestor such as a Flickable from stealing the grab.
    void keepGrab(bool keep) const {
        const_cast<QmlItem *>(this)->setKeepMouseGrab(keep);
        const_cast<QmlItem *>(this)->setKeepTouchGrab(keep);
    }
    void giveFocus() const { const_cast<QmlItem *>(this)->forceActiveFocus(Qt::MouseFocusReason); }
    bool isComplete() const { return isComponentComplete(); }
    /// Whether anything is connected to one of the signals that Rust declares.
    bool hasHandler(::rust::Str signal) const;

    QJSValue rewriter() const { return m_rewriter; }
    QJSValue picker() const { return m_picker; }
    QJSValue displayToWorld() const { return m_displayToWorld; }
    void setRewriter(const QJSValue &function) { applyRewriter(storeFunction(m_rewriter, function)); }
    void setPicker(const QJSValue &function) { applyPicker(storeFunction(m_picker, function)); }
    void setDisplayToWorld(const QJSValue &function) { applyDisplayToWorld(storeFunction(m_displayToWorld, function)); }
    // The argument is the function, or invalid if the property was cleared.
    virtual void applyRewriter(const QVariant &) {}
    virtual void applyPicker(const QVariant &) {}
    virtual void applyDisplayToWorld(const QVariant &) {}

    /// Returns whether Qt must deliver the event no further.
    virtual bool handleInput(const QEvent &) { return false; }
    /// Receives the window's tablet events, which Qt Quick delivers to items only as synthesized mouse events.
    virtual void recordPen(const QEvent &) {}

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void mouseUngrabEvent() override { handleInput(QEvent(QEvent::UngrabMouse)); }
    void touchUngrabEvent() override { handleInput(QEvent(QEvent::TouchCancel)); }
    void classBegin() override;
    void componentComplete() override;
    void geometryChange(const QRectF &newGeometry, const QRectF &oldGeometry) override;
    void itemChange(ItemChange change, const ItemChangeData &data) override;
    QSGNode *updatePaintNode(QSGNode *oldNode, UpdatePaintNodeData *) override;

private:
    void watchWindow(QQuickWindow *window);
    static QVariant storeFunction(QJSValue &member, const QJSValue &function) {
        member = function;
        return function.isNull() || function.isUndefined() ? QVariant() : QVariant::fromValue(function);
    }

    struct Tile {
        QRect target;
        QRect source;
        QImage texture;
        bool uploaded = false;
        bool listed = false;
    };

    ObjectList m_tools;
    /// The buttons whose press propagated to other items. Qt Quick does not deliver their drags to this item.
    Qt::MouseButtons m_rejectedButtons;
    QPointer<QObject> m_watchedWindow;
    QJSValue m_rewriter;
    QJSValue m_picker;
    QJSValue m_displayToWorld;
    mutable QList<std::pair<QByteArray, QMetaMethod>> m_signalCache;
    mutable QVariantList m_notifiedValues;
    mutable std::map<std::uint64_t, Tile> m_tiles;
    mutable QTransform m_frameToItem;
    mutable QColor m_background;
    std::uint64_t m_tilesUploaded = 0;
};

} // namespace relaisqt
