#pragma once

#include <QtCore/QBasicTimer>
#include <QtCore/QObject>
#include <cstdint>
#include <memory>

namespace relaisqt {

/// Calls on_frame_timer() for a stage from the event loop of its thread.
class FrameTimer : public QObject {
public:
    explicit FrameTimer(std::uint64_t stage) : m_stage(stage) {}

    /// Fires in the next iteration of the event loop. Thread-safe.
    void post() const;
    void start(int milliseconds) const {
        m_timer.start(milliseconds, Qt::PreciseTimer, const_cast<FrameTimer *>(this));
    }
    void stop() const { m_timer.stop(); }

protected:
    bool event(QEvent *event) override;

private:
    std::uint64_t m_stage;
    mutable QBasicTimer m_timer;
};

inline std::unique_ptr<FrameTimer> makeFrameTimer(std::uint64_t stage) { return std::make_unique<FrameTimer>(stage); }

} // namespace relaisqt
