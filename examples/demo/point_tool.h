#pragma once

#include <relais/relais.h>

/// Adds, moves and removes points, as a pattern and a config direct.
class PointTool : public QObject {
public:
    explicit PointTool(relais::Stage &stage) : m_stage(stage) {}

    /// False if a file does not load; the stage has then reported why.
    bool load(const QString &pattern, const QString &config);

private:
    void addPoint(QPointF center);
    relais::Graphic pointAt(QPointF position) const;
    void select(relais::Graphic point);
    void removeSelected();

    relais::Stage &m_stage;
    relais::Graphic m_points;
    relais::Graphic m_selected;
    QPointF m_dragOffset;
};
