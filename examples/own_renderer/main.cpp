// Relais's interaction on a QOpenGLWidget. Given a file name, it drags a marker and saves a screenshot there.
#include "marker_view.h"

#include <QtGui/QMouseEvent>
#include <QtWidgets/QApplication>

namespace {

/// Drags with real mouse events, and returns whether the marker arrived and is drawn there.
bool playDrag(MarkerView &view, const relais::Node &marker, const QString &imagePath) {
    const auto onWidget = [&](QVector3D world) {
        return QPointF(view.toDisplay(world).x(), view.height() - view.toDisplay(world).y());
    };
    const auto send = [&](QEvent::Type type, QVector3D world, Qt::MouseButton button, Qt::MouseButtons heldButtons) {
        QMouseEvent event(type, onWidget(world), view.mapToGlobal(onWidget(world)), button, heldButtons, {});
        QApplication::sendEvent(&view, &event);
    };
    const QVector3D target(2, 0, -2);
    send(QEvent::MouseButtonPress, marker.property("position").value<QVector3D>(), Qt::LeftButton, Qt::LeftButton);
    send(QEvent::MouseMove, target, Qt::NoButton, Qt::LeftButton);
    send(QEvent::MouseButtonRelease, target, Qt::LeftButton, {});

    const QImage image = view.grabFramebuffer();
    return image.save(imagePath) && marker.property("position").value<QVector3D>().distanceToPoint(target) < 0.01 &&
           image.pixelColor((onWidget(target) * view.devicePixelRatio()).toPoint()) == Qt::red;
}

} // namespace

int main(int argc, char **argv) {
    QApplication application(argc, argv);
    relais::Stage stage;
    MarkerView view(stage);
    const relais::Node red = view.addMarker("red", {-2, 0, 1}, Qt::red);
    view.addMarker("blue", {1, 0, 1}, Qt::blue);
    view.resize(640, 480);
    view.show();
    if (argc > 1)
        return playDrag(view, red, application.arguments().at(1)) ? 0 : 1;
    return application.exec();
}
