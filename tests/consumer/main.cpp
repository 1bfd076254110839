// The C++ sample of the manual, built against the installed package.
#include <relais/relais.h>

#include <QApplication>
#include <QMouseEvent>
#include <QWidget>

struct LegacySystem {
    QList<QList<int>> events;
    bool handle(int type, int button, int buttonState, int key) {
        events.append({type, button, buttonState, key});
        return true;
    }
};

static void click(QWidget *widget, QPointF position, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QMouseEvent press(QEvent::MouseButtonPress, position, position, button, button, modifiers);
    QMouseEvent release(QEvent::MouseButtonRelease, position, position, button, {}, modifiers);
    QApplication::sendEvent(widget, &press);
    QApplication::sendEvent(widget, &release);
}

int main(int argc, char **argv) {
    QApplication app(argc, argv);
    QWidget widget;
    QWidget *existingWidget = &widget;
    LegacySystem old;
    QList<QPointF> landmarks;

    // clang-format off
    relais::Stage stage;
    relais::View view = stage.attach(existingWidget);   // an event filter; the widget keeps its own renderer
    view.setLegacyHandler([&](const relais::LegacyEvent &e) { return old.handle(e.type, e.button, e.buttonState, e.key); });

    relais::Node node = stage.addNode("landmarks");
    relais::Interactor points = node.setInteractor(":/PointSet.xml", ":/PointSetConfig.xml");   // every view now knows it
    points.onAction("addpoint", [&](const relais::Event &e) { landmarks.append(e.position()); });
    points.onCondition("isoverpoint", [&](const relais::Event &e) { return landmarks.contains(e.position()); });
    // clang-format on

    click(existingWidget, {10, 20}, Qt::LeftButton, Qt::ShiftModifier);
    click(existingWidget, {50, 60}, Qt::RightButton, {});

    qInfo() << landmarks << old.events;
    const QList<QList<int>> rightClick = {{2, 2, 0, 65535}, {3, 2, 2, 65535}};
    return landmarks == QList<QPointF>{{10, 20}} && old.events == rightClick ? 0 : 1;
}
