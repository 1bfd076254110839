#include "export_kit.h"

#include "paint_values.h"
#include "painting.h"
#include "script.h"

#include <stdexcept>

namespace relaisqt {
namespace {

QString toSvgPath(const QPainterPath &path) {
    QString text;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element element = path.elementAt(index);
        text += QLatin1Char("MLC "[element.type]) + QString::number(element.x, 'g', 17) + u' ' +
                QString::number(element.y, 'g', 17);
    }
    return text;
}

QVariant toScript(const QTransform &m) { return QVariantList{m.m11(), m.m12(), m.m21(), m.m22(), m.dx(), m.dy()}; }

QVariant toScript(const QBrush &brush) {
    const QGradient *gradient = brush.gradient();
    if (!gradient)
        return brush.style() == Qt::NoBrush ? QVariant::fromValue(nullptr) : QVariant(brush.color());
    QVariantList stops;
    for (const auto &[position, color] : gradient->stops())
        stops.append(QVariantMap{{"position", position}, {"color", color}});
    QVariantMap map{{"stops", stops}, {"transform", toScript(brush.transform())}};
    if (const auto *line = static_cast<const QLinearGradient *>(gradient);
        gradient->type() == QGradient::LinearGradient)
        map.insert({{"type", "linear"}, {"start", line->start()}, {"end", line->finalStop()}});
    else if (const auto *round = static_cast<const QRadialGradient *>(gradient);
             gradient->type() == QGradient::RadialGradient)
        map.insert({{"type", "radial"},
                    {"center", round->center()},
                    {"radius", round->radius()},
                    {"focalPoint", round->focalPoint()},
                    {"focalRadius", round->focalRadius()}});
    else if (const auto *cone = static_cast<const QConicalGradient *>(gradient))
        map.insert({{"type", "conical"}, {"center", cone->center()}, {"angle", cone->angle()}});
    return map;
}

class ScriptKit : public relais::DrawingKit {
public:
    ScriptKit(const QObject &owner, const QVariant &functions)
        : m_owner(&owner), m_functions(scriptMembers(owner, functions)) {
        if (!m_functions.contains(QStringLiteral("drawPath")))
            throw std::runtime_error("a drawing kit is an object with a function drawPath");
    }

    void drawPath(const QPainterPath &path, const QBrush &fill, const QPen &pen, const QTransform &transform) override {
        QVariantList dashes;
        for (const qreal length : pen.dashPattern())
            dashes.append(length * pen.widthF());
        const char *cap = pen.capStyle() == Qt::FlatCap ? "butt" : pen.capStyle() == Qt::RoundCap ? "round" : "square";
        const char *join = pen.joinStyle() == Qt::BevelJoin   ? "bevel"
                           : pen.joinStyle() == Qt::RoundJoin ? "round"
                                                              : "miter";
        call("drawPath", {{"path", toSvgPath(path)},
                          {"fillRule", int(path.fillRule())},
                          {"fill", toScript(fill)},
                          {"stroke", toScript(pen.style() == Qt::NoPen ? QBrush() : pen.brush())},
                          {"strokeWidth", pen.widthF()},
                          {"cap", cap},
                          {"join", join},
                          {"miterLimit", pen.miterLimit()},
                          {"dashes", dashes},
                          {"dashOffset", pen.dashOffset() * pen.widthF()},
                          {"transform", toScript(transform)}});
    }

    void drawImage(const QImage &image, const QRectF &target, double opacity, const QTransform &transform) override {
        const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
        const QByteArray data(reinterpret_cast<const char *>(rgba.constBits()), rgba.sizeInBytes());
        call("drawImage", {{"data", data},
                           {"width", image.width()},
                           {"height", image.height()},
                           {"target", target},
                           {"opacity", opacity},
                           {"transform", toScript(transform)}});
    }

    void pushLayer(const QPainterPath *clip, double opacity) override {
        call("pushLayer",
             {{"clip", clip ? QVariant(toSvgPath(*clip)) : QVariant::fromValue(nullptr)}, {"opacity", opacity}});
    }

    void popLayer() override { call("popLayer", {}); }

private:
    void call(const char *name, const QVariantMap &argument) const {
        if (!m_owner)
            throw std::runtime_error("what was being drawn has been destroyed");
        if (const auto function = m_functions.constFind(QLatin1String(name)); function != m_functions.cend())
            callScript(*m_owner, *function, {argument});
    }

    QPointer<const QObject> m_owner;
    QVariantMap m_functions;
};

} // namespace

void kitPath(relais::DrawingKit &kit, const PathData &path, const PaintData &fill, const PenData &stroke,
             const Matrix &paintTransform, const Matrix &transform) {
    const auto placed = [&](QBrush brush) {
        if (brush.gradient())
            brush.setTransform(toQt(paintTransform));
        return brush;
    };
    QPen pen = toQt(stroke);
    pen.setBrush(placed(pen.brush()));
    kit.drawPath(toQt(path), placed(toQt(fill)), pen, toQt(transform));
}

void kitImage(relais::DrawingKit &kit, const QImage &image, const QRectF &target, double opacity,
              const Matrix &transform) {
    kit.drawImage(image, target, opacity, toQt(transform));
}

void kitPushLayer(relais::DrawingKit &kit, bool clips, const PathData &clip, double opacity) {
    const QPainterPath path = toQt(clip);
    kit.pushLayer(clips ? &path : nullptr, opacity);
}

std::unique_ptr<relais::DrawingKit> makeScriptKit(const QObject &owner, const QVariant &functions) {
    return std::make_unique<ScriptKit>(owner, functions);
}

QImage copyOfPixels(Pixels pixels, std::uint32_t width, std::uint32_t height) {
    return viewOfPixels(pixels, QSize(width, height), width, Qt::transparent).copy();
}

QImage copyOfBytes(::rust::Slice<const std::uint8_t> bytes, std::uint32_t width, std::uint32_t height, bool isBgra,
                   bool isPremultiplied) {
    const QImage view(bytes.data(), width, height,
                      isPremultiplied ? QImage::Format_RGBA8888_Premultiplied : QImage::Format_RGBA8888);
    return isBgra ? view.rgbSwapped() : view.copy();
}

} // namespace relaisqt
