#pragma once

#include <relais/stage.h>

#include <QtCore/QList>
#include <functional>
#include <memory>
#include <optional>

namespace relais {

/// A callback that runs in every frame. Destroying the handle does not stop it.
class RELAIS_EXPORT Updater : public Handle<Updater> {
public:
    enum Phase { Before, After };

    using Handle::Handle;

    bool isValid() const;
    bool remove() const;
};

/// Anything that has a version and can depend on others: an app's own object, a graphic, a point, a style or a camera.
///
/// Callbacks may call any API and may throw: the stage reports that and goes on. What they write is not undoable.
class RELAIS_EXPORT Versioned : public Handle<Versioned> {
public:
    using Function = std::function<void()>;

    using Handle::Handle;
    Versioned() = default;
    Versioned(const Graphic &graphic);
    Versioned(const SharedPoint &point);
    Versioned(const SharedStyle &style);

    /// Creates an object that represents application data. `name` identifies it in errors.
    static Versioned create(const Stage &stage, const QString &name = {});
    /// An object whose recompute reads only `inputs`, and changes no version. Value::derive() builds on this.
    static Versioned derive(const Stage &stage, const QList<Versioned> &inputs, Function recompute);
    static Versioned camera(const View &view);

    bool isValid() const;
    QString name() const;
    bool setName(const QString &name) const;

    /// The version of the latest change to this object or to one of its dependencies.
    quint64 version() const;
    /// Marks the object's data as changed. No callback runs until the next frame.
    bool touch() const;

    /// A dependency that would close a cycle is rejected, and the error names the cycle.
    bool addDependency(const Versioned &input) const;
    bool removeDependency(const Versioned &input) const;
    QList<Versioned> dependencies() const;
    /// Makes one of the app's objects a part of this one: it is updated after this one, and removed with it.
    bool addInternal(const Versioned &internal) const;

    /// Runs in the next frame, and then in each frame after the version has increased, after all its inputs.
    bool onRecompute(const QObject *context, Function recompute) const;
    bool onRecompute(Function recompute) const { return onRecompute(nullptr, std::move(recompute)); }
    /// Runs the pending recomputes of this object and its inputs now. The frame does not repeat them.
    bool refresh() const;

    /// Frames are scheduled for as long as an updater writes; otherwise the stage is idle.
    Updater addUpdater(Updater::Phase phase, const QObject *context, Function update) const;
    Updater addUpdater(Updater::Phase phase, Function update) const {
        return addUpdater(phase, nullptr, std::move(update));
    }

    /// Runs at the end of each frame after the version has increased. Remove the returned object to stop.
    Versioned onChanged(const QObject *context, Function changed) const;
    Versioned onChanged(Function changed) const { return onChanged(nullptr, std::move(changed)); }

    /// Removes one of the app's objects, with its callbacks and internal objects.
    bool remove() const;

protected:
    /// Reports an error unless this is a source.
    bool requireSource() const;
};

/// A value with a version: a source that is set, or one derived by a formula.
template <class T> class Value : public Versioned {
public:
    Value() = default;

    static Value create(const Stage &stage, T value) {
        return {Versioned::create(stage), std::make_shared<Content>(std::move(value))};
    }

    /// `inputs` must name all that `formula` reads.
    static Value derive(const Stage &stage, const QList<Versioned> &inputs, std::function<T()> formula) {
        const auto content = std::make_shared<Content>();
        const auto recompute = [content, formula = std::move(formula)] {
            content->reset();
            *content = formula();
        };
        return {Versioned::derive(stage, inputs, recompute), content};
    }

    /// A pending formula runs first. If it throws, the value is T().
    T get() const { return refresh() && *m_content ? **m_content : T(); }

    /// Writes a source. An equal value changes nothing.
    bool set(T value) const {
        return requireSource() && (std::exchange(*m_content, std::move(value)) == *m_content || touch());
    }

private:
    using Content = std::optional<T>;

    Value(Versioned object, std::shared_ptr<Content> content) : Versioned(object), m_content(std::move(content)) {}

    std::shared_ptr<Content> m_content;
};

} // namespace relais
