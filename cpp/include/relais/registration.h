#pragma once

#include <relais/global.h>

#include <utility>

namespace relais {

/// Keeps an observer or a rebinding active until it is destroyed.
class RELAIS_EXPORT Registration {
public:
    Registration() = default;
    ~Registration() { reset(); }
    Registration(Registration &&other) noexcept : m_data(std::exchange(other.m_data, nullptr)) {}
    Registration &operator=(Registration &&other) noexcept {
        Registration old(std::move(other));
        std::swap(m_data, old.m_data);
        return *this;
    }

    /// False if the call that made it failed, or after reset() or keep().
    explicit operator bool() const;
    /// Ends the registration immediately.
    void reset();
    /// Keeps the registration active until its view, stage or interactor is destroyed.
    void keep();

private:
    friend struct TableAccess;
    explicit Registration(void *data) : m_data(data) {}
    void *m_data = nullptr;
};

} // namespace relais
