#include <relais/stage.h>

#include "paths.h"
#include "scene_values.h"

#include <QtGui/QPaintEngine>
#include <QtGui/QPainter>
#include <QtGui/QPicture>
#include <QtGui/QPixmap>

using namespace relaisqt;

namespace relais {
namespace {

/// Passes what a QPainter draws on to a picture. QPainter itself turns text into paths, and whatever the engine lacks
/// into images.
class RecordingEngine final : public QPaintEngine {
public:
    explicit RecordingEngine(Recorder &recorder)
        : QPaintEngine(PrimitiveTransform | PixmapTransform | LinearGradientFill | RadialGradientFill |
                       ConicalGradientFill | AlphaBlend | PainterPaths | Antialiasing | BrushStroke | ConstantOpacity |
                       PatternTransform | PaintOutsidePaintEvent),
          m_recorder(recorder) {}

    bool begin(QPaintDevice *) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState &) override {}

    void drawPath(const QPainterPath &path) override { record(path, state->brush()); }

    void drawPolygon(const QPointF *points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
        if (mode != PolylineMode)
            path.closeSubpath();
        record(path, mode == PolylineMode ? QBrush() : state->brush());
    }

    void drawPixmap(const QRectF &target, const QPixmap &pixmap, const QRectF &source) override {
        drawImage(target, pixmap.toImage(), source, Qt::AutoColor);
    }

    void drawImage(const QRectF &target, const QImage &image, const QRectF &source, Qt::ImageConversionFlags) override {
        const bool smooth = state->renderHints().testFlag(QPainter::SmoothPixmapTransform);
        // A copy has another cacheKey(), so it would be converted again.
        const QRect region = source.toAlignedRect();
        record_image(m_recorder, region == image.rect() ? image : image.copy(region), smooth, target, context());
    }

private:
    void record(const QPainterPath &path, const QBrush &fill) {
        record_path(m_recorder, toData(path), toData(Style{fill, state->pen(), path.fillRule()}), context());
    }

    PainterState context() const {
        const bool clips = painter()->hasClipping();
        return {toData(state->transform()), clips, toData(clips ? painter()->clipPath() : QPainterPath()),
                state->opacity()};
    }

    Recorder &m_recorder;
};

/// A picture supplies the screen's resolution, by which QPainter sizes fonts.
class RecordingDevice final : public QPicture {
public:
    RecordingDevice(Recorder &recorder, QSizeF size) : m_engine(recorder) {
        setBoundingRect(QRectF({}, size.boundedTo({1 << 24, 1 << 24})).toAlignedRect());
    }
    int devType() const override { return QInternal::UnknownDevice; }
    QPaintEngine *paintEngine() const override { return &m_engine; }

private:
    mutable RecordingEngine m_engine;
};

} // namespace

Graphic Stage::root() const { return Graphic(graphic_root(m_id)); }
Graphic Stage::addRect(const QRectF &rect) { return Graphic(graphic_add_rect(m_id, rect)); }
Graphic Stage::addEllipse(const QRectF &bounds) { return Graphic(graphic_add_ellipse(m_id, bounds)); }
Graphic Stage::addLine(QPointF from, QPointF to) { return Graphic(graphic_add_line(m_id, from, to)); }
Graphic Stage::addPolyline(const QPolygonF &points) {
    return Graphic(graphic_add_polyline(m_id, pointsOf(points), false));
}
Graphic Stage::addPolygon(const QPolygonF &points) {
    return Graphic(graphic_add_polyline(m_id, pointsOf(points), true));
}
Graphic Stage::addPath(const QPainterPath &path) { return Graphic(graphic_add_path(m_id, toData(path))); }
Graphic Stage::addArrow(const End &from, const End &to) { return addArrow({from, to}); }
Graphic Stage::addArrow(const Arrow &arrow) { return Graphic(graphic_add_arrow(m_id, toData(arrow))); }
Graphic Stage::addGroup() { return Graphic(graphic_add_group(m_id)); }
QList<Graphic> Stage::addShapes(const QList<BasicShape> &shapes) { return root().addShapes(shapes); }
SharedPoint Stage::addPoint(QPointF position) { return SharedPoint(point_add(m_id, position)); }
SharedStyle Stage::addStyle(const Style &style) { return SharedStyle(style_add(m_id, toData(style))); }

Graphic Stage::addMarker(QPointF center, MarkerShape shape, double size) {
    return Graphic(graphic_add_marker(m_id, center, shape, size));
}

Graphic Stage::addImage(QPointF position, const QImage &image, Qt::TransformationMode mode) {
    return Graphic(graphic_add_image(m_id, position, image, mode == Qt::SmoothTransformation));
}

Graphic Stage::addImageFile(QPointF position, const QString &path, ImageStorage storage, Qt::TransformationMode mode) {
    const bool isLinked = storage == ImageStorage::Linked;
    return Graphic(graphic_add_image_file(m_id, position, path, isLinked, mode == Qt::SmoothTransformation));
}

Graphic Stage::addImageFile(QPointF position, const QUrl &url, ImageStorage storage, Qt::TransformationMode mode) {
    return addImageFile(position, localPath(url), storage, mode);
}

Graphic Stage::addInstance(Graphic source, QPointF offset) {
    return Graphic(graphic_add_instance(m_id, source.id(), offset));
}

Graphic Stage::addCustom(const QRectF &rect, const QObject *context, Painter paint) {
    const auto record = [paint = std::move(paint)](Recorder &recorder, double width, double height) {
        RecordingDevice device(recorder, {width, height});
        QPainter painter(&device);
        paint(painter, {width, height});
    };
    return Graphic(graphic_add_custom(m_id, rect, PaintCallback::make(context, record)));
}

Changes Stage::changesSince(quint64 version) const {
    const ChangesData data = stage_changes_since(m_id, version);
    const auto freed = data.has_freed_list ? std::optional(handles<QList<Graphic>>(m_id, data.freed)) : std::nullopt;
    return {data.version, handles<QList<Graphic>>(m_id, data.changed), freed};
}

} // namespace relais
