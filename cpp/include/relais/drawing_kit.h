#pragma once

#include <relais/global.h>

#include <QtGui/QImage>
#include <QtGui/QPainterPath>
#include <QtGui/QPen>
#include <QtGui/QTransform>

class QPainter;

namespace relais {

/// An application-defined device that a scene can be drawn on. Calls come in stacking order, lowest first.
///
/// Each `transform` maps to the pixels of the export. A kit may change the stage, and may throw to stop the drawing.
class RELAIS_EXPORT DrawingKit {
public:
    virtual ~DrawingKit() = default;

    /// Fills and then strokes a path. Text comes as the paths of its glyphs. The pen is never cosmetic.
    virtual void drawPath(const QPainterPath &path, const QBrush &fill, const QPen &pen,
                          const QTransform &transform) = 0;
    /// Draws an image, stretched to `target`.
    virtual void drawImage(const QImage &image, const QRectF &target, double opacity, const QTransform &transform) = 0;
    /// Starts a layer, which is blended as a whole. `clip` is in pixels, and null if there is none.
    virtual void pushLayer(const QPainterPath *clip, double opacity) = 0;
    virtual void popLayer() = 0;
};

/// Draws with a QPainter, through the transform that it has: for printers, PDF files and other widgets.
///
/// QPainter has no layers, so the opacity of a group is applied to each of its shapes separately.
class RELAIS_EXPORT PainterKit : public DrawingKit {
public:
    explicit PainterKit(QPainter &painter) : m_painter(painter) {}

    void drawPath(const QPainterPath &path, const QBrush &fill, const QPen &pen, const QTransform &transform) override;
    void drawImage(const QImage &image, const QRectF &target, double opacity, const QTransform &transform) override;
    void pushLayer(const QPainterPath *clip, double opacity) override;
    void popLayer() override;

private:
    QPainter &m_painter;
};

} // namespace relais
