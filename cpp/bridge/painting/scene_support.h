#pragma once

#include "callback.h"

#include <relais/graphic.h>

#include <QtGui/QImage>
#include <rust/cxx.h>

namespace relaisqt {

struct Recorder;
struct ShapeData;
struct PointData;

using GraphicKind = relais::Graphic::Kind;
using StackingStep = relais::Graphic::Stacking;
using BasicShapeKind = relais::BasicShape::Kind;
using ArrowTip = relais::Tip;
using MarkerKind = relais::MarkerShape;

using PaintCallback = Callback<void(Recorder &, double, double)>;

/// A list that Rust reads without copying.
using BasicShapes = QList<relais::BasicShape>;
std::size_t shapeCount(const BasicShapes &shapes);
ShapeData shapeAt(const BasicShapes &shapes, std::size_t index);
::rust::Slice<const PointData> shapePoints(const BasicShapes &shapes, std::size_t index);
::rust::Slice<const PointData> pointsOf(const QPolygonF &points);

/// Premultiplied RGBA bytes, with no padding between rows.
QImage toRgba(const QImage &image);
::rust::Slice<const std::uint8_t> imageBytes(const QImage &image);
/// Throws std::runtime_error with the cause.
QImage loadImage(const QString &path);

} // namespace relaisqt
