#pragma once

#include <relais/stage.h>

namespace relais {

/// The views whose events an observer gets: one, those of a stage, or all of this thread.
class Scope {
public:
    Scope(View view) : m_id(view.id()) {}
    Scope(const Stage &stage) : m_id(stage.id()) {}
    static Scope all() { return Scope(detail::Id{0, ~std::uint64_t()}); }

    detail::Id id() const { return m_id; }

private:
    explicit Scope(detail::Id id) : m_id(id) {}
    detail::Id m_id;
};

/// Receives every event after routing, with its view and its outcome.
using Observer = std::function<void(const Event &, View, Outcome)>;
[[nodiscard]] RELAIS_EXPORT Registration observe(Scope scope, const QObject *context, Observer observer);
[[nodiscard]] inline Registration observe(Scope scope, Observer observer) {
    return observe(scope, nullptr, std::move(observer));
}

/// Detaches `interactor` from its node or view, and runs its pattern on every event after routing. It consumes no
/// events, and is removed when the registration ends.
[[nodiscard]] RELAIS_EXPORT Registration observeWith(Scope scope, Interactor interactor);

/// `observer` receives a description of how each event was routed. While registered, each event visits every
/// interactor.
[[nodiscard]] RELAIS_EXPORT Registration observeExplanations(Scope scope, const QObject *context,
                                                             std::function<void(const QString &)> observer);

} // namespace relais
