#include "support.h"

#include <QtCore/QCoreApplication>
#include <QtGui/QMouseEvent>
#include <QtQml/QQmlContext>
#include <QtQml/QQmlExpression>
#include <QtQuick/QQuickItem>
#include <cstdio>

QString fixture(const QString &name) { return RELAIS_SOURCE_DIR "/tests/fixtures/" + name; }

bool lacksCorpus() {
    if (!qEnvironmentVariableIsEmpty("RELAIS_CONFORMANCE_DIR"))
        return false;
    std::fputs("Not run: RELAIS_CONFORMANCE_DIR is not set.\n", stderr);
    if (QCoreApplication::arguments().mid(1) == QStringList{QTest::currentTestFunction()} &&
        !QTest::currentTestFailed())
        std::_Exit(77);
    return true;
}

QString conformanceFile(const QString &name) { return qEnvironmentVariable("RELAIS_CONFORMANCE_DIR") + '/' + name; }

bool sendMouse(QObject *receiver, QEvent::Type type, QPointF position, Qt::MouseButton button,
               Qt::MouseButtons heldButtons, Qt::KeyboardModifiers modifiers) {
    static quint64 timestamp = 0;
    QMouseEvent event(type, position, position, position, button, heldButtons, modifiers);
    event.setTimestamp(timestamp += 8);
    QCoreApplication::sendEvent(receiver, &event);
    return event.isAccepted();
}

bool press(QObject *receiver, QPointF position, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    return sendMouse(receiver, QEvent::MouseButtonPress, position, button, button, modifiers);
}

bool move(QObject *receiver, QPointF position, Qt::MouseButtons heldButtons, Qt::KeyboardModifiers modifiers) {
    return sendMouse(receiver, QEvent::MouseMove, position, Qt::NoButton, heldButtons, modifiers);
}

bool release(QObject *receiver, QPointF position, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    return sendMouse(receiver, QEvent::MouseButtonRelease, position, button, {}, modifiers);
}

void click(QObject *receiver, QPointF position, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    press(receiver, position, button, modifiers);
    release(receiver, position, button, modifiers);
}

void drag(QObject *receiver, QPointF from, QPointF to, Qt::MouseButton button) {
    press(receiver, from, button);
    move(receiver, (from + to) / 2, button);
    move(receiver, to, button);
    release(receiver, to, button);
}

bool turnWheel(QObject *receiver, QPointF position, QPoint angleDelta, Qt::KeyboardModifiers modifiers) {
    QWheelEvent event(position, position, {}, angleDelta, {}, modifiers, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(receiver, &event);
    return event.isAccepted();
}

std::unique_ptr<QQuickView> showQml(const QString &name, const QVariantMap &properties) {
    auto window = std::make_unique<QQuickView>();
    window->setInitialProperties(properties);
    window->setSource(QUrl::fromLocalFile(fixture(name)));
    window->show();
    return window->rootObject() && QTest::qWaitForWindowExposed(window.get()) ? std::move(window) : nullptr;
}

QVariant evaluate(QObject *scope, const QString &expression) {
    QQmlExpression script(qmlContext(scope), scope, expression);
    const QVariant result = script.evaluate();
    if (script.hasError())
        QTest::qFail(qPrintable(expression + ": " + script.error().toString()), __FILE__, __LINE__);
    return result;
}

QString colorAt(const QImage &image, int x, int y) { return image.pixelColor(x, y).name(); }
