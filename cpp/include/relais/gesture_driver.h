#pragma once

#include <relais/global.h>

#include <QtCore/QObject>
#include <QtCore/QPointF>
#include <QtCore/QPointer>
#include <QtQml/qqmlregistration.h>
#include <memory>

namespace relais {

/// Simulates user gestures in a view, for tests. It needs no window and no event loop.
///
/// Positions are display positions. Each gesture returns whether an interactor or the legacy handler took any of its
/// events. Unhandled events are not forwarded to the host widget.
class RELAIS_EXPORT GestureDriver : public QObject {
    Q_OBJECT
    QML_NAMED_ELEMENT(GestureDriver)
    Q_PROPERTY(QObject *target READ target WRITE setTarget NOTIFY changed)
    Q_PROPERTY(int button READ button WRITE setButtonBit NOTIFY changed)
    Q_PROPERTY(int modifiers READ modifiers WRITE setModifierBits NOTIFY changed)
    Q_PROPERTY(double penPressure READ penPressure WRITE setPenPressure NOTIFY changed)

public:
    /// `target` is a RenderWindow, or any object that a stage is attached to. It is not the driver's parent.
    explicit GestureDriver(QObject *target = nullptr);

    QObject *target() const { return m_target; }
    void setTarget(QObject *target) { setMember(m_target, QPointer<QObject>(target)); }
    /// The button that presses, releases, clicks and drags use.
    Qt::MouseButton button() const { return m_button; }
    void setButton(Qt::MouseButton button) { setMember(m_button, button); }
    /// The modifiers that are held. They may change in mid-drag.
    Qt::KeyboardModifiers modifiers() const { return m_modifiers; }
    void setModifiers(Qt::KeyboardModifiers modifiers) { setMember(m_modifiers, modifiers); }
    /// If above 0, gestures use a stylus instead of the mouse.
    double penPressure() const { return m_penPressure; }
    void setPenPressure(double pressure) { setMember(m_penPressure, pressure); }

    Q_INVOKABLE bool moveTo(double x, double y);
    /// Moves the pointer to (x, y) first.
    Q_INVOKABLE bool press(double x, double y);
    Q_INVOKABLE bool release();
    Q_INVOKABLE bool click(double x, double y);
    Q_INVOKABLE bool doubleClick(double x, double y);
    Q_INVOKABLE bool drag(double fromX, double fromY, double toX, double toY);
    Q_INVOKABLE bool wheel(double x, double y, double notches);

    /// `key` is a key name, such as "A", "Space" or "Escape".
    Q_INVOKABLE bool keyDown(const QString &key);
    Q_INVOKABLE bool keyUp(const QString &key);
    Q_INVOKABLE bool typeKey(const QString &key);

    /// Puts a finger down, or moves it if it is down.
    Q_INVOKABLE bool touch(int finger, double x, double y);
    Q_INVOKABLE bool lift(int finger);
    Q_INVOKABLE bool pinch(double x, double y, double scale);

    /// Cancels gestures and releases held keys, as a dialog does.
    Q_INVOKABLE void interrupt();

    /// The name of the interactor that took the latest event, "legacy", or an empty string.
    Q_INVOKABLE QString takenBy() const;

Q_SIGNALS:
    void changed();

private:
    struct GestureCall;
    template <class T> void setMember(T &member, T value) {
        if (std::exchange(member, value) != value)
            Q_EMIT changed();
    }
    void setButtonBit(int bit) { setButton(Qt::MouseButton(bit)); }
    void setModifierBits(int bits) { setModifiers(Qt::KeyboardModifiers::fromInt(bits)); }

    QPointer<QObject> m_target;
    Qt::MouseButton m_button = Qt::LeftButton;
    Qt::KeyboardModifiers m_modifiers;
    double m_penPressure = 0;
    std::shared_ptr<const void> m_data;
};

} // namespace relais
