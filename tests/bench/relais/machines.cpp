// Workload C: idle -press-> pressed -move-> dragging -release-> idle, on n interactors with C++ callbacks.
#include "bench.h"

#include <relais/relais.h>

using relais::Event;

namespace {

/// A view on a stage whose n nodes each run a pattern.
struct Fixture {
    relais::Stage stage;
    QObject host;
    relais::View view = stage.attach(&host);
    QList<relais::Interactor> interactors;

    Fixture(int n, const QString &pattern) {
        stage.onError([](const QString &message) { require(false, qPrintable(message)); });
        for (int i = 0; i < n; ++i)
            interactors << stage.addNode().setInteractor(BENCH_FILES + pattern, BENCH_FILES "GestureConfig.xml");
    }
};

} // namespace

void runMachines(const Case &benchCase) {
    const Event press = Event::press({5, 5});
    const Event drag = Event::move({5, 5}, Qt::LeftButton);
    const Event release = Event::release({5, 5});
    const Event hover = Event::move({5, 5});

    Fixture plain(benchCase.n, "Gesture.xml");
    long actionCount = 0;
    for (const relais::Interactor interactor : plain.interactors)
        for (const char *name : {"begin", "drag", "end"})
            interactor.onAction(name, [&](const Event &) { ++actionCount; });
    const auto gesture = [&] { // press, 8 moves, release
        for (int i = 0; i < 10; ++i)
            plain.view.dispatch(i == 0 ? press : i == 9 ? release : drag);
    };
    gesture();
    require(actionCount == 10, "each event of a gesture runs an action");
    benchCase.measure("machine_gesture_event", gesture, 10);
    actionCount = 0;
    benchCase.measure("machine_ignored_event", [&] { plain.view.dispatch(hover); });
    require(actionCount == 0, "no interactor handles the event");

    Fixture guarded(benchCase.n, "Guarded.xml");
    long conditionCallCount = 0;
    for (const relais::Interactor interactor : guarded.interactors)
        interactor.onCondition("isNear", [&](const Event &) {
            ++conditionCallCount;
            return false;
        });
    guarded.view.dispatch(hover);
    require(conditionCallCount == benchCase.n, "each condition is called");
    benchCase.measure("machine_guarded_event", [&] { guarded.view.dispatch(hover); });
}
