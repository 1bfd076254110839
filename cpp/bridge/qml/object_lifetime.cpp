#include "object_lifetime.h"

#include <QtQml/QQmlContext>
#include <QtQml/QQmlEngine>

namespace relaisqt {

static QObject *findTreeRoot(const QObject &object) {
    auto *root = const_cast<QObject *>(&object);
    while (root->parent())
        root = root->parent();
    return root;
}

bool isInSameTree(const QObject &first, const QObject &second) { return findTreeRoot(first) == findTreeRoot(second); }

std::unique_ptr<ScriptReference> retainObject(const QObject &object, const QObject &referrer) {
    QJSEngine *engine = qmlEngine(&object);
    if (!engine || isInSameTree(object, referrer))
        return nullptr;
    return std::make_unique<ScriptReference>(ScriptReference{engine->toScriptValue(findTreeRoot(object))});
}

bool isComponentRoot(const QObject &object) {
    const QQmlContext *context = qmlContext(&object);
    return context && context->contextObject() == &object;
}

QVariantList getDescendants(const QObject &object) {
    QVariantList descendants;
    for (QObject *descendant : object.findChildren<QObject *>())
        descendants.append(QVariant::fromValue(descendant));
    return descendants;
}

} // namespace relaisqt
