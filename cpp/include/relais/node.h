#pragma once

#include <relais/interactor.h>

#include <QtCore/QStringList>
#include <QtCore/QVariant>
#include <optional>

namespace relais {

class Graphic;

/// An entry of a stage's data storage. It may have an interactor and a graphic.
class RELAIS_EXPORT Node : public Handle<Node> {
public:
    using Handle::Handle;

    bool isValid() const;
    QString name() const;
    bool setName(const QString &name) const;
    /// The node's graphic, or null.
    Graphic graphic() const;

    /// An invalid value removes a property. Rust reads bools, integers, doubles and strings as its own types.
    QVariant property(const QString &name) const;
    bool setProperty(const QString &name, const QVariant &value) const;
    QStringList propertyNames() const;
    /// The app's own data, which is destroyed with the node.
    QVariant userData() const;
    bool setUserData(const QVariant &data) const;

    /// Interactors on higher layers receive events first.
    int layer() const;
    bool setLayer(int layer) const;

    /// The interactor of a hidden node receives no events.
    bool isVisible() const;
    bool setVisible(bool visible) const;

    /// Per-view overrides of the layer and the visibility. std::nullopt removes the override.
    int layerIn(View view) const;
    bool setLayerIn(View view, std::optional<int> layer) const;
    bool isVisibleIn(View view) const;
    bool setVisibleIn(View view, std::optional<bool> visible) const;

    /// A detached node is out of the stage's list and of every view, but keeps its data and its interactor.
    bool isAttached() const;
    bool setAttached(bool attached) const;

    /// Starts a pattern on this node, in every view. Later configs override earlier ones.
    ///
    /// Paths may be Qt resources. If a file does not load, the result is null and the node keeps its interactor.
    Interactor setInteractor(const QString &pattern, const QStringList &configs) const;
    Interactor setInteractor(const QString &pattern, const QString &config) const {
        return setInteractor(pattern, QStringList{config});
    }
    Interactor setInteractor(const Pattern &pattern, const Config &config = {}) const;
    /// Moves `interactor` to this node, or removes the current one if it is null. An interactor that is detached from a
    /// node is cancelled, and returns to its start state.
    bool setInteractor(Interactor interactor) const;
    Interactor interactor() const;

    /// Removes the node and its interactor.
    bool remove() const;
};

} // namespace relais
