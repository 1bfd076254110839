#include "host_filter.h"

#include "input_events.h"
#include "relais-qt/src/bridge/view_api.cxx.h"

#include <QtCore/QCoreApplication>
#include <QtGui/QCursor>
#include <QtGui/QMouseEvent>

namespace relaisqt {

// For a widget without mouse tracking, Qt delivers buttonless moves only to application event filters. Enabling
// tracking would send the widget moves that it does not expect.
class HostFilter::HoverFilter : public QObject {
public:
    explicit HoverFilter(HostFilter *owner) : QObject(owner) { QCoreApplication::instance()->installEventFilter(this); }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override {
        auto *owner = static_cast<HostFilter *>(parent());
        if (watched != owner->m_host || event->type() != QEvent::MouseMove)
            return false;
        return !static_cast<QMouseEvent *>(event)->buttons() && owner->eventFilter(watched, event);
    }
};

HostFilter::HostFilter(QObject *host, relais::detail::Id view) : m_host(host), m_view(view) {
    host->installEventFilter(this);
    connect(host, &QObject::destroyed, this, [view] { view_close(view); });
    updateMouseTracking();
    updateEnabled();
}

void HostFilter::updateEnabled() { m_isDisabled = m_host->isWidgetType() && !m_host->property("enabled").toBool(); }

void HostFilter::updateMouseTracking() {
    delete m_hoverFilter;
    if (m_host->isWidgetType() && !m_host->property("mouseTracking").toBool())
        m_hoverFilter = new HoverFilter(this);
}

void HostFilter::giveFocus() const {
    if (m_host && m_host->isWidgetType())
        QMetaObject::invokeMethod(m_host, "setFocus");
}

void HostFilter::sendRelease(const QPointF &position, unsigned button, unsigned buttons) const {
    if (!m_host)
        return;
    if (m_hostTouchDevice) {
        QTouchEvent cancel(QEvent::TouchCancel, std::exchange(m_hostTouchDevice, nullptr));
        m_host->event(&cancel);
        return;
    }
    QMouseEvent release(QEvent::MouseButtonRelease, position, QCursor::pos(), Qt::MouseButton(button),
                        Qt::MouseButtons::fromInt(buttons), Qt::NoModifier);
    sendUnfiltered(release);
}

void HostFilter::sendUnfiltered(QEvent &event) const {
    m_unfilteredEvent = &event;
    const QPointer<const QObject> alive = this;
    QCoreApplication::sendEvent(m_host, &event);
    if (alive)
        m_unfilteredEvent = nullptr;
}

// Qt sends no second finger to a receiver that rejects the first, so the filter accepts every touch. It then forwards
// what Qt would have delivered: the touch event if the host accepts it, and otherwise synthesized mouse events.
void HostFilter::forwardTouch(QTouchEvent &touch, bool isTaken) {
    if (touch.type() == QEvent::TouchBegin && touch.pointCount() > 0) {
        m_firstFingerId = touch.point(0).id();
        m_hostTouchDevice = nullptr;
        const QPointer<const QObject> alive = this;
        touch.accept();
        const bool isAccepted = !isTaken && m_host->event(&touch) && touch.isAccepted();
        if (!alive)
            return;
        if (isAccepted) {
            m_hostTouchDevice = touch.pointingDevice();
            return;
        }
    } else if (m_hostTouchDevice) {
        if (touch.type() != QEvent::TouchUpdate)
            m_hostTouchDevice = nullptr;
        m_host->event(&touch);
        return;
    }
    const QEventPoint *finger = touch.pointById(m_firstFingerId);
    if (isTaken || !finger || !QCoreApplication::testAttribute(Qt::AA_SynthesizeMouseForUnhandledTouchEvents))
        return;
    const bool isPress = finger->state() == QEventPoint::Pressed;
    const bool isRelease = finger->state() == QEventPoint::Released;
    QMouseEvent mouse(isPress     ? QEvent::MouseButtonPress
                      : isRelease ? QEvent::MouseButtonRelease
                                  : QEvent::MouseMove,
                      finger->position(), finger->scenePosition(), finger->globalPosition(),
                      isPress || isRelease ? Qt::LeftButton : Qt::NoButton, isRelease ? Qt::NoButton : Qt::LeftButton,
                      touch.modifiers(), Qt::MouseEventSynthesizedByQt);
    mouse.setTimestamp(touch.timestamp());
    sendUnfiltered(mouse);
}

bool HostFilter::eventFilter(QObject *, QEvent *event) {
    if (event == m_unfilteredEvent)
        return false;
    if (event->type() == QEvent::MouseTrackingChange)
        updateMouseTracking();
    if (event->type() == QEvent::EnabledChange)
        updateEnabled();
    // Qt passes the input of a disabled widget to its event filters; only the widget itself ignores it.
    if (m_isDisabled && event->isInputEvent())
        return false;
    // A callback may destroy the host, and this filter with it. Qt must then deliver the event no further.
    const QPointer<QObject> host = m_host;
    const QPointer<QObject> alive = this;
    const bool stopsInput = m_isDisabled && event->type() == QEvent::EnabledChange;
    bool taken = stopsInput ? view_handle_event(m_view, QEvent(QEvent::Hide)) : view_handle_event(m_view, *event);
    if (alive && host && asScreenTouch(*event))
        forwardTouch(*static_cast<QTouchEvent *>(event), std::exchange(taken, true));
    taken |= !host;
    if (taken)
        event->accept();
    return taken;
}

} // namespace relaisqt
