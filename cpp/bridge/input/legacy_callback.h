#pragma once

#include "callback.h"
#include "relais-qt/src/cxx_bridge.rs.h"

#include <relais/legacy_event.h>

#include <QtQml/QQmlEngine>

namespace relaisqt {

using LegacyCallback = Callback<bool(const relais::LegacyEvent &)>;
using LegacyActionCallback = Callback<bool(int, const relais::LegacyStateEvent &)>;
using LegacyRelevanceCallback = Callback<float(const relais::LegacyStateEvent &)>;

inline relais::LegacyEvent toLegacyEvent(const LegacyEventData &event) {
    return {event.event_type,  event.button,       event.button_state,
            event.key,         {event.x, event.y}, {event.world_x, event.world_y},
            event.wheel_delta, event.world_z,      {event.stage, event.view}};
}

inline LegacyEventData toData(const relais::LegacyStateEvent &event) {
    const QPointF position = event.position;
    const QPointF world = event.worldPosition;
    return {event.id,         event.type,         event.button,       event.buttonState, event.key,
            position.x(),     position.y(),       world.x(),          world.y(),         event.worldZ,
            event.wheelDelta, event.viewId.stage, event.viewId.object};
}

inline bool callLegacyHandler(const LegacyCallback &handler, const LegacyEventData &event) {
    return handler.call(toLegacyEvent(event));
}

inline bool callLegacyAction(const LegacyActionCallback &execute, int id, const LegacyEventData &data,
                             const QVariantMap &parameters) {
    relais::LegacyStateEvent event(data.id, toLegacyEvent(data));
    event.parameters = parameters;
    return execute.call(id, event);
}

inline float callLegacyRelevance(const LegacyRelevanceCallback &relevance, const LegacyEventData &event) {
    return relevance.call({event.id, toLegacyEvent(event)});
}

/// The function of this name that a QML file declares in `object`, or an invalid variant.
inline QVariant legacyOverride(const QObject &object, const QString &name) {
    QJSEngine *engine = qmlEngine(&object);
    const QJSValue function =
        engine ? engine->toScriptValue(const_cast<QObject *>(&object)).property(name) : QJSValue();
    return function.isCallable() ? QVariant::fromValue(function) : QVariant();
}

/// The event as the functions of QML's LegacyMachine get it.
inline QVariant legacyScriptEvent(const LegacyEventData &data, const QVariantMap &parameters) {
    const relais::LegacyEvent event = toLegacyEvent(data);
    return QVariantMap{{"id", data.id},
                       {"type", event.type},
                       {"button", event.button},
                       {"buttonState", event.buttonState},
                       {"key", event.key},
                       {"position", event.position},
                       {"worldPosition", event.worldPosition},
                       {"wheelDelta", event.wheelDelta},
                       {"parameters", parameters}};
}

} // namespace relaisqt
