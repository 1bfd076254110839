#include <relais/versioned.h>

#include "handle_lists.h"
#include "relais-qt/src/bridge/versions_api.cxx.h"

using namespace relaisqt;

namespace relais {

bool Updater::isValid() const { return updater_is_valid(id()); }
bool Updater::remove() const { return updater_remove(id()); }

Versioned::Versioned(const Graphic &graphic) : Handle(versioned_of_graphic(graphic.id())) {}
Versioned::Versioned(const SharedPoint &point) : Handle(point.id()) {}
Versioned::Versioned(const SharedStyle &style) : Handle(style.id()) {}
Versioned Versioned::camera(const View &view) { return Versioned(versioned_of_camera(view.id())); }

Versioned Versioned::create(const Stage &stage, const QString &name) {
    return Versioned(versioned_create(stage.id(), name));
}

Versioned Versioned::derive(const Stage &stage, const QList<Versioned> &inputs, Function recompute) {
    const std::vector<detail::Id> ids = collectIds(inputs);
    auto callback = Notification::make(nullptr, std::move(recompute));
    return Versioned(versioned_derive(stage.id(), {ids.data(), ids.size()}, std::move(callback)));
}

bool Versioned::isValid() const { return versioned_is_valid(id()); }
QString Versioned::name() const { return versioned_name(id()); }
bool Versioned::setName(const QString &name) const { return versioned_set_name(id(), name); }
quint64 Versioned::version() const { return versioned_version(id()); }
bool Versioned::touch() const { return versioned_touch(id()); }
bool Versioned::addDependency(const Versioned &input) const { return versioned_add_dependency(id(), input.id()); }
bool Versioned::removeDependency(const Versioned &input) const { return versioned_remove_dependency(id(), input.id()); }
bool Versioned::addInternal(const Versioned &internal) const { return versioned_add_internal(id(), internal.id()); }
bool Versioned::refresh() const { return versioned_refresh(id()); }
bool Versioned::remove() const { return versioned_remove(id()); }
bool Versioned::requireSource() const { return versioned_require_source(id()); }

QList<Versioned> Versioned::dependencies() const {
    return handles<QList<Versioned>>(id(), versioned_dependencies(id()));
}

bool Versioned::onRecompute(const QObject *context, Function recompute) const {
    return versioned_on_recompute(id(), Notification::make(context, std::move(recompute)));
}

Updater Versioned::addUpdater(Updater::Phase phase, const QObject *context, Function update) const {
    return Updater(
        versioned_add_updater(id(), phase == Updater::After, Notification::make(context, std::move(update))));
}

Versioned Versioned::onChanged(const QObject *context, Function changed) const {
    return Versioned(versioned_on_changed(id(), Notification::make(context, std::move(changed))));
}

} // namespace relais
