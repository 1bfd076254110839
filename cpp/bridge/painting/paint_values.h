#pragma once

#include "relais-qt/src/bridge/graphic_api.cxx.h"

#include <QtGui/QPainterPath>
#include <QtGui/QPen>
#include <QtGui/QTransform>

// Converts the plain data of the bridge to QPainter's types.
namespace relaisqt {

QBrush toQt(const PaintData &paint);
QPen toQt(const PenData &pen);
QPainterPath toQt(const PathData &path);
QTransform toQt(const Matrix &matrix);

} // namespace relaisqt
