#pragma once

#include "callback.h"
#include "input_events.h"
#include "platform.h"

#include <QtCore/QPoint>
#include <cstdint>

namespace relaisqt {

/// A widget, window or item that recorded input is sent to. The flags and types are Qt's.
class ReplayHost {
public:
    explicit ReplayHost(QObject *host) : m_host(host) {}

    bool isOnThisThread() const { return m_host && livesOnThisThread(*m_host); }
    void sendMouse(QEvent::Type type, const QPointF &position, unsigned button, unsigned buttons, unsigned modifiers,
                   std::uint64_t time) const;
    void sendWheel(const QPointF &position, const QPointF &angle, const QPointF &pixels, unsigned buttons,
                   unsigned modifiers, std::uint64_t time) const;
    void sendKey(bool down, int key, unsigned modifiers, bool autoRepeat, std::uint64_t time) const;
    void sendUngrab() const;

private:
    void send(QEvent &event) const;

    QPointer<QObject> m_host;
};

inline std::unique_ptr<ReplayHost> makeReplayHost(QObject *host) { return std::make_unique<ReplayHost>(host); }

/// Calls run_replay_step from the event loop.
void scheduleReplayStep(std::uint64_t run, int milliseconds);

} // namespace relaisqt
