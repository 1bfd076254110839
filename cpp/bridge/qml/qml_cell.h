#pragma once

#include "relais-qt/src/bridge/qml_layout.cxxqt.h"

#include <QtQml/qqml.h>

namespace relaisqt {

/// Attaches QmlCell to graphics, which cxx-qt cannot declare.
class QmlCellAttacher : public QObject {
    Q_OBJECT
    QML_NAMED_ELEMENT(Cell)
    QML_UNCREATABLE("Cell has attached properties only")
    QML_ATTACHED(relaisqt::QmlCell)

public:
    static relaisqt::QmlCell *qmlAttachedProperties(QObject *graphic) {
        auto *cell = new QmlCell;
        cell->setParent(graphic);
        cell->classBegin();
        return cell;
    }
};

} // namespace relaisqt
