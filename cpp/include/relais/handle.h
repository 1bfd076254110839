#pragma once

#include <relais/global.h>

#include <QtCore/QHashFunctions>
#include <QtCore/QString>
#include <cstdint>
#include <utility>

namespace relais {
namespace detail {

struct Id {
    std::uint64_t stage = 0, object = 0;
};

} // namespace detail

/// The error message of the latest failed call on this thread.
///
/// Relais throws nothing. A call that fails returns false, a null handle or an empty value, and reports its cause to
/// the stage's error handler, or else to the logging category "relais".
RELAIS_EXPORT QString lastError();

/// A non-owning reference to an object of a stage.
///
/// Copying or destroying a handle does not affect its object. Using one whose object or stage is destroyed, or using it
/// on another thread than its stage's, is an error and never a crash.
template <class Self> class Handle {
public:
    Handle() = default;
    explicit Handle(detail::Id id) : m_id(id) {}

    /// Whether this never referred to anything: it is default-constructed, or came from a call that failed.
    bool isNull() const { return m_id.object == 0; }
    explicit operator bool() const { return !isNull(); }

    detail::Id id() const { return m_id; }

    friend bool operator==(const Self &a, const Self &b) {
        return a.m_id.stage == b.m_id.stage && a.m_id.object == b.m_id.object;
    }
    friend bool operator!=(const Self &a, const Self &b) { return !(a == b); }
    /// An arbitrary order, for the keys of a map.
    friend bool operator<(const Self &a, const Self &b) {
        return std::pair(a.m_id.stage, a.m_id.object) < std::pair(b.m_id.stage, b.m_id.object);
    }
    friend size_t qHash(const Self &handle, size_t seed = 0) {
        return qHashMulti(seed, quint64(handle.m_id.stage), quint64(handle.m_id.object));
    }

private:
    detail::Id m_id;
};

} // namespace relais
