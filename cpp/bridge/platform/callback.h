#pragma once

#include "exceptions.h"

#include <QtCore/QObject>
#include <QtCore/QPointer>
#include <functional>
#include <memory>

namespace relaisqt {

template <class Signature> class Callback;

/// An app's function, held by Rust. As with connect(), it is not called after its context object is destroyed.
template <class Result, class... Arguments> class Callback<Result(Arguments...)> {
public:
    using Function = std::function<Result(Arguments...)>;

    Callback(const QObject *context, Function function)
        : m_function(std::move(function)), m_context(context), m_hasContext(context) {}

    /// Null for an empty function, which is how apps remove a callback.
    static std::unique_ptr<Callback> make(const QObject *context, Function function) {
        return function ? std::make_unique<Callback>(context, std::move(function)) : nullptr;
    }

    bool isExpired() const { return m_hasContext && !m_context; }
    Result call(Arguments... arguments) const { return isExpired() ? Result() : m_function(arguments...); }

private:
    Function m_function;
    QPointer<const QObject> m_context;
    bool m_hasContext;
};

using Notification = Callback<void()>;
using MessageCallback = Callback<void(const QString &)>;

} // namespace relaisqt
