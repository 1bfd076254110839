#include "script.h"

#include <QtQml/QJSValueIterator>
#include <QtQml/QQmlEngine>
#include <QtQml/QQmlInfo>
#include <stdexcept>

namespace relaisqt {

QVariantMap scriptMembers(const QObject &owner, const QVariant &object) {
    QVariantMap members;
    if (QJSEngine *engine = qmlEngine(&owner))
        for (QJSValueIterator member(engine->toScriptValue(object)); member.next();)
            members.insert(member.name(), QVariant::fromValue(member.value()));
    return members;
}

QVariant callScript(const QObject &owner, const QVariant &function, const QVariantList &arguments) {
    // An object created in C++ has no QML context, but has a JavaScript engine once it is exposed to scripts.
    QJSEngine *engine = qmlEngine(&owner) ? qmlEngine(&owner) : qjsEngine(&owner);
    if (!engine)
        throw std::runtime_error("cannot call the function: its QML engine has been destroyed");
    const QJSManagedValue callable(engine->toScriptValue(function), engine);
    if (!callable.isFunction())
        throw std::runtime_error("expected a function, got " + callable.toString().toStdString());
    QJSValueList values;
    for (const QVariant &argument : arguments)
        values.append(engine->toScriptValue(argument));
    // Unlike QJSValue::call, this distinguishes a thrown value from a returned one.
    const QJSValue result = callable.call(values);
    if (!engine->hasError())
        return result.toVariant();
    const QJSValue error = engine->catchError();
    QString message = error.toString();
    if (error.isError())
        message += QStringLiteral(" (%1:%2)")
                       .arg(error.property(QStringLiteral("fileName")).toString(),
                            error.property(QStringLiteral("lineNumber")).toString());
    throw std::runtime_error(message.toStdString());
}

bool isTruthy(const QVariant &value) {
    return value.typeId() == QMetaType::QString ? !value.toString().isEmpty()
           : value.canConvert<double>()         ? value.toBool() && !qIsNaN(value.toDouble())
                                                : !value.isNull();
}

void warnAt(const QObject &owner, const QString &message) { qmlWarning(&owner) << qUtf8Printable(message); }

} // namespace relaisqt
