#pragma once

#include <relais/traversal.h>

#include "handle_lists.h"
#include "paint_values.h"

// Conversions between Qt's value types and the plain data of the bridge.
namespace relaisqt {

PaintData toData(const QBrush &brush);
PenData toData(const QPen &pen);
StyleData toData(const relais::Style &style);
PathData toData(const QPainterPath &path);
Matrix toData(const QTransform &transform);
EndData toData(const relais::End &end);
ArrowData toData(const relais::Arrow &arrow);

relais::Style toQt(const StyleData &style);
relais::End toQt(const EndData &end);

} // namespace relaisqt
