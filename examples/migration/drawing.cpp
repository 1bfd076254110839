#include "drawing.h"

#include <QtCore/QLineF>

qsizetype Drawing::pinAt(QPointF position) const {
    const auto isHit = [&](QPointF pin) { return QLineF(pin + offset, position).length() <= 9; };
    const auto hit = std::find_if(pins.begin(), pins.end(), isHit);
    return hit == pins.end() ? -1 : hit - pins.begin();
}

void Drawing::movePickedPin(QPointF position) {
    if (pickedIndex >= 0)
        pins[pickedIndex] = position - offset;
}

void Drawing::removePickedPin() {
    if (pickedIndex >= 0)
        pins.remove(std::exchange(pickedIndex, -1));
}

QString Drawing::toText() const {
    const auto formatLine = [](QString name, const QList<QPointF> &points) {
        for (const QPointF &point : points)
            name += QString(" %1,%2").arg(point.x()).arg(point.y());
        return name + '\n';
    };
    QString text = formatLine("offset", {offset}) + formatLine("pins", pins);
    for (const QPolygonF &stroke : strokes)
        text += formatLine("stroke", stroke);
    return text;
}
