#pragma once

#include "relais-qt/src/bridge/qml_versions.cxxqt.h"

#include <QtQml/QJSValue>

namespace relaisqt {

/// QML assigns a function to a QJSValue only, which cxx-qt lacks.
class QmlFormulaValue : public relaisqt::QmlValue {
    Q_OBJECT
    Q_PROPERTY(QJSValue formula READ function WRITE setFunction NOTIFY formulaChanged)
    QML_NAMED_ELEMENT(Value)

public:
    QJSValue function() const { return formula().value<QJSValue>(); }
    void setFunction(const QJSValue &function) {
        setFormula(function.isUndefined() || function.isNull() ? QVariant() : QVariant::fromValue(function));
    }

Q_SIGNALS:
    void formulaChanged();
};

} // namespace relaisqt
