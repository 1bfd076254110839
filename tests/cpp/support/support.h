#pragma once

#include <relais/relais.h>

#include <QtCore/QObject>
#include <QtGui/QImage>
#include <QtQuick/QQuickView>
#include <QtTest/QTest>
#include <memory>

/// The path of a file in tests/fixtures.
QString fixture(const QString &name);

/// Returns true if RELAIS_CONFORMANCE_DIR is unset; the test function must then return. If it is the only function
/// on the command line, exits with 77, which CTest reports as skipped.
bool lacksCorpus();
/// The path of a file in the conformance corpus.
QString conformanceFile(const QString &name);

/// Sends a real mouse event, and returns whether the receiver accepted it.
bool sendMouse(QObject *receiver, QEvent::Type type, QPointF position, Qt::MouseButton button,
               Qt::MouseButtons heldButtons, Qt::KeyboardModifiers modifiers = {});
bool press(QObject *receiver, QPointF position, Qt::MouseButton button = Qt::LeftButton,
           Qt::KeyboardModifiers modifiers = {});
bool move(QObject *receiver, QPointF position, Qt::MouseButtons heldButtons = {}, Qt::KeyboardModifiers modifiers = {});
bool release(QObject *receiver, QPointF position, Qt::MouseButton button = Qt::LeftButton,
             Qt::KeyboardModifiers modifiers = {});
void click(QObject *receiver, QPointF position, Qt::MouseButton button = Qt::LeftButton,
           Qt::KeyboardModifiers modifiers = {});
void drag(QObject *receiver, QPointF from, QPointF to, Qt::MouseButton button = Qt::LeftButton);
bool turnWheel(QObject *receiver, QPointF position, QPoint angleDelta, Qt::KeyboardModifiers modifiers = {});

/// Shows a QML file from tests/fixtures in a new window. Returns null if it fails to load.
std::unique_ptr<QQuickView> showQml(const QString &name, const QVariantMap &properties = {});

/// Evaluates the JavaScript `expression` in the QML context of `scope`.
QVariant evaluate(QObject *scope, const QString &expression);

/// The colour of a pixel as "#rrggbb", which reads well in a failed comparison.
QString colorAt(const QImage &image, int x, int y);

/// Collects the error messages of a stage.
struct Errors : QObject, QStringList {
    explicit Errors(relais::Stage &stage) {
        stage.onError(this, [this](const QString &message) { append(message); });
    }
    QString text() const { return join('\n'); }
};

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))
