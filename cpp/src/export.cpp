#include <relais/export.h>

#include "relais-qt/src/bridge/export_api.cxx.h"

#include <QtGui/QPainter>

using namespace relaisqt;

namespace relais {

Export &Export::setArea(const QRectF &area) {
    m_options.insert(QStringLiteral("area"), area);
    return *this;
}

Export &Export::setScale(double scale) {
    m_options.insert(QStringLiteral("scale"), scale);
    return *this;
}

Export &Export::setBackground(const QColor &color) {
    m_options.insert(QStringLiteral("background"), color.isValid() ? color : QColor(Qt::transparent));
    return *this;
}

QSize Export::size() const { return export_size(m_source, m_options); }
QImage Export::toImage() const { return export_image(m_source, m_options); }
QByteArray Export::toSvg() const { return export_svg(m_source, m_options); }
bool Export::save(const QString &path) const { return export_save(m_source, m_options, path); }
bool Export::draw(DrawingKit &kit) const { return export_draw(m_source, m_options, kit); }

void PainterKit::drawPath(const QPainterPath &path, const QBrush &fill, const QPen &pen, const QTransform &transform) {
    m_painter.save();
    m_painter.setTransform(transform, true);
    m_painter.setBrush(fill);
    m_painter.setPen(pen);
    m_painter.drawPath(path);
    m_painter.restore();
}

void PainterKit::drawImage(const QImage &image, const QRectF &target, double opacity, const QTransform &transform) {
    pushLayer(nullptr, opacity);
    m_painter.setTransform(transform, true);
    m_painter.drawImage(target, image);
    popLayer();
}

void PainterKit::pushLayer(const QPainterPath *clip, double opacity) {
    m_painter.save();
    m_painter.setOpacity(m_painter.opacity() * opacity);
    if (clip)
        m_painter.setClipPath(*clip, Qt::IntersectClip);
}

void PainterKit::popLayer() { m_painter.restore(); }

} // namespace relais
