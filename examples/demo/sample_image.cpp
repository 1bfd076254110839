#include "sample_image.h"

#include <QPainter>
#include <QPainterPath>
#include <QRandomGenerator>
#include <QtMath>

namespace {

struct Cell {
    QPointF center;
    double radius;
    bool isDividing = false;
};

void paintGlow(QPainter &painter, QPointF center, double radius, QColor color, double solidFraction) {
    QRadialGradient gradient(center, radius);
    gradient.setColorAt(solidFraction, color);
    color.setAlpha(0);
    gradient.setColorAt(1, color);
    painter.setPen(Qt::NoPen);
    painter.setBrush(gradient);
    painter.drawEllipse(center, radius, radius);
}

void paintCell(QPainter &painter, const Cell &cell, QRandomGenerator &random) {
    const auto randomOffset = [&](double maxDistance) {
        const double angle = random.bounded(2 * M_PI);
        return QPointF(qCos(angle), qSin(angle)) * maxDistance * qSqrt(random.bounded(1.0));
    };
    const double radius = cell.radius;
    painter.save();
    painter.translate(cell.center);
    painter.rotate(cell.isDividing ? 8 : random.bounded(180));
    painter.scale(1, 0.8);
    for (int lobe = 0; lobe < 7; ++lobe)
        paintGlow(painter, randomOffset(radius * 0.45), radius * 0.7, {10, 140, 100, 40}, 0.55);
    for (int fibre = 0; fibre < 70; ++fibre) {
        const QPointF end = randomOffset(radius * 1.05);
        QPainterPath path(end * 0.3);
        path.quadTo(end * 0.6 + randomOffset(radius * 0.3), end);
        painter.strokePath(path, QPen(QColor(70, 230, 160, 38), 1));
    }
    painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
    for (const double side : cell.isDividing ? QList<double>{-0.42, 0.42} : QList<double>{0}) {
        const QPointF nucleus(side * radius, 0);
        const double size = radius * (cell.isDividing ? 0.3 : 0.4);
        paintGlow(painter, nucleus, size, {55, 85, 235, 235}, 0.78);
        for (int index = 0; index < 22; ++index)
            paintGlow(painter, nucleus + randomOffset(size * 0.72), 2 + random.bounded(4.0), {170, 195, 255, 120}, 0.1);
    }
    painter.restore();
}

} // namespace

QImage sampleImage() {
    QImage image(800, 600, QImage::Format_RGB32);
    image.fill(QColor(4, 9, 20));
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setCompositionMode(QPainter::CompositionMode_Plus);
    QRandomGenerator random(7);
    const Cell cells[] = {{{165, 145}, 70}, {{420, 265}, 80, true}, {{654, 148}, 70}, {{120, 400}, 74},
                          {{290, 490}, 66}, {{480, 480}, 62},       {{668, 400}, 82}, {{400, 60}, 60},
                          {{0, 260}, 58},   {{250, 310}, 44},       {{770, 570}, 64}, {{800, 260}, 50},
                          {{60, 590}, 60}};
    for (const Cell &cell : cells)
        paintCell(painter, cell, random);
    for (int index = 0; index < 90; ++index)
        paintGlow(painter, {random.bounded(800.0), random.bounded(600.0)}, 1 + random.bounded(3.0), {90, 200, 190, 70},
                  0.2);
    return image;
}
