#pragma once

#include <relais/pattern.h>
#include <relais/registration.h>

#include "relais-qt/src/bridge/dispatch_api.cxx.h"

namespace relais {

/// Converts between the public classes and the Rust objects that they hold.
struct TableAccess {
    static Pattern wrap(rust::Box<relaisqt::PatternData> data) { return Pattern(relaisqt::share(std::move(data))); }
    static Config wrap(rust::Box<relaisqt::ConfigData> data) { return Config(relaisqt::share(std::move(data))); }
    static Registration wrap(rust::Box<relaisqt::RegistrationData> data) { return Registration(data.into_raw()); }

    static const relaisqt::PatternData &data(const Pattern &pattern) {
        return *static_cast<const relaisqt::PatternData *>(pattern.m_data.get());
    }
    static const relaisqt::ConfigData &data(const Config &config) {
        return *static_cast<const relaisqt::ConfigData *>(config.m_data.get());
    }
};

} // namespace relais
