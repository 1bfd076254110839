#pragma once

#include <relais/global.h>

#include <QtCore/QStringList>
#include <memory>

namespace relais {

/// Maps keys and buttons to the variants that patterns name. Copies are cheap, and belong to the thread of the
/// original.
///
/// A config that failed to load is invalid. Calls that use it fail with its errorString().
class RELAIS_EXPORT Config {
public:
    /// An empty config.
    Config();
    /// Paths may be Qt resources. Later files stack on earlier ones.
    static Config load(const QStringList &paths);
    static Config load(const QString &path) { return load(QStringList{path}); }
    static Config fromXml(const QByteArray &xml, const QString &name = QStringLiteral("config"));

    bool isValid() const { return errorString().isEmpty(); }
    QString errorString() const;

    /// This config with another on top, whose entries replace those with the same signature.
    Config stacked(const Config &upper) const;
    /// The warnings of `relais check`, one string each.
    QStringList check() const;

private:
    friend struct TableAccess;
    explicit Config(std::shared_ptr<const void> data) : m_data(std::move(data)) {}
    std::shared_ptr<const void> m_data;
};

/// A state machine, which any number of interactors can share. Copies and errors behave as in Config.
class RELAIS_EXPORT Pattern {
public:
    enum class GraphFormat { Mermaid, Dot };

    /// An invalid pattern.
    Pattern();
    static Pattern load(const QString &path);
    static Pattern fromXml(const QByteArray &xml, const QString &name = QStringLiteral("pattern"));

    bool isValid() const { return errorString().isEmpty(); }
    QString errorString() const;

    /// The warnings of `relais check`, one string each.
    QStringList check(const Config &config = {}) const;
    /// The output of `relais graph`.
    QString graph(GraphFormat format = GraphFormat::Mermaid, const Config &config = {}) const;

private:
    friend struct TableAccess;
    explicit Pattern(std::shared_ptr<const void> data) : m_data(std::move(data)) {}
    std::shared_ptr<const void> m_data;
};

/// Builds a Pattern in code. Each call applies to the latest state, transition or action.
class RELAIS_EXPORT PatternBuilder {
public:
    explicit PatternBuilder(const QString &name);
    PatternBuilder(const PatternBuilder &) = default;
    PatternBuilder &operator=(const PatternBuilder &) = default;

    PatternBuilder &startState(const QString &name);
    PatternBuilder &state(const QString &name);
    PatternBuilder &grabInput();
    PatternBuilder &preferInput();
    /// The variant "*" matches any event of the class, and the empty variant those that map to none.
    PatternBuilder &on(const QString &eventClass, const QString &variant, const QString &target);
    PatternBuilder &when(const QString &condition);
    PatternBuilder &unless(const QString &condition);
    PatternBuilder &action(const QString &name);
    PatternBuilder &param(const QString &name, const QString &value);

    Pattern build() const;

private:
    std::shared_ptr<const void> m_data;
};

/// Builds a Config in code. Each attribute applies to the latest entry.
class RELAIS_EXPORT ConfigBuilder {
public:
    explicit ConfigBuilder(const QString &name);
    ConfigBuilder(const ConfigBuilder &) = default;
    ConfigBuilder &operator=(const ConfigBuilder &) = default;

    ConfigBuilder &bind(const QString &variant, const QString &eventClass);
    ConfigBuilder &button(Qt::MouseButton button);
    ConfigBuilder &held(Qt::MouseButtons buttons);
    ConfigBuilder &modifiers(Qt::KeyboardModifiers modifiers);
    ConfigBuilder &key(const QString &name) { return attribute(QStringLiteral("Key"), name); }
    /// Sets an attribute by its XML name, such as ScrollDirection, TouchPoints, Gesture, or one of a custom class.
    ConfigBuilder &attribute(const QString &name, const QString &value);
    ConfigBuilder &param(const QString &name, const QString &value);

    /// Anything that is a warning in a file, such as an unknown value, is an error here.
    Config build() const;

private:
    std::shared_ptr<const void> m_data;
};

} // namespace relais
