#pragma once

#include <relais/relais.h>

#include <QtGui/QMatrix4x4>
#include <QtOpenGLWidgets/QOpenGLWidget>

/// Markers on a floor, drawn in perspective with OpenGL. The left button drags one, the right one orbits the camera.
///
/// Relais draws nothing here. The widget supplies picking and the mapping from display to world coordinates.
class MarkerView : public QOpenGLWidget {
public:
    explicit MarkerView(relais::Stage &stage);

    relais::Node addMarker(const QString &name, QVector3D position, const QColor &color);
    /// With y counting from the bottom, as in OpenGL. The result's z is the depth.
    QVector3D toDisplay(QVector3D world) const;

protected:
    void paintGL() override;

private:
    QMatrix4x4 worldToClip() const;
    QList<relais::Node> pick(QPointF display) const;
    QVector3D floorUnder(QPointF display) const;

    relais::Stage &m_stage;
    float m_orbit = 20;
};
