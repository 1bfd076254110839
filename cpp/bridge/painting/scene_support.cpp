#include "scene_support.h"

#include "relais-qt/src/bridge/graphic_api.cxx.h"

#include <QtGui/QImageReader>
#include <stdexcept>

namespace relaisqt {

std::size_t shapeCount(const BasicShapes &shapes) { return shapes.size(); }

ShapeData shapeAt(const BasicShapes &shapes, std::size_t index) {
    const relais::BasicShape &shape = shapes[index];
    return {shape.kind, shape.rect, shape.fill, shape.stroke, shape.strokeWidth};
}

::rust::Slice<const PointData> shapePoints(const BasicShapes &shapes, std::size_t index) {
    return pointsOf(shapes[index].points);
}

::rust::Slice<const PointData> pointsOf(const QPolygonF &points) {
    static_assert(sizeof(QPointF) == sizeof(PointData));
    return {reinterpret_cast<const PointData *>(points.constData()), std::size_t(points.size())};
}

QImage toRgba(const QImage &image) {
    const QImage converted = image.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
    return converted.bytesPerLine() == converted.width() * 4 ? converted : converted.copy();
}

::rust::Slice<const std::uint8_t> imageBytes(const QImage &image) {
    return {image.constBits(), std::size_t(image.sizeInBytes())};
}

QImage loadImage(const QString &path) {
    QImageReader reader(path);
    reader.setAutoTransform(true);
    QImage image = reader.read();
    if (image.isNull())
        throw std::runtime_error(QStringLiteral("%1: %2").arg(path, reader.errorString()).toStdString());
    return image;
}

} // namespace relaisqt
