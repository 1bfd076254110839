#pragma once

#include <relais/handle.h>

#include <QtCore/QObject>
#include <QtCore/QPointF>
#include <QtCore/QPointer>
#include <QtGui/QTouchEvent>
#include <memory>

namespace relaisqt {

/// Feeds the input of a QWidget or QWindow to a view, and closes the view when that host is destroyed.
class HostFilter : public QObject {
public:
    HostFilter(QObject *host, relais::detail::Id view);

    bool hostTracksMouse() const { return !m_hoverFilter; }
    void giveFocus() const;
    /// Sends the host a synthetic release, or a touch cancel, bypassing this filter. The flags are Qt's.
    void sendRelease(const QPointF &position, unsigned button, unsigned buttons) const;

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    class HoverFilter;
    void updateMouseTracking();
    void updateEnabled();
    void forwardTouch(QTouchEvent &touch, bool isTaken);
    void sendUnfiltered(QEvent &event) const;

    QPointer<QObject> m_host;
    relais::detail::Id m_view;
    QPointer<QObject> m_hoverFilter;
    mutable const QEvent *m_unfilteredEvent = nullptr;
    bool m_isDisabled = false;
    int m_firstFingerId = -1;
    /// The device of the touch that the host has accepted, if it has.
    mutable QPointer<const QPointingDevice> m_hostTouchDevice;
};

inline std::unique_ptr<HostFilter> makeHostFilter(QObject *host, relais::detail::Id view) {
    return std::make_unique<HostFilter>(host, view);
}

} // namespace relaisqt
