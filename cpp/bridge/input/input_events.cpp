#include "input_events.h"

#include <QtCore/QLoggingCategory>
#include <QtCore/QMetaProperty>
#include <QtGui/QCursor>
#include <QtGui/QWindow>
#include <QtQuick/QQuickItem>

namespace relaisqt {
namespace {

Q_LOGGING_CATEGORY(explanations, "relais.explain", QtWarningMsg)

constexpr char savedCursorProperty[] = "_relais_savedCursor";

/// A receiver with no cursor reports an arrow, so restoring an arrow unsets the cursor and the parent's applies.
template <class Get, class Set, class Unset>
void swapCursor(QObject *receiver, int shape, Get get, Set set, Unset unset) {
    const QVariant saved = receiver->property(savedCursorProperty);
    if (shape >= 0) {
        if (!saved.isValid())
            receiver->setProperty(savedCursorProperty, QCursor(get()));
        set(QCursor(Qt::CursorShape(shape)));
    } else if (saved.isValid()) {
        receiver->setProperty(savedCursorProperty, {});
        saved.value<QCursor>().shape() == Qt::ArrowCursor ? unset() : set(saved.value<QCursor>());
    }
}

template <class Receiver> void swapCursor(Receiver *receiver, int shape) {
    swapCursor(
        receiver, shape, [&] { return receiver->cursor(); },
        [&](const QCursor &cursor) { receiver->setCursor(cursor); }, [&] { receiver->unsetCursor(); });
}

} // namespace

void showCursor(QObject *receiver, int shape) {
    if (auto *item = qobject_cast<QQuickItem *>(receiver))
        return swapCursor(item, shape);
    if (auto *window = qobject_cast<QWindow *>(receiver))
        return swapCursor(window, shape);
    // A widget is accessed through its property, since this library does not link Qt Widgets.
    const QMetaProperty cursor = receiver->metaObject()->property(receiver->metaObject()->indexOfProperty("cursor"));
    swapCursor(
        receiver, shape, [&] { return cursor.read(receiver).value<QCursor>(); },
        [&](const QCursor &value) { cursor.write(receiver, value); }, [&] { cursor.reset(receiver); });
}

bool isExplaining() { return explanations().isDebugEnabled(); }

void logExplanation(const QString &text) { qCDebug(explanations).noquote() << text; }

} // namespace relaisqt
