#include <relais/view.h>

#include "relais-qt/src/bridge/view_api.cxx.h"

using namespace relaisqt;

namespace relais {

bool View::isValid() const { return view_is_valid(id()); }
double View::zoom() const { return view_zoom(id()); }
bool View::setZoom(double zoom) const { return view_set_zoom(id(), zoom); }
QPointF View::origin() const { return mapToWorld({}); }
bool View::setOrigin(QPointF origin) const { return view_set_origin(id(), origin); }
QPointF View::mapToWorld(QPointF position) const { return view_to_world(id(), position); }
QPointF View::mapFromWorld(QPointF world) const { return view_from_world(id(), world); }
QColor View::background() const { return view_background(id()); }
bool View::setBackground(const QColor &color) const { return view_set_background(id(), color); }
void View::detach() const { view_close(id()); }

Interactor View::addTool(const QString &pattern, const QStringList &configs) const {
    return Interactor(view_add_tool(id(), pattern, configs));
}

bool View::setViewport(QSizeF size, double pixelRatio) const { return view_set_viewport(id(), size, pixelRatio); }
bool View::paint(QPainter &painter) const { return view_paint(id(), painter); }

bool View::requestRepaint() const { return view_request_repaint(id()); }

bool View::onFrame(const QObject *context, FrameHandler changed) const {
    return view_on_frame(id(), FrameCallback::make(context, std::move(changed)));
}

View::Statistics View::statistics() const {
    const ViewStatistics counters = view_statistics(id());
    return {counters.frames, counters.pixels_drawn};
}

} // namespace relais
