#pragma once

#include <relais/handle.h>

#include <QtCore/QRectF>
#include <QtGui/QBrush>
#include <QtGui/QPen>
#include <QtGui/QPolygonF>

namespace relais {

/// The paint of a shape. Brushes may be colours, or gradients in the shape's own coordinates, whose origin is its top
/// left corner. A pen of width 0 is one device pixel wide, and a cosmetic one keeps its width at every zoom.
struct Style {
    QBrush fill;
    QPen stroke = Qt::NoPen;
    Qt::FillRule fillRule = Qt::WindingFill;
};

/// A style that many shapes can use.
class RELAIS_EXPORT SharedStyle : public Handle<SharedStyle> {
public:
    using Handle::Handle;

    quint64 version() const;
    Style style() const;
    bool setStyle(const Style &style) const;
    /// Lets it be freed as soon as no shape and no undo step uses it.
    bool release() const;
};

/// A point that can drive the ends of arrows, the vertices of shapes and the positions of graphics.
class RELAIS_EXPORT SharedPoint : public Handle<SharedPoint> {
public:
    using Handle::Handle;

    quint64 version() const;
    /// In the coordinates of the parent of each graphic that uses it.
    QPointF position() const;
    bool setPosition(QPointF position) const;
    /// Lets it be freed as soon as no graphic and no undo step uses it.
    bool release() const;
};

enum class MarkerShape { Circle, Square, Diamond, Triangle, Plus, Cross };

/// The decoration at an end of an arrow.
enum class Tip { None, Triangle, Open, Diamond, Dot };

/// How a stage file stores an image that was read from a file: as the bytes of that file, or as its relative path.
enum class ImageStorage { Embedded, Linked };

/// One shape for addShapes(). Making and copying it allocates nothing.
struct BasicShape {
    enum Kind { Rect, Ellipse, Polygon, Polyline };

    Kind kind = Rect;
    /// A rectangle's or an ellipse's bounds. For the others, its top left corner is added to each point.
    QRectF rect;
    QPolygonF points;
    /// A colour with an alpha of 0 paints nothing.
    QRgb fill = 0;
    QRgb stroke = 0xff000000;
    double strokeWidth = 1;
};

} // namespace relais
