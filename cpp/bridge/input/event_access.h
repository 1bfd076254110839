#pragma once

#include "callback.h"
#include "rust/cxx.h"

#include <relais/event.h>
#include <relais/handle.h>

#include <QtCore/QVariant>
#include <array>

namespace relaisqt {
struct CallData;
struct EventData;

/// Moves a Rust object into a pointer that public headers can hold without knowing its type.
template <class T> std::shared_ptr<const void> share(::rust::Box<T> data) {
    return std::shared_ptr<T>(data.into_raw(), &::rust::Box<T>::from_raw);
}
} // namespace relaisqt

namespace relais {

struct EventAccess {
    static Event borrow(const relaisqt::EventData &data, const relaisqt::CallData *call = nullptr) {
        return Event(&data, call, false);
    }
    static Event borrowMutable(relaisqt::EventData &data) { return Event(&data, nullptr, true); }
    static Event fromSharedData(std::shared_ptr<const void> data);

    static const relaisqt::EventData &data(const Event &event) {
        return *static_cast<const relaisqt::EventData *>(event.m_data);
    }
    /// Detaches shared or read-only data first.
    static relaisqt::EventData &getMutableData(Event &event);
    static const relaisqt::CallData *call(const Event &event) {
        return static_cast<const relaisqt::CallData *>(event.m_call);
    }
};

} // namespace relais

namespace relaisqt {

using ActionCallback = Callback<void(const relais::Event &)>;
using ConditionCallback = Callback<bool(const relais::Event &)>;
using RewriteCallback = Callback<void(relais::Event &)>;
using ObserverCallback =
    Callback<void(const relais::Event &, relais::detail::Id view, std::uint64_t taker, bool isLegacy)>;
using PickCallback = Callback<void(const QPointF &, ::rust::Vec<std::uint64_t> &)>;
using WorldCallback = Callback<void(const QPointF &, std::array<double, 3> &)>;

template <class EventCallback>
auto callWithEvent(const EventCallback &callback, const EventData &event, const CallData &call) {
    return callback.call(relais::EventAccess::borrow(event, &call));
}

inline void callObserver(const ObserverCallback &callback, const EventData &event, relais::detail::Id view,
                         std::uint64_t taker, bool isLegacy) {
    callback.call(relais::EventAccess::borrow(event), view, taker, isLegacy);
}

void callRewriter(const RewriteCallback &callback, EventData &event);

inline std::unique_ptr<relais::Event> copyEvent(const EventData &event) {
    return std::make_unique<relais::Event>(relais::EventAccess::borrow(event));
}

inline std::unique_ptr<relais::Event> copyEvent(const EventData &event, const CallData &call) {
    return std::make_unique<relais::Event>(relais::EventAccess::borrow(event, &call));
}

inline QVariant eventToVariant(const EventData &event) {
    return QVariant::fromValue(relais::EventAccess::borrow(event));
}

inline QVariant eventToVariant(const EventData &event, const CallData &call) {
    return QVariant::fromValue(relais::EventAccess::borrow(event, &call));
}

// These convert the return values of a RenderWindow's JavaScript functions. A wrong type throws std::runtime_error.
void applyRewriteResult(const QVariant &result, EventData &event);
std::array<double, 3> toWorldPoint(const QVariant &result);
/// The addresses of one object or of a list of them. Anything else in the list becomes null.
::rust::Vec<std::size_t> toObjectAddresses(const QVariant &result);

} // namespace relaisqt
