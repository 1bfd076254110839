// Workload B: the same boxes in one RenderWindow with the stock select tool. Pixels are included.
#include "bench.h"
#include "scene.h"

#include <relais/relais.h>

#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickItem>
#include <QQuickWindow>

void runQuick(const Case &benchCase) {
    const Scene model(benchCase.n, benchCase.seed);
    SplitMix64 rng{benchCase.seed + 1};
    qputenv("QSG_RENDER_LOOP", "basic");
    QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);

    auto &stage = *new relais::Stage;
    stage.onError([](const QString &message) { require(false, qPrintable(message)); });
    auto &component = *new QQmlComponent(new QQmlEngine);
    component.setData("import QtQuick\nimport Relais\nRenderWindow { anchors.fill: parent; tools: [SelectTool {}] }",
                      {});
    require(component.isReady(), qPrintable(component.errorString()));
    auto &window = *new QQuickWindow;
    auto *item = qobject_cast<QQuickItem *>(component.createWithInitialProperties(
        {{"stage", QVariant::fromValue(stage.qmlObject())}, {"origin", model.view().topLeft()}}));
    item->setParentItem(window.contentItem());

    long frameCount = 0;
    QObject::connect(&window, &QQuickWindow::frameSwapped, [&] { ++frameCount; });
    const auto renderFrame = [&] { // asks for the frame now rather than waiting for the update timer
        const long before = frameCount;
        stage.finishFrame();
        QEvent request(QEvent::UpdateRequest);
        window.update();
        QCoreApplication::sendEvent(&window, &request);
        require(frameCount > before, "a frame is rendered");
    };
    window.setFlag(Qt::FramelessWindowHint);
    window.setGeometry(0, 0, ViewWidth, ViewHeight);
    window.show();
    while (!frameCount)
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    renderFrame();
    require(item->size() == QSizeF(ViewWidth, ViewHeight), "the view is shown at full size");

    // The shapes are added from C++, so no creation time or memory is reported for QML.
    {
        QList<relais::BasicShape> boxes;
        boxes.reserve(benchCase.n);
        for (const Shape &shape : model.shapes)
            boxes.append({relais::BasicShape::Rect, {shape.pos, shape.size}, {}, shape.color, 0xff000000, 1});
        stage.addShapes(boxes);
    }
    renderFrame();

    const QRectF occupied = model.world.intersected(model.view()).translated(-model.view().topLeft());
    benchCase.measure("hover_move", [&] { sendMouse(&window, QEvent::MouseMove, rng.pointIn(occupied), {}); });

    const auto found = std::find_if(model.shapes.rbegin(), model.shapes.rend(), [&](const Shape &shape) {
        return QRectF(700, 300, 520, 480).contains(shape.pos - model.view().topLeft());
    });
    require(found != model.shapes.rend(), "an item to drag");
    const QPointF pressPosition = found->pos - model.view().topLeft() + QPointF(3, 3);
    sendMouse(&window, QEvent::MouseMove, {ViewWidth + 9, 0}, {});
    renderFrame();
    const QImage plain = window.grabWindow();
    sendMouse(&window, QEvent::MouseMove, pressPosition, {});
    renderFrame();
    require(window.grabWindow() != plain, "hover reaches items and highlights them");

    const quint64 version = stage.version();
    sendMouse(&window, QEvent::MouseButtonPress, pressPosition, Qt::LeftButton);
    int step = 0;
    const auto drag = [&] {
        sendMouse(&window, QEvent::MouseMove, pressPosition + QPointF(1, 1) * triangleWave(++step, 32), Qt::LeftButton);
    };
    for (int i = 0; i < 16; ++i)
        drag();
    require(!stage.changesSince(version).changed.isEmpty(), "the drag moves an item");
    benchCase.measure("drag_event_only", drag);
    benchCase.measure("drag_step", [&] {
        drag();
        renderFrame();
    });
}
