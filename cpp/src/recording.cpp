#include <relais/recording.h>

#include "relais-qt/src/bridge/recording.cxxqt.h"

using namespace relaisqt;

namespace relais {

Recorder::Recorder() : m_key(recorder_open()) {}
Recorder::~Recorder() { recorder_close(m_key); }
bool Recorder::addView(const QString &name, View view) { return recorder_add_view(m_key, name, view.id()); }
bool Recorder::start(const QString &path) { return recorder_start(m_key, path); }
bool Recorder::stop() { return recorder_stop(m_key); }
bool Recorder::isRecording() const { return recorder_is_recording(m_key); }

Player::Player() : m_key(player_open()) {}
Player::~Player() { player_close(m_key); }
bool Player::addView(const QString &name, QObject *host, View view) {
    return player_add_view(m_key, name, host, view.id());
}
bool Player::play(const QString &path, double speed) { return player_play(m_key, path, speed); }
void Player::stop() { player_stop(m_key); }
bool Player::isPlaying() const { return player_is_playing(m_key); }

bool Player::onFinished(const QObject *context, std::function<void()> finished) {
    return player_on_finished(m_key, Notification::make(context, std::move(finished)));
}

} // namespace relais
