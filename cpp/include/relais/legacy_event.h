#pragma once

#include <relais/handle.h>

#include <QtCore/QPointF>
#include <QtCore/QVariantMap>

namespace relais {

class View;

/// An event in the encoding of the old GlobalInteraction.
///
/// The bits of `button` and `buttonState` are left 1, right 2, middle 4, shift 0x100, ctrl 0x200 and alt 0x400.
struct LegacyEvent {
    /// 2 press, 3 release, 4 double click, 5 move, 6 key, 31 wheel.
    int type = 0;
    /// The event's button; 0 for a move or a key, and all held buttons for the wheel.
    int button = 0;
    /// The modifiers, with the released button (release) or the held buttons (move, wheel).
    int buttonState = 0;
    /// Qt 3's code of the key, or 65535.
    int key = 0xffff;
    QPointF position;
    QPointF worldPosition;
    /// In eighths of a degree; positive is up.
    int wheelDelta = 0;
    /// The third world coordinate, for views with an external renderer.
    double worldZ = 0;
    detail::Id viewId = {};

    /// The view that the event came from, which MITK calls the sender. It is null for an event created in code.
    RELAIS_EXPORT View view() const;
};

/// A legacy event with the ID that transitions match.
struct LegacyStateEvent : LegacyEvent {
    LegacyStateEvent(int eventId = 0, const LegacyEvent &input = {}) : LegacyEvent(input), id(eventId) {}

    int id;
    /// In executeAction, the parameters of the action, as int, bool, double or QString.
    QVariantMap parameters;
};

} // namespace relais
