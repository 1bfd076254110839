#include <relais/legacy_interaction.h>
#include <relais/legacy_migration.h>

#include "relais-qt/src/bridge/legacy_api.cxx.h"

using namespace relaisqt;

namespace relais {

View LegacyEvent::view() const { return View(viewId); }

bool View::setLegacyHandler(const QObject *context, LegacyHandler handler) const {
    return view_set_legacy_handler(id(), LegacyCallback::make(context, std::move(handler)));
}

bool Migration::setGlobalInteraction(GlobalInteraction &global) const {
    return migration_set_global(id(), global.key());
}
Migration::Stage Migration::stage() const { return Stage(migration_stage(id())); }
bool Migration::setStage(Stage stage) const { return migration_set_stage(id(), stage); }
QStringList Migration::rolledBackTools() const { return migration_rolled_back_tools(id()); }
bool Migration::isReplaced(const QString &tool) const { return migration_is_replaced(id(), tool); }
bool Migration::credit(const QString &tool) const { return migration_credit(id(), tool); }
bool Migration::setViewName(const QString &name) const { return migration_set_view_name(id(), name); }
bool Migration::clearTraffic() const { return migration_clear_traffic(id()); }
QString Migration::trafficReport() { return traffic_report(); }
bool Migration::saveTrafficReport(const QString &path) { return traffic_save(path); }

bool Migration::setRolledBack(const QString &tool, bool rolledBack) const {
    return migration_set_rolled_back(id(), tool, rolledBack);
}

GlobalInteraction::GlobalInteraction() : m_key(global_open()) {}
GlobalInteraction::~GlobalInteraction() { global_close(m_key); }
bool GlobalInteraction::load(const QString &path) { return global_load(m_key, path); }
bool GlobalInteraction::loadString(const QString &xml) { return global_load_string(m_key, xml); }
QStringList GlobalInteraction::warnings() const { return global_warnings(m_key); }
bool GlobalInteraction::addListener(LegacyMachine &machine) { return global_set_listener(m_key, machine.key(), true); }
bool GlobalInteraction::removeListener(LegacyMachine &machine) {
    return global_set_listener(m_key, machine.key(), false);
}
bool GlobalInteraction::addInteractor(LegacyMachine &machine) {
    return global_set_interactor(m_key, machine.key(), true);
}
bool GlobalInteraction::removeInteractor(LegacyMachine &machine) {
    return global_set_interactor(m_key, machine.key(), false);
}
View GlobalInteraction::focus() const { return View(global_focus(m_key)); }
bool GlobalInteraction::setFocus(View view) { return global_set_focus(m_key, view.id()); }
int GlobalInteraction::eventId(const LegacyEvent &event) const { return global_event_id(m_key, toData({0, event})); }
bool GlobalInteraction::mapEvent(const LegacyEvent &event) { return global_map_event(m_key, toData({0, event})); }
bool GlobalInteraction::handleEvent(const LegacyStateEvent &event) { return global_handle_event(m_key, toData(event)); }

GlobalInteraction &GlobalInteraction::instance() {
    static GlobalInteraction instance;
    return instance;
}

GlobalInteraction::NotificationPolicy GlobalInteraction::notificationPolicy() const {
    return NotificationPolicy(global_policy(m_key));
}

bool GlobalInteraction::setNotificationPolicy(NotificationPolicy policy) { return global_set_policy(m_key, policy); }

bool GlobalInteraction::onFocusChanged(const QObject *context, std::function<void()> changed) {
    return global_on_focus_changed(m_key, Notification::make(context, std::move(changed)));
}

LegacyMachine::LegacyMachine(GlobalInteraction &global, const QString &machineName)
    : LegacyMachine(machine_open(global.key(), machineName)) {}

LegacyMachine::LegacyMachine(const QString &toolName) : LegacyMachine(machine_open_without_definition(toolName)) {}

LegacyMachine::LegacyMachine(quint64 key) : m_key(key) {
    const auto execute = [this](int id, const LegacyStateEvent &event) { return executeAction(id, event); };
    const auto relevance = [this](const LegacyStateEvent &event) { return canHandleEvent(event); };
    if (key)
        machine_bind(key, LegacyActionCallback::make(nullptr, execute),
                     LegacyRelevanceCallback::make(nullptr, relevance));
}

LegacyMachine::~LegacyMachine() { machine_close(m_key); }
bool LegacyMachine::isValid() const { return machine_is_valid(m_key); }
QString LegacyMachine::toolName() const { return machine_tool_name(m_key); }
bool LegacyMachine::setToolName(const QString &name) { return machine_set_tool_name(m_key, name); }
int LegacyMachine::stateId() const { return machine_state_id(m_key); }
QString LegacyMachine::stateName() const { return machine_state_name(m_key); }
bool LegacyMachine::reset() { return machine_reset(m_key); }
bool LegacyMachine::isSelected() const { return machine_is_selected(m_key); }
bool LegacyMachine::setSelected(bool selected) { return machine_set_selected(m_key, selected); }
bool LegacyMachine::handleEvent(const LegacyStateEvent &event) { return machine_handle_event(m_key, toData(event)); }
bool LegacyMachine::adapt(Interactor interactor) { return machine_adapt(m_key, interactor.id()); }
bool LegacyMachine::executeAction(int, const LegacyStateEvent &) { return true; }
float LegacyMachine::canHandleEvent(const LegacyStateEvent &event) const { return machine_relevance(m_key, event.id); }

} // namespace relais
