#pragma once

#include <relais/global.h>

#include <QtCore/QMetaType>
#include <QtCore/QObject>
#include <QtCore/QPoint>
#include <QtCore/QPointF>
#include <QtCore/QStringList>
#include <QtCore/QVariantMap>
#include <QtGui/QVector2D>
#include <QtGui/QVector3D>
#include <QtQml/qqmlregistration.h>
#include <memory>

namespace relais {

class Interactor;
class Node;
class View;

/// A position in a world that may have three dimensions, in full precision.
struct WorldPoint {
    WorldPoint(double x = 0, double y = 0, double z = 0) : x(x), y(y), z(z) {}
    WorldPoint(QPointF point) : WorldPoint(point.x(), point.y()) {}
    WorldPoint(QVector3D point) : WorldPoint(point.x(), point.y(), point.z()) {}

    double x, y, z;
};

/// An input event, as passed to actions and conditions in C++ and QML. A copy remains valid after the call.
class RELAIS_EXPORT Event {
    Q_GADGET
    QML_ANONYMOUS
    Q_PROPERTY(QString className READ className CONSTANT)
    Q_PROPERTY(QString description READ description CONSTANT)
    Q_PROPERTY(QPointF position READ position WRITE setPosition)
    Q_PROPERTY(QPointF worldPosition READ worldPosition WRITE setWorldPosition)
    Q_PROPERTY(double worldZ READ worldZ CONSTANT)
    Q_PROPERTY(int button READ button CONSTANT)
    Q_PROPERTY(int buttons READ buttons CONSTANT)
    Q_PROPERTY(int modifiers READ modifiers WRITE setModifierBits)
    Q_PROPERTY(double timestamp READ timestamp CONSTANT)
    Q_PROPERTY(uint pointerId READ pointerId CONSTANT)
    Q_PROPERTY(QString key READ key CONSTANT)
    Q_PROPERTY(int keyCode READ keyCode CONSTANT)
    Q_PROPERTY(bool isAutoRepeat READ isAutoRepeat CONSTANT)
    Q_PROPERTY(bool isKeyRelease READ isKeyRelease CONSTANT)
    Q_PROPERTY(QPointF angleDelta READ angleDelta CONSTANT)
    Q_PROPERTY(QPointF pixelDelta READ pixelDelta CONSTANT)
    Q_PROPERTY(QPoint notches READ notches CONSTANT)
    Q_PROPERTY(double pressure READ pressure CONSTANT)
    Q_PROPERTY(QPointF tilt READ tilt CONSTANT)
    Q_PROPERTY(bool isEraser READ isEraser CONSTANT)
    Q_PROPERTY(QVariantList fingers READ fingerVariants CONSTANT)
    Q_PROPERTY(QString gesture READ gesture CONSTANT)
    Q_PROPERTY(double scale READ scale CONSTANT)
    Q_PROPERTY(double rotation READ rotation CONSTANT)
    Q_PROPERTY(QPointF translation READ translation CONSTANT)
    Q_PROPERTY(QString signalName READ signalName CONSTANT)
    Q_PROPERTY(QVariantMap attributes READ attributes CONSTANT)
    Q_PROPERTY(QString name READ name CONSTANT)
    Q_PROPERTY(QVariantMap params READ params CONSTANT)
    Q_PROPERTY(int heldModifiers READ heldModifiers CONSTANT)
    Q_PROPERTY(QObject *window READ window CONSTANT)

public:
    /// An event of the base class, with no buttons or modifiers held.
    Event();
    Event(const Event &other);
    Event &operator=(const Event &other);

    /// Events for View::dispatch and post. `others` are the buttons held apart from `button`.
    static Event press(QPointF position, Qt::MouseButton button = Qt::LeftButton, Qt::MouseButtons others = {});
    static Event doubleClick(QPointF position, Qt::MouseButton button = Qt::LeftButton, Qt::MouseButtons others = {});
    static Event move(QPointF position, Qt::MouseButtons held = {});
    static Event release(QPointF position, Qt::MouseButton button = Qt::LeftButton, Qt::MouseButtons others = {});
    static Event wheel(QPointF position, double angleDelta);
    static Event keyPress(const QString &key);
    static Event keyRelease(const QString &key);
    static Event internal(const QString &signalName);
    static Event custom(const QString &className, const QVariantMap &attributes = {});

    /// Adds a class whose `attributes` configs can match. Register it before loading the files that name it.
    static bool registerClass(const QString &name, const QString &base, const QStringList &attributes = {});

    /// The class as patterns name it, such as "MousePressEvent".
    QString className() const;
    /// One line for logs.
    QString description() const;

    /// In the view's logical pixels. If a rewriter changes only this, the world position is recomputed.
    QPointF position() const;
    void setPosition(QPointF position);
    QPointF worldPosition() const;
    double worldZ() const;
    QVector3D worldPosition3D() const { return {QVector2D(worldPosition()), float(worldZ())}; }
    void setWorldPosition(WorldPoint position);

    /// The button that went down or up.
    Qt::MouseButton button() const;
    /// The buttons held after the event.
    Qt::MouseButtons buttons() const;
    Qt::KeyboardModifiers modifiers() const;
    void setModifiers(Qt::KeyboardModifiers modifiers);
    Event withModifiers(Qt::KeyboardModifiers modifiers) const;
    /// In milliseconds.
    quint64 timestamp() const;
    /// 0 for the mouse, 1 for a stylus, and another number for each finger.
    uint pointerId() const;

    /// The name of a key event's key, such as "A" or "Escape".
    QString key() const;
    /// Its Qt::Key.
    int keyCode() const;
    bool isAutoRepeat() const;
    bool isKeyRelease() const;

    /// The wheel rotation in eighths of a degree.
    QPointF angleDelta() const;
    /// A trackpad's scroll in logical pixels.
    QPointF pixelDelta() const;
    /// The whole notches that this event completes when added to the fractions before it.
    QPoint notches() const;

    /// From 0 to 1. For a mouse it is 1 while a button is held.
    double pressure() const;
    /// A stylus's tilt in degrees.
    QPointF tilt() const;
    bool isEraser() const;

    /// The positions of the fingers that are down after a TouchEvent.
    QList<QPointF> fingers() const;
    /// The kind of a GestureEvent, such as "zoom".
    QString gesture() const;
    /// The scale, rotation (in degrees) and translation of a touch or gesture since its previous event.
    double scale() const;
    double rotation() const;
    QPointF translation() const;

    /// The signal of an internal event.
    QString signalName() const;
    /// The attributes of an event of a custom class.
    QVariantMap attributes() const;

    // The remaining members apply in actions and conditions. Elsewhere they return empty values and have no effect.

    /// The name of the action or condition, and the action's <param> elements.
    QString name() const;
    QVariantMap params() const;
    /// The modifiers held now. When an event is offered to the capture owner again, modifiers() returns the press's.
    Qt::KeyboardModifiers heldModifiers() const;
    View view() const;
    Interactor interactor() const;
    /// During a cancel, the node that the interactor is leaving.
    Node node() const;
    /// The widget, window or RenderWindow of the view.
    QObject *window() const;

    /// Queues an event, to be routed in this view after the current one.
    void post(const Event &event) const;
    Q_INVOKABLE void post(const QString &signalName) const { post(internal(signalName)); }
    /// Takes a Qt::CursorShape. A cancel, or hiding or removing the interactor, restores the cursor too.
    Q_INVOKABLE void setCursor(int shape) const;
    Q_INVOKABLE void unsetCursor() const { setCursor(-1); }

private:
    friend struct EventAccess;
    Event(const void *data, const void *call, bool isWritable) : m_data(data), m_call(call), m_isWritable(isWritable) {}
    void setModifierBits(int bits) { setModifiers(Qt::KeyboardModifiers::fromInt(bits)); }
    QVariantList fingerVariants() const;

    // Callbacks borrow the dispatcher's event, so that a call does not allocate. Only copies own their data.
    const void *m_data = nullptr;
    const void *m_call = nullptr;
    bool m_isWritable = false;
    std::shared_ptr<const void> m_owner;
    std::shared_ptr<const void> m_callOwner;
};

} // namespace relais
