#pragma once

#include <QtGui/QGuiApplication>
#include <QtGui/QKeyEvent>
#include <QtGui/QMouseEvent>

// Qt's input events are read in Rust. These are the casts and accessors whose signatures cxx cannot bind.
namespace relaisqt {

using QtEventType = QEvent::Type;
using QtGestureType = Qt::NativeGestureType;
using QtFingerState = QEventPoint::State;

/// Windows and items get the second press of a double click twice, once marked as such. Both count as a double click.
inline QtEventType getEventType(const QEvent &event) {
    const bool isSecondPress =
        event.type() == QEvent::MouseButtonPress && event.isSinglePointEvent() &&
        static_cast<const QMouseEvent &>(event).flags().testFlag(Qt::MouseEventCreatedDoubleClick);
    return isSecondPress ? QEvent::MouseButtonDblClick : event.type();
}

// The flags and the type identify an event's class as reliably as dynamic_cast, and are much cheaper to test.
template <class Derived> const Derived *castIf(const QEvent &event, bool isDerived) {
    return isDerived && event.isInputEvent() ? static_cast<const Derived *>(&event) : nullptr;
}

template <class... Types> bool isOneOf(const QEvent &event, Types... types) { return ((event.type() == types) || ...); }

inline const QInputEvent *asInputEvent(const QEvent &event) { return castIf<QInputEvent>(event, true); }

inline const QMouseEvent *asMouseEvent(const QEvent &event) {
    return castIf<QMouseEvent>(event, isOneOf(event, QEvent::MouseMove, QEvent::MouseButtonPress,
                                              QEvent::MouseButtonRelease, QEvent::MouseButtonDblClick));
}

/// Null for the clicks that Qt synthesizes from touches on a trackpad.
inline const QSinglePointEvent *asPointEvent(const QEvent &event) {
    const QMouseEvent *mouse = asMouseEvent(event);
    const bool isTrackpadClick = mouse && mouse->source() == Qt::MouseEventSynthesizedByQt &&
                                 mouse->deviceType() == QInputDevice::DeviceType::TouchPad;
    return castIf<QSinglePointEvent>(event, event.isSinglePointEvent() && !isTrackpadClick);
}

inline const QWheelEvent *asWheelEvent(const QEvent &event) {
    return castIf<QWheelEvent>(event, isOneOf(event, QEvent::Wheel));
}

inline const QKeyEvent *asKeyEvent(const QEvent &event) {
    return castIf<QKeyEvent>(event, isOneOf(event, QEvent::KeyPress, QEvent::KeyRelease));
}

inline const QTabletEvent *asTabletEvent(const QEvent &event) {
    return castIf<QTabletEvent>(event, isOneOf(event, QEvent::TabletPress, QEvent::TabletMove, QEvent::TabletRelease));
}

inline const QNativeGestureEvent *asGestureEvent(const QEvent &event) {
    return castIf<QNativeGestureEvent>(event, isOneOf(event, QEvent::NativeGesture));
}

/// Null for touches on a trackpad.
inline const QTouchEvent *asScreenTouch(const QEvent &event) {
    const auto *touch = castIf<QTouchEvent>(
        event, isOneOf(event, QEvent::TouchBegin, QEvent::TouchUpdate, QEvent::TouchEnd, QEvent::TouchCancel));
    return touch && touch->deviceType() != QInputDevice::DeviceType::TouchPad ? touch : nullptr;
}

/// Whether this mouse event was synthesized from touch or stylus input.
inline bool isSynthesized(const QEvent &event) {
    using Type = QInputDevice::DeviceType;
    const QMouseEvent *mouse = asMouseEvent(event);
    if (!mouse || mouse->deviceType() == Type::TouchPad)
        return false;
    const QInputDevice::DeviceTypes direct = Type::TouchScreen | Type::Stylus | Type::Airbrush | Type::Puck;
    return mouse->source() != Qt::MouseEventNotSynthesized || direct.testAnyFlag(mouse->deviceType());
}

/// Whether the focus goes to another window or to a popup.
inline bool leavesWindow(const QEvent &event) {
    const auto *focus = dynamic_cast<const QFocusEvent *>(&event);
    return focus && (focus->reason() == Qt::ActiveWindowFocusReason || focus->reason() == Qt::PopupFocusReason);
}

inline unsigned getModifiers(const QInputEvent &event) { return event.modifiers().toInt(); }
inline std::uint64_t getTimestamp(const QInputEvent &event) { return event.timestamp(); }
inline unsigned getButton(const QSinglePointEvent &event) { return event.button(); }
inline unsigned getButtons(const QSinglePointEvent &event) { return event.buttons().toInt(); }
inline bool beginsOrEndsScroll(const QWheelEvent &event) {
    return event.phase() == Qt::ScrollBegin || event.phase() == Qt::ScrollEnd;
}
inline bool isEraser(const QTabletEvent &event) { return event.pointerType() == QPointingDevice::PointerType::Eraser; }
inline QtGestureType getGestureType(const QNativeGestureEvent &event) { return event.gestureType(); }
inline std::size_t getFingerCount(const QTouchEvent &event) { return event.pointCount(); }
inline const QEventPoint &getFinger(const QTouchEvent &event, std::size_t index) { return event.points().at(index); }
inline QtFingerState getFingerState(const QEventPoint &finger) { return finger.state(); }

/// The buttons that are down, according to the latest event in any window.
inline unsigned getApplicationButtons() { return QGuiApplication::mouseButtons().toInt(); }

// `receiver` is a widget, a window or an item.
inline double getHeight(QObject *receiver) { return receiver->property("height").toDouble(); }
/// Shows a Qt::CursorShape, or for -1 the cursor that the receiver had before.
void showCursor(QObject *receiver, int shape);

/// The logging category "relais.explain".
bool isExplaining();
void logExplanation(const QString &text);

} // namespace relaisqt
