#pragma once

#include <relais/view.h>

#include <QtCore/QStringList>

namespace relais {

class GlobalInteraction;

/// The legacy side of one view: its stage, its rolled-back tools and its traffic.
///
/// A stage change or rollback that is requested during a gesture takes effect when the gesture ends.
class RELAIS_EXPORT Migration : public Handle<Migration> {
public:
    enum Stage {
        /// Only the legacy side gets input.
        LegacyOnly,
        /// The legacy side handles input. Interactors track it without running actions, and divergences are counted.
        Shadow,
        /// Interactors receive events first, and the legacy side receives the unhandled ones. This is the default.
        Hybrid,
        /// The legacy side gets nothing.
        NewOnly,
    };

    Migration() = default;
    explicit Migration(View view) : Handle(view.id()) {}

    /// Makes `global` the view's legacy handler.
    bool setGlobalInteraction(GlobalInteraction &global) const;

    Stage stage() const;
    bool setStage(Stage stage) const;

    /// In the Hybrid stage, disables the interactors named `tool` and re-enables the legacy tool, or reverts that.
    /// The tools that the environment variable RELAIS_ROLLBACK lists stay rolled back.
    bool setRolledBack(const QString &tool, bool rolledBack = true) const;
    QStringList rolledBackTools() const;

    /// Whether an interactor named `tool` replaces the legacy tool, which a legacy handler should then skip.
    bool isReplaced(const QString &tool) const;
    /// From inside a legacy handler, names the tool that takes the event, for the traffic report.
    bool credit(const QString &tool) const;

    /// The name that the traffic report gives the view.
    bool setViewName(const QString &name) const;
    bool clearTraffic() const;
    /// A table of the events that reached the legacy side in all open views of this thread.
    static QString trafficReport();
    /// Saves the report as a file for `relais legacy report`.
    static bool saveTrafficReport(const QString &path);
};

} // namespace relais
