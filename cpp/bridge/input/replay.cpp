#include "replay.h"

#include "relais-qt/src/cxx_bridge.rs.h"

#include <QtCore/QCoreApplication>
#include <QtCore/QTimer>
#include <QtGui/QMouseEvent>

namespace relaisqt {

void ReplayHost::send(QEvent &event) const {
    if (m_host)
        QCoreApplication::sendEvent(m_host, &event);
}

void ReplayHost::sendMouse(QEvent::Type type, const QPointF &position, unsigned button, unsigned buttons,
                           unsigned modifiers, std::uint64_t time) const {
    QMouseEvent event(type, position, position, Qt::MouseButton(button), Qt::MouseButtons::fromInt(buttons),
                      Qt::KeyboardModifiers::fromInt(modifiers));
    event.setTimestamp(time);
    send(event);
}

void ReplayHost::sendWheel(const QPointF &position, const QPointF &angle, const QPointF &pixels, unsigned buttons,
                           unsigned modifiers, std::uint64_t time) const {
    QWheelEvent event(position, position, pixels.toPoint(), angle.toPoint(), Qt::MouseButtons::fromInt(buttons),
                      Qt::KeyboardModifiers::fromInt(modifiers), Qt::NoScrollPhase, false);
    event.setTimestamp(time);
    send(event);
}

void ReplayHost::sendKey(bool down, int key, unsigned modifiers, bool autoRepeat, std::uint64_t time) const {
    QKeyEvent event(down ? QEvent::KeyPress : QEvent::KeyRelease, key, Qt::KeyboardModifiers::fromInt(modifiers), {},
                    autoRepeat);
    event.setTimestamp(time);
    send(event);
}

void ReplayHost::sendUngrab() const {
    QEvent event(QEvent::UngrabMouse);
    send(event);
}

void scheduleReplayStep(std::uint64_t run, int milliseconds) {
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, [run] { run_replay_step(run); });
}

} // namespace relaisqt
