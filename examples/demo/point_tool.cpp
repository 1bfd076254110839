#include "point_tool.h"

#include <QLineF>

namespace {

constexpr double Radius = 7;
constexpr QPointF CornerToCenter(Radius, Radius);
const QColor Plain(0xe1, 0x1d, 0x48);
const QColor Selected(0xfa, 0xcc, 0x15);

} // namespace

bool PointTool::load(const QString &pattern, const QString &config) {
    using relais::Event;
    // A stage that was loaded has the node and the group already.
    const relais::Node loaded = m_stage.findNode("points");
    for (const relais::Graphic &graphic : m_stage.root().children())
        if (graphic.kind() == relais::Graphic::Kind::Group)
            m_points = graphic;
    if (!m_points)
        m_points = m_stage.addGroup();
    m_points.setLayer(1);
    // Only this tool edits the points; the stock tools ignore locked graphics.
    m_points.setLocked(true);
    const relais::Interactor tool = (loaded ? loaded : m_stage.addNode("points")).setInteractor(pattern, config);
    if (!tool)
        return false;
    tool.onCondition("isoverpoint", this,
                     [this](const Event &event) { return !pointAt(event.worldPosition()).isNull(); });
    tool.onAction("addpoint", this, [this](const Event &event) { addPoint(event.worldPosition()); });
    tool.onAction("selectpoint", this, [this](const Event &event) { select(pointAt(event.worldPosition())); });
    tool.onAction("initMove", this, [this](const Event &event) {
        if (m_selected)
            m_dragOffset = event.worldPosition() - m_selected.position();
    });
    tool.onAction("movePoint", this, [this](const Event &event) {
        if (m_selected)
            m_selected.setPosition(event.worldPosition() - m_dragOffset);
    });
    tool.onAction("finishMovement", this, [this](const Event &) { m_dragOffset = {}; });
    for (const char *name : {"removePoint", "keyDelete"})
        tool.onAction(name, this, [this](const Event &) { removeSelected(); });
    for (const char *name : {"unselectAll", "abort"})
        tool.onAction(name, this, [this](const Event &) { select({}); });
    return true;
}

void PointTool::addPoint(QPointF center) {
    const relais::Graphic point = m_stage.addEllipse({center - CornerToCenter, center + CornerToCenter});
    point.setFill(Plain);
    point.setStroke(Qt::white, 2);
    point.setParent(m_points);
}

relais::Graphic PointTool::pointAt(QPointF position) const {
    for (const relais::Graphic &point : m_points.children())
        if (QLineF(point.worldBounds().center(), position).length() <= Radius + 2)
            return point;
    return {};
}

void PointTool::select(relais::Graphic point) {
    // The highlight is not an undo step.
    relais::History(m_stage).withoutUndo([&] {
        if (m_selected.isValid())
            m_selected.setFill(Plain);
        m_selected = point;
        if (m_selected)
            m_selected.setFill(Selected);
    });
}

void PointTool::removeSelected() {
    const relais::Graphic point = m_selected;
    select({});
    relais::Transaction step(m_stage, "Remove point");
    if (point.isValid() && point.remove())
        step.commit();
}
