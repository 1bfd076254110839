#include "table_access.h"

using namespace relaisqt;

namespace relais {
namespace {

/// Copy-on-write: makes `data` unique, and returns it for modification.
template <class Data> Data &detach(std::shared_ptr<const void> &data) {
    if (data.use_count() != 1)
        data = share(static_cast<const Data *>(data.get())->duplicate());
    return *const_cast<Data *>(static_cast<const Data *>(data.get()));
}

} // namespace

Config::Config() : Config(load(QStringList())) {}
Config Config::load(const QStringList &paths) { return TableAccess::wrap(config_load(paths)); }
Config Config::fromXml(const QByteArray &xml, const QString &name) {
    return TableAccess::wrap(config_parse(name, xml));
}
QString Config::errorString() const { return TableAccess::data(*this).error(); }
QStringList Config::check() const { return config_check(TableAccess::data(*this)); }

Config Config::stacked(const Config &upper) const {
    return TableAccess::wrap(config_stack(TableAccess::data(*this), TableAccess::data(upper)));
}

Pattern::Pattern() : m_data(share(pattern_none())) {}
Pattern Pattern::load(const QString &path) { return TableAccess::wrap(pattern_load(path)); }
Pattern Pattern::fromXml(const QByteArray &xml, const QString &name) {
    return TableAccess::wrap(pattern_parse(name, xml));
}
QString Pattern::errorString() const { return TableAccess::data(*this).error(); }

QStringList Pattern::check(const Config &config) const {
    return pattern_check(TableAccess::data(*this), TableAccess::data(config));
}

QString Pattern::graph(GraphFormat format, const Config &config) const {
    return pattern_graph(TableAccess::data(*this), TableAccess::data(config),
                         format == GraphFormat::Dot ? GraphSyntax::Dot : GraphSyntax::Mermaid);
}

PatternBuilder::PatternBuilder(const QString &name) : m_data(share(pattern_builder_create(name))) {}

PatternBuilder &PatternBuilder::startState(const QString &name) {
    detach<PatternBuilderData>(m_data).add_start_state(name);
    return *this;
}

PatternBuilder &PatternBuilder::state(const QString &name) {
    detach<PatternBuilderData>(m_data).add_state(name);
    return *this;
}

PatternBuilder &PatternBuilder::grabInput() {
    detach<PatternBuilderData>(m_data).set_grab_input();
    return *this;
}

PatternBuilder &PatternBuilder::preferInput() {
    detach<PatternBuilderData>(m_data).set_prefer_input();
    return *this;
}

PatternBuilder &PatternBuilder::on(const QString &eventClass, const QString &variant, const QString &target) {
    detach<PatternBuilderData>(m_data).add_transition(eventClass, variant, target);
    return *this;
}

PatternBuilder &PatternBuilder::when(const QString &condition) {
    detach<PatternBuilderData>(m_data).add_condition(condition);
    return *this;
}

PatternBuilder &PatternBuilder::unless(const QString &condition) {
    detach<PatternBuilderData>(m_data).add_inverted_condition(condition);
    return *this;
}

PatternBuilder &PatternBuilder::action(const QString &name) {
    detach<PatternBuilderData>(m_data).add_action(name);
    return *this;
}

PatternBuilder &PatternBuilder::param(const QString &name, const QString &value) {
    detach<PatternBuilderData>(m_data).add_param(name, value);
    return *this;
}

Pattern PatternBuilder::build() const {
    return TableAccess::wrap(static_cast<const PatternBuilderData *>(m_data.get())->build());
}

ConfigBuilder::ConfigBuilder(const QString &name) : m_data(share(config_builder_create(name))) {}

ConfigBuilder &ConfigBuilder::bind(const QString &variant, const QString &eventClass) {
    detach<ConfigBuilderData>(m_data).add_binding(variant, eventClass);
    return *this;
}

ConfigBuilder &ConfigBuilder::button(Qt::MouseButton button) {
    detach<ConfigBuilderData>(m_data).set_button(button);
    return *this;
}

ConfigBuilder &ConfigBuilder::held(Qt::MouseButtons buttons) {
    detach<ConfigBuilderData>(m_data).set_held_buttons(buttons.toInt());
    return *this;
}

ConfigBuilder &ConfigBuilder::modifiers(Qt::KeyboardModifiers modifiers) {
    detach<ConfigBuilderData>(m_data).set_modifiers(modifiers.toInt());
    return *this;
}

ConfigBuilder &ConfigBuilder::attribute(const QString &name, const QString &value) {
    detach<ConfigBuilderData>(m_data).set_attribute(name, value);
    return *this;
}

ConfigBuilder &ConfigBuilder::param(const QString &name, const QString &value) {
    detach<ConfigBuilderData>(m_data).add_param(name, value);
    return *this;
}

Config ConfigBuilder::build() const {
    return TableAccess::wrap(static_cast<const ConfigBuilderData *>(m_data.get())->build());
}

} // namespace relais
