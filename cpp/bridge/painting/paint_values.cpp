#include "paint_values.h"

namespace relaisqt {

QBrush toQt(const PaintData &paint) {
    const auto &[a, b, c, d, e, f] = paint.geometry;
    QGradient gradient;
    switch (paint.kind) {
    case PaintKind::Solid:
        return QColor::fromRgba(paint.color);
    case PaintKind::Linear:
        gradient = QLinearGradient(a, b, c, d);
        break;
    case PaintKind::Radial:
        gradient = QRadialGradient(a, b, c, d, e, f);
        break;
    case PaintKind::Conical:
        gradient = QConicalGradient(a, b, c);
        break;
    default:
        return {};
    }
    gradient.setSpread(QGradient::Spread(paint.spread));
    for (const StopData &stop : paint.stops)
        gradient.setColorAt(stop.position, QColor::fromRgba(stop.color));
    return gradient;
}

QPen toQt(const PenData &data) {
    if (data.paint.kind == PaintKind::Nothing)
        return Qt::NoPen;
    QPen pen(toQt(data.paint), data.width, Qt::SolidLine, Qt::PenCapStyle(data.cap), Qt::PenJoinStyle(data.join));
    pen.setCosmetic(data.cosmetic);
    pen.setMiterLimit(data.miter_limit);
    if (!data.dashes.empty()) {
        pen.setDashPattern(QList<qreal>(data.dashes.begin(), data.dashes.end()));
        pen.setDashOffset(data.dash_offset);
    }
    return pen;
}

QPainterPath toQt(const PathData &data) {
    QPainterPath path;
    path.setFillRule(data.odd_even ? Qt::OddEvenFill : Qt::WindingFill);
    const auto point = [&](std::size_t index) { return QPointF(data.elements[index].x, data.elements[index].y); };
    for (std::size_t index = 0; index < data.elements.size(); ++index) {
        if (data.elements[index].kind == QPainterPath::MoveToElement)
            path.moveTo(point(index));
        else if (data.elements[index].kind == QPainterPath::LineToElement)
            path.lineTo(point(index));
        else if (data.elements[index].kind == QPainterPath::CurveToElement)
            path.cubicTo(point(index), point(index + 1), point(index + 2));
    }
    return path;
}

QTransform toQt(const Matrix &matrix) {
    const auto &[a, b, c, d, e, f] = matrix.coefficients;
    return {a, b, c, d, e, f};
}

} // namespace relaisqt
