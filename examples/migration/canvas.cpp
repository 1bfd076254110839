#include "canvas.h"

#include <QtGui/QPainter>

Canvas::Canvas() {
    setMinimumSize(640, 400);
    setFocusPolicy(Qt::StrongFocus);
}

void Canvas::paintEvent(QPaintEvent *) {
    QPainter painter(this);
    painter.fillRect(rect(), Qt::white);
    painter.setPen(QColor("#e3e7ec"));
    constexpr int gridSpacing = 40;
    for (int x = int(drawing.offset.x()) % gridSpacing; x < width(); x += gridSpacing)
        painter.drawLine(x, 0, x, height());
    for (int y = int(drawing.offset.y()) % gridSpacing; y < height(); y += gridSpacing)
        painter.drawLine(0, y, width(), y);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(drawing.offset);
    painter.setPen(QPen(QColor("#2563eb"), 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF &stroke : drawing.strokes)
        painter.drawPolyline(stroke);
    painter.setPen(QPen(QColor("#7c2d12"), 1.5));
    for (qsizetype index = 0; index < drawing.pins.size(); ++index) {
        painter.setBrush(QColor(index == drawing.pickedIndex ? "#facc15" : "#ea580c"));
        painter.drawEllipse(drawing.pins[index], 7, 7);
    }
}
