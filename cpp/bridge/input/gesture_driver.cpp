// Compiled with the bridge, since QML also needs this class in builds without CMake.
#include <relais/gesture_driver.h>

#include "relais-qt/src/bridge/dispatch_api.cxx.h"

using namespace relaisqt;

namespace relais {

/// Retains the driver's data during one gesture, whose actions may destroy the driver.
struct GestureDriver::GestureCall {
    GestureCall(const GestureDriver *driver, DriverGesture gesture)
        : data(driver->m_data), target(driver->m_target),
          step{gesture, {}, {}, 0, driver->m_button, unsigned(driver->m_modifiers.toInt()), driver->m_penPressure} {}

    bool play(QPointF from = {}, double amount = 0, QPointF to = {}, const QString &key = {}) {
        step.from = from;
        step.to = to;
        step.amount = amount;
        return static_cast<const DriverData *>(data.get())->play(target, step, key);
    }
    bool play(const QString &key) { return play({}, 0, {}, key); }

    std::shared_ptr<const void> data;
    QObject *target;
    DriverStep step;
};

GestureDriver::GestureDriver(QObject *target) : m_target(target), m_data(share(driver_create())) {}

bool GestureDriver::moveTo(double x, double y) { return GestureCall(this, DriverGesture::Move).play(QPointF(x, y)); }
bool GestureDriver::press(double x, double y) { return GestureCall(this, DriverGesture::Press).play(QPointF(x, y)); }
bool GestureDriver::release() { return GestureCall(this, DriverGesture::Release).play(); }
bool GestureDriver::click(double x, double y) { return GestureCall(this, DriverGesture::Click).play(QPointF(x, y)); }
bool GestureDriver::doubleClick(double x, double y) {
    return GestureCall(this, DriverGesture::DoubleClick).play(QPointF(x, y));
}
bool GestureDriver::wheel(double x, double y, double notches) {
    return GestureCall(this, DriverGesture::Wheel).play({x, y}, notches);
}
bool GestureDriver::keyDown(const QString &key) { return GestureCall(this, DriverGesture::KeyDown).play(key); }
bool GestureDriver::keyUp(const QString &key) { return GestureCall(this, DriverGesture::KeyUp).play(key); }
bool GestureDriver::typeKey(const QString &key) { return GestureCall(this, DriverGesture::TypeKey).play(key); }
bool GestureDriver::touch(int finger, double x, double y) {
    return GestureCall(this, DriverGesture::Touch).play({x, y}, finger);
}
bool GestureDriver::lift(int finger) { return GestureCall(this, DriverGesture::Lift).play({}, finger); }
bool GestureDriver::pinch(double x, double y, double scale) {
    return GestureCall(this, DriverGesture::Pinch).play({x, y}, scale);
}
void GestureDriver::interrupt() { GestureCall(this, DriverGesture::Interrupt).play(); }
QString GestureDriver::takenBy() const { return static_cast<const DriverData *>(m_data.get())->taken_by(); }

bool GestureDriver::drag(double fromX, double fromY, double toX, double toY) {
    return GestureCall(this, DriverGesture::Drag).play({fromX, fromY}, 0, {toX, toY});
}

} // namespace relais
