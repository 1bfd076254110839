#pragma once

#include "callback.h"
#include "rust/cxx.h"

#include <QtCore/QVariant>

namespace relaisqt {

enum class EditCause : std::int32_t;

using EditingCallback = Callback<void()>;
using CreationCallback = Callback<void(std::uint64_t)>;
using GraphicIds = ::rust::Slice<const std::uint64_t>;
using EditCallback = Callback<void(const QString &, EditCause, GraphicIds, GraphicIds, GraphicIds)>;

inline QObject *objectIn(const QVariant &value) { return value.value<QObject *>(); }

} // namespace relaisqt
