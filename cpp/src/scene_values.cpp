#include "scene_values.h"

namespace relaisqt {

PaintData toData(const QBrush &brush) {
    PaintData paint{};
    const QGradient *gradient = brush.gradient();
    if (brush.style() == Qt::NoBrush)
        return paint;
    if (brush.style() == Qt::SolidPattern) {
        paint.kind = PaintKind::Solid;
        paint.color = brush.color().isValid() ? brush.color().rgba() : 0;
        return paint;
    }
    if (!gradient || gradient->coordinateMode() != QGradient::LogicalMode || !brush.transform().isIdentity()) {
        paint.kind = PaintKind::Unsupported;
        return paint;
    }
    if (gradient->type() == QGradient::LinearGradient) {
        const auto &linear = *static_cast<const QLinearGradient *>(gradient);
        paint.kind = PaintKind::Linear;
        paint.geometry = {linear.start().x(), linear.start().y(), linear.finalStop().x(), linear.finalStop().y()};
    } else if (gradient->type() == QGradient::RadialGradient) {
        const auto &radial = *static_cast<const QRadialGradient *>(gradient);
        paint.kind = PaintKind::Radial;
        paint.geometry = {radial.center().x(),     radial.center().y(),     radial.centerRadius(),
                          radial.focalPoint().x(), radial.focalPoint().y(), radial.focalRadius()};
    } else {
        const auto &conical = *static_cast<const QConicalGradient *>(gradient);
        paint.kind = PaintKind::Conical;
        paint.geometry = {conical.center().x(), conical.center().y(), conical.angle()};
    }
    paint.spread = gradient->spread();
    for (const auto &[position, color] : gradient->stops())
        paint.stops.push_back({position, color.rgba()});
    return paint;
}

PenData toData(const QPen &pen) {
    PenData data{toData(pen.style() == Qt::NoPen ? QBrush() : pen.brush()),
                 pen.widthF(),
                 pen.isCosmetic(),
                 pen.capStyle(),
                 pen.joinStyle(),
                 pen.miterLimit(),
                 {},
                 pen.dashOffset()};
    for (double length : pen.dashPattern())
        data.dashes.push_back(length);
    return data;
}

StyleData toData(const relais::Style &style) {
    const auto &[fill, stroke, fillRule] = style;
    return {toData(fill), toData(stroke), fillRule == Qt::OddEvenFill};
}

relais::Style toQt(const StyleData &style) {
    return {toQt(style.fill), toQt(style.stroke), style.odd_even ? Qt::OddEvenFill : Qt::WindingFill};
}

PathData toData(const QPainterPath &path) {
    PathData data{{}, path.fillRule() == Qt::OddEvenFill};
    data.elements.reserve(path.elementCount());
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element element = path.elementAt(index);
        data.elements.push_back({element.type, element.x, element.y});
    }
    return data;
}

Matrix toData(const QTransform &transform) {
    return {{transform.m11(), transform.m12(), transform.m21(), transform.m22(), transform.dx(), transform.dy()},
            !transform.isAffine()};
}

EndData toData(const relais::End &end) {
    if (const auto *graphic = std::get_if<relais::Graphic>(&end))
        return {EndKind::Graphic, graphic->id(), {}};
    if (const auto *point = std::get_if<relais::SharedPoint>(&end))
        return {EndKind::Point, point->id(), {}};
    return {EndKind::Position, {}, std::get<QPointF>(end)};
}

relais::End toQt(const EndData &end) {
    if (end.kind == EndKind::Graphic)
        return relais::Graphic(end.id);
    if (end.kind == EndKind::Point)
        return relais::SharedPoint(end.id);
    return end.position;
}

ArrowData toData(const relais::Arrow &arrow) {
    return {toData(arrow.from), toData(arrow.to), arrow.head, arrow.tail, arrow.tipSize, arrow.gap};
}

} // namespace relaisqt
