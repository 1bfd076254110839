#include <relais/render_widget.h>

#include <QtGui/QPaintEvent>
#include <QtGui/QPainter>
#include <cmath>
#include <typeinfo>

namespace relais {

/// Each rectangle is intersected with the whole region, so painting more than this separately is slower.
constexpr int MaxSeparateRects = 32;

RenderWidget::RenderWidget(Stage &stage, QWidget *parent) : QWidget(parent) {
    setMouseTracking(true);
    setTabletTracking(true);
    setAttribute(Qt::WA_AcceptTouchEvents);
    setFocusPolicy(Qt::StrongFocus);
    m_view = stage.attach(this);
    m_view.onFrame(this, [this](const auto &...changes) { showFrame(changes...); });
}

void RenderWidget::showFrame(const QRegion &changed, QPoint offset, QRect scrolled) {
    const bool isOpaque = m_view.background().alpha() == 255;
    setAttribute(Qt::WA_OpaquePaintEvent, isOpaque);
    if (offset.isNull())
        return update(changed);
    // What a subclass paints over the scene, or a parent under it, must not scroll along.
    if (!isOpaque || typeid(*this) != typeid(RenderWidget))
        return update();
    if (!scrolled.isEmpty())
        scroll(offset.x(), offset.y(), scrolled & rect());
    update(changed);
}

bool RenderWidget::event(QEvent *event) {
    // Qt 6.4 has no event for a new pixel ratio, but a repaint always follows one.
    if (event->type() == QEvent::Resize || event->type() == QEvent::Paint)
        updateViewport();
    return QWidget::event(event);
}

void RenderWidget::paintEvent(QPaintEvent *event) {
    QPainter painter(this);
    if (!m_view.isValid())
        return painter.fillRect(rect(), palette().window());
    // Qt copies pixels under a rectangular clip, and blends them span by span under any other. At a fractional ratio
    // the rectangles would round differently from their region.
    const QRegion &region = event->region();
    if (region.rectCount() == 1 || region.rectCount() > MaxSeparateRects || std::fmod(devicePixelRatio(), 1) != 0) {
        m_view.paint(painter);
        return;
    }
    for (const QRect &part : region) {
        painter.setClipRect(part);
        m_view.paint(painter);
    }
}

void RenderWidget::updateViewport() {
    if (m_view.isValid())
        m_view.setViewport(size(), devicePixelRatio());
}

} // namespace relais
