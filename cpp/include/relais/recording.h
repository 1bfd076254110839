#pragma once

#include <relais/view.h>

namespace relais {

/// Writes the input of views to a file. Each event is written before it is dispatched, so the file survives a crash.
///
/// It belongs to the thread that created it. A call that fails returns false and logs the error; see lastError().
class RELAIS_EXPORT Recorder {
public:
    Recorder();
    ~Recorder();
    Q_DISABLE_COPY_MOVE(Recorder)

    /// A Player finds the view again by `name`.
    bool addView(const QString &name, View view);

    /// Starts recording to a new file. Fails if `path` exists.
    bool start(const QString &path);
    /// Returns whether all the input was written.
    bool stop();
    bool isRecording() const;

private:
    quint64 m_key;
};

/// Plays a recording of Relais or of MITK into a running app, as real Qt events.
class RELAIS_EXPORT Player {
public:
    Player();
    ~Player();
    Q_DISABLE_COPY_MOVE(Player)

    /// Sends the input that was recorded under `name` to a widget or window, which need not be attached to a stage.
    /// Touch, stylus and custom events require `view`, and are dispatched directly to it.
    bool addView(const QString &name, QObject *host, View view = {});

    /// Starts playing from the event loop, at `speed` times the recorded rate, or without delays for 0. If the file
    /// does not load or one of its views was not added, nothing is played. The path may be a Qt resource.
    bool play(const QString &path, double speed = 1);
    /// Stops playback and cancels any active gesture.
    void stop();
    bool isPlaying() const;

    /// `finished` is called after the last event, and not after stop().
    bool onFinished(const QObject *context, std::function<void()> finished);
    bool onFinished(std::function<void()> finished) { return onFinished(nullptr, std::move(finished)); }

private:
    quint64 m_key;
};

} // namespace relais
