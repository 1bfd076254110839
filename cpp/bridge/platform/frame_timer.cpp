#include "frame_timer.h"

#include "relais-qt/src/cxx_bridge.rs.h"

#include <QtCore/QCoreApplication>

namespace relaisqt {

void FrameTimer::post() const { QCoreApplication::postEvent(const_cast<FrameTimer *>(this), new QEvent(QEvent::User)); }

bool FrameTimer::event(QEvent *event) {
    const bool timedOut = event->type() == QEvent::Timer;
    if (!timedOut && event->type() != QEvent::User)
        return QObject::event(event);
    if (timedOut)
        stop();
    on_frame_timer(m_stage, timedOut); // May delete this.
    return true;
}

} // namespace relaisqt
