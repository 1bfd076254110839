#include <relais/stage.h>

#include "handle_lists.h"
#include "table_access.h"

using namespace relaisqt;

namespace relais {

QList<Node> Stage::nodes() const { return handles<QList<Node>>(id(), stage_nodes(id())); }

Node Stage::findNode(const QString &name) const { return Node(stage_find_node(id(), name)); }

bool Node::isValid() const { return node_is_valid(id()); }
QString Node::name() const { return node_name(id()); }
bool Node::setName(const QString &name) const { return node_set_name(id(), name); }
int Node::layer() const { return node_layer(id()); }
bool Node::setLayer(int layer) const { return node_set_layer(id(), layer); }
int Node::layerIn(View view) const { return node_layer_in(id(), view.id()); }
bool Node::isVisible() const { return node_is_visible(id()); }
bool Node::setVisible(bool visible) const { return node_set_visible(id(), visible); }
bool Node::isVisibleIn(View view) const { return node_is_visible_in(id(), view.id()); }
bool Node::isAttached() const { return node_is_attached(id()); }
bool Node::setAttached(bool attached) const { return node_set_attached(id(), attached); }
QVariant Node::property(const QString &name) const { return node_property(id(), name); }
bool Node::setProperty(const QString &name, const QVariant &value) const {
    return node_set_property(id(), name, value);
}
QStringList Node::propertyNames() const { return node_property_names(id()); }
QVariant Node::userData() const { return node_user_data(id()); }
bool Node::setUserData(const QVariant &data) const { return node_set_user_data(id(), data); }
Interactor Node::interactor() const { return Interactor(node_interactor(id())); }
bool Node::setInteractor(Interactor interactor) const { return node_assign_interactor(id(), interactor.id()); }
bool Node::remove() const { return node_remove(id()); }

bool Node::setLayerIn(View view, std::optional<int> layer) const {
    return node_set_layer_in(id(), view.id(), layer.has_value(), layer.value_or(0));
}

bool Node::setVisibleIn(View view, std::optional<bool> visible) const {
    return node_set_visible_in(id(), view.id(), visible.has_value(), visible.value_or(false));
}

Interactor Node::setInteractor(const QString &pattern, const QStringList &configs) const {
    return Interactor(node_set_interactor(id(), pattern, configs));
}

Interactor Node::setInteractor(const Pattern &pattern, const Config &config) const {
    return Interactor(node_set_built_interactor(id(), TableAccess::data(pattern), TableAccess::data(config)));
}

bool Interactor::isValid() const { return interactor_is_valid(id()); }
QString Interactor::name() const { return interactor_name(id()); }
bool Interactor::setName(const QString &name) const { return interactor_set_name(id(), name); }
Node Interactor::node() const { return Node(interactor_node(id())); }
QString Interactor::state() const { return interactor_state(id()); }
bool Interactor::setState(const QString &state) const { return interactor_set_state(id(), state); }
bool Interactor::reset() const { return interactor_reset(id()); }
bool Interactor::setPattern(const Pattern &pattern) const {
    return interactor_set_pattern(id(), TableAccess::data(pattern));
}
bool Interactor::setConfig(const Config &config) const {
    return interactor_set_config(id(), TableAccess::data(config));
}
bool Interactor::addConfig(const Config &config) const {
    return interactor_add_config(id(), TableAccess::data(config));
}
QString Interactor::property(const QString &name) const { return interactor_property(id(), name); }
bool Interactor::isEnabled() const { return interactor_is_enabled(id()); }
bool Interactor::setEnabled(bool enabled) const { return interactor_set_enabled(id(), enabled); }
int Interactor::layer() const { return interactor_layer(id()); }
bool Interactor::setLayer(int layer) const { return interactor_set_layer(id(), layer); }
bool Interactor::isMultiPointer() const { return interactor_is_multi_pointer(id()); }
bool Interactor::setMultiPointer(bool multiPointer) const { return interactor_set_multi_pointer(id(), multiPointer); }
bool Interactor::feed(const Event &event) const { return interactor_feed(id(), EventAccess::data(event)); }
bool Interactor::remove() const { return interactor_remove(id()); }

bool Interactor::setProperty(const QString &name, const QString &value) const {
    return interactor_set_property(id(), name, value);
}

Registration Interactor::rebind(const Config &config) const {
    return TableAccess::wrap(interactor_rebind(id(), TableAccess::data(config)));
}

bool Interactor::onAction(const QString &name, const QObject *context, Action action) const {
    return interactor_on_action(id(), name, ActionCallback::make(context, std::move(action)));
}

bool Interactor::onAnyAction(const QObject *context, Action action) const {
    return interactor_on_any_action(id(), ActionCallback::make(context, std::move(action)));
}

bool Interactor::onCondition(const QString &name, const QObject *context, Condition condition) const {
    return interactor_on_condition(id(), name, ConditionCallback::make(context, std::move(condition)));
}

bool Interactor::onStateChanged(const QObject *context, std::function<void(const QString &)> listener) const {
    return interactor_on_state_changed(id(), MessageCallback::make(context, std::move(listener)));
}

} // namespace relais
