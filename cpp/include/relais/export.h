#pragma once

#include <relais/drawing_kit.h>
#include <relais/stage.h>

#include <QtCore/QVariant>

namespace relais {

/// Draws a stage, or what a view shows, to an image, a file or a kit. Each call draws the scene as it is then.
class RELAIS_EXPORT Export {
public:
    /// Exports the whole scene on a white background, at one pixel per unit.
    explicit Export(const Stage &stage) : m_source(stage.id()) {}
    /// What the view shows, at its pixel ratio, without the handles and highlights of its tools.
    explicit Export(View view) : m_source(view.id()) {}

    /// Exports `area` of the world, without rotation and at a zoom of 1.
    Export &setArea(const QRectF &area);
    /// Sets the pixel ratio, which enlarges everything but hairlines.
    Export &setScale(double scale);
    /// Sets the background colour, which may be transparent.
    Export &setBackground(const QColor &color);

    /// The size in pixels.
    QSize size() const;
    QImage toImage() const;
    QByteArray toSvg() const;
    /// Writes a .png or .svg file atomically: on failure, an existing file is unchanged.
    bool save(const QString &path) const;
    /// Draws everything within size() to `kit`, without the background.
    bool draw(DrawingKit &kit) const;

private:
    detail::Id m_source;
    QVariantMap m_options;
};

} // namespace relais
