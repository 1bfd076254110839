// The steps of the migration that still have the legacy system. The final step deletes this directory.
#include "../steps.h"
#include "tools.h"

#include <QtGui/QMouseEvent>

namespace {

struct LegacySystem : InputSetup {
    explicit LegacySystem(Canvas &canvas) {
        global.load(":/legacy/StateMachine.xml");
        pins = std::make_unique<PinTool>(global, "pins", canvas);
        brush = std::make_unique<BrushTool>(global, "brush", canvas);
        pan = std::make_unique<PanTool>(global, "pan", canvas);
        global.addInteractor(*pins);
        global.addInteractor(*brush);
        global.addListener(*pan);
    }

    relais::GlobalInteraction global;
    std::unique_ptr<LegacyTool> pins, brush, pan;
};

/// The app before the migration, which converts Qt's events to legacy events itself.
struct UnmodifiedApp : LegacySystem, QObject {
    explicit UnmodifiedApp(Canvas &canvas) : LegacySystem(canvas) { canvas.installEventFilter(this); }

    bool eventFilter(QObject *, QEvent *event) override {
        if (event->type() < QEvent::MouseButtonPress || event->type() > QEvent::KeyPress)
            return false;
        relais::LegacyEvent legacyEvent;
        legacyEvent.type = event->type();
        legacyEvent.buttonState = (static_cast<QInputEvent *>(event)->modifiers().toInt() >> 17) & 0x700;
        if (event->type() == QEvent::KeyPress) {
            const int key = static_cast<QKeyEvent *>(event)->key();
            legacyEvent.key = key >= Qt::Key_Escape ? key - Qt::Key_Escape + 0x1000 : key;
        } else {
            const auto *mouse = static_cast<QMouseEvent *>(event);
            legacyEvent.position = mouse->position();
            legacyEvent.button = mouse->button();
            if (event->type() == QEvent::MouseMove)
                legacyEvent.buttonState |= mouse->buttons().toInt();
            else if (event->type() == QEvent::MouseButtonRelease)
                legacyEvent.buttonState |= legacyEvent.button;
        }
        return global.mapEvent(legacyEvent);
    }
};

std::unique_ptr<InputSetup> installUntouched(Canvas &canvas) { return std::make_unique<UnmodifiedApp>(canvas); }

std::unique_ptr<InputSetup> installLegacyOnly(Canvas &canvas) {
    auto app = std::make_unique<LegacySystem>(canvas);
    relais::GlobalInteraction &global = app->global;

    app->view = app->stage.attach(&canvas);
    app->view.setLegacyHandler([&](const relais::LegacyEvent &event) { return global.mapEvent(event); });
    relais::Migration(app->view).setStage(relais::Migration::LegacyOnly);
    return app;
}

/// Pins has a converted pattern but its legacy C++, pan is ported, and brush is unchanged.
template <relais::Migration::Stage stage> std::unique_ptr<InputSetup> installPartlyPorted(Canvas &canvas) {
    auto app = std::make_unique<LegacySystem>(canvas);
    app->view = app->stage.attach(&canvas);

    const relais::Migration migration(app->view);
    migration.setViewName("canvas");
    migration.setGlobalInteraction(app->global);
    migration.setStage(stage);

    app->pins->adapt(app->view.addTool(":/legacy/converted/pins.xml", {":/legacy/converted/pinsConfig.xml"}));
    portPan(app->view, canvas);
    return app;
}

std::unique_ptr<InputSetup> installNewOnly(Canvas &canvas) {
    auto app = std::make_unique<LegacySystem>(canvas);
    app->view = app->stage.attach(&canvas);
    relais::Migration(app->view).setGlobalInteraction(app->global);
    relais::Migration(app->view).setStage(relais::Migration::NewOnly);
    for (const auto port : {portPins, portBrush, portPan})
        port(app->view, canvas);
    return app;
}

} // namespace

QList<Step> createLegacySteps() {
    return {
        {"untouched", "Untouched: the widget feeds GlobalInteraction", installUntouched},
        {"legacy-only", "LegacyOnly: Relais feeds it", installLegacyOnly},
        {"shadow", "Shadow: the ports of pins and pan follow", installPartlyPorted<relais::Migration::Shadow>},
        {"hybrid", "Hybrid: the ports act, and brush is still legacy", installPartlyPorted<relais::Migration::Hybrid>},
        {"new-only", "NewOnly: all three tools are ported", installNewOnly},
    };
}
