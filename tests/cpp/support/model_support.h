// Helpers for the tests of ModelShapes. In every table, column 1 is x and column 2 is y.
#pragma once

#include "support.h"

#include <QtGui/QStandardItemModel>

inline relais::ShapeOptions getColumnOptions() {
    relais::ShapeOptions options;
    options.roles = {{"x", 1}, {"y", 2}};
    return options;
}

/// Appends rows named "row 0", "row 1" and so on, with x = 0, 10, ... and y = 20, all as text.
inline void fillTable(QStandardItemModel &table, int rowCount = 3) {
    for (int row = 0; row < rowCount; ++row)
        table.appendRow({new QStandardItem(QString("row %1").arg(row)), new QStandardItem(QString::number(10 * row)),
                         new QStandardItem("20.0")});
}

/// The type, value and flags of every cell, with child rows in brackets.
inline QString formatRows(const QAbstractItemModel &model, const QModelIndex &parent = {}) {
    QString text;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; column < model.columnCount(parent); ++column) {
            const QModelIndex index = model.index(row, column, parent);
            QDebug(&text).nospace() << index.data() << index.data(Qt::UserRole) << int(index.flags()) << ' ';
            if (model.hasChildren(index))
                text += '[' + formatRows(model, index) + ']';
        }
        text += '\n';
    }
    return text;
}

inline bool deleteShapes(relais::Stage &stage, const QList<relais::Graphic> &shapes) {
    return relais::Selection(stage).set(shapes) && relais::Selection(stage).deleteGraphics();
}

inline bool commitMove(relais::Stage &stage, relais::Graphic shape, QPointF offset) {
    relais::Transaction transaction(stage, "Move");
    return shape.moveBy(offset) && transaction.commit();
}
