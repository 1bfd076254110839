#pragma once

#include <QtCore/QList>
#include <QtCore/QPointF>
#include <QtCore/QString>
#include <QtGui/QPolygonF>

/// The app's data. The migration does not change it: legacy and ported tools call the same methods.
struct Drawing {
    QList<QPointF> pins;
    QList<QPolygonF> strokes;
    /// The origin of the drawing, in widget coordinates.
    QPointF offset;
    /// The index of the pin that was clicked last, or -1.
    qsizetype pickedIndex = -1;

    // Positions are in widget coordinates.
    qsizetype pinAt(QPointF position) const;
    void addPin(QPointF position) { pins.append(position - offset); }
    void pickPin(QPointF position) { pickedIndex = pinAt(position); }
    void movePickedPin(QPointF position);
    void removePickedPin();
    void beginStroke(QPointF position) { strokes.append(QPolygonF({position - offset})); }
    void extendStroke(QPointF position) { strokes.last().append(position - offset); }
    void beginPan(QPointF position) { m_panAnchor = position - offset; }
    void pan(QPointF position) { offset = position - m_panAnchor; }

    /// All the data as text, for comparing two runs.
    QString toText() const;

private:
    QPointF m_panAnchor;
};
