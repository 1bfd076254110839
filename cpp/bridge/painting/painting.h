#pragma once

#include "callback.h"
#include "rust/cxx.h"

#include <QtGui/QPainter>
#include <QtGui/QRegion>
#include <array>

namespace relaisqt {

using FrameCallback = Callback<void(const QRegion &, QPoint, QRect)>;

inline void notifyFrame(const FrameCallback &callback, ::rust::Slice<const QRect> rects, const QPoint &scroll,
                        const QRect &scrolled) {
    QRegion region;
    for (const QRect &rect : rects)
        region += rect;
    callback.call(region, scroll, scrolled);
}

/// A QImage over premultiplied pixels that it does not own. Qt copies an opaque image, where it would blend any other.
inline QImage viewOfPixels(::rust::Slice<const std::uint32_t> pixels, const QSize &size, std::size_t stride,
                           const QColor &background) {
    const auto format = background.alpha() == 255 ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied;
    return {reinterpret_cast<const uchar *>(pixels.data()), size.width(), size.height(), qsizetype(stride * 4), format};
}

inline QTransform toTransform(const std::array<double, 6> &m) { return {m[0], m[1], m[2], m[3], m[4], m[5]}; }

/// Paints a frame through `toLogical`, and the background wherever in `view` the frame does not reach.
inline void paintFrame(QPainter &painter, ::rust::Slice<const std::uint32_t> pixels, const QSize &size,
                       std::size_t stride, const std::array<double, 6> &toLogical, const QRectF &view,
                       const QColor &background) {
    const QTransform transform = toTransform(toLogical);
    if (const QRectF frame = transform.mapRect(QRectF({}, size)); transform.isRotating() || !frame.contains(view)) {
        const QRect covered = transform.isRotating() ? QRect() : (frame & view).toAlignedRect().adjusted(1, 1, -1, -1);
        for (const QRect &bare : QRegion(view.toAlignedRect()) - covered)
            painter.fillRect(bare, background);
    }
    const QTransform before = painter.transform();
    painter.setTransform(transform, true);
    painter.drawImage(0, 0, viewOfPixels(pixels, size, stride, background));
    painter.setTransform(before);
}

} // namespace relaisqt
