#pragma once

#include <relais/handle.h>

#include <rust/cxx.h>
#include <vector>

namespace relaisqt {

/// Creates a list of handles to `objects`, which belong to the stage of `sibling`.
template <class List> List handles(relais::detail::Id sibling, const std::uint64_t *objects, std::size_t count) {
    List list;
    list.reserve(count);
    for (std::size_t index = 0; index < count; ++index)
        list.emplace_back(relais::detail::Id{sibling.stage, objects[index]});
    return list;
}

template <class List, class Ids> List handles(relais::detail::Id sibling, const Ids &objects) {
    return handles<List>(sibling, objects.data(), objects.size());
}

template <class List> std::vector<relais::detail::Id> collectIds(const List &list) {
    std::vector<relais::detail::Id> ids;
    ids.reserve(list.size());
    for (const auto &handle : list)
        ids.push_back(handle.id());
    return ids;
}

} // namespace relaisqt
