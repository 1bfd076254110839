#include "marker_view.h"

#include <QtGui/QOpenGLFunctions>
#include <QtOpenGL/QOpenGLShaderProgram>

using namespace relais;

namespace {

constexpr float markerSize = 0.3f;

QVector3D positionOf(const Node &marker) { return marker.property("position").value<QVector3D>(); }

/// Press, drag and release with one button. A cancel runs a separate action.
Pattern dragPattern(bool needsNode) {
    PatternBuilder pattern("Drag");
    pattern.startState("idle").on("MousePressEvent", "Grab", "dragging").action("grab");
    if (needsNode)
        pattern.when("overNode");
    pattern.state("dragging").on("MouseMoveEvent", "*", "dragging").action("follow");
    pattern.on("MouseReleaseEvent", "Drop", "idle").action("drop");
    return pattern.on("InternalEvent", "Cancel", "idle").action("revert").build();
}

Config dragConfig(Qt::MouseButton button) {
    ConfigBuilder config("DragConfig");
    return config.bind("Grab", "MousePressEvent")
        .button(button)
        .bind("Drop", "MouseReleaseEvent")
        .button(button)
        .build();
}

} // namespace

MarkerView::MarkerView(Stage &stage) : m_stage(stage) {
    const View view = stage.attach(this);
    view.setYUp(true);
    view.setPicker(this, [this](QPointF display) { return pick(display); });
    view.setDisplayToWorld(this, [this](QPointF display) { return floorUnder(display); });

    view.addTool(dragPattern(false), dragConfig(Qt::RightButton))
        .onAnyAction(this, [this, startOrbit = 0.f, pressX = 0.f](const Event &event) mutable {
            if (event.name() == "grab") {
                startOrbit = m_orbit;
                pressX = event.position().x();
            }
            m_orbit = event.name() == "revert" ? startOrbit : startOrbit + (event.position().x() - pressX) / 2;
            update();
        });
}

Node MarkerView::addMarker(const QString &name, QVector3D position, const QColor &color) {
    const Node marker = m_stage.addNode(name);
    marker.setProperty("position", position);
    marker.setProperty("color", color);

    const Interactor drag = marker.setInteractor(dragPattern(true), dragConfig(Qt::LeftButton));
    drag.onAction("grab", [marker](const Event &event) {
        marker.setProperty("start", positionOf(marker));
        marker.setProperty("offset", positionOf(marker) - event.worldPosition3D());
        event.setCursor(Qt::ClosedHandCursor);
    });
    drag.onAction("follow", this, [this, marker](const Event &event) {
        marker.setProperty("position", event.worldPosition3D() + marker.property("offset").value<QVector3D>());
        update();
    });
    drag.onAction("drop", [](const Event &event) { event.unsetCursor(); });
    drag.onAction("revert", this, [this, marker](const Event &) {
        marker.setProperty("position", marker.property("start"));
        update();
    });
    return marker;
}

QMatrix4x4 MarkerView::worldToClip() const {
    QMatrix4x4 matrix;
    matrix.perspective(40, float(width()) / height(), 1, 30);
    matrix.lookAt({0, 7, 7}, {}, {0, 1, 0});
    matrix.rotate(m_orbit, 0, 1, 0);
    return matrix;
}

QVector3D MarkerView::toDisplay(QVector3D world) const { return world.project({}, worldToClip(), rect()); }

QVector3D MarkerView::floorUnder(QPointF display) const {
    const auto atDepth = [&](float depth) {
        return QVector3D(QVector2D(display), depth).unproject({}, worldToClip(), rect());
    };
    const QVector3D front = atDepth(0);
    const QVector3D back = atDepth(1);
    return front + (back - front) * (front.y() / (front.y() - back.y()));
}

QList<Node> MarkerView::pick(QPointF display) const {
    QList<Node> markers = m_stage.nodes();
    markers.removeIf([point = floorUnder(display)](const Node &marker) {
        const QVector3D offset = positionOf(marker) - point;
        return std::max(std::abs(offset.x()), std::abs(offset.z())) > markerSize;
    });
    // They lie flat, so the one drawn last is on top.
    std::reverse(markers.begin(), markers.end());
    return markers;
}

void MarkerView::paintGL() {
    QOpenGLFunctions &gl = *context()->functions();
    gl.glClearColor(1, 1, 1, 1);
    gl.glClear(GL_COLOR_BUFFER_BIT);

    QOpenGLShaderProgram program;
    program.addCacheableShaderFromSourceCode(QOpenGLShader::Vertex,
                                             "attribute highp vec4 corner; uniform highp mat4 toClip;"
                                             "void main() { gl_Position = toClip * corner; }");
    program.addCacheableShaderFromSourceCode(QOpenGLShader::Fragment,
                                             "uniform lowp vec4 color; void main() { gl_FragColor = color; }");
    program.bind();
    program.setUniformValue("toClip", worldToClip());
    program.enableAttributeArray("corner");
    const auto drawSquare = [&](QVector3D centre, float halfSize, const QColor &color) {
        const QVector3D x(halfSize, 0, 0);
        const QVector3D z(0, 0, halfSize);
        const QVector3D corners[] = {centre - x - z, centre + x - z, centre + x + z, centre - x + z};
        program.setAttributeArray("corner", corners);
        program.setUniformValue("color", color);
        gl.glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
    };
    drawSquare({}, 3, Qt::lightGray);
    for (const Node &marker : m_stage.nodes())
        drawSquare(positionOf(marker), markerSize, marker.property("color").value<QColor>());
}
