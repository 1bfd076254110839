// The tools after the migration. Each is named after its pattern's file, and therefore replaces the legacy tool of that
// name.
#include "../steps.h"

namespace {

/// An action that edits the drawing at the event's position.
relais::Interactor::Action makeEditAction(Canvas &canvas, void (Drawing::*method)(QPointF)) {
    return [&canvas, method](const relais::Event &event) {
        (canvas.drawing.*method)(event.position());
        canvas.update();
    };
}

} // namespace

void portPins(relais::View view, Canvas &canvas) {
    const relais::Interactor pins = view.addTool(":/ported/pins.xml", {":/ported/config.xml"});
    pins.onCondition("overPin",
                     [&](const relais::Event &event) { return canvas.drawing.pinAt(event.position()) >= 0; });
    pins.onAction("addPin", makeEditAction(canvas, &Drawing::addPin));
    pins.onAction("pickPin", makeEditAction(canvas, &Drawing::pickPin));
    pins.onAction("movePin", makeEditAction(canvas, &Drawing::movePickedPin));
    pins.onAction("removePin", [&](const relais::Event &) {
        canvas.drawing.removePickedPin();
        canvas.update();
    });
}

void portBrush(relais::View view, Canvas &canvas) {
    const relais::Interactor brush = view.addTool(":/ported/brush.xml", {":/ported/config.xml"});
    brush.onAction("beginStroke", makeEditAction(canvas, &Drawing::beginStroke));
    brush.onAction("extendStroke", makeEditAction(canvas, &Drawing::extendStroke));
}

void portPan(relais::View view, Canvas &canvas) {
    const relais::Interactor pan = view.addTool(":/ported/pan.xml", {":/ported/config.xml"});
    pan.onAction("beginPan", makeEditAction(canvas, &Drawing::beginPan));
    pan.onAction("pan", makeEditAction(canvas, &Drawing::pan));
}

std::unique_ptr<InputSetup> installLegacyFree(Canvas &canvas) {
    auto app = std::make_unique<InputSetup>();
    app->view = app->stage.attach(&canvas);
    portPins(app->view, canvas);
    portBrush(app->view, canvas);
    portPan(app->view, canvas);
    return app;
}
