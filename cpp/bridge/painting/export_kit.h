#pragma once

#include "exceptions.h"
#include "rust/cxx.h"

#include <relais/drawing_kit.h>

#include <QtCore/QVariant>
#include <QtGui/QImage>
#include <memory>

// Turns the calls of a Rust DrawingKit into Qt's types.
namespace relaisqt {

struct Matrix;
struct PaintData;
struct PathData;
struct PenData;

using Pixels = ::rust::Slice<const std::uint32_t>;

/// `paintTransform` maps the coordinates of the gradients to those of the path.
void kitPath(relais::DrawingKit &kit, const PathData &path, const PaintData &fill, const PenData &stroke,
             const Matrix &paintTransform, const Matrix &transform);
void kitImage(relais::DrawingKit &kit, const QImage &image, const QRectF &target, double opacity,
              const Matrix &transform);
void kitPushLayer(relais::DrawingKit &kit, bool clips, const PathData &clip, double opacity);

/// A kit that calls the functions of a JavaScript object. `owner` is an object that QML created.
std::unique_ptr<relais::DrawingKit> makeScriptKit(const QObject &owner, const QVariant &functions);

/// Copies premultiplied pixels.
QImage copyOfPixels(Pixels pixels, std::uint32_t width, std::uint32_t height);
/// Copies four bytes to a pixel, in the order RGBA or BGRA.
QImage copyOfBytes(::rust::Slice<const std::uint8_t> bytes, std::uint32_t width, std::uint32_t height, bool isBgra,
                   bool isPremultiplied);

} // namespace relaisqt
