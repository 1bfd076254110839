#pragma once

#include "legacy_callback.h"

#include <QtQml/qqmlregistration.h>

namespace relaisqt {

/// The argument of RenderWindow's legacyEvent. It is an object, since `accepted` set on a gadget's copy would be lost.
class QmlLegacyEvent : public QObject, private relais::LegacyEvent {
    Q_OBJECT
    QML_NAMED_ELEMENT(LegacyEvent)
    QML_UNCREATABLE("Only a RenderWindow makes legacy events.")
    Q_PROPERTY(int type MEMBER type CONSTANT)
    Q_PROPERTY(int button MEMBER button CONSTANT)
    Q_PROPERTY(int buttonState MEMBER buttonState CONSTANT)
    Q_PROPERTY(int key MEMBER key CONSTANT)
    Q_PROPERTY(QPointF position MEMBER position CONSTANT)
    Q_PROPERTY(QPointF worldPosition MEMBER worldPosition CONSTANT)
    Q_PROPERTY(int wheelDelta MEMBER wheelDelta CONSTANT)
    Q_PROPERTY(bool accepted MEMBER m_accepted)

public:
    explicit QmlLegacyEvent(const relais::LegacyEvent &event) : LegacyEvent(event) {}
    bool isAccepted() const { return m_accepted; }

private:
    // As with a MouseArea's events, a handled event is accepted by default.
    bool m_accepted = true;
};

inline std::unique_ptr<QmlLegacyEvent> makeLegacyEvent(const LegacyEventData &event) {
    return std::make_unique<QmlLegacyEvent>(toLegacyEvent(event));
}

} // namespace relaisqt
